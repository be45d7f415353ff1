/* Calls: which methods a name may mean, and running one. */

#include "inspect/projects/flow/flow-private.h"

typedef struct {
  guint64 key;
  const SvlTerm *value;
} Result;

static guint
count_parameters (const SvlCodeMember *method, gboolean only_required)
{
  guint count = 0;

  for (const SvlExpr *parameter = method->parameters; parameter; parameter = parameter->next)
    count += !only_required || !parameter->a;
  return count;
}

static gboolean
is_running (const SvlCallFrame *frame, const SvlClosure *closure)
{
  guint times = 0;

  for (; frame; frame = frame->caller)
    times += frame->method == closure->method && frame->self == closure->self;
  return times > 1;
}

static void
bind_parameters (SvlCallFrame *frame, const SvlTerm *const *arguments, guint n_arguments)
{
  SvlArena *arena = &frame->play->arena;
  guint i = 0;

  for (const SvlExpr *parameter = frame->method->parameters; parameter;
       parameter = parameter->next, i++) {
    const SvlTerm *value = i < n_arguments ? svl_value_mark (arena, arguments[i], SVL_TERM_PASSED)
                           : parameter->a  ? svl_evaluate (frame, parameter->a)
                                           : SVL_ANY;
    SvlFlowField *outer = frame->locals;
    const SvlTerm *typed = svl_value_cast (frame, value, parameter->type);

    /* What was passed in an earlier place need not be in this one. */
    value = typed || !(frame->play->at_startup && frame->play->root.has_started) ? typed : value;
    *svl_fields_append (arena, &frame->locals, parameter->name, -1, value) = outer;
  }
}

/* Any method may hand a closure or a scene on to an add-on. */
static gboolean
is_idle (SvlFlow *flow,
         const SvlCodeMember *method,
         const SvlTerm *const *arguments,
         guint n_arguments)
{
  if (!g_hash_table_contains (flow->idle, method))
    return FALSE;

  for (guint i = 0; i < n_arguments; i++)
    for (const SvlTerm *term = arguments[i]; term; term = term->next)
      if (term->kind == SVL_TERM_CLOSURE || term->kind == SVL_TERM_FILE ||
          (term->kind == SVL_TERM_TEXT && strchr (term->text, ':')))
        return FALSE;
  g_hash_table_add (flow->has_run, (gpointer) method);
  return TRUE;
}

/* The same call has the same effects, so it is made once in a pass. */
const SvlTerm *
svl_call_closure (const SvlFlowCall *call, const SvlClosure *closure)
{
  SvlPlay *play = call->frame->play;
  SvlCallFrame frame = { play, call->frame, closure->method, closure->self, closure->locals };
  const SvlTerm *arguments[SVL_MAX_ARGUMENTS];
  guint n_arguments = call->n_arguments;
  guint64 key = (guint) play->at_startup + 2u * (guint) play->root.is_guest +
                4u * (guint) play->root.has_started + 8u * (play->level_forks > 0);
  Result *result;

  memcpy (arguments, call->arguments, sizeof arguments);
  for (const SvlFlowField *bound = closure->bound; bound && n_arguments < SVL_MAX_ARGUMENTS;
       bound = bound->next)
    arguments[n_arguments++] = bound->value;

  if (is_idle (play->flow, closure->method, arguments, n_arguments))
    return SVL_ANY;

  key = svl_hash_mix (svl_hash_mix (key, (guintptr) closure->method), (guintptr) closure->self);
  for (const SvlFlowField *local = closure->locals; local; local = local->next)
    key = svl_value_hash (local->value, key);
  for (guint i = 0; i < n_arguments; i++)
    key = svl_value_hash (arguments[i], key);

  if (play->recent.name && call->frame->self == closure->self)
    key = svl_value_hash (play->recent.value, key);
  else
    play->recent.name = NULL;

  play->steps++;
  if ((result = g_hash_table_lookup (play->results, &key))) {
    play->recent.name = NULL;
    return result->value;
  }
  if (is_running (call->frame, closure))
    return NULL;

  result = svl_arena_new (&play->arena, Result);
  result->key = key;
  g_hash_table_add (play->results, result);
  g_hash_table_add (play->flow->has_run, (gpointer) closure->method);

  bind_parameters (&frame, arguments, n_arguments);
  result->value = svl_evaluate (&frame, closure->method->body);
  if (closure->method->kind == SVL_CODE_METHOD)
    result->value = frame.result;
  return result->value;
}

