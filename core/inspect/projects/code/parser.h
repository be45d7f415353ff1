/* What the parsers of the two languages share. None of them fails: each takes what it knows, and
 * the loops above it pass over a token that nothing took. */

#pragma once

#include "inspect/projects/code/program.h"

/* Of statements, expressions and types within one another. */
#define SVL_MAX_CODE_DEPTH 100

typedef struct {
  SvlProgram *program;
  SvlProjectFile *file;
  SvlLanguage language;
  const SvlCodeToken *token;
  SvlClass *class;
  guint brackets; /* In GDScript, a line break ends an expression unless one is open. */
  guint depth;
} SvlCodeParser;

/* A list of expressions that is being built. All zeros is an empty one. */
typedef struct {
  SvlExpr *first;
  SvlExpr *last;
} SvlExprList;

static inline void
svl_expr_list_add (SvlExprList *list, SvlExpr *expr)
{
  if (expr) {
    *(list->last ? &list->last->next : &list->first) = expr;
    list->last = expr;
  }
}

static inline gboolean
svl_code_token_is (const SvlCodeToken *token, const char *text)
{
  return *token->text == *text &&
         (token->kind == SVL_CODE_NAME || token->kind == SVL_CODE_SYMBOL) &&
         strcmp (token->text, text) == 0;
}

static inline gboolean
svl_parser_sees (const SvlCodeParser *parser, const char *text)
{
  return svl_code_token_is (parser->token, text);
}

static inline gboolean
svl_parser_is_done (const SvlCodeParser *parser)
{
  return parser->token->kind == SVL_CODE_END;
}

static inline const char *
svl_parser_take (SvlCodeParser *parser)
{
  return svl_parser_is_done (parser) ? parser->token->text : parser->token++->text;
}

static inline gboolean
svl_parser_accept (SvlCodeParser *parser, const char *text)
{
  return svl_parser_sees (parser, text) && svl_parser_take (parser);
}

/* NULL unless the next token is a name. */
static inline const char *
svl_parser_take_name (SvlCodeParser *parser)
{
  return parser->token->kind == SVL_CODE_NAME ? svl_parser_take (parser) : NULL;
}

/* Whether the next token cannot go on with the expression before it. */
static inline gboolean
svl_parser_is_at_break (const SvlCodeParser *parser)
{
  return parser->language == SVL_LANGUAGE_GDSCRIPT && parser->brackets == 0 &&
         parser->token->starts_line;
}

/* program.c. A class or a member without a @name is not listed anywhere. */

SvlClass *svl_parser_add_class (SvlCodeParser *parser, const char *name);
void svl_parser_name_class (SvlCodeParser *parser, SvlClass *class, const char *name);
SvlCodeMember *svl_parser_add_member (SvlCodeParser *parser,
                                      SvlCodeMemberKind kind,
                                      const char *name);

/* parser.c */

SvlExpr *svl_parser_make (SvlCodeParser *parser, SvlExprKind kind, SvlExpr *a, SvlExpr *b);
SvlExpr *svl_parser_make_named (SvlCodeParser *parser, SvlExprKind kind, const char *name);
SvlExpr *svl_parser_make_number (SvlCodeParser *parser, int number);
SvlExpr *svl_parser_make_binary (SvlCodeParser *parser, SvlOperator op, SvlExpr *a, SvlExpr *b);

/* Whether the next token is one of @words, which end in NULL. */
gboolean svl_parser_sees_any (const SvlCodeParser *parser, const char *const *words);
#define SVL_WORDS(...) ((const char *const[]){ __VA_ARGS__, NULL })

/* Takes one token, or if that opens a bracket, all up to its end. */
void svl_parser_skip (SvlCodeParser *parser);

/* Takes a type, if there is one, and returns its name or for a collection that of its items. */
const char *svl_parse_type (SvlCodeParser *parser);

/* Each of these starts at the opening bracket. */
const char *svl_parse_type_arguments (SvlCodeParser *parser);
SvlExpr *svl_parse_parameters (SvlCodeParser *parser);
void svl_parse_enum (SvlCodeParser *parser, const char *name);

/* The cases of a switch or a match, as a chain of choices. Start with only @subject set. */
typedef struct {
  SvlExpr *subject;
  SvlExpr *test; /* Of the patterns since the last case. */
  gboolean takes_all;
  SvlExpr *first;
  SvlExpr *last;
} SvlCases;

void svl_parse_pattern (SvlCodeParser *parser, SvlCases *cases);
void svl_cases_add (SvlCodeParser *parser, SvlCases *cases, SvlExpr *body);

/* expressions.c. They return NULL where there is none. */

SvlExpr *svl_parse_expression (SvlCodeParser *parser);
SvlExpr *svl_parse_operand (SvlCodeParser *parser);

/* operands.c */

SvlExpr *svl_parse_primary (SvlCodeParser *parser);

/* The items from an opening bracket to its end. */
SvlExpr *svl_parse_items (SvlCodeParser *parser);

/* gdscript.c and csharp*.c. The first two return the script's main class. */

SvlClass *svl_parse_gdscript (SvlCodeParser *parser);
SvlClass *svl_parse_csharp (SvlCodeParser *parser);

/* From after the name, if there is one, to the end of the body. */
void svl_parse_gdscript_function (SvlCodeParser *parser, SvlCodeMember *method, guint indent);

/* A block, or an expression whose value is returned. */
SvlExpr *svl_parse_csharp_body (SvlCodeParser *parser);
