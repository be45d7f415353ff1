/* The pieces of syntax that statements and declarations of both languages are made of. */

#include "inspect/projects/code/parser.h"

/* How far ahead the end of a list of types is looked for. */
#define MAX_TYPE_TOKENS 64

SvlExpr *
svl_parser_make (SvlCodeParser *parser, SvlExprKind kind, SvlExpr *a, SvlExpr *b)
{
  SvlExpr *expr = svl_arena_new (&parser->program->arena, SvlExpr);

  expr->kind = kind;
  expr->line = a ? a->line : parser->token->line;
  expr->a = a;
  expr->b = b;
  return expr;
}

SvlExpr *
svl_parser_make_named (SvlCodeParser *parser, SvlExprKind kind, const char *name)
{
  SvlExpr *expr = svl_parser_make (parser, kind, NULL, NULL);

  expr->name = name;
  return expr;
}

SvlExpr *
svl_parser_make_number (SvlCodeParser *parser, int number)
{
  SvlExpr *expr = svl_parser_make (parser, SVL_EXPR_NUMBER, NULL, NULL);

  expr->number = number;
  return expr;
}

SvlExpr *
svl_parser_make_binary (SvlCodeParser *parser, SvlOperator op, SvlExpr *a, SvlExpr *b)
{
  SvlExpr *expr = svl_parser_make (parser, SVL_EXPR_BINARY, a, b);

  expr->number = (int) op;
  return expr;
}

gboolean
svl_parser_sees_any (const SvlCodeParser *parser, const char *const *words)
{
  while (*words && !svl_parser_sees (parser, *words))
    words++;
  return *words != NULL;
}

void
svl_parser_skip (SvlCodeParser *parser)
{
  guint open = 0;

  do {
    if (parser->token->kind == SVL_CODE_SYMBOL && strchr ("([{", *parser->token->text))
      open++;
    else if (parser->token->kind == SVL_CODE_SYMBOL && strchr (")]}", *parser->token->text))
      open -= open > 0;
    svl_parser_take (parser);
  } while (open > 0 && !svl_parser_is_done (parser));
}

/* Takes nothing and returns NULL if "<" turns out to compare. */
const char *
svl_parse_type_arguments (SvlCodeParser *parser)
{
  const SvlCodeToken *token = parser->token;
  const char *last = NULL;
  guint open = 0;

  for (guint i = 0; i < MAX_TYPE_TOKENS; i++, token++) {
    if (token->kind == SVL_CODE_NAME) {
      last = token->text;
    } else if (token->kind != SVL_CODE_SYMBOL || token->text[1] ||
               !strchr ("<>,.[]?()", *token->text)) {
      break;
    } else if (*token->text == '<') {
      open++;
    } else if (*token->text == '>' && --open == 0) {
      parser->token = token + 1;
      return last;
    }
  }
  return NULL;
}

const char *
svl_parse_type (SvlCodeParser *parser)
{
  const char *type = svl_parser_take_name (parser);

  while (type && !svl_parser_is_at_break (parser)) {
    const SvlCodeToken *after = parser->token + !svl_parser_is_done (parser);
    const char *item;

    if (svl_parser_sees (parser, ".") && after->kind == SVL_CODE_NAME) {
      parser->token = after;
      type = svl_parser_take (parser);
    } else if (parser->language == SVL_LANGUAGE_GDSCRIPT) {
      if (!svl_parser_sees (parser, "["))
        break;
      svl_parser_skip (parser);
      type = parser->token[-2].text;
    } else if (svl_parser_sees (parser, "<") && (item = svl_parse_type_arguments (parser))) {
      type = item;
    } else if (svl_parser_sees (parser, "[") &&
               (svl_code_token_is (after, "]") || svl_code_token_is (after, ","))) {
      svl_parser_skip (parser);
    } else {
      break;
    }
  }
  return type;
}

