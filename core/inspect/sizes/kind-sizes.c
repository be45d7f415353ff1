#include "inspect/sizes/kind-sizes.h"

#include <glib/gi18n-lib.h>

#include "base/array.h"
#include "inspect/references/infer/kinds.h"

#define MAX_LARGEST 1000
#define MIN_OWN_SHARE 0.25
/* A smaller thing than this share of the save keeps its parts, unless those are entities. */
#define MIN_SPLIT_SHARE 0.01
#define MIN_SPLIT_RATIO 2
#define MAX_LABEL_CHARACTERS 60
#define NODES_BETWEEN_REPORTS 65536

struct _SvlKindSizes {
  SvlReferences *references;
  GStringChunk *names;
  GArray *kinds;
  GArray *things;
  GArray *largest;
  SvlWeightTree *tree;
};

typedef enum {
  PLACE_OUTSIDE, /* Of every list. */
  PLACE_OUTERMOST_RECORD,
  PLACE_INNER_RECORD,
  PLACE_INSIDE,
} Place;

/* A node that the walk is within. */
typedef struct {
  SvlNode node;
  guint32 thing; /* The innermost that it is or lies in, or SVL_NO_INDEX. */
} Level;

typedef struct {
  SvlKindSizes *self;
  const SvlSizes *sizes;
  SvlColumns columns;
  SvlKindNamer *namer;
  guint8 *places;            /* By column. */
  guint8 *leads_to_entities; /* By column: whether some lie within its nodes. */
  GHashTable *kinds;         /* From a name to its index. */
  GHashTable *entity_kinds;
  GString *name;
  GArray *last_outer; /* By kind: the last of its things that lies in no other of them. */
} Walk;

static guint8 *
find_places (const SvlColumns *columns)
{
  guint8 *places = g_new0 (guint8, columns->columns->len);

  for (guint32 i = 1; i < columns->columns->len; i++) {
    const SvlColumn *column = svl_columns_get (columns, i);
    gboolean is_outside = places[column->parent] == PLACE_OUTSIDE;
    gboolean is_record = column->n_children > 0 &&
                         svl_node_get_kind (columns->document, column->first) != SVL_NODE_ARRAY;

    if (!is_outside)
      places[i] = is_record ? PLACE_INNER_RECORD : PLACE_INSIDE;
    else if (is_record &&
             (column->is_item || column->count > svl_columns_get (columns, column->parent)->count))
      places[i] = PLACE_OUTERMOST_RECORD;
  }
  return places;
}

static guint8 *
find_ways_to_entities (const SvlColumns *columns, const SvlReferences *references)
{
  guint8 *leads = g_new0 (guint8, columns->columns->len);
  guint32 count;
  const SvlEntity *entities = svl_references_get_entities (references, &count);

  for (guint32 i = 0; i < count; i++) {
    guint32 above = svl_columns_get (columns, svl_columns_find (columns, entities[i].node))->parent;

    for (; above != SVL_NO_INDEX && !leads[above]; above = svl_columns_get (columns, above)->parent)
      leads[above] = TRUE;
  }
  return leads;
}

/* Among many things of about one size, a few may just pass the mark, and must not be split alone.
 */
static gboolean
is_large (const Walk *walk, guint32 index)
{
  double least = (double) svl_sizes_get_total (walk->sizes) * MIN_SPLIT_SHARE;
  const SvlThing *thing;
  SvlSizeGroup group;
  double usual;

  if (index == SVL_NO_INDEX)
    return TRUE;

  thing = &g_array_index (walk->self->things, SvlThing, index);
  if ((double) thing->bytes <= least)
    return FALSE;

  group = svl_sizes_get_group (
    walk->sizes, svl_patterns_of_node (svl_sizes_get_patterns (walk->sizes), thing->node));
  usual = (double) group.bytes / group.count;
  return usual > least || (double) thing->bytes > usual * MIN_SPLIT_RATIO;
}

