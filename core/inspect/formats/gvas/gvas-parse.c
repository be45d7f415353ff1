/* Parsing values by their types. */

#include <glib/gi18n-lib.h>
#include <math.h>

#include "inspect/formats/gvas/gvas-parser.h"

/* With less than this after the header and no tag in it, the save is cut rather than the game's
 * own. */
#define SHORTEST_OWN_BODY 256

/* Other bytes seldom read as a float within these. */
#define SMALLEST_LIKELY 1e-20
#define LARGEST_LIKELY 1e12

static inline gboolean
is_ascii (SvlText units)
{
  char all = 0;

  for (gsize i = 0; i < units.length; i++)
    all |= units.data[i];
  return !(all & 0x80) && (units.length == 0 || (gint32) svl_get_u32 (units.data - 4) > 0);
}

/* The id for the tag of a Text whose head ends at @content. */
static guint32
note_flags (SvlGvasParser *parser, SvlGvasType *type, const char *content, gboolean has_string)
{
  guint32 flags = svl_get_u32 (content - SVL_GVAS_TEXT_HEAD);

  if (flags == svl_gvas_get_usual_text_flags (has_string))
    return type->id;

  g_string_printf (parser->scratch, SVL_GVAS_NOTE_FLAGS "%u", flags);
  return svl_gvas_types_add_note (&parser->data->types, type, parser->scratch->str)->id;
}

/* Reads the keys that a map or a set lacks of its default, and returns the id for its tag. */
static guint32
note_removed (SvlGvasParser *parser, SvlGvasType *type)
{
  SvlReader *in = &parser->in;
  const char *start = in->at;
  guint32 count = svl_reader_take_u32 (in);

  for (guint32 i = 0; i < count && in->status == SVL_READ_OK; i++)
    svl_gvas_skip_leaf (in, type->key ? type->key : type->item, &parser->data->dialect);
  if (count == 0 || in->status != SVL_READ_OK)
    return type->id;

  svl_append_hex (g_string_assign (parser->scratch, SVL_GVAS_NOTE_REMOVED),
                  svl_text_between (start, in->at));
  return svl_gvas_types_add_note (&parser->data->types, type, parser->scratch->str)->id;
}

gboolean
svl_gvas_add_leaf (SvlGvasParser *parser,
                   const SvlGvasType *type,
                   SvlName name,
                   const char *start,
                   const char *content,
                   guint32 role)
{
  SvlSpan *span = svl_builder_add (parser->builder, svl_gvas_type_get_node_kind (type), name, start,
                                   content, parser->in.at);
  guint32 id = type->id;
  SvlText raw;

  if (!span)
    return FALSE;

  span->escaped = TRUE;
  if (type->kind == SVL_GVAS_STRING || type->kind == SVL_GVAS_TEXT) {
    raw = svl_gvas_get_raw (type, svl_text_between (content, parser->in.at));
    span->escaped = !is_ascii (raw);
    if (type->kind == SVL_GVAS_TEXT)
      id = note_flags (parser, type->plain, content, raw.length > 0);
  }
  return svl_builder_tag (parser->builder,
                          id | role | (svl_gvas_type_holds_bytes (type) ? SVL_TAG_BYTES : 0));
}

static gboolean
is_likely_float (SvlNumberType type, const char *bytes)
{
  guint64 bits = svl_get_uint (bytes, svl_number_type_get_width (type), SVL_LITTLE_ENDIAN);
  guint32 narrow = (guint32) bits;
  float single;
  double real;

  memcpy (&single, &narrow, sizeof single);
  memcpy (&real, &bits, sizeof real);
  real = fabs (type == SVL_NUMBER_FLOAT32 ? single : real);
  return real == 0 || (real > SMALLEST_LIKELY && real < LARGEST_LIKELY);
}

static inline gboolean
is_in_guessed_struct (const SvlGvasParser *parser)
{
  return parser->members->len > 0 &&
         svl_gvas_get_last (parser->members, SvlGvasMember)->reading > 0 &&
         svl_gvas_get_last (parser->frames, SvlGvasFrame)->type->detail.length > 0;
}

