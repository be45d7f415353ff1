/* References that are positions in a list, which adding or removing a record puts out of step. */

#pragma once

#include "inspect/references/references.h"

/* Whether @rules make ids of positions. Without such a rule a save has none. */
gboolean svl_rules_have_positions (const SvlRules *rules);

/* For each entity, how many places it has moved up in @revision, if its id is its position. */
guint32 *svl_references_measure_shifts (const SvlReferences *references,
                                        const SvlDocument *revision);

/* Whether the id of @entity is its position, and @revision has more records before it. */
gboolean svl_references_is_pushed_down (const SvlReferences *references,
                                        const SvlEntity *entity,
                                        const SvlDocument *revision);

/* For each entity from @top on whose id is its position, how many records of its list are at or
 * within @top. A list that lies wholly within @top does not count. */
guint32 *svl_references_make_room (const SvlReferences *references, SvlNode top);

/* The position of @entity, moved by @places. */
char *svl_entity_dup_position (const SvlEntity *entity, gint64 places);

/* How many positions lead to another record in @after than they did in @before. */
guint32 svl_references_count_misled (const SvlReferences *before, const SvlReferences *after);

/* Takes the positions whose targets have only moved in @revision off @orphans, an array of guint32,
 * and returns their number. */
guint svl_references_drop_displaced (const SvlReferences *references,
                                     const SvlDocument *revision,
                                     GArray *orphans);
