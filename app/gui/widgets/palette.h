/* The colours of charts, for the light, dark and high-contrast styles. Colour never carries meaning
 * alone: give each mark a label, a pattern or a place too. */

#pragma once

#include <gtk/gtk.h>

#define SVL_PALETTE_N_SERIES 8

typedef struct {
  GdkRGBA background;
  GdkRGBA text;
  GdkRGBA dim_text;
  GdkRGBA grid;
  GdkRGBA outline; /* Around filled shapes. It is the background, except in high contrast. */

  /* Strong enough for lines and text. */
  GdkRGBA accent;
  GdkRGBA success;
  GdkRGBA warning;
  GdkRGBA error;

  GdkRGBA series[SVL_PALETTE_N_SERIES]; /* For lines and bars. Neighbours differ most. */
  GdkRGBA fills[SVL_PALETTE_N_SERIES];  /* The same hues, for areas that carry `text`. */

  gboolean is_dark;
  gboolean is_high_contrast;
} SvlPalette;

/* Cheap enough to call for each frame that @widget draws. */
void svl_palette_init (SvlPalette *palette, GtkWidget *widget);

/* Redraws @widget whenever the style changes. Call it once. */
void svl_palette_watch (GtkWidget *widget);

/* @from at 0, and @to at 1. */
GdkRGBA svl_color_mix (GdkRGBA from, GdkRGBA to, double amount);
