#include "base/limits.h"
#include "support/cancelling.h"
#include "support/documents.h"
#include "support/links.h"
#include "support/sample-save.h"
#include "support/scratch.h"

#define GUID_A "0b1c7a52-91d4-4c6e-8a31-5f2e7d90aa01"
#define GUID_B "7e44c0de-2b6f-49a8-b1c3-08d9e6f5bb02"
#define GUID_GONE "c3a9f1e7-55d0-4e2b-9c74-6b1a2d8ecc03"
#define BUILD                                                                                      \
  "'a': 0, 'b': 0, 'c': 0, 'd': 0, 'e': 0, 'f': 0, 'g': 0, 'h': 0, 'i': 0, 'j': 0, 'k': 0"
#define THREE_UNITS "'units': [{'id': 1, 'hp': 9}, {'id': 2, 'hp': 9}, {'id': 3, 'hp': 9}]"

typedef struct {
  const char *name;
  const char *save;
  const char *links;
} Case;

/* clang-format off */
static const Case cases[] = {
  { "guids-and-their-suffixes",
    "{'e': [{'Id': '" GUID_A "', 'home': '" GUID_B ":Bed'}, {'Id': '" GUID_B "', 'home': '" GUID_GONE "'}]}",
    "/e/0/home>/e/1 /e/1/home>" },
  { "guids-of-assets-are-not-links",
    "{'e': [{'Id': '" GUID_A "', 'mesh': '" GUID_GONE "'}]}", "" },
  { "typed-ids-are-declared-by-their-own-tag",
    "<s><plan id='unit:1' a='' b='' c=''/><unit id='unit:1' at='unit:9'/></s>",
    "/s/plan/@id>/s/unit /s/unit/@at>" },
  { "the-richest-holder-declares",
    "{'marks': [{'id': '" GUID_A "', 'n': 1}], 'ships': [{'id': '" GUID_A "', 'x': 1, 'y': 2}]}",
    "/marks/0/id>/ships/0" },
  { "prefixed-ids",
    "<s><t><id>Human1</id><foe>Obj_Wolf22</foe></t><t><id>Wolf22</id><foe>Obj_Elk3</foe></t></s>",
    "/s/t[1]/foe>/s/t[2] /s/t[2]/foe>" },
  { "a-prefix-names-a-list-of-numbers",
    "{'clans': [{'id': 1, 'n': 0}, {'id': 2, 'n': 0}], 'ally': 'Clan_2', 'icon': 'Badge_2'}",
    "/ally>/clans/1" },
  { "a-class-name-with-the-prefix-is-no-link",
    "<s><t><id>Human1</id><foe>Obj_Human1</foe><class>Obj_Base</class></t></s>", "/s/t/foe>/s/t" },
  { "dollar-refs-may-point-forward",
    "{'$id': '1', 'a': {'$ref': '2'}, 'b': {'$id': '2', 'n': 1}, 'c': {'$ref': '7'}, 'linkRef': 2}",
    "/a/$ref>/b /c/$ref>" },
  { "relative-paths",
    "<s><a/><a><b/></a><c reference='../a[2]/b'/><d reference='..'/><e reference='../a[3]'/></s>",
    "/s/c/@reference>/s/a[2]/b /s/d/@reference>/s /s/e/@reference>" },
  { "absolute-paths", "<s><a/><c reference='/s/a'/></s>", "/s/c/@reference>/s/a" },
  { "json-pointers", "{'a/b': [{'n': 1}], 'c': {'$ref': '#/a~1b/0'}}", "/c/$ref>/a~1b/0" },
  { "file-paths-are-not-links", "<s><a icon='../a.png' up='..'/></s>", "" },
  { "numbered-objects-of-any-tag",
    "<s id='1'><a id='2' n=''/><b id='3' n=''/><c reference='3'/></s>", "/s/c/@reference>/s/b" },
  { "a-role-needs-few-sparse-numbers",
    "{'e': [{'id': 103, 'n': 0}, {'id': 118, 'n': 0}, {'id': 131, 'n': 0}, {'id': 152, 'n': 0}, {'id': 167, 'n': 0}],"
    " 'q': [{'owner': 118, 'luck': 131}, {'owner': 167, 'luck': 103}, {'owner': 900, 'luck': 900}]}",
    "/q/0/owner>/e/1 /q/1/owner>/e/4 /q/2/owner>" },
  { "dense-numbers-prove-nothing",
    "{" THREE_UNITS ", 'a': [{'gold': 1, 'slot': 2}, {'gold': 2, 'slot': 3}, {'gold': 3, 'slot': 1}]}", "" },
  { "dense-numbers-named-after-a-kind", "{" THREE_UNITS ", 'chosenUnitId': 3, 'spriteId': 3}",
    "/chosenUnitId>/units/2" },
  { "a-counter-is-no-link", "{" THREE_UNITS ", 'nextUnitId': 3}", "" },
  { "wrapped-references", "{" THREE_UNITS ", 'a': [{'unit': {'id': 2}}]}", "/a/0/unit/id>/units/1" },
  { "separate-spaces",
    "{" THREE_UNITS ", 'rooms': [{'id': 1, 'units': [2]}, {'id': 2, 'units': []}], 'roomId': 2}",
    "/rooms/0/units/0>/units/1 /roomId>/rooms/1" },
  { "spellings-of-none",
    "{" THREE_UNITS ", 'a': {'units': [1, -1, 0, null, '', 'null', 'None', 4294967295]}}",
    "/a/units/0>/units/0" },
  { "zero-refers-if-it-is-an-id",
    "{'units': [{'id': 0, 'n': 1}, {'id': 1, 'n': 1}], 'a': {'units': [0, 1]}}",
    "/a/units/0>/units/0 /a/units/1>/units/1" },
  { "long-numbers",
    "<s><p><uid>-5114154832241</uid><n/></p><c><by>-5114154832241</by></c><c><by>0</by></c></s>",
    "/s/c[1]/by>/s/p" },
  { "round-prices-are-not-round-ids",
    "{'e': [{'id': 1000, 'fee': 2000}, {'id': 2000, 'fee': 4000}, {'id': 3000, 'fee': 1000},"
    " {'id': 4000, 'fee': 3000}]}", "" },
  { "a-repeat-of-the-id-is-no-link",
    "{'e': [{'id': '" GUID_A "', 'name': '" GUID_A "'}, {'id': '" GUID_B "', 'name': '" GUID_B "'}]}", "" },
  { "words",
    "{'civs': [{'civID': 'Rome', 'foe': 'Maya'}, {'civID': 'Maya', 'foe': 'Rome'}], 'map': 'Rome'}",
    "/civs/0/foe>/civs/1 /civs/1/foe>/civs/0" },
  { "keys-of-a-map",
    "{'e': {'" GUID_A "': {'foe': '" GUID_B "'}, '" GUID_B "': {'foe': '" GUID_GONE "'}}}",
    "/e/" GUID_A "/foe>/e/" GUID_B " /e/" GUID_B "/foe>" },
  { "numbered-keys", "{'units': {'1': {'n': 1}, '2': {'n': 2}}, 'unitId': 2}", "/unitId>/units/2" },
  { "white-space-around-values",
    "<s><u><id>\n u:1\n</id><n/></u><to> u:1 </to></s>", "/s/to>/s/u" },
  { "names-as-ids",
    "{'towns': [{'name': 'Ash', 'n': 1}, {'name': 'Elm', 'n': 1}, {'name': 'Oak', 'n': 1}], 'homeTownName': 'Elm'}",
    "/homeTownName>/towns/1" },
  { "a-type-that-one-list-has-once-is-no-id",
    "{'stock': [{'type': 'ash', 'n': 1}, {'type': 'elm', 'n': 1}, {'type': 'oak', 'n': 1}, {'type': 'fir', 'n': 1}],"
    " 'trees': [{'wood': 'ash'}, {'wood': 'elm'}, {'wood': 'oak'}, {'wood': 'fir'}]}", "" },
  { "guids-under-any-name",
    "{'e': [{'tag': '" GUID_A "', 'n': 1}, {'tag': '" GUID_B "', 'n': 1}, {'tag': '" GUID_GONE "', 'n': 1}], 'pet': '" GUID_B "'}",
    "/pet>/e/1" },
  { "ids-that-start-again-in-each-parent",
    "{'a': [{'parts': [{'part_no': 1, 'n': 0}, {'part_no': 2, 'n': 0}], 'part_id': 2},"
    " {'parts': [{'part_no': 1, 'n': 0}, {'part_no': 2, 'n': 0}], 'part_id': 1}]}",
    "/a/0/part_id>/a/0/parts/1 /a/1/part_id>/a/1/parts/0" },
  { "ids-in-a-wrapper",
    "{'e': [{'id': {'value': 1}, 'pal': {'value': 2}, 'n': 2}, {'id': {'value': 2}, 'pal': {'value': 1}, 'n': 1}]}",
    "/e/0/pal/value>/e/1 /e/1/pal/value>/e/0" },
  { "a-wrapper-around-everything-says-nothing",
    "{'e': [{'id': {'value': 1}, 'pal': {'value': 2}, 'speed': {'value': 0.5}},"
    " {'id': {'value': 2}, 'pal': {'value': 1}, 'speed': {'value': 1.5}}]}", "" },
  { "packed-ids", "{" THREE_UNITS ", 'unitIds': '3, 9,1', 'tint': '1,2,3'}",
    "/unitIds>/units/2 /unitIds> /unitIds>/units/0" },
  { "a-stub-with-the-name-of-the-id",
    "<s><Ship uid='1' a='' b=''><HeldShip uid='3' at='x'/></Ship><Ship uid='2' a='' b='' c=''/><Ship uid='3' a='' b=''/></s>",
    "/s/Ship[1]/HeldShip/@uid>/s/Ship[3]" },
  { "a-rare-field-follows-its-namesake",
    "{" THREE_UNITS ", 'a': [{'ownerId': 1}, {'ownerId': 2}], 'b': {'OwnerID': 3, 'n': 0}}",
    "/a/0/ownerId>/units/0 /a/1/ownerId>/units/1 /b/OwnerID>/units/2" },
  { "a-tie-between-lists-is-no-link",
    "{" THREE_UNITS ", 'huts': [{'id': 1, 'n': 0}, {'id': 2, 'n': 0}, {'id': 3, 'n': 0}], 'a': [{'ownerId': 1}, {'ownerId': 2}]}", "" },
  { "a-grid-is-no-list-of-ids", "{" THREE_UNITS ", 'a': {'units': [1, 1, 1, 2, 2, 2, 3, 3]}}", "" },
  { "a-small-map-of-records",
    "{'clans': {'red': {'a': 1, 'b': 1, 'c': 1}, 'tan': {'a': 1, 'b': 1, 'c': 1}, 'jet': {'a': 1, 'b': 1, 'c': 1}}, 'clanId': 'tan'}",
    "/clanId>/clans/tan" },
  { "a-number-under-a-plural-is-a-count",
    "{" THREE_UNITS ", 'a': [{'idle_units': 1, 'num_unit': 1}, {'idle_units': 2, 'num_unit': 2}, {'idle_units': 3, 'num_unit': 3}]}", "" },
  { "the-keys-of-a-list-of-entities-are-places",
    "{'units': {'1': {'id': 2, 'n': 0}, '2': {'id': 1, 'n': 0}}, 'unitId': 2}", "/unitId>/units/1" },
  { "each-place-of-a-tuple-is-a-field",
    "{" THREE_UNITS ", 'a': {'units': [[1, 2], [2, 2], [3, 1], [1, 2]]}}",
    "/a/units/0/0>/units/0 /a/units/1/0>/units/1 /a/units/2/0>/units/2 /a/units/3/0>/units/0" },
  { "initials-name-a-kind", "{'war_bands': [{'id': 1, 'n': 0}, {'id': 2, 'n': 0}], 'wbid': 2, 'wxid': 2}",
    "/wbid>/war_bands/1" },
  { "a-stub-within-an-entity-is-none-itself",
    "{'e': [{'uid': 1, 'pos': {'x': 0, 'y': 0, 'z': 0}, 'out': [{'pin': 'a', 'uid': 5}, {'pin': 'a', 'uid': 6}, {'pin': 'b', 'uid': 7}, {'pin': 'b', 'uid': 8}]},"
    " {'uid': 5}, {'uid': 6}, {'uid': 7}, {'uid': 8}]}",
    "/e/0/out/0/uid>/e/1 /e/0/out/1/uid>/e/2 /e/0/out/2/uid>/e/3 /e/0/out/3/uid>/e/4" },
  { "a-type-says-which-list-an-id-is-from",
    "{'huts': {'1': {'a': 1, 'b': 1, 'c': 1}, '2': {'a': 1, 'b': 1, 'c': 1}},"
    " 'carts': {'1': {'at': {'type': 'hut', 'id': 2}}, '2': {'at': {'type': 'cart', 'id': 1}}}}",
    "/carts/1/at/id>/huts/2 /carts/2/at/id>/carts/1" },
  { "a-named-type-says-so-too",
    "{" THREE_UNITS ", 'huts': [{'id': 1, 'n': 0}, {'id': 2, 'n': 0}],"
    " 'a': [{'goalType': 'Hut', 'goalId': 2}, {'goalType': 'Unit', 'goalId': 1}]}",
    "/a/0/goalId>/huts/1 /a/1/goalId>/units/0" },
  { "a-table-is-called-after-what-it-holds",
    "{'clan_db': {'1': {'n': 1}, '2': {'n': 2}}, 'clanId': 2}", "/clanId>/clan_db/2" },
  { "one-small-record-is-no-list",
    "{'p': {'lastItem': {'itemId': 4, 'n': 0}, 'worn': [{'itemId': 4, 'n': 0}, {'itemId': 4, 'n': 0}]}}", "" },
  { "a-vague-container-goes-by-its-holder",
    "{'actors': {'_data': [{'actorId': 1, 'n': 0}, {'actorId': 2, 'n': 0}]}, 'party': {'_actors': [2]}}",
    "/party/_actors/0>/actors/_data/1" },
  { "pointers-to-assets-are-no-entities",
    "{'e': [{'n': 1, 'mesh': {'guid': '" GUID_A "', 'type': 3}, 'skin': {'guid': '" GUID_A "', 'type': 3}},"
    " {'n': 1, 'mesh': {'guid': '" GUID_B "', 'type': 3}, 'skin': {'guid': '" GUID_GONE "', 'type': 3}}]}", "" },
  { "a-heading-has-an-id",
    "{'e': [{'head': {'id': '" GUID_A "', 'type': 'elk'}, 'foe': {'id': '" GUID_A "', 'type': 'elk'}}]}",
    "/e/0/foe/id>/e/0/head" },
  { "a-repeat-of-the-id-of-a-part-is-no-link",
    "{'e': [{'title': {'guid': '" GUID_A "', 'n': 1}, 'name': '" GUID_A "'}, {'title': {'guid': '" GUID_B "', 'n': 1}, 'name': '" GUID_B "'}]}", "" },
  { "an-entry-has-the-id-in-its-key",
    "{'e': [{'Key': {'ID': '" GUID_A "'}, 'n': 1}, {'Key': {'ID': '" GUID_B "'}, 'n': 1}], 'chestId': {'ID': '" GUID_B "'}}",
    "/chestId/ID>/e/1" },
  { "object-paths-are-ids",
    "{'e': [{'name': '/Cave.Cave:Level.Door_1', 'n': 1}, {'name': '/Cave.Cave:Level.Door_2', 'n': 1}],"
    " 'a': [{'to': '/Cave.Cave:Level.Door_2'}, {'to': '/Cave.Cave:Level.Door_1'}]}",
    "/a/0/to>/e/1 /a/1/to>/e/0" },
  { "copies-of-entities-do-not-refer",
    "{'actors': [{'actorId': 1, " BUILD "}, {'actorId': 2, " BUILD "}],"
    " 'spare': [{'actorId': 1, " BUILD "}, {'actorId': 2, " BUILD "}, {'actorId': 3, " BUILD "}]}", "" },
  { "keys-may-refer",
    "{'e': [{'id': '" GUID_A "', 'likes': {'" GUID_B "': 5}}, {'id': '" GUID_B "', 'likes': {'" GUID_A "': 1, '" GUID_GONE "': 2}}]}",
    "/e/0/likes/" GUID_B ">/e/1 /e/1/likes/" GUID_A ">/e/0 /e/1/likes/" GUID_GONE ">" },
  { "the-keys-of-a-table-of-parts-refer",
    "{'e': [{'id': '" GUID_A "', 'n': 1}, {'id': '" GUID_B "', 'n': 1}], 'armour': {'" GUID_B "': {'hp': 5}}}",
    "/armour/" GUID_B ">/e/1" },
  { "dense-keys-prove-nothing", "{" THREE_UNITS ", 'slots': {'1': 5, '2': 6, '3': 7}}", "" },
  { "a-plain-list-outranks-a-qualified-one",
    "{'events': [{'id': 1, 'n': 0}, {'id': 9, 'n': 0}], 'rareEvents': [{'id': 1, 'n': 0}, {'id': 2, 'n': 0}, {'id': 3, 'n': 0}],"
    " 'a': [{'eventId': 2}, {'eventId': 3}], 'rareEventId': 3}", "/rareEventId>/rareEvents/2" },
  { "a-list-of-ids-names-the-records-of-a-kind",
    "{'raidRecords': [{'id': 1, 'n': 0}, {'id': 2, 'n': 0}], 'raidIdList': [2]}", "/raidIdList/0>/raidRecords/1" },
  { "numbered-members-of-two-objects-do-not-refer",
    "{'a': {'p1': {'n': 1}, 'p2': {'n': 1}, 'p3': {'n': 1}, 'p4': {'n': 1}}, 'b': {'p1': 1, 'p2': 1, 'p3': 1, 'p4': 1}}", "" },
  { "a-numbering-that-passes-the-ids-is-no-link",
    "{'events': [{'id': 1, 'n': 0}, {'id': 2, 'n': 0}], 'a': [{'eventId': 1}, {'eventId': 2}, {'eventId': 3}]}", "" },
  { "a-count-does-not-follow-its-namesake", "{" THREE_UNITS ", 'a': {'units': [1, 2]}, 'b': {'units': 3, 'n': 0}}",
    "/a/units/0>/units/0 /a/units/1>/units/1" },
  { "hexadecimal-ids-may-look-like-exponents",
    "{'e': [{'id': '4471e207', 'foe': '9c0fa3b1'}, {'id': '9c0fa3b1', 'foe': '4471e207'}]}", "/e/0/foe>/e/1 /e/1/foe>/e/0" },
  { "small-records-with-ids-of-their-own-are-entities",
    "{'a': {'all': [{'id': 'k1a', " BUILD "}, {'id': 'k2a', " BUILD "}, {'id': 'k2a', " BUILD "}]},"
    " 'b': {'all': [{'id': 'k7b', 'n': 1}, {'id': 'k8b', 'n': 1}]}, 'pals': ['k7b', 'k8b']}",
    "/pals/0>/b/all/0 /pals/1>/b/all/1" },
  { "nothing-at-all", "[]", "" },
};
/* clang-format on */

