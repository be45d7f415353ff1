#include <saveloupe/listfile.h>

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "base/file.h"
#include "base/limits.h"
#include "base/text-file.h"

struct _SvlListfile {
  char *text; /* Cut into the strings that the tables hold. */
  GHashTable *paths;
  GHashTable *ids;
};

/* Ends the column at @cursor, and moves on to the next. Spreadsheets put quotes around some. */
static char *
take_column (char **cursor)
{
  char *column = *cursor ? g_strstrip (strsep (cursor, "\t")) : NULL;
  gsize length = column ? strlen (column) : 0;

  if (length >= 2 && column[0] == '"' && column[length - 1] == '"') {
    column[length - 1] = '\0';
    column++;
  }
  return column && *column ? column : NULL;
}

static gboolean
add_line (SvlListfile *listfile, char *line, GError **error)
{
  char *id = take_column (&line);
  char *path = take_column (&line);
  const char *known;

  if (id ? *id == '#' : !path)
    return TRUE;
  if (!id || !path)
    return svl_fail (error, SVL_ERROR_MALFORMED, _ ("A line needs an id, a tab and a path"));

  known = g_hash_table_lookup (listfile->paths, id);
  if (known && !g_str_equal (known, path))
    return svl_fail (error, SVL_ERROR_MALFORMED, _ ("The id “%s” already stands for “%s”"), id,
                     known);

  g_hash_table_insert (listfile->paths, id, path);
  if (!g_hash_table_contains (listfile->ids, path))
    g_hash_table_insert (listfile->ids, path, id);
  return TRUE;
}

SvlListfile *
svl_listfile_parse (const char *data, gsize length, const char *name, GError **error)
{
  g_autoptr (SvlListfile) listfile = NULL;
  char *rest;

  g_return_val_if_fail (data || length == 0, NULL);
  g_return_val_if_fail (name, NULL);

  listfile = g_new0 (SvlListfile, 1);
  listfile->paths = g_hash_table_new (g_str_hash, g_str_equal);
  listfile->ids = g_hash_table_new (g_str_hash, g_str_equal);
  listfile->text = rest = svl_text_file_decode ((SvlText){ data ? data : "", length }, error);
  if (!rest) {
    svl_prefix_place (error, name, 0);
    return NULL;
  }

  for (guint line = 1; rest; line++) {
    if (!add_line (listfile, strsep (&rest, "\n"), error)) {
      svl_prefix_place (error, name, line);
      return NULL;
    }
  }
  return g_steal_pointer (&listfile);
}

SvlListfile *
svl_listfile_open (const char *path, GError **error)
{
  g_autoptr (GBytes) content = NULL;
  SvlText text;

  g_return_val_if_fail (path, NULL);

  content = svl_file_read (path, SVL_DEFAULT_MAX_SIZE, error);
  if (!content)
    return NULL;

  text = svl_text_of_bytes (content);
  return svl_listfile_parse (text.data, text.length, path, error);
}

void
svl_listfile_free (SvlListfile *listfile)
{
  if (!listfile)
    return;

  g_hash_table_unref (listfile->paths);
  g_hash_table_unref (listfile->ids);
  g_free (listfile->text);
  g_free (listfile);
}

const char *
svl_listfile_get_path (const SvlListfile *listfile, const char *id)
{
  g_return_val_if_fail (listfile && id, NULL);

  return g_hash_table_lookup (listfile->paths, id);
}

const char *
svl_listfile_get_id (const SvlListfile *listfile, const char *path)
{
  g_return_val_if_fail (listfile && path, NULL);

  return g_hash_table_lookup (listfile->ids, path);
}
