/* Following the steps of a path, each from all the nodes that the one before it reached. */

#include "inspect/paths/query.h"

#define SHORTEST_COUNTED_LIST 20

/* A step, with what it needs to know about the document at hand. */
typedef struct {
  SvlQuery *query;
  const SvlPathStep *step;
  SvlName name;
  SvlName key;       /* That of the step's `as_key`, or SVL_NO_NAME if no node has it. */
  SvlName attribute; /* What the name is after an @, for XML inside another format. */
  gboolean enters;   /* It may go into a document in the value that it starts from. */
} Walk;

/* These three are all the ways in which a path moves. */

static SvlNode
get_first_child (const SvlDocument *document, SvlNode parent)
{
  return parent == SVL_ABOVE_ROOT ? svl_document_get_root (document)
                                  : svl_node_get_first_child (document, parent);
}

static SvlNode
get_next_descendant (const SvlDocument *document, SvlNode node, SvlNode top, gboolean passes_over)
{
  return (passes_over ? svl_node_skip : svl_node_get_next) (
    document, node, top == SVL_ABOVE_ROOT ? svl_document_get_root (document) : top);
}

static void
add_parent (const SvlQuery *query, SvlNode node, GArray *found)
{
  if (node != svl_query_get_start (query)) {
    SvlNode parent = svl_node_get_parent (query->document, node);

    g_array_append_val (found, parent);
  }
}

static gboolean
is_within (const SvlDocument *document, SvlNode node, SvlNode top)
{
  return top == SVL_ABOVE_ROOT || svl_node_is_within (document, node, top);
}

static SvlName
find_name (const SvlQuery *query, const SvlPathStep *step)
{
  return step && step->name
           ? svl_document_find_name (query->document, svl_text_of_string (step->name))
           : SVL_NO_NAME;
}

static Walk
begin_walk (SvlQuery *query, const SvlPathStep *step)
{
  Walk walk = { query, step, find_name (query, step), find_name (query, step->as_key) };

  if (step->name && step->name->str[0] == '@')
    walk.attribute = svl_document_find_name (query->document, svl_text (step->name->str + 1));
  walk.enters = svl_document_lets_patterns_in (query->document) || (step->name && !step->any_depth);
  return walk;
}

/* Leaves out the occurrence and the filters. */
static gboolean
has_name (const Walk *walk, SvlNode node)
{
  const SvlDocument *document = walk->query->document;
  const SvlPathStep *step = walk->step;
  SvlNodeKind kind;

  if (step->name) {
    SvlName name = svl_node_get_name_id (document, node);

    if (name == SVL_NO_NAME)
      return step->position != SVL_NO_POSITION &&
             step->position == svl_node_get_position (document, node);
    if (name == walk->attribute && svl_node_get_kind (document, node) == SVL_NODE_ATTRIBUTE)
      return TRUE;
    if (name != walk->name)
      return FALSE;
  }

  kind = svl_node_get_kind (document, node);
  return step->takes == SVL_TAKES_ALL ||
         ((step->takes == SVL_TAKES_ATTRIBUTES) == (kind == SVL_NODE_ATTRIBUTE) &&
          (step->takes != SVL_TAKES_ELEMENTS || kind != SVL_NODE_TEXT));
}

static gboolean
accepts (const Walk *walk, SvlNode node)
{
  const SvlPathStep *step = walk->step;

  if (!has_name (walk, node) ||
      (step->occurrence > 0 &&
       step->occurrence != MAX (svl_node_get_occurrence (walk->query->document, node), 1)))
    return FALSE;

  for (guint i = 0; i < step->filters->len; i++)
    if (!svl_query_test (walk->query, step->filters->pdata[i], &(SvlFilterContext){ node, 1, 1 }))
      return FALSE;
  return TRUE;
}

gboolean
svl_query_step_accepts (SvlQuery *query, const SvlPathStep *step, SvlNode node)
{
  Walk walk = begin_walk (query, step);

  return accepts (&walk, node);
}

/* Whether this is one of many searches, and asks for an item far down its list. */
static gboolean
is_worth_counting (const Walk *walk, guint32 place)
{
  return walk->query->lookups && walk->query->depth == 1 && place > SHORTEST_COUNTED_LIST;
}

