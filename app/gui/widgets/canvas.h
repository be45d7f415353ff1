/* Shows an SvlGraph, to be zoomed and panned with the wheel, a drag, a pinch or the keys + - 0. Its
 * owner paints the nodes and edges, and only those in sight are asked for.
 *
 * It emits these, each with a guint node, when the person does that:
 *   "node-selected"   A click with either button, or an arrow key.
 *   "node-activated"  Enter, or a double click.
 * Its actions are "canvas.zoom-in", "canvas.zoom-out" and "canvas.fit". */

#pragma once

#include <adwaita.h>

#include "inspect/layout/graph.h"
#include "widgets/palette.h"

#define SVL_TYPE_CANVAS (svl_canvas_get_type ())
G_DECLARE_FINAL_TYPE (SvlCanvas, svl_canvas, SVL, CANVAS, GtkWidget)

/* One drawing. @cr is in the graph's units, which are @zoom pixels each. */
typedef struct {
  cairo_t *cr;
  PangoLayout *layout; /* In the widget's font. */
  SvlPalette palette;
  double zoom;
  guint hovered; /* These two may be SVL_NO_GRAPH_NODE. */
  guint selected;
} SvlCanvasFrame;

typedef struct {
  void (*draw_edge) (gpointer data, const SvlCanvasFrame *frame, guint edge);
  void (*draw_node) (gpointer data, const SvlCanvasFrame *frame, guint node);
  void (*draw_above) (gpointer data, const SvlCanvasFrame *frame); /* Optional, and last. */

  /* Plain text, for the tooltip and for screen readers. */
  char *(*dup_description) (gpointer data, guint node);
} SvlCanvasPainter;

/* @name is for screen readers. @painter is static, and @data must outlive the graph. */
void svl_canvas_set_painter (SvlCanvas *self,
                             const char *name,
                             const SvlCanvasPainter *painter,
                             gpointer data);

/* Borrows @graph, which may be NULL, until the next call. Zoom and position stay. */
void svl_canvas_set_graph (SvlCanvas *self, const SvlGraph *graph);

/* Makes one click activate a node. */
void svl_canvas_set_single_click (SvlCanvas *self, gboolean single_click);

/* Shows the whole graph, and keeps doing so as sizes change until the person zooms or pans. */
void svl_canvas_fit (SvlCanvas *self);

/* Rings @node, or none for SVL_NO_GRAPH_NODE, without a signal. */
void svl_canvas_select (SvlCanvas *self, guint node);

/* Pans to @node unless it is in sight, and first zooms in to @least_zoom. */
void svl_canvas_reveal (SvlCanvas *self, guint node, double least_zoom);
