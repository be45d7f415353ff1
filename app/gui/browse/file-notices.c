#include "browse/file-notices.h"

#include <glib/gi18n.h>

#include "base/safe-write.h"
#include "repair/repair-dialog.h"
#include "widgets/notice.h"

/* A game writes in bursts, so the file is looked at once it has been quiet this long. */
#define QUIET_MS 400

struct _SvlFileNotices {
  GtkBox parent_instance;

  SvlNotice *damage_notice;
  SvlNotice *rewrite_notice;
  SvlNotice *warning_notice;
  SvlNotice *edit_notice;

  SvlSession *session;
  SvlSaveWriter *writer;
  GFileMonitor *monitor;
  guint monitor_timeout;
};

G_DEFINE_FINAL_TYPE (SvlFileNotices, svl_file_notices, GTK_TYPE_BOX)

static gboolean
check_disk (gpointer data)
{
  SvlFileNotices *self = data;
  SvlSaveFile *file = svl_session_get_file (self->session);
  const char *text = NULL;

  if (svl_save_writer_is_writing (self->writer))
    return G_SOURCE_CONTINUE;

  if (!g_file_test (svl_save_file_get_path (file), G_FILE_TEST_EXISTS))
    text = _ ("The file has been moved or deleted.");
  else if (svl_save_file_changed_on_disk (file))
    text = _ ("Another program has rewritten this file.");

  svl_notice_set_text (self->rewrite_notice, text);
  self->monitor_timeout = 0;
  return G_SOURCE_REMOVE;
}

static void
on_disk_changed (SvlFileNotices *self)
{
  g_clear_handle_id (&self->monitor_timeout, g_source_remove);
  self->monitor_timeout = g_timeout_add (QUIET_MS, check_disk, self);
}

static void
stop_watching (SvlFileNotices *self)
{
  if (self->monitor)
    g_file_monitor_cancel (self->monitor);
  g_clear_object (&self->monitor);
  g_clear_handle_id (&self->monitor_timeout, g_source_remove);
}

static void
watch (SvlFileNotices *self)
{
  g_autofree char *path =
    svl_resolve_path (svl_save_file_get_path (svl_session_get_file (self->session)));
  g_autoptr (GFile) file = g_file_new_for_path (path);

  stop_watching (self);
  svl_notice_set_text (self->rewrite_notice, NULL);

  self->monitor = g_file_monitor (file, G_FILE_MONITOR_NONE, NULL, NULL);
  if (self->monitor)
    g_signal_connect_object (self->monitor, "changed", G_CALLBACK (on_disk_changed), self,
                             G_CONNECT_SWAPPED);

  /* It may have changed while it was being read. */
  on_disk_changed (self);
}

static void
on_opened (SvlFileNotices *self)
{
  SvlSaveFile *file = svl_session_get_file (self->session);
  g_autofree char *damage = svl_save_file_dup_damage_message (file);
  g_autofree char *warnings = g_strjoinv (" ", (char **) svl_save_file_get_warnings (file));

  svl_notice_set_text (self->damage_notice, damage);
  svl_notice_set_text (self->warning_notice, *warnings ? warnings : NULL);
}

static void
hide_notice (SvlNotice *notice)
{
  svl_notice_set_text (notice, NULL);
}

static void
on_show_damage (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SvlFileNotices *self = data;
  SvlSaveFile *file = svl_session_get_file (self->session);
  const SvlDamage *damage = svl_save_file_get_damage (file);

  if (damage)
    svl_request_reveal (self->session,
                        damage->node != SVL_NO_NODE
                          ? damage->node
                          : svl_document_get_root (svl_save_file_get_document (file)));
}

static void
on_repair (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SvlFileNotices *self = data;

  svl_repair_dialog_present (GTK_WIDGET (self), self->session);
}

static SvlNotice *
add_notice (SvlFileNotices *self, const char *icon, const char *style)
{
  SvlNotice *notice = svl_notice_new (icon);

  if (style)
    gtk_widget_add_css_class (GTK_WIDGET (notice), style);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (notice));
  return notice;
}

static void
svl_file_notices_dispose (GObject *object)
{
  stop_watching (SVL_FILE_NOTICES (object));

  G_OBJECT_CLASS (svl_file_notices_parent_class)->dispose (object);
}

static void
svl_file_notices_class_init (SvlFileNoticesClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = svl_file_notices_dispose;
}

static void
svl_file_notices_init (SvlFileNotices *self)
{
  GtkWidget *keep;

  self->damage_notice = add_notice (self, "dialog-warning-symbolic", "error");
  svl_notice_add_button (self->damage_notice, _ ("Show _Where"), "browse.show-damage");
  svl_notice_add_button (self->damage_notice, _ ("Re_pair…"), "browse.repair");

  self->rewrite_notice = add_notice (self, "view-refresh-symbolic", "warning");
  keep = svl_notice_add_button (self->rewrite_notice, _ ("Reload and _Keep Edits"),
                                "browse.reload-with-edits");
  g_object_bind_property (keep, "sensitive", keep, "visible", G_BINDING_SYNC_CREATE);
  svl_notice_add_button (self->rewrite_notice, _ ("_Reload"), "browse.reload");
  svl_notice_add_button (self->rewrite_notice, _ ("Show _Changes"), "sizes.reload-and-compare");
  svl_notice_add_close_button (self->rewrite_notice);

  self->warning_notice = add_notice (self, "dialog-information-symbolic", NULL);
  svl_notice_add_close_button (self->warning_notice);

  self->edit_notice = add_notice (self, "dialog-warning-symbolic", "warning");
  svl_notice_add_button (self->edit_notice, _ ("_Undo"), "win.undo");
  svl_notice_add_close_button (self->edit_notice);
}

SvlFileNotices *
svl_file_notices_new (SvlView *view, SvlSaveWriter *writer)
{
  static const GActionEntry actions[] = { { "repair", on_repair },
                                          { "show-damage", on_show_damage } };
  SvlFileNotices *self =
    g_object_new (SVL_TYPE_FILE_NOTICES, "orientation", GTK_ORIENTATION_VERTICAL, NULL);

  self->session = svl_view_get_session (view);
  self->writer = writer;
  svl_view_add_actions_for (view, actions, G_N_ELEMENTS (actions), self);
  svl_view_bind_actions (view, self->session, "has-save", "repair", "show-damage", NULL);
  svl_session_observe (self->session, "opened", G_CALLBACK (on_opened), self);
  svl_session_observe (self->session, "notify::file", G_CALLBACK (watch), self);
  svl_session_observe (self->session, "notify::document", G_CALLBACK (hide_notice),
                       self->edit_notice);
  return self;
}

void
svl_file_notices_warn (SvlFileNotices *self, const char *text)
{
  svl_notice_set_text (self->edit_notice, text);
}
