/* A stub has an "id" as an entity does, but the id is another's: "target": {"type": 2, "id": 31}.
 * To take stubs for entities would make a false space, which then draws true references away.
 * The type beside such an id is its tag, and may say which list it is from. */

#include "inspect/references/infer/analysis.h"

#define MAX_FIELDS 3
#define MAX_TAGS 32
#define MAX_CHILDREN_SEARCHED 16
#define MAX_NAMESAKES_ASKED 32
#define MIN_ALIKE_POINTERS 2
#define MIN_KNOWN_SHARE 0.9

static const SvlColumn *
get_holders (const SvlAnalysis *analysis, const SvlGroup *group)
{
  return svl_columns_get (&analysis->columns, svl_analysis_find_holders (
                                                analysis, svl_group_get_value (group, 0)->column));
}

static gboolean
is_in_a_list (const SvlAnalysis *analysis, const SvlColumn *column)
{
  return column->is_item ||
         (column->parent != SVL_NO_INDEX &&
          column->count > svl_columns_get (&analysis->columns, column->parent)->count);
}

/* Whether @column lies within the records of a list that has ids. */
static gboolean
lies_in_entities (const SvlAnalysis *analysis, const SvlColumn *column)
{
  for (guint32 i = column->parent; i != SVL_NO_INDEX;
       i = svl_columns_get (&analysis->columns, i)->parent) {
    if (svl_columns_get (&analysis->columns, i)->has_ids &&
        is_in_a_list (analysis, svl_columns_get (&analysis->columns, i)))
      return TRUE;
  }
  return FALSE;
}

/* As in "7": {"id": 7}. */
static gboolean
repeats_key (const SvlAnalysis *analysis, const SvlGroup *group)
{
  const SvlValue *value = svl_group_get_value (group, 0);

  return svl_text_equal (
    svl_node_get_name (analysis->document, svl_group_get_holder (analysis, group, value)),
    svl_key_get_text (svl_analysis_get_key (analysis, value)));
}

gboolean
svl_group_may_be_stubs (SvlAnalysis *analysis, const SvlGroup *group)
{
  const SvlColumn *holders = get_holders (analysis, group);

  if (group->family != SVL_SHAPE_NUMBER || holders->parent == SVL_NO_INDEX ||
      holders->parent == 0 || repeats_key (analysis, group))
    return FALSE;
  if (!is_in_a_list (analysis, holders))
    return TRUE;
  return group->richness <= MAX_FIELDS &&
         !svl_group_counts_up (analysis, group, svl_group_count_distinct (analysis, group));
}

gboolean
svl_group_is_of_stubs (SvlAnalysis *analysis, const SvlGroup *group)
{
  g_autofree guint32 *n_known = g_new0 (guint32, analysis->spaces->len + 1);

  if (!lies_in_entities (analysis, get_holders (analysis, group)))
    return FALSE;

  SVL_FOREACH_VALUE (value, group) {
    SVL_FOREACH_DECLARATION (declaration, analysis, value->key) {
      const SvlGroup *other = analysis->groups->pdata[declaration->group];

      if (other->extent > group->extent &&
          ++n_known[declaration->space] >= group->values->len * MIN_KNOWN_SHARE)
        return TRUE;
    }
  }
  return FALSE;
}

static SvlNode
get_first_holder (const SvlAnalysis *analysis, const SvlGroup *group)
{
  return svl_group_get_holder (analysis, group, svl_group_get_value (group, 0));
}

static gboolean
says_only_ids_and_types (const SvlAnalysis *analysis, const SvlGroup *group)
{
  guint32 parent = get_holders (analysis, group)->parent;

  if (parent == SVL_NO_INDEX || parent == 0 || group->of_keys || group->is_bare ||
      group->extent > MAX_FIELDS)
    return FALSE;

  SVL_FOREACH_CHILD (child, analysis->document, get_first_holder (analysis, group)) {
    const SvlNaming *naming =
      svl_columns_read_name (&analysis->columns, svl_node_get_name_id (analysis->document, child));

    if (!naming->is_id && !naming->is_type)
      return FALSE;
  }
  return TRUE;
}

/* One that opens each record, with an id of its own, is that record's heading. */
static gboolean
is_heading (SvlAnalysis *analysis, const SvlGroup *group)
{
  return svl_node_get_position (analysis->document, get_first_holder (analysis, group)) == 0 &&
         svl_group_count_distinct (analysis, group) == group->values->len;
}

