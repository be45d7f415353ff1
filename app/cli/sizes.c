#include "base/units.h"
#include "commands.h"
#include "inspect/references/infer/maps.h"
#include "inspect/sizes/kind-sizes.h"
#include "inspect/sizes/measurement.h"
#include "save-options.h"
#include "table.h"

#define DEFAULT_TOP 20
#define LARGEST_IN_JSON 100

static void
write_json (SvlJsonWriter *json, const SvlSizes *sizes, const GArray *advice)
{
  const SvlPatterns *patterns = svl_sizes_get_patterns (sizes);
  g_autoptr (GArray) ranked = svl_sizes_rank_patterns (sizes);

  svl_json_uint (json, "bytes", svl_sizes_get_total (sizes));
  svl_json_begin_array (json, "groups");
  for (guint i = 0; i < ranked->len; i++) {
    SvlPatternId id = g_array_index (ranked, SvlPatternId, i);
    SvlSizeGroup group = svl_sizes_get_group (sizes, id);
    g_autofree char *pattern = svl_patterns_dup_text (patterns, id);

    svl_json_begin_object (json, NULL);
    svl_json_string (json, "pattern", pattern);
    svl_json_uint (json, "count", group.count);
    svl_json_uint (json, "bytes", group.bytes);
    svl_json_uint (json, "self_bytes", group.own_bytes);
    svl_json_end_object (json);
  }
  svl_json_end_array (json);

  svl_json_begin_array (json, "advice");
  for (guint i = 0; i < advice->len; i++) {
    const SvlAdvice *item = &g_array_index (advice, SvlAdvice, i);
    g_autofree char *pattern = svl_patterns_dup_text (patterns, item->pattern);

    svl_json_begin_object (json, NULL);
    svl_json_string (json, "kind", svl_advice_kind_get_name (item->kind));
    svl_json_string (json, "pattern", pattern);
    svl_json_uint (json, "saves_bytes", item->saves_bytes);
    svl_json_string (json, "reason", item->reason);
    svl_json_end_object (json);
  }
  svl_json_end_array (json);
}

static void
write_kinds (SvlJsonWriter *json, const SvlKindSizes *sizes)
{
  const SvlDocument *document = svl_references_get_document (svl_kind_sizes_get_references (sizes));
  guint32 n_kinds, n_largest;
  const SvlKindSize *kinds = svl_kind_sizes_get_kinds (sizes, &n_kinds);
  const guint32 *largest = svl_kind_sizes_get_largest (sizes, &n_largest);

  svl_json_begin_array (json, "kinds");
  for (guint32 i = 0; i < n_kinds; i++) {
    svl_json_begin_object (json, NULL);
    svl_json_string (json, "kind", kinds[i].name);
    svl_json_uint (json, "count", kinds[i].count);
    svl_json_uint (json, "bytes", kinds[i].bytes);
    svl_json_uint (json, "self_bytes", kinds[i].own_bytes);
    svl_json_end_object (json);
  }
  svl_json_end_array (json);

  svl_json_begin_array (json, "largest");
  for (guint32 i = 0; i < MIN (n_largest, LARGEST_IN_JSON); i++) {
    const SvlThing *thing = &svl_kind_sizes_get_things (sizes, NULL)[largest[i]];
    g_autofree char *path = svl_node_dup_path (document, thing->node);
    g_autofree char *label = svl_kind_sizes_dup_label (sizes, largest[i]);

    svl_json_begin_object (json, NULL);
    svl_json_string (json, "path", path);
    svl_json_string (json, "label", label);
    svl_json_string (json, "kind", kinds[thing->kind].name);
    svl_json_uint (json, "bytes", thing->bytes);
    svl_json_end_object (json);
  }
  svl_json_end_array (json);
}

static CliTable *
begin_groups (const char *heading)
{
  return cli_table_new ("rrrrrl", _ ("Own"), _ ("Share"), _ ("Total"), _ ("Count"), _ ("Each"),
                        heading);
}

static void
add_group (CliTable *table, const SvlSizes *sizes, SvlSizeGroup group, const char *name)
{
  cli_table_add_size (table, group.own_bytes);
  cli_table_add_printf (table, "%.1f%%",
                        100 * (double) group.own_bytes / (double) svl_sizes_get_total (sizes));
  cli_table_add_size (table, group.bytes);
  cli_table_add_count (table, group.count);
  cli_table_add_size (table, group.bytes / group.count);
  cli_table_add (table, name);
}

