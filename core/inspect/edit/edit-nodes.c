/* Adding, removing and rewriting nodes. */

#include "inspect/edit/draft.h"

#include <glib/gi18n-lib.h>

#include "base/error.h"

static const SvlSpan *
get_top (const SvlTree *fragment)
{
  return &svl_tree_get_spans (fragment)[1];
}

static gboolean
is_attribute (const SvlDocument *document, SvlNode node)
{
  return svl_node_get_kind (document, node) == SVL_NODE_ATTRIBUTE;
}

/* Attributes stand before their siblings, as do the parts of a heading in other formats. */
static gboolean
is_leading (const SvlDocument *document, SvlNode node)
{
  return is_attribute (document, node) ||
         (svl_node_get_tag (document, node) & svl_node_get_format (document, node)->leading_tag);
}

static gboolean
is_fragment_leading (const SvlTree *fragment)
{
  return get_top (fragment)->kind == SVL_NODE_ATTRIBUTE ||
         (svl_place_get_tag ((SvlPlace){ fragment, get_top (fragment) }) &
          fragment->format->leading_tag);
}

static gboolean
needs_unique_name (const SvlDocument *document, SvlNode parent, SvlNodeKind kind)
{
  return parent != SVL_NO_NODE &&
         (kind == SVL_NODE_ATTRIBUTE || (svl_node_get_kind (document, parent) == SVL_NODE_OBJECT &&
                                         !svl_node_may_repeat_keys (document, parent)));
}

static gboolean
is_name_taken (const SvlDocument *document, SvlNode parent, SvlNodeKind kind, SvlText name)
{
  SvlName id = svl_document_find_name (document, name);

  if (id == SVL_NO_NAME || !needs_unique_name (document, parent, kind))
    return FALSE;

  SVL_FOREACH_CHILD (child, document, parent)
    if (svl_node_get_name_id (document, child) == id &&
        is_attribute (document, child) == (kind == SVL_NODE_ATTRIBUTE))
      return TRUE;
  return FALSE;
}

gboolean
svl_edit_check_name_is_free (const SvlDocument *document,
                             SvlNode parent,
                             SvlNodeKind kind,
                             SvlText name,
                             GError **error)
{
  if (is_name_taken (document, parent, kind, name))
    return svl_fail (error, SVL_ERROR_REFUSED, _ ("There is a “%s” here already"), name.data);
  return TRUE;
}

static SvlText
get_fragment_name (const SvlTree *fragment)
{
  return svl_names_get (fragment->names, get_top (fragment)->name);
}

static gboolean
check_name_is_free (const SvlDocument *document,
                    SvlNode parent,
                    const SvlTree *fragment,
                    GError **error)
{
  return svl_edit_check_name_is_free (document, parent, (SvlNodeKind) get_top (fragment)->kind,
                                      get_fragment_name (fragment), error);
}

static gboolean
check_can_hold (const SvlDocument *document, SvlNode parent, SvlNodeKind kind, GError **error)
{
  gboolean has_text = svl_text_strip (svl_node_get_raw_value (document, parent)).length > 0;

  if (has_text && kind != SVL_NODE_ATTRIBUTE)
    return svl_fail (error, SVL_ERROR_REFUSED,
                     _ ("It holds a value, so nothing can be put inside it"));
  return TRUE;
}

static void
note_filled_name (SvlEdit *edit, SvlNode child)
{
  g_hash_table_add (edit->filled_names,
                    GUINT_TO_POINTER (svl_node_get_name_id (edit->draft, child)));
}

/* FALSE if only a search of @parent can tell. */
static gboolean
is_name_surely_free (SvlEdit *edit, SvlNode parent, const SvlTree *fragment)
{
  SvlName name = svl_document_find_name (edit->draft, get_fragment_name (fragment));

  if (edit->filled != parent ||
      !needs_unique_name (edit->draft, parent, (SvlNodeKind) get_top (fragment)->kind)) {
    g_clear_pointer (&edit->filled_names, g_hash_table_unref);
    return FALSE;
  }

  if (!edit->filled_names) {
    edit->filled_names = g_hash_table_new (NULL, NULL);
    SVL_FOREACH_CHILD (child, edit->draft, parent)
      note_filled_name (edit, child);
  }
  return !g_hash_table_contains (edit->filled_names, GUINT_TO_POINTER (name));
}

