#include "inspect/browse/sections.h"

#include "document/path.h"
#include "inspect/browse/records.h"
#include "inspect/forms/stored-size.h"

/* A list has at least this many items. Fewer are better seen one by one. */
#define LEAST_ITEMS 8
/* Children with more distinct names than this are a dictionary's entries, and so like items. */
#define MOST_FIELDS 200
/* Giving way costs a path for each level, so a long chain of only children has to end. */
#define MOST_LEVELS 32
#define SMALL_VALUE_BYTES 1000
#define LEAST_FOLDED 3

SvlSection *
svl_section_new (const SvlDocument *document, const char *name, const char *path, GArray *nodes)
{
  SvlSection *section = g_new (SvlSection, 1);

  *section = (SvlSection){ g_strdup (name), g_strdup (path), nodes, 0 };
  for (guint i = 0; i < nodes->len; i++) {
    SvlNode node = g_array_index (nodes, SvlNode, i);

    section->bytes += svl_node_get_stored_size_with_lead (document, node);
  }
  return section;
}

void
svl_section_free (SvlSection *section)
{
  g_free (section->name);
  g_free (section->path);
  g_array_unref (section->nodes);
  g_free (section);
}

static gpointer
get_name_key (const SvlDocument *document, SvlNode node)
{
  return GUINT_TO_POINTER (svl_node_get_name_id (document, node) * 2 +
                           (svl_node_get_kind (document, node) == SVL_NODE_ATTRIBUTE));
}

gboolean
svl_node_is_list (const SvlDocument *document, SvlNode node)
{
  g_autoptr (GHashTable) names = g_hash_table_new (NULL, NULL);
  gboolean is_array = svl_node_get_kind (document, node) == SVL_NODE_ARRAY;
  guint n_items = 0;

  SVL_FOREACH_CHILD (child, document, node) {
    if (svl_node_get_kind (document, child) == SVL_NODE_ATTRIBUTE)
      continue;

    g_hash_table_add (names, get_name_key (document, child));
    if ((++n_items >= LEAST_ITEMS && is_array) || g_hash_table_size (names) > MOST_FIELDS)
      return TRUE;
  }
  return n_items >= LEAST_ITEMS && g_hash_table_size (names) == 1;
}

/* Whether most children have a stored type of their own, as the documents of an RPG Maker save do.
 */
static gboolean
has_unlike_children (const SvlDocument *document, SvlNode node)
{
  g_autoptr (GHashTable) types = g_hash_table_new (g_str_hash, g_str_equal);
  guint n_children = 0;

  SVL_FOREACH_CHILD (child, document, node) {
    const char *type = svl_node_get_type_name (document, child);

    if (!type || ++n_children > MOST_FIELDS)
      return FALSE;
    g_hash_table_add (types, (gpointer) type);
  }
  return g_hash_table_size (types) > n_children / 2;
}

static GArray *
nodes_new (SvlNode first)
{
  return g_array_append_vals (g_array_new (FALSE, FALSE, sizeof (SvlNode)), &first, 1);
}

static SvlSection *
section_for_group (const SvlDocument *document, GArray *nodes)
{
  SvlNode first = g_array_index (nodes, SvlNode, 0);
  SvlNode parent = svl_node_get_parent (document, first);
  g_autofree char *name = svl_node_dup_display_name (document, first);
  g_autoptr (GString) path = g_string_new (NULL);

  if (nodes->len == 1) {
    svl_node_append_path (document, first, path);
  } else {
    if (svl_node_get_name_id (document, parent) != SVL_NO_NAME ||
        parent != svl_document_get_root (document))
      svl_node_append_path (document, parent, path);
    svl_path_append_step (document, svl_node_get_name_id (document, first),
                          svl_node_get_kind (document, first) == SVL_NODE_ATTRIBUTE, path);
  }

  /* An index alone would say nothing. */
  if (parent != SVL_NO_NODE && svl_node_get_name_id (document, first) == SVL_NO_NAME) {
    g_autofree char *index = g_steal_pointer (&name);
    const char *type = svl_node_get_type_name (document, first);

    name = type && g_ascii_isupper (*type) && has_unlike_children (document, parent)
             ? g_strdup (type)
             : g_strdup_printf ("%s/%s", svl_node_get_name (document, parent).data, index);
  }
  return svl_section_new (document, name, path->str, nodes);
}

