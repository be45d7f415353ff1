#include "inspect/edit/edit.h"
#include "inspect/paths/path-find.h"
#include "inspect/sizes/advice.h"
#include "support/documents.h"
#include "support/sample-save.h"
#include "support/scratch.h"

static SvlSizeGroup
get_group (const SvlSizes *sizes, const char *path)
{
  const SvlPatterns *patterns = svl_sizes_get_patterns (sizes);
  SvlNode node = svl_document_find_first (svl_patterns_get_document (patterns), path);

  g_assert_cmpuint (node, !=, SVL_NO_NODE);
  return svl_sizes_get_group (sizes, svl_patterns_of_node (patterns, node));
}

static void
assert_adds_up (SvlDocument *document)
{
  g_autoptr (SvlSizes) sizes = svl_sizes_new (document, NULL, NULL, NULL);
  guint64 sum = 0;

  for (SvlPatternId id = 0; id < svl_patterns_get_count (svl_sizes_get_patterns (sizes)); id++)
    sum += svl_sizes_get_group (sizes, id).own_bytes;
  g_assert_cmpuint (sum, ==, svl_document_get_size (document));
  g_assert_cmpuint (svl_sizes_get_total (sizes), ==, sum);
}

static void
test_node_owns_its_tags_and_indentation (void)
{
  g_autoptr (SvlDocument) document =
    test_parse ("<!-- x --><a>\n  <b k=\"1\">hi</b>\n  <b><c/></b>\n</a>\n");
  g_autoptr (SvlSizes) sizes = svl_sizes_new (document, NULL, NULL, NULL);

  g_assert_cmpuint (get_group (sizes, "/a").own_bytes, ==, strlen ("<!-- x --><a>\n</a>\n"));
  g_assert_cmpuint (get_group (sizes, "/a/b").count, ==, 2);
  g_assert_cmpuint (get_group (sizes, "/a/b").own_bytes, ==, strlen ("\n  <b>hi</b>\n  <b></b>"));
  g_assert_cmpuint (get_group (sizes, "/a/b/@k").bytes, ==, strlen (" k=\"1\""));
}

static void
test_paths_are_the_keys_of_a_map (void)
{
  g_autoptr (SvlDocument) document =
    test_parse ("{\"doors\": {\"/Game/Cave.Cave:Level.Door_1\": {\"open\": true},"
                " \"/Game/Props/Gate.Gate_C\": {\"open\": false}}}");
  g_autoptr (SvlSizes) sizes = svl_sizes_new (document, NULL, NULL, NULL);

  g_assert_cmpuint (get_group (sizes, "//open").count, ==, 2);
}

/* A revision with edits is measured in another way, and must come to the same. */
static void
test_an_edit_that_changes_nothing_changes_no_size (void)
{
  for (SvlPathStyle style = SVL_PATHS_XML; style <= SVL_PATHS_POINTER; style++) {
    g_autoptr (GString) text = test_make_save (style, 600, 1);
    g_autoptr (SvlDocument) document = test_parse (text->str);
    g_autoptr (SvlEdit) edit = svl_edit_new (document);
    g_autoptr (SvlDocument) edited = NULL;
    g_autoptr (SvlSizes) before = svl_sizes_new (document, NULL, NULL, NULL);
    g_autoptr (SvlSizes) after = NULL;
    SvlNode last = svl_document_get_node_limit (document) - 1;

    g_assert_true (svl_edit_remove (edit, svl_edit_duplicate (edit, last, NULL), NULL));
    edited = svl_edit_commit (edit);
    after = svl_sizes_new (edited, NULL, NULL, NULL);
    for (SvlNode node = 0; node <= last; node++)
      g_assert_cmpuint (svl_sizes_of_node (before, node), ==, svl_sizes_of_node (after, node));
  }
}

