/* Which references an edit of any kind has left dangling. */

#pragma once

#include "inspect/references/references.h"

/* The references, as an array of guint32, that have their target in @before, and are in @after
 * without it, or with it at another position. @references may be of a revision before both, if
 * svl_references_can_judge(). */
GArray *svl_references_find_stranded (const SvlReferences *references,
                                      const SvlDocument *before,
                                      const SvlDocument *after);

/* Whether @references, of an earlier revision than @before, know all that the step from there to
 * @after could strand. They do if nothing but removals came between, or if the step takes away only
 * what they know to be no entity. */
gboolean svl_references_can_judge (const SvlReferences *references,
                                   const SvlDocument *before,
                                   const SvlDocument *after);
