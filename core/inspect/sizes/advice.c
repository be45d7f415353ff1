#include <glib/gi18n-lib.h>
#include <xxhash.h>

#include "inspect/forms/stored-size.h"
#include "inspect/paths/quick-nodes.h"
#include "inspect/references/infer/naming.h"
#include "inspect/sizes/advisers.h"
#include "inspect/source/source.h"

#define MOST_ADVICE 12
#define MOST_OF_A_KIND 4
#define LEAST_SAVING 32
#define LEAST_SHARE 0.001
/* Fewer nodes than this show no habit. */
#define LEAST_NODES 4
#define PREVIEW_CHARACTERS 32
#define MOST_TIMES_HASHED 16

static const struct {
  const char *name;
  const char *title;
} kinds[SVL_N_ADVICE_KINDS] = {
  [SVL_ADVICE_COMPRESSION] = { "compression", N_ ("Compress the file") },
  [SVL_ADVICE_WHITESPACE] = { "whitespace", N_ ("Write it without indentation") },
  [SVL_ADVICE_CONSTANT] = { "constant", N_ ("Leave out a constant field") },
  [SVL_ADVICE_DEFAULT] = { "default", N_ ("Leave out the default") },
  [SVL_ADVICE_DUPLICATES] = { "duplicates", N_ ("Store duplicates once") },
  [SVL_ADVICE_PAIRS] = { "pairs", N_ ("Write pairs as an array") },
  [SVL_ADVICE_STRING_TABLE] = { "string-table", N_ ("Write an index for each string") },
  [SVL_ADVICE_DIGITS] = { "digits", N_ ("Drop needless digits") },
};

const char *
svl_advice_kind_get_name (SvlAdviceKind kind)
{
  return kinds[kind].name;
}

const char *
svl_advice_kind_get_title (SvlAdviceKind kind)
{
  return _ (kinds[kind].title);
}

static void
clear_advice (gpointer data)
{
  g_free (((SvlAdvice *) data)->reason);
}

static GArray *
new_advice_array (void)
{
  GArray *array = g_array_new (FALSE, FALSE, sizeof (SvlAdvice));

  g_array_set_clear_func (array, clear_advice);
  return array;
}

void
svl_adviser_offer (SvlAdviser *adviser,
                   SvlAdviceKind kind,
                   SvlPatternId pattern,
                   gint64 saving,
                   const char *format,
                   ...)
{
  SvlAdvice advice = { kind, pattern, (guint64) saving };
  va_list arguments;

  if (saving < adviser->least_saving)
    return;

  va_start (arguments, format);
  advice.reason = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_array_append_val (adviser->offers, advice);
}

guint64
svl_adviser_digest (const SvlAdviser *adviser, SvlNode node)
{
  SvlPlace place;

  if (adviser->digests)
    return adviser->digests[node];

  place = svl_node_get_home (adviser->document, node);
  return XXH3_64bits (place.tree->text.data + place.span->start,
                      place.span->end - place.span->start);
}

gint64
svl_adviser_scale (const SvlAdviser *adviser, SvlNode node, gint64 bytes)
{
  return bytes > 0 ? (gint64) svl_node_scale_size (adviser->document, node, (guint64) bytes) : 0;
}

gint64
svl_adviser_count_quotes (SvlAdviser *adviser, SvlNode node)
{
  const SvlDocument *document = adviser->document;
  gsize length = svl_node_get_raw_value (document, node).length;

  if (svl_node_get_kind (document, node) != SVL_NODE_STRING || svl_node_is_binary (document, node))
    return 0;

  svl_node_append_stored (document, node, FALSE, length + 2,
                          g_string_truncate (adviser->scratch, 0));
  return adviser->scratch->len >= length + 2 ? 2 : 0;
}

char *
svl_adviser_dup_field (const SvlAdviser *adviser, const SvlPatternNodes *column)
{
  const SvlDocument *document = adviser->document;
  const SvlPatterns *patterns = svl_sizes_get_patterns (adviser->sizes);
  g_autoptr (GString) name = g_string_new (NULL);

  /* The items of a list go by its name. */
  for (SvlPatternId id = column->id; id != SVL_NO_PATTERN;
       id = svl_patterns_get (patterns, id)->parent) {
    const SvlPattern *pattern = svl_patterns_get (patterns, id);
    const char *step = svl_document_get_name (document, pattern->name).data;

    g_string_prepend (g_string_prepend (name, name->len > 0 ? "/" : ""), *step ? step : "*");
    if (*step && !svl_name_is_list_item (step) && !svl_name_is_wrapper (step) &&
        !svl_node_is_inner_root (document, pattern->first))
      break;
  }
  return svl_text_dup_preview (svl_text_of_string (name), 2 * PREVIEW_CHARACTERS);
}

char *
svl_adviser_dup_value (SvlAdviser *adviser, SvlNode node)
{
  g_autoptr (GString) source = g_string_new (NULL);
  g_autoptr (GString) line = g_string_new (NULL);
  SvlText value = svl_node_get_content (adviser->document, node, adviser->scratch);

  if (value.length > 0)
    return svl_text_dup_preview (value, PREVIEW_CHARACTERS);

  svl_node_append_value_source (adviser->document, node, (gsize) 32 * PREVIEW_CHARACTERS, source);
  for (const char *p = source->str; *p; p++) {
    if (!svl_is_space (*p) || !svl_is_space (p[1]))
      g_string_append_c (line, svl_is_space (*p) ? ' ' : *p);
  }
  return svl_text_dup_preview (svl_text_of_string (line), PREVIEW_CHARACTERS);
}

