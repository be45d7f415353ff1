#include <math.h>

#include "widgets/cell.h"
#include "widgets/table-private.h"

#define CELL_PADDING 18
#define ARROW_CHARACTERS 2

G_DEFINE_FINAL_TYPE (SvlTable, svl_table, ADW_TYPE_BIN)

static guint row_activated_signal;

static void
on_sorted (gpointer data, GArray *order)
{
  SvlTable *self = data;

  g_clear_pointer (&self->order, g_array_unref);
  self->order = order;
  svl_table_show_marks (self);
  svl_table_restart_export (self);
  svl_rows_refresh (self->rows);
  gtk_widget_set_cursor (GTK_WIDGET (self), NULL);
}

static void
add_key (gpointer data, guint row, SvlSortKeys *keys)
{
  SvlTable *self = data;
  const SvlTableColumn *column = self->sort_column;
  g_autofree char *text = NULL;
  double number = NAN;

  if (column->flags & SVL_COLUMN_NUMBER && self->source->get_number)
    number = self->source->get_number (self->data, row, column->index);
  if (isnan (number))
    text = svl_table_dup_text (self, row, column->index);
  svl_sort_keys_add (keys, number, text);
}

/* GTK 4.8 does not tell which column it sorts by. So each column's sorter owns up when it is asked
 * to compare, and the sign that comes out gives the direction. */
static int
own_up (gconstpointer a, gconstpointer b, gpointer data)
{
  SvlTableColumn *column = data;

  column->table->sort_column = column;
  return GTK_ORDERING_SMALLER;
}

static void
sort (SvlTable *self)
{
  GtkOrdering ordering;

  self->sort_column = NULL;
  ordering = gtk_sorter_compare (gtk_column_view_get_sorter (self->view), self, self->rows);

  if (self->sort_column) {
    gtk_widget_set_cursor_from_name (GTK_WIDGET (self), "progress");
    svl_sorting_start (self->sorting, svl_table_get_n_rows (self), ordering == GTK_ORDERING_LARGER);
  } else {
    svl_sorting_stop (self->sorting);
    on_sorted (self, NULL);
  }
}

static void
on_sorter_changed (SvlTable *self)
{
  sort (self);
  if (svl_table_get_n_rows (self) > 0)
    gtk_adjustment_set_value (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->view)), 0);
}

static void
finish_clearing (SvlTable *self)
{
  GListModel *columns = gtk_column_view_get_columns (self->view);

  if (!self->is_clearing)
    return;

  /* Otherwise each new column would make a cell for every old row. */
  self->is_clearing = FALSE;
  svl_rows_finish_dropping (self->rows);
  for (guint i = g_list_model_get_n_items (columns); i-- > 0;) {
    g_autoptr (GtkColumnViewColumn) column = g_list_model_get_item (columns, i);

    gtk_column_view_remove_column (self->view, column);
  }
  g_ptr_array_set_size (self->columns, 0);
}

static void
on_rows_changed (SvlTable *self)
{
  if (self->view && g_list_model_get_n_items (G_LIST_MODEL (self->rows)) == 0)
    finish_clearing (self);
}

static void
on_activated (SvlTable *self, guint position)
{
  if (position < svl_table_get_n_rows (self))
    g_signal_emit (self, row_activated_signal, 0, svl_table_get_row_at (self, position));
}

static GtkWidget *
create_cell (gpointer data)
{
  const SvlTableColumn *column = data;
  GtkWidget *cell = svl_cell_new (column->flags & SVL_COLUMN_NUMBER, column->flags & SVL_COLUMN_PATH
                                                                       ? PANGO_ELLIPSIZE_START
                                                                       : PANGO_ELLIPSIZE_END);

  g_object_set_data (G_OBJECT (cell), "column", data);
  return cell;
}

static void
fill_cell (GtkWidget *cell, guint position, gpointer data)
{
  const SvlTableColumn *column = data;
  SvlTable *self = column->table;
  guint row = svl_table_get_row_at (self, position);
  double share = 0;

  if (column->flags & SVL_COLUMN_BAR && self->source->get_share)
    share = self->source->get_share (self->data, row, column->index);
  svl_cell_take (SVL_CELL (cell), svl_table_dup_text (self, row, column->index), share);
  if (self->source->is_marked)
    svl_cell_set_marked (SVL_CELL (cell), self->source->is_marked (self->data, row, column->index));
  svl_table_mark_cell (self, cell, row, column->index);
}

