#include "travel/world-file.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "inspect/scan/scan.h"
#include "inspect/travel/world-open.h"
#include "inspect/travel/world-writer.h"
#include "widgets/changed-file.h"

struct _SvlWorldFile {
  SvlViewPart parent_instance;

  SvlJourney *journey;
  char *path;
  SvlWorldOrigin origin;
  SvlFileStamp stamp;
  SvlWorld *saved_world;
};

G_DEFINE_FINAL_TYPE (SvlWorldFile, svl_world_file, SVL_TYPE_VIEW_PART)

static guint changed_signal;

/* A world on its way from or to a file. */
typedef struct {
  char *path;
  SvlWorld *world;
  SvlProject *project;
  SvlWorldOrigin origin;
  SvlFileStamp stamp;
  gboolean expects_stamp; /* A write fails unless the file still has @stamp. */
  GArray *route;
  char *route_name;
  SvlFolderKind folder_kind; /* Of a folder that turns out to be no project. */
} Transfer;

static Transfer *
transfer_new (const char *path, SvlWorld *taken_world)
{
  Transfer *transfer = g_new0 (Transfer, 1);

  transfer->path = g_strdup (path);
  transfer->world = taken_world;
  return transfer;
}

static void
transfer_free (gpointer data)
{
  Transfer *transfer = data;

  g_clear_pointer (&transfer->world, svl_world_unref);
  g_clear_pointer (&transfer->project, svl_project_unref);
  g_clear_pointer (&transfer->route, g_array_unref);
  g_free (transfer->path);
  g_free (transfer->route_name);
  g_free (transfer);
}

static void
adopt_file (SvlWorldFile *self, Transfer *transfer)
{
  g_free (self->path);
  g_clear_pointer (&self->saved_world, svl_world_unref);
  self->path = g_strdup (transfer->path);
  self->origin = transfer->origin;
  self->stamp = transfer->stamp;
  self->saved_world = svl_world_ref (transfer->world);
}

/* The route of the same name beside the world, if there is one. */
static void
find_route (Transfer *transfer, const SvlProgress *progress)
{
  g_autofree char *path = svl_dup_sibling_path (transfer->path, SVL_ROUTE_EXTENSION);
  g_autoptr (GError) error = NULL;

  if (g_file_test (path, G_FILE_TEST_IS_REGULAR))
    transfer->route = svl_route_open (path, transfer->world, progress, NULL, &error);
  if (error)
    g_ptr_array_add (transfer->world->warnings, g_strdup (error->message));

  transfer->route_name = g_filename_display_basename (path);
}

static gpointer
read_world (gpointer input, const SvlProgress *progress, GError **error)
{
  Transfer *transfer = input;

  svl_file_stamp_read (transfer->path, &transfer->stamp);
  transfer->world =
    svl_world_open (transfer->path, progress, &transfer->origin, &transfer->project, error);
  if (!transfer->world) {
    if (g_file_test (transfer->path, G_FILE_TEST_IS_DIR) &&
        g_error_matches (*error, SVL_ERROR, SVL_ERROR_UNKNOWN_FORMAT))
      transfer->folder_kind = svl_folder_guess_kind (transfer->path, progress);
    return NULL;
  }

  find_route (transfer, progress);
  return transfer;
}

/* A folder that is no project may be something that Browse can show. */
static void
turn_down (SvlWorldFile *self, const Transfer *transfer, const GError *error)
{
  GtkWidget *view = GTK_WIDGET (svl_view_part_get_view (self));

  if (transfer->folder_kind == SVL_FOLDER_SAVES)
    gtk_widget_activate_action (view, "browse.list-saves", "^ay", transfer->path);
  else if (transfer->folder_kind == SVL_FOLDER_LOOSE_JSON)
    svl_request_open_save (svl_view_part_get_session (self), transfer->path);
  else
    svl_request_report (svl_view_part_get_session (self), _ ("Could Not Open the World"), error);
}

static void
on_read (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  SvlWorldFile *self = owner;
  Transfer *transfer = input;

  if (!error) {
    adopt_file (self, transfer);
    svl_journey_open (self->journey, transfer->world, transfer->project, transfer->route,
                      transfer->route_name);
  }
  g_signal_emit (self, changed_signal, 0);
  if (error)
    turn_down (self, transfer, error);
}

static const SvlJobType read_job = { read_world, on_read, transfer_free };

void
svl_world_file_open (SvlWorldFile *self, const char *path)
{
  svl_jobs_start (svl_view_part_get_jobs (self), &read_job, self, _ ("Reading the world…"),
                  transfer_new (path, NULL));
  g_signal_emit (self, changed_signal, 0);
}

static gpointer
write_world (gpointer input, const SvlProgress *progress, GError **error)
{
  Transfer *transfer = input;
  const SvlFileStamp *expected = transfer->expects_stamp ? &transfer->stamp : NULL;

  return svl_world_save (transfer->world, transfer->path, expected, &transfer->stamp, error)
           ? transfer
           : NULL;
}

static void on_conflict_answered (gpointer owner, const char *answer);

