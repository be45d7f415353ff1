/* Goes through a stream of documents, an event at a time. */

#include <glib/gi18n-lib.h>

#include "inspect/formats/yaml/yaml-parser.h"

static gboolean
has_later_document (const SvlBuilder *builder, const char *p)
{
  while ((p = memmem (p, (gsize) (builder->limit - p), "\n---", strlen ("\n---"))))
    if (svl_yaml_is_at_mark (++p, "---"))
      return TRUE;
  return FALSE;
}

/* Several documents are the items of a list. So are Unity's, however few. */
static gboolean
begin_document (YamlParser *parser, const yaml_event_t *event)
{
  SvlBuilder *builder = parser->builder;
  gboolean has_mark = !event->data.document_start.implicit;
  const char *start = has_mark
                        ? svl_yaml_events_locate (&parser->events, event->end_mark) - strlen ("---")
                        : svl_yaml_skip_blank (parser->cursor);

  parser->is_unity = g_str_has_prefix (start, UNITY_HEADING);
  parser->start = start;
  if (svl_tree_get_n_spans (builder->tree) == 0 &&
      (parser->is_unity || (has_mark && builder->tree->is_fragment) ||
       has_later_document (builder, start)) &&
      !svl_yaml_open_collection (parser, SVL_NODE_ARRAY, STYLE_STREAM, start))
    return FALSE;
  if (builder->depth == 0 && svl_tree_get_n_spans (builder->tree) > 0)
    return svl_builder_disown (builder);

  parser->start = start;
  parser->cursor = start + (has_mark ? strlen ("---") : 0);
  if (parser->is_unity) {
    const char *line_end = svl_scan_to (start, SVL_CHAR_BREAK);

    svl_yaml_read_properties (parser, memchr (start, '&', (gsize) (line_end - start)) ? 2 : 1);
    parser->cursor = line_end;
  }
  return TRUE;
}

static gboolean
end_stream (YamlParser *parser, const yaml_event_t *event)
{
  if (parser->events.missing)
    return svl_builder_damage (parser->builder, parser->events.missing,
                               _ ("A control character stands where text was expected."));
  if (parser->builder->depth > 0)
    svl_yaml_close_collection (parser, event);
  return FALSE;
}

static inline gboolean
read_event (YamlParser *parser, const yaml_event_t *event)
{
  if (parser->is_in_mapping && parser->name == SVL_NO_NAME &&
      (parser->key_depth > 0 || event->type != YAML_MAPPING_END_EVENT))
    return svl_yaml_read_key (parser, event);

  switch (event->type) {
  case YAML_SCALAR_EVENT:
  case YAML_ALIAS_EVENT:
    if (parser->builder->depth == 0)
      return svl_builder_disown (parser->builder);
    return event->type == YAML_SCALAR_EVENT ? svl_yaml_read_scalar (parser, event)
                                            : svl_yaml_read_alias (parser, event);
  case YAML_MAPPING_START_EVENT:
    return svl_yaml_read_opening (
      parser, event, SVL_NODE_OBJECT, event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE,
      svl_yaml_count_properties (event->data.mapping_start.anchor, event->data.mapping_start.tag));
  case YAML_SEQUENCE_START_EVENT:
    return svl_yaml_read_opening (parser, event, SVL_NODE_ARRAY,
                                  event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE,
                                  svl_yaml_count_properties (event->data.sequence_start.anchor,
                                                             event->data.sequence_start.tag));
  case YAML_MAPPING_END_EVENT:
  case YAML_SEQUENCE_END_EVENT:
    return svl_yaml_close_collection (parser, event);
  case YAML_DOCUMENT_START_EVENT:
    return begin_document (parser, event);
  case YAML_STREAM_END_EVENT:
    return end_stream (parser, event);
  default:
    return TRUE;
  }
}

static gboolean
record_problem (YamlParser *parser)
{
  YamlEvents *events = &parser->events;
  const yaml_parser_t *yaml = &events->parser;
  const char *at = yaml->error == YAML_READER_ERROR
                     ? events->start + yaml->problem_offset
                     : svl_yaml_events_locate (events, yaml->problem_mark);
  /* Translators: a few words in English from the library that reads YAML. */
  g_autofree char *cause =
    g_strdup_printf (_ ("The YAML reader says: %s."), yaml->problem ? yaml->problem : "error");

  if (at >= events->end && events->missing)
    at = events->missing;
  return svl_builder_damage (parser->builder, MAX (at, parser->cursor), cause);
}

gboolean
svl_yaml_parse (gpointer state, const char *stop)
{
  YamlParser *parser = state;
  gboolean goes_on;

  do {
    yaml_event_t event;

    if (!yaml_parser_parse (&parser->events.parser, &event))
      return record_problem (parser);
    goes_on = read_event (parser, &event);
    yaml_event_delete (&event);
  } while (goes_on && parser->cursor < stop);

  parser->builder->cursor = MIN (parser->cursor, parser->builder->limit);
  return goes_on;
}

static void
free_data (gpointer pointer)
{
  YamlData *data = pointer;

  g_array_unref (data->details);
  g_hash_table_unref (data->anchors);
  g_array_unref (data->anchor_ends);
  g_free (data);
}

gpointer
svl_yaml_begin (SvlBuilder *builder)
{
  YamlParser *parser = g_new (YamlParser, 1);
  YamlData *data = g_new (YamlData, 1);

  *data = (YamlData){ g_array_new (FALSE, FALSE, sizeof (YamlDetail)),
                      g_hash_table_new (NULL, NULL), g_array_new (FALSE, FALSE, sizeof (guint32)) };
  g_array_append_val (data->details, svl_yaml_no_detail);
  builder->tree->data = data;
  builder->tree->free_data = free_data;

  *parser = (YamlParser){ builder, data, .detail = svl_yaml_no_detail };
  svl_yaml_events_init (&parser->events, builder);
  parser->cursor = parser->events.start;
  return parser;
}

void
svl_yaml_end (gpointer state)
{
  svl_yaml_events_clear (&((YamlParser *) state)->events);
  g_free (state);
}
