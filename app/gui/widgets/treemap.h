/* A treemap of a tree of bytes, under a bar that says where it is zoomed to.
 *
 * A click or an arrow key selects, a double click or the wheel zooms, and Enter activates. It emits
 * "item-selected" and "item-activated", each with a guint item, when the person does that. */

#pragma once

#include <adwaita.h>

#include "inspect/layout/weight-tree.h"

#define SVL_TYPE_TREEMAP (svl_treemap_get_type ())
G_DECLARE_FINAL_TYPE (SvlTreemap, svl_treemap, SVL, TREEMAP, GtkBox)

/* Both give plain text, and are asked only about what is on screen. */
typedef struct {
  char *(*dup_name) (gpointer data, guint32 item);

  /* Optional: more to say in the item's tooltip. */
  char *(*dup_details) (gpointer data, guint32 item);
} SvlTreemapSource;

/* @name is for screen readers. @source is static, and @data must outlive the tree's stay. */
void svl_treemap_set_source (SvlTreemap *self,
                             const char *name,
                             const SvlTreemapSource *source,
                             gpointer data);

/* Shows the whole of @tree, or nothing for NULL, with nothing selected. */
void svl_treemap_set_tree (SvlTreemap *self, SvlWeightTree *tree);

/* Both select @item, or SVL_NO_ITEM, without a signal. The second zooms until it has a tile. */
void svl_treemap_select (SvlTreemap *self, guint32 item);
void svl_treemap_reveal (SvlTreemap *self, guint32 item);

/* The item that fills the map. */
void svl_treemap_zoom_to (SvlTreemap *self, guint32 item);
guint32 svl_treemap_get_top (SvlTreemap *self);
