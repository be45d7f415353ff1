#include <saveloupe/error.h>

#include "inspect/references/corrections.h"
#include "inspect/references/problems.h"
#include "inspect/rules/library.h"
#include "inspect/rules/rules-file.h"
#include "support/documents.h"
#include "support/links.h"
#include "support/scratch.h"

#define UNITS "{'units': [{'id': 1, 'foe': 2}, {'id': 2, 'foe': 7}], 'unitId': 1}"

static void
test_errors_give_the_line_and_the_cause (void)
{
  static const char *const cases[][2] = {
    { "<rules version='1'>\n\n<refrence path='/a'/></rules>",
      "r.xml:3: There is no rule called <refrence>" },
    { "<rules version='1'>\n<id/></rules>", "r.xml:2: <id> needs the attribute “path”" },
    { "<rules version='1'>\n<id path='/a' until=':'/></rules>",
      "r.xml:2: <id> has no attribute “until”" },
    { "<rules version='1'>\n<id path='/a' spaec='x'/></rules>",
      "r.xml:2: <id> has no attribute “spaec”" },
    { "<rules version='1'>\n<id path='/a'><id path='/b'/></id></rules>",
      "r.xml:2: <id> cannot hold" },
    { "<rules version='1'>\n<plain path='a[~'/></rules>", "r.xml:2: " },
    { "<rules version='1'>\n<allow finding='all' path='/a'/></rules>",
      "r.xml:2: “all” is not one of" },
    { "<rules version='1'>\n<section name='a' path='/a' phase='late'/></rules>",
      "r.xml:2: “late”" },
    { "<rules version='1' infer='maybe'/>", "r.xml:1: “maybe”" },
    { "<rules version='1'>\n<id path='/a'>\n</rules>", "r.xml:3: " },
    { "<rules/>", "r.xml:1: <rules> needs a version" },
    { "<rules version='2'/>", "r.xml:1: These rules are version 2" },
    { "<world version='1'/>", "r.xml:1: This is not a rules file" },
    { "", "The file is empty" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GError) error = NULL;

    g_assert_null (svl_rules_parse (svl_text (cases[i][0]), "r.xml", &error));
    test_assert_contains (error->message, cases[i][1]);
  }
}

static void
test_the_kept_file_is_written_back_as_it_is (void)
{
  const char *path = test_fixture ("formats/rules-1.xml");
  g_autoptr (SvlRules) rules = svl_rules_read (path, NULL);
  g_autoptr (GString) written = g_string_new (NULL);
  g_autofree char *kept = test_read (path);
  g_autofree char *text = svl_rules_dup_text (rules);

  /* The kept file has the other spelling of an ampersand. */
  g_string_replace (g_string_assign (written, text), "&amp;", "&#38;", 0);
  g_assert_cmpuint (svl_rules_get_count (rules), ==, 10);
  g_assert_cmpstr (written->str, ==, kept);
}

static void
test_reads_what_windows_saves (void)
{
  gsize length;
  g_autofree char *wide =
    g_convert ("\uFEFF<rules version='1' name='Café'>\r\n<ID Path='/a'/>\r\n</rules>", -1,
               "UTF-16LE", "UTF-8", NULL, &length, NULL);
  g_autoptr (SvlRules) rules = svl_rules_parse ((SvlText){ wide, length }, "r.xml", NULL);

  g_assert_cmpstr (svl_rules_get_name (rules), ==, "Café");
  g_assert_cmpint (svl_rules_get (rules, 0)->kind, ==, SVL_RULE_ID);
}

