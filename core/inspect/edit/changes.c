#include "inspect/edit/changes.h"

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "inspect/edit/draft.h"

static gboolean
has_same_body (const SvlDocument *a, const SvlDocument *b, SvlNode node)
{
  return svl_node_get_body (a, node).span == svl_node_get_body (b, node).span;
}

/* One that only follows from the edits inside it is no change of its own. */
static char *
get_set_value (const SvlDocument *document, SvlNode node)
{
  const SvlPatch *patch = svl_node_get_patch (document, node);

  return patch && !patch->is_rewrapped ? patch->text : NULL;
}

static gboolean
has_same_value (const SvlDocument *a, const SvlDocument *b, SvlNode node)
{
  char *left = get_set_value (a, node), *right = get_set_value (b, node);

  return left && right ? svl_text_equal (svl_patch_get_string (left), svl_patch_get_string (right))
                       : left == right;
}

/* Whether @node, which only @with has, is the top of what @without lacks. */
static gboolean
is_top_of_difference (const SvlDocument *with, const SvlDocument *without, SvlNode node)
{
  SvlNode parent = svl_node_get_parent (with, node);

  return !svl_node_is_inner_root (with, node) && svl_document_contains (without, parent) &&
         has_same_body (with, without, parent);
}

/* Of a node that both have. */
static SvlChangeKind
compare_shared (const SvlDocument *document, const SvlDocument *baseline, SvlNode node)
{
  if (!has_same_body (document, baseline, node))
    return SVL_CHANGE_SOURCE;
  return has_same_value (document, baseline, node) ? SVL_CHANGE_NONE : SVL_CHANGE_VALUE;
}

SvlChangeKind
svl_node_get_change (const SvlDocument *document, const SvlDocument *baseline, SvlNode node)
{
  gboolean is_there, was_there;

  g_return_val_if_fail (document->origin == baseline->origin, SVL_CHANGE_NONE);

  if (svl_node_get_patch (document, node) == svl_node_get_patch (baseline, node))
    return SVL_CHANGE_NONE;

  is_there = svl_document_contains (document, node);
  was_there = svl_document_contains (baseline, node);
  if (is_there && was_there)
    return compare_shared (document, baseline, node);
  if (is_there && is_top_of_difference (document, baseline, node))
    return SVL_CHANGE_ADDED;
  if (was_there && is_top_of_difference (baseline, document, node))
    return SVL_CHANGE_REMOVED;
  return SVL_CHANGE_NONE;
}

/* Whether both have @node, given that both have @sibling. That spares a climb to the root for each
 * item of a list. FALSE if it cannot be told so. */
static gboolean
is_shared_like (const SvlDocument *a, const SvlDocument *b, SvlNode node, SvlNode sibling)
{
  return MAX (node, sibling) < a->n_spans &&
         svl_node_get_parent (a, node) == svl_node_get_parent (a, sibling) &&
         !svl_node_is_removed (a, node) && !svl_node_is_removed (b, node);
}

GArray *
svl_document_list_changes (const SvlDocument *document, const SvlDocument *baseline)
{
  g_autoptr (GArray) nodes =
    svl_patch_table_list_differences (document->patches, baseline->patches);
  GArray *changes = g_array_new (FALSE, FALSE, sizeof (SvlChange));
  SvlNode shared = SVL_NO_NODE;

  for (guint i = 0; i < nodes->len; i++) {
    SvlNode node = g_array_index (nodes, SvlNode, i);
    SvlChange change = { is_shared_like (document, baseline, node, shared)
                           ? compare_shared (document, baseline, node)
                           : svl_node_get_change (document, baseline, node),
                         node };

    if (change.kind == SVL_CHANGE_VALUE)
      shared = node;
    if (change.kind != SVL_CHANGE_NONE)
      g_array_append_val (changes, change);
  }
  return changes;
}

SvlNode
svl_document_find_first_change (const SvlDocument *document, const SvlDocument *baseline)
{
  g_autoptr (GArray) nodes =
    svl_patch_table_list_differences (document->patches, baseline->patches);

  for (guint i = 0; i < nodes->len; i++)
    if (svl_node_get_change (document, baseline, g_array_index (nodes, SvlNode, i)) !=
        SVL_CHANGE_NONE)
      return g_array_index (nodes, SvlNode, i);
  return SVL_NO_NODE;
}

GArray *
svl_document_list_warnings (const SvlDocument *document, const SvlDocument *baseline)
{
  g_autoptr (GArray) nodes =
    svl_patch_table_list_differences (document->patches, baseline->patches);
  GArray *warnings = g_array_new (FALSE, FALSE, sizeof (SvlValueWarning));

  for (guint i = 0; i < nodes->len; i++) {
    SvlNode node = g_array_index (nodes, SvlNode, i);
    const SvlPatch *patch = svl_node_get_patch (document, node);
    guint k = 0;

    if (!patch || !patch->warning ||
        svl_node_get_change (document, baseline, node) != SVL_CHANGE_VALUE)
      continue;

    while (k < warnings->len &&
           g_array_index (warnings, SvlValueWarning, k).sentence != patch->warning)
      k++;
    if (k == warnings->len)
      g_array_append_vals (warnings, &(SvlValueWarning){ patch->warning, node }, 1);
    g_array_index (warnings, SvlValueWarning, k).count++;
  }
  return warnings;
}

