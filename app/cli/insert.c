#include "commands.h"
#include "editing.h"

static SvlNode
append_child (Cli *cli, SvlEdit *edit, SvlNode match, gpointer data, GError **error)
{
  return svl_edit_append (edit, match, svl_text (cli_get_operand (cli, 2)), error);
}

static CliStatus
run (Cli *cli)
{
  return cli_run_edit (cli, NULL, append_child, NULL);
}

const CliCommand cli_insert = { "insert", "FILE PATH TEXT",
                                N_ ("Add source text as a node’s last child"), run };
