/* The inside of the search for a reading. */

#pragma once

#include "inspect/opening/reading.h"

typedef struct {
  SvlOpenOptions options;
  guint64 max_size;
  gboolean is_in_value;
  const SvlProgress *progress;
  double fraction;

  /* Wrappers within wrappers can multiply, so these bound the whole search. */
  guint attempts_left;
  guint64 bytes_left;
} SvlDetection;

/* The content at one depth, and how it was come by. */
typedef struct _SvlLayer SvlLayer;

struct _SvlLayer {
  SvlBuffer *content;
  const SvlWrapper *wrapper; /* What it came out of. These two are NULL at the top. */
  const SvlLayer *outer;
};

/* A format or a wrapper to try on a layer. */
typedef struct {
  SvlMatch match;
  const SvlFormat *format;
  const SvlWrapperType *type;
  gsize header_length; /* Of an envelope. */
  gsize trailer_length;
} SvlAttempt;

/* An array of SvlAttempt, in the order to try them. Envelopes are not among them. */
GArray *svl_detection_list_candidates (const SvlDetection *detection, const SvlLayer *layer);

/* Runs @wrapper over all of @input. */
gboolean svl_detection_unwrap (SvlDetection *detection,
                               SvlWrapper *wrapper,
                               SvlText input,
                               SvlBuffer *output,
                               GError **error);

/* Reads the layer in @format. The reading takes its content; on failure that is as it was. */
SvlReading *svl_detection_parse (SvlDetection *detection,
                                 const SvlLayer *layer,
                                 const SvlFormat *format,
                                 GError **error);

/* Fails with what the layer looks like, now that nothing reads it. */
gboolean svl_detection_fail_unknown (const SvlDetection *detection,
                                     const SvlLayer *layer,
                                     GError **error);
