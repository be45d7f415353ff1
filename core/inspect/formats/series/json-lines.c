/* In JSON Lines each line stands alone, so damage costs only the lines that it touches. */

#include "base/bytes.h"
#include "formats/json/json.h"
#include "formats/parser.h"
#include "inspect/formats/series/series.h"
#include "inspect/formats/text/blocks.h"
#include "inspect/formats/text/scanner.h"

#define LINES_JUDGED 32

/* Takes the first line off @text. Zeros end one too, since a game may have gone on writing after a
 * crash left them. */
static SvlText
take_line (SvlText *text)
{
  const char *end = text->data + text->length, *p = text->data;
  SvlText line;

  while (p < end && *p != '\n' && *p != '\0')
    p++;
  line = svl_text_between (text->data, svl_scan_back (text->data, p));

  while (p < end && (*p == '\n' || *p == '\0'))
    p++;
  *text = svl_text_between (p, end);
  return line;
}

static gboolean
looks_like_document (SvlText line)
{
  return (svl_text_has_prefix (line, "{") && svl_text_ends_in (line, "}")) ||
         (svl_text_has_prefix (line, "[") && svl_text_ends_in (line, "]"));
}

/* One document that is laid out over lines has some that are a bracket alone, or are indented. */
gboolean
svl_text_is_json_lines (SvlText text)
{
  guint n_lines = 0, n_documents = 0;

  for (text = svl_text_skip_preamble (text); text.length > 0 && n_lines < LINES_JUDGED;) {
    SvlText line = take_line (&text);

    if (text.length == 0 ? svl_text_has_prefix (line, "]") || svl_text_has_prefix (line, "}")
                         : n_lines == 0 && line.length == 1)
      return FALSE;
    n_lines += line.length > 0;
    n_documents += looks_like_document (line) != FALSE;
  }
  return n_documents >= 2 && 2 * n_documents >= n_lines;
}

static gsize
find_whole_record (SvlText text, gsize from)
{
  SvlText rest = svl_bytes_from (text, from);

  for (take_line (&rest); rest.length > 0;) {
    SvlText line = take_line (&rest);
    g_autoptr (SvlDocument) record =
      looks_like_document (line) ? svl_parse_as (&svl_json_format, line, NULL) : NULL;

    if (record && !svl_document_get_damage (record))
      return (gsize) (line.data - text.data);
  }
  return 0;
}

/* A line that is cut short would otherwise gain a comma, and take in the lines after it. */
static void
guess_within_line (const SvlDocument *document, SvlText text, GArray *mends)
{
  const SvlDamage *damage = svl_document_get_damage (document);
  g_autoptr (GArray) torn = svl_node_list_lineage (document, damage->node);
  gsize start = torn->len > 1 ? svl_node_get_offset (document, g_array_index (torn, SvlNode, 1))
                              : 0;

  if (torn->len > 1 &&
      !svl_text_has_any (svl_bytes_slice (text, start, damage->offset - start), "\n"))
    for (const SvlMendGuess *guess = svl_json_guesses; *guess && mends->len == 0; guess++)
      (*guess) (document, text, mends);
}

const SvlMending svl_json_lines_mending = {
  .find_children = svl_block_find_children,
  .append_closer = svl_block_append_no_closer,
  .get_separator = svl_node_get_line_end,
  .find_whole_record = find_whole_record,
  .guesses = (const SvlMendGuess[]){ guess_within_line, NULL },
};
