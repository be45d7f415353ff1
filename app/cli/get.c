#include "commands.h"
#include "inspect/source/source.h"
#include "matches.h"

static void
print_value (const SvlDocument *document, SvlNode node)
{
  g_autoptr (GString) scratch = g_string_new (NULL);
  SvlText text = svl_node_get_value (document, node, scratch);

  if (!svl_node_has_value (document, node)) {
    svl_node_append_value_source (document, node, G_MAXSIZE, scratch);
    text = svl_text_of_string (scratch);
  }
  cli_print_text (text);
}

static CliStatus
run (Cli *cli)
{
  g_auto (CliSaveOptions) options = { 0 };
  g_autoptr (SvlSaveFile) file = NULL;
  g_autoptr (GArray) matches = NULL;

  cli_add_save_options (cli, &options);
  if (!cli_parse (cli, NULL) || !(file = cli_open_save (cli, &options, cli_get_operand (cli, 0))) ||
      !(matches = cli_find_matches (file, cli_get_operand (cli, 1))))
    return CLI_FAILED;

  if (cli_wants_json (cli))
    cli_write_json_matches (cli_get_json (cli), svl_save_file_get_document (file), matches, TRUE);
  else
    for (guint i = 0; i < matches->len; i++)
      print_value (svl_save_file_get_document (file), g_array_index (matches, SvlNode, i));
  return cli_status_for_save (file, matches->len > 0 ? CLI_OK : CLI_FOUND);
}

const CliCommand cli_get = {
  "get",
  "FILE PATH",
  N_ ("Print the values at a path"),
  run,
  N_ ("In PATH, * stands for any one name and // for any depth. A condition in brackets\n"
      "narrows the matches."),
  "save.dat '//item[count>10]/name'",
};
