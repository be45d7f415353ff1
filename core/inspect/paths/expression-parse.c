/* From the text of an expression to its tree, by recursive descent with XPath 1.0's precedence. */

#include "inspect/paths/words.h"

#include <glib/gi18n-lib.h>

#include "base/spelling.h"

#define N_PRECEDENCES 6

/* Where one starts like another, the longer comes first. */
static const struct {
  const char *text;
  SvlPathOperator id;
  guint precedence;
} operators[] = {
  { "or", SVL_OPERATOR_OR, 0 },       { "and", SVL_OPERATOR_AND, 1 },
  { "=", SVL_OPERATOR_EQUAL, 2 },     { "!=", SVL_OPERATOR_UNEQUAL, 2 },
  { "<=", SVL_OPERATOR_AT_MOST, 3 },  { "<", SVL_OPERATOR_LESS, 3 },
  { ">=", SVL_OPERATOR_AT_LEAST, 3 }, { ">", SVL_OPERATOR_GREATER, 3 },
  { "+", SVL_OPERATOR_ADD, 4 },       { "-", SVL_OPERATOR_SUBTRACT, 4 },
  { "*", SVL_OPERATOR_MULTIPLY, 5 },  { "div", SVL_OPERATOR_DIVIDE, 5 },
  { "mod", SVL_OPERATOR_MODULO, 5 },
};

static SvlExpression *read_chain (SvlPathParser *parser, guint precedence, GError **error);

static SvlExpression *
expression_new (SvlExpressionKind kind, SvlEvaluationType type)
{
  return g_memdup2 (&(SvlExpression){ kind, type }, sizeof (SvlExpression));
}

void
svl_expression_free (SvlExpression *expression)
{
  if (expression->text)
    g_string_free (expression->text, TRUE);
  g_clear_pointer (&expression->path, svl_path_free);
  g_clear_pointer (&expression->operands, g_ptr_array_unref);
  g_clear_pointer (&expression->regex, g_regex_unref);
  g_free (expression);
}

static void
add_operand (SvlExpression *expression, SvlExpression *operand)
{
  if (!expression->operands)
    expression->operands = g_ptr_array_new_with_free_func ((GDestroyNotify) svl_expression_free);
  g_ptr_array_add (expression->operands, operand);
  expression->uses |= operand->uses;
}

static SvlExpression *
read_nested (SvlPathParser *parser, GError **error)
{
  SvlExpression *inner = NULL;

  if (parser->nesting++ == SVL_MAX_NESTING)
    svl_path_parser_fail (parser, parser->at, error, _ ("it is nested deeper than %d levels"),
                          SVL_MAX_NESTING);
  else
    inner = read_chain (parser, 0, error);
  parser->nesting--;
  return inner;
}

SvlExpression *
svl_path_parser_read_enclosed (SvlPathParser *parser, GError **error)
{
  char closing = *parser->at++ == '[' ? ']' : ')';
  g_autoptr (SvlExpression) inner = read_nested (parser, error);

  return inner && svl_words_expect_closing (parser, closing, error) ? g_steal_pointer (&inner)
                                                                    : NULL;
}

static SvlExpression *
new_text (SvlEvaluationType type, GString *text)
{
  SvlExpression *literal = expression_new (SVL_EXPRESSION_LITERAL, type);

  literal->text = text;
  return literal;
}

static SvlExpression *
new_number (SvlNumber number)
{
  SvlExpression *literal = expression_new (SVL_EXPRESSION_LITERAL, SVL_EVALUATION_NUMBER);

  literal->number = number;
  return literal;
}

static SvlExpression *
read_number (SvlPathParser *parser)
{
  const char *start = parser->at;
  char *end;
  SvlNumber number = svl_number_of_double (g_ascii_strtod (start, &end));

  parser->at = end;
  return new_number (start + strspn (start, "0123456789") == end
                       ? svl_number_of_text (svl_text_between (start, end))
                       : number);
}

static gboolean
read_step_name (SvlPathParser *parser, SvlPathStep *step, GError **error)
{
  gboolean has_at = *parser->at == '@';
  gboolean is_attribute = has_at && parser->syntax == SVL_PATHS_XML;
  SvlText word = svl_words_get_name (parser->at += has_at ? 1 : 0);
  g_autoptr (GString) name = NULL;

  step->takes = is_attribute ? SVL_TAKES_ATTRIBUTES : SVL_TAKES_ELEMENTS;
  if (*parser->at == '*' && has_at == is_attribute) {
    parser->at++;
    return TRUE;
  }
  if (word.length == 0)
    return svl_words_fail_expecting (parser, _ ("a name"), error);

  parser->at += word.length;
  if (!svl_text_is (word, "key") || svl_words_peek_after (word) != '(')
    name = g_string_new_len (word.data, (gssize) word.length);
  else if (!svl_words_take (parser, '(') || !(name = svl_words_read_quoted (parser, error)))
    return FALSE;
  else if (!svl_words_take (parser, ')'))
    return svl_words_fail_expecting (parser, "“)”", error);

  if (has_at && !is_attribute)
    g_string_prepend_c (name, '@');
  svl_path_step_set_name (step, g_steal_pointer (&name));
  return TRUE;
}

