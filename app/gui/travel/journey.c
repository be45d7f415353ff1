#include "travel/journey-private.h"

#include <glib/gi18n.h>

#include "inspect/travel/stored-settings.h"

G_DEFINE_FINAL_TYPE (SvlJourney, svl_journey, G_TYPE_OBJECT)

static void
clear_revision (gpointer data)
{
  SvlJourneyRevision *revision = data;

  svl_world_unref (revision->world);
  g_array_unref (revision->route);
  g_free (revision->route_name);
}

static void
unref_revision (gpointer revision)
{
  g_rc_box_release_full (revision, clear_revision);
}

static SvlJourneyRevision *
revision_new (SvlWorld *world, GArray *route, const char *route_name, gint64 seed)
{
  SvlJourneyRevision *revision = g_rc_box_new (SvlJourneyRevision);

  *revision =
    (SvlJourneyRevision){ svl_world_ref (world), g_array_ref (route), g_strdup (route_name), seed };
  return revision;
}

static SvlJourneyRevision *
revision_new_with_walk (SvlWorld *world, guint n_visits, guint32 seed)
{
  g_autoptr (GArray) route = svl_route_new_walk (world, n_visits, seed);
  g_autofree char *name = g_strdup_printf (_ ("Random Walk %u"), seed);

  return revision_new (world, route, name, seed);
}

void
svl_journey_emit (SvlJourney *self, SvlJourneyChange change)
{
  g_signal_emit_by_name (self, "changed", change);
}

static void
rerun (SvlJourney *self, SvlJourneyChange change)
{
  self->outcome_is_stale = TRUE;
  svl_journey_simulate (self);
  svl_journey_emit (self, change | SVL_JOURNEY_SETTINGS);
}

/* Finds the platform and the selection again in @to, by name or else by place. */
static void
carry_choices (SvlJourney *self, const SvlWorld *from, const SvlWorld *to)
{
  const SvlPlatform *old = self->options.platform;
  const SvlPlatform *platform = old ? svl_world_find_platform (to, old->name) : NULL;
  const SvlScene *scene = self->selection ? svl_world_find_scene (to, self->selection->id) : NULL;
  guint place = 0;

  if (!platform && to->platforms->len > 0) {
    if (old)
      g_ptr_array_find (from->platforms, old, &place);
    platform = svl_world_get_platform (to, MIN (place, to->platforms->len - 1));
  }
  if ((old ? old->budget : 0) != (platform ? platform->budget : 0))
    self->options.budget = 0;
  self->options.platform = platform;

  if (!scene && to->scenes->len > 0)
    scene = svl_world_get_scene (
      to, MIN (self->selection ? self->selection->index : 0, to->scenes->len - 1));
  self->selection = scene;
}

/* Brings everything in line with the history's current revision, and says what changed. */
static SvlJourneyChange
follow_history (SvlJourney *self)
{
  SvlJourneyRevision *old = self->revision;
  SvlJourneyChange change = 0;

  self->revision = g_rc_box_acquire (svl_history_get_current (self->history));
  if (self->position != SVL_TELLING_POSITION)
    self->position = MIN (self->position, self->revision->route->len);
  if (self->revision->world != old->world) {
    carry_choices (self, old->world, self->revision->world);
    change = SVL_JOURNEY_WORLD | SVL_JOURNEY_SELECTION;
  }
  unref_revision (old);
  return change;
}

/* Takes @revision. */
static SvlJourneyChange
push (SvlJourney *self, SvlJourneyRevision *revision)
{
  svl_history_push (self->history, revision);
  unref_revision (revision);
  return follow_history (self);
}

static void
forget (SvlJourney *self)
{
  g_clear_pointer (&self->project, svl_project_unref);
  g_clear_pointer (&self->history, svl_history_free);
  g_clear_pointer (&self->revision, unref_revision);
  g_clear_pointer (&self->outcome, svl_outcome_unref);
  g_clear_pointer (&self->moment, svl_moment_unref);
}

void
svl_journey_open (SvlJourney *self,
                  SvlWorld *world,
                  SvlProject *project,
                  GArray *route,
                  const char *route_name)
{
  forget (self);
  self->project = project ? svl_project_ref (project) : NULL;
  self->revision =
    route ? revision_new (world, route, route_name, -1)
          : revision_new_with_walk (world, SVL_DEFAULT_WALK_VISITS, SVL_DEFAULT_WALK_SEED);
  route = self->revision->route;
  self->history = svl_history_new (self->revision, g_rc_box_acquire, unref_revision);
  self->options = (SvlTravelOptions){ 0 };
  svl_travel_options_take_from_world (&self->options, world);
  self->selection =
    route->len > 0 ? svl_world_get_scene (world, svl_route_get_stop (route, 0)->scene) : NULL;
  self->position = SVL_TELLING_POSITION;
  self->editing = FALSE;
  carry_choices (self, world, world);
  rerun (self, SVL_JOURNEY_OPENED | SVL_JOURNEY_WORLD | SVL_JOURNEY_SELECTION);
}

void
svl_journey_set_project (SvlJourney *self, SvlProject *project)
{
  g_clear_pointer (&self->project, svl_project_unref);
  self->project = svl_project_ref (project);
}

SvlProject *
svl_journey_get_project (SvlJourney *self)
{
  return self->project;
}

SvlWorld *
svl_journey_get_world (SvlJourney *self)
{
  return self->revision ? self->revision->world : NULL;
}

GArray *
svl_journey_get_route (SvlJourney *self)
{
  return self->revision->route;
}

const char *
svl_journey_get_route_name (SvlJourney *self)
{
  return self->revision->route_name;
}

