/* Turns what the analysis found into its result, in document order. */

#include "inspect/references/infer/analysis.h"
#include "inspect/references/infer/field-names.h"
#include "inspect/references/infer/kinds.h"
#include "inspect/references/references-private.h"

/* Each array of indices says what something of the analysis became, or SVL_NO_INDEX. */
typedef struct {
  const SvlAnalysis *analysis;
  SvlReferences *result;
  SvlKindNamer *namer;
  GHashTable *kinds;
  const SvlGroup **group_of_column;
  guint32 *space_of_space;
  guint32 *field_of_column;
  guint32 *entity_of_original;
  guint32 *next_on_node; /* By declaration: another of the same node. */
} Assembly;

static const char *
keep_string (Assembly *assembly, const char *string)
{
  return g_string_chunk_insert (assembly->result->strings, string);
}

static void
add_spaces (Assembly *assembly)
{
  for (guint32 i = 0; i < assembly->analysis->spaces->len; i++) {
    const SvlSpace *space = svl_analysis_get_space (assembly->analysis, i);
    SvlIdSpace kept = { keep_string (assembly, space->name), space->renumbered };

    if (space->n_links > 0 || (!space->is_tentative && space->n_ids > 0)) {
      assembly->space_of_space[i] = assembly->result->spaces->len;
      g_array_append_val (assembly->result->spaces, kept);
    }
  }
}

static guint32
ensure_field (Assembly *assembly, guint32 column, SvlNode node, guint32 space)
{
  const SvlColumns *columns = &assembly->analysis->columns;
  GArray *fields = assembly->result->fields;

  if (assembly->field_of_column[column] == SVL_NO_INDEX) {
    const SvlGroup *group = assembly->group_of_column[column];
    g_autofree char *pattern = svl_columns_dup_pattern (columns, column);
    SvlField field = {
      keep_string (assembly, pattern), NULL, group->role, group->reason, node, space
    };

    assembly->field_of_column[column] = fields->len;
    g_array_append_val (fields, field);
  }
  g_array_index (fields, SvlField, assembly->field_of_column[column]).count++;
  return assembly->field_of_column[column];
}

static guint32
count_kind (Assembly *assembly, SvlNode node)
{
  const char *name = svl_kind_namer_name (assembly->namer, node);
  GArray *kinds = assembly->result->kinds;
  gpointer index;

  if (!g_hash_table_lookup_extended (assembly->kinds, name, NULL, &index)) {
    SvlEntityKind kind = { keep_string (assembly, name) };

    index = GUINT_TO_POINTER (kinds->len);
    g_hash_table_insert (assembly->kinds, (gpointer) kind.name, index);
    g_array_append_val (kinds, kind);
  }
  g_array_index (kinds, SvlEntityKind, GPOINTER_TO_UINT (index)).n_entities++;
  return GPOINTER_TO_UINT (index);
}

/* Adds the entities of one node, starting with its declaration @first. Returns the primary one. */
static guint32
add_entities (Assembly *assembly, SvlNode node, guint32 first)
{
  const SvlAnalysis *analysis = assembly->analysis;
  SvlReferences *result = assembly->result;
  guint32 primary = result->entities->len;
  guint32 kind = count_kind (assembly, node);

  for (guint32 i = first; i != SVL_NO_INDEX; i = assembly->next_on_node[i]) {
    const SvlDeclaration *declaration = svl_analysis_get_declaration (analysis, i);
    guint32 *original = &assembly->entity_of_original[declaration->original];
    SvlEntity entity = {
      .node = node,
      .id_node = declaration->id_node,
      .id = keep_string (assembly, svl_keys_get (&analysis->keys, declaration->key)->data),
      .space = assembly->space_of_space[declaration->space],
      .kind = kind,
      .field = SVL_NO_INDEX,
      .original = *original,
      .primary = primary,
    };

    if (declaration->column != SVL_NO_INDEX)
      entity.field = ensure_field (assembly, declaration->column,
                                   svl_columns_get (&analysis->columns, declaration->column)->first,
                                   entity.space);
    if (*original == SVL_NO_INDEX)
      *original = result->entities->len;
    if (entity.id_node != SVL_NO_NODE)
      result->held[entity.id_node] = SVL_HELD_ID | result->entities->len;
    g_array_index (result->spaces, SvlIdSpace, entity.space).n_entities++;
    g_array_append_val (result->entities, entity);
  }
  return primary;
}

