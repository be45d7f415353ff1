#include "support/documents.h"

#include <archive.h>
#include <archive_entry.h>

#include "formats/parser.h"
#include "formats/wrapper.h"
#include "inspect/paths/path-find.h"

SvlDocument *
test_parse (const char *text)
{
  g_autoptr (GError) error = NULL;
  SvlDocument *document = svl_parse (svl_text (text), &error);

  g_assert_no_error (error);
  return document;
}

SvlSaveFile *
test_open (const char *path)
{
  g_autoptr (GError) error = NULL;
  SvlSaveFile *file = svl_save_file_open (path, NULL, NULL, &error);

  g_assert_no_error (error);
  return file;
}

SvlNode
test_find (const SvlDocument *document, const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GArray) matches = svl_document_find (document, path, &error);

  g_assert_no_error (error);
  if (matches->len != 1)
    g_error ("%s matches %u nodes", path, matches->len);
  return g_array_index (matches, SvlNode, 0);
}

char *
test_join_values (const SvlDocument *document, const GArray *nodes)
{
  g_autoptr (GString) scratch = g_string_new (NULL);
  GString *values = g_string_new (NULL);

  for (guint i = 0; i < nodes->len; i++)
    svl_append_text (values,
                     svl_node_get_value (document, g_array_index (nodes, SvlNode, i), scratch));
  return g_string_free (values, FALSE);
}

char *
test_nest (const char *open, const char *middle, const char *close, guint depth)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < 2 * depth + 1; i++)
    g_string_append (text, i < depth ? open : i == depth ? middle : close);
  return g_string_free (text, FALSE);
}

char *
test_dup_text (const SvlDocument *document)
{
  g_autoptr (GBytes) bytes = svl_document_dup_text (document);
  SvlText text = svl_text_of_bytes (bytes);

  return g_strndup (text.data, text.length);
}

/* Takes @converter. */
static GBytes *
convert (gpointer converter, SvlText content)
{
  g_autoptr (GError) error = NULL;
  SvlBuffer output = { 0 };

  svl_convert_all (converter, content, &output, &error);
  g_assert_no_error (error);
  g_object_unref (converter);
  return svl_buffer_steal_bytes (&output);
}

GBytes *
test_compress (SvlText content, GZlibCompressorFormat format)
{
  return convert (g_zlib_compressor_new (format, -1), content);
}

GBytes *
test_decompress (SvlText content, GZlibCompressorFormat format)
{
  return convert (g_zlib_decompressor_new (format), content);
}

static la_ssize_t
append_block (struct archive *writer, void *output, const void *data, size_t length)
{
  g_byte_array_append (output, data, (guint) length);
  return (la_ssize_t) length;
}

GBytes *
test_make_zip (const char *name, ...)
{
  struct archive *writer = archive_write_new ();
  GByteArray *output = g_byte_array_new ();
  va_list members;

  archive_write_set_format_zip (writer);
  archive_write_set_bytes_in_last_block (writer, 1);
  archive_write_open (writer, output, NULL, append_block, NULL);

  va_start (members, name);
  for (; name; name = va_arg (members, const char *)) {
    const char *text = va_arg (members, const char *);
    struct archive_entry *entry = archive_entry_new ();

    archive_entry_set_pathname (entry, name);
    archive_entry_set_mode (entry, AE_IFREG | 0644);
    archive_entry_set_size (entry, (la_int64_t) strlen (text));
    g_assert_cmpint (archive_write_header (writer, entry), ==, ARCHIVE_OK);
    archive_write_data (writer, text, strlen (text));
    archive_entry_free (entry);
  }
  va_end (members);

  archive_write_free (writer);
  return g_byte_array_free_to_bytes (output);
}
