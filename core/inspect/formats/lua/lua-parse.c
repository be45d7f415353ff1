/* A file that returns one table, at once or through a local variable, has that table for its root.
 * Any other is a list of assignments, perhaps with a return at its end, which make a bare root.
 *
 * The scanning functions return where their token ends, or NULL once parsing is over. */

#include <glib/gi18n-lib.h>

#include "inspect/formats/lua/lua-private.h"
#include "inspect/formats/text/blocks.h"

typedef struct {
  SvlBuilder *builder;
  const char *first; /* The first statement. */
  const char *last_end;
  SvlText local; /* The variable that the root is returned through, if there is one. */
  gboolean has_do;
  gboolean is_bare;
  gboolean after_value;
  gboolean owes_return;
  gboolean has_returned;
  SvlNameCache names;
} Parser;

static inline const char *
skip_blank (const Parser *parser, const char *p)
{
  return svl_lua_skip_blank (svl_skip_padded_space (p), parser->builder->limit);
}

/* Past @word and the blanks after it, or @p if that is not there. */
static const char *
skip_word (const Parser *parser, const char *p, const char *word)
{
  return svl_lua_is_at_word (p, word) ? skip_blank (parser, p + strlen (word)) : p;
}

static const char *
skip_semicolon (const Parser *parser, const char *p)
{
  p = skip_blank (parser, p);
  return *p == ';' ? skip_blank (parser, p + 1) : p;
}

static inline const char *
scan_value (Parser *parser, SvlName name, const char *start, const char *p)
{
  SvlBuilder *builder = parser->builder;
  LuaScalar scalar;
  SvlSpan *span;

  parser->after_value = *p != '{';
  if (*p == '{')
    return svl_builder_open (builder, SVL_NODE_OBJECT, name, start, p) ? p + 1 : NULL;
  if (!svl_lua_scan_scalar (builder, p, &scalar))
    return NULL;

  /* Whatever it seems to be, more of it may be missing. */
  if (G_UNLIKELY (svl_char_is (*scalar.end, SVL_CHAR_CONTROL)) &&
      (scalar.end != builder->limit || builder->depth > (parser->is_bare ? 1 : 0) ||
       (scalar.is_variable &&
        svl_names_find (builder->tree->names, svl_text_between (p, scalar.end)) == SVL_NO_NAME)))
    return svl_scan_fail_at_control (builder, scalar.end);

  if (!(span = svl_builder_add (builder, scalar.kind, name, start, p, scalar.end)))
    return NULL;
  span->escaped = scalar.escaped != FALSE;
  parser->last_end = scalar.end;
  return !scalar.is_variable || svl_builder_tag (builder, LUA_TAG_VARIABLE) ? scalar.end : NULL;
}

static inline SvlName
intern (Parser *parser, SvlText name)
{
  return svl_name_cache_intern (&parser->names, parser->builder->tree->names, name);
}

static inline SvlName
intern_key (Parser *parser, const LuaScalar *key)
{
  SvlText name = svl_text_between (key->start, key->end);
  g_autoptr (GString) decoded = NULL;

  if (key->kind == SVL_NODE_STRING && !key->is_variable)
    name = svl_lua_get_inside (name);
  if (G_LIKELY (!key->escaped && *key->start != '['))
    return intern (parser, name);

  svl_lua_unescape (name, *key->start == '[', decoded = g_string_new (NULL));
  return svl_names_intern (parser->builder->tree->names, svl_text_of_string (decoded));
}

/* [key] = value */
static inline const char *
scan_indexed (Parser *parser, const char *start)
{
  SvlBuilder *builder = parser->builder;
  const char *p = skip_blank (parser, start + 1);
  LuaScalar key;

  if (G_UNLIKELY (*p == '{')) {
    svl_builder_refuse (builder, _ ("It has a Lua table for a key, which is not read"));
    return NULL;
  }
  if (!svl_lua_scan_scalar (builder, p, &key))
    return NULL;

  p = skip_blank (parser, key.end);
  if (*p != ']' || *(p = skip_blank (parser, p + 1)) != '=')
    return svl_lua_fail (builder, p, _ ("An equals sign was expected after a key."));
  return scan_value (parser, intern_key (parser, &key), start, skip_blank (parser, p + 1));
}

static inline const char *
scan_field (Parser *parser, const char *start)
{
  if (svl_lua_is_letter (*start)) {
    const char *end = svl_lua_skip_name (start);
    const char *p = skip_blank (parser, end);

    if (*p == '=')
      return scan_value (parser, intern (parser, svl_text_between (start, end)), start,
                         skip_blank (parser, p + 1));
    if (G_UNLIKELY (p == parser->builder->limit))
      return svl_scan_fail (parser->builder, p, NULL);
  } else if (*start == '[' && start[1] != '[' && start[1] != '=') {
    return scan_indexed (parser, start);
  }
  return scan_value (parser, SVL_NO_NAME, start, start);
}

static const char *
scan_as_statements (Parser *parser)
{
  parser->is_bare = TRUE;
  parser->last_end = parser->first;
  return svl_builder_open_bare_root (parser->builder, parser->first) ? parser->first : NULL;
}

