/* A world as a person explores it: the world and a route with their history, the settings, the
 * place on the route, the selected scene, and the latest simulation of it all.
 *
 * It simulates nothing itself. It emits "outdated" when it needs new results; its owner then runs
 * svl_journey_dup_request(), usually on a worker, and hands that back. So results come a moment
 * after their cause, and hold the world that they are of: draw them with that one.
 *
 * It emits "changed" with an SvlJourneyChange, as a guint. Its properties, for binding:
 *   "policy", "order", "preload"  Those members of the options. They can be written.
 *   "editing"                     See svl_journey_get_editing().
 *   "has-world", "has-route"      The second is FALSE for a route without stops.
 *   "route-name"
 *   "lacks-settings"              See svl_world_lacks_settings(). */

#pragma once

#include "inspect/projects/project.h"
#include "inspect/travel/journey-request.h"
#include "inspect/travel/world-edit.h"

#define SVL_TYPE_JOURNEY (svl_journey_get_type ())
G_DECLARE_FINAL_TYPE (SvlJourney, svl_journey, SVL, JOURNEY, GObject)

typedef enum {
  SVL_JOURNEY_OPENED = 1 << 0,    /* It is another world altogether. */
  SVL_JOURNEY_WORLD = 1 << 1,     /* The world or the platform, and so the weights. */
  SVL_JOURNEY_SETTINGS = 1 << 2,  /* The route, the options, the history or the mode. */
  SVL_JOURNEY_SELECTION = 1 << 3, /* The selected scene. */
  SVL_JOURNEY_OUTCOME = 1 << 4,
  SVL_JOURNEY_MOMENT = 1 << 5,
  SVL_JOURNEY_ALL = (1 << 6) - 1,
} SvlJourneyChange;

SvlJourney *svl_journey_new (void);

#define SVL_DEFAULT_WALK_VISITS 200
#define SVL_DEFAULT_WALK_SEED 1

/* Starts afresh. It takes references of its own, as do the other setters. Without a @route, it
 * takes the default walk. */
void svl_journey_open (SvlJourney *self,
                       SvlWorld *world,
                       SvlProject *project,
                       GArray *route,
                       const char *route_name);

/* What the world was imported from, or NULL. */
SvlProject *svl_journey_get_project (SvlJourney *self);
void svl_journey_set_project (SvlJourney *self, SvlProject *project);

/* NULL until a world is open, and until then nothing below may be called. */
SvlWorld *svl_journey_get_world (SvlJourney *self);
GArray *svl_journey_get_route (SvlJourney *self);
const char *svl_journey_get_route_name (SvlJourney *self);

/* Sets @seed if the route is a walk, and returns whether it is. */
gboolean svl_journey_get_walk_seed (SvlJourney *self, guint32 *seed);

/* Each of these is one step to undo. Travelling replaces what is left of the route. An edit is of
 * the selected scene and the chosen platform. */
void svl_journey_set_world (SvlJourney *self, SvlWorld *world);
gboolean svl_journey_edit (SvlJourney *self,
                           SvlWorldEditKind kind,
                           const char *text,
                           GError **error);
void svl_journey_set_route (SvlJourney *self, GArray *route, const char *name);
void svl_journey_take_walk (SvlJourney *self, guint n_visits, guint32 seed);
void svl_journey_travel_to (SvlJourney *self, const char *id);

/* Puts a longer route in place of the present one, which is no step to undo. A position at the end
 * stays at the end. */
void svl_journey_extend_route (SvlJourney *self, GArray *route);

gboolean svl_journey_can_undo (SvlJourney *self);
gboolean svl_journey_can_redo (SvlJourney *self);
void svl_journey_undo (SvlJourney *self);
void svl_journey_redo (SvlJourney *self);

/* The platform is one of the present world's. A budget of 0 is the platform's, or the safe one. */
const SvlTravelOptions *svl_journey_get_options (SvlJourney *self);
void svl_journey_set_options (SvlJourney *self, const SvlTravelOptions *options);
void svl_journey_set_budget (SvlJourney *self, guint64 budget);

/* How many of the route's steps have been taken. */
guint svl_journey_get_position (SvlJourney *self);
void svl_journey_seek (SvlJourney *self, gint64 position);

/* One of the present world's scenes, or NULL if it has none. */
const SvlScene *svl_journey_get_selection (SvlJourney *self);
void svl_journey_select (SvlJourney *self, const char *id);

/* While the world is being edited, a click on a scene only selects it. */
gboolean svl_journey_get_editing (SvlJourney *self);
void svl_journey_set_editing (SvlJourney *self, gboolean editing);

/* The latest results, which belong together. NULL until the first arrive. */
SvlTravelOutcome *svl_journey_get_outcome (SvlJourney *self);
SvlMoment *svl_journey_get_moment (SvlJourney *self);

/* The work that would bring the results up to date. Once it has run, hand it back, unless the
 * journey has emitted "outdated" again since. */
SvlJourneyRequest *svl_journey_dup_request (SvlJourney *self);
void svl_journey_take_results (SvlJourney *self, const SvlJourneyRequest *request);
