/* The picture of one entity, in three columns: what refers to it, itself, and what it refers to. */

#include <glib/gi18n-lib.h>

#include "base/units.h"
#include "inspect/references/diagram.h"
#include "inspect/references/pair.h"

#define MAX_ROWS 10
#define WIDTH 224
#define CENTRE_WIDTH 190
#define COLUMN_GAP 64
#define ROW_GAP 10
#define CAPTION_HEIGHT 30

/* What one box will stand for. */
typedef struct {
  SvlBoxRole role;
  guint32 entity;
  guint32 kind;
  guint32 field; /* SVL_NO_INDEX if its references are in several. */
  guint32 count; /* Of references. */
  GArray *nodes;
} Row;

typedef struct {
  const SvlReferences *references;
  gboolean is_incoming;
  guint32 count;
  GPtrArray *rows;
} Side;

static void
free_row (gpointer data)
{
  Row *row = data;

  g_array_unref (row->nodes);
  g_free (row);
}

static GPtrArray *
rows_new (void)
{
  return g_ptr_array_new_with_free_func (free_row);
}

/* The row of @rows that @key names in @places. A new one starts as @model without its nodes. */
static Row *
ensure_row (GPtrArray *rows, GHashTable *places, guint64 key, Row model)
{
  guint32 place = svl_pair_table_get (places, key, rows->len);

  if (place == rows->len) {
    model.count = 0;
    model.nodes = g_array_new (FALSE, FALSE, sizeof (SvlNode));
    svl_pair_table_set (places, key, place);
    g_ptr_array_add (rows, g_memdup2 (&model, sizeof model));
  }
  return rows->pdata[place];
}

static gboolean
have_one_name (const Side *side, guint32 field, guint32 other)
{
  const SvlField *fields = svl_references_get_fields (side->references, NULL);

  return field != SVL_NO_INDEX && other != SVL_NO_INDEX &&
         g_str_equal (svl_field_get_last_name (&fields[field]),
                      svl_field_get_last_name (&fields[other]));
}

static void
count_references (const Side *side, Row *row, guint32 field, guint32 count)
{
  row->count += count;
  if (!have_one_name (side, row->field, field))
    row->field = SVL_NO_INDEX;
}

static void
add_reference (Side *side, GHashTable *places, const SvlReference *reference)
{
  const SvlEntity *entities = svl_references_get_entities (side->references, NULL);
  guint32 end = side->is_incoming ? reference->source : reference->target;
  Row model = { SVL_BOX_ENTITY, end, SVL_NO_INDEX, reference->field };
  Row *row;

  if (end == SVL_NO_INDEX) {
    model.role = side->is_incoming ? SVL_BOX_VALUES : SVL_BOX_DANGLING;
    row = ensure_row (side->rows, places, svl_pair (end, reference->field), model);
    g_array_append_val (row->nodes, reference->node);
  } else {
    model.kind = entities[end].kind;
    row = ensure_row (side->rows, places, svl_pair (entities[end].primary, 0), model);
    if (row->count == 0)
      g_array_append_val (row->nodes, entities[end].node);
  }
  count_references (side, row, reference->field, 1);
}

static void
absorb (const Side *side, Row *fold, const Row *row)
{
  if (fold->nodes->len > 0)
    fold->role = SVL_BOX_FOLD;
  if (fold->kind != row->kind)
    fold->kind = SVL_NO_INDEX;
  count_references (side, fold, row->field, row->count);
  g_array_append_vals (fold->nodes, row->nodes->data, row->nodes->len);
}

/* The least number of rows that a kind needs to be folded, so that no more than MAX_ROWS remain. */
static guint
find_threshold (const Side *side, const guint32 *n_of_kind, guint32 n_kinds)
{
  guint threshold = MAX_ROWS + 1;

  for (; threshold > 2; threshold--) {
    guint n_rows = side->rows->len;

    for (guint32 kind = 0; kind < n_kinds; kind++)
      n_rows -= n_of_kind[kind] >= threshold ? n_of_kind[kind] - 1 : 0;
    if (n_rows <= MAX_ROWS)
      break;
  }
  return threshold;
}

