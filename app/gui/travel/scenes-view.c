#include "travel/scenes-view.h"

#include <glib/gi18n.h>

#include "assets/assets-pane.h"
#include "inspect/travel/explain.h"
#include "inspect/travel/stored-settings.h"
#include "inspect/travel/world-open.h"
#include "travel/journey-job.h"
#include "travel/memory-bar.h"
#include "travel/policies-page.h"
#include "travel/route-menu.h"
#include "travel/route-player.h"
#include "travel/route-timeline.h"
#include "travel/scene-map.h"
#include "travel/settings-bar.h"
#include "travel/step-pane.h"
#include "travel/steps-page.h"
#include "travel/transport-bar.h"
#include "travel/weights-page.h"
#include "travel/world-editor.h"
#include "travel/world-file.h"
#include "travel/world-refresher.h"

struct _SvlScenesView {
  SvlView parent_instance;

  GtkStack *states;
  GtkStack *pages;
  GtkStack *side;
  SvlSceneMap *map;
  GtkLabel *route_name;
  SvlTransportBar *transport;
  SvlMemoryChart *game_memory;
  SvlNotice *warnings;
  SvlNotice *oversized;
  GtkWidget *assets_button;
  SvlAssetsPane *assets;
  gboolean shows_assets;

  SvlJourney *journey;
  SvlWorldFile *file;
  SvlWorldRefresher *refresher;
  SvlRouteMenu *routes;
  SvlRoutePlayer *player;
};

G_DEFINE_FINAL_TYPE (SvlScenesView, svl_scenes_view, SVL_TYPE_VIEW)

static char *
dup_summary (const SvlTravelOutcome *outcome)
{
  guint count = outcome->run->world->scenes->len;
  g_autofree char *size = g_format_size (outcome->world_bytes);

  return g_strdup_printf (ngettext ("%'u scene · %s in all · travel is simulated",
                                    "%'u scenes · %s in all · travel is simulated", count),
                          count, size);
}

static const char *
choose_state (SvlScenesView *self)
{
  if (svl_world_file_is_reading (self->file))
    return "waiting";
  if (!svl_journey_get_outcome (self->journey))
    return svl_journey_get_world (self->journey) ? "waiting" : "empty";
  return self->shows_assets ? "assets" : "world";
}

/* Derives what the window says of the view, and which of its pages is in front. */
static void
update (SvlScenesView *self)
{
  gboolean was_waiting = g_str_equal (gtk_stack_get_visible_child_name (self->states), "waiting");
  gboolean has_world = svl_journey_get_world (self->journey) != NULL;
  const SvlTravelOutcome *outcome = svl_journey_get_outcome (self->journey);
  g_autofree char *summary = outcome ? dup_summary (outcome) : NULL;
  const SvlViewState state = {
    .path = svl_world_file_get_path (self->file),
    .summary = summary,
    .modified = svl_world_file_is_modified (self->file),
    .can_save = has_world,
    .can_undo = has_world && svl_journey_can_undo (self->journey),
    .can_redo = has_world && svl_journey_can_redo (self->journey),
  };

  svl_view_set_state (SVL_VIEW (self), &state);
  svl_view_set_action_enabled (SVL_VIEW (self), "problems",
                               svl_journey_get_project (self->journey) != NULL);
  /* Its key is Browse's while this view is out of sight. */
  svl_view_set_action_enabled (SVL_VIEW (self), "find",
                               has_world && gtk_widget_get_mapped (GTK_WIDGET (self)));
  gtk_stack_set_visible_child_name (self->states, choose_state (self));
  if (was_waiting)
    gtk_widget_grab_focus (GTK_WIDGET (self));
}

static void
show_messages (SvlNotice *notice, const GPtrArray *messages)
{
  g_autofree char *text = svl_summarize_messages (messages);

  svl_notice_set_text (notice, text);
}

