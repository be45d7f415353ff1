#include "commands.h"
#include "editing.h"

static CliStatus
run (Cli *cli)
{
  g_auto (CliEditing) editing = { 0 };

  if (!cli_editing_parse (&editing, cli, NULL, TRUE))
    return CLI_FAILED;
  return cli_editing_run (&editing,
                          &(SvlBulkEdit){ SVL_BULK_APPEND, .text = cli_get_operand (cli, 2) });
}

const CliCommand cli_insert = {
  "insert",
  "FILE PATH TEXT",
  N_ ("Add something to the end of a list or a record"),
  run,
  N_ ("TEXT is written as “get” prints the parts of that save: in its own syntax, or for\n"
      "a binary format as JSON with types. The old file is kept as a backup."),
  "save.json /inventory '{\"name\": \"key\"}'",
};
