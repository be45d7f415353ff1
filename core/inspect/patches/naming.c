#include "inspect/patches/naming.h"

#include "inspect/browse/label.h"
#include "inspect/browse/records.h"

#define LONGEST_KEY 200
#define MOST_KEY_NODES 8
#define FEW_CHILDREN 20
#define SHORT_LIST 1000

struct _SvlNamer {
  const SvlDocument *document;
  SvlQuery *query;
  const SvlReferences *references;
  /* Long lists with repeated labels, where trying each would take too long. */
  GHashTable *ambiguous;
};

static gboolean
is_xml (const SvlDocument *document)
{
  return svl_document_get_path_style (document) == SVL_PATHS_XML;
}

static gboolean
is_attribute (const SvlDocument *document, SvlNode node)
{
  return svl_node_get_kind (document, node) == SVL_NODE_ATTRIBUTE;
}

static void
append_name (const SvlDocument *document, SvlNode node, GString *path)
{
  svl_path_append_step (document, svl_node_get_name_id (document, node),
                        is_attribute (document, node), path);
}

gboolean
svl_node_append_condition (const SvlDocument *document, SvlNode node, SvlNode value, GString *path)
{
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_autoptr (GString) steps = g_string_new (value == node ? "." : "");
  SvlText text;

  if (value == SVL_NO_NODE || !svl_node_has_value (document, value))
    return FALSE;

  for (SvlNode at = value; at != node; at = svl_node_get_parent (document, at)) {
    g_string_truncate (scratch, 0);
    if (svl_node_get_name_id (document, at) == SVL_NO_NAME)
      g_string_printf (scratch, "./%u", svl_node_get_position (document, at));
    else
      svl_expression_append_step (scratch, svl_node_get_name (document, at),
                                  is_attribute (document, at));
    g_string_prepend (g_string_prepend (steps, at == value ? "" : "/"), scratch->str);
  }

  text = svl_node_get_value (document, value, scratch);
  if (text.length > LONGEST_KEY || !g_utf8_validate_len (text.data, text.length, NULL))
    return FALSE;

  g_string_append_printf (path, "[%s=", steps->str);
  svl_expression_append_quoted (path, text);
  g_string_append_c (path, ']');
  return TRUE;
}

static SvlNode
find_child_among (const SvlDocument *document, SvlNode node, const char *const *names)
{
  SvlNode child = SVL_NO_NODE;

  for (; *names && child == SVL_NO_NODE; names++)
    child = svl_node_find_child (document, node, *names);
  return child;
}

/* What a record has in common with others of its sort, where its label sets it apart. */
static SvlNode
find_sort (const SvlDocument *document, SvlNode node)
{
  static const char *const names[] = { "def",  "prefab", "template", "type",  "Type",
                                       "kind", "Class",  "xsi:type", "$type", NULL };
  SvlNode sort = find_child_among (document, node, names);

  return sort != SVL_NO_NODE ? sort : svl_node_find_label (document, node);
}

char *
svl_node_dup_like_pattern (const SvlDocument *document, SvlNode node, SvlLikeness likeness)
{
  g_autoptr (GArray) lineage = svl_node_list_lineage (document, node);
  g_autoptr (GString) pattern = g_string_new (NULL);

  if (likeness == SVL_LIKE_NAME) {
    if (svl_node_get_name_id (document, node) == SVL_NO_NAME)
      return NULL;
    append_name (document, node, g_string_append_c (pattern, '/'));
    return g_strdup (pattern->str);
  }

  for (guint i = is_xml (document) ? 0 : 1; i < lineage->len; i++) {
    if (!is_xml (document) &&
        svl_node_is_keyed_list (document, g_array_index (lineage, SvlNode, i - 1)))
      g_string_append (pattern, "/*");
    else
      append_name (document, g_array_index (lineage, SvlNode, i), pattern);
  }

  if (likeness == SVL_LIKE_VALUE &&
      (pattern->len == 0 ||
       !svl_node_append_condition (
         document, node, svl_node_has_value (document, node) ? node : find_sort (document, node),
         pattern)))
    return NULL;
  return g_strdup (pattern->len > 0 ? pattern->str : "/");
}

SvlNamer *
svl_namer_new (const SvlDocument *document, SvlQuery *query, const SvlReferences *references)
{
  return g_memdup2 (&(SvlNamer){ document, query, references, g_hash_table_new (NULL, NULL) },
                    sizeof (SvlNamer));
}

void
svl_namer_free (SvlNamer *namer)
{
  g_hash_table_unref (namer->ambiguous);
  g_free (namer);
}

static gboolean
names_only (const SvlNamer *namer, const GString *text, SvlNode node)
{
  g_autoptr (SvlPath) path =
    svl_path_parse (text->str, svl_document_get_path_style (namer->document), NULL);
  g_autoptr (GArray) nodes = path ? svl_query_find (namer->query, path, NULL) : NULL;

  return nodes && nodes->len == 1 && g_array_index (nodes, SvlNode, 0) == node;
}