static void
fold_by_kind (Side *side)
{
  g_autoptr (GPtrArray) rows = g_ptr_array_ref (side->rows);
  g_autoptr (GHashTable) places = svl_pair_table_new ();
  g_autofree guint32 *n_of_kind = NULL;
  guint32 n_kinds;
  guint threshold;

  svl_references_get_kinds (side->references, &n_kinds);
  n_of_kind = g_new0 (guint32, n_kinds);
  for (guint i = 0; i < rows->len; i++) {
    const Row *row = rows->pdata[i];

    if (row->role == SVL_BOX_ENTITY)
      n_of_kind[row->kind]++;
  }
  threshold = find_threshold (side, n_of_kind, n_kinds);

  g_ptr_array_unref (side->rows);
  side->rows = rows_new ();
  for (guint i = 0; i < rows->len; i++) {
    const Row *row = rows->pdata[i];
    gboolean folds = row->role == SVL_BOX_ENTITY && n_of_kind[row->kind] >= threshold;

    absorb (side, ensure_row (side->rows, places, folds ? svl_pair (1, row->kind) : i, *row), row);
  }
}

/* What dangles comes first, so that it is never folded away, and then the largest. */
static int
compare_rows (gconstpointer a, gconstpointer b)
{
  const Row *first = *(Row *const *) a;
  const Row *second = *(Row *const *) b;

  if ((first->role == SVL_BOX_DANGLING) != (second->role == SVL_BOX_DANGLING))
    return first->role == SVL_BOX_DANGLING ? -1 : 1;
  if (first->nodes->len != second->nodes->len)
    return first->nodes->len > second->nodes->len ? -1 : 1;
  return (first->kind > second->kind) - (first->kind < second->kind);
}

static Side
gather_side (const SvlReferences *references, guint32 entity, gboolean is_incoming)
{
  g_autoptr (GHashTable) places = svl_pair_table_new ();
  Side side = { references, is_incoming, .rows = rows_new () };
  const guint32 *indices = is_incoming
                             ? svl_references_get_incoming (references, entity, &side.count)
                             : svl_references_get_outgoing (references, entity, &side.count);

  for (guint32 i = 0; i < side.count; i++)
    add_reference (&side, places, &svl_references_get_all (references, NULL)[indices[i]]);

  fold_by_kind (&side);
  g_ptr_array_sort (side.rows, compare_rows);
  for (guint i = MAX_ROWS; i < side.rows->len; i++)
    absorb (&side, side.rows->pdata[MAX_ROWS - 1], side.rows->pdata[i]);
  g_ptr_array_set_size (side.rows, (int) MIN (side.rows->len, MAX_ROWS));
  return side;
}

static char *
dup_title (const Side *side, const Row *row)
{
  g_autofree char *count = svl_format_count (row->nodes->len);

  if (row->role == SVL_BOX_ENTITY)
    return svl_references_dup_label (side->references, row->entity);
  if (row->role == SVL_BOX_DANGLING)
    return g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%s dangling", "%s dangling", row->nodes->len), count);
  if (row->role == SVL_BOX_VALUES)
    return g_strdup (svl_references_get_fields (side->references, NULL)[row->field].name);
  if (row->kind == SVL_NO_INDEX)
    return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s other", "%s others", row->nodes->len),
                            count);
  return g_strdup_printf ("%s × %s", count,
                          svl_references_get_kinds (side->references, NULL)[row->kind].name);
}

static char *
dup_subtitle (const Side *side, const Row *row)
{
  const SvlField *fields = svl_references_get_fields (side->references, NULL);
  const char *field = row->field == SVL_NO_INDEX ? _ ("several fields")
                                                 : svl_field_get_last_name (&fields[row->field]);

  if (row->role == SVL_BOX_VALUES)
    return g_strdup (_ ("in no entity"));
  if (row->role != SVL_BOX_ENTITY)
    return g_strdup (field);
  return g_strdup_printf ("%s · %s", field,
                          svl_references_get_kinds (side->references, NULL)[row->kind].name);
}

