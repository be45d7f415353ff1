#pragma once

#include "base/text.h"

/* A byte array for large data, which neither grows nor goes away in one long stall.
 *
 * A large one is mapped straight from the system, so that reserving too much costs no memory,
 * growing copies nothing, and it can be handed back a piece at a time. All zeros is a valid, empty
 * buffer. Running out of memory is an error, since a file's content sets the size. */
typedef struct {
  char *data;
  gsize length;
  gsize capacity;
  /* Huge pages fill several times faster, but the system may take longer than a frame to find one.
   * The tools ask for them, and games do not. */
  gboolean wants_huge_pages;
} SvlBuffer;

/* Makes room for @extra bytes after @length. @data may move. */
gboolean svl_buffer_reserve (SvlBuffer *buffer, gsize extra, GError **error);
gboolean svl_buffer_append (SvlBuffer *buffer, SvlText text, GError **error);

/* Hands over the content, followed by an uncounted NUL, and leaves the buffer empty. */
GBytes *svl_buffer_steal_bytes (SvlBuffer *buffer);

/* Frees a piece that takes well under a millisecond. Returns TRUE while there is more. */
gboolean svl_buffer_release_step (SvlBuffer *buffer);
void svl_buffer_clear (SvlBuffer *buffer);

static inline SvlText
svl_buffer_get_text (const SvlBuffer *buffer)
{
  return (SvlText){ buffer->data ? buffer->data : "", buffer->length };
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SvlBuffer, svl_buffer_clear)
