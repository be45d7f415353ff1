/* An edit in a zip changes one member's data, and the numbers that describe it. */

#include <archive.h>
#include <archive_entry.h>
#include <glib/gstdio.h>

#include "base/error.h"
#include "inspect/edit/edit.h"
#include "inspect/search/other-members.h"
#include "support/documents.h"
#include "support/scratch.h"
#include "support/steps.h"

#define SAVE "{\"gold\":5,\"name\":\"the largest\"}"
#define EDITED "{\"gold\":12345,\"name\":\"the largest\"}"
#define SEE_ZIP64 G_MAXUINT32

typedef enum {
  PLAIN = 0,
  ZIP64 = 1 << 0,
  TRAILERS = 1 << 1,
  TWO_ENTRIES_FOR_ONE = 1 << 2,
} Shape;

typedef struct {
  const char *name;
  SvlText content;
} Member;

static void
put (GString *out, guint64 value, guint width)
{
  for (guint i = 0; i < width; i++)
    g_string_append_c (out, (char) (i < 8 ? value >> 8 * i : 0));
}

static void
put_facts (GString *out, const Member *member, Shape shape, gboolean is_local)
{
  g_autoptr (GBytes) gzip = test_compress (member->content, G_ZLIB_COMPRESSOR_FORMAT_GZIP);
  SvlText packed = svl_text_of_bytes (gzip);
  gboolean comes_later = is_local && (shape & TRAILERS);

  put (out, 45, 2);
  put (out, shape & TRAILERS ? 8 : 0, 2);
  put (out, 0, 6);
  g_string_append_len (out, comes_later ? "\0\0\0" : packed.data + packed.length - 8, 4);
  for (guint i = 0; i < 2; i++)
    put (out, shape & ZIP64 ? SEE_ZIP64 : comes_later ? 0 : member->content.length, 4);
  put (out, strlen (member->name), 2);
  put (out, shape & ZIP64 ? (is_local ? 20 : 28) : 0, 2);
}

static void
put_name (GString *out, const Member *member, Shape shape, const gsize *offset)
{
  g_string_append (out, member->name);
  if (shape & ZIP64) {
    put (out, 1, 2);
    put (out, offset ? 24 : 16, 2);
    put (out, member->content.length, 8);
    put (out, member->content.length, 8);
    put (out, offset ? *offset : 0, offset ? 8 : 0);
  }
}

static void
put_end (GString *out, gsize start, guint count, Shape shape)
{
  gsize end = out->len;

  if (shape & ZIP64) {
    g_string_append (out, "PK\6\6");
    put (out, 44, 8);
    put (out, 45 << 16 | 45, 12);
    put (out, count, 8);
    put (out, count, 8);
    put (out, end - start, 8);
    put (out, start, 8);
    put (g_string_append (out, "PK\6\7"), 0, 4);
    put (out, end, 8);
    put (out, 1, 4);
  }
  put (g_string_append (out, "PK\5\6"), 0, 4);
  put (out, count << 16 | count, 4);
  put (out, end - start, 4);
  put (out, shape & ZIP64 ? SEE_ZIP64 : start, 4);
  put (out, strlen ("slot 1"), 2);
  g_string_append (out, "slot 1");
}

/* A zip of two stored members, with a comment on each and on the whole. */
static GString *
make_zip (Member first, Member second, Shape shape)
{
  const Member members[] = { first, second };
  g_autoptr (GString) directory = g_string_new (NULL);
  GString *out = g_string_new (NULL);
  gsize start;

  for (guint i = 0; i < G_N_ELEMENTS (members); i++) {
    gsize offset = shape & TWO_ENTRIES_FOR_ONE ? 0 : out->len;
    gsize crc = directory->len + 16;

    put_facts (g_string_append (directory, "PK\1\2\x2d\3"), &members[i], shape, FALSE);
    put (directory, strlen ("note"), 10);
    put (directory, shape & ZIP64 ? SEE_ZIP64 : offset, 4);
    put_name (directory, &members[i], shape, &offset);
    g_string_append (directory, "note");

    put_facts (g_string_append (out, "PK\3\4"), &members[i], shape, TRUE);
    put_name (out, &members[i], shape, NULL);
    svl_append_text (out, members[i].content);
    if (shape & TRAILERS) {
      g_string_append_len (g_string_append (out, "PK\7\10"), directory->str + crc, 4);
      put (out, members[i].content.length, shape & ZIP64 ? 8 : 4);
      put (out, members[i].content.length, shape & ZIP64 ? 8 : 4);
    }
  }

  start = out->len;
  svl_append_text (out, svl_text_of_string (directory));
  put_end (out, start, G_N_ELEMENTS (members), shape);
  return out;
}

