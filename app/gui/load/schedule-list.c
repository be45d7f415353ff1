#include "load/schedule-list.h"

#include <glib/gi18n.h>

#include "base/units.h"
#include "widgets/bindings.h"

typedef struct {
  GtkWidget *row;
  GtkLabel *title;
  GtkLabel *worst;
  GtkProgressBar *bar;
  GtkLabel *totals;
} Row;

struct _SvlScheduleList {
  AdwBin parent_instance;

  Row rows[SVL_N_SCHEDULES];
};

G_DEFINE_FINAL_TYPE (SvlScheduleList, svl_schedule_list, ADW_TYPE_BIN)

typedef struct {
  SvlPlayback *playback;
  double budget_ms;
} Comparison;

static gpointer
compare (gpointer input, const SvlProgress *progress, GError **error)
{
  Comparison *comparison = input;
  g_autofree SvlLoadSummary *summaries = g_new (SvlLoadSummary, SVL_N_SCHEDULES);

  if (!svl_playback_compare (comparison->playback, comparison->budget_ms, summaries, progress,
                             error))
    return NULL;
  return g_steal_pointer (&summaries);
}

static void
show_summary (const Row *row, const SvlLoadSummary *summary, double longest_ms)
{
  g_autofree char *worst = svl_format_duration (summary->worst_frame_ms);
  g_autofree char *count = svl_format_count (summary->n_frames);
  g_autofree char *work = svl_format_duration (summary->work_ms);
  g_autofree char *wait = svl_format_duration (summary->wait_ms);
  /* Translators: a count, the time spent working, and the time that the player waits. */
  g_autofree char *totals = g_strdup_printf (
    ngettext ("%s frame · %s work · %s wait", "%s frames · %s work · %s wait", summary->n_frames),
    count, work, wait);

  gtk_label_set_text (row->worst, worst);
  gtk_label_set_text (row->totals, totals);
  gtk_progress_bar_set_fraction (row->bar,
                                 longest_ms > 0 ? summary->worst_frame_ms / longest_ms : 0);
}

static void
show_no_figures (SvlScheduleList *self, const char *reason)
{
  for (guint i = 0; i < SVL_N_SCHEDULES; i++) {
    gtk_label_set_text (self->rows[i].worst, "");
    gtk_label_set_text (self->rows[i].totals, reason);
    gtk_progress_bar_set_fraction (self->rows[i].bar, 0);
  }
}

static void
on_compared (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  SvlScheduleList *self = owner;
  g_autofree SvlLoadSummary *summaries = result;
  double longest_ms = 0;

  if (error) {
    show_no_figures (self, error->message);
    return;
  }

  for (guint i = 0; i < SVL_N_SCHEDULES; i++)
    longest_ms = MAX (longest_ms, summaries[i].worst_frame_ms);
  for (guint i = 0; i < SVL_N_SCHEDULES; i++)
    show_summary (&self->rows[i], &summaries[i], longest_ms);
}

static void
comparison_free (gpointer data)
{
  Comparison *comparison = data;

  svl_free_on_worker (comparison->playback, (GDestroyNotify) svl_playback_unref);
  g_free (comparison);
}

static const SvlJobType compare_job = {
  .run = compare,
  .done = on_compared,
  .free_input = comparison_free,
  .free_result = g_free,
};

static void
svl_schedule_list_class_init (SvlScheduleListClass *klass)
{
}

static void
svl_schedule_list_init (SvlScheduleList *self)
{
  GtkWidget *list = gtk_list_box_new ();

  gtk_list_box_set_selection_mode (GTK_LIST_BOX (list), GTK_SELECTION_NONE);
  gtk_widget_add_css_class (list, "boxed-list");
  adw_bin_set_child (ADW_BIN (self), list);

  for (guint i = 0; i < SVL_N_SCHEDULES; i++) {
    g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource ("/org/saveloupe/Saveloupe/load/schedule-row.ui");

    self->rows[i] = (Row){
      GTK_WIDGET (gtk_builder_get_object (builder, "row")),
      GTK_LABEL (gtk_builder_get_object (builder, "title")),
      GTK_LABEL (gtk_builder_get_object (builder, "worst")),
      GTK_PROGRESS_BAR (gtk_builder_get_object (builder, "bar")),
      GTK_LABEL (gtk_builder_get_object (builder, "totals")),
    };
    gtk_actionable_set_action_target (GTK_ACTIONABLE (self->rows[i].row), "u", i);
    gtk_actionable_set_action_name (GTK_ACTIONABLE (self->rows[i].row), "load.schedule");
    gtk_list_box_append (GTK_LIST_BOX (list), self->rows[i].row);
  }
}

void
svl_schedule_list_clear (SvlScheduleList *self, SvlJobs *jobs)
{
  svl_jobs_drop (jobs, &compare_job, self);
  show_no_figures (self, _ ("Comparing…"));
}

void
svl_schedule_list_compare (SvlScheduleList *self,
                           SvlJobs *jobs,
                           SvlPlayback *playback,
                           double budget_ms)
{
  Comparison comparison = { svl_playback_ref (playback), budget_ms };

  for (guint i = 0; i < SVL_N_SCHEDULES; i++) {
    g_autofree char *title = svl_pacing_dup_label (&(SvlPacing){ (SvlSchedule) i, budget_ms });

    gtk_label_set_text (self->rows[i].title, title);
  }
  svl_jobs_start (jobs, &compare_job, self, _ ("Comparing schedules…"),
                  g_memdup2 (&comparison, sizeof comparison));
}

void
svl_schedule_list_set_current (SvlScheduleList *self, const SvlPacing *pacing)
{
  for (guint i = 0; i < SVL_N_SCHEDULES; i++)
    svl_set_css_class (self->rows[i].row, "current", pacing && pacing->schedule == i);
}
