#include "inspect/travel/world-csv.h"

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "base/spelling.h"
#include "base/units.h"
#include "inspect/travel/csv-header.h"

/* What may stand between groups of digits, beside the mark that is not the decimal one. */
#define GROUPING_SPACES "[ \\x{A0}\\x{202F}'’]"

typedef struct {
  SvlWorld *world;
  SvlCsvHeader header;
  guint line;
  char decimal_mark; /* As the weights show it, or NUL if none of them does. */
  GRegex *number;
} Table;

typedef gboolean (*RowFunc) (Table *table, const GPtrArray *row, GError **error);

static const char *
get_cell (const Table *table, const GPtrArray *row, SvlCsvColumn column)
{
  guint place = table->header.columns[column];

  return place < row->len ? row->pdata[place] : "";
}

/* Blank rows, notes and a closing sum are not scenes. */
static gboolean
is_scene_row (const Table *table, const GPtrArray *row)
{
  const char *id = get_cell (table, row, SVL_CSV_SCENE);
  gboolean has_weight = *get_cell (table, row, SVL_CSV_WEIGHT) != '\0';
  gboolean has_doors = *get_cell (table, row, SVL_CSV_NEIGHBOURS) != '\0';

  if (!has_doors && svl_csv_is_total (id))
    return FALSE;
  if (!has_doors && !has_weight && *id == '#')
    return FALSE;
  return *id || has_doors || strpbrk (get_cell (table, row, SVL_CSV_WEIGHT), "0123456789");
}

static gboolean
read_rows (Table *table, RowFunc read, GError **error)
{
  SvlCsvReader reader = table->header.rows;

  for (;;) {
    g_autoptr (GPtrArray) row = svl_csv_read_row (&reader);

    if (!row)
      return TRUE;
    table->line = reader.line;
    if (is_scene_row (table, row) && !read (table, row, error))
      return FALSE;
  }
}

/* The decimal mark that @text proves by itself: 1,5 and 1.234,5 and 1.234.567 all prove a comma,
 * while 1,234 proves nothing. */
static char
find_decimal_mark (const char *text)
{
  const char *first = strpbrk (text, ".,");
  const char *last = first;

  if (!first)
    return '\0';
  while (strpbrk (last + 1, ".,"))
    last = strpbrk (last + 1, ".,");

  if (last != first)
    return *last != *first ? *last : *last == '.' ? ',' : '.';
  if (strspn (last + 1, "0123456789") != 3 || first == text || first - text > 3 || *text == '0')
    return *last;
  return '\0';
}

static gboolean
learn_decimal_mark (Table *table, const GPtrArray *row, GError **error)
{
  if (!table->decimal_mark)
    table->decimal_mark = find_decimal_mark (get_cell (table, row, SVL_CSV_WEIGHT));
  return TRUE;
}

/* @text with a decimal point and without grouping, or NULL if its digits are grouped oddly. */
static char *
dup_plain_number (const Table *table, const char *text, char decimal_mark)
{
  GString *plain;

  if (!g_regex_match (table->number, text, 0, NULL))
    return NULL;

  plain = g_string_new (NULL);
  for (const char *p = text; *p; p++) {
    if (*p == decimal_mark)
      g_string_append_c (plain, '.');
    else if (g_ascii_isalnum (*p) || *p == '+' || *p == '-')
      g_string_append_c (plain, *p);
  }
  return g_string_free (plain, FALSE);
}

static gboolean
read_weight (const Table *table, const char *text, guint64 *bytes, GError **error)
{
  char mark = find_decimal_mark (text);
  g_autofree char *plain = NULL;

  if (!mark)
    mark = table->decimal_mark;
  if (!mark && table->header.rows.separator == ',')
    mark = '.';
  if (!mark && table->header.rows.separator == ';' && !strchr (text, '.'))
    mark = ',';
  if (!mark && strpbrk (text, ".,"))
    return svl_fail (
      error, SVL_ERROR_MALFORMED,
      _ (
        "The weight “%s” could have decimals or thousands; write it without the separator, or with fewer decimals"),
      text);

  plain = dup_plain_number (table, text, mark);
  if (!plain || !svl_parse_size (plain, table->header.unit, bytes, NULL))
    return svl_fail (error, SVL_ERROR_MALFORMED,
                     _ ("“%s” is not a weight; write one like 350 or 1.2 GB"), text);
  return TRUE;
}

static gboolean
read_pin (const char *text, gboolean *pinned, GError **error)
{
  static const char *const words[] = { "no", "yes", "false", "true", "0", "1", "-", "x", NULL };
  guint index = 0;

  if (*text && !svl_parse_choice (text, words, &index, error))
    return FALSE;
  *pinned = index % 2 == 1;
  return TRUE;
}

static gboolean
read_scene (Table *table, const GPtrArray *row, GError **error)
{
  const char *id = get_cell (table, row, SVL_CSV_SCENE);
  const char *weight = get_cell (table, row, SVL_CSV_WEIGHT);
  SvlScene *scene;

  if (!*id)
    return svl_fail (error, SVL_ERROR_MALFORMED, _ ("This row names no scene"));
  if (!*weight)
    return svl_fail (error, SVL_ERROR_MALFORMED, _ ("“%s” has no weight"), id);
  for (guint i = table->header.n_cells; i < row->len; i++)
    if (*(char *) row->pdata[i])
      return svl_fail (
        error, SVL_ERROR_MALFORMED,
        _ (
          "This row has more cells than there are headings; separate neighbours with “|”, and put quotes around a cell that holds “%c”"),
        table->header.rows.separator);

  scene = svl_world_declare_scene (table->world, id, table->line, error);
  return scene && read_weight (table, weight, &scene->weight.bytes, error) &&
         read_pin (get_cell (table, row, SVL_CSV_PINNED), &scene->pinned, error);
}

static gboolean
read_doors (Table *table, const GPtrArray *row, GError **error)
{
  SvlScene *scene = svl_world_find_scene (table->world, get_cell (table, row, SVL_CSV_SCENE));
  const char *list = get_cell (table, row, SVL_CSV_NEIGHBOURS);
  gboolean is_exact = strchr (list, '|') || svl_world_find_scene (table->world, list);
  g_auto (GStrv) ids = g_strsplit_set (list, is_exact ? "|" : ",;\n", -1);

  if (!is_exact && g_str_equal (list, "-"))
    return TRUE;

  for (GStrv id = ids; *id; id++) {
    SvlScene *target;

    if (!*g_strstrip (*id))
      continue;
    target = svl_world_require_scene (table->world, *id, error);
    if (!target)
      return FALSE;
    svl_scene_add_neighbour (scene, target);
  }
  return TRUE;
}

SvlWorld *
svl_world_parse_csv (const char *text, const char *name, GError **error)
{
  g_autoptr (SvlWorld) world = svl_world_new ();
  g_autoptr (GRegex) number =
    g_regex_new ("^(\\d{1,3}(([.,]|" GROUPING_SPACES
                 ")\\d{3})+|\\d*)([.,]\\d*)?([eE][+-]?\\d+)?" GROUPING_SPACES "*[a-zA-Z]*$",
                 0, 0, NULL);
  Table table = { world, .number = number };

  if (svl_csv_header_find (&table.header, text, error) &&
      read_rows (&table, learn_decimal_mark, error) && read_rows (&table, read_scene, error) &&
      read_rows (&table, read_doors, error))
    return g_steal_pointer (&world);

  svl_prefix_place (error, name, table.line);
  return NULL;
}
