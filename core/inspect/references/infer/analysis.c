#include "inspect/references/infer/analysis.h"

#include "inspect/references/infer/maps.h"

static void
free_naming (gpointer naming)
{
  svl_naming_clear (naming);
  g_free (naming);
}

static void
init_analysis (SvlAnalysis *analysis, SvlPatterns *patterns)
{
  svl_columns_init (&analysis->columns, patterns, analysis->rules);
  svl_keys_init (&analysis->keys);
  analysis->groups = g_ptr_array_new_with_free_func ((GDestroyNotify) svl_group_free);
  analysis->spaces = g_ptr_array_new_with_free_func ((GDestroyNotify) svl_space_free);
  analysis->declarations = g_array_new (FALSE, FALSE, sizeof (SvlDeclaration));
  analysis->links = g_array_new (FALSE, FALSE, sizeof (SvlDraftLink));
  analysis->prefixes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  analysis->counter_groups = g_ptr_array_new ();
  analysis->counters = g_array_new (FALSE, FALSE, sizeof (SvlCounter));
  analysis->namesakes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  analysis->format_links = g_array_new (FALSE, FALSE, sizeof (SvlFormatLink));
  analysis->tag_namings = g_ptr_array_new_with_free_func (free_naming);
  analysis->plain_lists = g_hash_table_new (g_str_hash, g_str_equal);
  analysis->scratch = g_string_new (NULL);
}

static void
clear_analysis (SvlAnalysis *analysis)
{
  svl_columns_clear (&analysis->columns);
  svl_keys_clear (&analysis->keys);
  g_ptr_array_unref (analysis->groups);
  g_ptr_array_unref (analysis->spaces);
  g_array_unref (analysis->declarations);
  g_array_unref (analysis->links);
  g_hash_table_unref (analysis->prefixes);
  g_ptr_array_unref (analysis->counter_groups);
  g_array_unref (analysis->counters);
  g_hash_table_unref (analysis->namesakes);
  g_array_unref (analysis->format_links);
  g_ptr_array_unref (analysis->tag_namings);
  g_hash_table_unref (analysis->plain_lists);
  g_string_free (analysis->scratch, TRUE);
}

static SvlReferences *
analyse_patterns (SvlPatterns *patterns,
                  SvlRules *rules,
                  const SvlReferences *earlier,
                  const SvlProgress *progress,
                  GError **error)
{
  SvlDocument *document = svl_patterns_get_document (patterns);
  SvlAnalysis analysis = { document, rules, earlier };
  SvlReferences *references = NULL;
  SvlProgressPart part;

  init_analysis (&analysis, patterns);
  if (svl_analysis_collect_groups (&analysis, svl_progress_part (&part, progress, 0.2, 0.6),
                                   error)) {
    svl_analysis_list_counters (&analysis);
    svl_analysis_declare_ids (&analysis);
    svl_analysis_survey_spaces (&analysis);
    if (svl_analysis_link (&analysis, svl_progress_part (&part, progress, 0.7, 1), error)) {
      svl_analysis_find_counters (&analysis);
      svl_analysis_add_format_links (&analysis);
      references = svl_analysis_finish (&analysis, document, rules);
    }
  }
  clear_analysis (&analysis);

  svl_progress_update (progress, 1, NULL);
  return references;
}

static SvlReferences *
analyse (SvlDocument *document,
         SvlRules *rules,
         const SvlReferences *earlier,
         const SvlProgress *progress,
         GError **error)
{
  SvlProgressPart part;
  g_autoptr (SvlPatterns) patterns =
    svl_patterns_new_with_maps (document, svl_progress_part (&part, progress, 0, 0.2), error);

  return patterns ? analyse_patterns (patterns, rules, earlier, progress, error) : NULL;
}

SvlReferences *
svl_references_new_for_patterns (SvlPatterns *patterns,
                                 SvlRules *rules,
                                 const SvlProgress *progress,
                                 GError **error)
{
  return analyse_patterns (patterns, rules, NULL, progress, error);
}

SvlReferences *
svl_references_new (SvlDocument *document,
                    SvlRules *rules,
                    const SvlProgress *progress,
                    GError **error)
{
  return analyse (document, rules, NULL, progress, error);
}

SvlReferences *
svl_references_new_revised (const SvlReferences *earlier,
                            SvlDocument *document,
                            const SvlProgress *progress,
                            GError **error)
{
  return analyse (document, svl_references_get_rules (earlier), earlier, progress, error);
}
