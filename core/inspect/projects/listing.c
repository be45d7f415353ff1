/* The files of a project, and finding one by a path that another holds. */

#include <glib/gstdio.h>

#include "inspect/projects/import-private.h"
#include "inspect/projects/weigh.h"

typedef struct {
  SvlImport *import;
  const SvlImporter *importer;
  GHashTable *visited;
  GQueue folders; /* Links go to the back, so that a folder is known by its real path. */
  GPtrArray *entries;
} Listing;

typedef struct {
  char *path;
  guint64 size;
} Entry;

static void
free_entry (gpointer data)
{
  Entry *entry = data;

  g_free (entry->path);
  g_free (entry);
}

static int
compare_entries (gconstpointer a, gconstpointer b)
{
  return strcmp ((*(Entry *const *) a)->path, (*(Entry *const *) b)->path);
}

static SvlProjectFile *
add_file (SvlImport *import, const char *path, guint64 size)
{
  SvlProjectFile *file = g_new0 (SvlProjectFile, 1);
  guint count;

  file->path = g_strdup (path);
  file->id = svl_text_dup_preview (svl_text (path), G_MAXUINT);
  file->index = import->project->files->len;
  file->disk_bytes = size;
  file->kind = svl_asset_kind_of_path (path);
  svl_project_file_set_bytes (file, size);

  g_ptr_array_add (import->project->files, file);
  g_hash_table_insert (import->project->files_by_id, file->id, file);
  g_hash_table_insert (import->by_path, file->path, file);
  count = GPOINTER_TO_UINT (g_hash_table_lookup (import->size_counts, &file->disk_bytes));
  g_hash_table_insert (import->size_counts, &file->disk_bytes, GUINT_TO_POINTER (count + 1));
  return file;
}

/* Returns FALSE if it has been visited before, under any name. */
static gboolean
visit (Listing *listing, const char *path)
{
  SvlFileStamp stamp;

  return svl_file_stamp_read (path, &stamp) &&
         g_hash_table_add (
           listing->visited,
           g_strdup_printf ("%" G_GUINT64_FORMAT ":%" G_GUINT64_FORMAT, stamp.device, stamp.inode));
}

/* A link to a folder above the project would bring in everything beside it. */
static void
exclude_ancestors (Listing *listing)
{
  g_autoptr (GString) path = g_string_new (listing->import->project->folder);

  do
    g_string_append (path, "/..");
  while (visit (listing, path->str));
}

static void
list_entry (Listing *listing, const char *folder, const char *name)
{
  g_autofree char *relative = g_build_path ("/", folder, name, NULL);
  g_autofree char *path = g_build_filename (listing->import->project->folder, relative, NULL);
  GStatBuf status;

  if (g_stat (path, &status) != 0)
    return;

  if (S_ISREG (status.st_mode)) {
    Entry entry = { g_steal_pointer (&relative), (guint64) status.st_size };

    g_ptr_array_add (listing->entries, g_memdup2 (&entry, sizeof entry));
  } else if (S_ISDIR (status.st_mode) && listing->importer->enters (path, relative)) {
    if (g_file_test (path, G_FILE_TEST_IS_SYMLINK))
      g_queue_push_tail (&listing->folders, g_steal_pointer (&relative));
    else
      g_queue_push_head (&listing->folders, g_steal_pointer (&relative));
  }
}

static void
list_folder (Listing *listing, const char *folder)
{
  g_autofree char *path = g_build_filename (listing->import->project->folder, folder, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (GDir) dir = NULL;
  const char *name;

  if (!visit (listing, path) && *folder)
    return;

  dir = g_dir_open (path, 0, &error);
  if (!dir)
    svl_import_note (listing->import, SVL_PROBLEM_UNREADABLE, folder, NULL, error->message);
  while (dir && (name = g_dir_read_name (dir)))
    if (name[0] != '.')
      list_entry (listing, folder, name);
}

gboolean
svl_import_list (SvlImport *import,
                 const SvlImporter *importer,
                 const SvlProgress *progress,
                 GError **error)
{
  g_autoptr (GHashTable) visited = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) entries = g_ptr_array_new_with_free_func (free_entry);
  Listing listing = { import, importer, visited, G_QUEUE_INIT, entries };

  exclude_ancestors (&listing);
  g_queue_push_head (&listing.folders, g_strdup (""));
  while (listing.folders.length > 0) {
    g_autofree char *folder = g_queue_pop_head (&listing.folders);

    if (!svl_progress_update (progress, 0, error)) {
      g_queue_clear_full (&listing.folders, g_free);
      return FALSE;
    }
    list_folder (&listing, folder);
  }

  g_ptr_array_sort (entries, compare_entries);
  for (guint i = 0; i < entries->len; i++) {
    const Entry *entry = entries->pdata[i];

    add_file (import, entry->path, entry->size);
  }
  return TRUE;
}

