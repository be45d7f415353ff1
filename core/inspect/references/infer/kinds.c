#include "inspect/references/infer/kinds.h"

#include "document/names.h"

#define MAX_RECORDS_SAMPLED 256
#define MAX_CHILDREN_SEARCHED 48
#define MAX_NAME_CHARACTERS 60

typedef struct {
  gboolean is_known;
  const SvlRule *rule;
  SvlName type; /* The field in which its records say what they are, or SVL_NO_NAME. */
} Source;

struct _SvlKindNamer {
  const SvlColumns *columns;
  const SvlRules *rules;
  gboolean has_filters;  /* Some kind rule is for only some of the records of a column. */
  Source *sources;       /* By column. */
  guint32 *first_child;  /* By column. The root is no child, so 0 is none. */
  guint32 *next_sibling; /* The same. */
  GString *scratch;
  SvlNames *spellings; /* What names have been made from. */
  GPtrArray *names;    /* By spelling, from the first. */
};

SvlKindNamer *
svl_kind_namer_new (const SvlColumns *columns, const SvlRules *rules)
{
  SvlKindNamer *namer = g_new0 (SvlKindNamer, 1);

  namer->columns = columns;
  namer->rules = rules;
  namer->sources = g_new0 (Source, columns->columns->len);
  namer->first_child = g_new0 (guint32, columns->columns->len);
  namer->next_sibling = g_new0 (guint32, columns->columns->len);
  namer->spellings = svl_names_new ();
  namer->names = g_ptr_array_new_with_free_func (g_free);
  namer->scratch = g_string_new (NULL);
  for (guint32 i = columns->columns->len; i-- > 1;) {
    guint32 parent = svl_columns_get (columns, i)->parent;

    namer->next_sibling[i] = namer->first_child[parent];
    namer->first_child[parent] = i;
  }
  for (guint i = 0; i < svl_rules_get_count (rules); i++) {
    const SvlRule *rule = svl_rules_get (rules, i);

    namer->has_filters |= rule->kind == SVL_RULE_KIND && svl_rule_picks_nodes (rule);
  }
  return namer;
}

void
svl_kind_namer_free (SvlKindNamer *namer)
{
  g_free (namer->sources);
  g_free (namer->first_child);
  g_free (namer->next_sibling);
  g_string_free (namer->scratch, TRUE);
  svl_names_free (namer->spellings);
  g_ptr_array_unref (namer->names);
  g_free (namer);
}

/* Of a sample of the values in column @index, the share that differ from each other. */
static double
measure_variety (const SvlKindNamer *namer, guint32 index)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  const SvlNode *nodes = svl_patterns_get_nodes (namer->columns->patterns, index);
  guint32 n_nodes = svl_columns_get (namer->columns, index)->count;
  guint count = MIN (n_nodes, MAX_RECORDS_SAMPLED);

  for (guint i = 0; i < count; i++) {
    SvlNode node = nodes[(guint64) i * n_nodes / count];
    char *value = svl_node_dup_value (namer->columns->document, node);

    g_hash_table_add (seen, value ? value : g_strdup (""));
  }
  return (double) g_hash_table_size (seen) / count;
}

/* Serializers write xsi:type or $type where a field holds a subclass, and only there. */
static gboolean
is_class_marker (const SvlKindNamer *namer, guint32 index)
{
  SvlName name = svl_columns_get (namer->columns, index)->name;
  const char *text = svl_document_get_name (namer->columns->document, name).data;

  return g_str_has_suffix (text, ":type") || g_str_equal (text, "$type");
}

/* How well column @index says what its parent's records are: 0 for not at all. */
static guint
rate_type (const SvlKindNamer *namer, guint32 index)
{
  const SvlColumns *columns = namer->columns;
  const SvlColumn *column = svl_columns_get (columns, index);
  const SvlColumn *records = svl_columns_get (columns, column->parent);
  const SvlNaming *naming = svl_columns_read_name (columns, column->name);
  gboolean is_simple = svl_naming_is_simple (naming);

  if (svl_node_get_value_type (columns->document, column->first) != SVL_VALUE_STRING ||
      naming->is_list)
    return 0;
  if (column->count * 2 < records->count)
    return is_class_marker (namer, index) ? 1 : 0;

  /* A class is coarser than a definition, and an "attackType" is not the record's own. */
  if (naming->is_type && is_simple)
    return g_str_equal (naming->noun, "class") || g_str_equal (naming->noun, "category") ? 3 : 4;
  if (naming->is_type)
    return g_str_has_prefix (naming->stem, svl_columns_get_naming (columns, column->parent)->noun)
             ? 3
             : 0;

  /* A name that many records share is that of their sort. */
  if (*naming->noun || !*naming->tail || measure_variety (namer, index) > 0.5)
    return 0;
  return g_str_equal (naming->tail, "name") ? 1 : 2;
}

static SvlName
choose_type (const SvlKindNamer *namer, guint32 index)
{
  SvlName best = SVL_NO_NAME;
  guint best_rating = 0;
  gboolean is_vague = svl_columns_get (namer->columns, index)->is_item ||
                      svl_name_is_vague (svl_columns_get_name (namer->columns, index));

  for (guint32 i = namer->first_child[index]; i != 0; i = namer->next_sibling[i]) {
    guint rating = is_vague || is_class_marker (namer, i) ? rate_type (namer, i) : 0;

    if (rating > best_rating) {
      best = svl_columns_get (namer->columns, i)->name;
      best_rating = rating;
    }
  }
  return best;
}

