/* The pane about the selected node: its path, value and source, and what the addins say of it. */

#pragma once

#include "shell/session.h"

#define SVL_TYPE_SELECTION_PANE (svl_selection_pane_get_type ())
G_DECLARE_FINAL_TYPE (SvlSelectionPane, svl_selection_pane, SVL, SELECTION_PANE, AdwBin)

GtkWidget *svl_selection_pane_new (SvlSession *session);

/* Puts the focus in the value, or for a node without one opens its source. */
void svl_selection_pane_edit (SvlSelectionPane *self);
