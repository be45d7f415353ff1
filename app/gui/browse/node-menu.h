/* The menu of what can be done to the selected nodes, with its button and the keys for its items.
 */

#pragma once

#include "browse/browse-panes.h"

#define SVL_TYPE_NODE_MENU (svl_node_menu_get_type ())
G_DECLARE_FINAL_TYPE (SvlNodeMenu, svl_node_menu, SVL, NODE_MENU, GtkBox)

/* Gives @view the action "menu", and the tree and the matches in @panes the menu and the keys. */
void svl_node_menu_set_up (SvlNodeMenu *self, SvlView *view, SvlBrowsePanes *panes);
