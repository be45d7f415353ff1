/* One row of the tree: mark, expander, name, label, value and size. A single widget draws all of
 * it, because GTK keeps some 200 rows alive. */

#pragma once

#include "shell/addin.h"

#define SVL_TYPE_TREE_ROW (svl_tree_row_get_type ())
G_DECLARE_FINAL_TYPE (SvlTreeRow, svl_tree_row, SVL, TREE_ROW, GtkWidget)

GtkWidget *svl_tree_row_new (void);

/* @indent is the number of levels that the row is set in by. */
void svl_tree_row_fill (SvlTreeRow *self,
                        SvlSession *session,
                        SvlNode node,
                        guint indent,
                        gboolean is_expanded);

/* What lies @x pixels from the row's left edge. */
gboolean svl_tree_row_has_expander_at (SvlTreeRow *self, double x);
SvlNode svl_tree_row_get_link_at (SvlTreeRow *self, double x);

/* The row in words, as a screen reader gets it. */
const char *svl_tree_row_get_text (SvlTreeRow *self);
