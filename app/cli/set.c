#include "commands.h"
#include "editing.h"

static CliStatus
run (Cli *cli)
{
  g_auto (CliEditing) editing = { 0 };
  g_autofree char *expression = NULL;
  gboolean force = FALSE;
  const GOptionEntry entries[] = {
    { "expr", 0, 0, G_OPTION_ARG_FILENAME, &expression,
      N_ ("Work out each new value, in place of VALUE; '. * 2' doubles it"), N_ ("EXPRESSION") },
    { "force", 0, 0, G_OPTION_ARG_NONE, &force,
      N_ ("Let a number or a boolean become something else") },
    { NULL },
  };
  const char *value;

  if (!cli_editing_parse (&editing, cli, entries, TRUE))
    return CLI_FAILED;

  value = cli_get_operand (cli, 2);
  if (!value && !expression)
    return cli_fail_usage (cli, _ ("%s is missing"), "VALUE");
  if (value && expression)
    return cli_fail_usage (cli, _ ("Give either VALUE or --expr"));

  return cli_editing_run (&editing, &(SvlBulkEdit){ value ? SVL_BULK_SET : SVL_BULK_COMPUTE,
                                                    force ? SVL_BULK_FORCE : 0,
                                                    .text = value ? value : expression });
}

const CliCommand cli_set = {
  "set",
  "FILE PATH [VALUE]",
  N_ ("Change a value"),
  run,
  N_ ("The rest of the file stays as it is, and the old file is kept as a backup."),
  "save.dat /player/gold 5000",
};