static gboolean
is_thing (Walk *walk, SvlNode node, guint32 outer)
{
  Place place = walk->places[svl_columns_find (&walk->columns, node)];

  return place == PLACE_OUTERMOST_RECORD ||
         svl_references_find_entity (walk->self->references, node) != SVL_NO_INDEX ||
         (place == PLACE_INNER_RECORD && is_large (walk, outer) &&
          svl_kind_namer_is_typed (walk->namer, node));
}

/* Whether there can be things within @node, which is or lies in the thing @outer. */
static gboolean
may_hold_things (const Walk *walk, SvlNode node, guint32 outer)
{
  guint32 index = svl_columns_find (&walk->columns, node);
  const SvlColumn *column = svl_columns_get (&walk->columns, index);

  return walk->leads_to_entities[index] ||
         (column->n_within > column->n_children &&
          (walk->places[index] == PLACE_OUTSIDE || is_large (walk, outer)));
}

static guint32
ensure_kind (Walk *walk, const char *name)
{
  SvlNode none = SVL_NO_NODE;
  gpointer index;

  if (!g_hash_table_lookup_extended (walk->kinds, name, NULL, &index)) {
    SvlKindSize kind = { g_string_chunk_insert (walk->self->names, name) };

    index = GUINT_TO_POINTER (walk->self->kinds->len);
    g_hash_table_insert (walk->kinds, (gpointer) kind.name, index);
    g_array_append_val (walk->self->kinds, kind);
    g_array_append_val (walk->last_outer, none);
  }
  return GPOINTER_TO_UINT (index);
}

/* A record that only names a kind of entity, as a plan to plant a pine does, is not one. */
static const char *
name_kind (Walk *walk, SvlNode node)
{
  SvlNode type_node;
  const char *name = svl_kind_namer_name (walk->namer, node, &type_node);

  if (svl_references_find_entity (walk->self->references, node) != SVL_NO_INDEX ||
      !g_hash_table_contains (walk->entity_kinds, name) ||
      (type_node == SVL_NO_NODE && svl_kind_namer_is_typed (walk->namer, node)))
    return name;

  name = svl_kind_namer_name_place (walk->namer, node);
  if (svl_node_get_name_id (walk->columns.document, node) != SVL_NO_NAME ||
      !g_hash_table_contains (walk->entity_kinds, name))
    return name;

  g_string_printf (
    walk->name, "%s/%s",
    svl_columns_get_context (&walk->columns, svl_columns_find (&walk->columns, node)), name);
  return walk->name->str;
}

static GHashTable *
list_entity_kinds (const SvlReferences *references)
{
  GHashTable *names = g_hash_table_new (g_str_hash, g_str_equal);
  guint32 count;
  const SvlEntityKind *kinds = svl_references_get_kinds (references, &count);

  for (guint32 i = 0; i < count; i++)
    g_hash_table_add (names, (gpointer) kinds[i].name);
  return names;
}

static guint32
add_thing (Walk *walk, SvlNode node, guint32 outer)
{
  GArray *things = walk->self->things;
  guint64 bytes = svl_sizes_of_node (walk->sizes, node);
  SvlThing thing = { node, ensure_kind (walk, name_kind (walk, node)), bytes, bytes };
  SvlKindSize *kind = &g_array_index (walk->self->kinds, SvlKindSize, thing.kind);
  SvlNode *last_outer = &g_array_index (walk->last_outer, SvlNode, thing.kind);

  kind->count++;
  if (*last_outer == SVL_NO_NODE ||
      !svl_node_is_within (walk->columns.document, node, *last_outer)) {
    kind->bytes += bytes;
    *last_outer = node;
  }
  if (outer != SVL_NO_INDEX)
    g_array_index (things, SvlThing, outer).own_bytes -= bytes;
  g_array_append_val (things, thing);
  return things->len - 1;
}

