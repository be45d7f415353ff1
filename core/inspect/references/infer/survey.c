/* What the rest of a save says about each finished space. */

#include "inspect/references/infer/analysis.h"

/* Of a group's values, how many must be ids for it to be no sign that the ids are codes. */
#define MIN_KNOWN_SHARE 0.8
#define MIN_STRAYS 3
#define MIN_WRAPPER_PURITY 0.8

static guint32
count_known (SvlAnalysis *analysis, const SvlGroup *group, guint32 space, guint32 *n_distinct)
{
  guint32 n_known = 0;

  *n_distinct = 0;
  svl_keys_begin_walk (&analysis->keys);
  SVL_FOREACH_VALUE (value, group) {
    if (svl_keys_visit (&analysis->keys, value->key)) {
      gboolean is_known = svl_analysis_look_up (analysis, value->key, space) != SVL_NO_INDEX;

      /* The ids of another list are no strays. */
      n_known += is_known ? 1 : 0;
      *n_distinct += is_known || group->family == SVL_SHAPE_NUMBER || group->is_taken ||
                     svl_analysis_get_key (analysis, value)->declaration == SVL_NO_INDEX;
    }
  }
  return n_known;
}

/* One list may happen to name each sort of thing once. Other lists give that away, by using the
 * same field for some of those sorts and for others. */
static gboolean
is_of_codes (SvlAnalysis *analysis, guint32 index)
{
  const SvlDraftSpace *space = svl_analysis_get_space (analysis, index);
  const SvlGroup *founder = space->groups->pdata[0];

  if (space->family == SVL_SHAPE_NUMBER ? space->rank > SVL_RANK_FOREIGN
                                        : !space->is_tentative && space->family != SVL_SHAPE_TOKEN)
    return FALSE;

  SVL_FOREACH_NAMESAKE (other, founder) {
    guint32 n_distinct;
    guint32 n_known;

    if (other->of_keys || other->family != space->family || other->verdict.space == index)
      continue;

    n_known = count_known (analysis, other, index, &n_distinct);
    if (n_known >= MAX (2, n_distinct * (1 - MIN_KNOWN_SHARE)) &&
        n_distinct >= n_known + MIN_STRAYS && n_known < n_distinct * MIN_KNOWN_SHARE)
      return TRUE;
  }
  return FALSE;
}

static gboolean
holds_ids (const SvlAnalysis *analysis, const SvlColumn *column)
{
  SvlText text =
    svl_text_strip (svl_node_get_value (analysis->document, column->first, analysis->scratch));
  const SvlNaming *naming = svl_columns_read_name (
    &analysis->columns, svl_columns_get (&analysis->columns, column->named)->name);
  guint32 key = svl_keys_find (&analysis->keys, text);

  return !naming->is_quantity && !naming->is_type && column->n_children == 0 &&
         (svl_shape_of (text) == SVL_SHAPE_NONE || svl_text_is (text, "0") ||
          (key != SVL_NO_INDEX &&
           svl_keys_get (&analysis->keys, key)->declaration != SVL_NO_INDEX));
}

/* Whether nearly every column that is wrapped in @wrapper starts with an id. */
static gboolean
wraps_only_ids (const SvlAnalysis *analysis, SvlName wrapper)
{
  guint n_wrapped = 0;
  guint n_of_ids = 0;

  for (guint32 i = 0; wrapper != SVL_NO_NAME && i < analysis->columns.columns->len; i++) {
    const SvlColumn *column = svl_columns_get (&analysis->columns, i);

    if (column->is_wrapped && column->name == wrapper) {
      n_wrapped++;
      n_of_ids += holds_ids (analysis, column) ? 1 : 0;
    }
  }
  return n_wrapped > 0 && n_of_ids >= n_wrapped * MIN_WRAPPER_PURITY;
}

void
svl_analysis_survey_spaces (SvlAnalysis *analysis)
{
  for (guint32 i = 0; i < analysis->spaces->len; i++) {
    SvlDraftSpace *space = svl_analysis_get_space (analysis, i);

    space->is_of_codes = is_of_codes (analysis, i);
    space->owns_wrapper =
      wraps_only_ids (analysis, ((SvlGroup *) space->groups->pdata[0])->wrapper);
  }
  analysis->is_declared = TRUE;
}