/* Whether the first argument can be of the first parameter's type, as far as that is plain. */
static gboolean
fits_types (const SvlFlowCall *call, const SvlCodeMember *method)
{
  const char *type = method->parameters ? method->parameters->type : NULL;
  const SvlTerm *first = call->n_arguments > 0 ? call->arguments[0] : NULL;

  if (!type || !first || first->kind == SVL_TERM_ANY)
    return TRUE;
  return g_str_equal (type, "string") == (first->kind == SVL_TERM_TEXT);
}

static const SvlTerm *
call_overloads (const SvlFlowCall *call, const SvlClosure *closure)
{
  const SvlTerm *value = NULL;
  gboolean is_called = FALSE;
  SvlClosure chosen = *closure;

  for (guint strict = 2; closure->method->overload && strict-- > 0 && !is_called;) {
    for (chosen.method = closure->method; chosen.method; chosen.method = chosen.method->overload) {
      if (chosen.method->kind != SVL_CODE_METHOD || (strict && !fits_types (call, chosen.method)) ||
          call->n_arguments < count_parameters (chosen.method, TRUE) ||
          call->n_arguments > count_parameters (chosen.method, FALSE))
        continue;
      value = svl_value_join (&call->frame->play->arena, value, svl_call_closure (call, &chosen));
      is_called = TRUE;
    }
  }
  return is_called ? value : svl_call_closure (call, closure);
}

const SvlTerm *
svl_call_value (const SvlFlowCall *call, const SvlTerm *value)
{
  SvlPlay *play = call->frame->play;
  const SvlTerm *result = NULL;

  for (const SvlTerm *term = value; term; term = term->next)
    if (term->kind == SVL_TERM_CLOSURE && play->steps < play->last_step)
      result = svl_value_join (&play->arena, result, call_overloads (call, term->closure));
  return result;
}

static gboolean
is_given_scene (const SvlFlowCall *call)
{
  for (guint i = 0; i < call->n_arguments; i++)
    for (const SvlTerm *term = call->arguments[i]; term; term = term->next)
      if (term->kind == SVL_TERM_FILE ? svl_flow_is_scene (call->frame->play->flow, term->file)
                                      : term->kind == SVL_TERM_TEXT && strchr (term->text, ':') &&
                                          svl_flow_find_scene (call->frame->play->flow, term->text))
        return TRUE;
  return FALSE;
}

/* What is given to a function that is not in the project may be called by it. */
static const SvlTerm *
call_unknown (const SvlFlowCall *call)
{
  for (guint i = 0; i < call->n_arguments; i++)
    svl_play_defer (call->frame->play, call->arguments[i]);

  /* It may be an add-on's way to change scene. */
  if (call->n_arguments > 0 && svl_has_word (call->name, SVL_TRAVEL_WORDS) &&
      !svl_has_word (call->name, "get is has find unload exists") &&
      (is_given_scene (call) || svl_has_word (call->name, SVL_CHANGE_WORDS))) {
    const SvlTerm *scenes = svl_find_scenes (call->frame, call->arguments[0]);

    if (scenes && !svl_value_find (call->arguments[0], SVL_TERM_NUMBER))
      svl_enter (call->frame, svl_value_mark (&call->frame->play->arena, scenes, SVL_TERM_WEAK),
                 SVL_MOVE_CHANGE);
  }

  /* Such as GetComponent<Door>(). */
  return svl_value_cast (call->frame, SVL_ANY, call->type);
}

