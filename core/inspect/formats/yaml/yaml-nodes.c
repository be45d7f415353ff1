/* Makes spans of libyaml's events. Those say what there is and where a value ends, while dashes,
 * colons, anchors and tags are found by going on from the end of the value before. */

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "inspect/formats/text/line-layout.h"
#include "inspect/formats/yaml/yaml-parser.h"

/* libyaml's time grows with the square of the depth of brackets. */
#define DEEPEST_FLOW 200

#define MOST_DETAILS (1U << 26)

const YamlDetail svl_yaml_no_detail = { .target = SVL_NO_NODE };

static gboolean
fail_depth (YamlParser *parser)
{
  return svl_fail (&parser->builder->error, SVL_ERROR_LIMIT,
                   _ ("It is nested deeper than the limit of %u levels"), DEEPEST_FLOW);
}

static SvlName
intern (YamlParser *parser, SvlText text)
{
  return svl_builder_intern_type (parser->builder, text);
}

/* Reads the anchor and the tag that stand at the cursor, up to @count of them, as the next span's.
 */
void
svl_yaml_read_properties (YamlParser *parser, guint count)
{
  for (const char *p; count > 0 && *(p = svl_yaml_skip_blank (parser->cursor)) && strchr ("&!", *p);
       count--) {
    const char *end = svl_scan_to (p, SVL_CHAR_SPACE);

    if (parser->flow_depth > 0 && !g_str_has_prefix (p, "!<"))
      end = MIN (end, p + strcspn (p, ",]} \n"));
    parser->cursor = end;
    if (*p == '!') {
      parser->detail.type = intern (parser, svl_text_between (p, end));
    } else {
      guint32 offset = svl_builder_offset (parser->builder, end);

      g_array_append_val (parser->data->anchor_ends, offset);
      g_hash_table_insert (parser->data->anchors,
                           GUINT_TO_POINTER (intern (parser, svl_text_between (p + 1, end))),
                           GUINT_TO_POINTER (svl_tree_get_n_spans (parser->builder->tree)));
    }
  }
}

/* Finds where the next node starts, and goes past any dash. */
static inline void
begin_node (YamlParser *parser)
{
  const char *p;

  if (parser->start)
    return;

  p = svl_yaml_skip_blank (parser->cursor);
  if (parser->flow_depth > 0 && *p == ',')
    p = svl_yaml_skip_blank (p + 1);
  parser->start = p;
  parser->cursor = p + (parser->style == STYLE_BLOCK && !parser->is_in_mapping && *p == '-');
}

/* Tags the span that was just added, and gets ready for the next. */
static inline gboolean
end_node (YamlParser *parser, YamlStyle style)
{
  GArray *details = parser->data->details;
  guint32 tag = style;

  if (G_UNLIKELY (memcmp (&parser->detail, &svl_yaml_no_detail, sizeof svl_yaml_no_detail) != 0)) {
    if (details->len == MOST_DETAILS)
      return svl_builder_make_room (parser->builder, G_MAXUINT32);
    tag |= details->len << STYLE_BITS;
    g_array_append_val (details, parser->detail);
    parser->detail = svl_yaml_no_detail;
  }
  parser->start = NULL;
  parser->name = SVL_NO_NAME;
  return svl_builder_tag (parser->builder, tag);
}

/* @name ends at the cursor. Goes past any colon. */
static inline gboolean
end_key (YamlParser *parser, SvlText name)
{
  const char *colon = svl_yaml_skip_blank (parser->cursor);

  parser->name = svl_names_intern (parser->builder->tree->names, name);
  parser->has_colon = *colon == ':';
  parser->cursor = parser->has_colon ? colon + 1 : parser->cursor;
  return TRUE;
}

/* A key that is more than a scalar is named by its text, on one line. */
static gboolean
end_complex_key (YamlParser *parser)
{
  const char *p = parser->start + (svl_yaml_is_at_mark (parser->start, "?") ? 1 : 0);
  g_autoptr (GString) name = g_string_new (NULL);

  for (; p < parser->cursor; p++)
    if (!svl_is_space (*p))
      g_string_append_c (name, *p);
    else if (name->len > 0 && !svl_is_space (p[-1]))
      g_string_append_c (name, ' ');
  return end_key (parser, svl_text_of_string (name));
}

