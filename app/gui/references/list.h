/* What the lists beside the picture hold: their columns, their cells and what a row leads to. */

#pragma once

#include "references/tracker.h"
#include "widgets/table.h"

typedef enum {
  SVL_LIST_KINDS,
  SVL_LIST_KIND_LINKS,
  SVL_LIST_ENTITY_LINKS,
  SVL_LIST_DANGLING, /* These three are in the order of SvlReferenceProblem. */
  SVL_LIST_DUPLICATES,
  SVL_LIST_UNREFERENCED,
  SVL_LIST_COUNTERS,
  SVL_LIST_FIELDS,
  SVL_LIST_SUGGESTIONS,
} SvlListId;

typedef struct {
  SvlListId id;
  const SvlSurvey *survey;
  guint32 entity; /* The one in the middle of the picture, or SVL_NO_INDEX. */
  GArray *shown;  /* Of guint: the rows that pass the filter, or NULL for all. */
} SvlList;

/* What stands behind a row or a box. It owns its strings and its array. */
typedef struct {
  char *title;
  char *explanation;
  GArray *nodes;          /* Of SvlNode: entities or values. */
  gboolean is_everything; /* No row is chosen, and these are all the entities, to be filtered. */

  /* What it is about. Any may be NULL, and they belong to the survey. */
  const SvlEntityKind *kind;
  const SvlField *field;
  const SvlSuggestion *suggestion;
  const SvlCounter *counter;
  SvlRule allowance; /* The rule that would allow these findings. Without a path, there is none. */
} SvlListDetail;

/* Gives @table the columns of @list, which must outlive it. */
void svl_list_set_up (SvlList *list, SvlTable *table);

/* Keeps the rows that have @text in a cell, in any letter case. An empty text keeps all. Call it
 * whenever @list has changed. Everything else here numbers the rows that are kept. */
void svl_list_filter (SvlList *list, const char *text);
gboolean svl_filter_passes (const char *text, const char *cell);

guint svl_list_count_rows (const SvlList *list);

/* What to say while @list has no rows. */
const char *svl_list_describe_empty (const SvlList *list);

SvlListDetail svl_list_get_detail (const SvlList *list, guint row);
void svl_list_detail_clear (SvlListDetail *detail);

/* The other end of a row of SVL_LIST_ENTITY_LINKS, or the reference itself if it has none. */
SvlNode svl_list_get_far_end (const SvlList *list, guint row);

/* A member is one of the nodes of a detail. Its columns are its entity and its id. */
char *svl_list_dup_member_text (const SvlList *list, SvlNode node, guint column);
gboolean svl_list_member_passes (const SvlList *list, SvlNode node, const char *text);
