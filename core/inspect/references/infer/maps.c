#include "inspect/references/infer/maps.h"

#include "inspect/references/infer/shape.h"

/* Names such as "npc_4" are keys only where there are this many, and little else. */
#define MIN_TOKEN_KEYS 4
/* Any names are keys where there are this many, and the members are built alike. */
#define MIN_WORD_KEYS 32
/* Fewer will do in an object that occurs once, if its members are records of some size. */
#define MIN_RECORD_KEYS 3
#define MIN_RECORD_FIELDS 3
#define MIN_KEY_SHARE 0.9

typedef struct {
  guint32 n_children;
  guint32 n_tokens;
  guint32 n_records;  /* Those of the alike that occur once, and have several fields. */
  guint32 n_alike;    /* Children that start with the same field as the first one does. */
  SvlPatternId first; /* Its first child, or 0. */
} Census;

/* A key of numbers alone, such as "(3, 4)", counts as a token. */
static SvlValueShape
shape_of_name (const SvlPatterns *patterns, const SvlPattern *pattern)
{
  SvlText name = svl_document_get_name (svl_patterns_get_document (patterns), pattern->name);

  if (pattern->is_attribute || pattern->parent == SVL_NO_PATTERN)
    return SVL_SHAPE_OTHER;
  return name.length > 0 && strspn (name.data, "0123456789-.,;()[] ") == name.length
           ? SVL_SHAPE_TOKEN
           : svl_shape_of (name);
}

static Census *
take_census (const SvlPatterns *patterns)
{
  const SvlDocument *document = svl_patterns_get_document (patterns);
  guint32 count = svl_patterns_get_count (patterns);
  Census *census = g_new0 (Census, count);

  for (SvlPatternId id = 1; id < count; id++) {
    const SvlPattern *pattern = svl_patterns_get (patterns, id);

    if (census[pattern->parent].n_children++ == 0)
      census[pattern->parent].first = id;
    census[pattern->parent].n_tokens += shape_of_name (patterns, pattern) == SVL_SHAPE_TOKEN;
  }
  for (SvlPatternId id = 1; id < count; id++) {
    const SvlPattern *pattern = svl_patterns_get (patterns, id);
    Census *parent = &census[pattern->parent];
    SvlPatternId field = census[id].first;
    SvlPatternId model = census[parent->first].first;

    if (!field || !model ||
        svl_patterns_get (patterns, field)->name != svl_patterns_get (patterns, model)->name)
      continue;

    parent->n_alike++;
    parent->n_records += pattern->count == 1 && census[id].n_children >= MIN_RECORD_FIELDS &&
                         census[id].n_children * 2 > census[parent->first].n_children &&
                         census[id].n_children < census[parent->first].n_children * 2 &&
                         svl_node_get_kind (document, pattern->first) == SVL_NODE_OBJECT;
  }
  return census;
}

static guint8 *
find_key_names (const SvlDocument *document)
{
  guint32 limit = svl_document_get_name_limit (document);
  guint8 *is_key = g_new (guint8, limit + 1);

  for (SvlName name = 0; name < limit; name++) {
    is_key[name] = (guint8) svl_name_is_key (svl_document_get_name (document, name));
  }
  return is_key;
}

SvlPatterns *
svl_patterns_new_with_maps (SvlDocument *document, const SvlProgress *progress, GError **error)
{
  g_autofree guint8 *key_names = find_key_names (document);
  g_autoptr (SvlPatterns) patterns =
    svl_patterns_new_with_keys (document, key_names, progress, error);
  g_autofree Census *census = NULL;
  g_autofree guint8 *is_key = NULL;

  if (!patterns)
    return NULL;

  census = take_census (patterns);
  is_key = g_new0 (guint8, svl_patterns_get_count (patterns));
  for (SvlPatternId id = 1; id < svl_patterns_get_count (patterns); id++) {
    const SvlPattern *pattern = svl_patterns_get (patterns, id);
    const Census *parent = &census[pattern->parent];

    is_key[id] = parent->n_tokens >= MAX (MIN_TOKEN_KEYS, parent->n_children * MIN_KEY_SHARE) &&
                 shape_of_name (patterns, pattern) == SVL_SHAPE_TOKEN;
  }
  return svl_patterns_new_merged (patterns, is_key);
}

/* A name that a rule spells out is that of a field. */
static gboolean
is_named_by_rule (const SvlPatterns *patterns, const SvlPattern *pattern, const SvlRules *rules)
{
  const char *name =
    svl_document_get_name (svl_patterns_get_document (patterns), pattern->name).data;

  for (guint i = 0; i < svl_rules_get_count (rules); i++) {
    if (strstr (svl_rules_get (rules, i)->path, name))
      return TRUE;
  }
  return FALSE;
}

static gboolean
is_word_key (const SvlPatterns *patterns,
             const SvlPattern *pattern,
             const Census *parent,
             const SvlRules *rules)
{
  gboolean are_many = parent->n_alike >= MAX (MIN_WORD_KEYS, parent->n_children * MIN_KEY_SHARE);
  gboolean are_records = parent->n_records >= MAX (MIN_RECORD_KEYS, parent->n_children);

  return (are_many || are_records) &&
         svl_shape_get_family (shape_of_name (patterns, pattern)) == SVL_SHAPE_TOKEN &&
         (are_many || !is_named_by_rule (patterns, pattern, rules));
}

static void
mark_keys_of_rule (const SvlPatterns *patterns, const SvlRule *rule, guint8 *is_key)
{
  g_autoptr (GArray) nodes = svl_rule_find_nodes (rule, svl_patterns_get_document (patterns));

  for (guint i = 0; i < nodes->len; i++) {
    SvlPatternId id = svl_patterns_of_node (patterns, g_array_index (nodes, SvlNode, i));

    is_key[id] = id > 0 && svl_patterns_get (patterns, id)->name != SVL_NO_NAME;
  }
}

SvlPatterns *
svl_patterns_new_with_word_maps (SvlPatterns *patterns, const SvlRules *rules)
{
  g_autofree Census *census = take_census (patterns);
  g_autofree guint8 *is_key = g_new0 (guint8, svl_patterns_get_count (patterns));

  for (SvlPatternId id = 1; id < svl_patterns_get_count (patterns); id++) {
    const SvlPattern *pattern = svl_patterns_get (patterns, id);

    is_key[id] = (guint8) is_word_key (patterns, pattern, &census[pattern->parent], rules);
  }
  for (guint i = 0; i < svl_rules_get_count (rules); i++) {
    if (svl_rule_get_id_source (svl_rules_get (rules, i)) == SVL_ID_FROM_KEY)
      mark_keys_of_rule (patterns, svl_rules_get (rules, i), is_key);
  }
  return svl_patterns_new_merged (patterns, is_key);
}
