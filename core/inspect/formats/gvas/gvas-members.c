/* Parsing the tagged members of a struct, and trying the readings of each. */

#include <glib/gi18n-lib.h>

#include "inspect/formats/gvas/gvas-parser.h"

/* Fewer zeros than this before a cut are likelier to be values. */
#define SHORTEST_LOST_END 32

#define RETRIES_PER_BYTE 8
#define LEAST_BYTES_TO_RETRY (1 << 20)

/* A name nearly always has the type that it had last time. */
typedef struct {
  SvlText type;
  SvlText extras;
  SvlGvasType *declared;
} LastTag;

typedef struct {
  SvlName name;
  LastTag outer;
  LastTag inner; /* An old array of structs repeats its name in a second tag. */

  SvlGvasTag tag; /* The last that had this name, */
  SvlText bytes;  /* all of its bytes, */
  SvlName next;   /* and the stored name of the tag that came after it. */
} KnownName;

void
svl_gvas_members_init (SvlGvasParser *parser)
{
  parser->members = g_array_new (FALSE, FALSE, sizeof (SvlGvasMember));
  parser->known_names = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (KnownName)), 1);
  parser->bytes_to_retry = LEAST_BYTES_TO_RETRY +
                           RETRIES_PER_BYTE * (guint64) parser->builder->tree->text.length;
}

static SvlName
make_name (SvlGvasParser *parser, const SvlGvasTag *tag, guint32 index)
{
  GString *name = g_string_truncate (parser->scratch, 0);

  svl_gvas_decode_string (tag->name, name);
  g_string_truncate (name, svl_gvas_shorten_name (svl_text_of_string (name)));
  if (index > 0)
    g_string_append_printf (name, "[%u]", index);
  return svl_names_intern (parser->builder->tree->names, svl_text_of_string (name));
}

static inline KnownName *
get_known_name (const SvlGvasParser *parser, SvlName id)
{
  return &g_array_index (parser->known_names, KnownName, id);
}

static inline SvlGvasType *
get_declared (SvlGvasParser *parser, const SvlGvasTag *tag, LastTag *last)
{
  if (G_UNLIKELY (!svl_text_equal (last->type, tag->type) ||
                  last->extras.length != tag->extras.length ||
                  (tag->extras.length > 0 && !svl_text_equal (last->extras, tag->extras))))
    *last = (LastTag){ tag->type, tag->extras,
                       svl_gvas_tag_get_type (tag, &parser->data->dialect, &parser->data->types) };
  return last->declared;
}

/* Reads a tag, and makes its name the last one. */
static gboolean
learn_tag (SvlGvasParser *parser)
{
  KnownName *known;
  SvlGvasTag tag;
  SvlName id;

  if (!svl_gvas_read_tag (&parser->in, &parser->data->dialect, &tag))
    return FALSE;

  id = svl_names_intern (parser->data->stored_names, tag.name);
  if (G_UNLIKELY (id >= parser->known_names->len)) {
    g_array_set_size (parser->known_names, id + 1);
    get_known_name (parser, id)->name = make_name (parser, &tag, 0);
  }

  known = get_known_name (parser, id);
  known->tag = tag;
  known->bytes = svl_text_between (tag.name.data, parser->in.at);
  get_declared (parser, &tag, &known->outer);
  parser->last_name = get_known_name (parser, parser->last_name)->next = id;
  return TRUE;
}

/* The same without reading it, if it is the very tag that followed the last name before. In a list
 * of structs most are. */
static inline gboolean
recognise_tag (SvlGvasParser *parser)
{
  SvlName id = get_known_name (parser, parser->last_name)->next;
  SvlText bytes = get_known_name (parser, id)->bytes;

  if (id == SVL_NO_NAME || bytes.length > svl_reader_get_left (&parser->in) ||
      memcmp (parser->in.at, bytes.data, bytes.length) != 0)
    return FALSE;

  parser->in.at += bytes.length;
  parser->last_name = id;
  return TRUE;
}

/* The type that the second tag of an old array of structs gives it. */
static SvlGvasType *
refine_array (SvlGvasParser *parser, SvlGvasType *array, KnownName *known)
{
  SvlReader in = parser->in;
  SvlGvasType *item;
  SvlGvasTag tag;

  svl_reader_take_u32 (&in);
  if (!svl_gvas_read_tag (&in, &parser->data->dialect, &tag))
    return array;

  item = get_declared (parser, &tag, &known->inner);
  if (!svl_gvas_type_is (item, "Struct"))
    return array;
  if (!item->array)
    item->array = svl_gvas_types_compose (&parser->data->types, array->property, item->name, NULL);
  return item->array;
}