static void
test_case (gconstpointer data)
{
  const Case *sample = data;
  g_autoptr (SvlReferences) references = test_analyse (sample->save, NULL);

  test_assert_links (references, sample->links);
}

static void
test_takes_exactly_the_references_of_a_generated_save (void)
{
  for (guint32 seed = 1; seed <= 10; seed++) {
    g_autoptr (GString) text = test_make_save (seed % 2, 1000 + 200 * seed, seed);
    g_autoptr (SvlDocument) document = test_parse (text->str);
    g_autoptr (SvlReferences) references = svl_references_new (document, NULL, NULL, NULL);
    guint32 count;
    const SvlField *fields = svl_references_get_fields (references, &count);
    guint n_taken = 0;

    for (guint32 i = 0; i < count; i++) {
      if (fields[i].role != SVL_FIELD_REFERENCE)
        continue;

      g_assert_true (g_regex_match_simple ("holder|leader|patron", fields[i].pattern, 0, 0));
      g_assert_cmpuint (fields[i].n_dangling, ==, 0);
      n_taken++;
    }
    g_assert_cmpuint (n_taken, ==, 3);
  }
}

/* Ids at every density, beside a field that draws from them and one that draws from their range. */
static void
test_a_number_in_range_is_never_a_link (void)
{
  for (int stride = 1; stride <= 64; stride *= 2) {
    g_autoptr (GRand) rand = g_rand_new_with_seed ((guint32) stride);
    g_autoptr (GString) text = g_string_new ("<s>");
    g_autoptr (SvlReferences) references = NULL;
    g_autofree char *links = NULL;
    int ids[200];

    for (int i = 0; i < 200; i++)
      ids[i] = 500 + i * stride + g_rand_int_range (rand, 0, stride);
    for (int i = 0; i < 200; i++)
      g_string_append_printf (text, "<e id='%d' foe='%d' loot='%d'/>", ids[i],
                              ids[g_rand_int_range (rand, 0, 200)],
                              g_rand_int_range (rand, ids[0], ids[199]));
    references = test_analyse (g_string_append (text, "</s>")->str, NULL);
    links = test_dup_links (references);

    g_assert_null (strstr (links, "loot"));
    g_assert_cmpint (strstr (links, "foe") != NULL, ==, stride > 1);
  }
}