static void
on_written (gpointer owner, gpointer transfer, gpointer result, const GError *error)
{
  SvlWorldFile *self = owner;
  SvlView *view = svl_view_part_get_view (self);

  if (((Transfer *) transfer)->expects_stamp &&
      g_error_matches (error, SVL_ERROR, SVL_ERROR_CHANGED_ON_DISK)) {
    svl_ask_about_changed_file (GTK_WIDGET (view), self->path, FALSE, on_conflict_answered, self);
    return;
  }

  if (error)
    svl_request_report (svl_view_get_session (view), _ ("Could Not Save the World"), error);
  else
    adopt_file (self, transfer);
  g_signal_emit (self, changed_signal, 0);
  svl_view_finish_save (view, !error);
}

static const SvlJobType write_job = { write_world, on_written, transfer_free, .must_finish = TRUE };

static void
start_write (SvlWorldFile *self, const char *path, gboolean expects_stamp)
{
  Transfer *transfer = transfer_new (path, svl_world_ref (svl_journey_get_world (self->journey)));

  transfer->stamp = self->stamp;
  transfer->expects_stamp = expects_stamp;
  svl_jobs_start (svl_view_part_get_jobs (self), &write_job, self, _ ("Saving the world…"),
                  transfer);
}

static void
overwrite (gpointer self, const char *path)
{
  if (path)
    start_write (self, path, FALSE);
  else
    svl_view_finish_save (svl_view_part_get_view (self), FALSE);
}

static void
on_conflict_answered (gpointer owner, const char *answer)
{
  SvlWorldFile *self = owner;

  if (g_str_equal (answer, "save-as"))
    svl_world_file_save (self, TRUE);
  else
    overwrite (self, g_str_equal (answer, "overwrite") ? self->path : NULL);
}

void
svl_world_file_save (SvlWorldFile *self, gboolean choose_path)
{
  gboolean is_world_file = self->origin == SVL_WORLD_FROM_FILE;
  g_autofree char *path = is_world_file ? g_strdup (self->path)
                                        : svl_dup_sibling_path (self->path, SVL_WORLD_EXTENSION);

  if (is_world_file && !choose_path)
    start_write (self, path, TRUE);
  else
    svl_choose (GTK_WIDGET (svl_view_part_get_view (self)), SVL_CHOOSE_DESTINATION,
                _ ("Save World"), path, overwrite, self);
}

static void
on_created (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  SvlWorldFile *self = owner;
  Transfer *transfer = input;
  g_autoptr (GArray) route = svl_route_new ();

  if (error) {
    svl_request_report (svl_view_part_get_session (self), _ ("Could Not Create the World"), error);
    return;
  }

  adopt_file (self, transfer);
  svl_journey_open (self->journey, transfer->world, NULL, route, _ ("Your Route"));
  svl_journey_set_editing (self->journey, TRUE);
  g_signal_emit (self, changed_signal, 0);
  svl_request_show_view (svl_view_part_get_session (self), "scenes");
}

static const SvlJobType create_job = { write_world, on_created, transfer_free,
                                       .must_finish = TRUE };

static void
create_at (gpointer self, const char *path)
{
  if (path)
    svl_jobs_start (svl_view_part_get_jobs (self), &create_job, self, NULL,
                    transfer_new (path, svl_world_new_starter ()));
}

static void
choose_new_path (SvlView *view, gpointer self)
{
  g_autofree char *name = g_strconcat (_ ("Untitled"), SVL_WORLD_EXTENSION, NULL);
  g_autofree char *path = g_build_filename (g_get_home_dir (), name, NULL);

  svl_choose (GTK_WIDGET (view), SVL_CHOOSE_DESTINATION, _ ("New World"), path, create_at, self);
}

static void
new_world (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  svl_view_confirm_discard (svl_view_part_get_view (self), choose_new_path, self, NULL);
}

const char *
svl_world_file_get_path (SvlWorldFile *self)
{
  return self->path;
}

gboolean
svl_world_file_is_modified (SvlWorldFile *self)
{
  return svl_journey_get_world (self->journey) != self->saved_world;
}

gboolean
svl_world_file_is_reading (SvlWorldFile *self)
{
  return svl_jobs_is_running (svl_view_part_get_jobs (self), &read_job, self);
}

static void
svl_world_file_finalize (GObject *object)
{
  SvlWorldFile *self = SVL_WORLD_FILE (object);

  g_clear_pointer (&self->saved_world, svl_world_unref);
  g_object_unref (self->journey);
  g_free (self->path);
  G_OBJECT_CLASS (svl_world_file_parent_class)->finalize (object);
}

static void
svl_world_file_class_init (SvlWorldFileClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = svl_world_file_finalize;
  changed_signal = g_signal_new ("changed", SVL_TYPE_WORLD_FILE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
svl_world_file_init (SvlWorldFile *self)
{
}

SvlWorldFile *
svl_world_file_new (SvlView *view, SvlJourney *journey)
{
  static const GActionEntry entries[] = { { "new-world", new_world } };
  SvlWorldFile *self = svl_view_part_new (SVL_TYPE_WORLD_FILE, view);

  self->journey = g_object_ref (journey);
  svl_view_part_add_actions (self, entries, G_N_ELEMENTS (entries));
  g_menu_append (svl_view_get_menu (view, SVL_MENU_OPEN), _ ("_New World…"), "scenes.new-world");
  return self;
}
