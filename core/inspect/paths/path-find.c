/* From a path or pattern to its nodes. path-print.c goes the other way. */

#include "inspect/paths/query.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "base/error.h"

SvlQuery *
svl_query_new (const SvlDocument *document, GCancellable *cancellable)
{
  SvlQuery *query = g_new (SvlQuery, 1);

  *query = (SvlQuery){ document,
                       cancellable,
                       { g_string_new (NULL), g_string_new (NULL), g_string_new (NULL) },
                       g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref),
                       g_hash_table_new (NULL, NULL) };
  return query;
}

void
svl_query_free (SvlQuery *query)
{
  svl_query_forget_constants (query);
  for (guint i = 0; i < G_N_ELEMENTS (query->scratch); i++)
    g_string_free (query->scratch[i], TRUE);
  g_ptr_array_unref (query->spare);
  g_hash_table_unref (query->constants);
  g_clear_pointer (&query->lookups, g_hash_table_unref);
  g_clear_pointer (&query->places, g_hash_table_unref);
  g_free (query);
}

GArray *
svl_query_take_array (SvlQuery *query)
{
  return query->spare->len > 0 ? g_ptr_array_steal_index_fast (query->spare, query->spare->len - 1)
                               : g_array_new (FALSE, FALSE, sizeof (SvlNode));
}

void
svl_query_return_array (SvlQuery *query, GArray *nodes)
{
  g_ptr_array_add (query->spare, g_array_set_size (nodes, 0));
}

SvlNode
svl_query_get_start (const SvlQuery *query)
{
  return svl_document_get_path_style (query->document) == SVL_PATHS_XML
           ? SVL_ABOVE_ROOT
           : svl_document_get_root (query->document);
}

/* What the leading steps of @path reach, which is never nothing, and whether those are all. */
static GArray *
follow (SvlQuery *query, const SvlPath *path, SvlNode start, guint *n_followed, gboolean *is_whole)
{
  GArray *reached =
    svl_query_select (query, path->as_keys ? path->as_keys : path, start, n_followed);

  *is_whole = path->as_keys && *n_followed == path->as_keys->steps->len;
  if (path->as_keys && !*is_whole) {
    svl_query_return_array (query, reached);
    reached = svl_query_select (query, path, start, n_followed);
  }
  *is_whole = *is_whole || *n_followed == path->steps->len;
  svl_query_forget_constants (query);

  /* The place above the root is no node, so the root stands in for it. */
  if (g_array_index (reached, SvlNode, 0) == SVL_ABOVE_ROOT) {
    g_array_index (reached, SvlNode, 0) = svl_document_get_root (query->document);
    svl_nodes_sort (reached, query->document);
  }
  return reached;
}

GArray *
svl_query_find (SvlQuery *query, const SvlPath *path, GError **error)
{
  guint n_followed;
  gboolean is_whole;
  g_autoptr (GArray) reached =
    follow (query, path, svl_query_get_start (query), &n_followed, &is_whole);

  svl_query_start_indexing (query);

  if (g_cancellable_set_error_if_cancelled (query->cancellable, error))
    return NULL;
  if (!is_whole && path->mistake && n_followed <= path->mistaken_step) {
    g_propagate_error (error, g_error_copy (path->mistake));
    return NULL;
  }
  return g_array_set_size (g_array_ref (reached), is_whole ? reached->len : 0);
}

static gboolean
append_result (SvlQuery *query, SvlEvaluation *result, SvlNode node, GString *out, GError **error)
{
  SvlText old;

  if (result->nodes && result->nodes->len == 0)
    return svl_fail (error, SVL_ERROR_REFUSED,
                     _ ("The expression’s path leads to nothing from here"));
  if (result->type == SVL_EVALUATION_NUMBER && !isfinite (result->number.real))
    return svl_fail (error, SVL_ERROR_REFUSED,
                     _ ("The expression gives no number here: a value is missing or is no number, "
                        "it divides by zero, or it needs more than 64 bits"));

  svl_append_text (out, svl_evaluation_to_text (query, result));

  /* To some games 2 and 2.0 are of different types. */
  old = svl_node_get_value (query->document, node, query->scratch[0]);
  if (result->type == SVL_EVALUATION_NUMBER && !strpbrk (out->str, ".e") &&
      memchr (old.data, '.', old.length) && svl_text_is_number (svl_text_strip (old)))
    g_string_append (out, ".0");
  return TRUE;
}

