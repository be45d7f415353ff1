/* A table for people to read, printed on stdout in aligned columns. */

#pragma once

#include "base/text.h"

typedef struct _CliTable CliTable;

/* @alignments has a letter for each column, l or r, and a heading follows for each. With a NULL
 * first heading there are no headings. */
CliTable *cli_table_new (const char *alignments, ...);
void cli_table_free (CliTable *table);

/* Each adds the next cell, row by row. Control characters are shown, never sent to the terminal. */
void cli_table_add (CliTable *table, const char *text);
void cli_table_add_printf (CliTable *table, const char *format, ...) G_GNUC_PRINTF (2, 3);
void cli_table_add_preview (CliTable *table, SvlText value); /* Cut short if it is long. */
void cli_table_add_size (CliTable *table, guint64 bytes);
void cli_table_add_count (CliTable *table, guint64 count);
void cli_table_add_duration (CliTable *table, double ms);

/* To call after each row of a list that may be very long: prints the rows so far, and forgets them,
 * once there are many. Later rows may then have wider columns. */
void cli_table_print_if_long (CliTable *table);

/* Prints the rows that are left. */
void cli_table_print (CliTable *table);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CliTable, cli_table_free)
