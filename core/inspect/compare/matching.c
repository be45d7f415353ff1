#include "inspect/compare/matching.h"

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "inspect/paths/path-find.h"

#define NODES_BETWEEN_REPORTS 16384

typedef struct {
  SvlMatching *matching;
  SvlSide side;
} Sorter;

static void
ignore_nodes (SvlMatchSide *side, const GArray *nodes)
{
  for (guint i = 0; i < nodes->len; i++) {
    SvlNode top = g_array_index (nodes, SvlNode, i);

    if (side->roles[top] & SVL_ROLE_IGNORED)
      continue;
    SVL_FOREACH_NODE (node, side->document, top)
      side->roles[node] |= SVL_ROLE_IGNORED;
  }
}

static void
ignore_noise (SvlMatchSide *side, const SvlRules *rules)
{
  for (guint i = 0; i < svl_rules_get_count (rules); i++) {
    g_autoptr (GArray) nodes = NULL;

    if (svl_rules_get (rules, i)->kind != SVL_RULE_NOISE)
      continue;
    nodes = svl_rule_find_nodes (svl_rules_get (rules, i), side->document);
    ignore_nodes (side, nodes);
  }
}

static gboolean
init_side (SvlMatchSide *side,
           SvlReferences *references,
           const SvlReferences *other,
           const char *const *ignored,
           GError **error)
{
  guint32 limit = svl_document_get_node_limit (svl_references_get_document (references));

  side->references = svl_references_ref (references);
  side->document = svl_references_get_document (references);
  side->roles = g_new0 (guint8, limit);
  side->partners = g_new (SvlNode, limit);
  memset (side->partners, 0xff, limit * sizeof (SvlNode));

  ignore_noise (side, svl_references_get_rules (references));
  ignore_noise (side, svl_references_get_rules (other));
  for (; ignored && *ignored; ignored++) {
    g_autoptr (GArray) nodes = svl_document_find (side->document, *ignored, error);

    if (!nodes)
      return FALSE;
    ignore_nodes (side, nodes);
  }
  return TRUE;
}

static SvlName *
translate_names (const SvlDocument *old, const SvlDocument *new)
{
  SvlName *names = g_new0 (SvlName, svl_document_get_name_limit (old));

  for (SvlName name = SVL_NO_NAME + 1; name < svl_document_get_name_limit (old); name++) {
    names[name] = svl_document_find_name (new, svl_document_get_name (old, name));
    if (names[name] == SVL_NO_NAME)
      names[name] = SVL_NO_INDEX;
  }
  return names;
}

/* Equal for the nodes of either save that have the same name. */
static guint64
get_name_key (const SvlMatching *matching, SvlSide side, SvlNode node)
{
  const SvlDocument *document = matching->sides[side].document;
  SvlName name = svl_node_get_name_id (document, node);

  return (guint64) (side == SVL_OLD ? matching->new_names[name] : name) << 1 |
         (svl_node_get_kind (document, node) == SVL_NODE_ATTRIBUTE);
}

gboolean
svl_matching_is_replaced (const SvlMatching *matching, SvlNode old, SvlNode new)
{
  const SvlDocument *old_document = matching->sides[SVL_OLD].document;
  const SvlDocument *new_document = matching->sides[SVL_NEW].document;
  gboolean old_has_value = svl_node_has_value (old_document, old);
  g_autoptr (GString) scratch = NULL;

  if (svl_node_get_kind (old_document, old) != svl_node_get_kind (new_document, new))
    return TRUE;
  if (old == svl_document_get_root (old_document) &&
      get_name_key (matching, SVL_OLD, old) != get_name_key (matching, SVL_NEW, new))
    return TRUE;
  if (old_has_value == svl_node_has_value (new_document, new))
    return FALSE;

  /* An empty element may well be an empty list. */
  scratch = g_string_new (NULL);
  return (old_has_value ? svl_node_get_content (old_document, old, scratch)
                        : svl_node_get_content (new_document, new, scratch))
           .length > 0;
}

gboolean
svl_matching_is_moved (const SvlMatching *matching, SvlNode old, SvlNode new)
{
  SvlNode old_parent = svl_node_get_parent (matching->sides[SVL_OLD].document, old);
  SvlNode new_parent = svl_node_get_parent (matching->sides[SVL_NEW].document, new);

  if (!(matching->sides[SVL_NEW].roles[new] & SVL_ROLE_UNORDERED))
    return FALSE;
  return matching->sides[SVL_OLD].partners[old_parent] != new_parent ||
         get_name_key (matching, SVL_OLD, old) != get_name_key (matching, SVL_NEW, new) ||
         svl_matching_is_replaced (matching, old_parent, new_parent);
}

/* @child, or else its next sibling, that is matched by its place. */
static SvlNode
find_ordered (const SvlMatchSide *side, SvlNode child)
{
  while (child != SVL_NO_NODE && side->roles[child] & (SVL_ROLE_UNORDERED | SVL_ROLE_IGNORED))
    child = svl_node_get_next_sibling (side->document, child);
  return child;
}

static SvlNode
find_next_ordered (const SvlMatchSide *side, SvlNode child)
{
  return find_ordered (side, svl_node_get_next_sibling (side->document, child));
}

static int
compare_names (gconstpointer a, gconstpointer b, gpointer data)
{
  const Sorter *sorter = data;
  guint64 first = get_name_key (sorter->matching, sorter->side, *(const SvlNode *) a);
  guint64 second = get_name_key (sorter->matching, sorter->side, *(const SvlNode *) b);

  return (first > second) - (first < second);
}

