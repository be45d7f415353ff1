#pragma once

#include "references/diagram-paint.h"
#include "references/reference-lists.h"
#include "references/references-view.h"
#include "widgets/notice.h"

struct _SvlReferencesView {
  SvlView parent_instance;

  GtkStack *states;
  GtkBox *result;
  SvlNotice *notice;
  GtkLabel *heading;
  GtkLabel *summary;
  GtkStack *pictures;
  SvlCanvas *canvas;
  SvlReferenceLists *lists;

  SvlReferenceTracker *tracker;
  SvlReferences *shown; /* The result that the pictures are of. */
  SvlDiagram *overview; /* NULL until Graphviz is done. */
  SvlDiagram *neighbourhood;
  const SvlDiagram *diagram; /* Whichever of the two is on the canvas, or NULL. */

  SvlNode centre;   /* The entity in the middle, or SVL_NO_NODE for the overview. */
  GArray *trail;    /* Of SvlNode: the earlier centres. */
  SvlNode followed; /* The selection that the picture last went by. */
};

/* Shows the entity @node or the overview, as a step that Back retraces. */
void svl_references_view_go (SvlReferencesView *self, SvlNode node);
void svl_references_view_go_back (SvlReferencesView *self);

/* Goes to the entity that the selection is in or refers to, if there is one. */
void svl_references_view_go_to_selection (SvlReferencesView *self);

/* references-actions.c */

void svl_references_view_add_actions (SvlReferencesView *self);
void svl_references_view_update_actions (SvlReferencesView *self);
