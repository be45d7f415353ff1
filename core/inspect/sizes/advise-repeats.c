/* Advice on a pattern whose nodes repeat one another. */

#include <glib/gi18n-lib.h>

#include "base/units.h"
#include "inspect/paths/quick-nodes.h"
#include "inspect/sizes/advisers.h"
#include "inspect/source/source.h"

#define DEFAULT_SHARE 0.8
/* Strings come from a table if each is used this often, on average. */
#define LEAST_USES 3
/* What it takes to point at an earlier copy, as ` ref="1234"` does. */
#define REFERENCE_BYTES 12
/* The quotes and comma, or the like, around each string in a table. */
#define ENTRY_BYTES 3
/* Most columns have fewer different values, and a small table stays in the cache. */
#define FEW_DISTINCT 2048
/* The slots for this many nodes are fetched from memory at once. */
#define BATCH 32

typedef struct {
  guint32 n_distinct;
  SvlNode commonest;
  guint32 n_commonest;
  guint32 n_strings;   /* Among the distinct. */
  guint32 n_copies;    /* Containers that repeat an earlier one, and are larger than a reference. */
  gint64 copy_savings; /* What those would save as references. */
} Tally;

static void
tally_node (SvlAdviser *adviser, Tally *tally, SvlNode node, guint64 digest)
{
  const SvlDocument *document = adviser->document;
  SvlDigestSlot *slot = svl_digest_table_find (&adviser->table, digest);

  if (slot->counts[0]++ == 0) {
    slot->items[0] = tally->n_distinct++;
    tally->n_strings += svl_node_get_value_type (document, node) == SVL_VALUE_STRING;
  } else if (!svl_node_has_value (document, node)) {
    gint64 kept = (gint64) svl_node_get_name (document, node).length + REFERENCE_BYTES;
    gint64 saving = MIN (
      (gint64) svl_sizes_of_node (adviser->sizes, node) - svl_adviser_scale (adviser, node, kept),
      svl_adviser_scale (adviser, node, (gint64) svl_node_get_size (document, node) - kept));

    tally->n_copies += saving > 0;
    tally->copy_savings += MAX (saving, 0);
  }

  if (slot->counts[0] > tally->n_commonest) {
    tally->commonest = node;
    tally->n_commonest = slot->counts[0];
  }
}

/* It stops soon after more than @most_distinct differ. */
static Tally
take_tally (SvlAdviser *adviser, const SvlPatternNodes *column, guint32 most_distinct)
{
  Tally tally = { 0 };

  svl_digest_table_reset (&adviser->table, MIN (column->count, most_distinct + BATCH));
  for (guint32 first = 0; first < column->count && tally.n_distinct <= most_distinct;
       first += BATCH) {
    guint32 count = MIN (column->count - first, BATCH);
    guint64 digests[BATCH];

    for (guint32 i = 0; i < count; i++) {
      digests[i] = svl_adviser_digest (adviser, svl_adviser_visit (adviser, column, first + i));
      __builtin_prefetch (&adviser->table.slots[digests[i] & adviser->table.mask]);
    }
    for (guint32 i = 0; i < count; i++)
      tally_node (adviser, &tally, column->nodes[first + i], digests[i]);
  }
  return tally;
}

/* A field can be left out without shifting its siblings, which an item of a list cannot. */
static gboolean
is_field (const SvlAdviser *adviser, const SvlPatternNodes *column)
{
  const SvlDocument *document = adviser->document;

  if (column->count > column->n_parents ||
      svl_patterns_get (svl_sizes_get_patterns (adviser->sizes), column->id)->name == SVL_NO_NAME ||
      svl_node_is_inner_root (document, column->nodes[0]))
    return FALSE;

  for (guint32 i = 1; i < column->count; i++)
    if (svl_quick_get_parent (document, svl_adviser_visit (adviser, column, i)) ==
        svl_quick_get_parent (document, column->nodes[i - 1]))
      return FALSE;
  return TRUE;
}

