#include "inspect/travel/world-open.h"

#include "base/text-file.h"
#include "inspect/projects/refresh.h"
#include "inspect/travel/world-csv.h"
#include "scenes/world-xml.h"

SvlWorld *
svl_world_parse (const char *text, const char *name, SvlWorldOrigin *origin, GError **error)
{
  gboolean is_xml = svl_text_has_prefix (svl_text_strip (svl_text (text)), "<");

  if (origin)
    *origin = is_xml ? SVL_WORLD_FROM_FILE : SVL_WORLD_FROM_CSV;
  return is_xml ? svl_world_parse_xml (text, name, error) : svl_world_parse_csv (text, name, error);
}

SvlWorld *
svl_world_open (const char *path,
                const SvlProgress *progress,
                SvlWorldOrigin *origin,
                SvlProject **project,
                GError **error)
{
  g_autofree char *text = NULL;

  if (g_file_test (path, G_FILE_TEST_IS_DIR)) {
    g_autoptr (SvlProject) imported = svl_project_import (path, progress, error);

    if (!imported)
      return NULL;
    if (origin)
      *origin = SVL_WORLD_FROM_PROJECT;
    if (project)
      *project = svl_project_ref (imported);
    return svl_world_new_from_project (imported);
  }

  text = svl_text_file_read (path, error);
  if (!text || !svl_progress_update (progress, 0.5, error))
    return NULL;
  return svl_world_parse (text, path, origin, error);
}

/* A game's save may start with <world> too, but has no scene or platform with attributes in it. */
gboolean
svl_file_looks_like_world (const char *path, SvlText head)
{
  g_autofree char *name = g_ascii_strdown (path, -1);
  g_autofree char *text = svl_text_file_decode (head, NULL);

  if (g_str_has_suffix (name, SVL_WORLD_EXTENSION) || g_str_has_suffix (name, ".csv") ||
      g_str_has_suffix (name, ".tsv"))
    return !text || !svl_text_has_prefix (svl_text_strip (svl_text (text)), "{");

  return text &&
         g_regex_match_simple (
           "^(?>\\s*<[?!].*?(?:\\?|--)>)*\\s*<world\\b[^>]*>.*<(?:(?:scene|asset)\\s[^>]*\\bweight|platform\\s+name)\\s*=",
           text, G_REGEX_DOTALL | G_REGEX_CASELESS, 0);
}

char *
svl_dup_sibling_path (const char *path, const char *ending)
{
  const char *dot = strrchr (path, '.');
  gboolean has_extension = dot && !strpbrk (dot, "/" G_DIR_SEPARATOR_S);

  return g_strdup_printf ("%.*s%s", (int) (has_extension ? (gsize) (dot - path) : strlen (path)),
                          path, ending);
}
