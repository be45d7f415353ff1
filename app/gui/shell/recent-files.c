#include "shell/recent-files.h"

#include "shell/settings.h"

#include <gio/gio.h>

/* It holds URIs, because a path need not be UTF-8. */
#define KEY "recent-files"
#define MAX_FILES 8

GStrv
svl_recent_files_list (void)
{
  g_autoptr (GSettings) settings = svl_settings_new ();
  g_auto (GStrv) uris = g_settings_get_strv (settings, KEY);
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();

  for (guint i = 0; uris[i]; i++) {
    g_autofree char *path = g_filename_from_uri (uris[i], NULL, NULL);

    if (path && g_file_test (path, G_FILE_TEST_EXISTS))
      g_strv_builder_add (paths, path);
  }
  return g_strv_builder_end (paths);
}

void
svl_recent_files_add (const char *path)
{
  g_autoptr (GSettings) settings = svl_settings_new ();
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autofree char *uri = g_file_get_uri (file);
  g_auto (GStrv) old = g_settings_get_strv (settings, KEY);
  const char *uris[MAX_FILES + 1] = { uri };

  for (guint i = 0, count = 1; old[i] && count < MAX_FILES; i++)
    if (!g_str_equal (old[i], uri))
      uris[count++] = old[i];
  g_settings_set_strv (settings, KEY, uris);
}

void
svl_recent_files_clear (void)
{
  g_autoptr (GSettings) settings = svl_settings_new ();

  g_settings_reset (settings, KEY);
}
