#pragma once

#include "formats/builder.h"

extern const SvlSyntax svl_xml_syntax;

#define SVL_CDATA_START "<![CDATA["
#define SVL_CDATA_END "]]>"

/* Reads the character reference whose "&#" is at @p. Returns where it ends, or NULL. */
const char *svl_xml_read_character (const char *p, gunichar *c);