/* Ids 1 to 200, of which every fifth or so is a rope. */
static SvlReferences *
analyse_ropes (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autoptr (GString) text = g_string_new ("<s>");
  g_autoptr (GArray) ropes = g_array_new (FALSE, FALSE, sizeof (int));

  for (int id = 1; id <= 200; id++) {
    gboolean is_rope = g_rand_int_range (rand, 0, 5) == 0;

    g_string_append_printf (text, "<p id='%d' %s='0'/>", id, is_rope ? "slack" : "mass");
    if (is_rope)
      g_array_append_val (ropes, id);
  }
  for (int i = 0; i < 300; i++)
    g_string_append_printf (
      text, "<h r='%d' q='%d' few='%d'/>",
      g_array_index (ropes, int, g_rand_int_range (rand, 0, (int) ropes->len)),
      g_rand_int_range (rand, 1, 201), g_rand_int_range (rand, 1, 9));
  return test_analyse (g_string_append (text, "</s>")->str, NULL);
}

static void
test_dense_ids_need_targets_of_one_sort (void)
{
  g_autoptr (SvlReferences) references = analyse_ropes ();
  guint32 count;
  const SvlField *fields = svl_references_get_fields (references, &count);

  g_assert_cmpuint (count, ==, 2);
  g_assert_cmpstr (fields[1].pattern, ==, "/s/h/@r");
  g_assert_cmpint (fields[1].reason, ==, SVL_REASON_ALIKE);
}

