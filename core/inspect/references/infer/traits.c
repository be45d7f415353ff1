/* Where ids count up, any number is one. But if a field only ever names wires, and the ids between
 * belong to other things, that is no chance. A trait is something that some records of a space
 * have and others lack: a tag, a field, or a type. */

#include <math.h>
#include <xxhash.h>

#include "inspect/references/infer/judge.h"

#define MAX_TRAITS 64
#define MAX_CHILDREN 64
#define MAX_TRAIT_SHARE 0.7
#define MIN_TARGETS 5
/* Records are compared with this many to each side. */
#define NEIGHBOURS 6
#define MIN_COVERAGE 0.5

typedef struct {
  gint64 number;
  SvlNode node;
  guint64 traits; /* A bit for each. */
} Record;

struct _SvlTraits {
  GArray *records;    /* In the order of their ids. */
  GHashTable *places; /* From a node to its place among those. */
  guint32 counts[MAX_TRAITS];
  guint n_traits;
};

typedef struct {
  guint32 code;
  guint32 count;
} Frequency;

/* Fills @codes with a number for each trait of @node, and returns how many those are. */
static guint
list_codes (const SvlAnalysis *analysis, SvlNode node, guint32 codes[2 * MAX_CHILDREN + 2])
{
  const SvlDocument *document = analysis->document;
  guint count = 0;

  codes[count++] = ~svl_columns_find (&analysis->columns, node);
  SVL_FOREACH_CHILD (child, document, node) {
    SvlName name = svl_node_get_name_id (document, child);

    if (codes[count - 1] != name)
      codes[count++] = name;
    if (svl_columns_read_name (&analysis->columns, name)->is_type) {
      SvlText type = svl_node_get_value (document, child, analysis->scratch);

      codes[count++] = (guint32) XXH3_64bits_withSeed (type.data, type.length, name);
    }
    if (count >= 2 * MAX_CHILDREN)
      break;
  }
  return count;
}

static int
compare_records (gconstpointer a, gconstpointer b)
{
  gint64 first = ((const Record *) a)->number;
  gint64 second = ((const Record *) b)->number;

  return (first > second) - (first < second);
}

static GArray *
list_records (const SvlAnalysis *analysis, const SvlDraftSpace *space)
{
  GArray *records = g_array_new (FALSE, FALSE, sizeof (Record));

  for (guint i = 0; i < space->groups->len; i++) {
    const SvlGroup *group = space->groups->pdata[i];

    SVL_FOREACH_VALUE (value, group) {
      Record record = { g_ascii_strtoll (svl_analysis_get_key (analysis, value)->data, NULL, 10),
                        svl_group_get_holder (analysis, group, value) };

      g_array_append_val (records, record);
    }
  }

  /* Ids that start again in each scope have their neighbours in the document. */
  if (!space->scopes)
    g_array_sort (records, compare_records);
  return records;
}

static int
compare_frequencies (gconstpointer a, gconstpointer b)
{
  const Frequency *first = a;
  const Frequency *second = b;

  if (first->count != second->count)
    return first->count > second->count ? -1 : 1;
  return (first->code > second->code) - (first->code < second->code);
}

/* A table from the codes of the commonest traits that tell records apart, to their bits plus 1. */
static GHashTable *
choose_traits (const SvlAnalysis *analysis, const GArray *records)
{
  GHashTable *table = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) frequencies = g_array_new (FALSE, FALSE, sizeof (Frequency));
  guint32 codes[2 * MAX_CHILDREN + 2];
  GHashTableIter iter;
  gpointer code;
  gpointer count;

  for (guint i = 0; i < records->len; i++) {
    for (guint j = list_codes (analysis, g_array_index (records, Record, i).node, codes);
         j-- > 0;) {
      code = GUINT_TO_POINTER (codes[j]);
      g_hash_table_insert (
        table, code, GUINT_TO_POINTER (GPOINTER_TO_UINT (g_hash_table_lookup (table, code)) + 1));
    }
  }
  for (g_hash_table_iter_init (&iter, table); g_hash_table_iter_next (&iter, &code, &count);) {
    Frequency frequency = { GPOINTER_TO_UINT (code), GPOINTER_TO_UINT (count) };

    if (frequency.count >= MIN_TARGETS && frequency.count <= records->len * MAX_TRAIT_SHARE)
      g_array_append_val (frequencies, frequency);
  }
  g_array_sort (frequencies, compare_frequencies);

  g_hash_table_remove_all (table);
  for (guint i = 0; i < MIN (frequencies->len, MAX_TRAITS); i++)
    g_hash_table_insert (table, GUINT_TO_POINTER (g_array_index (frequencies, Frequency, i).code),
                         GUINT_TO_POINTER (i + 1));
  return table;
}

