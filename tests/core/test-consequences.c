#include "formats/parser.h"
#include "inspect/formats/tools-catalogue.h"
#include "inspect/patches/clearing.h"
#include "inspect/references/consequences.h"
#include "inspect/references/orphans.h"
#include "inspect/references/positions.h"
#include "inspect/references/renewing.h"
#include "support/documents.h"
#include "support/links.h"
#include "support/scratch.h"

#define CREW                                                                                       \
  "<s><t><id>Cook1</id><pal>Obj_Mate2</pal><pot><id>Kettle3</id><by>Obj_Cook1</by></pot></t>"      \
  "<t><id>Mate2</id><pal>Obj_Cook1</pal></t><wants>Obj_Kettle3</wants></s>"

static SvlNode
find (const SvlReferences *references, const char *path)
{
  return test_find (svl_references_get_document (references), path);
}

static guint
count_orphans (const SvlReferences *references, const char *path)
{
  SvlDocument *document = svl_references_get_document (references);
  g_autoptr (SvlEdit) edit = svl_edit_new (document);
  g_autoptr (GArray) orphans = NULL;

  g_assert_true (svl_edit_remove (edit, find (references, path), NULL));
  orphans = svl_references_find_stranded (references, document, svl_edit_get_draft (edit));
  return orphans->len;
}

static void
test_removal_orphans_only_what_stays_behind (void)
{
  g_autoptr (SvlReferences) references = test_analyse (CREW, NULL);

  g_assert_cmpuint (count_orphans (references, "/s/t[1]"), ==, 2);
  g_assert_cmpuint (count_orphans (references, "/s/t[2]/id"), ==, 1);
  g_assert_cmpuint (count_orphans (references, "/s/wants"), ==, 0);
}

static void
test_a_duplicate_stands_in_for_what_is_removed (void)
{
  g_autoptr (SvlReferences) references = test_analyse (
    "<s><u id='u:1' n=''/><u id='u:2' n=''/><u id='u:1' n=''/><to>u:1</to></s>", NULL);

  g_assert_cmpuint (count_orphans (references, "/s/u[1]"), ==, 0);
}

static void
test_positions_follow_when_an_earlier_record_is_removed (void)
{
  g_autoptr (SvlReferences) references = test_analyse (
    "<s><v to='0 1 2'><p/><p/><p/></v><v to='2'><p/><p/><p/></v></s>",
    "<id path='//p' from='position' within='//v' space='p'/><reference path='//@to' match='\\d+' none='-1' space='p'/>");
  SvlDocument *document = svl_references_get_document (references);
  g_autoptr (SvlEdit) edit = svl_edit_new (document);
  g_autoptr (GArray) cleared = g_array_new (FALSE, FALSE, sizeof (SvlNode));
  g_autoptr (GArray) stranded = NULL;

  g_assert_true (svl_edit_remove (edit, find (references, "/s/v[1]/p[2]"), NULL));
  stranded = svl_references_find_stranded (references, document, svl_edit_get_draft (edit));
  g_assert_true (svl_references_clear (references, stranded, edit, cleared, NULL));
  test_assert_value (svl_edit_get_draft (edit), "/s/v[1]/@to", "0 -1 1");
  test_assert_value (svl_edit_get_draft (edit), "/s/v[2]/@to", "2");
}

static void
test_a_field_outlives_its_last_target (void)
{
  g_autoptr (SvlReferences) before =
    test_analyse ("{'units': [{'id': 1, 'n': 0}, {'id': 2, 'n': 0}], 'unitId': 2}", NULL);
  g_autoptr (SvlEdit) edit = svl_edit_new (svl_references_get_document (before));
  g_autoptr (SvlDocument) revision = NULL;
  g_autoptr (SvlReferences) after = NULL;

  g_assert_true (svl_edit_remove (edit, find (before, "/units/1"), NULL));
  revision = svl_edit_commit (edit);
  after = svl_references_new_revised (before, revision, NULL, NULL);
  test_assert_links (after, "/unitId>");
}

