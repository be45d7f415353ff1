#include "inspect/travel/route.h"

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "base/text-file.h"
#include "base/units.h"
#include "inspect/profile/trace-file.h"
#include "inspect/saves/backups.h"
#include "inspect/travel/csv-header.h"

#define SECOND_MS 1000

static gboolean
add_stop (GArray *route, const SvlScene *scene, const char *stay, double unit_ms, GError **error)
{
  g_autofree char *with_point = g_strdelimit (g_strstrip (g_strdup (stay)), ",", '.');
  double stay_ms = SVL_DEFAULT_STAY_MS;

  if (*with_point && !svl_parse_duration (with_point, unit_ms, &stay_ms, NULL))
    return svl_fail (error, SVL_ERROR_MALFORMED,
                     _ ("“%s” is not a stay; write the seconds, like 30 or 2.5"), stay);

  svl_route_add (route, scene, stay_ms);
  return TRUE;
}

/* The cells of a line from a spreadsheet, under the first separator that gives a scene's id; or
 * else under the first that the line has. */
static GPtrArray *
split_line (const char *line, const SvlWorld *world)
{
  g_autoptr (GPtrArray) fallback = NULL;

  for (const char *separator = "\t;, "; *separator; separator++) {
    SvlCsvReader reader = { line, *separator };
    g_autoptr (GPtrArray) cells = svl_csv_read_row (&reader);
    gboolean is_space = *separator == ' ';

    if (!is_space && cells->len == 2 && g_ascii_isdigit (*(char *) cells->pdata[0]) &&
        !svl_world_find_scene (world, cells->pdata[0]) &&
        (svl_world_find_scene (world, cells->pdata[1]) || svl_csv_is_total (cells->pdata[1]))) {
      g_ptr_array_add (cells, g_ptr_array_steal_index (cells, 0));
      return g_steal_pointer (&cells);
    }
    if (is_space && !(cells->len == 2 && g_ascii_isdigit (*(char *) cells->pdata[1])))
      break;
    if (svl_world_find_scene (world, cells->pdata[0]))
      return g_steal_pointer (&cells);
    if (!fallback || (fallback->len == 1 && !is_space)) {
      g_clear_pointer (&fallback, g_ptr_array_unref);
      fallback = g_steal_pointer (&cells);
    }
  }
  return g_steal_pointer (&fallback);
}

static gboolean
read_line (GArray *route, char *line, const SvlWorld *world, GError **error)
{
  const SvlScene *scene = svl_world_find_scene (world, line);
  g_autoptr (GPtrArray) cells = NULL;
  const char *id;

  if (scene)
    return add_stop (route, scene, "", SECOND_MS, error);

  g_strstrip (line);
  if (!line[strspn (line, " \t;,\"")])
    return TRUE;

  cells = split_line (line, world);
  id = cells->pdata[0];
  if (!svl_world_find_scene (world, id) &&
      (*id == '#' || svl_csv_is_total (id) ||
       (route->len == 0 &&
        (g_ascii_strcasecmp (id, "scene") == 0 || g_str_has_prefix (id, "sep=")))))
    return TRUE;

  scene = svl_world_require_scene (world, id, error);
  return scene && add_stop (route, scene, cells->len > 1 ? cells->pdata[1] : "", SECOND_MS, error);
}

static gboolean
read_row (GArray *route,
          const GPtrArray *row,
          const SvlCsvHeader *header,
          const SvlWorld *world,
          GError **error)
{
  guint place = header->columns[SVL_CSV_SCENE];
  guint stay = header->columns[SVL_CSV_STAY];
  const char *id = place < row->len ? row->pdata[place] : "";
  const SvlScene *scene = svl_world_find_scene (world, id);
  gboolean is_blank = TRUE;

  for (guint i = 0; !scene && i < row->len; i++) {
    const char *cell = row->pdata[i];

    if (svl_csv_is_total (cell) || (is_blank && *cell == '#'))
      return TRUE;
    is_blank &= !*cell;
  }
  if (!scene && is_blank)
    return TRUE;

  /* Under a heading that is not known, the stay still follows the scene. */
  stay = stay == SVL_NO_CSV_COLUMN && place == 0 ? 1 : stay;
  return (scene = svl_world_require_scene (world, id, error)) &&
         add_stop (route, scene, stay < row->len ? row->pdata[stay] : "", (double) header->unit,
                   error);
}

/* A line of a plain route may read like headings, but then it or one before it names a scene. */
static gboolean
find_headings (SvlCsvHeader *header, const char *text, const SvlWorld *world)
{
  SvlCsvReader reader;

  if (!svl_csv_header_find_for_route (header, text))
    return FALSE;

  for (reader = (SvlCsvReader){ text, header->rows.separator };
       reader.cursor < header->rows.cursor;) {
    g_autoptr (GPtrArray) row = svl_csv_read_row (&reader);

    if (svl_world_find_scene (world, row->pdata[0]))
      return FALSE;
  }
  return TRUE;
}

