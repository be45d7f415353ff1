/* The inside of an edit, for the files that implement edit.h. */

#pragma once

#include "document/format.h"
#include "inspect/edit/edit.h"

struct _SvlEdit {
  SvlDocument *before;
  SvlDocument *draft;
  SvlOddities allowed; /* Beside what each document has itself. */
  GString *scratch;

  /* So that a run of additions to one parent does not search it for each name. */
  SvlNode filled;           /* What the last change added a child to, or SVL_NO_NODE. */
  GHashTable *filled_names; /* Of its children, or NULL until they are needed. */
};

/* Fails unless the document is whole and has @node. */
gboolean svl_edit_check_node (const SvlEdit *edit, SvlNode node, GError **error);

gboolean svl_edit_check_text (SvlText text, GError **error);

/* Fails with the reason if the format of @node cannot do that to it. */
gboolean svl_edit_check_operation (const SvlEdit *edit,
                                   SvlNode node,
                                   SvlOperation operation,
                                   GError **error);

/* How new text at @node may depart from strict syntax. */
SvlOddities svl_edit_get_allowed (const SvlEdit *edit, SvlNode node);

/* Fails if a child of @kind needs a name of its own in @parent, and @name is taken. */
gboolean svl_edit_check_name_is_free (const SvlDocument *document,
                                      SvlNode parent,
                                      SvlNodeKind kind,
                                      SvlText name,
                                      GError **error);

/* The patch of @node, free to change. Its ancestors are patched too. */
SvlPatch *svl_edit_touch (SvlEdit *edit, SvlNode node);

/* The same, for a node that is about to be removed or to get another body. */
SvlPatch *svl_edit_prune (SvlEdit *edit, SvlNode node);

/* Puts @node into its parent's list after @previous, or first for SVL_NO_NODE. */
void svl_edit_link (SvlEdit *edit, SvlNode node, SvlNode previous);

/* Has the format of @node fill in the rest of @value, whose first members are set. */
gboolean svl_new_value_encode (SvlNewValue *value,
                               const SvlDocument *document,
                               SvlNode node,
                               GError **error);
void svl_new_value_clear (SvlNewValue *value);

/* With NULL, the patch has the value of its body again. */
void svl_patch_set_value (SvlPatch *patch, const SvlNewValue *value);

/* Parses @source as a child of @parent, or as the root for SVL_NO_NODE. */
SvlTree *svl_edit_parse_source (const SvlEdit *edit,
                                SvlNode parent,
                                SvlText source,
                                GError **error);

/* The same for the stored form of a node that has @tag. */
SvlTree *svl_edit_parse_stored (const SvlEdit *edit,
                                SvlNode parent,
                                SvlText stored,
                                guint32 tag,
                                GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SvlNewValue, svl_new_value_clear)
