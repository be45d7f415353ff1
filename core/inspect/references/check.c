#include "inspect/references/check.h"

#include <glib/gi18n-lib.h>

#include "inspect/forms/stored-size.h"
#include "inspect/nested/nested.h"
#include "inspect/references/hazards.h"
#include "inspect/references/id-counters.h"
#include "inspect/references/infer/columns.h"
#include "inspect/references/infer/maps.h"
#include "inspect/references/infer/shape.h"
#include "inspect/references/problems.h"

#define MAX_VALUE_CHARACTERS 80

static void
clear_finding (gpointer data)
{
  SvlFinding *finding = data;

  g_free (finding->field);
  g_free (finding->message);
}

/* Takes @message. */
static void
add_finding (SvlCheck *check,
             const char *kind,
             gboolean is_certain,
             SvlNode node,
             const char *field,
             char *message)
{
  SvlFinding finding = { kind, is_certain, node, g_strdup (field), message };

  g_array_append_val (check->findings, finding);
}

static char *
dup_preview (const SvlDocument *document, SvlNode node)
{
  g_autoptr (GString) scratch = g_string_new (NULL);

  return svl_text_dup_preview (svl_node_get_value (document, node, scratch), MAX_VALUE_CHARACTERS);
}

static void
check_file (SvlCheck *check, const SvlSaveFile *file, guint64 size_limit)
{
  const SvlDocument *document = svl_save_file_get_document (file);
  const SvlDamage *damage = svl_save_file_get_damage (file);
  SvlNode root = svl_document_get_root (document);
  guint64 size = svl_document_get_stored_size (document);

  if (damage)
    add_finding (check, "damage", TRUE, damage->node != SVL_NO_NODE ? damage->node : root, NULL,
                 svl_save_file_dup_damage_message (file));

  if (size > size_limit) {
    g_autofree char *size_text = g_format_size (size);
    g_autofree char *excess_text = g_format_size (size - size_limit);

    add_finding (
      check, "too-large", TRUE, root, NULL,
      g_strdup_printf (_ ("The save is %s, which is %s over the limit."), size_text, excess_text));
  }
}

static char *
describe_dangling (const SvlReferences *references, guint32 index)
{
  const SvlReference *reference = &svl_references_get_all (references, NULL)[index];
  g_autoptr (GString) scratch = g_string_new (NULL);
  SvlText text = svl_reference_get_text (reference, svl_references_get_document (references),
                                         reference->node, scratch);
  gboolean is_part = svl_references_count_held (references, reference->node) > 1;
  g_autofree char *value = svl_text_dup_preview (
    is_part ? (SvlText){ text.data + reference->id_start, reference->id_length } : text,
    MAX_VALUE_CHARACTERS);

  return g_strdup_printf (_ ("“%s” refers to nothing."), value);
}

static char *
describe_duplicate (const SvlReferences *references, guint32 index)
{
  const SvlEntity *entities = svl_references_get_entities (references, NULL);
  g_autofree char *id = svl_text_dup_preview (svl_text (entities[index].id), MAX_VALUE_CHARACTERS);
  g_autofree char *path = svl_node_dup_path (svl_references_get_document (references),
                                             entities[entities[index].original].node);

  return g_strdup_printf (_ ("The id “%s” already belongs to %s."), id, path);
}

static void
check_problems (SvlCheck *check, const SvlReferences *references, SvlReferenceProblem kind)
{
  g_autoptr (GPtrArray) groups = svl_references_list_problems (references, kind);

  for (guint i = 0; i < groups->len; i++) {
    const SvlProblemGroup *group = groups->pdata[i];
    const SvlField *field = &svl_references_get_fields (references, NULL)[group->field];
    gboolean is_certain = field->confidence >= SVL_CONFIDENCE_SURE &&
                          field->reason != SVL_REASON_NAME && field->reason != SVL_REASON_WORDS;

    check->n_allowed += group->allowed_by ? group->nodes->len : 0;
    for (guint j = 0; !group->allowed_by && j < group->nodes->len; j++) {
      guint32 index = g_array_index (group->indices, guint32, j);

      add_finding (check, svl_reference_problem_get_finding (kind), is_certain,
                   g_array_index (group->nodes, SvlNode, j), field->pattern,
                   kind == SVL_PROBLEM_DANGLING ? describe_dangling (references, index)
                                                : describe_duplicate (references, index));
    }
  }
}

static void
check_counters (SvlCheck *check, const SvlReferences *references)
{
  g_autoptr (GArray) list = svl_references_list_lagging_counters (references, &check->n_allowed);

  for (guint i = 0; i < list->len; i++) {
    const SvlLaggingCounter *lagging = &g_array_index (list, SvlLaggingCounter, i);
    const SvlCounter *counter = &svl_references_get_counters (references, NULL)[lagging->counter];

    add_finding (check, "counter-behind", counter->by_rule, counter->node, counter->pattern,
                 svl_lagging_counter_describe (references, lagging));
  }
}

static void
check_prefab (SvlCheck *check,
              const SvlPatterns *patterns,
              SvlNode node,
              const SvlRules *rules,
              const SvlListfile *listfile)
{
  const SvlDocument *document = svl_patterns_get_document (patterns);
  g_autofree char *id = svl_node_dup_value (document, node);
  g_autofree char *preview = NULL;
  g_autofree char *pattern = NULL;

  if (!id || svl_shape_of (svl_text (g_strstrip (id))) == SVL_SHAPE_NONE)
    return;

  check->n_prefabs++;
  if (svl_listfile_get_path (listfile, id))
    return;
  if (svl_rules_find_allowance (rules, "unknown-prefab", document, node)) {
    check->n_allowed++;
    return;
  }

  preview = dup_preview (document, node);
  pattern = svl_patterns_dup_text (patterns, svl_patterns_of_node (patterns, node));
  add_finding (check, "unknown-prefab", TRUE, node, pattern,
               g_strdup_printf (_ ("The listfile has no prefab “%s”."), preview));
}

