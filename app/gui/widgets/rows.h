/* A list model that is only a count and the selected positions, for lists of any length. Its items
 * are blank objects, so cells go by gtk_list_item_get_position(). It emits "picked" when the person
 * selects a row, and not when the program does. */

#pragma once

#include <gtk/gtk.h>

#define SVL_NO_ROW GTK_INVALID_LIST_POSITION

#define SVL_TYPE_ROWS (svl_rows_get_type ())
G_DECLARE_FINAL_TYPE (SvlRows, svl_rows, SVL, ROWS, GObject)

SvlRows *svl_rows_new (void);

guint svl_rows_get_count (SvlRows *self);

/* Adds or drops rows at the end. The others stay as they are until svl_rows_refresh(). */
void svl_rows_set_count (SvlRows *self, guint count);

/* Rows that were dropped off screen lose their widgets a few at a time. This ends that now. */
void svl_rows_finish_dropping (SvlRows *self);

guint svl_rows_get_selected (SvlRows *self);
void svl_rows_set_selected (SvlRows *self, guint position);

/* Lets the person select several rows. The selected one is then the one that they started from. */
void svl_rows_set_multiple (SvlRows *self, gboolean multiple);
const GtkBitset *svl_rows_get_marked (SvlRows *self);
/* The same as an array of guint. */
GArray *svl_rows_list_marked (SvlRows *self);
void svl_rows_set_marked (SvlRows *self, guint selected, const GtkBitset *positions);

typedef GtkWidget *(*SvlCreateCellFunc) (gpointer data);
typedef void (*SvlFillCellFunc) (GtkWidget *cell, guint position, gpointer data);

/* A factory for a list or a column over these rows. @data must outlive its cells. */
GtkListItemFactory *svl_rows_create_factory (SvlRows *self,
                                             SvlCreateCellFunc create,
                                             SvlFillCellFunc fill,
                                             gpointer data);

/* Fills every existing cell again, leaving scrolling and focus alone. */
void svl_rows_refresh (SvlRows *self);

/* The position that a cell from such a factory shows, or SVL_NO_ROW. */
guint svl_rows_get_cell_position (SvlRows *self, GtkWidget *cell);

/* The selected row in its list, or NULL if that is far off screen. */
GtkWidget *svl_rows_find_selected_widget (SvlRows *self);

/* Scrolls @view, a GtkListView or a GtkColumnView over these rows, to the selected one. With
 * @focus, or if the focus is in @view already, the focus goes there too. */
void svl_rows_show_selected (SvlRows *self, GtkWidget *view, gboolean focus);
