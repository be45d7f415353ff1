/* The functions that an expression can call. */

#include "inspect/paths/query.h"

#include <math.h>

#define ANY G_MAXUINT

static SvlText
get_text (SvlFunctionCall *call, guint index)
{
  return svl_evaluation_to_text (call->query, &call->arguments[index]);
}

static SvlNumber
get_number (SvlFunctionCall *call, guint index)
{
  return svl_evaluation_to_number (call->query, &call->arguments[index]);
}

static void
run_not (SvlFunctionCall *call)
{
  call->result->truth = !svl_evaluation_to_truth (&call->arguments[0]);
}

static void
run_count (SvlFunctionCall *call)
{
  call->result->number = svl_number_of_count (call->arguments[0].nodes->len);
}

static void
run_position (SvlFunctionCall *call)
{
  call->result->number = svl_number_of_count (call->context->position);
}

static void
run_last (SvlFunctionCall *call)
{
  call->result->number = svl_number_of_count (call->context->last);
}

static void
run_contains (SvlFunctionCall *call)
{
  SvlText text = get_text (call, 0), part = get_text (call, 1);

  call->result->truth = part.length == 0 || memmem (text.data, text.length, part.data, part.length);
}

static void
run_starts_with (SvlFunctionCall *call)
{
  SvlText text = get_text (call, 0), start = get_text (call, 1);

  call->result->truth =
    svl_text_equal ((SvlText){ text.data, MIN (text.length, start.length) }, start);
}

static void
run_ends_with (SvlFunctionCall *call)
{
  SvlText text = get_text (call, 0), end = get_text (call, 1);
  gsize length = MIN (text.length, end.length);

  call->result->truth = svl_text_equal ((SvlText){ text.data + text.length - length, length }, end);
}

static void
run_matches (SvlFunctionCall *call)
{
  SvlText text = get_text (call, 0);
  g_autofree char *valid = g_utf8_make_valid (text.data, (gssize) text.length);

  call->result->truth = g_regex_match (call->expression->regex, valid, G_REGEX_MATCH_DEFAULT, NULL);
}

static void
run_string_length (SvlFunctionCall *call)
{
  SvlText text = get_text (call, 0);
  guint64 length = 0;

  for (gsize i = 0; i < text.length; i++)
    length += ((guchar) text.data[i] & 0xC0) != 0x80;
  call->result->number = svl_number_of_count (length);
}

static void
run_concat (SvlFunctionCall *call)
{
  GString *joined = call->result->buffer = g_string_new (NULL);

  for (guint i = 0; i < call->n_arguments; i++)
    svl_append_text (joined, get_text (call, i));
  call->result->text = svl_text_of_string (joined);
}

static void
run_name (SvlFunctionCall *call)
{
  const GArray *nodes = call->arguments[0].nodes;
  SvlNode node = nodes->len > 0 ? g_array_index (nodes, SvlNode, 0) : SVL_NO_NODE;

  call->result->text = node == SVL_NO_NODE ? svl_text ("")
                                           : svl_node_get_name (call->query->document, node);
}

/* Joins all the numbers among the arguments, where each node is one. With none it gives @empty. */
static void
fold (SvlFunctionCall *call, SvlNumber (*join) (SvlNumber, SvlNumber), SvlNumber empty)
{
  SvlQuery *query = call->query;
  SvlNumber *total = &call->result->number;
  guint n_joined = 0;

  *total = empty;
  for (guint i = 0; i < call->n_arguments; i++) {
    const GArray *nodes = call->arguments[i].nodes;

    for (guint k = 0; k < (nodes ? nodes->len : 1); k++) {
      SvlNumber next = nodes ? svl_number_of_text (svl_query_get_text (
                                 query, g_array_index (nodes, SvlNode, k), query->scratch[0]))
                             : get_number (call, i);

      *total = n_joined++ > 0 ? join (*total, next) : next;
    }
  }
}

static SvlNumber
pick (SvlNumber a, SvlNumber b, SvlOrder wanted)
{
  SvlOrder order = svl_number_compare (a, b);

  return order == SVL_ORDER_NONE ? svl_number_of_double (NAN) : order == wanted ? a : b;
}

static SvlNumber
pick_less (SvlNumber a, SvlNumber b)
{
  return pick (a, b, SVL_ORDER_LESS);
}

static SvlNumber
pick_greater (SvlNumber a, SvlNumber b)
{
  return pick (a, b, SVL_ORDER_GREATER);
}

static void
run_min (SvlFunctionCall *call)
{
  fold (call, pick_less, svl_number_of_double (NAN));
}

static void
run_max (SvlFunctionCall *call)
{
  fold (call, pick_greater, svl_number_of_double (NAN));
}

static void
run_sum (SvlFunctionCall *call)
{
  fold (call, svl_number_add, svl_number_of_count (0));
}

static double
round_half_up (double real)
{
  return real - floor (real) < 0.5 ? floor (real) : ceil (real);
}

static void
run_round (SvlFunctionCall *call)
{
  call->result->number = svl_number_round (get_number (call, 0), round_half_up);
}

static void
run_floor (SvlFunctionCall *call)
{
  call->result->number = svl_number_round (get_number (call, 0), floor);
}

static void
run_ceiling (SvlFunctionCall *call)
{
  call->result->number = svl_number_round (get_number (call, 0), ceil);
}

static void
run_number (SvlFunctionCall *call)
{
  call->result->number = get_number (call, 0);
}

const SvlFunction svl_functions[] = {
  { "ceiling", 1, 1, SVL_EVALUATION_NUMBER, .run = run_ceiling },
  { "concat", 2, ANY, SVL_EVALUATION_TEXT, .run = run_concat },
  { "contains", 2, 2, SVL_EVALUATION_TRUTH, .run = run_contains },
  { "count", 1, 1, SVL_EVALUATION_NUMBER, .takes_paths = TRUE, .run = run_count },
  { "ends-with", 2, 2, SVL_EVALUATION_TRUTH, .run = run_ends_with },
  { "floor", 1, 1, SVL_EVALUATION_NUMBER, .run = run_floor },
  { "last", 0, 0, SVL_EVALUATION_NUMBER, SVL_USES_POSITION, .run = run_last },
  { "matches", 2, 2, SVL_EVALUATION_TRUTH, .run = run_matches },
  { "max", 1, ANY, SVL_EVALUATION_NUMBER, .run = run_max },
  { "min", 1, ANY, SVL_EVALUATION_NUMBER, .run = run_min },
  { "name", 0, 1, SVL_EVALUATION_TEXT, SVL_USES_NODE, .takes_paths = TRUE, .run = run_name },
  { "not", 1, 1, SVL_EVALUATION_TRUTH, .run = run_not },
  { "number", 0, 1, SVL_EVALUATION_NUMBER, SVL_USES_NODE, .run = run_number },
  { "position", 0, 0, SVL_EVALUATION_NUMBER, SVL_USES_POSITION, .run = run_position },
  { "round", 1, 1, SVL_EVALUATION_NUMBER, .run = run_round },
  { "starts-with", 2, 2, SVL_EVALUATION_TRUTH, .run = run_starts_with },
  { "string", 0, 1, SVL_EVALUATION_TEXT, SVL_USES_NODE, .run = run_concat },
  { "string-length", 0, 1, SVL_EVALUATION_NUMBER, SVL_USES_NODE, .run = run_string_length },
  { "sum", 1, ANY, SVL_EVALUATION_NUMBER, .run = run_sum },
  { NULL },
};
