/* While two saves are compared: a table of the patterns that grew or shrank. It hides otherwise. */

#pragma once

#include "compare/compare.h"
#include "widgets/treemap.h"

#define SVL_TYPE_GROWTH_PAGE (svl_growth_page_get_type ())
G_DECLARE_FINAL_TYPE (SvlGrowthPage, svl_growth_page, SVL, GROWTH_PAGE, GtkBox)

/* The page fills @treemap with the bytes that were gained. */
void svl_growth_page_follow (SvlGrowthPage *self, SvlCompare *compare, SvlTreemap *treemap);
