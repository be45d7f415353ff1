/* The treemap's actions, and the pointer and keys that lead to them. */

#include "widgets/treemap-private.h"

static const SvlTile *
get_tile (SvlTreemap *self, guint position)
{
  return position != SVL_NO_TILE ? &g_array_index (self->tiles, SvlTile, position) : NULL;
}

static void
pick_tile (SvlTreemap *self, guint position)
{
  if (position < self->tiles->len)
    svl_treemap_pick (self, get_tile (self, position)->item);
  else
    gtk_widget_error_bell (self->canvas);
}

static void
on_zoom (GtkWidget *widget, const char *action, GVariant *parameter)
{
  SvlTreemap *self = SVL_TREEMAP (widget);
  guint32 item = g_str_equal (action, "treemap.zoom-in") ? svl_treemap_find_inner (self)
                                                         : svl_treemap_find_outer (self);

  gtk_widget_grab_focus (self->canvas);
  if (item != SVL_NO_ITEM)
    svl_treemap_zoom_to (self, item);
}

static void
on_activate (GtkWidget *widget, const char *action, GVariant *parameter)
{
  SvlTreemap *self = SVL_TREEMAP (widget);

  if (self->selected != SVL_NO_ITEM)
    g_signal_emit_by_name (self, "item-activated", self->selected);
}

static void
on_move (GtkWidget *widget, const char *action, GVariant *parameter)
{
  SvlTreemap *self = SVL_TREEMAP (widget);
  guint from = svl_treemap_find_selected (self);
  int dx, dy;

  g_variant_get (parameter, "(ii)", &dx, &dy);
  pick_tile (self,
             from != SVL_NO_TILE ? svl_treemap_find_neighbour (self->tiles, from, dx, dy) : 0);
}

static void
on_descend (GtkWidget *widget, const char *action, GVariant *parameter)
{
  SvlTreemap *self = SVL_TREEMAP (widget);
  guint from = svl_treemap_find_selected (self);
  guint child = 0;

  while (child < self->tiles->len && get_tile (self, child)->parent != from)
    child++;
  pick_tile (self, child);
}

static void
on_ascend (GtkWidget *widget, const char *action, GVariant *parameter)
{
  SvlTreemap *self = SVL_TREEMAP (widget);
  const SvlTile *from = get_tile (self, svl_treemap_find_selected (self));

  pick_tile (self, from ? from->parent : SVL_NO_TILE);
}

void
svl_treemap_install_actions (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "treemap.activate", NULL, on_activate);
  gtk_widget_class_install_action (widget_class, "treemap.ascend", NULL, on_ascend);
  gtk_widget_class_install_action (widget_class, "treemap.descend", NULL, on_descend);
  gtk_widget_class_install_action (widget_class, "treemap.move", "(ii)", on_move);
  gtk_widget_class_install_action (widget_class, "treemap.zoom-in", NULL, on_zoom);
  gtk_widget_class_install_action (widget_class, "treemap.zoom-out", NULL, on_zoom);
}

static void
on_pressed (SvlTreemap *self, int n_presses, double x, double y)
{
  guint position = svl_treemap_find_at (self->tiles, x, y);
  guint32 n_children;

  gtk_widget_grab_focus (self->canvas);
  if (position == SVL_NO_TILE || n_presses > 2)
    return;

  pick_tile (self, position);
  if (n_presses == 2) {
    svl_weight_tree_get_children (self->tree, self->selected, &n_children);
    gtk_widget_activate_action (self->canvas,
                                n_children > 0 ? "treemap.zoom-in" : "treemap.activate", NULL);
  }
}

static void
hover (SvlTreemap *self, guint position)
{
  if (position != self->hovered)
    gtk_widget_queue_draw (self->canvas);
  self->hovered = position;
}

static void
on_motion (SvlTreemap *self, double x, double y)
{
  hover (self, svl_treemap_find_at (self->tiles, x, y));
}

static void
on_leave (SvlTreemap *self)
{
  hover (self, SVL_NO_TILE);
}

static gboolean
on_scroll (SvlTreemap *self, double dx, double dy)
{
  const SvlTile *tile = get_tile (self, self->hovered);

  while (tile && tile->parent != SVL_NO_TILE)
    tile = get_tile (self, tile->parent);

  if (dy > 0)
    gtk_widget_activate_action (self->canvas, "treemap.zoom-out", NULL);
  else if (dy < 0 && tile)
    svl_treemap_zoom_to (self, tile->item);
  return GDK_EVENT_STOP;
}

void
svl_treemap_add_controllers (SvlTreemap *self)
{
  GtkGesture *click = gtk_gesture_click_new ();
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *scroll = gtk_event_controller_scroll_new (
    GTK_EVENT_CONTROLLER_SCROLL_VERTICAL | GTK_EVENT_CONTROLLER_SCROLL_DISCRETE);

  g_signal_connect_swapped (click, "pressed", G_CALLBACK (on_pressed), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (scroll, "scroll", G_CALLBACK (on_scroll), self);

  gtk_widget_add_controller (self->canvas, GTK_EVENT_CONTROLLER (click));
  gtk_widget_add_controller (self->canvas, motion);
  gtk_widget_add_controller (self->canvas, scroll);
}
