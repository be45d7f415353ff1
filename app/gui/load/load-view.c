#include <glib/gi18n.h>

#include "load/frame-chart.h"
#include "load/load-view-private.h"
#include "load/phrases.h"
#include "load/timeline-chart.h"

G_DEFINE_FINAL_TYPE (SvlLoadView, svl_load_view, SVL_TYPE_VIEW)

/* Frames a second, in the order of the template's list. */
static const guint speeds[] = { 2, 15, 60, 600 };

static SvlSession *
get_session (SvlLoadView *self)
{
  return svl_view_get_session (SVL_VIEW (self));
}

static void
show_status (SvlLoadView *self)
{
  const GError *error = svl_load_player_get_error (self->player);
  gboolean is_empty = !self->trace && !svl_session_get_file (get_session (self));
  g_autofree char *description = NULL;
  const char *title = _ ("Preparing the Load…");

  if (!error && !self->shows_trace)
    error = self->plan_error;

  if (error) {
    title = _ ("The Load Did Not Run");
    description = g_markup_escape_text (error->message, -1);
  } else if (is_empty) {
    title = _ ("Step Through a Load");
    description = g_markup_escape_text (
      _ ("Open a save to load it here frame by frame, or a game’s trace to see its real cost."),
      -1);
  }

  adw_status_page_set_title (self->status, title);
  adw_status_page_set_description (self->status, description);
  gtk_widget_set_visible (self->open_button, is_empty);
  gtk_widget_set_visible (self->retry_button, error && !self->shows_trace);
  gtk_widget_set_visible (self->bar, !is_empty);
  gtk_stack_set_visible_child_name (self->pages, "status");
}

static void
show_state (SvlLoadView *self, const SvlLoadState *state)
{
  SvlSession *session = get_session (self);
  SvlSource source = svl_profile_get_source (state->profile);
  gboolean has_edits = !self->shows_trace && svl_session_get_document (session) !=
                                               svl_session_get_saved_document (session);
  g_autofree char *legend = svl_describe_frame_limit (state->profile);
  g_autofree char *totals = svl_describe_totals (&state->summary);
  g_autofree char *explanation = g_strjoin (" ", svl_source_get_explanation (source),
                                            has_edits ? _ ("Unsaved edits are left out.") : NULL,
                                            NULL);

  gtk_label_set_text (self->source, self->shows_trace   ? svl_source_get_label (source)
                                    : svl_has_cpu_clock ? _ ("CPU time, measured here")
                                                        : _ ("Time that passed, measured here"));
  gtk_label_set_text (self->explanation, explanation);
  gtk_label_set_text (self->legend, legend);
  gtk_label_set_text (self->totals, totals);
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (self->schedules)),
                          !self->shows_trace || !svl_load_view_is_mid_load (self));
  gtk_widget_set_visible (self->bar, TRUE);
  gtk_stack_set_visible_child_name (self->pages, "load");
}

void
svl_load_view_update (SvlLoadView *self)
{
  const SvlLoadState *state = svl_load_player_get_state (self->player);

  gtk_widget_set_visible (self->subjects, self->trace && svl_session_get_file (get_session (self)));
  gtk_widget_set_visible (GTK_WIDGET (self->load),
                          self->shows_trace &&
                            g_list_model_get_n_items (G_LIST_MODEL (self->load_names)) > 1);
  svl_memory_chart_show (self->memory, self->shows_trace ? self->watch : NULL, 0);
  svl_load_view_update_actions (self);

  if (state)
    show_state (self, state);
  else
    show_status (self);
}

/* The comparison waits for the load on screen, so that neither slows the other. */
static void
on_player_changed (SvlLoadView *self)
{
  if (self->comparison_is_due && svl_load_player_get_state (self->player)) {
    self->comparison_is_due = FALSE;
    svl_schedule_list_compare (self->schedules, svl_session_get_jobs (get_session (self)),
                               svl_load_player_get_playback (self->player),
                               gtk_adjustment_get_value (self->budget));
  }
  svl_load_view_update (self);
}

static void
replay (SvlLoadView *self)
{
  guint choice = gtk_drop_down_get_selected (self->schedule);
  SvlPacing chosen = { (SvlSchedule) choice, gtk_adjustment_get_value (self->budget) };
  const SvlPacing *pacing = choice == SVL_AS_RECORDED ? NULL : &chosen;
  SvlPlayback *playback = NULL;

  if (!self->player || self->is_setting_up)
    return;

  if (self->shows_trace && !pacing && svl_load_view_is_mid_load (self))
    playback = svl_playback_new_live (self->trace);
  else if (self->shows_trace)
    playback = svl_playback_new_for_trace (self->trace, pacing);
  else if (self->plan)
    playback = svl_playback_new_for_save (self->plan, pacing, SVL_TIME_CPU);

  svl_schedule_list_set_current (self->schedules, pacing);
  svl_load_player_take (self->player, playback);
  svl_load_view_replay_baseline (self, pacing);
}

