#pragma once

#include "formats/builder.h"

extern const SvlSyntax svl_xml_syntax;

#define SVL_CDATA_START "<![CDATA["
#define SVL_CDATA_END "]]>"

/* Reads the character reference whose "&#" is at @p. Returns where it ends, or NULL. */
const char *svl_xml_read_character (const char *p, gunichar *c);

/* @quote is what closes the value of an attribute, or NUL in text. */
void svl_xml_append_escaped (SvlText value, char quote, GString *out);

/* Whether @name has no ASCII character that the name of an element or an attribute cannot have. */
gboolean svl_xml_is_name (SvlText name);
