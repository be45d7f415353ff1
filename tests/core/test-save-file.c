#include "base/error.h"
#include "base/text-file.h"
#include "inspect/edit/edit.h"
#include "inspect/opening/secret.h"
#include "support/cancelling.h"
#include "support/documents.h"
#include "support/sample-save.h"
#include "support/scratch.h"

#define SAVE(declared, name)                                                                       \
  "<?xml version=\"1.0\" encoding=\"" declared "\"?>\r\n<s><n>" name "</n><m>Zoë</m></s>"

typedef GBytes *(*Wrap) (SvlText text);

static GBytes *
in_charset (SvlText text, const char *charset)
{
  gsize length;
  char *converted =
    g_convert (text.data, (gssize) text.length, charset, "UTF-8", NULL, &length, NULL);

  g_assert_nonnull (converted);
  return g_bytes_new_take (converted, length);
}

static GBytes *
plain (SvlText text)
{
  return g_bytes_new (text.data, text.length);
}

static GBytes *
in_utf16le (SvlText text)
{
  return in_charset (text, "UTF-16LE");
}

static GBytes *
in_utf16be (SvlText text)
{
  return in_charset (text, "UTF-16BE");
}

static GBytes *
in_windows_1252 (SvlText text)
{
  return in_charset (text, "WINDOWS-1252");
}

static GBytes *
in_latin2 (SvlText text)
{
  return in_charset (text, "ISO-8859-2");
}

static GBytes *
in_gzip (SvlText text)
{
  return test_compress (text, G_ZLIB_COMPRESSOR_FORMAT_GZIP);
}

static GBytes *
in_zlib (SvlText text)
{
  return test_compress (text, G_ZLIB_COMPRESSOR_FORMAT_ZLIB);
}

static GBytes *
in_base64_lines (SvlText text)
{
  g_autoptr (GBytes) packed = in_gzip (text);
  g_autofree char *encoded =
    g_base64_encode (g_bytes_get_data (packed, NULL), g_bytes_get_size (packed));
  GString *lines = g_string_new (NULL);

  for (gsize i = 0; i < strlen (encoded); i += 20)
    g_string_append_printf (lines, "%.20s\r\n", encoded + i);
  return g_string_free_to_bytes (lines);
}

static GBytes *
in_unpadded_base64 (SvlText text)
{
  char *encoded = g_base64_encode ((const guchar *) text.data, text.length);

  return g_bytes_new_take (encoded, strcspn (encoded, "="));
}

static GBytes *
in_zip (SvlText text)
{
  return test_make_zip (
    "version.txt",
    "1.0, and longer than the save itself, to show that size alone does not choose the member",
    "small.json", "{}", "save.xml", text.data, NULL);
}

static const char *
write_wrapped (const char *name, Wrap wrap, const char *text)
{
  g_autoptr (GBytes) bytes = wrap (svl_text (text));

  return test_write_text (name, svl_text_of_bytes (bytes));
}

static gboolean
set_and_write (SvlSaveFile *file, const char *value, SvlWriteFlags flags, GError **error)
{
  SvlDocument *document = svl_save_file_get_document (file);
  g_autoptr (SvlEdit) edit = svl_edit_new (document);
  g_autoptr (SvlDocument) edited = NULL;

  if (!svl_edit_set_value (edit, test_find (document, "//n"), svl_text (value), SVL_SET_KEEP_TYPE,
                           error))
    return FALSE;

  edited = svl_edit_commit (edit);
  return svl_save_file_write (file, edited, NULL, flags, NULL, error);
}

