#include "inspect/opening/head.h"

#include "base/bytes.h"
#include "base/limits.h"
#include "inspect/archive/zip.h"
#include "inspect/formats/tools-catalogue.h"
#include "inspect/wrappers/wrappers.h"

/* As much as a probe looks at. */
#define HEAD_LENGTH 4096

/* Wrappers within wrappers multiply, so past this many the full search decides, which is bounded.
 */
#define MOST_STREAMS 4

/* Appends about the first @length bytes of what @head wraps, and returns how many of its own that
 * took. */
static gsize
unwrap (const SvlWrapperType *type, SvlText head, gsize length, SvlBuffer *inner)
{
  g_autoptr (SvlWrapper) wrapper = svl_wrapper_new (type, SVL_DEFAULT_MAX_SIZE, NULL);

  while (inner->length < length && svl_wrapper_step (wrapper, head, inner, NULL) == SVL_STEP_MORE)
    continue;
  return wrapper->position;
}

double
svl_head_unwrap (SvlBuffer *head, gsize length)
{
  const SvlWrapperType *type =
    svl_catalogue_find_wrapper (&svl_catalogue, svl_buffer_get_text (head));
  SvlBuffer inner = { 0 };
  gsize n_taken;

  if (!type || type == &svl_zip_wrapper)
    return 0;

  n_taken = unwrap (type, svl_buffer_get_text (head), length, &inner);
  svl_buffer_clear (head);
  *head = inner;
  return (double) inner.length / (double) MAX (n_taken, 1);
}

/* These match by chance, and give a true start from a start. */
static gboolean
is_stream (const SvlWrapperType *type)
{
  return type == &svl_base64_wrapper || type == &svl_deflate_wrapper ||
         type == &svl_raw_deflate_wrapper || type == &svl_utf16_wrapper ||
         type == &svl_lz_string_wrapper;
}

/* A binary format may be less sure of a start than of the whole, whose length it checks. */
static gboolean
may_be_document (SvlText head)
{
  for (const SvlFormat *const *format = svl_catalogue.formats; *format; format++) {
    SvlFormatFlags flags = (*format)->flags;

    if ((flags & SVL_FORMAT_NESTS) &&
        (*format)->probe (head) >=
          (flags & SVL_FORMAT_BINARY ? SVL_MATCH_POSSIBLE : SVL_MATCH_LIKELY))
      return TRUE;
  }
  return FALSE;
}

static gboolean
may_lead_to_document (SvlText content, guint depth)
{
  SvlText head = svl_bytes_slice (content, 0, HEAD_LENGTH);

  if (head.length == 0 || may_be_document (head))
    return head.length > 0;

  for (const SvlWrapperType *const *type = svl_catalogue.wrappers; *type; type++) {
    g_auto (SvlBuffer) inner = { 0 };

    if ((*type)->is_cipher || (*type)->probe (content, NULL) == SVL_MATCH_NO)
      continue;
    if (!is_stream (*type) || depth == MOST_STREAMS)
      return TRUE;

    unwrap (*type, head, HEAD_LENGTH, &inner);
    if (may_lead_to_document (svl_buffer_get_text (&inner), depth + 1))
      return TRUE;
  }
  return FALSE;
}

gboolean
svl_head_may_lead_to_document (SvlText value)
{
  return may_lead_to_document (value, 0);
}
