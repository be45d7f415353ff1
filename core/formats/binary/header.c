#include "formats/binary/header.h"

#include <glib/gi18n-lib.h>
#include <xxhash.h>

#include "base/error.h"
#include "base/file.h"
#include "base/units.h"
#include "formats/binary/seal.h"

#define MAGIC_SIZE (sizeof SVL_BINARY_MAGIC - 1)
#define SHORTEST_MAGIC 4
#define KNOWN_FLAGS ((guint32) (SVL_BINARY_FLAG_JSON | SVL_BINARY_FLAG_COMPRESSED))

gboolean
svl_looks_binary (SvlText content)
{
  if (content.length >= MAGIC_SIZE) {
    guint64 difference = svl_wire_get_u64 (content.data) ^ svl_wire_get_u64 (SVL_BINARY_MAGIC);

    if (__builtin_popcountll (difference) <= 1)
      return TRUE;
  }
  return content.length >= SHORTEST_MAGIC &&
         memcmp (content.data, SVL_BINARY_MAGIC, SHORTEST_MAGIC) == 0;
}

gboolean
svl_binary_fail_unreadable (GError **error, SvlDamageKind kind, guint64 offset)
{
  g_autofree char *place = svl_format_count (offset);

  if (kind == SVL_DAMAGE_TRUNCATED)
    return svl_fail (error, SVL_ERROR_MALFORMED,
                     _ ("The binary save is cut off at byte %s, before any of its records"), place);
  return svl_fail (
    error, SVL_ERROR_MALFORMED,
    _ ("The binary save is damaged in the part that starts at byte %s, without which "
       "none of its records can be read"),
    place);
}

static gboolean
is_header_intact (const char *bytes)
{
  return XXH3_64bits (bytes, SVL_HEADER_CHECKSUM) == svl_wire_get_u64 (bytes + SVL_HEADER_CHECKSUM);
}

/* The header is short enough to try every bit. Returns the byte that had it, or NULL. */
static const char *
mend_header (char *bytes)
{
  for (guint bit = 0; bit < 8 * SVL_HEADER_SIZE; bit++) {
    svl_flip_bit (bytes, bit);
    if (is_header_intact (bytes))
      return bytes + bit / 8;
    svl_flip_bit (bytes, bit);
  }
  return NULL;
}

static gboolean
verify_header (SvlBinaryHeader *header, SvlBuffer *file, GError **error)
{
  gboolean intact;
  guint32 version;

  if (file->length < SVL_HEADER_SIZE)
    return svl_binary_fail_unreadable (error, SVL_DAMAGE_TRUNCATED, file->length);

  intact = is_header_intact (file->data) || (header->flipped = mend_header (file->data));
  if (memcmp (file->data, SVL_BINARY_MAGIC, MAGIC_SIZE) != 0)
    return svl_fail (error, SVL_ERROR_MALFORMED,
                     _ ("The binary save is damaged from its first bytes on, as happens when it is "
                        "copied or checked in as text"));

  /* A later version may lay out the rest of its header in another way. */
  version = svl_wire_get_u32 (file->data + SVL_HEADER_VERSION);
  if (version > SVL_BINARY_VERSION)
    return svl_fail (
      error, SVL_ERROR_NEWER_VERSION,
      _ ("It has version %u of the binary format, which is newer than version %u that "
         "this program reads"),
      version, SVL_BINARY_VERSION);

  header->flags = svl_wire_get_u32 (file->data + SVL_HEADER_FLAGS);
  header->dictionary_length = svl_wire_get_u32 (file->data + SVL_HEADER_DICTIONARY_LENGTH);
  if (!intact || version == 0 || (header->flags & ~KNOWN_FLAGS))
    return svl_binary_fail_unreadable (error, SVL_DAMAGE_MALFORMED, 0);
  return TRUE;
}

