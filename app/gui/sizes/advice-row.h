#pragma once

#include <gtk/gtk.h>

#include "inspect/sizes/advice.h"

#define SVL_TYPE_ADVICE_ROW (svl_advice_row_get_type ())
G_DECLARE_FINAL_TYPE (SvlAdviceRow, svl_advice_row, SVL, ADVICE_ROW, GtkListBoxRow)

GtkWidget *svl_advice_row_new (const SvlSizes *sizes, const SvlAdvice *advice);
