#include "shell/samples.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

#include "base/program.h"

const SvlShippedSample svl_samples[] = {
  { "island.xml", "svl-browse-symbolic", N_ ("Island"),
    N_ ("A small save to browse, search and edit") },
  { "island-trace.json", "svl-load-symbolic", N_ ("Island Trace"),
    N_ ("A game’s loads and scene switches, frame by frame") },
  { "island.world", "svl-scenes-symbolic", N_ ("Island Voyage"),
    N_ ("A world in which a long trip evicts Home") },
  { "lantern-keep", "folder-symbolic", N_ ("Lantern Keep"),
    N_ ("A Godot project, weighed from its files") },
  { NULL },
};

char *
svl_sample_dup_path (const char *name)
{
  const char *data = g_getenv ("SAVELOUPE_DATA_DIR");
  g_autofree char *installed = svl_program_dup_shared_path ("saveloupe");

  return g_build_filename (data ? data : installed, "samples", name, NULL);
}

gboolean
svl_is_sample (const char *path)
{
  g_autofree char *folder_path = svl_sample_dup_path (NULL);
  g_autoptr (GFile) folder = g_file_new_for_path (folder_path);
  g_autoptr (GFile) file = g_file_new_for_path (path);

  return g_file_has_prefix (file, folder);
}
