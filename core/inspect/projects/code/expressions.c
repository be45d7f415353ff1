/* Operators, in both languages. */

#include "inspect/projects/code/parser.h"
#include "inspect/projects/words.h"

enum {
  BINDS_EITHER = 1,
  BINDS_OR,
  BINDS_AND,
  BINDS_NOT,
  BINDS_COMPARISON,
  BINDS_BITS,
  BINDS_SUM,
  BINDS_PRODUCT,
};

typedef struct {
  const char *text;
  guint binding;
  SvlOperator op;
} Infix;

static const Infix infixes[] = {
  { "+", BINDS_SUM, SVL_OPERATOR_ADD },
  { "-", BINDS_SUM, SVL_OPERATOR_SUBTRACT },
  { "*", BINDS_PRODUCT },
  { "/", BINDS_PRODUCT },
  { "**", BINDS_PRODUCT },
  { "%", BINDS_PRODUCT, SVL_OPERATOR_REMAINDER },
  { "==", BINDS_COMPARISON, SVL_OPERATOR_EQUAL },
  { "!=", BINDS_COMPARISON, SVL_OPERATOR_UNEQUAL },
  { "<", BINDS_COMPARISON, SVL_OPERATOR_LESS },
  { "<=", BINDS_COMPARISON, SVL_OPERATOR_AT_MOST },
  { ">", BINDS_COMPARISON, SVL_OPERATOR_GREATER },
  { ">=", BINDS_COMPARISON, SVL_OPERATOR_AT_LEAST },
  { "is", BINDS_COMPARISON },
  { "in", BINDS_COMPARISON },
  { "not", BINDS_COMPARISON },
  { "&&", BINDS_AND, SVL_OPERATOR_AND },
  { "and", BINDS_AND, SVL_OPERATOR_AND },
  { "||", BINDS_OR, SVL_OPERATOR_OR },
  { "or", BINDS_OR, SVL_OPERATOR_OR },
  { "??", BINDS_EITHER, SVL_OPERATOR_EITHER },
  { "&", BINDS_BITS },
  { "|", BINDS_BITS },
  { "^", BINDS_BITS },
  { "<<", BINDS_BITS },
};

static SvlExpr *parse_binary (SvlCodeParser *parser, guint least_binding);

static gboolean
is_one (const SvlExpr *expr)
{
  return expr && expr->kind == SVL_EXPR_NUMBER && expr->number == 1;
}

/* The sum within "(level + 1) % count" or "wrapi(level + 1, 0, count)". */
static SvlExpr *
skip_wrapping (SvlExpr *value)
{
  const char *name = value && value->kind == SVL_EXPR_CALL ? svl_expr_get_name (value) : NULL;

  if (name && svl_name_is_among (name, " wrap wrapi posmod clamp clampi min mini max maxi "))
    return value->b;
  return value && value->kind == SVL_EXPR_BINARY && value->number == SVL_OPERATOR_REMAINDER
           ? value->a
           : value;
}

static SvlExpr *
make_assignment (SvlCodeParser *parser, SvlOperator op, SvlExpr *target, SvlExpr *value)
{
  const char *name = svl_expr_get_name (target);
  SvlExpr *sum = skip_wrapping (value);
  SvlExpr *assignment;

  if (name && sum && sum->kind == SVL_EXPR_BINARY && sum->number == SVL_OPERATOR_ADD &&
      svl_expr_get_name (sum->a) == name && is_one (sum->b)) {
    op = SVL_OPERATOR_ADD;
    value = sum->b;
  }

  if (name &&
      (!value || (sum && sum->kind == SVL_EXPR_BINARY && sum->number == SVL_OPERATOR_SUBTRACT)))
    g_hash_table_add (parser->program->lowered, (char *) name);
  if (name)
    g_hash_table_add (parser->program->assigned, (char *) name);
  if (name && op == SVL_OPERATOR_ADD && is_one (value))
    g_hash_table_add (parser->program->counted, (char *) name);
  assignment = svl_parser_make (parser, SVL_EXPR_ASSIGN, target, value);
  assignment->number = (int) op;
  return assignment;
}

static SvlExpr *
make_step (SvlCodeParser *parser, const char *symbol, SvlExpr *target)
{
  return *symbol == '+'
           ? make_assignment (parser, SVL_OPERATOR_ADD, target, svl_parser_make_number (parser, 1))
           : make_assignment (parser, SVL_OPERATOR_OTHER, target, NULL);
}