/* Most members are a number or a string, which needs nothing kept for another reading. */
static inline gboolean
is_plain (SvlGvasParser *parser, const SvlGvasType *type, const SvlGvasTag *tag)
{
  SvlReader in = parser->in;

  if (type->kind > SVL_GVAS_GUID || tag->size > svl_reader_get_left (&in))
    return FALSE;
  if (type->kind != SVL_GVAS_BOOL)
    svl_gvas_skip_leaf (&in, type, &parser->data->dialect);
  if (in.status != SVL_READ_OK || in.at != parser->in.at + tag->size)
    return FALSE;

  parser->in.at = in.at;
  return TRUE;
}

static gboolean
is_cut (const SvlGvasParser *parser)
{
  return parser->members->len == 0 || svl_gvas_get_last (parser->members, SvlGvasMember)->is_cut;
}

/* Its tag lies from @start to the reader, and has the same bytes as that of the last name. */
static gboolean
begin_member (SvlGvasParser *parser, const char *start)
{
  KnownName *known = get_known_name (parser, parser->last_name);
  const SvlGvasTag *tag = &known->tag;
  SvlGvasType *type = known->outer.declared;
  SvlName name = tag->index > 0 ? make_name (parser, tag, tag->index) : known->name;
  const char *payload = parser->in.at, *truth = start + (tag->truth_at - tag->name.data);
  SvlGvasMember *member;

  svl_gvas_get_last (parser->frames, SvlGvasFrame)->is_trusted = type->kind != SVL_GVAS_UNKNOWN;
  if (is_plain (parser, type, tag))
    return svl_gvas_add_leaf (parser, type, name, start,
                              type->kind == SVL_GVAS_BOOL ? truth : payload, SVL_GVAS_TAG_MEMBER);

  if (!svl_reader_expect (&parser->in,
                          tag->size <= svl_reader_get_left (&parser->in) || is_cut (parser)))
    return FALSE;

  g_array_set_size (parser->members, parser->members->len + 1);
  member = svl_gvas_get_last (parser->members, SvlGvasMember);
  *member = (SvlGvasMember){ type,
                             name,
                             start,
                             payload,
                             parser->in.end,
                             svl_builder_mark (parser->builder),
                             parser->frames->len,
                             .is_cut = tag->size > svl_reader_get_left (&parser->in) };
  if (!member->is_cut)
    parser->in.end = payload + tag->size;
  if (svl_gvas_has_inner_tag (type, &parser->data->dialect))
    member->declared = refine_array (parser, type, known);

  return svl_reader_expect (&parser->in, type->kind != SVL_GVAS_BOOL) &&
         svl_gvas_begin_value (parser, member->declared, name, start, SVL_GVAS_TAG_MEMBER);
}

gboolean
svl_gvas_end_member (SvlGvasParser *parser)
{
  const SvlGvasMember *member = svl_gvas_get_last (parser->members, SvlGvasMember);

  if (!svl_reader_expect (&parser->in, parser->in.at == parser->in.end && !member->is_cut))
    return FALSE;

  if (member->needs_era)
    parser->data->dialect.is_era_a_guess = FALSE;
  parser->in.end = member->outer_end;
  parser->members->len--;
  return TRUE;
}

static gboolean
add_trailer (SvlGvasParser *parser, const char *start, const char *content)
{
  parser->in.at = parser->in.end;
  return svl_gvas_add_leaf (
    parser, svl_gvas_types_get (&parser->data->types, "trailer"),
    svl_names_intern (parser->builder->tree->names, svl_text (SVL_GVAS_TRAILER_NAME)), start,
    content, SVL_GVAS_TAG_TRAILER);
}

