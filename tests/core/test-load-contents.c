#include "base/text.h"
#include "support/documents.h"
#include "support/scratch.h"
#include "support/toy-game.h"

/* Loads @text, and returns the warnings on a line each. */
static char *
load_text (Toy *toy, const char *text)
{
  g_autoptr (SvlLoad) load = svl_load_new (toy->store, test_write ("text", text), NULL);
  g_autoptr (GError) error = NULL;

  toy_finish (load, &error);
  g_assert_no_error (error);
  return g_strjoinv ("\n", (char **) svl_load_get_warnings (load));
}

static void
assert_refused (SvlText content, int code, const char *part)
{
  g_autoptr (Toy) toy = toy_new_played (2);
  g_autofree char *state = toy_dup_state (toy);
  const char *path = test_write_text ("bad-slot", content);
  g_autoptr (SvlLoad) load = svl_load_new (toy->store, path, NULL);
  g_autoptr (GError) error = NULL;

  g_assert_false (toy_finish (load, &error));
  if (part) {
    g_assert_error (error, SVL_ERROR, code);
    test_assert_contains (error->message, part);
  }
  test_assert_contains (error->message, "bad-slot");
  g_assert_false (svl_load_has_cleared (load));
  g_assert_cmpstr (toy->log->str, ==, "");
  toy_assert_state (toy, state);
}

static void
test_round_trip (void)
{
  for (guint i = 0; i < 2 * TOY_N_FORMATS; i++) {
    g_autoptr (Toy) toy = toy_new_played (5000);
    g_autoptr (Toy) loaded = toy_new_played (3);
    g_autofree char *state = toy_dup_state (toy);
    SvlSaveOptions options = { (SvlSaveFormat) (i / 2), .compress = i % 2 };
    g_autoptr (SvlSave) save = svl_save_new (toy->store, test_path ("slot"), &options);

    g_assert_true (svl_save_finish (save, NULL));
    toy_load (loaded->store, test_path ("slot"));
    toy_assert_state (loaded, state);
  }
}

static void
test_kept_files (void)
{
  static const char *const names[] = { "formats/save-1.xml", "formats/save-1.json" };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++) {
    g_autoptr (Toy) toy = toy_new ();

    toy_load (toy->store, test_fixture (names[i]));
    toy_enter (toy, "beach");
    toy_assert_state (toy, "gold 250, rank 3, unit 1:1>2, unit 2:2>1, beach 11:4>1, cave 21:5>2");
    g_assert_true (svl_store_is_destroyed (toy->store, "cave", 22));
  }
}

static void
test_defaults (void)
{
  g_autoptr (Toy) toy = toy_new_played (2);
  g_autofree char *warnings =
    load_text (toy, "{\"units\": [{\"id\": 4}, {\"id\": 5, \"health\": \"?\"}]}");

  g_assert_cmpstr (warnings, ==, "");
  toy_assert_state (toy, "gold 5, rank 1, unit 4:10>0, unit 5:10>0");
}

static void
test_old_version (void)
{
  g_autoptr (Toy) toy = toy_new ();

  g_free (load_text (toy, "<save><hero><level>7</level><rank>1</rank></hero></save>"));
  g_assert_cmpint (toy->rank, ==, 7);
}

static void
test_bad_links (void)
{
  g_autoptr (Toy) toy = toy_new ();
  g_autofree char *warnings = load_text (
    toy,
    "<save><units count='3'><unit id='1' target='99'/><unit id='2' health='1' target='2'/><unit id='2' target='2'/></units></save>");

  toy_assert_state (toy, "gold 5, rank 1, unit 1:10>0, unit 2:1>2, unit 2:10>2");
  g_assert_true (((ToyThing *) toy->units->pdata[2])->target == toy->units->pdata[1]);
  test_assert_contains (warnings, "thing 99: A link leads here");
  test_assert_contains (warnings, "thing 2: Two objects");
}

static void
test_many_warnings (void)
{
  g_autoptr (Toy) toy = toy_new ();
  g_autoptr (GString) text = g_string_new ("<save><units>");
  g_autofree char *warnings = NULL;

  for (guint i = 0; i < 130; i++)
    g_string_append_printf (text, "<unit id='1' target='%u'/>", 100 + i);
  warnings = load_text (toy, g_string_append (text, "</units></save>")->str);
  test_assert_contains (
    warnings, "thing 1: Two objects have this id, and links lead to the first (129 times)\n");
  g_assert_true (g_str_has_suffix (warnings, "\nThere are 110 more warnings like that"));
}

