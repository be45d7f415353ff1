/* A table's selected rows, its current cell, and the menu for them. */

#include "widgets/bindings.h"
#include "widgets/cell.h"
#include "widgets/table-private.h"

static guint
find_position (SvlTable *self, guint row)
{
  for (guint i = 0; self->order && row != SVL_NO_ROW && i < self->order->len; i++)
    if (g_array_index (self->order, guint, i) == row)
      return i;
  return row;
}

void
svl_table_mark_cell (SvlTable *self, GtkWidget *cell, guint row, guint column)
{
  gboolean is_in_column = self->selects == SVL_SELECTS_CELLS && column == self->current_column;

  svl_set_css_class (cell, "svl-chosen", is_in_column && gtk_bitset_contains (self->marked, row));
  svl_set_css_class (cell, "svl-cursor", is_in_column && row == self->selected);
}

void
svl_table_show_marks (SvlTable *self)
{
  g_autoptr (GtkBitset) positions = gtk_bitset_copy (self->marked);

  if (self->order)
    gtk_bitset_remove_range (positions, 0, self->order->len);
  for (guint i = 0; self->order && i < self->order->len; i++)
    if (gtk_bitset_contains (self->marked, g_array_index (self->order, guint, i)))
      gtk_bitset_add (positions, i);

  svl_rows_set_marked (self->rows, find_position (self, self->selected), positions);
  if (self->selects == SVL_SELECTS_CELLS)
    svl_rows_refresh (self->rows);
}

static void
announce (SvlTable *self)
{
  if (self->selects == SVL_SELECTS_CELLS)
    svl_rows_refresh (self->rows);
  if (self->selected != SVL_NO_ROW)
    g_signal_emit_by_name (self, "row-selected", self->selected);
}

static void
on_picked (SvlTable *self)
{
  g_autoptr (GArray) rows = self->order ? svl_table_list_selected_rows (self) : NULL;

  gtk_bitset_remove_all (self->marked);
  if (!self->order)
    gtk_bitset_union (self->marked, svl_rows_get_marked (self->rows));
  for (guint i = 0; rows && i < rows->len; i++)
    gtk_bitset_add (self->marked, g_array_index (rows, guint, i));
  self->selected = svl_table_get_row_at (self, svl_rows_get_selected (self->rows));
  announce (self);
}

static GtkWidget *
get_title (SvlTable *self, guint column)
{
  GtkWidget *header = gtk_widget_get_first_child (GTK_WIDGET (self->view));
  GtkWidget *title = gtk_widget_get_first_child (header);

  for (guint i = 0; title && i < column; i++)
    title = gtk_widget_get_next_sibling (title);
  return title;
}

static void
scroll_to_column (SvlTable *self)
{
  GtkWidget *title = get_title (self, self->current_column);
  graphene_rect_t area;

  if (title && gtk_widget_compute_bounds (title, gtk_widget_get_parent (title), &area))
    gtk_adjustment_clamp_page (gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (self->view)),
                               area.origin.x, area.origin.x + area.size.width);
}

/* The nearest visible column from @column on in the direction of @step, or -1. */
static int
find_column (SvlTable *self, int column, int step)
{
  for (; column >= 0 && column < (int) self->columns->len; column += step)
    if (svl_table_is_column_visible (self, (guint) column))
      return column;
  return -1;
}

gboolean
svl_table_move (SvlTable *self, GtkDirectionType direction)
{
  gboolean is_tab = direction == GTK_DIR_TAB_FORWARD || direction == GTK_DIR_TAB_BACKWARD;
  gboolean is_vertical = direction == GTK_DIR_UP || direction == GTK_DIR_DOWN;
  int step = direction == GTK_DIR_TAB_FORWARD || direction == GTK_DIR_RIGHT ||
                 direction == GTK_DIR_DOWN
               ? 1
               : -1;
  int column = find_column (self, (int) self->current_column + (is_vertical ? 0 : step), step);
  gint64 position = svl_rows_get_selected (self->rows);

  if (self->selected == SVL_NO_ROW || (column < 0 && !is_tab))
    return FALSE;

  if (column < 0 || is_vertical) {
    position += step;
    if (position < 0 || position >= svl_table_get_n_rows (self))
      return FALSE;
    svl_table_select_row (self, svl_table_get_row_at (self, (guint) position));
  }
  if (column < 0)
    column = find_column (self, step > 0 ? 0 : (int) self->columns->len - 1, step);

  svl_table_set_current_column (self, (guint) column);
  announce (self);
  return TRUE;
}

