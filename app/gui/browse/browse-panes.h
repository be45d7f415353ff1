/* The tree or the table, and under it the panel for matches, unsaved edits or a folder's saves.
 *
 * Its property "folder" is the folder whose saves are listed, or NULL. */

#pragma once

#include "browse/node-list.h"
#include "browse/node-tree.h"
#include "browse/record-table.h"
#include "shell/view.h"

#define SVL_TYPE_BROWSE_PANES (svl_browse_panes_get_type ())
G_DECLARE_FINAL_TYPE (SvlBrowsePanes, svl_browse_panes, SVL, BROWSE_PANES, AdwBin)

/* Gives @view the actions that change what is shown. */
void svl_browse_panes_set_up (SvlBrowsePanes *self, SvlView *view);

SvlNodeTree *svl_browse_panes_get_tree (SvlBrowsePanes *self);
SvlRecordTable *svl_browse_panes_get_table (SvlBrowsePanes *self);
SvlNodeList *svl_browse_panes_get_matches (SvlBrowsePanes *self);
const char *svl_browse_panes_get_folder (SvlBrowsePanes *self);

/* Shows the tree, with the focus on the selected row. */
void svl_browse_panes_reveal_selection (SvlBrowsePanes *self);
/* Lists @nodes, an array of SvlNode, as the matches. */
void svl_browse_panes_show_nodes (SvlBrowsePanes *self, const char *title, GArray *nodes);