static void
free_string (gpointer string)
{
  g_string_free (string, TRUE);
}

GPtrArray *
svl_query_evaluate (SvlQuery *query,
                    const SvlExpression *expression,
                    const GArray *nodes,
                    GError **error)
{
  g_autoptr (GPtrArray) values = g_ptr_array_new_full (nodes->len, free_string);
  gboolean is_going = TRUE;

  for (guint i = 0; is_going && i < nodes->len; i++) {
    SvlFilterContext context = { g_array_index (nodes, SvlNode, i), i + 1, nodes->len };
    SvlEvaluation result;

    g_ptr_array_add (values, g_string_new (NULL));
    svl_query_work_out (query, expression, &context, &result);
    if (g_cancellable_set_error_if_cancelled (query->cancellable, error)) {
      is_going = FALSE;
    } else if (!append_result (query, &result, context.node, values->pdata[i], error)) {
      g_autofree char *path = svl_node_dup_path (query->document, context.node);

      is_going = svl_prefix_place (error, path, 0);
    }
    svl_evaluation_clear (query, &result);
  }

  svl_query_forget_constants (query);
  return is_going ? g_steal_pointer (&values) : NULL;
}

GArray *
svl_path_find (const SvlPath *path, const SvlDocument *document)
{
  g_autoptr (SvlQuery) query = svl_query_new (document, NULL);
  GArray *matches = svl_query_find (query, path, NULL);

  return matches ? matches : svl_query_take_array (query);
}

GArray *
svl_path_find_below (const SvlPath *path, const SvlDocument *document, SvlNode node)
{
  g_autoptr (SvlQuery) query = svl_query_new (document, NULL);

  return svl_query_select (query, path, node, NULL);
}

GArray *
svl_document_find (const SvlDocument *document, const char *text, GError **error)
{
  g_autoptr (SvlPath) path = svl_path_parse (text, svl_document_get_path_style (document), error);
  g_autoptr (SvlQuery) query = svl_query_new (document, NULL);

  return path ? svl_query_find (query, path, error) : NULL;
}

gboolean
svl_document_check_path (const SvlDocument *document, const char *text, GError **error)
{
  g_autoptr (SvlPath) path = svl_path_parse (text, svl_document_get_path_style (document), error);
  g_autoptr (GArray) matches = path && path->mistake ? svl_document_find (document, text, error)
                                                     : NULL;

  return path && (!path->mistake || matches);
}

SvlNode
svl_document_find_first (const SvlDocument *document, const char *text)
{
  g_autoptr (GArray) matches = svl_document_find (document, text, NULL);

  return matches && matches->len > 0 ? g_array_index (matches, SvlNode, 0) : SVL_NO_NODE;
}

/* The first node that the leading steps of @text reach from @node, or else from the start. */
static SvlNode
follow_text (const SvlDocument *document, SvlNode node, const char *text, gboolean *is_whole)
{
  g_autoptr (SvlPath) path = svl_path_parse (text, svl_document_get_path_style (document), NULL);
  g_autoptr (SvlQuery) query = svl_query_new (document, NULL);
  g_autoptr (GArray) reached = NULL;
  guint n_followed;

  *is_whole = FALSE;
  if (!path)
    return svl_document_get_root (document);

  reached = follow (query, path, node == SVL_NO_NODE ? svl_query_get_start (query) : node,
                    &n_followed, is_whole);
  return g_array_index (reached, SvlNode, 0);
}

SvlNode
svl_node_follow (const SvlDocument *document, SvlNode node, const char *steps)
{
  gboolean is_whole = FALSE;

  if (node != SVL_NO_NODE)
    node = follow_text (document, node, steps, &is_whole);
  return is_whole ? node : SVL_NO_NODE;
}

SvlNode
svl_document_find_nearest (const SvlDocument *document, const char *text)
{
  gboolean is_whole;

  return follow_text (document, SVL_NO_NODE, text, &is_whole);
}
