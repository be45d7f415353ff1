/* The start of a binary save: its header and its table of sections. */

#pragma once

#include "formats/binary/binary.h"

typedef struct {
  guint32 flags;
  guint32 dictionary_length;
  guint32 content_length;
  guint64 stored_length; /* Of the whole file, as the table has it. */
  GArray *sections;      /* Of SvlBinarySection. */
  const char *flipped;   /* The first byte in which a bit was put right, or NULL. */
} SvlBinaryHeader;

/* Reads and verifies them in @file, which is padded. @header starts as zeros. */
gboolean svl_binary_header_read (SvlBinaryHeader *header,
                                 SvlBuffer *file,
                                 guint64 max_size,
                                 GError **error);
void svl_binary_header_clear (SvlBinaryHeader *header);

void svl_binary_table_append (GString *table, SvlText stored, gsize length, SvlText resume_point);

/* Appends a header and @table to @out. */
gboolean svl_binary_header_write (SvlBuffer *out,
                                  guint32 flags,
                                  gsize dictionary_length,
                                  SvlText table,
                                  GError **error);

/* Fails with the message for damage, at @offset, to a part that every section needs. */
gboolean svl_binary_fail_unreadable (GError **error, SvlDamageKind kind, guint64 offset);
