#include "travel/world-editor.h"

#include <glib/gi18n.h>

#include "shell/requests.h"
#include "shell/typing.h"
#include "travel/exclusion-list.h"

#define N_FIELDS G_N_ELEMENTS (fields)

/* The template's rows that each hold one value. */
static const struct {
  const char *id;
  SvlWorldEditKind kind;
} fields[] = {
  { "scene_name", SVL_WORLD_RENAME_SCENE },
  { "weight", SVL_WORLD_SET_WEIGHT },
  { "platform_weight", SVL_WORLD_SET_PLATFORM_WEIGHT },
  { "load_time", SVL_WORLD_SET_LOAD_TIME },
  { "longest_step", SVL_WORLD_SET_LONGEST_STEP },
  { "platform_name", SVL_WORLD_RENAME_PLATFORM },
  { "platform_budget", SVL_WORLD_SET_BUDGET },
  { "read_speed", SVL_WORLD_SET_READ_SPEED },
};

struct _SvlWorldEditor {
  SvlScenesPane parent_instance;

  GtkWidget *scene_rows;
  GtkWidget *platform_rows;
  GtkSwitch *pinned;
  GtkListBox *doors;
  GtkDropDown *door_target;
  GtkStringList *door_targets;
  GtkCheckButton *both_ways;
};

G_DEFINE_FINAL_TYPE (SvlWorldEditor, svl_world_editor, SVL_TYPE_SCENES_PANE)

static GtkWidget *
get_row (SvlWorldEditor *self, guint field)
{
  return GTK_WIDGET (
    gtk_widget_get_template_child (GTK_WIDGET (self), SVL_TYPE_WORLD_EDITOR, fields[field].id));
}

/* NULL if the scene or platform that the field is about is missing. */
static char *
dup_present_text (SvlWorldEditor *self, guint field)
{
  SvlJourney *journey = svl_scenes_pane_get_journey (self);
  SvlWorldEdit edit = { fields[field].kind, svl_journey_get_selection (journey),
                        svl_journey_get_options (journey)->platform };

  return svl_world_edit_dup_present_text (&edit);
}

static gboolean
edit (SvlWorldEditor *self, SvlWorldEditKind kind, const char *text)
{
  g_autoptr (GError) error = NULL;

  if (svl_journey_edit (svl_scenes_pane_get_journey (self), kind, text, &error))
    return TRUE;

  svl_request_toast (svl_scenes_pane_get_session (self), "%s", error->message);
  return FALSE;
}

static void
commit_field (SvlWorldEditor *self, guint field)
{
  GtkWidget *row = get_row (self, field);
  g_autofree char *typed = g_strdup (gtk_editable_get_text (GTK_EDITABLE (row)));
  g_autofree char *present = dup_present_text (self, field);

  if (present && !g_str_equal (typed, present) && !edit (self, fields[field].kind, typed))
    gtk_widget_add_css_class (row, "error");
}

