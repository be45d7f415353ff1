/* Inflates a whole stream in one call of libdeflate, in less than half of zlib's time. That cannot
 * be paused or say what is wrong with a stream, so all that these turn down goes to zlib. */

#pragma once

#include "formats/wrapper.h"

/* Does the first step of a new @wrapper, and with it the first stream if that is gzip or zlib. */
SvlStep svl_wrapper_step_at_once (SvlWrapper *wrapper,
                                  SvlText input,
                                  SvlBuffer *output,
                                  GError **error);

/* Fills @output, which is empty, from raw deflate data that gives @size bytes with that @crc. */
gboolean svl_inflate_at_once (SvlText input, guint64 size, guint32 crc, SvlBuffer *output);
