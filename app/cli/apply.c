#include "commands.h"
#include "editing.h"
#include "inspect/patches/save-patch.h"

static CliStatus
run (Cli *cli)
{
  g_auto (CliEditing) editing = { 0 };
  g_autoptr (SvlSavePatch) patch = NULL;
  g_autoptr (SvlOutcome) outcome = NULL;
  g_autoptr (GError) error = NULL;
  SvlBulkOptions options = { 0 };

  if (!cli_editing_parse (&editing, cli, NULL, FALSE))
    return CLI_FAILED;
  if (!(patch = svl_save_patch_read (cli_get_operand (cli, 1), &error)))
    return cli_fail (error);
  if (!cli_editing_open (&editing, TRUE))
    return CLI_FAILED;

  options.rules = editing.rules;
  options.progress = cli_begin_progress (cli, _ ("Applying"));
  outcome =
    svl_save_patch_apply (patch, svl_save_file_get_document (editing.file), &options, &error);
  svl_progress_update (options.progress, 1, NULL);
  if (!outcome) {
    cli_warn ("%s, %s: %s", cli_get_operand (cli, 0), cli_get_operand (cli, 1), error->message);
    return CLI_FAILED;
  }

  if (outcome->changed->len == 0)
    cli_warn (_ ("%s: The patch changes nothing."), cli_get_operand (cli, 0));
  return cli_editing_finish (&editing, outcome);
}

const CliCommand cli_apply = {
  "apply",
  "FILE PATCH",
  N_ ("Make the edits of a patch, all or none"),
  run,
  N_ ("A patch is a file of edits that can be made again on another save. “diff --patch”\n"
      "writes one. The old file is kept as a backup."),
  "save.dat edits.xml --dry-run",
};
