#include "inspect/compare/growth.h"

#include "inspect/compare/matching.h"

struct _SvlGrowth {
  SvlSizes *sizes[2];
  GArray *rows;
  SvlWeightTree *tree;
};

/* For each old pattern, the new one that is written the same, or SVL_NO_PATTERN. */
static SvlPatternId *
match_patterns (const SvlPatterns *old, const SvlPatterns *new, const SvlName *new_names)
{
  g_autoptr (GHashTable) ids = g_hash_table_new (svl_pattern_hash, svl_pattern_equal);
  SvlPatternId *matches = g_new (SvlPatternId, svl_patterns_get_count (old));

  for (SvlPatternId id = 0; id < svl_patterns_get_count (new); id++)
    g_hash_table_insert (ids, (gpointer) svl_patterns_get (new, id), GUINT_TO_POINTER (id + 1));

  for (SvlPatternId id = 0; id < svl_patterns_get_count (old); id++) {
    SvlPattern wanted = *svl_patterns_get (old, id);

    matches[id] = SVL_NO_PATTERN;
    if (id > 0 && matches[wanted.parent] == SVL_NO_PATTERN)
      continue;
    if (id > 0)
      wanted.parent = matches[wanted.parent];
    wanted.name = new_names[wanted.name];
    matches[id] = GPOINTER_TO_UINT (g_hash_table_lookup (ids, &wanted)) - 1;
  }
  return matches;
}

/* Returns the own bytes that were gained. */
static guint64
add_row (SvlGrowth *growth, SvlPatternId old_id, SvlPatternId new_id)
{
  SvlGrowthRow row = { { old_id, new_id } };

  for (SvlSide side = SVL_OLD; side <= SVL_NEW; side++) {
    gint64 sign = side == SVL_NEW ? 1 : -1;
    SvlSizeGroup group = { 0 };

    if (row.patterns[side] != SVL_NO_PATTERN)
      group = svl_sizes_get_group (growth->sizes[side], row.patterns[side]);
    row.count_change += sign * group.count;
    row.bytes_change += sign * (gint64) group.bytes;
    row.own_bytes_change += sign * (gint64) group.own_bytes;
  }

  if (row.count_change || row.bytes_change || row.own_bytes_change)
    g_array_append_val (growth->rows, row);
  return (guint64) MAX (row.own_bytes_change, 0);
}

static int
compare_rows (gconstpointer a, gconstpointer b)
{
  gint64 first = ABS (((const SvlGrowthRow *) a)->own_bytes_change);
  gint64 second = ABS (((const SvlGrowthRow *) b)->own_bytes_change);

  return (first < second) - (first > second);
}

static void
add_rows (SvlGrowth *growth, const SvlName *new_names)
{
  const SvlPatterns *old = svl_sizes_get_patterns (growth->sizes[SVL_OLD]);
  const SvlPatterns *new = svl_sizes_get_patterns (growth->sizes[SVL_NEW]);
  guint32 n_new = svl_patterns_get_count (new);
  g_autofree SvlPatternId *matches = match_patterns (old, new, new_names);
  g_autofree SvlPatternId *origins = g_new (SvlPatternId, n_new);
  g_autofree SvlWeightItem *gains = g_new (SvlWeightItem, n_new);

  memset (origins, 0xff, n_new * sizeof (SvlPatternId));
  for (SvlPatternId id = 0; id < svl_patterns_get_count (old); id++) {
    if (matches[id] == SVL_NO_PATTERN)
      add_row (growth, id, SVL_NO_PATTERN);
    else
      origins[matches[id]] = id;
  }
  for (SvlPatternId id = 0; id < n_new; id++)
    gains[id] =
      (SvlWeightItem){ svl_patterns_get (new, id)->parent, add_row (growth, origins[id], id) };

  g_array_sort (growth->rows, compare_rows);
  growth->tree = svl_weight_tree_new (gains, n_new);
}

SvlGrowth *
svl_growth_new (const SvlComparison *comparison, const SvlProgress *progress, GError **error)
{
  g_autoptr (SvlGrowth) growth = g_atomic_rc_box_new0 (SvlGrowth);
  SvlProgressPart part;

  growth->rows = g_array_new (FALSE, FALSE, sizeof (SvlGrowthRow));
  for (SvlSide side = SVL_OLD; side <= SVL_NEW; side++) {
    growth->sizes[side] = svl_sizes_new (
      svl_comparison_get_document (comparison, side), NULL,
      svl_progress_part (&part, progress, side == SVL_OLD ? 0 : 0.5, side == SVL_OLD ? 0.5 : 1),
      error);
    if (!growth->sizes[side])
      return NULL;
  }
  add_rows (growth, svl_comparison_get_matching (comparison)->new_names);
  return g_steal_pointer (&growth);
}

static void
clear_growth (gpointer data)
{
  SvlGrowth *growth = data;

  g_clear_pointer (&growth->sizes[SVL_OLD], svl_sizes_unref);
  g_clear_pointer (&growth->sizes[SVL_NEW], svl_sizes_unref);
  g_clear_pointer (&growth->tree, svl_weight_tree_unref);
  g_array_unref (growth->rows);
}

void
svl_growth_unref (SvlGrowth *growth)
{
  g_atomic_rc_box_release_full (growth, clear_growth);
}

SvlSizes *
svl_growth_get_sizes (const SvlGrowth *growth, SvlSide side)
{
  return growth->sizes[side];
}

gint64
svl_growth_get_total (const SvlGrowth *growth)
{
  return (gint64) svl_sizes_get_total (growth->sizes[SVL_NEW]) -
         (gint64) svl_sizes_get_total (growth->sizes[SVL_OLD]);
}

const SvlGrowthRow *
svl_growth_get_rows (const SvlGrowth *growth, guint32 *count)
{
  if (count)
    *count = growth->rows->len;
  return (const SvlGrowthRow *) growth->rows->data;
}

char *
svl_growth_dup_pattern (const SvlGrowth *growth, const SvlGrowthRow *row)
{
  SvlSide side = row->patterns[SVL_NEW] != SVL_NO_PATTERN ? SVL_NEW : SVL_OLD;

  return svl_patterns_dup_text (svl_sizes_get_patterns (growth->sizes[side]), row->patterns[side]);
}

SvlWeightTree *
svl_growth_get_tree (const SvlGrowth *growth)
{
  return growth->tree;
}
