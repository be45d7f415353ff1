#include "inspect/references/corrections.h"

#include "inspect/patches/naming.h"
#include "inspect/references/infer/shape.h"

#define PACKED_ID "[^,;|\\s]+"
#define MAX_LABEL_DEPTH 3
#define MAX_LABEL_FIELDS 60
#define MAX_RECORDS_SAMPLED 20
#define MAX_KIND_RULES 50

/* The pattern of @node, with a star for each index and each key that is an id. */
static char *
dup_pattern (const SvlDocument *document, SvlNode node)
{
  g_autoptr (GArray) lineage = svl_node_list_lineage (document, node);
  GString *pattern = g_string_new (NULL);

  for (guint i = svl_document_get_path_style (document) == SVL_PATHS_POINTER ? 1 : 0;
       i < lineage->len; i++) {
    SvlNode step = g_array_index (lineage, SvlNode, i);
    gboolean is_attribute = svl_node_get_kind (document, step) == SVL_NODE_ATTRIBUTE;
    gboolean is_key = !is_attribute && svl_name_is_key (svl_node_get_name (document, step));

    svl_path_append_step (document, is_key ? SVL_NO_NAME : svl_node_get_name_id (document, step),
                          is_attribute, pattern);
  }
  return g_string_free (pattern, FALSE);
}

guint32
svl_references_find_field (const SvlReferences *references, SvlNode node)
{
  guint32 reference = svl_references_find_reference (references, node);
  guint32 owner = svl_references_find_id_owner (references, node);
  guint32 n_fields;
  const SvlField *fields = svl_references_get_fields (references, &n_fields);
  g_autofree char *pattern = NULL;

  if (reference != SVL_NO_INDEX)
    return svl_references_get_all (references, NULL)[reference].field;
  if (owner != SVL_NO_INDEX)
    return svl_references_get_entities (references, NULL)[owner].field;

  pattern = dup_pattern (svl_references_get_document (references), node);
  for (guint32 i = 0; i < n_fields; i++) {
    if (fields[i].first == node || g_str_equal (fields[i].pattern, pattern))
      return i;
  }
  return SVL_NO_INDEX;
}

/* The rule that says what inference found of @field. */
static SvlRule
restate (const SvlField *field, const char *space, const char *within)
{
  if (field->role == SVL_FIELD_ID)
    return (SvlRule){ SVL_RULE_ID, field->pattern, .space = space, .within = within,
                      .from = field->of_keys ? "key" : NULL };
  return (SvlRule){ SVL_RULE_REFERENCE, field->pattern, .space = space,
                    .from = field->of_keys ? "key" : NULL,
                    .match = field->is_packed ? PACKED_ID : NULL };
}

gboolean
svl_references_draft_rule (const SvlReferences *references,
                           SvlNode node,
                           SvlFieldRole role,
                           SvlRule *rule,
                           char **pattern)
{
  static const SvlRuleKind kinds[] = {
    [SVL_FIELD_ID] = SVL_RULE_ID,
    [SVL_FIELD_REFERENCE] = SVL_RULE_REFERENCE,
    [SVL_FIELD_PLAIN] = SVL_RULE_PLAIN,
  };
  const SvlDocument *document = svl_references_get_document (references);
  const SvlField *field = NULL;
  guint32 index;

  if (node == SVL_NO_NODE || !svl_document_contains (document, node))
    return FALSE;

  index = svl_references_find_field (references, node);
  if (index != SVL_NO_INDEX)
    field = &svl_references_get_fields (references, NULL)[index];
  if (field ? field->role == role && field->reason == SVL_REASON_RULE
            : !svl_node_has_value (document, node))
    return FALSE;

  *pattern = field ? g_strdup (field->pattern) : dup_pattern (document, node);
  *rule = (SvlRule){ kinds[role], *pattern };
  if (field && field->role == role) {
    const SvlIdSpace *space = &svl_references_get_spaces (references, NULL)[field->space];

    *rule = restate (field, space->name, space->within);
    rule->renumbered = role == SVL_FIELD_ID && space->renumbered ? "true" : NULL;
  }
  return TRUE;
}

/* Replaces @rules with a copy that has @rule, or with NULL. */
static gboolean
add_rule (SvlRules **rules, SvlRule rule, GError **error)
{
  g_autoptr (SvlRules) old = *rules;

  *rules = svl_rules_new_with (old, &rule, error);
  return *rules != NULL;
}

SvlRules *
svl_rules_new_confirming (SvlRules *rules, const SvlSuggestion *suggestion, GError **error)
{
  SvlRules *corrected = svl_rules_ref (rules);

  /* Another save might number its spaces otherwise, so the ids get a rule too where one will do. */
  if (add_rule (&corrected, restate (&suggestion->field, suggestion->space, NULL), error) &&
      suggestion->is_sole_key)
    add_rule (&corrected, restate (&suggestion->target, suggestion->space, suggestion->within),
              error);
  return corrected;
}

