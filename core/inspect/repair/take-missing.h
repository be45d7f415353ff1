#pragma once

#include "inspect/repair/repair.h"

/* Fills the gaps in a repair that is being made from @older, which errors name. */
gboolean svl_repair_take_missing (SvlRepair *repair, SvlSaveFile *older, GError **error);
