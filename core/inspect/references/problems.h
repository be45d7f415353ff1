/* What is wrong or odd about a save's references, grouped by field so that thousands of one sort
 * read as a line. */

#pragma once

#include "inspect/references/references.h"

typedef enum {
  SVL_PROBLEM_DANGLING,     /* The nodes are references. */
  SVL_PROBLEM_DUPLICATE,    /* The nodes are entities whose id an earlier one has. */
  SVL_PROBLEM_UNREFERENCED, /* The nodes are entities that nothing refers to. */
  SVL_N_REFERENCE_PROBLEMS,
} SvlReferenceProblem;

typedef struct {
  guint32 field;
  const SvlRule *allowed_by; /* The rule that says these are harmless, or NULL. */
  GArray *nodes;             /* Of SvlNode, in document order. */
  GArray *indices;           /* Of guint32: the reference or entity of each. */
} SvlProblemGroup;

/* An array of SvlProblemGroup pointers: the largest first, and the allowed ones after the rest. */
GPtrArray *svl_references_list_problems (const SvlReferences *references, SvlReferenceProblem kind);

/* The number of nodes in @groups, with or without the allowed ones. */
guint32 svl_problems_count (const GPtrArray *groups, gboolean with_allowed);

/* What an allow rule calls @kind, or NULL if that is no finding. */
const char *svl_reference_problem_get_finding (SvlReferenceProblem kind);
