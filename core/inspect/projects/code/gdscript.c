/* The declarations and statements of GDScript, of Godot 3 and 4. */

#include "inspect/projects/code/parser.h"

static SvlExpr *parse_block (SvlCodeParser *parser, guint indent);

static gboolean
is_within (const SvlCodeParser *parser, guint indent)
{
  return !svl_parser_is_done (parser) &&
         (!parser->token->starts_line || parser->token->indent > indent);
}

static void
skip_to_block (SvlCodeParser *parser)
{
  while (!parser->token->starts_line && !svl_parser_accept (parser, ":"))
    svl_parser_skip (parser);
}

/* From after "var" or "const". */
static SvlExpr *
parse_declaration (SvlCodeParser *parser)
{
  SvlExpr *declaration =
    svl_parser_make_named (parser, SVL_EXPR_DECLARE, svl_parser_take_name (parser));

  if (svl_parser_sees (parser, ":") && !parser->token[1].starts_line) {
    svl_parser_take (parser);
    declaration->type = svl_parse_type (parser);
  }
  if (svl_parser_accept (parser, "=") || svl_parser_accept (parser, ":="))
    declaration->a = svl_parse_expression (parser);
  return declaration;
}

static SvlExpr *
parse_if (SvlCodeParser *parser, guint indent)
{
  SvlExpr *first = NULL;
  SvlExpr **otherwise = &first;

  do {
    SvlExpr *test = svl_parse_expression (parser);

    skip_to_block (parser);
    *otherwise = svl_parser_make (parser, SVL_EXPR_CHOICE, test, parse_block (parser, indent));
    otherwise = &(*otherwise)->c;
  } while (parser->token->indent == indent && svl_parser_accept (parser, "elif"));

  if (parser->token->indent == indent && svl_parser_accept (parser, "else")) {
    skip_to_block (parser);
    *otherwise = parse_block (parser, indent);
  }
  return first;
}

static SvlExpr *
parse_loop (SvlCodeParser *parser, guint indent, gboolean has_variable)
{
  SvlExpr *head = has_variable ? parse_declaration (parser) : NULL;
  SvlExprList parts = { 0 };

  if (head && svl_parser_accept (parser, "in"))
    head->a = svl_parser_make (parser, SVL_EXPR_ITEM, svl_parse_expression (parser), NULL);
  svl_expr_list_add (&parts, head ? head : svl_parse_expression (parser));
  skip_to_block (parser);
  svl_expr_list_add (&parts, parse_block (parser, indent));
  return svl_parser_make (parser, SVL_EXPR_LOOP, parts.first, NULL);
}

static SvlExpr *
parse_match (SvlCodeParser *parser, guint indent)
{
  SvlCases cases = { svl_parse_expression (parser) };

  skip_to_block (parser);
  while (is_within (parser, indent) && parser->token->starts_line) {
    const SvlCodeToken *start = parser->token;

    do
      svl_parse_pattern (parser, &cases);
    while (svl_parser_accept (parser, ","));
    skip_to_block (parser);
    svl_cases_add (parser, &cases, parse_block (parser, start->indent));
    if (parser->token == start)
      svl_parser_skip (parser);
  }
  return cases.first;
}

static SvlExpr *
parse_statement (SvlCodeParser *parser)
{
  guint indent = parser->token->indent;

  if (svl_parser_accept (parser, "var") || svl_parser_accept (parser, "const"))
    return parse_declaration (parser);
  if (svl_parser_accept (parser, "if"))
    return parse_if (parser, indent);
  if (svl_parser_accept (parser, "for"))
    return parse_loop (parser, indent, TRUE);
  if (svl_parser_accept (parser, "while"))
    return parse_loop (parser, indent, FALSE);
  if (svl_parser_accept (parser, "match"))
    return parse_match (parser, indent);
  if (svl_parser_accept (parser, "return"))
    return svl_parser_make (parser, SVL_EXPR_RETURN,
                            parser->token->starts_line ? NULL : svl_parse_expression (parser),
                            NULL);

  /* Godot 3 calls the base's method with a leading dot. */
  if (svl_parser_accept (parser, ".") && parser->token->kind == SVL_CODE_NAME) {
    const char *super = svl_names_add (parser->program->names, svl_text ("super"));
    SvlExpr *method = svl_parser_make (parser, SVL_EXPR_MEMBER,
                                       svl_parser_make_named (parser, SVL_EXPR_NAME, super), NULL);

    method->name = svl_parser_take (parser);
    return svl_parser_make (parser, SVL_EXPR_CALL, method,
                            svl_parser_sees (parser, "(") ? svl_parse_items (parser) : NULL);
  }
  return svl_parse_expression (parser);
}