void
svl_load_view_replay (SvlLoadView *self)
{
  svl_schedule_list_clear (self->schedules, svl_session_get_jobs (get_session (self)));
  replay (self);
  self->comparison_is_due = !self->shows_trace || !svl_load_view_is_mid_load (self);
}

static void
start_over (SvlLoadView *self, guint choice)
{
  self->is_setting_up = TRUE;
  gtk_string_list_splice (self->schedule_names, SVL_AS_RECORDED,
                          g_list_model_get_n_items (G_LIST_MODEL (self->schedule_names)) -
                            SVL_AS_RECORDED,
                          (const char *[]){ self->shows_trace ? _ ("As Recorded") : NULL, NULL });
  gtk_drop_down_set_selected (self->schedule, choice);
  self->is_setting_up = FALSE;

  svl_load_view_replay (self);
}

static void
on_budget_changed (SvlLoadView *self)
{
  if (self->player)
    start_over (self, SVL_SCHEDULE_BUDGET);
}

static void
on_speed_changed (SvlLoadView *self)
{
  if (self->player)
    svl_load_player_set_speed (self->player, speeds[gtk_drop_down_get_selected (self->speed)]);
}

void
svl_load_view_show (SvlLoadView *self, gboolean trace)
{
  self->shows_trace = trace;
  svl_load_view_update_state (self);
  if (!trace && gtk_widget_get_mapped (GTK_WIDGET (self)))
    svl_load_view_plan (self);

  svl_load_player_take (self->player, NULL);
  svl_load_player_forget_stages (self->player);
  svl_load_chart_zoom (self->frame_chart, 0);
  svl_load_chart_zoom (self->timeline, 0);
  start_over (self, trace ? SVL_AS_RECORDED : SVL_SCHEDULE_BUDGET);
}

void
svl_load_view_measure_again (SvlLoadView *self)
{
  svl_load_view_forget_plan (self);
  if (self->shows_trace)
    svl_load_view_update (self);
  else
    svl_load_view_show (self, FALSE);
}

static gboolean
svl_load_view_can_open (const char *path, gboolean is_folder, SvlText head)
{
  return svl_file_looks_like_trace (path);
}

static void
svl_load_view_refresh (SvlView *view)
{
  svl_load_view_update (SVL_LOAD_VIEW (view));
}

static void
svl_load_view_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (svl_load_view_parent_class)->map (widget);

  if (!SVL_LOAD_VIEW (widget)->shows_trace)
    svl_load_view_plan (SVL_LOAD_VIEW (widget));
}

static void
svl_load_view_unmap (GtkWidget *widget)
{
  svl_load_player_set_playing (SVL_LOAD_VIEW (widget)->player, FALSE);

  GTK_WIDGET_CLASS (svl_load_view_parent_class)->unmap (widget);
}

static gboolean
svl_load_view_grab_focus (GtkWidget *widget)
{
  SvlLoadView *self = SVL_LOAD_VIEW (widget);

  return gtk_widget_get_visible (self->bar) ? svl_playback_controls_focus_play (self->controls)
                                            : gtk_widget_grab_focus (self->open_button);
}