static SvlTree *
parse_child (SvlEdit *edit, SvlNode parent, SvlText source, GError **error)
{
  const SvlDocument *document = edit->draft;
  SvlNodeKind parent_kind = svl_node_get_kind (document, parent);
  g_autoptr (SvlTree) fragment = NULL;

  if (parent_kind != SVL_NODE_ELEMENT && parent_kind != SVL_NODE_OBJECT &&
      parent_kind != SVL_NODE_ARRAY) {
    svl_fail (error, SVL_ERROR_REFUSED, _ ("It holds a value, so nothing can be put inside it"));
    return NULL;
  }

  if (!svl_edit_check_operation (edit, parent, SVL_OPERATION_ADD_CHILD, error))
    return NULL;

  fragment = svl_edit_parse_source (edit, parent, source, error);
  if (!fragment ||
      !check_can_hold (document, parent, (SvlNodeKind) get_top (fragment)->kind, error) ||
      (!is_name_surely_free (edit, parent, fragment) &&
       !check_name_is_free (document, parent, fragment, error)))
    return NULL;
  return g_steal_pointer (&fragment);
}

/* The last link of @parent's list, removed nodes included, or only the last attribute. */
static SvlNode
find_last_link (const SvlDocument *document, SvlNode parent, gboolean attributes_only)
{
  SvlNode last = SVL_NO_NODE;

  for (SvlNode link = svl_node_get_first_link (document, parent);
       link != SVL_NO_NODE && (!attributes_only || is_leading (document, link));
       link = svl_node_get_next_link (document, link))
    last = link;
  return last;
}

/* The sibling whose layout a new node of @kind after @previous should copy. */
static SvlNode
find_model (const SvlDocument *document, SvlNode parent, SvlNode previous, SvlNodeKind kind)
{
  SvlNode next = previous == SVL_NO_NODE ? svl_node_get_first_link (document, parent)
                                         : svl_node_get_next_link (document, previous);

  if (previous != SVL_NO_NODE && is_attribute (document, previous) == (kind == SVL_NODE_ATTRIBUTE))
    return previous;
  return kind == SVL_NODE_ATTRIBUTE ? SVL_NO_NODE : next;
}

/* @previous, or the link before it if that has to stay last. */
static SvlNode
keep_trailer_last (const SvlDocument *document, SvlNode parent, SvlNode previous)
{
  SvlNode before = SVL_NO_NODE;

  if (previous == SVL_NO_NODE || !(svl_node_get_tag (document, previous) &
                                   svl_node_get_format (document, parent)->trailing_tag))
    return previous;

  for (SvlNode link = svl_node_get_first_link (document, parent); link != previous;
       link = svl_node_get_next_link (document, link))
    before = link;
  return before;
}

/* Takes @fragment. */
static SvlNode
add_after (SvlEdit *edit, SvlNode parent, SvlNode previous, SvlTree *fragment)
{
  SvlDocument *draft = edit->draft;
  const SvlFormat *format = svl_node_get_format (draft, parent);
  SvlNodeKind kind = (SvlNodeKind) get_top (fragment)->kind;
  SvlNode model = find_model (draft, parent, previous, kind);
  g_autoptr (GString) lead = g_string_new (NULL);

  if (format->make_lead)
    format->make_lead (draft, parent, model, kind, lead);
  svl_document_add_fragment (draft, fragment, parent, SVL_NO_NODE);
  svl_edit_link (edit, fragment->top, keep_trailer_last (draft, parent, previous));
  svl_patch_set_string (&svl_edit_touch (edit, fragment->top)->lead, lead);

  if (model == SVL_NO_NODE && kind != SVL_NODE_ATTRIBUTE) {
    g_string_truncate (lead, 0);
    svl_append_text (lead, svl_lead_get_indent (svl_node_get_lead (draft, parent)));
    svl_patch_set_string (&svl_edit_touch (edit, parent)->closing_lead, lead);
  }

  edit->filled = parent;
  if (edit->filled_names)
    note_filled_name (edit, fragment->top);
  return fragment->top;
}

