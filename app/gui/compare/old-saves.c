#include "compare/old-saves.h"

#include <glib/gi18n.h>

#include "widgets/backup-picker.h"
#include "widgets/dialogs.h"

struct _SvlOldSaves {
  GObject parent_instance;

  SvlView *view;
  SvlSession *session;
  SvlCompare *compare;

  char *path;             /* Of the session's save, */
  SvlDocument *on_disk;   /* what was last read from there or written, */
  SvlDocument *earlier;   /* and what that was before the save was last reloaded. */
  gboolean awaits_reload; /* The next reload is to be compared with what it replaces. */
};

G_DEFINE_FINAL_TYPE (SvlOldSaves, svl_old_saves, G_TYPE_OBJECT)

typedef struct {
  char *path;
  char *name;
  SvlSaveFile *model;
} Opening;

static gpointer
open_old (gpointer input, const SvlProgress *progress, GError **error)
{
  const Opening *opening = input;
  SvlOpenOptions options = svl_save_file_get_open_options (opening->model);

  return svl_save_file_open (opening->path, &options, progress, error);
}

static void
on_old_opened (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  SvlOldSaves *self = owner;
  const Opening *opening = input;
  g_autoptr (SvlSaveFile) file = result;

  if (!file) {
    svl_request_report (self->session, _ ("Could Not Compare"), error);
    return;
  }

  if (svl_save_file_get_damage (file))
    svl_request_toast (self->session, _ ("“%s” is damaged, so only its start is compared"),
                       opening->name);
  svl_compare_start (self->compare, svl_save_file_get_document (file), opening->name);
}

static void
free_opening (gpointer data)
{
  Opening *opening = data;

  g_free (opening->path);
  g_free (opening->name);
  svl_save_file_unref (opening->model);
  g_free (opening);
}

static const SvlJobType open_job = {
  .run = open_old,
  .done = on_old_opened,
  .free_input = free_opening,
  .free_result = (GDestroyNotify) svl_save_file_unref,
};

/* Calls the old save @name, or for NULL by the name of its file. */
static void
start_with_file (SvlOldSaves *self, const char *path, const char *name)
{
  Opening opening = { g_strdup (path), name ? g_strdup (name) : g_filename_display_basename (path),
                      svl_save_file_ref (svl_session_get_file (self->session)) };

  self->awaits_reload = FALSE;
  svl_jobs_start (svl_session_get_jobs (self->session), &open_job, self,
                  _ ("Opening the other save…"), g_memdup2 (&opening, sizeof opening));
}

static void
start_with_earlier (SvlOldSaves *self)
{
  svl_jobs_drop (svl_session_get_jobs (self->session), &open_job, self);
  /* Translators: it ends a sentence such as “3 changes since …”. */
  svl_compare_start (self->compare, self->earlier, _ ("the previous version"));
}

static void
stop (SvlOldSaves *self)
{
  svl_jobs_drop (svl_session_get_jobs (self->session), &open_job, self);
  self->awaits_reload = FALSE;
  svl_compare_stop (self->compare);
}

static void
remember_file (SvlOldSaves *self)
{
  g_free (self->path);
  self->path = g_strdup (svl_save_file_get_path (svl_session_get_file (self->session)));
  g_clear_pointer (&self->on_disk, svl_document_unref);
  self->on_disk = svl_document_ref (svl_session_get_saved_document (self->session));
}

static void
on_opened (SvlOldSaves *self)
{
  const char *path = svl_save_file_get_path (svl_session_get_file (self->session));
  gboolean follows_reloads =
    self->awaits_reload || (self->earlier && self->earlier == svl_compare_get_old (self->compare));

  self->awaits_reload = FALSE;
  svl_free_on_worker (g_steal_pointer (&self->earlier), (GDestroyNotify) svl_document_unref);
  if (g_strcmp0 (path, self->path) == 0)
    self->earlier = g_steal_pointer (&self->on_disk);
  svl_view_set_action_enabled (self->view, "compare-earlier", self->earlier != NULL);

  if (!self->earlier)
    stop (self);
  else if (follows_reloads)
    start_with_earlier (self);
}

static void
on_file_chosen (gpointer self, const char *path)
{
  if (path)
    start_with_file (self, path, NULL);
}

static void
on_compare (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SvlOldSaves *self = data;

  svl_choose (GTK_WIDGET (self->view), SVL_CHOOSE_FILE, _ ("Compare With an Older Save"),
              self->path, on_file_chosen, self);
}

static void
on_compare_path (GSimpleAction *action, GVariant *path, gpointer self)
{
  start_with_file (self, g_variant_get_bytestring (path), NULL);
}

static void
on_backup_picked (gpointer self, const char *path)
{
  /* Translators: it ends a sentence such as “3 changes since …”. */
  start_with_file (self, path, _ ("the backup"));
}

static void
on_compare_backup (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SvlOldSaves *self = data;

  svl_pick_backup (GTK_WIDGET (self->view), self->path, _ ("Compare With a Backup"),
                   _ ("Each is the file as it was until the time shown."), _ ("C_ompare"),
                   on_backup_picked, self);
}

static void
on_compare_earlier (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  start_with_earlier (self);
}

static void
on_reload_and_compare (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SvlOldSaves *self = data;

  self->awaits_reload = TRUE;
  gtk_widget_activate_action (GTK_WIDGET (self->view), "browse.reload", NULL);
}

static void
on_stop (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  stop (self);
}

static void
svl_old_saves_finalize (GObject *object)
{
  SvlOldSaves *self = SVL_OLD_SAVES (object);

  g_free (self->path);
  g_clear_pointer (&self->on_disk, svl_document_unref);
  g_clear_pointer (&self->earlier, svl_document_unref);

  G_OBJECT_CLASS (svl_old_saves_parent_class)->finalize (object);
}

static void
svl_old_saves_class_init (SvlOldSavesClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = svl_old_saves_finalize;
}

static void
svl_old_saves_init (SvlOldSaves *self)
{
}

SvlOldSaves *
svl_old_saves_new (SvlView *view, SvlCompare *compare)
{
  static const GActionEntry actions[] = {
    { "compare", on_compare },
    { "compare-backup", on_compare_backup },
    { "compare-earlier", on_compare_earlier },
    { "compare-path", on_compare_path, "ay" },
    { "reload-and-compare", on_reload_and_compare },
    { "stop-comparing", on_stop },
  };
  SvlOldSaves *self = g_object_new (SVL_TYPE_OLD_SAVES, NULL);
  GMenu *menu = svl_view_get_menu (view, SVL_MENU_PRIMARY);

  self->view = view;
  self->session = svl_view_get_session (view);
  self->compare = compare;
  svl_session_observe (self->session, "opened", G_CALLBACK (on_opened), self);
  svl_session_observe (self->session, "notify::saved-document", G_CALLBACK (remember_file), self);

  svl_view_add_actions_for (view, actions, G_N_ELEMENTS (actions), self);
  svl_view_bind_actions (view, self->session, "has-save", "compare", "compare-backup",
                         "compare-path", NULL);
  svl_view_bind_actions (view, compare, "active", "stop-comparing", NULL);
  svl_view_set_action_enabled (view, "compare-earlier", FALSE);

  g_menu_append (menu, _ ("_Compare With…"), "sizes.compare");
  g_menu_append (menu, _ ("Compare With a _Backup…"), "sizes.compare-backup");
  g_menu_append (menu, _ ("Compare With the _Previous Version"), "sizes.compare-earlier");
  return self;
}
