/* Id spaces, and the declarations in them. */

#include "inspect/references/infer/judge.h"
#include "inspect/references/pair.h"

/* Density is measured over this many ids to each side. */
#define NEIGHBOURS 3
#define MAX_INSERTIONS 64

guint32
svl_analysis_find_space (const SvlAnalysis *analysis, const char *name)
{
  for (guint32 i = 0; i < analysis->spaces->len; i++) {
    if (g_str_equal (svl_analysis_get_space (analysis, i)->name, name))
      return i;
  }
  return SVL_NO_INDEX;
}

guint32
svl_analysis_add_space (SvlAnalysis *analysis, const char *name, SvlValueShape family)
{
  SvlDraftSpace *space = g_new0 (SvlDraftSpace, 1);

  space->name = g_strdup (name);
  for (guint n = 2; svl_analysis_find_space (analysis, space->name) != SVL_NO_INDEX; n++) {
    g_free (space->name);
    space->name = g_strdup_printf ("%s %u", name, n);
  }
  space->groups = g_ptr_array_new ();
  space->nouns = g_hash_table_new (g_str_hash, g_str_equal);
  space->numbers = g_array_new (FALSE, FALSE, sizeof (gint64));
  space->family = family;
  g_ptr_array_add (analysis->spaces, space);
  return analysis->spaces->len - 1;
}

void
svl_space_free (SvlDraftSpace *space)
{
  g_free (space->name);
  g_ptr_array_unref (space->groups);
  g_hash_table_unref (space->nouns);
  g_clear_pointer (&space->traits, svl_traits_free);
  g_free (space->within);
  g_clear_pointer (&space->scopes, g_hash_table_unref);
  g_clear_pointer (&space->scoped, g_hash_table_unref);
  g_array_unref (space->numbers);
  g_free (space);
}

guint32
svl_analysis_look_up (const SvlAnalysis *analysis, guint32 key, guint32 space)
{
  if (key == SVL_NO_INDEX)
    return SVL_NO_INDEX;

  SVL_FOREACH_DECLARATION (declaration, analysis, key) {
    if (declaration->space == space)
      return declaration->original;
  }
  return SVL_NO_INDEX;
}

guint32
svl_analysis_look_up_from (const SvlAnalysis *analysis, SvlNode node, guint32 key, guint32 space)
{
  guint32 found = svl_analysis_look_up (analysis, key, space);
  const SvlDraftSpace *owner = found != SVL_NO_INDEX ? svl_analysis_get_space (analysis, space)
                                                     : NULL;

  if (!owner || !owner->scopes)
    return found;
  return svl_pair_table_get (owner->scoped,
                             svl_pair (svl_space_find_scope (owner, analysis->document, node), key),
                             SVL_NO_INDEX);
}

guint32
svl_analysis_declare (SvlAnalysis *analysis, SvlDeclaration declaration)
{
  SvlDraftSpace *space = svl_analysis_get_space (analysis, declaration.space);
  SvlKey *key = svl_keys_get (&analysis->keys, declaration.key);

  g_array_index (analysis->columns.columns, SvlColumn,
                 svl_columns_find (&analysis->columns, declaration.node))
    .has_ids = TRUE;
  declaration.original = svl_analysis_look_up (analysis, declaration.key, declaration.space);
  declaration.next = SVL_NO_INDEX;
  if (declaration.original == SVL_NO_INDEX) {
    declaration.original = analysis->declarations->len;
    declaration.next = key->declaration;
    key->declaration = declaration.original;
    space->n_ids++;

    if (key->shape == SVL_SHAPE_NUMBER) {
      gint64 number = svl_read_small_number (svl_key_get_text (key));

      g_array_append_val (space->numbers, number);
    }
  }
  if (space->scopes) {
    SvlNode parent = svl_node_get_parent (analysis->document, declaration.node);
    guint64 pair =
      svl_pair (svl_space_find_scope (space, analysis->document, parent), declaration.key);

    declaration.original = svl_pair_table_get (space->scoped, pair, analysis->declarations->len);
    svl_pair_table_set (space->scoped, pair, declaration.original);
  }
  g_array_append_val (analysis->declarations, declaration);
  return declaration.original;
}

