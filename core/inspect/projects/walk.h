#pragma once

#include "inspect/projects/project.h"

/* Whether a walk may go on from @from to @to, which it needs. */
typedef gboolean (*SvlWalkFilter) (const SvlProjectFile *from,
                                   const SvlProjectFile *to,
                                   gconstpointer data);

/* Returns @start and each file that loads with it, once, the nearest first. @filter may be NULL. So
 * may @needed_by, which gets a table from each of them to the file that led there. */
GPtrArray *svl_walk_needs (SvlProjectFile *start,
                           SvlWalkFilter filter,
                           gconstpointer data,
                           GHashTable **needed_by);
