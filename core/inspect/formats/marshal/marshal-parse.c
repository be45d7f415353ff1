/* The frame of a container has 1 more than the index of the shared value that ends with it. */

#include "inspect/formats/marshal/marshal-private.h"
#include "inspect/formats/packed/big-integer.h"

#define FIRST_BYTES "0TFilf\":/cm[{}oSuUdIeC"
#define UNNUMBERED G_MAXUINT32

SvlMatch
svl_marshal_probe (SvlText content)
{
  return svl_text_has_prefix (content, SVL_MARSHAL_MAGIC) && content.length > 2 &&
             content.data[2] && strchr (FIRST_BYTES, content.data[2])
           ? SVL_MATCH_LIKELY
           : SVL_MATCH_NO;
}

static inline SvlShared *
get_shared (const SvlMarshalParser *self, guint32 index)
{
  return svl_sharing_get (self->parent.builder->tree->data, index);
}

/* Makes the value at @start a shared one, unless a wrapper around it is that already. */
static inline gboolean
share (SvlMarshalParser *self, const char *start, guint32 *index)
{
  SvlPackedParser *parser = &self->parent;
  SvlShared *shared;

  *index = self->wrapped ? self->wrapped - 1 : svl_sharing_count (parser->builder->tree->data);
  if (self->wrapped)
    return TRUE;
  if (!(shared = svl_sharing_extend (parser)))
    return FALSE;

  *shared = (SvlShared){ svl_builder_offset (parser->builder, start), .number = UNNUMBERED,
                         .kind = SVL_NODE_OBJECT };
  svl_shared_claim_span (shared, parser);
  return TRUE;
}

/* Adds the leaf that ends at the cursor, and is the shared value @index. */
static inline gboolean
add_shared (SvlMarshalParser *self, guint32 index, SvlNodeKind kind, guint32 tag, const char *start)
{
  SvlBuilder *builder = self->parent.builder;
  SvlShared *shared = get_shared (self, index);
  gboolean is_escaped = kind != SVL_NODE_STRING || tag & SVL_TAG_BYTES;

  if (!self->wrapped) {
    shared->end = svl_builder_offset (builder, builder->cursor);
    shared->tag = tag;
    shared->kind = (guint8) kind;
    shared->is_escaped = (guint8) is_escaped;
  }
  return svl_packed_add (&self->parent, kind, tag, is_escaped, start, builder->cursor);
}

static inline gboolean
add_numbered (SvlMarshalParser *self, SvlNodeKind kind, guint32 tag, const char *start)
{
  guint32 index;

  return share (self, start, &index) && svl_marshal_number (self, index, start) &&
         add_shared (self, index, kind, tag, start);
}

static inline guint32
tag_text (const SvlMarshalParser *self, guint code, SvlText text)
{
  return svl_packed_is_utf8 (&self->parent, text) ? code : code | SVL_TAG_BYTES;
}

/* The type is @name between @before and @after. */
static gboolean
name_type (SvlMarshalParser *self,
           const char *before,
           SvlText name,
           const char *after,
           guint32 *tag)
{
  GString *type = g_string_assign (self->parent.scratch, before);

  svl_append_text (type, name);
  g_string_append (g_string_append (type, after), *tag & SVL_TAG_BYTES ? "<bytes>" : "");
  return svl_packed_name_type (&self->parent, svl_text_of_string (type), tag);
}

static gboolean
parse_encoded_string (SvlMarshalParser *self, SvlText text, guint code, const char *start)
{
  guint32 tag = tag_text (self, code, text), index;
  SvlText name;

  self->parent.builder->cursor = text.data + text.length;
  if (!share (self, start, &index) || !svl_marshal_number (self, index, start) ||
      !svl_marshal_take_encoding (self, &name))
    return FALSE;

  for (gsize i = 0; code == SVL_MARSHAL_ENCODED && i < text.length; i++)
    tag |= text.data[i] & 0x80 ? SVL_TAG_BYTES : 0;
  return (code != SVL_MARSHAL_ENCODED || name_type (self, "String<", name, ">", &tag)) &&
         add_shared (self, index, SVL_NODE_STRING, tag, start);
}

static gboolean
parse_regexp (SvlMarshalParser *self, const char *start)
{
  SvlBuilder *builder = self->parent.builder;
  char options[sizeof "255"];
  guint32 tag;
  SvlText text;

  if (!svl_marshal_take_bytes (&self->parent, &text))
    return FALSE;
  if (builder->cursor == builder->limit)
    return svl_packed_damage_cut (&self->parent);

  tag = tag_text (self, '/', text);
  g_snprintf (options, sizeof options, "%u", (guchar) *builder->cursor++);
  return name_type (self, "Regexp<", svl_text (options), ">", &tag) &&
         add_numbered (self, SVL_NODE_STRING, tag, start);
}

