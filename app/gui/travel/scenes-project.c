/* What the view does with a project: the assets pane, and bringing the world up to date. */

#include "travel/scenes-private.h"

#include <glib/gi18n.h>

#include "inspect/profile/trace-file.h"
#include "inspect/projects/refresh.h"
#include "widgets/dialogs.h"

gboolean
svl_scenes_view_shows_assets (SvlScenesView *self)
{
  return gtk_stack_get_visible_child (self->states) == GTK_WIDGET (self->assets);
}

static void
fill_assets (SvlScenesView *self, const SvlScene *scene)
{
  svl_assets_pane_show (self->assets, svl_journey_get_world (self->journey),
                        svl_journey_get_project (self->journey), scene,
                        svl_journey_get_options (self->journey)->platform);
}

static void
open_assets (SvlScenesView *self, const SvlScene *scene, const char *page)
{
  svl_scenes_view_pause (self);
  svl_notice_set_text (self->problems, NULL);
  fill_assets (self, scene);
  svl_assets_pane_show_page (self->assets, page);
  gtk_stack_set_visible_child (self->states, GTK_WIDGET (self->assets));
  svl_request_show_view (svl_view_get_session (SVL_VIEW (self)), "scenes");
  gtk_widget_grab_focus (GTK_WIDGET (self->assets));
}

static void
close_assets (SvlScenesView *self)
{
  gtk_stack_set_visible_child_name (self->states, "world");
  svl_scenes_view_sync (self);
  gtk_widget_grab_focus (self->assets_button);
}

static void
show_assets (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SvlScenesView *self = data;

  open_assets (self, svl_journey_get_selection (self->journey), "assets");
}

static void
show_problems (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  open_assets (data, NULL, "problems");
}

static void
mention_problems (SvlScenesView *self)
{
  const SvlProject *project = svl_journey_get_project (self->journey);
  const SvlWorld *world = svl_journey_get_world (self->journey);
  g_autofree char *text = NULL;
  guint count = 0;

  for (guint i = 0; i < world->problems->len; i++)
    count += g_array_index (world->problems, SvlProblemCount, i).count;
  text = g_strdup_printf (
    ngettext ("The weights are estimates, and %'u file or door could not be followed.",
              "The weights are estimates, and %'u files or doors could not be followed.", count),
    count);

  svl_notice_set_text (self->problems, count > 0 ? text : NULL);
  svl_view_set_action_enabled (SVL_VIEW (self), "problems", project != NULL);
}

static void
on_journey_changed (SvlScenesView *self, SvlJourneyChange change)
{
  if (change & SVL_JOURNEY_OPENED)
    mention_problems (self);
  else if (change & SVL_JOURNEY_WORLD && svl_scenes_view_shows_assets (self))
    fill_assets (self, svl_journey_get_selection (self->journey));
}

static gpointer
import_project (gpointer folder, const SvlProgress *progress, GError **error)
{
  return svl_project_import (folder, progress, error);
}

/* The world is copied only now, so that edits made during the import are kept. */
static void
on_imported (gpointer owner, gpointer folder, gpointer result, const GError *error)
{
  SvlScenesView *self = owner;
  g_autoptr (SvlProject) project = result;
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (SvlWorld) world = NULL;

  if (error) {
    svl_request_report (svl_view_get_session (owner), _ ("Could Not Import the Project"), error);
    return;
  }

  world = svl_world_copy (svl_journey_get_world (self->journey));
  svl_world_refresh (world, project, notes);
  svl_journey_set_project (self->journey, project);
  svl_journey_set_world (self->journey, world);
  svl_scenes_view_warn (self, notes);
  mention_problems (self);
  svl_request_toast (svl_view_get_session (owner), _ ("Estimates refreshed"));
}

static const SvlJobType import_job = { import_project, on_imported, g_free,
                                       (GDestroyNotify) svl_project_unref };

void
svl_scenes_view_refresh_from (gpointer self, const char *folder)
{
  if (folder)
    svl_scenes_view_start_job (self, &import_job, _ ("Importing the project…"), g_strdup (folder));
}

