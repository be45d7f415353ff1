#include <errno.h>
#include <glib/gstdio.h>
#include <math.h>

#include "inspect/layout/graph.h"
#include "support/dice.h"
#include "support/engines.h"
#include "support/scratch.h"

/* A tree with some edges back, a loop, a repeated edge and a node that stands alone. */
static SvlGraph *
make_graph (guint n_nodes)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (n_nodes);
  SvlGraph *graph = svl_graph_new ();

  for (guint i = 0; i < n_nodes; i++)
    svl_graph_add_node (graph, g_rand_int_range (rand, 60, 160), g_rand_int_range (rand, 30, 70));
  for (guint i = 1; i + 1 < n_nodes; i++) {
    guint parent = test_roll (rand, i);

    svl_graph_add_edge (graph, parent, i);
    if (i % 3 == 0)
      svl_graph_add_edge (graph, i, parent);
  }
  svl_graph_add_edge (graph, 0, 0);
  svl_graph_add_edge (graph, 0, 1);
  return graph;
}

static void
assert_on_border (SvlPoint point, const SvlRect *box)
{
  double outside_x = fabs (point.x - box->x - box->width / 2) - box->width / 2;
  double outside_y = fabs (point.y - box->y - box->height / 2) - box->height / 2;

  g_assert_cmpfloat_with_epsilon (MAX (outside_x, outside_y), 0, 2);
}

static void
assert_well_laid_out (const SvlGraph *graph)
{
  for (guint i = 0; i < graph->nodes->len; i++) {
    const SvlRect *a = svl_graph_get_node (graph, i);

    g_assert_true (a->x >= 0 && a->x + a->width <= graph->width + 1e-6);
    g_assert_true (a->y >= 0 && a->y + a->height <= graph->height + 1e-6);
    g_assert_cmpuint (svl_graph_find_at (graph, a->x + 1, a->y + 1), ==, i);
    for (guint j = 0; j < i; j++) {
      const SvlRect *b = svl_graph_get_node (graph, j);

      g_assert_true (a->x + a->width <= b->x || b->x + b->width <= a->x ||
                     a->y + a->height <= b->y || b->y + b->height <= a->y);
    }
  }
  for (guint i = 0; i < graph->edges->len; i++) {
    const SvlGraphEdge *edge = svl_graph_get_edge (graph, i);

    g_assert_cmpuint (edge->n_points % 3, ==, 1);
    assert_on_border (edge->points[0], svl_graph_get_node (graph, edge->from));
    assert_on_border (edge->points[edge->n_points - 1], svl_graph_get_node (graph, edge->to));
  }
}

static void
test_boxes_keep_apart_and_edges_join_them (void)
{
  static const guint sizes[] = { 2, 25, 200 };

  if (!test_require_program ("dot"))
    return;

  for (SvlGraphStyle style = SVL_GRAPH_FLOW; style <= SVL_GRAPH_MAP; style++) {
    for (guint i = 0; i < G_N_ELEMENTS (sizes); i++) {
      g_autoptr (SvlGraph) graph = make_graph (sizes[i]);

      g_assert_true (svl_graph_lay_out (graph, style, NULL, NULL));
      g_assert_false (graph->is_plain);
      assert_well_laid_out (graph);
    }
  }
}

static void
test_works_without_graphviz (void)
{
  g_autofree char *path = g_strdup (g_getenv ("PATH"));
  g_autoptr (SvlGraph) graph = make_graph (60);

  g_setenv ("PATH", test_path ("no-programs"), TRUE);
  g_assert_true (svl_graph_lay_out (graph, SVL_GRAPH_FLOW, NULL, NULL));
  g_setenv ("PATH", path, TRUE);

  g_assert_true (graph->is_plain);
  assert_well_laid_out (graph);
}

static void
test_can_be_cancelled (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (SvlGraph) graph = make_graph (500);
  g_autoptr (GError) error = NULL;

  g_cancellable_cancel (cancellable);
  g_assert_false (svl_graph_lay_out (graph, SVL_GRAPH_MAP, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
test_arrow_keys_lead_to_the_nearest_box (void)
{
  g_autoptr (SvlGraph) graph = svl_graph_new ();

  for (guint i = 0; i < 3; i++)
    svl_graph_add_node (graph, 50, 20);
  svl_graph_add_edge (graph, 0, 1);
  svl_graph_add_edge (graph, 0, 2);
  svl_graph_lay_out_plainly (graph);

  g_assert_cmpuint (svl_graph_find_neighbour (graph, 0, 1, 0), ==, 1);
  g_assert_cmpuint (svl_graph_find_neighbour (graph, 1, 0, 1), ==, 2);
  g_assert_cmpuint (svl_graph_find_neighbour (graph, 0, -1, 0), ==, SVL_NO_GRAPH_NODE);
}

static void
test_works_without_sfdp (void)
{
  g_autofree char *path = g_strdup (g_getenv ("PATH"));
  g_autofree char *dot = g_find_program_in_path ("dot");
  g_autofree char *script = g_strdup_printf (
    "#!/bin/sh\n/bin/grep -q sfdp \"$2\" && exit 1\nexec '%s' \"$@\"\n", dot ? dot : "");
  g_autoptr (SvlGraph) graph = make_graph (25);

  if (!test_require_program ("dot"))
    return;

  g_assert_no_errno (g_chmod (test_write ("programs/dot", script), 0700));
  g_setenv ("PATH", test_path ("programs"), TRUE);
  g_assert_true (svl_graph_lay_out (graph, SVL_GRAPH_MAP, NULL, NULL));
  g_setenv ("PATH", path, TRUE);

  g_assert_false (graph->is_plain);
  assert_well_laid_out (graph);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/graph-layout/boxes-keep-apart-and-edges-join-them",
                   test_boxes_keep_apart_and_edges_join_them);
  g_test_add_func ("/graph-layout/works-without-graphviz", test_works_without_graphviz);
  g_test_add_func ("/graph-layout/can-be-cancelled", test_can_be_cancelled);
  g_test_add_func ("/graph-layout/arrow-keys-lead-to-the-nearest-box",
                   test_arrow_keys_lead_to_the_nearest_box);
  g_test_add_func ("/graph-layout/works-without-sfdp", test_works_without_sfdp);
  return g_test_run ();
}