static const char *
write_zip (Member first, Member second, Shape shape)
{
  g_autoptr (GString) zip = make_zip (first, second, shape);

  return test_write_text ("slot", svl_text_of_string (zip));
}

static gboolean
set_gold (const char *path, GError **error)
{
  g_autoptr (SvlSaveFile) file = test_open (path);
  g_autoptr (SvlDocument) after =
    test_revise (svl_save_file_get_document (file), TEST_SET, "/gold", "12345");

  return svl_save_file_write (file, after, NULL, SVL_WRITE_DEFAULT, NULL, error);
}

/* The contents of all members, as another reader finds them through the directory. */
static char *
dup_contents (const char *path)
{
  struct archive *reader = archive_read_new ();
  GString *contents = g_string_new (NULL);
  struct archive_entry *entry;
  char piece[256];

  archive_read_support_format_zip_seekable (reader);
  g_assert_cmpint (archive_read_open_filename (reader, path, sizeof piece), ==, ARCHIVE_OK);
  while (archive_read_next_header (reader, &entry) == ARCHIVE_OK) {
    for (la_ssize_t length; (length = archive_read_data (reader, piece, sizeof piece)) != 0;) {
      g_assert_cmpint (length, >, 0);
      g_string_append_len (contents, piece, length);
    }
  }
  archive_read_free (reader);
  return g_string_free (contents, FALSE);
}

static void
test_names_and_comments_keep_their_bytes (void)
{
  static const char *const names[][2] = {
    { "slot\\save.json", "slot/save.json" },
    { "caf\x82.json", "caf\x83.json" },
    { "cafe\xCC\x81", "caf\xC3\xA9" },
    { "twin", "twin" },
  };

  for (guint i = 0; i < 2 * G_N_ELEMENTS (names); i++) {
    Member save = { names[i / 2][0], svl_text (SAVE) },
           other = { names[i / 2][1], svl_text ("{}") };
    Shape shape = i % 2 ? ZIP64 : PLAIN;
    const char *path = write_zip (save, other, shape);
    g_autoptr (GString) expected =
      make_zip ((Member){ save.name, svl_text (EDITED) }, other, shape);
    g_autoptr (GBytes) written = NULL;

    g_assert_true (set_gold (path, NULL));
    written = test_read_bytes (path);
    g_assert_true (svl_text_equal (svl_text_of_bytes (written), svl_text_of_string (expected)));
  }
}

static void
test_every_shape_is_read_by_others_after_an_edit (void)
{
  for (Shape shape = PLAIN; shape <= (ZIP64 | TRAILERS); shape++) {
    const char *path =
      write_zip ((Member){ "a", svl_text (SAVE) }, (Member){ "b", svl_text ("end") }, shape);
    g_autofree char *contents = NULL;

    g_assert_true (set_gold (path, NULL));
    contents = dup_contents (path);
    g_assert_cmpstr (contents, ==, EDITED "end");
  }
}

static void
test_members_that_overlap_are_refused (void)
{
  const char *path = write_zip ((Member){ "a", svl_text (SAVE) }, (Member){ "b", svl_text (SAVE) },
                                TWO_ENTRIES_FOR_ONE);
  g_autoptr (GError) error = NULL;

  g_assert_false (set_gold (path, &error));
  g_assert_error (error, SVL_ERROR, SVL_ERROR_REFUSED);
}

