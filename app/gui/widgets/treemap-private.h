#pragma once

#include "inspect/layout/treemap.h"
#include "widgets/treemap.h"

struct _SvlTreemap {
  GtkBox parent_instance;

  GtkLabel *trail;
  GtkWidget *canvas;

  const SvlTreemapSource *source;
  gpointer data;

  SvlWeightTree *tree;
  guint32 top;
  guint32 selected;

  GArray *tiles;
  guint hovered; /* A position in `tiles`. */
};

/* treemap-paint.c */
double svl_treemap_measure_header (SvlTreemap *self);
void svl_treemap_paint (SvlTreemap *self, cairo_t *cr);
char *svl_treemap_dup_tile_name (SvlTreemap *self, const SvlTile *tile);

/* treemap-input.c */
void svl_treemap_install_actions (GtkWidgetClass *widget_class);
void svl_treemap_add_controllers (SvlTreemap *self);

/* The position of the tile that stands for the selected item or holds it, or SVL_NO_TILE. */
guint svl_treemap_find_selected (SvlTreemap *self);

/* Where zooming one step leads, or SVL_NO_ITEM. */
guint32 svl_treemap_find_inner (SvlTreemap *self);
guint32 svl_treemap_find_outer (SvlTreemap *self);

/* Selects @item as the person does, with a signal and without zooming. */
void svl_treemap_pick (SvlTreemap *self, guint32 item);
