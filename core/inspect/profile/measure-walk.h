/* What a measured load does in place of a game: it reads every value, registers each entity, and
 * asks for a link at each reference. */

#pragma once

#include "inspect/profile/measure-plan.h"
#include "persist/load.h"

typedef struct _SvlWalk SvlWalk;

/* How far the walk of one section has come. It starts with only @section set. */
typedef struct {
  const SvlPlannedSection *section;
  guint run;
  guint32 n_entries;
} SvlSectionWalk;

/* @plan outlives the walk. */
SvlWalk *svl_walk_new (const SvlMeasurePlan *plan);
void svl_walk_free (SvlWalk *walk);

/* These do a piece of well under a millisecond. They fail if the entries are not the planned ones,
 * with an error that does not name the file. */

/* Finds where the sections are. */
SvlStep svl_walk_survey (SvlWalk *walk, const SvlEntry *root, GError **error);

/* After the survey, one section at a time. */
SvlStep svl_walk_section (SvlWalk *walk, SvlSectionWalk *section, SvlLoad *load, GError **error);

guint64 svl_walk_get_n_values (const SvlWalk *walk);
guint64 svl_walk_get_n_entities (const SvlWalk *walk);
