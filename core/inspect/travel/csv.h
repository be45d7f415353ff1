/* Delimited text, as spreadsheets read and write it. */

#pragma once

#include <glib.h>

/* Start from `{ text, separator }`, with text from svl_text_file_decode(). */
typedef struct {
  const char *cursor;
  char separator;
  guint line; /* Where the row that was last read begins. */
  guint lines_read;
} SvlCsvReader;

/* The next row's cells, unquoted and without the space around them, or NULL after the last. A quote
 * that is never closed is taken as it stands. */
GPtrArray *svl_csv_read_row (SvlCsvReader *reader);

/* Appends @text as a cell of a comma-separated file, in a way that no spreadsheet takes for a
 * formula. */
void svl_csv_append_text (GString *csv, const char *text);
