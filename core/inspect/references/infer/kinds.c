#include "inspect/references/infer/kinds.h"

#include "inspect/references/infer/naming.h"

#define MAX_CHILDREN_SEARCHED 32
#define MAX_NAME_CHARACTERS 60

typedef struct {
  gboolean is_known;
  gboolean is_vague;
  const SvlRule *rule;
} Source;

struct _SvlKindNamer {
  const SvlColumns *columns;
  const SvlRules *rules;
  Source *sources; /* By column. */
  guint8 *is_type; /* By name. */
  GString *scratch;
  char *name;
};

SvlKindNamer *
svl_kind_namer_new (const SvlColumns *columns, const SvlRules *rules)
{
  SvlKindNamer *namer = g_new0 (SvlKindNamer, 1);
  guint32 n_names = svl_document_get_name_limit (columns->document);

  namer->columns = columns;
  namer->rules = rules;
  namer->sources = g_new0 (Source, columns->columns->len);
  namer->is_type = g_new0 (guint8, n_names);
  namer->scratch = g_string_new (NULL);
  for (guint i = 0; i < columns->columns->len; i++) {
    SvlName name = svl_columns_get (columns, i)->name;

    namer->is_type[name] =
      svl_name_is_type (svl_document_get_name (columns->document, name).data) != 0;
  }
  return namer;
}

void
svl_kind_namer_free (SvlKindNamer *namer)
{
  g_free (namer->sources);
  g_free (namer->is_type);
  g_string_free (namer->scratch, TRUE);
  g_free (namer->name);
  g_free (namer);
}

static const Source *
get_source (SvlKindNamer *namer, guint32 index)
{
  const SvlColumn *column = svl_columns_get (namer->columns, index);
  Source *source = &namer->sources[index];

  if (!source->is_known)
    *source = (Source){
      .is_known = TRUE,
      .is_vague = column->is_item ||
                  svl_name_is_vague (svl_columns_get_name (namer->columns, index)),
      .rule = svl_rules_find (namer->rules, SVL_RULE_KIND, namer->columns->document, column->first),
    };
  return source;
}

static SvlNode
find_type (const SvlKindNamer *namer, SvlNode entity)
{
  const SvlDocument *document = namer->columns->document;
  guint n_searched = 0;

  SVL_FOREACH_CHILD (child, document, entity) {
    if (namer->is_type[svl_node_get_name_id (document, child)] &&
        svl_node_get_value_type (document, child) == SVL_VALUE_STRING)
      return child;
    if (++n_searched == MAX_CHILDREN_SEARCHED)
      break;
  }
  return SVL_NO_NODE;
}

/* "Game.Units.Hero, Assembly-CSharp" is a Hero, and so is "game.units.Hero". */
static SvlText
drop_namespace (SvlText type)
{
  const char *end = type.data;
  const char *start = type.data;
  guint n_dots = 0;

  for (; end < type.data + type.length && *end != ',' && *end != '`'; end++) {
    if (*end == '.' || *end == '+') {
      start = end + 1;
      n_dots++;
    }
  }
  return start < end && (n_dots > 1 || end < type.data + type.length)
           ? svl_text_between (start, end)
           : type;
}

const char *
svl_kind_namer_name (SvlKindNamer *namer, SvlNode entity)
{
  const SvlColumns *columns = namer->columns;
  guint32 column = columns->of_pattern[svl_patterns_of_node (columns->patterns, entity)];
  const Source *source = get_source (namer, column);
  SvlNode type = source->rule       ? svl_rule_find_from (source->rule, columns->document, entity)
                 : source->is_vague ? find_type (namer, entity)
                                    : SVL_NO_NODE;
  SvlText name = svl_text ("");

  if (source->rule && source->rule->name && type == SVL_NO_NODE)
    return source->rule->name;

  if (type != SVL_NO_NODE)
    name = svl_node_get_value (columns->document, type, namer->scratch);
  if (name.length == 0)
    name = svl_text (svl_columns_get_name (columns, column));

  g_free (namer->name);
  namer->name = svl_text_dup_preview (drop_namespace (name), MAX_NAME_CHARACTERS);
  return *namer->name ? namer->name : "/";
}
