/* Opens, creates and saves the world. */

#include "travel/scenes-private.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "inspect/scan/scan.h"
#include "inspect/travel/world-writer.h"
#include "shell/window.h"
#include "widgets/dialogs.h"

#define WORLD_EXTENSION ".world"

/* A world on its way from or to a file. */
typedef struct {
  char *path;
  SvlWorld *world;
  SvlProject *project;
  SvlWorldOrigin origin;
  SvlFileStamp stamp;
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

char *
svl_scenes_view_dup_sibling (const char *path, const char *extension)
{
  const char *dot = strrchr (path, '.');
  gsize length = dot && !strchr (dot, G_DIR_SEPARATOR) ? (gsize) (dot - path) : strlen (path);

  return g_strdup_printf ("%.*s%s", (int) length, path, extension);
}

static void
adopt_file (SvlScenesView *self, Transfer *transfer)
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
  g_autofree char *path = svl_scenes_view_dup_sibling (transfer->path, SVL_ROUTE_EXTENSION);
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

static void
on_read (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  SvlScenesView *self = owner;
  Transfer *transfer = input;

  if (error) {
    svl_scenes_view_sync (self);
    if (transfer->folder_kind == SVL_FOLDER_SAVES)
      gtk_widget_activate_action (owner, "browse.list-saves", "^ay", transfer->path);
    else if (transfer->folder_kind == SVL_FOLDER_LOOSE_JSON)
      svl_request_open_save (svl_view_get_session (owner), transfer->path);
    else
      svl_request_report (svl_view_get_session (owner), _ ("Could Not Open the World"), error);
    return;
  }

  adopt_file (self, transfer);
  svl_journey_open (self->journey, transfer->world, transfer->project, transfer->route,
                    transfer->route_name);
}

static const SvlJobType read_job = { read_world, on_read, transfer_free };

gboolean
svl_scenes_view_can_open (const char *path, gboolean is_folder, SvlText head)
{
  return is_folder || g_str_has_suffix (path, SVL_ROUTE_EXTENSION) ||
         svl_file_looks_like_world (path, head);
}

/* A route goes with the world that is open, or else with the one of its name. */
void
svl_scenes_view_open (SvlView *view, const char *path)
{
  SvlScenesView *self = SVL_SCENES_VIEW (view);
  gboolean is_route = g_str_has_suffix (path, SVL_ROUTE_EXTENSION);
  g_autofree char *world_path = is_route ? svl_scenes_view_dup_sibling (path, WORLD_EXTENSION)
                                         : g_strdup (path);

  if (is_route && self->path) {
    svl_scenes_view_open_route (self, path);
    return;
  }

  gtk_stack_set_visible_child_name (self->states, "waiting");
  svl_scenes_view_start_job (self, &read_job, _ ("Reading the world…"),
                             transfer_new (world_path, NULL));
}

static gpointer
write_world (gpointer input, const SvlProgress *progress, GError **error)
{
  Transfer *transfer = input;

  if (!svl_world_save (transfer->world, transfer->path, error))
    return NULL;

  svl_file_stamp_read (transfer->path, &transfer->stamp);
  return transfer;
}

static void
on_written (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  SvlScenesView *self = owner;

  if (error)
    svl_request_report (svl_view_get_session (owner), _ ("Could Not Save the World"), error);
  else
    adopt_file (self, input);
  svl_scenes_view_sync (self);
  svl_view_finish_save (owner, !error);
}

static const SvlJobType write_job = { write_world, on_written, transfer_free, .must_finish = TRUE };

static void
save_to (gpointer owner, const char *path)
{
  SvlScenesView *self = owner;

  if (path)
    svl_scenes_view_start_job (
      self, &write_job, _ ("Saving the world…"),
      transfer_new (path, svl_world_ref (svl_journey_get_world (self->journey))));
  else
    svl_view_finish_save (owner, FALSE);
}

static void
choose_destination (SvlScenesView *self)
{
  g_autofree char *beside = self->origin == SVL_WORLD_FROM_FILE
                              ? g_strdup (self->path)
                              : svl_scenes_view_dup_sibling (self->path, WORLD_EXTENSION);

  svl_choose (GTK_WIDGET (self), SVL_CHOOSE_DESTINATION, _ ("Save World"), beside, save_to, self);
}

static void
on_conflict_answered (gpointer owner, const char *id)
{
  SvlScenesView *self = owner;

  if (g_str_equal (id, "save-as"))
    choose_destination (self);
  else
    save_to (self, g_str_equal (id, "replace") ? self->path : NULL);
}

static void
ask_about_conflict (SvlScenesView *self)
{
  const char *replace = _ ("_Replace");
  const char *save_as = _ ("Save _As…");
  const SvlAnswer answers[] = {
    { "replace", replace, SVL_ANSWER_DESTRUCTIVE },
    { "save-as", save_as, SVL_ANSWER_SUGGESTED },
    { NULL },
  };
  g_autofree char *name = g_filename_display_basename (self->path);
  g_autofree char *body = g_strdup_printf (
    _ ("Another program has changed “%s” since it was opened. Replacing it loses those changes."),
    name);

  svl_ask (GTK_WIDGET (self), _ ("World Changed on Disk"), body, NULL, answers,
           on_conflict_answered, self);
}

/* A spreadsheet or a project is never written to. */
void
svl_scenes_view_save (SvlView *view, gboolean choose_path)
{
  SvlScenesView *self = SVL_SCENES_VIEW (view);
  SvlFileStamp stamp;

  if (choose_path || self->origin != SVL_WORLD_FROM_FILE)
    choose_destination (self);
  else if (svl_file_stamp_read (self->path, &stamp) && !svl_file_stamp_equal (&stamp, &self->stamp))
    ask_about_conflict (self);
  else
    save_to (self, self->path);
}

static void
on_created (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  SvlScenesView *self = owner;
  Transfer *transfer = input;
  g_autoptr (GArray) route = svl_route_new ();

  if (error) {
    svl_request_report (svl_view_get_session (owner), _ ("Could Not Create the World"), error);
    return;
  }

  adopt_file (self, transfer);
  svl_journey_open (self->journey, transfer->world, NULL, route, _ ("Your Route"));
  svl_journey_set_editing (self->journey, TRUE);
  svl_request_show_view (svl_view_get_session (owner), "scenes");
}

static const SvlJobType create_job = { write_world, on_created, transfer_free,
                                       .must_finish = TRUE };

static void
create_at (gpointer owner, const char *path)
{
  if (path)
    svl_scenes_view_start_job (owner, &create_job, NULL,
                               transfer_new (path, svl_world_new_starter ()));
}

void
svl_scenes_view_create_world (SvlView *view, gpointer unused)
{
  g_autofree char *name = g_strconcat (_ ("Untitled"), WORLD_EXTENSION, NULL);
  g_autofree char *path = g_build_filename (g_get_home_dir (), name, NULL);

  svl_choose (GTK_WIDGET (view), SVL_CHOOSE_DESTINATION, _ ("New World"), path, create_at, view);
}
