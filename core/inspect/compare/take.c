/* Works out what a take has to copy and to drop. take-edit.c makes the edit. */

#include "inspect/compare/take-private.h"

#define MOST_MEMBERS_SEARCHED 20

typedef struct {
  SvlSide side;
  SvlNode node;
} Pending;

SvlTake *
svl_take_new (SvlComparison *comparison)
{
  SvlTake *take = g_new (SvlTake, 1);

  take->comparison = svl_comparison_ref (comparison);
  take->sides = svl_comparison_get_matching (comparison)->sides;
  take->members = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_hash_table_unref);
  take->values = g_array_new (FALSE, FALSE, sizeof (SvlNode));
  for (SvlSide side = SVL_OLD; side <= SVL_NEW; side++) {
    take->marks[side] = g_new0 (guint8, svl_document_get_node_limit (take->sides[side].document));
    take->tops[side] = g_array_new (FALSE, FALSE, sizeof (SvlNode));
  }
  return take;
}

void
svl_take_free (SvlTake *take)
{
  for (SvlSide side = SVL_OLD; side <= SVL_NEW; side++) {
    g_free (take->marks[side]);
    g_array_unref (take->tops[side]);
  }
  g_array_unref (take->values);
  g_hash_table_unref (take->members);
  svl_comparison_unref (take->comparison);
  g_free (take);
}

static void
push (GArray *pending, SvlSide side, SvlNode node)
{
  Pending item = { side, node };

  if (node != SVL_NO_NODE)
    g_array_append_val (pending, item);
}

/* The first child of @object, in the new save, that is called @name. */
static SvlNode
find_member (const SvlTake *take, SvlNode object, SvlName name)
{
  const SvlDocument *document = take->sides[SVL_NEW].document;
  GHashTable *members = g_hash_table_lookup (take->members, GUINT_TO_POINTER (object));
  gpointer found;

  if (svl_node_get_nth_child (document, object, MOST_MEMBERS_SEARCHED) == SVL_NO_NODE)
    return svl_node_find_child (document, object, svl_document_get_name (document, name).data);

  if (!members) {
    members = g_hash_table_new (NULL, NULL);
    g_hash_table_insert (take->members, GUINT_TO_POINTER (object), members);
    SVL_FOREACH_CHILD (child, document, object)
      if (svl_node_get_occurrence (document, child) <= 1)
        g_hash_table_insert (members, GUINT_TO_POINTER (svl_node_get_name_id (document, child)),
                             GUINT_TO_POINTER (child));
  }
  return g_hash_table_lookup_extended (members, GUINT_TO_POINTER (name), NULL, &found)
           ? GPOINTER_TO_UINT (found)
           : SVL_NO_NODE;
}

/* A copy of @node, of the old save, needs a parent to go into, and its key to itself. */
static void
make_room (const SvlTake *take, SvlNode node, GArray *pending)
{
  const SvlMatching *matching = svl_comparison_get_matching (take->comparison);
  const SvlDocument *old = take->sides[SVL_OLD].document;
  const SvlDocument *new = take->sides[SVL_NEW].document;
  SvlNode parent = svl_node_get_parent (old, node);
  SvlName name = matching->new_names[svl_node_get_name_id (old, node)];
  SvlNode home = parent != SVL_NO_NODE ? take->sides[SVL_OLD].partners[parent] : SVL_NO_NODE;

  if (home == SVL_NO_NODE || svl_matching_is_replaced (matching, parent, home))
    push (pending, SVL_OLD, parent);
  else if (svl_node_get_kind (new, home) == SVL_NODE_OBJECT &&
           !svl_node_may_repeat_keys (new, home) && name != SVL_NO_INDEX)
    push (pending, SVL_NEW, find_member (take, home, name));
}

