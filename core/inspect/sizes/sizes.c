#include "inspect/sizes/sizes.h"

#include <glib/gi18n-lib.h>

#include "document/format.h"
#include "document/path.h"
#include "inspect/forms/stored-size.h"
#include "inspect/paths/quick-nodes.h"
#include "inspect/references/infer/maps.h"

#define NODES_BETWEEN_REPORTS 65536

struct _SvlSizes {
  SvlPatterns *patterns;
  gboolean of_spans;
  guint32 *node_bytes;
  SvlWeightTree *tree;
};

/* What has been handed to the children of a node. Inside a compressed value a child may stand for
 * less than a byte, so it is the sum that is scaled. */
typedef struct {
  guint32 available;
  guint64 size;
  guint32 bytes;
} Handout;

static void
hand_out (SvlSizes *sizes,
          const SvlDocument *document,
          Handout *handout,
          SvlNode child,
          guint64 size)
{
  guint32 before = handout->bytes;

  handout->size += size;
  handout->bytes =
    (guint32) MIN (svl_node_scale_size (document, child, handout->size), handout->available);
  sizes->node_bytes[child] += handout->bytes - before;
}

/* Gives each child of @node its bytes, and returns what is left for @node itself. */
static guint32
share_out (SvlSizes *sizes, const SvlDocument *document, SvlNode node)
{
  Handout own = { sizes->node_bytes[node] };
  SvlNode inner;
  Handout rest;

  if (svl_node_get_first_child (document, node) == SVL_NO_NODE)
    return own.available;

  inner = svl_node_get_inner_root (document, node);
  SVL_FOREACH_CHILD (child, document, node) {
    if (child != inner)
      hand_out (sizes, document, &own, child, svl_node_get_size (document, child));
  }

  /* A lead is as it was read, and an edit may have taken some of it away. */
  SVL_FOREACH_CHILD (child, document, node) {
    if (child != inner)
      hand_out (sizes, document, &own, child, svl_node_get_lead (document, child).length);
  }

  rest = (Handout){ own.available - own.bytes };
  if (inner != SVL_NO_NODE)
    hand_out (sizes, document, &rest, inner, svl_node_get_size (document, inner));
  return rest.available - rest.bytes;
}

/* The same where nothing is edited or scaled, so that the lead of most nodes is a difference. */
static guint32
share_out_as_read (SvlSizes *sizes, const SvlDocument *document, const SvlSpan *spans, SvlNode node)
{
  gboolean has_leads = svl_node_get_format (document, node)->get_children_start != NULL;
  guint32 left = sizes->node_bytes[node];
  const SvlSpan *previous = NULL;

  for (SvlNode child = node + 1; child < spans[node].after; child = previous->after) {
    guint32 lead = !has_leads ? 0
                   : previous && previous->kind != SVL_NODE_ATTRIBUTE
                     ? spans[child].start - previous->end
                     : (guint32) svl_node_get_lead (document, child).length;

    sizes->node_bytes[child] = MIN (spans[child].end - spans[child].start + lead, left);
    left -= sizes->node_bytes[child];
    previous = &spans[child];
  }
  return left;
}

static gboolean
measure_spans (SvlSizes *sizes, SvlWeightItem *weights, const SvlProgress *progress, GError **error)
{
  const SvlDocument *document = svl_patterns_get_document (sizes->patterns);
  SvlNode root = svl_document_get_root (document);
  double limit = svl_document_get_node_limit (document);
  const SvlSpan *spans =
    svl_document_has_inner (document) ? NULL : svl_document_get_unedited_spans (document);
  guint32 done = 0;

  sizes->node_bytes[root] = (guint32) svl_document_get_size (document);
  SVL_QUICK_FOREACH_NODE (node, document) {
    if (done++ % NODES_BETWEEN_REPORTS == 0 && !svl_progress_update (progress, done / limit, error))
      return FALSE;
    weights[svl_patterns_of_node (sizes->patterns, node)].own +=
      !spans                          ? share_out (sizes, document, node)
      : spans[node].after == node + 1 ? sizes->node_bytes[node]
                                      : share_out_as_read (sizes, document, spans, node);
  }
  return TRUE;
}

