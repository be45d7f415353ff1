#include "inspect/formats/text/read-back.h"

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "document/path.h"
#include "formats/parser.h"
#include "inspect/formats/tour.h"

/* The first node of @edited that @read does not have in its place, or SVL_NO_NODE. */
static SvlNode
find_difference (const SvlDocument *edited, const SvlDocument *read)
{
  g_autoptr (GString) left = g_string_new (NULL);
  g_autoptr (GString) right = g_string_new (NULL);
  SvlTour a = { 0 }, b = { 0 };

  do {
    if (a.is_leaving != b.is_leaving ||
        (!a.is_leaving &&
         (svl_node_has_value (edited, a.node) != svl_node_has_value (read, b.node) ||
          !svl_text_equal (svl_node_get_name (edited, a.node), svl_node_get_name (read, b.node)) ||
          !svl_text_equal (svl_node_get_value (edited, a.node, left),
                           svl_node_get_value (read, b.node, right)))))
      return a.node;
  } while (svl_tour_advance (&a, edited) && svl_tour_advance (&b, read));
  return SVL_NO_NODE;
}

gboolean
svl_check_reads_as (const SvlDocument *document, const SvlDocument *read, GError **error)
{
  SvlNode node = read ? find_difference (document, read) : 0;
  g_autofree char *path = NULL;

  if (node == SVL_NO_NODE && !svl_document_get_damage (read))
    return TRUE;

  path = svl_node_dup_path (document, node == SVL_NO_NODE ? 0 : node);
  return svl_fail (error, SVL_ERROR_REFUSED,
                   _ ("After these edits, %s would run together with the text beside it and read "
                      "differently"),
                   path);
}

gboolean
svl_check_reads_back (const SvlDocument *document, SvlNode root, GString *content, GError **error)
{
  g_autoptr (SvlDocument) read = NULL;

  if (!svl_node_get_patch (document, root))
    return TRUE;

  read = svl_parse_like (document, svl_text_of_string (content), NULL);
  return svl_check_reads_as (document, read, error);
}
