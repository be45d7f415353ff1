/* Working out an expression, with the conversions and comparisons of XPath 1.0. */

#include "inspect/paths/query.h"

#include <math.h>

#define FEWEST_NODES_TO_HASH 16
#define USUAL_ARGUMENTS 2

void
svl_evaluation_clear (SvlQuery *query, SvlEvaluation *result)
{
  if (result->buffer)
    g_string_free (result->buffer, TRUE);
  if (result->nodes && !result->is_lent)
    svl_query_return_array (query, result->nodes);
  if (result->texts && !result->is_lent)
    g_hash_table_unref (result->texts);
}

SvlText
svl_query_get_text (SvlQuery *query, SvlNode node, GString *scratch)
{
  const SvlDocument *document = query->document;
  SvlNode top = node == SVL_ABOVE_ROOT ? svl_document_get_root (document) : node;

  if (svl_node_has_value (document, top))
    return svl_node_get_value (document, top, scratch);

  g_string_truncate (scratch, 0);
  SVL_FOREACH_NODE (inner, document, top)
    if (svl_node_get_kind (document, inner) != SVL_NODE_ATTRIBUTE)
      svl_append_text (scratch, svl_node_get_value (document, inner, query->scratch[2]));
  return svl_text_of_string (scratch);
}

gboolean
svl_evaluation_to_truth (const SvlEvaluation *result)
{
  switch (result->type) {
  case SVL_EVALUATION_NODES:
    return result->nodes->len > 0;
  case SVL_EVALUATION_NUMBER:
    return result->number.real != 0 && !isnan (result->number.real);
  case SVL_EVALUATION_TEXT:
    return result->text.length > 0;
  case SVL_EVALUATION_WORD:
    return svl_text_is (result->text, "true");
  default:
    return result->truth;
  }
}

static SvlText
get_first_text (SvlQuery *query, const GArray *nodes, GString *scratch)
{
  return nodes->len > 0 ? svl_query_get_text (query, g_array_index (nodes, SvlNode, 0), scratch)
                        : svl_text ("");
}

SvlNumber
svl_evaluation_to_number (SvlQuery *query, const SvlEvaluation *result)
{
  switch (result->type) {
  case SVL_EVALUATION_NODES:
    return svl_number_of_text (get_first_text (query, result->nodes, query->scratch[0]));
  case SVL_EVALUATION_NUMBER:
    return result->number;
  case SVL_EVALUATION_TRUTH:
    return svl_number_of_count (result->truth ? 1 : 0);
  default:
    return svl_number_of_text (result->text);
  }
}

SvlText
svl_evaluation_to_text (SvlQuery *query, SvlEvaluation *result)
{
  if (result->type == SVL_EVALUATION_TRUTH)
    return svl_text (result->truth ? "true" : "false");
  if (result->type != SVL_EVALUATION_NODES && result->type != SVL_EVALUATION_NUMBER)
    return result->text;

  result->buffer = result->buffer ? g_string_truncate (result->buffer, 0) : g_string_new (NULL);
  if (result->type == SVL_EVALUATION_NODES)
    return get_first_text (query, result->nodes, result->buffer);
  svl_number_append (result->number, result->buffer);
  return svl_text_of_string (result->buffer);
}

static gboolean
are_equal (SvlQuery *query, const SvlEvaluation *a, const SvlEvaluation *b)
{
  if (a->type == SVL_EVALUATION_TRUTH || b->type == SVL_EVALUATION_TRUTH)
    return svl_evaluation_to_truth (a) == svl_evaluation_to_truth (b);
  if (a->type == SVL_EVALUATION_NUMBER || b->type == SVL_EVALUATION_NUMBER)
    return svl_number_compare (svl_evaluation_to_number (query, a),
                               svl_evaluation_to_number (query, b)) == SVL_ORDER_EQUAL;
  if (a->type == SVL_EVALUATION_WORD || b->type == SVL_EVALUATION_WORD)
    return a->text.length == b->text.length &&
           g_ascii_strncasecmp (a->text.data, b->text.data, a->text.length) == 0;
  return svl_text_equal (a->text, b->text);
}

