#include "inspect/profile/trace-file.h"

#define HEAD_SIZE ((gsize) 64 * 1024)

gboolean
svl_text_looks_like_trace (SvlText text)
{
  /* After any byte order mark and comment lines: an array whose first object has a phase, or an
   * object with the list of events. */
  static const char pattern[] = "^[\\x80-\\xFF]{0,3}\\s*+([#/][^\\n]*\\n\\s*+)*+"
                                "(\\[\\s*\\{.{0,4096}?\"ph\"\\s*:\\s*\"[A-Za-z]\""
                                "|\\{.*?\"traceEvents\"\\s*:)";
  g_autoptr (GRegex) regex = g_regex_new (pattern, G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);

  return g_regex_match_full (regex, text.data, (gssize) MIN (text.length, HEAD_SIZE), 0, 0, NULL,
                             NULL);
}

/* Fills @head as far as it can. @converter may be NULL. */
static gsize
read_head (const char *path, GConverter *converter, char *head)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GInputStream) raw = G_INPUT_STREAM (g_file_read (file, NULL, NULL));
  g_autoptr (GInputStream) stream = NULL;
  gsize length = 0;

  if (!raw)
    return 0;

  stream = converter ? g_converter_input_stream_new (raw, converter) : g_object_ref (raw);
  g_input_stream_read_all (stream, head, HEAD_SIZE, &length, NULL, NULL);
  return length;
}

gboolean
svl_file_looks_like_trace (const char *path)
{
  g_autofree char *head = g_malloc (HEAD_SIZE);
  gsize length;
  gsize n_kept = 0;

  /* Looking into a pipe would use up what it holds. */
  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return FALSE;

  length = read_head (path, NULL, head);
  if (svl_text_has_prefix ((SvlText){ head, length }, "\x1F\x8B")) {
    g_autoptr (GZlibDecompressor) gzip = g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP);

    length = read_head (path, G_CONVERTER (gzip), head);
  }

  /* Without its NULs, UTF-16 is close enough to ASCII. */
  for (gsize i = 0; i < length; i++)
    if (head[i] != '\0')
      head[n_kept++] = head[i];
  return svl_text_looks_like_trace ((SvlText){ head, n_kept });
}