static void
test_saving_restores_the_wrapping (void)
{
  static const struct {
    Wrap wrap;
    const char *wrappers;
    const char *before;
    const char *after; /* With n set to "ő😀". */
  } cases[] = {
    { plain, "", SVL_UTF8_BOM SAVE ("utf-16", "x"), SVL_UTF8_BOM SAVE ("utf-16", "ő😀") },
    { in_utf16le, "utf-16le", SVL_UTF8_BOM SAVE ("utf-16", "x"),
      SVL_UTF8_BOM SAVE ("utf-16", "ő😀") },
    { in_utf16be, "utf-16be", SAVE ("utf-16", "x"), SAVE ("utf-16", "ő😀") },
    { in_windows_1252, "windows-1252", SAVE ("utf-8", "x"), SAVE ("utf-8", "&#x151;&#x1F600;") },
    { in_windows_1252, "windows-1252", "{\"n\":\"x\",\"m\":\"Zoë\"}",
      "{\"n\":\"\\u0151\\ud83d\\ude00\",\"m\":\"Zoë\"}" },
    { in_latin2, "iso-8859-2", SAVE ("ISO-8859-2", "x"), SAVE ("ISO-8859-2", "ő&#x1F600;") },
    { in_gzip, "gzip", SAVE ("utf-8", "x"), SAVE ("utf-8", "ő😀") },
    { in_zlib, "zlib", SAVE ("utf-8", "x"), SAVE ("utf-8", "ő😀") },
    { in_base64_lines, "base64 gzip", SAVE ("utf-8", "x"), SAVE ("utf-8", "ő😀") },
    { in_unpadded_base64, "base64", SAVE ("utf-8", "x") "\n", SAVE ("utf-8", "ő😀") "\n" },
    { in_zip, "zip", SAVE ("utf-8", "x"), SAVE ("utf-8", "ő😀") },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    const char *path = write_wrapped ("game/save", cases[i].wrap, cases[i].before);
    g_autoptr (SvlSaveFile) file = test_open (path);
    g_autofree char *wrappers = g_strjoinv (" ", (char **) svl_save_file_get_wrappers (file));
    g_autoptr (GError) error = NULL;

    g_assert_cmpstr (wrappers, ==, cases[i].wrappers);
    test_assert_value (svl_save_file_get_document (file), "//m", "Zoë");

    svl_save_file_write (file, svl_save_file_get_document (file), test_path ("copy"),
                         SVL_WRITE_DEFAULT, NULL, &error);
    g_assert_no_error (error);
    test_assert_same_files (test_path ("copy"), path);

    set_and_write (file, "ő😀", SVL_WRITE_DEFAULT, &error);
    g_assert_no_error (error);
    g_assert_cmpuint (test_count_files_beside (path), ==, 1);
    if (cases[i].wrap != in_zip)
      test_assert_same_files (path, write_wrapped ("expected", cases[i].wrap, cases[i].after));
  }
}

static void
test_any_bytes_in_a_value_survive_an_edit_elsewhere (void)
{
  for (guint32 seed = 1; seed <= 50; seed++) {
    g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
    g_autoptr (GString) text = g_string_new (seed % 2 ? SVL_UTF8_BOM : "");
    g_autoptr (SvlSaveFile) file = NULL;

    g_string_append_printf (text, "<?xml version='1.0' encoding='%s'?><s><m>",
                            seed % 3 ? "utf-8" : "shift_jis");
    for (guint i = 0; i < 12; i++)
      g_string_append_c (text, (char) g_rand_int_range (rand, 0x40, 0x100));
    g_string_append (text, " </m><n>old</n></s>");

    file = test_open (test_write ("save", text->str));
    g_assert_true (set_and_write (file, "new", SVL_WRITE_DEFAULT, NULL));
    g_string_replace (text, "<n>old", "<n>new", 1);
    test_assert_same_files (test_path ("save"), test_write ("expected", text->str));
  }
}

static SvlSaveFile *
open_member (const char *path, const char *member, GError **error)
{
  return svl_save_file_open (path, &(SvlOpenOptions){ .member = member }, NULL, error);
}

static void
test_a_zip_keeps_its_other_members (void)
{
  const char *path = write_wrapped ("save", in_zip, SAVE ("utf-8", "x"));
  g_autoptr (SvlSaveFile) file = test_open (path);
  g_autoptr (SvlSaveFile) edited = NULL;
  g_autoptr (SvlSaveFile) other = NULL;
  g_autoptr (GError) error = NULL;

  g_assert_cmpstr (svl_save_file_get_member (file), ==, "save.xml");
  g_assert_true (set_and_write (file, "y", SVL_WRITE_DEFAULT, NULL));

  edited = test_open (path);
  other = open_member (path, "small.json", NULL);
  test_assert_text (svl_save_file_get_document (edited), SAVE ("utf-8", "y"));
  test_assert_text (svl_save_file_get_document (other), "{}");
  g_assert_null (open_member (path, "absent", &error));
  test_assert_contains (error->message, "version.txt, small.json, save.xml");
}

