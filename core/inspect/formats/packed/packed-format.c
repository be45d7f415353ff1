/* Describing nodes, saying what may be done to them, and laying them out. */

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "formats/list-layout.h"
#include "inspect/formats/packed/sharing.h"
#include "inspect/formats/read-back.h"

SvlText
svl_packed_get_raw_value (SvlPlace body)
{
  const SvlTree *tree = body.tree;
  guint32 tag = svl_place_get_tag (body);
  guint32 start = body.span->content, end = body.span->end;

  if (tag & SVL_PACKED_SHARED) {
    guint32 index = svl_sharing_find_use (body);

    if (svl_packed_is_link (tag))
      return svl_sharing_get_path (tree->data, index);
    start = svl_sharing_get (tree->data, index)->start;
    end = svl_sharing_get (tree->data, index)->end;
  }
  return svl_packed_get_format (tree)->get_raw_value (tree, tag, tree->text.data + start,
                                                      tree->text.data + end);
}

SvlText
svl_packed_get_type_name (const SvlTree *tree, guint32 tag)
{
  guint32 id = (tag & SVL_PACKED_NAME_MASK) >> SVL_PACKED_NAME_SHIFT;

  return id ? svl_names_get (tree->types, id) : svl_text ("");
}

const char *
svl_packed_describe_type (const SvlTree *tree, guint32 tag)
{
  if (svl_packed_is_documents (tag))
    return "documents";
  if (svl_packed_is_link (tag))
    return "link";
  return tag & SVL_PACKED_NAME_MASK ? svl_packed_get_type_name (tree, tag).data
                                    : svl_packed_get_format (tree)->describe_code (tag);
}

static SvlPackedKey
get_key (const SvlDocument *document, SvlNode node)
{
  return (svl_place_get_tag (svl_node_get_body (document, node)) & SVL_PACKED_KEY_MASK) >>
         SVL_PACKED_KEY_SHIFT;
}

SvlPackedKey
svl_packed_guess_key (const SvlPackedFormat *format,
                      const SvlDocument *document,
                      SvlNode parent,
                      SvlNode except,
                      SvlText name)
{
  SvlNode model = parent == SVL_NO_NODE ? SVL_NO_NODE : svl_node_get_first_child (document, parent);
  gboolean is_number = svl_text_is_integer (name);
  SvlPackedKey key;

  if (model != SVL_NO_NODE && model == except)
    model = svl_node_get_next_sibling (document, model);
  if (model == SVL_NO_NODE)
    return is_number && format->has_number_keys ? SVL_KEY_LITERAL : SVL_KEY_STRING;

  key = get_key (document, model);
  if (key == SVL_KEY_LITERAL)
    return is_number || svl_text_has_prefix (name, "[") ? key : SVL_KEY_STRING;
  return key == SVL_KEY_SYMBOL ? key : SVL_KEY_STRING;
}

const char *
svl_packed_describe_key (const SvlDocument *document, SvlNode node)
{
  const SvlPackedFormat *format = svl_packed_get_format (svl_node_get_home (document, node).tree);
  SvlText name = svl_node_get_name (document, node);
  SvlPackedKey key = get_key (document, node);

  if (key != SVL_KEY_STRING)
    return key == SVL_KEY_LITERAL ? "literal" : format->key_types[key];

  /* It has to read back as a string, in its own place and within a copy of its parent. */
  if (svl_packed_guess_key (format, document, SVL_NO_NODE, node, name) == key &&
      svl_packed_guess_key (format, document, svl_node_get_parent (document, node), node, name) ==
        key)
    return NULL;
  return "string";
}

