/* Compiled paths and expressions, and the parser that makes them. For this folder only.
 *
 * A filter holds paths, which hold filters, so parsing and evaluating recurse. Both follow the
 * nesting of the text, which SVL_MAX_NESTING bounds, and never the depth of a document. */

#pragma once

#include "inspect/paths/number.h"
#include "inspect/paths/path-find.h"

#define SVL_MAX_NESTING 32
#define SVL_NO_POSITION G_MAXUINT32

typedef enum {
  SVL_AXIS_CHILD,
  SVL_AXIS_SELF,
  SVL_AXIS_PARENT,
} SvlStepAxis;

/* Which children a step is for, before its name is looked at. */
typedef enum {
  SVL_TAKES_ALL,      /* A bare star, outside filters. */
  SVL_TAKES_ELEMENTS, /* Any other star, which as in XPath leaves out attributes and text. */
  SVL_TAKES_ATTRIBUTES,
  SVL_TAKES_OTHERS, /* All but attributes. */
} SvlTakes;

typedef struct _SvlPathStep SvlPathStep;

struct _SvlPathStep {
  SvlStepAxis axis;
  SvlTakes takes;
  gboolean any_depth;     /* Any number of nodes may stand between it and the step before. */
  GString *name;          /* NULL for a star. */
  guint32 occurrence;     /* From 1, or 0 for every one. */
  guint32 position;       /* The name as an index into an array, or SVL_NO_POSITION. */
  GPtrArray *filters;     /* Of SvlExpression. */
  gboolean is_positional; /* A filter asks for a node's place among the others. */
  SvlPathStep *as_key;    /* In JSON, all its text as a key, which a node may really have. */
};

typedef struct _SvlMatchCache SvlMatchCache;

struct _SvlPath {
  GPtrArray *steps;
  gboolean is_relative;

  /* The rest is only for a path that is not within an expression. */
  SvlPath *as_keys; /* In JSON, the same text split at every slash, if a filter holds one. */
  GError *mistake;  /* In JSON, why a step was taken for a key though it looks like a filter. */
  guint mistaken_step;
  gboolean looks_around; /* A node and its ancestors do not tell whether it matches. */
  SvlMatchCache *cache;
};

typedef enum {
  SVL_OPERATOR_OR,
  SVL_OPERATOR_AND,
  SVL_OPERATOR_EQUAL,
  SVL_OPERATOR_UNEQUAL,
  SVL_OPERATOR_LESS,
  SVL_OPERATOR_AT_MOST,
  SVL_OPERATOR_GREATER,
  SVL_OPERATOR_AT_LEAST,
  SVL_OPERATOR_ADD,
  SVL_OPERATOR_SUBTRACT,
  SVL_OPERATOR_MULTIPLY,
  SVL_OPERATOR_DIVIDE,
  SVL_OPERATOR_MODULO,
} SvlPathOperator;

typedef enum {
  SVL_EVALUATION_NODES,
  SVL_EVALUATION_NUMBER,
  SVL_EVALUATION_TEXT,
  SVL_EVALUATION_WORD, /* A bare true, false or null, which equals that value in any letter case. */
  SVL_EVALUATION_TRUTH,
} SvlEvaluationType;

/* What the value of an expression depends on. */
typedef enum {
  SVL_USES_NODE = 1 << 0,
  SVL_USES_POSITION = 1 << 1,
} SvlUses;

typedef struct _SvlFunctionCall SvlFunctionCall;

typedef struct {
  const char *name;
  guint least_arguments;
  guint most_arguments;
  SvlEvaluationType type;
  SvlUses uses; /* When it has no arguments. */
  gboolean takes_paths;
  void (*run) (SvlFunctionCall *call);
} SvlFunction;

/* Ends in one without a name. */
extern const SvlFunction svl_functions[];

typedef enum {
  SVL_EXPRESSION_LITERAL,
  SVL_EXPRESSION_PATH,
  SVL_EXPRESSION_CHAIN, /* Operands of one precedence. However long, it is one level of nesting. */
  SVL_EXPRESSION_CALL,
} SvlExpressionKind;

struct _SvlExpression {
  SvlExpressionKind kind;
  SvlEvaluationType type;
  SvlUses uses;
  SvlPathOperator joined_by; /* To the operand before it in a chain. */

  SvlNumber number;
  GString *text; /* Of a literal, and a path as it was written. */
  SvlPath *path;
  GPtrArray *operands;
  const SvlFunction *function;
  GRegex *regex;
};

typedef struct {
  const char *text;
  const char *at;
  SvlPathStyle syntax;
  guint nesting;
  gboolean has_absolute_path; /* Within a filter. */
} SvlPathParser;

/* Fails with the place of @at and this cause. */
gboolean svl_path_parser_fail (const SvlPathParser *parser,
                               const char *at,
                               GError **error,
                               const char *format,
                               ...) G_GNUC_PRINTF (4, 5);

/* Reads a bracket or a parenthesis, the expression in it, and what closes it. */
SvlExpression *svl_path_parser_read_enclosed (SvlPathParser *parser, GError **error);

/* Reads the filters, if there are any, that follow the name of @step. */
gboolean svl_path_parser_read_filters (SvlPathParser *parser, SvlPathStep *step, GError **error);

SvlPath *svl_path_new (void);
SvlPathStep *svl_path_add_step (SvlPath *path, gboolean any_depth);

/* Takes @name. */
void svl_path_step_set_name (SvlPathStep *step, GString *name);

SvlMatchCache *svl_match_cache_new (void);
void svl_match_cache_free (SvlMatchCache *cache);