static void
connect_parts (SvlLoadView *self)
{
  svl_load_chart_set_player (self->frame_chart, self->player, self->baseline_player);
  svl_load_chart_set_player (self->timeline, self->player, self->baseline_player);
  svl_stage_legend_set_players (self->stages, self->player, self->baseline_player);
  svl_playback_controls_bind (self->controls, "load", svl_load_player_get_ticker (self->player));
  svl_load_tables_set_player (self->tables, self->player);
  svl_loading_screen_set_player (self->screen, self->player);
  svl_frame_details_set_player (self->details, self->player);

  g_signal_connect_object (self->player, "changed", G_CALLBACK (on_player_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->player, "selection-changed",
                           G_CALLBACK (svl_load_view_update_actions), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (get_session (self), "opened", G_CALLBACK (svl_load_view_measure_again),
                           self, G_CONNECT_SWAPPED);
  svl_session_observe (get_session (self), "notify::rules",
                       G_CALLBACK (svl_load_view_measure_again), self);
  g_signal_connect_object (get_session (self), "notify::saved-document",
                           G_CALLBACK (svl_load_view_measure_again), self, G_CONNECT_SWAPPED);
}

static void
svl_load_view_constructed (GObject *object)
{
  SvlLoadView *self = SVL_LOAD_VIEW (object);

  G_OBJECT_CLASS (svl_load_view_parent_class)->constructed (object);

  self->player = svl_load_player_new (svl_session_get_jobs (get_session (self)), NULL);
  self->baseline_player =
    svl_load_player_new (svl_session_get_jobs (get_session (self)), self->player);

  connect_parts (self);
  svl_load_view_init_trace (self);
  svl_load_view_init_baseline (self);
  svl_load_view_init_actions (self);
  on_speed_changed (self);
  svl_load_view_update (self);
}

static void
svl_load_view_dispose (GObject *object)
{
  SvlLoadView *self = SVL_LOAD_VIEW (object);

  g_clear_object (&self->player);
  g_clear_pointer (&self->trace, svl_profile_unref);
  g_clear_pointer (&self->changes, g_array_unref);
  g_clear_object (&self->baseline_player);
  g_clear_pointer (&self->baseline, svl_opened_trace_free);
  g_clear_pointer (&self->plan, svl_measure_plan_unref);
  g_clear_error (&self->plan_error);

  G_OBJECT_CLASS (svl_load_view_parent_class)->dispose (object);
}

static void
bind_template (GtkWidgetClass *klass)
{
  gtk_widget_class_set_template_from_resource (klass, "/org/saveloupe/Saveloupe/load/load-view.ui");
  gtk_widget_class_bind_template_child (klass, SvlLoadView, bar);
  gtk_widget_class_bind_template_child (klass, SvlLoadView, controls);
  gtk_widget_class_bind_template_child (klass, SvlLoadView, speed);
  gtk_widget_class_bind_template_child (klass, SvlLoadView, subjects);
  gtk_widget_class_bind_template_child (klass, SvlLoadView, schedule);
  gtk_widget_class_bind_template_child (klass, SvlLoadView, schedule_names);
  gtk_widget_class_bind_template_child (klass, SvlLoadView, budget);
  gtk_widget_class_bind_template_child (klass, SvlLoadView, pages);
  gtk_widget_class_bind_template_child (klass, SvlLoadView, status);
  gtk_widget_class_bind_template_child (klass, SvlLoadView, open_button);
  gtk_widget_class_bind_template_child (klass, SvlLoadView, retry_button);
  gtk_widget_class_bind_template_child (klass, SvlLoadView, source);
  gtk_widget_class_bind_template_child (klass, SvlLoadView, explanation);
  gtk_widget_class_bind_template_child (klass, SvlLoadView, legend);
  gtk_widget_class_bind_template_child (klass, SvlLoadView, totals);
  gtk_widget_class_bind_template_child (klass, SvlLoadView, frame_chart);
  gtk_widget_class_bind_template_child (klass, SvlLoadView, timeline);
  gtk_widget_class_bind_template_child (klass, SvlLoadView, tables);
  gtk_widget_class_bind_template_child (klass, SvlLoadView, screen);
  gtk_widget_class_bind_template_child (klass, SvlLoadView, details);
  gtk_widget_class_bind_template_child (klass, SvlLoadView, schedules);
  gtk_widget_class_bind_template_child (klass, SvlLoadView, load);
  gtk_widget_class_bind_template_child (klass, SvlLoadView, load_names);
  gtk_widget_class_bind_template_child (klass, SvlLoadView, stages);
  gtk_widget_class_bind_template_child (klass, SvlLoadView, memory);
  gtk_widget_class_bind_template_child (klass, SvlLoadView, captions);
  gtk_widget_class_bind_template_child (klass, SvlLoadView, caption);
  gtk_widget_class_bind_template_child (klass, SvlLoadView, baseline_caption);
  gtk_widget_class_bind_template_child (klass, SvlLoadView, baseline_frames);
  gtk_widget_class_bind_template_child (klass, SvlLoadView, baseline_timeline);
  gtk_widget_class_bind_template_callback (klass, replay);
  gtk_widget_class_bind_template_callback (klass, svl_load_view_choose_load);
  gtk_widget_class_bind_template_callback (klass, on_budget_changed);
  gtk_widget_class_bind_template_callback (klass, on_speed_changed);
}

static void
svl_load_view_class_init (SvlLoadViewClass *klass)
{
  G_OBJECT_CLASS (klass)->constructed = svl_load_view_constructed;
  G_OBJECT_CLASS (klass)->dispose = svl_load_view_dispose;
  GTK_WIDGET_CLASS (klass)->map = svl_load_view_map;
  GTK_WIDGET_CLASS (klass)->unmap = svl_load_view_unmap;
  GTK_WIDGET_CLASS (klass)->grab_focus = svl_load_view_grab_focus;
  SVL_VIEW_CLASS (klass)->refresh = svl_load_view_refresh;
  SVL_VIEW_CLASS (klass)->can_open = svl_load_view_can_open;
  SVL_VIEW_CLASS (klass)->open = svl_load_view_open_trace;

  g_type_ensure (SVL_TYPE_FRAME_CHART);
  g_type_ensure (SVL_TYPE_FRAME_DETAILS);
  g_type_ensure (SVL_TYPE_LOAD_TABLES);
  g_type_ensure (SVL_TYPE_LOADING_SCREEN);
  g_type_ensure (SVL_TYPE_MEMORY_CHART);
  g_type_ensure (SVL_TYPE_PLAYBACK_CONTROLS);
  g_type_ensure (SVL_TYPE_SCHEDULE_LIST);
  g_type_ensure (SVL_TYPE_STAGE_LEGEND);
  g_type_ensure (SVL_TYPE_TIMELINE_CHART);
  bind_template (GTK_WIDGET_CLASS (klass));
}

static void
svl_load_view_init (SvlLoadView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
