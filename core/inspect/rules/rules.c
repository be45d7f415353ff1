#include "inspect/paths/path-find.h"
#include "inspect/rules/rules-private.h"

/* A path means different things in the two syntaxes, and may be valid in only one. */
typedef struct {
  SvlRule rule;
  SvlPath *paths[SVL_PATHS_POINTER + 1];
  gboolean is_selective; /* Its path has a filter. */
} ParsedRule;

struct _SvlRules {
  GStringChunk *strings;
  const char *name;
  gboolean infer;
  GArray *rules; /* Of ParsedRule. */
};

static void
clear_parsed_rule (gpointer data)
{
  ParsedRule *parsed = data;

  g_clear_pointer (&parsed->paths[SVL_PATHS_XML], svl_path_free);
  g_clear_pointer (&parsed->paths[SVL_PATHS_POINTER], svl_path_free);
}

SvlRules *
svl_rules_new (const char *name)
{
  SvlRules *rules = g_atomic_rc_box_new0 (SvlRules);

  rules->strings = g_string_chunk_new (1024);
  rules->name = g_string_chunk_insert (rules->strings, name);
  rules->infer = TRUE;
  rules->rules = g_array_new (FALSE, FALSE, sizeof (ParsedRule));
  g_array_set_clear_func (rules->rules, clear_parsed_rule);
  return rules;
}

SvlRules *
svl_rules_ref (SvlRules *rules)
{
  return rules ? g_atomic_rc_box_acquire (rules) : NULL;
}

static void
clear_rules (gpointer data)
{
  SvlRules *rules = data;

  g_array_unref (rules->rules);
  g_string_chunk_free (rules->strings);
}

void
svl_rules_unref (SvlRules *rules)
{
  g_atomic_rc_box_release_full (rules, clear_rules);
}

void
svl_rules_set_infer (SvlRules *rules, gboolean infer)
{
  rules->infer = infer;
}

gboolean
svl_rules_append (SvlRules *rules, const SvlRule *rule, GError **error)
{
  ParsedRule parsed = { *rule };

  if (!svl_rule_validate (rule, error))
    return FALSE;

  parsed.paths[SVL_PATHS_POINTER] = svl_path_parse (rule->path, SVL_PATHS_POINTER, NULL);
  parsed.paths[SVL_PATHS_XML] =
    svl_path_parse (rule->path, SVL_PATHS_XML, parsed.paths[SVL_PATHS_POINTER] ? NULL : error);
  if (!parsed.paths[SVL_PATHS_XML] && !parsed.paths[SVL_PATHS_POINTER])
    return FALSE;

  for (guint i = 0; i < G_N_ELEMENTS (parsed.paths); i++)
    parsed.is_selective |= parsed.paths[i] && svl_path_is_selective (parsed.paths[i]);

  for (const SvlRuleAttribute *attribute = svl_rule_attributes; attribute->name; attribute++) {
    const char **value = &SVL_RULE_ATTRIBUTE (&parsed.rule, attribute);

    if (*value)
      *value = g_string_chunk_insert (rules->strings, *value);
  }
  g_array_append_val (rules->rules, parsed);
  return TRUE;
}

SvlIdSource
svl_rule_get_id_source (const SvlRule *rule)
{
  if ((rule->kind != SVL_RULE_ID && rule->kind != SVL_RULE_REFERENCE) || !rule->from)
    return SVL_ID_FROM_VALUE;
  return g_str_equal (rule->from, "key") ? SVL_ID_FROM_KEY : SVL_ID_FROM_POSITION;
}

static gboolean
gives_role (SvlRuleKind kind)
{
  return kind == SVL_RULE_ID || kind == SVL_RULE_REFERENCE || kind == SVL_RULE_PLAIN;
}

gboolean
svl_rule_picks_nodes (const SvlRule *rule)
{
  return rule->match || svl_rule_get_id_source (rule) != SVL_ID_FROM_VALUE ||
         ((gives_role (rule->kind) || rule->kind == SVL_RULE_KIND) &&
          ((const ParsedRule *) rule)->is_selective);
}

/* A plain rule is about a member's key and its value, and the others about one of them. */
static gboolean
answers_same_question (const SvlRule *rule, const SvlRule *other)
{
  if (!g_str_equal (rule->path, other->path))
    return FALSE;
  if (!gives_role (rule->kind) || !gives_role (other->kind))
    return rule->kind == other->kind && rule->kind != SVL_RULE_ALLOW;
  return rule->kind != SVL_RULE_REFERENCE || other->kind != SVL_RULE_REFERENCE ||
         svl_rule_get_id_source (rule) == svl_rule_get_id_source (other);
}

