/* Advice on white space that means nothing. */

#include <glib/gi18n-lib.h>

#include "document/format.h"
#include "inspect/sizes/advisers.h"

#define EACH_BYTE(byte) (G_GUINT64_CONSTANT (0x0101010101010101) * (byte))

/* A 1 in each byte of @word that is below @limit, and a 0 in the others. */
static inline guint64
mark_below (guint64 word, guint8 limit)
{
  return ~(((word & EACH_BYTE (0x7F)) + EACH_BYTE (0x80U - limit)) | word) >> 7 & EACH_BYTE (1);
}

/* Eight bytes at a time, but for those with an escape. Multiplying marks by EACH_BYTE (1) gives
 * their running sums. Outside strings, only white space is as low as a space. */
static gint64
count_json_whitespace (SvlText text)
{
  guint64 in_string = 0;
  guint64 count = 0;

  for (gsize i = 0; i < text.length;) {
    guint64 word = EACH_BYTE ('\\');
    guint64 inside;

    if (i + sizeof word <= text.length)
      memcpy (&word, text.data + i, sizeof word);
    word = GUINT64_FROM_LE (word);
    if (mark_below (word ^ EACH_BYTE ('\\'), 1)) {
      in_string ^= text.data[i] == '"';
      count += !in_string && svl_is_space (text.data[i]);
      i += text.data[i] == '\\' ? 2 : 1;
      continue;
    }

    inside = (mark_below (word ^ EACH_BYTE ('"'), 1) + in_string) * EACH_BYTE (1) & EACH_BYTE (1);
    count += (mark_below (word, ' ' + 1) & ~inside) * EACH_BYTE (1) >> 56;
    in_string = inside >> 56;
    i += sizeof word;
  }
  return (gint64) count;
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
