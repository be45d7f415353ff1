/* GTK keeps widgets for about 200 rows, and making or dropping those of a wide table at once would
 * stall the window. So the model may lag behind the count: it grows by a few rows a frame while it
 * is on screen, and when it is emptied off screen it shrinks in the same way. */

#include "widgets/rows.h"

#include <math.h>

#include "widgets/list-items.h"

#define MAX_FRAMES_WAITED 4
#define ROWS_WITH_WIDGETS 205
#define CELLS_PER_STEP 220
#define STEP_MS 17

struct _SvlRows {
  GObject parent_instance;

  guint count;
  guint n_listed; /* The length of the model. */
  guint step_timer;
  guint selected;
  GtkBitset *marked; /* Every selected position. */
  gboolean is_multiple;
  gboolean is_anchoring;
  SvlListItems *items;

  /* For a layout, to scroll to the selection. */
  gboolean is_waiting;
  guint n_frames_waited;
};

static void list_model_init (GListModelInterface *iface);
static void selection_model_init (GtkSelectionModelInterface *iface);

G_DEFINE_FINAL_TYPE_WITH_CODE (SvlRows,
                               svl_rows,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init)
                                 G_IMPLEMENT_INTERFACE (GTK_TYPE_SELECTION_MODEL,
                                                        selection_model_init))

static guint picked_signal;

static GType
get_item_type (GListModel *model)
{
  return G_TYPE_OBJECT;
}

static guint
get_n_items (GListModel *model)
{
  return SVL_ROWS (model)->n_listed;
}

