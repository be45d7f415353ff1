/* All that the library does in another way on each operating system. It is in posix/ and windows/.
 * Paths are in GLib's encoding of file names, and a failure sets errno. */

#pragma once

#include <glib.h>

/* Files. */

/* Enough of a file's status to tell that it has been rewritten. */
typedef struct {
  guint64 device;
  guint64 inode;
  guint64 size;
  gint64 modified_ns;
} SvlFileStamp;

/* These return FALSE if there is no such file. */
gboolean svl_file_stamp_read (const char *path, SvlFileStamp *stamp);
gboolean svl_file_stamp_read_open (int descriptor, SvlFileStamp *stamp);

/* For g_open(): bytes pass unchanged, and a child process does not get the descriptor. */
extern const int svl_open_flags;

/* A descriptor that keeps no other program from writing or replacing the file, or -1. */
int svl_open_to_read (const char *path);

/* These return like read() and write(). */
gssize svl_read_some (int descriptor, void *data, gsize length);
gssize svl_read_some_at (int descriptor, void *data, gsize length, guint64 offset);
gssize svl_write_some (int descriptor, const void *data, gsize length);

/* The absolute path without symbolic links, or NULL if there is no such file. */
char *svl_dup_real_path (const char *path);

/* Gives the open file the owner, group, access list and extended attributes of the file at @model,
 * as far as this user and the file system may. Returns FALSE for any other failure. */
gboolean svl_copy_file_attributes (const char *model, int descriptor);
int svl_set_file_mode (int descriptor, guint mode);

/* These three work in one step, and return like rename(). They fail with ENOTSUP where the file
 * system cannot, and with EBUSY where it will not while another program has the file open. */
int svl_rename_file (const char *from, const char *to);
int svl_rename_if_vacant (const char *from, const char *to);
int svl_exchange_files (const char *first, const char *second);

/* Tries once to keep other safe writes out of @folder, until the descriptor is closed. Returns -1
 * if it cannot, with EBUSY if another has the lock. Syncing the descriptor makes renames durable.
 */
int svl_try_lock_folder (const char *folder);

/* Memory straight from the system, in multiples of a mebibyte. */

/* Moves the first @length bytes of @data, which may be NULL, to more pages. Returns NULL, with
 * @data as it was, if memory is short. */
char *svl_pages_grow (char *data, gsize length, gsize capacity, gsize new_capacity);

/* Asks for huge pages, where the system has them to give. */
void svl_pages_prefer_huge (char *data, gsize capacity);

/* Gives back all but the first @kept bytes. */
void svl_pages_release (char *data, gsize capacity, gsize kept);

/* Clocks, in nanoseconds. */

gint64 svl_read_monotonic_clock (void);

/* The processor time that the calling thread has used. Where that is not kept finely enough for a
 * frame, svl_has_cpu_clock is FALSE and this is the time that has passed. */
gint64 svl_read_cpu_clock (void);
extern const gboolean svl_has_cpu_clock;

/* What the C library of Windows lacks. */
#ifdef G_OS_WIN32
void *memmem (const void *haystack, gsize length, const void *needle, gsize needle_length);
void *memrchr (const void *bytes, int byte, gsize length);
char *strchrnul (const char *string, int byte);
char *strsep (char **rest, const char *separators);
#endif
