/* Small XML files that are read as a whole tree: worlds, rules, maps. */

#pragma once

#include <glib.h>
#include <libxml/tree.h>
#include <libxml/xmlerror.h>

/* What libxml2 hands to a structured error callback. */
#if LIBXML_VERSION >= 21200
typedef const xmlError SvlXmlError;
#else
typedef xmlError SvlXmlError;
#endif

/* Parses @text from svl_text_file_decode(), whatever encoding it declares. Nothing is fetched, and
 * entity declarations are refused. Errors give @name and the line. */
xmlDoc *svl_xml_parse (const char *text, const char *name, GError **error);

gboolean svl_xml_is (const xmlNode *element, const char *name);
guint svl_xml_get_line (const xmlNode *element);

/* NULL if there is no such attribute. Free it with g_free(). */
char *svl_xml_dup_attribute (const xmlNode *element, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (xmlDoc, xmlFreeDoc)
