#include <glib/gstdio.h>

#include "formats/binary/wire.h"
#include "support/run-cli.h"
#include "support/sample-save.h"
#include "support/scratch.h"

static const char *
convert (const char *text, const char *option)
{
  test_assert_cli (0, "convert", test_write ("in", text), test_path ("save.svl"), "--to", "binary",
                   option);
  return test_path ("save.svl");
}

static const char *
convert_sample (const char *option)
{
  g_autoptr (GString) text = test_make_save (SVL_PATHS_XML, 300, 1);

  return convert (text->str, option);
}

static guint64
sum_json (const TestRun *run, const char *pattern)
{
  g_autofree char *values = test_run_dup_json (run, pattern);
  guint64 sum = 0;

  for (char *at = values; *at;)
    sum += g_ascii_strtoull (at, &at, 10);
  return sum;
}

static void
test_goes_both_ways_and_says_what_it_drops (void)
{
  const char *in = test_write ("in.xml", "<s><!-- why --><a n='x'>1.50</a><b>007</b></s>");
  g_autoptr (TestRun) there = test_run_cli (0, "convert", in, test_path ("b"), "--json", NULL);
  g_autoptr (TestRun) back =
    test_run_cli (0, "convert", test_path ("b"), test_path ("t"), "--json", NULL);
  g_autofree char *text = test_read (test_path ("t"));

  test_assert_json (there, "/format", "binary");
  test_assert_json (there, "/not_kept/*", "layout comments");
  test_assert_json (back, "/format", "xml");
  test_assert_json (back, "/not_kept/*", "");
  test_assert_contains (text, "<s>\n  <a n=\"x\">1.50</a>\n  <b>007</b>\n</s>\n");
}

static void
test_text_in_a_legacy_encoding_becomes_utf8 (void)
{
  const char *in = test_write ("in", "<?xml version='1.0' encoding='ISO-8859-1'?><s>S\xF8n</s>");

  test_assert_cli (0, "convert", in, test_path ("out"), "--to", "text");
  test_assert_file (test_path ("out"), "<?xml version='1.0' encoding='utf-8'?><s>Søn</s>");
}

static void
test_bad_options_and_damaged_saves_write_nothing (void)
{
  const char *in = test_write ("in", "<s><a>1</a></s>");
  const char *out = test_path ("out");
  g_autoptr (TestRun) run =
    test_run_cli (2, "convert", test_write ("cut", "<s><a>1</a><b"), out, NULL);

  test_assert_contains (run->err, "repair");
  test_assert_cli (2, "convert", in, out, "--to", "yaml");
  test_assert_cli (2, "convert", in, out, "--to", "text", "--compress");
  g_assert_false (g_file_test (out, G_FILE_TEST_EXISTS));
}

static void
test_edits_keep_the_form (void)
{
  const char *save = convert ("{\"gold\": 1.50, \"bag\": [\"rope\", 2]}", "--compress");
  g_autoptr (TestRun) info = NULL;
  g_autoptr (TestRun) values = NULL;

  test_assert_cli (0, "set", save, "/gold", "-2.25");
  test_assert_cli (2, "set", save, "/gold", "plenty");
  test_assert_cli (0, "remove", save, "/bag/0");
  test_assert_cli (0, "insert", save, "/bag", "\"12\"");
  info = test_run_cli (0, "info", save, NULL);
  values = test_run_cli (0, "get", save, "/*", NULL);
  test_assert_contains (info->out, "Compressed binary");
  g_assert_cmpstr (values->out, ==, "-2.25\n[\n    2,\n    \"12\"\n  ]\n");
}

static void
test_edit_taken_back_gives_the_same_bytes (void)
{
  const char *save = convert_sample (NULL);

  test_assert_cli (0, "set", save, "/save/clock/@day", "18", "-o", test_path ("copy"));
  test_assert_cli (0, "set", test_path ("copy"), "/save/clock/@day", "17");
  test_assert_same_files (save, test_path ("copy"));
}

static void
test_bytes_are_the_stored_ones (void)
{
  for (guint compress = 0; compress < 2; compress++) {
    const char *save = convert_sample (compress ? "--compress" : NULL);
    g_autoptr (GBytes) bytes = test_read_bytes (save);
    g_autoptr (TestRun) info = test_run_cli (0, "info", save, "--json", NULL);
    g_autoptr (TestRun) ls = test_run_cli (0, "ls", save, "/save", "--json", NULL);
    g_autoptr (TestRun) sizes = test_run_cli (0, "sizes", save, "--json", NULL);
    gsize size = g_bytes_get_size (bytes);

    test_assert_json (info, "/format", "binary");
    g_assert_cmpuint (sum_json (info, "/bytes"), ==, size);
    g_assert_cmpuint (sum_json (sizes, "/groups/*/self_bytes"), ==, size);
    g_assert_cmpuint (sum_json (ls, "/children/*/bytes"), ==, sum_json (info, "/sections/*/bytes"));
    g_assert_cmpuint (sum_json (ls, "/children/*/bytes"), <, size);
    g_assert_cmpuint (sum_json (ls, "/children/*/bytes"), >, size * 9 / 10);
  }
}

static void
test_cut_save_opens_as_far_as_it_goes (void)
{
  g_autoptr (GBytes) whole = test_read_bytes (convert_sample (NULL));
  const char *cut = test_write_text ("cut", (SvlText){ g_bytes_get_data (whole, NULL), 9000 });
  g_autoptr (TestRun) info = test_run_cli (3, "info", cut, "--json", NULL);
  g_autoptr (TestRun) day = test_run_cli (3, "get", cut, "/save/clock/@day", NULL);

  test_assert_json (info, "/damage/kind", "truncated");
  test_assert_json (info, "/damage/offset", "9000");
  test_assert_json (info, "/damage/path", "/save/creatures");
  test_assert_contains (info->err, "/save/errands");
  g_assert_cmpstr (day->out, ==, "17\n");
  test_assert_cli (2, "set", cut, "/save/clock/@day", "18");
}

static void
test_a_newer_version_is_named_in_the_error (void)
{
  g_autoptr (GByteArray) file = g_bytes_unref_to_array (test_read_bytes (convert ("<s/>", NULL)));
  g_autoptr (TestRun) run = NULL;

  file->data[SVL_HEADER_VERSION] = 7;
  run = test_run_cli (
    2, "info", test_write_text ("next.svl", (SvlText){ (char *) file->data, file->len }), NULL);
  test_assert_contains (run->err, "next.svl: It has version 7");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/convert/goes-both-ways-and-says-what-it-drops",
                   test_goes_both_ways_and_says_what_it_drops);
  g_test_add_func ("/convert/text-in-a-legacy-encoding-becomes-utf8",
                   test_text_in_a_legacy_encoding_becomes_utf8);
  g_test_add_func ("/convert/bad-options-and-damaged-saves-write-nothing",
                   test_bad_options_and_damaged_saves_write_nothing);
  g_test_add_func ("/convert/edits-keep-the-form", test_edits_keep_the_form);
  g_test_add_func ("/convert/edit-taken-back-gives-the-same-bytes",
                   test_edit_taken_back_gives_the_same_bytes);
  g_test_add_func ("/convert/bytes-are-the-stored-ones", test_bytes_are_the_stored_ones);
  g_test_add_func ("/convert/cut-save-opens-as-far-as-it-goes",
                   test_cut_save_opens_as_far_as_it_goes);
  g_test_add_func ("/convert/a-newer-version-is-named-in-the-error",
                   test_a_newer_version_is_named_in_the_error);
  return g_test_run ();
}
