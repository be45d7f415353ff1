/* From the text of a path to its steps. expression-parse.c reads what stands in the filters.
 *
 * A JSON key may hold any character, brackets too, and the path that is printed for it has to keep
 * naming it. So such a step is compiled both ways, and the document decides. */

#include "inspect/paths/compiled.h"

#include <glib/gi18n-lib.h>

#include "base/error.h"

static void
step_free (gpointer data)
{
  SvlPathStep *step = data;

  if (step->name)
    g_string_free (step->name, TRUE);
  g_ptr_array_unref (step->filters);
  g_clear_pointer (&step->as_key, step_free);
  g_free (step);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SvlPathStep, step_free)

static SvlPathStep *
step_new (gboolean any_depth)
{
  SvlPathStep *step = g_new0 (SvlPathStep, 1);

  step->any_depth = any_depth;
  step->position = SVL_NO_POSITION;
  step->filters = g_ptr_array_new_with_free_func ((GDestroyNotify) svl_expression_free);
  return step;
}

SvlPath *
svl_path_new (void)
{
  SvlPath *path = g_new0 (SvlPath, 1);

  path->steps = g_ptr_array_new_with_free_func (step_free);
  return path;
}

void
svl_path_free (SvlPath *path)
{
  g_ptr_array_unref (path->steps);
  g_clear_pointer (&path->as_keys, svl_path_free);
  g_clear_pointer (&path->cache, svl_match_cache_free);
  g_clear_error (&path->mistake);
  g_free (path);
}

SvlPathStep *
svl_path_add_step (SvlPath *path, gboolean any_depth)
{
  g_ptr_array_add (path->steps, step_new (any_depth));
  return path->steps->pdata[path->steps->len - 1];
}

static gboolean
parse_number (const char *text, guint32 least, guint32 *number)
{
  guint64 value;

  if (!g_ascii_string_to_unsigned (text, 10, least, SVL_NO_POSITION - 1, &value, NULL))
    return FALSE;

  *number = (guint32) value;
  return TRUE;
}

void
svl_path_step_set_name (SvlPathStep *step, GString *name)
{
  step->name = name;
  if (step->takes != SVL_TAKES_ATTRIBUTES)
    step->takes = SVL_TAKES_OTHERS;
  parse_number (name->str, 0, &step->position);
}

gboolean
svl_path_parser_fail (const SvlPathParser *parser,
                      const char *at,
                      GError **error,
                      const char *format,
                      ...)
{
  g_autofree char *cause = NULL;
  guint place = 1;
  va_list arguments;

  va_start (arguments, format);
  cause = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  for (const char *p = parser->text; p < at; p++)
    place += ((guchar) *p & 0xC0) != 0x80;
  /* Translators: %s is the cause of a mistake in a path. */
  return svl_fail (error, SVL_ERROR_MALFORMED, _ ("at character %u, %s"), place, cause);
}

gboolean
svl_path_parser_read_filters (SvlPathParser *parser, SvlPathStep *step, GError **error)
{
  while (*parser->at == '[') {
    const char *opening = parser->at;
    g_autoptr (SvlExpression) filter = svl_path_parser_read_enclosed (parser, error);
    gboolean is_index;

    if (!filter)
      return FALSE;

    is_index = filter->kind == SVL_EXPRESSION_LITERAL && filter->type == SVL_EVALUATION_NUMBER;
    if (is_index && (!filter->number.is_exact || filter->number.magnitude == 0 ||
                     filter->number.magnitude >= SVL_NO_POSITION))
      return svl_path_parser_fail (parser, opening, error, "%s",
                                   _ ("an index is a number from 1 in brackets, as in unit[2]"));

    if (step->takes == SVL_TAKES_ALL)
      step->takes = SVL_TAKES_ELEMENTS;
    if (is_index && step->name && step->occurrence == 0 && step->filters->len == 0) {
      step->occurrence = (guint32) filter->number.magnitude;
    } else {
      step->is_positional |= filter->type == SVL_EVALUATION_NUMBER ||
                             filter->uses & SVL_USES_POSITION;
      g_ptr_array_add (step->filters, g_steal_pointer (&filter));
    }
  }
  return TRUE;
}

/* Reads the next @length bytes as a key, or as a star. */
static gboolean
read_key (SvlPathParser *parser, gsize length, SvlPathStep *step, GError **error)
{
  g_autofree char *text = g_strndup (parser->at, length);
  g_autoptr (GString) key = g_string_new (NULL);

  for (const char *p = text; *p; p++) {
    if (*p != '~') {
      g_string_append_c (key, *p);
      continue;
    }

    p++;
    if (*p == '4' && parse_number (p + 1, 1, &step->occurrence))
      break;
    if (*p == '0' || *p == '1' || *p == '2')
      g_string_append_c (key, "~/*"[*p - '0']);
    else if (*p == '5')
      g_string_append_c (key, '\0');
    else if (*p != '3')
      return svl_path_parser_fail (parser, parser->at + (p - text) - 1, error, "%s",
                                   _ ("a tilde in a key is written ~0"));
  }

  if (!g_str_equal (text, "*"))
    svl_path_step_set_name (step, g_steal_pointer (&key));
  parser->at += length;
  return TRUE;
}

static void
read_xml_name (SvlPathParser *parser, gsize length, SvlPathStep *step)
{
  const char *end = parser->at + length;

  if (*parser->at == '@') {
    step->takes = SVL_TAKES_ATTRIBUTES;
    parser->at++;
  }
  if (!svl_text_is (svl_text_between (parser->at, end), "*"))
    svl_path_step_set_name (step, g_string_new_len (parser->at, end - parser->at));
  parser->at = end;
}

