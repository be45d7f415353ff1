/* Every policy across budgets, as a chart and a table, with the smallest safe budget. */

#pragma once

#include "travel/pane.h"

#define SVL_TYPE_POLICIES_PAGE (svl_policies_page_get_type ())
G_DECLARE_FINAL_TYPE (SvlPoliciesPage, svl_policies_page, SVL, POLICIES_PAGE, SvlScenesPane)