/* Appends those of @source that @newer does not replace. */
static void
append_others (SvlRules *rules, const SvlRules *source, const SvlRule *newer)
{
  rules->infer = source->infer;
  for (guint i = 0; i < source->rules->len; i++) {
    if (!answers_same_question (newer, svl_rules_get (source, i)))
      svl_rules_append (rules, svl_rules_get (source, i), NULL);
  }
}

SvlRules *
svl_rules_new_with (const SvlRules *rules, const SvlRule *rule, GError **error)
{
  g_autoptr (SvlRules) copy = svl_rules_new (rules->name);

  if (!svl_rules_append (copy, rule, error))
    return NULL;
  append_others (copy, rules, rule);
  return g_steal_pointer (&copy);
}

SvlRules *
svl_rules_new_without (const SvlRules *rules, const char *path)
{
  SvlRules *copy = svl_rules_new (rules->name);

  append_others (copy, rules, &(SvlRule){ SVL_RULE_PLAIN, path });
  return copy;
}

SvlRules *
svl_rules_new_named (const SvlRules *rules, const char *name)
{
  SvlRules *copy = svl_rules_new (name);

  /* No rule has an empty path, so all are kept. */
  append_others (copy, rules, &(SvlRule){ SVL_RULE_PLAIN, "" });
  return copy;
}

const char *
svl_rules_get_name (const SvlRules *rules)
{
  return rules ? rules->name : NULL;
}

gboolean
svl_rules_get_infer (const SvlRules *rules)
{
  return !rules || rules->infer;
}

guint
svl_rules_get_count (const SvlRules *rules)
{
  return rules ? rules->rules->len : 0;
}

const SvlRule *
svl_rules_get (const SvlRules *rules, guint index)
{
  return &g_array_index (rules->rules, ParsedRule, index).rule;
}

static const SvlPath *
get_path (const SvlRule *rule, const SvlDocument *document)
{
  return ((const ParsedRule *) rule)->paths[svl_document_get_path_style (document)];
}

gboolean
svl_rule_matches (const SvlRule *rule, const SvlDocument *document, SvlNode node)
{
  const SvlPath *path = get_path (rule, document);

  return path && svl_path_matches (path, document, node);
}

GArray *
svl_rule_find_nodes (const SvlRule *rule, const SvlDocument *document)
{
  const SvlPath *path = get_path (rule, document);

  return path ? svl_path_find (path, document) : g_array_new (FALSE, FALSE, sizeof (SvlNode));
}

const SvlRule *
svl_rules_find (const SvlRules *rules, SvlRuleKind kind, const SvlDocument *document, SvlNode node)
{
  for (guint i = 0; i < svl_rules_get_count (rules); i++) {
    const SvlRule *rule = svl_rules_get (rules, i);

    if (rule->kind == kind && svl_rule_matches (rule, document, node))
      return rule;
  }
  return NULL;
}

const SvlRule *
svl_rules_find_role (const SvlRules *rules, const SvlDocument *document, SvlNode node)
{
  for (guint i = 0; i < svl_rules_get_count (rules); i++) {
    const SvlRule *rule = svl_rules_get (rules, i);

    if (gives_role (rule->kind) && !svl_rule_picks_nodes (rule) &&
        svl_rule_matches (rule, document, node))
      return rule;
  }
  return NULL;
}

const SvlRule *
svl_rules_find_allowance (const SvlRules *rules,
                          const char *finding,
                          const SvlDocument *document,
                          SvlNode node)
{
  for (guint i = 0; i < svl_rules_get_count (rules); i++) {
    const SvlRule *rule = svl_rules_get (rules, i);

    if (rule->kind != SVL_RULE_ALLOW || !g_str_equal (rule->finding, finding))
      continue;

    for (SvlNode place = node; place != SVL_NO_NODE;
         place = svl_node_get_parent (document, place)) {
      if (svl_rule_matches (rule, document, place))
        return rule;
    }
  }
  return NULL;
}

static gboolean
satisfies (const SvlDocument *document, const SvlRule *match)
{
  g_autoptr (GArray) nodes = svl_rule_find_nodes (match, document);
  g_autoptr (GString) scratch = g_string_new (NULL);

  for (guint i = 0; i < nodes->len; i++) {
    SvlText value = svl_node_get_value (document, g_array_index (nodes, SvlNode, i), scratch);

    if (!match->value || svl_text_has_prefix (value, match->value))
      return TRUE;
  }
  return FALSE;
}

gboolean
svl_rules_match (const SvlRules *rules, const SvlDocument *document)
{
  gboolean matched = FALSE;

  for (guint i = 0; i < svl_rules_get_count (rules); i++) {
    const SvlRule *rule = svl_rules_get (rules, i);

    if (rule->kind != SVL_RULE_MATCH)
      continue;
    if (!satisfies (document, rule))
      return FALSE;
    matched = TRUE;
  }
  return matched;
}
