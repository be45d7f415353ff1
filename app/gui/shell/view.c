#include "shell/view.h"

#include <glib/gi18n.h>

#include "shell/edit-queue.h"
#include "shell/recent-files.h"
#include "shell/samples.h"
#include "widgets/dialogs.h"
#include "widgets/properties.h"

typedef struct {
  SvlViewFunc proceed;
  gpointer data;
  GDestroyNotify destroy;
} Continuation;

typedef struct {
  SvlSession *session;
  gboolean is_stale;

  SvlViewState state;
  char *path;
  char *summary;
  SvlPanes panes;

  GSimpleActionGroup *actions;
  GMenu *menus[SVL_MENU_OPEN + 1];
  GtkWidget *notices;

  gboolean is_saving;
  gboolean must_save_again; /* Save was asked for during a save. */
  Continuation waiting;     /* For the edits, the answer to the question, and then the save. */
} SvlViewPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (SvlView, svl_view, ADW_TYPE_BIN)

enum {
  PROP_SESSION = 1,
  PROP_PANES,
  PROP_PATH, /* From here on they are the fields of the state. */
  PROP_SUMMARY,
  PROP_MODIFIED,
  PROP_CAN_SAVE,
  PROP_CAN_UNDO,
  PROP_CAN_REDO,
  N_PROPS
};

static GParamSpec *properties[N_PROPS];

static SvlViewPrivate *
private_of (gpointer self)
{
  return svl_view_get_instance_private (self);
}

static void
refresh_if_due (SvlView *self)
{
  if (!private_of (self)->is_stale || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  private_of (self)->is_stale = FALSE;
  if (SVL_VIEW_GET_CLASS (self)->refresh)
    SVL_VIEW_GET_CLASS (self)->refresh (self);
}

static void
on_revision_changed (SvlView *self)
{
  private_of (self)->is_stale = TRUE;
  refresh_if_due (self);
}

static void
stop_waiting (SvlView *self, gboolean proceed)
{
  Continuation waiting = private_of (self)->waiting;

  private_of (self)->waiting = (Continuation){ NULL };
  if (proceed && waiting.proceed)
    waiting.proceed (self, waiting.data);
  if (waiting.destroy)
    waiting.destroy (waiting.data);
}

static void
svl_view_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (svl_view_parent_class)->map (widget);

  refresh_if_due (SVL_VIEW (widget));
}

static gboolean
get_flag (const SvlViewState *state, guint id)
{
  const gboolean flags[] = {
    [PROP_MODIFIED] = state->modified,
    [PROP_CAN_SAVE] = state->can_save,
    [PROP_CAN_UNDO] = state->can_undo,
    [PROP_CAN_REDO] = state->can_redo,
  };

  return flags[id];
}

static void
svl_view_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  SvlViewPrivate *priv = private_of (object);

  if (id == PROP_PANES)
    g_value_set_uint (value, priv->panes);
  else if (id == PROP_PATH || id == PROP_SUMMARY)
    g_value_set_string (value, id == PROP_PATH ? priv->path : priv->summary);
  else
    g_value_set_boolean (value, get_flag (&priv->state, id));
}