static gboolean
read_step (SvlPathParser *parser, SvlPathStep *step, GError **error)
{
  if (*parser->at == '.') {
    step->axis = parser->at[1] == '.' ? SVL_AXIS_PARENT : SVL_AXIS_SELF;
    parser->at += step->axis == SVL_AXIS_PARENT ? 2 : 1;
  } else if (!read_step_name (parser, step, error)) {
    return FALSE;
  }
  return svl_path_parser_read_filters (parser, step, error);
}

static SvlExpression *
read_path (SvlPathParser *parser, GError **error)
{
  g_autoptr (SvlExpression) expression = expression_new (SVL_EXPRESSION_PATH, SVL_EVALUATION_NODES);
  SvlPath *path = expression->path = svl_path_new ();
  const char *start = parser->at;

  path->is_relative = *start != '/';
  expression->uses = path->is_relative ? SVL_USES_NODE : 0;
  parser->has_absolute_path |= !path->is_relative;
  do {
    gsize n_slashes = strspn (parser->at, "/");

    parser->at += n_slashes;
    if (!read_step (parser, svl_path_add_step (path, n_slashes > 1), error))
      return NULL;
  } while (*parser->at == '/');

  expression->text = g_string_new_len (start, parser->at - start);
  return g_steal_pointer (&expression);
}

static const SvlFunction *
find_function (SvlPathParser *parser, SvlText word, GError **error)
{
  g_autofree char *name = g_utf8_make_valid (word.data, (gssize) word.length);
  SvlSpelling spelling = { name };

  for (const SvlFunction *function = svl_functions; function->name; function++) {
    if (g_str_equal (function->name, name))
      return function;
    svl_spelling_consider (&spelling, function->name);
  }

  if (spelling.likely)
    svl_path_parser_fail (parser, word.data, error,
                          _ ("there is no function “%s”. Did you mean “%s”?"), name,
                          spelling.likely);
  else
    svl_path_parser_fail (parser, word.data, error, _ ("there is no function “%s”"), name);
  return NULL;
}

static gboolean
compile_regex (SvlPathParser *parser, SvlExpression *call, GError **error)
{
  const char *start = parser->at;
  g_autoptr (GString) pattern = svl_words_read_quoted (parser, error);
  g_autofree char *valid = pattern ? g_utf8_make_valid (pattern->str, -1) : NULL;
  g_autoptr (GError) cause = NULL;

  if (!pattern)
    return FALSE;

  call->regex = g_regex_new (valid, G_REGEX_DEFAULT, G_REGEX_MATCH_DEFAULT, &cause);
  if (!call->regex)
    return svl_path_parser_fail (parser, start, error, "%s", cause->message);
  add_operand (call, new_text (SVL_EVALUATION_TEXT, g_steal_pointer (&pattern)));
  return TRUE;
}

static gboolean
read_argument (SvlPathParser *parser, SvlExpression *call, GError **error)
{
  const char *start = parser->at;
  SvlExpression *argument;

  if (call->operands && !call->regex && g_str_equal (call->function->name, "matches"))
    return compile_regex (parser, call, error);
  if (!(argument = read_nested (parser, error)))
    return FALSE;

  add_operand (call, argument);
  if (call->function->takes_paths && argument->type != SVL_EVALUATION_NODES)
    return svl_path_parser_fail (parser, start, error, _ ("%s() takes a path"),
                                 call->function->name);
  return TRUE;
}

static SvlExpression *
read_call (SvlPathParser *parser, SvlText word, GError **error)
{
  const SvlFunction *function = find_function (parser, word, error);
  g_autoptr (SvlExpression) call = NULL;
  guint count = 0;

  if (!function)
    return NULL;

  call = expression_new (SVL_EXPRESSION_CALL, function->type);
  call->function = function;
  parser->at = strchr (word.data, '(') + 1;
  for (; count == 0 ? svl_words_peek (parser) != ')' : svl_words_take (parser, ','); count++)
    if (!read_argument (parser, call, error))
      return NULL;
  if (!svl_words_expect_closing (parser, ')', error))
    return NULL;

  if (count < function->least_arguments || count > function->most_arguments) {
    svl_path_parser_fail (parser, word.data, error,
                          count < function->least_arguments ? _ ("%s() has too few arguments")
                                                            : _ ("%s() has too many arguments"),
                          function->name);
    return NULL;
  }
  call->uses |= count == 0 ? function->uses : 0;
  return g_steal_pointer (&call);
}

