#include "inspect/profile/axis.h"

#include <math.h>

static double
get_whole (const SvlAxis *axis)
{
  return MAX (axis->length, axis->narrowest);
}

gboolean
svl_axis_is_zoomed (const SvlAxis *axis)
{
  return axis->shown > 0 && axis->shown < get_whole (axis);
}

double
svl_axis_get_shown (const SvlAxis *axis)
{
  return svl_axis_is_zoomed (axis) ? axis->shown : get_whole (axis);
}

double
svl_axis_get_from (const SvlAxis *axis)
{
  return CLAMP (axis->from, 0, get_whole (axis) - svl_axis_get_shown (axis));
}

double
svl_axis_to_place (const SvlAxis *axis, double value)
{
  return (value - svl_axis_get_from (axis)) / svl_axis_get_shown (axis);
}

double
svl_axis_to_value (const SvlAxis *axis, double place)
{
  return svl_axis_get_from (axis) + place * svl_axis_get_shown (axis);
}

void
svl_axis_zoom (SvlAxis *axis, double factor, double place)
{
  double anchor = svl_axis_to_value (axis, place);

  axis->shown = fmax (svl_axis_get_shown (axis) / factor, axis->narrowest);
  axis->from = anchor - place * axis->shown;
  if (!svl_axis_is_zoomed (axis))
    svl_axis_reset (axis);
}

void
svl_axis_reset (SvlAxis *axis)
{
  axis->from = 0;
  axis->shown = 0;
}

void
svl_axis_pan (SvlAxis *axis, double places)
{
  axis->from = svl_axis_to_value (axis, places);
}

void
svl_axis_reveal (SvlAxis *axis, double value)
{
  double place = svl_axis_to_place (axis, value);

  svl_axis_pan (axis, place - CLAMP (place, 0, 1));
}

double
svl_round_step (double least)
{
  double power = pow (10, floor (log10 (least)));
  double multiple = least / power;

  return power * (multiple <= 1 ? 1 : multiple <= 2 ? 2 : multiple <= 5 ? 5 : 10);
}