/* Whether following @outer would leave little or nothing for @inner to save. */
static gboolean
covers (const SvlSizes *sizes, const SvlAdvice *outer, const SvlAdvice *inner)
{
  if (outer->pattern == 0 ||
      !svl_weight_tree_is_within (svl_sizes_get_tree (sizes), inner->pattern, outer->pattern))
    return FALSE;
  return outer->pattern == inner->pattern ||
         (outer->kind == SVL_ADVICE_DUPLICATES && inner->kind == SVL_ADVICE_DUPLICATES) ||
         outer->saves_bytes > svl_sizes_get_group (sizes, outer->pattern).bytes / 2;
}

static gboolean
adds_something (const SvlSizes *sizes, const GArray *chosen, const SvlAdvice *offer)
{
  guint n_of_kind = 0;

  for (guint i = 0; i < chosen->len; i++) {
    const SvlAdvice *advice = &g_array_index (chosen, SvlAdvice, i);

    if (covers (sizes, advice, offer) || covers (sizes, offer, advice))
      return FALSE;
    n_of_kind += advice->kind == offer->kind;
  }
  return n_of_kind < MOST_OF_A_KIND;
}

static int
compare_savings (gconstpointer a, gconstpointer b)
{
  const SvlAdvice *first = a;
  const SvlAdvice *second = b;

  return (first->saves_bytes < second->saves_bytes) - (first->saves_bytes > second->saves_bytes);
}

static GArray *
choose (const SvlSizes *sizes, GArray *offers)
{
  GArray *chosen = new_advice_array ();

  g_array_sort (offers, compare_savings);
  for (guint i = 0; i < offers->len && chosen->len < MOST_ADVICE; i++) {
    SvlAdvice *offer = &g_array_index (offers, SvlAdvice, i);

    if (adds_something (sizes, chosen, offer)) {
      g_array_append_val (chosen, *offer);
      offer->reason = NULL;
    }
  }
  return chosen;
}

static gboolean
advise_on_patterns (SvlAdviser *adviser, const SvlProgress *progress, GError **error)
{
  const SvlPatterns *patterns = svl_sizes_get_patterns (adviser->sizes);
  guint32 n_patterns = svl_patterns_get_count (patterns);

  for (SvlPatternId id = 0; id < n_patterns; id++) {
    const SvlPattern *pattern = svl_patterns_get (patterns, id);
    SvlPatternNodes column = {
      id,
      svl_patterns_get_nodes (patterns, id),
      pattern->count,
      id == 0 ? 0 : svl_patterns_get (patterns, pattern->parent)->count,
    };
    gboolean is_text = svl_sizes_are_of_spans (adviser->sizes) &&
                       !svl_node_is_binary (adviser->document, pattern->first);

    if (!svl_progress_update (progress, (double) id / n_patterns, error))
      return FALSE;
    if (svl_sizes_get_group (adviser->sizes, id).bytes < (guint64) adviser->least_saving)
      continue;

    if (is_text && (id == 0 || svl_node_is_inner_root (adviser->document, pattern->first)))
      svl_advise_on_whitespace (adviser, &column);
    if (column.count < LEAST_NODES)
      continue;

    svl_advise_on_repeats (adviser, &column);
    if (is_text) {
      svl_advise_on_pairs (adviser, &column);
      svl_advise_on_digits (adviser, &column);
    }
  }
  return TRUE;
}

/* In plain text as it was read, nodes of one pattern that are alike are written alike. To compare
 * that reads a byte again for each node around it, which only pays while those are few. */
static gboolean
can_compare_stored (const SvlSizes *sizes)
{
  const SvlPatterns *patterns = svl_sizes_get_patterns (sizes);
  const SvlDocument *document = svl_patterns_get_document (patterns);
  guint64 n_bytes = 0;

  for (SvlPatternId id = 0; id < svl_patterns_get_count (patterns); id++)
    n_bytes += svl_sizes_get_group (sizes, id).bytes;
  return svl_document_get_unedited_spans (document) && !svl_document_has_inner (document) &&
         !svl_node_is_binary (document, svl_document_get_root (document)) &&
         n_bytes <= svl_sizes_get_total (sizes) * MOST_TIMES_HASHED;
}

GArray *
svl_advice_find (const SvlSizes *sizes,
                 gboolean is_compressed,
                 const SvlProgress *progress,
                 GError **error)
{
  const SvlDocument *document = svl_patterns_get_document (svl_sizes_get_patterns (sizes));
  SvlProgressPart part;
  gboolean needs_digests = !can_compare_stored (sizes);
  g_autofree guint64 *digests =
    !needs_digests
      ? NULL
      : svl_digests_compute (document, NULL, svl_progress_part (&part, progress, 0, 0.4), error);
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_autoptr (GArray) offers = new_advice_array ();
  gint64 least = (gint64) MAX (LEAST_SHARE * (double) svl_sizes_get_total (sizes), LEAST_SAVING);
  SvlAdviser adviser = { sizes, document, digests, least, .scratch = scratch, .offers = offers };
  gboolean finished;

  finished = (digests || !needs_digests) &&
             advise_on_patterns (&adviser, svl_progress_part (&part, progress, 0.4, 1), error) &&
             (is_compressed || !svl_sizes_are_of_spans (sizes) ||
              svl_advise_on_compression (&adviser, error));

  svl_digest_table_clear (&adviser.table);
  return finished ? choose (sizes, offers) : NULL;
}
