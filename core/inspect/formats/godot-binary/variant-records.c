/* The files of store_var() and var_to_bytes(). They have no magic and do not say which version
 * wrote them, and a game may write anything else between its records. */

#include <glib/gi18n-lib.h>

#include "inspect/formats/godot-binary/variant-parser.h"
#include "inspect/formats/read-back.h"

#define LONGEST_FIRST_GAP 256
#define FIRST_CONTAINER_OF_3 18
#define LAST_CONTAINER_OF_3 19

static gboolean
is_word (guint32 word)
{
  return (word & 0xFFF0FF00) == 0 && (word & 0xFF) <= SVL_VARIANT_LAST_CODE;
}

/* A Transform3D or a Projection of Godot 4 is seldom stored alone. */
static SvlVariantCoding
guess_version (guint32 word)
{
  return word >= FIRST_CONTAINER_OF_3 && word <= LAST_CONTAINER_OF_3 ? SVL_VARIANT_VERSION_3
                                                                     : SVL_VARIANT_VERSION_4;
}

static gboolean
has_children (SvlVariantCoding coding, guint32 word)
{
  SvlVariantType type = svl_variant_get_types_by_code (coding)[word & 0xFF];

  return svl_variant_type_is_container (type) && type < SVL_VARIANT_N_TYPES &&
         !svl_variant_type_is_vector (type) &&
         !(type == SVL_VARIANT_OBJECT && (word & SVL_VARIANT_FLAG_WIDE));
}

static gboolean
may_start_record (SvlText bytes)
{
  guint32 length = bytes.length >= 8 ? svl_get_u32 (bytes.data) : 0;

  return length >= 4 && length % 4 == 0 && length <= SVL_DEFAULT_MAX_SIZE &&
         is_word (svl_get_u32 (bytes.data + 4));
}

static gboolean
starts_container (SvlText bytes)
{
  guint32 word = svl_bytes_get_le (bytes, 4, 4);

  return may_start_record (bytes) && has_children (guess_version (word), word) &&
         svl_bytes_get_le (bytes, 8, 4) <= svl_get_u32 (bytes.data) / 4;
}

/* One record after a header is left to the search for envelopes, which keeps checksums right. */
SvlMatch
svl_variant_probe_records (SvlText content)
{
  if (may_start_record (content))
    return starts_container (content) ? SVL_MATCH_LIKELY : SVL_MATCH_POSSIBLE;

  for (gsize start = 1; start < MIN (content.length, LONGEST_FIRST_GAP); start++) {
    SvlText rest = svl_bytes_from (content, start);

    if (starts_container (rest))
      return svl_get_u32 (rest.data) < rest.length - 4 ? SVL_MATCH_POSSIBLE : SVL_MATCH_NO;
  }
  return SVL_MATCH_NO;
}

SvlMatch
svl_variant_probe_lone (SvlText content)
{
  guint32 word = svl_bytes_get_le (content, 0, 4);

  if (content.length < 8 || !is_word (word) || !has_children (guess_version (word), word))
    return SVL_MATCH_NO;
  return content.length > 12 && (word > G_MAXUINT8 || is_word (svl_get_u32 (content.data + 8)))
           ? SVL_MATCH_LIKELY
           : SVL_MATCH_POSSIBLE;
}

gboolean
svl_variant_parse_lone (gpointer state, const char *stop)
{
  SvlVariantParser *parser = state;
  SvlBuilder *builder = parser->builder;
  gboolean is_well = TRUE;

  if (!parser->has_begun) {
    if (svl_variant_probe_lone (svl_text_between (builder->text, builder->limit)) == SVL_MATCH_NO)
      return svl_builder_disown (builder);

    parser->has_begun = TRUE;
    svl_variant_parser_set_coding (parser, guess_version (svl_get_u32 (builder->text)));
    is_well = svl_variant_begin_value (parser, SVL_NO_NAME, builder->text, 0);
  }

  while (is_well && parser->frames->len > 0 && parser->in.at < stop)
    is_well = svl_variant_parse_next (parser);
  builder->cursor = parser->in.at;

  if (is_well && parser->frames->len > 0)
    return TRUE;
  if (svl_tree_get_n_spans (builder->tree) < 3 && (!is_well || parser->in.at < builder->limit))
    return !builder->error && svl_builder_disown (builder);
  return (!is_well || parser->in.at < builder->limit) && svl_variant_fail (parser, TRUE);
}

/* Adds the bytes up to here that were no record. */
static gboolean
add_gap (SvlVariantParser *parser)
{
  SvlReader after = parser->in;

  if (!parser->gap)
    return TRUE;

  parser->in = (SvlReader){ parser->gap, after.at };
  if (!svl_variant_add_leaf (parser, SVL_VARIANT_RAW, SVL_NO_NAME, parser->gap, parser->gap))
    return FALSE;
  parser->in = after;
  return TRUE;
}

static gboolean
begin_record (SvlVariantParser *parser, gboolean is_opaque)
{
  SvlReader *in = &parser->in;
  const char *start = in->at;
  guint32 length;

  if (!add_gap (parser))
    return FALSE;

  length = svl_reader_take_u32 (in);
  parser->part.is_cut = length > svl_reader_get_left (in);
  if (!parser->part.is_cut)
    in->end = in->at + length;
  if (is_opaque)
    return svl_variant_add_leaf (parser, SVL_VARIANT_OPAQUE | SVL_VARIANT_TAG_RECORD, SVL_NO_NAME,
                                 start, in->at);
  return svl_variant_begin_value (parser, SVL_NO_NAME, start, SVL_VARIANT_TAG_RECORD);
}

