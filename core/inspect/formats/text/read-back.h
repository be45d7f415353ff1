/* Where blanks and line breaks part the nodes, an edit can change what its neighbours mean, as when
 * a comment comes to stand behind a text. So what is about to be written is read once more. */

#pragma once

#include "document/format.h"

/* For SvlFormat.finish, in a format that does not nest. Fails unless @content reads as @document.
 */
gboolean svl_check_reads_back (const SvlDocument *document,
                               SvlNode root,
                               GString *content,
                               GError **error);

/* The same for what has been @read already, which is NULL if that failed. */
gboolean svl_check_reads_as (const SvlDocument *document, const SvlDocument *read, GError **error);