/* Neither side is nodes. */
static gboolean
compare_values (SvlQuery *query,
                const SvlEvaluation *a,
                SvlPathOperator how,
                const SvlEvaluation *b)
{
  static const SvlOrder wanted[] = {
    [SVL_OPERATOR_LESS] = SVL_ORDER_LESS,
    [SVL_OPERATOR_AT_MOST] = SVL_ORDER_LESS | SVL_ORDER_EQUAL,
    [SVL_OPERATOR_GREATER] = SVL_ORDER_GREATER,
    [SVL_OPERATOR_AT_LEAST] = SVL_ORDER_GREATER | SVL_ORDER_EQUAL,
  };

  if (how == SVL_OPERATOR_EQUAL || how == SVL_OPERATOR_UNEQUAL)
    return are_equal (query, a, b) == (how == SVL_OPERATOR_EQUAL);
  return (svl_number_compare (svl_evaluation_to_number (query, a),
                              svl_evaluation_to_number (query, b)) &
          wanted[how]) != 0;
}

static gboolean
has_text (GHashTable *texts, SvlText text)
{
  g_autoptr (GBytes) key = g_bytes_new_static (text.data, text.length);

  return g_hash_table_contains (texts, key);
}

/* Nodes compare as wanted if any one of them does. Each side is taken apart once at most. */
static gboolean
compare (SvlQuery *query, const SvlEvaluation *a, SvlPathOperator how, const SvlEvaluation *b)
{
  gboolean on_left = a->nodes && !(a->texts && b->nodes);
  const SvlEvaluation *many = on_left ? a : b, *other = on_left ? b : a;
  SvlEvaluation one = { SVL_EVALUATION_TEXT };

  if (!many->nodes)
    return compare_values (query, a, how, b);
  if (many->texts && other->type == SVL_EVALUATION_TEXT && how == SVL_OPERATOR_EQUAL)
    return has_text (many->texts, other->text);

  if (other->type == SVL_EVALUATION_TRUTH) {
    one = (SvlEvaluation){ SVL_EVALUATION_TRUTH, many->nodes->len > 0 };
    return compare_values (query, on_left ? &one : a, how, on_left ? b : &one);
  }

  for (guint i = 0; i < many->nodes->len; i++) {
    one.text = svl_query_get_text (query, g_array_index (many->nodes, SvlNode, i),
                                   query->scratch[on_left ? 0 : 1]);
    if (compare (query, on_left ? &one : a, how, on_left ? b : &one))
      return TRUE;
  }
  return FALSE;
}

static void
work_out_chain (SvlQuery *query,
                const SvlExpression *chain,
                const SvlFilterContext *context,
                SvlEvaluation *result)
{
  static SvlNumber (*const arithmetic[]) (SvlNumber, SvlNumber) = {
    [SVL_OPERATOR_ADD] = svl_number_add,           [SVL_OPERATOR_SUBTRACT] = svl_number_subtract,
    [SVL_OPERATOR_MULTIPLY] = svl_number_multiply, [SVL_OPERATOR_DIVIDE] = svl_number_divide,
    [SVL_OPERATOR_MODULO] = svl_number_modulo,
  };

  svl_query_work_out (query, chain->operands->pdata[0], context, result);
  for (guint i = 1; i < chain->operands->len; i++) {
    const SvlExpression *operand = chain->operands->pdata[i];
    SvlPathOperator how = operand->joined_by;
    SvlEvaluation next = { chain->type }, right = { 0 };

    if (how <= SVL_OPERATOR_AND && svl_evaluation_to_truth (result) == (how == SVL_OPERATOR_OR)) {
      next.truth = how == SVL_OPERATOR_OR;
    } else {
      svl_query_work_out (query, operand, context, &right);
      if (how <= SVL_OPERATOR_AND)
        next.truth = svl_evaluation_to_truth (&right);
      else if (how < SVL_OPERATOR_ADD)
        next.truth = compare (query, result, how, &right);
      else
        next.number = arithmetic[how](svl_evaluation_to_number (query, result),
                                      svl_evaluation_to_number (query, &right));
    }

    svl_evaluation_clear (query, &right);
    svl_evaluation_clear (query, result);
    *result = next;
  }
}

