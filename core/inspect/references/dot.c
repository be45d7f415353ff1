#include "inspect/references/dot.h"

#include "inspect/references/kind-links.h"

#define HEADER "digraph references {\n  rankdir=LR;\n  node [shape=box, style=rounded];\n"
#define MAX_LABEL_CHARACTERS 80

/* Ends a statement with @text as its label. */
static void
append_label (GString *dot, SvlText text, const char *more_attributes)
{
  g_autofree char *line = svl_text_dup_preview (text, MAX_LABEL_CHARACTERS);

  g_string_append (dot, " [label=\"");
  for (const char *p = line; *p; p++) {
    if (*p == '"' || *p == '\\')
      g_string_append_c (dot, '\\');
    g_string_append_c (dot, *p);
    if (*p == '&')
      g_string_append (dot, "amp;");
  }
  g_string_append_printf (dot, "\"%s];\n", more_attributes);
}

/* Boxes are numbered from 1, so that SVL_NO_INDEX becomes 0. */
static guint32
declare_entity (GString *dot, const SvlReferences *references, guint32 entity, GHashTable *declared)
{
  g_autofree char *label = NULL;

  if (entity != SVL_NO_INDEX)
    entity = svl_references_get_entities (references, NULL)[entity].primary;

  if (g_hash_table_add (declared, GUINT_TO_POINTER (entity))) {
    label = entity == SVL_NO_INDEX ? g_strdup (svl_references_get_kind_name (references, entity))
                                   : svl_references_dup_label (references, entity);
    g_string_append_printf (dot, "  n%u", entity + 1);
    append_label (dot, svl_text (label), "");
  }
  return entity + 1;
}

char *
svl_references_dup_entity_dot (const SvlReferences *references, const GArray *indices)
{
  g_autoptr (GHashTable) declared = g_hash_table_new (NULL, NULL);
  g_autoptr (GString) scratch = g_string_new (NULL);
  GString *dot = g_string_new (HEADER);

  for (guint i = 0; i < indices->len; i++) {
    const SvlReference *reference =
      &svl_references_get_all (references, NULL)[g_array_index (indices, guint32, i)];
    guint32 from = declare_entity (dot, references, reference->source, declared);

    if (reference->target != SVL_NO_INDEX) {
      guint32 to = declare_entity (dot, references, reference->target, declared);

      g_string_append_printf (dot, "  n%u -> n%u", from, to);
    } else {
      g_string_append_printf (dot, "  missing%u", i);
      append_label (dot,
                    svl_reference_get_text (reference, svl_references_get_document (references),
                                            reference->node, scratch),
                    ", style=dashed, color=red");
      g_string_append_printf (dot, "  n%u -> missing%u", from, i);
    }
    append_label (
      dot, svl_text (svl_references_get_fields (references, NULL)[reference->field].name), "");
  }
  return g_string_free (g_string_append_c (dot, '}'), FALSE);
}

char *
svl_references_dup_kind_dot (const SvlReferences *references)
{
  g_autoptr (GHashTable) declared = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) links = svl_references_list_kind_links (references);
  GString *dot = g_string_new (HEADER);

  for (guint i = 0; i < links->len; i++) {
    const SvlKindLink *link = &g_array_index (links, SvlKindLink, i);
    const guint32 ends[] = { link->from, link->to };

    for (gsize j = 0; j < G_N_ELEMENTS (ends); j++) {
      if (g_hash_table_add (declared, GUINT_TO_POINTER (ends[j]))) {
        g_string_append_printf (dot, "  n%u", ends[j] + 1);
        append_label (dot, svl_text (svl_references_get_kind_name (references, ends[j])), "");
      }
    }
    g_string_append_printf (dot, "  n%u -> n%u [label=\"%u\"];\n", link->from + 1, link->to + 1,
                            link->count);
  }
  return g_string_free (g_string_append_c (dot, '}'), FALSE);
}