static SvlNode
find_array_item (const Walk *walk, SvlNode array)
{
  guint32 position = walk->step->position;

  if (position == SVL_NO_POSITION || walk->step->occurrence > 1)
    return SVL_NO_NODE;
  return is_worth_counting (walk, position)
           ? svl_query_find_at_place (walk->query, array, SVL_NO_NAME, position + 1)
           : svl_node_get_nth_child (walk->query->document, array, position);
}

/* Whether no more than one child can have the name, and is quickly found. It goes in @only. */
static gboolean
find_only_child (const Walk *walk, SvlNode parent, SvlNode *only)
{
  const SvlPathStep *step = walk->step;

  if (step->name && svl_node_get_kind (walk->query->document, parent) == SVL_NODE_ARRAY)
    *only = find_array_item (walk, parent);
  else if (is_worth_counting (walk, step->occurrence) && step->takes == SVL_TAKES_OTHERS)
    *only = svl_query_find_at_place (walk->query, parent, walk->name, step->occurrence);
  else if (walk->attribute != SVL_NO_NAME || !svl_query_look_up (walk->query, step, parent, only))
    return FALSE;
  else if (*only != SVL_NO_NODE && !has_name (walk, *only))
    *only = SVL_NO_NODE;
  return TRUE;
}

/* A root such as "#json" is only there to hold its document's first step, and may be left out. */
static gboolean
is_stand_in (const SvlDocument *document, SvlNode node)
{
  return svl_node_is_inner_root (document, node) &&
         svl_node_get_path_style (document, node) == SVL_PATHS_POINTER;
}

static gboolean
is_closed (const Walk *walk, SvlNode node)
{
  const SvlDocument *document = walk->query->document;

  return svl_node_is_inner_root (document, node) &&
         (is_stand_in (document, node) ? !walk->step->name : !walk->enters);
}

static void
add_named_children (const Walk *walk, SvlNode parent, GArray *found)
{
  const SvlDocument *document = walk->query->document;
  const SvlPathStep *step = walk->step;
  guint32 n_seen = 0;
  SvlNode only;

  if (parent != SVL_ABOVE_ROOT && find_only_child (walk, parent, &only)) {
    if (only != SVL_NO_NODE)
      g_array_append_val (found, only);
    return;
  }

  for (SvlNode child = get_first_child (document, parent); child != SVL_NO_NODE;
       child = svl_node_get_next_sibling (document, child)) {
    if (!has_name (walk, child) || is_closed (walk, child) || ++n_seen < step->occurrence)
      continue;
    g_array_append_val (found, child);
    if (step->occurrence > 0)
      break;
  }
}

static void
add_children (const Walk *walk, SvlNode parent, GArray *found)
{
  const SvlDocument *document = walk->query->document;
  guint start = found->len;
  SvlNode inner;

  add_named_children (walk, parent, found);
  if (walk->enters && parent != SVL_ABOVE_ROOT && (found->len == start || !walk->step->name) &&
      (inner = svl_node_get_inner_root (document, parent)) != SVL_NO_NODE &&
      is_stand_in (document, inner))
    add_named_children (walk, inner, found);
}

/* Keeps those of @found, from @start on, that pass @filter. */
static void
apply_filter (SvlQuery *query, const SvlExpression *filter, GArray *found, guint start)
{
  guint end = start;

  for (guint i = start; i < found->len; i++) {
    SvlFilterContext context = { g_array_index (found, SvlNode, i), i - start + 1,
                                 found->len - start };

    if (svl_query_test (query, filter, &context))
      g_array_index (found, SvlNode, end++) = context.node;
  }
  g_array_set_size (found, end);
}

static void
step_from (const Walk *walk, SvlNode node, GArray *found)
{
  const SvlPathStep *step = walk->step;
  guint start = found->len;

  if (walk->key != SVL_NO_NAME) {
    add_named_children (&(Walk){ walk->query, step->as_key, walk->key }, node, found);
    if (found->len > start)
      return;
  }

  if (step->axis == SVL_AXIS_CHILD)
    add_children (walk, node, found);
  else if (step->axis == SVL_AXIS_PARENT)
    add_parent (walk->query, node, found);
  else
    g_array_append_val (found, node);

  for (guint i = 0; i < step->filters->len; i++)
    apply_filter (walk->query, step->filters->pdata[i], found, start);
}

/* Whether each node can be judged by itself, without its siblings. */
static gboolean
judges_alone (const Walk *walk)
{
  return walk->step->axis == SVL_AXIS_CHILD && !walk->step->is_positional &&
         walk->key == SVL_NO_NAME;
}