static void
test_unknown_sections (void)
{
  g_autoptr (Toy) toy = toy_new ();
  g_autofree char *saved = NULL;
  g_autofree char *warnings =
    load_text (toy, "<save><saveloupe version='1' scene='cave'><versions pets='4'/></saveloupe>"
                    "<pets><cat age='1.50'>Tom &amp; Co</cat><note>a<b/>c</note></pets>"
                    "<levels><level scene='cave'><moss depth='2'/></level></levels></save>");

  test_assert_contains (warnings, "“pets” is unknown");
  test_assert_contains (warnings, "“moss” is unknown");

  /* They survive an eviction, and every format on the way. */
  svl_store_evict_level (toy->store, "cave");
  for (guint format = TOY_N_FORMATS; format-- > 0;) {
    if (format == SVL_SAVE_FORMAT_JSON)
      continue;
    toy_save (toy->store, test_path ("slot"), format);
    toy_load (toy->store, test_path ("slot"));
  }

  saved = test_read (test_path ("slot"));
  test_assert_contains (saved, "pets=\"4\"");
  test_assert_contains (saved, "<cat age=\"1.50\">Tom &amp; Co</cat>");
  test_assert_contains (saved, "<note>a<b/>c</note>");
  test_assert_contains (saved, "<moss depth=\"2\"/>");
}

static void
test_unknown_json (void)
{
  g_autoptr (Toy) toy = toy_new ();
  g_autofree char *as_xml = NULL;
  g_autofree char *saved = NULL;

  g_free (
    load_text (toy, "{\"hero\": {}, \"mod\": {\"a b\": [1.50, \"2\", null, true], \"c\": {}}}"));
  toy_save (toy->store, test_path ("slot"), SVL_SAVE_FORMAT_JSON);
  saved = test_read (test_path ("slot"));
  test_assert_contains (saved, "\"a b\": [1.50, \"2\", null, true],\n    \"c\": {}");

  toy_save (toy->store, test_path ("as-xml"), SVL_SAVE_FORMAT_XML);
  as_xml = test_read (test_path ("as-xml"));
  test_assert_contains (as_xml, "<a_u0020_b>");
}

static void
test_deep_section (void)
{
  g_autoptr (Toy) toy = toy_new ();
  g_autofree char *deep = test_nest ("[", "", "]", 9000);
  g_autofree char *text = g_strdup_printf ("{\"purse\": {\"gold\": 8}, \"deep\": %s}", deep);

  g_free (load_text (toy, text));
  for (guint format = 0; format < TOY_N_FORMATS; format++) {
    toy_save (toy->store, test_path ("slot"), format);
    toy->gold = 0;
    toy_load (toy->store, test_path ("slot"));
    g_assert_cmpint (toy->gold, ==, 8);
  }
}

