#include "inspect/travel/csv-header.h"

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "base/spelling.h"
#include "base/units.h"

#define SEPARATORS ",;\t"
#define MOST_TITLE_ROWS 50
#define MEGABYTE 1000000
#define SECOND ((guint64) 1000)

typedef struct {
  SvlCsvColumn column;
  const char *const *words;
} Heading;

static const char *const scene_words[] = { "scene", "szene", "scène", "escena", "name", "level",
                                           "map",   "room",  "area",  "id",     NULL };

/* The words that name each column, best first. A heading is taken by the first column in this order
 * that one of its words names, so that "Scene weight" is a weight. */
static const Heading world_headings[] = {
  { SVL_CSV_NEIGHBOURS,
    (const char *const[]){ "neighbours", "neighbors", "neighbour", "neighbor", "neighbouring",
                           "doors", "exits", "adjacent", "connections", "links", "nachbarn",
                           "voisins", "vecinos", NULL } },
  { SVL_CSV_WEIGHT, (const char *const[]){ "weight", "memory", "size", "ram", "gewicht", "speicher",
                                           "größe", "poids", "taille", "peso", NULL } },
  { SVL_CSV_PINNED, (const char *const[]){ "pinned", NULL } },
  { SVL_CSV_SCENE, scene_words },
  { 0 },
};

static const Heading route_headings[] = {
  { SVL_CSV_STAY, (const char *const[]){ "stay", "duration", "seconds", "secs", "minutes", "time",
                                         "dauer", "sekunden", "minuten", "zeit", "durée",
                                         "secondes", "segundos", "tiempo", NULL } },
  { SVL_CSV_SCENE, scene_words },
  { 0 },
};

/* Splits "Scene weight (MB)", "scene_weight_mb" and "SceneWeightMB" alike, into lower case. */
static GStrv
split_words (const char *heading)
{
  g_autoptr (GString) spaced = g_string_new (NULL);
  gunichar last = ' ';

  for (const char *p = heading; *p; p = g_utf8_next_char (p)) {
    gunichar c = g_utf8_get_char (p);
    gboolean ends_binary_unit = last == 'i' && c == 'B';

    if (g_unichar_islower (last) && g_unichar_isupper (c) && !ends_binary_unit &&
        !(last == 'k' && c == 'B'))
      g_string_append_c (spaced, ' ');
    g_string_append_unichar (spaced, g_unichar_isalnum (c) ? g_unichar_tolower (c) : ' ');
    last = c;
  }
  return g_strsplit (spaced->str, " ", -1);
}

/* The place of the best of @known that is among @words, give or take a slip; or G_MAXUINT. */
static guint
rank_words (GStrv words, const char *const *known)
{
  for (guint rank = 0; known[rank]; rank++) {
    for (GStrv word = words; *word; word++) {
      SvlSpelling spelling = { *word };

      svl_spelling_consider (&spelling, known[rank]);
      if (spelling.likely &&
          spelling.distance <= (strlen (known[rank]) >= 5 && **word == *known[rank]))
        return rank;
    }
  }
  return G_MAXUINT;
}

static guint64
find_unit (GStrv words, guint64 fallback)
{
  for (GStrv word = words; *word; word++) {
    g_autofree char *one = g_strconcat ("1 ", *word, NULL);
    guint64 unit;

    if (g_str_has_prefix (*word, "byte"))
      return 1;
    if (g_str_has_prefix (*word, "kilobyte"))
      return MEGABYTE / 1000;
    if (g_str_has_prefix (*word, "gigabyte"))
      return MEGABYTE * 1000;
    if (svl_parse_size (one, 0, &unit, NULL))
      return unit;
  }
  return fallback;
}

static guint64
find_time_unit (GStrv words)
{
  for (GStrv word = words; *word; word++) {
    if (g_str_equal (*word, "ms") || g_str_has_prefix (*word, "millis"))
      return 1;
    if (g_str_equal (*word, "min") || g_str_equal (*word, "mins") ||
        g_str_has_prefix (*word, "minut"))
      return 60 * SECOND;
  }
  return SECOND;
}

static gboolean
has_needed_columns (const SvlCsvHeader *header, const Heading *headings, const GPtrArray *row)
{
  guint scene = header->columns[SVL_CSV_SCENE];

  if (scene == SVL_NO_CSV_COLUMN)
    return FALSE;
  if (headings == world_headings)
    return header->columns[SVL_CSV_WEIGHT] != SVL_NO_CSV_COLUMN;
  return header->columns[SVL_CSV_STAY] != SVL_NO_CSV_COLUMN ||
         g_ascii_strcasecmp (row->pdata[scene], scene_words[0]) == 0;
}

