#include "config.h"

#include "base/program.h"
#include "commands.h"
#include "table.h"

#define COMMANDS(...) ((const CliCommand *const[]){ __VA_ARGS__, NULL })

/* In the order that --help shows them. */
static const struct {
  const char *title;
  const CliCommand *const *commands;
} groups[] = {
  { N_ ("Read a save:"), COMMANDS (&cli_info, &cli_ls, &cli_get, &cli_find, &cli_tabulate) },
  { N_ ("Edit a save:"), COMMANDS (&cli_set, &cli_remove, &cli_insert, &cli_relink, &cli_apply) },
  { N_ ("Study saves:"),
    COMMANDS (&cli_sizes, &cli_diff, &cli_refs, &cli_check, &cli_report, &cli_scan) },
  { N_ ("Write a save anew:"), COMMANDS (&cli_repair, &cli_convert, &cli_bake) },
  { N_ ("Study loading and scenes:"),
    COMMANDS (&cli_profile, &cli_scenes, &cli_simulate, &cli_plan, &cli_import) },
};

static void
print_help (void)
{
  cli_print ("%s", _ ("Usage: saveloupe-cli COMMAND [ARGUMENT…]"));

  for (guint i = 0; i < G_N_ELEMENTS (groups); i++) {
    g_autoptr (CliTable) table = cli_table_new ("ll", NULL);

    for (const CliCommand *const *command = groups[i].commands; *command; command++) {
      cli_table_add_printf (table, "  %s %s", (*command)->name, (*command)->operands);
      cli_table_add (table, _ ((*command)->summary));
    }
    cli_print ("\n%s", _ (groups[i].title));
    cli_table_print (table);
  }

  cli_print (
    "\n%s",
    _ ("A PATH names a place in a save, such as /player/gold. “ls” and “find” print them."));
  cli_print ("%s", _ ("Every command takes --help and --json."));
  cli_print ("%s", _ ("Exit status: 0 success; 1 no match, or differences or problems were found;\n"
                      "2 the command failed; 3 the file is damaged."));
}

static CliStatus
run (guint argc, char **argv)
{
  if (argc < 2 || g_str_equal (argv[1], "--help") || g_str_equal (argv[1], "-h")) {
    print_help ();
    return argc < 2 ? CLI_FAILED : CLI_OK;
  }

  if (g_str_equal (argv[1], "--version")) {
    cli_print ("saveloupe-cli %s", PACKAGE_VERSION);
    return CLI_OK;
  }

  for (guint i = 0; i < G_N_ELEMENTS (groups); i++)
    for (const CliCommand *const *command = groups[i].commands; *command; command++)
      if (g_str_equal (argv[1], (*command)->name))
        return cli_run (*command, argv + 1);

  cli_warn (_ ("There is no command “%s”; --help lists them."), argv[1]);
  return CLI_FAILED;
}

int
main (int argc, char **argv)
{
  g_auto (GStrv) arguments = svl_program_begin (argv);

  return (int) run (g_strv_length (arguments), arguments);
}
