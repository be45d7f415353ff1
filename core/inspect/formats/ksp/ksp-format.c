/* Writing edits into Kerbal Space Program's files, which have no quotes and no escapes. */

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "formats/list-layout.h"
#include "inspect/formats/ksp/ksp-private.h"
#include "inspect/formats/text/blocks.h"
#include "inspect/formats/text/line-layout.h"
#include "inspect/formats/text/read-back.h"
#include "inspect/formats/text/scanner.h"
#include "inspect/formats/text/words.h"

static SvlText
get_raw_value (SvlPlace body)
{
  return svl_place_get_text (body, body.span->content, body.span->end);
}

static gboolean
encode (const SvlDocument *document, SvlNode node, SvlNewValue *value, GError **error)
{
  SvlPlace body = svl_node_get_body (document, node);
  const char *before = body.tree->text.data + body.span->content - 1;
  SvlText text = svl_new_value_spell_like (value, body);

  if (!svl_check_is_one_line (text, error))
    return FALSE;
  if (svl_text_has_any (text, "{}") || strstr (text.data, "//"))
    return svl_fail (error, SVL_ERROR_REFUSED,
                     _ ("The game would end the value at a brace or at “//”"));
  if (svl_text_strip (text).length < text.length)
    return svl_fail (error, SVL_ERROR_REFUSED,
                     _ ("The game would drop the blanks at either end of the value"));

  /* An editor has taken the blank off the end of an empty value's line. */
  if (*before == '=' && body.span->content == body.span->end && text.length > 0)
    g_string_append_c (value->stored, ' ');

  value->kind = svl_word_get_kind (text);
  if (!svl_node_append_encodable (document, node, text, value->stored, error))
    return FALSE;

  if (svl_text_ends_in (text, "/") && body.tree->text.data[body.span->end] == '/')
    g_string_append_c (value->stored, ' ');
  return TRUE;
}

static SvlTree *
parse_fragment (const SvlDocument *document,
                SvlNode parent,
                SvlText stored,
                guint32 tag,
                GError **error)
{
  if (parent == SVL_NO_NODE)
    return svl_parse_root_fragment (&svl_ksp_format, stored, error);
  return svl_parse_fragment (&svl_ksp_format, svl_text (""), stored, svl_text ("\n"), error);
}

static guint32
get_children_start (SvlPlace body)
{
  return body.span->content + (svl_place_is_bare_root (body) ? 0 : 1);
}

static void
make_lead (const SvlDocument *document,
           SvlNode parent,
           SvlNode sibling,
           SvlNodeKind kind,
           GString *out)
{
  SvlText indent = svl_line_find_indent (document, sibling);
  gboolean is_inner = indent.length == 0 &&
                      !svl_place_is_bare_root (svl_node_get_body (document, parent));

  if (is_inner)
    indent = svl_line_find_indent (document, parent);
  svl_append_text (out, indent.length > 0 ? indent
                                          : svl_text (svl_node_get_line_end (document, parent)));
  if (is_inner)
    g_string_append_c (out, '\t');
}

static void
lay_out (const SvlDocument *document, const SvlPatch *patch, SvlPieces *pieces)
{
  if (patch->body.span->has_value)
    svl_leaf_lay_out (patch, pieces);
  else
    svl_lines_lay_out (document, patch, "/", "", pieces);
}

static void
append_opener (const SvlDocument *document, SvlNode block, GString *out)
{
  if (!svl_place_is_bare_root (svl_node_get_body (document, block)))
    g_string_append (out, "_\n{\n");
}

/* A brace whose name is lost starts nothing that the game could use. */
static gsize
find_start (SvlText text, gsize from)
{
  do
    from = svl_block_find_line (text, from);
  while (from > 0 && text.data[from] == '{');
  return from;
}

static const SvlMending mending = {
  .find_children = svl_block_find_children,
  .append_closer = svl_block_append_closer,
  .has_bare_values = TRUE,
  .append_opener = append_opener,
  .find_start = find_start,
  .is_out_of_place = svl_block_is_out_of_place,
  .separator = "",
  .guesses = (const SvlMendGuess[]){ NULL },
};

const SvlFormat svl_ksp_format = {
  .name = "ksp",
  .title = N_ ("Kerbal Space Program"),
  .paths = SVL_PATHS_POINTER,
  .flags = SVL_FORMAT_KEYS_REPEAT | SVL_FORMAT_LINES,
  .probe = svl_ksp_probe,
  .begin = svl_scanner_new,
  .parse = svl_ksp_parse,
  .end = g_free,
  .get_raw_value = get_raw_value,
  .encode = encode,
  .parse_fragment = parse_fragment,
  .lay_out = lay_out,
  .check_operation = svl_check_root_is_kept,
  .finish = svl_check_reads_back,
  .mending = &mending,
  .get_children_start = get_children_start,
  .make_lead = make_lead,
  .example_child = "name = value",
};
