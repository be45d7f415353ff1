#include "base/error.h"
#include "base/limits.h"
#include "formats/binary/value.h"
#include "formats/parser.h"
#include "support/binary.h"
#include "support/dice.h"
#include "support/documents.h"
#include "support/sample-save.h"
#include "support/scratch.h"

static const char *const numbers[] = {
  "0",
  "-0",
  "-0.0",
  "0.0",
  "1.50",
  "-12",
  "8899843.00",
  "0.000001",
  "1e-07",
  "1E+30",
  "9007199254740993.0",
  "0.30000000000000004",
  "0.12345678901234567890123",
  "-9223372036854775808",
  "9223372036854775807",
  "18446744073709551615",
  "18446744073709551616",
  "-9223372036854775809",
  "true",
  "false",
};

static void
assert_round_trip (const char *text)
{
  g_autoptr (SvlDocument) original = svl_parse (svl_text (text), NULL);

  for (gboolean compress = FALSE; compress <= TRUE; compress++) {
    g_autoptr (GByteArray) file = test_encode (text, compress);
    g_autoptr (GError) error = NULL;
    g_autoptr (SvlBinarySave) save = test_decode (test_text_of_array (file), &error);
    g_autoptr (SvlDocument) decoded = NULL;

    g_assert_no_error (error);
    g_assert_false (save->decoded.is_damaged);
    g_assert_cmpint (save->is_compressed, ==, compress);
    decoded = svl_parse (svl_buffer_get_text (&save->decoded.text), &error);
    g_assert_no_error (error);
    g_assert_null (svl_document_get_damage (decoded));
    test_assert_same_tree (original, decoded);
    g_assert_cmpuint (save->decoded.own_bytes->len, ==, svl_document_get_node_limit (decoded));
  }
}

static void
assert_decodes_to (const char *text, const char *expected)
{
  g_autoptr (GByteArray) file = test_encode (text, FALSE);
  g_autoptr (SvlBinarySave) save = test_decode (test_text_of_array (file), NULL);
  g_autofree char *decoded = g_strndup (save->decoded.text.data, save->decoded.text.length);

  test_assert_contains (decoded, expected);
}

static void
append_random_xml (GString *out, GRand *rand, guint depth)
{
  static const char *const names[] = { "a", "li", "x:y", "1000", "größe" };
  static const char *const texts[] = {
    "",           " ",
    "007",        "+1",
    "1.",         "True",
    " 5 ",        "NaN",
    "null",       "a &amp; &lt;b&gt; &quot;'",
    "]]&gt;",     "a&#10;&#9;&#13;z",
    "&#x0;&#x1;", "Søn 🦡",
  };
  const char *name = TEST_PICK (rand, names);

  g_string_append_printf (out, "<%s", name);
  for (int i = g_rand_int_range (rand, -1, 3); i > 0; i--)
    g_string_append_printf (out, " k%d=\"%s\"", i,
                            g_rand_boolean (rand) ? TEST_PICK (rand, texts)
                                                  : TEST_PICK (rand, numbers));
  g_string_append_c (out, '>');
  for (int i = depth == 0 ? 0 : g_rand_int_range (rand, -2, 8); i > 0; i--) {
    g_string_append (out, g_rand_int_range (rand, 0, 9) == 0 ? " loose text " : "\n ");
    append_random_xml (out, rand, depth - 1);
  }
  g_string_append_printf (
    out, "%s</%s>", g_rand_boolean (rand) ? TEST_PICK (rand, texts) : TEST_PICK (rand, numbers),
    name);
}

