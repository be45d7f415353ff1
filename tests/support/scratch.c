#include "support/scratch.h"

#include <gio/gio.h>
#include <glib/gstdio.h>

/* G_TEST_OPTION_ISOLATE_DIRS would do this too, but it leaks in a way that cannot be suppressed,
 * and hides the system's icons and schemas from GTK. */
static char *root;
static char *test_folder;

static void
empty_folder (const char *folder)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);

  for (const char *name; dir && (name = g_dir_read_name (dir));) {
    g_autofree char *path = g_build_filename (folder, name, NULL);

    if (!g_file_test (path, G_FILE_TEST_IS_SYMLINK))
      empty_folder (path);
    g_remove (path);
  }
}

static void
end_test (gpointer unused)
{
  empty_folder (root);
  g_clear_pointer (&test_folder, g_free);
}

static void
end_program (void)
{
  end_test (NULL);
  g_rmdir (root);
}

void
test_init (int *argc, char ***argv)
{
  static const char *const variables[] = {
    "HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME",
  };

  root = g_dir_make_tmp ("saveloupe-test-XXXXXX", NULL);
  g_assert_nonnull (root);
  atexit (end_program);

  for (guint i = 0; i < G_N_ELEMENTS (variables); i++) {
    g_autofree char *folder = g_build_filename (root, variables[i], NULL);

    g_setenv (variables[i], folder, TRUE);
  }
  g_test_init (argc, argv, NULL);
}

static const char *
get_test_folder (void)
{
  if (!test_folder) {
    test_folder = g_mkdtemp (g_build_filename (root, "XXXXXX", NULL));
    g_test_queue_destroy (end_test, test_folder);
  }
  return test_folder;
}

const char *
test_path (const char *name)
{
  g_autofree char *path = g_build_filename (get_test_folder (), name, NULL);
  g_autofree char *folder = g_path_get_dirname (path);

  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  return g_intern_string (g_strdelimit (path, "/", G_DIR_SEPARATOR));
}

static const char *
put (const char *name, const char *mode, SvlText content)
{
  const char *path = test_path (name);
  FILE *stream = g_fopen (path, mode);

  g_assert_nonnull (stream);
  g_assert_cmpuint (fwrite (content.data, 1, content.length, stream), ==, content.length);
  g_assert_no_errno (fclose (stream));
  return path;
}

const char *
test_write_text (const char *name, SvlText content)
{
  return put (name, "wb", content);
}

void
test_append_text (const char *name, SvlText content)
{
  put (name, "ab", content);
}

const char *
test_write (const char *name, const char *content)
{
  return test_write_text (name, svl_text (content));
}

gboolean
test_link (const char *name, const char *target)
{
  g_autoptr (GFile) link = g_file_new_for_path (test_path (name));

  if (g_file_make_symbolic_link (link, target, NULL, NULL))
    return TRUE;

  g_test_skip ("Symbolic links cannot be made here");
  return FALSE;
}

const char *
test_fixture (const char *name)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "fixtures", name, NULL);

  return g_intern_string (path);
}

const char *
test_data (const char *name)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "..", "data", name, NULL);

  return g_intern_string (path);
}

const char *
test_sample (const char *name)
{
  g_autofree char *within = g_build_filename ("samples", name, NULL);

  return test_data (within);
}

GBytes *
test_read_bytes (const char *path)
{
  g_autoptr (GError) error = NULL;
  char *content;
  gsize length;

  g_file_get_contents (path, &content, &length, &error);
  g_assert_no_error (error);
  return g_bytes_new_take (content, length);
}

char *
test_read (const char *path)
{
  gsize length;

  return g_bytes_unref_to_data (test_read_bytes (path), &length);
}

void
test_assert_same_files (const char *path, const char *other)
{
  g_autoptr (GBytes) content = test_read_bytes (path);
  g_autoptr (GBytes) other_content = test_read_bytes (other);

  if (!g_bytes_equal (content, other_content))
    g_error ("%s differs from %s", path, other);
}

guint
test_count_files_beside (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  guint count = 0;

  while (g_dir_read_name (dir))
    count++;
  return count;
}
