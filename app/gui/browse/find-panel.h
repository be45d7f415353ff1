/* The panel under the tree that searches names and values and replaces text, or lists given nodes.
 */

#pragma once

#include "browse/node-list.h"

#define SVL_TYPE_FIND_PANEL (svl_find_panel_get_type ())
G_DECLARE_FINAL_TYPE (SvlFindPanel, svl_find_panel, SVL, FIND_PANEL, GtkBox)

void svl_find_panel_set_session (SvlFindPanel *self, SvlSession *session);

/* Shows the search field with the focus in it, and searches the current revision. */
void svl_find_panel_start (SvlFindPanel *self, gboolean replaces);
void svl_find_panel_stop (SvlFindPanel *self);

/* Lists @nodes, an array of SvlNode, under @title in place of a search. */
void svl_find_panel_list (SvlFindPanel *self, const char *title, const GArray *nodes);

void svl_find_panel_step (SvlFindPanel *self, gboolean backward);

SvlNodeList *svl_find_panel_get_matches (SvlFindPanel *self);

/* Gives the list the focus if several of its rows are the selection, and returns whether it did. */
gboolean svl_find_panel_focus_selection (SvlFindPanel *self);