static gboolean
parse_bignum (SvlMarshalParser *self, const char *start)
{
  SvlBuilder *builder = self->parent.builder;
  gint64 n_words;

  builder->cursor += builder->cursor < builder->limit;
  if (!svl_marshal_take_long (&self->parent, &n_words))
    return FALSE;
  if (n_words < 0 || 2 * n_words > builder->limit - builder->cursor)
    return svl_packed_damage_cut (&self->parent);

  builder->cursor += 2 * n_words;
  return 2 * n_words <= SVL_LONGEST_BIG_INTEGER
           ? add_numbered (self, SVL_NODE_NUMBER, 'l', start)
           : add_numbered (self, SVL_NODE_STRING, SVL_MARSHAL_HUGE | SVL_TAG_BYTES, start);
}

static gboolean
parse_symbol (SvlMarshalParser *self, const char *start)
{
  SvlBuilder *builder = self->parent.builder;
  const SvlMarshalSymbol *symbol;
  const SvlShared *shared;

  builder->cursor = start;
  if (!(symbol = svl_marshal_take_symbol (self)))
    return FALSE;

  shared = get_shared (self, symbol->shared);
  return *start == ';' ? svl_sharing_add_use (&self->parent, shared, start, builder->cursor)
                       : svl_packed_add (&self->parent, SVL_NODE_STRING, shared->tag,
                                         shared->is_escaped, start, builder->cursor);
}

static void
name_part (SvlPackedParser *parser, const char *name, const char *start)
{
  svl_packed_set_key (parser, start,
                      svl_names_intern (parser->builder->tree->names, svl_text (name)),
                      SVL_KEY_STRING);
}

static gboolean
add_record (SvlMarshalParser *self,
            const SvlMarshalRecord *record,
            SvlText bytes,
            const char *start)
{
  SvlPackedParser *parser = &self->parent;
  gsize width = bytes.length / SVL_MARSHAL_RECORD_FIELDS;
  guint32 tag = SVL_MARSHAL_RECORD | SVL_PACKED_FIXED, index;

  if (!share (self, start, &index) ||
      !svl_marshal_number (self, index, parser->builder->cursor - bytes.length - 1) ||
      !svl_packed_name_type (parser, svl_text (record->name), &tag) ||
      !svl_packed_open (parser, SVL_NODE_OBJECT, tag, 0, start))
    return FALSE;

  parser->frame->own = index + 1;
  for (guint i = 0; i < SVL_MARSHAL_RECORD_FIELDS; i++, bytes.data += width) {
    name_part (parser, record->fields[i], bytes.data);
    if (!svl_packed_add (parser, SVL_NODE_NUMBER, record->code, TRUE, bytes.data,
                         bytes.data + width))
      return FALSE;
  }
  return TRUE;
}

/* Bytes that a class has dumped. With instance variables, it gets its number only after those. */
static gboolean
parse_dump (SvlMarshalParser *self, const char *start)
{
  const SvlMarshalSymbol *class = svl_marshal_take_symbol (self);
  const SvlMarshalRecord *record;
  guint32 tag = 'u' | SVL_TAG_BYTES, index;
  const char *length = self->parent.builder->cursor;
  SvlText bytes;

  if (!class || !svl_marshal_take_bytes (&self->parent, &bytes))
    return FALSE;

  record = self->wrapped ? NULL : svl_marshal_find_record (class->text);
  if (record && bytes.length == (record->code == SVL_MARSHAL_INT32 ? 16 : 32))
    return add_record (self, record, bytes, start);
  return name_type (self, "", class->text, "", &tag) && share (self, start, &index) &&
         (self->has_variables || svl_marshal_number (self, index, length)) &&
         add_shared (self, index, SVL_NODE_STRING, tag, start);
}

static inline gboolean
take_class (SvlMarshalParser *self, guint32 *tag)
{
  SvlMarshalSymbol *class = svl_marshal_take_symbol (self);

  if (!class)
    return FALSE;
  if (svl_packed_get_code (*tag) == 'S')
    return name_type (self, "Struct<", class->text, ">", tag);
  if (G_UNLIKELY (!class->class_tag) &&
      !svl_packed_name_type (&self->parent, class->text, &class->class_tag))
    return FALSE;

  *tag |= class->class_tag;
  return TRUE;
}

