#include "support/scratch.h"

#include <unistd.h>

void
test_init (int *argc, char ***argv)
{
  g_test_init (argc, argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
}

const char *
test_path (const char *name)
{
  g_autofree char *path = g_build_filename (g_get_home_dir (), name, NULL);
  g_autofree char *folder = g_path_get_dirname (path);

  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  return g_intern_string (path);
}

const char *
test_write_text (const char *name, SvlText content)
{
  const char *path = test_path (name);
  g_autoptr (GError) error = NULL;

  /* Writing in place leaves the end of a longer file there. */
  if (g_file_test (path, G_FILE_TEST_IS_REGULAR))
    g_assert_no_errno (truncate (path, 0));
  g_file_set_contents_full (path, content.data, (gssize) content.length, G_FILE_SET_CONTENTS_NONE,
                            0644, &error);
  g_assert_no_error (error);
  return path;
}

const char *
test_write (const char *name, const char *content)
{
  return test_write_text (name, svl_text (content));
}

const char *
test_fixture (const char *name)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "fixtures", name, NULL);

  return g_intern_string (path);
}

const char *
test_sample (const char *name)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "..", "data", "samples", name, NULL);

  return g_intern_string (path);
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