static gboolean
end_record (SvlVariantParser *parser)
{
  SvlVariantPart *part = &parser->part;

  if (!svl_reader_expect (&parser->in, parser->in.at == parser->in.end && !part->is_cut))
    return FALSE;

  parser->is_version_known |= parser->met_telling_type;
  parser->has_evidence |= parser->in.at - part->start > 8 && !parser->met_new_type;
  parser->gap_bytes += parser->gap ? (gsize) (part->start - parser->gap) : 0;
  parser->gap = part->start = NULL;
  parser->in.end = parser->builder->limit;
  return TRUE;
}

static void
swap_version (SvlVariantParser *parser)
{
  svl_variant_parser_set_coding (parser, parser->data->coding == SVL_VARIANT_VERSION_3
                                           ? SVL_VARIANT_VERSION_4
                                           : SVL_VARIANT_VERSION_3);
}

/* Nothing says where such a value ends, and so where the next begins. */
static gboolean
refuse_new_type (SvlVariantParser *parser)
{
  return svl_builder_refuse (
    parser->builder, _ ("It has a type of value that Godot 3 and 4 are not known to write"));
}

/* Whether the record that has failed was surely one. */
static gboolean
has_begun_well (const SvlVariantParser *parser)
{
  const SvlVariantPart *part = &parser->part;
  guint32 word = svl_get_u32 (part->start + 4);
  guint32 n_read = svl_tree_get_n_spans (parser->builder->tree) - part->mark.n_spans;
  gboolean is_cut = part->is_cut && parser->in.status == SVL_READ_SHORT;

  if (!has_children (parser->data->coding, word))
    return is_cut && !parser->gap && parser->has_evidence && (word & 0xFF) > 0;
  if (parser->gap)
    return n_read > 3;
  return n_read > 1 || is_cut || part->n_frames == 0 || parser->met_new_type;
}

/* A record that began well is damaged, unless it met a type of a later version. Any other is first
 * tried as of the other version, and then taken for bytes of the game's own. */
static gboolean
recover (SvlVariantParser *parser)
{
  SvlVariantPart *part = &parser->part;

  if (parser->builder->error)
    return FALSE;

  if (has_begun_well (parser)) {
    if (!parser->met_new_type || part->is_cut)
      return svl_variant_fail (parser, part->is_cut);
    if (part->n_frames == 0)
      return refuse_new_type (parser);
    svl_variant_rewind_part (parser);
    return begin_record (parser, TRUE) && end_record (parser);
  }

  svl_variant_rewind_part (parser);
  if (!parser->is_version_known) {
    swap_version (parser);
    if ((part->is_second_try = !part->is_second_try))
      return begin_record (parser, FALSE) || recover (parser);
  }
  if (part->start == parser->builder->text)
    return svl_builder_disown (parser->builder);

  parser->gap = parser->gap ? parser->gap : part->start;
  parser->in.at++;
  part->start = NULL;
  return TRUE;
}

/* Among other bytes, a few small records may be chance. */
static gboolean
end_file (SvlVariantParser *parser)
{
  SvlBuilder *builder = parser->builder;

  parser->gap_bytes += parser->gap ? (gsize) (builder->limit - parser->gap) : 0;
  if (parser->gap_bytes > 0 &&
      (!parser->has_evidence ||
       (!parser->is_version_known && parser->gap_bytes > builder->tree->text.length / 2)))
    return svl_builder_disown (builder);

  if (parser->frames->len > 0 && add_gap (parser))
    svl_variant_close (parser);
  return FALSE;
}

/* A lone array, dictionary or object is the root itself. */
static gboolean
begin_file (SvlVariantParser *parser)
{
  SvlText content = svl_text_between (parser->in.at, parser->in.end);
  guint32 word = svl_bytes_get_le (content, 4, 4);

  parser->has_begun = TRUE;
  svl_variant_parser_set_coding (parser, guess_version (word));
  return (may_start_record (content) && svl_get_u32 (content.data) >= content.length - 4 &&
          has_children (parser->data->coding, word)) ||
         svl_variant_open (parser, SVL_VARIANT_RECORDS, 0, SVL_NO_NAME, content.data);
}

static gboolean
parse_next (SvlVariantParser *parser)
{
  SvlReader *in = &parser->in;

  if (parser->part.start)
    return (parser->frames->len > parser->part.n_frames ? svl_variant_parse_next (parser)
                                                        : end_record (parser)) ||
           recover (parser);
  if (in->at == in->end)
    return end_file (parser);

  if (may_start_record (svl_text_between (in->at, in->end))) {
    svl_variant_begin_part (parser);
    return begin_record (parser, FALSE) || recover (parser);
  }
  parser->gap = parser->gap ? parser->gap : in->at;
  in->at++;
  return TRUE;
}

gboolean
svl_variant_parse_records (gpointer state, const char *stop)
{
  SvlVariantParser *parser = state;

  if (!parser->has_begun && !begin_file (parser))
    return FALSE;

  while (parser->in.at < stop)
    if (!parse_next (parser))
      return FALSE;
  parser->builder->cursor = parser->in.at;
  return TRUE;
}

/* Only their looks tell records from other bytes, and one version from the other. */
gboolean
svl_variant_finish_records (const SvlDocument *document,
                            SvlNode root,
                            GString *content,
                            GError **error)
{
  return svl_find_misread_node (document, root, svl_text_of_string (content), TRUE) ==
           SVL_NO_NODE ||
         svl_fail_misread (error);
}
