/* Each case writes a save as a game would, for some amount of gold. Setting the gold must give the
 * very file that the game would have written for the new amount. */

#include <zlib.h>

#include "inspect/edit/edit.h"
#include "inspect/repair/repair.h"
#include "inspect/saves/seals.h"
#include "support/documents.h"
#include "support/scratch.h"
#include "support/steps.h"

#define FILLER                                                                                     \
  "\"log\":\"the road went on past the mill and over the ford, and on again to the gate of the town\""

/* The texts live until the test ends. */
G_GNUC_PRINTF (1, 2)
static const char *
print (const char *format, ...)
{
  va_list arguments;
  char *text;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_test_queue_free (text);
  return text;
}

static const char *
digest (GChecksumType type, const char *text)
{
  g_autofree char *digits = g_compute_checksum_for_string (type, text, -1);

  return print ("%s", digits);
}

static unsigned long
crc (const char *text)
{
  return crc32_z (0, (const Bytef *) text, strlen (text));
}

static const char *
body (int gold)
{
  return print ("{\"gold\":%d," FILLER "}", gold);
}

static const char *
blanked_field (int gold)
{
  const char *blank = print ("{\"gold\":%d,\"checksum\":\"\"}\n", gold);

  return print ("{\"gold\":%d,\"checksum\":\"%s\"}\n", gold, digest (G_CHECKSUM_SHA256, blank));
}

static const char *
added_field (int gold)
{
  return print ("{\"gold\":%d,\"x\":\"%s\"}", gold,
                digest (G_CHECKSUM_SHA1, print ("{\"gold\":%d}", gold)));
}

static const char *
field_in_a_header (int gold)
{
  return print ("{\"meta\":{\"version\":2,\"crc\":%lu},\"data\":%s}", crc (body (gold)),
                body (gold));
}

static const char *
fields_beside_a_string (int gold)
{
  g_autofree char *escaped = g_strescape (body (gold), NULL);

  return print ("{\"slots\":[{\"data\":\"%s\",\"size\":%zu,\"hash\":\"%s\"}]}", escaped,
                strlen (body (gold)), digest (G_CHECKSUM_MD5, body (gold)));
}

static const char *
attribute (int gold)
{
  const char *hero = print ("<hero><gold>%d</gold></hero>", gold);
  g_autofree char *upper = g_ascii_strup (digest (G_CHECKSUM_MD5, hero), -1);

  return print ("<save md5=\"%s\">%s</save>", upper, hero);
}

static const char *
header_line (int gold)
{
  return print ("v2 %zu %s\n%s", strlen (body (gold)), digest (G_CHECKSUM_MD5, body (gold)),
                body (gold));
}

static const char *
trailer (int gold)
{
  return print ("%s\n%s\n", body (gold), digest (G_CHECKSUM_SHA1, body (gold)));
}

static const char *
salted_field (int gold)
{
  return print ("{\"gold\":%d,\"signature\":\"%s\"}", gold, digest (G_CHECKSUM_MD5, "salt"));
}

static const char *
salted_trailer (int gold)
{
  return print ("%s#%s#", body (gold), digest (G_CHECKSUM_SHA1, "salt"));
}

static const char *
no_seal (int gold)
{
  return print ("{\"gold\":%d,\"name\":\"Bob\",\"size\":3,\"prefabHash\":1234567,\"id\":\"%s\"}",
                gold, digest (G_CHECKSUM_MD5, "id"));
}

typedef struct {
  const char *name;
  const char *(*write) (int gold);
  const char *path;
  guint n_kept;
  guint n_doubts;
} Case;

static void
assert_writes (SvlSaveFile *file, const SvlDocument *document, const char *expected)
{
  g_autoptr (GBytes) written = NULL;

  g_assert_true (svl_save_file_write (file, document, NULL, SVL_WRITE_DEFAULT, NULL, NULL));
  written = test_read_bytes (svl_save_file_get_path (file));
  g_assert_cmpstr (g_bytes_get_data (written, NULL), ==, expected);
}

