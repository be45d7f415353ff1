/* The base of each part of the Scenes view. It finds the journey by itself, so it can stand in a
 * template, and it does no work while it is out of sight. */

#pragma once

#include "inspect/travel/journey.h"
#include "shell/session.h"

#define SVL_TYPE_SCENES_PANE (svl_scenes_pane_get_type ())
G_DECLARE_DERIVABLE_TYPE (SvlScenesPane, svl_scenes_pane, SVL, SCENES_PANE, AdwBin)

struct _SvlScenesPaneClass {
  AdwBinClass parent_class;

  /* Optional. Called once, when the pane has found the journey, to bind to it. */
  void (*bind) (SvlScenesPane *self, SvlJourney *journey);

  /* Called while the pane is in sight and there are results, with all that has changed since the
   * last call. */
  void (*update) (SvlScenesPane *self, SvlJourneyChange change);
};

/* Each takes any pane, and gives NULL before the first update. The results stay as they are until
 * the next one, whatever the journey does. */
SvlSession *svl_scenes_pane_get_session (gpointer self);
SvlJourney *svl_scenes_pane_get_journey (gpointer self);
SvlTravelOutcome *svl_scenes_pane_get_outcome (gpointer self);
const SvlRun *svl_scenes_pane_get_run (gpointer self);
const SvlMoment *svl_scenes_pane_get_moment (gpointer self);

/* The index of the selected scene in the results' world, or SVL_NO_SCENE. */
guint svl_scenes_pane_get_selection (gpointer self);
void svl_scenes_pane_select (gpointer self, guint scene);

/* Whether a widget's signal is the person's doing, and not that of an update. */
gboolean svl_scenes_pane_is_listening (gpointer self);

/* A button for a row, which activates @action with @target as a byte string. */
GtkWidget *svl_create_remove_button (const char *label, const char *action, const char *target);