static void
test_the_members_around_a_save_keep_their_bytes (void)
{
  g_autoptr (GBytes) before = test_make_zip (
    "a.txt", "first", "save.xml", "<n>a long old value, which shrinks</n>", "z.txt", "last", NULL);
  SvlText old = svl_text_of_bytes (before);
  const char *save = memmem (old.data + 1, old.length - 1, "PK\x03\x04", 4);
  const char *last = memmem (save + 1, old.length - (gsize) (save + 1 - old.data), "PK\x03\x04", 4);
  const char *directory = memmem (old.data, old.length, "PK\x01\x02", 4);
  g_autoptr (SvlSaveFile) file = test_open (test_write_text ("save", old));
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) after = NULL;
  SvlText new;

  g_assert_true (set_and_write (file, "b", SVL_WRITE_DEFAULT, NULL));
  after = test_read_bytes (test_path ("save"));
  new = svl_text_of_bytes (after);
  g_assert_cmpint (memcmp (new.data, old.data, (gsize) (save - old.data)), ==, 0);
  g_assert_nonnull (memmem (new.data, new.length, last, (gsize) (directory - last)));

  /* It is found and unpacked, and only then refused for being no save. */
  g_assert_null (open_member (test_path ("save"), "z.txt", &error));
  test_assert_contains (error->message, "It is text");
}

static void
test_every_cut_of_a_wrapped_save_is_noticed (void)
{
  static const Wrap wraps[] = { plain, in_utf16le, in_gzip, in_zlib, in_zip, in_unpadded_base64 };

  for (guint i = 0; i < G_N_ELEMENTS (wraps); i++) {
    g_autoptr (GBytes) whole = wraps[i](svl_text (SAVE ("utf-8", "€😀")));

    for (gsize length = 0; length < g_bytes_get_size (whole); length++) {
      const char *path =
        test_write_text ("save", (SvlText){ g_bytes_get_data (whole, NULL), length });
      g_autoptr (GError) error = NULL;
      g_autoptr (SvlSaveFile) file = open_member (path, NULL, &error);

      if (file) {
        g_assert_nonnull (svl_save_file_get_damage (file));
        g_assert_cmpint (svl_save_file_get_damage (file)->kind, ==, SVL_DAMAGE_TRUNCATED);
        g_assert_false (svl_save_file_check_editable (file, NULL));
      } else {
        test_assert_contains (error->message, path);
      }
    }
  }
}

static void
test_zeros_after_a_cut_inflate_to_nothing (void)
{
  g_autoptr (GString) text = test_make_save (SVL_PATHS_XML, 200, 1);
  g_autoptr (GBytes) whole = in_gzip (svl_text_of_string (text));
  gsize size = g_bytes_get_size (whole);

  for (gsize length = size; length > 1000; length -= 500) {
    g_autofree char *padded =
      memcpy (g_malloc0 (size + 100), g_bytes_get_data (whole, NULL), length);
    g_autoptr (SvlSaveFile) file =
      test_open (test_write_text ("save", (SvlText){ padded, size + 100 }));
    g_autofree char *read = test_dup_text (svl_save_file_get_document (file));
    const SvlDamage *damage = svl_save_file_get_damage (file);

    g_assert_true (g_str_has_prefix (text->str, read));
    g_assert_true (length == size ? !damage : damage->kind == SVL_DAMAGE_ZERO_FILLED);
  }
}

static void
test_an_unknown_file_is_described (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  char noise[4096], zeros[100] = { 0 };
  const struct {
    SvlText content;
    const char *words;
  } cases[] = {
    { { noise, sizeof noise }, "encrypted" },
    { { zeros, sizeof zeros }, "zeros" },
    { svl_text (""), "empty" },
    { svl_text ("\x89PNG\r\n"), "image" },
    { svl_text ("Nothing here"), "text" },
    { svl_text ("Twelve pieces of gold\n"), "text" },
  };

  for (gsize i = 0; i < sizeof noise; i++)
    noise[i] = (char) g_rand_int (rand);

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GError) error = NULL;

    g_assert_null (open_member (test_write_text ("save", cases[i].content), NULL, &error));
    if (cases[i].content.data == noise)
      g_assert_error (error, SVL_SECRET_ERROR, SVL_SECRET_ERROR_NEEDED);
    else
      g_assert_error (error, SVL_ERROR, SVL_ERROR_UNKNOWN_FORMAT);
    test_assert_contains (error->message, cases[i].words);
  }
}

