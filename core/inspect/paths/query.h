/* Running compiled paths and expressions on a document. For this folder only. */

#pragma once

#include "inspect/paths/compiled.h"

/* In XML a path starts above the root, and that place is called this among nodes. */
#define SVL_ABOVE_ROOT SVL_NO_NODE

struct _SvlQuery {
  const SvlDocument *document;
  GCancellable *cancellable;
  GString *scratch[3]; /* For the two sides of a comparison, and for what they are made from. */
  GPtrArray *spare; /* Arrays of SvlNode to use again, since a filter needs some for each node. */
  GHashTable *constants; /* The results of expressions that use no node, by expression. */
  GHashTable *lookups; /* The indexes, by list. NULL during the first search, which is often all. */
  GHashTable *places;  /* For places.c, by list, or NULL. */
  guint depth;         /* Of the path that is being followed: 1 unless it is within a filter. */
};

/* What an expression is worked out for. Positions count from 1. */
typedef struct {
  SvlNode node;
  guint position;
  guint last;
} SvlFilterContext;

typedef struct {
  SvlEvaluationType type;
  gboolean truth;
  SvlNumber number;
  SvlText text;
  GString *buffer; /* What @text points into, or NULL. */
  GArray *nodes;
  GHashTable *texts; /* Of many constant nodes, as GBytes, so that "=" need not try each. */
  gboolean is_lent;  /* It is a copy of a constant. */
} SvlEvaluation;

struct _SvlFunctionCall {
  SvlQuery *query;
  const SvlExpression *expression;
  const SvlFilterContext *context;
  SvlEvaluation *arguments; /* With none given, the first is the node of the context. */
  guint n_arguments;
  SvlEvaluation *result; /* Its type is set. */
};

/* An empty array of SvlNode, and giving one back. Unreferencing it instead does no harm. */
GArray *svl_query_take_array (SvlQuery *query);
void svl_query_return_array (SvlQuery *query, GArray *nodes);

/* What a path from the root starts at: JSON's root, or SVL_ABOVE_ROOT. */
SvlNode svl_query_get_start (const SvlQuery *query);

/* The nodes that @path leads to from @start, in document order. With @n_followed, it stops before
 * a step that finds nothing, and counts those before that. */
GArray *svl_query_select (SvlQuery *query, const SvlPath *path, SvlNode start, guint *n_followed);

/* Whether @node has the name and passes the filters of @step, which is not positional. */
gboolean svl_query_step_accepts (SvlQuery *query, const SvlPathStep *step, SvlNode node);

/* From now on, long lists are indexed once they are searched again and again. */
void svl_query_start_indexing (SvlQuery *query);

/* Whether an index tells which child of @parent alone may be one for @step. If so, @candidate is
 * set to that, or to SVL_NO_NODE if there is none. */
gboolean svl_query_look_up (SvlQuery *query,
                            const SvlPathStep *step,
                            SvlNode parent,
                            SvlNode *candidate);

/* The part of svl_query_note_change() that is for `places`, if there are any. */
void svl_query_update_places (SvlQuery *query, SvlNode node);

gboolean svl_query_test (SvlQuery *query,
                         const SvlExpression *filter,
                         const SvlFilterContext *context);

/* Fills @result, which is to be cleared. */
void svl_query_work_out (SvlQuery *query,
                         const SvlExpression *expression,
                         const SvlFilterContext *context,
                         SvlEvaluation *result);
void svl_evaluation_clear (SvlQuery *query, SvlEvaluation *result);

/* Call it when the expressions that were worked out may be freed, or the document may change. */
void svl_query_forget_constants (SvlQuery *query);

/* The value of @node, or all the text within a container. It lasts until @scratch is next used. */
SvlText svl_query_get_text (SvlQuery *query, SvlNode node, GString *scratch);

/* XPath's conversions. Of several nodes they take the first. The text lasts as long as @result. */
gboolean svl_evaluation_to_truth (const SvlEvaluation *result);
SvlNumber svl_evaluation_to_number (SvlQuery *query, const SvlEvaluation *result);
SvlText svl_evaluation_to_text (SvlQuery *query, SvlEvaluation *result);
