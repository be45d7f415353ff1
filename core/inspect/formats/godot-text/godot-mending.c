#include "inspect/formats/godot-text/godot-text-private.h"

static gsize
find_children (const SvlDocument *document, SvlNode container)
{
  SvlPlace body = svl_node_get_body (document, container);

  return svl_gd_node_get_shape (document, container) == SVL_GD_SECTION
           ? svl_gd_section_get_heading_end (body)
           : svl_gd_get_children_start (body);
}

/* A resource that has lost its last section gets an empty one, without which it does not load. */
static void
append_closer (const SvlDocument *document, SvlNode container, GString *out)
{
  g_string_append (out, svl_gd_get_closer (svl_gd_node_get_shape (document, container)));
  if (svl_node_get_tag (document, container) & SVL_GD_REPEATING &&
      svl_node_find_child (document, container, "gd_resource") != SVL_NO_NODE &&
      !strstr (out->str, "\n[resource]"))
    g_string_append_printf (out, "%s[resource]", svl_node_get_line_end (document, container));
}

static void
append_opener (const SvlDocument *document, SvlNode container, GString *out)
{
  SvlPlace body = svl_node_get_body (document, container);

  if (svl_gd_node_get_shape (document, container) == SVL_GD_SECTION)
    g_string_append (out, "[section]\n");
  else
    svl_append_text (out,
                     svl_place_get_text (body, body.span->start, svl_gd_get_children_start (body)));
}

/* A node is only known to start on a line of its own, or where its comma is left. */
static gsize
find_start (SvlText text, gsize from)
{
  const char *end = text.data + text.length;

  for (const char *p = text.data + from; p < end; p++) {
    SvlText rest = *p == ',' || *p == '\n' ? svl_text_strip_start (svl_text_between (p + 1, end))
                                           : (SvlText){ 0 };

    if (rest.length > 1 && (g_ascii_isalpha (*rest.data) || *rest.data == '{' ||
                            *rest.data == '[' || *rest.data == '"'))
      return (gsize) (rest.data - text.data);
  }
  return 0;
}

static gboolean
is_out_of_place (SvlText rest)
{
  return rest.length > 0 && *rest.data && strchr ("]}):=", *rest.data);
}

static const char *
get_separator (const SvlDocument *document, SvlNode container)
{
  return svl_gd_node_get_shape (document, container) <= SVL_GD_SECTION ? "" : ",";
}

const SvlMending svl_gd_mending = {
  .find_children = find_children,
  .append_closer = append_closer,
  .has_bare_values = TRUE,
  .append_opener = append_opener,
  .find_start = find_start,
  .is_out_of_place = is_out_of_place,
  .get_separator = get_separator,
  .guesses = svl_json_guesses,
};