static gboolean
svl_table_grab_focus (GtkWidget *widget)
{
  SvlTable *self = SVL_TABLE (widget);

  svl_rows_show_selected (self->rows, GTK_WIDGET (self->view), TRUE);
  return gtk_widget_get_focus_child (widget) != NULL;
}

static void
svl_table_dispose (GObject *object)
{
  SvlTable *self = SVL_TABLE (object);

  if (self->view) {
    g_signal_handlers_disconnect_by_data (gtk_column_view_get_sorter (self->view), self);
    gtk_column_view_set_model (g_steal_pointer (&self->view), NULL);
  }
  g_clear_object (&self->sorting);
  g_clear_pointer (&self->popover, gtk_widget_unparent);
  svl_table_stop_export (self);

  G_OBJECT_CLASS (svl_table_parent_class)->dispose (object);
}

static void
svl_table_finalize (GObject *object)
{
  SvlTable *self = SVL_TABLE (object);

  g_clear_pointer (&self->order, g_array_unref);
  g_ptr_array_unref (self->columns);
  g_object_unref (self->rows);
  g_object_unref (self->menu);
  gtk_bitset_unref (self->marked);
  g_free (self->name);

  G_OBJECT_CLASS (svl_table_parent_class)->finalize (object);
}

static void
svl_table_class_init (SvlTableClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = svl_table_dispose;
  G_OBJECT_CLASS (klass)->finalize = svl_table_finalize;
  GTK_WIDGET_CLASS (klass)->grab_focus = svl_table_grab_focus;
  svl_table_class_init_exporting (GTK_WIDGET_CLASS (klass));

  g_signal_new ("row-selected", SVL_TYPE_TABLE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                1, G_TYPE_UINT);
  row_activated_signal = g_signal_new ("row-activated", SVL_TYPE_TABLE, G_SIGNAL_RUN_LAST, 0, NULL,
                                       NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void
svl_table_init (SvlTable *self)
{
  self->columns = g_ptr_array_new_with_free_func (g_free);
  self->sorting = svl_sorting_new (add_key, on_sorted, self);
  self->rows = svl_rows_new ();
  self->view = g_object_new (GTK_TYPE_COLUMN_VIEW, "model", self->rows, "reorderable", FALSE, NULL);

  gtk_widget_add_css_class (GTK_WIDGET (self->view), "svl-table");
  adw_bin_set_child (ADW_BIN (self),
                     g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->view, NULL));

  g_signal_connect_object (self->rows, "items-changed", G_CALLBACK (on_rows_changed), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  g_signal_connect_swapped (self->view, "activate", G_CALLBACK (on_activated), self);
  g_signal_connect_swapped (gtk_column_view_get_sorter (self->view), "changed",
                            G_CALLBACK (on_sorter_changed), self);

  svl_table_init_selecting (self);
  svl_table_init_exporting (self);
}

SvlTable *
svl_table_new (void)
{
  return g_object_new (SVL_TYPE_TABLE, NULL);
}

void
svl_table_set_source (SvlTable *self, const char *name, const SvlTableSource *source, gpointer data)
{
  g_free (self->name);
  self->name = g_strdup (name);
  self->source = source;
  self->data = data;
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->view), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                  -1);
}

static int
measure_characters (SvlTable *self, guint count)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), "0");
  int width;

  pango_layout_get_pixel_size (layout, &width, NULL);
  return width * (int) count;
}

/* GTK 4.8 has no way to align a title, so this reaches for the newest one's content. */
static void
align_last_title (SvlTable *self)
{
  GtkWidget *header = gtk_widget_get_first_child (GTK_WIDGET (self->view));
  GtkWidget *title = header ? gtk_widget_get_last_child (header) : NULL;
  GtkWidget *content = title ? gtk_widget_get_first_child (title) : NULL;

  if (content)
    gtk_widget_set_halign (content, GTK_ALIGN_END);
}

