#include <glib/gi18n-lib.h>

#include "inspect/formats/godot-binary/variant-parser.h"

/* In the count of an array or a dictionary. Godot ignores it. */
#define SHARED_FLAG (1U << 31)

#define MOST_TYPE_NAMES (1U << (31 - SVL_VARIANT_NAME_SHIFT))

/* Zeros read as nulls, and no dictionary has two of those for keys. */
#define TWO_NULL_ENTRIES 16

SvlName
svl_variant_intern_name (SvlVariantParser *parser, SvlText name)
{
  if (G_UNLIKELY (!svl_is_plain_utf8 (name))) {
    g_autoptr (GString) valid = g_string_new (NULL);

    svl_append_valid_utf8 (valid, name);
    return svl_names_intern (parser->builder->tree->names, svl_text_of_string (valid));
  }
  return svl_names_intern (parser->builder->tree->names, name);
}

guint32
svl_variant_name_tag (SvlVariantParser *parser, guint32 tag, SvlText name)
{
  g_autofree char *valid = g_utf8_make_valid (name.data, (gssize) name.length);
  guint32 id = svl_builder_intern_type (parser->builder, svl_text (valid));

  return id < MOST_TYPE_NAMES ? tag | id << SVL_VARIANT_NAME_SHIFT : tag;
}

gboolean
svl_variant_add_leaf (SvlVariantParser *parser,
                      guint32 tag,
                      SvlName name,
                      const char *start,
                      const char *content)
{
  SvlVariantType type = svl_variant_tag_get_type (tag);
  SvlText raw = svl_variant_take_body (&parser->in, parser->data, tag);
  gboolean is_bytes = type == SVL_VARIANT_BYTES || svl_variant_type_is_opaque (type);
  SvlSpan *span = parser->in.status == SVL_READ_OK
                    ? svl_builder_add (parser->builder, svl_variant_type_get_node_kind (type), name,
                                       start, content, parser->in.at)
                    : NULL;

  if (span)
    span->escaped = (type != SVL_VARIANT_STRING && type != SVL_VARIANT_STRING_NAME) ||
                    !svl_is_plain_utf8 (raw);
  return span && svl_builder_tag (parser->builder, tag | (is_bytes ? SVL_TAG_BYTES : 0));
}

gboolean
svl_variant_open (SvlVariantParser *parser,
                  guint32 tag,
                  guint32 count,
                  SvlName name,
                  const char *start)
{
  if (parser->in.status != SVL_READ_OK)
    return FALSE;

  g_array_append_vals (parser->frames, &(SvlVariantFrame){ tag, 0, count }, 1);
  return svl_builder_open (parser->builder,
                           svl_variant_type_get_node_kind (svl_variant_tag_get_type (tag)), name,
                           start, parser->in.at) &&
         svl_builder_tag (parser->builder, tag);
}

void
svl_variant_close (SvlVariantParser *parser)
{
  svl_builder_close (parser->builder, parser->in.at);
  parser->frames->len--;
}

static void
take_item_type (SvlVariantParser *parser, guint how, GString *name)
{
  guint32 code = how == SVL_VARIANT_TYPED_BUILTIN ? svl_reader_take_u32 (&parser->in) : 0;

  if (how >= SVL_VARIANT_TYPED_CLASS)
    svl_append_text (name, svl_variant_take_string (&parser->in, parser->data));
  else if (svl_reader_expect (&parser->in,
                              code <= G_MAXUINT8 && parser->by_code[code] < SVL_VARIANT_N_TYPES))
    g_string_append (name, code == 0 ? "Variant" : svl_variant_types[parser->by_code[code]].name);
}

/* Reads what Godot 4 says of the items, into a name such as Dictionary[String, int]. */
static guint32
take_item_types (SvlVariantParser *parser, guint32 tag, guint flags)
{
  SvlVariantType type = svl_variant_tag_get_type (tag);
  GString *name = g_string_assign (parser->scratch, svl_variant_types[type].name);

  take_item_type (parser, flags & 3, g_string_append_c (name, '['));
  if (type == SVL_VARIANT_DICTIONARY)
    take_item_type (parser, flags >> 2, g_string_append (name, ", "));
  return svl_variant_name_tag (parser, tag & ~SVL_VARIANT_TAG_WIDE,
                               svl_text_of_string (g_string_append_c (name, ']')));
}

