/* An edit keeps what a file's encoding and wrapper had, and says when a game may not like it. */

#include "inspect/edit/changes.h"
#include "inspect/edit/edit.h"
#include "support/documents.h"
#include "support/scratch.h"
#include "support/steps.h"

static void
test_an_encoding_is_weighed_and_kept (void)
{
  static const struct {
    const char *stored;
    const char *name;
    const char *city; /* As "Köln" is then stored. */
    gboolean warns;
  } cases[] = {
    { "{\"name\":\"Zoë 日本\",\"raw\":\"\xFF\",\"city\":\"?\"}", "Zoë 日本", "Köln", TRUE },
    { "{\"name\":\"Zo\xEB\",\"city\":\"?\"}", "Zoë", "K\\u00f6ln", TRUE },
    { "{\"name\":\"\x82\xB3\x82\xAD\x82\xE7\",\"city\":\"?\"}", "さくら", "K\\u00f6ln", TRUE },
    { "<?xml version='1.0' encoding='iso-8859-1'?><s><name>Zo\xEB</name><city>?</city></s>", "Zoë",
      "K\xF6ln" },
    /* A circled digit, and a backslash that is no yen sign. */
    { "<?xml version='1.0' encoding='shift_jis'?><s><name>\x87\x40\\</name><city>?</city></s>",
      "①\\", "K&#xF6;ln" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (SvlSaveFile) file = test_open (test_write ("save", cases[i].stored));
    g_autoptr (GBytes) written = test_write_with (file, "//city", "Köln");
    g_autoptr (GString) expected = g_string_new (cases[i].stored);
    gssize place = strrchr (expected->str, '?') - expected->str;

    g_string_insert (g_string_erase (expected, place, 1), place, cases[i].city);
    test_assert_value (svl_save_file_get_document (file), "//name", cases[i].name);
    g_assert_cmpint (*svl_save_file_get_warnings (file) != NULL, ==, cases[i].warns);
    g_assert_true (svl_text_equal (svl_text_of_bytes (written), svl_text_of_string (expected)));
  }
}

static void
test_a_gzip_keeps_its_header_and_its_slot (void)
{
  g_autoptr (GBytes) packed =
    test_compress (svl_text ("{\"gold\":125}"), G_ZLIB_COMPRESSOR_FORMAT_GZIP);
  char slot[4096] = { 0 };
  g_autoptr (SvlSaveFile) file = NULL, again = NULL;
  g_autoptr (GBytes) written = NULL;

  memcpy (slot, g_bytes_get_data (packed, NULL), g_bytes_get_size (packed));
  slot[4] = 'T'; /* Of the time. */
  file = test_open (test_write_text ("save", (SvlText){ slot, sizeof slot }));
  written = test_write_with (file, "/gold", "9000");
  g_assert_cmpuint (g_bytes_get_size (written), ==, sizeof slot);
  g_assert_cmpint (memcmp (g_bytes_get_data (written, NULL), slot, 10), ==, 0);

  again = test_open (test_path ("save"));
  g_assert_null (svl_save_file_get_damage (again));
  test_assert_value (svl_save_file_get_document (again), "/gold", "9000");
}

static void
test_a_risky_value_gets_a_warning (void)
{
  static const struct {
    const char *save;
    const char *value;
    const char *words; /* NULL if it is harmless. */
  } cases[] = {
    { "{\"v\":12}", "13" },
    { "{\"v\":12}", "12.5", "fraction" },
    { "{\"v\":12.5}", "13" },
    { "{\"v\":\"4.25e17\"}", "5e17" },
    { "{\"v\":\"4.25e17\"}", "4e17.5", "held a number" },
    { "{\"v\":\"{\\\"gold\\\":5}\"}", "{\"gold\":6}" },
    { "{\"v\":\"{\\\"gold\\\":5}\"}", "{\"gold\":6", "held a document" },
    { "<s><v>a</v></s>", "a\tb" },
    { "<s><v>a</v></s>", "a\x01", "control character" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (SvlSaveFile) file = test_open (test_write ("save", cases[i].save));
    SvlDocument *document = svl_save_file_get_document (file);
    g_autoptr (SvlDocument) edited = test_revise (document, TEST_SET, "//v", cases[i].value);
    g_autoptr (GArray) warnings = svl_document_list_warnings (edited, document);

    g_assert_cmpuint (warnings->len, ==, cases[i].words != NULL);
    if (cases[i].words)
      test_assert_contains (g_array_index (warnings, SvlValueWarning, 0).sentence, cases[i].words);
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/careful-edits/an-encoding-is-weighed-and-kept",
                   test_an_encoding_is_weighed_and_kept);
  g_test_add_func ("/careful-edits/a-gzip-keeps-its-header-and-its-slot",
                   test_a_gzip_keeps_its_header_and_its_slot);
  g_test_add_func ("/careful-edits/a-risky-value-gets-a-warning",
                   test_a_risky_value_gets_a_warning);
  return g_test_run ();
}
