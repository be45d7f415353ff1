/* The engines' ways to call a method later or by its name: signals, events and callables. */

#include "inspect/projects/flow/flow-private.h"

/* The engines send these, whatever a script may declare under the same name. */
#define ENGINE_SIGNALS                                                                             \
  " pressed buttonup buttondown toggled timeout finished completed animationfinished bodyentered"  \
  " areaentered onclick onvaluechanged performed started sceneloaded "

/* @call without its first @count arguments. */
static SvlFlowCall
shift (const SvlFlowCall *call, guint count)
{
  SvlFlowCall rest = *call;

  rest.n_arguments -= MIN (count, call->n_arguments);
  for (guint i = 0; i < rest.n_arguments; i++)
    rest.arguments[i] = call->arguments[i + count];
  return rest;
}

static const SvlTerm *
call_named (const SvlFlowCall *call, const SvlTerm *receiver, guint index)
{
  const SvlTerm *value = NULL;
  SvlFlowCall named = shift (call, index + 1);

  named.receiver = receiver;
  for (const SvlTerm *name = svl_call_get (call, index); name; name = name->next) {
    named.name = name->text;
    if (name->kind == SVL_TERM_TEXT)
      value = svl_value_join (&call->frame->play->arena, value, svl_call_by_name (&named));
  }
  return value;
}

/* Whether the receiver is a method of the engine's, as in add_child.call_deferred(level). */
static gboolean
is_on_engine_method (const SvlFlowCall *call)
{
  return call->receiver_expr && call->receiver_expr->kind != SVL_EXPR_CALL &&
         !svl_value_find (call->receiver, SVL_TERM_CLOSURE) &&
         svl_is_scene_builtin (svl_expr_get_name (call->receiver_expr));
}

static const SvlTerm *
call_engine_method (const SvlFlowCall *call, const char *name, const SvlExpr *owner)
{
  SvlFlowCall direct = *call;

  direct.name = name;
  direct.receiver_expr = owner;
  direct.receiver = svl_play_value (call->frame->play, (SvlTerm){ SVL_TERM_ENGINE, .text = "" });
  return svl_call_by_name (&direct);
}

/* A closure is called, and an object is given the name of its method. */
static const SvlTerm *
invoke (const SvlFlowCall *call)
{
  const SvlTerm *engine = svl_value_find (call->receiver, SVL_TERM_ENGINE);

  if (is_on_engine_method (call))
    return call_engine_method (call, svl_expr_get_name (call->receiver_expr),
                               call->receiver_expr->a);
  if (engine && svl_has_word (engine->text, "change"))
    return call_engine_method (call, engine->text, NULL);
  if (svl_value_find (call->receiver, SVL_TERM_CLOSURE))
    return svl_call_value (call, call->receiver);

  /* Photon's second argument says on whose machines. */
  if (g_str_equal (call->name, "RPC") && call->n_arguments > 1) {
    SvlFlowCall rest = shift (call, 1);

    rest.arguments[0] = call->arguments[0];
    return call_named (&rest, SVL_ANY, 0);
  }

  /* A signal or an event that nothing listens to. */
  if (call->receiver_expr &&
      g_hash_table_contains (call->frame->play->flow->program->fields,
                             svl_expr_get_name (call->receiver_expr)) &&
      svl_name_is_among (call->name, " invoke "))
    return NULL;
  return call_named (call, call->receiver, 0);
}

static const SvlTerm *
invoke_remotely (const SvlFlowCall *call)
{
  SvlFlowCall rest = shift (call, 1);

  return invoke (&rest);
}

static const SvlTerm *
send_message (const SvlFlowCall *call)
{
  return call_named (call, SVL_ANY, 0);
}

static const SvlTerm *
call_group (const SvlFlowCall *call)
{
  return call_named (call, SVL_ANY, 1);
}

static const SvlTerm *
emit (const SvlFlowCall *call)
{
  return svl_call_value (call, call->receiver);
}

static const SvlTerm *
read_named (const SvlFlowCall *call, const SvlTerm *owners, const SvlTerm *names)
{
  const SvlTerm *value = NULL;

  for (const SvlTerm *name = names; name; name = name->next)
    if (name->kind == SVL_TERM_TEXT)
      value = svl_value_join (&call->frame->play->arena, value,
                              svl_read_member (call->frame, owners, name->text));
  return value;
}

