#include <glib/gi18n-lib.h>

#include "formats/name-cache.h"
#include "inspect/formats/nbt/nbt-private.h"
#include "inspect/formats/reader.h"

#define LONGEST_LIKELY_NAME 128

/* An open container. */
typedef struct {
  SvlNbtType item_type; /* SVL_NBT_END in a compound. */
  guint32 n_left;
} Frame;

typedef struct {
  SvlBuilder *builder;
  SvlByteOrder order;
  GArray *frames;
  GString *scratch;
  SvlNameCache names;
} Parser;

/* The next @length bytes, or NULL after recording that they are missing. */
static inline const char *
take (Parser *parser, guint64 length)
{
  SvlBuilder *builder = parser->builder;

  if (G_UNLIKELY (length > (guint64) (builder->limit - builder->cursor))) {
    svl_builder_damage (builder, builder->limit, NULL);
    return NULL;
  }
  builder->cursor += length;
  return builder->cursor - length;
}

/* Bytes that follow their length. */
static inline gboolean
take_sized (Parser *parser, guint width, SvlText *bytes)
{
  const char *length = take (parser, width);

  bytes->length = length ? svl_get_uint (length, width, parser->order) : 0;
  bytes->data = length ? take (parser, bytes->length) : NULL;
  return bytes->data != NULL;
}

static gboolean
parse_leaf (Parser *parser, SvlNbtType type, SvlName name, const char *start)
{
  SvlBuilder *builder = parser->builder;
  const char *content = builder->cursor;
  gboolean is_number = svl_nbt_type_is_number (type);
  gboolean is_plain, is_bytes;
  SvlText bytes;
  SvlSpan *span;

  if (is_number
        ? !take (parser, svl_number_type_get_width (svl_nbt_type_get_number (type)))
        : !take_sized (parser, type == SVL_NBT_STRING ? SVL_NBT_LENGTH_WIDTH : SVL_NBT_COUNT_WIDTH,
                       &bytes))
    return FALSE;

  /* Bedrock keeps binary data in strings too. */
  is_plain = type == SVL_NBT_STRING && svl_is_plain_utf8 (bytes);
  is_bytes = type == SVL_NBT_BYTE_ARRAY ||
             (type == SVL_NBT_STRING && !is_plain && parser->order == SVL_LITTLE_ENDIAN &&
              !svl_text_is_utf8 (bytes));

  span = svl_builder_add (builder, is_number ? SVL_NODE_NUMBER : SVL_NODE_STRING, name, start,
                          content, builder->cursor);
  if (span)
    span->escaped = !is_plain;
  return span && svl_builder_tag (builder, type | (is_bytes ? SVL_TAG_BYTES : 0));
}

static gboolean
open_container (Parser *parser, SvlNbtType type, SvlName name, const char *start)
{
  SvlBuilder *builder = parser->builder;
  const char *content = builder->cursor;
  Frame frame = { svl_nbt_type_get_item (type) };

  if (type != SVL_NBT_COMPOUND) {
    if (!take (parser, SVL_NBT_COUNT_WIDTH + (type == SVL_NBT_LIST)))
      return FALSE;

    frame.n_left = (guint32) svl_get_uint (builder->cursor - SVL_NBT_COUNT_WIDTH,
                                           SVL_NBT_COUNT_WIDTH, parser->order);
    if (type == SVL_NBT_LIST)
      frame.item_type = frame.n_left > 0 ? (SvlNbtType) (guchar) *content : SVL_NBT_BYTE;
    if (frame.item_type == SVL_NBT_END || frame.item_type >= SVL_NBT_N_TYPES)
      return svl_builder_damage (builder, content, _ ("A value has a type that is not known."));
  }

  g_array_append_val (parser->frames, frame);
  return svl_builder_open (builder, type == SVL_NBT_COMPOUND ? SVL_NODE_OBJECT : SVL_NODE_ARRAY,
                           name, start, content) &&
         svl_builder_tag (builder, type);
}

static gboolean
parse_value (Parser *parser, SvlNbtType type, SvlName name, const char *start)
{
  return (type >= SVL_NBT_LIST ? open_container : parse_leaf) (parser, type, name, start);
}

static gboolean
close_container (Parser *parser)
{
  svl_builder_close (parser->builder, parser->builder->cursor);
  g_array_set_size (parser->frames, parser->frames->len - 1);
  return TRUE;
}

static SvlName
intern_name (Parser *parser, SvlText name)
{
  SvlNames *names = parser->builder->tree->names;

  if (G_LIKELY (svl_is_plain_utf8 (name)))
    return svl_name_cache_intern (&parser->names, names, name);

  svl_nbt_decode_string (name, g_string_truncate (parser->scratch, 0));
  return svl_names_intern (names, svl_text_of_string (parser->scratch));
}

