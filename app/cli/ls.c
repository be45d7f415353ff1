#include "commands.h"
#include "document/path.h"
#include "inspect/forms/stored-size.h"
#include "matches.h"
#include "table.h"

static void
write_child (SvlJsonWriter *json,
             const SvlDocument *document,
             SvlPathPrinter *printer,
             SvlNode child)
{
  g_autofree char *name = svl_node_dup_display_name (document, child);

  svl_json_begin_object (json, NULL);
  svl_json_string (json, "name", name);
  svl_json_text (json, "path", svl_path_printer_print (printer, child));
  svl_json_uint (json, "bytes", svl_node_get_stored_size (document, child));
  cli_write_json_value (json, document, child, FALSE);
  svl_json_end_object (json);
}

static void
add_row (CliTable *table,
         const SvlRules *rules,
         const SvlDocument *document,
         SvlPathPrinter *printer,
         SvlNode child)
{
  g_autofree char *label = svl_rules_dup_label (rules, document, child);
  g_autoptr (GString) text = g_string_new (NULL);
  guint32 count = svl_node_get_n_children (document, child);

  cli_table_add (table, svl_path_printer_print (printer, child).data);
  cli_table_add_size (table, svl_node_get_stored_size (document, child));
  if (svl_node_has_value (document, child)) {
    cli_table_add_preview (table, svl_node_get_value (document, child, text));
  } else {
    g_string_printf (text, ngettext ("(%u child)", "(%u children)", count), count);
    cli_table_add_printf (table, "%s%s%s", label ? label : "", label ? " " : "", text->str);
  }
  cli_table_print_if_long (table);
}

static void
write_json (SvlJsonWriter *json, const SvlDocument *document, const GArray *parents)
{
  g_autoptr (SvlPathPrinter) printer = svl_path_printer_new (document);

  svl_json_begin_array (json, "children");
  for (guint i = 0; i < parents->len; i++)
    SVL_FOREACH_CHILD (child, document, g_array_index (parents, SvlNode, i))
      write_child (json, document, printer, child);
  svl_json_end_array (json);
}

static void
print_table (const SvlRules *rules, const SvlDocument *document, const GArray *parents)
{
  g_autoptr (CliTable) table = cli_table_new ("lrl", _ ("Path"), _ ("Size"), _ ("Value"));
  g_autoptr (SvlPathPrinter) printer = svl_path_printer_new (document);

  for (guint i = 0; i < parents->len; i++) {
    SvlNode parent = g_array_index (parents, SvlNode, i);

    /* As ls shows a file by itself. */
    if (svl_node_has_value (document, parent))
      add_row (table, rules, document, printer, parent);
    SVL_FOREACH_CHILD (child, document, parent)
      add_row (table, rules, document, printer, child);
  }
  cli_table_print (table);
}

static CliStatus
run (Cli *cli)
{
  g_auto (CliSaveOptions) options = { 0 };
  g_autoptr (SvlSaveFile) file = NULL;
  g_autoptr (SvlRules) rules = NULL;
  g_autoptr (GArray) parents = NULL;

  cli_add_save_options (cli, &options);
  if (!cli_parse (cli, NULL) ||
      !(file = cli_open_save_with_rules (cli, &options, cli_get_operand (cli, 0), &rules)) ||
      !(parents =
          cli_find_matches (file, cli_get_operand (cli, 1) ? cli_get_operand (cli, 1) : "/")))
    return CLI_FAILED;

  if (cli_wants_json (cli))
    write_json (cli_get_json (cli), svl_save_file_get_document (file), parents);
  else if (parents->len > 0)
    print_table (rules, svl_save_file_get_document (file), parents);
  return cli_status_for_save (file, parents->len > 0 ? CLI_OK : CLI_FOUND);
}

const CliCommand cli_ls = {
  "ls",
  "FILE [PATH]",
  N_ ("List what is in a part of a save"),
  run,
  N_ ("Without PATH it lists the top of the save. Any path that it prints can be given\n"
      "to another command."),
  "save.dat /player",
};
