#include "base/units.h"
#include "inspect/profile/loads.h"
#include "inspect/profile/stage.h"
#include "profile-output.h"
#include "table.h"

#define MOST_ROWS 20

static void
add_summary (CliTable *table, const SvlPacing *pacing, const SvlLoadSummary *summary)
{
  g_autofree char *label = pacing ? svl_pacing_dup_label (pacing) : g_strdup (_ ("As recorded"));

  cli_table_add (table, label);
  cli_table_add_count (table, summary->n_frames);
  cli_table_add_count (table, summary->n_over_budget);
  cli_table_add_duration (table, summary->worst_frame_ms);
  cli_table_add_duration (table, summary->work_ms);
  cli_table_add_duration (table, summary->wait_ms);
}

static CliTable *
new_summary_table (void)
{
  return cli_table_new ("lrrrrr", _ ("Schedule"), _ ("Frames"), _ ("Over budget"),
                        _ ("Worst frame"), _ ("Work"), _ ("Wait at 60 fps"));
}

static void
print_overview (const CliProfileReport *report)
{
  SvlSource source = svl_profile_get_source (report->state->profile);
  SvlTally tally = report->state->tally;
  g_autoptr (CliTable) summary = new_summary_table ();
  g_autoptr (CliTable) counts = cli_table_new ("lr", NULL);

  add_summary (summary, report->pacing, &report->state->summary);
  cli_table_add (counts, _ ("Objects restored"));
  cli_table_add_count (counts, tally.objects);
  cli_table_add (counts, _ ("Links resolved"));
  cli_table_add_count (counts, tally.links);
  if (tally.values > 0) {
    cli_table_add (counts, _ ("Values read"));
    cli_table_add_count (counts, tally.values);
  }

  cli_print ("%s. %s\n", svl_source_get_label (source), svl_source_get_explanation (source));
  cli_table_print (summary);
  putchar ('\n');
  cli_table_print (counts);
}

static void
add_work (CliTable *table, const SvlWork *work, double ms)
{
  g_autofree char *stage = work ? svl_work_dup_stage_label (work) : NULL;

  cli_table_add_preview (table, svl_text (work ? work->name : ""));
  cli_table_add (table, stage ? stage : "");
  cli_table_add_duration (table, ms);
}

static void
print_first_rows (CliTable *table, guint n_rows)
{
  guint n_more = n_rows - MIN (n_rows, MOST_ROWS);

  if (n_rows == 0)
    return;

  putchar ('\n');
  cli_table_print (table);
  if (n_more > 0)
    cli_print (ngettext ("There is %u more, which --json lists.",
                         "There are %u more, which --json lists.", n_more),
               n_more);
}

static void
print_loads (const SvlProfile *profile)
{
  g_autoptr (CliTable) table = cli_table_new ("lrrrrr", "", _ ("Start"), _ ("Frames"), _ ("Budget"),
                                              _ ("Worst frame"), _ ("Work"));
  guint32 count = svl_profile_get_n_loads (profile);

  for (guint32 i = 0; i < MIN (count, MOST_ROWS); i++) {
    const SvlLoadSpan *load = svl_profile_get_load (profile, i);
    double budget_ms = svl_profile_get_frame_budget (profile, load->first_frame);
    g_autofree char *title = svl_load_span_dup_title (load, i);
    g_autofree char *budget = svl_format_duration (budget_ms);

    cli_table_add (table, title);
    cli_table_add_duration (table, load->start_ms);
    cli_table_add_count (table, load->n_frames);
    cli_table_add (table, budget_ms > 0 ? budget : "");
    cli_table_add_duration (table, load->worst_frame_ms);
    cli_table_add_duration (table, load->work_ms);
  }
  if (count > 1)
    print_first_rows (table, count);
}

static void
print_slower (const GArray *slower)
{
  g_autoptr (CliTable) table =
    cli_table_new ("llrr", _ ("Slower than the baseline"), _ ("Stage"), _ ("Time"), _ ("Before"));

  for (guint i = 0; i < MIN (slower->len, MOST_ROWS); i++) {
    const SvlWorkChange *change = &g_array_index (slower, SvlWorkChange, i);

    add_work (table, change->work, change->ms);
    cli_table_add_duration (table, change->old_ms);
  }
  print_first_rows (table, slower->len);
  if (slower->len == 0)
    cli_print ("\n%s", _ ("No section is slower than in the baseline."));
}

static void
print_sections (const SvlProfile *profile)
{
  g_autoptr (GPtrArray) works = svl_profile_rank_works (profile);
  g_autoptr (CliTable) table = cli_table_new ("llrrrr", _ ("Section"), _ ("Stage"), _ ("Time"),
                                              _ ("Share"), _ ("Records"), _ ("Bytes"));

  for (guint i = 0; i < MIN (works->len, MOST_ROWS); i++) {
    const SvlWork *work = g_ptr_array_index (works, i);
    g_autofree char *records = svl_format_count (work->items);
    g_autofree char *size = g_format_size (work->bytes);
    g_autofree char *share =
      g_strdup_printf (_ ("%.1f%%"), 100 * svl_profile_get_share (profile, work));

    add_work (table, work, work->ms);
    cli_table_add (table, work->background ? "" : share);
    cli_table_add (table, work->items > 0 ? records : "");
    cli_table_add (table, work->bytes > 0 ? size : "");
  }
  print_first_rows (table, works->len);
}

static void
print_unsplittable (const SvlLoadState *state)
{
  g_autoptr (CliTable) table =
    cli_table_new ("llrr", _ ("No budget can split"), _ ("Stage"), _ ("Time"), _ ("Frame"));

  for (guint i = 0; i < MIN (state->unsplittable->len, MOST_ROWS); i++) {
    const SvlUnsplittable *found = &g_array_index (state->unsplittable, SvlUnsplittable, i);
    const SvlSlice *slice = svl_profile_get_slice (state->profile, found->slice);

    add_work (table, svl_profile_get_work (state->profile, slice->work), found->ms);
    cli_table_add_count (table, slice->frame + 1);
  }
  print_first_rows (table, state->unsplittable->len);
}

static void
print_frames (const SvlProfile *profile)
{
  g_autoptr (CliTable) table = cli_table_new ("rllrr", _ ("Frame"), _ ("Longest slice"),
                                              _ ("Stage"), _ ("Time"), _ ("Progress"));

  for (guint32 i = 0; i < svl_profile_get_n_frames (profile); i++) {
    const SvlFrame *frame = svl_profile_get_frame (profile, i);
    const SvlSlice *longest = svl_profile_find_longest_slice (profile, i);

    cli_table_add_count (table, i + 1);
    add_work (table, longest ? svl_profile_get_work (profile, longest->work) : NULL, frame->ms);
    cli_table_add_printf (table, _ ("%.1f%%"), 100 * frame->tally.progress);
  }
  putchar ('\n');
  cli_table_print (table);
}

static void
print_comparison (const CliProfileReport *report)
{
  g_autoptr (CliTable) table = new_summary_table ();

  for (guint i = 0; i < SVL_N_SCHEDULES; i++)
    add_summary (table, &(SvlPacing){ (SvlSchedule) i, report->compared_budget_ms },
                 &report->comparison[i]);
  print_first_rows (table, SVL_N_SCHEDULES);
}

void
cli_print_profile (const CliProfileReport *report)
{
  print_overview (report);
  print_loads (report->state->profile);
  print_sections (report->state->profile);
  print_unsplittable (report->state);
  if (report->lists_frames)
    print_frames (report->state->profile);
  if (report->comparison)
    print_comparison (report);
  if (report->slower)
    print_slower (report->slower);
}
