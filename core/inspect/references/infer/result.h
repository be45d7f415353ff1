/* What the two halves of making a result share. */

#pragma once

#include "inspect/references/infer/analysis.h"
#include "inspect/references/infer/kinds.h"
#include "inspect/references/references-private.h"

/* The field that a column was last found to be, which is the only one for nearly all. */
typedef struct {
  const SvlGroup *group;
  guint32 field;
} SvlFieldOfColumn;

/* Each array of indices says what something of the analysis became, or SVL_NO_INDEX. */
typedef struct {
  const SvlAnalysis *analysis;
  SvlReferences *result;
  SvlKindNamer *namer;
  GHashTable *kinds;
  GHashTable *fields;      /* From a group and a column, to a field. */
  GArray *column_of_field; /* Of guint32. */
  guint32 *space_of_space;
  guint32 *entity_of_original;
  guint32 *next_on_node; /* By declaration: another of the same node. */
  guint32 *next_link;    /* The same by link. */
  SvlFieldOfColumn *last_fields;
} SvlAssembly;

/* NULL gives NULL. */
static inline const char *
svl_assembly_keep (SvlAssembly *assembly, const char *string)
{
  return string ? g_string_chunk_insert (assembly->result->strings, string) : NULL;
}

/* Counts @node in the field that @column is in group @index, and returns that field. */
guint32 svl_assembly_count_in_field (SvlAssembly *assembly,
                                     guint32 index,
                                     guint32 column,
                                     SvlNode node,
                                     guint32 space);

/* Adds the plain fields, the suggestions and the counters, and names the fields. */
void svl_assembly_finish_fields (SvlAssembly *assembly);
