#include "commands.h"
#include "editing.h"

static SvlNode
set_value (Cli *cli, SvlEdit *edit, SvlNode match, gpointer data, GError **error)
{
  const gboolean *force = data;
  SvlValueType type = svl_node_get_value_type (svl_edit_get_draft (edit), match);

  if (svl_edit_set_value (edit, match, svl_text (cli_get_operand (cli, 2)),
                          *force ? SVL_SET_FORCE : SVL_SET_KEEP_TYPE, error))
    return match;

  if (!*force && (type == SVL_VALUE_NUMBER || type == SVL_VALUE_BOOLEAN)) {
    g_autofree char *reason = (*error)->message;

    /* Translators: %s is the reason why the value was refused. */
    (*error)->message = g_strdup_printf (_ ("%s; --force sets it anyway"), reason);
  }
  return SVL_NO_NODE;
}

static CliStatus
run (Cli *cli)
{
  gboolean force = FALSE;
  const GOptionEntry entries[] = {
    { "force", 0, 0, G_OPTION_ARG_NONE, &force,
      N_ ("Let a number or a boolean become something else") },
    { NULL },
  };

  return cli_run_edit (cli, entries, set_value, &force);
}

const CliCommand cli_set = { "set", "FILE PATH VALUE", N_ ("Change a value"), run };
