/* For the tools, which have a faster way to inflate than a step at a time. */

#pragma once

#include "formats/wrapper.h"

static inline gboolean
svl_is_gzip (SvlText input)
{
  return svl_text_has_prefix (input, "\x1F\x8B\x08");
}

/* In place of the first step of an svl_deflate_wrapper: the stream in the first @length bytes of
 * @input is whole, and @output has what it gave. */
SvlStep svl_deflate_wrapper_pass_stream (SvlWrapper *wrapper,
                                         SvlText input,
                                         gsize length,
                                         const SvlBuffer *output);