static SvlTraits *
traits_new (const SvlAnalysis *analysis, const SvlDraftSpace *space)
{
  SvlTraits *traits = g_new0 (SvlTraits, 1);
  g_autoptr (GHashTable) bits = NULL;
  guint32 codes[2 * MAX_CHILDREN + 2];

  traits->records = list_records (analysis, space);
  traits->places = g_hash_table_new (NULL, NULL);
  bits = choose_traits (analysis, traits->records);
  traits->n_traits = g_hash_table_size (bits);

  for (guint i = 0; i < traits->records->len && traits->n_traits > 0; i++) {
    Record *record = &g_array_index (traits->records, Record, i);

    g_hash_table_insert (traits->places, GUINT_TO_POINTER (record->node), GUINT_TO_POINTER (i));
    for (guint j = list_codes (analysis, record->node, codes); j-- > 0;) {
      guint bit = GPOINTER_TO_UINT (g_hash_table_lookup (bits, GUINT_TO_POINTER (codes[j])));

      if (bit-- > 0) {
        record->traits |= (guint64) 1 << bit;
        traits->counts[bit]++;
      }
    }
  }
  return traits;
}

void
svl_traits_free (SvlTraits *traits)
{
  g_array_unref (traits->records);
  g_hash_table_unref (traits->places);
  g_free (traits);
}

static gboolean
has_trait (const SvlTraits *traits, guint place, guint bit)
{
  return (g_array_index (traits->records, Record, place).traits >> bit & 1) != 0;
}

static double
weigh_trait (const SvlTraits *traits, const SvlTrial *trial, const guint *places, guint bit)
{
  gboolean is_had = has_trait (traits, places[0], bit);
  guint32 n_records = is_had
                        ? traits->counts[bit]
                        : traits->records->len - MIN (traits->counts[bit], traits->records->len);
  double evidence = 0;

  for (guint i = 0; i < trial->targets->len; i++) {
    guint start = places[i] - MIN (places[i], NEIGHBOURS);
    guint end = MIN (places[i] + NEIGHBOURS + 1, traits->records->len);
    guint n_alike = 0;

    for (guint place = start; place < end; place++)
      n_alike += has_trait (traits, place, bit) == is_had;
    evidence -= log ((double) n_alike / (end - start));
  }

  /* Things of one sort are often made together. Then it is their ends that the values keep to. */
  if (has_trait (traits, 0, bit) != is_had && trial->n_distinct >= n_records * MIN_COVERAGE)
    evidence += 2 * log (trial->n_distinct);
  return evidence;
}

double
svl_trial_weigh_likeness (const SvlAnalysis *analysis, const SvlTrial *trial)
{
  SvlDraftSpace *space = svl_analysis_get_space (analysis, trial->space);
  g_autofree guint *places = NULL;
  guint64 common = G_MAXUINT64; /* The traits that all targets have, or all lack. */
  const Record *records;
  double best = 0;

  if (trial->targets->len < MIN_TARGETS || !analysis->is_declared)
    return 0;
  if (!space->traits)
    space->traits = traits_new (analysis, space);
  if (space->traits->n_traits == 0)
    return 0;

  records = (const Record *) space->traits->records->data;
  places = g_new (guint, trial->targets->len);
  for (guint i = 0; i < trial->targets->len; i++) {
    SvlNode node = svl_trial_get_target (analysis, trial, i)->node;

    places[i] =
      GPOINTER_TO_UINT (g_hash_table_lookup (space->traits->places, GUINT_TO_POINTER (node)));
    common &= ~(records[places[i]].traits ^ records[places[0]].traits);
    if (common == 0)
      return 0;
  }

  /* Each trait was a chance to be lucky. */
  for (guint bit = 0; bit < space->traits->n_traits; bit++) {
    if (common >> bit & 1)
      best = MAX (best, weigh_trait (space->traits, trial, places, bit) -
                          log (2.0 * space->traits->n_traits));
  }
  return best;
}