static void
test_a_doubtful_field_is_only_suggested (void)
{
  g_autoptr (SvlReferences) references = analyse_ropes ();
  guint32 count;
  const SvlSuggestion *suggestions = svl_references_get_suggestions (references, &count);

  g_assert_cmpuint (count, ==, 1);
  g_assert_cmpstr (suggestions[0].field.pattern, ==, "/s/h/@q");
  g_assert_cmpstr (suggestions[0].target.pattern, ==, "/s/p/@id");
  g_assert_cmpfloat (suggestions[0].field.confidence, <, SVL_CONFIDENCE_TAKEN);
  g_assert_cmpuint (svl_references_find_reference (references, suggestions[0].field.first), ==,
                    SVL_NO_INDEX);
}

/* Each of @count dense ids is named twice, by a field whose name says nothing. */
static guint32
count_links_to_all (int count)
{
  g_autoptr (GString) text = g_string_new ("<s>");
  g_autoptr (SvlReferences) references = NULL;
  guint32 n_links;

  for (int i = 0; i < count; i++)
    g_string_append_printf (text, "<p id='%d' n=''/><h q='%d'/><h q='%d'/>", i + 1,
                            i * 7 % count + 1, count - i);
  references = test_analyse (g_string_append (text, "</s>")->str, NULL);
  svl_references_get_all (references, &n_links);
  return n_links;
}

