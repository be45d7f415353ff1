#pragma once

#include "inspect/formats/lua/lua.h"
#include "inspect/formats/text/scanner.h"

/* The tag of a value that names a variable, such as multiRefObjects[1]. It reads as a string. */
#define LUA_TAG_VARIABLE 1U

typedef struct {
  const char *start;
  const char *end;
  SvlNodeKind kind;
  gboolean escaped;
  gboolean is_variable;
} LuaScalar;

static inline gboolean
svl_lua_is_letter (char c)
{
  return g_ascii_isalpha (c) || c == '_';
}

static inline const char *
svl_lua_skip_name (const char *p)
{
  while (g_ascii_isalnum (*p) || *p == '_')
    p++;
  return p;
}

static inline gboolean
svl_lua_is_at_word (const char *p, const char *word)
{
  return svl_text_is (svl_text_between (p, svl_lua_skip_name (p)), word);
}

/* Past a name and what indexes it, as in a.b[1]. */
const char *svl_lua_skip_variable (const char *p);

/* As SvlListStyle.skip_comment. */
const char *svl_lua_skip_comment (const char *p, const char *end);
const char *svl_lua_skip_comments (const char *p, const char *end);

/* Past white space and comments. A comment that is not closed runs to @end, where a NUL is. */
static inline const char *
svl_lua_skip_blank (const char *p, const char *end)
{
  p = svl_scan_past (p, SVL_CHAR_SPACE);
  return G_UNLIKELY (*p == '-' && p[1] == '-') ? svl_lua_skip_comments (p, end) : p;
}

/* The length of the bracket such as [[ or [==[ that opens a long string at @p, or 0. */
gsize svl_lua_measure_bracket (const char *p, const char *end);

/* Returns NULL once parsing is over. */
const char *svl_lua_scan_scalar (SvlBuilder *builder, const char *p, LuaScalar *scalar);

/* For what is out of place at @p: refuses an operator or a call, or else records damage. Returns
 * NULL. */
const char *svl_lua_fail (SvlBuilder *builder, const char *p, const char *cause);

/* A string without its quotes or brackets, and what that stands for. */
SvlText svl_lua_get_inside (SvlText string);
void svl_lua_unescape (SvlText inside, gboolean is_long, GString *out);

/* Appends @text as a string that is quoted as the value @old is, if it can be. */
void svl_lua_append_string (SvlText text, SvlText old, GString *out);

/* Where the first statement starts, after any version number or "do". */
const char *svl_lua_find_start (SvlText text, gboolean *has_do);

SvlMatch svl_lua_probe (SvlText content);

gpointer svl_lua_begin (SvlBuilder *builder);
gboolean svl_lua_parse (gpointer state, const char *stop);

extern const SvlMending svl_lua_mending;
