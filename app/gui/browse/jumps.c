#include "browse/jumps.h"

#include "shell/addin.h"

struct _SvlJumps {
  GObject parent_instance;

  SvlView *view;
  SvlSession *session;
  SvlNode selection;
  SvlNode previous_selection;
  GArray *starts; /* Of SvlNode. */
};

G_DEFINE_FINAL_TYPE (SvlJumps, svl_jumps, G_TYPE_OBJECT)

/* The key for Back belongs to whichever view is on screen. */
static void
update_actions (SvlJumps *self)
{
  svl_view_set_action_enabled (
    self->view, "back", self->starts->len > 0 && gtk_widget_get_mapped (GTK_WIDGET (self->view)));
}

void
svl_jumps_note (SvlJumps *self)
{
  if (self->previous_selection != SVL_NO_NODE)
    g_array_append_val (self->starts, self->previous_selection);
  self->previous_selection = SVL_NO_NODE;
  update_actions (self);
}

static void
on_selection_changed (SvlJumps *self)
{
  self->previous_selection = self->selection;
  self->selection = svl_session_get_selection (self->session);
}

static void
forget (SvlJumps *self)
{
  g_array_set_size (self->starts, 0);
  self->selection = self->previous_selection = SVL_NO_NODE;
  update_actions (self);
}

static void
on_back (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SvlJumps *self = data;
  SvlNode node = g_array_index (self->starts, SvlNode, self->starts->len - 1);

  g_array_set_size (self->starts, self->starts->len - 1);
  svl_session_select (self->session, node);
  self->previous_selection = SVL_NO_NODE;
  svl_request_reveal (self->session, node);
}

static void
on_follow (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SvlJumps *self = data;
  g_auto (SvlDecoration) decoration;

  svl_decoration_init (&decoration, self->session, svl_session_get_selection (self->session));
  if (decoration.target != SVL_NO_NODE)
    svl_request_reveal (self->session, decoration.target);
}

static void
svl_jumps_finalize (GObject *object)
{
  g_array_unref (SVL_JUMPS (object)->starts);

  G_OBJECT_CLASS (svl_jumps_parent_class)->finalize (object);
}

static void
svl_jumps_class_init (SvlJumpsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = svl_jumps_finalize;
}

static void
svl_jumps_init (SvlJumps *self)
{
  self->starts = g_array_new (FALSE, FALSE, sizeof (SvlNode));
}

SvlJumps *
svl_jumps_new (SvlView *view)
{
  static const GActionEntry actions[] = { { "back", on_back }, { "follow", on_follow } };
  SvlJumps *self = g_object_new (SVL_TYPE_JUMPS, NULL);

  self->view = view;
  self->session = svl_view_get_session (view);
  svl_view_add_actions_for (view, actions, G_N_ELEMENTS (actions), self);
  svl_view_bind_actions (view, self->session, "has-selection", "follow", NULL);
  svl_session_observe (self->session, "opened", G_CALLBACK (forget), self);
  svl_session_observe (self->session, "notify::selection", G_CALLBACK (on_selection_changed), self);
  g_signal_connect_object (view, "map", G_CALLBACK (update_actions), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (view, "unmap", G_CALLBACK (update_actions), self, G_CONNECT_SWAPPED);
  forget (self);
  return self;
}
