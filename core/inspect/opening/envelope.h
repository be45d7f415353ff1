/* An envelope is a short header or trailer around the content: a tag, a version, lengths, a
 * checksum. It has no probe, since it is only tried where nothing else reads the content. */

#pragma once

#include "inspect/opening/detection.h"
#include "inspect/opening/sums.h"

#define SVL_LONGEST_TRAILER 1024

/* Its `header_length` and `trailer_length` say where to cut. It wraps by svl_envelope_wrap(). */
extern const SvlWrapperType svl_envelope_wrapper;

/* Adds an SvlAttempt for each place in @content where a header may end. */
void svl_envelope_list_headers (SvlText content, GArray *candidates);

/* Whether the last @length bytes of @content, before which it is whole and unwraps to @plain, are a
 * seal rather than what is left of a longer save. */
gboolean svl_envelope_is_trailer (SvlText content, gsize length, SvlText plain);

/* Finds its lengths and checksums, once the wrappers within it, @inner, are known. */
void svl_envelope_study (SvlWrapper *envelope,
                         SvlText input,
                         const GPtrArray *inner,
                         const SvlSecret *secret);

/* @layers is an array of GBytes: its content, and what that unwraps to in turn. */
gboolean svl_envelope_wrap (const SvlWrapper *envelope,
                            const GPtrArray *layers,
                            SvlBuffer *output,
                            GError **error);

/* Its header or its trailer, and the marks in that. */
typedef struct {
  GBytes *bytes;
  GArray *marks;
} SvlFlap;

/* Two: the header, and the trailer. */
const SvlFlap *svl_envelope_get_flaps (const SvlWrapper *envelope);
