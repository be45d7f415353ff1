/* The statements of C#. */

#include "inspect/projects/code/parser.h"

static SvlExpr *parse_statement (SvlCodeParser *parser);

static SvlExpr *
parse_local_function (SvlCodeParser *parser, SvlExpr *declaration)
{
  SvlCodeMember *method = svl_parser_add_member (parser, SVL_CODE_METHOD, declaration->name);

  method->parameters = svl_parse_parameters (parser);
  svl_parser_accept (parser, "=>");
  method->body = svl_parse_csharp_body (parser);
  return NULL;
}

/* Declarations of variables, or else an expression. */
static SvlExpr *
parse_simple (SvlCodeParser *parser)
{
  const SvlCodeToken *start = parser->token;
  const char *type = svl_parser_sees_any (parser, SVL_WORDS ("await", "throw", "new"))
                       ? NULL
                       : svl_parse_type (parser);
  SvlExprList declarations = { 0 };

  if (type && svl_parser_sees (parser, "?") && parser->token[1].kind == SVL_CODE_NAME &&
      svl_code_token_is (parser->token + 2, "="))
    svl_parser_take (parser);
  if (!type || parser->token->kind != SVL_CODE_NAME ||
      svl_parser_sees_any (parser, SVL_WORDS ("is", "as", "switch"))) {
    parser->token = start;
    return svl_parse_expression (parser);
  }

  do {
    SvlExpr *declaration =
      svl_parser_make_named (parser, SVL_EXPR_DECLARE, svl_parser_take_name (parser));

    declaration->type = type;
    if (svl_parser_sees (parser, "("))
      return parse_local_function (parser, declaration);
    if (svl_parser_accept (parser, "="))
      declaration->a = svl_parse_expression (parser);
    else if (svl_parser_accept (parser, "in"))
      declaration->a = svl_parser_make (parser, SVL_EXPR_ITEM, svl_parse_expression (parser), NULL);
    svl_expr_list_add (&declarations, declaration);
  } while (svl_parser_accept (parser, ","));
  return svl_parser_make (parser, SVL_EXPR_BLOCK, declarations.first, NULL);
}

/* The bracket after "if", "for" and the like. Of several parts, it returns the first. */
static SvlExpr *
parse_head (SvlCodeParser *parser, gboolean may_declare)
{
  SvlExpr *head;

  if (!svl_parser_accept (parser, "("))
    return NULL;

  head = may_declare ? parse_simple (parser) : svl_parse_expression (parser);
  while (!svl_parser_is_done (parser) && !svl_parser_sees (parser, "}") &&
         !svl_parser_accept (parser, ")")) {
    head = may_declare ? head : svl_parser_make (parser, SVL_EXPR_UNKNOWN, head, NULL);
    svl_parser_skip (parser);
  }
  return head;
}

static SvlExpr *
parse_if (SvlCodeParser *parser)
{
  SvlExpr *first = NULL;
  SvlExpr **otherwise = &first;

  do {
    SvlExpr *test = parse_head (parser, FALSE);

    *otherwise = svl_parser_make (parser, SVL_EXPR_CHOICE, test, parse_statement (parser));
    otherwise = &(*otherwise)->c;
    if (!svl_parser_accept (parser, "else"))
      return first;
  } while (svl_parser_accept (parser, "if"));

  *otherwise = parse_statement (parser);
  return first;
}

static SvlExpr *
parse_loop (SvlCodeParser *parser)
{
  const char *keyword = svl_parser_take (parser);
  SvlExprList parts = { 0 };

  svl_expr_list_add (&parts, parse_head (parser, !g_str_equal (keyword, "while")));

  /* The variable of a "for" takes each number. */
  if (g_str_equal (keyword, "for") && parts.first && parts.first->kind == SVL_EXPR_BLOCK)
    for (SvlExpr *declaration = parts.first->a; declaration; declaration = declaration->next)
      declaration->a =
        svl_parser_make (parser, SVL_EXPR_ITEM, svl_parser_make_number (parser, 0), NULL);

  svl_expr_list_add (&parts, parse_statement (parser));
  return svl_parser_make (parser, SVL_EXPR_LOOP, parts.first, NULL);
}

static gboolean
sees_label (const SvlCodeParser *parser)
{
  return svl_parser_sees (parser, "case") ||
         (svl_parser_sees (parser, "default") && svl_code_token_is (parser->token + 1, ":"));
}

/* Up to a closing brace or the next label of a switch. */
static SvlExpr *
parse_statements (SvlCodeParser *parser, gboolean in_switch)
{
  SvlExprList statements = { 0 };

  while (!svl_parser_is_done (parser) && !svl_parser_sees (parser, "}") &&
         !(in_switch && sees_label (parser))) {
    const SvlCodeToken *start = parser->token;

    svl_expr_list_add (&statements, parse_statement (parser));
    if (parser->token == start)
      svl_parser_skip (parser);
  }
  return svl_parser_make (parser, SVL_EXPR_BLOCK, statements.first, NULL);
}

static SvlExpr *
parse_switch (SvlCodeParser *parser)
{
  SvlCases cases = { parse_head (parser, FALSE) };

  svl_parser_accept (parser, "{");
  while (!svl_parser_is_done (parser) && !svl_parser_accept (parser, "}")) {
    while (sees_label (parser)) {
      svl_parser_accept (parser, "case");
      do
        svl_parse_pattern (parser, &cases);
      while (svl_parser_accept (parser, "or"));
      svl_parser_accept (parser, ":");
    }
    svl_cases_add (parser, &cases, parse_statements (parser, TRUE));
  }
  return cases.first;
}

static SvlExpr *
parse_any_statement (SvlCodeParser *parser)
{
  SvlExpr *statement;

  if (svl_parser_accept (parser, "{")) {
    statement = parse_statements (parser, FALSE);
    svl_parser_accept (parser, "}");
    return statement;
  }
  if (svl_parser_accept (parser, "if"))
    return parse_if (parser);
  if (svl_parser_accept (parser, "switch"))
    return parse_switch (parser);
  if (svl_parser_sees_any (parser,
                           SVL_WORDS ("for", "foreach", "while", "do", "using", "lock", "catch")))
    return parse_loop (parser);
  if (svl_parser_sees_any (parser, SVL_WORDS ("try", "finally", "const", "static", "async"))) {
    svl_parser_take (parser);
    return parse_statement (parser);
  }

  if (svl_parser_accept (parser, "yield") && svl_parser_accept (parser, "return"))
    statement = svl_parse_expression (parser);
  else if (svl_parser_accept (parser, "return"))
    statement = svl_parser_make (parser, SVL_EXPR_RETURN, svl_parse_expression (parser), NULL);
  else
    statement = parse_simple (parser);
  svl_parser_accept (parser, ";");
  return statement;
}

static SvlExpr *
parse_statement (SvlCodeParser *parser)
{
  SvlExpr *statement = NULL;

  if (++parser->depth < SVL_MAX_CODE_DEPTH)
    statement = parse_any_statement (parser);
  parser->depth--;
  return statement;
}

SvlExpr *
svl_parse_csharp_body (SvlCodeParser *parser)
{
  if (svl_parser_sees (parser, "{"))
    return parse_statement (parser);
  return svl_parser_make (parser, SVL_EXPR_RETURN, svl_parse_expression (parser), NULL);
}
