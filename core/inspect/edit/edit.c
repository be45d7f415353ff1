/* The life of an edit. */

#include "inspect/edit/draft.h"

#include <glib/gi18n-lib.h>

#include "base/error.h"

SvlEdit *
svl_edit_new (SvlDocument *document)
{
  SvlEdit *edit = g_new (SvlEdit, 1);

  *edit = (SvlEdit){
    .before = svl_document_ref (document),
    .draft = svl_document_new_revision (document),
    .scratch = g_string_new (NULL),
    .filled = SVL_NO_NODE,
  };
  return edit;
}

void
svl_edit_free (SvlEdit *edit)
{
  svl_document_unref (edit->before);
  g_clear_pointer (&edit->draft, svl_document_unref);
  g_string_free (edit->scratch, TRUE);
  g_clear_pointer (&edit->filled_names, g_hash_table_unref);
  g_free (edit);
}

void
svl_edit_allow_dialect_of (SvlEdit *edit, const SvlDocument *other)
{
  edit->allowed |= other->origin->base->oddities;
}

const SvlDocument *
svl_edit_get_draft (const SvlEdit *edit)
{
  return edit->draft;
}

gboolean
svl_edit_check_node (const SvlEdit *edit, SvlNode node, GError **error)
{
  if (svl_document_get_damage (edit->draft))
    return svl_fail (error, SVL_ERROR_REFUSED,
                     _ ("A damaged save cannot be edited; repair it first"));
  if (!svl_document_contains (edit->draft, node))
    return svl_fail (error, SVL_ERROR_REFUSED, _ ("It is no longer in the save"));
  return TRUE;
}

gboolean
svl_edit_check_text (SvlText text, GError **error)
{
  return svl_text_is_utf8 (text) ||
         svl_fail (error, SVL_ERROR_REFUSED, _ ("The text is not valid UTF-8"));
}

gboolean
svl_edit_check_operation (const SvlEdit *edit, SvlNode node, SvlOperation operation, GError **error)
{
  const SvlFormat *format = svl_node_get_format (edit->draft, node);

  if (operation != SVL_OPERATION_ADD_CHILD && svl_node_is_inner_root (edit->draft, node) &&
      operation != SVL_OPERATION_SET)
    return svl_fail (error, SVL_ERROR_REFUSED,
                     _ ("It is the whole of a document inside a value. Edit its parts, or set the "
                        "value that holds it"));
  return !format->check_operation || format->check_operation (edit->draft, node, operation, error);
}

SvlOddities
svl_edit_get_allowed (const SvlEdit *edit, SvlNode node)
{
  return edit->allowed | svl_node_get_whole_tree (edit->draft, node)->oddities;
}

/* The patch that this edit has made for @node, or NULL. */
static SvlPatch *
get_own_patch (const SvlEdit *edit, SvlNode node)
{
  SvlPatch *patch = svl_patch_table_get (edit->draft->patches, node);

  return patch && !patch->is_committed ? patch : NULL;
}

SvlPatch *
svl_edit_touch (SvlEdit *edit, SvlNode node)
{
  edit->filled = SVL_NO_NODE;
  for (SvlNode at = node; at != SVL_NO_NODE; at = svl_node_get_parent (edit->draft, at)) {
    SvlPatch *patch = get_own_patch (edit, at);

    if (!patch)
      svl_patch_table_set (&edit->draft->patches, at, svl_patch_new (edit->draft, at));
    else if (patch->is_settled)
      svl_patch_unsettle (patch);
    else
      break;
  }
  return get_own_patch (edit, node);
}

SvlPatch *
svl_edit_prune (SvlEdit *edit, SvlNode node)
{
  SvlDocument *draft = edit->draft;

  draft->is_pruned |= node < draft->n_spans && draft->spans[node].after > node + 1;
  return svl_edit_touch (edit, node);
}

void
svl_edit_link (SvlEdit *edit, SvlNode node, SvlNode previous)
{
  SvlPatch *patch = svl_edit_touch (edit, node);
  SvlPatch *parent = svl_edit_touch (edit, svl_node_get_parent (edit->draft, node));
  SvlNode *link = previous == SVL_NO_NODE ? &parent->first_child
                                          : &svl_edit_touch (edit, previous)->next;

  patch->next = *link;
  patch->added_to = parent->body.span;
  *link = node;
  svl_patch_reset_index (parent);
}

SvlDocument *
svl_edit_commit (SvlEdit *edit)
{
  g_autoptr (GArray) nodes =
    svl_patch_table_list_differences (edit->draft->patches, edit->before->patches);

  if (nodes->len == 0)
    return svl_document_ref (edit->before);

  /* Children come before their parents in this order, so each size builds on finished ones. */
  for (guint i = nodes->len; i > 0; i--) {
    SvlNode node = g_array_index (nodes, SvlNode, i - 1);
    SvlPatch *patch = get_own_patch (edit, node);

    if (patch && !patch->is_settled)
      svl_patch_settle (edit->draft, node, patch);
    if (patch)
      patch->is_committed = TRUE;
  }
  return g_steal_pointer (&edit->draft);
}
