/* Runs statements and expressions on lists of possible values. Both arms of a condition run unless
 * the values decide it, and the body of a loop runs once. */

#include "inspect/projects/flow/flow-private.h"

/* Of expressions and calls within one another, which bounds the stack. */
#define MAX_DEPTH 300

static const SvlTerm *
evaluate_literal (SvlCallFrame *frame, const SvlExpr *expr)
{
  SvlTerm term = { expr->kind == SVL_EXPR_TEXT ? SVL_TERM_TEXT : SVL_TERM_NUMBER,
                   .number = expr->number, .line = expr->line, .origin = frame->method->file,
                   .text = expr->name };

  return svl_play_value (frame->play, term);
}

static void
run_list (SvlCallFrame *frame, const SvlExpr *expr)
{
  for (; expr && !frame->has_returned; expr = expr->next)
    svl_evaluate (frame, expr);
}

static const SvlTerm *
evaluate_table (SvlCallFrame *frame, const SvlExpr *item)
{
  SvlFlowField *fields = NULL;
  SvlFlowField **end = &fields;

  for (int i = 0; item; item = item->next, i++) {
    const SvlTerm *key = item->kind == SVL_EXPR_PAIR ? svl_evaluate (frame, item->a) : NULL;
    gboolean is_plain = key && !key->next &&
                        (key->kind == SVL_TERM_TEXT || key->kind == SVL_TERM_NUMBER);
    int index = is_plain && key->kind == SVL_TERM_NUMBER ? key->number : -1;

    end = svl_fields_append (&frame->play->arena, end, is_plain ? key->text : NULL,
                             item->kind == SVL_EXPR_PAIR ? index : i, svl_evaluate (frame, item));
  }
  return svl_play_value (frame->play, svl_term_of_table (fields));
}

static const SvlTerm *
evaluate_items (SvlCallFrame *frame, const SvlExpr *expr)
{
  const SvlTerm *tables = svl_evaluate (frame, expr);
  const SvlTerm *table = svl_value_find (tables, SVL_TERM_TABLE);

  /* A loop over a dictionary gives its keys in GDScript, and its pairs in C#. */
  if (table && table->fields && table->fields->key &&
      !svl_has_extension (frame->method->file->path, "cs"))
    return svl_value_get_keys (frame->play, tables);
  if (svl_value_find (tables, SVL_TERM_NUMBER))
    return svl_play_value (frame->play, (SvlTerm){ SVL_TERM_EACH });
  return svl_value_index (frame->play, tables, SVL_ANY);
}

static const SvlTerm *
evaluate_choice (SvlCallFrame *frame, const SvlExpr *expr)
{
  const SvlTerm *value = NULL;
  SvlPlay *play = frame->play;
  guint forks = frame->forks, level_forks = play->level_forks;
  SvlRecent recent = play->recent;
  gboolean is_kept = TRUE;

  for (; expr && expr->kind == SVL_EXPR_CHOICE; expr = expr->c) {
    guint n_level_tests = play->n_level_tests;
    int truth = svl_value_get_truth (svl_evaluate (frame, expr->a));

    if (truth > 0) {
      expr = expr->b;
      break;
    }
    if (truth < 0) {
      frame->forks = forks + 1;
      play->level_forks += play->n_level_tests != n_level_tests;
      value = svl_value_join (&play->arena, value, svl_evaluate (frame, expr->b));
      is_kept = is_kept && play->recent.name && play->recent.value == recent.value;
      play->recent = recent;
    }
  }

  value = svl_value_join (&play->arena, value, svl_evaluate (frame, expr));
  if (frame->forks > forks && (!is_kept || play->recent.value != recent.value))
    play->recent.name = NULL;
  frame->forks = forks;
  play->level_forks = level_forks;
  return value;
}

static void
declare (SvlCallFrame *frame, const SvlExpr *expr)
{
  SvlFlowField *outer;
  const SvlTerm *value = svl_value_cast (frame, svl_evaluate (frame, expr->a), expr->type);

  outer = frame->locals;
  *svl_fields_append (&frame->play->arena, &frame->locals, expr->name, -1, value) = outer;
}

void
svl_assign (SvlCallFrame *frame, const SvlExpr *target, const SvlTerm *value, gboolean adds)
{
  SvlFlowField *local;

  for (; target && target->kind == SVL_EXPR_INDEX; target = target->a) {
    value = svl_value_wrap (frame->play, svl_evaluate (frame, target->b), value);
    adds = TRUE;
  }

  if (target && target->kind == SVL_EXPR_MEMBER) {
    svl_write_member (frame, svl_evaluate (frame, target->a), target->name, value);
  } else if (target && (target->kind == SVL_EXPR_NAME || target->kind == SVL_EXPR_DECLARE)) {
    local = svl_fields_find (frame->locals, target->name);
    if (!local)
      svl_write_member (frame, svl_frame_get_self (frame), target->name, value);
    else if (adds || frame->forks > 0)
      local->value = svl_value_join (&frame->play->arena, local->value, value);
    else
      local->value = value;
  }
}

