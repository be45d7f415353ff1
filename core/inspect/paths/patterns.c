#include "inspect/paths/patterns.h"

#include "document/path.h"
#include "inspect/paths/quick-nodes.h"

#define NODES_PER_UPDATE 65536

struct _SvlPatterns {
  SvlDocument *document;
  GArray *patterns;
  SvlPatternId *of_node;
  SvlNode *nodes;  /* Those of each pattern in turn. */
  guint32 *starts; /* Where in @nodes each pattern's begin. */
};

/* Records mostly repeat their fields in one order, so the pattern that followed last time is
 * usually right again, which spares most lookups. */
typedef struct {
  SvlPatterns *result;
  const guint8 *is_key; /* By name, or NULL. */
  GHashTable *by_key;
  GArray *followers; /* Of SvlPatternId, by pattern. */
} Sorter;

static SvlPattern *
get_pattern (const SvlPatterns *patterns, SvlPatternId id)
{
  return &g_array_index (patterns->patterns, SvlPattern, id);
}

guint
svl_pattern_hash (gconstpointer key)
{
  const SvlPattern *pattern = key;

  return pattern->parent * 2654435761U + pattern->name;
}

gboolean
svl_pattern_equal (gconstpointer a, gconstpointer b)
{
  const SvlPattern *left = a, *right = b;

  return left->parent == right->parent && left->name == right->name &&
         left->is_attribute == right->is_attribute && left->is_keyed == right->is_keyed;
}

static SvlPatternId
find_or_add (Sorter *sorter, const SvlPattern *wanted)
{
  SvlPatternId id = sorter->result->patterns->len;
  gpointer found;

  if (g_hash_table_lookup_extended (sorter->by_key, wanted, NULL, &found))
    return GPOINTER_TO_UINT (found);

  g_hash_table_insert (sorter->by_key, g_memdup2 (wanted, sizeof *wanted), GUINT_TO_POINTER (id));
  g_array_append_vals (sorter->result->patterns, wanted, 1);
  if (sorter->followers)
    g_array_append_val (sorter->followers, id);
  return id;
}

static SvlPatternId
sort_node (Sorter *sorter, SvlNode node, SvlPatternId previous)
{
  const SvlPatterns *result = sorter->result;
  SvlNode parent = svl_quick_get_parent (result->document, node);
  SvlPattern wanted = {
    .parent = parent == SVL_NO_NODE ? SVL_NO_PATTERN : result->of_node[parent],
    .name = svl_quick_get_name_id (result->document, node),
    .is_attribute = svl_quick_get_kind (result->document, node) == SVL_NODE_ATTRIBUTE,
    .first = node,
  };
  SvlPatternId id;

  if (previous == SVL_NO_PATTERN)
    return find_or_add (sorter, &wanted);

  if (sorter->is_key && sorter->is_key[wanted.name] && !wanted.is_attribute) {
    wanted.name = SVL_NO_NAME;
    wanted.is_keyed = TRUE;
  }
  id = g_array_index (sorter->followers, SvlPatternId, previous);
  if (!svl_pattern_equal (get_pattern (result, id), &wanted)) {
    id = find_or_add (sorter, &wanted);
    g_array_index (sorter->followers, SvlPatternId, previous) = id;
  }
  return id;
}

static gboolean
sort_nodes (SvlPatterns *patterns,
            const guint8 *is_key,
            const SvlProgress *progress,
            GError **error)
{
  g_autoptr (GHashTable) by_key =
    g_hash_table_new_full (svl_pattern_hash, svl_pattern_equal, g_free, NULL);
  g_autoptr (GArray) followers = g_array_new (FALSE, FALSE, sizeof (SvlPatternId));
  const SvlDocument *document = patterns->document;
  Sorter sorter = { patterns, is_key, by_key, followers };
  SvlPatternId id = SVL_NO_PATTERN;
  guint32 done = 0;

  SVL_QUICK_FOREACH_NODE (node, document) {
    if (done++ % NODES_PER_UPDATE == 0 &&
        !svl_progress_update (progress, (double) done / svl_document_get_node_limit (document),
                              error))
      return FALSE;

    id = patterns->of_node[node] = sort_node (&sorter, node, id);
    get_pattern (patterns, id)->count++;
  }
  return TRUE;
}

static void
group_nodes (SvlPatterns *patterns)
{
  const SvlDocument *document = patterns->document;
  guint32 count = patterns->patterns->len;
  g_autofree guint32 *ends = g_new (guint32, count);
  guint32 total = 0;

  patterns->starts = g_new (guint32, count);
  for (SvlPatternId id = 0; id < count; id++) {
    patterns->starts[id] = ends[id] = total;
    total += get_pattern (patterns, id)->count;
  }

  patterns->nodes = g_new (SvlNode, total);
  SVL_QUICK_FOREACH_NODE (node, document)
    patterns->nodes[ends[patterns->of_node[node]]++] = node;
}