static gboolean
begin_tagged (SvlVariantParser *parser,
              guint32 tag,
              guint32 word,
              SvlName name,
              const char *start,
              const char *content)
{
  SvlVariantType type = svl_variant_tag_get_type (tag);
  SvlReader *in = &parser->in;

  if (!svl_variant_type_is_container (type))
    return svl_variant_add_leaf (parser, tag, name, start, content);
  if (svl_variant_type_is_vector (type))
    return svl_variant_open (parser, tag, g_strv_length ((char **) svl_variant_types[type].fields),
                             name, start);

  if (type == SVL_VARIANT_OBJECT) {
    svl_append_text (g_string_assign (parser->scratch, "Object["),
                     svl_variant_take_string (in, parser->data));
    tag = svl_variant_name_tag (parser, tag,
                                svl_text_of_string (g_string_append_c (parser->scratch, ']')));
  } else if (word >> SVL_VARIANT_ITEMS_SHIFT && type < SVL_VARIANT_FIRST_PACKED) {
    tag = take_item_types (parser, tag, word >> SVL_VARIANT_ITEMS_SHIFT);
  }
  return svl_variant_open (parser, tag, svl_reader_take_u32 (in) & ~SHARED_FLAG, name, start);
}

static inline guint32
take_tag (SvlVariantParser *parser, guint32 *word)
{
  guint32 tag = svl_variant_take_tag (&parser->in, parser->data, parser->by_code, word);

  parser->met_telling_type |= svl_variant_tag_get_type (tag) > SVL_VARIANT_STRING &&
                              svl_variant_tag_get_type (tag) != SVL_VARIANT_VECTOR2;
  if (G_UNLIKELY (svl_variant_tag_get_type (tag) == SVL_VARIANT_N_TYPES)) {
    parser->met_new_type = *word > 0 && (*word & 0xFF) <= SVL_VARIANT_LAST_CODE;
    svl_reader_expect (&parser->in, FALSE);
  }
  return tag;
}

gboolean
svl_variant_begin_value (SvlVariantParser *parser, SvlName name, const char *start, guint32 flags)
{
  const char *content = parser->in.at;
  guint32 word, tag = take_tag (parser, &word);

  return parser->in.status == SVL_READ_OK &&
         begin_tagged (parser, tag | flags, word, name, start, content);
}

static gboolean
parse_entry (SvlVariantParser *parser)
{
  SvlReader *in = &parser->in;
  const char *start = in->at;
  guint32 word, tag = take_tag (parser, &word);
  SvlVariantType type = svl_variant_tag_get_type (tag);
  SvlText key;

  if (!svl_reader_expect (in, start < parser->zeros ||
                                parser->builder->limit - start < TWO_NULL_ENTRIES)) {
    in->at = start;
    return FALSE;
  }
  if (type > SVL_VARIANT_OBJECT_ID && !svl_variant_type_is_vector (type)) {
    in->at = start;
    return svl_variant_open (parser, SVL_VARIANT_ENTRY, 2,
                             svl_variant_intern_name (parser, svl_text (SVL_VARIANT_ENTRY_NAME)),
                             start);
  }

  key = svl_variant_take_body (in, parser->data, tag);
  if (in->status != SVL_READ_OK)
    return FALSE;
  if (type != SVL_VARIANT_STRING && type != SVL_VARIANT_STRING_NAME) {
    svl_variant_decode (parser->data, tag, key, g_string_truncate (parser->scratch, 0));
    key = svl_text_of_string (parser->scratch);
  }
  return svl_variant_begin_value (parser, svl_variant_intern_name (parser, key), start, 0);
}

static inline SvlName
get_field_name (SvlVariantParser *parser, SvlVariantType type, guint index)
{
  SvlName *name = &parser->fields[type][index];

  if (G_UNLIKELY (*name == SVL_NO_NAME))
    *name = svl_variant_intern_name (parser, svl_text (svl_variant_types[type].fields[index]));
  return *name;
}

gboolean
svl_variant_parse_next (SvlVariantParser *parser)
{
  SvlVariantFrame *frame =
    &g_array_index (parser->frames, SvlVariantFrame, parser->frames->len - 1);
  SvlVariantType type = svl_variant_tag_get_type (frame->tag);
  const char *start = parser->in.at;
  guint32 index = frame->next++;
  SvlName name;

  if (index == frame->count) {
    svl_variant_close (parser);
    return TRUE;
  }
  if (type == SVL_VARIANT_DICTIONARY)
    return parse_entry (parser);
  if (type == SVL_VARIANT_OBJECT || type == SVL_VARIANT_INTERNAL)
    return svl_variant_begin_value (
      parser, svl_variant_intern_name (parser, svl_variant_take_name (&parser->in, parser->data)),
      start, 0);

  name = svl_variant_types[type].fields ? get_field_name (parser, type, index) : SVL_NO_NAME;
  if (type == SVL_VARIANT_EXTERNAL)
    return svl_variant_add_leaf (
      parser,
      SVL_VARIANT_TAG_BARE |
        (index < 2 ? SVL_VARIANT_STRING : SVL_VARIANT_INT | SVL_VARIANT_TAG_WIDE),
      name, start, start);
  if (svl_variant_types[type].item)
    return begin_tagged (parser, svl_variant_tag_get_item (frame->tag), 0, name, start, start);
  return svl_variant_begin_value (parser, name, start, 0);
}

