/* The state of a parse, and what turns the event of one node into its span. */

#pragma once

#include "inspect/formats/yaml/yaml-private.h"

typedef struct {
  SvlBuilder *builder;
  YamlData *data;
  YamlEvents events;
  const char *cursor; /* Past all that has been made a span, or a part of the next. */
  YamlStyle style;    /* Of the open collection, or 0. */
  gboolean is_in_mapping;
  gboolean is_unity;
  guint flow_depth;
  guint key_depth; /* Within a key that is a collection. */

  /* Of the next node. */
  const char *start; /* NULL until it has begun. */
  SvlName name;
  gboolean has_colon;
  YamlDetail detail;
} YamlParser;

extern const YamlDetail svl_yaml_no_detail;

static inline guint
svl_yaml_count_properties (const yaml_char_t *anchor, const yaml_char_t *tag)
{
  return (guint) (anchor != NULL) + (guint) (tag != NULL);
}

/* Those with a result return FALSE once parsing is over. */
void svl_yaml_read_properties (YamlParser *parser, guint count);
gboolean svl_yaml_read_key (YamlParser *parser, const yaml_event_t *event);
gboolean svl_yaml_read_scalar (YamlParser *parser, const yaml_event_t *event);
gboolean svl_yaml_read_alias (YamlParser *parser, const yaml_event_t *event);
gboolean svl_yaml_open_collection (YamlParser *parser,
                                   SvlNodeKind kind,
                                   YamlStyle style,
                                   const char *content);
gboolean svl_yaml_read_opening (YamlParser *parser,
                                const yaml_event_t *event,
                                SvlNodeKind kind,
                                gboolean is_flow,
                                guint n_properties);
gboolean svl_yaml_close_collection (YamlParser *parser, const yaml_event_t *event);
