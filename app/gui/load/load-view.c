#include "load/load-view.h"

#include <glib/gi18n.h>

#include "load/frame-details.h"
#include "load/load-charts.h"
#include "load/load-picker.h"
#include "load/loading-screen.h"
#include "load/pacing-picker.h"
#include "load/phrases.h"
#include "load/player-actions.h"
#include "load/save-planner.h"
#include "load/schedule-list.h"
#include "load/trace-menu.h"
#include "widgets/playback-controls.h"

struct _SvlLoadView {
  SvlView parent_instance;

  GtkWidget *bar;
  SvlPlaybackControls *controls;
  GtkDropDown *speed;
  GtkWidget *subjects;
  SvlLoadPicker *loads;
  SvlPacingPicker *pacing;
  GtkStack *pages;
  AdwStatusPage *status;
  GtkWidget *open_button;
  GtkWidget *retry_button;
  GtkLabel *source;
  GtkLabel *explanation;
  SvlLoadCharts *charts;
  SvlLoadTables *tables;
  SvlLoadingScreen *screen;
  SvlFrameDetails *details;
  SvlScheduleList *schedules;

  SvlLoadPlayer *player;
  SvlPlayerActions *player_actions;
  SvlTraceMenu *trace_menu;
  SvlBaseline *baseline;
  SvlSavePlanner *planner;
  SvlTraceWatch *watch;
  gboolean shows_trace;
  gboolean comparison_is_due;
};

G_DEFINE_FINAL_TYPE (SvlLoadView, svl_load_view, SVL_TYPE_VIEW)

/* Frames a second, in the order of the template's list. */
static const guint speeds[] = { 2, 15, 60, 600 };

static SvlSession *
get_session (SvlLoadView *self)
{
  return svl_view_get_session (SVL_VIEW (self));
}

static gboolean
shows_live_load (SvlLoadView *self)
{
  return self->shows_trace && svl_load_picker_is_mid_load (self->loads);
}

static void
show_status (SvlLoadView *self)
{
  const GError *error = svl_load_player_get_error (self->player);
  gboolean is_empty = !svl_load_picker_get_profile (self->loads) &&
                      !svl_session_get_file (get_session (self));
  g_autofree char *description = NULL;
  const char *title = _ ("Preparing the Load…");

  if (!error && !self->shows_trace)
    error = svl_save_planner_get_error (self->planner);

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
  g_autofree char *explanation = g_strjoin (" ", svl_source_get_explanation (source),
                                            has_edits ? _ ("Unsaved edits are left out.") : NULL,
                                            NULL);

  gtk_label_set_text (self->source, self->shows_trace   ? svl_source_get_label (source)
                                    : svl_has_cpu_clock ? _ ("CPU time, measured here")
                                                        : _ ("Time that passed, measured here"));
  gtk_label_set_text (self->explanation, explanation);
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (self->schedules)),
                          !shows_live_load (self));
  gtk_widget_set_visible (self->bar, TRUE);
  gtk_stack_set_visible_child_name (self->pages, "load");
}

/* Derives all that the view shows beside its charts and tables. */
static void
update (SvlLoadView *self)
{
  const SvlLoadState *state = svl_load_player_get_state (self->player);

  gtk_widget_set_visible (self->subjects, svl_load_picker_get_profile (self->loads) &&
                                            svl_session_get_file (get_session (self)));
  gtk_widget_set_visible (GTK_WIDGET (self->loads),
                          self->shows_trace && svl_load_picker_has_choice (self->loads));
  svl_load_charts_show_trace (self->charts, self->shows_trace ? self->watch : NULL);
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
                               svl_pacing_picker_get_budget (self->pacing));
  }
  update (self);
}

static void
replay (SvlLoadView *self)
{
  const SvlPacing *pacing = svl_pacing_picker_get_pacing (self->pacing);
  SvlProfile *trace = svl_load_picker_get_profile (self->loads);
  SvlMeasurePlan *plan = svl_save_planner_get_plan (self->planner);
  SvlPlayback *playback = NULL;

  if (!pacing && shows_live_load (self))
    playback = svl_playback_new_live (trace);
  else if (self->shows_trace)
    playback = svl_playback_new_for_trace (trace, pacing);
  else if (plan)
    playback = svl_playback_new_for_save (plan, pacing, SVL_TIME_CPU);

  svl_schedule_list_set_current (self->schedules, pacing);
  svl_load_player_take (self->player, playback);
  if (self->shows_trace)
    svl_baseline_replay (self->baseline, svl_load_picker_get_number (self->loads), pacing);
  else
    svl_baseline_replay (self->baseline, 0, NULL);
}