static gboolean
read_entry (const SvlBinaryHeader *header,
            const char **at,
            const char *end,
            SvlBinarySection *section)
{
  guint64 stored_length = svl_wire_take_varint (at);
  guint64 length = svl_wire_take_varint (at);
  guint64 point_length;

  section->seal = *at;
  *at += SVL_SEAL_SIZE;
  point_length = svl_wire_take_varint (at);
  if (*at > end || point_length > (guint64) (end - *at) || length > SVL_MAX_SECTION_LENGTH ||
      stored_length == 0 || stored_length > length ||
      (stored_length < length && !(header->flags & SVL_BINARY_FLAG_COMPRESSED)))
    return FALSE;

  section->stored_length = (guint32) stored_length;
  section->length = (guint32) length;
  section->resume_point = (SvlText){ *at, point_length };
  *at += point_length;
  return TRUE;
}

static gboolean
read_table (SvlBinaryHeader *header, SvlText table, guint64 max_size, GError **error)
{
  const char *end = table.data + table.length;

  header->sections = g_array_new (FALSE, FALSE, sizeof (SvlBinarySection));
  header->stored_length = SVL_HEADER_SIZE + table.length;

  for (const char *at = table.data; at < end;) {
    SvlBinarySection section = { .stored_offset = header->stored_length,
                                 .offset = header->content_length };

    if (!read_entry (header, &at, end, &section))
      return svl_binary_fail_unreadable (error, SVL_DAMAGE_MALFORMED, SVL_HEADER_SIZE);
    if ((guint64) section.offset + section.length > MIN (max_size, G_MAXUINT32))
      return svl_fail_too_large (error, max_size);

    header->stored_length += section.stored_length;
    header->content_length += section.length;
    g_array_append_val (header->sections, section);
  }

  if (header->dictionary_length == 0 || header->dictionary_length >= header->content_length)
    return svl_binary_fail_unreadable (error, SVL_DAMAGE_MALFORMED, 0);
  return TRUE;
}

gboolean
svl_binary_header_read (SvlBinaryHeader *header, SvlBuffer *file, guint64 max_size, GError **error)
{
  const char *flipped = NULL;
  gsize table_length;
  char *table;

  if (!verify_header (header, file, error))
    return FALSE;

  table = file->data + SVL_HEADER_SIZE;
  table_length = svl_wire_get_u32 (file->data + SVL_HEADER_TABLE_LENGTH);
  if (table_length > file->length - SVL_HEADER_SIZE)
    return svl_binary_fail_unreadable (error, SVL_DAMAGE_TRUNCATED, file->length);
  if (!svl_seal_check (file->data + SVL_HEADER_TABLE_SEAL, table, table_length, &flipped))
    return svl_binary_fail_unreadable (error, SVL_DAMAGE_MALFORMED, SVL_HEADER_SIZE);

  if (!header->flipped)
    header->flipped = flipped;
  return read_table (header, (SvlText){ table, table_length }, max_size, error);
}

void
svl_binary_header_clear (SvlBinaryHeader *header)
{
  g_clear_pointer (&header->sections, g_array_unref);
}

void
svl_binary_table_append (GString *table, SvlText stored, gsize length, SvlText resume_point)
{
  char seal[SVL_SEAL_SIZE];

  svl_seal_write (seal, stored);
  svl_wire_append_varint (table, stored.length);
  svl_wire_append_varint (table, length);
  svl_append_text (table, (SvlText){ seal, sizeof seal });
  svl_wire_append_varint (table, resume_point.length);
  svl_append_text (table, resume_point);
}

gboolean
svl_binary_header_write (SvlBuffer *out,
                         guint32 flags,
                         gsize dictionary_length,
                         SvlText table,
                         GError **error)
{
  char bytes[SVL_HEADER_SIZE] = SVL_BINARY_MAGIC;

  svl_wire_put_u32 (bytes + SVL_HEADER_VERSION, SVL_BINARY_VERSION);
  svl_wire_put_u32 (bytes + SVL_HEADER_FLAGS, flags);
  svl_wire_put_u32 (bytes + SVL_HEADER_DICTIONARY_LENGTH, (guint32) dictionary_length);
  svl_wire_put_u32 (bytes + SVL_HEADER_TABLE_LENGTH, (guint32) table.length);
  svl_seal_write (bytes + SVL_HEADER_TABLE_SEAL, table);
  svl_wire_put_u64 (bytes + SVL_HEADER_CHECKSUM, XXH3_64bits (bytes, SVL_HEADER_CHECKSUM));

  return svl_buffer_append (out, (SvlText){ bytes, sizeof bytes }, error) &&
         svl_buffer_append (out, table, error);
}
