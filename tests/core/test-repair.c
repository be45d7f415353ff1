#include "base/error.h"
#include "inspect/paths/path-find.h"
#include "inspect/repair/repair.h"
#include "inspect/source/source.h"
#include "support/documents.h"
#include "support/sample-save.h"
#include "support/scratch.h"

#define N_CREATURES 40

static SvlRepair *
repair_text (SvlText text)
{
  g_autoptr (SvlSaveFile) file = test_open (test_write_text ("save", text));
  g_autoptr (GError) error = NULL;
  SvlRepair *repair = svl_repair_new (file, NULL, NULL, &error);

  g_assert_no_error (error);
  g_assert_null (svl_document_get_damage (repair->document));
  return repair;
}

static GArray *
find_creatures (const SvlDocument *document)
{
  return svl_document_find (
    document,
    svl_document_get_path_style (document) == SVL_PATHS_XML ? "/save/creatures/*" : "/creatures/*",
    NULL);
}

static GString *
join_creatures (const SvlDocument *document, gsize lost_from, gsize lost_to)
{
  g_autoptr (GArray) creatures = find_creatures (document);
  GString *sources = g_string_new (NULL);

  for (guint i = 0; i < creatures->len; i++) {
    SvlNode node = g_array_index (creatures, SvlNode, i);
    guint64 start = svl_node_get_offset (document, node);

    if (start + svl_node_get_size (document, node) <= lost_from || start >= lost_to)
      svl_node_append_source (document, node, G_MAXSIZE, sources);
  }
  return sources;
}

/* It has exactly the creatures of @whole that lie outside the lost bytes, each unchanged. */
static void
assert_kept (const SvlRepair *repair, const SvlDocument *whole, gsize lost_from, gsize lost_to)
{
  g_autoptr (GString) expected = join_creatures (whole, lost_from, lost_to);
  g_autoptr (GString) kept = join_creatures (repair->document, 0, 0);

  g_assert_cmpstr (kept->str, ==, expected->str);
}

static void
test_every_cut_keeps_exactly_the_whole_records (gconstpointer syntax)
{
  g_autoptr (GString) text = test_make_save (GPOINTER_TO_UINT (syntax), 10, 1);
  g_autoptr (SvlDocument) whole = test_parse (text->str);

  for (gsize length = 60; length < text->len - 1; length++) {
    g_autoptr (SvlRepair) repair = repair_text ((SvlText){ text->str, length });

    assert_kept (repair, whole, length, G_MAXSIZE);
    g_assert_cmpuint (repair->losses->len, ==, 1);
    g_assert_false (g_array_index (repair->losses, SvlRepairLoss, 0).resumed);
  }
}

static void
test_it_picks_up_again_after_a_lost_block (gconstpointer syntax)
{
  for (guint32 seed = 1; seed <= 150; seed++) {
    g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
    g_autoptr (GString) text = test_make_save (GPOINTER_TO_UINT (syntax), 100, seed);
    g_autoptr (SvlDocument) whole = test_parse (text->str);
    gsize from = (gsize) g_rand_int_range (rand, 6000, 20000);
    gsize to = from + (gsize) g_rand_int_range (rand, 10, 2000);
    g_autoptr (SvlRepair) repair = NULL;

    memset (text->str + from, 0, to - from);
    repair = repair_text (svl_text_of_string (text));

    /* In JSON a record is only known to start where its comma is left. */
    assert_kept (repair, whole, from,
                 to + (GPOINTER_TO_UINT (syntax) == SVL_PATHS_POINTER ? strlen (", ") : 0));
    g_assert_true (g_array_index (repair->losses, SvlRepairLoss, 0).resumed);
    g_assert_cmpuint (svl_document_find_first (repair->document, "//errands"), !=, SVL_NO_NODE);
  }
}

static void
test_it_gets_past_several_places (gconstpointer syntax)
{
  g_autoptr (GString) text = test_make_save (GPOINTER_TO_UINT (syntax), N_CREATURES, 3);
  g_autoptr (SvlRepair) repair = NULL;
  g_autoptr (GArray) creatures = NULL;
  gsize places[3];

  for (guint i = 0; i < G_N_ELEMENTS (places); i++) {
    places[i] = (gsize) (strstr (text->str + text->len * (i + 1) / 4, "heading") - text->str);
    memcpy (text->str + places[i], "\x01\"<}\x02", 5);
  }
  repair = repair_text (svl_text_of_string (text));
  creatures = find_creatures (repair->document);

  g_assert_cmpuint (creatures->len, ==, N_CREATURES - G_N_ELEMENTS (places));
  g_assert_cmpuint (repair->losses->len, ==, G_N_ELEMENTS (places));
  for (guint i = 0; i < repair->losses->len; i++) {
    const SvlRepairLoss *loss = &g_array_index (repair->losses, SvlRepairLoss, i);

    g_assert_cmpuint (places[i], >, loss->offset);
    g_assert_cmpuint (places[i], <, loss->offset + loss->bytes);
  }
}