void
svl_table_add_column (SvlTable *self, const char *title, guint width, SvlColumnFlags flags)
{
  /* Titles are in a smaller font. */
  guint title_width = (guint) g_utf8_strlen (title, -1) * 3 / 4 + ARROW_CHARACTERS;
  SvlTableColumn *column = g_new (SvlTableColumn, 1);
  g_autoptr (GtkSorter) sorter = GTK_SORTER (gtk_custom_sorter_new (own_up, column, NULL));
  g_autoptr (GtkColumnViewColumn) view_column = NULL;

  finish_clearing (self);
  *column = (SvlTableColumn){ self, self->columns->len, flags };
  g_ptr_array_add (self->columns, column);

  view_column = gtk_column_view_column_new (
    title, svl_rows_create_factory (self->rows, create_cell, fill_cell, column));
  g_object_set (view_column, "sorter", sorter, "resizable", TRUE, "expand",
                (flags & SVL_COLUMN_EXPAND) != 0, "fixed-width",
                measure_characters (self, MAX (width, title_width)) + CELL_PADDING, NULL);
  gtk_column_view_append_column (self->view, view_column);
  if (flags & SVL_COLUMN_NUMBER)
    align_last_title (self);
  column->view_column = view_column;
}

static GtkWidget *
create_picture (gpointer data)
{
  SvlTable *self = data;

  return self->source->create_picture (self->data);
}

static void
fill_picture (GtkWidget *picture, guint position, gpointer data)
{
  SvlTable *self = data;

  self->source->fill_picture (picture, svl_table_get_row_at (self, position), self->data);
}

void
svl_table_add_picture_column (SvlTable *self)
{
  g_autoptr (GtkColumnViewColumn) column = gtk_column_view_column_new (
    NULL, svl_rows_create_factory (self->rows, create_picture, fill_picture, self));

  finish_clearing (self);
  gtk_column_view_append_column (self->view, column);
}

void
svl_table_set_column_visible (SvlTable *self, guint column, gboolean visible)
{
  const SvlTableColumn *shown = g_ptr_array_index (self->columns, column);

  gtk_column_view_column_set_visible (shown->view_column, visible);
}

gboolean
svl_table_is_column_visible (SvlTable *self, guint column)
{
  const SvlTableColumn *shown = g_ptr_array_index (self->columns, column);

  return gtk_column_view_column_get_visible (shown->view_column);
}

void
svl_table_clear (SvlTable *self)
{
  svl_table_set_n_rows (self, 0);
  gtk_column_view_sort_by_column (self->view, NULL, GTK_SORT_ASCENDING);
  self->current_column = 0;
  self->is_clearing = TRUE;
  on_rows_changed (self);
}

void
svl_table_set_n_rows (SvlTable *self, guint n_rows)
{
  if (self->order && self->order->len > n_rows)
    g_clear_pointer (&self->order, g_array_unref);
  if (self->selected >= n_rows)
    self->selected = SVL_NO_ROW;
  gtk_bitset_remove_range_closed (self->marked, n_rows, G_MAXUINT);

  svl_rows_set_count (self->rows, n_rows);
  svl_table_restart_export (self);
  sort (self);
  if (svl_table_is_sorting (self))
    svl_rows_refresh (self->rows);
}

guint
svl_table_get_n_rows (SvlTable *self)
{
  return svl_rows_get_count (self->rows);
}

void
svl_table_sort (SvlTable *self, guint column, gboolean descending)
{
  const SvlTableColumn *sorted = g_ptr_array_index (self->columns, column);

  gtk_column_view_sort_by_column (self->view, sorted->view_column,
                                  descending ? GTK_SORT_DESCENDING : GTK_SORT_ASCENDING);
}

gboolean
svl_table_is_sorting (SvlTable *self)
{
  return svl_sorting_is_running (self->sorting);
}

guint
svl_table_get_row_at (SvlTable *self, guint position)
{
  if (self->order && position < self->order->len)
    return g_array_index (self->order, guint, position);
  return position;
}

char *
svl_table_dup_text (SvlTable *self, guint row, guint column)
{
  return self->source->dup_text (self->data, row, column);
}