gboolean
svl_group_is_of_pointers (SvlAnalysis *analysis, const SvlGroup *group)
{
  guint n_alike = 0;
  guint n_asked = 0;

  if (!says_only_ids_and_types (analysis, group))
    return FALSE;
  if (!is_in_a_list (analysis, get_holders (analysis, group)) && !is_heading (analysis, group))
    return TRUE;

  /* Headings and the items of a list may be entities, unless such records are all over the save. */
  SVL_FOREACH_NAMESAKE (other, group) {
    n_alike += other->extent == group->extent && says_only_ids_and_types (analysis, other);
    if (++n_asked == MAX_NAMESAKES_ASKED)
      break;
  }
  return group->extent == MAX_FIELDS && n_alike >= MIN_ALIKE_POINTERS;
}

/* The "type" beside an "id", or the "targetType" beside a "targetId". */
static SvlNode
find_tag (const SvlAnalysis *analysis, const SvlGroup *group, SvlNode node)
{
  const char *stem = group->naming->stem;
  guint n_searched = 0;

  SVL_FOREACH_CHILD (child, analysis->document, svl_node_get_parent (analysis->document, node)) {
    const SvlNaming *naming =
      svl_columns_read_name (&analysis->columns, svl_node_get_name_id (analysis->document, child));

    if (naming->is_type && child != node && svl_node_has_value (analysis->document, child) &&
        (gsize) (naming->noun - naming->stem) == strlen (stem) + (*stem ? 1 : 0) &&
        g_str_has_prefix (naming->stem, stem))
      return child;
    if (++n_searched == MAX_CHILDREN_SEARCHED)
      break;
  }
  return SVL_NO_NODE;
}

/* From each tag's text to an array of its values, or NULL unless there are a few different ones. */
static GHashTable *
sort_by_tag (const SvlAnalysis *analysis, const SvlGroup *group, GPtrArray *in_order)
{
  g_autoptr (GHashTable) parts =
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_array_unref);

  SVL_FOREACH_VALUE (value, group) {
    SvlNode tag = find_tag (analysis, group, value->node);
    g_autofree char *text = tag != SVL_NO_NODE ? svl_node_dup_value (analysis->document, tag)
                                               : NULL;
    GArray *values = text ? g_hash_table_lookup (parts, text) : NULL;

    if (!values) {
      if (!text || in_order->len == MAX_TAGS)
        return NULL;
      values = g_array_new (FALSE, FALSE, sizeof (SvlValue));
      g_ptr_array_add (in_order, text);
      g_hash_table_insert (parts, g_steal_pointer (&text), values);
    }
    g_array_append_vals (values, value, 1);
  }
  return in_order->len > 1 ? g_steal_pointer (&parts) : NULL;
}

static void
add_part (SvlAnalysis *analysis, const SvlGroup *whole, const char *tag, const GArray *values)
{
  SvlGroup model = *whole;
  SvlGroup *part;

  /* An id beside "type": "planet" is a "planetId". */
  if (g_ascii_isalpha (*tag)) {
    g_autofree char *name = g_strconcat (tag, "_id", NULL);
    SvlNaming *naming = g_new (SvlNaming, 1);

    svl_naming_init (naming, name);
    g_ptr_array_add (analysis->tag_namings, naming);
    model.naming = naming;
  }
  model.tag = find_tag (analysis, whole, g_array_index (values, SvlValue, 0).node);
  part = svl_analysis_add_group (analysis, &model);
  g_array_append_vals (part->values, values->data, values->len);
  SVL_FOREACH_VALUE (value, part)
    part->n_of_shape[svl_analysis_get_key (analysis, value)->shape]++;
}

gboolean
svl_analysis_split_by_tag (SvlAnalysis *analysis, const SvlGroup *group)
{
  g_autoptr (GPtrArray) tags = g_ptr_array_new ();
  g_autoptr (GHashTable) parts = NULL;

  if (!group->naming->is_id || group->is_list || group->wrapper != SVL_NO_NAME ||
      group->n_of_shape[SVL_SHAPE_OTHER] > 0 ||
      (group->naming->is_own_id && !svl_group_may_be_stubs (analysis, group)) ||
      !(parts = sort_by_tag (analysis, group, tags)))
    return FALSE;

  for (guint i = 0; i < tags->len; i++)
    add_part (analysis, group, tags->pdata[i], g_hash_table_lookup (parts, tags->pdata[i]));
  return TRUE;
}
