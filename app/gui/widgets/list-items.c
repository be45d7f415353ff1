#include "widgets/list-items.h"

#include "widgets/properties.h"

struct _SvlListItems {
  GObject parent_instance;

  GHashTable *cells; /* From each bound GtkListItem to its Filler. */
  guint n_factories;
  guint limit;
};

typedef struct {
  SvlListItems *items;
  GtkWidget *(*create) (gpointer data);
  void (*fill) (GtkWidget *cell, guint position, gpointer data);
  gpointer data;
} Filler;

G_DEFINE_FINAL_TYPE (SvlListItems, svl_list_items, G_TYPE_OBJECT)

static guint shown_signal;

static void
svl_list_items_finalize (GObject *object)
{
  g_hash_table_unref (SVL_LIST_ITEMS (object)->cells);

  G_OBJECT_CLASS (svl_list_items_parent_class)->finalize (object);
}

static void
svl_list_items_class_init (SvlListItemsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = svl_list_items_finalize;

  shown_signal = svl_plain_signal_new ("shown", SVL_TYPE_LIST_ITEMS);
}

static void
svl_list_items_init (SvlListItems *self)
{
  self->cells = g_hash_table_new (NULL, NULL);
}

SvlListItems *
svl_list_items_new (void)
{
  return g_object_new (SVL_TYPE_LIST_ITEMS, NULL);
}

static void
on_cell_mapped (SvlListItems *self)
{
  g_signal_emit (self, shown_signal, 0);
}

static void
fill_item (GtkListItem *item, Filler *filler)
{
  guint position = gtk_list_item_get_position (item);

  if (position < filler->items->limit)
    filler->fill (gtk_list_item_get_child (item), position, filler->data);
}

static void
on_setup (Filler *filler, GtkListItem *item)
{
  GtkWidget *cell = filler->create (filler->data);

  gtk_list_item_set_child (item, cell);
  g_signal_connect_swapped (cell, "map", G_CALLBACK (on_cell_mapped), filler->items);
}

static void
on_bind (Filler *filler, GtkListItem *item)
{
  g_hash_table_insert (filler->items->cells, item, filler);
  fill_item (item, filler);
}

static void
on_unbind (Filler *filler, GtkListItem *item)
{
  g_hash_table_remove (filler->items->cells, item);
}

static void
filler_free (gpointer data)
{
  Filler *filler = data;

  filler->items->n_factories--;
  g_object_unref (filler->items);
  g_free (filler);
}

GtkListItemFactory *
svl_list_items_create_factory (SvlListItems *self,
                               GtkWidget *(*create) (gpointer data),
                               void (*fill) (GtkWidget *cell, guint position, gpointer data),
                               gpointer data)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  Filler *filler = g_new (Filler, 1);

  self->n_factories++;
  *filler = (Filler){ g_object_ref (self), create, fill, data };
  g_object_set_data_full (G_OBJECT (factory), "filler", filler, filler_free);
  g_signal_connect_swapped (factory, "setup", G_CALLBACK (on_setup), filler);
  g_signal_connect_swapped (factory, "bind", G_CALLBACK (on_bind), filler);
  g_signal_connect_swapped (factory, "unbind", G_CALLBACK (on_unbind), filler);
  return factory;
}

void
svl_list_items_refill (SvlListItems *self)
{
  GHashTableIter iter;
  gpointer item, filler;

  g_hash_table_iter_init (&iter, self->cells);
  while (g_hash_table_iter_next (&iter, &item, &filler))
    fill_item (item, filler);
}

/* NULL for a cell that is not in the list: later versions of GTK keep some bound but set aside. */
GtkWidget *
svl_list_item_get_row (GtkListItem *item)
{
  GtkWidget *row = gtk_list_item_get_child (item);

  while (row && !GTK_IS_LIST_VIEW (gtk_widget_get_parent (row)))
    row = gtk_widget_get_parent (row);
  return row;
}

GtkListItem *
svl_list_items_find (SvlListItems *self, GEqualFunc matches, gpointer data)
{
  GHashTableIter iter;
  gpointer item;

  g_hash_table_iter_init (&iter, self->cells);
  while (g_hash_table_iter_next (&iter, &item, NULL))
    if (svl_list_item_get_row (item) && matches (item, data))
      return item;
  return NULL;
}

guint
svl_list_items_get_n_factories (SvlListItems *self)
{
  return self->n_factories;
}

void
svl_list_items_set_limit (SvlListItems *self, guint limit)
{
  self->limit = limit;
}

void
svl_list_items_get_span (SvlListItems *self, guint *start, guint *end)
{
  g_autoptr (GtkBitset) positions = gtk_bitset_new_empty ();
  GHashTableIter iter;
  gpointer item;

  g_hash_table_iter_init (&iter, self->cells);
  while (g_hash_table_iter_next (&iter, &item, NULL))
    if (gtk_list_item_get_position (item) != GTK_INVALID_LIST_POSITION)
      gtk_bitset_add (positions, gtk_list_item_get_position (item));

  *start = *end = gtk_bitset_get_nth (positions, (guint) gtk_bitset_get_size (positions) / 2);
  while (*start > 0 && gtk_bitset_contains (positions, *start - 1))
    (*start)--;
  while (gtk_bitset_contains (positions, *end))
    (*end)++;
}

static gboolean
is_mapped (gpointer item, gpointer unused)
{
  return gtk_widget_get_mapped (gtk_list_item_get_child (item));
}

gboolean
svl_list_items_are_shown (SvlListItems *self)
{
  return svl_list_items_find (self, (GEqualFunc) is_mapped, NULL) != NULL;
}