static const SvlTerm *
call_builtin (const SvlFlowCall *call, const SvlBuiltin *builtin)
{
  const SvlCodeMember *extension =
    g_hash_table_lookup (call->frame->play->flow->program->extensions, call->name);

  if (extension && call->receiver_expr && !builtin) {
    SvlFlowCall plain = { call->frame, call->name, .arguments = { call->receiver },
                          .n_arguments = MIN (call->n_arguments + 1, SVL_MAX_ARGUMENTS) };

    memcpy (plain.arguments + 1, call->arguments, sizeof plain.arguments - sizeof (gpointer));
    return call_overloads (&plain, &(SvlClosure){ extension });
  }
  if (!builtin)
    return call_unknown (call);
  return builtin->func ? builtin->func (call) : SVL_ANY;
}

const SvlTerm *
svl_call_by_name (const SvlFlowCall *call)
{
  SvlPlay *play = call->frame->play;
  const SvlBuiltin *builtin = svl_flow_find_builtin (play->flow, call->name);
  const SvlTerm *receivers = call->receiver;
  const SvlTerm *value = NULL;
  gboolean has_others = FALSE;
  const SvlTerm *owners;

  if (builtin && !builtin->yields && !is_given_scene (call)) {
    receivers = NULL;
    for (const SvlTerm *term = call->receiver; term; term = term->next) {
      has_others |= term->kind == SVL_TERM_ANY;
      if (term->kind != SVL_TERM_ANY)
        receivers = svl_value_add (&play->arena, receivers, *term);
    }
  }

  owners = svl_find_owners (play, receivers, call->name, &has_others);
  for (const SvlTerm *owner = owners; owner; owner = owner->next) {
    SvlTerm alone = *owner;

    alone.next = NULL;
    value = svl_value_join_from (
      &play->arena, value, svl_call_value (call, svl_read_member (call->frame, &alone, call->name)),
      owner);
  }

  if (has_others && (!owners || (builtin && !builtin->yields)))
    value = svl_value_join (&play->arena, value, call_builtin (call, builtin));
  return value;
}

static void
evaluate_arguments (SvlFlowCall *call, const SvlExpr *argument)
{
  for (; argument; argument = argument->next) {
    const SvlTerm *value = svl_evaluate (call->frame, argument);

    /* What C#'s "out" gives is not known, unless a builtin knows it. */
    if (argument->kind == SVL_EXPR_DECLARE)
      svl_assign (call->frame, argument, svl_value_cast (call->frame, SVL_ANY, argument->type),
                  FALSE);
    if (call->n_arguments < SVL_MAX_ARGUMENTS)
      call->arguments[call->n_arguments++] = value;
  }
}

static gboolean
is_super (const SvlExpr *expr)
{
  return expr && expr->kind == SVL_EXPR_NAME &&
         (g_str_equal (expr->name, "super") || g_str_equal (expr->name, "base"));
}

static const SvlTerm *
call_super (const SvlFlowCall *call, const char *name)
{
  const SvlClass *class = call->frame->method->owner;
  const SvlCodeMember *method = class ? svl_class_find_member (class->base, name) : NULL;

  return method ? call_overloads (call, &(SvlClosure){ method, call->frame->self }) : SVL_ANY;
}

static gboolean
is_in_scope (const SvlCallFrame *frame, const char *name)
{
  for (const SvlClass *class = frame->method->owner; class; class = class->outer)
    if (svl_class_find_member (class, name))
      return TRUE;
  return svl_fields_find (frame->locals, name) != NULL;
}