/* Godot's C# has a constant for the name of each signal and method. */
static SvlExpr *
parse_member (SvlCodeParser *parser, SvlExpr *object)
{
  const char *outer = svl_expr_get_name (object);
  SvlExpr *member = svl_parser_make (parser, SVL_EXPR_MEMBER, object, NULL);

  member->line = parser->token->line;
  member->name = svl_parser_take_name (parser);
  if (!member->name)
    member->kind = SVL_EXPR_UNKNOWN;
  else if (outer && (g_str_equal (outer, "SignalName") || g_str_equal (outer, "MethodName")))
    member->kind = SVL_EXPR_TEXT;
  return member;
}

static SvlExpr *
parse_call (SvlCodeParser *parser, SvlExpr *callee, const char *type)
{
  SvlExpr *call = svl_parser_make (parser, SVL_EXPR_CALL, callee, svl_parse_items (parser));

  if (callee->kind == SVL_EXPR_NAME && g_str_equal (callee->name, "nameof") &&
      svl_expr_get_name (call->b))
    return svl_parser_make_named (parser, SVL_EXPR_TEXT, svl_expr_get_name (call->b));
  call->type = type;
  return call;
}

static SvlExpr *
parse_switch (SvlCodeParser *parser, SvlExpr *subject)
{
  SvlCases cases = { subject };

  svl_parser_accept (parser, "{");
  while (!svl_parser_is_done (parser) && !svl_parser_accept (parser, "}")) {
    svl_parse_pattern (parser, &cases);
    if (svl_parser_accept (parser, "=>"))
      svl_cases_add (parser, &cases, svl_parse_expression (parser));
    if (!svl_parser_sees (parser, "}"))
      svl_parser_skip (parser);
  }
  return cases.first;
}

/* Returns NULL if nothing more belongs to @expr. */
static SvlExpr *
parse_suffix (SvlCodeParser *parser, SvlExpr *expr)
{
  const SvlCodeToken *start = parser->token;

  if (svl_parser_is_done (parser) || svl_parser_is_at_break (parser))
    return NULL;
  if (svl_parser_accept (parser, "."))
    return parse_member (parser, expr);
  if (svl_parser_sees (parser, "("))
    return parse_call (parser, expr, NULL);
  if (svl_parser_sees (parser, "["))
    return svl_parser_make (parser, SVL_EXPR_INDEX, expr, svl_parse_items (parser));
  if (svl_parser_accept (parser, "as")) {
    expr = svl_parser_make (parser, SVL_EXPR_CAST, expr, NULL);
    expr->type = svl_parse_type (parser);
    return expr;
  }
  if (parser->language != SVL_LANGUAGE_CSHARP)
    return NULL;

  if (svl_parser_sees (parser, "++") || svl_parser_sees (parser, "--"))
    return make_step (parser, svl_parser_take (parser), expr);
  if (svl_parser_accept (parser, "!"))
    return expr;
  if (svl_parser_accept (parser, "switch"))
    return parse_switch (parser, expr);
  if (svl_parser_sees (parser, "<")) {
    const char *type = svl_parse_type_arguments (parser);

    if (type && svl_parser_sees (parser, "(")) {
      expr = parse_call (parser, expr, type);
      expr->name = expr->kind == SVL_EXPR_CALL ? start[1].text : expr->name;
      return expr;
    }
    if (type && svl_parser_sees (parser, "."))
      return expr;
    parser->token = start;
  }
  return NULL;
}

static SvlExpr *
parse_prefixed (SvlCodeParser *parser)
{
  SvlExpr *expr, *longer;

  if (svl_parser_accept (parser, "not"))
    return svl_parser_make_binary (parser, SVL_OPERATOR_EQUAL, parse_binary (parser, BINDS_NOT),
                                   svl_parser_make_number (parser, 0));
  if (svl_parser_accept (parser, "!"))
    return svl_parser_make_binary (parser, SVL_OPERATOR_EQUAL, svl_parse_operand (parser),
                                   svl_parser_make_number (parser, 0));
  if (svl_parser_accept (parser, "-")) {
    expr = svl_parse_operand (parser);
    if (expr && expr->kind == SVL_EXPR_NUMBER)
      return svl_parser_make_number (parser, -expr->number);
    return svl_parser_make (parser, SVL_EXPR_UNKNOWN, expr, NULL);
  }
  if (svl_parser_sees (parser, "++") || svl_parser_sees (parser, "--")) {
    const char *symbol = svl_parser_take (parser);

    return make_step (parser, symbol, svl_parse_operand (parser));
  }
  if (svl_parser_sees_any (parser, SVL_WORDS ("await", "async", "+", "~", "throw"))) {
    svl_parser_take (parser);
    return svl_parse_operand (parser);
  }

  expr = svl_parse_primary (parser);
  while (expr && expr->kind != SVL_EXPR_LAMBDA && (longer = parse_suffix (parser, expr)))
    expr = longer;
  return expr;
}

