/* Writing edits into INI files. */

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "formats/list-layout.h"
#include "inspect/formats/ini/ini-private.h"
#include "inspect/formats/text/blocks.h"
#include "inspect/formats/text/line-layout.h"
#include "inspect/formats/text/read-back.h"
#include "inspect/formats/text/scanner.h"
#include "inspect/formats/text/words.h"

/* Whether @spelled, with what follows the old value on its line, reads back as itself. */
static gboolean
reads_back (SvlPlace body, SvlText spelled, SvlNodeKind *kind)
{
  const char *rest = body.tree->text.data + body.span->end;
  g_autoptr (GString) line = g_string_new_len (spelled.data, (gssize) spelled.length);

  svl_append_text (line, svl_text_between (rest, svl_scan_to (rest, SVL_CHAR_BREAK)));
  return !svl_char_is (spelled.data[0], SVL_CHAR_BLANK) &&
         svl_ini_scan_value (line->str, kind) == line->str + spelled.length;
}

static gboolean
encode (const SvlDocument *document, SvlNode node, SvlNewValue *value, GError **error)
{
  SvlPlace body = svl_node_get_body (document, node);
  SvlText text = svl_new_value_spell_like (value, body);
  const char *quote = svl_place_is_quoted (body) ? "\"" : "";
  g_autofree char *spelled = g_strconcat (quote, text.data, quote, NULL);

  if (svl_text_equal (text, svl_place_get_unquoted (body)) && body.span->kind != SVL_NODE_NULL) {
    value->kind = (SvlNodeKind) body.span->kind;
    g_string_append (value->stored, spelled);
    return TRUE;
  }

  if (!svl_check_is_one_line (text, error))
    return FALSE;
  if (*quote ? svl_text_has_any (text, "\"") : text.data[0] == '"')
    return svl_fail (
      error, SVL_ERROR_REFUSED,
      _ ("INI has no escapes, so the game would take the quote for the value’s edge"));
  if (!reads_back (body, svl_text (spelled), &value->kind))
    return svl_fail (error, SVL_ERROR_REFUSED,
                     _ ("Without quotes, the value would lose a blank at its edge, or run together "
                        "with a comment"));

  if (body.span->kind == SVL_NODE_NUMBER && svl_word_is_number (text))
    value->kind = SVL_NODE_NUMBER;
  if (body.span->kind == SVL_NODE_NULL)
    g_string_append_c (value->stored, '=');
  return svl_node_append_encodable (document, node, svl_text (spelled), value->stored, error);
}

static gboolean
check_place (const SvlDocument *document, SvlNode parent, gboolean is_section, GError **error)
{
  gboolean is_in_root = svl_place_is_bare_root (svl_node_get_body (document, parent));

  if (is_section && !is_in_root)
    return svl_fail (error, SVL_ERROR_REFUSED, _ ("A section cannot be within another"));
  if (!is_section && is_in_root &&
      !svl_node_has_value (document, svl_node_get_first_link (document, parent)))
    return svl_fail (error, SVL_ERROR_REFUSED, _ ("In this file, every key belongs in a section"));
  return TRUE;
}

static SvlTree *
parse_fragment (const SvlDocument *document,
                SvlNode parent,
                SvlText stored,
                guint32 tag,
                GError **error)
{
  g_autoptr (SvlTree) fragment = NULL;

  if (parent == SVL_NO_NODE)
    return svl_parse_root_fragment (&svl_ini_format, stored, error);

  fragment = svl_parse_fragment (&svl_ini_format, svl_text (""), stored, svl_text ("\n"), error);
  return fragment &&
             check_place (document, parent, !svl_tree_get_spans (fragment)[1].has_value, error)
           ? g_steal_pointer (&fragment)
           : NULL;
}

static guint32
get_children_start (SvlPlace body)
{
  return body.span->content;
}

static gboolean
follows_empty_line (const SvlDocument *document, SvlNode section)
{
  SvlText lead = section == SVL_NO_NODE ? svl_text ("") : svl_node_get_lead (document, section);

  return memmem (lead.data, lead.length, "\n\n", 2) || memmem (lead.data, lead.length, "\n\r\n", 3);
}

static void
make_lead (const SvlDocument *document,
           SvlNode parent,
           SvlNode sibling,
           SvlNodeKind kind,
           GString *out)
{
  const char *line_end = svl_node_get_line_end (document, parent);
  SvlText indent = svl_line_find_indent (document, sibling);

  if (kind == SVL_NODE_OBJECT && sibling != SVL_NO_NODE &&
      (follows_empty_line (document, sibling) ||
       follows_empty_line (document, svl_node_get_next_link (document, sibling))))
    g_string_append (out, line_end);
  svl_append_text (out, indent.length > 0 ? indent : svl_text (line_end));
}

static void
lay_out (const SvlDocument *document, const SvlPatch *patch, SvlPieces *pieces)
{
  gboolean after_section = FALSE;

  if (patch->body.span->has_value) {
    svl_leaf_lay_out (patch, pieces);
    return;
  }

  SVL_FOREACH_LINK (child, document, patch) {
    if (svl_node_is_removed (document, child))
      continue;
    if (after_section && svl_node_has_value (document, child))
      svl_pieces_fail (pieces, _ ("A key after a section would belong to that section. Put it into "
                                  "one, or before the first"));
    after_section |= !svl_node_has_value (document, child);
  }
  svl_lines_lay_out (document, patch, INI_COMMENT_MARKS, "", pieces);
}

static void
append_opener (const SvlDocument *document, SvlNode container, GString *out)
{
  if (!svl_place_is_bare_root (svl_node_get_body (document, container)))
    g_string_append (out, "[_]\n");
}

/* The keys before the next heading may be those of a section whose own heading is lost. */
static gsize
find_start (SvlText text, gsize from)
{
  do
    from = svl_block_find_line (text, from);
  while (from > 0 && text.data[from] != '[');
  return from;
}

static const SvlMending mending = {
  .find_children = svl_block_find_children,
  .append_closer = svl_block_append_no_closer,
  .has_bare_values = TRUE,
  .append_opener = append_opener,
  .find_start = find_start,
  .is_out_of_place = svl_block_is_out_of_place,
  .separator = "",
  .guesses = (const SvlMendGuess[]){ NULL },
};

const SvlFormat svl_ini_format = {
  .name = "ini",
  .title = N_ ("INI"),
  .paths = SVL_PATHS_POINTER,
  .flags = SVL_FORMAT_KEYS_REPEAT | SVL_FORMAT_LINES,
  .probe = svl_ini_probe,
  .begin = svl_scanner_new,
  .parse = svl_ini_parse,
  .end = g_free,
  .get_raw_value = svl_place_get_unquoted,
  .encode = encode,
  .parse_fragment = parse_fragment,
  .lay_out = lay_out,
  .check_operation = svl_check_root_is_kept,
  .finish = svl_check_reads_back,
  .mending = &mending,
  .get_children_start = get_children_start,
  .make_lead = make_lead,
  .example_child = "name=value",
};