/* @area is in the table's coordinates. */
static void
pop_up_menu (SvlTable *self, GdkRectangle area)
{
  if (!self->popover) {
    self->popover = g_object_new (GTK_TYPE_POPOVER_MENU, "menu-model", self->menu, "has-arrow",
                                  FALSE, "halign", GTK_ALIGN_START, NULL);
    gtk_widget_set_parent (self->popover, GTK_WIDGET (self));
    g_signal_connect_swapped (self->popover, "closed", G_CALLBACK (gtk_widget_grab_focus), self);
  }
  gtk_popover_set_pointing_to (GTK_POPOVER (self->popover), &area);
  gtk_popover_popup (GTK_POPOVER (self->popover));
}

void
svl_table_pop_up_menu (SvlTable *self)
{
  GdkRectangle area;

  announce (self);
  svl_table_get_cell_area (self, &area);
  pop_up_menu (self, area);
}

static gboolean
on_key (SvlTable *self, guint key, guint code, GdkModifierType state)
{
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (self)));
  gboolean is_shifted = (state & GDK_SHIFT_MASK) != 0;

  if (state & (GDK_CONTROL_MASK | GDK_ALT_MASK) || !focus ||
      !gtk_widget_is_ancestor (focus, GTK_WIDGET (self->view)))
    return GDK_EVENT_PROPAGATE;

  if (key == GDK_KEY_Menu || (key == GDK_KEY_F10 && is_shifted)) {
    svl_table_pop_up_menu (self);
    return GDK_EVENT_STOP;
  }
  if (self->selects != SVL_SELECTS_CELLS)
    return GDK_EVENT_PROPAGATE;

  if (key == GDK_KEY_Tab || key == GDK_KEY_KP_Tab || key == GDK_KEY_ISO_Left_Tab)
    return svl_table_move (self, is_shifted ? GTK_DIR_TAB_BACKWARD : GTK_DIR_TAB_FORWARD);
  if (key == GDK_KEY_Left || key == GDK_KEY_KP_Left)
    svl_table_move (self, GTK_DIR_LEFT);
  else if (key == GDK_KEY_Right || key == GDK_KEY_KP_Right)
    svl_table_move (self, GTK_DIR_RIGHT);
  else
    return GDK_EVENT_PROPAGATE;
  return GDK_EVENT_STOP;
}

static void
on_pressed (SvlTable *self, int n_presses, double x, double y, GtkGestureSingle *gesture)
{
  GtkWidget *widget = gtk_widget_pick (GTK_WIDGET (self->view), x, y, GTK_PICK_DEFAULT);
  const SvlTableColumn *column = NULL;
  guint position;

  /* The press may be on the padding around a cell. */
  if (widget && !SVL_IS_CELL (widget))
    widget = gtk_widget_get_first_child (widget);
  if (widget && (column = g_object_get_data (G_OBJECT (widget), "column")))
    self->current_column = column->index;
  if (gtk_gesture_single_get_current_button (gesture) != GDK_BUTTON_SECONDARY)
    return;

  position = column ? svl_rows_get_cell_position (self->rows, widget) : SVL_NO_ROW;
  if (position != SVL_NO_ROW && !gtk_bitset_contains (svl_rows_get_marked (self->rows), position))
    svl_table_select_row (self, svl_table_get_row_at (self, position));
  if (position != SVL_NO_ROW)
    announce (self);
  gtk_gesture_set_state (GTK_GESTURE (gesture), GTK_EVENT_SEQUENCE_CLAIMED);
  pop_up_menu (self, (GdkRectangle){ (int) x, (int) y, 1, 1 });
}

