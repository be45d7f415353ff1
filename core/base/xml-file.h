/* What libxml2 does: it reads small files as a whole tree (worlds, rules, maps), and judges edits.
 */

#pragma once

#include <libxml/tree.h>

#include "base/text.h"

/* Parses @text from svl_text_file_decode(), whatever encoding it declares. Nothing is fetched, and
 * entity declarations are refused. Errors give @name and the line. */
xmlDoc *svl_xml_parse (const char *text, const char *name, GError **error);

/* libxml2's reason why @text, which is UTF-8, is not well-formed; or NULL if it is. */
char *svl_xml_dup_fault (SvlText text);

gboolean svl_xml_is (const xmlNode *element, const char *name);
guint svl_xml_get_line (const xmlNode *element);

/* NULL if there is no such attribute. Free it with g_free(). */
char *svl_xml_dup_attribute (const xmlNode *element, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (xmlDoc, xmlFreeDoc)
