#include "inspect/report/report.h"

#include "commands.h"
#include "save-options.h"

static CliStatus
write_report (Cli *cli, const SvlReportSubject *subject, const char *output)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *page =
    svl_report_dup_html (subject, cli_begin_progress (cli, _ ("Making the report")), &error);

  if (!page) {
    cli_warn ("%s: %s", svl_save_file_get_path (subject->file), error->message);
    return CLI_FAILED;
  }
  if (!cli_write_file (cli, output, svl_text (page), NULL))
    return CLI_FAILED;

  if (cli_wants_json (cli))
    svl_json_string (cli_get_json (cli), "output", output);
  return cli_status_for_save (subject->file, CLI_OK);
}

static CliStatus
run (Cli *cli)
{
  g_auto (CliSaveOptions) options = { 0 };
  g_autofree char *output = NULL;
  g_autofree char *against = NULL;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_ ("Write the page to this file"),
      N_ ("OUT") },
    { "against", 0, 0, G_OPTION_ARG_FILENAME, &against,
      N_ ("Also list the changes since this save"), N_ ("OLD") },
    { NULL },
  };
  g_autoptr (SvlSaveFile) file = NULL;
  g_autoptr (SvlSaveFile) old_file = NULL;
  g_autoptr (SvlReferences) references = NULL;
  g_autoptr (SvlReferences) old = NULL;
  g_autofree char *old_name = NULL;
  CliStatus status;

  cli_add_save_options (cli, &options);
  if (!cli_parse (cli, entries))
    return CLI_FAILED;
  if (!output)
    return cli_fail_usage (cli, _ ("Name the page to write with -o OUT"));
  if (!(references = cli_analyse_save (cli, &options, cli_get_operand (cli, 0), &file)) ||
      (against && !(old = cli_analyse_save (cli, &options, against, &old_file))))
    return CLI_FAILED;

  if (svl_save_file_is_at (file, output) || (old && svl_save_file_is_at (old_file, output))) {
    cli_warn (_ ("%s: The report would be written over this save."), output);
    return CLI_FAILED;
  }

  old_name = old ? g_filename_display_basename (against) : NULL;
  status = write_report (cli, &(SvlReportSubject){ file, references, old, old_name }, output);
  return old && status == CLI_OK ? cli_status_for_save (old_file, status) : status;
}

const CliCommand cli_report = {
  "report",
  "FILE",
  N_ ("Write a web page on a save’s sizes, references and problems"),
  run,
  N_ ("The page is one HTML file that needs nothing else."),
  "save.dat -o report.html",
};
