#include "inspect/scan/scan.h"

#include "commands.h"
#include "inspect/rules/rules-file.h"
#include "save-options.h"
#include "table.h"

static void
write_row (SvlJsonWriter *json, const SvlScanRow *row, const char *const *patterns)
{
  g_autofree char *path = g_filename_display_name (row->path);

  svl_json_begin_object (json, NULL);
  svl_json_string (json, "file", path);
  svl_json_string (json, "format", row->format);
  svl_json_uint (json, "bytes", row->bytes);
  svl_json_string (json, "status", svl_scan_status_get_name (row->status));
  svl_json_string (json, "message", row->message);
  svl_json_uint (json, "findings", row->n_findings);
  svl_json_begin_object (json, "values");
  for (guint i = 0; i < row->values->len; i++) {
    svl_json_begin_array (json, patterns[i]);
    for (GStrv value = row->values->pdata[i]; *value; value++)
      svl_json_string (json, NULL, *value);
    svl_json_end_array (json);
  }
  svl_json_end_object (json);
  svl_json_end_object (json);
}

static void
print_rows (const GPtrArray *rows, const char *const *patterns, gboolean in_full)
{
  g_autofree char *more = g_strnfill (patterns ? g_strv_length ((GStrv) patterns) : 0, 'l');
  g_autofree char *alignments = g_strconcat ("llrlr", more, NULL);
  g_autoptr (CliTable) table = cli_table_new (alignments, _ ("File"), _ ("Format"), _ ("Size"),
                                              _ ("Status"), _ ("Findings"), NULL);

  for (; patterns && *patterns; patterns++)
    cli_table_add (table, *patterns);

  for (guint i = 0; i < rows->len; i++) {
    const SvlScanRow *row = rows->pdata[i];

    cli_table_add (table, in_full ? row->path : row->name);
    cli_table_add (table, row->description);
    cli_table_add_size (table, row->bytes);
    cli_table_add (table, svl_scan_status_get_title (row->status));
    if (row->status == SVL_SCAN_UNREADABLE)
      cli_table_add (table, NULL);
    else
      cli_table_add_count (table, row->n_findings);

    for (guint k = 0; k < row->values->len; k++) {
      g_autofree char *joined = g_strjoinv ("; ", row->values->pdata[k]);

      cli_table_add_preview (table, svl_text (joined));
    }
  }
  cli_table_print (table);
}

static CliStatus
report (Cli *cli, const GPtrArray *rows, const char *const *patterns, gboolean as_csv)
{
  g_autoptr (GString) csv = g_string_new (NULL);

  if (cli_wants_json (cli)) {
    svl_json_begin_array (cli_get_json (cli), "saves");
    for (guint i = 0; i < rows->len; i++)
      write_row (cli_get_json (cli), rows->pdata[i], patterns);
    svl_json_end_array (cli_get_json (cli));
  } else if (as_csv) {
    svl_scan_append_csv (rows, patterns, csv);
    cli_print_text ((SvlText){ csv->str, csv->len - strlen ("\n") });
  } else {
    print_rows (rows, patterns, cli_get_operand (cli, 1) != NULL);
  }

  for (guint i = 0; i < rows->len; i++) {
    const SvlScanRow *row = rows->pdata[i];

    if (row->status == SVL_SCAN_DAMAGED || row->n_findings > 0)
      return CLI_FOUND;
  }
  return CLI_OK;
}

static CliStatus
run (Cli *cli)
{
  g_auto (CliSaveOptions) save = { 0 };
  g_auto (GStrv) patterns = NULL;
  gboolean as_csv = FALSE;
  const GOptionEntry entries[] = {
    { "get", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &patterns,
      N_ ("Add a column with the values that match; may be repeated"), N_ ("PATTERN") },
    { "csv", 0, 0, G_OPTION_ARG_NONE, &as_csv,
      N_ ("Print comma-separated values, for a spreadsheet") },
    { NULL },
  };
  g_autoptr (GPtrArray) paths = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  g_autoptr (SvlRules) rules = NULL;
  g_autoptr (GPtrArray) rows = NULL;
  g_autoptr (GError) error = NULL;
  SvlScanOptions options = { 0 };

  cli_add_save_options (cli, &save);
  if (!cli_parse (cli, entries) || !cli_get_open_options (cli, &save, &options.open))
    return CLI_FAILED;
  if (as_csv && cli_wants_json (cli))
    return cli_fail_usage (cli, _ ("Give either --csv or --json"));
  if (save.rules && !g_str_equal (save.rules, "none") &&
      !(rules = svl_rules_read (save.rules, &error)))
    return cli_fail (error);

  while (cli_get_operand (cli, paths->len))
    g_ptr_array_add (paths, (gpointer) cli_get_operand (cli, paths->len));
  options.patterns = (const char *const *) patterns;
  options.has_rules = save.rules != NULL;
  options.rules = rules;
  rows = svl_scan ((const char *const *) paths->pdata, &options,
                   cli_begin_progress (cli, _ ("Reading")), &error);
  return rows ? report (cli, rows, options.patterns, as_csv) : cli_fail (error);
}

const CliCommand cli_scan = {
  "scan",
  "PATH…",
  N_ ("Check many saves, or a folder of them"),
  run,
  N_ ("Here each PATH is a file or a folder. It prints a row for each file."),
  "Saves --get //gold",
};