static void
test_all_of_the_ids_are_no_quantity_unless_they_end_round (void)
{
  g_assert_cmpuint (count_links_to_all (137), ==, 274);
  g_assert_cmpuint (count_links_to_all (100), ==, 0);
  g_assert_cmpuint (count_links_to_all (255), ==, 0);
}

static guint32
count_links_to_parents (const char *root_parent)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (SvlReferences) references = NULL;
  guint32 n_links;

  g_string_printf (text, "<s><e id='0' parent='%s'/>", root_parent);
  for (int i = 1; i < 20; i++)
    g_string_append_printf (text, "<e id='%d' parent='0'/>", i);
  references = test_analyse (g_string_append (text, "</s>")->str, NULL);
  svl_references_get_all (references, &n_links);
  return n_links;
}

static void
test_zero_is_a_parent_unless_it_would_be_its_own (void)
{
  g_assert_cmpuint (count_links_to_parents ("none"), ==, 19);
  g_assert_cmpuint (count_links_to_parents ("0"), ==, 0);
}

static void
test_the_members_of_a_map_at_the_root_are_records (void)
{
  g_autoptr (SvlReferences) references =
    test_analyse ("{'" GUID_A "': {'n': 1}, '" GUID_B "': {'n': 1}}", NULL);

  g_assert_cmpstr (svl_references_get_kinds (references, NULL)[0].name, ==, "record");
}

