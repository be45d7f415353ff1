/* Which rules there are, and what each may say. */

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "inspect/rules/rules-private.h"

/* clang-format off */
#define ATTRIBUTE(member) { #member, G_STRUCT_OFFSET (SvlRule, member) }
/* clang-format on */

const SvlRuleAttribute svl_rule_attributes[] = {
  ATTRIBUTE (name),       ATTRIBUTE (finding), ATTRIBUTE (path),
  ATTRIBUTE (value),      ATTRIBUTE (phase),   ATTRIBUTE (from),
  ATTRIBUTE (space),      ATTRIBUTE (prefix),  ATTRIBUTE (omitted),
  ATTRIBUTE (renumbered), ATTRIBUTE (until),   ATTRIBUTE (none),
  ATTRIBUTE (within),     ATTRIBUTE (first),   ATTRIBUTE (match),
  ATTRIBUTE (holds),      ATTRIBUTE (note),    { NULL },
};

/* Each list ends in NULL. Every rule also needs a path, and may have a note. */
static const struct {
  const char *name;
  const char *required[2];
  const char *optional[8];
} schemas[] = {
  [SVL_RULE_MATCH] = { "match", { NULL }, { "value" } },
  [SVL_RULE_SECTION] = { "section", { "name" }, { "phase" } },
  [SVL_RULE_LABEL] = { "label", { "from" } },
  [SVL_RULE_KIND] = { "kind", { NULL }, { "from", "name" } },
  [SVL_RULE_ID] = { "id",
                    { NULL },
                    { "space", "prefix", "omitted", "renumbered", "from", "within", "first" } },
  [SVL_RULE_REFERENCE] = { "reference", { NULL }, { "space", "until", "none", "match", "from" } },
  [SVL_RULE_PLAIN] = { "plain" },
  [SVL_RULE_PREFAB] = { "prefab" },
  [SVL_RULE_NOISE] = { "noise" },
  [SVL_RULE_ALLOW] = { "allow", { "finding" } },
  [SVL_RULE_COUNTER] = { "counter", { "space" }, { "holds" } },
};

const char *
svl_rule_kind_get_name (SvlRuleKind kind)
{
  return schemas[kind].name;
}

gboolean
svl_rule_kind_find (const char *name, SvlRuleKind *kind)
{
  for (guint i = 0; i < G_N_ELEMENTS (schemas); i++) {
    if (g_str_equal (schemas[i].name, name)) {
      *kind = i;
      return TRUE;
    }
  }
  return FALSE;
}

static gboolean
validate_attribute (const SvlRule *rule, const SvlRuleAttribute *attribute, GError **error)
{
  const char *element = schemas[rule->kind].name;
  const char *name = attribute->name;
  const char *value = SVL_RULE_ATTRIBUTE (rule, attribute);
  gboolean required = g_str_equal (name, "path") ||
                      g_strv_contains (schemas[rule->kind].required, name);
  gboolean optional = g_str_equal (name, "note") ||
                      g_strv_contains (schemas[rule->kind].optional, name);

  if (required && (!value || !*value))
    return svl_fail (error, SVL_ERROR_MALFORMED, _ ("<%s> needs the attribute “%s”"), element,
                     name);
  if (value && !required && !optional)
    return svl_fail (error, SVL_ERROR_MALFORMED, _ ("<%s> has no attribute “%s”"), element, name);
  return TRUE;
}

static gboolean
validate_choice (const char *value, const char *const *choices, GError **error)
{
  g_autofree char *list = NULL;

  if (!value || g_strv_contains (choices, value))
    return TRUE;

  list = g_strjoinv (", ", (char **) choices);
  return svl_fail (error, SVL_ERROR_MALFORMED, _ ("“%s” is not one of these: %s"), value, list);
}

static gboolean
validate_id (const SvlRule *rule, GError **error)
{
  static const char *const sources[] = { "key", "position", NULL };
  static const char *const firsts[] = { "0", "1", NULL };

  if (!validate_choice (rule->from, sources, error) ||
      !validate_choice (rule->first, firsts, error))
    return FALSE;
  if (rule->first && svl_rule_get_id_source (rule) != SVL_ID_FROM_POSITION)
    return svl_fail (error, SVL_ERROR_MALFORMED, _ ("“first” is only for from=\"position\""));
  if (rule->within && rule->within[0] != '/')
    return svl_fail (error, SVL_ERROR_MALFORMED, _ ("“within” needs a path that starts with /"));
  return TRUE;
}

static gboolean
validate_reference (const SvlRule *rule, GError **error)
{
  static const char *const sources[] = { "key", NULL };

  if (rule->from && rule->match)
    return svl_fail (error, SVL_ERROR_MALFORMED, _ ("“match” is not for from=\"key\""));
  return validate_choice (rule->from, sources, error);
}

static gboolean
validate_expression (const char *expression, GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autoptr (GRegex) regex = expression ? g_regex_new (expression, 0, 0, &cause) : NULL;

  return !expression || regex || svl_fail (error, SVL_ERROR_MALFORMED, "%s", cause->message);
}

gboolean
svl_rule_validate (const SvlRule *rule, GError **error)
{
  static const char *const booleans[] = { "true", "false", NULL };
  static const char *const phases[] = { "campaign", "hero", "level", NULL };
  static const char *const findings[] = { "dangling",       "duplicate-id",
                                          "unknown-prefab", "non-finite",
                                          "repeated-key",   "counter-behind",
                                          "broken-value",   NULL };
  static const char *const holdings[] = { "next", "last", NULL };
  gboolean has_numbered_phase =
    rule->phase && g_ascii_string_to_signed (rule->phase, 10, G_MININT, G_MAXINT, NULL, NULL);

  for (const SvlRuleAttribute *attribute = svl_rule_attributes; attribute->name; attribute++) {
    if (!validate_attribute (rule, attribute, error))
      return FALSE;
  }
  return (rule->kind != SVL_RULE_ID || validate_id (rule, error)) &&
         (rule->kind != SVL_RULE_REFERENCE || validate_reference (rule, error)) &&
         validate_expression (rule->match, error) &&
         validate_choice (rule->holds, holdings, error) &&
         validate_choice (rule->renumbered, booleans, error) &&
         validate_choice (rule->finding, findings, error) &&
         (has_numbered_phase || validate_choice (rule->phase, phases, error));
}
