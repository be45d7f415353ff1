#include "inspect/formats/read-back.h"

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "formats/parser.h"
#include "inspect/formats/tour.h"

typedef struct {
  const SvlDocument *document;
  SvlTour tour;
  GString *scratch;
} Side;

static gboolean
are_alike (const Side *a, const Side *b)
{
  SvlNode left = a->tour.node, right = b->tour.node;

  if (a->tour.is_leaving || b->tour.is_leaving)
    return a->tour.is_leaving == b->tour.is_leaving;
  return (left == a->tour.top || svl_text_equal (svl_node_get_name (a->document, left),
                                                 svl_node_get_name (b->document, right))) &&
         svl_node_has_value (a->document, left) == svl_node_has_value (b->document, right) &&
         svl_text_equal (svl_node_get_value (a->document, left, a->scratch),
                         svl_node_get_value (b->document, right, b->scratch));
}

static gboolean
is_untouched (const Side *a, const Side *b)
{
  return !a->tour.is_leaving && !b->tour.is_leaving &&
         !svl_node_get_patch (a->document, a->tour.node) &&
         svl_node_get_size (a->document, a->tour.node) ==
           svl_node_get_size (b->document, b->tour.node) &&
         g_str_equal (svl_node_get_type_name (a->document, a->tour.node),
                      svl_node_get_type_name (b->document, b->tour.node));
}

SvlNode
svl_find_changed_node (const SvlDocument *document,
                       SvlNode root,
                       const SvlDocument *again,
                       gboolean is_local)
{
  g_autoptr (GString) left = g_string_new (NULL);
  g_autoptr (GString) right = g_string_new (NULL);
  Side a = { document, { root, root }, left }, b = { again, .scratch = right };

  if (!again)
    return root;

  do {
    if (is_local && is_untouched (&a, &b))
      a.tour.is_leaving = b.tour.is_leaving = TRUE;
    else if (!are_alike (&a, &b))
      return a.tour.node;
  } while (svl_tour_advance (&a.tour, document) && svl_tour_advance (&b.tour, again));
  return svl_document_get_damage (again) ? root : SVL_NO_NODE;
}

SvlNode
svl_find_misread_node (const SvlDocument *document,
                       SvlNode root,
                       SvlText content,
                       gboolean is_local)
{
  const SvlTree *tree = svl_node_get_whole_tree (document, root);
  g_autoptr (SvlDocument) again = NULL;

  if (tree->damage || !svl_node_get_patch (document, root))
    return SVL_NO_NODE;

  again = svl_parse_as (tree->format, content, NULL);
  return again && svl_document_get_damage (again)
           ? root
           : svl_find_changed_node (document, root, again, is_local);
}

gboolean
svl_fail_misread (GError **error)
{
  return svl_fail (error, SVL_ERROR_REFUSED,
                   _ ("Nothing in this save marks where its parts begin and end, and after these "
                      "edits they would be read differently"));
}
