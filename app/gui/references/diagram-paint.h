/* Paints an SvlDiagram, on a canvas or into a file. */

#pragma once

#include "inspect/references/diagram.h"
#include "widgets/canvas.h"

/* Its data points to the variable that holds the diagram. */
extern const SvlCanvasPainter svl_diagram_painter;

/* Writes an SVG if @path ends in .svg, and else a PNG, in the font and colours of @widget. */
gboolean svl_diagram_export (const SvlDiagram *diagram,
                             GtkWidget *widget,
                             const char *path,
                             GError **error);