static void
add_up_stored (SvlSizes *sizes, SvlWeightItem *weights, const guint32 *stored_bytes)
{
  const SvlDocument *document = svl_patterns_get_document (sizes->patterns);

  for (SvlPatternId id = svl_patterns_get_count (sizes->patterns); id-- > 0;) {
    const SvlNode *nodes = svl_patterns_get_nodes (sizes->patterns, id);
    guint32 count = svl_patterns_get (sizes->patterns, id)->count;

    for (guint32 i = 0; i < count; i++) {
      weights[id].own += stored_bytes[nodes[i]];
      sizes->node_bytes[nodes[i]] += stored_bytes[nodes[i]];
      if (id > 0)
        sizes->node_bytes[svl_node_get_parent (document, nodes[i])] += sizes->node_bytes[nodes[i]];
    }
  }
}

SvlSizes *
svl_sizes_new (SvlDocument *document,
               const guint32 *stored_bytes,
               const SvlProgress *progress,
               GError **error)
{
  g_autoptr (SvlSizes) sizes = g_atomic_rc_box_new0 (SvlSizes);
  g_autofree SvlWeightItem *weights = NULL;
  SvlProgressPart part;
  guint32 n_patterns;

  sizes->patterns =
    svl_patterns_new_with_maps (document, svl_progress_part (&part, progress, 0, 0.5), error);
  if (!sizes->patterns)
    return NULL;

  n_patterns = svl_patterns_get_count (sizes->patterns);
  weights = g_new (SvlWeightItem, n_patterns);
  for (SvlPatternId id = 0; id < n_patterns; id++)
    weights[id] = (SvlWeightItem){ svl_patterns_get (sizes->patterns, id)->parent };

  sizes->of_spans = stored_bytes == NULL;
  sizes->node_bytes = g_new0 (guint32, svl_document_get_node_limit (document));
  if (stored_bytes)
    add_up_stored (sizes, weights, stored_bytes);
  else if (!measure_spans (sizes, weights, svl_progress_part (&part, progress, 0.5, 1), error))
    return NULL;

  sizes->tree = svl_weight_tree_new (weights, n_patterns);
  return g_steal_pointer (&sizes);
}

static void
clear_sizes (gpointer data)
{
  SvlSizes *sizes = data;

  g_clear_pointer (&sizes->tree, svl_weight_tree_unref);
  g_free (sizes->node_bytes);
  g_clear_pointer (&sizes->patterns, svl_patterns_unref);
}

SvlSizes *
svl_sizes_ref (SvlSizes *sizes)
{
  return g_atomic_rc_box_acquire (sizes);
}

void
svl_sizes_unref (SvlSizes *sizes)
{
  g_atomic_rc_box_release_full (sizes, clear_sizes);
}

SvlPatterns *
svl_sizes_get_patterns (const SvlSizes *sizes)
{
  return sizes->patterns;
}

gboolean
svl_sizes_are_of_spans (const SvlSizes *sizes)
{
  return sizes->of_spans;
}

guint64
svl_sizes_get_total (const SvlSizes *sizes)
{
  return svl_weight_tree_get_total (sizes->tree, 0);
}

SvlSizeGroup
svl_sizes_get_group (const SvlSizes *sizes, SvlPatternId pattern)
{
  return (SvlSizeGroup){
    svl_patterns_get (sizes->patterns, pattern)->count,
    svl_weight_tree_get_total (sizes->tree, pattern),
    svl_weight_tree_get_own (sizes->tree, pattern),
  };
}

guint64
svl_sizes_of_node (const SvlSizes *sizes, SvlNode node)
{
  return sizes->node_bytes[node];
}

SvlWeightTree *
svl_sizes_get_tree (const SvlSizes *sizes)
{
  return sizes->tree;
}

static int
compare_own_bytes (gconstpointer a, gconstpointer b, gpointer tree)
{
  guint64 first = svl_weight_tree_get_own (tree, *(const SvlPatternId *) a);
  guint64 second = svl_weight_tree_get_own (tree, *(const SvlPatternId *) b);

  return (first < second) - (first > second);
}

GArray *
svl_sizes_rank_patterns (const SvlSizes *sizes)
{
  guint32 n_patterns = svl_patterns_get_count (sizes->patterns);
  GArray *ranked = g_array_sized_new (FALSE, FALSE, sizeof (SvlPatternId), n_patterns);

  for (SvlPatternId id = 0; id < n_patterns; id++)
    g_array_append_val (ranked, id);
  g_array_sort_with_data (ranked, compare_own_bytes, sizes->tree);
  return ranked;
}

char *
svl_dup_pattern_name (const SvlPatterns *patterns, SvlPatternId id)
{
  const SvlPattern *pattern = svl_patterns_get (patterns, id);

  if (pattern->name == SVL_NO_NAME)
    return g_strdup (id == 0 ? _ ("Whole Save") : "*");
  return svl_node_dup_display_name (svl_patterns_get_document (patterns), pattern->first);
}
