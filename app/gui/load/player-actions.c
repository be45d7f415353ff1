#include "load/player-actions.h"

#include <glib/gi18n.h>

#include "inspect/profile/trace-file.h"
#include "widgets/dialogs.h"

struct _SvlPlayerActions {
  SvlViewPart parent_instance;

  SvlLoadPlayer *player;
};

G_DEFINE_FINAL_TYPE (SvlPlayerActions, svl_player_actions, SVL_TYPE_VIEW_PART)

static SvlLoadPlayer *
get_player (gpointer self)
{
  return SVL_PLAYER_ACTIONS (self)->player;
}

/* This stays enabled without a load, so that its button keeps the focus while one is prepared. */
static void
play (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  if (svl_load_player_get_state (get_player (self)))
    svl_load_player_set_playing (get_player (self),
                                 !svl_load_player_is_playing (get_player (self)));
}

static void
step (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  svl_load_player_step (get_player (self));
}

static void
step_back (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  svl_load_player_step_back (get_player (self));
}

static void
restart (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  svl_load_player_restart (get_player (self));
}

static void
finish (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  svl_load_player_finish (get_player (self));
}

static void
reveal (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  SvlSession *session = svl_view_part_get_session (self);
  const SvlWork *work = svl_load_player_get_work (get_player (self));
  SvlNode node = svl_work_find_node (work, svl_session_get_document (session),
                                     svl_session_get_sections (session));

  if (svl_document_contains (svl_session_get_document (session), node))
    svl_request_reveal (session, node);
  else
    svl_request_toast (session, _ ("The save has no section “%s”"), work->section);
}

static void
update_reveal (SvlPlayerActions *self)
{
  const SvlWork *work = svl_load_player_get_work (self->player);

  svl_view_set_action_enabled (svl_view_part_get_view (self), "reveal",
                               work && work->section &&
                                 svl_session_get_document (svl_view_part_get_session (self)));
}

typedef struct {
  SvlProfile *profile;
  char *path;
} Export;

static gpointer
write_trace (gpointer input, const SvlProgress *progress, GError **error)
{
  Export *export = input;

  return svl_profile_write_trace (export->profile, export->path, error) ? export : NULL;
}

static void
on_trace_written (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  g_autofree char *name = g_filename_display_basename (((Export *) input)->path);

  if (error)
    svl_request_report (svl_view_part_get_session (owner), _ ("Could Not Export the Trace"), error);
  else
    svl_request_toast (svl_view_part_get_session (owner), _ ("Exported “%s”"), name);
}

static void
export_free (gpointer data)
{
  Export *export = data;

  svl_profile_unref (export->profile);
  g_free (export->path);
  g_free (export);
}

static const SvlJobType export_job = {
  .run = write_trace,
  .done = on_trace_written,
  .free_input = export_free,
  .must_finish = TRUE,
};

static void
start_export (gpointer self, const char *path)
{
  const SvlLoadState *state = svl_load_player_get_state (get_player (self));
  Export *export;

  if (!path || !state)
    return;

  export = g_new (Export, 1);
  *export = (Export){ svl_profile_ref (state->profile), g_strdup (path) };
  svl_jobs_start (svl_view_part_get_jobs (self), &export_job, self, _ ("Exporting the trace…"),
                  export);
}

static void
export_to (GSimpleAction *action, GVariant *path, gpointer self)
{
  start_export (self, g_variant_get_bytestring (path));
}

/* The view has a path of its own only while it shows a trace. */
static void
choose_export (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  SvlView *view = svl_view_part_get_view (self);
  const char *trace = svl_view_get_state (view)->path;
  g_autofree char *suggestion = g_strconcat (
    trace ? trace : svl_save_file_get_path (svl_session_get_file (svl_view_get_session (view))),
    ".trace.json", NULL);

  svl_choose (GTK_WIDGET (view), SVL_CHOOSE_DESTINATION, _ ("Export Trace"), suggestion,
              start_export, self);
}

static void
svl_player_actions_finalize (GObject *object)
{
  SvlPlayerActions *self = SVL_PLAYER_ACTIONS (object);

  g_object_unref (self->player);
  G_OBJECT_CLASS (svl_player_actions_parent_class)->finalize (object);
}

static void
svl_player_actions_class_init (SvlPlayerActionsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = svl_player_actions_finalize;
}

static void
svl_player_actions_init (SvlPlayerActions *self)
{
}

SvlPlayerActions *
svl_player_actions_new (SvlView *view, SvlLoadPlayer *player)
{
  static const GActionEntry entries[] = {
    { "play", play },
    { "step", step },
    { "step-back", step_back },
    { "restart", restart },
    { "finish", finish },
    { "reveal", reveal },
    { "export", choose_export },
    { "export-to", export_to, "ay" },
  };
  SvlPlayerActions *self = svl_view_part_new (SVL_TYPE_PLAYER_ACTIONS, view);

  self->player = svl_load_player_observe (player, self, NULL, G_CALLBACK (update_reveal));
  svl_session_observe (svl_view_get_session (view), "opened", G_CALLBACK (update_reveal), self);

  svl_view_part_add_actions (self, entries, G_N_ELEMENTS (entries));
  svl_view_bind_actions (view, player, "has-state", "step", "step-back", "restart", "finish",
                         "export", "export-to", NULL);
  svl_view_add_playback_keys (view);
  update_reveal (self);
  return self;
}