static void
test_the_size_limit_counts_unwrapped_bytes (void)
{
  static const Wrap wraps[] = { plain, in_gzip, in_zip };
  g_autoptr (GString) text = test_make_save (SVL_PATHS_XML, 500, 1);

  for (guint i = 0; i < G_N_ELEMENTS (wraps); i++) {
    const char *path = write_wrapped ("save", wraps[i], text->str);
    SvlOpenOptions options = { .max_size = text->len };
    g_autoptr (SvlSaveFile) fitting = svl_save_file_open (path, &options, NULL, NULL);
    g_autoptr (GError) error = NULL;

    g_assert_nonnull (fitting);
    options.max_size--;
    g_assert_null (svl_save_file_open (path, &options, NULL, &error));
    g_assert_error (error, SVL_ERROR, SVL_ERROR_LIMIT);
  }
}

static gboolean
open_with_progress (gconstpointer path, const SvlProgress *progress, GError **error)
{
  g_autoptr (SvlSaveFile) file = svl_save_file_open (path, NULL, progress, error);

  return file != NULL;
}

static void
test_opening_can_be_cancelled_at_every_step (void)
{
  g_autoptr (GString) text = test_make_save (SVL_PATHS_XML, 1000, 1);
  const char *path = write_wrapped ("save", in_gzip, text->str);

  g_assert_cmpuint (test_cancel_at_every_step (open_with_progress, path), >, 10);
}

static void
test_a_file_that_changed_on_disk_is_not_overwritten (void)
{
  g_autoptr (SvlSaveFile) file = test_open (test_write ("save", "<n>a</n>"));
  g_autoptr (GError) error = NULL;

  g_assert_true (set_and_write (file, "b", SVL_WRITE_DEFAULT, NULL));
  g_assert_false (svl_save_file_changed_on_disk (file));

  test_write ("save", "<n>by the game</n>");
  g_assert_false (set_and_write (file, "c", SVL_WRITE_DEFAULT, &error));
  g_assert_error (error, SVL_ERROR, SVL_ERROR_CHANGED_ON_DISK);
  test_assert_file (test_path ("save"), "<n>by the game</n>");

  g_assert_true (set_and_write (file, "c", SVL_WRITE_OVERWRITE, NULL));
  test_assert_file (test_path ("save"), "<n>c</n>");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/save-file/saving-restores-the-wrapping", test_saving_restores_the_wrapping);
  g_test_add_func ("/save-file/any-bytes-in-a-value-survive-an-edit-elsewhere",
                   test_any_bytes_in_a_value_survive_an_edit_elsewhere);
  g_test_add_func ("/save-file/a-zip-keeps-its-other-members", test_a_zip_keeps_its_other_members);
  g_test_add_func ("/save-file/the-members-around-a-save-keep-their-bytes",
                   test_the_members_around_a_save_keep_their_bytes);
  g_test_add_func ("/save-file/every-cut-of-a-wrapped-save-is-noticed",
                   test_every_cut_of_a_wrapped_save_is_noticed);
  g_test_add_func ("/save-file/zeros-after-a-cut-inflate-to-nothing",
                   test_zeros_after_a_cut_inflate_to_nothing);
  g_test_add_func ("/save-file/an-unknown-file-is-described", test_an_unknown_file_is_described);
  g_test_add_func ("/save-file/the-size-limit-counts-unwrapped-bytes",
                   test_the_size_limit_counts_unwrapped_bytes);
  g_test_add_func ("/save-file/opening-can-be-cancelled-at-every-step",
                   test_opening_can_be_cancelled_at_every_step);
  g_test_add_func ("/save-file/a-file-that-changed-on-disk-is-not-overwritten",
                   test_a_file_that_changed_on_disk_is_not_overwritten);
  return g_test_run ();
}