static void
test_every_byte_is_counted_once_after_edits (void)
{
  for (guint32 seed = 0; seed < 20; seed++) {
    g_autoptr (GString) text =
      test_make_save (seed % 2 ? SVL_PATHS_XML : SVL_PATHS_POINTER, 8, seed);
    g_autoptr (SvlDocument) document = test_parse (text->str);
    g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
    g_autoptr (SvlEdit) edit = svl_edit_new (document);
    g_autoptr (SvlDocument) edited = NULL;

    for (guint i = 0; i < 20; i++) {
      SvlNode node =
        (SvlNode) g_rand_int_range (rand, 1, (gint32) svl_document_get_node_limit (document));

      if (svl_document_contains (svl_edit_get_draft (edit), node))
        g_assert_true (i % 2 ? svl_edit_remove (edit, node, NULL)
                             : svl_edit_duplicate (edit, node, NULL) != SVL_NO_NODE);
    }
    edited = svl_edit_commit (edit);
    assert_adds_up (document);
    assert_adds_up (edited);
  }
}

static void
test_every_byte_of_a_cut_save_is_counted (void)
{
  for (SvlPathStyle syntax = SVL_PATHS_XML; syntax <= SVL_PATHS_POINTER; syntax++) {
    g_autoptr (GString) text = test_make_save (syntax, 2, 1);

    while (g_string_truncate (text, text->len - 1)->len > 60) {
      g_autoptr (SvlDocument) document = test_parse (text->str);
      g_autoptr (SvlSizes) sizes = svl_sizes_new (document, NULL, NULL, NULL);
      g_autoptr (GArray) advice = svl_advice_find (sizes, FALSE, NULL, NULL);

      assert_adds_up (document);
      g_assert_nonnull (advice);
    }
  }
}

static void
test_stored_bytes_replace_the_text (void)
{
  g_autoptr (SvlDocument) document = test_parse ("{\"a\": [1, 2], \"b\": 3}");
  const guint32 stored[] = { 10, 2, 1, 1, 4 };
  g_autoptr (SvlSizes) sizes = svl_sizes_new (document, stored, NULL, NULL);

  g_assert_cmpuint (svl_sizes_get_total (sizes), ==, 18);
  g_assert_cmpuint (get_group (sizes, "/a").bytes, ==, 4);
  g_assert_cmpuint (svl_sizes_of_node (sizes, svl_document_find_first (document, "/a")), ==, 4);
}