/* The root is written as a member too, but its name is no step of a path. */
static gboolean
parse_member (Parser *parser)
{
  SvlBuilder *builder = parser->builder;
  const char *start = take (parser, 1);
  SvlNbtType type = start ? (SvlNbtType) (guchar) *start : SVL_NBT_END;
  gboolean is_root = builder->depth == 0;
  SvlText name;

  if (!start)
    return FALSE;
  if (is_root && type != SVL_NBT_COMPOUND)
    return svl_builder_disown (builder);
  if (type == SVL_NBT_END)
    return close_container (parser);
  if (type >= SVL_NBT_N_TYPES)
    return svl_builder_damage (builder, start, _ ("A value has a type that is not known."));
  if (!take_sized (parser, SVL_NBT_LENGTH_WIDTH, &name))
    return FALSE;

  return parse_value (parser, type, is_root ? SVL_NO_NAME : intern_name (parser, name), start);
}

static gboolean
parse_next (Parser *parser)
{
  GArray *frames = parser->frames;
  Frame *frame = frames->len > 0 ? &g_array_index (frames, Frame, frames->len - 1) : NULL;

  if (!frame || frame->item_type == SVL_NBT_END)
    return parse_member (parser);
  if (frame->n_left-- == 0)
    return close_container (parser);
  return parse_value (parser, frame->item_type, SVL_NO_NAME, parser->builder->cursor);
}

gboolean
svl_nbt_parser_parse (gpointer state, const char *stop)
{
  Parser *parser = state;
  SvlBuilder *builder = parser->builder;

  while (builder->cursor < stop) {
    if (!parse_next (parser))
      return FALSE;
    if (builder->depth == 0)
      return builder->cursor < builder->limit &&
             svl_builder_damage (builder, builder->cursor,
                                 _ ("More data follows the end of the save."));
  }
  return TRUE;
}

gpointer
svl_nbt_parser_new (SvlBuilder *builder)
{
  Parser *parser = g_new (Parser, 1);

  *parser = (Parser){ builder, svl_nbt_get_order (builder->tree->format),
                      g_array_new (FALSE, FALSE, sizeof (Frame)), g_string_new (NULL) };
  return parser;
}

void
svl_nbt_parser_free (gpointer state)
{
  Parser *parser = state;

  g_array_unref (parser->frames);
  g_string_free (parser->scratch, TRUE);
  g_free (parser);
}

/* A member is parsed as the only one of a compound, and an item as the only one of a list. */
SvlTree *
svl_nbt_parse_fragment (const SvlDocument *document,
                        SvlNode parent,
                        SvlText stored,
                        guint32 tag,
                        GError **error)
{
  g_auto (SvlBuffer) content = { 0 };
  g_auto (SvlBuilder) builder = { 0 };
  gboolean is_member = svl_node_get_kind (document, parent) == SVL_NODE_OBJECT;
  Frame frame = { is_member ? SVL_NBT_END : svl_nbt_type_of_tag (tag), 1 };
  Parser *parser;

  if (!svl_buffer_append (&content, stored, error) ||
      !svl_buffer_append (&content, (SvlText){ "", is_member ? 1 : 0 }, error) ||
      !svl_builder_init (&builder, svl_node_get_format (document, parent), &content, error))
    return NULL;

  parser = svl_nbt_parser_new (&builder);
  g_array_append_val (parser->frames, frame);
  if (svl_builder_open (&builder, SVL_NODE_ARRAY, SVL_NO_NAME, builder.text, builder.text))
    svl_nbt_parser_parse (parser, builder.limit + 1);
  svl_nbt_parser_free (parser);
  return svl_builder_finish_fragment (&builder, 0, stored.length, error);
}

/* Moves @rest past a name that a person may have given. */
static gboolean
skip_likely_name (SvlText *rest, SvlByteOrder order)
{
  gsize length = rest->length >= SVL_NBT_LENGTH_WIDTH
                   ? svl_get_uint (rest->data, SVL_NBT_LENGTH_WIDTH, order)
                   : G_MAXSIZE;
  SvlText name = svl_bytes_slice (*rest, SVL_NBT_LENGTH_WIDTH, length);

  if (length > LONGEST_LIKELY_NAME || !g_utf8_validate_len (name.data, name.length, NULL))
    return FALSE;

  *rest = svl_bytes_from (*rest, SVL_NBT_LENGTH_WIDTH + length);
  return TRUE;
}

SvlMatch
svl_nbt_probe (SvlText content, SvlByteOrder order)
{
  SvlText rest = svl_bytes_from (content, 1);
  guint32 type;

  if (svl_bytes_get_byte (content, 0) != SVL_NBT_COMPOUND || !skip_likely_name (&rest, order))
    return SVL_MATCH_NO;

  type = svl_bytes_get_byte (rest, 0);
  rest = svl_bytes_from (rest, 1);
  return type != SVL_NBT_END && type < SVL_NBT_N_TYPES && skip_likely_name (&rest, order)
           ? SVL_MATCH_LIKELY
           : SVL_MATCH_POSSIBLE;
}
