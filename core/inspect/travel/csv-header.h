/* Finds the headings of a table of scenes or of a route, under any title rows. */

#pragma once

#include "inspect/travel/csv.h"

#define SVL_NO_CSV_COLUMN G_MAXUINT

typedef enum {
  SVL_CSV_SCENE,
  SVL_CSV_WEIGHT,
  SVL_CSV_NEIGHBOURS,
  SVL_CSV_PINNED,
  SVL_CSV_STAY,
  SVL_N_CSV_COLUMNS,
} SvlCsvColumn;

typedef struct {
  SvlCsvReader rows;                /* Stands before the first row of data. */
  guint columns[SVL_N_CSV_COLUMNS]; /* Each one's place in a row, or SVL_NO_CSV_COLUMN. */
  guint n_cells;
  guint64 unit; /* The bytes that a bare weight counts in, or the milliseconds of a bare stay. */
} SvlCsvHeader;

/* A table without headings has the columns scene, weight and neighbours. */
gboolean svl_csv_header_find (SvlCsvHeader *header, const char *text, GError **error);

/* A route's headings name the scene and the stay, or are the one word for the scene. */
gboolean svl_csv_header_find_for_route (SvlCsvHeader *header, const char *text);

/* Whether @cell labels the row of a closing sum. */
gboolean svl_csv_is_total (const char *cell);