static SvlNode
add_at_either_end (SvlEdit *edit, SvlNode parent, SvlText source, gboolean first, GError **error)
{
  SvlTree *fragment =
    svl_edit_check_node (edit, parent, error) ? parse_child (edit, parent, source, error) : NULL;

  if (!fragment)
    return SVL_NO_NODE;
  return add_after (edit, parent,
                    find_last_link (edit->draft, parent, first || is_fragment_leading (fragment)),
                    fragment);
}

SvlNode
svl_edit_append (SvlEdit *edit, SvlNode parent, SvlText source, GError **error)
{
  return add_at_either_end (edit, parent, source, FALSE, error);
}

SvlNode
svl_edit_prepend (SvlEdit *edit, SvlNode parent, SvlText source, GError **error)
{
  return add_at_either_end (edit, parent, source, TRUE, error);
}

static gboolean
check_has_siblings (const SvlEdit *edit, SvlNode node, GError **error)
{
  return svl_edit_check_node (edit, node, error) &&
         (svl_node_get_own_parent (edit->draft, node) != SVL_NO_NODE ||
          svl_fail (error, SVL_ERROR_REFUSED, _ ("A save has only one root")));
}

SvlNode
svl_edit_insert_after (SvlEdit *edit, SvlNode sibling, SvlText source, GError **error)
{
  const SvlDocument *draft = edit->draft;
  SvlTree *fragment;
  SvlNode parent;

  if (!check_has_siblings (edit, sibling, error))
    return SVL_NO_NODE;

  parent = svl_node_get_parent (draft, sibling);
  fragment = parse_child (edit, parent, source, error);
  if (!fragment)
    return SVL_NO_NODE;

  /* Attributes stand before elements, whatever was asked for. */
  if (is_leading (draft, sibling) != is_fragment_leading (fragment))
    sibling = find_last_link (draft, parent, TRUE);
  return add_after (edit, parent, sibling, fragment);
}

/* The name for a copy of @node: its own, with the first free number if it must be unique. */
static GString *
name_copy (const SvlDocument *document, SvlNode node)
{
  SvlNode parent = svl_node_get_parent (document, node);
  SvlText name = svl_node_get_name (document, node);
  GString *numbered = g_string_new_len (name.data, (gssize) name.length);

  for (guint number = 2; is_name_taken (document, parent, svl_node_get_kind (document, node),
                                        svl_text_of_string (numbered));
       number++) {
    g_string_truncate (numbered, name.length);
    g_string_append_printf (numbered, "%u", number);
  }
  return numbered;
}

static SvlTree *
parse_copy (const SvlEdit *edit, SvlNode node, GError **error)
{
  const SvlDocument *draft = edit->draft;
  const SvlFormat *format = svl_node_get_format (draft, node);
  SvlNode parent = svl_node_get_parent (draft, node);
  g_autoptr (GString) name = name_copy (draft, node);
  g_autoptr (GString) copy = g_string_new (NULL);

  if (format->flags & SVL_FORMAT_COPIES_SOURCE) {
    if (svl_node_get_name_id (draft, node) != SVL_NO_NAME)
      svl_node_append_key_source (draft, node, svl_text_of_string (name), copy);
    svl_node_append_value_source (draft, node, G_MAXSIZE, copy);
    return svl_edit_parse_source (edit, parent, svl_text_of_string (copy), error);
  }

  svl_node_append_stored (draft, node, TRUE, G_MAXSIZE, copy);
  if (needs_unique_name (draft, parent, svl_node_get_kind (draft, node)))
    format->extend_name (draft, node, name->str + svl_node_get_name (draft, node).length, copy);
  return svl_edit_parse_stored (edit, parent, svl_text_of_string (copy),
                                svl_node_get_tag (draft, node), error);
}

