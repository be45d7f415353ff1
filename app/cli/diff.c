#include "base/units.h"
#include "commands.h"
#include "document/path.h"
#include "inspect/compare/growth.h"
#include "inspect/patches/recording.h"
#include "inspect/source/source.h"
#include "save-options.h"
#include "table.h"

#define GROWTH_ROWS 10

static const char *const value_keys[] = { [SVL_OLD] = "old", [SVL_NEW] = "new" };

typedef struct {
  const SvlComparison *comparison;
  const SvlGrowth *growth;
  SvlPathPrinter *printers[2]; /* By side. */
} Report;

/* NULL if only the other save has the node. It lasts until the next path of that side. */
static const char *
print_path (const Report *report, const SvlDifference *difference, SvlSide side)
{
  SvlNode node = difference->nodes[side];

  return node != SVL_NO_NODE ? svl_path_printer_print (report->printers[side], node).data : NULL;
}

static const char *
print_latest_path (const Report *report, const SvlDifference *difference)
{
  return print_path (report, difference,
                     difference->kind == SVL_DIFFERENCE_REMOVED ? SVL_OLD : SVL_NEW);
}

static void
write_difference (SvlJsonWriter *json, const Report *report, const SvlDifference *difference)
{
  g_autoptr (GString) scratch = g_string_new (NULL);

  svl_json_begin_object (json, NULL);
  svl_json_string (json, "kind", svl_difference_kind_get_name (difference->kind));
  svl_json_string (json, "path", print_latest_path (report, difference));
  svl_json_string (json, "old_path", print_path (report, difference, SVL_OLD));
  for (SvlSide side = SVL_OLD; side <= SVL_NEW; side++) {
    const SvlDocument *document = svl_comparison_get_document (report->comparison, side);
    SvlNode node = difference->nodes[side];

    if (node == SVL_NO_NODE || difference->kind == SVL_DIFFERENCE_MOVED) {
      svl_json_null (json, value_keys[side]);
    } else if (svl_node_has_value (document, node)) {
      svl_json_text (json, value_keys[side], svl_node_get_value (document, node, scratch));
    } else {
      svl_node_append_value_source (document, node, G_MAXSIZE, g_string_truncate (scratch, 0));
      svl_json_text (json, value_keys[side], svl_text_of_string (scratch));
    }
  }
  svl_json_end_object (json);
}

static void
write_json (SvlJsonWriter *json, const Report *report)
{
  guint32 n_differences, n_rows;
  const SvlDifference *differences =
    svl_comparison_get_differences (report->comparison, &n_differences);
  const SvlGrowthRow *rows = svl_growth_get_rows (report->growth, &n_rows);

  svl_json_begin_array (json, "changes");
  for (guint32 i = 0; i < n_differences; i++)
    write_difference (json, report, &differences[i]);
  svl_json_end_array (json);

  svl_json_begin_array (json, "growth");
  for (guint32 i = 0; i < n_rows; i++) {
    g_autofree char *pattern = svl_growth_dup_pattern (report->growth, &rows[i]);

    svl_json_begin_object (json, NULL);
    svl_json_string (json, "pattern", pattern);
    svl_json_int (json, "count_change", rows[i].count_change);
    svl_json_int (json, "bytes_change", rows[i].bytes_change);
    svl_json_int (json, "self_bytes_change", rows[i].own_bytes_change);
    svl_json_end_object (json);
  }
  svl_json_end_array (json);
}

static void
print_difference (const Report *report, const SvlDifference *difference)
{
  g_autofree char *path =
    svl_text_dup_preview (svl_text (print_latest_path (report, difference)), G_MAXUINT);
  g_autofree char *old = svl_comparison_dup_preview (report->comparison, difference, SVL_OLD);
  g_autofree char *new = svl_comparison_dup_preview (report->comparison, difference, SVL_NEW);

  switch (difference->kind) {
  case SVL_DIFFERENCE_CHANGED:
    cli_print ("~ %s: %s → %s", path, *old ? old : "“”", *new ? new : "“”");
    break;
  case SVL_DIFFERENCE_ADDED:
    cli_print ("+ %s: %s", path, new);
    break;
  case SVL_DIFFERENCE_REMOVED:
    cli_print ("- %s: %s", path, old);
    break;
  case SVL_DIFFERENCE_MOVED:
    cli_print ("> %s ← %s", path, old);
    break;
  }
}

static void
print_growth (const SvlGrowth *growth)
{
  g_autoptr (CliTable) table =
    cli_table_new ("rrrl", _ ("Own"), _ ("Total"), _ ("Count"), _ ("Pattern"));
  guint32 count;
  const SvlGrowthRow *rows = svl_growth_get_rows (growth, &count);

  if (count == 0 || rows[0].own_bytes_change == 0)
    return;

  for (guint32 i = 0; i < MIN (count, GROWTH_ROWS) && rows[i].own_bytes_change != 0; i++) {
    g_autofree char *own = svl_format_size_change (rows[i].own_bytes_change);
    g_autofree char *total = svl_format_size_change (rows[i].bytes_change);
    g_autofree char *items = svl_format_count_change (rows[i].count_change);
    g_autofree char *pattern = svl_growth_dup_pattern (growth, &rows[i]);

    cli_table_add (table, own);
    cli_table_add (table, total);
    cli_table_add (table, items);
    cli_table_add (table, pattern);
  }
  putchar ('\n');
  cli_table_print (table);
}

