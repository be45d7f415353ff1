/* Each file in fixtures/wrapped is plain.json, as the wrapper's own library or tool writes it. */

#include "base/bytes.h"
#include "inspect/edit/edit.h"
#include "inspect/opening/reading.h"
#include "inspect/opening/secret.h"
#include "inspect/wrappers/fastlz.h"
#include "support/documents.h"
#include "support/scratch.h"
#include "support/steps.h"

#define MOST_CUTS 120
#define KEY "lighthouse-key-1"
#define IV "000102030405060708090a0b0c0d0e0f"

typedef struct {
  const char *name;
  const char *wrappers;
  gsize n_same; /* How many of its first bytes come out the same when it is wrapped again. */
  SvlSecretText secret;
} Case;

#define ALL G_MAXSIZE

static const Case cases[] = {
  { "zstd", "zstd", 7 },
  { "zstd-two-frames", "zstd", 4 },
  { "xz", "xz", 12 },
  { "bzip2", "bzip2", ALL },
  { "lz4", "lz4", 15 },
  { "utf8-bytes", "utf8-bytes zlib", 2 },
  { "percent-component", "percent", ALL },
  { "percent-uri", "percent", ALL },
  { "percent-form", "percent", ALL },
  { "lz-string-1.3", "lz-string", ALL },
  { "lz-string-base64", "lz-string", ALL },
  { "lz-string-uri", "lz-string", ALL },
  { "lz-string-utf16", "lz-string", ALL },
  { "godot-fastlz", "godot-compressed", 16 },
  { "godot-zlib", "godot-compressed", 16 },
  { "godot-zstd", "godot-compressed", 16 },
  { "godot-gzip", "godot-compressed", 16 },
  { "header-with-lengths", "header base64 header zlib", 24 },
  { "easy-save", "easy-save-3 gzip", 16, { .password = "lighthouse" } },
  { "aes-cbc", "base64 aes-cbc", ALL, { .key_text = KEY KEY, .iv_hex = IV } },
  { "aes-cbc-iv-first", "aes-cbc", ALL, { .key_text = KEY } },
  { "aes-cbc-zero-iv", "aes-cbc", ALL, { .password = KEY } },
  { "aes-ecb-dotnet", "header base64 aes-ecb", ALL, { .key_text = KEY } },
  { "xor", "xor", ALL, { .key_text = "lighthouse" } },
  { "xor-characters", "xor", ALL, { .password = "lighthouse" } },
};

static GBytes *
read_fixture (const char *name)
{
  g_autofree char *within = g_build_filename ("wrapped", name, NULL);

  return test_read_bytes (test_fixture (within));
}

static SvlSaveFile *
open_with (SvlText content, const SvlSecretText *text, guint64 max_size, GError **error)
{
  g_autoptr (SvlSecret) secret = NULL;

  g_assert_true (svl_secret_parse (text, &secret, NULL));
  return svl_save_file_open (test_write_text ("save", content),
                             &(SvlOpenOptions){ .max_size = max_size, .secret = secret }, NULL,
                             error);
}

static SvlSaveFile *
open_whole (const Case *each, GBytes *content)
{
  g_autoptr (GError) error = NULL;
  SvlSaveFile *file = open_with (svl_text_of_bytes (content), &each->secret, 0, &error);
  g_autofree char *wrappers = NULL;

  g_assert_no_error (error);
  g_assert_null (svl_save_file_get_damage (file));
  wrappers = g_strjoinv (" ", (GStrv) svl_save_file_get_wrappers (file));
  g_assert_cmpstr (wrappers, ==, each->wrappers);
  return file;
}

static void
test_it_is_wrapped_again_as_it_came (gconstpointer data)
{
  const Case *each = data;
  g_autoptr (GBytes) plain = read_fixture ("plain.json"), original = read_fixture (each->name);
  g_autoptr (SvlSaveFile) file = open_whole (each, original);
  g_autofree char *filler = g_strnfill (20000, 'z');
  g_autofree char *motto = g_strconcat ("100% & ñ+🗝 /", filler, NULL);
  g_autoptr (GBytes) longer = NULL, restored = NULL, text = NULL;
  g_autoptr (SvlSaveFile) second = NULL, third = NULL;

  longer = test_write_with (file, "/hero/motto", motto);
  second = open_whole (each, longer);
  test_assert_value (svl_save_file_get_document (second), "/hero/motto", motto);

  restored = test_write_with (second, "/hero/motto", "a + b = c?");
  third = open_whole (each, restored);
  text = svl_document_dup_text (svl_save_file_get_document (third));
  g_assert_true (g_bytes_equal (text, plain));
}

static void
test_its_settings_are_kept (gconstpointer data)
{
  const Case *each = data;
  g_autoptr (GBytes) plain = read_fixture ("plain.json"), original = read_fixture (each->name);
  g_autoptr (SvlSecret) secret = NULL;
  g_auto (SvlBuffer) content = { 0 };
  g_autoptr (SvlReading) reading = NULL;
  g_autoptr (GBytes) again = NULL;

  g_assert_true (svl_secret_parse (&each->secret, &secret, NULL));
  g_assert_true (svl_buffer_append (&content, svl_text_of_bytes (original), NULL));
  reading = svl_reading_find (&content, &(SvlOpenOptions){ .secret = secret }, NULL, NULL);
  again = svl_wrappers_wrap (reading->wrappers, plain, NULL);
  g_assert_true (svl_text_equal (svl_bytes_slice (svl_text_of_bytes (again), 0, each->n_same),
                                 svl_bytes_slice (svl_text_of_bytes (original), 0, each->n_same)));
}

