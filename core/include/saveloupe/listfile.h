#pragma once

#include <saveloupe/macros.h>

G_BEGIN_DECLS

/**
 * SvlListfile:
 *
 * The table from prefab ids to their paths. A save holds only the ids, so that prefabs can be moved
 * and renamed without breaking it.
 *
 * Each line of the file is an id, a tab and a path. Blank lines and lines that start with `#` are
 * skipped, and so are further columns. A listfile never changes, so any thread may read it.
 */
typedef struct _SvlListfile SvlListfile;

/**
 * svl_listfile_open:
 * @path: (type filename): the file, in UTF-8, UTF-16 or Windows-1252
 * @error: where to put an error, or %NULL
 *
 * Reads a listfile. A line without a path, or an id with two different paths, is an error that
 * gives the line.
 *
 * Returns: (transfer full) (nullable): the listfile
 */
SVL_API SvlListfile *svl_listfile_open (const char *path, GError **error);

/**
 * svl_listfile_parse:
 * @data: (array length=length): the content of a listfile
 * @length: its length in bytes
 * @name: what errors call it
 * @error: where to put an error, or %NULL
 *
 * Like svl_listfile_open(), for a file that the game has read from a pack of its own.
 *
 * Returns: (transfer full) (nullable): the listfile
 */
SVL_API SvlListfile *svl_listfile_parse (const char *data,
                                         gsize length,
                                         const char *name,
                                         GError **error);

/**
 * svl_listfile_free:
 * @listfile: (transfer full) (nullable): a listfile
 *
 * Frees @listfile and the strings that it lent.
 */
SVL_API void svl_listfile_free (SvlListfile *listfile);

/**
 * svl_listfile_get_path:
 * @listfile: a listfile
 * @id: a prefab's id
 *
 * Returns: (nullable): the prefab's path, or %NULL if @id is not listed
 */
SVL_API const char *svl_listfile_get_path (const SvlListfile *listfile, const char *id);

/**
 * svl_listfile_get_id:
 * @listfile: a listfile
 * @path: a prefab's path
 *
 * Returns: (nullable): the first id that stands for @path, or %NULL if it is not listed
 */
SVL_API const char *svl_listfile_get_id (const SvlListfile *listfile, const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SvlListfile, svl_listfile_free)

G_END_DECLS
