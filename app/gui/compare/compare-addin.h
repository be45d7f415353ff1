/* What a comparison adds to Browse: marks on the rows, a bar, and a part of the selection pane.
 *
 * While its property "changes-only" is set, the tree shows only what differs. */

#pragma once

#include "compare/compare.h"

#define SVL_TYPE_COMPARE_ADDIN (svl_compare_addin_get_type ())
G_DECLARE_FINAL_TYPE (SvlCompareAddin, svl_compare_addin, SVL, COMPARE_ADDIN, GObject)

/* @compare lasts as long as it is used. */
SvlCompareAddin *svl_compare_addin_new (SvlCompare *compare);
