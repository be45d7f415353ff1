/* Writing edits into a file's sections, and finding the section that an id refers to. */

#include <glib/gi18n-lib.h>

#include "inspect/formats/godot-text/godot-text-private.h"

static gboolean
has_attributes (SvlPlace body)
{
  return body.tree->format == &svl_godot_resource_format &&
         svl_gd_get_shape (svl_place_get_tag (body)) == SVL_GD_SECTION;
}

guint32
svl_gd_section_get_children_start (SvlPlace body)
{
  const char *p = body.tree->text.data + body.span->start + 1;

  p = has_attributes (body) ? svl_gd_skip_word (p) : svl_gd_skip_text (p, ']') + 1;
  return (guint32) (p - body.tree->text.data);
}

/* Where the name or the last attribute of a heading ends. */
static guint32
get_attributes_end (SvlPlace body)
{
  const SvlSpan *spans = svl_tree_get_spans (body.tree);
  guint32 end = svl_gd_section_get_children_start (body);

  for (const SvlSpan *child = body.span + 1;
       child < spans + body.span->after &&
       svl_place_get_tag ((SvlPlace){ body.tree, child }) & SVL_GD_LEADING;
       child = spans + child->after)
    end = child->end;
  return end;
}

guint32
svl_gd_section_get_heading_end (SvlPlace body)
{
  const char *text = body.tree->text.data;

  return has_attributes (body)
           ? (guint32) (svl_gd_skip_blank (text + get_attributes_end (body)) + 1 - text)
           : svl_gd_section_get_children_start (body);
}

/* The order in which Godot reads the sections of a resource. Those it does not know go last. */
static guint
get_rank (SvlText name)
{
  static const char *const order[] = { "gd_", "ext_resource", "sub_resource", "resource", "node" };
  guint rank = 0;

  while (rank < G_N_ELEMENTS (order) && !svl_text_has_prefix (name, order[rank]))
    rank++;
  return rank;
}

typedef struct {
  const SvlDocument *document;
  SvlPieces *pieces;
  const char *newline;
  SvlNode previous;  /* The last child so far. */
  gboolean is_first; /* Nothing at all is written yet. */
} Layout;

/* Godot leaves a line free before a section, unless both are only a heading of the same kind. */
static void
add_line_break (Layout *layout, SvlNode node)
{
  const SvlDocument *document = layout->document;
  SvlText name = svl_node_get_name (document, node);
  gboolean is_section = svl_gd_node_get_shape (document, node) == SVL_GD_SECTION;
  gboolean is_listed = layout->previous != SVL_NO_NODE &&
                       svl_text_equal (name, svl_node_get_name (document, layout->previous)) &&
                       (svl_text_is (name, "ext_resource") || svl_text_is (name, "connection"));

  for (guint i = is_section && !is_listed ? 2 : 1; i > 0; i--)
    svl_pieces_add_text (layout->pieces, svl_text (layout->newline));
}

static gboolean
has_comment (SvlText lead)
{
  return svl_text_strip (lead).length > 0;
}

/* @lead is what stood before it when it was read, and is empty for a new one. */
static void
add_statement (Layout *layout, SvlNode node, SvlText lead)
{
  if (layout->is_first)
    svl_pieces_add_text (layout->pieces, svl_text_strip_start (lead));
  else if (lead.length > 0)
    svl_pieces_add_text (layout->pieces, lead);
  else
    add_line_break (layout, node);

  svl_pieces_add_node (layout->pieces, layout->document, node);
  layout->is_first = FALSE;
}

/* Sections that were out of order when they were read may stay so. */
static void
check_sections (const SvlDocument *document, const SvlPatch *patch, SvlPieces *pieces)
{
  SvlText first = { "", 0 };
  gboolean has_resource = FALSE, follows_new = FALSE;
  guint rank = 0;

  SVL_FOREACH_LINK (child, document, patch) {
    SvlText name = svl_node_get_name (document, child);
    gboolean is_new = svl_node_get_body (document, child).tree->is_fragment;

    if (svl_node_is_removed (document, child))
      continue;
    if ((is_new || follows_new) && get_rank (name) < rank)
      svl_pieces_fail (
        pieces, _ ("Godot reads the sections in the order ext_resource, sub_resource, "
                   "resource or node, connection. Put the new one beside those of its kind"));
    first = first.length > 0 ? first : name;
    has_resource |= svl_text_is (name, "resource");
    follows_new = is_new;
    rank = get_rank (name);
  }

  if (!svl_text_is (first, "gd_scene") && !(svl_text_is (first, "gd_resource") && has_resource))
    svl_pieces_fail (pieces,
                     _ ("Godot needs a [gd_scene] first, or a [gd_resource] and a [resource]"));
}