/* The engine ends an object with a word of zeros, which is no trailer. */
static gboolean
close_root (SvlGvasParser *parser, const char *none)
{
  SvlBuilder *builder = parser->builder;
  SvlText rest = svl_text_between (parser->in.at, builder->limit);
  gsize n_zeros = svl_bytes_get_le (rest, 0, 4) == 0 ? MIN (rest.length, 4) : 0;

  parser->data->length =
    svl_gvas_find_length (svl_buffer_get_text (&builder->tree->text), &parser->header, rest.data);
  parser->in.at = parser->in.end = builder->limit;
  return (rest.length == n_zeros || add_trailer (parser, none, rest.data + n_zeros)) &&
         svl_gvas_close_container (parser);
}

gboolean
svl_gvas_parse_member (SvlGvasParser *parser)
{
  const SvlGvasFrame *frame = svl_gvas_get_last (parser->frames, SvlGvasFrame);
  const char *start = parser->in.at;

  if (recognise_tag (parser) || learn_tag (parser))
    return begin_member (parser, start);

  if (parser->in.status != SVL_READ_OK) {
    parser->is_garbled = frame->is_trusted && parser->in.status == SVL_READ_WRONG;
    parser->in.at = start;
    return FALSE;
  }
  if (parser->frames->len == 1)
    return close_root (parser, start);
  if (frame->is_member && parser->in.at < parser->in.end && !is_cut (parser) &&
      !add_trailer (parser, start, parser->in.at))
    return FALSE;
  return svl_gvas_close_container (parser);
}

static void
swap_era (SvlGvasParser *parser, SvlGvasMember *member)
{
  SvlGvasDialect *dialect = &parser->data->dialect;

  dialect->has_packages = dialect->has_wide_reals = !dialect->has_wide_reals;
  member->is_other_era = !member->is_other_era;
}

/* In a member that is cut, only tags can show that a guess is right. */
static SvlGvasType *
choose_next_reading (SvlGvasParser *parser, SvlGvasMember *member)
{
  SvlGvasType *type;

  if (parser->data->dialect.is_era_a_guess && member->needs_era && member->reading == 0) {
    swap_era (parser, member);
    if (member->is_other_era)
      return member->declared;
  }

  do
    type = svl_gvas_types_get_reading (&parser->data->types, member->declared, ++member->reading);
  while (type && member->is_cut && !(type->value && type->value->kind == SVL_GVAS_PROPERTIES));
  return type;
}

static gboolean
add_opaque (SvlGvasParser *parser, const SvlGvasMember *member)
{
  parser->in.at = parser->in.end;
  return svl_gvas_add_leaf (parser,
                            svl_gvas_types_compose (&parser->data->types, svl_text ("Opaque"),
                                                    member->declared->name, NULL),
                            member->name, member->start, member->payload, SVL_GVAS_TAG_MEMBER) &&
         svl_gvas_end_member (parser);
}

static gboolean
fail_damaged (SvlGvasParser *parser, gboolean is_short)
{
  SvlBuilder *builder = parser->builder;
  const char *end = builder->limit - parser->in.end >= SHORTEST_LOST_END ? parser->in.end
                                                                         : builder->limit;

  if (parser->header.first_tag)
    parser->data->length =
      svl_gvas_find_length (svl_buffer_get_text (&builder->tree->text), &parser->header, NULL);
  return svl_builder_damage (builder, is_short ? end : parser->in.at,
                             _ ("What follows is not the tag of a property."));
}

gboolean
svl_gvas_recover (SvlGvasParser *parser)
{
  while (!parser->builder->error) {
    gboolean is_short = parser->in.status == SVL_READ_SHORT && is_cut (parser);
    SvlGvasMember *member;
    SvlGvasType *type;

    if (is_short || parser->is_garbled || parser->members->len == 0)
      return fail_damaged (parser, is_short);

    member = svl_gvas_get_last (parser->members, SvlGvasMember);
    parser->bytes_to_retry -=
      MIN (parser->bytes_to_retry, (gsize) (parser->in.at - member->payload));
    type = parser->bytes_to_retry > 0 ? choose_next_reading (parser, member) : NULL;

    svl_builder_rewind (parser->builder, member->mark);
    parser->frames->len = member->n_frames;
    parser->in = (SvlReader){ member->payload, parser->in.end };
    member->needs_era = FALSE;
    if (!type)
      return member->is_cut ? fail_damaged (parser, TRUE) : add_opaque (parser, member);
    if (svl_gvas_begin_value (parser, type, member->name, member->start, SVL_GVAS_TAG_MEMBER))
      return TRUE;
  }
  return FALSE;
}