static void
svl_view_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  SvlViewPrivate *priv = private_of (object);

  priv->session = g_value_dup_object (value);
  g_signal_connect_object (priv->session, "notify::document", G_CALLBACK (on_revision_changed),
                           object, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static void
svl_view_finalize (GObject *object)
{
  SvlViewPrivate *priv = private_of (object);

  stop_waiting (SVL_VIEW (object), FALSE);
  for (gsize i = 0; i < G_N_ELEMENTS (priv->menus); i++)
    g_object_unref (priv->menus[i]);
  g_object_unref (priv->notices);
  g_object_unref (priv->actions);
  g_object_unref (priv->session);
  g_free (priv->summary);
  g_free (priv->path);

  G_OBJECT_CLASS (svl_view_parent_class)->finalize (object);
}

static void
svl_view_class_init (SvlViewClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = svl_view_get_property;
  object_class->set_property = svl_view_set_property;
  object_class->finalize = svl_view_finalize;
  GTK_WIDGET_CLASS (klass)->map = svl_view_map;

  properties[PROP_SESSION] =
    g_param_spec_object ("session", NULL, NULL, SVL_TYPE_SESSION,
                         G_PARAM_WRITABLE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_STATIC_STRINGS);
  properties[PROP_PANES] = svl_readable_uint ("panes");
  properties[PROP_PATH] = svl_readable_string ("path");
  properties[PROP_SUMMARY] = svl_readable_string ("summary");
  properties[PROP_MODIFIED] = svl_readable_boolean ("modified");
  properties[PROP_CAN_SAVE] = svl_readable_boolean ("can-save");
  properties[PROP_CAN_UNDO] = svl_readable_boolean ("can-undo");
  properties[PROP_CAN_REDO] = svl_readable_boolean ("can-redo");
  g_object_class_install_properties (object_class, N_PROPS, properties);
}

static void
svl_view_init (SvlView *self)
{
  SvlViewPrivate *priv = private_of (self);

  priv->actions = g_simple_action_group_new ();
  priv->notices = g_object_ref_sink (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));
  for (gsize i = 0; i < G_N_ELEMENTS (priv->menus); i++)
    priv->menus[i] = g_menu_new ();
}

SvlSession *
svl_view_get_session (SvlView *self)
{
  return private_of (self)->session;
}

const SvlViewState *
svl_view_get_state (SvlView *self)
{
  return &private_of (self)->state;
}

void
svl_view_set_state (SvlView *self, const SvlViewState *state)
{
  SvlViewPrivate *priv = private_of (self);
  SvlViewState old = priv->state;
  g_autofree char *old_path = priv->path;
  g_autofree char *old_summary = priv->summary;

  priv->state = *state;
  priv->state.path = priv->path = g_strdup (state->path);
  priv->state.summary = priv->summary = g_strdup (state->summary);

  if (g_strcmp0 (priv->path, old_path) != 0) {
    if (priv->path && !svl_is_sample (priv->path))
      svl_recent_files_add (priv->path);
    g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_PATH]);
  }
  if (g_strcmp0 (priv->summary, old_summary) != 0)
    g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_SUMMARY]);
  for (guint id = PROP_MODIFIED; id < N_PROPS; id++)
    if (get_flag (&priv->state, id) != get_flag (&old, id))
      g_object_notify_by_pspec (G_OBJECT (self), properties[id]);
}

SvlPanes
svl_view_get_panes (SvlView *self)
{
  return private_of (self)->panes;
}

void
svl_view_set_panes (SvlView *self, SvlPanes panes)
{
  private_of (self)->panes = panes;
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_PANES]);
}

void
svl_view_add_actions_for (SvlView *self,
                          const GActionEntry *entries,
                          gsize n_entries,
                          gpointer data)
{
  g_action_map_add_action_entries (G_ACTION_MAP (private_of (self)->actions), entries,
                                   (int) n_entries, data);
}

void
svl_view_add_actions (SvlView *self, const GActionEntry *entries, gsize n_entries)
{
  svl_view_add_actions_for (self, entries, n_entries, self);
}

void
svl_view_bind_actions (SvlView *self, gpointer source, const char *property, ...)
{
  va_list names;

  va_start (names, property);
  for (const char *name; (name = va_arg (names, const char *));)
    g_object_bind_property (
      source, property,
      g_action_map_lookup_action (G_ACTION_MAP (private_of (self)->actions), name), "enabled",
      G_BINDING_SYNC_CREATE);
  va_end (names);
}

void
svl_view_set_action_enabled (SvlView *self, const char *name, gboolean enabled)
{
  GAction *action = g_action_map_lookup_action (G_ACTION_MAP (private_of (self)->actions), name);

  g_simple_action_set_enabled (G_SIMPLE_ACTION (action), enabled);
}

GActionGroup *
svl_view_get_actions (SvlView *self)
{
  return G_ACTION_GROUP (private_of (self)->actions);
}

