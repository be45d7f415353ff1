/* Setting a value. */

#include "inspect/edit/draft.h"

#include <glib/gi18n-lib.h>

#include "base/bytes.h"
#include "base/error.h"
#include "inspect/nested/nested.h"

#define QUOTED_CHARACTERS 40

static gboolean
can_hold_value (const SvlDocument *document, SvlNode node)
{
  if (svl_node_get_kind (document, node) != SVL_NODE_ELEMENT)
    return svl_node_has_value (document, node);

  SVL_FOREACH_CHILD (child, document, node)
    if (svl_node_get_kind (document, child) != SVL_NODE_ATTRIBUTE)
      return svl_node_is_inner_root (document, child);
  return TRUE;
}

static gboolean
check_type_is_kept (const SvlDocument *document,
                    SvlNode node,
                    const SvlNewValue *value,
                    GError **error)
{
  SvlValueType type = svl_node_get_value_type (document, node);
  SvlText stripped = svl_text_strip (value->text);
  g_autofree char *quoted = NULL;
  gboolean is_kept = value->kind == svl_node_get_kind (document, node);

  if (svl_node_get_path_style (document, node) == SVL_PATHS_XML)
    is_kept = (type == SVL_VALUE_NUMBER ? svl_text_is_number : svl_text_is_boolean) (stripped);
  if (is_kept || value->may_change_type || (type != SVL_VALUE_NUMBER && type != SVL_VALUE_BOOLEAN))
    return TRUE;

  quoted = svl_text_dup_preview (value->text, QUOTED_CHARACTERS);
  if (type == SVL_VALUE_NUMBER)
    return svl_fail (error, SVL_ERROR_REFUSED,
                     _ ("It holds a number, such as 12 or -0.5, and “%s” is not one"), quoted);
  return svl_fail (error, SVL_ERROR_REFUSED, _ ("It holds true or false, and “%s” is neither"),
                   quoted);
}

/* The game may read the old value in a way that fails on the new one. */
static const char *
find_warning (const SvlDocument *document, SvlNode node, SvlText old, const SvlNewValue *value)
{
  SvlText new = svl_text_strip (svl_text_of_string (value->reads_as));

  old = svl_text_strip (old);
  if (svl_node_get_inner_root (document, node) != SVL_NO_NODE &&
      !svl_value_holds_document (document, node, value->text))
    return _ ("The value held a document of its own, and the new one does not read as a whole "
              "document. The game may fail to load it.");
  if (value->warning || value->tag & SVL_TAG_BYTES)
    return value->warning;
  if (svl_text_is_integer (old) && svl_text_is_number (new) && !svl_text_is_integer (new) &&
      g_strcmp0 (svl_node_get_type_name (document, node), "float") != 0)
    return _ ("A whole number has become a fraction. If the game reads it as an integer, it may "
              "refuse the save.");
  if (svl_node_get_kind (document, node) == SVL_NODE_STRING && svl_text_is_number (old) &&
      !svl_text_is_number (new))
    return _ ("The string held a number, and now holds something else. If the game reads it as a "
              "number, it may refuse the save.");
  return NULL;
}

void
svl_new_value_clear (SvlNewValue *value)
{
  if (value->stored) {
    g_string_free (value->stored, TRUE);
    g_string_free (value->reads_as, TRUE);
  }
}

gboolean
svl_new_value_encode (SvlNewValue *value, const SvlDocument *document, SvlNode node, GError **error)
{
  g_autoptr (GString) bytes = NULL;

  value->stored = g_string_new (NULL);
  value->reads_as = g_string_new_len (value->text.data, (gssize) value->text.length);
  value->kind = svl_node_get_kind (document, node);
  value->tag = svl_node_get_tag (document, node);
  if (!svl_node_get_format (document, node)->encode (document, node, value, error))
    return FALSE;

  if (value->tag & SVL_TAG_BYTES) {
    svl_append_unhexed (bytes = g_string_new (NULL), value->text);
    svl_append_hex (g_string_truncate (value->reads_as, 0), svl_text_of_string (bytes));
  }
  return TRUE;
}

void
svl_patch_set_value (SvlPatch *patch, const SvlNewValue *value)
{
  svl_patch_set_string (&patch->value, value ? value->stored : NULL);
  svl_patch_set_string (&patch->text, value ? value->reads_as : NULL);
  patch->kind = value ? value->kind : (SvlNodeKind) patch->body.span->kind;
  patch->tag = value ? value->tag : svl_place_get_tag (patch->body);
  patch->warning = value ? value->warning : NULL;
  patch->is_rewrapped = FALSE;
}

/* The nodes inside the old value say nothing of the new one. */
static void
close_inner_document (SvlEdit *edit, SvlNode node)
{
  SvlNode inner = svl_node_get_inner_root (edit->draft, node);

  if (inner == SVL_NO_NODE)
    return;

  svl_edit_prune (edit, inner)->removed = TRUE;
  svl_patch_reset_index (svl_edit_touch (edit, node));
}

gboolean
svl_edit_set_value (SvlEdit *edit, SvlNode node, SvlText value, SvlSetMode mode, GError **error)
{
  const SvlDocument *draft = edit->draft;
  g_auto (SvlNewValue) new_value = { value, mode == SVL_SET_FORCE };
  SvlText old;
  SvlPlace body;
  gboolean is_as_read;

  if (!svl_edit_check_node (edit, node, error) || !svl_edit_check_text (value, error))
    return FALSE;
  if (!can_hold_value (draft, node))
    return svl_fail (error, SVL_ERROR_REFUSED, _ ("It holds other nodes, not a value"));

  old = svl_node_get_written_value (draft, node, edit->scratch);
  if (svl_text_equal (old, value))
    return TRUE;

  new_value.allowed = svl_edit_get_allowed (edit, node);
  if (!svl_edit_check_operation (edit, node, SVL_OPERATION_SET, error) ||
      !svl_new_value_encode (&new_value, draft, node, error) ||
      !check_type_is_kept (draft, node, &new_value, error))
    return FALSE;
  if (svl_text_equal (old, svl_text_of_string (new_value.reads_as)))
    return TRUE;

  new_value.warning = find_warning (draft, node, old, &new_value);

  /* Going back to the value that was read brings its very bytes back, escapes and all. */
  body = svl_node_get_body (draft, node);
  is_as_read = new_value.kind == body.span->kind &&
               svl_text_equal (svl_place_get_value (body, edit->scratch),
                               svl_text_of_string (new_value.reads_as));

  close_inner_document (edit, node);
  svl_patch_set_value (svl_edit_touch (edit, node), is_as_read ? NULL : &new_value);
  return TRUE;
}
