/* Positions among siblings. A short list is walked, and a long one gets an index. */

#include "document/revision.h"

#define LONGEST_WALK 24
#define LARGE_LIST_BYTES ((guint64) 512 * 1024)

struct _SvlChildIndex {
  GArray *children;     /* Of SvlNode, by position. */
  guint32 *occurrences; /* By position. NULL in an array. */
  GHashTable *added;    /* The positions of the nodes that edits added. The rest ascend by id. */
};

void
svl_child_index_free (SvlChildIndex *index)
{
  g_array_unref (index->children);
  g_free (index->occurrences);
  g_clear_pointer (&index->added, g_hash_table_unref);
  g_free (index);
}

/* Equal for siblings that one step of a path cannot tell apart. */
static guint32
get_name_key (const SvlDocument *document, SvlNode node)
{
  const SvlSpan *body = svl_node_get_body (document, node).span;

  return body->name * 2U + (body->kind == SVL_NODE_ATTRIBUTE);
}

static guint32 *
count_occurrences (const SvlDocument *document, const GArray *children)
{
  g_autoptr (GHashTable) latest = g_hash_table_new (NULL, NULL);
  guint32 *occurrences = g_new0 (guint32, children->len);
  guint32 previous_key = 0;

  for (guint32 i = 0; i < children->len; i++) {
    guint32 key = get_name_key (document, g_array_index (children, SvlNode, i));
    /* One past the position of the last of that name. The table is only kept up between runs. */
    guint32 seen = i;

    if (key != previous_key) {
      g_hash_table_insert (latest, GUINT_TO_POINTER (previous_key), GUINT_TO_POINTER (i));
      seen = GPOINTER_TO_UINT (g_hash_table_lookup (latest, GUINT_TO_POINTER (key)));
    }
    if (seen > 0) {
      occurrences[seen - 1] = MAX (occurrences[seen - 1], 1);
      occurrences[i] = occurrences[seen - 1] + 1;
    }
    previous_key = key;
  }
  return occurrences;
}

static SvlChildIndex *
build_index (const SvlDocument *document, SvlNode parent)
{
  SvlChildIndex *index = g_new0 (SvlChildIndex, 1);

  index->children = g_array_new (FALSE, FALSE, sizeof (SvlNode));
  index->added = g_hash_table_new (NULL, NULL);
  SVL_FOREACH_CHILD (child, document, parent) {
    const SvlPatch *patch = child < document->n_spans ? NULL : svl_node_get_patch (document, child);

    if (patch && patch->added_to)
      g_hash_table_insert (index->added, GUINT_TO_POINTER (child),
                           GUINT_TO_POINTER (index->children->len));
    g_array_append_val (index->children, child);
  }

  if (svl_node_get_kind (document, parent) != SVL_NODE_ARRAY)
    index->occurrences = count_occurrences (document, index->children);
  return index;
}

/* Looks for the index of @parent, and stores @fresh if there is none. */
static SvlChildIndex *
exchange_index (const SvlDocument *document, SvlNode parent, SvlChildIndex *fresh)
{
  const SvlPatch *patch = svl_node_get_patch (document, parent);
  SvlOrigin *origin = document->origin;
  SvlChildIndex *index;

  g_mutex_lock (&origin->lock);
  if (!origin->indexes)
    origin->indexes =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) svl_child_index_free);

  if (patch && patch->index) {
    index = *patch->index = *patch->index ? *patch->index : fresh;
  } else {
    index = g_hash_table_lookup (origin->indexes, GUINT_TO_POINTER (parent));
    if (!index && fresh)
      g_hash_table_insert (origin->indexes, GUINT_TO_POINTER (parent), index = fresh);
  }
  g_mutex_unlock (&origin->lock);
  return index;
}

static const SvlChildIndex *
get_index (const SvlDocument *document, SvlNode parent)
{
  SvlChildIndex *index = exchange_index (document, parent, NULL);
  SvlChildIndex *fresh;

  if (index)
    return index;

  /* It is built outside the lock, so another thread may have been quicker. */
  fresh = build_index (document, parent);
  index = exchange_index (document, parent, fresh);
  if (index != fresh)
    svl_child_index_free (fresh);
  return index;
}

