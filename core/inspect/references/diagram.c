#include "inspect/references/diagram.h"

static void
clear_box (gpointer data)
{
  SvlDiagramBox *box = data;

  g_free (box->title);
  g_free (box->subtitle);
  g_array_unref (box->nodes);
}

static void
clear_caption (gpointer data)
{
  g_free (((SvlCaption *) data)->text);
}

SvlDiagram *
svl_diagram_new (void)
{
  SvlDiagram *diagram = g_new (SvlDiagram, 1);

  diagram->graph = svl_graph_new ();
  diagram->boxes = g_array_new (FALSE, FALSE, sizeof (SvlDiagramBox));
  diagram->counts = g_array_new (FALSE, FALSE, sizeof (guint32));
  diagram->captions = g_array_new (FALSE, FALSE, sizeof (SvlCaption));
  g_array_set_clear_func (diagram->boxes, clear_box);
  g_array_set_clear_func (diagram->captions, clear_caption);
  return diagram;
}

void
svl_diagram_free (SvlDiagram *diagram)
{
  svl_graph_free (diagram->graph);
  g_array_unref (diagram->boxes);
  g_array_unref (diagram->counts);
  g_array_unref (diagram->captions);
  g_free (diagram);
}

/* Going by rank keeps the kinds that are seen most often apart. */
guint32
svl_diagram_get_hue (const SvlReferences *references, guint32 kind)
{
  return kind == SVL_NO_INDEX ? kind : svl_references_get_kinds (references, NULL)[kind].rank;
}

guint
svl_diagram_add_box (SvlDiagram *diagram, SvlDiagramBox box, double width)
{
  g_array_append_val (diagram->boxes, box);
  return svl_graph_add_node (diagram->graph, width, SVL_BOX_HEIGHT);
}

SvlGraphEdge *
svl_diagram_add_arrow (SvlDiagram *diagram, guint from, guint to, guint32 count)
{
  g_array_append_val (diagram->counts, count);
  return svl_graph_get_edge (diagram->graph, svl_graph_add_edge (diagram->graph, from, to));
}