static void
refresh (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SvlScenesView *self = data;
  const SvlProject *project = svl_journey_get_project (self->journey);

  if (project)
    svl_scenes_view_refresh_from (self, project->folder);
  else
    svl_choose (data, SVL_CHOOSE_FOLDER, _ ("Refresh from Project"), self->path,
                svl_scenes_view_refresh_from, self);
}

static gpointer
read_trace (gpointer path, const SvlProgress *progress, GError **error)
{
  return svl_trace_file_open (path, NULL, progress, error);
}

/* The first platform's weights are the general ones. */
static void
on_trace_read (gpointer owner, gpointer path, gpointer result, const GError *error)
{
  SvlScenesView *self = owner;
  g_autoptr (SvlTraceFile) trace = result;
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  const SvlPlatform *chosen = svl_journey_get_options (self->journey)->platform;
  g_autoptr (SvlWorld) world = NULL;
  const SvlPlatform *platform;
  guint count;

  if (error) {
    svl_request_report (svl_view_get_session (owner), _ ("Could Not Open the Trace"), error);
    return;
  }

  world = svl_world_copy (svl_journey_get_world (self->journey));
  platform = chosen ? svl_world_find_platform (world, chosen->name) : NULL;
  if (platform && platform == svl_world_get_platform (world, 0))
    platform = NULL;

  count = svl_world_take_measurements (world, trace, platform, notes);
  svl_scenes_view_warn (self, notes);
  if (count > 0) {
    svl_journey_set_world (self->journey, world);
    svl_request_toast (svl_view_get_session (owner),
                       ngettext ("%u scene measured", "%u scenes measured", count), count);
  }
}

static const SvlJobType trace_job = { read_trace, on_trace_read, g_free,
                                      (GDestroyNotify) svl_trace_file_free };

void
svl_scenes_view_measure_from (gpointer self, const char *path)
{
  if (path)
    svl_scenes_view_start_job (self, &trace_job, _ ("Reading the trace…"), g_strdup (path));
}

static void
measure (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  svl_choose (data, SVL_CHOOSE_FILE, _ ("Take Measurements from Trace"),
              SVL_SCENES_VIEW (data)->path, svl_scenes_view_measure_from, data);
}

/* Their results must not land in another world. */
static void
drop_jobs (SvlScenesView *self, SvlJourneyChange change)
{
  SvlJobs *jobs = svl_session_get_jobs (svl_view_get_session (SVL_VIEW (self)));

  if (change & SVL_JOURNEY_OPENED) {
    svl_jobs_drop (jobs, &import_job, self);
    svl_jobs_drop (jobs, &trace_job, self);
  }
}

void
svl_scenes_view_add_project_actions (SvlScenesView *self)
{
  static const GActionEntry entries[] = {
    { "assets", show_assets },
    { "problems", show_problems },
    { "refresh", refresh },
    { "measure", measure },
  };
  SvlView *view = SVL_VIEW (self);
  GMenu *menu = svl_view_get_menu (view, SVL_MENU_PRIMARY);

  svl_view_add_actions (view, entries, G_N_ELEMENTS (entries));
  g_menu_append (menu, _ ("Refresh from Pro_ject"), "scenes.refresh");
  g_menu_append (menu, _ ("Take _Measurements from Trace…"), "scenes.measure");

  self->problems = svl_notice_new ("dialog-information-symbolic");
  svl_notice_add_button (self->problems, _ ("Show Problems"), "scenes.problems");
  svl_notice_add_close_button (self->problems);
  gtk_box_append (svl_view_get_notices (view), GTK_WIDGET (self->problems));

  svl_assets_pane_set_jobs (self->assets, svl_session_get_jobs (svl_view_get_session (view)));
  g_signal_connect_swapped (self->assets, "closed", G_CALLBACK (close_assets), self);
  g_signal_connect_object (self->journey, "changed", G_CALLBACK (on_journey_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->journey, "changed", G_CALLBACK (drop_jobs), self,
                           G_CONNECT_SWAPPED);
}