/* The cell goes to the column that the person sorts by. */
static void
on_sorter_changed (SvlTable *self)
{
  self->current_column = self->sort_column ? self->sort_column->index : 0;
  if (self->selects == SVL_SELECTS_CELLS)
    announce (self);
}

void
svl_table_init_selecting (SvlTable *self)
{
  GtkEventController *click = g_object_new (GTK_TYPE_GESTURE_CLICK, "button", 0,
                                            "propagation-phase", GTK_PHASE_CAPTURE, NULL);
  GtkEventController *keys =
    g_object_new (GTK_TYPE_EVENT_CONTROLLER_KEY, "propagation-phase", GTK_PHASE_CAPTURE, NULL);

  self->selected = SVL_NO_ROW;
  self->marked = gtk_bitset_new_empty ();
  self->menu = g_menu_new ();

  gtk_widget_add_controller (GTK_WIDGET (self->view), click);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
  g_signal_connect_swapped (click, "pressed", G_CALLBACK (on_pressed), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  g_signal_connect_swapped (self->rows, "picked", G_CALLBACK (on_picked), self);
  g_signal_connect_swapped (gtk_column_view_get_sorter (self->view), "changed",
                            G_CALLBACK (on_sorter_changed), self);
}

void
svl_table_set_selects (SvlTable *self, SvlTableSelects selects)
{
  self->selects = selects;
  svl_rows_set_multiple (self->rows, selects != SVL_SELECTS_ROW);
}

void
svl_table_add_menu (SvlTable *self, GMenuModel *menu)
{
  g_menu_prepend_section (self->menu, NULL, menu);
}

guint
svl_table_get_current_column (SvlTable *self)
{
  return self->current_column;
}

void
svl_table_set_current_column (SvlTable *self, guint column)
{
  self->current_column = column;
  svl_rows_refresh (self->rows);
  scroll_to_column (self);
}

void
svl_table_get_cell_area (SvlTable *self, GdkRectangle *area)
{
  GtkWidget *title = get_title (self, self->current_column);
  GtkWidget *row = svl_rows_find_selected_widget (self->rows);
  graphene_rect_t across, down;

  *area = (GdkRectangle){ 0, 0, 1, 1 };
  if (title && row && gtk_widget_compute_bounds (title, GTK_WIDGET (self), &across) &&
      gtk_widget_compute_bounds (row, GTK_WIDGET (self), &down))
    *area = (GdkRectangle){ (int) across.origin.x, (int) down.origin.y, (int) across.size.width,
                            (int) down.size.height };
}

void
svl_table_select_rows (SvlTable *self, guint lead, const GtkBitset *rows)
{
  self->selected = lead;
  gtk_bitset_remove_all (self->marked);
  gtk_bitset_union (self->marked, rows);
  svl_table_show_marks (self);
}

void
svl_table_select_row (SvlTable *self, guint row)
{
  gboolean is_there = row < svl_table_get_n_rows (self);
  g_autoptr (GtkBitset) rows = gtk_bitset_new_range (is_there ? row : 0, is_there ? 1 : 0);

  svl_table_select_rows (self, is_there ? row : SVL_NO_ROW, rows);
  svl_rows_show_selected (self->rows, GTK_WIDGET (self->view), FALSE);
}

void
svl_table_select_all (SvlTable *self)
{
  gtk_selection_model_select_all (GTK_SELECTION_MODEL (self->rows));
}

guint
svl_table_get_selected_row (SvlTable *self)
{
  return self->selected;
}

guint
svl_table_count_selected_rows (SvlTable *self)
{
  return (guint) gtk_bitset_get_size (self->marked);
}

guint
svl_table_get_selected_position (SvlTable *self)
{
  return svl_rows_get_selected (self->rows);
}

GArray *
svl_table_list_selected_rows (SvlTable *self)
{
  GArray *rows = svl_rows_list_marked (self->rows);

  for (guint i = 0; i < rows->len; i++)
    g_array_index (rows, guint, i) = svl_table_get_row_at (self, g_array_index (rows, guint, i));
  return rows;
}