static void
replay_and_compare (SvlLoadView *self)
{
  svl_schedule_list_clear (self->schedules, svl_session_get_jobs (get_session (self)));
  replay (self);
  self->comparison_is_due = !shows_live_load (self);
}

/* Starts afresh on the trace, or on the save. */
static void
show_subject (SvlLoadView *self, gboolean trace)
{
  GActionMap *actions = G_ACTION_MAP (svl_view_get_actions (SVL_VIEW (self)));
  g_autofree char *summary =
    trace ? svl_describe_trace (svl_trace_watch_get_file (self->watch)->profile,
                                svl_trace_watch_is_live (self->watch))
          : NULL;

  self->shows_trace = trace;
  svl_view_set_state (
    SVL_VIEW (self),
    &(SvlViewState){ trace ? svl_trace_watch_get_path (self->watch) : NULL, summary });
  g_simple_action_set_state (G_SIMPLE_ACTION (g_action_map_lookup_action (actions, "subject")),
                             g_variant_new_string (trace ? "trace" : "save"));
  if (!trace && gtk_widget_get_mapped (GTK_WIDGET (self)))
    svl_save_planner_start (self->planner);

  svl_load_player_take (self->player, NULL);
  svl_load_player_forget_stages (self->player);
  svl_load_charts_zoom (self->charts, 0);
  svl_pacing_picker_reset (self->pacing, trace);
  replay_and_compare (self);
}

static void
on_load_chosen (SvlLoadView *self)
{
  svl_load_charts_zoom (self->charts, 0);
  replay_and_compare (self);
}

static void
on_trace_changed (SvlLoadView *self, SvlTraceChange change)
{
  gboolean is_other = svl_load_picker_update (self->loads, self->watch, change);

  if (change == SVL_TRACE_OPENED || (change != SVL_TRACE_GREW && self->shows_trace))
    show_subject (self, svl_load_picker_get_profile (self->loads) != NULL);
  else if (is_other && self->shows_trace)
    replay_and_compare (self);
  update (self);
}

static void
on_plan_changed (SvlLoadView *self)
{
  if (self->shows_trace)
    update (self);
  else
    show_subject (self, FALSE);
}

/* For when the file of the save has other content, or other rules. */
static void
measure_again (SvlLoadView *self)
{
  svl_save_planner_forget (self->planner);
  on_plan_changed (self);
}

static void
on_speed_changed (SvlLoadView *self)
{
  if (self->player)
    svl_load_player_set_speed (self->player, speeds[gtk_drop_down_get_selected (self->speed)]);
}

static void
choose_schedule (GSimpleAction *action, GVariant *schedule, gpointer self)
{
  svl_pacing_picker_set_schedule (SVL_LOAD_VIEW (self)->pacing, g_variant_get_uint32 (schedule));
}

static void
choose_subject (GSimpleAction *action, GVariant *subject, gpointer data)
{
  SvlLoadView *self = data;
  gboolean trace = svl_load_picker_get_profile (self->loads) &&
                   g_str_equal (g_variant_get_string (subject, NULL), "trace");

  if (trace != self->shows_trace)
    show_subject (self, trace);
}

static void
zoom (GSimpleAction *action, GVariant *factor, gpointer self)
{
  svl_load_charts_zoom (SVL_LOAD_VIEW (self)->charts, g_variant_get_double (factor));
}

static void
show_unsplittable (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  svl_load_tables_show_unsplittable (SVL_LOAD_VIEW (self)->tables);
}

static void
retry (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  measure_again (self);
}

SvlLoadPlayer *
svl_load_view_get_player (SvlLoadView *self)
{
  return self->player;
}

static void
svl_load_view_open (SvlView *view, const char *path)
{
  svl_trace_watch_open (SVL_LOAD_VIEW (view)->watch, path);
}

static gboolean
svl_load_view_can_open (const char *path, gboolean is_folder, SvlText head)
{
  return svl_file_looks_like_trace (path);
}

static void
svl_load_view_refresh (SvlView *view)
{
  update (SVL_LOAD_VIEW (view));
}

static void
svl_load_view_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (svl_load_view_parent_class)->map (widget);

  if (!SVL_LOAD_VIEW (widget)->shows_trace)
    svl_save_planner_start (SVL_LOAD_VIEW (widget)->planner);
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
add_parts (SvlLoadView *self)
{
  SvlView *view = SVL_VIEW (self);

  self->player_actions = svl_player_actions_new (view, self->player);
  self->trace_menu = svl_trace_menu_new (view);
  self->planner = svl_save_planner_new (view);

  svl_load_tables_set_player (self->tables, self->player);
  svl_load_tables_add (self->tables,
                       svl_memory_chart_new_table (svl_load_charts_get_memory (self->charts)),
                       _ ("Memory"));
  self->baseline = svl_baseline_new (view, self->player, self->tables);

  svl_load_charts_bind (self->charts, self->player, self->baseline);
  svl_playback_controls_bind (self->controls, "load", svl_load_player_get_ticker (self->player));
  svl_loading_screen_set_player (self->screen, self->player);
  svl_frame_details_set_player (self->details, self->player);
}

