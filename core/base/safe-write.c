/* GIO's own ways fall short: g_file_replace() truncates the original when it is reached through a
 * link, and g_file_set_contents_full() replaces the link itself. */

#include "base/safe-write.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"

#define MAX_LINKS 40

#define SIBLING_PREFIX ".saveloupe-"
#define SIBLING_TEMPLATE SIBLING_PREFIX "XXXXXX"

/* No write takes this long, so a sibling of this age belongs to a program that was killed. */
#define ABANDONED_SECONDS 3600

char *
svl_resolve_path (const char *path)
{
  g_autofree char *resolved = g_strdup (path);

  for (guint n = 0; n < MAX_LINKS; n++) {
    g_autofree char *folder = g_path_get_dirname (resolved);
    g_autofree char *name = g_path_get_basename (resolved);
    g_autofree char *real_folder = realpath (folder, NULL);
    g_autofree char *target = g_file_read_link (resolved, NULL);

    if (!real_folder)
      break;
    if (!target)
      return g_build_filename (real_folder, name, NULL);

    g_free (resolved);
    resolved = g_path_is_absolute (target) ? g_strdup (target)
                                           : g_build_filename (real_folder, target, NULL);
  }
  return g_steal_pointer (&resolved);
}

static gboolean
fill (const SvlWriteCalls *calls, int descriptor, const struct stat *old, SvlText content)
{
  if (old) {
    /* Only root may give a file away, and a file system such as FAT has no modes to set. */
    G_GNUC_UNUSED int ignored = fchown (descriptor, old->st_uid, old->st_gid);

    if (calls->set_mode (descriptor, old->st_mode & 07777) != 0 && errno != EPERM &&
        errno != ENOTSUP)
      return FALSE;
  }

  while (content.length > 0) {
    ssize_t written = calls->write (descriptor, content.data, content.length);

    if (written < 0 && errno != EINTR)
      return FALSE;
    if (written > 0)
      content = (SvlText){ content.data + written, content.length - (gsize) written };
  }
  return calls->sync (descriptor) == 0;
}

/* The new file is in place by now, so a folder that cannot be synced is no reason to fail. */
static void
sync_folder (const SvlWriteCalls *calls, const char *folder)
{
  int descriptor = open (folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

  if (descriptor >= 0) {
    calls->sync (descriptor);
    close (descriptor);
  }
}

static void
remove_abandoned_siblings (const char *folder)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);

  for (const char *name; dir && (name = g_dir_read_name (dir));) {
    g_autofree char *path = NULL;
    struct stat status;

    if (!g_str_has_prefix (name, SIBLING_PREFIX) || strlen (name) != strlen (SIBLING_TEMPLATE))
      continue;

    path = g_build_filename (folder, name, NULL);
    if (lstat (path, &status) == 0 && time (NULL) - status.st_mtime > ABANDONED_SECONDS)
      unlink (path);
  }
}

/* Returns 0, or the errno of the first call that failed. */
static int
replace (const SvlWriteCalls *calls, const char *target, const struct stat *old, SvlText content)
{
  g_autofree char *folder = g_path_get_dirname (target);
  g_autofree char *sibling = g_build_filename (folder, SIBLING_TEMPLATE, NULL);
  int descriptor = calls->create (sibling, O_WRONLY | O_CLOEXEC, old ? 0600 : 0666);
  int failure;

  if (descriptor < 0)
    return errno;

  failure = fill (calls, descriptor, old, content) ? 0 : errno;
  if (calls->close (descriptor) != 0 && !failure)
    failure = errno;
  if (!failure && calls->rename (sibling, target) != 0)
    failure = errno;

  if (failure) {
    unlink (sibling);
    return failure;
  }

  remove_abandoned_siblings (folder);
  sync_folder (calls, folder);
  return 0;
}

gboolean
svl_write_file_with (const SvlWriteCalls *calls, const char *path, SvlText content, GError **error)
{
  g_autofree char *target = svl_resolve_path (path);
  struct stat old;
  gboolean exists = stat (target, &old) == 0;
  int failure;

  if (exists && !S_ISREG (old.st_mode)) {
    svl_fail (error, SVL_ERROR_IO, _ ("Could not write it: it is not a regular file"));
    return svl_prefix_place (error, path, 0);
  }

  if (exists ? access (target, W_OK) != 0 : errno != ENOENT)
    failure = errno;
  else
    failure = replace (calls, target, exists ? &old : NULL, content);

  if (failure) {
    svl_fail (error, SVL_ERROR_IO, _ ("Could not write it: %s"), g_strerror (failure));
    return svl_prefix_place (error, path, 0);
  }
  return TRUE;
}

gboolean
svl_write_file (const char *path, SvlText content, GError **error)
{
  static const SvlWriteCalls system_calls = { g_mkstemp_full, fchmod, write, fsync, close, rename };

  return svl_write_file_with (&system_calls, path, content, error);
}
