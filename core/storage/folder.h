/* Reads a folder of JSON files as one JSON document, a step at a time. Each file is a member of an
 * object that stands for its folder, so props/door_17.json is /props/door_17.
 *
 * A broken file is an error, with its name and line. */

#pragma once

#include "base/progress.h"
#include "document/document.h"

typedef struct _SvlFolderReader SvlFolderReader;

/* Does no I/O until the first step. @max_size limits all the files together. */
SvlFolderReader *svl_folder_reader_new (const char *path, guint64 max_size);
void svl_folder_reader_free (SvlFolderReader *reader);

/* Works for about a millisecond at most, unless one file is far larger than an object's is. */
SvlStep svl_folder_reader_step (SvlFolderReader *reader, GError **error);

double svl_folder_reader_get_fraction (const SvlFolderReader *reader);
gboolean svl_folder_reader_is_parsing (const SvlFolderReader *reader);
guint svl_folder_reader_get_n_files (const SvlFolderReader *reader);

/* Once a step has returned SVL_STEP_DONE. */
SvlDocument *svl_folder_reader_finish (SvlFolderReader *reader);

/* All of that at once. @progress and @n_files may be NULL. */
SvlDocument *svl_folder_read (const char *path,
                              guint64 max_size,
                              const SvlProgress *progress,
                              guint *n_files,
                              GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SvlFolderReader, svl_folder_reader_free)
