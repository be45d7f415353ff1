#include "travel/scenes-private.h"

#include <glib/gi18n.h>

#include "inspect/travel/stored-settings.h"
#include "travel/memory-bar.h"
#include "travel/policies-page.h"
#include "travel/route-timeline.h"
#include "travel/settings-bar.h"
#include "travel/step-pane.h"
#include "travel/steps-page.h"
#include "travel/weights-page.h"
#include "travel/world-editor.h"

G_DEFINE_FINAL_TYPE (SvlScenesView, svl_scenes_view, SVL_TYPE_VIEW)

void
svl_scenes_view_start_job (SvlScenesView *self,
                           const SvlJobType *type,
                           const char *label,
                           gpointer input)
{
  svl_jobs_start (svl_session_get_jobs (svl_view_get_session (SVL_VIEW (self))), type, self, label,
                  input);
}

static char *
dup_summary (const SvlOutcome *outcome)
{
  guint count = outcome->run->world->scenes->len;
  g_autofree char *size = g_format_size (outcome->world_bytes);

  return g_strdup_printf (ngettext ("%'u scene · %s in all · travel is simulated",
                                    "%'u scenes · %s in all · travel is simulated", count),
                          count, size);
}

static void
sync_actions (SvlScenesView *self, gboolean has_world)
{
  static const char *const need_world[] = { "edit",   "open-route", "walk",   "clear-route",
                                            "assets", "refresh",    "measure" };
  static const char *const need_route[] = { "play",   "step",       "step-back",   "restart",
                                            "finish", "save-route", "export-steps" };
  gboolean has_route = has_world && svl_journey_get_route (self->journey)->len > 0;
  gboolean is_editing = has_world && svl_journey_get_editing (self->journey);
  GAction *edit =
    g_action_map_lookup_action (G_ACTION_MAP (svl_view_get_actions (SVL_VIEW (self))), "edit");

  for (guint i = 0; i < G_N_ELEMENTS (need_world); i++)
    svl_view_set_action_enabled (SVL_VIEW (self), need_world[i], has_world);
  for (guint i = 0; i < G_N_ELEMENTS (need_route); i++)
    svl_view_set_action_enabled (SVL_VIEW (self), need_route[i], has_route);
  svl_view_set_action_enabled (
    SVL_VIEW (self), "store-settings",
    has_world && svl_world_lacks_settings (svl_journey_get_world (self->journey),
                                           svl_journey_get_options (self->journey)));
  /* Its key is Browse's while this view is out of sight. */
  svl_view_set_action_enabled (SVL_VIEW (self), "find",
                               has_world && gtk_widget_get_mapped (GTK_WIDGET (self)));
  g_simple_action_set_state (G_SIMPLE_ACTION (edit), g_variant_new_boolean (is_editing));
  gtk_stack_set_visible_child_name (self->side, is_editing ? "editor" : "step");
}

void
svl_scenes_view_sync (SvlScenesView *self)
{
  const SvlWorld *world = svl_journey_get_world (self->journey);
  const SvlOutcome *outcome = svl_journey_get_outcome (self->journey);
  g_autofree char *summary = outcome ? dup_summary (outcome) : NULL;
  const SvlViewState state = {
    .path = self->path,
    .summary = summary,
    .modified = world != self->saved_world,
    .can_save = world != NULL,
    .can_undo = world && svl_journey_can_undo (self->journey),
    .can_redo = world && svl_journey_can_redo (self->journey),
  };

  svl_view_set_state (SVL_VIEW (self), &state);
  sync_actions (self, world != NULL);
  if (world)
    gtk_label_set_text (self->route_name, svl_journey_get_route_name (self->journey));
  if (!outcome || !svl_scenes_view_shows_assets (self))
    gtk_stack_set_visible_child_name (self->states, outcome ? "world"
                                                    : world ? "waiting"
                                                            : "empty");
}

static void
show_first_message (SvlNotice *notice, const GPtrArray *messages)
{
  guint n_more = messages->len - 1;
  g_autofree char *text = NULL;

  if (messages->len == 1)
    text = g_strdup (messages->pdata[0]);
  else if (messages->len > 1)
    text = g_strdup_printf (ngettext ("%s (and %u more)", "%s (and %u more)", n_more),
                            (char *) messages->pdata[0], n_more);
  svl_notice_set_text (notice, text);
}

void
svl_scenes_view_warn (SvlScenesView *self, const GPtrArray *messages)
{
  show_first_message (self->warnings, messages);
}

static void
show_oversized (SvlScenesView *self, const SvlRun *run)
{
  g_autofree char *name = g_path_get_basename (self->path);
  g_autoptr (GPtrArray) messages =
    svl_world_list_oversized (run->world, run->options.platform, run->options.budget, name);

  show_first_message (self->oversized, messages);
}

