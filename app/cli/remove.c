#include "commands.h"
#include "editing.h"

static SvlNode
remove_node (Cli *cli, SvlEdit *edit, SvlNode match, gpointer data, GError **error)
{
  return svl_edit_remove (edit, match, error) ? match : SVL_NO_NODE;
}

static CliStatus
run (Cli *cli)
{
  return cli_run_edit (cli, NULL, remove_node, NULL);
}

const CliCommand cli_remove = { "remove", "FILE PATH", N_ ("Delete a node"), run };
