#include "inspect/sizes/measurement.h"

SvlMeasurement *
svl_measurement_new (SvlSaveFile *file,
                     SvlDocument *document,
                     const SvlProgress *progress,
                     GError **error)
{
  g_autoptr (SvlMeasurement) measurement = g_new0 (SvlMeasurement, 1);
  SvlProgressPart part;

  measurement->sizes =
    svl_sizes_new (document, NULL, svl_progress_part (&part, progress, 0, 0.4), error);
  if (!measurement->sizes)
    return NULL;

  measurement->advice = svl_advice_find (measurement->sizes, svl_save_file_get_wrappers (file),
                                         svl_progress_part (&part, progress, 0.4, 1), error);
  return measurement->advice ? g_steal_pointer (&measurement) : NULL;
}

void
svl_measurement_free (SvlMeasurement *measurement)
{
  g_clear_pointer (&measurement->sizes, svl_sizes_unref);
  g_clear_pointer (&measurement->advice, g_array_unref);
  g_free (measurement);
}
