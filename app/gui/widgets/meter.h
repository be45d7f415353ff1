/* A name and an amount on one line, over a bar. One light widget, for long lists. */

#pragma once

#include <gtk/gtk.h>

#define SVL_TYPE_METER (svl_meter_get_type ())
G_DECLARE_FINAL_TYPE (SvlMeter, svl_meter, SVL, METER, GtkWidget)

GtkWidget *svl_meter_new (void);

/* The bar fills @share of the width, from 0 to 1. */
void svl_meter_set (SvlMeter *self, const char *name, const char *amount, double share);
