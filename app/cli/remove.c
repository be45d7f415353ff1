#include "commands.h"
#include "editing.h"

static CliStatus
run (Cli *cli)
{
  g_auto (CliEditing) editing = { 0 };
  gboolean clears = FALSE;
  const GOptionEntry entries[] = {
    { "clear-references", 0, 0, G_OPTION_ARG_NONE, &clears,
      N_ ("Also clear the references to what is removed") },
    { NULL },
  };

  if (!cli_editing_parse (&editing, cli, entries, TRUE))
    return CLI_FAILED;
  return cli_editing_run (
    &editing, &(SvlBulkEdit){ SVL_BULK_REMOVE, clears ? SVL_BULK_CLEAR_REFERENCES : 0 });
}

const CliCommand cli_remove = {
  "remove",
  "FILE PATH",
  N_ ("Delete a value, or a part with all that is in it"),
  run,
  N_ ("The rest of the file stays as it is, and the old file is kept as a backup."),
  "save.dat '//item[count=0]' --all",
};
