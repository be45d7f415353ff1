/* A second trace beside what the Load view shows, and the table of what has changed since. */

#include <glib/gi18n.h>
#include <math.h>

#include "base/units.h"
#include "inspect/profile/baseline.h"
#include "inspect/profile/loads.h"
#include "load/load-view-private.h"
#include "load/phrases.h"

enum {
  COLUMN_NAME,
  COLUMN_STAGE,
  COLUMN_TIME,
  COLUMN_OLD_TIME,
  COLUMN_CHANGE,
};

/* NULL for a row that the table has not yet been told is gone. */
static const SvlWorkChange *
get_change (SvlLoadView *self, guint row)
{
  return self->changes && row < self->changes->len
           ? &g_array_index (self->changes, SvlWorkChange, row)
           : NULL;
}

static double
get_number (gpointer self, guint row, guint column)
{
  const SvlWorkChange *change = get_change (self, row);

  if (!change)
    return NAN;
  return column == COLUMN_TIME       ? change->ms
         : column == COLUMN_OLD_TIME ? change->old_ms
                                     : change->ms - change->old_ms;
}

static gboolean
is_marked (gpointer self, guint row, guint column)
{
  return get_change (self, row) &&
         svl_work_change_is_slower (get_change (self, row), SVL_DEFAULT_TOLERANCE);
}

static char *
dup_text (gpointer self, guint row, guint column)
{
  const SvlWorkChange *change = get_change (self, row);
  double ms = get_number (self, row, column);
  g_autofree char *time = NULL;

  if (!change)
    return NULL;
  if (column == COLUMN_NAME)
    return svl_dup_work_name (change->work);
  if (column == COLUMN_STAGE)
    return svl_dup_stage_name (change->work->stage);

  time = svl_format_duration (fabs (ms));
  return g_strconcat (column != COLUMN_CHANGE || ms == 0 ? "" : ms > 0 ? "+" : "−", time, NULL);
}

/* The number of the load that both are shown at, from 1, or 0 for the whole baseline. */
static guint
find_like_load (SvlLoadView *self)
{
  guint choice = self->shows_trace ? gtk_drop_down_get_selected (self->load) : 0;

  return choice <= self->baseline->loads->len ? choice : 0;
}

static void
show_captions (SvlLoadView *self, const SvlLoadState *old)
{
  guint number = find_like_load (self);
  g_autofree char *name = g_filename_display_basename (self->baseline->path);
  g_autofree char *load =
    number > 0 ? svl_load_span_dup_title (
                   svl_profile_get_load (self->baseline->loads->pdata[number - 1], 0), number - 1)
               : NULL;
  g_autofree char *totals = svl_describe_totals (&old->summary);
  /* Translators: %s is the name of a file. */
  g_autofree char *title = g_strdup_printf (_ ("Baseline %s"), name);
  g_autofree char *text = g_strjoin (" · ", title, totals, load, NULL);

  gtk_label_set_text (self->caption,
                      self->shows_trace ? svl_trace_watch_get_name (self->watch) : _ ("Save File"));
  gtk_label_set_text (self->baseline_caption, text);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->baseline_caption), text);
}

/* The changes borrow from both states, so they are listed again whenever either is replaced. */
static void
on_player_changed (SvlLoadView *self)
{
  const SvlLoadState *state = svl_load_player_get_state (self->player);
  const SvlLoadState *old = svl_load_player_get_state (self->baseline_player);
  gboolean has_both = state && old && self->baseline;
  gboolean is_new = has_both && !self->changes;

  g_clear_pointer (&self->changes, g_array_unref);
  if (has_both) {
    self->changes = svl_profile_list_changes (old->profile, state->profile);
    show_captions (self, old);
  }

  svl_table_set_n_rows (self->changes_table, has_both ? self->changes->len : 0);
  gtk_widget_set_visible (GTK_WIDGET (self->changes_table), has_both);
  gtk_widget_set_visible (GTK_WIDGET (self->baseline_frames), has_both);
  gtk_widget_set_visible (GTK_WIDGET (self->baseline_timeline), has_both);
  gtk_widget_set_visible (self->captions, has_both);
  if (is_new)
    svl_load_tables_show (self->tables, self->changes_table);
}

void
svl_load_view_replay_baseline (SvlLoadView *self, const SvlPacing *pacing)
{
  guint number;

  if (!self->baseline)
    return;

  number = find_like_load (self);
  svl_load_player_take (self->baseline_player,
                        svl_playback_new_for_trace (number > 0
                                                      ? self->baseline->loads->pdata[number - 1]
                                                      : self->baseline->file->profile,
                                                    self->shows_trace ? pacing : NULL));
}

void
svl_load_view_close_baseline (SvlLoadView *self)
{
  g_clear_pointer (&self->baseline, svl_opened_trace_free);
  svl_load_player_take (self->baseline_player, NULL);
  svl_load_view_update_actions (self);
}

static void
on_read (gpointer owner, gpointer path, gpointer result, const GError *error)
{
  SvlLoadView *self = owner;
  SvlOpenedTrace *baseline = result;

  if (!baseline) {
    svl_request_report (svl_view_get_session (owner), _ ("Could Not Open the Trace"), error);
    return;
  }

  svl_load_view_close_baseline (self);
  self->baseline = baseline;
  if (baseline->file->damage)
    svl_notice_set_text (self->notice, baseline->file->damage);
  svl_load_view_replay (self);
}

void
svl_load_view_open_baseline (SvlLoadView *self, const char *path)
{
  static const SvlJobType job = { svl_opened_trace_read, on_read, g_free,
                                  (GDestroyNotify) svl_opened_trace_free };

  if (path)
    svl_jobs_start (svl_session_get_jobs (svl_view_get_session (SVL_VIEW (self))), &job, self,
                    _ ("Reading the trace…"), g_strdup (path));
}

void
svl_load_view_init_baseline (SvlLoadView *self)
{
  static const SvlTableSource source = { dup_text, get_number, .is_marked = is_marked };
  SvlTable *table = self->changes_table = svl_table_new ();

  svl_table_set_source (table, _ ("Changes"), &source, self);
  svl_table_add_column (table, _ ("Section"), 10, SVL_COLUMN_EXPAND);
  svl_table_add_column (table, _ ("Stage"), 12, SVL_COLUMN_TEXT);
  svl_table_add_column (table, _ ("Time"), 9, SVL_COLUMN_NUMBER);
  svl_table_add_column (table, _ ("Baseline"), 9, SVL_COLUMN_NUMBER);
  svl_table_add_column (table, _ ("Change"), 11, SVL_COLUMN_NUMBER);
  svl_load_tables_add (self->tables, table, _ ("Changes"));

  svl_load_chart_set_player (self->baseline_frames, self->baseline_player, self->player);
  svl_load_chart_set_player (self->baseline_timeline, self->baseline_player, self->player);
  g_signal_connect_object (self->player, "changed", G_CALLBACK (on_player_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->baseline_player, "changed", G_CALLBACK (on_player_changed), self,
                           G_CONNECT_SWAPPED);
  on_player_changed (self);
}