static inline gboolean
open_counted (SvlPackedParser *parser, guint32 tag, const char *start)
{
  gint64 count;

  return svl_marshal_take_long (parser, &count) &&
         (count >= 0 || svl_packed_damage_type (parser, start)) &&
         svl_packed_open (parser, tag == '[' ? SVL_NODE_ARRAY : SVL_NODE_OBJECT, tag,
                          (guint32) count, start);
}

static gboolean
parse_container (SvlMarshalParser *self, guint code, const char *start)
{
  SvlPackedParser *parser = &self->parent;
  gboolean is_counted = code == '[' || code == 'o' || code == '{' || code == 'S';
  gboolean is_wrapper = code == 'I' || code == 'C' || code == 'e';
  gboolean has_class = code != '[' && code != '{' && code != '}' && code != 'I';
  guint32 tag = code, index;

  if (!share (self, start, &index) || (!is_wrapper && !svl_marshal_number (self, index, start)) ||
      (has_class && !take_class (self, &tag)))
    return FALSE;
  if (is_counted ? !open_counted (parser, tag, start)
                 : !svl_packed_open (parser, SVL_NODE_OBJECT, tag | SVL_PACKED_FIXED,
                                     svl_marshal_get_part (code, 1) ? 2 : 1, start))
    return FALSE;

  parser->frame->own = index + 1;
  self->has_variables = is_wrapper && (self->has_variables || code == 'I');
  self->wrapped = is_wrapper ? index + 1 : 0;
  return TRUE;
}

static inline gboolean
parse_leaf (SvlMarshalParser *self, guint code, const char *start)
{
  SvlPackedParser *parser = &self->parent;
  SvlBuilder *builder = parser->builder;
  const SvlShared *shared;
  gint64 number;
  SvlText text;

  switch (code) {
  case '0':
  case 'T':
  case 'F':
    return svl_packed_add (parser, code == '0' ? SVL_NODE_NULL : SVL_NODE_BOOLEAN, code, TRUE,
                           start, builder->cursor);
  case 'i':
    return svl_marshal_take_long (parser, &number) &&
           svl_packed_add (parser, SVL_NODE_NUMBER, code, TRUE, start, builder->cursor);
  case 'f':
    return svl_marshal_take_bytes (parser, &text) &&
           add_numbered (self, SVL_NODE_NUMBER, code, start);
  case '"':
  case 'c':
  case 'm':
  case 'M':
    return svl_marshal_take_bytes (parser, &text) &&
           add_numbered (self, SVL_NODE_STRING, tag_text (self, code, text), start);
  case '@':
    builder->cursor = start;
    return (shared = svl_marshal_take_link (self)) &&
           svl_sharing_add_use (parser, shared, start, builder->cursor);
  case ':':
  case ';':
    return parse_symbol (self, start);
  case 'l':
    return parse_bignum (self, start);
  case '/':
    return parse_regexp (self, start);
  case 'u':
    return parse_dump (self, start);
  default:
    return svl_packed_damage_type (parser, start);
  }
}

static inline gboolean
parse_value (SvlMarshalParser *self)
{
  SvlBuilder *builder = self->parent.builder;
  const char *start = builder->cursor++;
  guint code = (guchar) *start, encoding;
  gboolean is_read;
  SvlText text;

  self->parent.frame->n_left--;
  if (code == 'I' && start[1] == '"' &&
      (text = svl_marshal_read_bytes (start + 2, builder->limit)).data &&
      (encoding = svl_marshal_peek_encoding (self, text.data + text.length)))
    is_read = parse_encoded_string (self, text, encoding, start);
  else if (code == 'I' && start[1] == ':')
    is_read = parse_symbol (self, start);
  else if (code == '[' || code == '{' || code == 'o' || code == 'S' ||
           svl_marshal_get_part (code, 0))
    return parse_container (self, code, start);
  else
    is_read = parse_leaf (self, code, start);

  self->wrapped = 0;
  self->has_variables = FALSE;
  return is_read;
}

