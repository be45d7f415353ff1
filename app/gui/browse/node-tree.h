/* The save as a tree, which follows the session's revision and selection. */

#pragma once

#include "shell/session.h"

#define SVL_TYPE_NODE_TREE (svl_node_tree_get_type ())
G_DECLARE_FINAL_TYPE (SvlNodeTree, svl_node_tree, SVL, NODE_TREE, AdwBin)

void svl_node_tree_set_session (SvlNodeTree *self, SvlSession *session);

/* Expands the way to the selection, and scrolls to it. */
void svl_node_tree_show_selection (SvlNodeTree *self);

/* As svl_request_filter_tree() and svl_request_redecorate(). */
void svl_node_tree_set_filter (SvlNodeTree *self, GArray *nodes);
void svl_node_tree_redecorate (SvlNodeTree *self);

void svl_node_tree_collapse_all (SvlNodeTree *self);

guint svl_node_tree_get_n_rows (SvlNodeTree *self);