static void
print_kinds (const SvlSizes *sizes, const SvlKindSizes *kind_sizes, guint top)
{
  g_autoptr (CliTable) table = begin_groups (_ ("Kind"));
  g_autoptr (CliTable) things = cli_table_new ("rll", _ ("Total"), _ ("Largest"), _ ("Path"));
  guint32 n_kinds, n_largest;
  const SvlKindSize *kinds = svl_kind_sizes_get_kinds (kind_sizes, &n_kinds);
  const guint32 *largest = svl_kind_sizes_get_largest (kind_sizes, &n_largest);

  if (n_kinds == 0)
    return;

  for (guint32 i = 0; i < MIN (top, n_kinds); i++)
    add_group (table, sizes, (SvlSizeGroup){ kinds[i].count, kinds[i].bytes, kinds[i].own_bytes },
               kinds[i].name);
  for (guint32 i = 0; i < MIN ((top + 1) / 2, n_largest); i++) {
    const SvlThing *thing = &svl_kind_sizes_get_things (kind_sizes, NULL)[largest[i]];
    g_autofree char *label = svl_kind_sizes_dup_label (kind_sizes, largest[i]);
    g_autofree char *path =
      svl_node_dup_path (svl_patterns_get_document (svl_sizes_get_patterns (sizes)), thing->node);

    cli_table_add_size (things, thing->bytes);
    cli_table_add (things, label);
    cli_table_add (things, path);
  }
  putchar ('\n');
  cli_table_print (table);
  putchar ('\n');
  cli_table_print (things);
}

static void
print_groups (const SvlSizes *sizes, guint top)
{
  g_autoptr (GArray) ranked = svl_sizes_rank_patterns (sizes);
  g_autoptr (CliTable) table = begin_groups (_ ("Pattern"));
  g_autofree char *total = g_format_size (svl_sizes_get_total (sizes));
  g_autofree char *count = svl_format_count (ranked->len);

  for (guint i = 0; i < MIN (top, ranked->len); i++) {
    SvlPatternId id = g_array_index (ranked, SvlPatternId, i);
    g_autofree char *pattern = svl_patterns_dup_text (svl_sizes_get_patterns (sizes), id);

    add_group (table, sizes, svl_sizes_get_group (sizes, id), pattern);
  }

  cli_print (ngettext ("%s in %s pattern", "%s in %s patterns", ranked->len), total, count);
  putchar ('\n');
  cli_table_print (table);
}

static void
print_advice (const SvlSizes *sizes, const GArray *advice)
{
  g_autoptr (CliTable) table = cli_table_new ("rl", _ ("Saves"), _ ("Advice"));

  for (guint i = 0; i < advice->len; i++) {
    const SvlAdvice *item = &g_array_index (advice, SvlAdvice, i);
    g_autofree char *pattern =
      svl_patterns_dup_text (svl_sizes_get_patterns (sizes), item->pattern);

    cli_table_add_size (table, item->saves_bytes);
    cli_table_add_printf (table, "%s. %s", svl_advice_kind_get_title (item->kind), item->reason);
    if (item->pattern != 0) {
      cli_table_add (table, "");
      cli_table_add_printf (table, "  %s", pattern);
    }
  }

  if (advice->len > 0) {
    putchar ('\n');
    cli_table_print (table);
  }
}

static CliStatus
report (Cli *cli, SvlSaveFile *file, SvlRules *rules, guint top)
{
  const SvlProgress *progress = cli_begin_progress (cli, _ ("Measuring"));
  g_autoptr (GError) error = NULL;
  g_autoptr (SvlMeasurement) measurement =
    svl_measurement_new (file, svl_save_file_get_document (file), progress, &error);
  g_autoptr (SvlReferences) references =
    measurement
      ? svl_references_new_for_patterns (svl_sizes_get_patterns (measurement->sizes), rules,
                                         cli_begin_progress (cli, _ ("Finding references")), &error)
      : NULL;
  g_autoptr (SvlKindSizes) kinds =
    references ? svl_kind_sizes_new (measurement->sizes, references, NULL, &error) : NULL;

  if (!kinds)
    return cli_fail (error);

  if (cli_wants_json (cli)) {
    write_json (cli_get_json (cli), measurement->sizes, measurement->advice);
    write_kinds (cli_get_json (cli), kinds);
  } else {
    print_groups (measurement->sizes, top);
    print_kinds (measurement->sizes, kinds, top);
    print_advice (measurement->sizes, measurement->advice);
  }
  return cli_status_for_save (file, CLI_OK);
}

static CliStatus
run (Cli *cli)
{
  g_auto (CliSaveOptions) options = { 0 };
  g_autoptr (SvlSaveFile) file = NULL;
  g_autoptr (SvlRules) rules = NULL;
  int top = DEFAULT_TOP;
  const GOptionEntry entries[] = {
    { "top", 0, 0, G_OPTION_ARG_INT, &top, N_ ("List this many patterns and kinds (default: 20)"),
      "N" },
    { NULL },
  };

  cli_add_save_options (cli, &options);
  if (!cli_parse (cli, entries))
    return CLI_FAILED;
  if (top < 1)
    return cli_fail_usage (cli, _ ("--top must be 1 or more"));

  file = cli_open_save_to_analyse (cli, &options, cli_get_operand (cli, 0), &rules);
  return file ? report (cli, file, rules, (guint) top) : CLI_FAILED;
}

const CliCommand cli_sizes = {
  "sizes",
  "FILE",
  N_ ("Show what makes a save large, and how to shrink it"),
  run,
  N_ ("A pattern stands for the same field of every record. Its own size leaves out the\n"
      "fields within it, and its total includes them."),
  "save.dat --top 10",
};
