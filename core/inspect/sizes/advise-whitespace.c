/* Advice on white space that means nothing. */

#include <glib/gi18n-lib.h>

#include "base/chunk.h"
#include "document/format.h"
#include "inspect/sizes/advisers.h"

/* A chunk at a time, but for those with an escape. Outside strings, only white space is as low as a
 * space. */
static gint64
count_json_whitespace (SvlText text)
{
  gboolean in_string = FALSE;
  gint64 count = 0;

  for (gsize i = 0; i < text.length;) {
    SvlChunk chunk = i + SVL_CHUNK_SIZE <= text.length ? svl_chunk_load (text.data + i)
                                                       : (SvlChunk){ '\\' };
    guint inside = svl_chunk_get_bits (chunk == '"') ^ (guint) in_string;

    if (svl_chunk_get_bits (chunk == '\\') != 0) {
      in_string ^= text.data[i] == '"';
      count += !in_string && svl_is_space (text.data[i]);
      i += text.data[i] == '\\' ? 2 : 1;
      continue;
    }

    /* Each bit becomes the parity of the quotes up to it. */
    for (guint shift = 1; shift < SVL_CHUNK_SIZE; shift *= 2)
      inside ^= inside << shift;
    count += __builtin_popcount (svl_chunk_get_bits (chunk <= ' ') & ~inside);
    in_string = (inside >> (SVL_CHUNK_SIZE - 1) & 1) != 0;
    i += SVL_CHUNK_SIZE;
  }
  return count;
}

/* Counts the white space between tags, unless it is an element's whole value, or stays within a
 * line, where it may part two words. */
static gint64
count_xml_whitespace (SvlText text)
{
  const char *end = text.data + text.length;
  const char *at = text.data;
  const char *tag;
  gint64 count = 0;

  while ((tag = memchr (at, '<', (gsize) (end - at)))) {
    gboolean is_cdata = end - tag > 2 && tag[1] == '!' && tag[2] == '[';
    const char *close = is_cdata ? memmem (tag, (gsize) (end - tag), "]]>", 3)
                                 : memchr (tag, '>', (gsize) (end - tag));
    gboolean opens;

    if (!close)
      break;
    opens = tag[1] != '/' && close[-1] != '/';
    close += is_cdata ? 3 : 1;
    for (at = close; at < end && svl_is_space (*at);)
      at++;
    if (end - at >= 2 && at[0] == '<' && !(opens && at[1] == '/') &&
        (*close == '\n' || memchr (close, '\n', (gsize) (at - close))))
      count += at - close;
  }
  return count;
}

static gint64
count_indentation (SvlText text)
{
  const char *end = text.data + text.length;
  const char *at = text.data;
  gint64 count = 0;

  while (at < end && (at = memchr (at, '\n', (gsize) (end - at)))) {
    for (at++; at < end && (*at == ' ' || *at == '\t'); at++)
      count++;
  }
  return count;
}

/* A line break may end a value or a comment, so in an unknown syntax only what follows one can go,
 * and only outside values. */
static gint64
count_spare_indentation (const SvlDocument *document, SvlNode root, SvlText text)
{
  gint64 count = count_indentation (text);

  for (SvlNode node = root; node != SVL_NO_NODE;) {
    count -= count_indentation (svl_node_get_raw_value (document, node));
    node = svl_node_has_value (document, node) ? svl_node_skip (document, node, root)
                                               : svl_node_get_next (document, node, root);
  }
  return count;
}

static gint64
count_whitespace (SvlAdviser *adviser, SvlNode root)
{
  const SvlDocument *document = adviser->document;
  const SvlFormat *format = svl_node_get_format (document, root);
  g_autoptr (GBytes) whole = NULL;
  SvlText text;

  if (format->flags & (SVL_FORMAT_BINARY | SVL_FORMAT_INDENTED))
    return 0;

  if (root == svl_document_get_root (document)) {
    whole = svl_document_dup_text (document);
    text = svl_text_of_bytes (whole);
  } else {
    svl_node_append_stored (document, root, TRUE, G_MAXSIZE,
                            g_string_truncate (adviser->scratch, 0));
    text = svl_text_of_string (adviser->scratch);
  }

  if (format->paths == SVL_PATHS_XML)
    return count_xml_whitespace (text);
  return g_str_equal (format->name, "json") ? count_json_whitespace (text)
                                            : count_spare_indentation (document, root, text);
}

void
svl_advise_on_whitespace (SvlAdviser *adviser, const SvlPatternNodes *column)
{
  g_autofree char *field = svl_adviser_dup_field (adviser, column);
  gint64 saving = 0;

  for (guint32 i = 0; i < column->count; i++)
    saving +=
      svl_adviser_scale (adviser, column->nodes[i], count_whitespace (adviser, column->nodes[i]));

  if (column->id == 0)
    svl_adviser_offer (adviser, SVL_ADVICE_WHITESPACE, 0, saving, "%s",
                       _ ("This white space between values means nothing to a parser."));
  else
    svl_adviser_offer (adviser, SVL_ADVICE_WHITESPACE, column->id, saving,
                       _ ("In %s, the white space between values means nothing to a parser."),
                       field);
}
