#include "support/links.h"

#include "inspect/rules/rules-file.h"
#include "support/documents.h"

SvlRules *
test_parse_rules (const char *body)
{
  g_autofree char *text = g_strdup_printf ("<rules version='1' name='Test'>%s</rules>", body);
  g_autoptr (GError) error = NULL;
  SvlRules *rules = svl_rules_parse (svl_text (text), "rules.xml", &error);

  g_assert_no_error (error);
  return rules;
}

SvlReferences *
test_analyse (const char *save, const char *rules)
{
  g_autofree char *text = g_strdelimit (g_strdup (save), "'", '"');
  g_autoptr (SvlDocument) document = test_parse (text);
  g_autoptr (SvlRules) parsed = rules ? test_parse_rules (rules) : NULL;

  return svl_references_new (document, parsed, NULL, NULL);
}

char *
test_dup_links (const SvlReferences *references)
{
  const SvlDocument *document = svl_references_get_document (references);
  const SvlEntity *entities = svl_references_get_entities (references, NULL);
  guint32 count;
  const SvlReference *all = svl_references_get_all (references, &count);
  GString *links = g_string_new (NULL);

  for (guint32 i = 0; i < count; i++) {
    g_string_append (links, i > 0 ? " " : "");
    svl_node_append_path (document, all[i].node, links);
    g_string_append_c (links, '>');
    if (all[i].target != SVL_NO_INDEX)
      svl_node_append_path (document, entities[all[i].target].node, links);
  }
  return g_string_free (links, FALSE);
}
