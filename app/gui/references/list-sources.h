/* What the lists beside the picture hold: their columns, their cells and what a row leads to. */

#pragma once

#include "references/tracker.h"
#include "widgets/table.h"

typedef enum {
  SVL_LIST_KINDS,
  SVL_LIST_KIND_LINKS,
  SVL_LIST_ENTITY_LINKS,
  SVL_LIST_DANGLING, /* These three are in the order of SvlProblemKind. */
  SVL_LIST_DUPLICATES,
  SVL_LIST_UNREFERENCED,
  SVL_LIST_FIELDS,
} SvlListId;

typedef struct {
  SvlListId id;
  const SvlSurvey *survey;
  guint32 entity; /* The one in the middle of the picture, or SVL_NO_INDEX. */
} SvlList;

/* What stands behind a row or a box. It owns its strings and its array. */
typedef struct {
  char *title;
  char *explanation;
  GArray *nodes;      /* Of SvlNode: entities or references. */
  guint32 field;      /* The field that it is about, or SVL_NO_INDEX. */
  gboolean can_allow; /* They are findings that no rule allows yet. */
} SvlListDetail;

/* Gives @table the columns of @list, which must outlive it. */
void svl_list_set_up (SvlList *list, SvlTable *table);
guint svl_list_count_rows (const SvlList *list);

/* What to say while @list has no rows. */
const char *svl_list_describe_empty (const SvlList *list);

SvlListDetail svl_list_get_detail (const SvlList *list, guint row);
void svl_list_detail_clear (SvlListDetail *detail);

/* The other end of a row of SVL_LIST_ENTITY_LINKS, or the reference itself if it has none. */
SvlNode svl_list_get_far_end (const SvlList *list, guint row);