static void
mark_whole (SvlTake *take, SvlSide first_side, SvlNode first)
{
  g_autoptr (GArray) pending = g_array_new (FALSE, FALSE, sizeof (Pending));

  push (pending, first_side, first);
  for (guint i = 0; i < pending->len; i++) {
    Pending top = g_array_index (pending, Pending, i);
    const SvlMatchSide *side = &take->sides[top.side];
    guint8 *marks = take->marks[top.side];

    if (marks[top.node] & SVL_MARK_WHOLE)
      continue;
    g_array_append_val (take->tops[top.side], top.node);
    if (top.side == SVL_OLD)
      make_room (take, top.node, pending);

    for (SvlNode node = top.node; node != SVL_NO_NODE;) {
      if (marks[node] & SVL_MARK_WHOLE) {
        node = svl_node_skip (side->document, node, top.node);
        continue;
      }
      marks[node] |= SVL_MARK_WHOLE;
      push (pending, top.side == SVL_OLD ? SVL_NEW : SVL_OLD, side->partners[node]);
      node = svl_node_get_next (side->document, node, top.node);
    }
  }
}

void
svl_take_add (SvlTake *take, const SvlDifference *difference)
{
  SvlNode old = difference->nodes[SVL_OLD];
  SvlNode new = difference->nodes[SVL_NEW];

  if (difference->kind == SVL_DIFFERENCE_ADDED) {
    mark_whole (take, SVL_NEW, new);
  } else if (difference->kind != SVL_DIFFERENCE_CHANGED ||
             svl_matching_is_replaced (svl_comparison_get_matching (take->comparison), old, new)) {
    mark_whole (take, SVL_OLD, old);
  } else if (!(take->marks[SVL_OLD][old] & SVL_MARK_VALUE)) {
    take->marks[SVL_OLD][old] |= SVL_MARK_VALUE;
    take->marks[SVL_NEW][new] |= SVL_MARK_VALUE;
    g_array_append_val (take->values, old);
  }
}

void
svl_take_add_node (SvlTake *take, SvlNode node)
{
  const SvlMatchSide *old_side = &take->sides[SVL_OLD];
  const SvlDifference *differences = svl_comparison_get_differences (take->comparison, NULL);
  SvlDifferenceRange range = svl_comparison_find_within (take->comparison, node);
  SvlNode partner = take->sides[SVL_NEW].partners[node];

  for (guint32 i = range.start; i < range.end; i++)
    svl_take_add (take, &differences[i]);

  /* What moved out of it is listed at its new place. */
  SVL_FOREACH_NODE (old, old_side->document, partner) {
    if (old_side->partners[old] != SVL_NO_NODE &&
        svl_matching_is_moved (svl_comparison_get_matching (take->comparison), old,
                               old_side->partners[old]))
      mark_whole (take, SVL_OLD, old);
  }
}

/* Whether the result has the value that @node has on @side. */
static gboolean
keeps_value (const SvlTake *take, SvlSide side, SvlNode node)
{
  return (take->marks[side][node] != 0) == (side == SVL_OLD);
}

static gboolean
keeps_entity (const SvlTake *take, SvlSide side, SvlNode node)
{
  return take->sides[side].partners[node] != SVL_NO_NODE || keeps_value (take, side, node);
}

guint32
svl_take_count_dangling (const SvlTake *take, char **example)
{
  guint32 n_dangling = 0;

  for (SvlSide side = SVL_OLD; side <= SVL_NEW; side++) {
    const SvlMatchSide *save = &take->sides[side];
    const SvlEntity *entities = svl_references_get_entities (save->references, NULL);
    guint32 count;
    const SvlReference *references = svl_references_get_all (save->references, &count);

    for (guint32 i = 0; i < count; i++) {
      if (references[i].target == SVL_NO_INDEX || !keeps_value (take, side, references[i].node) ||
          keeps_entity (take, side, entities[references[i].target].node))
        continue;
      if (n_dangling++ == 0 && example)
        *example = svl_node_dup_path (save->document, references[i].node);
    }
  }
  return n_dangling;
}
