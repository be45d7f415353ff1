#include "inspect/references/corrections.h"

#include "inspect/references/infer/shape.h"

/* The pattern of @node, with a star for each index and each key that is an id. */
static char *
dup_pattern (const SvlDocument *document, SvlNode node)
{
  g_autoptr (GArray) lineage = svl_node_list_lineage (document, node);
  GString *pattern = g_string_new (NULL);

  for (guint i = svl_document_get_syntax (document) == SVL_SYNTAX_JSON ? 1 : 0; i < lineage->len;
       i++) {
    SvlNode step = g_array_index (lineage, SvlNode, i);
    SvlValueShape shape = svl_shape_of (svl_node_get_name (document, step));
    gboolean is_attribute = svl_node_get_kind (document, step) == SVL_NODE_ATTRIBUTE;
    gboolean is_key = !is_attribute &&
                      (shape == SVL_SHAPE_NUMBER || svl_shape_is_distinctive (shape));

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

    rule->space = space->name;
    rule->renumbered = role == SVL_FIELD_ID && space->renumbered ? "true" : NULL;
  }
  return TRUE;
}
