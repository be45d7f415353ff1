#include "inspect/formats/packed/packed-parser.h"

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "inspect/formats/packed/key-name.h"
#include "inspect/formats/packed/sharing.h"

#define FIRST_FRAMES 16

/* With this many zeros at its end, a document may have been finished by the zeros that follow. */
#define SUSPECT_ZEROS 8

gpointer
svl_packed_begin (SvlBuilder *builder)
{
  SvlPackedParser *parser = g_malloc0 (svl_packed_get_format (builder->tree)->parser_size);

  parser->builder = builder;
  parser->capacity = FIRST_FRAMES;
  parser->frame = parser->frames = g_new0 (SvlPackedFrame, FIRST_FRAMES);
  parser->scratch = g_string_new (NULL);
  return parser;
}

void
svl_packed_end (gpointer state)
{
  SvlPackedParser *parser = state;
  SvlTree *tree = parser->builder->tree;

  if (!parser->builder->error)
    svl_sharing_name_targets (tree, parser->document);
  if (svl_packed_get_format (tree)->clear_parser)
    svl_packed_get_format (tree)->clear_parser (parser);
  g_string_free (parser->scratch, TRUE);
  g_free (parser->frames);
  g_free (parser);
}

void
svl_packed_grow_frames (SvlPackedParser *parser)
{
  guint top = parser->capacity - 1;

  parser->capacity *= 2;
  parser->frames = g_renew (SvlPackedFrame, parser->frames, parser->capacity);
  parser->frame = parser->frames + top;
}

SvlName
svl_packed_intern_uncached (SvlPackedParser *parser, SvlText text)
{
  return svl_text_is_utf8 (text) ? svl_names_intern (parser->builder->tree->names, text)
                                 : SVL_NO_NAME;
}

gboolean
svl_packed_name_type (SvlPackedParser *parser, SvlText name, guint32 *tag)
{
  const guint32 most = SVL_PACKED_NAME_MASK >> SVL_PACKED_NAME_SHIFT;
  g_autofree char *valid = g_utf8_make_valid (name.data, (gssize) name.length);
  guint32 id = svl_builder_intern_type (parser->builder, svl_text (valid));

  if (id > most)
    return svl_fail (&parser->builder->error, SVL_ERROR_LIMIT,
                     _ ("It has more different types than the limit of %u"), most);

  *tag = (*tag & ~SVL_PACKED_NAME_MASK) | id << SVL_PACKED_NAME_SHIFT;
  return TRUE;
}

static void
drop_spans (SvlTree *tree, guint32 first)
{
  tree->spans.length = first * sizeof (SvlSpan);
  tree->tags.length = MIN (tree->tags.length, first * sizeof (guint32));
}

gboolean
svl_packed_begin_key (SvlPackedParser *parser)
{
  parser->n_open_keys++;
  return svl_packed_push (
    parser, (SvlPackedFrame){ 1, 0, svl_tree_get_n_spans (parser->builder->tree), SVL_FRAME_KEY });
}

gboolean
svl_packed_end_key (SvlPackedParser *parser)
{
  SvlTree *tree = parser->builder->tree;
  guint32 first = parser->frame->own;
  SvlPlace place = { tree, &svl_tree_get_spans (tree)[first] };
  SvlPackedKey key = svl_packed_name_key (place, g_string_truncate (parser->scratch, 0));

  svl_packed_set_key (parser, tree->text.data + place.span->start,
                      svl_names_intern (tree->names, svl_text_of_string (parser->scratch)), key);
  drop_spans (tree, first);
  parser->n_open_keys--;
  parser->frame--;
  return TRUE;
}

gboolean
svl_packed_damage (SvlPackedParser *parser, const char *at, const char *cause)
{
  SvlBuilder *builder = parser->builder;

  /* Half a key is no node. */
  for (; parser->n_open_keys > 0; parser->frame--) {
    if (parser->frame->role == SVL_FRAME_KEY) {
      drop_spans (builder->tree, parser->frame->own);
      parser->n_open_keys--;
    } else {
      svl_builder_close (builder, at);
    }
  }
  return svl_builder_damage (builder, at, cause);
}

gboolean
svl_packed_damage_cut (SvlPackedParser *parser)
{
  return svl_packed_damage (parser, parser->builder->limit, NULL);
}