static void
test_small_saves_are_closed_in_their_own_layout (void)
{
  static const char *const cases[][2] = {
    { "<s>\r\n\t<a>\r\n\t\t<b>1</b>\r\n\t\t<c>2",
      "<s>\r\n\t<a>\r\n\t\t<b>1</b>\r\n\t</a>\r\n</s>\r\n" },
    { "{\n  \"a\": 1,\n  \"b\": 23", "{\n  \"a\": 1\n}\n" },
    { "<s><a>1</a></s>junk", "<s><a>1</a></s>\n" },
    { "<s><p><a>1</a><b>2<}</b><c>3</c></p><q/></s>", "<s><p><a>1</a><c>3</c></p><q/></s>" },
    { "{\"a\":1,\"b\":\"x\"y\",\"c\":3}", "{\"a\":1,\"c\":3}" },
    /* The two objects must not run together. */
    { "{\"p\":{\"x\":1,\"y\":2,#######,\"x\":3,\"y\":4},\"r\":5}",
      "{\"p\":{\"x\":1,\"y\":2},\"r\":5}" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (SvlRepair) repair = repair_text (svl_text (cases[i][0]));

    test_assert_text (repair->document, cases[i][1]);
  }
}

static void
test_records_are_kept_in_a_container_that_has_an_id (void)
{
  g_autoptr (GString) text = g_string_new ("<s><game><map id='m'><region/>");
  g_autoptr (SvlRepair) repair = NULL;

  for (guint i = 0; i < 10; i++)
    g_string_append (text, "<tile><x>1</x></tile>");
  repair = repair_text (svl_text_of_string (g_string_append (text, "<tile><x>1</x><y")));

  g_assert_cmpstr (g_array_index (repair->losses, SvlRepairLoss, 0).path, ==,
                   "/s/game/map/tile[11]");
  test_assert_value (repair->document, "//tile[10]/x", "1");
}

static void
test_the_wrapping_is_restored_and_the_original_kept (void)
{
  g_autoptr (GString) text = test_make_save (SVL_PATHS_XML, 2000, 1);
  g_autoptr (GBytes) gzip =
    test_compress (svl_text_of_string (text), G_ZLIB_COMPRESSOR_FORMAT_GZIP);
  g_autoptr (GBytes) zip = test_make_zip ("about.txt", "hello", "save.xml", text->str, NULL);
  GBytes *const forms[] = { gzip, zip };

  for (guint i = 0; i < G_N_ELEMENTS (forms); i++) {
    const char *path = test_write_text (
      "save", (SvlText){ g_bytes_get_data (forms[i], NULL), g_bytes_get_size (forms[i]) / 2 });
    g_autoptr (SvlSaveFile) file = test_open (path);
    g_autoptr (SvlRepair) repair = svl_repair_new (file, NULL, NULL, NULL);
    g_autoptr (SvlSaveFile) repaired = NULL;
    g_autoptr (GArray) creatures = NULL;
    g_autoptr (GError) error = NULL;

    g_assert_null (svl_repair_write (repair, file, path, NULL, &error));
    g_assert_error (error, SVL_ERROR, SVL_ERROR_REFUSED);

    repaired = svl_repair_write (repair, file, test_path ("out"), NULL, NULL);
    creatures = find_creatures (svl_save_file_get_document (repaired));
    g_assert_null (svl_save_file_get_damage (repaired));
    g_assert_cmpstrv (svl_save_file_get_wrappers (repaired), svl_save_file_get_wrappers (file));
    g_assert_cmpuint (creatures->len, >, 800);
  }
}

static void
test_missing_sections_come_from_an_older_save (void)
{
  g_autoptr (SvlSaveFile) file =
    test_open (test_write ("save", "<s><day>9</day><units><u>3</u><u>4</u><u>"));
  g_autoptr (SvlRepair) repair = NULL;
  g_autoptr (SvlSaveFile) older = test_open (test_write (
    "older", "<s><day>1</day><units><u>1</u><u>2</u><u>2</u></units><q>a</q><q>b</q></s>"));
  g_autoptr (SvlSaveFile) other = test_open (test_write ("other", "<t><q/></t>"));
  g_autoptr (GError) error = NULL;

  g_assert_null (svl_repair_new (file, &(SvlRepairOptions){ other }, NULL, &error));
  test_assert_contains (error->message, test_path ("other"));

  repair = svl_repair_new (file, &(SvlRepairOptions){ older }, NULL, NULL);
  test_assert_text (repair->document,
                    "<s><day>9</day><units><u>3</u><u>4</u></units><q>a</q><q>b</q></s>\n");
  g_assert_cmpuint (repair->taken->len, ==, 2);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add_for_both_syntaxes ("/repair/every-cut-keeps-exactly-the-whole-records",
                              test_every_cut_keeps_exactly_the_whole_records);
  test_add_for_both_syntaxes ("/repair/it-picks-up-again-after-a-lost-block",
                              test_it_picks_up_again_after_a_lost_block);
  test_add_for_both_syntaxes ("/repair/it-gets-past-several-places",
                              test_it_gets_past_several_places);
  g_test_add_func ("/repair/small-saves-are-closed-in-their-own-layout",
                   test_small_saves_are_closed_in_their_own_layout);
  g_test_add_func ("/repair/records-are-kept-in-a-container-that-has-an-id",
                   test_records_are_kept_in_a_container_that_has_an_id);
  g_test_add_func ("/repair/the-wrapping-is-restored-and-the-original-kept",
                   test_the_wrapping_is_restored_and_the_original_kept);
  g_test_add_func ("/repair/missing-sections-come-from-an-older-save",
                   test_missing_sections_come_from_an_older_save);
  return g_test_run ();
}