void
svl_gd_statements_lay_out (const SvlDocument *document, const SvlPatch *patch, SvlPieces *pieces)
{
  SvlPlace body = patch->body;
  gboolean is_file = svl_gd_get_shape (patch->tag) == SVL_GD_FILE;
  Layout layout = { document, pieces, svl_tree_get_line_end (body.tree), SVL_NO_NODE, is_file };
  guint32 cursor = svl_gd_get_children_start (body);
  guint32 heading_end = is_file ? cursor : svl_gd_section_get_heading_end (body);
  SvlText bracket = svl_place_get_text (
    body, has_attributes (body) ? get_attributes_end (body) : cursor, heading_end);

  if (patch->tag & SVL_GD_REPEATING)
    check_sections (document, patch, pieces);
  svl_pieces_add_text (pieces, svl_place_get_text (body, body.span->start, cursor));
  SVL_FOREACH_LINK (child, document, patch) {
    gboolean is_attribute = has_attributes (body) &&
                            svl_node_get_tag (document, child) & SVL_GD_LEADING;
    guint32 before = cursor = is_attribute ? cursor : MAX (cursor, heading_end);
    SvlText lead = svl_node_step_lead (document, child, &cursor);

    if (!is_attribute) {
      svl_pieces_add_text (pieces, bracket);
      bracket.length = 0;
    }
    lead.length = cursor == before ? 0 : lead.length;

    if (svl_node_is_removed (document, child)) {
      if (has_comment (lead))
        svl_pieces_add_text (pieces, lead);
      layout.is_first = layout.is_first && !has_comment (lead);
      continue;
    }

    add_statement (&layout, child, is_attribute && lead.length == 0 ? svl_text (" ") : lead);
    layout.previous = child;
  }
  svl_pieces_add_text (pieces, bracket);
}

/* The letter that a reference and its section both start with, and then the id. */
static char *
dup_section_key (const SvlDocument *document, SvlNode section)
{
  SvlText name = svl_node_get_name (document, section);
  SvlNode id = svl_text_is (name, "sub_resource") || svl_text_is (name, "ext_resource")
                 ? svl_node_find_child (document, section, "@id")
                 : SVL_NO_NODE;
  g_autofree char *value = id == SVL_NO_NODE ? NULL : svl_node_dup_value (document, id);

  return value ? g_strdup_printf ("%c%s", g_ascii_toupper (*name.data), value) : NULL;
}

static gboolean
has_key (const SvlDocument *document, SvlNode section, const char *key)
{
  g_autofree char *found = dup_section_key (document, section);

  return g_strcmp0 (found, key) == 0;
}

SvlNode
svl_gd_get_link_target (const SvlDocument *document, SvlNode node)
{
  const char *type = svl_gd_node_get_shape (document, node) == SVL_GD_HANDLE
                       ? svl_node_get_type_name (document, node)
                       : NULL;
  const SvlTree *tree = svl_node_get_whole_tree (document, node);
  SvlNode root = svl_tree_get_node (tree, 0), section;
  g_autofree char *id = NULL, *key = NULL;
  gboolean is_past;
  guint32 index;

  if (g_strcmp0 (type, "SubResource") != 0 && g_strcmp0 (type, "ExtResource") != 0)
    return SVL_NO_NODE;

  id = svl_node_dup_value (document, node);
  key = g_strdup_printf ("%c%s", *type, id);
  index = tree->data ? GPOINTER_TO_UINT (g_hash_table_lookup (tree->data, key)) : 0;
  section = index > 0 ? svl_tree_get_node (tree, index) : SVL_NO_NODE;
  if (!svl_node_get_patch (document, root))
    return section;

  is_past = index > 0 && !svl_document_contains (document, section);

  /* An edit may have given the id to another section, or taken it from the first of two. */
  SVL_FOREACH_CHILD (child, document, root) {
    is_past |= child == section;
    if ((is_past || svl_node_get_patch (document, child)) && has_key (document, child, key))
      return child;
  }
  return SVL_NO_NODE;
}
