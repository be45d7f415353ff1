/* Advice on lists of name and value pairs. With the names written once, each list could be an array
 * that has a place for every name. */

#include <glib/gi18n-lib.h>

#include "base/units.h"
#include "inspect/sizes/advisers.h"

/* The quotes and comma, or the like, around each name in the table. */
#define ENTRY_BYTES 3

/* Looks through wrappers, as in <key><string>wood</string></key>. */
static SvlNode
unwrap (const SvlDocument *document, SvlNode node)
{
  for (;;) {
    SvlNode child = svl_node_get_first_child (document, node);

    if (child == SVL_NO_NODE || svl_node_has_value (document, node) ||
        svl_node_get_next_sibling (document, child) != SVL_NO_NODE)
      return node;
    node = child;
  }
}

/* A pair has two children, or one attribute and a value of its own. Its name is a string. */
static gboolean
split_pair (const SvlDocument *document, SvlNode pair, SvlNode *name, SvlNode *value)
{
  SvlNode first = svl_node_get_first_child (document, pair);
  SvlNode second;

  if (first == SVL_NO_NODE)
    return FALSE;

  second = svl_node_get_next_sibling (document, first);
  if (svl_node_has_value (document, pair)) {
    *name = first;
    *value = pair;
    return second == SVL_NO_NODE && svl_node_get_value_type (document, first) == SVL_VALUE_STRING;
  }
  if (second == SVL_NO_NODE || svl_node_get_next_sibling (document, second) != SVL_NO_NODE)
    return FALSE;

  *name = unwrap (document, first);
  *value = unwrap (document, second);
  if (svl_node_get_value_type (document, *name) != SVL_VALUE_STRING) {
    *value = *name;
    *name = unwrap (document, second);
  }
  return svl_node_get_value_type (document, *name) == SVL_VALUE_STRING;
}

static gint64
measure_value (const SvlDocument *document, SvlNode value)
{
  if (!svl_node_has_value (document, value))
    return (gint64) svl_node_get_size (document, value);
  return (gint64) svl_node_get_raw_value (document, value).length +
         (svl_node_get_kind (document, value) == SVL_NODE_STRING ? 2 : 0);
}

static void
offer_pairs (SvlAdviser *adviser, const SvlColumn *column, guint32 n_names, gint64 saving)
{
  g_autofree char *pairs = svl_format_count (column->count);
  g_autofree char *names = svl_format_count (n_names);

  svl_adviser_offer (adviser, SVL_ADVICE_PAIRS, column->id, saving,
                     ngettext ("%s pairs of a name and a value use %s name.",
                               "%s pairs of a name and a value use %s names.", n_names),
                     pairs, names);
}

void
svl_advise_on_pairs (SvlAdviser *adviser, const SvlColumn *column)
{
  const SvlDocument *document = adviser->document;
  gint64 saving = (gint64) svl_sizes_get_group (adviser->sizes, column->id).bytes;
  SvlNode list = SVL_NO_NODE;
  guint32 n_lists = 0;
  guint32 n_names = 0;

  for (guint32 i = 0; i < column->count; i++) {
    SvlNode name, value;
    SvlDigestSlot *slot;

    if (!split_pair (document, column->nodes[i], &name, &value))
      return;
    if (i == 0)
      svl_digest_table_reset (&adviser->table, column->count);
    if (svl_node_get_parent (document, column->nodes[i]) != list) {
      list = svl_node_get_parent (document, column->nodes[i]);
      n_lists++;
    }

    slot = svl_digest_table_find (&adviser->table, adviser->digests[name]);
    if (slot->items[0] == n_lists)
      return; /* One list has this name twice, so it is no key. */
    slot->items[0] = n_lists;
    if (slot->counts[0]++ == 0) {
      n_names++;
      saving -= (gint64) svl_node_get_raw_value (document, name).length + ENTRY_BYTES;
    }
    saving -= measure_value (document, value);
  }

  /* Each place takes a separator, and an empty one a zero too. */
  if (column->count >= 2 * (guint64) n_lists)
    offer_pairs (adviser, column, n_names, saving - 2 * (gint64) n_lists * n_names + column->count);
}