static void
append_random_json (GString *out, GRand *rand, guint depth)
{
  static const char *const strings[] = {
    "\"\"",
    "\"a\"",
    "\"12\"",
    "\"true\"",
    "\"*\"",
    "\"a/b~\"",
    "\"\\u0000\\n\\\"\\\\\"",
    "\"\\ud83e\\udda1é\"",
  };
  gboolean is_array = g_rand_boolean (rand);

  g_string_append_c (out, is_array ? '[' : '{');
  for (int i = g_rand_int_range (rand, 0, 8); i > 0; i--) {
    int choice = g_rand_int_range (rand, 0, 10);

    if (!is_array)
      g_string_append_printf (out, "%s: ", TEST_PICK (rand, strings));
    if (choice < 4 && depth > 0)
      append_random_json (out, rand, depth - 1);
    else
      g_string_append (out, choice < 7   ? TEST_PICK (rand, numbers)
                            : choice < 9 ? TEST_PICK (rand, strings)
                                         : "null");
    g_string_append (out, i > 1 ? ", " : "");
  }
  g_string_append_c (out, is_array ? ']' : '}');
}

static void
test_random_trees_come_back_the_same (void)
{
  for (guint32 seed = 0; seed < 300; seed++) {
    g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
    g_autoptr (GString) text = g_string_new (NULL);

    (seed % 2 ? append_random_xml : append_random_json) (text, rand, seed % 5);
    assert_round_trip (text->str);
  }
}

static void
test_varints_of_every_length_come_back (void)
{
  for (guint shift = 0; shift < 64; shift++) {
    for (guint64 less = 0; less <= 1; less++) {
      guint64 value = ((guint64) 1 << shift) - less;
      char bytes[2 * SVL_MAX_VARINT_SIZE] = { 0 };
      char *end = svl_wire_put_varint (bytes, value);
      const char *at = bytes;

      memset (end, 0xFF, SVL_MAX_VARINT_SIZE);
      g_assert_cmpuint (svl_wire_take_varint (&at), ==, value);
      g_assert_true (at == end);
    }
  }
}