static void
test_correct_or_replace_inference (void)
{
  static const char *const cases[][3] = {
    { UNITS, "", "/unitId>/units/0" },
    { UNITS, "<plain path='/unitId'/>", "" },
    { UNITS, "<reference path='//foe'/><plain path='//*'/>", "/units/0/foe> /units/1/foe>" },
    { UNITS, "<reference path='//foe' none='5|7'/>", "/units/0/foe>/units/1 /unitId>/units/0" },
    { "{'a': [{'n': 1}], 'b': [{'n': 1}], 'to': '1/left'}",
      "<id path='/a/*/n' space='a'/><id path='/b/*/n' space='b'/><reference path='/to' space='b' until='/'/>",
      "/to>/b/0" },
    { "<s><f><x/></f><f><n>1</n></f><to>F0</to><to>F1</to><to>F2</to></s>",
      "<id path='/s/f/n' prefix='F' omitted='0'/>", "/s/to[1]>/s/f[1] /s/to[2]>/s/f[2] /s/to[3]>" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (SvlReferences) references = test_analyse (cases[i][0], cases[i][1]);

    test_assert_links (references, cases[i][2]);
  }
}

static void
test_inference_can_be_turned_off (void)
{
  g_autoptr (SvlDocument) document =
    test_parse ("<s><u id='u:1' a='u:1'><v b='u:1' c='u:1'/></u></s>");
  g_autoptr (SvlRules) rules = svl_rules_parse (
    svl_text (
      "<rules version='1' infer='false'><id path='//@id'/><reference path='//@b'/></rules>"),
    "r.xml", NULL);
  g_autoptr (SvlReferences) references = svl_references_new (document, rules, NULL, NULL);

  test_assert_links (references, "/s/u/v/@b>/s/u");
}

static void
test_allow_silences_only_its_own_findings (void)
{
  g_autoptr (SvlReferences) references = test_analyse (
    "<s><u id='u:1' n=''/><log><x>u:8</x><x>u:9</x></log><to>u:7</to></s>",
    "<allow finding='dangling' path='/s/log'/><allow finding='duplicate-id' path='/s/to'/>");
  g_autoptr (GPtrArray) groups = svl_references_list_problems (references, SVL_PROBLEM_DANGLING);

  g_assert_cmpuint (groups->len, ==, 2);
  g_assert_cmpuint (svl_problems_count (groups, TRUE), ==, 3);
  g_assert_cmpuint (svl_problems_count (groups, FALSE), ==, 1);
}

static void
test_named_sections_push_the_others_aside (void)
{
  g_autoptr (SvlDocument) document =
    test_parse ("<s><a><b/><c/><c/></a><d>11111</d><e>22222</e></s>");
  g_autoptr (SvlRules) rules = test_parse_rules (
    "<section name='Sea' path='/s/a/c' phase='level'/><section name='Again' path='/s/a'/>"
    "<section name='Gone' path='/s/z'/>");
  g_autoptr (GPtrArray) sections = svl_rules_find_sections (rules, document);
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < sections->len; i++)
    g_string_append_printf (names, "%s ", ((SvlSection *) sections->pdata[i])->name);
  g_assert_cmpstr (names->str, ==, "b Sea d e ");
  g_assert_cmpstr (svl_rules_get_phase (rules, sections->pdata[1]), ==, "level");
}

static void
test_a_label_is_the_first_value_that_is_there (void)
{
  g_autoptr (SvlDocument) document =
    test_parse ("<s><p id='1'><n><nick/><first>Ada</first></n></p><p id='2'/></s>");
  g_autoptr (SvlRules) rules = test_parse_rules ("<label path='//p' from='x/y|n/nick|n/first'/>");
  g_autofree char *ruled = svl_rules_dup_label (rules, document, test_find (document, "/s/p[1]"));
  g_autofree char *guessed = svl_rules_dup_label (rules, document, test_find (document, "/s/p[2]"));

  g_assert_cmpstr (ruled, ==, "Ada");
  g_assert_cmpstr (guessed, ==, "2");
}

static void
test_a_label_joins_all_that_a_pattern_finds (void)
{
  g_autoptr (SvlDocument) document =
    test_parse ("<s><p><n><w>Far</w><x><w k='1'>-</w><w>Isle</w></x></n></p></s>");
  g_autoptr (SvlRules) rules = test_parse_rules ("<label path='//p' from='m//w|n//w[not(@k)]'/>");
  g_autofree char *label = svl_rules_dup_label (rules, document, test_find (document, "/s/p"));

  g_assert_cmpstr (label, ==, "Far Isle");
}

static SvlReferences *
analyse_with_shipped_rules (const char *text)
{
  g_autoptr (SvlSaveFile) file = test_open (test_write ("save", text));
  g_autoptr (SvlRules) rules = svl_rules_find_for (svl_save_file_get_document (file), NULL);

  return svl_references_new (svl_save_file_get_document (file), rules, NULL, NULL);
}

static void
test_a_stellaris_fleet_has_a_name_ships_and_an_owner (void)
{
  g_autoptr (SvlReferences) references = analyse_with_shipped_rules (
    "version=\"3.7\"\nspecies_db={\n}\ngalactic_object={\n}\nplanets={\n planet={\n }\n}\n"
    "fleet={\n 0={\n name={ key=\"%SEQ%\" variables={ { key=\"fmt\" value={ key=\"Watch\" } }"
    " { key=\"num\" value={ key=\"2\" } } } }\n ships={ 1 }\n }\n}\n"
    "ships={\n 0=none\n 1={\n fleet=0\n leader=4294967295\n }\n}\n"
    "country={\n 0={\n fleets_manager={ owned_fleets={ { fleet=0 } } }\n }\n}\n");
  g_autofree char *label = svl_references_dup_label (references, 0);

  g_assert_cmpstr (label, ==, "Watch 2");
  test_assert_links (references, "/fleet/0/ships/0>/ships/1 /ships/1/fleet>/fleet/0 "
                                 "/country/0/fleets_manager/owned_fleets/0/fleet>/fleet/0");
}

static void
test_a_kerbal_part_is_attached_by_position (void)
{
  g_autoptr (SvlReferences) references = analyse_with_shipped_rules (
    "GAME\n{\nFLIGHTSTATE\n{\nVESSEL\n{\nPART\n{\nuid = 71\nattN = top, 1\nsrfN = , -1\n}\nPART\n{\nuid = 72\n}\n}\n}\n}\n");

  test_assert_links (references,
                     "/GAME/FLIGHTSTATE/VESSEL/PART~41/attN>/GAME/FLIGHTSTATE/VESSEL/PART~42");
}

