/* The part of an axis that a chart shows, and where its ticks go. */

#pragma once

#include <glib.h>

/* Set @length and @narrowest, and leave the rest 0 to show the whole, however long it grows. */
typedef struct {
  double length;
  double narrowest; /* The least that can be shown. Above 0. */
  double from;
  double shown; /* 0 while it shows the whole. */
} SvlAxis;

double svl_axis_get_from (const SvlAxis *axis);
double svl_axis_get_shown (const SvlAxis *axis);
gboolean svl_axis_is_zoomed (const SvlAxis *axis);

/* Between values and their places, which run from 0 to 1 across what is shown. */
double svl_axis_to_place (const SvlAxis *axis, double value);
double svl_axis_to_value (const SvlAxis *axis, double place);

/* Magnifies by @factor, keeping what is at @place there. */
void svl_axis_zoom (SvlAxis *axis, double factor, double place);
void svl_axis_reset (SvlAxis *axis);

/* Moves on by @places, as far as the ends allow. */
void svl_axis_pan (SvlAxis *axis, double places);

/* Moves as little as will bring @value into view. */
void svl_axis_reveal (SvlAxis *axis, double value);

/* The smallest step of 1, 2 or 5 times a power of ten that is at least @least, which is above 0. */
double svl_round_step (double least);
