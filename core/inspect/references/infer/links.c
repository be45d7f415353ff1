/* Which groups hold references, and what each of their values refers to. */

#include "inspect/references/infer/analysis.h"

SvlVerdict
svl_analysis_judge (SvlAnalysis *analysis, const SvlGroup *group)
{
  return group->family == SVL_SHAPE_NUMBER ? svl_analysis_judge_numbers (analysis, group)
                                           : svl_analysis_judge_text (analysis, group);
}

/* Looks in @space, and then anywhere unless the id could be there by chance. */
static gboolean
find_target (const SvlAnalysis *analysis, guint32 index, guint32 space, SvlLink *link)
{
  link->declaration = svl_analysis_look_up (analysis, index, space);
  if (link->declaration == SVL_NO_INDEX && index != SVL_NO_INDEX) {
    const SvlKey *key = svl_keys_get (&analysis->keys, index);

    if (key->shape != SVL_SHAPE_NUMBER)
      link->declaration = key->declaration;
  }
  if (link->declaration == SVL_NO_INDEX)
    return FALSE;

  link->space = svl_analysis_get_declaration (analysis, link->declaration)->space;
  return TRUE;
}

gboolean
svl_analysis_resolve (const SvlAnalysis *analysis,
                      guint32 index,
                      const SvlVerdict *verdict,
                      SvlLink *link)
{
  const SvlKey *key = svl_keys_get (&analysis->keys, index);
  SvlValueShape family = svl_shape_get_family (key->shape);
  SvlEmbeddedId embedded;

  link->id_start = 0;
  link->id_length = key->length;
  link->space = verdict->space;
  if (find_target (analysis, index, verdict->space, link))
    return TRUE;
  if (g_str_equal (key->data, "0"))
    return FALSE;

  if (family != SVL_SHAPE_NUMBER && svl_analysis_find_embedded_id (analysis, index, &embedded)) {
    link->id_start = embedded.start;
    link->id_length = embedded.length;
    if (embedded.space != SVL_NO_INDEX) {
      link->space = embedded.space;
      return find_target (analysis, embedded.key, embedded.space, link) ||
             !svl_text_is ((SvlText){ key->data + embedded.start, embedded.length }, "0");
    }
    if (find_target (analysis, embedded.key, verdict->space, link))
      return TRUE;
    family = SVL_SHAPE_GUID;
  }

  return verdict->misses_dangle &&
         (verdict->reason == SVL_REASON_RULE ||
          family == svl_analysis_get_space (analysis, verdict->space)->family);
}

/* A verdict that takes @group, with the space called @name if there is one. Else that is the
 * likeliest space, or at worst an empty one, in which everything dangles. */
static SvlVerdict
insist (SvlAnalysis *analysis, const SvlGroup *group, const char *name, SvlReason reason)
{
  guint32 space = name ? svl_analysis_find_space (analysis, name) : SVL_NO_INDEX;

  if (space == SVL_NO_INDEX && reason == SVL_REASON_RULE)
    space = svl_analysis_judge (analysis, group).space;
  if (space == SVL_NO_INDEX)
    space = svl_analysis_add_space (analysis, name ? name : group->name, group->family);
  return (SvlVerdict){ TRUE, reason, space, .misses_dangle = TRUE };
}

/* The name of the space that @group referred to before the document was edited, or NULL. */
static const char *
find_earlier_space (const SvlAnalysis *analysis, const SvlGroup *group)
{
  if (!analysis->earlier)
    return NULL;

  SVL_FOREACH_VALUE (value, group) {
    guint32 index = svl_references_find_reference (analysis->earlier, value->node);

    if (index != SVL_NO_INDEX) {
      guint32 space = svl_references_get_all (analysis->earlier, NULL)[index].space;

      return svl_references_get_spaces (analysis->earlier, NULL)[space].name;
    }
  }
  return NULL;
}

static SvlVerdict
decide (SvlAnalysis *analysis, const SvlGroup *group)
{
  const char *earlier_space;
  SvlVerdict verdict;

  if (group->rule)
    return insist (analysis, group, group->rule->space, SVL_REASON_RULE);
  if (g_str_equal (group->name, "$ref") &&
      svl_analysis_find_space (analysis, "$id") != SVL_NO_INDEX)
    return insist (analysis, group, "$id", SVL_REASON_CONVENTION);

  verdict = svl_analysis_judge (analysis, group);
  if (verdict.is_taken && !svl_group_repeats_id (analysis, group))
    return verdict;

  earlier_space = find_earlier_space (analysis, group);
  return earlier_space ? insist (analysis, group, earlier_space, SVL_REASON_EARLIER)
                       : (SvlVerdict){ FALSE };
}

static void
link_values (SvlAnalysis *analysis, const SvlGroup *group, const SvlVerdict *verdict)
{
  SVL_FOREACH_VALUE (value, group) {
    SvlLink link = { value->node, value->column };
    SvlText text;

    if (!svl_analysis_resolve (analysis, value->key, verdict, &link))
      continue;

    text = svl_node_get_value (analysis->document, value->node, analysis->scratch);
    link.id_start += (guint16) (svl_text_strip (text).data - text.data);
    svl_analysis_get_space (analysis, link.space)->n_links++;
    g_array_append_val (analysis->links, link);
  }
}

static void
link_group (SvlAnalysis *analysis, SvlGroup *group)
{
  SvlVerdict verdict;

  if (group->rule && group->rule->kind == SVL_RULE_PLAIN) {
    group->is_taken = TRUE;
    group->role = SVL_FIELD_PLAIN;
    group->reason = SVL_REASON_RULE;
    return;
  }
  if (group->of_keys)
    return;

  if (group->family == SVL_SHAPE_PATH) {
    verdict.is_taken = svl_analysis_link_paths (analysis, group);
    verdict.reason = group->rule ? SVL_REASON_RULE : SVL_REASON_PATHS;
  } else {
    verdict = decide (analysis, group);
    if (verdict.is_taken)
      link_values (analysis, group, &verdict);
  }
  group->is_taken = verdict.is_taken;
  group->role = SVL_FIELD_REFERENCE;
  group->reason = verdict.reason;
}

gboolean
svl_analysis_link (SvlAnalysis *analysis, const SvlProgress *progress, GError **error)
{
  for (guint i = 0; i < analysis->groups->len; i++) {
    SvlGroup *group = analysis->groups->pdata[i];

    if (!svl_progress_update (progress, (double) i / analysis->groups->len, error))
      return FALSE;
    if (!group->is_taken)
      link_group (analysis, group);
  }
  return TRUE;
}