static inline void
note_era (SvlGvasParser *parser)
{
  if (G_UNLIKELY (parser->data->dialect.is_era_a_guess) && parser->members->len > 0)
    svl_gvas_get_last (parser->members, SvlGvasMember)->needs_era = TRUE;
}

/* Reads what says which type a value has. NULL if that is not known. */
static inline SvlGvasType *
resolve (SvlGvasParser *parser, SvlGvasType *type)
{
  SvlGvasTypes *types = &parser->data->types;
  gboolean is_wide = parser->data->dialect.has_wide_reals;
  SvlReader *in = &parser->in;
  guint history;

  if (type->kind == SVL_GVAS_REAL) {
    note_era (parser);
    if (G_UNLIKELY (!parser->reals[is_wide]))
      parser->reals[is_wide] = svl_gvas_types_get (types, is_wide ? "float64" : "float32");
    return parser->reals[is_wide];
  }
  if ((type->traits & SVL_GVAS_SIZED) && svl_reader_get_left (in) >= 4 && !svl_get_u32 (in->at))
    return svl_gvas_types_get (types, "NoInstance");

  if (type->kind == SVL_GVAS_ARGUMENT)
    type = svl_gvas_types_get_argument (types, svl_reader_take_u8 (in),
                                        (type->traits & SVL_GVAS_NARROW) && !is_wide);
  if (!type || type->kind != SVL_GVAS_TEXT)
    return type;

  svl_reader_take_u32 (in);
  history = svl_reader_take_u8 (in);
  return history == SVL_GVAS_NO_HISTORY ? type : svl_gvas_types_get_text (types, history);
}

/* Reads up to the first child, and returns the id for the tag. */
static guint32
read_head (SvlGvasParser *parser, SvlGvasFrame *frame)
{
  const SvlGvasDialect *dialect = &parser->data->dialect;
  SvlGvasType *type = frame->type;
  SvlReader *in = &parser->in;
  guint32 id = type->id;

  if (type->history >= 0)
    id = note_flags (parser, type, in->at, FALSE);
  if (type->traits & SVL_GVAS_LISTS_REMOVED)
    id = note_removed (parser, type);
  if (type->traits & SVL_GVAS_SOFT_PATH)
    note_era (parser);

  if (type->kind == SVL_GVAS_RECORD) {
    frame->next = svl_gvas_get_first_field (type, dialect);
    frame->count = type->n_fields;
  } else if (type->kind != SVL_GVAS_PROPERTIES || (type->traits & SVL_GVAS_SIZED)) {
    frame->count = svl_reader_take_u32 (in);
  }
  if (frame->is_member && svl_gvas_has_inner_tag (type, dialect))
    svl_reader_expect (in, svl_gvas_read_tag (in, dialect, &(SvlGvasTag){ 0 }));
  return id;
}

static gboolean
open_container (SvlGvasParser *parser,
                const SvlGvasFrame *frame,
                SvlName name,
                const char *start,
                guint32 tag)
{
  g_array_append_vals (parser->frames, frame, 1);
  return svl_builder_open (parser->builder, svl_gvas_type_get_node_kind (frame->type), name, start,
                           parser->in.at) &&
         svl_builder_tag (parser->builder, tag);
}

gboolean
svl_gvas_begin_value (SvlGvasParser *parser,
                      SvlGvasType *type,
                      SvlName name,
                      const char *start,
                      guint32 role)
{
  SvlGvasFrame frame = { resolve (parser, type), .is_member = role == SVL_GVAS_TAG_MEMBER };
  SvlReader *in = &parser->in;
  const char *content = in->at;

  if (!svl_reader_expect (in, frame.type != NULL))
    return FALSE;

  type = frame.type;
  if (type->kind >= SVL_GVAS_PROPERTIES) {
    guint32 id = read_head (parser, &frame);

    return in->status == SVL_READ_OK && open_container (parser, &frame, name, start, id | role);
  }

  svl_gvas_skip_leaf (in, type, &parser->data->dialect);
  if (type->number >= SVL_NUMBER_FLOAT32 && in->status == SVL_READ_OK &&
      is_in_guessed_struct (parser))
    svl_reader_expect (in, is_likely_float (type->number, content));
  return in->status == SVL_READ_OK &&
         svl_gvas_add_leaf (parser, type, name, start, content, role) &&
         (!frame.is_member || svl_gvas_end_member (parser));
}

