/* The field in which a value is typed into the selected cells of a grid. It belongs in an overlay
 * over the grid's table, and is hidden until a character is typed there. */

#pragma once

#include "browse/record-grid.h"

#define SVL_TYPE_CELL_EDITOR (svl_cell_editor_get_type ())
G_DECLARE_FINAL_TYPE (SvlCellEditor, svl_cell_editor, SVL, CELL_EDITOR, GtkEntry)

/* @grid outlives it. */
void svl_cell_editor_set_grid (SvlCellEditor *self, SvlRecordGrid *grid);

/* Starts typing if the current cell is empty, since for others the selection pane has more to
 * offer. Returns whether a cell is being typed into. */
gboolean svl_cell_editor_edit_empty (SvlCellEditor *self);
/* Starts typing with the text on the clipboard, if the cells may be edited. */
void svl_cell_editor_paste (SvlCellEditor *self);
/* Commits what is typed, and stops even if that is refused. */
void svl_cell_editor_finish (SvlCellEditor *self);
