/* Indexes of long lists, so that a patch of many steps, each for one item, does not go through the
 * list for every step. An item is found by its name, or by a filter such as [@id='7'].
 *
 * An index only proposes: the step still tests what it gives. So hashes may collide, and an entry
 * that an edit has outdated does no harm as long as the new one is added. */

#include "inspect/paths/query.h"

#include <xxhash.h>

#define SHORTEST_LIST 20
#define SEARCHES_BEFORE_INDEX 4
#define MOST_INDEXES_OF_LIST 8
#define SEVERAL SVL_NO_NODE

typedef struct {
  char *text;         /* The path from an item to its key. Empty for its name. */
  SvlExpression *key; /* That path, or NULL. */
  guint n_searches;
  GHashTable *items; /* By the hash of their keys. NULL until there have been enough searches. */
} Index;

static void
index_free (gpointer data)
{
  Index *index = data;

  g_free (index->text);
  g_clear_pointer (&index->key, svl_expression_free);
  g_clear_pointer (&index->items, g_hash_table_unref);
  g_free (index);
}

static gpointer
hash_key (SvlText key)
{
  return GSIZE_TO_POINTER ((gsize) XXH3_64bits (key.data, key.length));
}

static void
add_key (Index *index, SvlText key, SvlNode item)
{
  gpointer hash = hash_key (key), other;

  if (g_hash_table_lookup_extended (index->items, hash, NULL, &other) &&
      GPOINTER_TO_UINT (other) != item)
    item = SEVERAL;
  g_hash_table_insert (index->items, hash, GUINT_TO_POINTER (item));
}

static void
add_item (SvlQuery *query, Index *index, SvlNode item)
{
  GArray *keys;

  if (!index->key) {
    add_key (index, svl_node_get_name (query->document, item), item);
    return;
  }

  keys = svl_query_select (query, index->key->path, item, NULL);
  for (guint i = 0; i < keys->len; i++)
    add_key (index, svl_query_get_text (query, g_array_index (keys, SvlNode, i), query->scratch[0]),
             item);
  svl_query_return_array (query, keys);
}

static gboolean
only_goes_down (const SvlPath *path)
{
  for (guint i = 0; i < path->steps->len; i++) {
    const SvlPathStep *step = path->steps->pdata[i];

    if (step->axis == SVL_AXIS_PARENT || step->filters->len > 0)
      return FALSE;
  }
  return path->is_relative;
}

/* Returns the path to the key that @step asks for, or NULL if an index cannot serve it. */
static const char *
find_question (const SvlPathStep *step, SvlText *wanted)
{
  const SvlExpression *filter = step->filters->len > 0 ? step->filters->pdata[0] : NULL;

  if (step->occurrence > 0)
    return NULL;

  if (filter && filter->kind == SVL_EXPRESSION_CHAIN && filter->operands->len == 2) {
    const SvlExpression *key = filter->operands->pdata[0], *value = filter->operands->pdata[1];

    if (value->joined_by == SVL_OPERATOR_EQUAL && value->kind == SVL_EXPRESSION_LITERAL &&
        value->type == SVL_EVALUATION_TEXT && key->path && only_goes_down (key->path)) {
      *wanted = svl_text_of_string (value->text);
      return key->text->str;
    }
  }

  if (step->name)
    *wanted = svl_text_of_string (step->name);
  return step->name ? "" : NULL;
}

static Index *
find_index (SvlQuery *query, SvlNode parent, const char *question)
{
  GPtrArray *indexes = g_hash_table_lookup (query->lookups, GUINT_TO_POINTER (parent));
  Index *index;

  if (!indexes) {
    if (svl_node_get_nth_child (query->document, parent, SHORTEST_LIST) == SVL_NO_NODE)
      return NULL;
    indexes = g_ptr_array_new_with_free_func (index_free);
    g_hash_table_insert (query->lookups, GUINT_TO_POINTER (parent), indexes);
  }

  for (guint i = 0; i < indexes->len; i++)
    if (g_str_equal (((Index *) indexes->pdata[i])->text, question))
      return indexes->pdata[i];
  if (indexes->len == MOST_INDEXES_OF_LIST)
    return NULL;

  index = g_new0 (Index, 1);
  index->text = g_strdup (question);
  if (*question)
    index->key =
      svl_expression_parse (question, svl_document_get_path_style (query->document), NULL);
  g_ptr_array_add (indexes, index);
  return index;
}

static GHashTable *
get_items (SvlQuery *query, Index *index, SvlNode parent)
{
  if (!index->items) {
    index->items = g_hash_table_new (NULL, NULL);
    SVL_FOREACH_CHILD (child, query->document, parent)
      add_item (query, index, child);
  }
  return index->items;
}

void
svl_query_start_indexing (SvlQuery *query)
{
  if (!query->lookups)
    query->lookups = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
}

gboolean
svl_query_has_namesakes (SvlQuery *query, SvlNode node)
{
  const SvlDocument *document = query->document;
  SvlNode parent = svl_node_get_parent (document, node);
  Index *index;

  svl_query_start_indexing (query);
  index = find_index (query, parent, "");
  if (index && g_hash_table_lookup (get_items (query, index, parent),
                                    hash_key (svl_node_get_name (document, node))) ==
                 GUINT_TO_POINTER (node))
    return FALSE;
  return svl_query_find_at_place (query, parent, svl_node_get_name_id (document, node), 2) !=
         SVL_NO_NODE;
}

gboolean
svl_query_look_up (SvlQuery *query, const SvlPathStep *step, SvlNode parent, SvlNode *candidate)
{
  SvlText wanted;
  const char *question = query->lookups && query->depth == 1 ? find_question (step, &wanted) : NULL;
  Index *index = question ? find_index (query, parent, question) : NULL;
  gpointer item;

  if (!index || index->n_searches++ < SEARCHES_BEFORE_INDEX)
    return FALSE;

  *candidate = SVL_NO_NODE;
  if (!g_hash_table_lookup_extended (get_items (query, index, parent), hash_key (wanted), NULL,
                                     &item))
    return TRUE;
  if (GPOINTER_TO_UINT (item) == SEVERAL)
    return FALSE;

  if (svl_document_contains (query->document, GPOINTER_TO_UINT (item)))
    *candidate = GPOINTER_TO_UINT (item);
  return TRUE;
}

void
svl_query_note_change (SvlQuery *query, SvlNode node)
{
  if (query->places)
    svl_query_update_places (query, node);
  if (!query->lookups || g_hash_table_size (query->lookups) == 0)
    return;

  /* If it was rewritten, all its children are new. */
  g_hash_table_remove (query->lookups, GUINT_TO_POINTER (node));
  for (SvlNode parent; (parent = svl_node_get_parent (query->document, node)) != SVL_NO_NODE;
       node = parent) {
    const GPtrArray *indexes = g_hash_table_lookup (query->lookups, GUINT_TO_POINTER (parent));

    for (guint i = 0; indexes && i < indexes->len; i++)
      if (((Index *) indexes->pdata[i])->items)
        add_item (query, indexes->pdata[i], node);
  }
}
