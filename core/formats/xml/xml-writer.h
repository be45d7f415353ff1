/* Writing XML. A save keeps every character, a control character as a reference. XML 1.0 forbids
 * most of those, but games write them, and the reader of saves takes them. */

#pragma once

#include "formats/tree-writer.h"

/* Appends to @out, which the caller may empty between calls. A @prologue that is not empty takes
 * the place of the declaration. */
SvlTreeWriter *svl_xml_writer_new (SvlLayout layout, SvlText prologue, GString *out);

/* @quote is what closes the value of an attribute, or NUL in text. */
void svl_xml_append_escaped (SvlText value, char quote, GString *out);

/* Appends a space and the attribute. This is for the tools' own files, which are read strictly, so
 * what XML 1.0 cannot hold becomes U+FFFD. */
void svl_xml_append_attribute (GString *out, const char *name, const char *value);
