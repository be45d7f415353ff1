/* Edits that add entities. The new ones get ids that no other has, the new references to them
 * follow, and the game's counters are raised past them. References that are positions in a list
 * keep their targets. Each edit is of the very revision that @references describe, and returns the
 * next. */

#pragma once

#include "inspect/references/references.h"

typedef struct {
  SvlNode node;      /* The new one. */
  guint n_ids;       /* How many fresh ids it was given. */
  guint n_positions; /* How many references were renumbered. */
} SvlRenewed;

SvlDocument *svl_references_duplicate (const SvlReferences *references,
                                       SvlNode node,
                                       SvlRenewed *renewed,
                                       GError **error);

typedef struct {
  SvlNode place;
  gboolean is_inside; /* It becomes the last child of @place, and not its next sibling. */
  SvlText source;
} SvlPasting;

/* Only the ids that are taken are changed. It analyses the save anew. */
SvlDocument *svl_references_paste (const SvlReferences *references,
                                   const SvlPasting *pasting,
                                   SvlRenewed *renewed,
                                   const SvlProgress *progress,
                                   GError **error);

/* The entity in @document, a revision, whose id is the key that @pasting would add to its map; or
 * SVL_NO_NODE. */
SvlNode svl_references_find_rival (const SvlReferences *references,
                                   const SvlDocument *document,
                                   const SvlPasting *pasting);
