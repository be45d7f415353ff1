/* The panel under the tree that lists the unsaved edits, and reverts them. */

#pragma once

#include "shell/session.h"

#define SVL_TYPE_REVIEW_PANEL (svl_review_panel_get_type ())
G_DECLARE_FINAL_TYPE (SvlReviewPanel, svl_review_panel, SVL, REVIEW_PANEL, GtkBox)

void svl_review_panel_set_session (SvlReviewPanel *self, SvlSession *session);