gboolean
svl_packed_check_operation (const SvlDocument *document,
                            SvlNode node,
                            SvlOperation operation,
                            GError **error)
{
  SvlNode holder = operation == SVL_OPERATION_ADD_CHILD ? node
                                                        : svl_node_get_own_parent (document, node);
  guint32 tag = holder == SVL_NO_NODE ? 0 : svl_node_get_tag (document, holder);

  if (operation == SVL_OPERATION_SET)
    return !svl_packed_is_link (svl_node_get_tag (document, node)) ||
           svl_fail (error, SVL_ERROR_REFUSED,
                     _ ("It is a link to an object that is stored elsewhere. Edit that object, or "
                        "replace the link’s source"));

  if (tag & SVL_PACKED_FIXED && svl_packed_is_documents (tag))
    return svl_fail (error, SVL_ERROR_REFUSED,
                     _ ("The game reads these documents one after the other, so they must all stay "
                        "in their places. Edit their parts"));
  if (tag & SVL_PACKED_FIXED)
    return svl_fail (error, SVL_ERROR_REFUSED,
                     _ ("The format prescribes the parts of this value, so they cannot be added, "
                        "removed or replaced. Edit what is in them"));
  if (operation == SVL_OPERATION_REMOVE && svl_packed_is_documents (tag) &&
      svl_node_get_n_children (document, holder) <= 2)
    return svl_fail (error, SVL_ERROR_REFUSED,
                     _ ("Without it, the file would no longer read as a list of documents"));
  if (operation == SVL_OPERATION_REPLACE &&
      svl_sharing_is_linked_to (svl_node_get_body (document, node)))
    return svl_fail (error, SVL_ERROR_REFUSED,
                     _ ("Other places link to it or to an object in it, and would keep the old "
                        "one. Edit its parts"));
  return TRUE;
}

/* Whether another document or padding follows the first is told from the look of the bytes. */
gboolean
svl_packed_finish (const SvlDocument *document, SvlNode root, GString *content, GError **error)
{
  SvlPlace home = svl_node_get_home (document, root);

  return (home.span->end == home.tree->text.length &&
          !svl_packed_is_documents (svl_place_get_tag (home))) ||
         svl_find_misread_node (document, root, svl_text_of_string (content), TRUE) ==
           SVL_NO_NODE ||
         svl_fail_misread (error);
}

static gboolean
was_added (const SvlDocument *document, SvlNode node)
{
  SvlPlace home = svl_node_get_home (document, node);

  return home.tree->is_fragment && home.span->parent == 0;
}

static gboolean
has_same_children (const SvlDocument *document, const SvlPatch *patch)
{
  SVL_FOREACH_LINK (child, document, patch)
    if (was_added (document, child) != svl_node_is_removed (document, child))
      return FALSE;
  return TRUE;
}

/* Adds the children with all that was read before each, and returns where the last one ended. */
static guint32
add_in_place (const SvlDocument *document, const SvlPatch *patch, SvlPieces *pieces)
{
  guint32 cursor = patch->body.span->content;

  SVL_FOREACH_LINK (child, document, patch) {
    const SvlSpan *home = svl_node_get_home (document, child).span;

    if (!svl_node_is_removed (document, child)) {
      svl_pieces_add_text (pieces, svl_place_get_text (patch->body, cursor, home->start));
      svl_pieces_add_node (pieces, document, child);
      cursor = home->end;
    }
  }
  return cursor;
}

void
svl_packed_lay_out (const SvlDocument *document, const SvlPatch *patch, SvlPieces *pieces)
{
  const SvlSpan *span = patch->body.span;

  if (span->has_value) {
    svl_leaf_lay_out (patch, pieces);
    return;
  }

  svl_pieces_add_text (pieces, svl_place_get_text (patch->body, span->start, span->content));
  if (!span->torn && has_same_children (document, patch)) {
    guint32 cursor = add_in_place (document, patch, pieces);

    svl_pieces_add_text (pieces, svl_place_get_text (patch->body, cursor, span->end));
  } else if (svl_packed_is_documents (patch->tag)) {
    if (span->torn)
      add_in_place (document, patch, pieces);
    else
      svl_pieces_add_children (pieces, document, patch);
    if (pieces->size == 0)
      svl_pieces_fail (pieces, _ ("A save must keep at least one document"));
  } else if (patch->tag & SVL_PACKED_FIXED) {
    svl_pieces_fail (pieces, _ ("A value lacks some of its parts"));
  } else {
    svl_packed_get_format (patch->body.tree)->lay_out_anew (document, patch, pieces);
  }
}
