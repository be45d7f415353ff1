/* Turns what the analysis found into its result, in document order. */

#include "inspect/references/infer/result.h"

#include "inspect/paths/quick-nodes.h"
#include "inspect/references/pair.h"

static void
add_spaces (SvlAssembly *assembly)
{
  for (guint32 i = 0; i < assembly->analysis->spaces->len; i++) {
    const SvlDraftSpace *space = svl_analysis_get_space (assembly->analysis, i);
    SvlIdSpace kept = { svl_assembly_keep (assembly, space->name), space->renumbered,
                        svl_assembly_keep (assembly, space->within) };

    if (space->n_links > 0 || (!space->is_tentative && space->n_ids > 0)) {
      assembly->space_of_space[i] = assembly->result->spaces->len;
      g_array_append_val (assembly->result->spaces, kept);
    }
  }
}

static guint32
count_kind (SvlAssembly *assembly, SvlNode node, SvlNode *type_node)
{
  const char *name = svl_kind_namer_name (assembly->namer, node, type_node);
  GArray *kinds = assembly->result->kinds;
  gpointer index;

  if (!g_hash_table_lookup_extended (assembly->kinds, name, NULL, &index)) {
    SvlEntityKind kind = { svl_assembly_keep (assembly, name) };

    index = GUINT_TO_POINTER (kinds->len);
    g_hash_table_insert (assembly->kinds, (gpointer) kind.name, index);
    g_array_append_val (kinds, kind);
  }
  g_array_index (kinds, SvlEntityKind, GPOINTER_TO_UINT (index)).n_entities++;
  return GPOINTER_TO_UINT (index);
}

/* Adds the entities of one node, starting with its declaration @first. Returns the primary one. */
static guint32
add_entities (SvlAssembly *assembly, SvlNode node, guint32 first)
{
  const SvlAnalysis *analysis = assembly->analysis;
  SvlReferences *result = assembly->result;
  guint32 primary = result->entities->len;
  SvlNode type_node;
  guint32 kind = count_kind (assembly, node, &type_node);

  for (guint32 i = first; i != SVL_NO_INDEX; i = assembly->next_on_node[i]) {
    const SvlDeclaration *declaration = svl_analysis_get_declaration (analysis, i);
    guint32 *original = &assembly->entity_of_original[declaration->original];
    SvlEntity entity = {
      .node = node,
      .id_node = declaration->id_node,
      .id = svl_assembly_keep (assembly, svl_keys_get (&analysis->keys, declaration->key)->data),
      .space = assembly->space_of_space[declaration->space],
      .kind = kind,
      .type_node = type_node,
      .scope = svl_space_find_scope (svl_analysis_get_space (analysis, declaration->space),
                                     analysis->document,
                                     svl_node_get_parent (analysis->document, node)),
      .field = SVL_NO_INDEX,
      .original = *original,
      .primary = primary,
    };

    if (declaration->column != SVL_NO_INDEX)
      entity.field = svl_assembly_count_in_field (
        assembly, declaration->group, declaration->column,
        svl_columns_get (&analysis->columns, declaration->column)->first, entity.space);
    if (*original == SVL_NO_INDEX)
      *original = result->entities->len;
    if (entity.id_node != SVL_NO_NODE)
      result->held[entity.id_node] = SVL_HELD_ID | result->entities->len;
    g_array_index (result->spaces, SvlIdSpace, entity.space).n_entities++;
    g_array_append_val (result->entities, entity);
  }
  return primary;
}

static gboolean
is_in_key (const SvlAssembly *assembly, const SvlDraftLink *link)
{
  return ((const SvlGroup *) assembly->analysis->groups->pdata[link->group])->of_keys;
}

/* Its target is a declaration for now, because that may lie further on. */
static void
add_reference (SvlAssembly *assembly, const SvlDraftLink *link)
{
  SvlReferences *result = assembly->result;
  SvlReference reference = {
    .node = link->node,
    .source = result->enclosing[link->node],
    .target = link->declaration,
    .space = assembly->space_of_space[link->space],
    .id_start = link->id_start,
    .id_length = link->id_length,
    .is_key = is_in_key (assembly, link),
  };

  reference.field =
    svl_assembly_count_in_field (assembly, link->group, link->column, link->node, reference.space);
  g_array_index (result->fields, SvlField, reference.field).n_dangling += reference.target ==
                                                                          SVL_NO_INDEX;
  g_array_append_val (result->references, reference);
}

/* Adds the references of one node, starting with its link @first. Returns the first of them. */
static guint32
add_references (SvlAssembly *assembly, guint32 first)
{
  guint32 start = assembly->result->references->len;

  for (guint32 i = first; i != SVL_NO_INDEX; i = assembly->next_link[i])
    add_reference (assembly, &g_array_index (assembly->analysis->links, SvlDraftLink, i));
  return start;
}

/* Until the walk reaches a node, `enclosing` has its declarations and `held` its first link. The
 * ids that outlast a save are put first. */
static void
mark_nodes (SvlAssembly *assembly)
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
  for (int in_key = FALSE; in_key <= TRUE; in_key++) {
    for (guint32 i = analysis->links->len; i-- > 0;) {
      const SvlDraftLink *link = &g_array_index (analysis->links, SvlDraftLink, i);

      if (is_in_key (assembly, link) == in_key) {
        assembly->next_link[i] = assembly->result->held[link->node];
        assembly->result->held[link->node] = i;
      }
    }
  }
}

static void
walk_document (SvlAssembly *assembly)
{
  SvlReferences *result = assembly->result;
  SvlNode root = svl_document_get_root (result->document);

  SVL_QUICK_FOREACH_NODE (node, result->document) {
    if (result->enclosing[node] != SVL_NO_INDEX)
      result->enclosing[node] = add_entities (assembly, node, result->enclosing[node]);
    else if (node != root)
      result->enclosing[node] = result->enclosing[svl_quick_get_parent (result->document, node)];

    if (!(result->held[node] & SVL_HELD_ID))
      result->held[node] = add_references (assembly, result->held[node]);
  }

  for (guint32 i = 0; i < result->references->len; i++) {
    SvlReference *reference = &g_array_index (result->references, SvlReference, i);

    if (reference->target != SVL_NO_INDEX)
      reference->target = assembly->entity_of_original[reference->target];
  }
}

SvlReferences *
svl_analysis_finish (SvlAnalysis *analysis, SvlDocument *document, SvlRules *rules)
{
  g_autoptr (SvlKindNamer) namer = svl_kind_namer_new (&analysis->columns, rules);
  g_autoptr (GHashTable) kinds = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) fields = svl_pair_table_new ();
  g_autoptr (GArray) columns = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autofree guint32 *spaces = svl_indices_new (analysis->spaces->len);
  g_autofree guint32 *entities = svl_indices_new (analysis->declarations->len);
  g_autofree guint32 *next_on_node = svl_indices_new (analysis->declarations->len);
  g_autofree guint32 *next_link = svl_indices_new (analysis->links->len);
  g_autofree SvlFieldOfColumn *last_fields =
    g_new0 (SvlFieldOfColumn, analysis->columns.columns->len);
  SvlReferences *result = svl_references_new_empty (document, rules);
  SvlAssembly assembly = { analysis, result,   namer,        kinds,     fields,     columns,
                           spaces,   entities, next_on_node, next_link, last_fields };

  add_spaces (&assembly);
  mark_nodes (&assembly);
  walk_document (&assembly);
  svl_assembly_finish_fields (&assembly);
  svl_references_index (result);
  return result;
}