static void
work_out_call (SvlQuery *query,
               const SvlExpression *expression,
               const SvlFilterContext *context,
               SvlEvaluation *result)
{
  guint count = expression->operands ? expression->operands->len : 1;
  SvlEvaluation usual[USUAL_ARGUMENTS];
  g_autofree SvlEvaluation *many = count > USUAL_ARGUMENTS ? g_new (SvlEvaluation, count) : NULL;
  SvlFunctionCall call = { query, expression, context, many ? many : usual, count, result };

  if (expression->operands) {
    for (guint i = 0; i < count; i++)
      svl_query_work_out (query, expression->operands->pdata[i], context, &call.arguments[i]);
  } else {
    usual[0] = (SvlEvaluation){ SVL_EVALUATION_NODES, .nodes = svl_query_take_array (query) };
    g_array_append_val (usual[0].nodes, context->node);
  }

  expression->function->run (&call);
  for (guint i = 0; i < count; i++)
    svl_evaluation_clear (query, &call.arguments[i]);
}

static void
work_out_afresh (SvlQuery *query,
                 const SvlExpression *expression,
                 const SvlFilterContext *context,
                 SvlEvaluation *result)
{
  *result = (SvlEvaluation){ expression->type };
  switch (expression->kind) {
  case SVL_EXPRESSION_LITERAL:
    result->number = expression->number;
    result->text = expression->text ? svl_text_of_string (expression->text) : svl_text ("");
    break;
  case SVL_EXPRESSION_PATH:
    result->nodes = svl_query_select (
      query, expression->path,
      expression->path->is_relative ? context->node : svl_query_get_start (query), NULL);
    break;
  case SVL_EXPRESSION_CHAIN:
    work_out_chain (query, expression, context, result);
    break;
  case SVL_EXPRESSION_CALL:
    work_out_call (query, expression, context, result);
    break;
  }
}

static GHashTable *
hash_texts (SvlQuery *query, const GArray *nodes)
{
  GHashTable *texts =
    g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);

  for (guint i = 0; i < nodes->len; i++) {
    SvlText text = svl_query_get_text (query, g_array_index (nodes, SvlNode, i), query->scratch[0]);

    g_hash_table_add (texts, g_bytes_new (text.data, text.length));
  }
  return texts;
}

void
svl_query_work_out (SvlQuery *query,
                    const SvlExpression *expression,
                    const SvlFilterContext *context,
                    SvlEvaluation *result)
{
  SvlEvaluation *constant;

  if (expression->uses || expression->kind == SVL_EXPRESSION_LITERAL) {
    work_out_afresh (query, expression, context, result);
    return;
  }

  if (!(constant = g_hash_table_lookup (query->constants, expression))) {
    constant = g_new (SvlEvaluation, 1);
    work_out_afresh (query, expression, context, constant);
    g_hash_table_insert (query->constants, (gpointer) expression, constant);
  } else if (constant->nodes && constant->nodes->len >= FEWEST_NODES_TO_HASH && !constant->texts) {
    constant->texts = hash_texts (query, constant->nodes);
  }

  *result = *constant;
  result->buffer = NULL;
  result->is_lent = TRUE;
}

static gboolean
forget_constant (gpointer expression, gpointer constant, gpointer query)
{
  svl_evaluation_clear (query, constant);
  g_free (constant);
  return TRUE;
}

void
svl_query_forget_constants (SvlQuery *query)
{
  g_hash_table_foreach_remove (query->constants, forget_constant, query);
}

gboolean
svl_query_test (SvlQuery *query, const SvlExpression *filter, const SvlFilterContext *context)
{
  SvlEvaluation result;
  gboolean passes;

  if (query->cancellable && g_cancellable_is_cancelled (query->cancellable))
    return FALSE;

  svl_query_work_out (query, filter, context, &result);
  passes = result.type == SVL_EVALUATION_NUMBER ? result.number.real == context->position
                                                : svl_evaluation_to_truth (&result);
  svl_evaluation_clear (query, &result);
  return passes;
}