gboolean
svl_yaml_read_key (YamlParser *parser, const yaml_event_t *event)
{
  const char *end = svl_yaml_events_locate (&parser->events, event->end_mark);
  gboolean is_opening = event->type == YAML_MAPPING_START_EVENT ||
                        event->type == YAML_SEQUENCE_START_EVENT;
  gboolean is_closing = event->type == YAML_MAPPING_END_EVENT ||
                        event->type == YAML_SEQUENCE_END_EVENT;

  /* The end of a block has no text, and is marked where the next token is. */
  begin_node (parser);
  if (!is_closing || event->end_mark.index > event->start_mark.index)
    parser->cursor = MAX (end, parser->cursor);

  if (G_LIKELY (event->type == YAML_SCALAR_EVENT && parser->key_depth == 0))
    return end_key (
      parser, (SvlText){ (const char *) event->data.scalar.value, event->data.scalar.length });

  parser->key_depth = parser->key_depth + (guint) is_opening - (guint) is_closing;
  if (parser->key_depth > DEEPEST_FLOW)
    return fail_depth (parser);
  return parser->key_depth > 0 || end_complex_key (parser);
}

/* The empty lines after a block scalar are a part of it only if it keeps them. */
static const char *
find_block_end (const char *header, const char *end)
{
  const char *last = svl_scan_back (header, end);

  if (!memchr (header, '+', strspn (header, "|>+-123456789")))
    return MIN (svl_scan_past (last, SVL_CHAR_BLANK), end);

  while (end > last && svl_char_is (end[-1], SVL_CHAR_BLANK))
    end--;
  end -= end > last && end[-1] == '\n';
  return end - (end > last && end[-1] == '\r');
}

static inline gboolean
add_leaf (YamlParser *parser,
          SvlNodeKind kind,
          YamlStyle style,
          const char *content,
          const char *end)
{
  SvlSpan *span =
    svl_builder_add (parser->builder, kind, parser->name, parser->start, content, end);

  if (span)
    span->escaped = parser->detail.text != SVL_NO_NAME;
  parser->cursor = end;
  return span && end_node (parser, style);
}

static gboolean
add_empty (YamlParser *parser)
{
  const char *end = parser->cursor;

  if (parser->events.missing && svl_yaml_skip_blank (end) >= parser->events.end)
    return svl_builder_damage (parser->builder, parser->events.missing, NULL);
  if (parser->name != SVL_NO_NAME && !parser->has_colon)
    return add_leaf (parser, SVL_NODE_NULL, STYLE_ABSENT, end, end);

  end += *end == ' ' && svl_char_is (end[1], SVL_CHAR_BREAK);
  return add_leaf (parser, SVL_NODE_NULL, STYLE_PLAIN, end, end);
}

gboolean
svl_yaml_read_scalar (YamlParser *parser, const yaml_event_t *event)
{
  SvlText value = { (const char *) event->data.scalar.value, event->data.scalar.length };
  const char *tag = (const char *) event->data.scalar.tag;
  const char *content, *end;
  YamlStyle style;

  begin_node (parser);
  svl_yaml_read_properties (
    parser, svl_yaml_count_properties (event->data.scalar.anchor, event->data.scalar.tag));
  if (value.length == 0 && event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE)
    return add_empty (parser);

  content = svl_yaml_skip_blank (parser->cursor);
  end = svl_yaml_events_locate (&parser->events, event->end_mark);
  if (event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE)
    style = STYLE_PLAIN;
  else if (*content == '"' || *content == '\'')
    style = *content == '"' ? STYLE_DOUBLE_QUOTED : STYLE_SINGLE_QUOTED;
  else
    style = STYLE_BLOCK_SCALAR;

  if (G_UNLIKELY (end < content + (style == STYLE_PLAIN || style == STYLE_BLOCK_SCALAR ? 1 : 2)))
    return svl_builder_disown (parser->builder);
  if (style == STYLE_BLOCK_SCALAR)
    end = find_block_end (content, end);
  if (style == STYLE_PLAIN ? event->start_mark.line != event->end_mark.line
                           : style == STYLE_BLOCK_SCALAR ||
                               !svl_text_equal (value, svl_text_between (content + 1, end - 1)))
    parser->detail.text = intern (parser, value);

  return add_leaf (parser,
                   style == STYLE_PLAIN && g_strcmp0 (tag, YAML_STR_TAG) != 0
                     ? svl_yaml_get_plain_kind (value)
                     : SVL_NODE_STRING,
                   style, content, end);
}

