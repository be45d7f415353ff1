/* Assignments and braces start many syntaxes, so unless a keyword gives it away, Lua is told by
 * parsing the start of the file. */

#include "base/bytes.h"
#include "base/error.h"
#include "formats/parser.h"
#include "inspect/formats/lua/lua-private.h"
#include "inspect/formats/text/blocks.h"

/* After so many nodes, what does not parse is damage and no other syntax. */
#define CONVINCING_NODES 32

#define LONGEST_PARSED 4096

static gboolean
starts_chunk (const char *p, const char *end)
{
  const char *next = svl_lua_skip_blank (svl_lua_skip_name (p), end);

  if (svl_lua_is_at_word (p, "return"))
    return *next == '{' || svl_lua_is_at_word (next, "function");
  if (svl_lua_is_at_word (p, "function"))
    return strstr (next, "\nend") != NULL;
  return svl_lua_is_at_word (p, "local") &&
         (*svl_lua_skip_blank (svl_lua_skip_name (next), end) == '=' ||
          svl_lua_is_at_word (next, "function"));
}

/* Assignments of plain values are INI as well, and a table of items may be damaged JSON. */
static gboolean
has_own_syntax (const SvlDocument *document)
{
  gboolean is_bare = svl_place_is_bare_root (svl_node_get_body (document, 0));

  SVL_FOREACH_NODE (node, document, 0)
    if (node > 0 && (is_bare ? svl_node_get_value_type (document, node) == SVL_VALUE_NULL ||
                                 !svl_node_has_value (document, node)
                             : svl_node_get_name_id (document, node) != SVL_NO_NAME))
      return TRUE;
  return FALSE;
}

static SvlMatch
judge (SvlText text)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (SvlDocument) document = svl_parse_as (&svl_lua_format, text, &error);
  const SvlDamage *damage = document ? svl_document_get_damage (document) : NULL;

  /* What is refused may be any code, unless it has a key in brackets as well. */
  if (!document)
    return error->code == SVL_ERROR_REFUSED && svl_bytes_skip_past (&text, "\"] = ")
             ? SVL_MATCH_LIKELY
             : SVL_MATCH_NO;
  if (damage && damage->kind == SVL_DAMAGE_MALFORMED &&
      svl_document_get_node_limit (document) < CONVINCING_NODES)
    return SVL_MATCH_NO;
  if (has_own_syntax (document))
    return SVL_MATCH_LIKELY;
  return svl_text_has_prefix (text, "{") || svl_lua_is_at_word (text.data, "return")
           ? SVL_MATCH_POSSIBLE
           : SVL_MATCH_NO;
}

SvlMatch
svl_lua_probe (SvlText content)
{
  SvlProbeSample sample;
  SvlText text = svl_text (svl_sample_take (&sample, content));
  const char *end = text.data + text.length;
  gboolean has_do;
  const char *p = svl_lua_find_start (text, &has_do);
  const char *next = svl_lua_skip_blank (*p == '{' ? p + 1 : svl_lua_skip_variable (p), end);

  if (starts_chunk (p, end))
    return SVL_MATCH_LIKELY;
  if (*p == '{' ? *next == '"' && strstr (next, "\":")
                : !svl_lua_is_letter (*p) || (*next != '=' && !svl_lua_is_at_word (p, "return")))
    return SVL_MATCH_NO;
  return judge (svl_bytes_slice (svl_text_between (p, end), 0, LONGEST_PARSED));
}
