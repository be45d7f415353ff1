/* Writes the world file, which data/docs/world-format.md describes. */

#pragma once

#include "base/file.h"
#include "scenes/world-xml.h"

/* Reading this back gives the same world, comments included. */
char *svl_world_to_xml (const SvlWorld *world);

/* Writes it all or nothing, after a backup of any file that is there. If @expected is not NULL and
 * the file is no longer that version, it fails with SVL_ERROR_CHANGED_ON_DISK. @written may be
 * NULL. */
gboolean svl_world_save (const SvlWorld *world,
                         const char *path,
                         const SvlFileStamp *expected,
                         SvlFileStamp *written,
                         GError **error);

/* A size as a file has it: exact, in the largest unit that keeps it short, such as "310.5MB". */
char *svl_world_format_size (guint64 bytes);

/* The same for a time, such as "1.8s". */
char *svl_world_format_time (double ms);
