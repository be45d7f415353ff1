/* A look at the start of some content, through its wrappers, without reading the rest. */

#pragma once

#include "base/buffer.h"

/* Replaces @head by about the first @length bytes of what it wraps. Returns how many times as long
 * the unwrapped content is; or 0, with @head as it was, if it starts with no wrapper or a zip. */
double svl_head_unwrap (SvlBuffer *head, gsize length);

/* FALSE if the start of @value shows that no document is in it, as with a compressed map or image.
 */
gboolean svl_head_may_lead_to_document (SvlText value);