static SvlPatternNodes
get_parents (const SvlAdviser *adviser, const SvlPatternNodes *column)
{
  const SvlPatterns *patterns = svl_sizes_get_patterns (adviser->sizes);
  SvlPatternId id = svl_patterns_get (patterns, column->id)->parent;

  return (SvlPatternNodes){
    id, svl_patterns_get_nodes (patterns, id), column->n_parents,
    id == 0 ? 0 : svl_patterns_get (patterns, svl_patterns_get (patterns, id)->parent)->count
  };
}

/* Where some containers lack a field, its absence has a meaning already. A field that is all there
 * is to say in its container stands or falls with that, which gets the advice if any is safe. */
static gboolean
is_presence_data (const SvlAdviser *adviser, const SvlPatternNodes *column)
{
  const SvlDocument *document = adviser->document;
  SvlPatternNodes parents = get_parents (adviser, column);
  SvlNodeKind kind = svl_node_get_kind (document, svl_node_get_parent (document, column->nodes[0]));
  guint64 first = svl_adviser_digest (adviser, parents.nodes[0]);
  guint32 n_containers = 0;
  gboolean are_alike = TRUE;

  for (guint32 i = 0; i < parents.count; i++) {
    n_containers += svl_quick_get_kind (document, svl_adviser_visit (adviser, &parents, i)) == kind;
    are_alike = are_alike && svl_adviser_digest (adviser, parents.nodes[i]) == first;
  }
  return n_containers > column->count || (are_alike && is_field (adviser, &parents));
}

static void
offer_default (SvlAdviser *adviser, const SvlPatternNodes *column, const Tally *tally)
{
  g_autofree char *field = svl_adviser_dup_field (adviser, column);
  g_autofree char *value = svl_adviser_dup_value (adviser, tally->commonest);
  g_autofree char *count = svl_format_count (column->count);
  g_autofree char *n_commonest = svl_format_count (tally->n_commonest);
  SvlAdviceKind kind = tally->n_distinct == 1 ? SVL_ADVICE_CONSTANT : SVL_ADVICE_DEFAULT;
  guint64 commonest = svl_adviser_digest (adviser, tally->commonest);
  gint64 saving = 0;

  for (guint32 i = 0; i < column->count; i++)
    if (tally->n_distinct == 1 ||
        svl_adviser_digest (adviser, svl_adviser_visit (adviser, column, i)) == commonest)
      saving += (gint64) svl_sizes_of_node (adviser->sizes, column->nodes[i]);

  svl_adviser_offer (
    adviser, kind, column->id, saving,
    ngettext ("%s is “%s” in %s of %s place.", "%s is “%s” in %s of %s places.", column->count),
    field, value, n_commonest, count);
}

static void
offer_duplicates (SvlAdviser *adviser, const SvlPatternNodes *column, const Tally *tally)
{
  g_autofree char *field = svl_adviser_dup_field (adviser, column);
  g_autofree char *value = svl_adviser_dup_value (adviser, tally->commonest);
  g_autofree char *count = svl_format_count (column->count);
  g_autofree char *n_copies = svl_format_count (tally->n_copies);

  svl_adviser_offer (adviser, SVL_ADVICE_DUPLICATES, column->id, tally->copy_savings,
                     ngettext ("In %s, %s of %s is an exact copy of an earlier one, “%s”.",
                               "In %s, %s of %s are exact copies of an earlier one, such as “%s”.",
                               tally->n_copies),
                     field, n_copies, count, value);
}

/* The bytes that an index adds. In a binary format its first takes the place of a length. */
static gint64
measure_index (guint32 number, gboolean is_binary)
{
  guint32 base = is_binary ? 256 : 10;
  gint64 digits = is_binary ? 0 : 1;

  for (; number >= base; number /= base)
    digits++;
  return digits;
}