static void
test_bad_files (void)
{
  static const struct {
    const char *text;
    SvlError code;
    const char *part;
  } cases[] = {
    { "<save><purse gold='1'/><hero>", SVL_ERROR_MALFORMED, "cut off" },
    { "<recipes><soup/></recipes>", SVL_ERROR_UNKNOWN_FORMAT, "not a save of this game" },
    { "<s><saveloupe version='2'/></s>", SVL_ERROR_NEWER_VERSION, "version 2 of the layout" },
    { "<s><hero/><saveloupe><versions hero='3'/></saveloupe></s>", SVL_ERROR_NEWER_VERSION,
      "“hero” has version 3" },
    { "<s><levels><l scene='far'><versions rocks='2'/><rocks/></l></levels></s>",
      SVL_ERROR_NEWER_VERSION, "“rocks” has version 2" },
    { "<s><hero/><levels><l/></levels></s>", SVL_ERROR_MALFORMED, "no scene" },
    { "<s><hero/><levels><l scene='a'/><l scene='a'/></levels></s>", SVL_ERROR_MALFORMED, "twice" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_refused (svl_text (cases[i].text), (int) cases[i].code, cases[i].part);
}

static void
test_every_cut (void)
{
  g_autoptr (Toy) toy = toy_new_played (2);

  for (guint i = 0; i < 2 * TOY_N_FORMATS; i++) {
    SvlSaveOptions options = { (SvlSaveFormat) (i / 2), .compress = i % 2 };
    g_autoptr (SvlSave) save = svl_save_new (toy->store, test_path ("slot"), &options);
    g_autoptr (GBytes) whole = NULL;
    SvlText text;

    g_assert_true (svl_save_finish (save, NULL));
    whole = test_read_bytes (test_path ("slot"));
    text = svl_text_of_bytes (whole);
    /* The last byte of a text is its final line end. */
    for (gsize length = 0; length + 1 < text.length; length += 3)
      assert_refused ((SvlText){ text.data, length }, 0, NULL);
  }
}

static SvlResult
restore_prefab (const SvlCall *call, SvlRecord *record)
{
  const char *path = svl_load_get_prefab (call->load, record, "prefab");

  g_string_append_printf (call->data, "%s ", path ? path : "none");
  if (svl_record_has (record, "cursed"))
    svl_load_fail (call->load, g_error_new_literal (SVL_ERROR, SVL_ERROR_MALFORMED, "Cursed"));
  return SVL_RESULT_DONE;
}

static void
test_prefabs_and_failure (void)
{
  g_autoptr (SvlListfile) listfile = svl_listfile_parse ("7\tcrab\n", 7, "list", NULL);
  g_autoptr (SvlStore) store = svl_store_new ();
  g_autoptr (GString) made = g_string_new (NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (SvlLoad) load = NULL;

  svl_store_add (store,
                 &(SvlSerializer){ "all", .item = "one", .data = made, .restore = restore_prefab });
  load = svl_load_new (
    store, test_write ("slot", "{\"all\": [{\"prefab\": 7}, {\"prefab\": 8, \"cursed\": 1}, {}]}"),
    &(SvlLoadOptions){ .listfile = listfile, .use_fallback = TRUE });

  g_assert_false (toy_finish (load, &error));
  g_assert_cmpstr (error->message, ==, "Cursed");
  g_assert_cmpstr (made->str, ==, "crab none ");
  test_assert_contains (svl_load_get_warnings (load)[0], "“8” is not in the listfile");
  g_assert_true (svl_load_has_cleared (load));
}

static void
test_registry (void)
{
  g_autoptr (SvlStore) store = svl_store_new ();
  g_autoptr (GRand) rand = g_rand_new_with_seed (5);
  static gpointer expected[5000];

  for (guint i = 0; i < 200000; i++) {
    guint index = (guint) g_rand_int_range (rand, 1, G_N_ELEMENTS (expected));
    guint64 id = (guint64) index << (index % 2 ? 0 : 44);

    g_assert_true (svl_store_lookup (store, "a", id) == expected[index]);
    g_assert_null (svl_store_lookup (store, "b", id));
    expected[index] = g_rand_int_range (rand, 0, 3) ? &expected[i % 100] : NULL;
    svl_store_register (store, "a", id, expected[index]);
  }

  svl_store_register (store, "a", 1, store);
  svl_store_reset (store);
  g_assert_null (svl_store_lookup (store, "a", 1));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/contents/every-format-gives-the-same-game-back", test_round_trip);
  g_test_add_func ("/contents/the-kept-saves-of-version-1-load", test_kept_files);
  g_test_add_func ("/contents/missing-values-and-sections-take-defaults", test_defaults);
  g_test_add_func ("/contents/a-serializer-is-told-an-older-version", test_old_version);
  g_test_add_func ("/contents/dangling-links-and-repeated-ids-are-reported", test_bad_links);
  g_test_add_func ("/contents/warnings-are-grouped-and-counted", test_many_warnings);
  g_test_add_func ("/contents/unknown-sections-are-reported-and-kept", test_unknown_sections);
  g_test_add_func ("/contents/unknown-json-is-kept-exactly", test_unknown_json);
  g_test_add_func ("/contents/a-very-deep-section-is-kept", test_deep_section);
  g_test_add_func ("/contents/a-bad-file-leaves-the-game-untouched", test_bad_files);
  g_test_add_func ("/contents/a-cut-anywhere-leaves-the-game-untouched", test_every_cut);
  g_test_add_func ("/contents/prefabs-are-looked-up-and-a-callback-can-fail",
                   test_prefabs_and_failure);
  g_test_add_func ("/contents/the-registry-agrees-with-an-array", test_registry);
  return g_test_run ();
}