static void
print_report (const Report *report)
{
  guint32 count;
  const SvlDifference *differences = svl_comparison_get_differences (report->comparison, &count);
  gint64 gain = svl_growth_get_total (report->growth);
  g_autofree char *number = svl_format_count (count);
  g_autofree char *total = g_format_size ((guint64) ABS (gain));

  if (count == 0) {
    cli_print ("%s", _ ("No changes"));
    return;
  }

  for (guint32 i = 0; i < count; i++)
    print_difference (report, &differences[i]);
  print_growth (report->growth);
  putchar ('\n');
  if (gain == 0)
    cli_print (
      ngettext ("%s change. The size is the same.", "%s changes. The size is the same.", count),
      number);
  else if (gain > 0)
    cli_print (ngettext ("%s change. The new save is %s larger.",
                         "%s changes. The new save is %s larger.", count),
               number, total);
  else
    cli_print (ngettext ("%s change. The new save is %s smaller.",
                         "%s changes. The new save is %s smaller.", count),
               number, total);
}

static void
report_changes (Cli *cli, const SvlComparison *comparison, const SvlGrowth *growth)
{
  g_autoptr (SvlPathPrinter) old =
    svl_path_printer_new (svl_comparison_get_document (comparison, SVL_OLD));
  g_autoptr (SvlPathPrinter) new =
    svl_path_printer_new (svl_comparison_get_document (comparison, SVL_NEW));
  const Report report = { comparison, growth, { [SVL_OLD] = old, [SVL_NEW] = new } };

  if (cli_wants_json (cli))
    write_json (cli_get_json (cli), &report);
  else
    print_report (&report);
}

static CliStatus
compare (Cli *cli, SvlReferences *old, SvlReferences *new, const char *const *ignored)
{
  const SvlProgress *progress = cli_begin_progress (cli, _ ("Comparing"));
  g_autoptr (SvlComparison) comparison = NULL;
  g_autoptr (SvlGrowth) growth = NULL;
  g_autoptr (GError) error = NULL;
  SvlProgressPart part;
  guint32 count;

  comparison =
    svl_comparison_new (old, new, ignored, svl_progress_part (&part, progress, 0, 0.6), &error);
  if (comparison)
    growth = svl_growth_new (comparison, svl_progress_part (&part, progress, 0.6, 1), &error);
  svl_progress_update (progress, 1, NULL);
  if (!growth) {
    cli_warn ("%s, %s: %s", cli_get_operand (cli, 0), cli_get_operand (cli, 1), error->message);
    return CLI_FAILED;
  }

  report_changes (cli, comparison, growth);
  svl_comparison_get_differences (comparison, &count);
  return count > 0 ? CLI_FOUND : CLI_OK;
}

static gboolean
write_patch (Cli *cli,
             SvlReferences *old,
             SvlReferences *new,
             const char *const *ignored,
             const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (SvlSavePatch) patch = svl_save_patch_new_between (
    old, new, ignored, cli_begin_progress (cli, _ ("Making the patch")), &error);
  g_autofree char *text = patch ? svl_save_patch_dup_text (patch) : NULL;

  if (!patch)
    cli_warn ("%s, %s: %s", cli_get_operand (cli, 0), cli_get_operand (cli, 1), error->message);
  return patch && cli_write_file (cli, path, svl_text (text), NULL);
}

/* What a damaged save has lost would pass for an edit. */
static gboolean
check_fit_for_patch (const SvlSaveFile *file, const char *patch)
{
  if (svl_save_file_get_damage (file))
    cli_warn (_ ("%s: A patch cannot be made from a damaged save."), svl_save_file_get_path (file));
  else if (svl_save_file_is_at (file, patch))
    cli_warn (_ ("%s: The patch would be written over this save."), svl_save_file_get_path (file));
  else
    return TRUE;
  return FALSE;
}

static CliStatus
run (Cli *cli)
{
  g_auto (CliSaveOptions) options = { 0 };
  g_auto (GStrv) ignored = NULL;
  g_autofree char *patch = NULL;
  g_autoptr (SvlSaveFile) old_file = NULL;
  g_autoptr (SvlSaveFile) new_file = NULL;
  g_autoptr (SvlReferences) old = NULL;
  g_autoptr (SvlReferences) new = NULL;
  const GOptionEntry entries[] = {
    { "ignore", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &ignored,
      N_ ("Leave out what matches, such as //timestamp; may be repeated"), N_ ("PATTERN") },
    { "patch", 0, 0, G_OPTION_ARG_FILENAME, &patch,
      N_ ("Also write the changes as a patch, for “apply”"), N_ ("OUT") },
    { NULL },
  };
  CliStatus status;

  cli_add_save_options (cli, &options);
  if (!cli_parse (cli, entries) ||
      !(old = cli_analyse_save (cli, &options, cli_get_operand (cli, 0), &old_file)) ||
      !(new = cli_analyse_save (cli, &options, cli_get_operand (cli, 1), &new_file)))
    return CLI_FAILED;

  if (patch && (!check_fit_for_patch (old_file, patch) || !check_fit_for_patch (new_file, patch) ||
                !write_patch (cli, old, new, (const char *const *) ignored, patch)))
    return CLI_FAILED;

  status = compare (cli, old, new, (const char *const *) ignored);
  return cli_status_for_save (old_file, cli_status_for_save (new_file, status));
}

const CliCommand cli_diff = {
  "diff",
  "OLD NEW",
  N_ ("Show what changed between two saves"),
  run,
  N_ ("A line starts with ~ for a changed value, + for what is added, - for what is\n"
      "removed and > for what has moved. Things that have ids are matched by them."),
  "before.dat after.dat --ignore //timestamp",
};
