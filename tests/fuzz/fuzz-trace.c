#include "fuzz.h"
#include "inspect/profile/loads.h"
#include "inspect/profile/reschedule.h"
#include "inspect/profile/summary.h"
#include "inspect/profile/timeline.h"
#include "inspect/profile/trace-file.h"

static void
examine (const SvlProfile *profile)
{
  svl_timeline_unref (svl_timeline_new (profile));
  g_array_unref (svl_profile_find_unsplittable (profile));
  g_ptr_array_unref (svl_profile_split_loads (profile));
  g_string_free (svl_profile_to_trace (profile), TRUE);

  for (guint32 i = 0; i < svl_profile_get_n_frames (profile); i++)
    g_assert_true ((svl_profile_get_frame (profile, i)->n_slices == 0) ==
                   (svl_profile_find_longest_slice (profile, i) == NULL));
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  SvlText text = fuzz_text (data, size);
  g_autoptr (SvlTraceFile) file = NULL;
  g_autoptr (SvlProfile) rescheduled = NULL;
  SvlPacing pacing = { SVL_SCHEDULE_BUDGET };

  svl_text_looks_like_trace (text);
  if (g_utf8_validate_len (text.data, text.length, NULL))
    file = svl_trace_file_parse (text, "trace", NULL);
  if (!file)
    return 0;

  /* A budget that follows the work keeps each run short. */
  pacing.budget_ms = MAX (svl_profile_get_work_ms (file->profile) / 50, SVL_DEFAULT_BUDGET_MS);
  rescheduled = svl_profile_reschedule (file->profile, &pacing, NULL);
  examine (file->profile);
  examine (rescheduled);
  return 0;
}
