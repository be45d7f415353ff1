/* The save as a tree, which follows the session's revision and selection. */

#pragma once

#include "shell/session.h"

#define SVL_TYPE_TREE (svl_tree_get_type ())
G_DECLARE_FINAL_TYPE (SvlTree, svl_tree, SVL, TREE, AdwBin)

void svl_tree_set_session (SvlTree *self, SvlSession *session);

/* Expands the way to the selection, and scrolls to it. */
void svl_tree_show_selection (SvlTree *self);

void svl_tree_collapse_all (SvlTree *self);

guint svl_tree_get_n_rows (SvlTree *self);