SvlExpr *
svl_parse_operand (SvlCodeParser *parser)
{
  SvlExpr *expr = NULL;

  if (++parser->depth < SVL_MAX_CODE_DEPTH)
    expr = parse_prefixed (parser);
  parser->depth--;
  return expr;
}

static const Infix *
find_infix (const SvlCodeParser *parser)
{
  if (svl_parser_is_at_break (parser) || strchr (",;)", *parser->token->text))
    return NULL;

  for (guint i = 0; i < G_N_ELEMENTS (infixes); i++)
    if (svl_parser_sees (parser, infixes[i].text))
      return &infixes[i];
  return NULL;
}

/* The name after "value is Type". */
static SvlExpr *
declare_match (SvlCodeParser *parser, const SvlExpr *test)
{
  SvlExpr *declaration = svl_parser_make (parser, SVL_EXPR_DECLARE, test->a, NULL);

  declaration->name = svl_parser_take_name (parser);
  declaration->type = svl_expr_get_name (test->b);
  return svl_parser_make (parser, SVL_EXPR_UNKNOWN, declaration, NULL);
}

static SvlExpr *
parse_binary (SvlCodeParser *parser, guint least_binding)
{
  SvlExpr *left = svl_parse_operand (parser);
  const Infix *infix;

  while (left && (infix = find_infix (parser)) && infix->binding >= least_binding) {
    SvlOperator op = infix->op;

    /* "not in" and ">>" are two tokens each, and "is Door door" declares a name. */
    svl_parser_take (parser);
    if (svl_parser_accept (parser, "in") || svl_parser_accept (parser, ">"))
      op = SVL_OPERATOR_OTHER;
    left = svl_parser_make_binary (parser, op, left, parse_binary (parser, infix->binding + 1));
    if (op == SVL_OPERATOR_ADD && is_one (left->b) && left->a->kind != SVL_EXPR_CALL &&
        svl_expr_get_name (left->a) &&
        svl_has_word (svl_expr_get_name (left->a), "level stage lvl"))
      g_hash_table_add (parser->program->counted, (char *) svl_expr_get_name (left->a));
    if (parser->language == SVL_LANGUAGE_CSHARP && g_str_equal (infix->text, "is") &&
        !find_infix (parser) && parser->token->kind == SVL_CODE_NAME)
      left = declare_match (parser, left);
  }
  return left;
}

static SvlExpr *
parse_choice (SvlCodeParser *parser, SvlExpr *first)
{
  gboolean is_csharp = parser->language == SVL_LANGUAGE_CSHARP;
  SvlExpr *second = svl_parse_expression (parser);
  SvlExpr *choice = svl_parser_make (parser, SVL_EXPR_CHOICE, is_csharp ? first : second,
                                     is_csharp ? second : first);

  if (svl_parser_accept (parser, is_csharp ? ":" : "else"))
    choice->c = svl_parse_expression (parser);
  return choice;
}

static SvlExpr *
parse_rest (SvlCodeParser *parser, SvlExpr *left)
{
  if (svl_parser_is_at_break (parser))
    return left;
  if (svl_parser_accept (parser, parser->language == SVL_LANGUAGE_CSHARP ? "?" : "if"))
    return parse_choice (parser, left);
  if (svl_parser_accept (parser, "=") || svl_parser_accept (parser, "?\?="))
    return make_assignment (parser, SVL_OPERATOR_OTHER, left, svl_parse_expression (parser));
  if (svl_parser_accept (parser, "+="))
    return make_assignment (parser, SVL_OPERATOR_ADD, left, svl_parse_expression (parser));

  /* What is taken away may be a handler, which is then not called. */
  if (svl_parser_sees_any (parser, SVL_WORDS ("-=", "*=", "/=", "%=", "&=", "|=", "^="))) {
    svl_parser_take (parser);
    svl_parse_expression (parser);
    return make_assignment (parser, SVL_OPERATOR_OTHER, left, NULL);
  }
  return left;
}

SvlExpr *
svl_parse_expression (SvlCodeParser *parser)
{
  SvlExpr *expr;

  parser->depth++;
  expr = parse_binary (parser, BINDS_EITHER);
  if (expr)
    expr = parse_rest (parser, expr);
  parser->depth--;
  return expr;
}
