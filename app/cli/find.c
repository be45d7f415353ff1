#include "commands.h"
#include "document/path.h"
#include "inspect/search/other-members.h"
#include "matches.h"
#include "table.h"

static void
print_table (const SvlDocument *document, const GArray *matches)
{
  g_autoptr (CliTable) table = cli_table_new ("ll", _ ("Path"), _ ("Value"));
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_autoptr (SvlPathPrinter) printer = svl_path_printer_new (document);

  for (guint i = 0; i < matches->len; i++) {
    SvlNode node = g_array_index (matches, SvlNode, i);

    cli_table_add (table, svl_path_printer_print (printer, node).data);
    cli_table_add_preview (table, svl_node_get_value (document, node, scratch));
    cli_table_print_if_long (table);
  }
  cli_table_print (table);
}

static void
write_other_members (SvlJsonWriter *json, const GArray *others)
{
  svl_json_begin_array (json, "other_members");
  for (guint i = 0; i < others->len; i++) {
    svl_json_begin_object (json, NULL);
    svl_json_string (json, "member", g_array_index (others, SvlMemberMatches, i).member);
    svl_json_uint (json, "count", g_array_index (others, SvlMemberMatches, i).n_matches);
    svl_json_end_object (json);
  }
  svl_json_end_array (json);
}

static void
report_other_members (Cli *cli,
                      const SvlSaveFile *file,
                      CliSaveOptions *options,
                      SvlSearchFlags flags)
{
  const char *path = svl_save_file_get_path (file);
  g_autoptr (GArray) others = NULL;
  SvlOpenOptions open_options;
  guint n_unsearched;

  cli_get_open_options (cli, options, &open_options);
  others = svl_search_other_members (file, &open_options, cli_get_operand (cli, 1), flags,
                                     cli_begin_progress (cli, _ ("Searching")), &n_unsearched);
  if (cli_wants_json (cli))
    write_other_members (cli_get_json (cli), others);

  for (guint i = 0; !cli_wants_json (cli) && i < others->len; i++) {
    const SvlMemberMatches *other = &g_array_index (others, SvlMemberMatches, i);

    cli_warn (ngettext ("%s: The member “%s” has %u match, which --member shows.",
                        "%s: The member “%s” has %u matches, which --member shows.",
                        other->n_matches),
              path, other->member, other->n_matches);
  }
  if (n_unsearched > 0)
    cli_warn (ngettext ("%s: %u other member was not searched.",
                        "%s: %u other members were not searched.", n_unsearched),
              path, n_unsearched);
}

static CliStatus
run (Cli *cli)
{
  gboolean regex = FALSE, match_case = FALSE;
  const GOptionEntry entries[] = {
    { "regex", 0, 0, G_OPTION_ARG_NONE, &regex, N_ ("TEXT is a regular expression") },
    { "match-case", 0, 0, G_OPTION_ARG_NONE, &match_case, N_ ("Tell upper case from lower case") },
    { NULL },
  };
  g_auto (CliSaveOptions) options = { 0 };
  g_autoptr (SvlSaveFile) file = NULL;
  g_autoptr (SvlSearch) search = NULL;
  g_autoptr (GArray) matches = g_array_new (FALSE, FALSE, sizeof (SvlNode));
  g_autoptr (GError) error = NULL;
  const SvlProgress *progress;
  SvlSearchFlags flags;

  cli_add_save_options (cli, &options);
  if (!cli_parse (cli, entries) ||
      !(file = cli_open_save (cli, &options, cli_get_operand (cli, 0))))
    return CLI_FAILED;

  flags = (regex ? SVL_SEARCH_REGEX : 0) | (match_case ? 0 : SVL_SEARCH_IGNORE_CASE);
  search =
    svl_search_new (svl_save_file_get_document (file), cli_get_operand (cli, 1), flags, &error);
  if (!search)
    return cli_fail (error);

  progress = cli_begin_progress (cli, _ ("Searching"));
  for (gboolean more = TRUE; more;) {
    more = svl_search_step (search, matches);
    svl_progress_update (progress, svl_search_get_fraction (search), NULL);
  }

  if (cli_wants_json (cli))
    cli_write_json_matches (cli_get_json (cli), svl_save_file_get_document (file), matches, FALSE);
  else if (matches->len > 0)
    print_table (svl_save_file_get_document (file), matches);
  else if (svl_save_file_get_member (file))
    cli_warn (_ ("%s: No name or value in the member “%s” contains “%s”."),
              cli_get_operand (cli, 0), svl_save_file_get_member (file), cli_get_operand (cli, 1));
  else
    cli_warn (_ ("%s: No name or value contains “%s”."), cli_get_operand (cli, 0),
              cli_get_operand (cli, 1));

  if (svl_save_file_get_member (file) && !options.member)
    report_other_members (cli, file, &options, flags);
  return cli_status_for_save (file, matches->len > 0 ? CLI_OK : CLI_FOUND);
}

const CliCommand cli_find = {
  "find",
  "FILE TEXT",
  N_ ("Find the names and values that contain a text"),
  run,
  N_ ("It prints the path of each, to give to “get” or “set”."),
  "save.dat gold",
};