static gpointer
get_item (GListModel *model, guint position)
{
  return position < SVL_ROWS (model)->n_listed ? g_object_new (G_TYPE_OBJECT, NULL) : NULL;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

static gboolean
is_selected (GtkSelectionModel *model, guint position)
{
  return gtk_bitset_contains (SVL_ROWS (model)->marked, position);
}

static GtkBitset *
get_selection_in_range (GtkSelectionModel *model, guint position, guint n_items)
{
  return gtk_bitset_copy (SVL_ROWS (model)->marked);
}

static gboolean
select_item (GtkSelectionModel *model, guint position, gboolean unselect_rest)
{
  SvlRows *self = SVL_ROWS (model);
  g_autoptr (GtkBitset) marked = gtk_bitset_new_range (position, 1);

  if (self->is_anchoring || position >= self->count)
    return TRUE;

  if (self->is_multiple && !unselect_rest)
    gtk_bitset_union (marked, self->marked);
  svl_rows_set_marked (self, position, marked);
  g_signal_emit (model, picked_signal, 0);
  return TRUE;
}

static gboolean
set_selection (GtkSelectionModel *model, GtkBitset *selected, GtkBitset *mask)
{
  SvlRows *self = SVL_ROWS (model);
  g_autoptr (GtkBitset) marked = gtk_bitset_copy (self->marked);
  g_autoptr (GtkBitset) added = gtk_bitset_copy (selected);

  gtk_bitset_intersect (added, mask);
  gtk_bitset_subtract (marked, mask);
  gtk_bitset_union (marked, added);
  gtk_bitset_remove_range_closed (marked, self->count, G_MAXUINT);
  if (!self->is_multiple || gtk_bitset_is_empty (marked))
    return FALSE;

  svl_rows_set_marked (
    self,
    gtk_bitset_contains (marked, self->selected) ? self->selected : gtk_bitset_get_minimum (marked),
    marked);
  g_signal_emit (model, picked_signal, 0);
  return TRUE;
}

static gboolean
select_all (GtkSelectionModel *model)
{
  g_autoptr (GtkBitset) all = gtk_bitset_new_range (0, SVL_ROWS (model)->count);

  return set_selection (model, all, all);
}

static void
selection_model_init (GtkSelectionModelInterface *iface)
{
  iface->is_selected = is_selected;
  iface->get_selection_in_range = get_selection_in_range;
  iface->select_item = select_item;
  iface->select_all = select_all;
  iface->set_selection = set_selection;
}

/* Never both removes and adds, because GTK would then look through every added item for the
 * removed one that had the focus. */
static void
list_rows (SvlRows *self, guint length)
{
  guint before = self->n_listed;
  guint kept = MIN (before, length);

  self->n_listed = length;
  if (length != before)
    g_list_model_items_changed (G_LIST_MODEL (self), kept, before - kept, length - kept);
}

static guint
get_rows_per_step (SvlRows *self)
{
  return CELLS_PER_STEP / MAX (svl_list_items_get_n_factories (self->items), 1) + 1;
}

static void
grow (SvlRows *self)
{
  guint length = self->n_listed + get_rows_per_step (self);

  list_rows (self, length < ROWS_WITH_WIDGETS ? MIN (length, self->count) : self->count);
}

/* The rows without widgets go first, or GTK would give them those that it frees. */
static void
shrink (SvlRows *self)
{
  guint start, end;

  svl_list_items_get_span (self->items, &start, &end);
  list_rows (self, MIN (end, self->n_listed));
  if (start > 0) {
    self->n_listed -= start;
    g_list_model_items_changed (G_LIST_MODEL (self), 0, start, 0);
  }
  list_rows (self, self->n_listed - MIN (self->n_listed, get_rows_per_step (self)));
}

static void plan_step (SvlRows *self);

static gboolean
step (gpointer data)
{
  g_autoptr (SvlRows) self = g_object_ref (data);

  self->step_timer = 0;
  if (self->n_listed > self->count)
    shrink (self);
  else if (svl_list_items_are_shown (self->items))
    grow (self);
  else
    return G_SOURCE_REMOVE;
  plan_step (self);
  return G_SOURCE_REMOVE;
}

/* At this priority, the rows of one step are laid out before the next. */
static void
plan_step (SvlRows *self)
{
  if (self->n_listed != self->count && !self->step_timer)
    self->step_timer = g_timeout_add_full (G_PRIORITY_DEFAULT_IDLE, STEP_MS, step, self, NULL);
}

static void
svl_rows_finalize (GObject *object)
{
  gtk_bitset_unref (SVL_ROWS (object)->marked);
  g_object_unref (SVL_ROWS (object)->items);
  g_clear_handle_id (&SVL_ROWS (object)->step_timer, g_source_remove);

  G_OBJECT_CLASS (svl_rows_parent_class)->finalize (object);
}

static void
svl_rows_class_init (SvlRowsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = svl_rows_finalize;

  picked_signal =
    g_signal_new ("picked", SVL_TYPE_ROWS, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
svl_rows_init (SvlRows *self)
{
  self->selected = SVL_NO_ROW;
  self->marked = gtk_bitset_new_empty ();
  self->items = svl_list_items_new ();
  g_signal_connect_object (self->items, "shown", G_CALLBACK (plan_step), self, G_CONNECT_SWAPPED);
}

SvlRows *
svl_rows_new (void)
{
  return g_object_new (SVL_TYPE_ROWS, NULL);
}

guint
svl_rows_get_count (SvlRows *self)
{
  return self->count;
}

void
svl_rows_finish_dropping (SvlRows *self)
{
  list_rows (self, MIN (self->n_listed, self->count));
}

void
svl_rows_set_count (SvlRows *self, guint count)
{
  gboolean may_linger = count == 0 && !svl_list_items_are_shown (self->items);

  if (!may_linger)
    svl_rows_finish_dropping (self);

  if (self->selected >= count)
    self->selected = SVL_NO_ROW;
  gtk_bitset_remove_range_closed (self->marked, count, G_MAXUINT);
  self->count = count;
  svl_list_items_set_limit (self->items, count);

  if (!may_linger)
    grow (self);
  plan_step (self);
}

guint
svl_rows_get_selected (SvlRows *self)
{
  return self->selected;
}

void
svl_rows_set_selected (SvlRows *self, guint position)
{
  g_autoptr (GtkBitset) marked = gtk_bitset_new_empty ();

  if (position < self->count)
    gtk_bitset_add (marked, position);
  svl_rows_set_marked (self, position, marked);
}

void
svl_rows_set_multiple (SvlRows *self, gboolean multiple)
{
  self->is_multiple = multiple;
}

const GtkBitset *
svl_rows_get_marked (SvlRows *self)
{
  return self->marked;
}

GArray *
svl_rows_list_marked (SvlRows *self)
{
  GArray *positions =
    g_array_sized_new (FALSE, FALSE, sizeof (guint), (guint) gtk_bitset_get_size (self->marked));
  GtkBitsetIter iter;
  guint position;

  for (gboolean more = gtk_bitset_iter_init_first (&iter, self->marked, &position); more;
       more = gtk_bitset_iter_next (&iter, &position))
    g_array_append_val (positions, position);
  return positions;
}

void
svl_rows_set_marked (SvlRows *self, guint selected, const GtkBitset *positions)
{
  g_autoptr (GtkBitset) changed = self->marked;
  guint first;

  self->selected = selected < self->count ? selected : SVL_NO_ROW;
  self->marked = gtk_bitset_copy (positions);
  gtk_bitset_difference (changed, positions);
  gtk_bitset_remove_range_closed (changed, self->n_listed, G_MAXUINT);
  first = gtk_bitset_get_minimum (changed);
  if (!gtk_bitset_is_empty (changed))
    gtk_selection_model_selection_changed (GTK_SELECTION_MODEL (self), first,
                                           gtk_bitset_get_maximum (changed) - first + 1);
}

GtkListItemFactory *
svl_rows_create_factory (SvlRows *self,
                         SvlCreateCellFunc create,
                         SvlFillCellFunc fill,
                         gpointer data)
{
  return svl_list_items_create_factory (self->items, create, fill, data);
}

void
svl_rows_refresh (SvlRows *self)
{
  svl_list_items_refill (self->items);
}

static gboolean
holds_cell (gpointer item, gpointer cell)
{
  return gtk_list_item_get_child (item) == cell;
}

static gboolean
is_selected_item (gpointer item, gpointer self)
{
  return gtk_list_item_get_position (item) == SVL_ROWS (self)->selected;
}

guint
svl_rows_get_cell_position (SvlRows *self, GtkWidget *cell)
{
  GtkListItem *item = svl_list_items_find (self->items, (GEqualFunc) holds_cell, cell);

  return item ? gtk_list_item_get_position (item) : SVL_NO_ROW;
}

GtkWidget *
svl_rows_find_selected_widget (SvlRows *self)
{
  GtkListItem *item = svl_list_items_find (self->items, (GEqualFunc) is_selected_item, self);

  return item ? svl_list_item_get_row (item) : NULL;
}

static gboolean
is_laid_out (gpointer item, gpointer unused)
{
  return gtk_widget_get_allocated_height (svl_list_item_get_row (item)) > 0;
}

static gboolean
is_on_screen (gpointer item, gpointer list)
{
  graphene_rect_t area;

  return is_laid_out (item, NULL) && gtk_widget_get_child_visible (svl_list_item_get_row (item)) &&
         gtk_widget_compute_bounds (svl_list_item_get_row (item), list, &area) &&
         area.origin.y >= 0 &&
         area.origin.y + area.size.height <= (float) gtk_widget_get_height (list);
}

/* Whether @adjustment spans the rows as they are now, and not as they were a frame ago. */
static gboolean
is_up_to_date (SvlRows *self, GtkAdjustment *adjustment)
{
  GtkListItem *item = svl_list_items_find (self->items, (GEqualFunc) is_laid_out, NULL);
  double page = gtk_adjustment_get_page_size (adjustment);
  double height = item ? gtk_widget_get_allocated_height (svl_list_item_get_row (item)) : 0;

  return item && page > 0 &&
         fabs (gtk_adjustment_get_upper (adjustment) - MAX (height * self->n_listed, page)) <
           height;
}

/* A row near the edge comes just into view, and a far one to the middle. GTK's own scrolling to an
 * item knows only the edges. */
static void
scroll_to_selected (SvlRows *self, GtkAdjustment *adjustment)
{
  double value = gtk_adjustment_get_value (adjustment);
  double page = gtk_adjustment_get_page_size (adjustment);
  double height = gtk_adjustment_get_upper (adjustment) / self->n_listed;
  double top = height * self->selected;
  gboolean is_far = top < value - 2 * height || top > value + page + height;

  if (is_far)
    gtk_adjustment_set_value (adjustment, round (top - (page - height) / 2));
  else
    gtk_adjustment_clamp_page (adjustment, floor (top), ceil (top + height));
}

/* Returns FALSE if it has to be called again after a layout. */
static gboolean
try_to_show (SvlRows *self, GtkWidget *list)
{
  GtkAdjustment *adjustment = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (list));
  GtkListItem *item;

  if (self->selected == SVL_NO_ROW)
    return TRUE;
  if (self->n_listed < self->count && self->selected >= get_rows_per_step (self)) {
    self->n_frames_waited = 0;
    return FALSE;
  }
  if (self->n_frames_waited < MAX_FRAMES_WAITED && !is_up_to_date (self, adjustment))
    return FALSE;

  /* A row that takes the focus before it is in its place goes to the top. */
  scroll_to_selected (self, adjustment);
  item = svl_list_items_find (self->items, (GEqualFunc) is_selected_item, self);
  if (!(item && is_on_screen (item, list)) && self->n_frames_waited <= 2 * MAX_FRAMES_WAITED)
    return FALSE;

  if (item && gtk_widget_get_focus_child (list))
    gtk_widget_grab_focus (svl_list_item_get_row (item));

  /* GTK extends a selection from the row that it last selected itself. */
  self->is_anchoring = TRUE;
  if (self->is_multiple)
    gtk_widget_activate_action (list, "list.select-item", "(ubb)", self->selected, FALSE, FALSE);
  self->is_anchoring = FALSE;
  return TRUE;
}

static gboolean
on_tick (GtkWidget *list, GdkFrameClock *clock, gpointer data)
{
  SvlRows *self = data;

  self->n_frames_waited++;
  self->is_waiting = gtk_widget_get_mapped (list) && !try_to_show (self, list);
  return self->is_waiting;
}

void
svl_rows_show_selected (SvlRows *self, GtkWidget *view, gboolean focus)
{
  GtkWidget *list = view;
  GtkListItem *item = svl_list_items_find (self->items, (GEqualFunc) is_selected_item, self);

  /* A column view leaves scrolling to the list inside it. */
  if (GTK_IS_COLUMN_VIEW (view))
    for (list = gtk_widget_get_first_child (view); !GTK_IS_LIST_VIEW (list);)
      list = gtk_widget_get_next_sibling (list);

  if (focus && !gtk_widget_get_focus_child (list)) {
    if (!item || !is_on_screen (item, list))
      item = svl_list_items_find (self->items, (GEqualFunc) is_on_screen, list);
    if (item)
      gtk_widget_grab_focus (svl_list_item_get_row (item));
    else
      gtk_widget_child_focus (list, GTK_DIR_TAB_FORWARD);
  }

  self->n_frames_waited = 0;
  if (!self->is_waiting && !try_to_show (self, list)) {
    self->is_waiting = TRUE;
    gtk_widget_add_tick_callback (list, on_tick, g_object_ref (self), g_object_unref);
  }
}