static gboolean
find_things (Walk *walk, const SvlProgress *progress, GError **error)
{
  const SvlDocument *document = walk->columns.document;
  g_autoptr (GArray) levels = g_array_new (FALSE, FALSE, sizeof (Level));
  SvlNode root = svl_document_get_root (document);
  double limit = svl_document_get_node_limit (document);
  guint depth = 0;
  guint32 done = 0;

  for (SvlNode node = root; node != SVL_NO_NODE;) {
    SvlNode parent = svl_node_get_parent (document, node);
    Level level = { node, SVL_NO_INDEX };

    if (done++ % NODES_BETWEEN_REPORTS == 0 &&
        !svl_progress_update (progress, MIN (node / limit, 1), error))
      return FALSE;

    while (depth > 0 && g_array_index (levels, Level, depth - 1).node != parent)
      depth--;
    if (depth > 0) {
      level.thing = g_array_index (levels, Level, depth - 1).thing;
      if (is_thing (walk, node, level.thing))
        level.thing = add_thing (walk, node, level.thing);
    }
    if (depth == levels->len)
      g_array_set_size (levels, depth + 1);
    g_array_index (levels, Level, depth++) = level;
    node = may_hold_things (walk, node, level.thing) ? svl_node_get_next (document, node, root)
                                                     : svl_node_skip (document, node, root);
  }
  return TRUE;
}

static int
compare_kinds (gconstpointer a, gconstpointer b)
{
  guint64 first = ((const SvlKindSize *) a)->own_bytes;
  guint64 second = ((const SvlKindSize *) b)->own_bytes;

  return (first < second) - (first > second);
}

static void
rank_kinds (SvlKindSizes *self, GHashTable *old_indices)
{
  SvlThing *things = (SvlThing *) self->things->data;
  g_autofree guint32 *new_indices = g_new (guint32, self->kinds->len + 1);

  for (guint i = 0; i < self->things->len; i++)
    g_array_index (self->kinds, SvlKindSize, things[i].kind).own_bytes += things[i].own_bytes;
  g_array_sort (self->kinds, compare_kinds);

  for (guint i = 0; i < self->kinds->len; i++) {
    const char *name = g_array_index (self->kinds, SvlKindSize, i).name;

    new_indices[GPOINTER_TO_UINT (g_hash_table_lookup (old_indices, name))] = i;
  }
  for (guint i = 0; i < self->things->len; i++)
    things[i].kind = new_indices[things[i].kind];
}

static int
compare_things (gconstpointer a, gconstpointer b, gpointer things)
{
  guint64 first = ((const SvlThing *) things)[*(const guint32 *) a].bytes;
  guint64 second = ((const SvlThing *) things)[*(const guint32 *) b].bytes;

  return (first < second) - (first > second);
}

static void
rank_things (SvlKindSizes *self)
{
  for (guint32 i = 0; i < self->things->len; i++) {
    const SvlThing *thing = &g_array_index (self->things, SvlThing, i);

    if ((double) thing->own_bytes >= (double) thing->bytes * MIN_OWN_SHARE)
      g_array_append_val (self->largest, i);
  }
  g_array_sort_with_data (self->largest, compare_things, self->things->data);
  g_array_set_size (self->largest, MIN (self->largest->len, MAX_LARGEST));
}

static SvlWeightTree *
make_tree (const SvlKindSizes *self, guint64 total)
{
  guint32 count = svl_kind_sizes_get_item (self, self->things->len);
  g_autofree SvlWeightItem *items = g_new0 (SvlWeightItem, count);

  items[0] = (SvlWeightItem){ SVL_NO_ITEM, total };
  for (guint32 i = 0; i < self->things->len; i++) {
    const SvlThing *thing = &g_array_index (self->things, SvlThing, i);

    items[svl_kind_sizes_get_item (self, i)] = (SvlWeightItem){ thing->kind + 1, thing->own_bytes };
    items[0].own -= thing->own_bytes;
  }
  return svl_weight_tree_new (items, count);
}