gboolean
svl_gvas_close_container (SvlGvasParser *parser)
{
  const SvlGvasFrame *frame = svl_gvas_get_last (parser->frames, SvlGvasFrame);
  const SvlSpan *span = svl_builder_close (parser->builder, parser->in.at);

  parser->frames->len--;
  if (frame->type->traits & SVL_GVAS_SIZED)
    return svl_reader_expect (&parser->in, span->end - span->content == frame->count);
  return !frame->is_member || svl_gvas_end_member (parser);
}

static gboolean
parse_entry (SvlGvasParser *parser, const SvlGvasType *map)
{
  const char *start = parser->in.at;
  SvlText name;

  svl_gvas_skip_leaf (&parser->in, map->key, &parser->data->dialect);
  if (parser->in.status != SVL_READ_OK)
    return FALSE;

  name = svl_gvas_get_raw (map->key, svl_text_between (start, parser->in.at));
  if (map->key->kind != SVL_GVAS_STRING || !is_ascii (name)) {
    svl_gvas_decode_raw (map->key, name, g_string_truncate (parser->scratch, 0));
    name = svl_text_of_string (parser->scratch);
  }
  return svl_gvas_begin_value (parser, map->item,
                               svl_names_intern (parser->builder->tree->names, name), start, 0);
}

static gboolean
parse_next (SvlGvasParser *parser)
{
  SvlGvasFrame *frame = svl_gvas_get_last (parser->frames, SvlGvasFrame);
  SvlGvasType *type = frame->type;
  SvlGvasField *field;

  if (type->kind == SVL_GVAS_PROPERTIES)
    return svl_gvas_parse_member (parser);
  if (frame->next++ == frame->count)
    return svl_gvas_close_container (parser);
  if (type->kind == SVL_GVAS_MAP)
    return parse_entry (parser, type);
  if (type->kind == SVL_GVAS_LIST)
    return svl_gvas_begin_value (parser, type->item, SVL_NO_NAME, parser->in.at, 0);

  field = &type->fields[frame->next - 1];
  if (G_UNLIKELY (field->name_id == SVL_NO_NAME))
    field->name_id = svl_names_intern (parser->builder->tree->names, field->name);
  return svl_gvas_begin_value (parser, field->type, field->name_id, parser->in.at, 0);
}

/* For a game that writes its data in its own way, without tags. */
static gboolean
add_own_body (SvlGvasParser *parser)
{
  svl_builder_warn (parser->builder, _ ("The game writes no names or types after Unreal’s header, "
                                        "so its data can only be shown as bytes."));
  parser->in.at = parser->in.end = parser->builder->limit;
  if (svl_gvas_add_leaf (
        parser, svl_gvas_types_get (&parser->data->types, "trailer"),
        svl_names_intern (parser->builder->tree->names, svl_text (SVL_GVAS_OWN_BODY_NAME)),
        parser->header.end, parser->header.end, SVL_GVAS_TAG_TRAILER))
    svl_gvas_close_container (parser);
  return FALSE;
}