void
svl_variant_begin_part (SvlVariantParser *parser)
{
  parser->part =
    (SvlVariantPart){ svl_builder_mark (parser->builder), parser->frames->len, parser->in.at };
  parser->met_new_type = parser->met_telling_type = FALSE;
}

void
svl_variant_rewind_part (SvlVariantParser *parser)
{
  svl_builder_rewind (parser->builder, parser->part.mark);
  parser->frames->len = parser->part.n_frames;
  parser->in = (SvlReader){ parser->part.start, parser->builder->limit };
}

gboolean
svl_variant_fail (SvlVariantParser *parser, gboolean is_cut)
{
  SvlBuilder *builder = parser->builder;

  return !builder->error &&
         svl_builder_damage (
           builder, is_cut && parser->in.status == SVL_READ_SHORT ? builder->limit : parser->in.at,
           _ ("What follows is not a value of Godot."));
}

void
svl_variant_parser_set_coding (SvlVariantParser *parser, SvlVariantCoding coding)
{
  parser->data->coding = coding;
  parser->by_code = svl_variant_get_types_by_code (coding);
}

static void
free_data (gpointer pointer)
{
  SvlVariantData *data = pointer;

  g_clear_pointer (&data->names, g_array_unref);
  g_clear_pointer (&data->externals, g_array_unref);
  g_clear_pointer (&data->internals, g_array_unref);
  g_clear_pointer (&data->numbers, g_hash_table_unref);
  g_free (data);
}

gpointer
svl_variant_parser_new (SvlBuilder *builder)
{
  SvlVariantParser *parser = g_new0 (SvlVariantParser, 1);

  parser->builder = builder;
  parser->in = (SvlReader){ builder->text, builder->limit };
  parser->zeros = builder->text +
                  svl_text_strip_nuls (svl_text_between (builder->text, builder->limit)).length;
  parser->frames = g_array_new (FALSE, FALSE, sizeof (SvlVariantFrame));
  parser->scratch = g_string_new (NULL);
  builder->tree->data = parser->data = g_new0 (SvlVariantData, 1);
  builder->tree->free_data = free_data;
  return parser;
}

void
svl_variant_parser_free (gpointer state)
{
  SvlVariantParser *parser = state;

  g_array_unref (parser->frames);
  g_string_free (parser->scratch, TRUE);
  g_free (parser);
}

static gboolean
begin_record (SvlVariantParser *parser, SvlVariantType type)
{
  const char *start = parser->in.at;

  if (type == SVL_VARIANT_RAW)
    return svl_variant_add_leaf (parser, type, SVL_NO_NAME, start, start);

  svl_reader_take_u32 (&parser->in);
  return type == SVL_VARIANT_OPAQUE
           ? svl_variant_add_leaf (parser, type | SVL_VARIANT_TAG_RECORD, SVL_NO_NAME, start,
                                   parser->in.at)
           : svl_variant_begin_value (parser, SVL_NO_NAME, start, SVL_VARIANT_TAG_RECORD);
}

/* @tag is the number of a field where the parent has fixed ones, and else the type of a record. */
SvlTree *
svl_variant_parse_fragment (const SvlDocument *document,
                            SvlNode parent,
                            SvlText stored,
                            guint32 tag,
                            GError **error)
{
  const SvlTree *whole = svl_node_get_whole_tree (document, parent);
  guint32 around = svl_node_get_tag (document, parent) &
                   (SVL_VARIANT_TAG_TYPE | SVL_VARIANT_TAG_WIDE);
  g_auto (SvlBuffer) content = { 0 };
  g_auto (SvlBuilder) builder = { 0 };
  SvlVariantParser *parser;
  gboolean goes_on;

  if (!svl_buffer_append (&content, stored, error) ||
      !svl_builder_init (&builder, whole->format, &content, error))
    return NULL;

  parser = svl_variant_parser_new (&builder);
  *parser->data = *(const SvlVariantData *) whole->data;
  builder.tree->free_data = g_free;
  parser->zeros = builder.limit;
  svl_variant_parser_set_coding (parser, parser->data->coding);

  goes_on = svl_variant_open (parser, around, G_MAXUINT32, SVL_NO_NAME, builder.text);
  g_array_index (parser->frames, SvlVariantFrame, 0).next = around == SVL_VARIANT_RECORDS ? 0 : tag;
  goes_on = goes_on && (around == SVL_VARIANT_RECORDS ? begin_record (parser, tag)
                                                      : svl_variant_parse_next (parser));
  while (goes_on && builder.depth > 1)
    goes_on = svl_variant_parse_next (parser);

  if (goes_on)
    svl_variant_close (parser);
  else
    svl_variant_fail (parser, TRUE);
  svl_variant_parser_free (parser);
  return svl_builder_finish_fragment (&builder, 0, stored.length, error);
}
