/* Columns: a document's path patterns, with the members of each map taken together, and with what
 * their names say. A column's index is its pattern's id. */

#pragma once

#include "inspect/paths/patterns.h"
#include "inspect/references/infer/naming.h"
#include "inspect/references/references.h"

typedef struct {
  guint32 parent; /* SVL_NO_INDEX for the root. It comes before its children. */
  SvlName name;   /* SVL_NO_NAME for the items of an array or a map. */
  gboolean is_attribute;
  gboolean is_keyed;   /* Its nodes are the members of a map. */
  gboolean is_item;    /* Its nodes are in a list, and have no name that says anything. */
  gboolean is_wrapped; /* It is all that its parent has, which names it: "id": {"value": 7}. */
  gboolean has_ids;    /* The analysis has made entities of some of its nodes. */
  guint32 named;       /* Itself, or else the nearest column above whose name says something. */
  guint32 n_children;
  guint32 n_within; /* The columns below it, at any depth. */
  guint32 count;    /* Of its nodes. */
  SvlNode first;
} SvlColumn;

typedef struct {
  const SvlDocument *document;
  SvlPatterns *patterns;
  GArray *columns;
  SvlNaming *namings; /* By name, each read when it is first asked for. */
} SvlColumns;

/* @patterns are from svl_patterns_new_with_maps(). @rules, which may be NULL, can say what is a
 * map. */
void svl_columns_init (SvlColumns *columns, SvlPatterns *patterns, const SvlRules *rules);
void svl_columns_clear (SvlColumns *columns);

static inline const SvlColumn *
svl_columns_get (const SvlColumns *columns, guint32 index)
{
  return &g_array_index (columns->columns, SvlColumn, index);
}

static inline guint32
svl_columns_find (const SvlColumns *columns, SvlNode node)
{
  return svl_patterns_of_node (columns->patterns, node);
}

/* Replaces the content of @nodes, an array of SvlNode, with those of the column. */
void svl_columns_list_nodes (const SvlColumns *columns, guint32 index, GArray *nodes);

/* The name that says what the column holds, which for a list's items is the list's. */
const char *svl_columns_get_name (const SvlColumns *columns, guint32 index);

/* The same for what holds those values: "quests" for /quests/(item)/giver. */
const char *svl_columns_get_context (const SvlColumns *columns, guint32 index);

/* What a name of the document says, and what those two names do. They last as long as @columns. */
const SvlNaming *svl_columns_read_name (const SvlColumns *columns, SvlName name);
const SvlNaming *svl_columns_get_naming (const SvlColumns *columns, guint32 index);
const SvlNaming *svl_columns_get_context_naming (const SvlColumns *columns, guint32 index);

/* That of a very deep column is only its last steps, after a double slash. */
char *svl_columns_dup_pattern (const SvlColumns *columns, guint32 index);
