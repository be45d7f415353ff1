/* Fields of binary headers. What lies past the end reads as zero, and matches no tag. */

#pragma once

#include "base/text.h"

static inline SvlText
svl_bytes_from (SvlText bytes, guint64 offset)
{
  offset = MIN (offset, bytes.length);
  return (SvlText){ bytes.data + offset, bytes.length - offset };
}

static inline SvlText
svl_bytes_slice (SvlText bytes, guint64 offset, guint64 length)
{
  SvlText rest = svl_bytes_from (bytes, offset);

  return (SvlText){ rest.data, MIN (rest.length, length) };
}

static inline gboolean
svl_bytes_have_tag (SvlText bytes, guint64 offset, const char *tag)
{
  return svl_text_has_prefix (svl_bytes_from (bytes, offset), tag);
}

static inline guint32
svl_bytes_get_byte (SvlText bytes, guint64 offset)
{
  return offset < bytes.length ? (guchar) bytes.data[offset] : 0;
}

/* @width is at most 4. */
static inline guint32
svl_bytes_get_be (SvlText bytes, guint64 offset, guint width)
{
  guint32 value = 0;

  for (guint i = 0; i < width; i++)
    value = value << 8 | svl_bytes_get_byte (bytes, offset + i);
  return value;
}

static inline guint32
svl_bytes_get_le (SvlText bytes, guint64 offset, guint width)
{
  guint32 value = 0;

  for (guint i = width; i > 0; i--)
    value = value << 8 | svl_bytes_get_byte (bytes, offset + i - 1);
  return value;
}

/* Moves the start of @bytes past the next @tag. Returns FALSE if there is none. */
static inline gboolean
svl_bytes_skip_past (SvlText *bytes, const char *tag)
{
  const char *found = memmem (bytes->data, bytes->length, tag, strlen (tag));

  if (found)
    *bytes = svl_text_between (found + strlen (tag), bytes->data + bytes->length);
  return found != NULL;
}

/* The decimal digits at the start of @bytes, up to G_MAXUINT32. */
static inline guint32
svl_bytes_get_decimal (SvlText bytes)
{
  guint64 value = 0;

  for (gsize i = 0; i < bytes.length && g_ascii_isdigit (bytes.data[i]); i++)
    value = MIN (value * 10 + (guint64) (bytes.data[i] - '0'), G_MAXUINT32);
  return (guint32) value;
}