gboolean
svl_yaml_read_alias (YamlParser *parser, const yaml_event_t *event)
{
  SvlName anchor = intern (parser, svl_text ((const char *) event->data.alias.anchor));
  const char *end = svl_yaml_events_locate (&parser->events, event->end_mark);
  gpointer target;

  begin_node (parser);
  if (g_hash_table_lookup_extended (parser->data->anchors, GUINT_TO_POINTER (anchor), NULL,
                                    &target))
    parser->detail.target = GPOINTER_TO_UINT (target);
  else
    parser->data->n_lost_aliases++;
  return add_leaf (parser, SVL_NODE_STRING, STYLE_ALIAS,
                   MIN (svl_yaml_skip_blank (parser->cursor), end), end);
}

gboolean
svl_yaml_open_collection (YamlParser *parser,
                          SvlNodeKind kind,
                          YamlStyle style,
                          const char *content)
{
  parser->style = style;
  parser->is_in_mapping = kind == SVL_NODE_OBJECT;
  parser->cursor = content + (style == STYLE_FLOW);
  if (style == STYLE_FLOW && ++parser->flow_depth > DEEPEST_FLOW)
    return fail_depth (parser);
  return svl_builder_open (parser->builder, kind, parser->name, parser->start, content) &&
         end_node (parser, style);
}

gboolean
svl_yaml_read_opening (YamlParser *parser,
                       const yaml_event_t *event,
                       SvlNodeKind kind,
                       gboolean is_flow,
                       guint n_properties)
{
  const char *first;

  begin_node (parser);
  svl_yaml_read_properties (parser, n_properties);
  first = svl_yaml_skip_blank (parser->cursor);
  if (parser->builder->depth == 0)
    parser->start = parser->cursor = first;

  /* A pair may start with a bracket too, which is then that of its key and lies past the event. */
  if (is_flow)
    return svl_yaml_open_collection (parser, kind,
                                     (*first == '[' || *first == '{') &&
                                         svl_yaml_events_locate (&parser->events, event->end_mark) >
                                           first
                                       ? STYLE_FLOW
                                       : STYLE_PAIR,
                                     first);
  return svl_yaml_open_collection (
    parser, kind, STYLE_BLOCK,
    svl_scan_past (parser->cursor, SVL_CHAR_BLANK) == first ? first : parser->cursor);
}

/* {fileID: N} refers to the document with that anchor, while a guid beside it leads to another
 * file.
 */
static void
note_file_id (SvlTree *tree, const SvlSpan *mapping)
{
  const SvlSpan *only = mapping + 1;
  guint32 index = (guint32) (only - svl_tree_get_spans (tree));
  guint32 *tags = (guint32 *) (void *) tree->tags.data;

  if (mapping->after == index + 1 && only->kind == SVL_NODE_NUMBER &&
      tree->text.data[only->content] != '0' &&
      svl_text_is (svl_names_get (tree->names, only->name), "fileID"))
    tags[index] = svl_yaml_restyle (tags[index], STYLE_FILE_ID);
}

gboolean
svl_yaml_close_collection (YamlParser *parser, const yaml_event_t *event)
{
  SvlBuilder *builder = parser->builder;
  YamlEvents *events = &parser->events;
  const SvlSpan *span;

  if (parser->style == STYLE_FLOW) {
    parser->cursor = MAX (svl_yaml_events_locate (events, event->end_mark), parser->cursor);
    parser->flow_depth--;
  } else if (events->missing && svl_yaml_skip_blank (parser->cursor) >= events->end) {
    return svl_builder_damage (builder, events->missing,
                               _ ("A control character stands where text was expected."));
  } else if (parser->style != STYLE_PAIR) {
    parser->cursor = svl_line_skip_comment (parser->cursor, builder->limit, "#");
  }

  span = svl_builder_close (builder, parser->cursor);
  if (parser->is_unity && parser->style == STYLE_FLOW)
    note_file_id (builder->tree, span);
  parser->style = builder->depth > 0 ? svl_yaml_get_outer_style ((SvlPlace){ builder->tree, span })
                                     : 0;
  parser->is_in_mapping = builder->depth > 0 &&
                          svl_tree_get_spans (builder->tree)[builder->open].kind == SVL_NODE_OBJECT;
  return TRUE;
}
