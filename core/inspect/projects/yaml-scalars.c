#include "inspect/projects/yaml-scalars.h"

#include <yaml.h>

/* libyaml's time grows with the square of the depth of brackets. */
#define MAX_DEPTH 100

GPtrArray *
svl_yaml_dup_scalars (SvlText text)
{
  GPtrArray *scalars = g_ptr_array_new_with_free_func (g_free);
  yaml_event_type_t type = YAML_NO_EVENT;
  yaml_parser_t parser;
  yaml_event_t event;
  int depth = 0;

  if (!yaml_parser_initialize (&parser))
    return scalars;

  yaml_parser_set_input_string (&parser, (const guchar *) text.data, text.length);
  while (type != YAML_STREAM_END_EVENT && depth < MAX_DEPTH &&
         yaml_parser_parse (&parser, &event)) {
    type = event.type;
    depth += type == YAML_SEQUENCE_START_EVENT || type == YAML_MAPPING_START_EVENT;
    depth -= type == YAML_SEQUENCE_END_EVENT || type == YAML_MAPPING_END_EVENT;
    if (type == YAML_SCALAR_EVENT)
      g_ptr_array_add (scalars, g_strdup ((const char *) event.data.scalar.value));
    yaml_event_delete (&event);
  }

  yaml_parser_delete (&parser);
  return scalars;
}
