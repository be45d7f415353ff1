/* Much JSON is a Godot value and much INI is a ConfigFile, so either is only a likely match if it
 * shows something that Godot alone writes. */

#include "formats/parser.h"
#include "inspect/formats/godot-text/godot-text-private.h"

#define BYTES_PROBED 4096

static SvlText
get_head (SvlText content)
{
  content = svl_text_skip_preamble (content);
  content.length = MIN (content.length, BYTES_PROBED);
  return content;
}

static gboolean
is_type_before (const char *start, const char *bracket)
{
  const char *p = bracket;
  SvlText name;

  while (p > start && g_ascii_isalnum (p[-1]))
    p--;
  name = svl_text_between (p, bracket);
  if (*bracket == '[')
    return svl_text_is (name, "Array") || svl_text_is (name, "Dictionary");
  return svl_gd_find_type (name) || svl_text_is (name, "Object");
}

/* Whether one of Godot's types stands outside the strings of @head. */
static gboolean
names_a_type (SvlText head)
{
  const char *end = head.data + head.length;
  gboolean in_string = FALSE;

  for (const char *p = head.data; p < end; p++) {
    if (*p == '"' && !in_string && p > head.data && p[-1] == '&')
      return TRUE;
    if (*p == '"')
      in_string = !in_string;
    else if (in_string)
      p += *p == '\\' && p + 1 < end;
    else if ((*p == '(' || *p == '[') && is_type_before (head.data, p))
      return TRUE;
  }
  return FALSE;
}

static SvlText
skip_comments (SvlText head)
{
  const char *end = head.data + head.length;

  while (svl_text_has_prefix (head, ";"))
    head = svl_text_strip_start (svl_text_between (svl_gd_skip_comment (head.data, end), end));
  return head;
}

SvlMatch
svl_gd_probe_resource (SvlText content)
{
  SvlText head = skip_comments (get_head (content));

  return svl_text_has_prefix (head, "[gd_resource ") || svl_text_has_prefix (head, "[gd_scene")
           ? SVL_MATCH_CERTAIN
           : SVL_MATCH_NO;
}

SvlMatch
svl_gd_probe_value (SvlText content)
{
  SvlText head = get_head (content);
  gsize word = 0;

  if (head.length == 0)
    return SVL_MATCH_NO;
  if (*head.data == '{' || *head.data == '[')
    return names_a_type (head) ? SVL_MATCH_LIKELY : SVL_MATCH_POSSIBLE;

  while (word < head.length && g_ascii_isalnum (head.data[word]))
    word++;
  return word < head.length && names_a_type ((SvlText){ head.data, word + 1 }) ? SVL_MATCH_LIKELY
                                                                               : SVL_MATCH_NO;
}

/* ConfigFile leaves a line free below a heading, and has no spaces around “=”. */
static gboolean
is_laid_out_by_godot (const SvlDocument *document, SvlNode section)
{
  SvlNode first = svl_node_get_first_child (document, section);
  SvlPlace body;
  SvlText lead;

  if (first == SVL_NO_NODE)
    return FALSE;

  body = svl_node_get_body (document, first);
  lead = svl_node_get_lead (document, first);
  return body.tree->text.data[body.span->content - 1] == '=' &&
         (svl_text_is (lead, "\n\n") || svl_text_is (lead, "\r\n\r\n"));
}

SvlMatch
svl_gd_probe_config (SvlText content)
{
  SvlText head = get_head (content);
  g_autoptr (SvlDocument) document = NULL;
  const SvlDamage *damage;
  SvlMatch match = SVL_MATCH_NO;

  if (svl_text_has_prefix (head, "{") || svl_text_has_prefix (head, "<") ||
      !memchr (head.data, '=', head.length) || svl_gd_probe_resource (head) != SVL_MATCH_NO ||
      !(document = svl_parse_as (&svl_godot_config_format, head, NULL)))
    return SVL_MATCH_NO;

  damage = svl_document_get_damage (document);
  if (names_a_type ((SvlText){ head.data, damage ? damage->offset : head.length }))
    return SVL_MATCH_LIKELY;
  if (damage && damage->kind == SVL_DAMAGE_MALFORMED)
    return SVL_MATCH_NO;

  SVL_FOREACH_CHILD (child, document, 0)
    if (svl_gd_node_get_shape (document, child) == SVL_GD_SECTION)
      match =
        MAX (match, is_laid_out_by_godot (document, child) ? SVL_MATCH_LIKELY : SVL_MATCH_POSSIBLE);
  return match;
}
