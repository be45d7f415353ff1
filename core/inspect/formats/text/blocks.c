#include "inspect/formats/text/blocks.h"

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "inspect/formats/text/scanner.h"

/* Fewer NULs than this end a C string, or round up a length. */
#define SHORTEST_FILL 8

/* A file's first line break is looked for no further. */
#define LONGEST_FIRST_LINE 4096

gboolean
svl_builder_open_bare_root (SvlBuilder *builder, const char *at)
{
  return svl_builder_open (builder, SVL_NODE_OBJECT, SVL_NO_NAME, at, at) &&
         svl_builder_tag (builder, SVL_TAG_BARE_ROOT);
}

const char *
svl_builder_begin_bare_step (SvlBuilder *builder, const char *(*skip_blank) (const char *) )
{
  const char *p = builder->cursor;

  if (builder->depth > 0)
    return p;

  p = skip_blank (svl_text_skip_preamble (svl_text_between (p, builder->limit)).data);
  return svl_builder_open_bare_root (builder, p) ? p : NULL;
}

gboolean
svl_builder_ends_in_zeros (const SvlBuilder *builder)
{
  SvlText text = svl_text_between (builder->text, builder->limit);

  return builder->tree->text.length - text.length >= SHORTEST_FILL &&
         !svl_text_ends_in (text, "\r\n}\"");
}

const char *
svl_builder_end_bare_root (SvlBuilder *builder, const char *end)
{
  if (builder->depth > 1 || svl_builder_ends_in_zeros (builder))
    return svl_scan_fail (builder, builder->limit, NULL);

  svl_builder_close (builder, end);
  if (svl_tree_get_n_spans (builder->tree) == 1 && !builder->tree->is_fragment)
    svl_builder_disown (builder);
  return NULL;
}

static void
name_items (SvlTree *tree, guint32 block)
{
  SvlSpan *spans = svl_tree_get_spans (tree);
  gboolean has_numbers = FALSE;

  for (guint32 i = block + 1; i < spans[block].after && !has_numbers; i = spans[i].after)
    has_numbers = svl_text_is_integer (svl_names_get (tree->names, spans[i].name));

  for (guint32 i = block + 1; i < spans[block].after && has_numbers; i = spans[i].after)
    if (spans[i].name == SVL_NO_NAME)
      spans[i].name = svl_names_intern (tree->names, svl_text ("")) & SVL_NAME_MASK;
}

static void
settle_blocks (SvlBuilder *builder)
{
  SvlSpan *spans = svl_tree_get_spans (builder->tree);
  guint32 n_spans = builder->error ? 0 : svl_tree_get_n_spans (builder->tree);

  for (guint32 block = 0; block < n_spans; block++) {
    gboolean has_items = FALSE, has_keys = FALSE;

    for (guint32 i = block + 1; i < spans[block].after; i = spans[i].after) {
      has_items |= spans[i].name == SVL_NO_NAME;
      has_keys |= spans[i].name != SVL_NO_NAME;
    }
    if (has_items && has_keys)
      name_items (builder->tree, block);
    else if (has_items)
      spans[block].kind = SVL_NODE_ARRAY;
  }
}

gboolean
svl_builder_end_block_step (SvlBuilder *builder, const char *p)
{
  if (p)
    builder->cursor = p;
  else
    settle_blocks (builder);
  return p != NULL;
}

/* Makes room at the front of @buffer for one item of @size bytes, which is then all zeros. */
static gboolean
shift (SvlBuffer *buffer, gsize size, GError **error)
{
  if (!svl_buffer_reserve (buffer, size, error))
    return FALSE;

  memmove (buffer->data + size, buffer->data, buffer->length);
  memset (buffer->data, 0, size);
  buffer->length += size;
  return TRUE;
}

/* Puts the wrapper that a fragment starts with around the root. */
static gboolean
wrap_root (SvlTree *tree, GError **error)
{
  SvlSpan *spans;

  if (!shift (&tree->spans, sizeof (SvlSpan), error) ||
      !shift (&tree->tags, sizeof (guint32), error))
    return FALSE;

  spans = svl_tree_get_spans (tree);
  for (guint32 i = 1; i < svl_tree_get_n_spans (tree); i++) {
    spans[i].parent = i == 1 ? 0 : spans[i].parent + 1;
    spans[i].after++;
  }
  spans[0] = (SvlSpan){ .end = (guint32) tree->text.length,
                        .parent = SVL_NO_NODE,
                        .after = svl_tree_get_n_spans (tree),
                        .kind = SVL_NODE_ARRAY };
  tree->depth++;
  return TRUE;
}

