/* Opens, makes and saves routes, and exports their steps. */

#include "travel/scenes-private.h"

#include <glib/gi18n.h>

#include "inspect/travel/steps-csv.h"
#include "widgets/dialogs.h"

typedef struct {
  char *path;
  SvlOutcome *outcome;
  char *damage;
  gboolean as_csv;
} Errand;

static void
errand_free (gpointer data)
{
  Errand *errand = data;

  svl_outcome_unref (errand->outcome);
  g_free (errand->path);
  g_free (errand->damage);
  g_free (errand);
}

static void
start_errand (SvlScenesView *self,
              const SvlJobType *type,
              const char *label,
              const char *path,
              gboolean as_csv)
{
  SvlOutcome *outcome = svl_journey_get_outcome (self->journey);
  Errand *errand;

  if (!path || !outcome)
    return;

  errand = g_new0 (Errand, 1);
  *errand = (Errand){ g_strdup (path), svl_outcome_ref (outcome), .as_csv = as_csv };
  svl_scenes_view_start_job (self, type, label, errand);
}

static gpointer
read_route (gpointer input, const SvlProgress *progress, GError **error)
{
  Errand *errand = input;

  return svl_route_open (errand->path, errand->outcome->run->world, progress, &errand->damage,
                         error);
}

static void
on_read (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  SvlScenesView *self = owner;
  const Errand *errand = input;
  g_autoptr (GArray) read = result;
  g_autoptr (GArray) route = NULL;
  g_autofree char *name = g_filename_display_basename (errand->path);

  if (error) {
    svl_request_report (svl_view_get_session (owner), _ ("Could Not Open the Route"), error);
    return;
  }

  route =
    svl_route_carry_over (read, errand->outcome->run->world, svl_journey_get_world (self->journey));
  svl_journey_set_route (self->journey, route, name);
  if (errand->damage) {
    svl_notice_set_text (self->warnings, errand->damage);
    /* The game may still be writing it. */
    self->has_joined_game = FALSE;
    gtk_widget_activate_action (owner, "load.take-trace", "^ay", errand->path);
  }
}

static const SvlJobType read_job = { read_route, on_read, errand_free,
                                     (GDestroyNotify) g_array_unref };

static gpointer
write_file (gpointer input, const SvlProgress *progress, GError **error)
{
  const Errand *errand = input;
  const SvlRun *run = errand->outcome->run;
  gboolean is_written =
    errand->as_csv ? svl_run_write_csv (run, errand->path, NULL, error)
                   : svl_route_save (errand->outcome->route, run->world, errand->path, error);

  return is_written ? input : NULL;
}

static void
on_written (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  g_autofree char *name = g_filename_display_basename (((Errand *) input)->path);

  if (error)
    svl_request_report (svl_view_get_session (owner), _ ("Could Not Write the File"), error);
  else
    svl_request_toast (svl_view_get_session (owner), _ ("Wrote “%s”"), name);
}

static const SvlJobType write_job = { write_file, on_written, errand_free, .must_finish = TRUE };

void
svl_scenes_view_open_route (gpointer self, const char *path)
{
  start_errand (self, &read_job, _ ("Reading the route…"), path, FALSE);
}

static void
save_route_to (gpointer self, const char *path)
{
  start_errand (self, &write_job, _ ("Saving the route…"), path, FALSE);
}

static void
export_steps_to (gpointer self, const char *path)
{
  start_errand (self, &write_job, _ ("Exporting the steps…"), path, TRUE);
}

static void
choose (SvlScenesView *self,
        SvlChoice choice,
        const char *title,
        const char *ending,
        SvlChosenFunc chosen)
{
  g_autofree char *path = svl_scenes_view_dup_sibling (self->path, ending);

  svl_choose (GTK_WIDGET (self), choice, title, path, chosen, self);
}

static void
open_route (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  choose (self, SVL_CHOOSE_FILE, _ ("Open Route or Trace"), SVL_ROUTE_EXTENSION,
          svl_scenes_view_open_route);
}

static void
take_route (GSimpleAction *action, GVariant *path, gpointer self)
{
  if (svl_journey_get_outcome (SVL_SCENES_VIEW (self)->journey))
    svl_scenes_view_open_route (self, g_variant_get_bytestring (path));
  else
    svl_request_toast (svl_view_get_session (self), _ ("Open the game’s world or project first"));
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
clear_route (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SvlScenesView *self = data;
  g_autoptr (GArray) route = svl_route_new ();

  svl_journey_set_editing (self->journey, FALSE);
  svl_journey_set_route (self->journey, route, _ ("Your Route"));
  gtk_stack_set_visible_child_name (self->pages, "map");
}

static void
on_walk_answered (gpointer owner, const char *id)
{
  SvlScenesView *self = owner;

  if (g_str_equal (id, "walk"))
    svl_journey_take_walk (self->journey, (guint) gtk_adjustment_get_value (self->walk_visits),
                           (guint32) gtk_adjustment_get_value (self->walk_seed));
}

static void
walk (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SvlScenesView *self = data;
  const char *label = _ ("_Walk");
  const SvlAnswer answers[] = { { "walk", label, SVL_ANSWER_SUGGESTED }, { NULL } };
  g_autoptr (GtkBuilder) builder =
    gtk_builder_new_from_resource ("/org/saveloupe/Saveloupe/travel/walk-form.ui");

  gtk_spin_button_set_adjustment (GTK_SPIN_BUTTON (gtk_builder_get_object (builder, "visits")),
                                  self->walk_visits);
  gtk_spin_button_set_adjustment (GTK_SPIN_BUTTON (gtk_builder_get_object (builder, "seed")),
                                  self->walk_seed);
  svl_ask (GTK_WIDGET (self), _ ("Take a Random Walk"),
           _ ("The player takes random doors. The same seed gives the same walk."),
           GTK_WIDGET (gtk_builder_get_object (builder, "form")), answers, on_walk_answered, self);
}

void
svl_scenes_view_add_route_actions (SvlScenesView *self)
{
  static const GActionEntry entries[] = {
    { "open-route", open_route },   { "take-route", take_route, "ay" },
    { "save-route", save_route },   { "export-steps", export_steps },
    { "clear-route", clear_route }, { "walk", walk },
  };

  svl_view_add_actions (SVL_VIEW (self), entries, G_N_ELEMENTS (entries));
  gtk_adjustment_set_value (self->walk_visits, SVL_DEFAULT_WALK_VISITS);
  gtk_adjustment_set_value (self->walk_seed, SVL_DEFAULT_WALK_SEED);
}