static const Source *
get_source (SvlKindNamer *namer, SvlNode record)
{
  guint32 index = svl_columns_find (namer->columns, record);
  const SvlColumn *column = svl_columns_get (namer->columns, index);
  Source *source = &namer->sources[index];

  if (!source->is_known)
    *source = (Source){
      .is_known = TRUE,
      .rule = svl_rules_find (namer->rules, SVL_RULE_KIND, namer->columns->document, column->first),
      .type = choose_type (namer, index),
    };
  if (namer->has_filters)
    source->rule = svl_rules_find (namer->rules, SVL_RULE_KIND, namer->columns->document, record);
  return source;
}

static SvlNode
find_type (const SvlKindNamer *namer, const Source *source, SvlNode record)
{
  const SvlDocument *document = namer->columns->document;
  guint n_searched = 0;

  if (source->rule)
    return svl_rule_find_from (source->rule, document, record);
  if (source->type == SVL_NO_NAME)
    return SVL_NO_NODE;

  SVL_FOREACH_CHILD (child, document, record) {
    if (svl_node_get_name_id (document, child) == source->type)
      return child;
    if (++n_searched == MAX_CHILDREN_SEARCHED)
      break;
  }
  return SVL_NO_NODE;
}

SvlNode
svl_record_find_variant (const SvlDocument *document, SvlNode record)
{
  SvlNode member = svl_node_get_first_child (document, record);

  return member != SVL_NO_NODE && svl_node_get_name_id (document, record) == SVL_NO_NAME &&
             svl_node_get_kind (document, record) == SVL_NODE_OBJECT &&
             svl_node_get_kind (document, member) == SVL_NODE_OBJECT &&
             svl_node_get_next_sibling (document, member) == SVL_NO_NODE &&
             g_ascii_isupper (svl_node_get_name (document, member).data[0])
           ? member
           : SVL_NO_NODE;
}

/* The class that @record is stored as, or NULL. */
static const char *
find_class (const SvlDocument *document, SvlNode record)
{
  const char *type;
  SvlNode variant;

  if (svl_node_get_kind (document, record) != SVL_NODE_OBJECT)
    return NULL;
  if ((variant = svl_record_find_variant (document, record)) != SVL_NO_NODE)
    return svl_node_get_name (document, variant).data;

  type = svl_node_get_type_name (document, record);
  return type && svl_type_is_class (type) ? type : NULL;
}

gboolean
svl_kind_namer_is_typed (SvlKindNamer *namer, SvlNode record)
{
  const Source *source = get_source (namer, record);

  return source->rule || find_type (namer, source, record) != SVL_NO_NODE ||
         find_class (namer->columns->document, record);
}

/* An item is called after its list, but not after a thing that merely has it. */
const char *
svl_kind_namer_name_place (const SvlKindNamer *namer, SvlNode record)
{
  const SvlColumns *columns = namer->columns;
  guint32 index = svl_columns_find (columns, record);
  const SvlColumn *column = svl_columns_get (columns, index);
  const char *own = svl_document_get_name (columns->document, column->name).data;
  const char *list = svl_columns_get_name (columns, index);
  const char *context = svl_columns_get_context (columns, index);

  if (*own && !g_str_equal (own, "li") && !svl_columns_get_naming (columns, index)->is_list)
    return own;
  return svl_name_is_vague_list (list) && *context ? context : list;
}

/* "Game.Units.Hero, Assembly-CSharp" is a Hero, and so are "game.units.Hero" and
 * "/Script/Game.Hero". */
static SvlText
drop_namespace (SvlText type)
{
  const char *end = type.data;
  const char *start = type.data;
  guint n_dots = 0;

  for (; end < type.data + type.length && *end != ',' && *end != '`' && *end != '<'; end++) {
    if (*end == '.' || *end == '+') {
      start = end + 1;
      n_dots++;
    }
  }
  return start < end && (n_dots > 1 || type.data[0] == '/' || end < type.data + type.length)
           ? svl_text_between (start, end)
           : type;
}

static const char *
shorten (SvlKindNamer *namer, SvlText spelling)
{
  guint index = svl_names_intern (namer->spellings, spelling) - 1;

  if (index == namer->names->len)
    g_ptr_array_add (namer->names,
                     svl_text_dup_preview (drop_namespace (spelling), MAX_NAME_CHARACTERS));
  return namer->names->pdata[index];
}

const char *
svl_kind_namer_name (SvlKindNamer *namer, SvlNode entity, SvlNode *type_node)
{
  const SvlColumns *columns = namer->columns;
  const Source *source = get_source (namer, entity);
  SvlNode type = find_type (namer, source, entity);
  SvlText name = svl_text ("");
  const char *class_name;

  if (type_node)
    *type_node = type;
  if (source->rule && source->rule->name && type == SVL_NO_NODE)
    return source->rule->name;

  if (type != SVL_NO_NODE)
    name = svl_node_get_value (columns->document, type, namer->scratch);
  if (name.length == 0 && (class_name = find_class (columns->document, entity)))
    name = svl_text (class_name);
  if (name.length == 0)
    name = svl_text (svl_kind_namer_name_place (namer, entity));

  if (name.length > 0)
    return shorten (namer, name);
  return entity == svl_document_get_root (columns->document) ? "/" : SVL_UNNAMED_KIND;
}