static void
test_an_item_is_not_called_after_its_owner (void)
{
  g_autoptr (SvlReferences) references =
    test_analyse ("<s><ship><e id='1' n=''/></ship><hut><Item id='2' identifier='oak'/>"
                  "<Item id='3' identifier='oak'/></hut></s>",
                  NULL);
  const SvlEntityKind *kinds = svl_references_get_kinds (references, NULL);

  g_assert_cmpstr (kinds[0].name, ==, "e");
  g_assert_cmpstr (kinds[1].name, ==, "oak");
}

static void
test_a_map_with_names_for_keys_is_one_field (void)
{
  g_autoptr (GString) text = g_string_new ("{'towns': {");
  g_autoptr (SvlReferences) references = NULL;
  guint32 count;
  const SvlField *fields;

  for (int i = 0; i < 52; i++)
    g_string_append_printf (text, "%s'Port %c%c': {'rival': 'Port A%c'}", i > 0 ? "," : "",
                            'A' + i / 26, 'a' + i % 26, 'z' - i % 26);
  references = test_analyse (g_string_append (text, "}}")->str, NULL);
  fields = svl_references_get_fields (references, &count);

  g_assert_cmpuint (count, ==, 2);
  g_assert_cmpstr (fields[1].pattern, ==, "/towns/*/rival");
  g_assert_cmpuint (fields[1].count, ==, 52);
}