/* These two return 0, or the number of the line that is wrong. */

static guint
read_sheet (GArray *route, SvlCsvHeader *header, const SvlWorld *world, GError **error)
{
  for (;;) {
    g_autoptr (GPtrArray) row = svl_csv_read_row (&header->rows);

    if (!row)
      return 0;
    if (!read_row (route, row, header, world, error))
      return header->rows.line;
  }
}

static guint
read_lines (GArray *route, const char *text, const SvlWorld *world, GError **error)
{
  g_autofree char *copy = g_strdup (text);
  char *rest = copy;

  for (guint number = 1; rest; number++)
    if (!read_line (route, strsep (&rest, "\n"), world, error))
      return number;
  return 0;
}

static GArray *
require_stops (GArray *route, const char *name, GError **error)
{
  if (route->len > 0)
    return g_array_ref (route);

  svl_fail (
    error, SVL_ERROR_MALFORMED,
    _ (
      "No scene is visited in it; a route has a scene’s id on each line, or is a trace with “enter” events"));
  svl_prefix_place (error, name, 0);
  return NULL;
}

GArray *
svl_route_parse (const char *text, const char *name, const SvlWorld *world, GError **error)
{
  g_autoptr (GArray) route = svl_route_new ();
  SvlCsvHeader header;
  guint wrong_line;

  /* What is no sheet after all may be lines typed by hand, each with its own separator. */
  if (!find_headings (&header, text, world)) {
    wrong_line = read_lines (route, text, world, error);
  } else if ((wrong_line = read_sheet (route, &header, world, error)) > 0 &&
             read_lines (g_array_set_size (route, 0), text, world, NULL) == 0) {
    g_clear_error (error);
    wrong_line = 0;
  }

  if (wrong_line > 0) {
    svl_prefix_place (error, name, wrong_line);
    return NULL;
  }
  return require_stops (route, name, error);
}

GArray *
svl_route_new_from_visits (const SvlWorld *world, const SvlProfile *trace)
{
  GArray *route = svl_route_new ();
  guint32 n_visits;
  const SvlVisit *visits = svl_profile_get_visits (trace, &n_visits);

  for (guint32 i = 0; i < n_visits; i++) {
    const SvlScene *scene = svl_world_find_scene (world, visits[i].scene);
    double stay_ms = visits[i].stay_ms;

    /* The time until the next visit includes that one's load, which is simulated anew. */
    if (i + 1 < n_visits)
      stay_ms = visits[i + 1].start_ms - visits[i].start_ms - MAX (visits[i + 1].load_ms, 0);
    if (scene)
      svl_route_add (route, scene, MAX (stay_ms, 0));
  }
  return route;
}

static GArray *
follow_trace (const SvlProfile *profile, const char *name, const SvlWorld *world, GError **error)
{
  g_autoptr (GArray) route = svl_route_new_from_visits (world, profile);
  guint32 n_visits;
  const SvlVisit *visits = svl_profile_get_visits (profile, &n_visits);

  for (guint32 i = 0; i < n_visits; i++) {
    if (!svl_world_require_scene (world, visits[i].scene, error)) {
      g_prefix_error (error, _ ("Visit %u: "), i + 1);
      svl_prefix_place (error, name, 0);
      return NULL;
    }
  }
  return require_stops (route, name, error);
}

GArray *
svl_route_open (const char *path,
                const SvlWorld *world,
                const SvlProgress *progress,
                char **damage,
                GError **error)
{
  g_autoptr (SvlTraceFile) trace = NULL;

  /* Looking into a pipe would use up its start. */
  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR) || !svl_file_looks_like_trace (path)) {
    g_autofree char *text = svl_text_file_read (path, error);

    return text ? svl_route_parse (text, path, world, error) : NULL;
  }

  trace = svl_trace_file_open (path, NULL, progress, error);
  if (!trace)
    return NULL;
  if (damage)
    *damage = g_steal_pointer (&trace->damage);
  return follow_trace (trace->profile, path, world, error);
}

gboolean
svl_route_save (const GArray *route, const SvlWorld *world, const char *path, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  char seconds[G_ASCII_DTOSTR_BUF_SIZE];

  for (guint i = 0; i < route->len; i++) {
    const SvlStop *stop = svl_route_get_stop (route, i);

    g_string_append (text, svl_world_get_scene (world, stop->scene)->id);
    if (stop->stay_ms != SVL_DEFAULT_STAY_MS)
      g_string_append_printf (
        text, "\t%s", g_ascii_formatd (seconds, sizeof seconds, "%.15g", stop->stay_ms / 1000));
    g_string_append_c (text, '\n');
  }
  return svl_write_file_with_backup (path, svl_text_of_string (text), NULL, error);
}
