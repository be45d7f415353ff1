#include "widgets/sorting.h"

#define SHORT_TABLE_ROWS 2000
#define SLICE_US (8 * G_TIME_SPAN_MILLISECOND)
#define ROWS_BETWEEN_CLOCKS 64

struct _SvlSorting {
  GObject parent_instance;

  SvlAddKeyFunc add_key;
  SvlSortedFunc sorted;
  gpointer data;

  /* While gathering. */
  SvlSortKeys *keys;
  guint next_row;
  guint n_rows;
  guint idle;

  GCancellable *ordering; /* While the worker has the keys. */
};

G_DEFINE_FINAL_TYPE (SvlSorting, svl_sorting, G_TYPE_OBJECT)

static void
put_in_order (GTask *task, gpointer source, gpointer keys, GCancellable *cancellable)
{
  GArray *order = svl_sort_keys_sort (keys);

  svl_sort_keys_free (keys);
  g_task_return_pointer (task, order, (GDestroyNotify) g_array_unref);
}

static void
on_ordered (GObject *source, GAsyncResult *result, gpointer data)
{
  GArray *order = g_task_propagate_pointer (G_TASK (result), NULL);
  SvlSorting *self = data;

  /* There is no order once the sort is stopped, and by then there may be no @self. */
  if (order) {
    g_clear_object (&self->ordering);
    self->sorted (self->data, order);
  }
}

static void
gather (SvlSorting *self, guint count)
{
  for (guint i = 0; i < count && self->next_row < self->n_rows; i++)
    self->add_key (self->data, self->next_row++, self->keys);
}

static gboolean
gather_slice (gpointer data)
{
  SvlSorting *self = data;
  gint64 deadline = g_get_monotonic_time () + SLICE_US;
  g_autoptr (GTask) task = NULL;

  while (self->next_row < self->n_rows) {
    if (g_get_monotonic_time () > deadline)
      return G_SOURCE_CONTINUE;
    gather (self, ROWS_BETWEEN_CLOCKS);
  }

  self->idle = 0;
  self->ordering = g_cancellable_new ();
  task = g_task_new (NULL, self->ordering, on_ordered, self);
  g_task_set_task_data (task, g_steal_pointer (&self->keys), NULL);
  g_task_run_in_thread (task, put_in_order);
  return G_SOURCE_REMOVE;
}

static void
svl_sorting_dispose (GObject *object)
{
  svl_sorting_stop (SVL_SORTING (object));

  G_OBJECT_CLASS (svl_sorting_parent_class)->dispose (object);
}

static void
svl_sorting_class_init (SvlSortingClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = svl_sorting_dispose;
}

static void
svl_sorting_init (SvlSorting *self)
{
}

SvlSorting *
svl_sorting_new (SvlAddKeyFunc add_key, SvlSortedFunc sorted, gpointer data)
{
  SvlSorting *self = g_object_new (SVL_TYPE_SORTING, NULL);

  self->add_key = add_key;
  self->sorted = sorted;
  self->data = data;
  return self;
}

void
svl_sorting_start (SvlSorting *self, guint n_rows, gboolean descending)
{
  g_autoptr (SvlSortKeys) keys = NULL;

  svl_sorting_stop (self);
  self->keys = svl_sort_keys_new (n_rows, descending);
  self->next_row = 0;
  self->n_rows = n_rows;

  if (n_rows > SHORT_TABLE_ROWS) {
    self->idle = g_idle_add (gather_slice, self);
    return;
  }

  gather (self, n_rows);
  keys = g_steal_pointer (&self->keys);
  self->sorted (self->data, svl_sort_keys_sort (keys));
}

void
svl_sorting_stop (SvlSorting *self)
{
  g_cancellable_cancel (self->ordering);
  g_clear_object (&self->ordering);
  g_clear_handle_id (&self->idle, g_source_remove);
  g_clear_pointer (&self->keys, svl_sort_keys_free);
}

gboolean
svl_sorting_is_running (SvlSorting *self)
{
  return self->keys || self->ordering;
}
