/* Search over the names and values of a document. */

#pragma once

#include "base/progress.h"
#include "document/document.h"

typedef enum {
  SVL_SEARCH_DEFAULT = 0,
  SVL_SEARCH_REGEX = 1 << 0,
  SVL_SEARCH_IGNORE_CASE = 1 << 1,
} SvlSearchFlags;

typedef struct _SvlSearch SvlSearch;

/* Fails on a regular expression that does not compile. Keeps a reference on @document. */
SvlSearch *svl_search_new (SvlDocument *document,
                           const char *text,
                           SvlSearchFlags flags,
                           GError **error);
void svl_search_free (SvlSearch *search);

/* Looks through a few thousand more nodes, in document order, and appends those that match to
 * @matches, an array of SvlNode. Returns TRUE while there are more to look through. */
gboolean svl_search_step (SvlSearch *search, GArray *matches);
double svl_search_get_fraction (const SvlSearch *search);

/* The first match so far whose whole name or value is the text, or SVL_NO_NODE. A regular
 * expression has none. */
SvlNode svl_search_get_exact_match (const SvlSearch *search);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SvlSearch, svl_search_free)
