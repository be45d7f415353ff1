/* Plays one place: calls all that the engine could on the objects that are there. */

#include <glib/gi18n-lib.h>

#include "inspect/projects/flow/flow-private.h"

#define MAX_PASSES 8
#define MAX_PASSES_UNCHANGED 3 /* Without new actors. */
#define MAX_CALLBACK_STEPS 200000
#define MAX_PLACE_STEPS 3000000

/* What the engine's calls are made from. */
static const SvlCodeMember engine_method = { SVL_CODE_METHOD };

void
svl_play_defer (SvlPlay *play, const SvlTerm *value)
{
  for (const SvlTerm *term = value; term; term = term->next) {
    if (term->kind == SVL_TERM_CLOSURE) {
      SvlDeferred deferred = { play->root, *term->closure };

      g_array_append_val (play->deferred, deferred);
    }
  }
}

static SvlCallFrame
begin_callback (SvlPlay *play, SvlActor root, gboolean at_startup)
{
  play->root = root;
  play->recent.name = NULL;
  play->at_startup = at_startup;
  play->last_step = MIN (play->steps + MAX_CALLBACK_STEPS, MAX_PLACE_STEPS);
  return (SvlCallFrame){ play, .method = &engine_method };
}

/* What the engine passes is not known, and comes before what is bound. */
static void
call_back (SvlPlay *play, SvlActor root, const SvlClosure *closure, gboolean at_startup)
{
  SvlCallFrame frame = begin_callback (play, root, at_startup);
  SvlFlowCall call = { &frame };
  const SvlExpr *parameter = closure->bound ? closure->method->parameters : NULL;

  for (const SvlFlowField *bound = closure->bound; bound && parameter; bound = bound->next)
    parameter = parameter->next;
  for (; parameter && !parameter->a && call.n_arguments < SVL_MAX_ARGUMENTS;
       parameter = parameter->next)
    call.arguments[call.n_arguments++] = SVL_ANY;
  svl_call_closure (&call, closure);
}

static const GPtrArray *
get_callbacks (SvlFlow *flow, SvlClass *class)
{
  GPtrArray *callbacks = g_hash_table_lookup (flow->callbacks, class);

  if (callbacks)
    return callbacks;

  callbacks = g_ptr_array_new ();
  for (const SvlClass *owner = class; owner; owner = owner->base) {
    for (guint i = 0; i < owner->members->len; i++) {
      SvlCodeMember *method = owner->members->pdata[i];

      if (method->kind == SVL_CODE_METHOD && flow->engine->get_callback_kind (method) &&
          (flow->engine->calls_each_base ||
           svl_class_find_member (class, method->name)->owner == owner))
        g_ptr_array_add (callbacks, method);
    }
  }
  g_hash_table_insert (flow->callbacks, class, callbacks);
  return callbacks;
}

static void
run_callbacks (SvlPlay *play, SvlActor actor, SvlCallbackKind kind)
{
  SvlClass *class = actor.object->class;
  const GPtrArray *callbacks = class ? get_callbacks (play->flow, class) : NULL;

  for (guint i = 0; callbacks && i < callbacks->len; i++)
    if (play->flow->engine->get_callback_kind (callbacks->pdata[i]) == kind)
      call_back (play, actor, &(SvlClosure){ callbacks->pdata[i], actor.object },
                 kind == SVL_CALLBACK_STARTUP);
}

static void
run_wire (SvlPlay *play, SvlActor actor, const SvlWire *wire)
{
  SvlCallFrame frame = begin_callback (play, actor, FALSE);
  const SvlTerm *target = wire->target ? wire->target : SVL_ANY;
  const SvlTerm *handlers;

  /* A target that cannot be found may be an object of a file that could not be read. */
  if (target->kind == SVL_TERM_LINK &&
      !svl_flow_find_object (play->flow, target->origin, target->id))
    target = SVL_ANY;
  handlers =
    svl_read_member (&frame, svl_find_owners (play, target, wire->method, NULL), wire->method);

  for (const SvlTerm *handler = handlers; handler; handler = handler->next) {
    if (handler->kind == SVL_TERM_CLOSURE) {
      SvlClosure closure = *handler->closure;
      SvlFlowCall call = { &frame };

      for (const SvlFlowField *argument = wire->arguments;
           argument && call.n_arguments < SVL_MAX_ARGUMENTS; argument = argument->next)
        call.arguments[call.n_arguments++] = argument->value;
      closure.bound = wire->arguments;
      if (wire->signal)
        svl_connect (&frame, SVL_ANY, wire->signal,
                     svl_play_value (play, svl_term_of_closure (&play->arena, closure)));
      else
        svl_call_value (&call, svl_play_value (play, *handler));
    }
  }
}

static void
run_wires (SvlPlay *play, SvlActor actor, SvlFlowField *fields)
{
  SvlWire wire = { 0 };

  if (play->flow->engine->read_wire (play->flow, fields, &wire)) {
    if (wire.method)
      run_wire (play, actor, &wire);
    return;
  }

  for (const SvlFlowField *field = fields; field; field = field->next)
    if (field->value && field->value->kind == SVL_TERM_TABLE)
      run_wires (play, actor, field->value->fields);
}