static void
test_references_follow_a_new_id (void)
{
  g_autoptr (SvlReferences) before = test_analyse (CREW, NULL);
  g_autoptr (SvlDocument) revision = svl_references_change_id (
    before, svl_references_find_id_owner (before, find (before, "/s/t[1]/id")), "Chef9",
    SVL_SET_KEEP_TYPE, NULL);
  g_autoptr (SvlReferences) after = svl_references_new_revised (before, revision, NULL, NULL);
  g_autofree char *links = test_dup_links (before);

  test_assert_value (revision, "/s/t[2]/pal", "Obj_Chef9");
  test_assert_links (after, links);
}

static void
test_a_copy_refers_to_its_own_parts (void)
{
  g_autoptr (SvlReferences) references = test_analyse (CREW, NULL);
  SvlRenewed done;
  g_autoptr (SvlDocument) revision =
    svl_references_duplicate (references, find (references, "/s/t[1]"), &done, NULL);

  g_assert_cmpuint (done.n_ids, ==, 2);
  test_assert_value (revision, "/s/t[2]/id", "Cook4");
  test_assert_value (revision, "/s/t[2]/pot/id", "Kettle5");
  test_assert_value (revision, "/s/t[2]/pot/by", "Obj_Cook4");
  test_assert_value (revision, "/s/t[2]/pal", "Obj_Mate2");
  test_assert_value (revision, "/s/t[1]/pot/by", "Obj_Cook1");
}