/* The lines that are indented more than @indent. A lambda's also ends with the list around it. */
static SvlExpr *
parse_block (SvlCodeParser *parser, guint indent)
{
  gboolean is_inline = !parser->token->starts_line;
  SvlExprList statements = { 0 };

  parser->depth++;
  while (is_within (parser, is_inline ? G_MAXUINT : indent) &&
         !svl_parser_sees_any (parser, SVL_WORDS (")", "]", "}", ","))) {
    const SvlCodeToken *start = parser->token;

    if (parser->depth < SVL_MAX_CODE_DEPTH)
      svl_expr_list_add (&statements, parse_statement (parser));
    if (parser->token == start)
      svl_parser_skip (parser);
  }
  parser->depth--;
  return svl_parser_make (parser, SVL_EXPR_BLOCK, statements.first, NULL);
}

void
svl_parse_gdscript_function (SvlCodeParser *parser, SvlCodeMember *method, guint indent)
{
  guint brackets = parser->brackets;

  method->parameters = svl_parse_parameters (parser);
  parser->brackets = 0;
  skip_to_block (parser);
  method->body = parse_block (parser, indent);
  parser->brackets = brackets;
}

/* A setter that is a function of the class, as with "set = name" and Godot 3's "setget name". */
static void
parse_named_setter (SvlCodeParser *parser, SvlCodeMember *field)
{
  const char *name = svl_parser_take_name (parser);

  if (!name)
    return;
  field->setter = svl_parser_add_member (parser, SVL_CODE_METHOD, NULL);
  field->setter->parameters = svl_parser_make_named (parser, SVL_EXPR_DECLARE, field->name);
  field->setter->body =
    svl_parser_make (parser, SVL_EXPR_CALL, svl_parser_make_named (parser, SVL_EXPR_NAME, name),
                     svl_parser_make_named (parser, SVL_EXPR_NAME, field->name));
}

static void
parse_field (SvlCodeParser *parser, guint indent, gboolean is_static)
{
  SvlExpr *declaration = parse_declaration (parser);
  SvlCodeMember *field = svl_parser_add_member (parser, SVL_CODE_FIELD, declaration->name);

  field->is_static = is_static;
  field->type = declaration->type;
  field->body = declaration->a;
  while (field->name && is_within (parser, indent) && !svl_parser_sees (parser, ";")) {
    const SvlCodeToken *word = parser->token;

    svl_parser_skip (parser);
    if (svl_code_token_is (word, "setget") ||
        (svl_code_token_is (word, "set") && svl_parser_accept (parser, "="))) {
      parse_named_setter (parser, field);
    } else if ((svl_code_token_is (word, "set") || svl_code_token_is (word, "get")) &&
               !svl_parser_sees (parser, "=")) {
      SvlCodeMember *accessor = svl_parser_add_member (parser, SVL_CODE_METHOD, NULL);

      svl_parse_gdscript_function (parser, accessor, word->indent);
      *(*word->text == 's' ? &field->setter : &field->getter) = accessor;
    }
  }
}

static void parse_inner_class (SvlCodeParser *parser, guint indent);

/* Annotations and what else stands before a declaration are passed over, a token at a time. */
static void
parse_member (SvlCodeParser *parser)
{
  guint indent = parser->token->indent;
  gboolean is_static = svl_parser_accept (parser, "static");
  const char *name;

  if (svl_parser_accept (parser, "func")) {
    SvlCodeMember *method =
      svl_parser_add_member (parser, SVL_CODE_METHOD, svl_parser_take_name (parser));

    method->is_static = is_static;
    svl_parse_gdscript_function (parser, method, indent);
  } else if (svl_parser_accept (parser, "var")) {
    parse_field (parser, indent, is_static);
  } else if (svl_parser_accept (parser, "const")) {
    parse_field (parser, indent, TRUE);
  } else if (svl_parser_accept (parser, "signal")) {
    svl_parser_add_member (parser, SVL_CODE_FIELD, svl_parser_take_name (parser));
  } else if (svl_parser_accept (parser, "enum")) {
    svl_parse_enum (parser, svl_parser_take_name (parser));
  } else if (svl_parser_accept (parser, "extends")) {
    if (parser->token->kind == SVL_CODE_STRING)
      parser->class->base_path = svl_parser_take (parser);
    else
      parser->class->base_name = svl_parse_type (parser);
  } else if (svl_parser_accept (parser, "class_name")) {
    if ((name = svl_parser_take_name (parser)))
      svl_parser_name_class (parser, parser->class, name);
  } else if (parser->depth < SVL_MAX_CODE_DEPTH && svl_parser_accept (parser, "class")) {
    parse_inner_class (parser, indent);
  } else {
    svl_parser_skip (parser);
  }
}

static void
parse_inner_class (SvlCodeParser *parser, guint indent)
{
  parser->class = svl_parser_add_class (parser, svl_parser_take_name (parser));
  parser->depth++;
  while (is_within (parser, indent))
    parse_member (parser);
  parser->depth--;
  parser->class = parser->class->outer;
}

SvlClass *
svl_parse_gdscript (SvlCodeParser *parser)
{
  parser->class = svl_parser_add_class (parser, NULL);
  while (!svl_parser_is_done (parser))
    parse_member (parser);
  return parser->class;
}