static void
test_a_node_with_two_ids_is_one_end (void)
{
  g_autoptr (SvlReferences) references = test_analyse (
    "{'a': {'$id': '1', 'guid': '" GUID_A "'}, 'b': {'$ref': '1'}, 'c': '" GUID_A "'}", NULL);
  SvlNode node = test_find (svl_references_get_document (references), "/a");
  guint32 primary = svl_references_find_entity (references, node);
  const SvlEntity *entity = &svl_references_get_entities (references, NULL)[primary];
  guint32 n_incoming;

  svl_references_get_incoming (references, primary, &n_incoming);
  g_assert_cmpuint (n_incoming, ==, 2);
  g_assert_cmpuint (svl_references_count_nodes (references), ==, 1);
  g_assert_false (svl_references_get_spaces (references, NULL)[entity->space].renumbered);
}

static void
test_kinds_come_from_names_or_types (void)
{
  g_autoptr (SvlReferences) references =
    test_analyse ("<s><ship id='1' type='cog'/><entity id='2' type='Game.Props.Door'/>"
                  "<quests><li id='3' n=''/></quests></s>",
                  NULL);
  const SvlEntityKind *kinds = svl_references_get_kinds (references, NULL);

  g_assert_cmpstr (kinds[0].name, ==, "ship");
  g_assert_cmpstr (kinds[1].name, ==, "Door");
  g_assert_cmpstr (kinds[2].name, ==, "quests");
}