static void
show_oversized (SvlScenesView *self, const SvlRun *run)
{
  g_autofree char *name = g_path_get_basename (svl_world_file_get_path (self->file));
  g_autoptr (GPtrArray) messages =
    svl_world_list_oversized (run->world, run->options.platform, run->options.budget, name);

  show_messages (self->oversized, messages);
}

static void
fill_assets (SvlScenesView *self, const SvlScene *scene)
{
  svl_assets_pane_show (self->assets, svl_journey_get_world (self->journey),
                        svl_journey_get_project (self->journey), scene,
                        svl_journey_get_options (self->journey)->platform);
}

static void
on_journey_changed (SvlScenesView *self, SvlJourneyChange change)
{
  if (change & SVL_JOURNEY_OPENED) {
    self->shows_assets = FALSE;
    show_messages (self->warnings, svl_journey_get_world (self->journey)->warnings);
    gtk_stack_set_visible_child_name (self->pages, "map");
  }
  if (change & SVL_JOURNEY_WORLD && self->shows_assets)
    fill_assets (self, svl_journey_get_selection (self->journey));
  if (change & SVL_JOURNEY_OUTCOME)
    show_oversized (self, svl_journey_get_outcome (self->journey)->run);
  if (change & (SVL_JOURNEY_SETTINGS | SVL_JOURNEY_OUTCOME))
    update (self);
}

static void
open_assets (SvlScenesView *self, const SvlScene *scene, const char *page)
{
  svl_route_player_pause (self->player);
  svl_world_refresher_hide_problems (self->refresher);
  fill_assets (self, scene);
  svl_assets_pane_show_page (self->assets, page);
  self->shows_assets = TRUE;
  update (self);
  svl_request_show_view (svl_view_get_session (SVL_VIEW (self)), "scenes");
  gtk_widget_grab_focus (GTK_WIDGET (self->assets));
}

static void
show_map (SvlScenesView *self)
{
  self->shows_assets = FALSE;
  gtk_stack_set_visible_child_name (self->pages, "map");
  update (self);
}

static void
on_assets_closed (SvlScenesView *self)
{
  self->shows_assets = FALSE;
  update (self);
  gtk_widget_grab_focus (self->assets_button);
}

static void
show_assets (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  open_assets (self, svl_journey_get_selection (SVL_SCENES_VIEW (self)->journey), "assets");
}

static void
show_problems (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  open_assets (self, NULL, "problems");
}

static void
clear_route (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SvlScenesView *self = data;
  g_autoptr (GArray) route = svl_route_new ();

  svl_journey_set_editing (self->journey, FALSE);
  svl_journey_set_route (self->journey, route, _ ("Your Route"));
  show_map (self);
}

static void
change_editing (GSimpleAction *action, GVariant *state, gpointer data)
{
  svl_typing_flush (svl_view_get_session (data));
  svl_journey_set_editing (SVL_SCENES_VIEW (data)->journey, g_variant_get_boolean (state));
}

static void
find_scene (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  show_map (self);
  svl_scene_map_start_search (SVL_SCENES_VIEW (self)->map);
}

static void
store_settings (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SvlJourney *journey = SVL_SCENES_VIEW (data)->journey;
  g_autoptr (SvlWorld) world = svl_world_copy_with_settings (svl_journey_get_world (journey),
                                                             svl_journey_get_options (journey));

  svl_journey_set_world (journey, world);
}

static gboolean
svl_scenes_view_can_open (const char *path, gboolean is_folder, SvlText head)
{
  return is_folder || g_str_has_suffix (path, SVL_ROUTE_EXTENSION) ||
         svl_file_looks_like_world (path, head);
}

/* A route goes with the world that is open, or else with the one of its name. */
static void
svl_scenes_view_open (SvlView *view, const char *path)
{
  SvlScenesView *self = SVL_SCENES_VIEW (view);
  gboolean is_route = g_str_has_suffix (path, SVL_ROUTE_EXTENSION);
  g_autofree char *world_path = is_route ? svl_dup_sibling_path (path, SVL_WORLD_EXTENSION)
                                         : g_strdup (path);

  if (is_route && svl_journey_get_world (self->journey))
    svl_route_menu_open (self->routes, path);
  else
    svl_world_file_open (self->file, world_path);
}