GMenu *
svl_view_get_menu (SvlView *self, SvlMenuId id)
{
  return private_of (self)->menus[id];
}

GtkBox *
svl_view_get_notices (SvlView *self)
{
  return GTK_BOX (private_of (self)->notices);
}

static void
on_discard_answered (gpointer owner, const char *answer)
{
  if (g_str_equal (answer, "save"))
    svl_view_save (owner, FALSE);
  else
    stop_waiting (owner, g_str_equal (answer, "discard"));
}

static void
ask_about_edits (gpointer owner, gboolean all_made)
{
  SvlView *self = owner;
  SvlViewPrivate *priv = private_of (self);
  const SvlAnswer answers[] = {
    { "discard", _ ("_Discard"), SVL_ANSWER_DESTRUCTIVE },
    { "save", _ ("_Save"), SVL_ANSWER_SUGGESTED },
    { NULL },
  };
  const char *question = SVL_VIEW_GET_CLASS (self)->unsaved_question;
  g_autofree char *name = NULL;
  g_autofree char *body = NULL;

  if (priv->is_saving || !priv->waiting.proceed)
    return;
  /* Going on after a failure would hide the news of it. */
  if (!all_made || !priv->state.modified) {
    stop_waiting (self, all_made);
    return;
  }

  name = priv->path ? g_filename_display_basename (priv->path) : g_strdup (_ ("Untitled"));
  body = g_strdup_printf (
    _ ("“%s” has edits that are not saved. Discarded edits are lost for good."), name);
  svl_ask (GTK_WIDGET (self), _ ("Save Edits?"), question ? _ (question) : body, NULL, answers,
           on_discard_answered, self);
}

void
svl_view_confirm_discard (SvlView *self, SvlViewFunc proceed, gpointer data, GDestroyNotify destroy)
{
  SvlViewPrivate *priv = private_of (self);
  gboolean is_asking_soon = priv->waiting.proceed &&
                            svl_edit_queue_is_busy (svl_session_get_queue (priv->session));

  svl_typing_flush (priv->session);
  stop_waiting (self, FALSE);
  priv->waiting = (Continuation){ proceed, data, destroy };
  if (!is_asking_soon)
    svl_edit_queue_wait (svl_session_get_queue (priv->session), ask_about_edits, self);
}

void
svl_view_confirm_next_save (SvlView *self,
                            const SvlDocument *next,
                            SvlViewFunc proceed,
                            gpointer data,
                            GDestroyNotify destroy)
{
  GtkWidget *other = gtk_widget_get_first_child (gtk_widget_get_parent (GTK_WIDGET (self)));

  for (; other; other = gtk_widget_get_next_sibling (other)) {
    SvlViewClass *klass = SVL_VIEW_GET_CLASS (other);

    if (private_of (other)->state.modified && klass->loses_work_to &&
        klass->loses_work_to (SVL_VIEW (other), next)) {
      svl_view_confirm_discard (SVL_VIEW (other), proceed, data, destroy);
      return;
    }
  }
  proceed (self, data);
  destroy (data);
}

void
svl_view_save (SvlView *self, gboolean choose_path)
{
  SvlViewPrivate *priv = private_of (self);

  if (priv->is_saving) {
    priv->must_save_again = !choose_path;
    return;
  }

  priv->is_saving = TRUE;
  SVL_VIEW_GET_CLASS (self)->save (self, choose_path || !priv->path || svl_is_sample (priv->path));
}

void
svl_view_finish_save (SvlView *self, gboolean saved)
{
  SvlViewPrivate *priv = private_of (self);
  gboolean must_save_again = priv->must_save_again;

  priv->is_saving = priv->must_save_again = FALSE;
  if (!saved)
    stop_waiting (self, FALSE);
  else if (must_save_again && priv->state.modified)
    svl_view_save (self, FALSE);
  else if (priv->waiting.proceed) /* There may have been edits during the write. */
    svl_edit_queue_wait (svl_session_get_queue (priv->session), ask_about_edits, self);
}
