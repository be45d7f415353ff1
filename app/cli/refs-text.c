#include "refs-text.h"

#include "cli.h"
#include "inspect/references/problems.h"
#include "table.h"

#define MAX_ROWS 15
#define MAX_NAME_CHARACTERS 40

static void
print_rest (guint n_shown, guint count)
{
  guint n_left = count - n_shown;

  if (n_left > 0)
    cli_print (ngettext ("… and %u more field; --all lists it.",
                         "… and %u more fields; --all lists them.", n_left),
               n_left);
}

static void
add_field (CliTable *table, const SvlField *field, gboolean in_full)
{
  g_autofree char *name = svl_text_dup_preview (svl_text (field->name), MAX_NAME_CHARACTERS);

  cli_table_add (table, in_full ? field->pattern : name);
}

static void
add_judgement (CliTable *table, const SvlField *field)
{
  g_autofree char *percent = g_strdup_printf ("%u%%", svl_field_get_percent (field));

  cli_table_add (table, percent);
  cli_table_add (table, svl_reason_describe (field->reason));
}

static int
compare_fields (gconstpointer a, gconstpointer b, gpointer data)
{
  const SvlField *fields = data;
  guint32 first = fields[*(const guint32 *) a].count;
  guint32 second = fields[*(const guint32 *) b].count;

  return (first < second) - (first > second);
}

static void
print_fields (const SvlReferences *references,
              SvlFieldRole role,
              const char *heading,
              gboolean in_full)
{
  g_autoptr (CliTable) table =
    cli_table_new ("lrlrl", heading, _ ("Count"), _ ("Space"), _ ("Confidence"), _ ("Why"));
  g_autoptr (GArray) order = g_array_new (FALSE, FALSE, sizeof (guint32));
  guint32 count;
  const SvlField *fields = svl_references_get_fields (references, &count);
  guint n_shown;

  for (guint32 i = 0; i < count; i++) {
    if (fields[i].role == role)
      g_array_append_val (order, i);
  }
  if (order->len == 0)
    return;

  g_array_sort_with_data (order, compare_fields, (gpointer) fields);
  n_shown = in_full ? order->len : MIN (order->len, MAX_ROWS);
  for (guint i = 0; i < n_shown; i++) {
    const SvlField *field = &fields[g_array_index (order, guint32, i)];

    add_field (table, field, in_full);
    cli_table_add_count (table, field->count);
    cli_table_add (table, svl_references_get_spaces (references, NULL)[field->space].name);
    add_judgement (table, field);
  }
  putchar ('\n');
  cli_table_print (table);
  print_rest (n_shown, order->len);
}

static void
print_suggestions (const SvlReferences *references, gboolean in_full)
{
  g_autoptr (CliTable) table = cli_table_new ("lrlrl", _ ("Perhaps references in"), _ ("Count"),
                                              _ ("To"), _ ("Confidence"), _ ("Why"));
  guint32 count;
  const SvlSuggestion *suggestions = svl_references_get_suggestions (references, &count);
  guint n_shown = in_full ? count : MIN (count, MAX_ROWS);

  if (count == 0)
    return;

  for (guint i = 0; i < n_shown; i++) {
    add_field (table, &suggestions[i].field, in_full);
    cli_table_add_count (table, suggestions[i].field.count);
    add_field (table, &suggestions[i].target, in_full);
    add_judgement (table, &suggestions[i].field);
  }
  putchar ('\n');
  cli_table_print (table);
  print_rest (n_shown, count);
}

static void
print_problems (const SvlReferences *references,
                const GPtrArray *groups,
                const char *heading,
                gboolean in_full)
{
  g_autoptr (CliTable) table = cli_table_new ("lrl", heading, _ ("Count"), "");
  guint n_shown = in_full ? groups->len : MIN (groups->len, MAX_ROWS);

  if (groups->len == 0)
    return;

  for (guint i = 0; i < n_shown; i++) {
    const SvlProblemGroup *group = groups->pdata[i];
    const SvlField *field = &svl_references_get_fields (references, NULL)[group->field];
    const SvlRule *rule = group->allowed_by;

    add_field (table, field, in_full);
    cli_table_add_count (table, group->nodes->len);
    cli_table_add (table, !rule ? "" : rule->note ? rule->note : _ ("A rule allows these."));
  }
  putchar ('\n');
  cli_table_print (table);
  print_rest (n_shown, groups->len);
}

static void
add_total (CliTable *table, const char *label, guint32 count)
{
  cli_table_add (table, label);
  cli_table_add_count (table, count);
}

void
cli_print_references_summary (const SvlReferences *references, gboolean in_full)
{
  g_autoptr (CliTable) table = cli_table_new ("ll", NULL);
  g_autoptr (GPtrArray) dangling = svl_references_list_problems (references, SVL_PROBLEM_DANGLING);
  g_autoptr (GPtrArray) duplicates =
    svl_references_list_problems (references, SVL_PROBLEM_DUPLICATE);
  const char *rules = svl_rules_get_name (svl_references_get_rules (references));
  guint32 n_references;

  svl_references_get_all (references, &n_references);
  cli_table_add (table, _ ("Rules"));
  cli_table_add (table, rules ? rules : _ ("None; ids and references are inferred"));
  add_total (table, _ ("Entities"), svl_references_count_nodes (references));
  add_total (table, _ ("References"), n_references);
  add_total (table, _ ("Dangling"), svl_problems_count (dangling, TRUE));
  add_total (table, _ ("Duplicate ids"), svl_problems_count (duplicates, TRUE));
  cli_table_print (table);

  print_fields (references, SVL_FIELD_ID, _ ("Ids in"), in_full);
  print_fields (references, SVL_FIELD_REFERENCE, _ ("References in"), in_full);
  print_suggestions (references, in_full);
  print_problems (references, dangling, _ ("Dangling in"), in_full);
  print_problems (references, duplicates, _ ("Duplicates in"), in_full);
}

static void
add_end (CliTable *table, const SvlReferences *references, guint32 entity, const char *otherwise)
{
  g_autofree char *label = entity != SVL_NO_INDEX ? svl_references_dup_label (references, entity)
                                                  : NULL;

  cli_table_add (table, label ? label : otherwise);
}

void
cli_print_references (const SvlReferences *references, const GArray *indices)
{
  g_autoptr (CliTable) table = cli_table_new ("lll", _ ("From"), _ ("To"), _ ("Reference"));

  for (guint i = 0; i < indices->len; i++) {
    const SvlReference *reference =
      &svl_references_get_all (references, NULL)[g_array_index (indices, guint32, i)];
    g_autofree char *path =
      svl_node_dup_path (svl_references_get_document (references), reference->node);

    add_end (table, references, reference->source, "");
    add_end (table, references, reference->target, _ ("(dangling)"));
    cli_table_add (table, path);
    cli_table_print_if_long (table);
  }
  if (indices->len > 0)
    cli_table_print (table);
}
