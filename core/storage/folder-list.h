/* Finds the JSON files in a folder and those within it, a step at a time. What is hidden is left
 * out, and links are followed. Every error names its file. */

#pragma once

#include "base/progress.h"

typedef struct {
  char *path;
  char *key; /* Its path within the folder, without the extension, in UTF-8. */
} SvlFolderFile;

typedef struct _SvlFolderList SvlFolderList;

SvlFolderList *svl_folder_list_new (const char *path);
void svl_folder_list_free (SvlFolderList *list);

/* Fails if there is no such file at all, or if two would have the same key. */
SvlStep svl_folder_list_step (SvlFolderList *list, GError **error);

/* Of SvlFolderFile pointers. After the last step they are in the order of their keys' bytes. */
const GPtrArray *svl_folder_list_get_files (const SvlFolderList *list);

/* Whether a file called @name would be listed. */
gboolean svl_folder_takes_name (const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SvlFolderList, svl_folder_list_free)
