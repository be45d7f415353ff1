/* The picture of a whole save: kinds of entities, and how many references run between them. */

#include <glib/gi18n-lib.h>

#include "base/units.h"
#include "inspect/references/diagram.h"
#include "inspect/references/kind-links.h"
#include "inspect/references/references-private.h"

/* More than this cannot be read at a glance. The lists beside the picture have everything. */
#define MAX_BOXES 14
#define MAX_ARROWS 22

#define CHARACTER_WIDTH 8.4
#define MIN_WIDTH 116
#define MAX_WIDTH 230

/* A kind, or with SVL_NO_INDEX the rest of the save. */
typedef struct {
  guint32 kind;
  guint32 n_entities;
  guint64 n_links;
} Weight;

static int
compare_weights (gconstpointer a, gconstpointer b)
{
  const Weight *first = a;
  const Weight *second = b;

  if (first->n_links != second->n_links)
    return first->n_links > second->n_links ? -1 : 1;
  return (first->n_entities < second->n_entities) - (first->n_entities > second->n_entities);
}

/* Arrays by kind have the rest of the save in front. */
static guint32
get_slot (guint32 kind)
{
  return kind + 1;
}

/* The kinds that have links, the most linked first. If none has, all of them. */
static GArray *
rank_kinds (const SvlReferences *references, const GArray *links)
{
  guint32 n_kinds;
  const SvlEntityKind *kinds = svl_references_get_kinds (references, &n_kinds);
  GArray *weights = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (Weight)), n_kinds + 1);
  Weight *by_slot = (Weight *) weights->data;
  guint count = 0;

  by_slot[0].kind = SVL_NO_INDEX;
  for (guint32 kind = 0; kind < n_kinds; kind++)
    by_slot[get_slot (kind)] = (Weight){ kind, kinds[kind].n_entities };
  for (guint i = 0; i < links->len; i++) {
    const SvlKindLink *link = &g_array_index (links, SvlKindLink, i);

    by_slot[get_slot (link->from)].n_links += link->count;
    by_slot[get_slot (link->to)].n_links += link->count;
  }

  g_array_sort (weights, compare_weights);
  while (count < weights->len && by_slot[count].n_links > 0)
    count++;
  return g_array_set_size (weights, count > 0 ? count : n_kinds);
}

static void
add_box (SvlDiagram *diagram, SvlBoxRole role, guint32 kind, char *title, GArray *nodes)
{
  g_autofree char *count = svl_format_count (nodes->len);
  double width = (double) g_utf8_strlen (title, -1) * CHARACTER_WIDTH + 32;
  SvlBox box = { role, kind, title, .nodes = nodes };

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
    guint32 kind = g_array_index (ranking, Weight, i).kind;

    box_of_slot[get_slot (kind)] = MIN (i, n_own);
    if (i < n_own)
      add_box (diagram, kind == SVL_NO_INDEX ? SVL_BOX_VALUES : SVL_BOX_KIND, kind,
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
  if (!svl_graph_lay_out (diagram->graph, SVL_GRAPH_FLOW, cancellable, error))
    return NULL;
  return g_steal_pointer (&diagram);
}