static guint32
find_position (const SvlChildIndex *index, SvlNode node)
{
  const SvlNode *children = &g_array_index (index->children, SvlNode, 0);
  gboolean has_added = g_hash_table_size (index->added) > 0;
  guint32 low = 0;
  gpointer position;

  if (g_hash_table_lookup_extended (index->added, GUINT_TO_POINTER (node), NULL, &position))
    return GPOINTER_TO_UINT (position);

  for (guint32 high = index->children->len; low < high;) {
    guint32 middle = low + (high - low) / 2;
    guint32 probe = middle;

    while (has_added && probe < high &&
           g_hash_table_contains (index->added, GUINT_TO_POINTER (children[probe])))
      probe++;
    if (probe < high && children[probe] == node)
      return probe;
    if (probe < high && children[probe] < node)
      low = probe + 1;
    else
      high = middle;
  }
  return low;
}

/* One step in a list that has been edited may pass any number of removed nodes. A draft's list is
 * still walked, since its next edit would drop the index. */
static gboolean
is_walked (const SvlDocument *document, SvlNode parent)
{
  const SvlPatch *patch = svl_node_get_patch (document, parent);

  return !patch || !patch->index || !patch->is_committed;
}

guint32
svl_node_get_n_children (const SvlDocument *document, SvlNode node)
{
  guint32 count = 0;

  if (!is_walked (document, node))
    return get_index (document, node)->children->len;

  SVL_FOREACH_CHILD (child, document, node)
    if (++count > LONGEST_WALK)
      return get_index (document, node)->children->len;
  return count;
}

SvlNode
svl_node_get_nth_child (const SvlDocument *document, SvlNode node, guint32 position)
{
  const GArray *children;
  guint32 count = 0;

  if (position < LONGEST_WALK && is_walked (document, node)) {
    SVL_FOREACH_CHILD (child, document, node)
      if (count++ == position)
        return child;
    return SVL_NO_NODE;
  }

  children = get_index (document, node)->children;
  return position < children->len ? g_array_index (children, SvlNode, position) : SVL_NO_NODE;
}

guint32
svl_node_get_position (const SvlDocument *document, SvlNode node)
{
  SvlNode parent = svl_node_get_parent (document, node);
  guint32 position = 0;

  if (parent == SVL_NO_NODE)
    return 0;
  if (!is_walked (document, parent))
    return find_position (get_index (document, parent), node);

  SVL_FOREACH_CHILD (child, document, parent) {
    if (child == node)
      break;
    if (++position > LONGEST_WALK)
      return find_position (get_index (document, parent), node);
  }
  return position;
}

static guint32
look_up_occurrence (const SvlChildIndex *index, SvlNode node)
{
  guint32 position = find_position (index, node);

  return position < index->children->len ? index->occurrences[position] : 0;
}

guint32
svl_node_get_occurrence (const SvlDocument *document, SvlNode node)
{
  SvlNode parent = svl_node_get_parent (document, node);
  guint32 key = get_name_key (document, node);
  guint32 walked = 0, namesakes = 0, occurrence = 0;

  if (parent == SVL_NO_NODE || svl_node_get_kind (document, parent) == SVL_NODE_ARRAY)
    return 0;
  if (!is_walked (document, parent))
    return look_up_occurrence (get_index (document, parent), node);

  SVL_FOREACH_CHILD (child, document, parent) {
    if (++walked > LONGEST_WALK)
      return look_up_occurrence (get_index (document, parent), node);
    namesakes += get_name_key (document, child) == key;
    if (child == node)
      occurrence = namesakes;
  }
  return namesakes > 1 ? occurrence : 0;
}

void
svl_document_index_large_lists (const SvlDocument *document)
{
  SvlNode root = svl_document_get_root (document);

  for (SvlNode node = root; node != SVL_NO_NODE;) {
    gboolean is_entered = svl_node_get_size (document, node) > LARGE_LIST_BYTES &&
                          svl_node_get_n_children (document, node) > 0;

    node = is_entered ? svl_node_get_first_child (document, node)
                      : svl_node_skip (document, node, root);
  }
}
