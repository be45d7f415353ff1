/* Paths name nodes: /game/unit[2]/@owner in XML, and a JSON Pointer in JSON. As a pattern, a path
 * may have a star for any one step and two slashes for any depth, and an XML step without an index
 * matches every child of that name. data/docs/paths.md has the details. */

#pragma once

#include "document/document.h"

/* The path that names @node and no other. A JSON root is "/". */
char *svl_node_dup_path (const SvlDocument *document, SvlNode node);
void svl_node_append_path (const SvlDocument *document, SvlNode node, GString *out);

/* Makes many paths quickly, where each shares its first steps with the one before. */
typedef struct _SvlPathPrinter SvlPathPrinter;

SvlPathPrinter *svl_path_printer_new (const SvlDocument *document);
void svl_path_printer_free (SvlPathPrinter *printer);

/* The path of @node, followed by a NUL. It lasts until the next call. */
SvlText svl_path_printer_print (SvlPathPrinter *printer, SvlNode node);

/* What a list of children calls @node: "unit", "@owner", a member's key or an item's index. */
char *svl_node_dup_display_name (const SvlDocument *document, SvlNode node);

/* Appends one step of a pattern, with its slash: @name escaped as the syntax needs, or a star for
 * SVL_NO_NAME. */
void svl_path_append_step (const SvlDocument *document,
                           SvlName name,
                           gboolean is_attribute,
                           GString *out);

typedef struct _SvlPath SvlPath;

SvlPath *svl_path_parse (const char *text, SvlSyntaxId syntax, GError **error);
void svl_path_free (SvlPath *path);

/* The matches as an array of SvlNode, in document order. */
GArray *svl_path_find (const SvlPath *path, const SvlDocument *document);

/* Whether @node is among the matches. Its time follows the depth of @node. */
gboolean svl_path_matches (const SvlPath *path, const SvlDocument *document, SvlNode node);

/* Parses and finds. Returns NULL only if @text is not a path. */
GArray *svl_document_find (const SvlDocument *document, const char *text, GError **error);

/* The first match, or SVL_NO_NODE. */
SvlNode svl_document_find_first (const SvlDocument *document, const char *text);

/* The first node that @steps, such as "/pack/good[2]", lead to from @node. Either may be
 * SVL_NO_NODE. */
SvlNode svl_node_follow (const SvlDocument *document, SvlNode node, const char *steps);

/* The deepest node that the leading steps of @text reach: where a path that has no match stops
 * being right. At worst this is the root. */
SvlNode svl_document_find_nearest (const SvlDocument *document, const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SvlPath, svl_path_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SvlPathPrinter, svl_path_printer_free)
