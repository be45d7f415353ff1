#include "inspect/travel/journey.h"

#include <glib/gi18n-lib.h>

#include "inspect/edit/history.h"
#include "inspect/travel/journey-state.h"
#include "inspect/travel/stored-settings.h"

struct _SvlJourney {
  GObject parent_instance;

  SvlProject *project;
  SvlHistory *history;
  SvlJourneyState *state;
  SvlTravelOptions options;
  const SvlScene *selection;
  guint position; /* May be SVL_TELLING_POSITION, until the simulation has found that. */
  gboolean editing;

  SvlTravelOutcome *outcome;
  SvlMoment *moment;
  gboolean outcome_is_stale;
};

G_DEFINE_FINAL_TYPE (SvlJourney, svl_journey, G_TYPE_OBJECT)

enum {
  PROP_POLICY = 1,
  PROP_ORDER,
  PROP_PRELOAD,
  PROP_EDITING,
  PROP_HAS_WORLD,
  PROP_HAS_ROUTE,
  PROP_ROUTE_NAME,
  PROP_LACKS_SETTINGS,
  N_PROPS,
};

static GParamSpec *properties[N_PROPS];
static guint changed_signal;
static guint outdated_signal;

static void
announce (SvlJourney *self, SvlJourneyChange change)
{
  for (guint i = 1; i < N_PROPS && change & SVL_JOURNEY_SETTINGS; i++)
    g_object_notify_by_pspec (G_OBJECT (self), properties[i]);
  g_signal_emit (self, changed_signal, 0, change);
}

