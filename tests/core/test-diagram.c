#include "inspect/references/diagram.h"
#include "support/links.h"
#include "support/scratch.h"

/* One hub, and @n_kinds kinds of @n_each entities that refer to it. */
static SvlReferences *
analyse_fan (guint n_kinds, guint n_each)
{
  g_autoptr (GString) text = g_string_new ("<s><hub id='hub:0' next='hub:404'/>");

  for (guint i = 0; i < n_kinds * n_each; i++)
    g_string_append_printf (text, "<k%c id='k%c:%u' at='hub:0'/>", 'a' + i % n_kinds,
                            'a' + i % n_kinds, i + 1);
  return test_analyse (g_string_append (text, "</s>")->str, NULL);
}

static void
assert_no_overlap (const SvlGraph *graph)
{
  for (guint i = 0; i < graph->nodes->len; i++) {
    const SvlRect *box = svl_graph_get_node (graph, i);

    g_assert_cmpuint (svl_graph_find_at (graph, box->x + 1, box->y + 1), ==, i);
    g_assert_cmpuint (svl_graph_find_at (graph, box->x + box->width - 1, box->y + box->height - 1),
                      ==, i);
    g_assert_cmpfloat (box->y + box->height, <=, graph->height + 0.5);
  }
}

static void
test_folding_loses_no_neighbour (void)
{
  for (guint n_kinds = 1; n_kinds <= 25; n_kinds += 3) {
    for (guint n_each = 1; n_each <= 27; n_each *= 3) {
      g_autoptr (SvlReferences) references = analyse_fan (n_kinds, n_each);
      g_autoptr (SvlDiagram) diagram = svl_diagram_new_neighbourhood (references, 0);
      const SvlDiagramBox *last = svl_diagram_get_box (diagram, diagram->boxes->len - 1);
      guint n_shown = 0;

      for (guint i = 1; i + 1 < diagram->boxes->len; i++)
        n_shown += svl_diagram_get_box (diagram, i)->nodes->len;
      g_assert_cmpuint (n_shown, ==, n_kinds * n_each);
      g_assert_cmpuint (diagram->boxes->len, <=, 12);
      g_assert_cmpint (last->role, ==, SVL_BOX_DANGLING);
      assert_no_overlap (diagram->graph);
    }
  }
}

static void
test_a_large_fan_is_folded_by_kind (void)
{
  g_autoptr (SvlReferences) references = analyse_fan (2, 40);
  g_autoptr (SvlDiagram) diagram = svl_diagram_new_neighbourhood (references, 0);

  g_assert_cmpuint (diagram->boxes->len, ==, 4);
  g_assert_cmpstr (svl_diagram_get_box (diagram, 1)->title, ==, "40 × ka");
  g_assert_cmpstr (svl_diagram_get_box (diagram, 1)->subtitle, ==, "at");
}

static void
test_the_overview_counts_every_link_in_few_boxes (void)
{
  g_autoptr (SvlReferences) references = analyse_fan (25, 3);
  g_autoptr (SvlDiagram) diagram = svl_diagram_new_overview (references, NULL, NULL);
  guint32 n_links = 0;

  for (guint i = 0; i < diagram->counts->len; i++)
    n_links += g_array_index (diagram->counts, guint32, i);
  g_assert_cmpuint (n_links, ==, 75);
  g_assert_cmpstr (svl_diagram_get_box (diagram, 0)->title, ==, "hub");
  g_assert_cmpstr (svl_diagram_get_box (diagram, diagram->boxes->len - 1)->title, ==,
                   "15 other kinds");
  assert_no_overlap (diagram->graph);
}

static void
test_the_overview_of_nothing_is_empty (void)
{
  g_autoptr (SvlReferences) references = test_analyse ("{'a': 1}", NULL);
  g_autoptr (SvlDiagram) diagram = svl_diagram_new_overview (references, NULL, NULL);

  g_assert_cmpuint (diagram->boxes->len, ==, 0);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/diagram/folding-loses-no-neighbour", test_folding_loses_no_neighbour);
  g_test_add_func ("/diagram/a-large-fan-is-folded-by-kind", test_a_large_fan_is_folded_by_kind);
  g_test_add_func ("/diagram/the-overview-counts-every-link-in-few-boxes",
                   test_the_overview_counts_every_link_in_few_boxes);
  g_test_add_func ("/diagram/the-overview-of-nothing-is-empty",
                   test_the_overview_of_nothing_is_empty);
  return g_test_run ();
}