static void
test_work_can_be_cancelled (void)
{
  g_autoptr (SvlDocument) document = test_parse ("[1, 2]");
  g_autoptr (SvlSizes) sizes = svl_sizes_new (document, NULL, NULL, NULL);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  SvlProgress progress = { cancellable };

  g_cancellable_cancel (cancellable);
  g_assert_null (svl_sizes_new (document, NULL, &progress, NULL));
  g_assert_null (svl_advice_find (sizes, FALSE, &progress, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

/* In @item, # stands for its number and ? for that modulo 10. */
typedef struct {
  const char *name;
  const char *item;
  SvlAdviceKind kind;
  const char *pattern; /* NULL if there is to be no advice of this kind. */
  guint64 saves_bytes;
} AdviceCase;

#define N_ITEMS 100

static const AdviceCase advice_cases[] = {
  { "constant-attribute", "<u n=\"#\" max=\"9\"/>", SVL_ADVICE_CONSTANT, "/s/u/@max", 8 * 100 },
  { "constant-container", "{\"n\":#,\"v\":{\"x\":0}}", SVL_ADVICE_CONSTANT, "/*/v", 12 * 100 },
  { "list-items-are-no-constant", "0", SVL_ADVICE_CONSTANT },
  { "varied-field-has-no-default", "{\"v\":?}", SVL_ADVICE_DEFAULT },
  { "duplicates", "<u><long-name>?</long-name></u>", SVL_ADVICE_DUPLICATES, "/s/u", 90 * 18 },
  { "unique-items-are-no-duplicates", "<u><long-name>#</long-name></u>", SVL_ADVICE_DUPLICATES },
  { "string-table", "\"badger?\"", SVL_ADVICE_STRING_TABLE, "/*", 100 * 8 - 10 * 10 },
  { "unique-strings-need-no-table", "\"badger#\"", SVL_ADVICE_STRING_TABLE },
  { "pairs", "<u><s k=\"a\">#</s><s k=\"b\">#</s></u>", SVL_ADVICE_PAIRS, "/s/u/s", 200 * 12 - 8 },
  { "points-are-no-pairs", "[{\"x\":#,\"y\":1},{\"x\":?,\"y\":#}]", SVL_ADVICE_PAIRS },
  { "trailing-zeros", "#.00", SVL_ADVICE_DIGITS, "/*", 100 },
  { "widened-floats", "[#,0.10000000149011612]", SVL_ADVICE_DIGITS, "/*/*", 8 * 100 },
  { "doubles-keep-their-digits", "0.0123456789#e5", SVL_ADVICE_DIGITS },
  { "versions-keep-their-zeros", "<u><v>1.1</v><v>1.100</v></u>", SVL_ADVICE_DIGITS },
  { "presence-is-no-constant", "{\"n\":#,\"dead\":true},{\"n\":#}", SVL_ADVICE_CONSTANT },
  { "a-flag-is-no-constant", "<u n=\"#\"><life><dead>1</dead></life></u><u n=\"#\"/>",
    SVL_ADVICE_CONSTANT },
  { "pairs-keep-their-order",
    "<u><s k=\"a\">#</s><s k=\"b\">#</s></u><u><s k=\"b\">#</s><s k=\"a\">#</s></u>",
    SVL_ADVICE_PAIRS },
  { "spaces-between-words-stay", "<u><b>#</b> <i>#</i></u>", SVL_ADVICE_WHITESPACE },
  { "long-integers-keep-their-digits", "1234567890123#", SVL_ADVICE_DIGITS },
  { "json-whitespace", " { \"a b\\\" \":#}", SVL_ADVICE_WHITESPACE, "/", 2 * 100 },
  { "xml-whitespace", "\n <u n=\"#\"> </u>", SVL_ADVICE_WHITESPACE, "/s", 2 * 100 },
};

static SvlDocument *
repeat (const char *item)
{
  gboolean xml = strchr (item, '<') != NULL;
  g_autoptr (GString) text = g_string_new (xml ? "<s>" : "[");

  for (guint i = 0; i < N_ITEMS; i++) {
    g_string_append (text, xml || i == 0 ? "" : ",");
    for (const char *at = item; *at; at++) {
      if (*at == '#' || *at == '?')
        g_string_append_printf (text, "%u", *at == '#' ? i : i % 10);
      else
        g_string_append_c (text, *at);
    }
  }
  return test_parse (g_string_append (text, xml ? "</s>" : "]")->str);
}

static const SvlAdvice *
find_kind (const GArray *advice, SvlAdviceKind kind)
{
  for (guint i = 0; i < advice->len; i++)
    if (g_array_index (advice, SvlAdvice, i).kind == kind)
      return &g_array_index (advice, SvlAdvice, i);
  return NULL;
}

static void
test_advice (gconstpointer data)
{
  const AdviceCase *expected = data;
  g_autoptr (SvlDocument) document = repeat (expected->item);
  g_autoptr (SvlSizes) sizes = svl_sizes_new (document, NULL, NULL, NULL);
  g_autoptr (GArray) advice = svl_advice_find (sizes, FALSE, NULL, NULL);
  const SvlAdvice *found = find_kind (advice, expected->kind);
  g_autofree char *pattern =
    found ? svl_patterns_dup_text (svl_sizes_get_patterns (sizes), found->pattern) : NULL;

  g_assert_cmpstr (pattern, ==, expected->pattern);
  g_assert_cmpuint (found ? found->saves_bytes : 0, ==, expected->saves_bytes);
}

static void
test_advice_is_ranked_and_short (void)
{
  g_autoptr (GString) text = test_make_save (SVL_PATHS_XML, 500, 1);
  g_autoptr (SvlDocument) document = test_parse (text->str);
  g_autoptr (SvlSizes) sizes = svl_sizes_new (document, NULL, NULL, NULL);
  g_autoptr (GArray) advice = svl_advice_find (sizes, FALSE, NULL, NULL);

  g_assert_cmpuint (advice->len, <=, 12);
  g_assert_cmpint (g_array_index (advice, SvlAdvice, 0).kind, ==, SVL_ADVICE_COMPRESSION);
  test_assert_contains (find_kind (advice, SVL_ADVICE_DEFAULT)->reason, "“true”");
  for (guint i = 1; i < advice->len; i++)
    g_assert_cmpuint (g_array_index (advice, SvlAdvice, i).saves_bytes, <=,
                      g_array_index (advice, SvlAdvice, i - 1).saves_bytes);
}

static void
test_compressed_save_is_not_told_to_compress (void)
{
  g_autoptr (SvlDocument) document = repeat ("<u n=\"#\"/>");
  g_autoptr (SvlSizes) sizes = svl_sizes_new (document, NULL, NULL, NULL);
  g_autoptr (GArray) advice = svl_advice_find (sizes, TRUE, NULL, NULL);

  g_assert_null (find_kind (advice, SVL_ADVICE_COMPRESSION));
}

static void
test_the_members_of_a_map_are_one_pattern (void)
{
  g_autoptr (SvlDocument) document =
    test_parse ("{\"ships\":{\"7\":{\"hp\":1},\"9\":{\"hp\":22}},\"name\":{\"hp\":3}}");
  g_autoptr (SvlSizes) sizes = svl_sizes_new (document, NULL, NULL, NULL);
  const SvlPatterns *patterns = svl_sizes_get_patterns (sizes);
  g_autofree char *pattern = svl_patterns_dup_text (
    patterns, svl_patterns_of_node (patterns, test_find (document, "/ships/9/hp")));

  g_assert_cmpstr (pattern, ==, "/ships/*/hp");
  g_assert_cmpuint (get_group (sizes, "/ships/7/hp").bytes, ==, strlen ("\"hp\":1\"hp\":22"));
  g_assert_cmpuint (get_group (sizes, "/name").count, ==, 1);
  assert_adds_up (document);
}

static void
test_coordinates_are_keys (void)
{
  g_autoptr (SvlDocument) document =
    test_parse ("{\"(0, 0)\":1,\"(0, 1)\":1,\"(1, 0)\":1,\"(1, -1)\":1}");
  g_autoptr (SvlSizes) sizes = svl_sizes_new (document, NULL, NULL, NULL);

  g_assert_cmpuint (svl_patterns_get_count (svl_sizes_get_patterns (sizes)), ==, 2);
}

/* A save whose one value is @inner, in gzip in base64. */
static SvlSaveFile *
open_with_packed_value (const char *inner)
{
  g_autoptr (GBytes) packed = test_compress (svl_text (inner), G_ZLIB_COMPRESSOR_FORMAT_GZIP);
  g_autofree char *value =
    g_base64_encode (g_bytes_get_data (packed, NULL), g_bytes_get_size (packed));
  g_autofree char *text = g_strdup_printf ("{\"map\":\"%s\"}", value);

  return test_open (test_write ("save", text));
}

static void
test_a_compressed_value_is_measured_as_stored (void)
{
  g_autoptr (SvlDocument) inner = repeat ("\n    {\"n\":#,\"ground\":\"a long name for grass ?\"}");
  g_autofree char *text = test_dup_text (inner);
  g_autoptr (SvlSaveFile) file = open_with_packed_value (text);
  SvlDocument *document = svl_save_file_get_document (file);
  g_autoptr (SvlSizes) sizes = svl_sizes_new (document, NULL, NULL, NULL);
  g_autoptr (GArray) advice = svl_advice_find (sizes, FALSE, NULL, NULL);
  SvlSizeGroup list = get_group (sizes, "/map/#json");

  assert_adds_up (document);
  g_assert_cmpuint (list.bytes, <, strlen (text) / 4);
  g_assert_cmpuint (list.own_bytes, <=, 2);
  test_assert_contains (find_kind (advice, SVL_ADVICE_WHITESPACE)->reason, "map/#json");
  g_assert_cmpuint (find_kind (advice, SVL_ADVICE_STRING_TABLE)->saves_bytes, <, list.bytes / 2);
}

/* NBT: a list of 100 compounds, each with a byte and one of two strings. */
static void
test_a_binary_save_gets_no_advice_on_text (void)
{
  static const char head[] = "\x0a\0\0\x09\0\x01u\x0a\0\0\0\x64";
  g_autoptr (GString) bytes = g_string_new_len (head, sizeof head - 1);
  g_autoptr (SvlSaveFile) file = NULL;
  g_autoptr (SvlSizes) sizes = NULL;
  g_autoptr (GArray) advice = NULL;

  for (int i = 0; i < N_ITEMS; i++)
    g_string_append_printf (bytes, "\x01%c\x01n%c\x08%c\x01s%c\x0a%s%c", 0, i, 0, 0,
                            i % 2 ? "oak \n  log" : "elm \n  log", 0);
  file = test_open (test_write_text ("save", svl_text_of_string (g_string_append_c (bytes, 0))));
  sizes = svl_sizes_new (svl_save_file_get_document (file), NULL, NULL, NULL);
  advice = svl_advice_find (sizes, FALSE, NULL, NULL);

  g_assert_null (find_kind (advice, SVL_ADVICE_WHITESPACE));
  g_assert_cmpuint (find_kind (advice, SVL_ADVICE_STRING_TABLE)->saves_bytes, ==,
                    100 * 10 - 2 * 13);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/sizes/node-owns-its-tags-and-indentation",
                   test_node_owns_its_tags_and_indentation);
  g_test_add_func ("/sizes/every-byte-is-counted-once-after-edits",
                   test_every_byte_is_counted_once_after_edits);
  g_test_add_func ("/sizes/every-byte-of-a-cut-save-is-counted",
                   test_every_byte_of_a_cut_save_is_counted);
  g_test_add_func ("/sizes/stored-bytes-replace-the-text", test_stored_bytes_replace_the_text);
  g_test_add_func ("/sizes/work-can-be-cancelled", test_work_can_be_cancelled);
  g_test_add_func ("/sizes/the-members-of-a-map-are-one-pattern",
                   test_the_members_of_a_map_are_one_pattern);
  g_test_add_func ("/sizes/a-compressed-value-is-measured-as-stored",
                   test_a_compressed_value_is_measured_as_stored);
  g_test_add_func ("/advice/a-binary-save-gets-no-advice-on-text",
                   test_a_binary_save_gets_no_advice_on_text);
  g_test_add_func ("/sizes/coordinates-are-keys", test_coordinates_are_keys);
  g_test_add_func ("/advice/is-ranked-and-short", test_advice_is_ranked_and_short);
  g_test_add_func ("/advice/compressed-save-is-not-told-to-compress",
                   test_compressed_save_is_not_told_to_compress);

  test_add_cases ("/advice/", advice_cases, test_advice);
  g_test_add_func ("/sizes/paths-are-the-keys-of-a-map", test_paths_are_the_keys_of_a_map);
  g_test_add_func ("/sizes/an-edit-that-changes-nothing-changes-no-size",
                   test_an_edit_that_changes_nothing_changes_no_size);
  return g_test_run ();
}