static void
test_survives_the_deepest_file (void)
{
  const guint depth = SVL_MAX_DEPTH - 1;
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (SvlReferences) references = NULL;

  for (guint i = 0; i < depth; i++)
    g_string_append_printf (text, "<n id='n:%u' up='n:%u'>", i, i / 2);
  for (guint i = 0; i < depth; i++)
    g_string_append (text, "</n>");
  references = test_analyse (text->str, NULL);
  g_assert_cmpuint (svl_references_count_nodes (references), ==, depth);
}

static gboolean
analyse_with_progress (gconstpointer document, const SvlProgress *progress, GError **error)
{
  g_autoptr (SvlReferences) references =
    svl_references_new ((SvlDocument *) document, NULL, progress, error);

  return references != NULL;
}

static void
test_can_be_cancelled_at_any_stage (void)
{
  g_autoptr (GString) text = test_make_save (SVL_PATHS_XML, 100, 1);
  g_autoptr (SvlDocument) document = test_parse (text->str);

  g_assert_cmpuint (test_cancel_at_every_step (analyse_with_progress, document), >, 3);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add_cases ("/inference/", cases, test_case);
  g_test_add_func ("/inference/takes-exactly-the-references-of-a-generated-save",
                   test_takes_exactly_the_references_of_a_generated_save);
  g_test_add_func ("/inference/a-number-in-range-is-never-a-link",
                   test_a_number_in_range_is_never_a_link);
  g_test_add_func ("/inference/a-node-with-two-ids-is-one-end",
                   test_a_node_with_two_ids_is_one_end);
  g_test_add_func ("/inference/kinds-come-from-names-or-types",
                   test_kinds_come_from_names_or_types);
  g_test_add_func ("/inference/dense-ids-need-targets-of-one-sort",
                   test_dense_ids_need_targets_of_one_sort);
  g_test_add_func ("/inference/a-doubtful-field-is-only-suggested",
                   test_a_doubtful_field_is_only_suggested);
  g_test_add_func ("/inference/an-item-is-not-called-after-its-owner",
                   test_an_item_is_not_called_after_its_owner);
  g_test_add_func ("/inference/survives-the-deepest-file", test_survives_the_deepest_file);
  g_test_add_func ("/inference/can-be-cancelled-at-any-stage", test_can_be_cancelled_at_any_stage);
  g_test_add_func ("/inference/a-map-with-names-for-keys-is-one-field",
                   test_a_map_with_names_for_keys_is_one_field);
  g_test_add_func ("/inference/all-of-the-ids-are-no-quantity-unless-they-end-round",
                   test_all_of_the_ids_are_no_quantity_unless_they_end_round);
  g_test_add_func ("/inference/zero-is-a-parent-unless-it-would-be-its-own",
                   test_zero_is_a_parent_unless_it_would_be_its_own);
  g_test_add_func ("/inference/the-members-of-a-map-at-the-root-are-records",
                   test_the_members_of_a_map_at_the_root_are_records);
  return g_test_run ();
}
