/* The two pictures of a save's references, as boxes and arrows that are ready to paint. */

#pragma once

#include "inspect/layout/graph.h"
#include "inspect/references/references.h"

#define SVL_BOX_HEIGHT 46

typedef enum {
  SVL_BOX_KIND,     /* Every entity of one kind. */
  SVL_BOX_CENTRE,   /* The entity that the picture is about. */
  SVL_BOX_ENTITY,   /* One of its neighbours. */
  SVL_BOX_FOLD,     /* Several of its neighbours, or several kinds. */
  SVL_BOX_VALUES,   /* References that lie in no entity. */
  SVL_BOX_DANGLING, /* References that lead nowhere. */
} SvlBoxRole;

typedef struct {
  SvlBoxRole role;
  guint32 hue; /* The same for one kind in every picture. SVL_NO_INDEX is grey. */
  char *title;
  char *subtitle;
  GArray *nodes; /* Of SvlNode: the entities or references that it stands for. */
} SvlDiagramBox;

typedef struct {
  char *text;
  SvlRect rect;
} SvlCaption;

typedef struct {
  SvlGraph *graph;
  GArray *boxes;    /* Of SvlDiagramBox, one for each node of @graph. */
  GArray *counts;   /* Of guint32: the references that each edge stands for. */
  GArray *captions; /* Of SvlCaption. */
} SvlDiagram;

/* The kinds with the most links, and the rest in one box. Graphviz lays it out, so this blocks. It
 * fails only when cancelled. */
SvlDiagram *svl_diagram_new_overview (const SvlReferences *references,
                                      GCancellable *cancellable,
                                      GError **error);

/* @entity, which is box 0, between what refers to it and what it refers to. Where those are many,
 * they are folded by kind. */
SvlDiagram *svl_diagram_new_neighbourhood (const SvlReferences *references, guint32 entity);

void svl_diagram_free (SvlDiagram *diagram);

static inline const SvlDiagramBox *
svl_diagram_get_box (const SvlDiagram *diagram, guint index)
{
  return &g_array_index (diagram->boxes, SvlDiagramBox, index);
}

/* For the two pictures to be built with. A box's strings and nodes are taken. */
SvlDiagram *svl_diagram_new (void);
guint32 svl_diagram_get_hue (const SvlReferences *references, guint32 kind);
guint svl_diagram_add_box (SvlDiagram *diagram, SvlDiagramBox box, double width);
SvlGraphEdge *svl_diagram_add_arrow (SvlDiagram *diagram, guint from, guint to, guint32 count);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SvlDiagram, svl_diagram_free)
