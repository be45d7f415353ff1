/* The command "table". table.c lays out what any command prints. */

#include "commands.h"
#include "inspect/tables/node-table.h"
#include "inspect/tables/sheet.h"
#include "matches.h"
#include "table.h"

/* No field of a row has this path. */
#define PATH_HEADING "(path)"

typedef struct {
  const SvlDocument *document;
  const GArray *rows;
  const SvlNodeTable *table;
  guint n_columns;
  SvlPathPrinter *printer;
} Grid;

static const char *
print_path (const Grid *grid, guint row)
{
  return svl_path_printer_print (grid->printer, g_array_index (grid->rows, SvlNode, row)).data;
}

static SvlNode
get_cell (const Grid *grid, guint row, guint column)
{
  return svl_node_table_get_cell (grid->table, g_array_index (grid->rows, SvlNode, row), column);
}

static void
write_json (const Grid *grid, SvlJsonWriter *json)
{
  g_autoptr (GString) scratch = g_string_new (NULL);

  svl_json_begin_array (json, "columns");
  svl_json_string (json, NULL, PATH_HEADING);
  for (guint column = 0; column < grid->n_columns; column++)
    svl_json_string (json, NULL, svl_node_table_get_title (grid->table, column));
  svl_json_end_array (json);

  svl_json_begin_array (json, "rows");
  for (guint row = 0; row < grid->rows->len; row++) {
    svl_json_begin_array (json, NULL);
    svl_json_string (json, NULL, print_path (grid, row));
    for (guint column = 0; column < grid->n_columns; column++) {
      SvlNode cell = get_cell (grid, row, column);

      if (cell == SVL_NO_NODE)
        svl_json_null (json, NULL);
      else
        svl_json_text (json, NULL, svl_node_get_value (grid->document, cell, scratch));
    }
    svl_json_end_array (json);
  }
  svl_json_end_array (json);
}

static void
print_line (SvlSheet *sheet)
{
  cli_print_text (svl_text_of_string (sheet->text));
  *sheet = (SvlSheet){ g_string_truncate (sheet->text, 0), sheet->separator };
}

static void
print_csv (const Grid *grid)
{
  g_autoptr (GString) line = g_string_new (NULL);
  SvlSheet sheet = { line, ',' };

  svl_sheet_add_text (&sheet, PATH_HEADING);
  for (guint column = 0; column < grid->n_columns; column++)
    svl_sheet_add_text (&sheet, svl_node_table_get_title (grid->table, column));
  print_line (&sheet);

  for (guint row = 0; row < grid->rows->len; row++) {
    svl_sheet_add_text (&sheet, print_path (grid, row));
    for (guint column = 0; column < grid->n_columns; column++)
      svl_sheet_add_node (&sheet, grid->document, get_cell (grid, row, column));
    print_line (&sheet);
  }
}

static void
print_text (const Grid *grid)
{
  g_autofree char *alignments = g_strnfill (grid->n_columns + 1, 'l');
  g_autoptr (CliTable) table = cli_table_new (alignments, NULL);
  g_autoptr (GString) scratch = g_string_new (NULL);

  cli_table_add (table, _ ("Path"));
  for (guint column = 0; column < grid->n_columns; column++) {
    alignments[column + 1] = svl_node_table_is_numeric (grid->table, column) ? 'r' : 'l';
    cli_table_add (table, svl_node_table_get_title (grid->table, column));
  }

  for (guint row = 0; row < grid->rows->len; row++) {
    cli_table_add (table, print_path (grid, row));
    for (guint column = 0; column < grid->n_columns; column++) {
      SvlNode cell = get_cell (grid, row, column);

      cli_table_add_preview (table, cell == SVL_NO_NODE
                                      ? svl_text ("")
                                      : svl_node_get_value (grid->document, cell, scratch));
    }
    cli_table_print_if_long (table);
  }
  cli_table_print (table);
}

static void
print_rows (Cli *cli, const SvlDocument *document, const GArray *rows, gboolean as_csv)
{
  g_autoptr (SvlNodeTable) table = svl_node_table_new (document, rows);
  g_autoptr (SvlPathPrinter) printer = svl_path_printer_new (document);
  Grid grid = { document, rows, table, svl_node_table_get_n_columns (table), printer };

  if (cli_wants_json (cli))
    write_json (&grid, cli_get_json (cli));
  else if (as_csv)
    print_csv (&grid);
  else if (rows->len > 0)
    print_text (&grid);
}

static CliStatus
run (Cli *cli)
{
  g_auto (CliSaveOptions) options = { 0 };
  g_autoptr (SvlSaveFile) file = NULL;
  g_autoptr (GArray) rows = NULL;
  gboolean as_csv = FALSE;
  const GOptionEntry entries[] = {
    { "csv", 0, 0, G_OPTION_ARG_NONE, &as_csv,
      N_ ("Print comma-separated values, for a spreadsheet") },
    { NULL },
  };

  cli_add_save_options (cli, &options);
  if (!cli_parse (cli, entries))
    return CLI_FAILED;
  if (as_csv && cli_wants_json (cli))
    return cli_fail_usage (cli, _ ("Give either --csv or --json"));
  if (!(file = cli_open_save (cli, &options, cli_get_operand (cli, 0))) ||
      !(rows = cli_find_matches (file, cli_get_operand (cli, 1))))
    return CLI_FAILED;

  print_rows (cli, svl_save_file_get_document (file), rows, as_csv);
  return cli_status_for_save (file, rows->len > 0 ? CLI_OK : CLI_FOUND);
}

const CliCommand cli_tabulate = {
  "table",
  "FILE PATH",
  N_ ("Print a list as a table"),
  run,
  N_ ("Each match of PATH is a row, and each of their fields is a column."),
  "save.dat '/inventory/*' --csv",
};