static void
test_numbers_are_stored_as_numbers (void)
{
  static const struct {
    const char *text;
    SvlWireType type;
  } cases[] = {
    { "-9223372036854775808", SVL_WIRE_INTEGER },
    { "18446744073709551615", SVL_WIRE_NATURAL },
    { "-1.50", SVL_WIRE_DECIMAL },
    { "0.30000000000000004", SVL_WIRE_DOUBLE },
    { "false", SVL_WIRE_BOOLEAN },
    { "007", SVL_WIRE_STRING },
    { "True", SVL_WIRE_STRING },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    g_assert_cmpint (svl_wire_value_from_text (svl_text (cases[i].text), SVL_WIRE_STRING).type, ==,
                     cases[i].type);
}

static void
test_header_line_and_blank_text_are_kept (void)
{
  assert_decodes_to ("# version 25\r\n{\"a\": 1}", "# version 25\n{\"a\":1}\n");
  assert_decodes_to ("<s><gap key='k'> </gap></s>", "<gap key=\"k\"> </gap>");
  assert_decodes_to ("<s>Ask <b>Mira</b> first </s>", "<s>Ask <b>Mira</b> first </s>");
}

static void
test_dialects_become_strict_json (void)
{
  assert_decodes_to ("{1: [2, 3,], /* why */ b: 4}", "{\"1\":[2,3],\"b\":4}");
}

static void
test_value_longer_than_a_section_comes_back (void)
{
  g_autofree char *blob = g_strnfill (3 * SVL_MAX_SECTION_LENGTH, 'x');
  g_autofree char *text = g_strdup_printf ("[1, \"%s\", \"y%s\", \"y%s\", 2]", blob, blob, blob);

  assert_round_trip (text);
}

static void
test_deepest_file_comes_back (void)
{
  g_autofree char *text = test_nest ("[", "", "]", SVL_MAX_DEPTH);

  assert_round_trip (text);
}

static void
test_is_far_smaller_than_text (void)
{
  g_autoptr (GString) text = test_make_save (SVL_PATHS_XML, 2000, 1);
  g_autoptr (GByteArray) plain = test_encode (text->str, FALSE);
  g_autoptr (GByteArray) compressed = test_encode (text->str, TRUE);

  assert_round_trip (text->str);
  g_assert_cmpuint (plain->len, <, text->len * 17 / 100);
  g_assert_cmpuint (compressed->len, <, text->len * 11 / 100);
}

static void
test_a_newer_version_is_named_in_the_error (void)
{
  for (gboolean reseal = FALSE; reseal <= TRUE; reseal++) {
    g_autoptr (GByteArray) file = test_encode ("<s/>", FALSE);
    g_autoptr (GError) error = NULL;

    file->data[SVL_HEADER_VERSION] = SVL_BINARY_VERSION + 1;
    if (reseal)
      test_reseal (file);
    g_assert_null (test_decode (test_text_of_array (file), &error));
    g_assert_error (error, SVL_ERROR, SVL_ERROR_NEWER_VERSION);
    test_assert_contains (error->message, "version 2");
  }
}

static void
test_text_beyond_the_limit_is_refused (void)
{
  g_autoptr (GString) text = test_make_save (SVL_PATHS_POINTER, 200, 1);
  g_autoptr (GByteArray) file = test_encode (text->str, TRUE);

  /* The first is too small for the unpacked sections, and the second for the text. */
  for (guint64 limit = file->len; limit <= 2 * (guint64) file->len; limit += file->len) {
    g_auto (SvlBuffer) content = { 0 };
    g_autoptr (GError) error = NULL;

    svl_buffer_append (&content, test_text_of_array (file), NULL);
    g_assert_null (svl_binary_save_decode (&content, SVL_LAYOUT_INDENTED, limit, NULL, &error));
    g_assert_error (error, SVL_ERROR, SVL_ERROR_LIMIT);
  }
}

static void
test_kept_files_of_version_1_open (void)
{
  static const char *const names[][2] = {
    { "formats/binary-1.svl", "formats/binary-1.xml" },
    { "formats/binary-1-compressed.svl", "formats/binary-1-compressed.json" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++) {
    g_autoptr (GBytes) file = test_read_bytes (test_fixture (names[i][0]));
    g_autofree char *text = test_read (test_fixture (names[i][1]));
    g_autoptr (SvlBinarySave) save = test_decode (svl_text_of_bytes (file), NULL);
    g_autoptr (SvlDocument) decoded = svl_parse (svl_buffer_get_text (&save->decoded.text), NULL);
    g_autoptr (SvlDocument) expected = svl_parse (svl_text (text), NULL);

    g_assert_false (save->decoded.is_damaged);
    test_assert_same_tree (expected, decoded);
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/binary-format/random-trees-come-back-the-same",
                   test_random_trees_come_back_the_same);
  g_test_add_func ("/binary-format/varints-of-every-length-come-back",
                   test_varints_of_every_length_come_back);
  g_test_add_func ("/binary-format/numbers-are-stored-as-numbers",
                   test_numbers_are_stored_as_numbers);
  g_test_add_func ("/binary-format/header-line-and-blank-text-are-kept",
                   test_header_line_and_blank_text_are_kept);
  g_test_add_func ("/binary-format/dialects-become-strict-json", test_dialects_become_strict_json);
  g_test_add_func ("/binary-format/value-longer-than-a-section-comes-back",
                   test_value_longer_than_a_section_comes_back);
  g_test_add_func ("/binary-format/deepest-file-comes-back", test_deepest_file_comes_back);
  g_test_add_func ("/binary-format/is-far-smaller-than-text", test_is_far_smaller_than_text);
  g_test_add_func ("/binary-format/a-newer-version-is-named-in-the-error",
                   test_a_newer_version_is_named_in_the_error);
  g_test_add_func ("/binary-format/text-beyond-the-limit-is-refused",
                   test_text_beyond_the_limit_is_refused);
  g_test_add_func ("/binary-format/kept-files-of-version-1-open",
                   test_kept_files_of_version_1_open);
  return g_test_run ();
}
