#include "compare/compare-job.h"

void
svl_compare_input_free (gpointer data)
{
  SvlCompareInput *input = data;

  svl_document_unref (input->old);
  g_clear_pointer (&input->references[SVL_OLD], svl_references_unref);
  svl_references_unref (input->references[SVL_NEW]);
  g_strfreev (input->ignored);
  g_free (input);
}

void
svl_compare_result_free (SvlCompareResult *result)
{
  g_clear_pointer (&result->comparison, svl_comparison_unref);
  g_clear_pointer (&result->growth, svl_growth_unref);
  g_clear_pointer (&result->places, g_array_unref);
  g_free (result);
}

gpointer
svl_compare_job_run (gpointer data, const SvlProgress *progress, GError **error)
{
  SvlCompareInput *input = data;
  SvlReferences **references = input->references;
  g_autoptr (SvlCompareResult) result = g_new0 (SvlCompareResult, 1);
  SvlProgressPart part;

  if (!references[SVL_OLD])
    references[SVL_OLD] = svl_references_new (input->old,
                                              svl_references_get_rules (references[SVL_NEW]),
                                              svl_progress_part (&part, progress, 0, 0.4), error);
  if (references[SVL_OLD])
    result->comparison = svl_comparison_new (references[SVL_OLD], references[SVL_NEW],
                                             (const char *const *) input->ignored,
                                             svl_progress_part (&part, progress, 0.4, 0.8), error);
  if (result->comparison)
    result->growth =
      svl_growth_new (result->comparison, svl_progress_part (&part, progress, 0.8, 1), error);
  if (!result->growth)
    return NULL;

  result->places = svl_comparison_list_places (result->comparison);
  return g_steal_pointer (&result);
}
