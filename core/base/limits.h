#pragma once

#include <glib.h>

/* The size of a save once it is unwrapped. Offsets are 32 bits wide, which sets the ceiling. */
#define SVL_DEFAULT_MAX_SIZE ((guint64) 1 << 30)
#define SVL_HIGHEST_MAX_SIZE ((guint64) G_MAXUINT32)

#define SVL_MAX_DEPTH 10000

/* The bytes that one step of resumable work reads, unwraps or parses: well under a millisecond. */
#define SVL_STEP_BYTES ((gsize) 32 * 1024)
