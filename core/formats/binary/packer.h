#pragma once

#include "base/buffer.h"
#include "formats/binary/wire.h"

/* Appends a whole file to @out: cuts @dictionary and @body into sections, compresses them if @flags
 * say so, and seals them. Both are padded. */
gboolean svl_binary_pack (SvlText dictionary,
                          SvlText body,
                          guint32 flags,
                          SvlBuffer *out,
                          GError **error);
