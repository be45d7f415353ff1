#include "inspect/archive/zip-splice.h"

#include "formats/wrapper.h"

/* The sizes of the three records, and the offsets of their fields. The same five facts, from the
 * flags to the size, stand in a member's local header and in its directory entry. */
enum {
  END_SIZE = 22,
  END_DIRECTORY_SIZE = 12,
  END_DIRECTORY_OFFSET = 16,

  ENTRY_SIZE = 46,
  ENTRY_FACTS = 8,
  ENTRY_NAME_LENGTH = 28,
  ENTRY_EXTRA_LENGTH = 30,
  ENTRY_COMMENT_LENGTH = 32,
  ENTRY_LOCAL_OFFSET = 42,

  LOCAL_SIZE = 30,
  LOCAL_FACTS = 6,
  LOCAL_NAME_LENGTH = 26,
  LOCAL_EXTRA_LENGTH = 28,

  FACT_METHOD = 2,
  FACT_CRC = 8,
  FACT_PACKED_SIZE = 12,
  FACT_SIZE = 16,
};

#define METHOD_STORED 0
#define METHOD_DEFLATED 8
#define FLAG_HAS_TRAILER 0x08
#define SEE_ZIP64 G_MAXUINT32

#define GZIP_HEADER_SIZE 10
#define GZIP_TRAILER_SIZE 8

/* Offsets into the archive. */
typedef struct {
  gsize directory;
  gsize end;
  gsize entry;
  gsize local; /* The member's local header, */
  gsize data;  /* its data, */
  gsize next;  /* and whatever follows that. */
} Layout;

static guint32
get (const char *at, guint n_bytes)
{
  guint32 value = 0;

  while (n_bytes-- > 0)
    value = value << 8 | (guchar) at[n_bytes];
  return value;
}

static void
put32 (char *at, gsize value)
{
  guint32 little = GUINT32_TO_LE ((guint32) value);

  memcpy (at, &little, sizeof little);
}

static gsize
get_entry_size (const char *entry)
{
  return ENTRY_SIZE + get (entry + ENTRY_NAME_LENGTH, 2) + get (entry + ENTRY_EXTRA_LENGTH, 2) +
         get (entry + ENTRY_COMMENT_LENGTH, 2);
}

static gboolean
find_directory (SvlText archive, Layout *layout)
{
  for (gsize back = END_SIZE; back <= MIN (archive.length, END_SIZE + G_MAXUINT16); back++) {
    const char *end = archive.data + archive.length - back;

    layout->end = archive.length - back;
    layout->directory = get (end + END_DIRECTORY_OFFSET, 4);
    if (memcmp (end, "PK\x05\x06", 4) == 0 &&
        layout->directory + get (end + END_DIRECTORY_SIZE, 4) == layout->end)
      return TRUE;
  }
  return FALSE;
}

static gboolean
find_entry (SvlText archive, const char *member, Layout *layout)
{
  guint n_found = 0;

  for (gsize at = layout->directory; at < layout->end; at += get_entry_size (archive.data + at)) {
    const char *entry = archive.data + at;

    if (layout->end - at < ENTRY_SIZE || layout->end - at < get_entry_size (entry) ||
        get (entry + ENTRY_LOCAL_OFFSET, 4) + (gsize) LOCAL_SIZE > layout->directory)
      return FALSE;

    if (svl_text_is ((SvlText){ entry + ENTRY_SIZE, get (entry + ENTRY_NAME_LENGTH, 2) }, member)) {
      layout->entry = at;
      layout->local = get (entry + ENTRY_LOCAL_OFFSET, 4);
      n_found++;
    }
  }
  return n_found == 1;
}

static gboolean
is_ordinary (const char *facts)
{
  guint32 method = get (facts + FACT_METHOD, 2);

  return (method == METHOD_STORED || method == METHOD_DEFLATED) &&
         get (facts + FACT_PACKED_SIZE, 4) != SEE_ZIP64 && get (facts + FACT_SIZE, 4) != SEE_ZIP64;
}

static gboolean
find_data (SvlText archive, Layout *layout)
{
  const char *local = archive.data + layout->local;

  layout->data = layout->local + LOCAL_SIZE + get (local + LOCAL_NAME_LENGTH, 2) +
                 get (local + LOCAL_EXTRA_LENGTH, 2);
  layout->next = layout->directory;
  for (gsize at = layout->directory; at < layout->end; at += get_entry_size (archive.data + at)) {
    gsize offset = get (archive.data + at + ENTRY_LOCAL_OFFSET, 4);

    if (offset > layout->local)
      layout->next = MIN (layout->next, offset);
  }
  return layout->data <= layout->next && is_ordinary (local + LOCAL_FACTS) &&
         is_ordinary (archive.data + layout->entry + ENTRY_FACTS);
}

static void
put_facts (char *facts, guint32 crc, gsize packed_size, gsize size)
{
  facts[0] = (char) (facts[0] & ~FLAG_HAS_TRAILER);
  put32 (facts + FACT_CRC, crc);
  put32 (facts + FACT_PACKED_SIZE, packed_size);
  put32 (facts + FACT_SIZE, size);
}

/* @copy has the new data in place of the old, so all that follows has moved by @growth, modulo. */
static void
update_offsets (char *copy, const Layout *layout, gsize growth)
{
  for (gsize at = layout->directory + growth; at < layout->end + growth;
       at += get_entry_size (copy + at)) {
    gsize offset = get (copy + at + ENTRY_LOCAL_OFFSET, 4);

    if (offset > layout->local)
      put32 (copy + at + ENTRY_LOCAL_OFFSET, offset + growth);
  }
  put32 (copy + (layout->end + growth) + END_DIRECTORY_OFFSET, layout->directory + growth);
}

gboolean
svl_zip_splice (SvlText archive, const char *member, SvlText content, SvlBuffer *output)
{
  g_autoptr (GZlibCompressor) compressor =
    g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, -1);
  g_auto (SvlBuffer) gzip = { 0 };
  SvlText packed = content;
  Layout layout = { 0 };
  gsize growth;
  guint32 crc;
  char *copy;

  /* A gzip stream is a header, the same deflate data as a zip has, and then the same CRC. */
  if (!find_directory (archive, &layout) || !find_entry (archive, member, &layout) ||
      !find_data (archive, &layout) ||
      !svl_convert_all (G_CONVERTER (compressor), content, &gzip, NULL))
    return FALSE;

  crc = get (gzip.data + gzip.length - GZIP_TRAILER_SIZE, 4);
  if (get (archive.data + layout.entry + ENTRY_FACTS + FACT_METHOD, 2) == METHOD_DEFLATED)
    packed =
      (SvlText){ gzip.data + GZIP_HEADER_SIZE, gzip.length - GZIP_HEADER_SIZE - GZIP_TRAILER_SIZE };

  growth = packed.length - (layout.next - layout.data);
  if (MAX (archive.length + growth, content.length) >= SEE_ZIP64 ||
      !svl_buffer_reserve (output, archive.length + growth, NULL))
    return FALSE;

  copy = output->data + output->length;
  svl_buffer_append (output, (SvlText){ archive.data, layout.data }, NULL);
  svl_buffer_append (output, packed, NULL);
  svl_buffer_append (output, (SvlText){ archive.data + layout.next, archive.length - layout.next },
                     NULL);

  put_facts (copy + layout.local + LOCAL_FACTS, crc, packed.length, content.length);
  put_facts (copy + (layout.entry + growth) + ENTRY_FACTS, crc, packed.length, content.length);
  update_offsets (copy, &layout, growth);
  return TRUE;
}