static GArray *
sort_by_name (SvlMatching *matching, SvlSide side, SvlNode child)
{
  GArray *nodes = g_array_new (FALSE, FALSE, sizeof (SvlNode));

  for (; child != SVL_NO_NODE; child = find_next_ordered (&matching->sides[side], child))
    g_array_append_val (nodes, child);
  g_array_sort_with_data (nodes, compare_names, &(Sorter){ matching, side });
  return nodes;
}

/* Matches @old, @new and their later siblings, taking those of each name as a list. */
static void
match_by_name (SvlMatching *matching, SvlNode old, SvlNode new)
{
  g_autoptr (GArray) olds = sort_by_name (matching, SVL_OLD, old);
  g_autoptr (GArray) news = sort_by_name (matching, SVL_NEW, new);
  const SvlNode *lists[] = { &g_array_index (olds, SvlNode, 0), &g_array_index (news, SvlNode, 0) };
  const SvlNode *ends[] = { lists[SVL_OLD] + olds->len, lists[SVL_NEW] + news->len };

  while (lists[SVL_OLD] < ends[SVL_OLD] && lists[SVL_NEW] < ends[SVL_NEW]) {
    guint64 key = MIN (get_name_key (matching, SVL_OLD, *lists[SVL_OLD]),
                       get_name_key (matching, SVL_NEW, *lists[SVL_NEW]));
    guint32 lengths[] = { 0, 0 };

    for (SvlSide side = SVL_OLD; side <= SVL_NEW; side++)
      while (lists[side] + lengths[side] < ends[side] &&
             get_name_key (matching, side, lists[side][lengths[side]]) == key)
        lengths[side]++;

    svl_match_items (matching, lists, lengths);
    lists[SVL_OLD] += lengths[SVL_OLD];
    lists[SVL_NEW] += lengths[SVL_NEW];
  }
}

static void
match_children (SvlMatching *matching, SvlNode old_parent, SvlNode new_parent)
{
  const SvlMatchSide *old_side = &matching->sides[SVL_OLD];
  const SvlMatchSide *new_side = &matching->sides[SVL_NEW];
  SvlNode old = find_ordered (old_side, svl_node_get_first_child (old_side->document, old_parent));
  SvlNode new = find_ordered (new_side, svl_node_get_first_child (new_side->document, new_parent));

  if (old == SVL_NO_NODE || svl_matching_is_replaced (matching, old_parent, new_parent))
    return;

  while (old != SVL_NO_NODE && new != SVL_NO_NODE) {
    if (old_side->digests[old] != new_side->digests[new]) {
      match_by_name (matching, old, new);
      return;
    }
    svl_matching_pair (matching, old, new);
    old = find_next_ordered (old_side, old);
    new = find_next_ordered (new_side, new);
  }
}

static gboolean
match_from_root (SvlMatching *matching, const SvlProgress *progress, GError **error)
{
  const SvlMatchSide *side = &matching->sides[SVL_NEW];
  SvlNode root = svl_document_get_root (side->document);
  double limit = svl_document_get_node_limit (side->document);
  guint32 done = 0;

  svl_matching_pair (matching, svl_document_get_root (matching->sides[SVL_OLD].document), root);
  SVL_FOREACH_NODE (node, side->document, root) {
    if (done++ % NODES_BETWEEN_REPORTS == 0 && !svl_progress_update (progress, done / limit, error))
      return FALSE;
    if (side->partners[node] != SVL_NO_NODE)
      match_children (matching, side->partners[node], node);
  }
  return TRUE;
}

gboolean
svl_matching_init (SvlMatching *matching,
                   SvlReferences *old,
                   SvlReferences *new,
                   const char *const *ignored,
                   const SvlProgress *progress,
                   GError **error)
{
  const SvlDocument *old_document = svl_references_get_document (old);
  const SvlDocument *new_document = svl_references_get_document (new);
  SvlMatchSide *sides = matching->sides;
  SvlProgressPart part;

  *matching = (SvlMatching){ 0 };
  if (svl_document_get_path_style (old_document) != svl_document_get_path_style (new_document))
    return svl_fail (error, SVL_ERROR_REFUSED,
                     _ ("One save is XML and the other is not, so they have no paths in common"));
  if (!init_side (&sides[SVL_OLD], old, new, ignored, error) ||
      !init_side (&sides[SVL_NEW], new, old, ignored, error))
    return FALSE;

  matching->new_names = translate_names (old_document, new_document);
  svl_match_entities (matching);
  for (SvlSide side = SVL_OLD; side <= SVL_NEW; side++) {
    sides[side].digests = svl_digests_compute (
      sides[side].document, sides[side].roles,
      svl_progress_part (&part, progress, side == SVL_OLD ? 0 : 0.3, side == SVL_OLD ? 0.3 : 0.6),
      error);
    if (!sides[side].digests)
      return FALSE;
  }
  if (!match_from_root (matching, svl_progress_part (&part, progress, 0.6, 1), error))
    return FALSE;

  g_clear_pointer (&sides[SVL_OLD].digests, g_free);
  g_clear_pointer (&sides[SVL_NEW].digests, g_free);
  return TRUE;
}

void
svl_matching_clear (SvlMatching *matching)
{
  for (SvlSide side = SVL_OLD; side <= SVL_NEW; side++) {
    g_clear_pointer (&matching->sides[side].references, svl_references_unref);
    g_free (matching->sides[side].roles);
    g_free (matching->sides[side].digests);
    g_free (matching->sides[side].partners);
  }
  g_free (matching->new_names);
}
