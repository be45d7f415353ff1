#include "load/phrases.h"

#include <glib/gi18n.h>

#include "base/units.h"
#include "inspect/profile/reschedule.h"
#include "inspect/profile/stage.h"

#define LONGEST_NAME 80

char *
svl_dup_work_name (const SvlWork *work)
{
  return svl_text_dup_preview (svl_text (*work->name ? work->name : _ ("Unnamed")), LONGEST_NAME);
}

char *
svl_dup_stage_name (const char *stage)
{
  return svl_text_dup_preview (svl_text (*stage ? stage : _ ("No stage")), LONGEST_NAME);
}

char *
svl_dup_frame_title (const SvlProfile *profile, guint32 frame)
{
  g_autofree char *number = svl_format_count (frame + 1);
  g_autofree char *time = svl_format_duration (svl_profile_get_frame (profile, frame)->ms);

  /* Translators: a frame’s number, and its time. */
  return g_strdup_printf (_ ("Frame %s: %s"), number, time);
}

char *
svl_describe_slice (const SvlProfile *profile, const SvlSlice *slice)
{
  const SvlWork *work = svl_profile_get_work (profile, slice->work);
  g_autofree char *name = svl_dup_work_name (work);
  g_autofree char *stage = svl_work_dup_stage_label (work);
  g_autofree char *time = svl_format_duration (slice->ms);
  g_autofree char *count = svl_format_count (slice->items);
  GString *text = g_string_new (name);

  if (*stage && !g_str_equal (stage, name))
    g_string_append_printf (text, " · %s", stage);
  g_string_append_c (text, '\n');

  if (slice->items == 0)
    /* Translators: %s is a time. */
    g_string_append_printf (text, _ ("%s in one piece"), time);
  else if (!work->section)
    g_string_append_printf (
      /* Translators: a time, and a count. */
      text, ngettext ("%s in %s step", "%s in %s steps", (gulong) slice->items), time, count);
  else
    g_string_append_printf (
      /* Translators: a time, and a count. */
      text, ngettext ("%s for %s record", "%s for %s records", (gulong) slice->items), time, count);
  return g_string_free (text, FALSE);
}

char *
svl_describe_frame (const SvlProfile *profile, guint32 frame)
{
  const SvlSlice *longest = svl_profile_find_longest_slice (profile, frame);
  g_autofree char *title = svl_dup_frame_title (profile, frame);
  g_autofree char *slice = longest ? svl_describe_slice (profile, longest) : NULL;

  return g_strjoin ("\n", title, slice, NULL);
}

char *
svl_describe_trace (const SvlProfile *profile, gboolean is_live)
{
  guint32 n_frames = svl_profile_get_n_frames (profile);
  g_autofree char *count = svl_format_count (n_frames);

  if (is_live)
    return g_strdup (_ ("Trace of a running game"));
  return g_strdup_printf (ngettext ("Trace of %s frame", "Trace of %s frames", n_frames), count);
}

char *
svl_describe_frame_limit (const SvlProfile *profile)
{
  g_autofree char *time = svl_format_duration (svl_profile_get_frame_limit (profile, SVL_NO_FRAME));

  for (guint32 i = 0; i < svl_profile_get_n_loads (profile); i++)
    if (svl_profile_get_frame_budget (profile, svl_profile_get_load (profile, i)->first_frame) !=
        svl_profile_get_budget (profile))
      return g_strdup (_ ("The line is the budget of each load"));

  if (svl_profile_get_budget (profile) > 0)
    /* Translators: %s is a time, such as “4.0 ms”. */
    return g_strdup_printf (_ ("The line is the budget of %s"), time);
  /* Translators: %s is a time, such as “16.7 ms”. */
  return g_strdup_printf (_ ("The line is %s, for 60 frames a second"), time);
}

char *
svl_describe_totals (const SvlLoadSummary *summary)
{
  g_autofree char *worst = svl_format_duration (summary->worst_frame_ms);
  g_autofree char *work = svl_format_duration (summary->work_ms);

  if (summary->n_over_budget == 0)
    /* Translators: the time of the worst frame, and of all frames. */
    return g_strdup_printf (_ ("Worst %s · %s in all"), worst, work);

  /* Translators: a number of frames, the time of the worst frame, and of all frames. */
  return g_strdup_printf (ngettext ("%u over budget · worst %s · %s in all",
                                    "%u over budget · worst %s · %s in all",
                                    summary->n_over_budget),
                          summary->n_over_budget, worst, work);
}