/* By node, whether a rule says that it names a prefab. NULL if no rule is about prefabs. */
static guint8 *
mark_prefabs (const SvlDocument *document, const SvlRules *rules)
{
  guint8 *is_prefab = NULL;

  for (guint i = 0; i < svl_rules_get_count (rules); i++) {
    g_autoptr (GArray) nodes = NULL;

    if (svl_rules_get (rules, i)->kind != SVL_RULE_PREFAB)
      continue;
    if (!is_prefab)
      is_prefab = g_new0 (guint8, svl_document_get_node_limit (document));
    nodes = svl_rule_find_nodes (svl_rules_get (rules, i), document);
    for (guint j = 0; j < nodes->len; j++)
      is_prefab[g_array_index (nodes, SvlNode, j)] = TRUE;
  }
  return is_prefab;
}

/* Where no rule names the prefab fields, they are those called "prefab", "prefabId" or the like. */
static void
check_prefabs (SvlCheck *check, const SvlReferences *references, const SvlListfile *listfile)
{
  SvlDocument *document = svl_references_get_document (references);
  const SvlRules *rules = svl_references_get_rules (references);
  g_autoptr (SvlPatterns) patterns = svl_patterns_new_with_maps (document, NULL, NULL);
  g_autofree guint8 *is_prefab = mark_prefabs (document, rules);
  SvlColumns columns;

  svl_columns_init (&columns, patterns, rules);
  for (guint32 i = 0; i < columns.columns->len; i++) {
    const SvlNaming *naming = svl_columns_get_naming (&columns, i);
    const SvlNode *nodes = svl_patterns_get_nodes (columns.patterns, i);
    gboolean is_named_so = g_str_equal (naming->noun, "prefab") && !naming->is_key;

    for (guint32 j = 0; j < svl_columns_get (&columns, i)->count; j++) {
      if (is_prefab ? is_prefab[nodes[j]] : is_named_so)
        check_prefab (check, columns.patterns, nodes[j], rules, listfile);
    }
  }
  svl_columns_clear (&columns);
}

static char *
describe_non_finite (const SvlDocument *document, SvlNode node)
{
  g_autofree char *value = dup_preview (document, node);

  return g_strdup_printf (_ ("“%s” is not a finite number, which many games cannot load."), value);
}

static char *
describe_repeated_key (const SvlDocument *document, SvlNode node)
{
  g_autofree char *key =
    svl_text_dup_preview (svl_node_get_name (document, node), MAX_VALUE_CHARACTERS);

  return g_strdup_printf (_ ("The key “%s” is there already, which many games cannot load."), key);
}

static void
check_hazards (SvlCheck *check, const SvlReferences *references)
{
  static const struct {
    const char *kind;
    GArray *(*list) (const SvlPatterns *patterns);
    char *(*describe) (const SvlDocument *document, SvlNode node);
  } hazards[] = {
    { "non-finite", svl_list_non_finite_numbers, describe_non_finite },
    { "repeated-key", svl_list_repeated_keys, describe_repeated_key },
    { "broken-value", svl_list_broken_values, svl_node_dup_inner_fault },
  };
  SvlDocument *document = svl_references_get_document (references);
  const SvlRules *rules = svl_references_get_rules (references);
  g_autoptr (SvlPatterns) patterns = svl_patterns_new (document, NULL, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (hazards); i++) {
    g_autoptr (GArray) nodes = hazards[i].list (patterns);

    for (guint j = 0; j < nodes->len; j++) {
      SvlFinding note = { hazards[i].kind, FALSE, g_array_index (nodes, SvlNode, j) };

      if (svl_rules_find_allowance (rules, note.kind, document, note.node)) {
        check->n_allowed++;
        continue;
      }
      note.field = svl_patterns_dup_text (patterns, svl_patterns_of_node (patterns, note.node));
      note.message = hazards[i].describe (document, note.node);
      g_array_append_val (check->notes, note);
    }
  }
}

SvlCheck *
svl_check_new (const SvlSaveFile *file,
               const SvlReferences *references,
               const SvlCheckOptions *options)
{
  SvlCheck *check = g_new0 (SvlCheck, 1);

  check->findings = g_array_new (FALSE, FALSE, sizeof (SvlFinding));
  g_array_set_clear_func (check->findings, clear_finding);
  check->notes = g_array_new (FALSE, FALSE, sizeof (SvlFinding));
  g_array_set_clear_func (check->notes, clear_finding);

  check_file (check, file, options->size_limit);
  check_problems (check, references, SVL_PROBLEM_DANGLING);
  check_problems (check, references, SVL_PROBLEM_DUPLICATE);
  check_counters (check, references);
  if (options->listfile)
    check_prefabs (check, references, options->listfile);
  check_hazards (check, references);
  return check;
}

void
svl_check_free (SvlCheck *check)
{
  g_array_unref (check->findings);
  g_array_unref (check->notes);
  g_free (check);
}

guint
svl_findings_find_field_end (const GArray *findings, guint start)
{
  const SvlFinding *all = (const SvlFinding *) findings->data;
  guint end = start;

  while (end < findings->len && g_str_equal (all[end].kind, all[start].kind) &&
         g_strcmp0 (all[end].field, all[start].field) == 0)
    end++;
  return end;
}
