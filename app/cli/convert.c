#include "commands.h"
#include "form-options.h"
#include "save-options.h"

typedef struct {
  const SvlSaveFile *file;
  SvlForm form;
  guint64 size;
  const char *backup;
} Result;

static void
write_json (Cli *cli, const Result *result)
{
  SvlJsonWriter *json = cli_get_json (cli);

  cli_write_form_json (cli, result->form,
                       svl_document_get_path_style (svl_save_file_get_document (result->file)),
                       result->size);
  svl_json_begin_array (json, "not_kept");
  if (svl_form_drops_layout (result->form, result->file)) {
    svl_json_string (json, NULL, "layout");
    svl_json_string (json, NULL, "comments");
  }
  if (svl_forms_drop_format (result->file))
    svl_json_string (json, NULL, "types");
  for (const char *const *name = svl_save_file_get_wrappers (result->file); *name; name++)
    svl_json_string (json, NULL, *name);
  svl_json_end_array (json);
  svl_json_string (json, "backup", result->backup);
}

static void
print_result (const char *path, const Result *result)
{
  g_autofree char *size = g_format_size (result->size);
  g_autofree char *wrappers = g_strjoinv (", ", (GStrv) svl_save_file_get_wrappers (result->file));

  cli_print (_ ("Wrote %s (%s) with every name, the order and the text of every value."), path,
             size);
  if (svl_form_drops_layout (result->form, result->file))
    cli_print (
      _ ("It does not keep comments or layout: white space, quotes, escapes and declarations."));
  if (svl_forms_drop_format (result->file))
    cli_print (
      _ ("It has the shape of JSON, without the stored types, so the game cannot load it."));
  if (*wrappers)
    cli_print (_ ("It is not wrapped as the original is: %s."), wrappers);
  if (result->backup)
    cli_print (_ ("The file that it replaced is kept at %s"), result->backup);
}

static CliStatus
run (Cli *cli)
{
  g_auto (CliSaveOptions) options = { 0 };
  g_autofree char *to = NULL;
  gboolean compress = FALSE;
  const GOptionEntry entries[] = {
    { "to", 0, 0, G_OPTION_ARG_FILENAME, &to,
      N_ ("What to write (default: text for Saveloupe’s binary saves, and else binary)"),
      "binary|text" },
    { "compress", 0, 0, G_OPTION_ARG_NONE, &compress, N_ ("Compress the binary save") },
    { NULL },
  };
  g_autoptr (SvlSaveFile) file = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *backup = NULL;
  Result result = { .form = SVL_FORM_BINARY };

  cli_add_save_options (cli, &options);
  if (!cli_parse (cli, entries) || !cli_read_form (cli, to, compress, "text", &result.form))
    return CLI_FAILED;

  result.file = file = cli_open_save (cli, &options, cli_get_operand (cli, 0));
  if (!file)
    return CLI_FAILED;

  if (!to && !compress && svl_save_file_get_binary (file))
    result.form = SVL_FORM_TEXT;
  if (!svl_save_file_export (file, svl_save_file_get_document (file), result.form,
                             cli_get_operand (cli, 1), cli_begin_progress (cli, _ ("Converting")),
                             &result.size, &backup, &error))
    return cli_fail (error);

  result.backup = backup;
  if (cli_wants_json (cli))
    write_json (cli, &result);
  else
    print_result (cli_get_operand (cli, 1), &result);
  return CLI_OK;
}

const CliCommand cli_convert = {
  "convert",
  "IN OUT",
  N_ ("Write a save as XML or JSON, or in Saveloupe’s binary format"),
  run,
  N_ ("XML stays XML as text, and every other format becomes JSON. A game can only load\n"
      "the result if it reads that format."),
  "save.dat save.json --to text",
};