static SvlJourneyChange
push_world (SvlJourney *self, SvlWorld *world)
{
  g_autoptr (GArray) route =
    svl_route_carry_over (self->revision->route, self->revision->world, world);

  return push (self, revision_new (world, route, self->revision->route_name, self->revision->seed));
}

void
svl_journey_set_world (SvlJourney *self, SvlWorld *world)
{
  rerun (self, push_world (self, world));
}

gboolean
svl_journey_edit (SvlJourney *self, SvlWorldEditKind kind, const char *text, GError **error)
{
  const SvlWorldEdit edit = { kind, self->selection, self->options.platform, text };
  g_autoptr (SvlWorld) world = svl_world_edit (self->revision->world, &edit, error);
  SvlJourneyChange change;

  if (!world)
    return FALSE;

  change = push_world (self, world);
  if (kind == SVL_WORLD_ADD_SCENE)
    self->selection = svl_world_get_scene (world, world->scenes->len - 1);
  if (kind == SVL_WORLD_ADD_PLATFORM)
    self->options.platform = svl_world_get_platform (world, world->platforms->len - 1);
  rerun (self, change);
  return TRUE;
}

void
svl_journey_set_route (SvlJourney *self, GArray *route, const char *name)
{
  self->position = SVL_TELLING_POSITION;
  rerun (self, push (self, revision_new (self->revision->world, route, name, -1)));
}

void
svl_journey_extend_route (SvlJourney *self, GArray *route)
{
  if (self->position >= self->revision->route->len)
    self->position = route->len;
  g_array_unref (self->revision->route);
  self->revision->route = g_array_ref (route);
  rerun (self, 0);
}

void
svl_journey_take_walk (SvlJourney *self, guint n_visits, guint32 seed)
{
  self->position = SVL_TELLING_POSITION;
  rerun (self, push (self, revision_new_with_walk (self->revision->world, n_visits, seed)));
}

gboolean
svl_journey_get_walk_seed (SvlJourney *self, guint32 *seed)
{
  *seed = (guint32) self->revision->seed;
  return self->revision->seed >= 0;
}

void
svl_journey_travel_to (SvlJourney *self, const char *id)
{
  const SvlScene *scene = svl_world_find_scene (self->revision->world, id);
  guint position = svl_journey_get_position (self);
  GArray *route = self->revision->route;
  g_autoptr (GArray) branch = NULL;

  if (!scene || (position > 0 && svl_route_get_stop (route, position - 1)->scene == scene->index))
    return;
  if (position < route->len && svl_route_get_stop (route, position)->scene == scene->index) {
    svl_journey_seek (self, position + 1);
    return;
  }

  branch = svl_route_branch (route, position, scene);
  self->position = branch->len;
  rerun (self, push (self, revision_new (self->revision->world, branch, _ ("Your Route"), -1)));
}

gboolean
svl_journey_can_undo (SvlJourney *self)
{
  return svl_history_can_undo (self->history);
}

gboolean
svl_journey_can_redo (SvlJourney *self)
{
  return svl_history_can_redo (self->history);
}

void
svl_journey_undo (SvlJourney *self)
{
  svl_history_undo (self->history);
  rerun (self, follow_history (self));
}

void
svl_journey_redo (SvlJourney *self)
{
  svl_history_redo (self->history);
  rerun (self, follow_history (self));
}

const SvlTravelOptions *
svl_journey_get_options (SvlJourney *self)
{
  return &self->options;
}

void
svl_journey_set_options (SvlJourney *self, const SvlTravelOptions *options)
{
  gboolean is_other_platform = options->platform != self->options.platform;

  self->options = *options;
  if (is_other_platform)
    self->options.budget = 0;
  rerun (self, is_other_platform ? SVL_JOURNEY_WORLD : 0);
}

void
svl_journey_set_budget (SvlJourney *self, guint64 budget)
{
  self->options.budget = budget;
  rerun (self, 0);
}

guint
svl_journey_get_position (SvlJourney *self)
{
  return MIN (self->position, self->revision->route->len);
}

void
svl_journey_seek (SvlJourney *self, gint64 position)
{
  guint clamped = (guint) CLAMP (position, 0, self->revision->route->len);

  if (clamped != self->position) {
    self->position = clamped;
    svl_journey_simulate (self);
  }
}

const SvlScene *
svl_journey_get_selection (SvlJourney *self)
{
  return self->selection;
}

void
svl_journey_select (SvlJourney *self, const char *id)
{
  const SvlScene *scene = svl_world_find_scene (self->revision->world, id);

  if (scene && scene != self->selection) {
    self->selection = scene;
    svl_journey_emit (self, SVL_JOURNEY_SELECTION);
  }
}

gboolean
svl_journey_get_editing (SvlJourney *self)
{
  return self->editing;
}

void
svl_journey_set_editing (SvlJourney *self, gboolean editing)
{
  self->editing = editing;
  svl_journey_emit (self, SVL_JOURNEY_SETTINGS);
}

static void
svl_journey_finalize (GObject *object)
{
  SvlJourney *self = SVL_JOURNEY (object);

  forget (self);
  g_object_unref (self->jobs);
  G_OBJECT_CLASS (svl_journey_parent_class)->finalize (object);
}

static void
svl_journey_class_init (SvlJourneyClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = svl_journey_finalize;
  g_signal_new ("changed", SVL_TYPE_JOURNEY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_UINT);
}

static void
svl_journey_init (SvlJourney *self)
{
}

SvlJourney *
svl_journey_new (SvlJobs *jobs)
{
  SvlJourney *self = g_object_new (SVL_TYPE_JOURNEY, NULL);

  self->jobs = g_object_ref (jobs);
  return self;
}
