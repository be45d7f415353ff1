#include "browse/node-menu.h"

struct _SvlNodeMenu {
  GtkBox parent_instance;

  GtkWidget *button;
  GtkPopover *popover;
  GMenuModel *model;

  SvlNodeTree *tree;
  SvlRecordTable *records;
};

G_DEFINE_FINAL_TYPE (SvlNodeMenu, svl_node_menu, GTK_TYPE_BOX)

/* @area is in the coordinates of @widget. */
static void
pop_up_menu (SvlNodeMenu *self, GtkWidget *widget, GdkRectangle area)
{
  double x, y;

  gtk_widget_translate_coordinates (widget, GTK_WIDGET (self), area.x, area.y, &x, &y);
  area.x = (int) x;
  area.y = (int) y;
  gtk_popover_set_pointing_to (self->popover, &area);
  gtk_popover_popup (self->popover);
}

static void
on_menu (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SvlNodeMenu *self = data;
  GtkWidget *row = gtk_root_get_focus (gtk_widget_get_root (data));

  if (!row || !gtk_widget_is_ancestor (row, GTK_WIDGET (self->tree)))
    row = self->button;

  if (gtk_widget_get_mapped (GTK_WIDGET (self->records)))
    svl_record_table_pop_up_menu (self->records);
  else
    pop_up_menu (
      self, row,
      (GdkRectangle){ gtk_widget_get_width (row) / 3, 0, 1, gtk_widget_get_height (row) });
}

static void
on_secondary_press (SvlNodeMenu *self, int n_presses, double x, double y)
{
  GtkWidget *row = gtk_widget_pick (GTK_WIDGET (self->tree), x, y, GTK_PICK_DEFAULT);

  while (row && !GTK_IS_LIST_VIEW (gtk_widget_get_parent (row)))
    row = gtk_widget_get_parent (row);

  if (row && (gtk_widget_get_state_flags (row) & GTK_STATE_FLAG_SELECTED ||
              gtk_widget_activate_action (row, "listitem.select", "(bb)", FALSE, FALSE)))
    pop_up_menu (self, GTK_WIDGET (self->tree), (GdkRectangle){ (int) x, (int) y, 1, 1 });
}

/* These keys work in the tree and the matches only, since text fields have their own use for them.
 */
static GtkEventController *
create_keys (void)
{
  static const struct {
    const char *trigger;
    const char *action;
  } keys[] = {
    { "<Control>c", "browse.copy" },
    { "<Control><Shift>c", "browse.copy-path" },
    { "<Control><Alt>c", "browse.copy-value" },
    { "<Control>d", "browse.duplicate" },
    { "<Control>Return", "browse.follow" },
    { "Insert", "browse.insert" },
    { "Menu|<Shift>F10", "browse.menu" },
    { "<Control>v", "browse.paste-after" },
    { "<Control><Shift>v", "browse.paste-into" },
    { "<Control><Alt>v", "browse.paste-over" },
    { "Delete", "browse.remove" },
    { "<Alt>Up", "browse.select-parents" },
  };
  GtkEventController *controller = gtk_shortcut_controller_new ();

  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (controller),
      gtk_shortcut_new (gtk_shortcut_trigger_parse_string (keys[i].trigger),
                        gtk_named_action_new (keys[i].action)));
  return controller;
}

static void
svl_node_menu_class_init (SvlNodeMenuClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/saveloupe/Saveloupe/browse/node-menu.ui");
  gtk_widget_class_bind_template_child (widget_class, SvlNodeMenu, button);
  gtk_widget_class_bind_template_child (widget_class, SvlNodeMenu, popover);
  gtk_widget_class_bind_template_child (widget_class, SvlNodeMenu, model);
}

static void
svl_node_menu_init (SvlNodeMenu *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
svl_node_menu_set_up (SvlNodeMenu *self, SvlView *view, SvlBrowsePanes *panes)
{
  static const GActionEntry actions[] = { { "menu", on_menu } };
  GtkEventController *click =
    g_object_new (GTK_TYPE_GESTURE_CLICK, "button", GDK_BUTTON_SECONDARY, NULL);

  self->tree = svl_browse_panes_get_tree (panes);
  self->records = svl_browse_panes_get_table (panes);
  svl_view_add_actions_for (view, actions, G_N_ELEMENTS (actions), self);

  g_signal_connect_swapped (click, "pressed", G_CALLBACK (on_secondary_press), self);
  gtk_widget_add_controller (GTK_WIDGET (self->tree), click);
  gtk_widget_add_controller (GTK_WIDGET (self->tree), create_keys ());
  svl_node_list_add_actions (svl_browse_panes_get_matches (panes), self->model, create_keys ());
}
