/* Streams that are large enough to be inflated in one go, or to be judged by their start. */

#include "base/error.h"
#include "support/documents.h"
#include "support/sample-save.h"
#include "support/scratch.h"

#define N_CREATURES 1000

static GString *
pack (SvlText content, GZlibCompressorFormat format)
{
  g_autoptr (GBytes) packed = test_compress (content, format);

  return g_string_new_len (g_bytes_get_data (packed, NULL), (gssize) g_bytes_get_size (packed));
}

static SvlSaveFile *
open_content (const GString *content)
{
  return test_open (test_write_text ("save", svl_text_of_string (content)));
}

static void
assert_opens_as (const GString *content, const GString *plain)
{
  g_autoptr (SvlSaveFile) file = open_content (content);

  g_assert_null (svl_save_file_get_damage (file));
  test_assert_text (svl_save_file_get_document (file), plain->str);
}

static void
assert_is_damaged (const GString *content, SvlDamageKind kind)
{
  g_autoptr (SvlSaveFile) file = open_content (content);

  g_assert_nonnull (svl_save_file_get_damage (file));
  g_assert_cmpint (svl_save_file_get_damage (file)->kind, ==, kind);
}

static void
test_a_stream_opens_and_its_damage_is_told (gconstpointer format)
{
  g_autoptr (GString) plain = test_make_save (SVL_PATHS_POINTER, N_CREATURES, 1);
  g_autoptr (GString) packed = pack (svl_text_of_string (plain), GPOINTER_TO_UINT (format));
  gsize length = packed->len;

  assert_opens_as (packed, plain);
  for (guint i = 0; i < 100; i++)
    g_string_append_c (packed, '\0');
  assert_opens_as (packed, plain);

  packed->str[length - 1] ^= 1;
  assert_is_damaged (g_string_truncate (packed, length), SVL_DAMAGE_MALFORMED);
  assert_is_damaged (g_string_truncate (packed, length - 1000), SVL_DAMAGE_TRUNCATED);
}

static void
test_gzip_goes_on_after_its_first_stream (void)
{
  g_autoptr (GString) plain = test_make_save (SVL_PATHS_POINTER, N_CREATURES, 1);
  gsize half = plain->len / 2;
  g_autoptr (GString) first = pack ((SvlText){ plain->str, half }, G_ZLIB_COMPRESSOR_FORMAT_GZIP);
  g_autoptr (GString) second = pack (svl_text (plain->str + half), G_ZLIB_COMPRESSOR_FORMAT_GZIP);

  svl_append_text (first, svl_text_of_string (second));
  assert_opens_as (first, plain);
}

static void
test_the_size_limit_holds (void)
{
  g_autoptr (GString) plain = test_make_save (SVL_PATHS_POINTER, N_CREATURES, 1);
  g_autoptr (GString) packed = pack (svl_text_of_string (plain), G_ZLIB_COMPRESSOR_FORMAT_GZIP);
  g_autoptr (GError) error = NULL;

  g_assert_null (svl_save_file_open (test_write_text ("save", svl_text_of_string (packed)),
                                     &(SvlOpenOptions){ .max_size = plain->len - 1 }, NULL,
                                     &error));
  g_assert_error (error, SVL_ERROR, SVL_ERROR_LIMIT);
}

static void
test_a_zip_member_is_held_to_its_crc (void)
{
  g_autoptr (GString) plain = test_make_save (SVL_PATHS_POINTER, N_CREATURES, 1);
  g_autoptr (GBytes) bytes = test_make_zip ("save.json", plain->str, NULL);
  g_autoptr (GString) zip = g_string_new (NULL);
  char *entry;

  svl_append_text (zip, svl_text_of_bytes (bytes));
  assert_opens_as (zip, plain);

  entry = memmem (zip->str + zip->len - 200, 200, "PK\x01\x02", 4);
  entry[16] ^= 1;
  assert_is_damaged (zip, SVL_DAMAGE_MALFORMED);
}

static gboolean
opens_inside_a_value (SvlText content, GZlibCompressorFormat format)
{
  g_autoptr (GString) packed = pack (content, format);
  g_autofree char *value = g_base64_encode ((const guchar *) packed->str, packed->len);
  g_autofree char *text = g_strdup_printf ("<s><blob>%s</blob></s>", value);
  g_autoptr (SvlSaveFile) file = test_open (test_write ("save", text));

  return svl_document_has_inner (svl_save_file_get_document (file));
}

static void
test_documents_of_any_length_open_inside_a_value (void)
{
  g_autoptr (GString) plain = test_make_save (SVL_PATHS_POINTER, N_CREATURES, 1);

  for (guint format = 0; format <= G_ZLIB_COMPRESSOR_FORMAT_RAW; format++) {
    g_assert_true (opens_inside_a_value (svl_text_of_string (plain), format));
    g_assert_true (opens_inside_a_value (svl_text ("{\"gold\":5,\"name\":\"Ada\"}"), format));
    g_assert_false (opens_inside_a_value (svl_text (plain->str + plain->len / 2), format));
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_data_func ("/large-streams/a-stream-opens-and-its-damage-is-told/gzip",
                        GUINT_TO_POINTER (G_ZLIB_COMPRESSOR_FORMAT_GZIP),
                        test_a_stream_opens_and_its_damage_is_told);
  g_test_add_data_func ("/large-streams/a-stream-opens-and-its-damage-is-told/zlib",
                        GUINT_TO_POINTER (G_ZLIB_COMPRESSOR_FORMAT_ZLIB),
                        test_a_stream_opens_and_its_damage_is_told);
  g_test_add_func ("/large-streams/gzip-goes-on-after-its-first-stream",
                   test_gzip_goes_on_after_its_first_stream);
  g_test_add_func ("/large-streams/the-size-limit-holds", test_the_size_limit_holds);
  g_test_add_func ("/large-streams/a-zip-member-is-held-to-its-crc",
                   test_a_zip_member_is_held_to_its_crc);
  g_test_add_func ("/large-streams/documents-of-any-length-open-inside-a-value",
                   test_documents_of_any_length_open_inside_a_value);
  return g_test_run ();
}
