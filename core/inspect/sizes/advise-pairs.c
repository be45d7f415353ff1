/* Advice on lists of name and value pairs. With the names written once, each list could be an array
 * that has a place for every name. */

#include <glib/gi18n-lib.h>

#include "base/units.h"
#include "inspect/sizes/advisers.h"

/* The quotes and comma, or the like, around each name in the table. */
#define ENTRY_BYTES 3
/* A place that a list has no value for must not read as one, so it takes a null. */
#define EMPTY_BYTES 4
#define MOST_ORDERING_PASSES 16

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
measure_value (SvlAdviser *adviser, SvlNode value)
{
  if (!svl_node_has_value (adviser->document, value))
    return (gint64) svl_node_get_size (adviser->document, value);
  return (gint64) svl_node_get_raw_value (adviser->document, value).length +
         svl_adviser_count_quotes (adviser, value);
}

/* Whether one order of the names suits every list, so that none loses its own. Each name's slot is
 * pushed behind that of the name before it, which comes to rest only if no two lists disagree. */
static gboolean
share_an_order (const SvlDocument *document, const SvlPatternNodes *column, SvlDigestSlot **slots)
{
  gboolean has_moved = TRUE;

  for (guint pass = 0; has_moved && pass < MOST_ORDERING_PASSES; pass++) {
    has_moved = FALSE;
    for (guint32 i = 1; i < column->count; i++) {
      if (slots[i]->items[1] <= slots[i - 1]->items[1] &&
          svl_node_get_parent (document, column->nodes[i]) ==
            svl_node_get_parent (document, column->nodes[i - 1])) {
        slots[i]->items[1] = slots[i - 1]->items[1] + 1;
        has_moved = TRUE;
      }
    }
  }
  return !has_moved;
}

static void
offer_pairs (SvlAdviser *adviser, const SvlPatternNodes *column, guint32 n_names, gint64 saving)
{
  g_autofree char *pairs = svl_format_count (column->count);
  g_autofree char *names = svl_format_count (n_names);
  g_autofree char *field = svl_adviser_dup_field (adviser, column);
  g_autofree char *example = NULL;
  SvlNode name, value;

  if (!split_pair (adviser->document, column->nodes[0], &name, &value))
    return;

  example = svl_adviser_dup_value (adviser, name);
  svl_adviser_offer (adviser, SVL_ADVICE_PAIRS, column->id, saving,
                     ngettext ("In %s, %s pairs of a name and a value use %s name, “%s”.",
                               "In %s, %s pairs of a name and a value use %s names, such as “%s”.",
                               n_names),
                     field, pairs, names, example);
}

void
svl_advise_on_pairs (SvlAdviser *adviser, const SvlPatternNodes *column)
{
  const SvlDocument *document = adviser->document;
  gint64 kept = 0;
  SvlNode list = SVL_NO_NODE;
  guint32 n_lists = 0;
  guint32 n_names = 0;
  g_autofree SvlDigestSlot **slots = NULL;
  gint64 n_places;

  /* The members of a map have a name already. */
  if (svl_patterns_get (svl_sizes_get_patterns (adviser->sizes), column->id)->is_keyed)
    return;

  for (guint32 i = 0; i < column->count; i++) {
    SvlNode name, value;
    SvlDigestSlot *slot;

    if (!split_pair (document, svl_adviser_visit (adviser, column, i), &name, &value))
      return;
    if (i == 0) {
      svl_digest_table_reset (&adviser->table, column->count);
      slots = g_new (SvlDigestSlot *, column->count);
    }
    if (svl_node_get_parent (document, column->nodes[i]) != list) {
      list = svl_node_get_parent (document, column->nodes[i]);
      n_lists++;
    }

    slot = slots[i] = svl_digest_table_find (&adviser->table, svl_adviser_digest (adviser, name));
    if (slot->items[0] == n_lists)
      return; /* One list has this name twice, so it is no key. */
    slot->items[0] = n_lists;
    if (slot->counts[0]++ == 0) {
      n_names++;
      kept += (gint64) svl_node_get_raw_value (document, name).length + ENTRY_BYTES;
    }
    kept += measure_value (adviser, value);
  }

  /* Each place takes a separator. */
  n_places = (gint64) n_lists * n_names;
  kept += n_places + EMPTY_BYTES * (n_places - column->count);
  if (column->count >= 2 * (guint64) n_lists && share_an_order (document, column, slots))
    offer_pairs (adviser, column, n_names,
                 (gint64) svl_sizes_get_group (adviser->sizes, column->id).bytes -
                   svl_adviser_scale (adviser, column->nodes[0], kept));
}