/* Uses the table as take_tally() left it, where each string has its index. */
static void
offer_string_table (SvlAdviser *adviser, const SvlPatternNodes *column, const Tally *tally)
{
  g_autofree char *field = svl_adviser_dup_field (adviser, column);
  g_autofree char *value = svl_adviser_dup_value (adviser, tally->commonest);
  const SvlDocument *document = adviser->document;
  gboolean is_binary = svl_node_is_binary (document, tally->commonest);
  gint64 quotes = svl_adviser_count_quotes (adviser, tally->commonest);
  g_autofree char *uses = NULL;
  g_autofree char *entries = NULL;
  guint32 n_uses = 0;
  guint32 n_entries = 0;
  gint64 saving = 0;

  for (guint32 i = 0; i < column->count; i++) {
    SvlNode node = svl_adviser_visit (adviser, column, i);
    SvlDigestSlot *slot =
      svl_digest_table_find (&adviser->table, svl_adviser_digest (adviser, node));
    gint64 length;

    if (svl_node_get_value_type (document, node) != SVL_VALUE_STRING ||
        svl_node_get_link_target (document, node) != SVL_NO_NODE)
      continue;

    /* A format that shares strings may give the text of one that it stores elsewhere. */
    length = (gint64) svl_node_get_raw_value (document, node).length;
    if (length > (gint64) svl_node_get_size (document, node))
      continue;
    if (slot->counts[1]++ == 0) {
      n_entries++;
      saving -= length + ENTRY_BYTES;
    }
    n_uses++;
    saving += length + quotes - measure_index (slot->items[0], is_binary);
  }
  if (n_uses / LEAST_USES < n_entries)
    return;

  uses = svl_format_count (n_uses);
  entries = svl_format_count (n_entries);
  svl_adviser_offer (
    adviser, SVL_ADVICE_STRING_TABLE, column->id,
    svl_adviser_scale (adviser, tally->commonest, saving),
    ngettext ("In %s, all %s values come from a table of %s string, “%s”.",
              "In %s, all %s values come from a table of %s strings, such as “%s”.", n_entries),
    field, uses, entries, value);
}

/* How many different nodes @column can have and still get advice. That is none if a sample shows
 * numbers or the like, of which none is near to a default. */
static guint32
limit_distinct (SvlAdviser *adviser, const SvlPatternNodes *column)
{
  SvlNode nodes[SVL_ADVICE_SAMPLE];
  SvlPatternNodes sample = { column->id, nodes, MIN (column->count, SVL_ADVICE_SAMPLE) };
  guint32 n_patterns_within;
  Tally tally;

  svl_weight_tree_get_children (svl_sizes_get_tree (adviser->sizes), column->id,
                                &n_patterns_within);
  if (n_patterns_within > 0 || sample.count == column->count)
    return column->count;

  for (guint32 i = 0; i < sample.count; i++)
    nodes[i] = svl_adviser_sample (column, i);
  tally = take_tally (adviser, &sample, sample.count);
  if (tally.n_strings == tally.n_distinct)
    return column->count / LEAST_USES;
  return tally.n_strings > 0 || tally.n_commonest * 2 > sample.count ? column->count : 0;
}

void
svl_advise_on_repeats (SvlAdviser *adviser, const SvlPatternNodes *column)
{
  guint32 most_distinct = limit_distinct (adviser, column);
  Tally tally;

  if (most_distinct == 0)
    return;

  tally = take_tally (adviser, column, FEW_DISTINCT);
  if (tally.n_distinct > FEW_DISTINCT)
    tally = take_tally (adviser, column, most_distinct);
  if (tally.n_distinct > most_distinct)
    return;

  if (tally.n_commonest >= DEFAULT_SHARE * column->count && is_field (adviser, column) &&
      !is_presence_data (adviser, column))
    offer_default (adviser, column, &tally);
  if (tally.n_copies > 0)
    offer_duplicates (adviser, column, &tally);
  if (tally.n_strings > 0 && tally.n_strings <= column->count / LEAST_USES &&
      svl_sizes_are_of_spans (adviser->sizes))
    offer_string_table (adviser, column, &tally);
}
