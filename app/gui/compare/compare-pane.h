/* In the selection pane: the old and the new of what is selected, and ways to take the old. */

#pragma once

#include "compare/compare.h"

#define SVL_TYPE_COMPARE_PANE (svl_compare_pane_get_type ())
G_DECLARE_FINAL_TYPE (SvlComparePane, svl_compare_pane, SVL, COMPARE_PANE, GtkBox)

GtkWidget *svl_compare_pane_new (SvlCompare *compare);
