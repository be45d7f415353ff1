#include "inspect/travel/csv.h"

#include <string.h>

/* Strips no-break spaces too, which come with cells that were pasted from elsewhere. */
static char *
dup_stripped (const GString *cell)
{
  const char *start = cell->str;
  const char *end = start + cell->len;

  while (start < end && g_unichar_isspace (g_utf8_get_char (start)))
    start = g_utf8_next_char (start);
  while (end > start && g_unichar_isspace (g_utf8_get_char (g_utf8_prev_char (end))))
    end = g_utf8_prev_char (end);
  return g_strndup (start, (gsize) (end - start));
}

static const char *
find_closing_quote (const char *after_opening)
{
  const char *quote = strchr (after_opening, '"');

  while (quote && quote[1] == '"')
    quote = strchr (quote + 2, '"');
  return quote;
}

static void
read_quoted (SvlCsvReader *reader, GString *cell)
{
  const char *opening = reader->cursor + strspn (reader->cursor, " ");
  const char *closing = *opening == '"' ? find_closing_quote (opening + 1) : NULL;

  if (!closing)
    return;

  for (const char *p = opening + 1; p < closing; p += *p == '"' ? 2 : 1) {
    g_string_append_c (cell, *p);
    reader->lines_read += *p == '\n';
  }
  reader->cursor = closing + 1;
}

GPtrArray *
svl_csv_read_row (SvlCsvReader *reader)
{
  const char ends[] = { reader->separator, '\n', '\0' };
  g_autoptr (GString) cell = NULL;
  GPtrArray *row;
  char end;

  if (!*reader->cursor)
    return NULL;

  row = g_ptr_array_new_with_free_func (g_free);
  cell = g_string_new (NULL);
  reader->line = ++reader->lines_read;
  do {
    gsize length;

    g_string_truncate (cell, 0);
    read_quoted (reader, cell);
    length = strcspn (reader->cursor, ends);
    g_string_append_len (cell, reader->cursor, (gssize) length);
    g_ptr_array_add (row, dup_stripped (cell));

    end = reader->cursor[length];
    reader->cursor += length + (end != '\0');
  } while (end == reader->separator);
  return row;
}

void
svl_csv_append_text (GString *csv, const char *text)
{
  char first = text[strspn (text, " ")];

  g_string_append_c (csv, '"');
  if (first && strchr ("=+-@\t\r\n", first))
    g_string_append_c (csv, '\'');
  for (const char *p = text; *p; p++) {
    if (*p == '"')
      g_string_append_c (csv, '"');
    g_string_append_c (csv, *p);
  }
  g_string_append_c (csv, '"');
}
