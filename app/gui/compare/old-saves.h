/* Where the old save of a comparison comes from: another file, a backup, or the version that the
 * last reload replaced. */

#pragma once

#include "compare/compare.h"
#include "shell/view.h"

#define SVL_TYPE_OLD_SAVES (svl_old_saves_get_type ())
G_DECLARE_FINAL_TYPE (SvlOldSaves, svl_old_saves, SVL, OLD_SAVES, GObject)

/* Gives @view the actions that start and stop @compare, with their menu items. Both last as long as
 * it is used. */
SvlOldSaves *svl_old_saves_new (SvlView *view, SvlCompare *compare);
