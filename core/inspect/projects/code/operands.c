/* What operators work on: literals, names, brackets, new objects and lambdas. */

#include "inspect/projects/code/parser.h"

/* How far ahead the "=>" of a lambda is looked for. */
#define MAX_PARAMETER_TOKENS 48

static SvlExpr *
parse_number (SvlCodeParser *parser)
{
  SvlExpr *expr = svl_parser_make_number (parser, 0);
  gint64 number;

  if (g_ascii_string_to_signed (svl_parser_take (parser), 10, 0, G_MAXINT, &number, NULL))
    expr->number = (int) number;
  else
    expr->kind = SVL_EXPR_UNKNOWN;
  return expr;
}

static SvlExpr *
make_text (SvlCodeParser *parser, const char *start, const char *end)
{
  return svl_parser_make_named (
    parser, SVL_EXPR_TEXT, svl_names_add (parser->program->names, svl_text_between (start, end)));
}

static SvlExpr *
parse_hole (SvlCodeParser *parser, SvlText code)
{
  g_autoptr (GArray) tokens =
    svl_code_tokenize (code, parser->language, parser->token->line, parser->program->names);
  SvlCodeParser inner = *parser;

  inner.token = (SvlCodeToken *) tokens->data;
  return svl_parse_expression (&inner);
}

static SvlExpr *
parse_template (SvlCodeParser *parser)
{
  const char *text = parser->token->text;
  const char *hole = strchrnul (text, '{');
  SvlExpr *sum = make_text (parser, text, hole);

  while (*hole) {
    const char *end = strchrnul (hole, '}');

    sum = svl_parser_make_binary (parser, SVL_OPERATOR_ADD, sum,
                                  parse_hole (parser, svl_text_between (hole + 1, end)));
    text = *end ? end + 1 : end;
    hole = strchrnul (text, '{');
    sum = svl_parser_make_binary (parser, SVL_OPERATOR_ADD, sum, make_text (parser, text, hole));
  }
  svl_parser_take (parser);
  return sum;
}

/* A value, "key: value", "name = value" or "[key] = value". A named argument is a pair too. */
static SvlExpr *
parse_item (SvlCodeParser *parser, char opener)
{
  gboolean is_csharp = parser->language == SVL_LANGUAGE_CSHARP;
  SvlExpr *item;

  if (parser->token->kind == SVL_CODE_NAME &&
      ((opener == '{' && svl_code_token_is (parser->token + 1, "=")) ||
       (is_csharp && svl_code_token_is (parser->token + 1, ":")))) {
    item = svl_parser_make_named (parser, SVL_EXPR_TEXT, parser->token->text);
    parser->token += 2;
    return svl_parser_make (parser, SVL_EXPR_PAIR, item, svl_parse_expression (parser));
  }

  if (is_csharp && (svl_parser_accept (parser, "out") || svl_parser_accept (parser, "ref"))) {
    const char *type = svl_parse_type (parser);

    item = svl_parser_make (parser, SVL_EXPR_DECLARE, NULL, NULL);
    item->name = svl_parser_take_name (parser);
    *(item->name ? &item->type : &item->name) = type;
    return item->name ? item : NULL;
  }

  item = svl_parse_expression (parser);
  if (item && svl_parser_accept (parser, ":"))
    return svl_parser_make (parser, SVL_EXPR_PAIR, item, svl_parse_expression (parser));
  if (item && item->kind == SVL_EXPR_ASSIGN && item->a && item->a->kind == SVL_EXPR_TABLE)
    return svl_parser_make (parser, SVL_EXPR_PAIR, item->a->a, item->b);
  return item;
}

SvlExpr *
svl_parse_items (SvlCodeParser *parser)
{
  char opener = *svl_parser_take (parser);
  SvlExprList items = { 0 };

  parser->brackets++;
  while (!svl_parser_is_done (parser) &&
         !svl_parser_sees_any (parser, SVL_WORDS (")", "]", "}", ";"))) {
    const SvlCodeToken *start = parser->token;

    svl_expr_list_add (&items, parse_item (parser, opener));
    if (!svl_parser_accept (parser, ",") && parser->token == start)
      svl_parser_skip (parser);
  }
  parser->brackets--;
  svl_parser_accept (parser, opener == '(' ? ")" : opener == '[' ? "]" : "}");
  return items.first;
}

static SvlExpr *
parse_table (SvlCodeParser *parser)
{
  SvlExpr *table = svl_parser_make (parser, SVL_EXPR_TABLE, NULL, NULL);

  table->a = svl_parse_items (parser);
  return table;
}

/* A C# dictionary is filled with { key, value } items. */
static void
make_pairs (SvlExpr *table)
{
  for (SvlExpr *item = table->a; item; item = item->next) {
    if (item->kind == SVL_EXPR_TABLE && item->a && item->a->next && !item->a->next->next) {
      item->kind = SVL_EXPR_PAIR;
      item->b = g_steal_pointer (&item->a->next);
    }
  }
}

static SvlExpr *
parse_new (SvlCodeParser *parser)
{
  SvlExpr *expr = svl_parser_make (parser, SVL_EXPR_NEW, NULL, NULL);
  const char *type = svl_parse_type (parser);

  /* Otherwise it is a collection, and the name is that of its items. */
  if (type && parser->token[-1].kind == SVL_CODE_NAME && !svl_parser_sees (parser, "["))
    expr->type = type;
  while (svl_parser_sees (parser, "["))
    svl_parser_skip (parser);
  if (svl_parser_sees (parser, "("))
    expr->b = svl_parse_items (parser);
  if (svl_parser_sees (parser, "{")) {
    expr->a = parse_table (parser);
    make_pairs (expr->a);
  }
  return expr;
}

