/* The selection pane's group: what the selected node refers to, what refers to it, and what its
 * field is taken for. */

#pragma once

#include "references/tracker.h"

#define SVL_TYPE_REFERENCES_PANE (svl_references_pane_get_type ())
G_DECLARE_FINAL_TYPE (SvlReferencesPane, svl_references_pane, SVL, REFERENCES_PANE, GtkBox)

GtkWidget *svl_references_pane_new (SvlReferenceTracker *tracker);
