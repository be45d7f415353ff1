#include "widgets/canvas-private.h"

#include <math.h>

#define DRAG_THRESHOLD 6
#define PAN_STEP 60
#define READABLE_ZOOM 0.4

static void
select_node (SvlCanvas *self, guint node)
{
  svl_canvas_select (self, node);
  g_signal_emit_by_name (self, "node-selected", node);
}

static gboolean
is_on_buttons (SvlCanvas *self, double x, double y)
{
  return gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT) != GTK_WIDGET (self);
}

static void
hover (SvlCanvas *self, guint node)
{
  if (node == self->hovered)
    return;

  self->hovered = node;
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), node == SVL_NO_GRAPH_NODE ? NULL : "pointer");
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_motion (SvlCanvas *self, double x, double y)
{
  self->pointer = (SvlPoint){ x, y };
  hover (self, svl_canvas_find_at (self, x, y));
}

static void
on_leave (SvlCanvas *self)
{
  hover (self, SVL_NO_GRAPH_NODE);
}

static void
on_pressed (SvlCanvas *self)
{
  self->origin_at_press = self->origin;
  self->was_dragged = FALSE;
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

static void
on_released (SvlCanvas *self, int n_presses, double x, double y, GtkGestureSingle *gesture)
{
  guint node = svl_canvas_find_at (self, x, y);
  gboolean is_primary = gtk_gesture_single_get_current_button (gesture) == GDK_BUTTON_PRIMARY;

  if (self->was_dragged || node == SVL_NO_GRAPH_NODE || is_on_buttons (self, x, y))
    return;

  if (n_presses == 1)
    select_node (self, node);
  if (is_primary && n_presses == (self->single_click ? 1 : 2))
    g_signal_emit_by_name (self, "node-activated", node);
}

static void
on_dragged (SvlCanvas *self, double dx, double dy)
{
  self->was_dragged |= hypot (dx, dy) > DRAG_THRESHOLD;
  if (self->was_dragged)
    svl_canvas_pan_to (self,
                       (SvlPoint){ self->origin_at_press.x + dx, self->origin_at_press.y + dy });
}

/* A wheel zooms, and so does a touchpad with Ctrl; without it, two fingers pan. */
static gboolean
on_scroll (SvlCanvas *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  gboolean is_wheel = gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL;
  GdkModifierType state =
    gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (controller));

  if (is_wheel || state & GDK_CONTROL_MASK)
    svl_canvas_zoom_at (self,
                        self->zoom * pow (SVL_CANVAS_ZOOM_STEP, is_wheel ? -dy : -dy / PAN_STEP),
                        self->pointer);
  else
    svl_canvas_pan_to (self, (SvlPoint){ self->origin.x - dx, self->origin.y - dy });
  return GDK_EVENT_STOP;
}

static void
on_pinch_begun (SvlCanvas *self)
{
  self->zoom_at_pinch = self->zoom;
}

static void
on_pinched (SvlCanvas *self, double scale, GtkGesture *gesture)
{
  SvlPoint centre;

  if (gtk_gesture_get_bounding_box_center (gesture, &centre.x, &centre.y))
    svl_canvas_zoom_at (self, self->zoom_at_pinch * scale, centre);
}

/* An arrow key goes to the next node that way, and with Ctrl it pans. */
static gboolean
move (SvlCanvas *self, int dx, int dy, GdkModifierType state)
{
  guint node = 0;

  if (state & GDK_CONTROL_MASK) {
    svl_canvas_pan_to (
      self, (SvlPoint){ self->origin.x - dx * PAN_STEP, self->origin.y - dy * PAN_STEP });
    return GDK_EVENT_STOP;
  }

  if (self->selected != SVL_NO_GRAPH_NODE)
    node = svl_graph_find_neighbour (self->graph, self->selected, dx, dy);
  if (node < self->graph->nodes->len) {
    svl_canvas_reveal (self, node, READABLE_ZOOM);
    select_node (self, node);
  }
  return GDK_EVENT_STOP;
}

static gboolean
on_key (SvlCanvas *self, guint key, guint code, GdkModifierType state)
{
  if (!self->graph || state & GDK_ALT_MASK)
    return GDK_EVENT_PROPAGATE;

  switch (key) {
  case GDK_KEY_Left:
    return move (self, -1, 0, state);
  case GDK_KEY_Right:
    return move (self, 1, 0, state);
  case GDK_KEY_Up:
    return move (self, 0, -1, state);
  case GDK_KEY_Down:
    return move (self, 0, 1, state);
  case GDK_KEY_plus:
  case GDK_KEY_equal:
  case GDK_KEY_KP_Add:
    return gtk_widget_activate_action (GTK_WIDGET (self), "canvas.zoom-in", NULL);
  case GDK_KEY_minus:
  case GDK_KEY_KP_Subtract:
    return gtk_widget_activate_action (GTK_WIDGET (self), "canvas.zoom-out", NULL);
  case GDK_KEY_0:
  case GDK_KEY_KP_0:
    return gtk_widget_activate_action (GTK_WIDGET (self), "canvas.fit", NULL);
  case GDK_KEY_Return:
  case GDK_KEY_KP_Enter:
    if (self->selected != SVL_NO_GRAPH_NODE)
      g_signal_emit_by_name (self, "node-activated", self->selected);
    return GDK_EVENT_STOP;
  default:
    return GDK_EVENT_PROPAGATE;
  }
}

static gpointer
add_controller (SvlCanvas *self, gpointer controller, const char *signal, GCallback callback)
{
  g_signal_connect_swapped (controller, signal, callback, self);
  gtk_widget_add_controller (GTK_WIDGET (self), controller);
  return controller;
}

void
svl_canvas_add_controllers (SvlCanvas *self)
{
  gpointer motion =
    add_controller (self, gtk_event_controller_motion_new (), "motion", G_CALLBACK (on_motion));
  gpointer click =
    add_controller (self, gtk_gesture_click_new (), "pressed", G_CALLBACK (on_pressed));
  gpointer pinch =
    add_controller (self, gtk_gesture_zoom_new (), "begin", G_CALLBACK (on_pinch_begun));

  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (click, "released", G_CALLBACK (on_released), self);
  g_signal_connect_swapped (pinch, "scale-changed", G_CALLBACK (on_pinched), self);
  gtk_gesture_single_set_button (click, 0);

  add_controller (self, gtk_gesture_drag_new (), "drag-update", G_CALLBACK (on_dragged));
  add_controller (self, gtk_event_controller_key_new (), "key-pressed", G_CALLBACK (on_key));
  add_controller (self, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES),
                  "scroll", G_CALLBACK (on_scroll));
}