SvlNode
svl_edit_duplicate (SvlEdit *edit, SvlNode node, GError **error)
{
  g_autoptr (SvlTree) fragment = NULL;
  SvlNode parent;

  if (!check_has_siblings (edit, node, error) ||
      !svl_edit_check_operation (edit, node, SVL_OPERATION_DUPLICATE, error))
    return SVL_NO_NODE;

  parent = svl_node_get_parent (edit->draft, node);
  fragment = parse_copy (edit, node, error);
  if (!fragment || !check_name_is_free (edit->draft, parent, fragment, error))
    return SVL_NO_NODE;
  g_clear_pointer (&edit->filled_names, g_hash_table_unref);
  return add_after (edit, parent, node, g_steal_pointer (&fragment));
}

gboolean
svl_edit_remove (SvlEdit *edit, SvlNode node, GError **error)
{
  if (!svl_edit_check_node (edit, node, error))
    return FALSE;
  if (node == svl_document_get_root (edit->draft))
    return svl_fail (error, SVL_ERROR_REFUSED, _ ("The root cannot be removed"));
  if (!svl_edit_check_operation (edit, node, SVL_OPERATION_REMOVE, error))
    return FALSE;

  svl_edit_prune (edit, node)->removed = TRUE;
  svl_patch_reset_index (svl_edit_touch (edit, svl_node_get_parent (edit->draft, node)));
  return TRUE;
}

static gboolean
check_replacement (const SvlDocument *document,
                   SvlNode node,
                   const SvlTree *fragment,
                   GError **error)
{
  SvlNode parent = svl_node_get_parent (document, node);
  SvlNodeKind kind = (SvlNodeKind) get_top (fragment)->kind;

  if (is_attribute (document, node) != (kind == SVL_NODE_ATTRIBUTE))
    return svl_fail (error, SVL_ERROR_REFUSED,
                     _ ("An attribute and an element cannot take each other’s place"));
  if (is_leading (document, node) != is_fragment_leading (fragment))
    return svl_fail (error, SVL_ERROR_REFUSED,
                     _ ("The new text belongs elsewhere. Add it, and remove the old one"));
  if (parent == SVL_NO_NODE && kind != SVL_NODE_ELEMENT && get_top (fragment)->has_value)
    return svl_fail (error, SVL_ERROR_REFUSED, _ ("The root must be an object or an array"));

  return svl_text_equal (get_fragment_name (fragment), svl_node_get_name (document, node)) ||
         check_name_is_free (document, parent, fragment, error);
}

gboolean
svl_edit_replace (SvlEdit *edit, SvlNode node, SvlText source, GError **error)
{
  g_autoptr (GString) old_source = g_string_new (NULL);
  g_autoptr (SvlTree) fragment = NULL;
  SvlNode parent;
  SvlPatch *patch;

  if (!svl_edit_check_node (edit, node, error))
    return FALSE;

  svl_node_append_source (edit->draft, node, source.length + 8, old_source);
  if (svl_text_equal (svl_text_of_string (old_source), svl_text_strip (source)))
    return TRUE;

  if (!svl_edit_check_operation (edit, node, SVL_OPERATION_REPLACE, error))
    return FALSE;

  parent = svl_node_get_parent (edit->draft, node);
  fragment = svl_edit_parse_source (edit, parent, source, error);
  if (!fragment || !check_replacement (edit->draft, node, fragment, error))
    return FALSE;

  patch = svl_edit_prune (edit, node);
  patch->body = svl_document_add_fragment (edit->draft, g_steal_pointer (&fragment), parent, node);
  patch->first_child = svl_place_get_first_child (patch->body);
  svl_patch_set_value (patch, NULL);
  svl_patch_set_string (&patch->closing_lead, NULL);
  svl_patch_reset_index (patch);
  if (parent != SVL_NO_NODE)
    svl_patch_reset_index (svl_edit_touch (edit, parent));
  return TRUE;
}