/* Gives @top and all within it the patches that they have in @baseline. */
static void
copy_patches (SvlEdit *edit, const SvlDocument *baseline, SvlNode top)
{
  g_autoptr (GArray) nodes =
    svl_patch_table_list_differences (edit->draft->patches, baseline->patches);

  svl_document_widen (edit->draft, baseline);
  for (guint i = 0; i < nodes->len; i++) {
    SvlNode node = g_array_index (nodes, SvlNode, i);
    const SvlPatch *patch = svl_node_get_patch (baseline, node);

    if (svl_node_is_within (edit->draft, node, top))
      svl_patch_table_set (&edit->draft->patches, node, patch ? svl_patch_ref (patch) : NULL);
  }
}

static gboolean
is_linked (const SvlDocument *draft, const SvlDocument *baseline, SvlNode node)
{
  const SvlPatch *old = svl_node_get_patch (baseline, node);

  return !old || !old->added_to || svl_node_get_patch (draft, node);
}

/* The nearest link before @node in @baseline that @draft has too. */
static SvlNode
find_shared_previous (const SvlDocument *draft, const SvlDocument *baseline, SvlNode node)
{
  SvlNode previous = SVL_NO_NODE;

  for (SvlNode link = svl_node_get_first_link (baseline, svl_node_get_parent (baseline, node));
       link != node; link = svl_node_get_next_link (baseline, link))
    if (is_linked (draft, baseline, link))
      previous = link;
  return previous;
}

/* After an undo past the save, the baseline has nodes that the draft's lists never held. */
static void
restore (SvlEdit *edit, const SvlDocument *baseline, SvlNode node)
{
  gboolean linked = is_linked (edit->draft, baseline, node);
  SvlNode next = linked ? svl_node_get_next_link (edit->draft, node) : SVL_NO_NODE;
  SvlNode parent = svl_node_get_parent (baseline, node);

  copy_patches (edit, baseline, node);
  svl_edit_touch (edit, node)->next = next;
  if (!linked) {
    char *closing_lead = svl_node_get_patch (baseline, parent)->closing_lead;
    SvlPatch *parent_patch = svl_edit_touch (edit, parent);

    svl_edit_link (edit, node, find_shared_previous (edit->draft, baseline, node));
    if (closing_lead && !parent_patch->closing_lead)
      parent_patch->closing_lead = g_ref_string_acquire (closing_lead);
  } else if (parent != SVL_NO_NODE) {
    svl_patch_reset_index (svl_edit_touch (edit, parent));
  }
}

static void
restore_value (SvlEdit *edit, const SvlDocument *baseline, SvlNode node)
{
  const SvlPatch *old = svl_node_get_patch (baseline, node);
  SvlNode inner = svl_node_get_inner_root (baseline, node);
  SvlPatch *patch = svl_edit_touch (edit, node);

  svl_patch_set_value (patch, NULL);
  if (old && old->value) {
    patch->value = g_ref_string_acquire (old->value);
    patch->text = g_ref_string_acquire (old->text);
    patch->kind = old->kind;
    patch->tag = old->tag;
  }
  if (inner != SVL_NO_NODE) {
    copy_patches (edit, baseline, inner);
    svl_patch_reset_index (patch);
  }
}

gboolean
svl_edit_revert (SvlEdit *edit, const SvlDocument *baseline, SvlNode node, GError **error)
{
  SvlChangeKind kind = svl_node_get_change (edit->draft, baseline, node);

  if (kind == SVL_CHANGE_NONE)
    return svl_fail (error, SVL_ERROR_REFUSED, _ ("It has no change to take back"));
  if (kind == SVL_CHANGE_ADDED)
    return svl_edit_remove (edit, node, error);

  if (kind == SVL_CHANGE_VALUE) {
    restore_value (edit, baseline, node);
    return TRUE;
  }

  /* Something else may have been given its name in the meantime. */
  if ((kind == SVL_CHANGE_REMOVED ||
       svl_node_get_name_id (edit->draft, node) != svl_node_get_name_id (baseline, node)) &&
      svl_node_get_occurrence (baseline, node) == 0 &&
      !svl_edit_check_name_is_free (edit->draft, svl_node_get_parent (baseline, node),
                                    svl_node_get_kind (baseline, node),
                                    svl_node_get_name (baseline, node), error))
    return FALSE;

  restore (edit, baseline, node);
  return TRUE;
}