static void
observe (SvlLoadView *self, gpointer source, const char *signal, GCallback callback)
{
  g_signal_connect_object (source, signal, callback, self, G_CONNECT_SWAPPED);
}

static void
svl_load_view_constructed (GObject *object)
{
  static const GActionEntry entries[] = {
    { "schedule", choose_schedule, "u" },
    { "subject", NULL, "s", "'save'", choose_subject },
    { "zoom", zoom, "d" },
    { "unsplittable", show_unsplittable },
    { "retry", retry },
  };
  SvlLoadView *self = SVL_LOAD_VIEW (object);

  G_OBJECT_CLASS (svl_load_view_parent_class)->constructed (object);

  self->watch = svl_trace_watch_get (get_session (self));
  self->player = svl_load_player_new (svl_session_get_jobs (get_session (self)), NULL);
  add_parts (self);
  svl_view_add_actions (SVL_VIEW (self), entries, G_N_ELEMENTS (entries));
  svl_view_bind_actions (SVL_VIEW (self), self->player, "has-unsplittable", "unsplittable", NULL);

  observe (self, self->player, "changed", G_CALLBACK (on_player_changed));
  observe (self, self->watch, "changed", G_CALLBACK (on_trace_changed));
  observe (self, self->planner, "planned", G_CALLBACK (on_plan_changed));
  observe (self, self->baseline, "opened", G_CALLBACK (replay_and_compare));
  observe (self, get_session (self), "opened", G_CALLBACK (measure_again));
  observe (self, get_session (self), "notify::saved-document", G_CALLBACK (measure_again));
  observe (self, get_session (self), "notify::rules", G_CALLBACK (measure_again));
  on_speed_changed (self);
  update (self);
}

static void
svl_load_view_dispose (GObject *object)
{
  SvlLoadView *self = SVL_LOAD_VIEW (object);

  g_clear_object (&self->planner);
  g_clear_object (&self->baseline);
  g_clear_object (&self->trace_menu);
  g_clear_object (&self->player_actions);
  g_clear_object (&self->player);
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
  gtk_widget_class_bind_template_child (klass, SvlLoadView, loads);
  gtk_widget_class_bind_template_child (klass, SvlLoadView, pacing);
  gtk_widget_class_bind_template_child (klass, SvlLoadView, pages);
  gtk_widget_class_bind_template_child (klass, SvlLoadView, status);
  gtk_widget_class_bind_template_child (klass, SvlLoadView, open_button);
  gtk_widget_class_bind_template_child (klass, SvlLoadView, retry_button);
  gtk_widget_class_bind_template_child (klass, SvlLoadView, source);
  gtk_widget_class_bind_template_child (klass, SvlLoadView, explanation);
  gtk_widget_class_bind_template_child (klass, SvlLoadView, charts);
  gtk_widget_class_bind_template_child (klass, SvlLoadView, tables);
  gtk_widget_class_bind_template_child (klass, SvlLoadView, screen);
  gtk_widget_class_bind_template_child (klass, SvlLoadView, details);
  gtk_widget_class_bind_template_child (klass, SvlLoadView, schedules);
  gtk_widget_class_bind_template_callback (klass, on_load_chosen);
  gtk_widget_class_bind_template_callback (klass, on_speed_changed);
  gtk_widget_class_bind_template_callback (klass, replay);
  gtk_widget_class_bind_template_callback (klass, replay_and_compare);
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
  SVL_VIEW_CLASS (klass)->open = svl_load_view_open;

  g_type_ensure (SVL_TYPE_FRAME_DETAILS);
  g_type_ensure (SVL_TYPE_LOAD_CHARTS);
  g_type_ensure (SVL_TYPE_LOAD_PICKER);
  g_type_ensure (SVL_TYPE_LOAD_TABLES);
  g_type_ensure (SVL_TYPE_LOADING_SCREEN);
  g_type_ensure (SVL_TYPE_PACING_PICKER);
  g_type_ensure (SVL_TYPE_PLAYBACK_CONTROLS);
  g_type_ensure (SVL_TYPE_SCHEDULE_LIST);
  bind_template (GTK_WIDGET_CLASS (klass));
}

static void
svl_load_view_init (SvlLoadView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