static SvlPatterns *
patterns_new_empty (SvlDocument *document)
{
  SvlPatterns *patterns = g_atomic_rc_box_new0 (SvlPatterns);
  guint32 limit = svl_document_get_node_limit (document);

  patterns->document = svl_document_ref (document);
  patterns->patterns = g_array_new (FALSE, FALSE, sizeof (SvlPattern));
  patterns->of_node = g_new (SvlPatternId, limit);
  memset (patterns->of_node, 0xFF, limit * sizeof (SvlPatternId));
  return patterns;
}

SvlPatterns *
svl_patterns_new_with_keys (SvlDocument *document,
                            const guint8 *is_key,
                            const SvlProgress *progress,
                            GError **error)
{
  g_autoptr (SvlPatterns) patterns = patterns_new_empty (document);

  if (!sort_nodes (patterns, is_key, progress, error))
    return NULL;

  group_nodes (patterns);
  return g_steal_pointer (&patterns);
}

SvlPatterns *
svl_patterns_new (SvlDocument *document, const SvlProgress *progress, GError **error)
{
  return svl_patterns_new_with_keys (document, NULL, progress, error);
}

SvlPatterns *
svl_patterns_new_merged (SvlPatterns *patterns, const guint8 *is_key)
{
  guint32 count = patterns->patterns->len;
  guint32 limit = svl_document_get_node_limit (patterns->document);
  g_autoptr (GHashTable) by_key =
    g_hash_table_new_full (svl_pattern_hash, svl_pattern_equal, g_free, NULL);
  g_autofree SvlPatternId *new_ids = g_new (SvlPatternId, count);
  Sorter sorter = { .by_key = by_key };

  if (!memchr (is_key, TRUE, count))
    return svl_patterns_ref (patterns);

  sorter.result = patterns_new_empty (patterns->document);
  for (SvlPatternId id = 0; id < count; id++) {
    SvlPattern wanted = *get_pattern (patterns, id);

    wanted.count = 0;
    if (id > 0)
      wanted.parent = new_ids[wanted.parent];
    if (is_key[id]) {
      wanted.name = SVL_NO_NAME;
      wanted.is_keyed = TRUE;
    }
    new_ids[id] = find_or_add (&sorter, &wanted);
    get_pattern (sorter.result, new_ids[id])->count += get_pattern (patterns, id)->count;
  }
  for (SvlNode node = 0; node < limit; node++) {
    if (patterns->of_node[node] != SVL_NO_PATTERN)
      sorter.result->of_node[node] = new_ids[patterns->of_node[node]];
  }
  group_nodes (sorter.result);
  return sorter.result;
}

static void
clear_patterns (gpointer data)
{
  SvlPatterns *patterns = data;

  svl_document_unref (patterns->document);
  g_array_unref (patterns->patterns);
  g_free (patterns->of_node);
  g_free (patterns->nodes);
  g_free (patterns->starts);
}

SvlPatterns *
svl_patterns_ref (SvlPatterns *patterns)
{
  return g_atomic_rc_box_acquire (patterns);
}

void
svl_patterns_unref (SvlPatterns *patterns)
{
  g_atomic_rc_box_release_full (patterns, clear_patterns);
}

SvlDocument *
svl_patterns_get_document (const SvlPatterns *patterns)
{
  return patterns->document;
}

guint32
svl_patterns_get_count (const SvlPatterns *patterns)
{
  return patterns->patterns->len;
}

const SvlPattern *
svl_patterns_get (const SvlPatterns *patterns, SvlPatternId id)
{
  return get_pattern (patterns, id);
}

SvlPatternId
svl_patterns_of_node (const SvlPatterns *patterns, SvlNode node)
{
  return node < svl_document_get_node_limit (patterns->document) ? patterns->of_node[node]
                                                                 : SVL_NO_PATTERN;
}

const SvlNode *
svl_patterns_get_nodes (const SvlPatterns *patterns, SvlPatternId id)
{
  return patterns->nodes + patterns->starts[id];
}

char *
svl_patterns_dup_text (const SvlPatterns *patterns, SvlPatternId id)
{
  g_autoptr (GPtrArray) chain = g_ptr_array_new ();
  SvlPatternId start =
    svl_document_get_path_style (patterns->document) == SVL_PATHS_POINTER ? 0 : SVL_NO_PATTERN;
  GString *text = g_string_new (id == start ? "/" : "");

  for (; id != start; id = get_pattern (patterns, id)->parent)
    g_ptr_array_add (chain, get_pattern (patterns, id));

  for (guint i = chain->len; i > 0; i--) {
    const SvlPattern *step = g_ptr_array_index (chain, i - 1);

    svl_path_append_step (patterns->document, step->name, step->is_attribute, text);
  }
  return g_string_free (text, FALSE);
}