static gboolean
read_step (SvlPathParser *parser, SvlPathStep *step, GError **error)
{
  SvlText name = { parser->at, strcspn (parser->at, "/[") };

  if (name.length == 0)
    return svl_path_parser_fail (parser, parser->at, error, "%s",
                                 _ ("a filter needs a name or a star before it"));

  if (svl_text_is (name, ".") || svl_text_is (name, "..")) {
    step->axis = name.length == 1 ? SVL_AXIS_SELF : SVL_AXIS_PARENT;
    parser->at += name.length;
  } else if (parser->syntax == SVL_PATHS_XML) {
    read_xml_name (parser, name.length, step);
  } else if (!read_key (parser, name.length, step, error)) {
    return FALSE;
  }

  if (!svl_path_parser_read_filters (parser, step, error))
    return FALSE;
  if (*parser->at && *parser->at != '/')
    return svl_path_parser_fail (parser, parser->at, error, "%s",
                                 _ ("a slash is missing after the filter"));
  return TRUE;
}

/* Whether a step that does not compile was meant as a filter, and not as a key such as "slot[0]".
 */
static gboolean
looks_like_filter (const char *step)
{
  const char *bracket = strchr (step, '[');

  return bracket && (*step == '*' || strpbrk (bracket, "=<>("));
}

static gboolean
read_json_step (SvlPathParser *parser, SvlPath *path, gboolean any_depth, GError **error)
{
  const char *start = parser->at;
  SvlPathParser as_key = *parser;
  g_autoptr (SvlPathStep) key = step_new (any_depth);
  g_autoptr (SvlPathStep) step = step_new (any_depth);
  g_autoptr (GError) mistake = NULL;
  gboolean is_key = read_key (&as_key, strcspn (start, "/"), key, NULL);

  if (read_step (parser, step, &mistake)) {
    if (is_key && parser->at == as_key.at &&
        (step->axis != SVL_AXIS_CHILD || start + strcspn (start, "/[") < parser->at))
      step->as_key = g_steal_pointer (&key);
    g_ptr_array_add (path->steps, g_steal_pointer (&step));
    return TRUE;
  }

  if (!is_key) {
    g_propagate_error (error, g_steal_pointer (&mistake));
    return FALSE;
  }
  if (!path->mistake && looks_like_filter (start)) {
    path->mistake = g_steal_pointer (&mistake);
    path->mistaken_step = path->steps->len;
  }
  *parser = as_key;
  g_ptr_array_add (path->steps, g_steal_pointer (&key));
  return TRUE;
}

/* Moves to the next step, and returns FALSE if there is none. */
static gboolean
skip_slashes (SvlPathParser *parser, gboolean *any_depth)
{
  gsize n_slashes = strspn (parser->at, "/");

  parser->at += n_slashes;
  *any_depth = n_slashes > 1;
  return *parser->at != '\0';
}

static SvlPath *
parse_as_keys (const char *text, SvlPathStyle syntax)
{
  SvlPathParser parser = { text, text, syntax };
  g_autoptr (SvlPath) path = svl_path_new ();
  gboolean any_depth;

  while (skip_slashes (&parser, &any_depth))
    if (!read_key (&parser, strcspn (parser.at, "/"), svl_path_add_step (path, any_depth), NULL))
      return NULL;
  return g_steal_pointer (&path);
}

/* After a step such as #json come keys, whatever came before it. */
static gboolean
enters_other_format (const SvlPathStep *step)
{
  return step->name && step->name->str[0] == '#' && !g_str_equal (step->name->str, "#text");
}

static gboolean
read_steps (SvlPathParser *parser, SvlPath *path, GError **error)
{
  gboolean is_pointer = parser->syntax == SVL_PATHS_POINTER;
  gboolean any_depth, looks_around = FALSE;

  if (*parser->at && *parser->at != '/')
    return svl_fail (error, SVL_ERROR_MALFORMED,
                     _ ("a path starts with a slash, or with two for any depth"));

  while (skip_slashes (parser, &any_depth)) {
    const char *next_slash = parser->at + strcspn (parser->at, "/");
    const SvlPathStep *step;

    if (parser->syntax == SVL_PATHS_XML
          ? !read_step (parser, svl_path_add_step (path, any_depth), error)
          : !read_json_step (parser, path, any_depth, error))
      return FALSE;

    if (is_pointer && parser->at > next_slash && !path->as_keys)
      path->as_keys = parse_as_keys (parser->text, parser->syntax);
    step = path->steps->pdata[path->steps->len - 1];
    if (enters_other_format (step))
      parser->syntax = SVL_PATHS_POINTER;
    looks_around |= step->axis != SVL_AXIS_CHILD || step->is_positional || step->as_key;
  }

  path->looks_around = looks_around || parser->has_absolute_path || path->as_keys;
  path->cache = svl_match_cache_new ();
  return TRUE;
}

SvlPath *
svl_path_parse (const char *text, SvlPathStyle syntax, GError **error)
{
  SvlPathParser parser = { text, text, syntax };
  g_autoptr (SvlPath) path = svl_path_new ();
  gboolean is_read = read_steps (&parser, path, error);

  if (!is_read || path->mistake) {
    g_autofree char *shown = svl_text_dup_preview (svl_text (text), G_MAXUINT);

    /* Translators: the reason follows, starting in lower case. */
    g_prefix_error (is_read ? &path->mistake : error, _ ("“%s” is not a path: "), shown);
  }
  return is_read ? g_steal_pointer (&path) : NULL;
}
