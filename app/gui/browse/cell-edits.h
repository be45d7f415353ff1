/* The edits of some cells in one column of a table, or of their records. */

#pragma once

#include "browse/record-grid.h"

typedef struct {
  SvlRecords *records;
  GArray *rows; /* Of guint, from the top down. */
  guint field;
} SvlCells;

/* Those that are selected in @grid. */
SvlCells *svl_cells_new (SvlRecordGrid *grid);
void svl_cells_free (SvlCells *cells);

/* Like svl_edits_request(). A NULL @value is that of the first cell. */
gboolean svl_cells_set (const SvlCells *cells,
                        SvlSession *session,
                        const char *value,
                        GError **error);

/* Takes the field out of each record. */
void svl_cells_remove (const SvlCells *cells, SvlSession *session);
void svl_cells_remove_records (const SvlCells *cells, SvlSession *session);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SvlCells, svl_cells_free)
