/* What one value refers to. */

#include "inspect/references/infer/analysis.h"

/* Looks in @space, and then in any firm one unless the id could be there by chance. */
static gboolean
find_target (const SvlAnalysis *analysis, guint32 key, guint32 space, SvlDraftLink *link)
{
  link->declaration = svl_analysis_look_up_from (analysis, link->node, key, space);
  if (link->declaration != SVL_NO_INDEX) {
    link->space = space;
    return TRUE;
  }
  if (key == SVL_NO_INDEX || svl_keys_get (&analysis->keys, key)->shape == SVL_SHAPE_NUMBER)
    return FALSE;

  SVL_FOREACH_DECLARATION (declaration, analysis, key) {
    const SvlDraftSpace *other = svl_analysis_get_space (analysis, declaration->space);

    if (!other->is_tentative && !other->scopes) {
      link->declaration = declaration->original;
      link->space = declaration->space;
      return TRUE;
    }
  }
  return FALSE;
}

/* Whether a value that no entity has for an id is a reference all the same. */
static gboolean
dangles (const SvlAnalysis *analysis,
         const SvlValue *value,
         SvlValueShape family,
         const SvlVerdict *verdict)
{
  SvlDraftSpace *space;

  if (!verdict->misses_dangle || verdict->reason == SVL_REASON_RULE)
    return verdict->misses_dangle;

  /* Where no id is negative, such a number is some spelling of none. */
  space = svl_analysis_get_space (analysis, verdict->space);
  if (svl_analysis_get_key (analysis, value)->data[0] == '-' && space->numbers->len > 0 &&
      svl_space_count_below (space, 0) == 0)
    return FALSE;
  return family == space->family &&
         (!space->scopes ||
          svl_space_find_scope (space, analysis->document, value->node) != SVL_NO_NODE);
}

gboolean
svl_analysis_resolve (const SvlAnalysis *analysis,
                      const SvlValue *value,
                      const SvlVerdict *verdict,
                      SvlDraftLink *link)
{
  const SvlKey *key = svl_analysis_get_key (analysis, value);
  SvlValueShape family = svl_shape_get_family (key->shape);
  SvlEmbeddedId embedded;

  *link = (SvlDraftLink){ value->node, value->column, .space = verdict->space,
                          .id_start = (guint16) value->start, .id_length = key->length };
  if (find_target (analysis, value->key, verdict->space, link))
    return TRUE;
  if (g_str_equal (key->data, "0"))
    return FALSE;

  if (family != SVL_SHAPE_NUMBER &&
      svl_analysis_find_embedded_id (analysis, value->key, &embedded)) {
    link->id_start += embedded.start;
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
  return dangles (analysis, value, family, verdict);
}