static void
on_journey_changed (SvlScenesView *self, SvlJourneyChange change)
{
  gboolean was_waiting = g_str_equal (gtk_stack_get_visible_child_name (self->states), "waiting");

  if (change & SVL_JOURNEY_OPENED) {
    svl_scenes_view_pause (self);
    svl_scenes_view_warn (self, svl_journey_get_world (self->journey)->warnings);
    gtk_stack_set_visible_child_name (self->pages, "map");
  }
  if (change & SVL_JOURNEY_OUTCOME)
    show_oversized (self, svl_journey_get_outcome (self->journey)->run);
  if (change & (SVL_JOURNEY_SETTINGS | SVL_JOURNEY_OUTCOME))
    svl_scenes_view_sync (self);
  if (was_waiting)
    gtk_widget_grab_focus (GTK_WIDGET (self));
}

static void
change_editing (GSimpleAction *action, GVariant *state, gpointer data)
{
  svl_typing_flush (svl_view_get_session (data));
  svl_journey_set_editing (SVL_SCENES_VIEW (data)->journey, g_variant_get_boolean (state));
}

static void
find_scene (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SvlScenesView *self = data;

  gtk_stack_set_visible_child_name (self->states, "world");
  gtk_stack_set_visible_child_name (self->pages, "map");
  svl_scene_map_start_search (self->map);
}

static void
store_settings (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SvlJourney *journey = SVL_SCENES_VIEW (data)->journey;
  g_autoptr (SvlWorld) world = svl_world_copy_with_settings (svl_journey_get_world (journey),
                                                             svl_journey_get_options (journey));

  svl_journey_set_world (journey, world);
}

static void
new_world (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  svl_view_confirm_discard (data, svl_scenes_view_create_world, NULL, NULL);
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

static void
svl_scenes_view_constructed (GObject *object)
{
  static const GActionEntry entries[] = {
    { "find", find_scene },
    { "new-world", new_world },
    { "store-settings", store_settings },
    { "edit", NULL, NULL, "false", change_editing },
  };
  SvlScenesView *self = SVL_SCENES_VIEW (object);
  SvlView *view = SVL_VIEW (object);

  G_OBJECT_CLASS (svl_scenes_view_parent_class)->constructed (object);

  self->journey = svl_journey_new (svl_session_get_jobs (svl_view_get_session (view)));
  svl_service_attach (svl_view_get_session (view), self->journey);
  g_signal_connect_object (self->journey, "changed", G_CALLBACK (on_journey_changed), self,
                           G_CONNECT_SWAPPED);

  self->warnings = svl_notice_new ("dialog-warning-symbolic");
  svl_notice_add_close_button (self->warnings);
  gtk_widget_add_css_class (GTK_WIDGET (self->warnings), "warning");
  gtk_box_append (svl_view_get_notices (view), GTK_WIDGET (self->warnings));

  svl_view_add_actions (view, entries, G_N_ELEMENTS (entries));
  svl_scenes_view_add_route_actions (self);
  svl_scenes_view_add_playback_actions (self);
  svl_scenes_view_add_project_actions (self);
  svl_scenes_view_follow_games (self);
  g_menu_append (svl_view_get_menu (view, SVL_MENU_OPEN), _ ("_New World…"), "scenes.new-world");
  svl_scenes_view_sync (self);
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
  SvlScenesView *self = SVL_SCENES_VIEW (widget);

  GTK_WIDGET_CLASS (svl_scenes_view_parent_class)->map (widget);
  sync_actions (self, svl_journey_get_world (self->journey) != NULL);
}

static void
svl_scenes_view_unmap (GtkWidget *widget)
{
  svl_scenes_view_pause (SVL_SCENES_VIEW (widget));
  svl_view_set_action_enabled (SVL_VIEW (widget), "find", FALSE);
  GTK_WIDGET_CLASS (svl_scenes_view_parent_class)->unmap (widget);
}

static void
svl_scenes_view_dispose (GObject *object)
{
  SvlScenesView *self = SVL_SCENES_VIEW (object);

  g_clear_object (&self->ticker);
  g_clear_object (&self->journey);
  g_clear_pointer (&self->path, g_free);
  g_clear_pointer (&self->saved_world, svl_world_unref);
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
  gtk_widget_class_bind_template_child (widget_class, SvlScenesView, walk_visits);
  gtk_widget_class_bind_template_child (widget_class, SvlScenesView, walk_seed);
  gtk_widget_class_bind_template_child (widget_class, SvlScenesView, oversized);
  gtk_widget_class_bind_template_child (widget_class, SvlScenesView, assets_button);
  gtk_widget_class_bind_template_child (widget_class, SvlScenesView, assets);
}

static void
svl_scenes_view_init (SvlScenesView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