static void
svl_scenes_view_save (SvlView *view, gboolean choose_path)
{
  svl_world_file_save (SVL_SCENES_VIEW (view)->file, choose_path);
}

static void
svl_scenes_view_undo (SvlView *view)
{
  svl_journey_undo (SVL_SCENES_VIEW (view)->journey);
}

static void
svl_scenes_view_redo (SvlView *view)
{
  svl_journey_redo (SVL_SCENES_VIEW (view)->journey);
}

static gboolean
editing_to_side_page (GBinding *binding, const GValue *editing, GValue *name, gpointer unused)
{
  g_value_set_string (name, g_value_get_boolean (editing) ? "editor" : "step");
  return TRUE;
}

static gboolean
editing_to_action_state (GBinding *binding, const GValue *editing, GValue *state, gpointer unused)
{
  g_value_set_variant (state, g_variant_new_boolean (g_value_get_boolean (editing)));
  return TRUE;
}

static void
bind_journey (SvlScenesView *self)
{
  SvlView *view = SVL_VIEW (self);
  GAction *edit = g_action_map_lookup_action (G_ACTION_MAP (svl_view_get_actions (view)), "edit");

  svl_view_bind_actions (view, self->journey, "has-world", "assets", "clear-route", "edit", NULL);
  svl_view_bind_actions (view, self->journey, "lacks-settings", "store-settings", NULL);
  g_object_bind_property (self->journey, "route-name", self->route_name, "label",
                          G_BINDING_DEFAULT);
  g_object_bind_property_full (self->journey, "editing", self->side, "visible-child-name",
                               G_BINDING_DEFAULT, editing_to_side_page, NULL, NULL, NULL);
  g_object_bind_property_full (self->journey, "editing", edit, "state", G_BINDING_DEFAULT,
                               editing_to_action_state, NULL, NULL, NULL);
  g_signal_connect_object (self->journey, "changed", G_CALLBACK (on_journey_changed), self,
                           G_CONNECT_SWAPPED);
}

static void
add_parts (SvlScenesView *self)
{
  SvlView *view = SVL_VIEW (self);
  g_autoptr (SvlGameFollower) follower =
    svl_game_follower_new (view, self->journey, self->game_memory, self->warnings);

  self->file = svl_world_file_new (view, self->journey);
  self->refresher = svl_world_refresher_new (view, self->journey, self->warnings);
  self->routes = svl_route_menu_new (view, self->journey, follower);
  self->player = svl_route_player_new (view, self->journey);
  svl_transport_bar_set_ticker (self->transport, svl_route_player_get_ticker (self->player));
  g_signal_connect_object (self->file, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
}

static void
svl_scenes_view_constructed (GObject *object)
{
  static const GActionEntry entries[] = {
    { "assets", show_assets },
    { "problems", show_problems },
    { "find", find_scene },
    { "clear-route", clear_route },
    { "store-settings", store_settings },
    { "edit", NULL, NULL, "false", change_editing },
  };
  SvlScenesView *self = SVL_SCENES_VIEW (object);
  SvlView *view = SVL_VIEW (object);
  SvlSession *session = svl_view_get_session (view);

  G_OBJECT_CLASS (svl_scenes_view_parent_class)->constructed (object);

  svl_service_attach (session, self->journey);
  svl_journey_simulate_on (self->journey, svl_session_get_jobs (session));
  svl_assets_pane_set_jobs (self->assets, svl_session_get_jobs (session));

  self->warnings = svl_view_add_warning_notice (view);
  svl_view_add_actions (view, entries, G_N_ELEMENTS (entries));
  bind_journey (self);
  add_parts (self);
  update (self);
}

/* The focus starts on the page and not on a button, so that Space plays. */
static gboolean
svl_scenes_view_grab_focus (GtkWidget *widget)
{
  GtkWidget *pages = GTK_WIDGET (SVL_SCENES_VIEW (widget)->pages);

  return gtk_widget_get_mapped (pages) && (gtk_widget_get_focus_child (pages) ||
                                           gtk_widget_child_focus (pages, GTK_DIR_TAB_FORWARD));
}

static void
svl_scenes_view_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (svl_scenes_view_parent_class)->map (widget);
  svl_view_set_action_enabled (SVL_VIEW (widget), "find",
                               svl_journey_get_world (SVL_SCENES_VIEW (widget)->journey) != NULL);
}

