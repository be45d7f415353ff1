/* One line of plain text in a list, with an optional bar under it. It lays its text out only when
 * it is drawn, because GTK keeps some 200 rows alive of which few are on screen. */

#pragma once

#include <gtk/gtk.h>

#define SVL_TYPE_CELL (svl_cell_get_type ())
G_DECLARE_FINAL_TYPE (SvlCell, svl_cell, SVL, CELL, GtkWidget)

GtkWidget *svl_cell_new (gboolean is_numeric, PangoEllipsizeMode ellipsize);

/* Takes @text, which may be NULL. The bar fills @share of the width, and is absent at 0. */
void svl_cell_take (SvlCell *self, char *text, double share);

/* Makes the text bold and gives it the accent colour. */
void svl_cell_set_marked (SvlCell *self, gboolean is_marked);

const char *svl_cell_get_text (SvlCell *self);

/* The height of a line of @widget's text. */
int svl_measure_line_height (GtkWidget *widget);

/* Draws the bar that stands for @share along the bottom of @area. */
void svl_snapshot_share (GtkSnapshot *snapshot,
                         GtkWidget *widget,
                         graphene_rect_t area,
                         double share);
