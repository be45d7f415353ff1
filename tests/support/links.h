/* Reference analysis for a test. In the text of a save or of rules, ' stands for ". */

#pragma once

#include "inspect/references/references.h"

/* @body is what goes between the tags of <rules>. */
SvlRules *test_parse_rules (const char *body);

/* @rules is such a body, or NULL. */
SvlReferences *test_analyse (const char *save, const char *rules);

/* Each reference as "PATH>TARGET", or "PATH>" if it dangles, joined by spaces. */
char *test_dup_links (const SvlReferences *references);

#define test_assert_links(references, expected)                                                    \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autofree char *links_ = test_dup_links (references);                                         \
    g_assert_cmpstr (links_, ==, expected);                                                        \
  }                                                                                                \
  G_STMT_END
