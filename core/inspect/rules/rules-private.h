/* What the reader and the writer of rules share with the rules themselves. */

#pragma once

#include "inspect/rules/rules.h"

typedef struct {
  const char *name;
  gsize offset; /* Of its member in SvlRule. */
} SvlRuleAttribute;

/* Every attribute that any rule has, ending in one without a name. */
extern const SvlRuleAttribute svl_rule_attributes[];

#define SVL_RULE_ATTRIBUTE(rule, attribute)                                                        \
  G_STRUCT_MEMBER (const char *, rule, (attribute)->offset)

const char *svl_rule_kind_get_name (SvlRuleKind kind);
gboolean svl_rule_kind_find (const char *name, SvlRuleKind *kind);

/* Fails with the cause if @rule lacks an attribute, or has one that is wrong for it. */
gboolean svl_rule_validate (const SvlRule *rule, GError **error);

/* These change @rules, which must not have been shared yet. */
void svl_rules_set_infer (SvlRules *rules, gboolean infer);
gboolean svl_rules_append (SvlRules *rules, const SvlRule *rule, GError **error);
