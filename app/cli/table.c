#include "table.h"

#include <stdio.h>

#include "base/program.h"
#include "base/units.h"

#define PREVIEW_CHARACTERS 60
#define GUTTER 2
#define MOST_CELLS_HELD 65536

/* A wider cell pushes the rest of its own row aside, and no other row's. */
#define WIDEST_COLUMN 200

struct _CliTable {
  const char *alignments;
  guint n_columns;
  int *widths;
  GPtrArray *cells;
};

CliTable *
cli_table_new (const char *alignments, ...)
{
  CliTable *table = g_new (CliTable, 1);
  va_list headings;

  *table = (CliTable){ alignments, (guint) strlen (alignments), g_new0 (int, strlen (alignments)),
                       g_ptr_array_new_with_free_func (g_free) };

  va_start (headings, alignments);
  for (guint column = 0; column < table->n_columns; column++) {
    const char *heading = va_arg (headings, const char *);

    if (!heading)
      break;
    cli_table_add (table, heading);
  }
  va_end (headings);
  return table;
}

void
cli_table_free (CliTable *table)
{
  g_ptr_array_unref (table->cells);
  g_free (table->widths);
  g_free (table);
}

void
cli_table_add (CliTable *table, const char *text)
{
  g_ptr_array_add (table->cells, svl_text_dup_preview (svl_text (text ? text : ""), G_MAXUINT));
}

void
cli_table_add_printf (CliTable *table, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  cli_table_add (table, text);
}

void
cli_table_add_preview (CliTable *table, SvlText value)
{
  g_ptr_array_add (table->cells, svl_text_dup_preview (value, PREVIEW_CHARACTERS));
}

void
cli_table_add_size (CliTable *table, guint64 bytes)
{
  g_ptr_array_add (table->cells, g_format_size (bytes));
}

void
cli_table_add_count (CliTable *table, guint64 count)
{
  g_ptr_array_add (table->cells, svl_format_count (count));
}

void
cli_table_add_duration (CliTable *table, double ms)
{
  g_ptr_array_add (table->cells, svl_format_duration (ms));
}

static int
measure (const char *text)
{
  int width = 0;

  for (const char *p = text; *p; p = g_utf8_next_char (p)) {
    gunichar c = g_utf8_get_char (p);

    width += c < 0x80 ? 1 : g_unichar_iszerowidth (c) ? 0 : g_unichar_iswide (c) ? 2 : 1;
  }
  return width;
}

void
cli_table_print (CliTable *table)
{
  int *widths = table->widths;
  int owed = 0; /* Spaces wait for the next text, so that no line ends in them. */

  for (guint i = 0; i < table->cells->len; i++) {
    int width = measure (g_ptr_array_index (table->cells, i));

    if (width <= WIDEST_COLUMN)
      widths[i % table->n_columns] = MAX (widths[i % table->n_columns], width);
  }

  for (guint i = 0; i < table->cells->len; i++) {
    const char *cell = g_ptr_array_index (table->cells, i);
    guint column = i % table->n_columns;
    int padding = MAX (widths[column] - measure (cell), 0);
    gboolean right = table->alignments[column] == 'r';

    owed += right ? padding : 0;
    if (*cell) {
      printf ("%*s", owed, "");
      svl_stream_print (stdout, svl_text (cell));
      owed = 0;
    }
    owed += GUTTER + (right ? 0 : padding);

    if (column + 1 == table->n_columns) {
      putchar ('\n');
      owed = 0;
    }
  }
  g_ptr_array_set_size (table->cells, 0);
}

void
cli_table_print_if_long (CliTable *table)
{
  if (table->cells->len >= MOST_CELLS_HELD)
    cli_table_print (table);
}