static void
test_a_cut_after_the_save_is_closed_again (void)
{
  for (Shape shape = PLAIN; shape <= (ZIP64 | TRAILERS); shape++) {
    g_autoptr (GString) zip =
      make_zip ((Member){ "a", svl_text (SAVE) }, (Member){ "b", svl_text ("end") }, shape);
    const char *save = memmem (zip->str, zip->len, SAVE, strlen (SAVE));
    const char *directory = memmem (zip->str, zip->len, "PK\1\2", 4);

    for (const char *cut = save + strlen (SAVE); cut < zip->str + zip->len; cut += 7) {
      g_autoptr (SvlSaveFile) file =
        test_open (test_write_text ("cut", svl_text_between (zip->str, cut)));
      g_autofree char *contents = NULL;

      g_assert_nonnull (svl_save_file_get_damage (file));
      if (svl_document_get_damage (svl_save_file_get_document (file)))
        continue;

      g_assert_true (svl_save_file_write (file, svl_save_file_get_document (file),
                                          test_path ("out"), SVL_WRITE_DEFAULT, NULL, NULL));
      contents = dup_contents (test_path ("out"));
      g_assert_no_errno (g_unlink (test_path ("out")));
      g_assert_true (g_str_has_prefix (contents, SAVE));
      g_assert_cmpint (g_str_has_suffix (contents, "end"), ==, cut >= directory);
    }
  }
}

static void
test_a_wrong_checksum_is_damage (void)
{
  g_autoptr (GString) zip =
    make_zip ((Member){ "a", svl_text (SAVE) }, (Member){ "b", svl_text ("") }, PLAIN);
  g_autoptr (SvlSaveFile) file = NULL;

  *(char *) memmem (zip->str, zip->len, "largest", 7) = 'L';
  file = test_open (test_write_text ("slot", svl_text_of_string (zip)));
  g_assert_cmpint (svl_save_file_get_damage (file)->kind, ==, SVL_DAMAGE_MALFORMED);
}

static void
test_a_wrapped_save_is_found (void)
{
  g_autoptr (GBytes) gzip = test_compress (svl_text (SAVE), G_ZLIB_COMPRESSOR_FORMAT_GZIP);
  g_autofree char *base64 =
    g_base64_encode (g_bytes_get_data (gzip, NULL), g_bytes_get_size (gzip));
  const SvlText forms[] = { svl_text_of_bytes (gzip), svl_text (base64) };

  for (guint i = 0; i < G_N_ELEMENTS (forms); i++) {
    const char *path =
      write_zip ((Member){ "about", svl_text ("{\"v\":1}") }, (Member){ "save", forms[i] }, PLAIN);
    g_autoptr (SvlSaveFile) edited = NULL;

    g_assert_true (set_gold (path, NULL));
    edited = test_open (path);
    test_assert_text (svl_save_file_get_document (edited), EDITED);
  }
}

static void
test_a_search_counts_the_other_members (void)
{
  g_autoptr (SvlSaveFile) file = test_open (write_zip (
    (Member){ "a", svl_text (SAVE) }, (Member){ "b", svl_text ("[\"gold\",\"gold\"]") }, PLAIN));
  guint n_unsearched;
  g_autoptr (GArray) found =
    svl_search_other_members (file, NULL, "gold", SVL_SEARCH_DEFAULT, NULL, &n_unsearched);

  g_assert_cmpuint (found->len, ==, 1);
  g_assert_cmpstr (g_array_index (found, SvlMemberMatches, 0).member, ==, "b");
  g_assert_cmpuint (g_array_index (found, SvlMemberMatches, 0).n_matches, ==, 2);
  g_assert_cmpuint (n_unsearched, ==, 0);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/zip/names-and-comments-keep-their-bytes",
                   test_names_and_comments_keep_their_bytes);
  g_test_add_func ("/zip/every-shape-is-read-by-others-after-an-edit",
                   test_every_shape_is_read_by_others_after_an_edit);
  g_test_add_func ("/zip/members-that-overlap-are-refused", test_members_that_overlap_are_refused);
  g_test_add_func ("/zip/a-cut-after-the-save-is-closed-again",
                   test_a_cut_after_the_save_is_closed_again);
  g_test_add_func ("/zip/a-wrong-checksum-is-damage", test_a_wrong_checksum_is_damage);
  g_test_add_func ("/zip/a-wrapped-save-is-found", test_a_wrapped_save_is_found);
  g_test_add_func ("/zip/a-search-counts-the-other-members",
                   test_a_search_counts_the_other_members);
  return g_test_run ();
}