/* It goes into the value that it starts from if the path has named that, but into no other. */
static void
step_from_within (const Walk *walk, SvlNode top, GArray *found)
{
  const SvlDocument *document = walk->query->document;
  gboolean alone = judges_alone (walk);
  gboolean has_edges = svl_document_has_inner (document) &&
                       !svl_document_lets_patterns_in (document);
  gboolean is_edge = FALSE;
  Walk within = *walk;

  within.enters = FALSE;
  if (!alone)
    step_from (walk, top, found);
  for (SvlNode node = get_first_child (document, top); node != SVL_NO_NODE;
       node = get_next_descendant (document, node, top, is_edge)) {
    is_edge = has_edges && svl_node_is_inner_root (document, node) &&
              !(walk->enters && svl_node_get_parent (document, node) == top);

    if (!alone && !is_edge)
      step_from (has_edges ? &within : walk, node, found);
    else if (alone && accepts (walk, node) && !is_closed (is_edge ? &within : walk, node))
      g_array_append_val (found, node);
  }
}

/* A parent's id is below its children's, so climbing from the higher id finds where they part. */
static int
compare_in_document (gconstpointer first, gconstpointer second, gpointer document)
{
  SvlNode a = *(const SvlNode *) first, b = *(const SvlNode *) second;
  SvlNode towards_a = SVL_NO_NODE, towards_b = SVL_NO_NODE;

  if (a == SVL_ABOVE_ROOT || b == SVL_ABOVE_ROOT)
    return (b == SVL_ABOVE_ROOT) - (a == SVL_ABOVE_ROOT);

  while (a != b) {
    if (a > b)
      a = svl_node_get_parent (document, towards_a = a);
    else
      b = svl_node_get_parent (document, towards_b = b);
  }
  if (towards_a == SVL_NO_NODE || towards_b == SVL_NO_NODE)
    return (towards_b == SVL_NO_NODE) - (towards_a == SVL_NO_NODE);
  return svl_node_get_position (document, towards_a) < svl_node_get_position (document, towards_b)
           ? -1
           : 1;
}

void
svl_nodes_sort (GArray *nodes, const SvlDocument *document)
{
  guint n_kept = 0;

  g_array_sort_with_data (nodes, compare_in_document, (gpointer) document);
  for (guint i = 0; i < nodes->len; i++)
    if (i == 0 || g_array_index (nodes, SvlNode, i) != g_array_index (nodes, SvlNode, n_kept - 1))
      g_array_index (nodes, SvlNode, n_kept++) = g_array_index (nodes, SvlNode, i);
  g_array_set_size (nodes, n_kept);
}

static void
take_step (SvlQuery *query,
           const SvlPathStep *step,
           gboolean follows_name,
           const GArray *reached,
           GArray *found)
{
  Walk walk = begin_walk (query, step);
  gboolean is_in_order = step->any_depth ? judges_alone (&walk) : step->axis != SVL_AXIS_PARENT;
  SvlNode outer = SVL_NO_NODE; /* The last node that lay within no other. */

  walk.enters |= follows_name;
  for (guint i = 0; i < reached->len; i++) {
    SvlNode node = g_array_index (reached, SvlNode, i);
    gboolean is_nested = i > 0 && is_within (query->document, node, outer);

    if (!step->any_depth) {
      step_from (&walk, node, found);
      is_in_order &= !is_nested;
    } else if (!is_nested) {
      step_from_within (&walk, node, found);
    }
    outer = is_nested ? outer : node;
  }

  if (!is_in_order && found->len > 1)
    svl_nodes_sort (found, query->document);
}

GArray *
svl_query_select (SvlQuery *query, const SvlPath *path, SvlNode start, guint *n_followed)
{
  GArray *reached = svl_query_take_array (query);
  guint n = 0;

  query->depth++;
  g_array_append_val (reached, start);
  for (; n < path->steps->len && reached->len > 0; n++) {
    GArray *found = svl_query_take_array (query);

    take_step (query, path->steps->pdata[n],
               n > 0 && ((SvlPathStep *) path->steps->pdata[n - 1])->name, reached, found);
    if (found->len == 0 && n_followed) {
      svl_query_return_array (query, found);
      break;
    }
    svl_query_return_array (query, reached);
    reached = found;
  }

  query->depth--;
  if (n_followed)
    *n_followed = n;
  return reached;
}