/* Only one field can differ from the world, since each is committed when the focus leaves it. */
static void
commit_fields (SvlWorldEditor *self)
{
  if (!svl_scenes_pane_is_listening (self) || !gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  for (guint i = 0; i < N_FIELDS; i++)
    if (!gtk_widget_has_css_class (get_row (self, i), "error"))
      commit_field (self, i);
}

static void
on_typed (GtkWidget *row)
{
  gtk_widget_remove_css_class (row, "error");
}

static void
on_pin_switched (SvlWorldEditor *self)
{
  if (svl_scenes_pane_is_listening (self))
    edit (self, gtk_switch_get_active (self->pinned) ? SVL_WORLD_PIN : SVL_WORLD_UNPIN, NULL);
}

static void
add_and_name (SvlWorldEditor *self, SvlWorldEditKind kind, const char *name, const char *row_id)
{
  if (edit (self, kind, name))
    gtk_widget_grab_focus (GTK_WIDGET (
      gtk_widget_get_template_child (GTK_WIDGET (self), SVL_TYPE_WORLD_EDITOR, row_id)));
}

static void
add_door (SvlWorldEditor *self)
{
  GtkStringObject *target = gtk_drop_down_get_selected_item (self->door_target);
  gboolean both_ways = gtk_check_button_get_active (self->both_ways);

  if (target)
    edit (self, both_ways ? SVL_WORLD_ADD_DOORS_BOTH_WAYS : SVL_WORLD_ADD_DOOR,
          gtk_string_object_get_string (target));
}

static void
activate (GtkWidget *widget, const char *action, GVariant *parameter)
{
  SvlWorldEditor *self = SVL_WORLD_EDITOR (widget);
  const SvlWorld *world = svl_journey_get_world (svl_scenes_pane_get_journey (self));
  g_autofree char *id = svl_world_dup_free_id (world);
  g_autofree char *name = svl_world_dup_free_platform_name (world);

  if (g_str_equal (action, "editor.add-scene"))
    add_and_name (self, SVL_WORLD_ADD_SCENE, id, "scene_name");
  else if (g_str_equal (action, "editor.add-platform"))
    add_and_name (self, SVL_WORLD_ADD_PLATFORM, name, "platform_name");
  else if (g_str_equal (action, "editor.remove-scene"))
    edit (self, SVL_WORLD_REMOVE_SCENE, NULL);
  else if (g_str_equal (action, "editor.remove-platform"))
    edit (self, SVL_WORLD_REMOVE_PLATFORM, NULL);
  else if (g_str_equal (action, "editor.add-door"))
    add_door (self);
  else if (gtk_widget_grab_focus (GTK_WIDGET (self->both_ways)))
    edit (self, SVL_WORLD_REMOVE_DOOR, g_variant_get_bytestring (parameter));
}

static GtkWidget *
create_door_row (const SvlDoor *door, const SvlProjectDoor *found)
{
  g_autofree char *origin = found ? svl_project_door_describe_origin (found) : NULL;
  g_autofree char *guess = origin ? g_strdup_printf (_ ("A guess from %s"), origin) : NULL;
  g_autofree char *label = g_strdup_printf (_ ("Remove the Door to “%s”"), door->target->id);
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, NULL);

  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (row), door->target->id);
  if (door->flags & SVL_DOOR_WEAK)
    adw_action_row_set_subtitle (ADW_ACTION_ROW (row), guess ? guess : _ ("An importer’s guess"));
  else if (origin)
    adw_action_row_set_subtitle (ADW_ACTION_ROW (row), origin);
  adw_action_row_add_suffix (
    ADW_ACTION_ROW (row), svl_create_remove_button (label, "editor.remove-door", door->target->id));
  return row;
}

static void
show_doors (SvlWorldEditor *self, const SvlWorld *world, const SvlScene *scene)
{
  g_autofree const char **targets = g_new0 (const char *, world->scenes->len + 1);
  const SvlProject *project = svl_journey_get_project (svl_scenes_pane_get_journey (self));
  guint n_targets = 0;

  while (gtk_list_box_get_row_at_index (self->doors, 0))
    gtk_list_box_remove (self->doors, GTK_WIDGET (gtk_list_box_get_row_at_index (self->doors, 0)));
  for (guint i = 0; i < scene->doors->len; i++) {
    const SvlDoor *door = svl_scene_get_door (scene, i);

    gtk_list_box_append (
      self->doors,
      create_door_row (door, svl_project_find_door (project, scene->id, door->target->id)));
  }
  gtk_widget_set_visible (GTK_WIDGET (self->doors), scene->doors->len > 0);

  for (guint i = 0; i < world->scenes->len; i++) {
    const SvlScene *other = svl_world_get_scene (world, i);

    if (other != scene && !other->pinned && !svl_scene_find_door (scene, other))
      targets[n_targets++] = other->id;
  }
  gtk_string_list_splice (self->door_targets, 0,
                          g_list_model_get_n_items (G_LIST_MODEL (self->door_targets)), targets);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "editor.add-door", n_targets > 0);
}

