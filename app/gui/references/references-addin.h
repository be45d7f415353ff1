/* References in Browse: the label of each one's target, a group in the selection pane, and care
 * with the edits that would break them. */

#pragma once

#include "references/tracker.h"

#define SVL_TYPE_REFERENCES_ADDIN (svl_references_addin_get_type ())
G_DECLARE_FINAL_TYPE (SvlReferencesAddin, svl_references_addin, SVL, REFERENCES_ADDIN, GObject)

/* Its questions appear over the window of @parent. */
SvlReferencesAddin *svl_references_addin_new (SvlReferenceTracker *tracker, GtkWidget *parent);