/* @p is at the brace that closes the root. Without what has to follow that, the root is torn. */
static const char *
close_root (Parser *parser, const char *p)
{
  SvlBuilder *builder = parser->builder;
  const char *rest = skip_semicolon (parser, p + 1);
  gboolean is_whole = parser->local.length == 0;

  if (!is_whole) {
    const char *name = skip_word (parser, rest, "return");
    const char *end = svl_lua_skip_variable (name);

    is_whole = name > rest && svl_text_equal (svl_text_between (name, end), parser->local);
    if (!is_whole && end < builder->limit) {
      svl_builder_rewind (builder, (SvlBuilderMark){ .open = SVL_NO_NODE });
      return scan_as_statements (parser);
    }
    rest = skip_semicolon (parser, end);
  }

  if (!is_whole || (parser->has_do && !svl_lua_is_at_word (rest, "end") &&
                    svl_lua_skip_name (rest) == builder->limit))
    return svl_scan_fail (builder, builder->limit, NULL);

  svl_builder_close (builder, p + 1);
  rest = parser->has_do ? skip_semicolon (parser, skip_word (parser, rest, "end")) : rest;
  return rest == builder->limit
           ? NULL
           : svl_lua_fail (builder, rest, _ ("More text follows the end of the save."));
}

static inline const char *
scan_in_table (Parser *parser, const char *p)
{
  SvlBuilder *builder = parser->builder;

  if (parser->after_value && *p != '}') {
    if (*p != ',' && *p != ';')
      return svl_lua_fail (builder, p, _ ("A comma or a closing bracket was expected."));
    p = skip_blank (parser, p + 1);
  }
  if (*p != '}')
    return scan_field (parser, p);
  if (G_UNLIKELY (builder->depth == 1))
    return close_root (parser, p);

  svl_builder_close (builder, p + 1);
  parser->after_value = TRUE;
  return parser->last_end = p + 1;
}

/* A local variable is of no use to the game unless it is returned. */
static const char *
end_statements (Parser *parser)
{
  SvlBuilder *builder = parser->builder;

  if (parser->has_do || (parser->owes_return && !builder->tree->is_fragment))
    return svl_scan_fail (builder, builder->limit, NULL);
  return svl_builder_end_bare_root (builder, parser->last_end);
}

static const char *
scan_statement (Parser *parser, const char *start)
{
  SvlBuilder *builder = parser->builder;
  const char *name = skip_word (parser, start, "local");
  const char *end = svl_lua_is_letter (*name) ? svl_lua_skip_variable (name) : name;
  const char *p = skip_blank (parser, end);
  SvlText word = svl_text_between (name, end);
  LuaScalar unused;

  if (*start == ';')
    return start + 1;
  if (start == builder->limit)
    return end_statements (parser);
  if (parser->has_do && svl_text_is (word, "end")) {
    parser->has_do = FALSE;
    return end;
  }
  if (parser->has_returned)
    return svl_lua_fail (builder, start, _ ("More text follows the end of the save."));

  parser->has_returned = svl_text_is (word, "return");
  parser->owes_return = !parser->has_returned && (parser->owes_return || name > start);
  if (parser->has_returned)
    return scan_value (parser, intern (parser, word), start, p);
  if (end > name && *p == '=')
    return scan_value (parser, intern (parser, word), start, skip_blank (parser, p + 1));

  /* A keyword is refused as it is in place of a value. */
  if (end > name && !svl_lua_scan_scalar (builder, name, &unused))
    return NULL;
  return svl_lua_fail (builder, p, _ ("An equals sign was expected after a key."));
}

const char *
svl_lua_find_start (SvlText text, gboolean *has_do)
{
  const char *end = text.data + text.length;
  const char *p = svl_text_skip_preamble (text).data;
  const char *colon = p + strspn (p, G_CSET_DIGITS);

  p = svl_lua_skip_blank (colon > p && *colon == ':' ? colon + 1 : p, end);
  *has_do = svl_lua_is_at_word (p, "do");
  return *has_do ? svl_lua_skip_blank (p + strlen ("do"), end) : p;
}

static const char *
open_root (Parser *parser)
{
  SvlBuilder *builder = parser->builder;
  const char *first =
    svl_lua_find_start (svl_text_between (builder->text, builder->limit), &parser->has_do);
  const char *name = skip_word (parser, first, "local");
  const char *p = skip_word (parser, first, "return");

  parser->first = first;
  if (name > first) {
    parser->local = svl_text_between (name, svl_lua_skip_name (name));
    p = skip_blank (parser, name + parser->local.length);
    p = *p == '=' ? skip_blank (parser, p + 1) : first;
  }
  return *p == '{' ? scan_value (parser, SVL_NO_NAME, p, p) : scan_as_statements (parser);
}

gboolean
svl_lua_parse (gpointer state, const char *stop)
{
  Parser *parser = state;
  SvlBuilder *builder = parser->builder;
  const char *p = builder->depth > 0 ? builder->cursor : open_root (parser);

  while (p && p < stop) {
    p = skip_blank (parser, p);
    p = G_UNLIKELY (builder->depth == 1 && parser->is_bare) ? scan_statement (parser, p)
                                                            : scan_in_table (parser, p);
  }

  return svl_builder_end_block_step (builder, p);
}

gpointer
svl_lua_begin (SvlBuilder *builder)
{
  return g_memdup2 (&(Parser){ builder }, sizeof (Parser));
}