static const SvlTerm *
evaluate_assignment (SvlCallFrame *frame, const SvlExpr *expr)
{
  const SvlExpr *target = expr->a;
  const SvlTerm *value = svl_evaluate (frame, expr->b);
  gboolean is_local = target && target->kind == SVL_EXPR_NAME &&
                      svl_fields_find (frame->locals, target->name);

  frame->line = expr->line;
  if (!target || (!expr->b && !is_local))
    return SVL_ANY;

  if (expr->number == SVL_OPERATOR_ADD && svl_value_find (value, SVL_TERM_CLOSURE)) {
    svl_connect (frame,
                 target->kind == SVL_EXPR_MEMBER ? svl_evaluate (frame, target->a)
                                                 : svl_frame_get_self (frame),
                 svl_expr_get_name (target), value);
    return NULL;
  }

  /* What a field comes to by being added to is left to its being a counter. */
  if (expr->number == SVL_OPERATOR_ADD && !is_local)
    return svl_evaluate (frame, target);
  if (expr->number == SVL_OPERATOR_ADD)
    value = svl_operate (frame->play, SVL_OPERATOR_ADD, svl_evaluate (frame, target), value);
  if (is_local && (!expr->b || frame->loops > 0))
    value = expr->b ? svl_value_mark (&frame->play->arena, value, SVL_TERM_UNSURE) : SVL_ANY;
  svl_assign (frame, target, value, FALSE);
  return value;
}

static const SvlTerm *
evaluate_binary (SvlCallFrame *frame, const SvlExpr *expr)
{
  const SvlTerm *a = svl_evaluate (frame, expr->a);
  const SvlTerm *b = svl_evaluate (frame, expr->b);
  const char *left = expr->a && expr->a->kind != SVL_EXPR_CALL ? svl_expr_get_name (expr->a) : NULL;

  if (expr->number == SVL_OPERATOR_EQUAL && g_strcmp0 (left, "tag") == 0 && b && !b->next &&
      b->kind == SVL_TERM_TEXT && svl_play_lacks_tag (frame->play, b->text))
    return svl_play_value (frame->play, (SvlTerm){ SVL_TERM_NUMBER });
  return svl_operate (frame->play, (SvlOperator) expr->number, a, b);
}

static const SvlTerm *
evaluate_index (SvlCallFrame *frame, const SvlExpr *expr)
{
  const SvlTerm *tables = svl_evaluate (frame, expr->a);

  return svl_value_index (frame->play, tables, svl_evaluate (frame, expr->b));
}

static void
run_loop (SvlCallFrame *frame, const SvlExpr *expr)
{
  frame->forks++;
  frame->loops++;
  frame->play->recent.name = NULL;
  run_list (frame, expr->a);
  frame->play->recent.name = NULL;
  frame->loops--;
  frame->forks--;
}

static void
run_return (SvlCallFrame *frame, const SvlExpr *expr)
{
  const SvlTerm *value = svl_evaluate (frame, expr->a);

  frame->result = svl_value_join (&frame->play->arena, frame->result, value);
  frame->has_returned = frame->forks == 0;
}

static const SvlTerm *
evaluate (SvlCallFrame *frame, const SvlExpr *expr)
{
  SvlPlay *play = frame->play;
  const SvlFlowField *local;

  switch (expr->kind) {
  case SVL_EXPR_UNKNOWN:
    svl_evaluate (frame, expr->a);
    return SVL_ANY;
  case SVL_EXPR_TEXT:
  case SVL_EXPR_NUMBER:
    return evaluate_literal (frame, expr);
  case SVL_EXPR_NAME:
    local = svl_fields_find (frame->locals, expr->name);
    return local ? local->value : svl_read_name (frame, expr->name);
  case SVL_EXPR_MEMBER:
    frame->line = expr->line;
    return svl_read_member (frame, svl_evaluate (frame, expr->a), expr->name);
  case SVL_EXPR_INDEX:
    return evaluate_index (frame, expr);
  case SVL_EXPR_CALL:
    return svl_evaluate_call (frame, expr);
  case SVL_EXPR_NEW:
    return svl_evaluate_new (frame, expr);
  case SVL_EXPR_TABLE:
    return evaluate_table (frame, expr->a);
  case SVL_EXPR_PAIR:
    return svl_evaluate (frame, expr->b);
  case SVL_EXPR_BINARY:
    return evaluate_binary (frame, expr);
  case SVL_EXPR_CAST:
    return svl_value_cast (frame, svl_evaluate (frame, expr->a), expr->type);
  case SVL_EXPR_ITEM:
    return evaluate_items (frame, expr->a);
  case SVL_EXPR_LAMBDA:
    return svl_play_value (
      play,
      svl_term_of_closure (&play->arena, (SvlClosure){ expr->lambda, frame->self, frame->locals }));
  case SVL_EXPR_ASSIGN:
    return evaluate_assignment (frame, expr);
  case SVL_EXPR_CHOICE:
    return evaluate_choice (frame, expr);
  case SVL_EXPR_DECLARE:
    declare (frame, expr);
    break;
  case SVL_EXPR_BLOCK:
    run_list (frame, expr->a);
    break;
  case SVL_EXPR_LOOP:
    run_loop (frame, expr);
    break;
  case SVL_EXPR_RETURN:
    run_return (frame, expr);
    break;
  case SVL_EXPR_NULL:
  default:
    break;
  }
  return NULL;
}

const SvlTerm *
svl_evaluate (SvlCallFrame *frame, const SvlExpr *expr)
{
  SvlPlay *play = frame->play;
  const SvlTerm *value;

  if (!expr)
    return NULL;
  if (play->steps >= play->last_step || play->depth >= MAX_DEPTH)
    return SVL_ANY;

  play->depth++;
  value = evaluate (frame, expr);
  play->depth--;

  /* Long lists of values cost more. */
  play->steps++;
  for (const SvlTerm *term = value ? value->next : NULL; term; term = term->next)
    play->steps++;
  return value;
}
