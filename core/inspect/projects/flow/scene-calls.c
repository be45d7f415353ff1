/* The engines' calls that load, spawn and change scenes. */

#include "inspect/projects/flow/flow-private.h"

static gboolean
is_additive (const SvlTerm *mode)
{
  for (const SvlTerm *term = mode; term; term = term->next)
    if (!term->text || !g_str_equal (term->text, "Additive"))
      return FALSE;
  return mode != NULL;
}

/* The scene is the first argument, or else the reference that the call is made on. */
static const SvlTerm *
change_scene (const SvlFlowCall *call)
{
  gboolean is_on_reference = svl_value_find (call->receiver, SVL_TERM_TABLE) ||
                             svl_value_find (call->receiver, SVL_TERM_FILE);
  const SvlTerm *first = svl_call_get (call, 0);
  const SvlTerm *mode = svl_call_get (call, is_on_reference ? 0 : 1);
  gboolean adds = is_additive (mode) || strstr (call->name, "Additive") ||
                  (mode && !mode->next && mode->kind == SVL_TERM_NUMBER && mode->number == 1 &&
                   call->frame->play->flow->build->len > 0);

  svl_enter (call->frame, is_on_reference ? call->receiver : first,
             adds ? SVL_MOVE_OVERLAY : SVL_MOVE_CHANGE);
  return SVL_ANY;
}

static const SvlTerm *
unload_scene (const SvlFlowCall *call)
{
  const SvlTerm *scenes =
    svl_find_scenes (call->frame, call->n_arguments > 0 ? call->arguments[0] : call->receiver);
  SvlPlay *play = call->frame->play;

  for (const SvlTerm *scene = scenes; scene; scene = scene->next)
    if (!(scene->flags & SVL_TERM_UNSURE)) {
      play->is_stale |= g_hash_table_add (play->unloaded, scene->file);
      g_hash_table_add (play->flow->unloaded, scene->file);
    }
  return SVL_ANY;
}

static const SvlTerm *
load (const SvlFlowCall *call)
{
  return call->n_arguments > 0 ? svl_load (call->frame, call->arguments[0]) : SVL_ANY;
}

/* Godot 3's loader is as good as what it loads. */
static const SvlTerm *
get_loaded (const SvlFlowCall *call)
{
  return call->receiver;
}

/* Godot makes an instance of the receiver, and Unity of the argument. */
static const SvlTerm *
instantiate (const SvlFlowCall *call)
{
  SvlPlay *play = call->frame->play;
  const SvlTerm *value = NULL;

  for (const SvlTerm *source = play->flow->engine->holds_prefabs ? svl_call_get (call, 0)
                                                                 : call->receiver;
       source; source = source->next) {
    SvlTerm made = *source;

    if (source->kind == SVL_TERM_FILE) {
      made.kind = SVL_TERM_INSTANCE;
      svl_play_arrive (play, source->file, FALSE);
    }
    value = svl_value_add (&play->arena, value, made);
  }
  return svl_value_cast (call->frame, value, call->type);
}

static const SvlTerm *
add_child (const SvlFlowCall *call)
{
  for (const SvlTerm *child = svl_call_get (call, 0); child; child = child->next) {
    SvlMove move = child->kind == SVL_TERM_INSTANCE ? svl_judge_added_child (call, child)
                                                    : SVL_MOVE_NONE;

    if (move != SVL_MOVE_NONE) {
      svl_enter (call->frame,
                 svl_value_mark (&call->frame->play->arena, call->arguments[0],
                                 move == SVL_MOVE_CHANGE ? 0 : SVL_TERM_WEAK),
                 move);
      break;
    }
  }
  return NULL;
}

static const SvlTerm *
get_engine_object (const SvlFlowCall *call)
{
  return svl_play_value (call->frame->play, (SvlTerm){ SVL_TERM_ENGINE, .text = call->name });
}

static const SvlTerm *
get_current_scene (const SvlFlowCall *call)
{
  return svl_play_get_here (call->frame->play);
}

static const SvlTerm *
get_scene (const SvlFlowCall *call)
{
  const SvlTerm *scenes = svl_find_scenes (call->frame, svl_call_get (call, 0));

  return scenes ? scenes : SVL_ANY;
}

static const SvlTerm *
get_node (const SvlFlowCall *call)
{
  SvlPlay *play = call->frame->play;
  const SvlTerm *path = svl_value_find (svl_call_get (call, 0), SVL_TERM_TEXT);
  SvlProjectFile *global = NULL;

  if (path && g_str_has_prefix (path->text, "/root/"))
    global = g_hash_table_lookup (play->flow->globals,
                                  svl_flow_name (play->flow, path->text + strlen ("/root/")));
  return global ? svl_play_value (play, (SvlTerm){ SVL_TERM_INSTANCE, .file = global })
                : svl_value_cast (call->frame, SVL_ANY, call->type);
}

static const SvlTerm *
keep_across_scenes (const SvlFlowCall *call)
{
  SvlPlay *play = call->frame->play;
  SvlSceneObject *self = call->frame->self;

  if (self && self->home && !g_ptr_array_find (play->place->lasting, self, NULL)) {
    g_ptr_array_add (play->place->lasting, self);
    play->is_stale |= g_hash_table_add (play->flow->lasting_classes, self->class);
  }
  return NULL;
}

const SvlBuiltin svl_scene_builtins[] = {
  { " changescene changesceneto changescenetofile changescenetopacked changescenetonode"
    " setcurrentscene loadscene loadsceneasync loadlevel loadlevelasync loadleveladditive"
    " loadleveladditiveasync serverchangescene ",
    change_scene, TRUE },
  { " unloadscene unloadsceneasync unloadlevel ", unload_scene, TRUE },
  { " load preload loadthreadedget loadinteractive ", load },
  { " getresource ", get_loaded },
  { " instantiate instance ", instantiate },
  { " addchild addsibling addchildbelownode ", add_child },
  { " gettree getroot ", get_engine_object },
  { " getactivescene getcurrentscene ", get_current_scene },
  { " getscenebyname getscenebypath getscenebybuildindex getscenepathbybuildindex ", get_scene },
  { " getnode getnodeornull ", get_node },
  { " dontdestroyonload ", keep_across_scenes },
  { " loadthreadedrequest loadthreadedgetstatus setactivescene " },
  { NULL },
};

gboolean
svl_is_scene_builtin (const char *name)
{
  for (const SvlBuiltin *builtin = svl_scene_builtins; name && builtin->names; builtin++)
    if (svl_name_is_among (name, builtin->names))
      return builtin->func == change_scene || builtin->func == add_child;
  return FALSE;
}
