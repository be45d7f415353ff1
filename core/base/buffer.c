#include "base/buffer.h"

#include <glib/gi18n-lib.h>

#include "base/error.h"

/* A capacity of this much or more is mapped, and is a multiple of it. */
#define PIECE ((gsize) 1 << 20)
#define HUGE_PAGE (2 * PIECE)

static gboolean
is_mapped (const SvlBuffer *buffer)
{
  return buffer->capacity >= PIECE;
}

static char *
grow_mapped (SvlBuffer *buffer, gsize capacity)
{
  char *data = svl_pages_grow (is_mapped (buffer) ? buffer->data : NULL, buffer->length,
                               buffer->capacity, capacity);

  if (data && buffer->wants_huge_pages)
    svl_pages_prefer_huge (data, capacity);
  if (data && buffer->data && !is_mapped (buffer)) {
    memcpy (data, buffer->data, buffer->length);
    g_free (buffer->data);
  }
  return data;
}

gboolean
svl_buffer_reserve (SvlBuffer *buffer, gsize extra, GError **error)
{
  /* The spare byte is for the NUL that svl_buffer_steal_bytes() adds. */
  gsize capacity = MAX (buffer->length + extra + 1, buffer->capacity + buffer->capacity / 2);
  char *data;

  if (extra < buffer->capacity - buffer->length)
    return TRUE;

  if (extra > G_MAXSIZE / 4) {
    data = NULL;
  } else if (capacity < PIECE) {
    data = g_try_realloc (buffer->data, capacity);
  } else {
    gsize unit = buffer->wants_huge_pages ? HUGE_PAGE : PIECE;

    capacity = (capacity + unit - 1) / unit * unit;
    data = grow_mapped (buffer, capacity);
  }

  if (!data)
    return svl_fail (error, SVL_ERROR_LIMIT, _ ("There is not enough memory to hold it"));

  buffer->data = data;
  buffer->capacity = capacity;
  return TRUE;
}

gboolean
svl_buffer_append (SvlBuffer *buffer, SvlText text, GError **error)
{
  if (!svl_buffer_reserve (buffer, text.length, error))
    return FALSE;

  memcpy (buffer->data + buffer->length, text.data, text.length);
  buffer->length += text.length;
  return TRUE;
}

static void
free_stolen (gpointer buffer)
{
  svl_buffer_clear (buffer);
  g_free (buffer);
}

GBytes *
svl_buffer_steal_bytes (SvlBuffer *buffer)
{
  SvlBuffer *stolen;

  if (!buffer->data)
    return g_bytes_new_static ("", 0);

  stolen = g_memdup2 (buffer, sizeof *buffer);
  stolen->data[stolen->length] = '\0';
  *buffer = (SvlBuffer){ 0 };
  return g_bytes_new_with_free_func (stolen->data, stolen->length, free_stolen, stolen);
}

gboolean
svl_buffer_release_step (SvlBuffer *buffer)
{
  gsize kept = buffer->length > PIECE ? (buffer->length - PIECE) / PIECE * PIECE : 0;

  if (kept == 0) {
    svl_buffer_clear (buffer);
    return FALSE;
  }

  svl_pages_release (buffer->data, buffer->capacity, kept);
  buffer->length = buffer->capacity = kept;
  return TRUE;
}

void
svl_buffer_clear (SvlBuffer *buffer)
{
  if (is_mapped (buffer))
    svl_pages_release (buffer->data, buffer->capacity, 0);
  else
    g_free (buffer->data);
  *buffer = (SvlBuffer){ 0 };
}
