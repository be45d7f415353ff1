#include "base/progress.h"

gboolean
svl_progress_update (const SvlProgress *progress, double fraction, GError **error)
{
  if (!progress)
    return TRUE;

  if (progress->report)
    progress->report (CLAMP (fraction, 0.0, 1.0), progress->data);
  return !g_cancellable_set_error_if_cancelled (progress->cancellable, error);
}

static void
report_to_whole (double fraction, gpointer data)
{
  const SvlProgressPart *part = data;

  svl_progress_update (part->whole, part->from + fraction * (part->to - part->from), NULL);
}

const SvlProgress *
svl_progress_part (SvlProgressPart *part, const SvlProgress *whole, double from, double to)
{
  if (!whole)
    return NULL;

  *part = (SvlProgressPart){ { whole->cancellable, report_to_whole, part }, whole, from, to };
  return &part->progress;
}