/* A host connects to a place's signals as it adds the place, which it did in the one before. */
static void
run_openers (SvlPlay *play, const SvlFlowPlace *earlier)
{
  for (guint i = 0; i < earlier->doors->len; i++) {
    const SvlFlowDoor *door = &g_array_index (earlier->doors, SvlFlowDoor, i);

    if (door->target.file != play->place->file || !door->opener ||
        (door->move != SVL_MOVE_HOST && door->move != SVL_MOVE_SWAP) ||
        !g_hash_table_contains (play->present, door->opener->twin))
      continue;

    for (guint k = 0; k < SVL_MAX_OPENERS && door->opened_in[k]; k++)
      call_back (play, (SvlActor){ door->opener, door->opener->home, TRUE, TRUE },
                 &(SvlClosure){ door->opened_in[k], door->opener }, TRUE);
  }
}

static void
run_pass (SvlPlay *play)
{
  GHashTable *of_pass[] = { play->results, play->read,    play->arrivals,
                            play->loaded,  play->entered, play->tags };
  const GArray *wires = play->flow->wires;

  for (guint i = 0; i < G_N_ELEMENTS (of_pass); i++)
    g_hash_table_remove_all (of_pass[i]);
  g_array_set_size (play->deferred, 0);
  g_array_set_size (play->place->doors, 0);
  g_array_set_size (play->place->unfollowed, 0);
  play->is_stale = FALSE;

  for (guint i = 0; i < play->actors->len; i++)
    run_callbacks (play, *svl_play_get_actor (play, i), SVL_CALLBACK_STARTUP);
  for (guint i = 0; i < play->before->len; i++)
    run_openers (play, play->before->pdata[i]);
  for (guint i = 0; i < play->actors->len; i++)
    run_wires (play, *svl_play_get_actor (play, i), svl_play_get_actor (play, i)->object->fields);
  for (guint i = 0; i < wires->len; i++)
    run_wire (play, (SvlActor){ .bearer = play->place->file, .is_guest = TRUE },
              &g_array_index (wires, SvlWire, i));
  for (guint i = 0; i < play->actors->len; i++)
    run_callbacks (play, *svl_play_get_actor (play, i), SVL_CALLBACK_ANY_TIME);

  svl_play_find_unheard (play);
  for (guint i = 0; i < play->deferred->len; i++) {
    SvlDeferred deferred = g_array_index (play->deferred, SvlDeferred, i);

    call_back (play, deferred.by, &deferred.closure, FALSE);
  }
}

static void
need_loaded (gpointer file, gpointer bearer, gpointer import)
{
  svl_import_need (import, bearer, file);
}

static void
run_passes (SvlPlay *play)
{
  guint unchanged = 0;

  for (guint pass = 0; pass < MAX_PASSES; pass++) {
    guint before = play->steps;

    run_pass (play);

    /* Doors come from the last pass, so none is begun that could not be finished. */
    if (play->steps + 2 * (play->steps - before) > MAX_PLACE_STEPS)
      break;
    if (play->is_stale && ++unchanged < MAX_PASSES_UNCHANGED)
      continue;
    if (!svl_play_admit_arrivals (play))
      break;
    unchanged = 1;
  }

  svl_play_admit_arrivals (play);
  g_hash_table_foreach (play->loaded, need_loaded, play->flow->import);
  if (play->steps >= MAX_PLACE_STEPS)
    svl_import_note (play->flow->import, SVL_PROBLEM_UNFOLLOWED, play->place->file->id,
                     play->place->file, _ ("Its code is too much to follow to the end"));
}

void
svl_flow_play (SvlFlow *flow, SvlFlowPlace *place, GPtrArray *before)
{
  g_autoptr (GArray) actors = g_array_new (FALSE, FALSE, sizeof (SvlActor));
  g_autoptr (GArray) deferred = g_array_new (FALSE, FALSE, sizeof (SvlDeferred));
  SvlPlay play = { flow, place, before, .actors = actors, .deferred = deferred };
  GHashTable **tables[] = { &play.made,   &play.results, &play.present,  &play.lookups,
                            &play.slots,  &play.read,    &play.unloaded, &play.arrivals,
                            &play.loaded, &play.entered, &play.tags };

  for (guint i = 0; i < G_N_ELEMENTS (tables); i++)
    *tables[i] = tables[i] == &play.made || tables[i] == &play.results
                   ? g_hash_table_new (g_int64_hash, g_int64_equal)
                   : g_hash_table_new (NULL, NULL);
  g_ptr_array_set_size (place->staying, 0);
  g_ptr_array_set_size (place->lasting, 0);

  svl_play_gather (&play);
  run_passes (&play);
  svl_play_bequeath (&play);
  svl_play_find_mentions (&play);

  for (guint i = 0; i < G_N_ELEMENTS (tables); i++)
    g_hash_table_unref (*tables[i]);
  svl_arena_clear (&play.arena);
}
