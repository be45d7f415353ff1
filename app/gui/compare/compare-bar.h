/* Above the tree: how many changes there are, the controls, and a table of them. */

#pragma once

#include "compare/compare.h"

#define SVL_TYPE_COMPARE_BAR (svl_compare_bar_get_type ())
G_DECLARE_FINAL_TYPE (SvlCompareBar, svl_compare_bar, SVL, COMPARE_BAR, GtkBox)

GtkWidget *svl_compare_bar_new (SvlCompare *compare);
