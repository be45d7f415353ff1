#include "travel/route-menu.h"

#include <glib/gi18n.h>

#include "inspect/travel/steps-csv.h"
#include "inspect/travel/world-open.h"
#include "widgets/dialogs.h"

#define MOST_WALK_VISITS 1000000

struct _SvlRouteMenu {
  SvlViewPart parent_instance;

  SvlJourney *journey;
  SvlGameFollower *follower;
  GtkAdjustment *walk_visits;
  GtkAdjustment *walk_seed;
};

G_DEFINE_FINAL_TYPE (SvlRouteMenu, svl_route_menu, SVL_TYPE_VIEW_PART)

/* A route on its way from or to a file. */
typedef struct {
  char *path;
  SvlTravelOutcome *outcome;
  char *damage;
  gboolean as_csv;
} Transfer;

static void
transfer_free (gpointer data)
{
  Transfer *transfer = data;

  svl_outcome_unref (transfer->outcome);
  g_free (transfer->path);
  g_free (transfer->damage);
  g_free (transfer);
}

static void
start_transfer (SvlRouteMenu *self,
                const SvlJobType *type,
                const char *label,
                const char *path,
                gboolean as_csv)
{
  SvlTravelOutcome *outcome = svl_journey_get_outcome (self->journey);
  Transfer *transfer;

  if (!path || !outcome)
    return;

  transfer = g_new0 (Transfer, 1);
  *transfer = (Transfer){ g_strdup (path), svl_outcome_ref (outcome), .as_csv = as_csv };
  svl_jobs_start (svl_view_part_get_jobs (self), type, self, label, transfer);
}

static gpointer
read_route (gpointer input, const SvlProgress *progress, GError **error)
{
  Transfer *transfer = input;

  return svl_route_open (transfer->path, transfer->outcome->run->world, progress, &transfer->damage,
                         error);
}

static void
on_read (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  SvlRouteMenu *self = owner;
  const Transfer *transfer = input;
  g_autoptr (GArray) read = result;
  g_autoptr (GArray) route = NULL;
  g_autofree char *name = g_filename_display_basename (transfer->path);

  if (error) {
    svl_request_report (svl_view_part_get_session (owner), _ ("Could Not Open the Route"), error);
    return;
  }

  route = svl_route_carry_over (read, transfer->outcome->run->world,
                                svl_journey_get_world (self->journey));
  svl_journey_set_route (self->journey, route, name);
  if (transfer->damage)
    svl_game_follower_watch (self->follower, transfer->path, transfer->damage);
}

static const SvlJobType read_job = { read_route, on_read, transfer_free,
                                     (GDestroyNotify) g_array_unref };

static gpointer
write_file (gpointer input, const SvlProgress *progress, GError **error)
{
  const Transfer *transfer = input;
  const SvlRun *run = transfer->outcome->run;
  gboolean is_written =
    transfer->as_csv ? svl_run_write_csv (run, transfer->path, NULL, error)
                     : svl_route_save (transfer->outcome->route, run->world, transfer->path, error);

  return is_written ? input : NULL;
}

static void
on_written (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  g_autofree char *name = g_filename_display_basename (((Transfer *) input)->path);

  if (error)
    svl_request_report (svl_view_part_get_session (owner), _ ("Could Not Write the File"), error);
  else
    svl_request_toast (svl_view_part_get_session (owner), _ ("Wrote “%s”"), name);
}

static const SvlJobType write_job = { write_file, on_written, transfer_free, .must_finish = TRUE };

void
svl_route_menu_open (SvlRouteMenu *self, const char *path)
{
  start_transfer (self, &read_job, _ ("Reading the route…"), path, FALSE);
}

static void
save_route_to (gpointer self, const char *path)
{
  start_transfer (self, &write_job, _ ("Saving the route…"), path, FALSE);
}

static void
export_steps_to (gpointer self, const char *path)
{
  start_transfer (self, &write_job, _ ("Exporting the steps…"), path, TRUE);
}

static void
choose (SvlRouteMenu *self,
        SvlChoice choice,
        const char *title,
        const char *ending,
        SvlChosenFunc chosen)
{
  SvlView *view = svl_view_part_get_view (self);
  g_autofree char *path = svl_dup_sibling_path (svl_view_get_state (view)->path, ending);

  svl_choose (GTK_WIDGET (view), choice, title, path, chosen, self);
}