static void
test_every_shipped_file_is_valid_and_found_by_content (void)
{
  const char *folder = test_data ("rules");
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  g_autoptr (SvlDocument) save =
    test_parse ("<SaveGame><player><UniqueMultiplayerID/></player></SaveGame>");
  g_autoptr (SvlDocument) other = test_parse ("<SaveGame><player/></SaveGame>");
  g_autoptr (SvlRules) found = svl_rules_find_for (save, NULL);
  const char *name;

  while ((name = g_dir_read_name (dir))) {
    g_autofree char *path = g_build_filename (folder, name, NULL);
    g_autofree char *resource = g_strconcat ("/org/saveloupe/rules/", name, NULL);
    g_autoptr (GError) error = NULL;
    g_autoptr (SvlRules) rules = svl_rules_read (path, &error);

    g_assert_no_error (error);
    g_assert_cmpint (svl_rules_get (rules, 0)->kind, ==, SVL_RULE_MATCH);
    g_assert_true (g_resources_get_info (resource, 0, NULL, NULL, NULL));
  }
  g_assert_cmpstr (svl_rules_get_name (found), ==, "Stardew Valley");
  g_assert_null (svl_rules_find_for (other, NULL));
}

static void
test_a_kept_correction_is_found_next_time (void)
{
  g_autoptr (SvlReferences) before = test_analyse (UNITS, NULL);
  SvlDocument *document = svl_references_get_document (before);
  g_autoptr (SvlRules) empty = svl_rules_new_for (document, "../Skirmish");
  g_autoptr (SvlRules) corrected = NULL;
  g_autoptr (SvlRules) found = NULL;
  g_autoptr (SvlReferences) after = NULL;
  g_autofree char *pattern = NULL;
  g_autofree char *first_path = svl_rules_keep (empty, NULL);
  g_autofree char *path = NULL;
  SvlRule rule;

  g_assert_true (svl_references_draft_rule (before, test_find (document, "/units/1/foe"),
                                            SVL_FIELD_REFERENCE, &rule, &pattern));
  corrected = svl_rules_new_with (empty, &rule, NULL);
  path = svl_rules_keep (corrected, NULL);
  g_assert_cmpstr (path, ==, first_path);
  test_assert_contains (path, "saveloupe" G_DIR_SEPARATOR_S "rules");

  found = svl_rules_find_for (document, NULL);
  after = svl_references_new (document, found, NULL, NULL);
  test_assert_links (after, "/units/0/foe>/units/1 /units/1/foe> /unitId>/units/0");
}

static void
test_a_bad_file_of_the_users_is_only_a_warning (void)
{
  g_autoptr (SvlDocument) document = test_parse ("<s><a/></s>");
  g_autoptr (SvlRules) rules = svl_rules_new_for (document, "a");
  g_autofree char *path = svl_rules_keep (rules, NULL);
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);

  g_assert_true (g_file_set_contents (path, "<rules", -1, NULL));
  g_assert_null (svl_rules_find_for (document, warnings));
  test_assert_contains ((const char *) warnings->pdata[0], "a.xml:1");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/rules/errors-give-the-line-and-the-cause",
                   test_errors_give_the_line_and_the_cause);
  g_test_add_func ("/rules/the-kept-file-is-written-back-as-it-is",
                   test_the_kept_file_is_written_back_as_it_is);
  g_test_add_func ("/rules/reads-what-windows-saves", test_reads_what_windows_saves);
  g_test_add_func ("/rules/correct-or-replace-inference", test_correct_or_replace_inference);
  g_test_add_func ("/rules/inference-can-be-turned-off", test_inference_can_be_turned_off);
  g_test_add_func ("/rules/allow-silences-only-its-own-findings",
                   test_allow_silences_only_its_own_findings);
  g_test_add_func ("/rules/named-sections-push-the-others-aside",
                   test_named_sections_push_the_others_aside);
  g_test_add_func ("/rules/a-label-is-the-first-value-that-is-there",
                   test_a_label_is_the_first_value_that_is_there);
  g_test_add_func ("/rules/a-label-joins-all-that-a-pattern-finds",
                   test_a_label_joins_all_that_a_pattern_finds);
  g_test_add_func ("/rules/a-stellaris-fleet-has-a-name-ships-and-an-owner",
                   test_a_stellaris_fleet_has_a_name_ships_and_an_owner);
  g_test_add_func ("/rules/a-kerbal-part-is-attached-by-position",
                   test_a_kerbal_part_is_attached_by_position);
  g_test_add_func ("/rules/every-shipped-file-is-valid-and-found-by-content",
                   test_every_shipped_file_is_valid_and_found_by_content);
  g_test_add_func ("/rules/a-kept-correction-is-found-next-time",
                   test_a_kept_correction_is_found_next_time);
  g_test_add_func ("/rules/a-bad-file-of-the-users-is-only-a-warning",
                   test_a_bad_file_of_the_users_is_only_a_warning);
  return g_test_run ();
}