static void
show_fields (SvlWorldEditor *self, const SvlPlatform *platform)
{
  for (guint i = 0; i < N_FIELDS; i++) {
    g_autofree char *text = dup_present_text (self, i);
    GtkWidget *row = get_row (self, i);

    gtk_widget_set_visible (row, text != NULL);
    if (text && !g_str_equal (text, gtk_editable_get_text (GTK_EDITABLE (row))))
      gtk_editable_set_text (GTK_EDITABLE (row), text);

    if (fields[i].kind == SVL_WORLD_SET_PLATFORM_WEIGHT && platform) {
      g_autofree char *title = g_strdup_printf (_ ("Own Weight on %s"), platform->name);

      adw_preferences_row_set_title (ADW_PREFERENCES_ROW (row), title);
    }
  }
}

static void
svl_world_editor_bind (SvlScenesPane *pane, SvlJourney *journey)
{
  g_signal_connect_object (svl_typing_get (svl_scenes_pane_get_session (pane)), "flush",
                           G_CALLBACK (commit_fields), pane, G_CONNECT_SWAPPED);
}

static void
svl_world_editor_update (SvlScenesPane *pane, SvlJourneyChange change)
{
  SvlWorldEditor *self = SVL_WORLD_EDITOR (pane);
  SvlJourney *journey = svl_scenes_pane_get_journey (self);
  const SvlScene *scene = svl_journey_get_selection (journey);
  const SvlPlatform *platform = svl_journey_get_options (journey)->platform;

  if (!(change & (SVL_JOURNEY_WORLD | SVL_JOURNEY_SELECTION)))
    return;

  gtk_widget_set_visible (self->scene_rows, scene != NULL);
  gtk_widget_set_visible (self->platform_rows, platform != NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "editor.remove-scene", scene != NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "editor.remove-platform", platform != NULL);
  show_fields (self, platform);
  if (scene) {
    gtk_switch_set_active (self->pinned, scene->pinned);
    show_doors (self, svl_journey_get_world (journey), scene);
  }
}

static void
svl_world_editor_class_init (SvlWorldEditorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  SVL_SCENES_PANE_CLASS (klass)->bind = svl_world_editor_bind;
  SVL_SCENES_PANE_CLASS (klass)->update = svl_world_editor_update;

  gtk_widget_class_install_action (widget_class, "editor.add-scene", NULL, activate);
  gtk_widget_class_install_action (widget_class, "editor.remove-scene", NULL, activate);
  gtk_widget_class_install_action (widget_class, "editor.add-platform", NULL, activate);
  gtk_widget_class_install_action (widget_class, "editor.remove-platform", NULL, activate);
  gtk_widget_class_install_action (widget_class, "editor.add-door", NULL, activate);
  gtk_widget_class_install_action (widget_class, "editor.remove-door", "ay", activate);

  g_type_ensure (SVL_TYPE_EXCLUSION_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/saveloupe/Saveloupe/travel/world-editor.ui");
  gtk_widget_class_bind_template_child (widget_class, SvlWorldEditor, scene_rows);
  gtk_widget_class_bind_template_child (widget_class, SvlWorldEditor, platform_rows);
  gtk_widget_class_bind_template_child (widget_class, SvlWorldEditor, pinned);
  gtk_widget_class_bind_template_child (widget_class, SvlWorldEditor, doors);
  gtk_widget_class_bind_template_child (widget_class, SvlWorldEditor, door_target);
  gtk_widget_class_bind_template_child (widget_class, SvlWorldEditor, door_targets);
  gtk_widget_class_bind_template_child (widget_class, SvlWorldEditor, both_ways);
  gtk_widget_class_bind_template_callback (widget_class, on_pin_switched);
  for (guint i = 0; i < N_FIELDS; i++)
    gtk_widget_class_bind_template_child_full (widget_class, fields[i].id, FALSE, 0);
}

static void
svl_world_editor_init (SvlWorldEditor *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  for (guint i = 0; i < N_FIELDS; i++) {
    GtkEventController *focus = gtk_event_controller_focus_new ();
    GtkWidget *row = get_row (self, i);

    g_signal_connect (row, "changed", G_CALLBACK (on_typed), NULL);
    g_signal_connect_swapped (row, "entry-activated", G_CALLBACK (commit_fields), self);
    g_signal_connect_swapped (focus, "leave", G_CALLBACK (commit_fields), self);
    gtk_widget_add_controller (row, focus);
  }
}
