#pragma once

#include <sys/types.h>

#include "base/text.h"

/* Replaces or creates the file at @path, all or nothing, and durably.
 *
 * Symbolic links are followed and stay links. The mode is kept, and the owner where that is
 * allowed. A file that may not be written is refused. After a failure, which names the file, the
 * old content is still there and nothing else is left in its folder. */
gboolean svl_write_file (const char *path, SvlText content, GError **error);

/* Where @path ends up after every symbolic link, even if no file is there yet. */
char *svl_resolve_path (const char *path);

/* The system calls of a write, so that tests can fail each in turn. */
typedef struct {
  int (*create) (char *name_template, int flags, int mode);
  int (*set_mode) (int descriptor, mode_t mode);
  ssize_t (*write) (int descriptor, const void *data, size_t length);
  int (*sync) (int descriptor);
  int (*close) (int descriptor);
  int (*rename) (const char *from, const char *to);
} SvlWriteCalls;

gboolean svl_write_file_with (const SvlWriteCalls *calls,
                              const char *path,
                              SvlText content,
                              GError **error);
