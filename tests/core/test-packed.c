/* MessagePack, CBOR and BSON, and how formats without a magic number are told from noise. */

#include "formats/parser.h"
#include "inspect/edit/edit.h"
#include "inspect/formats/tools-catalogue.h"
#include "support/byte-cases.h"
#include "support/documents.h"
#include "support/scratch.h"

#define B TEST_BYTES
#define NOISES 100000

static const TestByteCase cases[] = {
  { "keeps-a-width", "msgpack", B ("\x91\xD2\x00\x00\x00\x01"), TEST_SET, "/0", "2",
    B ("\x91\xD2\x00\x00\x00\x02") },
  { "widens", "msgpack", B ("\x91\x01"), TEST_SET, "/0", "-129", B ("\x91\xD1\xFF\x7F") },
  { "gives-the-range", "msgpack", B ("\x91\x01"), TEST_SET, "/0", "18446744073709551616",
    .refusal = "…18446744073709551615" },
  { "keeps-an-integer-whole", "msgpack", B ("\x91\x01"), TEST_SET, "/0", "1.5",
    .refusal = "whole number" },
  { "keeps-a-float32", "msgpack", B ("\x91\xCA\x00\x00\x00\x00"), TEST_SET, "/0", "0.1",
    B ("\x91\xCA=\xCC\xCC\xCD") },
  { "keeps-a-long-head", "msgpack", B ("\x91\xDA\x00\x01x"), TEST_SET, "/0", "yz",
    B ("\x91\xDA\x00\x02yz") },
  { "widens-a-count", "msgpack", B ("\x9Fxxxxxxxxxxxxxxx"), TEST_APPEND, "/", "121",
    B ("\xDC\x00\x10xxxxxxxxxxxxxxxy") },
  { "gives-a-new-key-the-type-of-the-others", "msgpack", B ("\x81\x01\xC2"), TEST_APPEND, "/",
    "\"2\": true", B ("\x82\x01\xC2\x02\xC3") },
  { "copies-keys-as-they-are", "msgpack", B ("\x91\x82\x01\xC2\xA1\x32\xC3"), TEST_DUPLICATE, "/0",
    NULL, B ("\x92\x82\x01\xC2\xA1\x32\xC3\x82\x01\xC2\xA1\x32\xC3") },
  { "keeps-the-rest-of-a-buffer", "msgpack", B ("\x91\x01\x00\x00\x00"), TEST_SET, "/0", "2",
    B ("\x91\x02\x00\x00\x00") },
  { "reads-a-short-document-before-padding", "msgpack", B ("\x91\x01\x91\x02\x00\x00\x00"),
    TEST_READ, "/1", "[int 2]" },
  { "keeps-two-documents", "msgpack", B ("\x91\x01\x91\x02"), TEST_REMOVE, "/0", NULL,
    .refusal = "list of documents" },
  { "does-not-end-in-zeros-like-its-padding", "msgpack",
    B ("\x91\xCF\x00\x00\x00\x00\x00\x00\x00\x01\x00"), TEST_SET, "/0", "0",
    .refusal = "read differently" },

  { "keeps-a-half", "cbor", B ("\x81\xF9<\x00"), TEST_SET, "/0", "-1.5", B ("\x81\xF9\xBE\x00") },
  { "widens-a-half", "cbor", B ("\x81\xF9<\x00"), TEST_SET, "/0", "0.1",
    B ("\x81\xFA=\xCC\xCC\xCD") },
  { "widens-a-single", "cbor", B ("\x81\xFA\x00\x00\x00\x00"), TEST_SET, "/0", "16777217",
    B ("\x81\xFB\x41p\x00\x00\x10\x00\x00\x00") },
  { "keeps-a-tag", "cbor", B ("\x81\xC1\x01"), TEST_SET, "/0", "-300", B ("\x81\xC1\x39\x01+") },
  { "keeps-a-list-endless", "cbor", B ("\x9F\x01\xFF"), TEST_APPEND, "/", "2",
    B ("\x9F\x01\x02\xFF") },
  { "keeps-bytes-in-pieces", "cbor", B ("\x81_Ax\xFF"), TEST_DUPLICATE, "/0", NULL,
    B ("\x82_Ax\xFF_Ax\xFF") },
  { "reads-numbered-strings", "cbor", B ("\xD9\x01\x00\x82\x63xyz\xA1\xD8\x19\x00\xD8\x19\x00"),
    TEST_READ, "/1", "{\"xyz\": \"xyz\"}" },
  { "does-not-renumber-strings", "cbor", B ("\xD9\x01\x00\x82\x63xyz\xD8\x19\x00"), TEST_SET, "/0",
    "x", .refusal = "by their numbers" },
  { "links-to-a-shared-value", "cbor", B ("\x82\xD8\x1C\x80\xD8\x1D\x00"), TEST_READ, "/1",
    "link \"/0\"" },

  { "keeps-an-int32", "bson", B ("\x0C\x00\x00\x00\x10x\x00\x01\x00\x00\x00\x00"), TEST_SET, "/x",
    "3000000000", .refusal = "2147483647" },
  { "counts-keys-anew", "bson",
    B ("\x14\x00\x00\x00\x04x\x00\x0C\x00\x00\x00\x08\x30\x00\x01\n1\x00\x00\x00"), TEST_REMOVE,
    "/x/0", NULL, B ("\x10\x00\x00\x00\x04x\x00\x08\x00\x00\x00\n0\x00\x00\x00") },
  { "keeps-other-keys", "bson",
    B ("\x11\x00\x00\x00\x04x\x00\x09\x00\x00\x00\x08k\x00\x01\x00\x00"), TEST_APPEND, "/x", "null",
    B ("\x14\x00\x00\x00\x04x\x00\x0C\x00\x00\x00\x08k\x00\x01\nk\x00\x00\x00") },
  { "types-a-null", "bson", B ("\x08\x00\x00\x00\nx\x00\x00"), TEST_SET, "/x", "5",
    B ("\x0C\x00\x00\x00\x10x\x00\x05\x00\x00\x00\x00") },
  { "keeps-an-unknown-type", "bson", B ("\x0E\x00\x00\x00\x08x\x00\x00\x42y\x00zz\x00"), TEST_SET,
    "/x", "true", B ("\x0E\x00\x00\x00\x08x\x00\x01\x42y\x00zz\x00") },
  { "adds-nothing-after-an-unknown-type", "bson", B ("\n\x00\x00\x00\x42y\x00zz\x00"), TEST_APPEND,
    "/", "\"x\": 1", .refusal = "prescribes" },
};

