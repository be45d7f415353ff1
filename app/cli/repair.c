#include "inspect/repair/repair.h"

#include "commands.h"
#include "document/path.h"
#include "inspect/saves/backups.h"
#include "save-options.h"
#include "table.h"

/* Of each sort of line after the summary. */
#define MOST_PRINTED 5

static void
write_losses (SvlJsonWriter *json, const SvlRepair *repair)
{
  svl_json_begin_array (json, "lost");
  for (guint i = 0; i < repair->losses->len; i++) {
    const SvlRepairLoss *loss = &g_array_index (repair->losses, SvlRepairLoss, i);

    svl_json_begin_object (json, NULL);
    svl_json_string (json, "path", loss->path);
    svl_json_uint (json, "offset", loss->offset);
    svl_json_uint (json, "bytes", loss->bytes);
    svl_json_boolean (json, "resumed", loss->resumed);
    svl_json_string (json, "message", loss->message);
    svl_json_end_object (json);
  }
  svl_json_end_array (json);
}

static void
write_lists (SvlJsonWriter *json, const SvlRepair *repair)
{
  svl_json_begin_array (json, "lists");
  for (guint i = 0; i < repair->lists->len; i++) {
    const SvlRepairList *list = &g_array_index (repair->lists, SvlRepairList, i);

    svl_json_begin_object (json, NULL);
    svl_json_string (json, "path", list->path);
    svl_json_uint (json, "kept", list->n_kept);
    if (list->n_lost > 0)
      svl_json_uint (json, "lost", list->n_lost);
    else
      svl_json_string (json, "lost", NULL);
    svl_json_boolean (json, "estimated", !list->is_counted);
    svl_json_uint (json, "filled", list->n_filled);
    svl_json_end_object (json);
  }
  svl_json_end_array (json);
}

static void
write_mends (SvlJsonWriter *json, const SvlRepair *repair)
{
  svl_json_begin_array (json, "mended");
  for (guint i = 0; i < repair->mends->len; i++) {
    const SvlRepairMend *mend = &g_array_index (repair->mends, SvlRepairMend, i);

    svl_json_begin_object (json, NULL);
    svl_json_string (json, "path", mend->path);
    svl_json_uint (json, "offset", mend->offset);
    svl_json_string (json, "message", mend->message);
    svl_json_end_object (json);
  }
  svl_json_end_array (json);
  svl_json_uint (json, "mended_count", repair->n_mends);
}

static void
write_json (SvlJsonWriter *json, const SvlRepair *repair)
{
  if (repair->is_extent_unknown)
    svl_json_string (json, "lost_share", NULL);
  else
    svl_json_double (json, "lost_share", repair->lost_share);
  svl_json_begin_array (json, "summary");
  for (guint i = 0; i < repair->summary->len; i++)
    svl_json_string (json, NULL, repair->summary->pdata[i]);
  svl_json_end_array (json);

  write_lists (json, repair);
  write_losses (json, repair);
  write_mends (json, repair);

  svl_json_begin_array (json, "taken");
  for (guint i = 0; i < repair->taken->len; i++)
    svl_json_string (json, NULL, g_ptr_array_index (repair->taken, i));
  svl_json_end_array (json);

  svl_json_begin_array (json, "dangling");
  for (guint i = 0; i < repair->dangling->len; i++) {
    const GArray *nodes = g_array_index (repair->dangling, SvlRepairDangling, i).nodes;

    for (guint k = 0; k < nodes->len; k++) {
      g_autofree char *path =
        svl_node_dup_path (repair->document, g_array_index (nodes, SvlNode, k));

      svl_json_string (json, NULL, path);
    }
  }
  svl_json_end_array (json);
}

static void
add_more (CliTable *table, guint count)
{
  guint more = count - MIN (count, MOST_PRINTED);

  if (more > 0) {
    cli_table_add (table, NULL);
    cli_table_add_printf (table, ngettext ("and %u more", "and %u more", more), more);
  }
}