SvlKindSizes *
svl_kind_sizes_new (const SvlSizes *sizes,
                    SvlReferences *references,
                    const SvlProgress *progress,
                    GError **error)
{
  g_autoptr (SvlKindSizes) self = g_new0 (SvlKindSizes, 1);
  g_autoptr (GHashTable) kinds = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GArray) last_outer = g_array_new (FALSE, FALSE, sizeof (SvlNode));
  g_autoptr (GHashTable) entity_kinds = list_entity_kinds (references);
  g_autoptr (GString) name = g_string_new (NULL);
  const SvlRules *rules = svl_references_get_rules (references);
  Walk walk = { self,
                sizes,
                .name = name,
                .kinds = kinds,
                .entity_kinds = entity_kinds,
                .last_outer = last_outer };
  gboolean finished;

  self->references = svl_references_ref (references);
  self->names = g_string_chunk_new (1024);
  self->kinds = g_array_new (FALSE, FALSE, sizeof (SvlKindSize));
  self->things = g_array_new (FALSE, FALSE, sizeof (SvlThing));
  self->largest = g_array_new (FALSE, FALSE, sizeof (guint32));

  svl_columns_init (&walk.columns, svl_sizes_get_patterns (sizes), rules);
  walk.namer = svl_kind_namer_new (&walk.columns, rules);
  walk.places = find_places (&walk.columns);
  walk.leads_to_entities = find_ways_to_entities (&walk.columns, references);
  finished = find_things (&walk, progress, error);
  g_free (walk.leads_to_entities);
  g_free (walk.places);
  svl_kind_namer_free (walk.namer);
  svl_columns_clear (&walk.columns);
  if (!finished)
    return NULL;

  rank_kinds (self, kinds);
  rank_things (self);
  self->tree = make_tree (self, svl_sizes_get_total (sizes));
  return g_steal_pointer (&self);
}

void
svl_kind_sizes_free (SvlKindSizes *self)
{
  svl_references_unref (self->references);
  g_string_chunk_free (self->names);
  g_array_unref (self->kinds);
  g_array_unref (self->things);
  g_array_unref (self->largest);
  g_clear_pointer (&self->tree, svl_weight_tree_unref);
  g_free (self);
}

SvlReferences *
svl_kind_sizes_get_references (const SvlKindSizes *self)
{
  return self->references;
}

const SvlKindSize *
svl_kind_sizes_get_kinds (const SvlKindSizes *self, guint32 *count)
{
  return svl_array_lend (self->kinds, count);
}

const SvlThing *
svl_kind_sizes_get_things (const SvlKindSizes *self, guint32 *count)
{
  return svl_array_lend (self->things, count);
}

const guint32 *
svl_kind_sizes_get_largest (const SvlKindSizes *self, guint32 *count)
{
  return svl_array_lend (self->largest, count);
}

char *
svl_kind_sizes_dup_label (const SvlKindSizes *self, guint32 index)
{
  const SvlThing *thing = &g_array_index (self->things, SvlThing, index);
  guint32 entity = svl_references_find_entity (self->references, thing->node);
  g_autofree char *label = entity != SVL_NO_INDEX
                             ? svl_references_dup_label (self->references, entity)
                             : svl_rules_dup_label (svl_references_get_rules (self->references),
                                                    svl_references_get_document (self->references),
                                                    thing->node);
  const char *kind = g_array_index (self->kinds, SvlKindSize, thing->kind).name;
  SvlText key = svl_node_get_name (svl_references_get_document (self->references), thing->node);

  if (label && !svl_text_is_number (svl_text (label)))
    return g_steal_pointer (&label);
  return svl_text_dup_preview (key.length > 0 ? key : svl_text (kind), MAX_LABEL_CHARACTERS);
}

SvlWeightTree *
svl_kind_sizes_get_tree (const SvlKindSizes *self)
{
  return self->tree;
}

guint32
svl_kind_sizes_get_item (const SvlKindSizes *self, guint32 thing)
{
  return 1 + self->kinds->len + thing;
}

guint32
svl_kind_sizes_find_thing (const SvlKindSizes *self, guint32 item)
{
  return item > self->kinds->len ? item - self->kinds->len - 1 : SVL_NO_INDEX;
}

char *
svl_kind_sizes_dup_item_name (const SvlKindSizes *self, guint32 item)
{
  if (item > self->kinds->len)
    return svl_kind_sizes_dup_label (self, svl_kind_sizes_find_thing (self, item));
  return g_strdup (item == 0 ? _ ("Whole Save")
                             : g_array_index (self->kinds, SvlKindSize, item - 1).name);
}
