/* Finding nodes by path. As a pattern, a path may have a star for any one step, two slashes for any
 * depth, two dots for the parent, and filters in brackets. data/docs/paths.md has the language.
 *
 * A path is compiled once, for one style of paths. Any thread may then use it on any document. */

#pragma once

#include <gio/gio.h>

#include "document/path.h"

typedef struct _SvlPath SvlPath;

/* The error quotes @text, and gives the place and the cause of the mistake. */
SvlPath *svl_path_parse (const char *text, SvlPathStyle syntax, GError **error);
void svl_path_free (SvlPath *path);

/* The matches as an array of SvlNode, in document order. */
GArray *svl_path_find (const SvlPath *path, const SvlDocument *document);

/* The same if @path starts at @node instead of the root. */
GArray *svl_path_find_below (const SvlPath *path, const SvlDocument *document, SvlNode node);

/* Whether @node is among the matches. Its time follows the depth of @node. A path that looks away
 * from its way down, as one with two dots does, instead finds all its matches when first asked, and
 * keeps them with a reference on @document, which must therefore not be a draft. */
gboolean svl_path_matches (const SvlPath *path, const SvlDocument *document, SvlNode node);

/* Fails if @text is no path for @document. It seldom has to search for that. */
gboolean svl_document_check_path (const SvlDocument *document, const char *text, GError **error);

/* Whether it has a filter or two dots, and so may match only some of the nodes of one field. */
gboolean svl_path_is_selective (const SvlPath *path);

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

/* Puts an array of SvlNode into document order, and drops repeats. */
void svl_nodes_sort (GArray *nodes, const SvlDocument *document);

/* What stands in a filter, or gives a node its new value: ". * 2". Compiled once, like a path. */
typedef struct _SvlExpression SvlExpression;

SvlExpression *svl_expression_parse (const char *text, SvlPathStyle syntax, GError **error);
void svl_expression_free (SvlExpression *expression);

/* Appends @text in quotes, as an expression spells it. */
void svl_expression_append_quoted (GString *out, SvlText text);

/* Appends the step to a child called @name, as it is written within a filter. */
void svl_expression_append_step (GString *out, SvlText name, gboolean is_attribute);

/* For work that can be cancelled, or that asks one document many questions: a long list in which
 * items are looked up again and again, by name or by id, is indexed. For one thread. */
typedef struct _SvlQuery SvlQuery;

/* Borrows both. @cancellable may be NULL. */
SvlQuery *svl_query_new (const SvlDocument *document, GCancellable *cancellable);
void svl_query_free (SvlQuery *query);

/* Like svl_path_find(), but fails if it is cancelled. It also fails for a faulty filter in a JSON
 * path, which is only known to be no key once the document turns out to lack it. */
GArray *svl_query_find (SvlQuery *query, const SvlPath *path, GError **error);

/* The value of @expression for each of @nodes, as an array of GString. If one has none, as after a
 * division by zero, the error starts with its path. */
GPtrArray *svl_query_evaluate (SvlQuery *query,
                               const SvlExpression *expression,
                               const GArray *nodes,
                               GError **error);

/* The place of a node, from 1, among the siblings of its name, or in its array. Unlike
 * svl_node_get_occurrence() these stay quick while the list is edited. They are not for attributes
 * or the root. */
guint32 svl_query_get_place (SvlQuery *query, SvlNode node);
SvlNode svl_query_find_at_place (SvlQuery *query, SvlNode parent, SvlName name, guint32 place);
gboolean svl_query_has_namesakes (SvlQuery *query, SvlNode node);

/* If the document is a draft, call this for each node that is set, added, rewritten or removed. */
void svl_query_note_change (SvlQuery *query, SvlNode node);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SvlPath, svl_path_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SvlExpression, svl_expression_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SvlQuery, svl_query_free)