static SvlExpression *
read_primary (SvlPathParser *parser, GError **error)
{
  char c = svl_words_peek (parser);
  SvlText word = svl_words_get_name (parser->at);
  GString *text;

  if (c == '(')
    return svl_path_parser_read_enclosed (parser, error);
  if (c == '"' || c == '\'')
    return (text = svl_words_read_quoted (parser, error)) ? new_text (SVL_EVALUATION_TEXT, text)
                                                          : NULL;
  if (g_ascii_isdigit (c) || (c == '.' && g_ascii_isdigit (parser->at[1])))
    return read_number (parser);
  if (word.length > 0 && svl_words_peek_after (word) == '(' && !svl_text_is (word, "key"))
    return read_call (parser, word, error);

  if (svl_words_is_constant (word) && word.data[word.length] != '/' &&
      word.data[word.length] != '[') {
    parser->at += word.length;
    return new_text (SVL_EVALUATION_WORD, g_string_new_len (word.data, (gssize) word.length));
  }
  if (word.length > 0 || (c && strchr ("/.@*", c)))
    return read_path (parser, error);

  if (c == '=' && parser->at > parser->text && parser->at[-1] == '=')
    svl_path_parser_fail (parser, parser->at, error, "%s", _ ("equality is written with one “=”"));
  else
    svl_words_fail_expecting (parser, _ ("a value"), error);
  return NULL;
}

/* A sign is compiled as a sum with zero. */
static SvlExpression *
read_signed (SvlPathParser *parser, GError **error)
{
  SvlExpression *operand, *sum;
  guint n_signs = 0;

  while (svl_words_take (parser, '-'))
    n_signs++;
  operand = read_primary (parser, error);
  if (!operand || n_signs == 0)
    return operand;

  sum = expression_new (SVL_EXPRESSION_CHAIN, SVL_EVALUATION_NUMBER);
  operand->joined_by = n_signs % 2 ? SVL_OPERATOR_SUBTRACT : SVL_OPERATOR_ADD;
  add_operand (sum, new_number (svl_number_of_count (0)));
  add_operand (sum, operand);
  return sum;
}

static gboolean
take_operator (SvlPathParser *parser, guint precedence, SvlPathOperator *id)
{
  gboolean is_word = g_ascii_isalpha (svl_words_peek (parser));

  for (guint i = 0; i < G_N_ELEMENTS (operators); i++) {
    if (operators[i].precedence == precedence && g_str_has_prefix (parser->at, operators[i].text) &&
        !(is_word && svl_words_starts_name (parser->at[strlen (operators[i].text)]))) {
      parser->at += strlen (operators[i].text);
      *id = operators[i].id;
      return TRUE;
    }
  }
  return FALSE;
}

static SvlExpression *
read_chain (SvlPathParser *parser, guint precedence, GError **error)
{
  g_autoptr (SvlExpression) chain = NULL;
  SvlExpression *operand;
  SvlPathOperator id;

  if (precedence == N_PRECEDENCES)
    return read_signed (parser, error);

  operand = read_chain (parser, precedence + 1, error);
  if (!operand || !take_operator (parser, precedence, &id))
    return operand;

  chain = expression_new (SVL_EXPRESSION_CHAIN,
                          id >= SVL_OPERATOR_ADD ? SVL_EVALUATION_NUMBER : SVL_EVALUATION_TRUTH);
  add_operand (chain, operand);
  do {
    if (!(operand = read_chain (parser, precedence + 1, error)))
      return NULL;
    operand->joined_by = id;
    add_operand (chain, operand);
  } while (take_operator (parser, precedence, &id));
  return g_steal_pointer (&chain);
}

SvlExpression *
svl_expression_parse (const char *text, SvlPathStyle syntax, GError **error)
{
  SvlPathParser parser = { text, text, syntax };
  g_autoptr (SvlExpression) expression = read_nested (&parser, error);
  g_autofree char *shown = NULL;

  if (expression && svl_words_expect_closing (&parser, '\0', error))
    return g_steal_pointer (&expression);

  shown = svl_text_dup_preview (svl_text (text), G_MAXUINT);
  /* Translators: the reason follows, starting in lower case. */
  g_prefix_error (error, _ ("“%s” is not an expression: "), shown);
  return NULL;
}