static void
join (SvlDiagram *diagram, guint from, guint to, guint32 count)
{
  const SvlRect *left = svl_graph_get_node (diagram->graph, from);
  const SvlRect *right = svl_graph_get_node (diagram->graph, to);
  SvlPoint start = { left->x + left->width, left->y + left->height / 2 };
  SvlPoint end = { right->x, right->y + right->height / 2 };
  double middle = (start.x + end.x) / 2;
  const SvlPoint points[] = { start, { middle, start.y }, { middle, end.y }, end };
  SvlGraphEdge *edge = svl_diagram_add_arrow (diagram, from, to, count);

  edge->points = g_memdup2 (points, sizeof points);
  edge->n_points = G_N_ELEMENTS (points);
}

static double
measure_rows (guint count)
{
  return count > 0 ? count * (SVL_BOX_HEIGHT + ROW_GAP) - ROW_GAP : 0;
}

static char *
dup_caption (const Side *side)
{
  g_autofree char *count = svl_format_count (side->count);

  if (side->count == 0)
    return g_strdup (side->is_incoming ? _ ("Nothing refers to it") : _ ("It refers to nothing"));
  if (side->is_incoming)
    return g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%s reference to it", "%s references to it", side->count),
      count);
  return g_strdup_printf (
    g_dngettext (GETTEXT_PACKAGE, "%s reference from it", "%s references from it", side->count),
    count);
}

static void
add_side (SvlDiagram *diagram, const Side *side, double middle)
{
  double x = side->is_incoming ? 0 : diagram->graph->width - WIDTH;
  double y = middle - measure_rows (side->rows->len) / 2;
  SvlCaption caption = { dup_caption (side), { x, y - CAPTION_HEIGHT, WIDTH, CAPTION_HEIGHT } };

  if (side->count == 0)
    caption.rect.y += CAPTION_HEIGHT / 2.0;
  g_array_append_val (diagram->captions, caption);

  for (guint i = 0; i < side->rows->len; i++) {
    const Row *row = side->rows->pdata[i];
    SvlDiagramBox box = { row->role, svl_diagram_get_hue (side->references, row->kind),
                          dup_title (side, row), dup_subtitle (side, row),
                          g_array_ref (row->nodes) };
    guint index = svl_diagram_add_box (diagram, box, WIDTH);

    svl_graph_get_node (diagram->graph, index)->x = x;
    svl_graph_get_node (diagram->graph, index)->y = y + i * (SVL_BOX_HEIGHT + ROW_GAP);
    join (diagram, side->is_incoming ? index : 0, side->is_incoming ? 0 : index, row->count);
  }
}

static void
add_centre (SvlDiagram *diagram, const SvlReferences *references, guint32 index, double middle)
{
  const SvlEntity *entity = &svl_references_get_entities (references, NULL)[index];
  SvlDiagramBox box = { SVL_BOX_CENTRE, svl_diagram_get_hue (references, entity->kind),
                        svl_references_dup_label (references, index),
                        g_strdup (svl_references_get_kinds (references, NULL)[entity->kind].name),
                        g_array_append_val (g_array_new (FALSE, FALSE, sizeof (SvlNode)),
                                            entity->node) };
  SvlRect *rect =
    svl_graph_get_node (diagram->graph, svl_diagram_add_box (diagram, box, CENTRE_WIDTH));

  rect->x = WIDTH + COLUMN_GAP;
  rect->y = middle - rect->height / 2;
}

SvlDiagram *
svl_diagram_new_neighbourhood (const SvlReferences *references, guint32 entity)
{
  SvlDiagram *diagram = svl_diagram_new ();
  Side incoming = gather_side (references, entity, TRUE);
  Side outgoing = gather_side (references, entity, FALSE);
  double height = measure_rows (MAX (MAX (incoming.rows->len, outgoing.rows->len), 1));
  double middle = CAPTION_HEIGHT + height / 2;

  diagram->graph->width = 2 * (WIDTH + COLUMN_GAP) + CENTRE_WIDTH;
  diagram->graph->height = CAPTION_HEIGHT + height;
  add_centre (diagram, references, entity, middle);
  add_side (diagram, &incoming, middle);
  add_side (diagram, &outgoing, middle);

  g_ptr_array_unref (incoming.rows);
  g_ptr_array_unref (outgoing.rows);
  return diagram;
}