static inline gboolean
parse_key (SvlMarshalParser *self)
{
  SvlPackedParser *parser = &self->parent;
  const char *start = parser->builder->cursor;
  guint code = svl_packed_get_code (parser->frame->tag);
  gboolean is_hash = code == '{' || code == SVL_MARSHAL_ENTRIES, is_field;
  SvlMarshalSymbol *symbol;
  SvlName *name;

  if (is_hash && *start != ';' && *start != ':')
    return svl_packed_begin_key (parser);
  if (!(symbol = svl_marshal_take_symbol (self)))
    return FALSE;

  is_field = !is_hash && svl_text_has_prefix (symbol->text, "@");
  name = is_field ? &symbol->field : &symbol->key;
  if (G_UNLIKELY (*name == SVL_NO_NAME)) {
    g_autofree char *valid =
      g_utf8_make_valid (symbol->text.data + is_field, (gssize) symbol->text.length - is_field);

    *name = svl_names_intern (parser->builder->tree->names, svl_text (valid));
  }
  svl_packed_set_key (parser, start, *name, is_field ? SVL_KEY_STRING : SVL_KEY_SYMBOL);
  return TRUE;
}

static gboolean
parse_part (SvlMarshalParser *self)
{
  SvlPackedParser *parser = &self->parent;
  const char *start = parser->builder->cursor;
  guint code = svl_packed_get_code (parser->frame->tag);
  guint32 position = svl_marshal_get_part (code, 1) && parser->frame->n_left == 1;

  name_part (parser, svl_marshal_get_part (code, position), start);
  if (code != (position == 0 ? '}' : 'I'))
    return parse_value (self);

  parser->frame->n_left--;
  return open_counted (parser, code == 'I' ? SVL_MARSHAL_VARIABLES : SVL_MARSHAL_ENTRIES, start);
}

static gboolean
close_container (SvlMarshalParser *self)
{
  SvlPackedParser *parser = &self->parent;
  SvlBuilder *builder = parser->builder;
  guint32 own = parser->frame->own;

  if (own > 0) {
    get_shared (self, own - 1)->end = svl_builder_offset (builder, builder->cursor);
    if (svl_packed_get_code (parser->frame->tag) == 'I' &&
        get_shared (self, own - 1)->number == UNNUMBERED &&
        !svl_marshal_number (self, own - 1, builder->cursor - 1))
      return FALSE;
  }
  return svl_packed_close (parser, builder->cursor);
}

/* The magic number belongs to a document's span, as a key would. */
static gboolean
take_magic (SvlMarshalParser *self)
{
  SvlBuilder *builder = self->parent.builder;
  SvlText magic = svl_bytes_slice (svl_text_between (builder->cursor, builder->limit), 0,
                                   strlen (SVL_MARSHAL_MAGIC));

  self->symbols.length = self->objects.length = 0;
  builder->cursor += magic.length;
  svl_packed_set_key (&self->parent, magic.data, SVL_NO_NAME, SVL_KEY_STRING);
  return svl_sharing_mark (&self->parent, SVL_MARK_RESTART, 0, magic);
}

static gboolean
next_document (SvlMarshalParser *self)
{
  SvlBuilder *builder = self->parent.builder;
  gsize length = MIN ((gsize) (builder->limit - builder->cursor), strlen (SVL_MARSHAL_MAGIC));
  gboolean has_magic = memcmp (builder->cursor, SVL_MARSHAL_MAGIC, length) == 0;

  return svl_packed_next_document (&self->parent, has_magic) &&
         (has_magic ? take_magic (self) : svl_builder_disown (builder));
}

static inline gboolean
parse_next (SvlMarshalParser *self)
{
  SvlPackedParser *parser = &self->parent;
  const SvlPackedFrame *frame = parser->frame;

  if (frame->n_left == 0)
    return frame->role == SVL_FRAME_CONTAINER ? close_container (self)
           : frame->role == SVL_FRAME_KEY     ? svl_packed_end_key (parser)
                                              : next_document (self);
  if (G_UNLIKELY (frame->tag & SVL_PACKED_FIXED))
    return parse_part (self);
  return (!svl_packed_needs_key (parser) || parse_key (self)) && parse_value (self);
}

gboolean
svl_marshal_parse (gpointer state, const char *stop)
{
  SvlPackedParser *parser = state;
  SvlBuilder *builder = parser->builder;
  guint code = svl_packed_get_code (parser->fragment_tag);

  svl_sharing_ensure (builder->tree);
  if (code == SVL_MARSHAL_FLOAT64 || code == SVL_MARSHAL_INT32) {
    builder->cursor = builder->limit;
    return svl_packed_add (parser, SVL_NODE_NUMBER, code, TRUE, builder->text, builder->limit) &&
           svl_packed_next_document (parser, FALSE);
  }

  if (builder->cursor == builder->text && svl_packed_is_documents (parser->frame->tag) &&
      !take_magic (state))
    return FALSE;

  while (builder->cursor < stop)
    if (!parse_next (state))
      return FALSE;
  return TRUE;
}
