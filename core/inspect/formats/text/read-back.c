#include "inspect/formats/text/read-back.h"

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "document/path.h"
#include "formats/parser.h"
#include "inspect/formats/read-back.h"

gboolean
svl_check_reads_as (const SvlDocument *document, const SvlDocument *read, GError **error)
{
  SvlNode node = svl_find_changed_node (document, 0, read, FALSE);
  g_autofree char *path = NULL;

  if (node == SVL_NO_NODE)
    return TRUE;

  path = svl_node_dup_path (document, node);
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