void
svl_analysis_declare_group (SvlAnalysis *analysis, SvlGroup *group, guint32 index, SvlReason reason)
{
  SvlDraftSpace *space = svl_analysis_get_space (analysis, index);
  gboolean of_positions = group->rule &&
                          svl_rule_get_id_source (group->rule) == SVL_ID_FROM_POSITION;

  group->is_taken = TRUE;
  group->role = SVL_FIELD_ID;
  group->verdict = (SvlVerdict){ 1, reason, index };
  g_ptr_array_add (space->groups, group);
  g_hash_table_add (space->nouns, (gpointer) group->context_naming->noun);
  g_hash_table_add (space->nouns, (gpointer) group->naming->noun);
  if (svl_naming_is_simple (group->context_naming) && !space->is_tentative)
    g_hash_table_insert (analysis->plain_lists, (gpointer) group->context_naming->noun, space);

  SVL_FOREACH_VALUE (value, group) {
    const SvlKey *key = svl_analysis_get_key (analysis, value);

    if (key->shape == SVL_SHAPE_TYPED && !space->is_tentative)
      svl_analysis_add_prefix (analysis, (SvlText){ key->data, strcspn (key->data, ":") + 1 },
                               index);
    svl_analysis_declare (
      analysis, (SvlDeclaration){ svl_group_get_holder (analysis, group, value),
                                  group->of_keys ? SVL_NO_NODE : value->node, value->key, index,
                                  of_positions ? SVL_NO_INDEX : value->column, group->index });
  }
}

gboolean
svl_space_is_named (const SvlDraftSpace *space, const SvlNaming *naming)
{
  return *naming->noun && g_hash_table_contains (space->nouns, naming->noun);
}

static int
compare_numbers (gconstpointer a, gconstpointer b)
{
  return (*(const gint64 *) a > *(const gint64 *) b) - (*(const gint64 *) a < *(const gint64 *) b);
}

/* How many of the sorted ids are below @number. */
static guint
count_below (const SvlDraftSpace *space, gint64 number)
{
  guint low = 0;
  guint high = space->n_sorted;

  while (low < high) {
    guint middle = low + (high - low) / 2;

    if (g_array_index (space->numbers, gint64, middle) < number)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static gboolean
are_in_order (const GArray *numbers)
{
  for (guint i = 1; i < numbers->len; i++) {
    if (g_array_index (numbers, gint64, i) < g_array_index (numbers, gint64, i - 1))
      return FALSE;
  }
  return TRUE;
}

/* Small groups join a large space one after another, and must not each cost a whole sort. */
static void
sort_numbers (SvlDraftSpace *space)
{
  gint64 *ids = (gint64 *) space->numbers->data;

  if (space->numbers->len - space->n_sorted > MAX_INSERTIONS) {
    if (!are_in_order (space->numbers))
      g_array_sort (space->numbers, compare_numbers);
    space->n_sorted = space->numbers->len;
  }
  for (; space->n_sorted < space->numbers->len; space->n_sorted++) {
    gint64 number = ids[space->n_sorted];
    guint place = count_below (space, number);

    memmove (ids + place + 1, ids + place, (space->n_sorted - place) * sizeof *ids);
    ids[place] = number;
  }
}

guint
svl_space_count_below (SvlDraftSpace *space, gint64 number)
{
  sort_numbers (space);
  return count_below (space, number);
}

double
svl_space_get_density (SvlDraftSpace *space, gint64 number, gint64 stride)
{
  const gint64 *ids = (const gint64 *) space->numbers->data;
  guint count = space->numbers->len;
  guint low;
  guint high;
  double density;

  if (count == 0)
    return 1;

  low = svl_space_count_below (space, number);
  high = MIN (low + NEIGHBOURS, count - 1);
  low = low > NEIGHBOURS ? low - NEIGHBOURS : 0;

  density = (double) (high - low) /
            (double) MAX (MAX (ids[high], number) - MIN (ids[low], number), 1);

  /* However far apart the ids are, there are few small numbers, and every field has them. */
  density = MAX (density, 3.0 / (double) MAX (ABS (number), 1));
  return MIN (density * (double) stride, 1.0);
}