static void
test_a_cut_never_loses_content_unnoticed (gconstpointer data)
{
  const Case *each = data;
  g_autoptr (GBytes) plain = read_fixture ("plain.json"), original = read_fixture (each->name);
  SvlText stored = svl_text_of_bytes (original);

  for (gsize cut = 1; cut < stored.length; cut += 1 + stored.length / MOST_CUTS) {
    g_autoptr (SvlSaveFile) file =
      open_with ((SvlText){ stored.data, cut }, &each->secret, 0, NULL);
    g_autofree char *text = file ? test_dup_text (svl_save_file_get_document (file)) : NULL;

    if (file && !svl_save_file_get_damage (file))
      g_assert_cmpuint (strlen (text), ==, g_bytes_get_size (plain));
    if (file)
      g_assert_true (svl_text_has_prefix (svl_text_of_bytes (plain), text));
  }
}

static void
test_the_size_limit_holds (gconstpointer data)
{
  const Case *each = data;
  g_autoptr (GBytes) plain = read_fixture ("plain.json"), original = read_fixture (each->name);

  g_assert_null (
    open_with (svl_text_of_bytes (original), &each->secret, g_bytes_get_size (plain) - 1, NULL));
}

static void
test_a_wrong_key_is_told_from_damage (gconstpointer data)
{
  const Case *each = data;
  g_autoptr (GBytes) original = read_fixture (each->name);
  SvlText stored = svl_text_of_bytes (original);
  g_autoptr (GError) without = NULL, wrong = NULL;
  g_autoptr (SvlSaveFile) cut =
    open_with ((SvlText){ stored.data, stored.length * 3 / 4 }, &each->secret, 0, NULL);

  g_assert_null (open_with (stored, &(SvlSecretText){ 0 }, 0, &without));
  g_assert_cmpuint (without->domain, ==, SVL_SECRET_ERROR);
  g_assert_null (open_with (stored, &(SvlSecretText){ .password = "not the password" }, 0, &wrong));
  g_assert_error (wrong, SVL_SECRET_ERROR, SVL_SECRET_ERROR_WRONG);
  g_assert_null (strstr (wrong->message, "not the password"));
  g_assert_nonnull (cut);
  g_assert_cmpint (svl_save_file_get_damage (cut)->kind, ==, SVL_DAMAGE_TRUNCATED);
}

static void
test_fastlz_gives_back_what_it_packed (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (guint round = 0; round < 200; round++) {
    g_autoptr (GString) plain = g_string_new (NULL), packed = g_string_new (NULL),
                        again = g_string_new (NULL);
    gint32 n_letters = g_rand_int_range (rand, 1, 9);

    for (gint32 left = g_rand_int_range (rand, 1, 20000); left > 0; left--)
      g_string_append_c (plain, (char) g_rand_int_range (rand, 0, n_letters));

    svl_fastlz_pack (svl_text_of_string (plain), packed);
    g_assert_true (svl_fastlz_unpack (svl_text_of_string (packed), plain->len, again));
    g_assert_true (g_string_equal (plain, again));
    g_assert_false (svl_fastlz_unpack (svl_text_of_string (packed), plain->len - 1, again));
  }
}

static void
add_test (const Case *each, const char *what, GTestDataFunc run)
{
  g_autofree char *name = g_strdup_printf ("/wrappers/%s/%s", each->name, what);

  g_test_add_data_func (name, each, run);
}

/* After its first bytes it reads as one of Godot's arrays, but for the missing end. */
static void
test_an_unknown_header_is_no_sign_of_damage (void)
{
  g_autoptr (GString) content = g_string_new_len ("SAVE\x1C\0\0\0\x28\0\0\0", 12);
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < 12; i++)
    g_string_append_len (content, "\2\0\0\0\7\0\0\0", 8);

  g_assert_null (svl_save_file_open (test_write_text ("save", svl_text_of_string (content)), NULL,
                                     NULL, &error));
  test_assert_contains (error->message, "not known");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  for (const Case *each = cases; each < cases + G_N_ELEMENTS (cases); each++) {
    add_test (each, "is-wrapped-again-as-it-came", test_it_is_wrapped_again_as_it_came);
    add_test (each, "its-settings-are-kept", test_its_settings_are_kept);
    add_test (each, "a-cut-never-loses-content-unnoticed",
              test_a_cut_never_loses_content_unnoticed);
    add_test (each, "the-size-limit-holds", test_the_size_limit_holds);
    if (each->secret.password || each->secret.key_text)
      add_test (each, "a-wrong-key-is-told-from-damage", test_a_wrong_key_is_told_from_damage);
  }
  g_test_add_func ("/wrappers/fastlz-gives-back-what-it-packed",
                   test_fastlz_gives_back_what_it_packed);
  g_test_add_func ("/wrappers/an-unknown-header-is-no-sign-of-damage",
                   test_an_unknown_header_is_no_sign_of_damage);
  return g_test_run ();
}
