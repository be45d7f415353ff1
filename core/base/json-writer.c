#include "base/json-writer.h"

#include <math.h>

#include "base/chunk.h"

#define BLOCK_SIZE (64 * 1024)

struct _SvlJsonWriter {
  GString *out;
  FILE *stream;
  gboolean needs_comma;
};

SvlJsonWriter *
svl_json_writer_new (GString *string)
{
  SvlJsonWriter *writer = g_new0 (SvlJsonWriter, 1);

  writer->out = string;
  return writer;
}

SvlJsonWriter *
svl_json_writer_new_for_stream (FILE *stream)
{
  SvlJsonWriter *writer = svl_json_writer_new (g_string_new (NULL));

  writer->stream = stream;
  return writer;
}

static void
flush (SvlJsonWriter *writer)
{
  fwrite (writer->out->str, 1, writer->out->len, writer->stream);
  g_string_truncate (writer->out, 0);
}

void
svl_json_writer_free (SvlJsonWriter *writer)
{
  if (writer->stream) {
    flush (writer);
    g_string_free (writer->out, TRUE);
  }
  g_free (writer);
}

static void
append_escape (GString *string, guchar c)
{
  static const char special[] = "\"\\\n\r\t";
  const char *found = c ? strchr (special, c) : NULL;

  if (found)
    g_string_append_printf (string, "\\%c", "\"\\nrt"[found - special]);
  else
    g_string_append_printf (string, "\\u%04x", c < 0x80 ? c : 0xFFFD);
}

/* Past the characters from @p on that are ASCII, and need no escape. */
static const char *
skip_plain (const char *p, const char *end)
{
  guint length = SVL_CHUNK_SIZE;

  for (; end - p >= SVL_CHUNK_SIZE && length == SVL_CHUNK_SIZE; p += length) {
    SvlChunk chunk = svl_chunk_load (p);

    length = svl_chunk_find ((chunk < 0x20) | (chunk >= 0x80) | (chunk == '"') | (chunk == '\\'));
  }
  while (p < end && (guchar) *p >= 0x20 && (guchar) *p < 0x80 && *p != '"' && *p != '\\')
    p++;
  return p;
}

void
svl_json_append_quoted (GString *string, SvlText text)
{
  const char *end = text.data + text.length;
  const char *run = text.data;

  g_string_append_c (string, '"');
  for (const char *p = run; (p = skip_plain (p, end)) < end;) {
    guchar c = (guchar) *p;

    if (c >= 0x80 && g_utf8_get_char_validated (p, end - p) <= 0x10FFFF) {
      p = g_utf8_next_char (p);
    } else {
      svl_append_text (string, svl_text_between (run, p));
      append_escape (string, c);
      run = ++p;
    }
  }
  svl_append_text (string, svl_text_between (run, end));
  g_string_append_c (string, '"');
}

/* Returns the string to append the value to. */
static GString *
begin_value (SvlJsonWriter *writer, const char *key)
{
  if (writer->stream && writer->out->len >= BLOCK_SIZE)
    flush (writer);

  if (writer->needs_comma)
    g_string_append_c (writer->out, ',');
  writer->needs_comma = TRUE;

  if (key) {
    svl_json_append_quoted (writer->out, svl_text (key));
    g_string_append_c (writer->out, ':');
  }
  return writer->out;
}

void
svl_json_begin_object (SvlJsonWriter *writer, const char *key)
{
  g_string_append (begin_value (writer, key), "{");
  writer->needs_comma = FALSE;
}

void
svl_json_end_object (SvlJsonWriter *writer)
{
  g_string_append_c (writer->out, '}');
  writer->needs_comma = TRUE;
}

void
svl_json_begin_array (SvlJsonWriter *writer, const char *key)
{
  g_string_append (begin_value (writer, key), "[");
  writer->needs_comma = FALSE;
}

void
svl_json_end_array (SvlJsonWriter *writer)
{
  g_string_append_c (writer->out, ']');
  writer->needs_comma = TRUE;
}

void
svl_json_string (SvlJsonWriter *writer, const char *key, const char *value)
{
  if (value)
    svl_json_text (writer, key, svl_text (value));
  else
    svl_json_null (writer, key);
}

void
svl_json_text (SvlJsonWriter *writer, const char *key, SvlText value)
{
  svl_json_append_quoted (begin_value (writer, key), value);
}

void
svl_json_int (SvlJsonWriter *writer, const char *key, gint64 value)
{
  g_string_append_printf (begin_value (writer, key), "%" G_GINT64_FORMAT, value);
}

void
svl_json_uint (SvlJsonWriter *writer, const char *key, guint64 value)
{
  g_string_append_printf (begin_value (writer, key), "%" G_GUINT64_FORMAT, value);
}

void
svl_json_double (SvlJsonWriter *writer, const char *key, double value)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  if (isfinite (value))
    g_string_append (begin_value (writer, key),
                     g_ascii_formatd (digits, sizeof digits, "%.15g", value));
  else
    svl_json_null (writer, key);
}

void
svl_json_boolean (SvlJsonWriter *writer, const char *key, gboolean value)
{
  g_string_append (begin_value (writer, key), value ? "true" : "false");
}

void
svl_json_null (SvlJsonWriter *writer, const char *key)
{
  g_string_append (begin_value (writer, key), "null");
}