static void
svl_scenes_view_unmap (GtkWidget *widget)
{
  svl_view_set_action_enabled (SVL_VIEW (widget), "find", FALSE);
  GTK_WIDGET_CLASS (svl_scenes_view_parent_class)->unmap (widget);
}

static void
svl_scenes_view_dispose (GObject *object)
{
  SvlScenesView *self = SVL_SCENES_VIEW (object);

  g_clear_object (&self->player);
  g_clear_object (&self->routes);
  g_clear_object (&self->refresher);
  g_clear_object (&self->file);
  g_clear_object (&self->journey);
  G_OBJECT_CLASS (svl_scenes_view_parent_class)->dispose (object);
}

static void
ensure_types (void)
{
  g_type_ensure (SVL_TYPE_ASSETS_PANE);
  g_type_ensure (SVL_TYPE_MEMORY_BAR);
  g_type_ensure (SVL_TYPE_MEMORY_CHART);
  g_type_ensure (SVL_TYPE_NOTICE);
  g_type_ensure (SVL_TYPE_POLICIES_PAGE);
  g_type_ensure (SVL_TYPE_ROUTE_TIMELINE);
  g_type_ensure (SVL_TYPE_SCENE_MAP);
  g_type_ensure (SVL_TYPE_SETTINGS_BAR);
  g_type_ensure (SVL_TYPE_STEP_PANE);
  g_type_ensure (SVL_TYPE_STEPS_PAGE);
  g_type_ensure (SVL_TYPE_TRANSPORT_BAR);
  g_type_ensure (SVL_TYPE_WEIGHTS_PAGE);
  g_type_ensure (SVL_TYPE_WORLD_EDITOR);
}

static void
svl_scenes_view_class_init (SvlScenesViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  SvlViewClass *view_class = SVL_VIEW_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = svl_scenes_view_constructed;
  G_OBJECT_CLASS (klass)->dispose = svl_scenes_view_dispose;
  widget_class->grab_focus = svl_scenes_view_grab_focus;
  widget_class->map = svl_scenes_view_map;
  widget_class->unmap = svl_scenes_view_unmap;
  view_class->can_open = svl_scenes_view_can_open;
  view_class->open = svl_scenes_view_open;
  view_class->save = svl_scenes_view_save;
  view_class->undo = svl_scenes_view_undo;
  view_class->redo = svl_scenes_view_redo;

  ensure_types ();
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/saveloupe/Saveloupe/travel/scenes-view.ui");
  gtk_widget_class_bind_template_child (widget_class, SvlScenesView, states);
  gtk_widget_class_bind_template_child (widget_class, SvlScenesView, pages);
  gtk_widget_class_bind_template_child (widget_class, SvlScenesView, side);
  gtk_widget_class_bind_template_child (widget_class, SvlScenesView, map);
  gtk_widget_class_bind_template_child (widget_class, SvlScenesView, route_name);
  gtk_widget_class_bind_template_child (widget_class, SvlScenesView, transport);
  gtk_widget_class_bind_template_child (widget_class, SvlScenesView, game_memory);
  gtk_widget_class_bind_template_child (widget_class, SvlScenesView, oversized);
  gtk_widget_class_bind_template_child (widget_class, SvlScenesView, assets_button);
  gtk_widget_class_bind_template_child (widget_class, SvlScenesView, assets);
  gtk_widget_class_bind_template_callback (widget_class, on_assets_closed);
}

static void
svl_scenes_view_init (SvlScenesView *self)
{
  self->journey = svl_journey_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
}
