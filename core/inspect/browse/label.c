#include "inspect/browse/label.h"

#include "inspect/source/source.h"

#define CHILDREN_CONSIDERED 48
#define LABEL_CHARACTERS 60

/* Field names, best first. A name that only ends in one of them ranks just below it. */
static const char *const telling_names[] = {
  "name", "label", "title", "template", "prefab", "identifier", "path",
  "id",   "def",   "key",   "type",     "kind",   "class",      "guid",
};

#define N_WORDS_FOR_NAME 3 /* The first of those. */
#define NO_RANK (2 * G_N_ELEMENTS (telling_names))

static guint
rank_name (SvlText name)
{
  for (guint i = 0; i < G_N_ELEMENTS (telling_names); i++) {
    gsize length = strlen (telling_names[i]);
    const char *ending = name.data + name.length - MIN (length, name.length);

    if (g_ascii_strcasecmp (ending, telling_names[i]) != 0)
      continue;
    if (ending == name.data)
      return 2 * i;
    /* "civName" and "xsi:type" end in such a word, but "grid" does not. */
    if (g_ascii_isupper (ending[0]) || !g_ascii_isalpha (ending[-1]))
      return 2 * i + 1;
  }
  return NO_RANK;
}

static gboolean
can_label (const SvlDocument *document, SvlNode node)
{
  g_autoptr (GString) scratch = g_string_new (NULL);
  SvlValueType type = svl_node_get_value_type (document, node);
  SvlText value = svl_text_strip (svl_node_peek_value (document, node, scratch));

  return (type == SVL_VALUE_STRING || type == SVL_VALUE_NUMBER) && value.length > 0 &&
         !svl_text_is (value, "null") && !svl_node_holds_bytes (document, node) &&
         svl_node_get_inner_root (document, node) == SVL_NO_NODE;
}

/* Whether its class already tells it from the nodes around it. */
static gboolean
is_only_one_of_its_class (const SvlDocument *document, SvlNode node)
{
  const char *type = svl_node_get_type_name (document, node);
  SvlNode parent = svl_node_get_parent (document, node);
  guint considered = 0;

  if (svl_type_goes_without_saying (type) || parent == SVL_NO_NODE)
    return FALSE;

  SVL_FOREACH_CHILD (sibling, document, parent)
    if (++considered > CHILDREN_CONSIDERED ||
        (sibling != node && g_strcmp0 (svl_node_get_type_name (document, sibling), type) == 0))
      return FALSE;
  return considered > 1 || svl_node_get_name_id (document, node) != SVL_NO_NAME;
}

SvlNode
svl_node_find_label (const SvlDocument *document, SvlNode node)
{
  SvlNode best = SVL_NO_NODE;
  guint best_rank = NO_RANK, considered = 0;

  SVL_FOREACH_CHILD (child, document, node) {
    guint rank = rank_name (svl_node_get_name (document, child));

    if (rank < best_rank && can_label (document, child)) {
      best = child;
      best_rank = rank;
    }
    if (best_rank == 0 || ++considered == CHILDREN_CONSIDERED)
      break;
  }

  /* A field such as "menu_actor_id" or "LastWorldGUID" is then likelier to be about another thing.
   */
  if (best_rank % 2 && best_rank / 2 >= N_WORDS_FOR_NAME &&
      is_only_one_of_its_class (document, node))
    return SVL_NO_NODE;
  return best;
}

char *
svl_label_dup_text (const SvlDocument *document, SvlNode label)
{
  g_autoptr (GString) scratch = NULL;

  if (label == SVL_NO_NODE)
    return NULL;

  scratch = g_string_new (NULL);
  return svl_text_dup_preview (svl_text_strip (svl_node_get_value (document, label, scratch)),
                               LABEL_CHARACTERS);
}