static void
open_route (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  choose (self, SVL_CHOOSE_FILE, _ ("Open Route or Trace"), SVL_ROUTE_EXTENSION,
          (SvlChosenFunc) svl_route_menu_open);
}

static void
take_route (GSimpleAction *action, GVariant *path, gpointer self)
{
  if (svl_journey_get_outcome (SVL_ROUTE_MENU (self)->journey))
    svl_route_menu_open (self, g_variant_get_bytestring (path));
  else
    svl_request_toast (svl_view_part_get_session (self),
                       _ ("Open the game’s world or project first"));
}

static void
save_route (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  choose (self, SVL_CHOOSE_DESTINATION, _ ("Save Route"), SVL_ROUTE_EXTENSION, save_route_to);
}

static void
export_steps (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  choose (self, SVL_CHOOSE_DESTINATION, _ ("Export Steps"), "-steps.csv", export_steps_to);
}

static void
on_walk_answered (gpointer owner, const char *id)
{
  SvlRouteMenu *self = owner;

  if (g_str_equal (id, "walk"))
    svl_journey_take_walk (self->journey, (guint) gtk_adjustment_get_value (self->walk_visits),
                           (guint32) gtk_adjustment_get_value (self->walk_seed));
}

static void
walk (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SvlRouteMenu *self = data;
  const char *label = _ ("_Walk");
  const SvlAnswer answers[] = { { "walk", label, SVL_ANSWER_SUGGESTED }, { NULL } };
  g_autoptr (GtkBuilder) builder =
    gtk_builder_new_from_resource ("/org/saveloupe/Saveloupe/travel/walk-form.ui");

  gtk_spin_button_set_adjustment (GTK_SPIN_BUTTON (gtk_builder_get_object (builder, "visits")),
                                  self->walk_visits);
  gtk_spin_button_set_adjustment (GTK_SPIN_BUTTON (gtk_builder_get_object (builder, "seed")),
                                  self->walk_seed);
  svl_ask (GTK_WIDGET (svl_view_part_get_view (self)), _ ("Take a Random Walk"),
           _ ("The player takes random doors. The same seed gives the same walk."),
           GTK_WIDGET (gtk_builder_get_object (builder, "form")), answers, on_walk_answered, self);
}

static void
svl_route_menu_finalize (GObject *object)
{
  SvlRouteMenu *self = SVL_ROUTE_MENU (object);

  g_object_unref (self->walk_visits);
  g_object_unref (self->walk_seed);
  g_object_unref (self->follower);
  g_object_unref (self->journey);
  G_OBJECT_CLASS (svl_route_menu_parent_class)->finalize (object);
}

static void
svl_route_menu_class_init (SvlRouteMenuClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = svl_route_menu_finalize;
}

static void
svl_route_menu_init (SvlRouteMenu *self)
{
  self->walk_visits = g_object_ref_sink (
    gtk_adjustment_new (SVL_DEFAULT_WALK_VISITS, 1, MOST_WALK_VISITS, 100, 1000, 0));
  self->walk_seed =
    g_object_ref_sink (gtk_adjustment_new (SVL_DEFAULT_WALK_SEED, 0, G_MAXUINT32, 1, 10, 0));
}

SvlRouteMenu *
svl_route_menu_new (SvlView *view, SvlJourney *journey, SvlGameFollower *follower)
{
  static const GActionEntry entries[] = {
    { "open-route", open_route },
    { "take-route", take_route, "ay" },
    { "save-route", save_route },
    { "export-steps", export_steps },
    { "walk", walk },
  };
  SvlRouteMenu *self = svl_view_part_new (SVL_TYPE_ROUTE_MENU, view);

  self->journey = g_object_ref (journey);
  self->follower = g_object_ref (follower);
  svl_view_part_add_actions (self, entries, G_N_ELEMENTS (entries));
  svl_view_bind_actions (view, journey, "has-world", "open-route", "walk", NULL);
  svl_view_bind_actions (view, journey, "has-route", "save-route", "export-steps", NULL);
  return self;
}
