/* The GtkListItems that a list has just now, with the callbacks that fill their cells. Private to
 * rows.c. It emits "shown" when a cell comes on screen. */

#pragma once

#include <gtk/gtk.h>

#define SVL_TYPE_LIST_ITEMS (svl_list_items_get_type ())
G_DECLARE_FINAL_TYPE (SvlListItems, svl_list_items, SVL, LIST_ITEMS, GObject)

SvlListItems *svl_list_items_new (void);

/* As svl_rows_create_factory(). */
GtkListItemFactory *svl_list_items_create_factory (SvlListItems *self,
                                                   GtkWidget *(*create) (gpointer data),
                                                   void (*fill) (GtkWidget *cell,
                                                                 guint position,
                                                                 gpointer data),
                                                   gpointer data);
guint svl_list_items_get_n_factories (SvlListItems *self);

/* Only the cells before the position @limit are filled. */
void svl_list_items_set_limit (SvlListItems *self, guint limit);
void svl_list_items_refill (SvlListItems *self);

/* Any one in the list for which @matches, given the item and @data, is TRUE; or NULL. */
GtkListItem *svl_list_items_find (SvlListItems *self, GEqualFunc matches, gpointer data);
/* The main run of positions that have items. The focused and the selected row may lie outside it.
 */
void svl_list_items_get_span (SvlListItems *self, guint *start, guint *end);
gboolean svl_list_items_are_shown (SvlListItems *self);

/* The child of the list view that holds @item. */
GtkWidget *svl_list_item_get_row (GtkListItem *item);