static void
test_fresh_ids_keep_their_style (void)
{
  static const char *const cases[][2] = {
    { "7", "^8$" },
    { "-7", "^8$" },
    { "'unit:12'", "^unit:13$" },
    { "'door_007'", "^door_008$" },
    { "-9223372036854000001", "^-9223372036854\\d{6}$" },
    { "'0B1C7A52-91D4-4C6E-8A31-5F2E7D90AA01'", "^[0-9A-F-]{36}$" },
    { "'0b1c7a5291d44c6e8a315f2e7d90aa01'", "^[0-9a-f]{32}$" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *save = g_strdup_printf ("[{'id': %s, 'n': 1}]", cases[i][0]);
    g_autoptr (SvlReferences) before = test_analyse (save, NULL);
    SvlRenewed done;
    g_autoptr (SvlDocument) revision =
      svl_references_duplicate (before, find (before, "/0"), &done, NULL);
    g_autofree char *id = svl_node_dup_value (revision, test_find (revision, "/1/id"));

    g_assert_true (g_regex_match_simple (cases[i][1], id, 0, 0));
    g_assert_null (strstr (cases[i][0], id));
    g_assert_cmpint (svl_node_get_kind (revision, test_find (revision, "/1/id")), ==,
                     svl_node_get_kind (revision, test_find (revision, "/0/id")));
  }
}

static void
test_a_copy_does_not_adopt_what_dangles (void)
{
  g_autoptr (SvlReferences) before = test_analyse ("<s><u id='u:1' n=''/><to>u:2</to></s>", NULL);
  SvlRenewed done;
  g_autoptr (SvlDocument) revision =
    svl_references_duplicate (before, find (before, "/s/u"), &done, NULL);

  test_assert_value (revision, "/s/u[2]/@id", "u:3");
}

#define PACKED "<reference path='//unitIds' match='\\d+'/>"
#define COUNTED                                                                                    \
  "{'nextUnitId': 9, 'units': [{'id': 1, 'me': {'unitId': 1}, 'unitIds': '1,2,1'},"                \
  " {'id': 2, 'me': {'unitId': 1}, 'unitIds': '7,2,8'}]}"

static void
test_a_copy_takes_its_id_from_the_counter (void)
{
  g_autoptr (SvlReferences) references = test_analyse (COUNTED, PACKED);
  SvlRenewed done;
  g_autoptr (SvlDocument) revision =
    svl_references_duplicate (references, find (references, "/units/0"), &done, NULL);

  test_assert_value (revision, "/units/1/id", "9");
  test_assert_value (revision, "/units/1/unitIds", "9,2,9");
  test_assert_value (revision, "/nextUnitId", "10");
}

static SvlDocument *
paste (const SvlReferences *references, const char *source, guint *n_ids)
{
  SvlPasting pasting = { find (references, "/units"), TRUE, svl_text (source) };
  g_autoptr (GError) error = NULL;
  SvlRenewed done;
  SvlDocument *revision = svl_references_paste (references, &pasting, &done, NULL, &error);

  g_assert_no_error (error);
  *n_ids = done.n_ids;
  return revision;
}

static void
test_pasting_renews_only_the_ids_that_are_taken (void)
{
  g_autoptr (SvlReferences) references = test_analyse (COUNTED, PACKED);
  guint n_ids[2];
  g_autoptr (SvlDocument) clashing =
    paste (references, "{\"id\": 2, \"unitIds\": \"1,2\"}", &n_ids[0]);
  g_autoptr (SvlDocument) foreign = paste (references, "{\"id\": 40}", &n_ids[1]);

  g_assert_cmpuint (n_ids[0], ==, 1);
  test_assert_value (clashing, "/units/2/id", "9");
  test_assert_value (clashing, "/units/2/unitIds", "1,9");
  test_assert_value (clashing, "/units/1/id", "2");
  g_assert_cmpuint (n_ids[1], ==, 0);
  test_assert_value (foreign, "/units/2/id", "40");
  test_assert_value (foreign, "/nextUnitId", "41");
}

static void
test_mends_the_dangling_parts_of_a_packed_list (void)
{
  g_autoptr (SvlReferences) references = test_analyse (COUNTED, PACKED);
  SvlNode root = find (references, "/");
  g_autoptr (GArray) nodes = g_array_append_val (g_array_new (FALSE, FALSE, sizeof root), root);
  g_autoptr (GArray) dangling = svl_references_list_dangling (references, nodes);
  g_autoptr (SvlEdit) clearing = svl_edit_new (svl_references_get_document (references));
  g_autoptr (SvlEdit) retargeting = svl_edit_new (svl_references_get_document (references));

  g_assert_true (svl_references_clear (references, dangling, clearing, nodes, NULL));
  test_assert_value (svl_edit_get_draft (clearing), "/units/1/unitIds", "2");
  g_assert_true (svl_references_retarget (references, dangling, 0, retargeting, nodes, NULL));
  test_assert_value (svl_edit_get_draft (retargeting), "/units/1/unitIds", "1,2,1");
}

static SvlDocument *
duplicate (const SvlReferences *references, const char *path)
{
  g_autoptr (GError) error = NULL;
  SvlRenewed done;
  SvlDocument *revision =
    svl_references_duplicate (references, find (references, path), &done, &error);

  g_assert_no_error (error);
  return revision;
}

#define KEYED_RULES                                                                                \
  "<id path='//units/*' from='key' space='u'/><reference path='//me' space='u'/>"                  \
  "<counter path='//last' holds='last' space='u'/>"

static void
test_a_copy_gets_a_fresh_key_in_any_format (void)
{
  static const char *const saves[][2] = {
    { "json", "{\"last\": 7, \"units\": {\"7\": {\"me\": 7}, \"8\": null}}" },
    { "paradox", "last=7\nunits={\n\t7={\n\t\tme=7\n\t}\n\t8=none\n}\n" },
    { "yaml", "last: 7\nunits:\n  7:\n    me: 7\n  8: null\n" },
    { "lua", "return { last = 7, units = { [7] = { me = 7 }, [8] = 'none' } }" },
  };
  g_autoptr (SvlRules) rules = test_parse_rules (KEYED_RULES);

  for (gsize i = 0; i < G_N_ELEMENTS (saves); i++) {
    g_autoptr (SvlDocument) document =
      svl_parse_as (svl_find_format (saves[i][0]), svl_text (saves[i][1]), NULL);
    g_autoptr (SvlReferences) references = svl_references_new (document, rules, NULL, NULL);
    g_autoptr (SvlDocument) revision = duplicate (references, "/units/7");

    test_assert_value (revision, "/units/7/me", "7");
    test_assert_value (revision, "/units/9/me", "9");
    test_assert_value (revision, "/last", "9");
  }
}

static void
test_keys_within_a_copy_are_renewed (void)
{
  g_autoptr (SvlReferences) references =
    test_analyse ("<s><w><units><u1><me>u1</me></u1></units></w><last>1</last></s>", KEYED_RULES);
  g_autoptr (SvlDocument) revision = duplicate (references, "/s/w");

  test_assert_value (revision, "/s/w[1]/units/u1/me", "u1");
  test_assert_value (revision, "/s/w[2]/units/u2/me", "u2");
}

static void
test_a_pasted_key_that_is_taken_is_renewed (void)
{
  g_autoptr (SvlReferences) references =
    test_analyse ("{'last': 7, 'units': {'7': {'me': 7}}}", KEYED_RULES);
  guint n_ids;
  g_autoptr (SvlDocument) revision = paste (references, "\"7\": {\"me\": 7}", &n_ids);

  g_assert_cmpuint (n_ids, ==, 1);
  test_assert_value (revision, "/units/7/me", "7");
  test_assert_value (revision, "/units/8/me", "8");
  test_assert_value (revision, "/last", "8");
}

static void
test_a_key_that_repeats_the_id_stays_equal_to_it (void)
{
  g_autoptr (SvlReferences) references = test_analyse (
    "{'nextUnitId': 20, 'units': {'7': {'id': 7, 'hp': 1}, '9': {'id': 9, 'hp': 1}}}", NULL);
  guint n_ids;
  g_autoptr (SvlDocument) copied = duplicate (references, "/units/7");
  g_autoptr (SvlDocument) pasted = paste (references, "\"7\": {\"id\": 7, \"hp\": 2}", &n_ids);

  test_assert_value (copied, "/units/20/id", "20");
  test_assert_value (pasted, "/units/20/id", "20");
  test_assert_value (pasted, "/nextUnitId", "21");
}

static void
test_a_counter_makes_ids_of_keys (void)
{
  g_autoptr (SvlReferences) references = test_analyse (
    "{'nextUnitId': 20, 'units': {'7': {'hp': 1}, '9': {'hp': 2}}, 'huts': [{'id': 20, 'n': 0}]}",
    NULL);
  g_autoptr (SvlDocument) revision = duplicate (references, "/units/9");

  test_assert_value (revision, "/units/20/hp", "2");
  test_assert_value (revision, "/nextUnitId", "21");
}

static void
test_references_in_keys_follow_and_are_cleared (void)
{
  g_autoptr (SvlReferences) references =
    test_analyse ("{'units': [{'id': 1, 'foes': {'2': 1}}, {'id': 2, 'foes': {'1': 2, '5': 1}}]}",
                  "<id path='//id' space='u'/><reference path='//foes/*' from='key' space='u'/>"
                  "<reference path='//foes/*' space='u'/>");
  g_autoptr (SvlDocument) changed =
    svl_references_change_id (references, 0, "3", SVL_SET_KEEP_TYPE, NULL);
  SvlNode root = find (references, "/");
  g_autoptr (GArray) nodes = g_array_append_val (g_array_new (FALSE, FALSE, sizeof root), root);
  g_autoptr (GArray) dangling = svl_references_list_dangling (references, nodes);
  g_autoptr (SvlEdit) edit = svl_edit_new (svl_references_get_document (references));

  test_assert_value (changed, "/units/0/foes/2", "3");
  test_assert_value (changed, "/units/1/foes/3", "2");
  g_assert_true (svl_references_clear (references, dangling, edit, nodes, NULL));
  g_assert_cmpuint (
    svl_node_get_n_children (svl_edit_get_draft (edit), find (references, "/units/1/foes")), ==, 1);
}

#define POSITIONS                                                                                  \
  "<id path='//p' from='position' within='//v' space='p'/>"                                        \
  "<reference path='//@to' match='\\d+' space='p'/>"
#define VESSELS "<s><v to='0 1 2'><p/><p to='1 2 0'/><p/></v><v to='1'><p/><p/></v></s>"

static void
test_positions_keep_their_targets_when_a_record_is_added (void)
{
  g_autoptr (SvlReferences) references = test_analyse (VESSELS, POSITIONS);
  SvlPasting pasting = { find (references, "/s/v[1]/p[1]"), FALSE, svl_text ("<p to='0 2'/>") };
  SvlRenewed done;
  g_autoptr (SvlDocument) copied = duplicate (references, "/s/v[1]/p[2]");
  g_autoptr (SvlDocument) whole = duplicate (references, "/s/v[1]");
  g_autoptr (SvlDocument) pasted = svl_references_paste (references, &pasting, &done, NULL, NULL);

  test_assert_value (copied, "/s/v[1]/@to", "0 1 3");
  test_assert_value (copied, "/s/v[1]/p[2]/@to", "1 3 0");
  test_assert_value (copied, "/s/v[1]/p[3]/@to", "2 3 0");
  test_assert_value (copied, "/s/v[2]/@to", "1");
  test_assert_value (whole, "/s/v[2]/@to", "0 1 2");

  test_assert_value (pasted, "/s/v[1]/@to", "0 2 3");
  test_assert_value (pasted, "/s/v[1]/p[2]/@to", "0 3");
  test_assert_value (pasted, "/s/v[2]/@to", "1");
  g_assert_cmpuint (done.n_positions, ==, 5);
}

static void
test_counts_the_positions_that_an_edit_misleads (void)
{
  g_autoptr (SvlReferences) before = test_analyse (VESSELS, POSITIONS);
  g_autoptr (SvlEdit) edit = svl_edit_new (svl_references_get_document (before));
  g_autoptr (SvlDocument) renumbered = duplicate (before, "/s/v[1]/p[2]");
  g_autoptr (SvlDocument) careless = NULL;
  g_autoptr (SvlReferences) right = svl_references_new_revised (before, renumbered, NULL, NULL);
  g_autoptr (SvlReferences) wrong = NULL;

  svl_edit_duplicate (edit, find (before, "/s/v[1]/p[2]"), NULL);
  careless = svl_edit_commit (edit);
  wrong = svl_references_new_revised (before, careless, NULL, NULL);
  g_assert_cmpuint (svl_references_count_misled (before, right), ==, 0);
  g_assert_cmpuint (svl_references_count_misled (before, wrong), ==, 2);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/consequences/removal-orphans-only-what-stays-behind",
                   test_removal_orphans_only_what_stays_behind);
  g_test_add_func ("/consequences/a-duplicate-stands-in-for-what-is-removed",
                   test_a_duplicate_stands_in_for_what_is_removed);
  g_test_add_func ("/consequences/a-field-outlives-its-last-target",
                   test_a_field_outlives_its_last_target);
  g_test_add_func ("/consequences/references-follow-a-new-id", test_references_follow_a_new_id);
  g_test_add_func ("/consequences/a-copy-refers-to-its-own-parts",
                   test_a_copy_refers_to_its_own_parts);
  g_test_add_func ("/consequences/fresh-ids-keep-their-style", test_fresh_ids_keep_their_style);
  g_test_add_func ("/consequences/a-copy-does-not-adopt-what-dangles",
                   test_a_copy_does_not_adopt_what_dangles);
  g_test_add_func ("/consequences/a-copy-takes-its-id-from-the-counter",
                   test_a_copy_takes_its_id_from_the_counter);
  g_test_add_func ("/consequences/pasting-renews-only-the-ids-that-are-taken",
                   test_pasting_renews_only_the_ids_that_are_taken);
  g_test_add_func ("/consequences/mends-the-dangling-parts-of-a-packed-list",
                   test_mends_the_dangling_parts_of_a_packed_list);
  g_test_add_func ("/consequences/positions-follow-when-an-earlier-record-is-removed",
                   test_positions_follow_when_an_earlier_record_is_removed);
  g_test_add_func ("/consequences/a-copy-gets-a-fresh-key-in-any-format",
                   test_a_copy_gets_a_fresh_key_in_any_format);
  g_test_add_func ("/consequences/keys-within-a-copy-are-renewed",
                   test_keys_within_a_copy_are_renewed);
  g_test_add_func ("/consequences/a-pasted-key-that-is-taken-is-renewed",
                   test_a_pasted_key_that_is_taken_is_renewed);
  g_test_add_func ("/consequences/a-key-that-repeats-the-id-stays-equal-to-it",
                   test_a_key_that_repeats_the_id_stays_equal_to_it);
  g_test_add_func ("/consequences/a-counter-makes-ids-of-keys", test_a_counter_makes_ids_of_keys);
  g_test_add_func ("/consequences/references-in-keys-follow-and-are-cleared",
                   test_references_in_keys_follow_and_are_cleared);
  g_test_add_func ("/consequences/positions-keep-their-targets-when-a-record-is-added",
                   test_positions_keep_their_targets_when_a_record_is_added);
  g_test_add_func ("/consequences/counts-the-positions-that-an-edit-misleads",
                   test_counts_the_positions_that_an_edit_misleads);
  return g_test_run ();
}