static void
print_report (const SvlRepair *repair)
{
  g_autoptr (CliTable) table = cli_table_new ("ll", NULL);

  for (guint i = 0; i < repair->summary->len; i++)
    cli_print ("%s", (const char *) repair->summary->pdata[i]);
  if (repair->losses->len > 0 || repair->n_mends > 0)
    cli_print ("%s", "");

  for (guint i = 0; i < MIN (repair->losses->len, MOST_PRINTED); i++) {
    cli_table_add (table, _ ("Lost"));
    cli_table_add (table, g_array_index (repair->losses, SvlRepairLoss, i).message);
  }
  add_more (table, repair->losses->len);

  for (guint i = 0; i < MIN (repair->mends->len, MOST_PRINTED); i++) {
    const SvlRepairMend *mend = &g_array_index (repair->mends, SvlRepairMend, i);

    cli_table_add (table, _ ("Mended"));
    cli_table_add_printf (table, "%s: %s", mend->path, mend->message);
  }
  add_more (table, repair->n_mends);

  for (guint i = 0; i < MIN (repair->taken->len, MOST_PRINTED); i++) {
    cli_table_add (table, _ ("Taken"));
    cli_table_add (table, g_ptr_array_index (repair->taken, i));
  }
  add_more (table, repair->taken->len);

  for (guint i = 0; i < MIN (repair->dangling->len, MOST_PRINTED); i++) {
    const SvlRepairDangling *field = &g_array_index (repair->dangling, SvlRepairDangling, i);
    guint count = field->nodes->len;

    cli_table_add (table, _ ("Dangling"));
    cli_table_add_printf (table, ngettext ("%u reference in %s", "%u references in %s", count),
                          count, field->pattern);
  }
  if (repair->dangling->len > MOST_PRINTED) {
    cli_table_add (table, NULL);
    cli_table_add (table, _ ("More fields, which “check” lists"));
  }
  cli_table_print (table);
}

static void
print_closing (const SvlRepair *repair,
               const SvlSaveFile *file,
               const char *output,
               gboolean has_taken)
{
  g_autoptr (GPtrArray) backups = svl_backups_list (svl_save_file_get_path (file));

  if (!svl_save_file_get_damage (file)) {
    cli_print (_ ("The save is not damaged. %s is a copy of it."), output);
    return;
  }

  cli_print (_ ("%s is well-formed, but only the game can tell whether it will load."), output);
  if (repair->n_fillable > repair->n_filled)
    cli_print (ngettext ("--fill-lists takes %u lost record from the older save too.",
                         "--fill-lists takes %u lost records from the older save too.",
                         repair->n_fillable),
               repair->n_fillable);
  if (has_taken || repair->losses->len == 0)
    return;

  cli_print ("%s", _ ("--from OLDER takes the missing sections from an older save."));
  if (backups->len > 0)
    cli_print (_ ("The latest backup is %s."),
               ((SvlBackup *) g_ptr_array_index (backups, 0))->path);
}

static CliStatus
run (Cli *cli)
{
  g_autofree char *output = NULL;
  g_autofree char *from = NULL;
  g_autofree char *backup = NULL;
  g_autofree char *warning = NULL;
  gboolean fills_lists = FALSE;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
      N_ ("Where to write the repaired save (required)"), N_ ("OUT") },
    { "from", 0, 0, G_OPTION_ARG_FILENAME, &from,
      N_ ("Take the missing sections from an older save or a backup"), N_ ("OLDER") },
    { "fill-lists", 0, 0, G_OPTION_ARG_NONE, &fills_lists,
      N_ ("With --from, also take the lost items of lists, which may be out of date") },
    { NULL },
  };
  g_auto (CliSaveOptions) options = { 0 };
  g_autoptr (SvlSaveFile) file = NULL;
  g_autoptr (SvlSaveFile) older = NULL;
  g_autoptr (SvlSaveFile) copy = NULL;
  g_autoptr (SvlRules) rules = NULL;
  g_autoptr (SvlRepair) repair = NULL;
  g_autoptr (GError) error = NULL;

  cli_add_save_options (cli, &options);
  if (!cli_parse (cli, entries))
    return CLI_FAILED;
  if (!output)
    return cli_fail_usage (cli, _ ("-o OUT is missing; a repair never replaces the original"));
  if (fills_lists && !from)
    return cli_fail_usage (cli, _ ("--fill-lists goes with --from."));
  if (!(file = cli_open_save_with_rules (cli, &options, cli_get_operand (cli, 0), &rules)) ||
      (from && !(older = cli_open_save (cli, &options, from))))
    return CLI_FAILED;

  repair = svl_repair_new (file, &(SvlRepairOptions){ older, fills_lists, rules },
                           cli_begin_progress (cli, _ ("Repairing")), &error);
  copy = repair ? svl_repair_write (repair, file, output, &backup, &error) : NULL;
  if (copy || backup)
    cli_name_backup (cli, output, backup);
  if (!copy)
    return cli_fail (error);

  if (cli_wants_json (cli)) {
    write_json (cli_get_json (cli), repair);
  } else {
    print_report (repair);
    print_closing (repair, file, output, older != NULL);
  }
  if ((warning = svl_repair_dup_fill_warning (repair)))
    cli_warn ("%s: %s", output, warning);
  return CLI_OK;
}

const CliCommand cli_repair = {
  "repair",
  "FILE",
  N_ ("Write what is intact of a damaged save to a new file"),
  run,
  N_ ("The damaged file is never changed. An older save of the same game can supply\n"
      "what is lost, and shows how to work out a checksum anew."),
  "save.dat -o repaired.dat --from older.dat",
};