/* Its target is a declaration for now, because that may lie further on. */
static guint32
add_reference (Assembly *assembly, const SvlLink *link)
{
  SvlReferences *result = assembly->result;
  SvlReference reference = {
    .node = link->node,
    .source = result->enclosing[link->node],
    .target = link->declaration,
    .space = assembly->space_of_space[link->space],
    .id_start = link->id_start,
    .id_length = link->id_length,
  };

  reference.field = ensure_field (assembly, link->column, link->node, reference.space);
  g_array_index (result->fields, SvlField, reference.field).n_dangling += reference.target ==
                                                                          SVL_NO_INDEX;
  g_array_append_val (result->references, reference);
  return result->references->len - 1;
}

/* Until the walk reaches a node, `enclosing` has its declarations and `held` its link. The ids that
 * outlast a save are put first. */
static void
mark_nodes (Assembly *assembly)
{
  const SvlAnalysis *analysis = assembly->analysis;

  for (int renumbered = TRUE; renumbered >= FALSE; renumbered--) {
    for (guint32 i = analysis->declarations->len; i-- > 0;) {
      const SvlDeclaration *declaration = svl_analysis_get_declaration (analysis, i);

      if (assembly->space_of_space[declaration->space] != SVL_NO_INDEX &&
          svl_analysis_get_space (analysis, declaration->space)->renumbered == renumbered) {
        assembly->next_on_node[i] = assembly->result->enclosing[declaration->node];
        assembly->result->enclosing[declaration->node] = i;
      }
    }
  }
  for (guint32 i = 0; i < analysis->links->len; i++)
    assembly->result->held[g_array_index (analysis->links, SvlLink, i).node] = i;
}

static void
walk_document (Assembly *assembly)
{
  SvlReferences *result = assembly->result;
  SvlNode root = svl_document_get_root (result->document);

  SVL_FOREACH_NODE (node, result->document, root) {
    if (result->enclosing[node] != SVL_NO_INDEX)
      result->enclosing[node] = add_entities (assembly, node, result->enclosing[node]);
    else if (node != root)
      result->enclosing[node] = result->enclosing[svl_node_get_parent (result->document, node)];

    if (!(result->held[node] & SVL_HELD_ID))
      result->held[node] = add_reference (
        assembly, &g_array_index (assembly->analysis->links, SvlLink, result->held[node]));
  }

  for (guint32 i = 0; i < result->references->len; i++) {
    SvlReference *reference = &g_array_index (result->references, SvlReference, i);

    if (reference->target != SVL_NO_INDEX)
      reference->target = assembly->entity_of_original[reference->target];
  }
}

/* Also adds the plain fields, which nothing else would. */
static void
map_columns (Assembly *assembly)
{
  for (guint i = 0; i < assembly->analysis->groups->len; i++) {
    const SvlGroup *group = assembly->analysis->groups->pdata[i];

    if (!group->is_taken)
      continue;

    SVL_FOREACH_VALUE (value, group) {
      assembly->group_of_column[value->column] = group;
      if (group->role == SVL_FIELD_PLAIN)
        ensure_field (assembly, value->column, value->node, SVL_NO_INDEX);
    }
  }
}

static void
name_fields (Assembly *assembly)
{
  const SvlColumns *columns = &assembly->analysis->columns;
  GArray *fields = assembly->result->fields;
  g_autofree guint32 *column_of_field = svl_indices_new (fields->len);
  g_autoptr (GPtrArray) names = NULL;

  for (guint32 column = 0; column < columns->columns->len; column++) {
    if (assembly->field_of_column[column] != SVL_NO_INDEX)
      column_of_field[assembly->field_of_column[column]] = column;
  }
  names = svl_columns_name_fields (columns, column_of_field, fields->len);
  for (guint i = 0; i < fields->len; i++)
    g_array_index (fields, SvlField, i).name = keep_string (assembly, names->pdata[i]);
}

SvlReferences *
svl_analysis_finish (SvlAnalysis *analysis, SvlDocument *document, SvlRules *rules)
{
  guint32 n_columns = analysis->columns.columns->len;
  g_autoptr (SvlKindNamer) namer = svl_kind_namer_new (&analysis->columns, rules);
  g_autoptr (GHashTable) kinds = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree const SvlGroup **groups = g_new0 (const SvlGroup *, n_columns);
  g_autofree guint32 *spaces = svl_indices_new (analysis->spaces->len);
  g_autofree guint32 *fields = svl_indices_new (n_columns);
  g_autofree guint32 *entities = svl_indices_new (analysis->declarations->len);
  g_autofree guint32 *next_on_node = svl_indices_new (analysis->declarations->len);
  SvlReferences *result = svl_references_new_empty (document, rules);
  Assembly assembly = { analysis, result, namer,    kinds,       groups,
                        spaces,   fields, entities, next_on_node };

  add_spaces (&assembly);
  map_columns (&assembly);
  mark_nodes (&assembly);
  walk_document (&assembly);
  name_fields (&assembly);
  svl_references_index (result);
  return result;
}
