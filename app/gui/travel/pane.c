#include "travel/pane.h"

#include "shell/view.h"

typedef struct {
  SvlSession *session;
  SvlJourney *journey;
  SvlTravelOutcome *outcome;
  SvlMoment *moment;
  SvlJourneyChange pending;
  gboolean is_updating;
} SvlScenesPanePrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (SvlScenesPane, svl_scenes_pane, ADW_TYPE_BIN)

static SvlScenesPanePrivate *
private_of (gpointer self)
{
  return svl_scenes_pane_get_instance_private (SVL_SCENES_PANE (self));
}

static void
drop_results (SvlScenesPanePrivate *priv)
{
  g_clear_pointer (&priv->outcome, svl_outcome_unref);
  g_clear_pointer (&priv->moment, svl_moment_unref);
}

static void
on_changed (SvlScenesPane *self, SvlJourneyChange change)
{
  SvlScenesPanePrivate *priv = private_of (self);
  SvlTravelOutcome *outcome = svl_journey_get_outcome (priv->journey);

  priv->pending |= change;
  if (!outcome || !priv->pending || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  drop_results (priv);
  priv->outcome = svl_outcome_ref (outcome);
  priv->moment = svl_moment_ref (svl_journey_get_moment (priv->journey));

  change = priv->pending;
  priv->pending = 0;
  priv->is_updating = TRUE;
  SVL_SCENES_PANE_GET_CLASS (self)->update (self, change);
  priv->is_updating = FALSE;
}

static void
svl_scenes_pane_map (GtkWidget *widget)
{
  SvlScenesPanePrivate *priv = private_of (widget);

  if (!priv->journey) {
    priv->session =
      svl_view_get_session (SVL_VIEW (gtk_widget_get_ancestor (widget, SVL_TYPE_VIEW)));
    priv->journey = g_object_ref (svl_service_lookup (priv->session, SVL_TYPE_JOURNEY));
    priv->pending = SVL_JOURNEY_ALL;
    g_signal_connect_object (priv->journey, "changed", G_CALLBACK (on_changed), widget,
                             G_CONNECT_SWAPPED);
    if (SVL_SCENES_PANE_GET_CLASS (widget)->bind)
      SVL_SCENES_PANE_GET_CLASS (widget)->bind (SVL_SCENES_PANE (widget), priv->journey);
  }

  GTK_WIDGET_CLASS (svl_scenes_pane_parent_class)->map (widget);
  on_changed (SVL_SCENES_PANE (widget), 0);
}

SvlSession *
svl_scenes_pane_get_session (gpointer self)
{
  return private_of (self)->session;
}

SvlJourney *
svl_scenes_pane_get_journey (gpointer self)
{
  return private_of (self)->journey;
}

SvlTravelOutcome *
svl_scenes_pane_get_outcome (gpointer self)
{
  return private_of (self)->outcome;
}

const SvlRun *
svl_scenes_pane_get_run (gpointer self)
{
  const SvlTravelOutcome *outcome = private_of (self)->outcome;

  return outcome ? outcome->run : NULL;
}

const SvlMoment *
svl_scenes_pane_get_moment (gpointer self)
{
  return private_of (self)->moment;
}

guint
svl_scenes_pane_get_selection (gpointer self)
{
  const SvlScenesPanePrivate *priv = private_of (self);
  const SvlScene *selected = svl_journey_get_selection (priv->journey);

  return selected ? svl_world_find_index (priv->outcome->run->world, selected->id) : SVL_NO_SCENE;
}

void
svl_scenes_pane_select (gpointer self, guint scene)
{
  svl_journey_select (private_of (self)->journey,
                      svl_run_get_id (svl_scenes_pane_get_run (self), scene));
}

gboolean
svl_scenes_pane_is_listening (gpointer self)
{
  return private_of (self)->outcome && !private_of (self)->is_updating;
}

static void
svl_scenes_pane_finalize (GObject *object)
{
  drop_results (private_of (object));
  g_clear_object (&private_of (object)->journey);
  G_OBJECT_CLASS (svl_scenes_pane_parent_class)->finalize (object);
}

static void
svl_scenes_pane_class_init (SvlScenesPaneClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = svl_scenes_pane_finalize;
  GTK_WIDGET_CLASS (klass)->map = svl_scenes_pane_map;
}

static void
svl_scenes_pane_init (SvlScenesPane *self)
{
}

GtkWidget *
svl_create_remove_button (const char *label, const char *action, const char *target)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "icon-name", "list-remove-symbolic", "valign",
                                    GTK_ALIGN_CENTER, "has-frame", FALSE, "tooltip-text", label,
                                    NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, label,
                                  -1);
  gtk_actionable_set_action_target_value (GTK_ACTIONABLE (button),
                                          g_variant_new_bytestring (target));
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), action);
  return button;
}