static SvlExpr *
make_lambda (SvlCodeParser *parser)
{
  SvlExpr *expr = svl_parser_make (parser, SVL_EXPR_LAMBDA, NULL, NULL);

  expr->lambda = svl_parser_add_member (parser, SVL_CODE_METHOD, NULL);
  return expr;
}

static gboolean
sees_csharp_lambda (const SvlCodeParser *parser)
{
  const SvlCodeToken *token = parser->token;

  if (token->kind == SVL_CODE_NAME)
    return svl_code_token_is (token, "delegate") || svl_code_token_is (token + 1, "=>");
  if (!svl_code_token_is (token++, "("))
    return FALSE;

  for (guint i = 0; i < MAX_PARAMETER_TOKENS && token->kind != SVL_CODE_END; i++, token++)
    if (svl_code_token_is (token, "(") || svl_code_token_is (token, ")"))
      return *token->text == ')' && svl_code_token_is (token + 1, "=>");
  return FALSE;
}

static SvlExpr *
parse_csharp_lambda (SvlCodeParser *parser)
{
  SvlExpr *expr = make_lambda (parser);

  if (svl_parser_accept (parser, "delegate") || svl_parser_sees (parser, "("))
    expr->lambda->parameters = svl_parse_parameters (parser);
  else
    expr->lambda->parameters =
      svl_parser_make_named (parser, SVL_EXPR_DECLARE, svl_parser_take (parser));
  svl_parser_accept (parser, "=>");
  expr->lambda->body = svl_parse_csharp_body (parser);
  return expr;
}

/* Takes nothing and returns NULL if the bracket turns out to be an ordinary one. */
static SvlExpr *
parse_cast (SvlCodeParser *parser)
{
  const SvlCodeToken *start = parser->token++;
  const char *type = svl_parse_type (parser);

  if (type && svl_parser_accept (parser, ")") &&
      (parser->token->kind != SVL_CODE_SYMBOL || svl_parser_sees (parser, "(")) &&
      !svl_parser_sees_any (parser, SVL_WORDS ("is", "as", "switch"))) {
    SvlExpr *cast = svl_parser_make (parser, SVL_EXPR_CAST, svl_parse_operand (parser), NULL);

    cast->type = type;
    return cast;
  }
  parser->token = start;
  return NULL;
}

/* $Path/To/Node and %Node are calls of get_node(). */
static SvlExpr *
parse_node_path (SvlCodeParser *parser)
{
  const char *name = svl_names_add (parser->program->names, svl_text ("get_node"));
  SvlExpr *call = svl_parser_make (parser, SVL_EXPR_CALL,
                                   svl_parser_make_named (parser, SVL_EXPR_NAME, name), NULL);

  do {
    svl_parser_take (parser);
    svl_parser_accept (parser, "%");
    if (parser->token->kind != SVL_CODE_SYMBOL)
      call->b = svl_parser_make_named (parser, SVL_EXPR_TEXT, svl_parser_take (parser));
  } while (svl_parser_sees (parser, "/"));
  return call;
}

static SvlExpr *
parse_word (SvlCodeParser *parser)
{
  SvlExpr *expr = svl_parser_make_named (parser, SVL_EXPR_NAME, parser->token->text);

  if (svl_parser_sees (parser, "true") || svl_parser_sees (parser, "false"))
    *expr = (SvlExpr){ SVL_EXPR_NUMBER, expr->line, *expr->name == 't' };
  else if (svl_parser_sees (parser, "null"))
    expr->kind = SVL_EXPR_NULL;
  else if (parser->token->kind == SVL_CODE_STRING)
    expr->kind = SVL_EXPR_TEXT;
  svl_parser_take (parser);
  return expr;
}

SvlExpr *
svl_parse_primary (SvlCodeParser *parser)
{
  SvlExpr *expr;

  if (parser->language == SVL_LANGUAGE_CSHARP) {
    if (sees_csharp_lambda (parser))
      return parse_csharp_lambda (parser);
    if (svl_parser_accept (parser, "new"))
      return parse_new (parser);
    if (svl_parser_sees (parser, "(") && (expr = parse_cast (parser)))
      return expr;
  } else if (svl_parser_sees (parser, "$") || svl_parser_sees (parser, "%")) {
    return parse_node_path (parser);
  } else if (svl_parser_accept (parser, "func")) {
    expr = make_lambda (parser);
    svl_parser_take_name (parser);
    svl_parse_gdscript_function (parser, expr->lambda, parser->token[-1].indent);
    return expr;
  }

  switch (parser->token->kind) {
  case SVL_CODE_NAME:
  case SVL_CODE_STRING:
    return parse_word (parser);
  case SVL_CODE_NUMBER:
    return parse_number (parser);
  case SVL_CODE_TEMPLATE:
    return parse_template (parser);
  default:
    if (!svl_parser_sees_any (parser, SVL_WORDS ("(", "[", "{")))
      return NULL;
    if (!svl_parser_sees (parser, "("))
      return parse_table (parser);
    expr = parse_table (parser);
    return expr->a && !expr->a->next ? expr->a : expr;
  }
}
