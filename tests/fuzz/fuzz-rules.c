#include "fuzz.h"
#include "inspect/references/references.h"
#include "inspect/rules/rules-file.h"
#include "support/documents.h"

#define SAVE                                                                                       \
  "<save game='salt'><ships><ship id='1' hull='cog'><name>Gull</name><escort>Ship_2:aft</escort>"  \
  "</ship><ship><escort>../x</escort></ship></ships><log><escort>7</escort></log></save>"

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (SvlRules) rules = svl_rules_parse (fuzz_text (data, size), "rules", &error);
  g_autoptr (SvlRules) again = NULL;
  g_autoptr (SvlDocument) document = NULL;
  g_autofree char *text = NULL;

  g_assert_true (rules ? !error : g_utf8_validate (error->message, -1, NULL));
  if (!rules)
    return 0;

  text = svl_rules_dup_text (rules);
  again = svl_rules_parse (svl_text (text), "rules", NULL);
  g_assert_cmpuint (svl_rules_get_count (again), ==, svl_rules_get_count (rules));

  document = test_parse (SAVE);
  svl_rules_match (rules, document);
  g_ptr_array_unref (svl_rules_find_sections (rules, document));
  svl_references_unref (svl_references_new (document, rules, NULL, NULL));
  return 0;
}