static void
rerun (SvlJourney *self, SvlJourneyChange change)
{
  self->outcome_is_stale = TRUE;
  g_signal_emit (self, outdated_signal, 0);
  announce (self, change | SVL_JOURNEY_SETTINGS);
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

/* Brings everything in line with the history's current state, and says what changed. */
static SvlJourneyChange
follow_history (SvlJourney *self)
{
  g_autoptr (SvlJourneyState) old = self->state;
  SvlJourneyChange change = 0;

  self->state = svl_journey_state_ref (svl_history_get_current (self->history));
  if (self->position != SVL_TELLING_POSITION)
    self->position = MIN (self->position, self->state->route->len);
  if (self->state->world != old->world) {
    carry_choices (self, old->world, self->state->world);
    change = SVL_JOURNEY_WORLD | SVL_JOURNEY_SELECTION;
  }
  return change;
}

/* Takes @state. */
static SvlJourneyChange
push (SvlJourney *self, SvlJourneyState *state)
{
  svl_history_push (self->history, state);
  svl_journey_state_unref (state);
  return follow_history (self);
}

static void
forget (SvlJourney *self)
{
  g_clear_pointer (&self->project, svl_project_unref);
  g_clear_pointer (&self->history, svl_history_free);
  g_clear_pointer (&self->state, svl_journey_state_unref);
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
  self->state =
    route ? svl_journey_state_new (world, route, route_name)
          : svl_journey_state_new_walk (world, SVL_DEFAULT_WALK_VISITS, SVL_DEFAULT_WALK_SEED);
  route = self->state->route;
  self->history = svl_history_new (self->state, (GBoxedCopyFunc) svl_journey_state_ref,
                                   (GDestroyNotify) svl_journey_state_unref);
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
  return self->state ? self->state->world : NULL;
}

GArray *
svl_journey_get_route (SvlJourney *self)
{
  return self->state->route;
}

const char *
svl_journey_get_route_name (SvlJourney *self)
{
  return self->state->route_name;
}

void
svl_journey_set_world (SvlJourney *self, SvlWorld *world)
{
  rerun (self, push (self, svl_journey_state_carry_over (self->state, world)));
}

gboolean
svl_journey_edit (SvlJourney *self, SvlWorldEditKind kind, const char *text, GError **error)
{
  const SvlWorldEdit edit = { kind, self->selection, self->options.platform, text };
  g_autoptr (SvlWorld) world = svl_world_edit (self->state->world, &edit, error);
  SvlJourneyChange change;

  if (!world)
    return FALSE;

  change = push (self, svl_journey_state_carry_over (self->state, world));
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
  rerun (self, push (self, svl_journey_state_new (self->state->world, route, name)));
}

void
svl_journey_extend_route (SvlJourney *self, GArray *route)
{
  if (self->position >= self->state->route->len)
    self->position = route->len;
  g_array_unref (self->state->route);
  self->state->route = g_array_ref (route);
  rerun (self, 0);
}

void
svl_journey_take_walk (SvlJourney *self, guint n_visits, guint32 seed)
{
  self->position = SVL_TELLING_POSITION;
  rerun (self, push (self, svl_journey_state_new_walk (self->state->world, n_visits, seed)));
}

gboolean
svl_journey_get_walk_seed (SvlJourney *self, guint32 *seed)
{
  *seed = (guint32) self->state->seed;
  return self->state->seed != SVL_NOT_A_WALK;
}

void
svl_journey_travel_to (SvlJourney *self, const char *id)
{
  const SvlScene *scene = svl_world_find_scene (self->state->world, id);
  guint position = svl_journey_get_position (self);
  GArray *route = self->state->route;
  g_autoptr (GArray) branch = NULL;

  if (!scene || (position > 0 && svl_route_get_stop (route, position - 1)->scene == scene->index))
    return;
  if (position < route->len && svl_route_get_stop (route, position)->scene == scene->index) {
    svl_journey_seek (self, position + 1);
    return;
  }

  branch = svl_route_branch (route, position, scene);
  self->position = branch->len;
  rerun (self, push (self, svl_journey_state_new (self->state->world, branch, _ ("Your Route"))));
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
  return MIN (self->position, self->state->route->len);
}

void
svl_journey_seek (SvlJourney *self, gint64 position)
{
  guint clamped = (guint) CLAMP (position, 0, self->state->route->len);

  if (clamped != self->position) {
    self->position = clamped;
    g_signal_emit (self, outdated_signal, 0);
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
  const SvlScene *scene = svl_world_find_scene (self->state->world, id);

  if (scene && scene != self->selection) {
    self->selection = scene;
    announce (self, SVL_JOURNEY_SELECTION);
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
  announce (self, SVL_JOURNEY_SETTINGS);
}

SvlTravelOutcome *
svl_journey_get_outcome (SvlJourney *self)
{
  return self->outcome;
}

SvlMoment *
svl_journey_get_moment (SvlJourney *self)
{
  return self->moment;
}

SvlJourneyRequest *
svl_journey_dup_request (SvlJourney *self)
{
  SvlJourneyRequest request = {
    svl_world_ref (self->state->world),
    g_array_ref (self->state->route),
    self->options,
    self->position,
    self->outcome_is_stale ? NULL : svl_outcome_ref (self->outcome),
  };

  return g_memdup2 (&request, sizeof request);
}

void
svl_journey_take_results (SvlJourney *self, const SvlJourneyRequest *request)
{
  g_autoptr (SvlTravelOutcome) old = self->outcome;

  g_clear_pointer (&self->moment, svl_moment_unref);
  self->outcome = svl_outcome_ref (request->outcome);
  self->moment = svl_moment_ref (request->moment);
  self->position = self->moment->n_steps;
  self->outcome_is_stale = FALSE;
  announce (self, SVL_JOURNEY_MOMENT | (self->outcome != old ? SVL_JOURNEY_OUTCOME : 0));
}

static void
svl_journey_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  SvlJourney *self = SVL_JOURNEY (object);
  const SvlJourneyState *state = self->state;

  if (id == PROP_POLICY)
    g_value_set_uint (value, self->options.policy);
  else if (id == PROP_ORDER)
    g_value_set_uint (value, self->options.order);
  else if (id == PROP_PRELOAD)
    g_value_set_boolean (value, self->options.preload);
  else if (id == PROP_EDITING)
    g_value_set_boolean (value, self->editing);
  else if (id == PROP_HAS_WORLD)
    g_value_set_boolean (value, state != NULL);
  else if (id == PROP_HAS_ROUTE)
    g_value_set_boolean (value, state && state->route->len > 0);
  else if (id == PROP_ROUTE_NAME)
    g_value_set_string (value, state ? state->route_name : "");
  else
    g_value_set_boolean (value, state && svl_world_lacks_settings (state->world, &self->options));
}

static void
svl_journey_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  SvlJourney *self = SVL_JOURNEY (object);
  SvlTravelOptions options = self->options;

  if (id == PROP_POLICY)
    options.policy = g_value_get_uint (value);
  else if (id == PROP_ORDER)
    options.order = g_value_get_uint (value);
  else
    options.preload = g_value_get_boolean (value);
  svl_journey_set_options (self, &options);
}

static void
svl_journey_finalize (GObject *object)
{
  forget (SVL_JOURNEY (object));
  G_OBJECT_CLASS (svl_journey_parent_class)->finalize (object);
}

static void
svl_journey_class_init (SvlJourneyClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GParamFlags readable = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
  GParamFlags writable = readable | G_PARAM_WRITABLE | G_PARAM_EXPLICIT_NOTIFY;

  object_class->get_property = svl_journey_get_property;
  object_class->set_property = svl_journey_set_property;
  object_class->finalize = svl_journey_finalize;

  properties[PROP_POLICY] =
    g_param_spec_uint ("policy", NULL, NULL, 0, SVL_N_POLICIES - 1, 0, writable);
  properties[PROP_ORDER] =
    g_param_spec_uint ("order", NULL, NULL, 0, SVL_ORDER_LOAD_FIRST, 0, writable);
  properties[PROP_PRELOAD] = g_param_spec_boolean ("preload", NULL, NULL, FALSE, writable);
  properties[PROP_EDITING] = g_param_spec_boolean ("editing", NULL, NULL, FALSE, readable);
  properties[PROP_HAS_WORLD] = g_param_spec_boolean ("has-world", NULL, NULL, FALSE, readable);
  properties[PROP_HAS_ROUTE] = g_param_spec_boolean ("has-route", NULL, NULL, FALSE, readable);
  properties[PROP_ROUTE_NAME] = g_param_spec_string ("route-name", NULL, NULL, "", readable);
  properties[PROP_LACKS_SETTINGS] =
    g_param_spec_boolean ("lacks-settings", NULL, NULL, FALSE, readable);
  g_object_class_install_properties (object_class, N_PROPS, properties);

  changed_signal = g_signal_new ("changed", SVL_TYPE_JOURNEY, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
  outdated_signal = g_signal_new ("outdated", SVL_TYPE_JOURNEY, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
}

static void
svl_journey_init (SvlJourney *self)
{
}

SvlJourney *
svl_journey_new (void)
{
  return g_object_new (SVL_TYPE_JOURNEY, NULL);
}