/* A machine's Enter<Title>() looks its state up by type, in a way that cannot be followed. */
static void
enter_state (const SvlFlowCall *call, const char *type)
{
  SvlPlay *play = call->frame->play;
  SvlClass *class = svl_program_find_class (play->flow->program, NULL, type);

  if (!class || !call->name || !svl_has_word (type, "state") ||
      !svl_has_word (call->name, "enter state switch") ||
      svl_has_word (call->name, "get is add register"))
    return;

  for (guint i = 0; i < class->members->len; i++) {
    const SvlCodeMember *method = class->members->pdata[i];

    if (method->kind == SVL_CODE_METHOD && svl_has_word (method->name, "enter"))
      svl_call_closure (call, &(SvlClosure){ method, svl_flow_get_blank (play->flow, class) });
  }
}

const SvlTerm *
svl_evaluate_call (SvlCallFrame *frame, const SvlExpr *expr)
{
  const SvlExpr *callee = expr->a;
  SvlFlowCall call = { frame, callee->name, expr->type };

  if (callee->kind == SVL_EXPR_MEMBER) {
    call.receiver_expr = callee->a;
    call.receiver = svl_evaluate (frame, callee->a);
  }
  evaluate_arguments (&call, expr->b);
  frame->line = callee->line;

  if (expr->name)
    enter_state (&call, expr->name);
  if (is_super (callee) || is_super (call.receiver_expr))
    return call_super (&call, call.receiver_expr ? call.name : frame->method->name);
  if (callee->kind == SVL_EXPR_MEMBER) {
    const SvlTerm *value = svl_call_by_name (&call);

    if (svl_name_is_among (call.name, " trygetvalue ") && expr->b && expr->b->next)
      svl_assign (frame, expr->b->next, value, FALSE);
    return value && svl_name_is_among (call.name, " trygetvalue ") ? SVL_ANY : value;
  }
  if (callee->kind != SVL_EXPR_NAME || is_in_scope (frame, call.name))
    return svl_call_value (&call, svl_evaluate (frame, callee));

  call.receiver = svl_frame_get_self (frame);
  return svl_call_by_name (&call);
}

const SvlTerm *
svl_call_constructor (const SvlFlowCall *call, SvlClass *class)
{
  SvlPlay *play = call->frame->play;
  const SvlCodeMember *constructor = svl_class_find_member (class, class->name);
  guint64 key = svl_hash_mix (svl_hash_mix (0, (guintptr) call->frame->method), call->frame->line);
  SvlSceneObject *object;

  for (guint i = 0; i < call->n_arguments; i++)
    key = svl_value_hash (call->arguments[i], key);
  object = svl_play_make_object (play, class, call->receiver ? call->receiver->fields : NULL,
                                 svl_value_hash (call->receiver, key));

  if (!constructor)
    constructor = svl_class_find_member (class, svl_flow_name (play->flow, "_init"));
  if (constructor)
    call_overloads (call, &(SvlClosure){ constructor, object });
  return svl_play_value (play, (SvlTerm){ SVL_TERM_OBJECT, .object = object });
}

const SvlTerm *
svl_evaluate_new (SvlCallFrame *frame, const SvlExpr *expr)
{
  SvlClass *class =
    svl_program_find_class (frame->play->flow->program, frame->method->owner, expr->type);
  SvlFlowCall call = { frame, expr->type, .receiver = svl_evaluate (frame, expr->a) };

  evaluate_arguments (&call, expr->b);
  frame->line = expr->line;
  call.receiver = svl_value_find (call.receiver, SVL_TERM_TABLE);
  if (class)
    return svl_call_constructor (&call, class);
  if (call.receiver || (!expr->type && call.n_arguments == 0))
    return call.receiver ? call.receiver : svl_play_value (frame->play, svl_term_of_table (NULL));

  /* A delegate or a copy of a list is what it is made of. */
  if (call.n_arguments == 1 && (svl_value_find (call.arguments[0], SVL_TERM_CLOSURE) ||
                                svl_value_find (call.arguments[0], SVL_TERM_TABLE)))
    return call.arguments[0];
  if (!call.name)
    return SVL_ANY;
  call.receiver = svl_play_value (frame->play, (SvlTerm){ SVL_TERM_ENGINE, .text = call.name });
  return svl_call_by_name (&call);
}