/* Inserts a section at @position for each name among the children of @parent. */
static void
insert_children (const SvlDocument *document, SvlNode parent, GPtrArray *sections, guint position)
{
  g_autoptr (GHashTable) by_name = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) groups = g_ptr_array_new ();
  gboolean is_array = svl_node_get_kind (document, parent) == SVL_NODE_ARRAY;

  SVL_FOREACH_CHILD (child, document, parent) {
    GArray *group = is_array ? NULL : g_hash_table_lookup (by_name, get_name_key (document, child));

    if (group) {
      g_array_append_val (group, child);
    } else {
      group = nodes_new (child);
      g_hash_table_insert (by_name, get_name_key (document, child), group);
      g_ptr_array_add (groups, group);
    }
  }

  for (guint i = 0; i < groups->len; i++)
    g_ptr_array_insert (sections, (int) (position + i),
                        section_for_group (document, g_ptr_array_index (groups, i)));
}

GPtrArray *
svl_node_find_sections (const SvlDocument *document, SvlNode parent)
{
  GPtrArray *sections = g_ptr_array_new_with_free_func ((GDestroyNotify) svl_section_free);

  insert_children (document, parent, sections, 0);
  return sections;
}

static gboolean
gives_way (const SvlDocument *document, const SvlSection *section)
{
  SvlNode node = g_array_index (section->nodes, SvlNode, 0);
  gboolean is_root = node == svl_document_get_root (document);

  return section->nodes->len == 1 &&
         (is_root || section->bytes > svl_document_get_stored_size (document) / 2) &&
         (!svl_node_has_value (document, node) ||
          svl_node_get_inner_root (document, node) != SVL_NO_NODE) &&
         svl_node_get_first_child (document, node) != SVL_NO_NODE &&
         !(is_root || svl_node_get_path_style (document, node) == SVL_PATHS_XML
             ? svl_node_is_list (document, node) && !has_unlike_children (document, node)
             : svl_node_is_keyed_list (document, node));
}

/* Puts its parent's name before that of a section which an earlier one has already. */
static void
tell_namesakes_apart (const SvlDocument *document, GPtrArray *sections)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < sections->len; i++) {
    SvlSection *section = g_ptr_array_index (sections, i);
    SvlNode parent = svl_node_get_parent (document, g_array_index (section->nodes, SvlNode, 0));

    if (g_hash_table_contains (seen, section->name)) {
      g_autofree char *name = section->name;

      section->name = g_strdup_printf ("%s/%s", svl_node_get_name (document, parent).data, name);
    }
    g_hash_table_add (seen, section->name);
  }
}

GPtrArray *
svl_document_find_sections (const SvlDocument *document)
{
  GPtrArray *sections = g_ptr_array_new_with_free_func ((GDestroyNotify) svl_section_free);

  g_ptr_array_add (sections,
                   section_for_group (document, nodes_new (svl_document_get_root (document))));

  for (guint i = 0, levels = 0; i < sections->len && levels < MOST_LEVELS;) {
    const SvlSection *section = g_ptr_array_index (sections, i);

    if (gives_way (document, section)) {
      insert_children (document, g_array_index (section->nodes, SvlNode, 0), sections, i + 1);
      g_ptr_array_remove_index (sections, i);
      levels++;
    } else {
      i++;
    }
  }

  tell_namesakes_apart (document, sections);
  return sections;
}

static gboolean
is_small_value (const SvlSection *section, const SvlDocument *document)
{
  SvlNode node = g_array_index (section->nodes, SvlNode, 0);

  return section->nodes->len == 1 && section->bytes < SMALL_VALUE_BYTES &&
         svl_document_contains (document, node) &&
         (svl_node_has_value (document, node) ||
          svl_node_get_first_child (document, node) == SVL_NO_NODE);
}

SvlSection *
svl_sections_fold (GPtrArray *sections, const SvlDocument *document, const char *name)
{
  g_autoptr (GArray) nodes = g_array_new (FALSE, FALSE, sizeof (SvlNode));
  guint n_kept = 0;

  for (guint i = 0; i < sections->len; i++)
    if (is_small_value (sections->pdata[i], document))
      g_array_append_vals (nodes, ((SvlSection *) sections->pdata[i])->nodes->data, 1);
  if (nodes->len < LEAST_FOLDED)
    return NULL;

  for (guint i = 0; i < sections->len; i++)
    if (!is_small_value (sections->pdata[i], document))
      sections->pdata[n_kept++] = sections->pdata[i];
  g_ptr_array_set_size (sections, (int) n_kept);
  return svl_section_new (document, name, NULL, g_steal_pointer (&nodes));
}
