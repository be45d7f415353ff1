#include "travel/world-refresher.h"

#include <glib/gi18n.h>

#include "inspect/profile/trace-file.h"
#include "inspect/projects/refresh.h"
#include "inspect/travel/explain.h"
#include "widgets/dialogs.h"

struct _SvlWorldRefresher {
  SvlViewPart parent_instance;

  SvlJourney *journey;
  SvlNotice *warnings;
  SvlNotice *problems;
};

G_DEFINE_FINAL_TYPE (SvlWorldRefresher, svl_world_refresher, SVL_TYPE_VIEW_PART)

static void
show_notes (SvlWorldRefresher *self, const GPtrArray *notes)
{
  g_autofree char *text = svl_summarize_messages (notes);

  svl_notice_set_text (self->warnings, text);
}

static void
choose (SvlWorldRefresher *self, SvlChoice choice, const char *title, SvlChosenFunc chosen)
{
  SvlView *view = svl_view_part_get_view (self);

  svl_choose (GTK_WIDGET (view), choice, title, svl_view_get_state (view)->path, chosen, self);
}

void
svl_world_refresher_hide_problems (SvlWorldRefresher *self)
{
  svl_notice_set_text (self->problems, NULL);
}

static void
mention_problems (SvlWorldRefresher *self)
{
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
  SvlWorldRefresher *self = owner;
  g_autoptr (SvlProject) project = result;
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (SvlWorld) world = NULL;

  if (error) {
    svl_request_report (svl_view_part_get_session (self), _ ("Could Not Import the Project"),
                        error);
    return;
  }

  world = svl_world_copy (svl_journey_get_world (self->journey));
  svl_world_refresh (world, project, notes);
  svl_journey_set_project (self->journey, project);
  svl_journey_set_world (self->journey, world);
  show_notes (self, notes);
  mention_problems (self);
  svl_request_toast (svl_view_part_get_session (self), _ ("Estimates refreshed"));
}

static const SvlJobType import_job = { import_project, on_imported, g_free,
                                       (GDestroyNotify) svl_project_unref };

static void
refresh_from (gpointer self, const char *folder)
{
  if (folder)
    svl_jobs_start (svl_view_part_get_jobs (self), &import_job, self, _ ("Importing the project…"),
                    g_strdup (folder));
}

static void
refresh (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SvlWorldRefresher *self = data;
  const SvlProject *project = svl_journey_get_project (self->journey);

  if (project)
    refresh_from (self, project->folder);
  else
    choose (self, SVL_CHOOSE_FOLDER, _ ("Refresh from Project"), refresh_from);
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
  SvlWorldRefresher *self = owner;
  g_autoptr (SvlTraceFile) trace = result;
  g_autoptr (GPtrArray) notes = g_ptr_array_new_with_free_func (g_free);
  const SvlPlatform *chosen = svl_journey_get_options (self->journey)->platform;
  g_autoptr (SvlWorld) world = NULL;
  const SvlPlatform *platform;
  guint count;

  if (error) {
    svl_request_report (svl_view_part_get_session (self), _ ("Could Not Open the Trace"), error);
    return;
  }

  world = svl_world_copy (svl_journey_get_world (self->journey));
  platform = chosen ? svl_world_find_platform (world, chosen->name) : NULL;
  if (platform && platform == svl_world_get_platform (world, 0))
    platform = NULL;

  count = svl_world_take_measurements (world, trace, platform, notes);
  show_notes (self, notes);
  if (count > 0) {
    svl_journey_set_world (self->journey, world);
    svl_request_toast (svl_view_part_get_session (self),
                       ngettext ("%u scene measured", "%u scenes measured", count), count);
  }
}

static const SvlJobType trace_job = { read_trace, on_trace_read, g_free,
                                      (GDestroyNotify) svl_trace_file_free };

static void
measure_from (gpointer self, const char *path)
{
  if (path)
    svl_jobs_start (svl_view_part_get_jobs (self), &trace_job, self, _ ("Reading the trace…"),
                    g_strdup (path));
}

static void
measure (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  choose (self, SVL_CHOOSE_FILE, _ ("Take Measurements from Trace"), measure_from);
}

static void
measure_from_path (GSimpleAction *action, GVariant *path, gpointer self)
{
  measure_from (self, g_variant_get_bytestring (path));
}

static void
on_journey_changed (SvlWorldRefresher *self, SvlJourneyChange change)
{
  if (!(change & SVL_JOURNEY_OPENED))
    return;

  /* Their results must not land in another world. */
  svl_jobs_drop (svl_view_part_get_jobs (self), &import_job, self);
  svl_jobs_drop (svl_view_part_get_jobs (self), &trace_job, self);
  mention_problems (self);
}

static void
svl_world_refresher_finalize (GObject *object)
{
  SvlWorldRefresher *self = SVL_WORLD_REFRESHER (object);

  g_object_unref (self->journey);
  G_OBJECT_CLASS (svl_world_refresher_parent_class)->finalize (object);
}

static void
svl_world_refresher_class_init (SvlWorldRefresherClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = svl_world_refresher_finalize;
}

static void
svl_world_refresher_init (SvlWorldRefresher *self)
{
}

SvlWorldRefresher *
svl_world_refresher_new (SvlView *view, SvlJourney *journey, SvlNotice *warnings)
{
  static const GActionEntry entries[] = {
    { "refresh", refresh },
    { "measure", measure },
    { "measure-from", measure_from_path, "ay" },
  };
  SvlWorldRefresher *self = svl_view_part_new (SVL_TYPE_WORLD_REFRESHER, view);
  GMenu *menu = svl_view_get_menu (view, SVL_MENU_PRIMARY);

  self->journey = g_object_ref (journey);
  self->warnings = warnings;
  g_signal_connect_object (journey, "changed", G_CALLBACK (on_journey_changed), self,
                           G_CONNECT_SWAPPED);

  svl_view_part_add_actions (self, entries, G_N_ELEMENTS (entries));
  svl_view_bind_actions (view, journey, "has-world", "refresh", "measure", "measure-from", NULL);
  g_menu_append (menu, _ ("Refresh from Pro_ject"), "scenes.refresh");
  g_menu_append (menu, _ ("Take _Measurements from Trace…"), "scenes.measure");

  self->problems = svl_notice_new ("dialog-information-symbolic");
  svl_notice_add_button (self->problems, _ ("Show Problems"), "scenes.problems");
  svl_notice_add_close_button (self->problems);
  gtk_box_append (svl_view_get_notices (view), GTK_WIDGET (self->problems));
  return self;
}