gboolean
svl_packed_damage_type (SvlPackedParser *parser, const char *at)
{
  return svl_packed_damage (parser, at, _ ("A value has a type that is not known."));
}

/* Puts a list around the document that has been read, and leaves it open. */
static gboolean
enclose (SvlBuilder *builder)
{
  SvlTree *tree = builder->tree;
  guint32 count = svl_tree_get_n_spans (tree);
  guint32 list_tag =
    SVL_PACKED_DOCUMENTS |
    (svl_packed_get_format (tree)->documents == SVL_DOCUMENTS_FIXED ? SVL_PACKED_FIXED : 0);
  SvlSpan *spans, list;

  if (tree->depth == SVL_MAX_DEPTH)
    return svl_builder_fail_depth (builder);
  if (!svl_builder_open (builder, SVL_NODE_ARRAY, SVL_NO_NAME, builder->text, builder->text) ||
      !svl_builder_tag (builder, 0))
    return FALSE;

  spans = svl_tree_get_spans (tree);
  list = spans[count];
  for (guint32 i = count; i > 0; i--) {
    spans[i] = spans[i - 1];
    spans[i].parent++;
    spans[i].after++;
  }
  spans[0] = list;
  memmove (tree->tags.data + sizeof list_tag, tree->tags.data, count * sizeof list_tag);
  memcpy (tree->tags.data, &list_tag, sizeof list_tag);

  svl_sharing_shift_spans (tree);
  builder->open = 0;
  tree->depth++;
  return TRUE;
}

/* A game may write all of a buffer that it has not filled. */
static gboolean
is_padded (const SvlBuilder *builder)
{
  SvlText written = svl_text_strip_nuls (svl_text_between (builder->text, builder->limit));
  const char *end = written.data + written.length;

  return end <= builder->cursor && builder->cursor - end < SUSPECT_ZEROS;
}

gboolean
svl_packed_next_document (SvlPackedParser *parser, gboolean may_follow)
{
  SvlBuilder *builder = parser->builder;
  gboolean is_first = svl_tree_get_n_spans (builder->tree) == 0;

  if (is_first || (may_follow && !parser->is_fragment && builder->cursor < builder->limit)) {
    parser->frame->n_left = 1;
    return is_first || builder->depth > 0 || enclose (builder);
  }

  if (builder->depth > 0)
    svl_builder_close (builder, builder->cursor);
  return builder->cursor < builder->limit && !is_padded (builder) &&
         svl_builder_damage (builder, builder->cursor,
                             _ ("More data follows the end of the save."));
}

static SvlTree *
parse_within (const SvlFormat *format,
              const SvlDocument *document,
              SvlPackedFrame frame,
              SvlText stored,
              guint32 tag,
              GError **error)
{
  g_auto (SvlBuffer) content = { 0 };
  g_auto (SvlBuilder) builder = { 0 };
  SvlPackedParser *parser;

  if (!svl_buffer_append (&content, stored, error) ||
      !svl_builder_init (&builder, format, &content, error))
    return NULL;

  parser = svl_packed_begin (&builder);
  parser->is_fragment = TRUE;
  parser->fragment_tag = tag;
  parser->document = document;
  *parser->frame = frame;
  if (svl_builder_open (&builder, SVL_NODE_ARRAY, SVL_NO_NAME, builder.text, builder.text))
    while (format->parse (parser, builder.limit + 1))
      continue;
  svl_packed_end (parser);
  return svl_builder_finish_fragment (&builder, 0, stored.length, error);
}

SvlTree *
svl_packed_parse_value (const SvlTree *whole, SvlText stored, guint32 tag, GError **error)
{
  return parse_within (whole->format, NULL, (SvlPackedFrame){ 1 }, stored, tag, error);
}

SvlTree *
svl_packed_parse_fragment (const SvlDocument *document,
                           SvlNode parent,
                           SvlText stored,
                           guint32 tag,
                           GError **error)
{
  SvlPackedFrame frame = { 1, svl_node_get_tag (document, parent),
                           .has_keys = svl_node_get_kind (document, parent) == SVL_NODE_OBJECT };

  return parse_within (svl_node_get_format (document, parent), document, frame, stored, tag, error);
}