const GPtrArray *
svl_import_get_files (SvlImport *import)
{
  return import->project->files;
}

gboolean
svl_import_size_is_unique (SvlImport *import, const SvlProjectFile *file)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (import->size_counts, &file->disk_bytes)) == 1;
}

static char *
fold (const char *path)
{
  g_autofree char *valid = g_utf8_make_valid (path, -1);
  g_autofree char *composed = g_utf8_normalize (valid, -1, G_NORMALIZE_DEFAULT_COMPOSE);

  return g_utf8_casefold (composed, -1);
}

static SvlProjectFile *
find_in_any_case (SvlImport *import, const char *path)
{
  g_autofree char *folded = fold (path);

  if (!import->by_folded_path) {
    import->by_folded_path = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < import->project->files->len; i++) {
      SvlProjectFile *file = import->project->files->pdata[i];

      g_hash_table_insert (import->by_folded_path, fold (file->path), file);
    }
  }
  return g_hash_table_lookup (import->by_folded_path, folded);
}

/* The shortest way to write @path from the project's folder. */
static char *
resolve (SvlImport *import, const SvlProjectFile *from, const char *path)
{
  g_autofree char *folder = g_strdup (import->project->folder);
  g_autofree char *forward = g_strdelimit (g_strdup (path), "\\", '/');
  g_autofree char *beside = from ? svl_project_dup_path (import->project, from) : NULL;
  g_autofree char *base = from ? g_path_get_dirname (beside) : g_strdup (folder);
  g_autofree char *absolute = g_canonicalize_filename (forward, base);
  GString *relative = g_string_new (NULL);

  g_strdelimit (folder, G_DIR_SEPARATOR_S, '/');
  g_strdelimit (absolute, G_DIR_SEPARATOR_S, '/');
  if (g_str_has_suffix (folder, "/"))
    *strrchr (folder, '/') = '\0';

  while (!g_str_has_prefix (absolute, folder) || absolute[strlen (folder)] != '/') {
    /* No way leads from one drive to another. */
    if (!strchr (folder, '/'))
      return g_string_free (g_string_assign (relative, absolute), FALSE);

    *strrchr (folder, '/') = '\0';
    g_string_append (relative, "../");
  }
  return g_string_free (g_string_append (relative, absolute + strlen (folder) + 1), FALSE);
}

SvlProjectFile *
svl_import_find (SvlImport *import, const SvlProjectFile *from, const char *path)
{
  g_autofree char *relative = resolve (import, from, path);
  SvlProjectFile *file = g_hash_table_lookup (import->by_path, relative);
  g_autofree char *absolute = NULL;
  GStatBuf status;

  if (file || (file = find_in_any_case (import, relative)))
    return file;

  absolute = g_canonicalize_filename (relative, import->project->folder);
  if (g_stat (absolute, &status) != 0 || !S_ISREG (status.st_mode))
    return NULL;
  return add_file (import, relative, (guint64) status.st_size);
}

SvlProjectFile *
svl_import_find_beside (SvlImport *import, const SvlProjectFile *file, const char *suffix)
{
  g_autofree char *path = g_strconcat (file->path, suffix, NULL);

  return g_hash_table_lookup (import->by_path, path);
}

void
svl_import_need_path (SvlImport *import, SvlProjectFile *from, const char *path)
{
  SvlProjectFile *to = svl_import_find (import, from, path);
  g_autofree char *missing = to ? NULL : resolve (import, from, path);

  if (to)
    svl_import_need (import, from, to);
  else
    svl_import_note (import, SVL_PROBLEM_MISSING, missing, from, NULL);
}