static gboolean
open_root (SvlGvasParser *parser)
{
  SvlBuilder *builder = parser->builder;
  SvlText content = svl_text_between (builder->text, builder->limit);
  SvlGvasHeader *header = &parser->header;
  gboolean has_header = builder->tree->format == &svl_gvas_format;
  SvlReadStatus status = svl_gvas_read_header (content, has_header, header);
  /* No payload reaches past the last None, so zeros from there on are a lost end. */
  const char *end = MIN (content.data + svl_text_strip_nuls (content).length + 1, builder->limit);
  SvlGvasFrame frame = { .is_trusted = TRUE };

  if (status == SVL_READ_WRONG || (!has_header && !header->first_tag))
    return svl_builder_disown (builder);
  if (status == SVL_READ_SHORT || (!header->first_tag && end - header->end < SHORTEST_OWN_BODY))
    return svl_builder_damage (builder, builder->limit, NULL);

  parser->data->dialect = header->dialect;
  parser->in = (SvlReader){ header->first_tag ? header->first_tag : header->end, end };
  svl_gvas_decode_string (header->class_name, parser->scratch);
  frame.type = svl_gvas_types_get_declared (&parser->data->types, svl_text ("Struct"),
                                            svl_text_of_string (parser->scratch));
  if (frame.type->kind != SVL_GVAS_PROPERTIES)
    frame.type = svl_gvas_types_get (&parser->data->types, "Struct");
  return open_container (parser, &frame, SVL_NO_NAME, builder->text,
                         frame.type->id | SVL_GVAS_TAG_ROOT) &&
         (header->first_tag || add_own_body (parser));
}

gboolean
svl_gvas_parser_parse (gpointer state, const char *stop)
{
  SvlGvasParser *parser = state;

  if (parser->frames->len == 0 && !open_root (parser))
    return FALSE;

  while (parser->in.at < stop)
    if ((!parse_next (parser) && !svl_gvas_recover (parser)) || parser->frames->len == 0)
      return FALSE;
  parser->builder->cursor = parser->in.at;
  return TRUE;
}

static void
free_data (gpointer data)
{
  svl_gvas_types_clear (&((SvlGvasData *) data)->types);
  svl_names_free (((SvlGvasData *) data)->stored_names);
  g_free (data);
}

gpointer
svl_gvas_parser_new (SvlBuilder *builder)
{
  SvlGvasParser *parser = g_new0 (SvlGvasParser, 1);

  parser->builder = builder;
  parser->frames = g_array_new (FALSE, FALSE, sizeof (SvlGvasFrame));
  parser->scratch = g_string_new (NULL);
  svl_gvas_members_init (parser);

  builder->tree->data = parser->data = g_new0 (SvlGvasData, 1);
  builder->tree->free_data = free_data;
  parser->data->stored_names = svl_names_new ();
  svl_gvas_types_init (&parser->data->types);
  return parser;
}

void
svl_gvas_parser_free (gpointer state)
{
  SvlGvasParser *parser = state;

  g_array_unref (parser->frames);
  g_array_unref (parser->members);
  g_array_unref (parser->known_names);
  g_string_free (parser->scratch, TRUE);
  g_free (parser);
}

SvlTree *
svl_gvas_parse_fragment (const SvlDocument *document,
                         SvlNode parent,
                         SvlText stored,
                         guint32 tag,
                         GError **error)
{
  const SvlTree *whole = svl_node_get_whole_tree (document, parent);
  g_auto (SvlBuffer) content = { 0 };
  g_auto (SvlBuilder) builder = { 0 };
  SvlGvasParser *parser;
  SvlGvasFrame frame = { .count = G_MAXUINT32 };
  gboolean goes_on;

  if (!svl_buffer_append (&content, stored, error) ||
      !svl_builder_init (&builder, whole->format, &content, error))
    return NULL;

  parser = svl_gvas_parser_new (&builder);
  parser->in = (SvlReader){ builder.text, builder.limit };
  parser->data->dialect = *svl_gvas_get_dialect (whole);
  parser->data->dialect.is_era_a_guess = FALSE;
  frame.type =
    svl_gvas_types_get (&parser->data->types, svl_gvas_get_node_type (document, parent)->name);
  frame.next = frame.type->kind == SVL_GVAS_RECORD ? tag : 0;

  goes_on = open_container (parser, &frame, SVL_NO_NAME, builder.text, frame.type->id);
  while (goes_on)
    goes_on = (parse_next (parser) || svl_gvas_recover (parser)) && builder.depth > 1;
  if (builder.depth == 1)
    svl_builder_close (&builder, builder.limit);
  svl_gvas_parser_free (parser);
  return svl_builder_finish_fragment (&builder, 0, stored.length, error);
}
