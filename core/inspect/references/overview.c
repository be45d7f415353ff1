/* The picture of a whole save: kinds of entities, and how many references run between them. */

#include <glib/gi18n-lib.h>

#include "base/units.h"
#include "inspect/references/diagram.h"
#include "inspect/references/kind-links.h"
#include "inspect/references/references-private.h"

/* More than this cannot be read at a glance. The lists beside the picture have everything. */
#define MAX_BOXES 12
#define MAX_ARROWS 20

/* A picture of this many boxes is spread out to the shape of a window. */
#define MANY_BOXES 7
#define ASPECT 0.64

#define CHARACTER_WIDTH 8.4
#define MIN_WIDTH 116
#define MAX_WIDTH 230

/* Arrays by kind have the rest of the save in front. */
static guint32
get_slot (guint32 kind)
{
  return kind + 1;
}

/* The kinds that have links, the most linked first, or all of them if none has. The rest of the
 * save comes before them if references lie in it. */
static GArray *
rank_kinds (const SvlReferences *references, const GArray *links)
{
  guint32 n_kinds;
  const SvlEntityKind *kinds = svl_references_get_kinds (references, &n_kinds);
  GArray *ranking = g_array_set_size (g_array_new (FALSE, FALSE, sizeof (guint32)), n_kinds);
  guint n_linked = 0;

  for (guint32 kind = 0; kind < n_kinds; kind++) {
    g_array_index (ranking, guint32, kinds[kind].rank) = kind;
    n_linked += kinds[kind].n_links > 0;
  }
  g_array_set_size (ranking, n_linked > 0 ? n_linked : n_kinds);

  for (guint i = 0; i < links->len; i++) {
    if (g_array_index (links, SvlKindLink, i).from == SVL_NO_INDEX)
      return g_array_prepend_val (ranking, g_array_index (links, SvlKindLink, i).from);
  }
  return ranking;
}

static void
add_box (SvlDiagram *diagram, SvlBoxRole role, guint32 hue, char *title, GArray *nodes)
{
  g_autofree char *count = svl_format_count (nodes->len);
  double width = (double) g_utf8_strlen (title, -1) * CHARACTER_WIDTH + 32;
  SvlDiagramBox box = { role, hue, title, .nodes = nodes };

  box.subtitle =
    role == SVL_BOX_VALUES
      ? g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s reference", "%s references", nodes->len),
                         count)
      : g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s entity", "%s entities", nodes->len),
                         count);
  svl_diagram_add_box (diagram, box, CLAMP (width, MIN_WIDTH, MAX_WIDTH));
}

static void
add_other_kinds (SvlDiagram *diagram,
                 const SvlReferences *references,
                 const guint32 *box_of_slot,
                 guint count)
{
  GArray *nodes = g_array_new (FALSE, FALSE, sizeof (SvlNode));
  guint32 n_entities;
  const SvlEntity *entities = svl_references_get_entities (references, &n_entities);

  for (guint32 i = 0; i < n_entities; i++) {
    if (entities[i].primary == i && box_of_slot[get_slot (entities[i].kind)] == diagram->boxes->len)
      g_array_append_val (nodes, entities[i].node);
  }
  add_box (diagram, SVL_BOX_FOLD, SVL_NO_INDEX,
           g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u other kind", "%u other kinds", count),
                            count),
           nodes);
}

static void
add_kinds (SvlDiagram *diagram,
           const SvlReferences *references,
           const GArray *ranking,
           guint32 *box_of_slot)
{
  guint n_own = ranking->len <= MAX_BOXES ? ranking->len : MAX_BOXES - 1;

  for (guint i = 0; i < ranking->len; i++) {
    guint32 kind = g_array_index (ranking, guint32, i);

    box_of_slot[get_slot (kind)] = MIN (i, n_own);
    if (i < n_own)
      add_box (diagram, kind == SVL_NO_INDEX ? SVL_BOX_VALUES : SVL_BOX_KIND,
               svl_diagram_get_hue (references, kind),
               g_strdup (svl_references_get_kind_name (references, kind)),
               svl_references_list_kind_nodes (references, kind));
  }
  if (n_own < ranking->len)
    add_other_kinds (diagram, references, box_of_slot, ranking->len - n_own);
}

/* Adds the thickest arrows, and any other that a box would be left alone without. */
static void
add_arrows (SvlDiagram *diagram, GArray *links, const guint32 *box_of_slot)
{
  gboolean is_joined[MAX_BOXES] = { FALSE };

  for (guint i = 0; i < links->len; i++) {
    SvlKindLink *link = &g_array_index (links, SvlKindLink, i);

    link->from = box_of_slot[get_slot (link->from)];
    link->to = box_of_slot[get_slot (link->to)];
  }
  svl_kind_links_merge (links);

  for (guint i = 0; i < links->len; i++) {
    const SvlKindLink *link = &g_array_index (links, SvlKindLink, i);

    if (i < MAX_ARROWS || !is_joined[link->from] || !is_joined[link->to]) {
      svl_diagram_add_arrow (diagram, link->from, link->to, link->count);
      is_joined[link->from] |= link->from != link->to;
      is_joined[link->to] |= link->from != link->to;
    }
  }
}

static void
add_footnote (SvlDiagram *diagram, guint n_left_out)
{
  SvlCaption caption = {
    g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u thinner arrow is left out",
                                  "%u thinner arrows are left out", n_left_out),
                     n_left_out),
    { 0, diagram->graph->height, diagram->graph->width, SVL_BOX_HEIGHT },
  };

  g_array_append_val (diagram->captions, caption);
  diagram->graph->height += caption.rect.height;
}

SvlDiagram *
svl_diagram_new_overview (const SvlReferences *references,
                          GCancellable *cancellable,
                          GError **error)
{
  g_autoptr (SvlDiagram) diagram = svl_diagram_new ();
  g_autoptr (GArray) links = svl_references_list_kind_links (references);
  g_autoptr (GArray) ranking = rank_kinds (references, links);
  g_autofree guint32 *box_of_slot = svl_indices_new (references->kinds->len + 1);

  add_kinds (diagram, references, ranking, box_of_slot);
  add_arrows (diagram, links, box_of_slot);
  diagram->graph->aspect = diagram->boxes->len >= MANY_BOXES ? ASPECT : 0;
  if (!svl_graph_lay_out (diagram->graph, SVL_GRAPH_FLOW, cancellable, error))
    return NULL;
  if (links->len > diagram->counts->len)
    add_footnote (diagram, links->len - diagram->counts->len);
  return g_steal_pointer (&diagram);
}