static gboolean
read_headings (SvlCsvHeader *header, const Heading *headings, const GPtrArray *row)
{
  guint ranks[SVL_N_CSV_COLUMNS];

  for (guint column = 0; column < SVL_N_CSV_COLUMNS; column++)
    header->columns[column] = ranks[column] = SVL_NO_CSV_COLUMN;

  for (guint cell = 0; cell < row->len; cell++) {
    g_auto (GStrv) words = split_words (row->pdata[cell]);

    for (guint i = 0; headings[i].words; i++) {
      SvlCsvColumn column = headings[i].column;
      guint rank = rank_words (words, headings[i].words);

      if (rank < ranks[column]) {
        ranks[column] = rank;
        header->columns[column] = cell;
        if (column == SVL_CSV_WEIGHT)
          header->unit = find_unit (words, MEGABYTE);
        if (column == SVL_CSV_STAY)
          header->unit = find_time_unit (words);
      }
      if (rank != G_MAXUINT)
        break;
    }
  }
  header->n_cells = row->len;
  return has_needed_columns (header, headings, row);
}

/* Some tables give the unit in a row of its own, under the headings. */
static void
read_unit_row (SvlCsvHeader *header)
{
  SvlCsvReader ahead = header->rows;
  g_autoptr (GPtrArray) row = svl_csv_read_row (&ahead);
  const char *cell = row && header->columns[SVL_CSV_WEIGHT] < row->len
                       ? row->pdata[header->columns[SVL_CSV_WEIGHT]]
                       : "";
  g_auto (GStrv) words = split_words (cell);
  guint64 unit = strpbrk (cell, "0123456789") ? 0 : find_unit (words, 0);

  if (unit > 0) {
    header->unit = unit;
    header->rows = ahead;
  }
}

static gboolean
find_headings (SvlCsvHeader *header, const Heading *headings, const char *text, char separator)
{
  *header = (SvlCsvHeader){ { text, separator }, .unit = SECOND };

  for (guint i = 0; i < MOST_TITLE_ROWS; i++) {
    g_autoptr (GPtrArray) row = svl_csv_read_row (&header->rows);

    if (!row)
      break;
    if (read_headings (header, headings, row)) {
      read_unit_row (header);
      return TRUE;
    }
  }
  return FALSE;
}

static gboolean
starts_with_data (const char *text, char separator)
{
  SvlCsvReader reader = { text + strspn (text, " \n"), separator };
  g_autoptr (GPtrArray) row = svl_csv_read_row (&reader);

  return row && row->len >= 2 && row->len <= 3 && g_ascii_isdigit (*(char *) row->pdata[1]);
}

static gboolean
find_under_any_separator (SvlCsvHeader *header, const Heading *headings, const char *text)
{
  gboolean found = FALSE;

  /* A title may read like headings under the wrong separator, so the most columns win. */
  for (const char *separator = SEPARATORS; *separator; separator++) {
    SvlCsvHeader candidate;

    if (find_headings (&candidate, headings, text, *separator) &&
        (!found || candidate.n_cells > header->n_cells)) {
      *header = candidate;
      found = TRUE;
    }
  }
  return found;
}

gboolean
svl_csv_header_find_for_route (SvlCsvHeader *header, const char *text)
{
  return find_under_any_separator (header, route_headings, text);
}

gboolean
svl_csv_is_total (const char *cell)
{
  return g_ascii_strcasecmp (cell, "total") == 0 || g_ascii_strcasecmp (cell, "sum") == 0;
}

gboolean
svl_csv_header_find (SvlCsvHeader *header, const char *text, GError **error)
{
  if (find_under_any_separator (header, world_headings, text))
    return TRUE;

  /* Commas come last, since they may be decimal ones. */
  for (guint i = strlen (SEPARATORS); i-- > 0;) {
    if (starts_with_data (text, SEPARATORS[i])) {
      *header = (SvlCsvHeader){
        { text, SEPARATORS[i] }, { 0, 1, 2, SVL_NO_CSV_COLUMN, SVL_NO_CSV_COLUMN }, 3, MEGABYTE
      };
      return TRUE;
    }
  }
  return svl_fail (
    error, SVL_ERROR_UNKNOWN_FORMAT,
    _ ("This is neither a world file nor a table with the headings “scene” and “weight”"));
}
