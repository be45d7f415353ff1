#include <glib/gi18n.h>

#include "load/load-view-private.h"
#include "widgets/dialogs.h"

static SvlLoadPlayer *
get_player (gpointer view)
{
  return SVL_LOAD_VIEW (view)->player;
}

static const char *
get_trace_path (gpointer view)
{
  return svl_trace_watch_get_path (SVL_LOAD_VIEW (view)->watch);
}

/* This stays enabled without a load, so that its button keeps the focus while one is prepared. */
static void
play (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  if (svl_load_player_get_state (get_player (view)))
    svl_load_player_set_playing (get_player (view),
                                 !svl_load_player_is_playing (get_player (view)));
}

static void
step (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  svl_load_player_step (get_player (view));
}

static void
step_back (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  svl_load_player_step_back (get_player (view));
}

static void
restart (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  svl_load_player_restart (get_player (view));
}

static void
finish (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  svl_load_player_finish (get_player (view));
}

static void
choose_schedule (GSimpleAction *action, GVariant *schedule, gpointer view)
{
  gtk_drop_down_set_selected (SVL_LOAD_VIEW (view)->schedule, g_variant_get_uint32 (schedule));
}

static void
choose_subject (GSimpleAction *action, GVariant *subject, gpointer view)
{
  SvlLoadView *self = view;
  gboolean trace = self->trace && g_str_equal (g_variant_get_string (subject, NULL), "trace");

  if (trace != self->shows_trace)
    svl_load_view_show (self, trace);
}

static void
zoom (GSimpleAction *action, GVariant *factor, gpointer view)
{
  svl_load_chart_zoom (SVL_LOAD_VIEW (view)->timeline, g_variant_get_double (factor));
  if (g_variant_get_double (factor) == 0)
    svl_load_chart_zoom (SVL_LOAD_VIEW (view)->frame_chart, 0);
}

static void
show_unsplittable (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  svl_load_tables_show_unsplittable (SVL_LOAD_VIEW (view)->tables);
}

static void
reveal (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  SvlSession *session = svl_view_get_session (view);
  const SvlWork *work = svl_load_player_get_work (get_player (view));
  SvlNode node = svl_work_find_node (work, svl_session_get_document (session),
                                     svl_session_get_sections (session));

  if (svl_document_contains (svl_session_get_document (session), node))
    svl_request_reveal (session, node);
  else
    svl_request_toast (session, _ ("The save has no section “%s”"), work->section);
}

static void
retry (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  svl_load_view_measure_again (view);
}

static void
on_trace_chosen (gpointer view, const char *path)
{
  if (!path)
    return;

  svl_request_show_view (svl_view_get_session (view), "load");
  svl_load_view_open_trace (view, path);
}

static void
open_trace (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  svl_choose (view, SVL_CHOOSE_FILE, _ ("Open Trace"), get_trace_path (view), on_trace_chosen,
              view);
}

static void
use_as_route (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  svl_request_show_view (svl_view_get_session (view), "scenes");
  gtk_widget_activate_action (view, "scenes.take-route", "^ay", get_trace_path (view));
}

static void
close_trace (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  svl_trace_watch_close (SVL_LOAD_VIEW (view)->watch);
}

static void
take_trace (GSimpleAction *action, GVariant *path, gpointer view)
{
  if (g_strcmp0 (g_variant_get_bytestring (path), get_trace_path (view)) != 0)
    svl_load_view_open_trace (view, g_variant_get_bytestring (path));
}

static void
change_following (GSimpleAction *action, GVariant *follows, gpointer view)
{
  g_simple_action_set_state (action, follows);
  svl_trace_watch_set_follows (SVL_LOAD_VIEW (view)->watch, g_variant_get_boolean (follows));
}

static void
open_baseline (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  svl_choose (view, SVL_CHOOSE_FILE, _ ("Open Baseline Trace"), get_trace_path (view),
              (SvlChosenFunc) svl_load_view_open_baseline, view);
}

static void
close_baseline (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  svl_load_view_close_baseline (view);
}

static void export(GSimpleAction *action, GVariant *parameter, gpointer view)
{
  SvlLoadView *self = view;
  g_autofree char *suggestion = g_strconcat (
    self->shows_trace ? get_trace_path (view)
                      : svl_save_file_get_path (svl_session_get_file (svl_view_get_session (view))),
    ".trace.json", NULL);

  svl_choose (view, SVL_CHOOSE_DESTINATION, _ ("Export Trace"), suggestion,
              (SvlChosenFunc) svl_load_view_export, view);
}

void
svl_load_view_init_actions (SvlLoadView *self)
{
  static const GActionEntry entries[] = {
    { "play", play },
    { "step", step },
    { "step-back", step_back },
    { "restart", restart },
    { "finish", finish },
    { "schedule", choose_schedule, "u" },
    { "subject", NULL, "s", "'save'", choose_subject },
    { "zoom", zoom, "d" },
    { "unsplittable", show_unsplittable },
    { "reveal", reveal },
    { "retry", retry },
    { "open-trace", open_trace },
    { "close-trace", close_trace },
    { "take-trace", take_trace, "ay" },
    { "follow", NULL, NULL, "true", change_following },
    { "open-baseline", open_baseline },
    { "close-baseline", close_baseline },
    { "route", use_as_route },
    { "export", export },
  };

  svl_view_add_actions (SVL_VIEW (self), entries, G_N_ELEMENTS (entries));
  g_menu_append (svl_view_get_menu (SVL_VIEW (self), SVL_MENU_OPEN), _ ("Open _Trace…"),
                 "load.open-trace");

  svl_view_add_playback_keys (SVL_VIEW (self));
}

void
svl_load_view_update_actions (SvlLoadView *self)
{
  SvlView *view = SVL_VIEW (self);
  const SvlLoadState *state = svl_load_player_get_state (self->player);
  const SvlWork *work = svl_load_player_get_work (self->player);
  guint32 n_visits = 0;
  GAction *subject =
    g_action_map_lookup_action (G_ACTION_MAP (svl_view_get_actions (view)), "subject");

  if (self->trace)
    svl_profile_get_visits (svl_trace_watch_get_samples (self->watch), &n_visits);

  g_simple_action_set_state (G_SIMPLE_ACTION (subject),
                             g_variant_new_string (self->shows_trace ? "trace" : "save"));

  svl_view_set_action_enabled (view, "step", state != NULL);
  svl_view_set_action_enabled (view, "step-back", state != NULL);
  svl_view_set_action_enabled (view, "open-baseline", state != NULL);
  svl_view_set_action_enabled (view, "close-baseline", self->baseline != NULL);
  svl_view_set_action_enabled (view, "restart", state != NULL);
  svl_view_set_action_enabled (view, "finish", state != NULL);
  svl_view_set_action_enabled (view, "export", state != NULL);
  svl_view_set_action_enabled (view, "unsplittable", state && state->unsplittable->len > 0);
  svl_view_set_action_enabled (view, "route", n_visits > 0);
  svl_view_set_action_enabled (view, "close-trace", self->trace != NULL);
  svl_view_set_action_enabled (view, "reveal",
                               work && work->section &&
                                 svl_session_get_document (svl_view_get_session (view)));
}
