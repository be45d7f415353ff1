/* The sections that rules name, fitted in among those that a document has by itself. */

#include "inspect/rules/rules.h"

typedef enum {
  FREE,
  TAKEN,       /* It belongs to a section that a rule names. */
  HOLDS_TAKEN, /* Such a node lies within it. */
} Claim;

typedef struct {
  const SvlDocument *document;
  GHashTable *claims; /* From a node to its Claim. */
  GPtrArray *sections;
} Fitting;

static Claim
get_claim (const Fitting *fitting, SvlNode node)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (fitting->claims, GUINT_TO_POINTER (node)));
}

static gboolean
lies_in_taken (const Fitting *fitting, SvlNode node)
{
  for (; node != SVL_NO_NODE; node = svl_node_get_parent (fitting->document, node)) {
    if (get_claim (fitting, node) != FREE)
      return get_claim (fitting, node) == TAKEN;
  }
  return FALSE;
}

static gboolean
take (Fitting *fitting, SvlNode node)
{
  Claim claim = TAKEN;

  if (get_claim (fitting, node) != FREE || lies_in_taken (fitting, node))
    return FALSE;

  for (; node != SVL_NO_NODE && get_claim (fitting, node) == FREE; claim = HOLDS_TAKEN) {
    g_hash_table_insert (fitting->claims, GUINT_TO_POINTER (node), GUINT_TO_POINTER (claim));
    node = svl_node_get_parent (fitting->document, node);
  }
  return TRUE;
}

/* Takes @nodes. */
static void
add_section (Fitting *fitting, const char *name, const char *path, GArray *nodes)
{
  if (nodes->len > 0)
    g_ptr_array_add (fitting->sections, svl_section_new (fitting->document, name, path, nodes));
  else
    g_array_unref (nodes);
}

static void
add_named (Fitting *fitting, const SvlRule *rule)
{
  GArray *nodes = svl_rule_find_nodes (rule, fitting->document);
  guint n_taken = 0;

  for (guint i = 0; i < nodes->len; i++) {
    SvlNode node = g_array_index (nodes, SvlNode, i);

    if (take (fitting, node))
      g_array_index (nodes, SvlNode, n_taken++) = node;
  }
  add_section (fitting, rule->name, rule->path, g_array_set_size (nodes, n_taken));
}

/* Adds what is free of @section, and puts the nodes that have to give way in @to_open. */
static void
add_rest (Fitting *fitting, const char *name, const char *path, GArray *nodes, GArray *to_open)
{
  GArray *rest = g_array_new (FALSE, FALSE, sizeof (SvlNode));

  for (guint i = 0; i < nodes->len; i++) {
    SvlNode node = g_array_index (nodes, SvlNode, i);

    if (get_claim (fitting, node) == HOLDS_TAKEN)
      g_array_append_val (to_open, node);
    else if (!lies_in_taken (fitting, node))
      g_array_append_val (rest, node);
  }
  add_section (fitting, name, path, rest);
}

static void
add_children (Fitting *fitting, SvlNode parent, GArray *to_open)
{
  g_autoptr (GPtrArray) children = svl_node_find_sections (fitting->document, parent);

  for (guint i = 0; i < children->len; i++) {
    SvlSection *child = children->pdata[i];

    add_rest (fitting, child->name, child->path, child->nodes, to_open);
  }
}

static int
compare_places (gconstpointer a, gconstpointer b, gpointer document)
{
  guint64 first =
    svl_node_get_offset (document, g_array_index ((*(SvlSection **) a)->nodes, SvlNode, 0));
  guint64 second =
    svl_node_get_offset (document, g_array_index ((*(SvlSection **) b)->nodes, SvlNode, 0));

  return (first > second) - (first < second);
}

GPtrArray *
svl_rules_find_sections (const SvlRules *rules, const SvlDocument *document)
{
  g_autoptr (GPtrArray) found = svl_document_find_sections (document);
  g_autoptr (GHashTable) claims = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) to_open = g_array_new (FALSE, FALSE, sizeof (SvlNode));
  Fitting fitting = { document, claims,
                      g_ptr_array_new_with_free_func ((GDestroyNotify) svl_section_free) };

  for (guint i = 0; i < svl_rules_get_count (rules); i++) {
    if (svl_rules_get (rules, i)->kind == SVL_RULE_SECTION)
      add_named (&fitting, svl_rules_get (rules, i));
  }
  for (guint i = 0; i < found->len; i++) {
    SvlSection *section = found->pdata[i];

    add_rest (&fitting, section->name, section->path, section->nodes, to_open);
  }
  for (guint i = 0; i < to_open->len; i++)
    add_children (&fitting, g_array_index (to_open, SvlNode, i), to_open);

  g_ptr_array_sort_with_data (fitting.sections, compare_places, (gpointer) document);
  return fitting.sections;
}

const char *
svl_rules_get_phase (const SvlRules *rules, const SvlSection *section)
{
  for (guint i = 0; i < svl_rules_get_count (rules); i++) {
    const SvlRule *rule = svl_rules_get (rules, i);

    if (rule->kind == SVL_RULE_SECTION && g_str_equal (rule->path, section->path))
      return rule->phase;
  }
  return NULL;
}
