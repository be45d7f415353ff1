/* The platform, the policy, the order, preloading and the budget. */

#pragma once

#include "travel/pane.h"

#define SVL_TYPE_SETTINGS_BAR (svl_settings_bar_get_type ())
G_DECLARE_FINAL_TYPE (SvlSettingsBar, svl_settings_bar, SVL, SETTINGS_BAR, SvlScenesPane)