static void
test_a_seal (gconstpointer data)
{
  const Case *each = data;
  g_autoptr (SvlSaveFile) file = test_open (test_write_text ("save", svl_text (each->write (125))));
  g_autoptr (SvlDocument) edited =
    test_revise (svl_save_file_get_document (file), TEST_SET, each->path, "90000");
  g_autoptr (SvlSealNotes) notes = svl_save_file_dup_seal_notes (file, edited);
  g_autoptr (SvlSealNotes) unedited =
    svl_save_file_dup_seal_notes (file, svl_save_file_get_document (file));

  assert_writes (file, edited, each->write (90000));
  g_assert_cmpuint (g_strv_length (notes->kept), ==, each->n_kept);
  g_assert_cmpuint (g_strv_length (notes->doubts), ==, each->n_doubts);
  g_assert_cmpuint (g_strv_length (unedited->kept) + g_strv_length (unedited->doubts), ==, 0);
}

static void
test_a_seal_that_was_set_by_hand_is_left (void)
{
  g_autoptr (SvlSaveFile) file =
    test_open (test_write_text ("save", svl_text (blanked_field (125))));
  g_autoptr (SvlDocument) richer =
    test_revise (svl_save_file_get_document (file), TEST_SET, "/gold", "7");
  g_autoptr (SvlDocument) sealed = test_revise (richer, TEST_SET, "/checksum", "mine");

  assert_writes (file, sealed, "{\"gold\":7,\"checksum\":\"mine\"}\n");
}

static const char *
bag_after_its_sum (const char *bag)
{
  return print ("{\"crc\":%lu,\"bag\":%s}\n", crc (bag), bag);
}

static void
test_a_repair_renews_what_an_older_save_proves (void)
{
  const char *whole = bag_after_its_sum ("[10,20,30,40]");
  SvlText cut = svl_text_between (whole, strstr (whole, "40]"));
  g_autoptr (SvlSaveFile) file = test_open (test_write_text ("save", cut));
  g_autoptr (SvlSaveFile) older = test_open (test_write ("older", bag_after_its_sum ("[10]")));
  g_autoptr (SvlRepair) alone = svl_repair_new (file, NULL, NULL, NULL);
  g_autoptr (SvlRepair) helped = svl_repair_new (file, &(SvlRepairOptions){ older }, NULL, NULL);

  test_assert_text (helped->document, bag_after_its_sum ("[10,20,30]"));
  test_assert_contains ((char *) helped->summary->pdata[helped->summary->len - 1],
                        "/crc is worked out anew");
  test_assert_contains ((char *) alone->summary->pdata[alone->summary->len - 1],
                        "/crc looks like a checksum");
}

static void
test_a_signature_in_an_archive_is_a_doubt (void)
{
  g_autoptr (GBytes) zip =
    test_make_zip ("log", body (125), "signatures", "signature AAAA BBBB", NULL);
  g_autoptr (SvlSaveFile) file = test_open (test_write_text ("save", svl_text_of_bytes (zip)));
  g_autoptr (SvlDocument) edited =
    test_revise (svl_save_file_get_document (file), TEST_SET, "/gold", "7");
  g_autoptr (SvlSealNotes) notes = svl_save_file_dup_seal_notes (file, edited);

  g_assert_nonnull (notes->doubts[0]);
  test_assert_contains (notes->doubts[0], "“signatures”");
}

int
main (int argc, char **argv)
{
  static const Case cases[] = {
    { "/seals/a-field-that-is-blank-meanwhile", blanked_field, "/gold", 1 },
    { "/seals/a-field-that-is-added-afterwards", added_field, "/gold", 1 },
    { "/seals/a-field-in-a-header", field_in_a_header, "/data/gold", 1 },
    { "/seals/fields-beside-a-string", fields_beside_a_string, "/slots/0/data/gold", 2 },
    { "/seals/an-attribute", attribute, "/save/hero/gold", 1 },
    { "/seals/a-header-line", header_line, "/gold", 2 },
    { "/seals/a-trailer", trailer, "/gold", 1 },
    { "/seals/a-salted-field-is-a-doubt", salted_field, "/gold", 0, 1 },
    { "/seals/a-salted-trailer-is-a-doubt", salted_trailer, "/gold", 0, 1 },
    { "/seals/ids-and-small-numbers-are-none", no_seal, "/gold" },
  };

  test_init (&argc, &argv);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    g_test_add_data_func (cases[i].name, &cases[i], test_a_seal);
  g_test_add_func ("/seals/one-that-was-set-by-hand-is-left",
                   test_a_seal_that_was_set_by_hand_is_left);
  g_test_add_func ("/seals/a-repair-renews-what-an-older-save-proves",
                   test_a_repair_renews_what_an_older_save_proves);
  g_test_add_func ("/seals/a-signature-in-an-archive-is-a-doubt",
                   test_a_signature_in_an_archive_is_a_doubt);
  return g_test_run ();
}