static const SvlTerm *
emit_signal (const SvlFlowCall *call)
{
  SvlFlowCall rest = shift (call, 1);

  return svl_call_value (&rest, read_named (call, call->receiver, svl_call_get (call, 0)));
}

static const SvlTerm *
make_callable (const SvlFlowCall *call)
{
  return read_named (call, svl_call_get (call, 0), svl_call_get (call, 1));
}

static const SvlTerm *
bind_closures (SvlPlay *play, const SvlFlowCall *call, const SvlTerm *closures, SvlFlowField *bound)
{
  const SvlTerm *value = NULL;

  for (const SvlTerm *term = closures; term; term = term->next) {
    if (term->kind == SVL_TERM_CLOSURE) {
      SvlClosure closure = *term->closure;

      closure.bound = call ? svl_call_list_arguments (call, 0, closure.bound) : bound;
      value = svl_value_add (&play->arena, value, svl_term_of_closure (&play->arena, closure));
    }
  }
  return value;
}

/* The engine's own methods can be bound too, and are then as good as called. */
static const SvlTerm *
bind_arguments (const SvlFlowCall *call)
{
  const SvlTerm *engine = svl_value_find (call->receiver, SVL_TERM_ENGINE);

  if (is_on_engine_method (call))
    return invoke (call);
  return engine ? call_engine_method (call, engine->text, NULL)
                : bind_closures (call->frame->play, call, call->receiver, NULL);
}

void
svl_connect (SvlCallFrame *frame,
             const SvlTerm *owners,
             const char *signal,
             const SvlTerm *handlers)
{
  if (!signal || !g_hash_table_contains (frame->play->flow->program->fields, signal) ||
      svl_name_is_among (signal, ENGINE_SIGNALS))
    svl_play_defer (frame->play, handlers);
  else
    svl_write_member (frame, owners ? owners : SVL_ANY, signal, handlers);
}

/* signal.connect(handler), connect("signal", handler), or connect("signal", object, "method", []).
 */
static const SvlTerm *
connect_handler (const SvlFlowCall *call)
{
  SvlCallFrame *frame = call->frame;
  const SvlTerm *signal = svl_value_find (svl_call_get (call, 0), SVL_TERM_TEXT);
  const SvlTerm *bound = svl_value_find (svl_call_get (call, 3), SVL_TERM_TABLE);
  const SvlTerm *handlers = svl_call_get (call, 1);
  const SvlExpr *member = call->receiver_expr;

  if (signal) {
    if (svl_value_find (svl_call_get (call, 2), SVL_TERM_TEXT))
      handlers = read_named (call, handlers, call->arguments[2]);
    if (bound)
      handlers = bind_closures (frame->play, NULL, handlers, bound->fields);
    svl_connect (frame, call->receiver, signal->text, handlers);
  } else if (member) {
    svl_connect (frame,
                 member->kind == SVL_EXPR_MEMBER ? svl_evaluate (frame, member->a)
                                                 : svl_frame_get_self (frame),
                 member->kind == SVL_EXPR_CALL ? NULL : svl_expr_get_name (member),
                 svl_call_get (call, 0));
  }
  return NULL;
}

static const SvlTerm *
construct (const SvlFlowCall *call)
{
  const SvlTerm *class = svl_value_find (call->receiver, SVL_TERM_CLASS);
  SvlFlowCall plain = *call;

  plain.receiver = NULL;
  return class ? svl_call_constructor (&plain, class->class) : SVL_ANY;
}

const SvlBuiltin svl_signal_builtins[] = {
  { " call calldeferred invoke invokerepeating startcoroutine rpc ", invoke },
  { " rpcid ", invoke_remotely },
  { " sendmessage sendmessageupwards broadcastmessage ", send_message },
  { " callgroup ", call_group },
  { " emit ", emit },
  { " emitsignal ", emit_signal },
  { " callable funcref ", make_callable },
  { " bind ", bind_arguments },
  { " connect addlistener ", connect_handler },
  { " new ", construct },
  { NULL },
};