SvlTree *
svl_parse_root_fragment (const SvlFormat *format, SvlText stored, GError **error)
{
  g_auto (SvlBuffer) content = { 0 };
  g_auto (SvlBuilder) builder = { 0 };
  gpointer state;

  if (!svl_buffer_append (&content, stored, error) ||
      !svl_buffer_append (&content, svl_text ("\n"), error) ||
      !svl_builder_init (&builder, format, &content, error))
    return NULL;

  state = format->begin (&builder);
  while (format->parse (state, builder.limit + 1))
    continue;
  format->end (state);

  if (builder.error && builder.error->code == SVL_ERROR_UNKNOWN_FORMAT)
    builder.error->code = SVL_ERROR_MALFORMED;
  if (!builder.error && !wrap_root (builder.tree, error))
    return NULL;
  return svl_builder_finish_fragment (&builder, 0, stored.length, error);
}

gboolean
svl_check_root_is_kept (const SvlDocument *document,
                        SvlNode node,
                        SvlOperation operation,
                        GError **error)
{
  SvlNode parent = svl_node_get_own_parent (document, node);

  if (operation == SVL_OPERATION_REMOVE && parent != SVL_NO_NODE &&
      svl_place_is_bare_root (svl_node_get_body (document, parent)) &&
      svl_node_get_next_sibling (document, node) == SVL_NO_NODE &&
      svl_node_get_first_child (document, parent) == node)
    return svl_fail (error, SVL_ERROR_REFUSED,
                     _ ("It is all that the file holds, so it cannot be removed"));
  return TRUE;
}

const char *
svl_tree_get_line_end (const SvlTree *tree)
{
  SvlText text = svl_buffer_get_text (&svl_tree_get_whole (tree)->text);
  const char *first = memchr (text.data, '\n', MIN (text.length, LONGEST_FIRST_LINE));

  return first && first > text.data && first[-1] == '\r' ? "\r\n" : "\n";
}

const char *
svl_node_get_line_end (const SvlDocument *document, SvlNode node)
{
  return svl_tree_get_line_end (svl_node_get_home (document, node).tree);
}

gsize
svl_block_find_children (const SvlDocument *document, SvlNode block)
{
  SvlPlace body = svl_node_get_body (document, block);

  return body.tree->format->get_children_start (body);
}

/* The repair ends the last line itself. */
void
svl_block_append_no_closer (const SvlDocument *document, SvlNode block, GString *out)
{
  g_string_truncate (out, (gsize) (svl_scan_back (out->str, out->str + out->len) - out->str));
}

void
svl_block_append_closer (const SvlDocument *document, SvlNode block, GString *out)
{
  SvlPlace body = svl_node_get_body (document, block);
  SvlNode first = svl_node_get_first_child (document, block);

  if (svl_place_is_bare_root (body)) {
    svl_block_append_no_closer (document, block, out);
    return;
  }

  /* The file's first entry has no lead to show that it starts a line. */
  if (block == 1 && first != SVL_NO_NODE &&
      svl_place_is_bare_root (svl_node_get_body (document, 0)) &&
      svl_lead_get_indent (svl_node_get_lead (document, first)).length > 0)
    g_string_append (out, svl_node_get_line_end (document, block));
  g_string_append_c (out, '}');
}

gboolean
svl_block_is_out_of_place (SvlText rest)
{
  return svl_text_has_prefix (rest, "}");
}

gsize
svl_block_find_line (SvlText text, gsize from)
{
  const char *end = text.data + text.length;

  for (const char *p = text.data + from; p < end && (p = memchr (p, '\n', (gsize) (end - p)));) {
    p = svl_text_strip_start (svl_text_between (p, end)).data;
    if (p < end && *p != '}')
      return (gsize) (p - text.data);
  }
  return 0;
}