static SvlExpr *
parse_parameter (SvlCodeParser *parser)
{
  SvlExpr *parameter = svl_parser_make (parser, SVL_EXPR_DECLARE, NULL, NULL);

  if (parser->language == SVL_LANGUAGE_GDSCRIPT) {
    parameter->name = svl_parser_take_name (parser);
    if (svl_parser_accept (parser, ":"))
      parameter->type = svl_parse_type (parser);
  } else {
    while (svl_parser_sees_any (parser, SVL_WORDS ("[", "(", "ref", "out", "in", "this", "params")))
      svl_parser_skip (parser);
    parameter->type = svl_parse_type (parser);
    svl_parser_accept (parser, "?");
    parameter->name = svl_parser_take_name (parser);
    if (!parameter->name)
      parameter->name = g_steal_pointer (&parameter->type);
  }

  if (svl_parser_accept (parser, "=") || svl_parser_accept (parser, ":="))
    parameter->a = svl_parse_expression (parser);
  return parameter->name ? parameter : NULL;
}

static gboolean
take_comma (SvlCodeParser *parser, const char *closer)
{
  while (!svl_parser_is_done (parser) && !svl_parser_sees (parser, ",") &&
         !svl_parser_sees (parser, closer))
    svl_parser_skip (parser);
  return *svl_parser_take (parser) == ',';
}

SvlExpr *
svl_parse_parameters (SvlCodeParser *parser)
{
  SvlExprList parameters = { 0 };

  if (!svl_parser_accept (parser, "("))
    return NULL;

  parser->brackets++;
  do
    svl_expr_list_add (&parameters, parse_parameter (parser));
  while (take_comma (parser, ")"));
  parser->brackets--;
  return parameters.first;
}

/* The members of one without a name are constants of the class around it. */
void
svl_parse_enum (SvlCodeParser *parser, const char *name)
{
  SvlClass *outer = parser->class;
  int number = 0;

  if (!svl_parser_accept (parser, "{"))
    return;
  if (name) {
    parser->class = svl_parser_add_class (parser, name);
    parser->class->is_enum = TRUE;
  }

  parser->brackets++;
  do {
    SvlCodeMember *member;
    SvlExpr *given;

    while (svl_parser_sees (parser, "["))
      svl_parser_skip (parser);
    member = svl_parser_add_member (parser, SVL_CODE_FIELD, svl_parser_take_name (parser));
    given = svl_parser_accept (parser, "=") ? svl_parse_expression (parser) : NULL;
    number = given && given->kind == SVL_EXPR_NUMBER ? given->number : number;
    member->is_static = TRUE;
    member->body = svl_parser_make_number (parser, number);
    member->body->name = member->name;
    number += number < G_MAXINT;
  } while (take_comma (parser, "}"));
  parser->brackets--;
  parser->class = outer;
}

void
svl_parse_pattern (SvlCodeParser *parser, SvlCases *cases)
{
  const char *const *ends = SVL_WORDS (":", "=>", ",", "or", ";", "}");
  SvlExpr *value, *test;

  if (svl_parser_accept (parser, "_") || svl_parser_accept (parser, "default")) {
    cases->takes_all = TRUE;
    return;
  }

  /* An operand would take a name before "=>" for the start of a lambda. */
  if (parser->token->kind == SVL_CODE_NAME && svl_code_token_is (parser->token + 1, "=>"))
    value = svl_parser_make_named (parser, SVL_EXPR_NAME, svl_parser_take (parser));
  else
    value = svl_parse_operand (parser);
  for (; !svl_parser_is_done (parser) && !svl_parser_is_at_break (parser) &&
         !svl_parser_sees_any (parser, ends);
       value = NULL)
    svl_parser_skip (parser);

  test = svl_parser_make_binary (parser, SVL_OPERATOR_EQUAL, cases->subject, value);
  cases->test = cases->test ? svl_parser_make_binary (parser, SVL_OPERATOR_OR, cases->test, test)
                            : test;
}

/* C#'s default need not be the last, so one that is not is a case that may or may not be taken. */
void
svl_cases_add (SvlCodeParser *parser, SvlCases *cases, SvlExpr *body)
{
  SvlExpr *choice =
    svl_parser_make (parser, SVL_EXPR_CHOICE, cases->takes_all ? NULL : cases->test, body);

  *(cases->last ? &cases->last->c : &cases->first) = choice;
  if (cases->takes_all && !svl_parser_sees (parser, "case"))
    choice->a = svl_parser_make_number (parser, 1);
  *cases = (SvlCases){ cases->subject, .first = cases->first, .last = choice };
}