static gboolean
has_namesakes (const SvlNamer *namer, SvlNode node)
{
  const SvlDocument *document = namer->document;
  SvlNode parent = svl_node_get_parent (document, node);
  SvlName name = svl_node_get_name_id (document, node);

  if (parent == SVL_NO_NODE || is_attribute (document, node) ||
      svl_node_get_nth_child (document, parent, FEW_CHILDREN) == SVL_NO_NODE)
    return name == SVL_NO_NAME || svl_node_get_occurrence (document, node) > 0;
  return name == SVL_NO_NAME || svl_query_has_namesakes (namer->query, node);
}

/* The value that holds an id which lasts from save to save, and which tells @node from its like:
 * the only <game> is the same game, whatever its id. */
static SvlNode
find_id (const SvlNamer *namer, SvlNode node)
{
  const SvlReferences *references = namer->references;
  guint32 index = references ? svl_references_find_entity (references, node) : SVL_NO_INDEX;
  const SvlEntity *entity;

  if (index == SVL_NO_INDEX)
    return SVL_NO_NODE;

  entity = &svl_references_get_entities (references, NULL)[index];
  if (entity->id_node == SVL_NO_NODE || !svl_document_contains (namer->document, entity->id_node) ||
      svl_references_get_spaces (references, NULL)[entity->space].renumbered ||
      !svl_node_is_within (namer->document, entity->id_node, node))
    return SVL_NO_NODE;

  if (is_xml (namer->document) &&
      svl_references_get_fields (references, NULL)[entity->field].count > 1)
    return entity->id_node;
  return has_namesakes (namer, node) ? entity->id_node : SVL_NO_NODE;
}

/* A dictionary's item has a key, which may be made of a few values, as a tile's place is. */
static gboolean
append_key (const SvlDocument *document, SvlNode node, GString *path)
{
  static const char *const names[] = { "key", "Key", NULL };
  SvlNode key = find_child_among (document, node, names);
  gsize start = path->len;
  guint n_seen = 0;

  if (key == SVL_NO_NODE)
    return FALSE;

  for (SvlNode value = key; value != SVL_NO_NODE && n_seen++ < MOST_KEY_NODES;
       value = svl_node_get_next (document, value, key))
    svl_node_append_condition (document, node, value, path);
  return path->len > start;
}

static gboolean
append_label (const SvlNamer *namer, SvlNode node, gboolean by_value, GString *path)
{
  const SvlDocument *document = namer->document;
  const SvlRules *rules = namer->references ? svl_references_get_rules (namer->references) : NULL;
  SvlNode label;

  if (svl_node_has_value (document, node))
    return by_value && svl_node_append_condition (document, node, node, path);
  if (append_key (document, node, path))
    return TRUE;

  /* An id that each save gives out anew would name another item there. */
  label = svl_rules_find_label (rules, document, node);
  return label != SVL_NO_NODE && svl_node_is_within (document, label, node) &&
         (!namer->references ||
          svl_references_find_id_owner (namer->references, label) == SVL_NO_INDEX) &&
         svl_node_append_condition (document, node, label, path);
}

static void
append_step (SvlNamer *namer, SvlNode node, gboolean by_value, GString *path)
{
  const SvlDocument *document = namer->document;
  gpointer list = GUINT_TO_POINTER (svl_node_get_parent (document, node));
  gsize start = path->len, named;

  append_name (document, node, path);
  named = path->len;
  if (list != GUINT_TO_POINTER (SVL_NO_NODE) &&
      svl_node_append_condition (document, node, find_id (namer, node), path) &&
      names_only (namer, path, node))
    return;

  g_string_truncate (path, named);
  if (!has_namesakes (namer, node))
    return;

  if (!g_hash_table_contains (namer->ambiguous, list) &&
      append_label (namer, node, by_value, path)) {
    if (names_only (namer, path, node))
      return;
    if (svl_node_get_n_children (document, GPOINTER_TO_UINT (list)) > SHORT_LIST)
      g_hash_table_add (namer->ambiguous, list);
  }

  if (svl_node_get_name_id (document, node) == SVL_NO_NAME)
    g_string_append_printf (g_string_truncate (path, start), "/%u",
                            svl_query_get_place (namer->query, node) - 1);
  else
    g_string_append_printf (g_string_truncate (path, named), is_xml (document) ? "[%u]" : "~4%u",
                            is_attribute (document, node)
                              ? svl_node_get_occurrence (document, node)
                              : svl_query_get_place (namer->query, node));
}

char *
svl_namer_dup_path (SvlNamer *namer, SvlNode node, gboolean by_value)
{
  g_autoptr (GArray) lineage = svl_node_list_lineage (namer->document, node);
  GString *path = g_string_new (NULL);

  for (guint i = is_xml (namer->document) ? 0 : 1; i < lineage->len; i++)
    append_step (namer, g_array_index (lineage, SvlNode, i), by_value && i + 1 == lineage->len,
                 path);
  return g_string_free (path->len > 0 ? path : g_string_append_c (path, '/'), FALSE);
}