/* Whether it would open, as a whole save or as a damaged one. */
static gboolean
is_claimed (const SvlFormat *format, SvlText content)
{
  SvlMatch match = format->probe (content);
  g_autoptr (SvlDocument) document = match == SVL_MATCH_NO ? NULL
                                                           : svl_parse_as (format, content, NULL);

  return document && (match >= SVL_MATCH_LIKELY || !svl_document_get_damage (document));
}

/* A block of a cipher is 16 bytes. */
static void
test_noise_is_not_claimed (gconstpointer name)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  const SvlFormat *format = svl_find_format (name);
  guint32 noise[64];
  guint n_claimed = 0;

  for (guint i = 0; i < NOISES; i++) {
    gsize length = (gsize) 16 << i % 5;

    for (gsize k = 0; k < length / sizeof *noise; k++)
      noise[k] = g_rand_int (random);
    n_claimed += is_claimed (format, (SvlText){ (const char *) noise, length }) ? 1 : 0;
  }
  g_assert_cmpuint (n_claimed, <=, NOISES / 50000);
}

/* A catalogue of translations starts like a map, and has words further on. */
static void
test_a_table_of_numbers_is_no_map (void)
{
  g_autoptr (GString) content = g_string_new ("\xDE\x12\x04");

  for (guint i = 0; i < 64; i++)
    g_string_append_c (content, '\0');
  g_string_append (content, "\xB8These are just some words");
  g_assert_false (is_claimed (svl_find_format ("msgpack"), svl_text_of_string (content)));
}

static void
test_lz4_is_written_back (gconstpointer name)
{
  g_autofree char *text = g_strnfill (100000, 'z');
  g_autoptr (SvlSaveFile) copy =
    test_open (test_edit_file (test_fixture (name), TEST_STEPS ({ TEST_SET, "/name", text })));

  g_assert_cmpstr (svl_save_file_get_wrappers (copy)[0], ==, "msgpack-lz4");
  test_assert_value (svl_save_file_get_document (copy), "/name", text);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  test_add_byte_cases (cases, G_N_ELEMENTS (cases));
  g_test_add_func ("/msgpack/a-table-of-numbers-is-no-map", test_a_table_of_numbers_is_no_map);
  g_test_add_data_func ("/msgpack/writes-an-lz4-block", "saves/msgpack/lz4-block.bin",
                        test_lz4_is_written_back);
  g_test_add_data_func ("/msgpack/writes-lz4-blocks", "saves/msgpack/lz4-blocks.bin",
                        test_lz4_is_written_back);

  for (const char *const *name =
         (const char *const[]){ "msgpack", "cbor", "bson", "marshal", "pickle", NULL };
       *name; name++) {
    g_autofree char *path = g_strdup_printf ("/%s/does-not-claim-noise", *name);

    g_test_add_data_func (path, *name, test_noise_is_not_claimed);
  }
  return g_test_run ();
}
