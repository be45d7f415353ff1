#include "sizes/exporter.h"

#include <glib/gi18n.h>

#include "shell/save-snapshot.h"
#include "widgets/dialogs.h"

struct _SvlExporter {
  GObject parent_instance;

  SvlView *view;
  GMenu *menu;
  SvlForm chosen_form;
};

typedef struct {
  SvlSaveSnapshot *revision;
  SvlForm form;
  char *path;
  guint64 size;
} Export;

G_DEFINE_FINAL_TYPE (SvlExporter, svl_exporter, G_TYPE_OBJECT)

static SvlSession *
get_session (SvlExporter *self)
{
  return svl_view_get_session (self->view);
}

static gpointer
run_export (gpointer input, const SvlProgress *progress, GError **error)
{
  Export *export = input;

  return svl_save_file_export (export->revision->file, export->revision->document, export->form,
                               export->path, progress, &export->size, NULL, error)
           ? export
           : NULL;
}

static void
on_exported (gpointer self, gpointer input, gpointer result, const GError *error)
{
  const Export *export = input;
  g_autofree char *name = g_filename_display_basename (export->path);
  g_autofree char *size = g_format_size (export->size);

  if (error)
    svl_request_report (get_session (self), _ ("Could Not Export the Save"), error);
  else if (svl_form_drops_layout (export->form, export->revision->file))
    svl_request_toast (get_session (self), _ ("Exported “%s” (%s), without layout or comments"),
                       name, size);
  else
    svl_request_toast (get_session (self), _ ("Exported “%s” (%s)"), name, size);
}

static void
free_export (gpointer data)
{
  Export *export = data;

  svl_save_snapshot_free (export->revision);
  g_free (export->path);
  g_free (export);
}

static const SvlJobType export_job = {
  .run = run_export,
  .done = on_exported,
  .free_input = free_export,
  .must_finish = TRUE,
};

void
svl_exporter_write (SvlExporter *self, SvlForm form, const char *path)
{
  SvlSession *session = get_session (self);
  Export *export = g_new (Export, 1);

  svl_typing_flush (session);
  *export = (Export){ svl_save_snapshot_new (session), form, g_strdup (path) };
  svl_jobs_start (svl_session_get_jobs (session), &export_job, self, _ ("Exporting…"), export);
}

static void
on_chosen (gpointer owner, const char *path)
{
  SvlExporter *self = owner;

  if (path)
    svl_exporter_write (self, self->chosen_form, path);
}

static void
on_export (GSimpleAction *action, GVariant *form, gpointer view)
{
  SvlSession *session = svl_view_get_session (view);
  SvlExporter *self = svl_service_lookup (session, SVL_TYPE_EXPORTER);
  g_autofree char *path = NULL;

  self->chosen_form = MIN (g_variant_get_uint32 (form), SVL_N_FORMS - 1);
  path = svl_save_file_suggest_path (svl_session_get_file (session), self->chosen_form);
  svl_choose (view, SVL_CHOOSE_DESTINATION, _ ("Export As"), path, on_chosen, self);
}

/* A second export would drop the news of how the first one ended. */
static void
on_state_changed (SvlView *view)
{
  SvlSession *session = svl_view_get_session (view);
  SvlExporter *self = svl_service_lookup (session, SVL_TYPE_EXPORTER);
  SvlSaveFile *file = svl_session_get_file (session);
  SvlJobs *jobs = svl_session_get_jobs (session);

  svl_view_set_action_enabled (view, "export",
                               file && !svl_save_file_get_damage (file) &&
                                 !svl_jobs_is_running (jobs, &export_job, self));
}

static void
add_item (SvlExporter *self, SvlForm form, const char *label)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

  g_menu_item_set_action_and_target (item, "sizes.export", "u", form);
  g_menu_append_item (self->menu, item);
}

SvlExporter *
svl_exporter_attach (SvlView *view)
{
  static const GActionEntry actions[] = { { "export", on_export, "u" } };
  g_autoptr (SvlExporter) self = g_object_new (SVL_TYPE_EXPORTER, NULL);
  SvlSession *session = svl_view_get_session (view);

  self->view = view;
  svl_service_attach (session, self);
  svl_view_add_actions (view, actions, G_N_ELEMENTS (actions));
  g_menu_append_submenu (svl_view_get_menu (view, SVL_MENU_PRIMARY), _ ("_Export As"),
                         G_MENU_MODEL (self->menu));

  g_signal_connect_object (session, "opened", G_CALLBACK (on_state_changed), view,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (svl_session_get_jobs (session), "changed", G_CALLBACK (on_state_changed),
                           view, G_CONNECT_SWAPPED);
  on_state_changed (view);
  return self;
}

GMenuModel *
svl_exporter_get_menu (SvlExporter *self)
{
  return G_MENU_MODEL (self->menu);
}

static void
svl_exporter_finalize (GObject *object)
{
  g_object_unref (SVL_EXPORTER (object)->menu);

  G_OBJECT_CLASS (svl_exporter_parent_class)->finalize (object);
}

static void
svl_exporter_class_init (SvlExporterClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = svl_exporter_finalize;
}

static void
svl_exporter_init (SvlExporter *self)
{
  self->menu = g_menu_new ();
  add_item (self, SVL_FORM_TEXT, _ ("_Text…"));
  add_item (self, SVL_FORM_BINARY, _ ("_Binary…"));
  add_item (self, SVL_FORM_COMPRESSED, _ ("_Compressed Binary…"));
}
