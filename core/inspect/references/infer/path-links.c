/* References that are paths: XStream's ../../unit[2] and /game/unit[2], and JSON's #/units/1. */

#include "inspect/references/infer/analysis.h"
#include "inspect/references/pair.h"

#define SPACE_NAME "path"
#define MIN_SHARE 0.5

/* Finds a child in constant time, once its parent has been looked through. */
typedef struct {
  const SvlDocument *document;
  GHashTable *lists;   /* From a parent and a name to an index in @children. */
  GPtrArray *children; /* Arrays of SvlNode. */
  GHashTable *parents;
} ChildIndex;

static void
index_children (ChildIndex *index, SvlNode parent)
{
  SVL_FOREACH_CHILD (child, index->document, parent) {
    guint64 pair = svl_pair (parent, svl_node_get_name_id (index->document, child));
    guint32 list = svl_pair_table_get (index->lists, pair, index->children->len);

    if (svl_node_get_kind (index->document, child) == SVL_NODE_ATTRIBUTE)
      continue;
    if (list == index->children->len) {
      svl_pair_table_set (index->lists, pair, list);
      g_ptr_array_add (index->children, g_array_new (FALSE, FALSE, sizeof (SvlNode)));
    }
    g_array_append_val (index->children->pdata[list], child);
  }
}

static SvlNode
find_child (ChildIndex *index, SvlNode parent, SvlName name, guint64 position)
{
  guint32 list;
  const GArray *children;

  if (g_hash_table_add (index->parents, GUINT_TO_POINTER (parent)))
    index_children (index, parent);

  list = svl_pair_table_get (index->lists, svl_pair (parent, name), SVL_NO_INDEX);
  children = list == SVL_NO_INDEX ? NULL : index->children->pdata[list];
  return children && position < children->len ? g_array_index (children, SvlNode, position)
                                              : SVL_NO_NODE;
}

static SvlNode
take_step (ChildIndex *index, SvlNode node, const char *step)
{
  const char *bracket = strchr (step, '[');
  g_autoptr (GString) name = NULL;
  SvlName name_id;
  guint64 position = 0;

  if (g_str_equal (step, ".."))
    return svl_node_get_parent (index->document, node);
  if (svl_node_get_kind (index->document, node) == SVL_NODE_ARRAY)
    return g_ascii_string_to_unsigned (step, 10, 0, G_MAXUINT32, &position, NULL)
             ? find_child (index, node, SVL_NO_NAME, position)
             : SVL_NO_NODE;

  name = g_string_new (step);
  if (svl_document_get_path_style (index->document) == SVL_PATHS_POINTER) {
    g_string_replace (name, "~1", "/", 0);
    g_string_replace (name, "~0", "~", 0);
  } else if (bracket) {
    g_string_truncate (name, (gsize) (bracket - step));
    position = g_ascii_strtoull (bracket + 1, NULL, 10) - 1;
  }
  name_id = svl_document_find_name (index->document, svl_text_of_string (name));
  return name_id == SVL_NO_NAME ? SVL_NO_NODE : find_child (index, node, name_id, position);
}

static SvlNode
follow (ChildIndex *index, SvlNode holder, const char *path)
{
  const SvlDocument *document = index->document;
  g_auto (GStrv) steps = g_strsplit (path, "/", -1);
  char **step = steps;
  SvlNode node = holder;

  if (path[0] != '.') {
    node = svl_document_get_root (document);
    step++;
    if (svl_document_get_path_style (document) == SVL_PATHS_XML &&
        (!*step || !g_str_equal (*step++, svl_node_get_name (document, node).data)))
      return SVL_NO_NODE;
  }
  for (; *step && node != SVL_NO_NODE; step++)
    node = take_step (index, node, *step);
  return node;
}

/* The node that each value of @group leads to, or SVL_NO_NODE. */
static SvlNode *
follow_all (const SvlAnalysis *analysis, const SvlGroup *group)
{
  g_autoptr (GHashTable) lists = svl_pair_table_new ();
  g_autoptr (GPtrArray) children = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_autoptr (GHashTable) parents = g_hash_table_new (NULL, NULL);
  ChildIndex index = { analysis->document, lists, children, parents };
  SvlNode *targets = g_new (SvlNode, group->values->len);

  for (guint i = 0; i < group->values->len; i++) {
    const SvlValue *value = &g_array_index (group->values, SvlValue, i);
    const SvlKey *key = svl_keys_get (&analysis->keys, value->key);

    targets[i] =
      key->shape == SVL_SHAPE_PATH
        ? follow (&index, svl_node_get_parent (analysis->document, value->node), key->data)
        : SVL_NO_NODE;
  }
  return targets;
}

/* ".." alone always leads somewhere, so it is no evidence. */
static gboolean
paths_refer (const SvlAnalysis *analysis, const SvlGroup *group, const SvlNode *targets)
{
  guint n_found = 0;
  gboolean is_telling = group->naming->says_ref;

  for (guint i = 0; i < group->values->len; i++) {
    const SvlKey *key =
      svl_keys_get (&analysis->keys, g_array_index (group->values, SvlValue, i).key);

    n_found += targets[i] != SVL_NO_NODE;
    is_telling |= targets[i] != SVL_NO_NODE && strspn (key->data, "./#") < key->length;
  }
  return is_telling && n_found >= group->values->len * MIN_SHARE;
}

static guint32
ensure_space (SvlAnalysis *analysis)
{
  guint32 index = svl_analysis_find_space (analysis, SPACE_NAME);

  if (index == SVL_NO_INDEX || svl_analysis_get_space (analysis, index)->family != SVL_SHAPE_PATH) {
    index = svl_analysis_add_space (analysis, SPACE_NAME, SVL_SHAPE_PATH);
    svl_analysis_get_space (analysis, index)->renumbered = TRUE;
    svl_analysis_get_space (analysis, index)->is_closed = TRUE;
  }
  return index;
}

static guint32
declare_target (SvlAnalysis *analysis, SvlNode target, guint32 space)
{
  g_autofree char *path = svl_node_dup_path (analysis->document, target);
  SvlText id = { path, MIN (strlen (path), SVL_MAX_KEY_LENGTH) };
  guint32 key = svl_keys_intern (&analysis->keys, id, SVL_SHAPE_PATH);
  guint32 found = svl_analysis_look_up (analysis, key, space);

  return found != SVL_NO_INDEX
           ? found
           : svl_analysis_declare (analysis, (SvlDeclaration){ target, SVL_NO_NODE, key, space,
                                                               SVL_NO_INDEX, SVL_NO_INDEX });
}

gboolean
svl_analysis_link_paths (SvlAnalysis *analysis, const SvlGroup *group)
{
  g_autofree SvlNode *targets = follow_all (analysis, group);
  guint32 space;

  if (!group->rule && !paths_refer (analysis, group, targets))
    return FALSE;

  space = ensure_space (analysis);
  for (guint i = 0; i < group->values->len; i++) {
    const SvlValue *value = &g_array_index (group->values, SvlValue, i);
    SvlDraftLink link = { value->node, value->column, group->index, space, SVL_NO_INDEX };

    link.id_length = svl_keys_get (&analysis->keys, value->key)->length;
    if (targets[i] != SVL_NO_NODE)
      link.declaration = declare_target (analysis, targets[i], space);
    svl_analysis_get_space (analysis, space)->n_links++;
    g_array_append_val (analysis->links, link);
  }
  return TRUE;
}