SvlRules *
svl_rules_new_targeting (SvlRules *rules,
                         const SvlReferences *references,
                         const SvlField *field,
                         guint32 space,
                         GError **error)
{
  const SvlIdSpace *target = &svl_references_get_spaces (references, NULL)[space];
  SvlRule rule = field->rule ? *field->rule : restate (field, NULL, NULL);
  SvlRules *corrected = svl_rules_ref (rules);
  const SvlField *key = NULL;
  guint32 n_keys = 0;
  guint32 count;
  const SvlField *fields = svl_references_get_fields (references, &count);

  for (guint32 i = 0; i < count; i++) {
    if (fields[i].role == SVL_FIELD_ID && fields[i].space == space) {
      key = &fields[i];
      n_keys++;
    }
  }

  rule.path = field->pattern;
  rule.space = target->name;
  if (add_rule (&corrected, rule, error) && n_keys == 1 && !key->rule && !target->renumbered)
    add_rule (&corrected, restate (key, target->name, target->within), error);
  return corrected;
}

/* The steps from @record down to @node as a rule's `from` has them, or NULL if it cannot. */
static char *
dup_steps (const SvlDocument *document, SvlNode record, SvlNode node)
{
  g_autoptr (GString) steps = g_string_new (NULL);

  for (guint depth = 0; node != record; node = svl_node_get_parent (document, node)) {
    const char *name = svl_node_get_name (document, node).data;

    if (!*name || strpbrk (name, "/|") || ++depth > MAX_LABEL_DEPTH)
      return NULL;
    g_string_prepend (g_string_prepend (steps, steps->len > 0 ? "/" : ""), name);
    if (svl_node_get_kind (document, node) == SVL_NODE_ATTRIBUTE)
      g_string_prepend_c (steps, '@');
  }
  return g_strdup (steps->str);
}

/* Adds the fields with text in them that lie @depth steps below @record. */
static void
add_label_fields (const SvlDocument *document, SvlNode record, guint depth, GPtrArray *fields)
{
  for (SvlNode node = svl_node_get_first_child (document, record);
       node != SVL_NO_NODE && fields->len < MAX_LABEL_FIELDS;) {
    g_autofree char *steps = dup_steps (document, record, node);
    guint n_steps = 1;

    for (const char *p = steps; p && (p = strchr (p, '/')); p++)
      n_steps++;
    if (steps && n_steps == depth && svl_node_get_value_type (document, node) == SVL_VALUE_STRING &&
        !g_ptr_array_find_with_equal_func (fields, steps, g_str_equal, NULL))
      g_ptr_array_add (fields, g_strdup (steps));
    node = steps && n_steps < depth ? svl_node_get_next (document, node, record)
                                    : svl_node_skip (document, node, record);
  }
}

GStrv
svl_references_list_label_fields (const SvlReferences *references, guint32 kind)
{
  GPtrArray *fields = g_ptr_array_new ();
  guint32 count;
  const SvlEntity *entities = svl_references_get_entities (references, &count);

  for (guint depth = 1; depth <= MAX_LABEL_DEPTH; depth++) {
    for (guint32 i = 0, n_sampled = 0; i < count && n_sampled < MAX_RECORDS_SAMPLED; i++) {
      if (entities[i].kind == kind) {
        add_label_fields (svl_references_get_document (references), entities[i].node, depth,
                          fields);
        n_sampled++;
      }
    }
  }
  g_ptr_array_add (fields, NULL);
  return (GStrv) g_ptr_array_free (fields, FALSE);
}

/* A path for the records that have the place and the kind of @entity. */
static char *
dup_kind_path (const SvlReferences *references, const SvlEntity *entity)
{
  const SvlDocument *document = svl_references_get_document (references);
  const SvlRule *rule =
    svl_rules_find (svl_references_get_rules (references), SVL_RULE_KIND, document, entity->node);
  const SvlField *field = entity->field != SVL_NO_INDEX
                            ? &svl_references_get_fields (references, NULL)[entity->field]
                            : NULL;
  g_autofree char *pattern = field && (field->of_keys || entity->id_node != SVL_NO_NODE)
                               ? g_strdup (field->pattern)
                               : dup_pattern (document, entity->node);
  GString *path;

  if (rule && !rule->from)
    return g_strdup (rule->path);

  for (SvlNode node = entity->id_node; node != SVL_NO_NODE && node != entity->node;
       node = svl_node_get_parent (document, node))
    *strrchr (pattern, '/') = '\0';
  path = g_string_new (*pattern ? pattern : "/");
  svl_node_append_condition (document, entity->node, entity->type_node, path);
  return g_string_free (path, FALSE);
}

SvlRules *
svl_rules_new_describing (SvlRules *rules,
                          const SvlReferences *references,
                          guint32 kind,
                          const char *name,
                          const char *label_field,
                          GError **error)
{
  g_autoptr (GHashTable) fields = g_hash_table_new (NULL, NULL);
  SvlRules *corrected = svl_rules_ref (rules);
  guint32 count;
  const SvlEntity *entities = svl_references_get_entities (references, &count);

  for (guint32 i = 0; i < count && g_hash_table_size (fields) < MAX_KIND_RULES; i++) {
    g_autofree char *path = NULL;

    if (entities[i].kind != kind ||
        !g_hash_table_add (fields, GUINT_TO_POINTER (entities[i].field)))
      continue;

    path = dup_kind_path (references, &entities[i]);
    if ((name && !add_rule (&corrected, (SvlRule){ SVL_RULE_KIND, path, .name = name }, error)) ||
        (label_field &&
         !add_rule (&corrected, (SvlRule){ SVL_RULE_LABEL, path, .from = label_field }, error)))
      break;
  }
  return corrected;
}
