#include "load/trace-menu.h"

#include <glib/gi18n.h>

#include "load/trace-watch.h"
#include "widgets/dialogs.h"

struct _SvlTraceMenu {
  SvlViewPart parent_instance;

  SvlTraceWatch *watch;
  SvlNotice *remarks;
  SvlNotice *following;
};

G_DEFINE_FINAL_TYPE (SvlTraceMenu, svl_trace_menu, SVL_TYPE_VIEW_PART)

static void
on_trace_chosen (gpointer self, const char *path)
{
  if (!path)
    return;

  svl_request_show_view (svl_view_part_get_session (self), "load");
  svl_trace_watch_open (SVL_TRACE_MENU (self)->watch, path);
}

static void
open_trace (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  svl_choose (GTK_WIDGET (svl_view_part_get_view (self)), SVL_CHOOSE_FILE, _ ("Open Trace"),
              svl_trace_watch_get_path (SVL_TRACE_MENU (self)->watch), on_trace_chosen, self);
}

static void
close_trace (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  svl_trace_watch_close (SVL_TRACE_MENU (self)->watch);
}

static void
use_as_route (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  svl_request_show_view (svl_view_part_get_session (self), "scenes");
  gtk_widget_activate_action (GTK_WIDGET (svl_view_part_get_view (self)), "scenes.take-route",
                              "^ay", svl_trace_watch_get_path (SVL_TRACE_MENU (self)->watch));
}

static void
change_following (GSimpleAction *action, GVariant *follows, gpointer self)
{
  g_simple_action_set_state (action, follows);
  svl_trace_watch_set_follows (SVL_TRACE_MENU (self)->watch, g_variant_get_boolean (follows));
}

static char *
join_remarks (const SvlTraceFile *file)
{
  GString *text = g_string_new (file->damage);

  for (guint i = 0; i < file->warnings->len; i++)
    g_string_append_printf (text, "%s%s", text->len > 0 ? " " : "",
                            (const char *) g_ptr_array_index (file->warnings, i));
  return g_string_free (text, text->len == 0);
}

static void
show_notices (SvlTraceMenu *self)
{
  const SvlTraceFile *file = svl_trace_watch_get_file (self->watch);
  gboolean is_live = svl_trace_watch_is_live (self->watch);
  g_autofree char *remarks = file && !is_live ? join_remarks (file) : NULL;

  svl_notice_set_text (self->remarks, remarks);
  svl_notice_set_text (self->following,
                       is_live ? _ ("Following the trace as the game writes it.") : NULL);
}

static void
on_trace_changed (SvlTraceMenu *self, SvlTraceChange change)
{
  const SvlProfile *samples = svl_trace_watch_get_samples (self->watch);
  guint32 n_visits = 0;

  if (samples)
    svl_profile_get_visits (samples, &n_visits);
  svl_view_set_action_enabled (svl_view_part_get_view (self), "close-trace", samples != NULL);
  svl_view_set_action_enabled (svl_view_part_get_view (self), "route", n_visits > 0);
  if (change != SVL_TRACE_GREW)
    show_notices (self);
}

static void
svl_trace_menu_class_init (SvlTraceMenuClass *klass)
{
}

static void
svl_trace_menu_init (SvlTraceMenu *self)
{
}

SvlTraceMenu *
svl_trace_menu_new (SvlView *view)
{
  static const GActionEntry entries[] = {
    { "open-trace", open_trace },
    { "close-trace", close_trace },
    { "route", use_as_route },
    { "follow", NULL, NULL, "true", change_following },
  };
  SvlTraceMenu *self = svl_view_part_new (SVL_TYPE_TRACE_MENU, view);

  svl_view_part_add_actions (self, entries, G_N_ELEMENTS (entries));
  g_menu_append (svl_view_get_menu (view, SVL_MENU_OPEN), _ ("Open _Trace…"), "load.open-trace");

  self->remarks = svl_view_add_warning_notice (view);
  self->following = svl_notice_new ("media-record-symbolic");
  svl_notice_add_button (self->following, _ ("Stop Following"), "load.follow");
  gtk_box_append (svl_view_get_notices (view), GTK_WIDGET (self->following));

  self->watch = svl_trace_watch_get (svl_view_get_session (view));
  g_signal_connect_object (self->watch, "changed", G_CALLBACK (on_trace_changed), self,
                           G_CONNECT_SWAPPED);
  on_trace_changed (self, SVL_TRACE_OPENED);
  return self;
}
