/* From a value that reaches a change of scene to the doors that it gives. */

#include "inspect/projects/flow/flow-private.h"

/* How far within tables and objects a scene's name is looked for. */
#define MAX_UNPACKING 3

const SvlTerm *
svl_play_get_here (SvlPlay *play)
{
  return svl_play_value (play, (SvlTerm){ SVL_TERM_INSTANCE, .file = play->place->file });
}

static const SvlTerm *
describe_scene (SvlPlay *play, const SvlTerm *scene, const char *name)
{
  SvlFlow *flow = play->flow;
  SvlTerm term = svl_term_derive (scene, SVL_TERM_TEXT);
  g_autofree char *text = NULL;
  guint index;

  if (g_str_equal (name, "buildIndex") && g_ptr_array_find (flow->build, scene->file, &index)) {
    term.kind = SVL_TERM_NUMBER;
    term.number = (int) index;
    return svl_play_value (play, term);
  }

  if (svl_name_is_among (name, " path scenefilepath filename resourcepath ")) {
    text = g_strconcat (flow->engine->path_prefix, scene->file->id, NULL);
  } else if (svl_name_is_among (name, " name ") &&
             g_hash_table_contains (flow->titles, scene->file) &&
             scene->kind == SVL_TERM_INSTANCE) {
    /* Code renames what it spawns, and Godot numbers namesakes. */
    term.flags |= scene->file == play->place->file ? 0 : SVL_TERM_UNSURE;
    text = g_strdup (g_hash_table_lookup (flow->titles, scene->file));
  } else if (g_str_equal (name, "name") && flow->build->len > 0) {
    text = g_path_get_basename (scene->file->id);
    text[strlen (text) - strlen (strrchr (text, '.'))] = '\0';
  } else {
    return NULL;
  }
  term.text = svl_flow_name (flow, text);
  return svl_play_value (play, term);
}

const SvlTerm *
svl_read_scene_member (SvlPlay *play, const SvlTerm *scene, const char *name)
{
  if (scene->kind == SVL_TERM_FILE || scene->kind == SVL_TERM_INSTANCE)
    return svl_flow_is_scene (play->flow, scene->file) ? describe_scene (play, scene, name) : NULL;

  if (scene->kind == SVL_TERM_ENGINE ? svl_name_is_among (name, " currentscene ")
                                     : scene->kind == SVL_TERM_ANY && g_str_equal (name, "scene"))
    return svl_play_get_here (play);
  if (scene->kind == SVL_TERM_ENGINE && g_str_has_prefix (name, "loadedLevel"))
    return describe_scene (play, svl_play_get_here (play),
                           g_str_has_suffix (name, "Name") ? "name" : "buildIndex");
  if (scene->kind == SVL_TERM_ENGINE && g_str_equal (name, "sceneCountInBuildSettings"))
    return svl_play_value (play,
                           (SvlTerm){ SVL_TERM_NUMBER, .number = (int) play->flow->build->len });
  if (scene->kind == SVL_TERM_OBJECT && scene->object->name &&
      scene->object->home == play->place->file && svl_name_is_among (name, " name ") &&
      svl_class_goes_by_name (play->flow, scene->object->class))
    return svl_play_value (play, (SvlTerm){ SVL_TERM_TEXT, .text = scene->object->name });
  if (scene->kind == SVL_TERM_OBJECT && scene->object->home == play->place->file &&
      scene->object->id == 0 && svl_name_is_among (name, " scenefilepath filename name "))
    return describe_scene (play, svl_play_get_here (play), name);
  return NULL;
}

static const SvlTerm *
add_file (SvlPlay *play, const SvlTerm *files, const SvlTerm *source, SvlProjectFile *file)
{
  SvlTerm term = svl_term_derive (source, SVL_TERM_FILE);

  term.file = file;
  return svl_value_add (&play->arena, files, term);
}

static const SvlTerm *
find_named_files (SvlCallFrame *frame, const SvlTerm *name, gboolean only_scenes)
{
  SvlPlay *play = frame->play;
  SvlFlow *flow = play->flow;
  const SvlTerm *files = NULL;
  SvlProjectFile *file;

  if (strpbrk (name->text, SVL_ANY_PART SVL_COUNTED_PART)) {
    for (const SvlTerm *match = svl_flow_match_scenes (flow, name->text); match;
         match = match->next) {
      SvlTerm source = *name;

      source.flags |= match->flags;
      source.rank = match->rank ? match->rank : name->rank;
      files = add_file (play, files, &source, match->file);
    }
    return files;
  }

  if (!*name->text)
    return NULL;
  file = flow->engine->find_file (flow->data, frame->method->file, name->text);
  if (!file || (only_scenes && !svl_flow_is_scene (flow, file)))
    file = svl_flow_find_scene (flow, name->text);
  return file ? add_file (play, NULL, name, file) : NULL;
}

static const SvlTerm *unpack (SvlCallFrame *frame, const SvlTerm *value, guint depth);

static const SvlTerm *
unpack_fields (SvlCallFrame *frame, const SvlTerm *holder, const SvlFlowField *field, guint depth)
{
  const SvlTerm *scenes = NULL;

  for (; field && depth < MAX_UNPACKING; field = field->next)
    scenes = svl_value_join_from (&frame->play->arena, scenes,
                                  unpack (frame, field->value, depth + 1), holder);
  return scenes;
}

/* The scenes of the build that have a number in their names, or if none has all but the first. */
static const SvlTerm *
list_levels (SvlPlay *play)
{
  const GPtrArray *build = play->flow->build;
  const SvlTerm *numbered = NULL, *all = NULL;
  const SvlTerm guess = { .flags = SVL_TERM_WEAK | SVL_TERM_UNSURE };

  for (guint i = 1; i < build->len; i++) {
    SvlProjectFile *scene = build->pdata[i];
    const char *name = strrchr (scene->id, '/');

    play->steps++;
    all = add_file (play, all, &guess, scene);
    if (strpbrk (name ? name : scene->id, "0123456789"))
      numbered = add_file (play, numbered, &guess, scene);
  }
  return numbered ? numbered : all;
}

static const SvlTerm *
unpack_term (SvlCallFrame *frame, const SvlTerm *term, guint depth)
{
  SvlPlay *play = frame->play;
  const GPtrArray *build = play->flow->build;
  const SvlTerm *scenes = NULL;

  switch (term->kind) {
  case SVL_TERM_TEXT:
    return find_named_files (frame, term, TRUE);
  case SVL_TERM_NUMBER:
    if (depth > 0 || term->number < 0 || (guint) term->number >= build->len)
      return NULL;
    return add_file (play, NULL, term, build->pdata[term->number]);
  case SVL_TERM_COUNTER:
    for (guint i = 0; i < build->len; i++)
      scenes = add_file (play, scenes, &(SvlTerm){ .flags = SVL_TERM_WEAK, .rank = i + 1 },
                         build->pdata[i]);
    return scenes;
  case SVL_TERM_EACH:
    return depth == 0 ? list_levels (play) : NULL;
  case SVL_TERM_FILE:
  case SVL_TERM_INSTANCE:
    return svl_flow_is_scene (play->flow, term->file) ? add_file (play, NULL, term, term->file)
                                                      : NULL;
  case SVL_TERM_OBJECT:
    return unpack_fields (frame, term, term->object->fields, depth);
  case SVL_TERM_TABLE:
    return unpack_fields (frame, term, term->fields, depth);
  default:
    return NULL;
  }
}

static const SvlTerm *
unpack (SvlCallFrame *frame, const SvlTerm *value, guint depth)
{
  const SvlTerm *scenes = NULL;

  for (const SvlTerm *term = value; term; term = term->next)
    if (frame->play->steps++ < frame->play->last_step)
      scenes = svl_value_join (&frame->play->arena, scenes, unpack_term (frame, term, depth));
  return scenes;
}

const SvlTerm *
svl_find_scenes (SvlCallFrame *frame, const SvlTerm *value)
{
  return unpack (frame, value, 0);
}

/* Of the scenes that a counter steps through: the one after this place, or else the first. */
static guint
choose_rank (const SvlTerm *scenes, const SvlProjectFile *here)
{
  guint own = 0;
  guint chosen = G_MAXUINT;

  for (const SvlTerm *scene = scenes; scene; scene = scene->next)
    own = scene->file == here ? MAX (own, scene->rank) : own;
  for (const SvlTerm *scene = scenes; scene; scene = scene->next)
    chosen = scene->rank > own ? MIN (chosen, scene->rank) : chosen;
  return chosen;
}

/* A screen between levels, such as Game Over, leads back to each level that leads to it, or on to
 * the one after that. A menu starts from the first. */
static gboolean
follows_levels (SvlPlay *play, const SvlTerm *scenes)
{
  const SvlProjectFile *here = play->place->file;
  const char *name = strrchr (here->id, '/');
  gboolean has_ranks = FALSE, follows = FALSE;

  for (const SvlTerm *scene = scenes; scene; scene = scene->next) {
    if (scene->rank && scene->file == here)
      return FALSE;
    has_ranks |= scene->rank > 0;
    for (guint i = 0; scene->rank && i < play->before->len && !follows; i++)
      follows = ((SvlFlowPlace *) play->before->pdata[i])->file == scene->file;
  }

  if (!has_ranks || play->root.is_guest || play->place == play->flow->places->pdata[0] ||
      svl_has_word (name ? name : here->id, "menu title main start intro"))
    return FALSE;
  play->place->is_interlude = TRUE;
  return follows;
}

/* A field that earlier places set to this one's name says where the player is. */
static gboolean
inherits_itself (const SvlTerm *scenes, const SvlProjectFile *here)
{
  for (const SvlTerm *scene = scenes; scene; scene = scene->next)
    if (scene->file == here && scene->flags & SVL_TERM_INHERITED)
      return TRUE;
  return FALSE;
}

/* A wrapper is not at fault for what it is given. */
static SvlSite
find_site (const SvlCallFrame *frame)
{
  while (frame->method->parameters && frame->caller && frame->caller->method->file)
    frame = frame->caller;
  return (SvlSite){ frame->method->file, frame->line };
}

static void
note_outcome (SvlCallFrame *frame, const SvlTerm *targets, const SvlTerm *scenes)
{
  SvlPlay *play = frame->play;
  SvlSite site = find_site (frame);
  gboolean is_followed = scenes != NULL || !targets;

  for (const SvlTerm *term = targets; term; term = term->next) {
    if (term->kind == SVL_TERM_TEXT && *term->text && term->origin &&
        !(term->flags & (SVL_TERM_COMPUTED | SVL_TERM_WEAK)) &&
        !strpbrk (term->text, SVL_ANY_PART SVL_COUNTED_PART) &&
        !find_named_files (frame, term, TRUE))
      svl_import_note (play->flow->import, SVL_PROBLEM_DEAD_DOOR,
                       term->text + (g_str_has_prefix (term->text, play->flow->engine->path_prefix)
                                       ? strlen (play->flow->engine->path_prefix)
                                       : 0),
                       term->origin, NULL);
    is_followed |=
      term->kind == SVL_TERM_NUMBER ||
      (term->kind == SVL_TERM_TEXT && !strpbrk (term->text, SVL_ANY_PART SVL_COUNTED_PART));
  }

  if (is_followed)
    svl_flow_set_seen (play->flow, site, NULL);
  else if (!(play->at_startup && play->root.has_started))
    g_array_append_val (play->place->unfollowed, site);
}

void
svl_play_arrive (SvlPlay *play, SvlProjectFile *scene, gboolean is_overlay)
{
  SvlActor *by = svl_arena_new (&play->arena, SvlActor);

  *by = play->root;
  by->has_started = by->has_started && play->at_startup;
  by->bearer = is_overlay ? scene : by->bearer;
  if (!g_hash_table_contains (play->arrivals, scene))
    g_hash_table_insert (play->arrivals, scene, by);
}

static void
note_opener (SvlFlowDoor *door, const SvlCallFrame *frame)
{
  door->opener = frame->self && frame->self->home ? frame->self : NULL;
  for (guint i = 0; i < SVL_MAX_OPENERS && door->opener && frame && frame->self == door->opener &&
                    frame->method->name;
       i++) {
    door->opened_in[i] = frame->method;
    frame = frame->caller;
  }
}

static void
add_door (SvlCallFrame *frame, const SvlTerm *scene, SvlMove move)
{
  SvlPlay *play = frame->play;
  SvlFlowDoor door = { *scene, move, play->at_startup, play->level_forks > 0 && !scene->rank };

  if (!scene->origin) {
    door.target.origin = frame->method->file;
    door.target.line = frame->line;
  }

  /* Only the place's own code makes it a host. */
  if (move == SVL_MOVE_HOST && !(frame->self && frame->self->home == play->place->file))
    door.move = SVL_MOVE_SWAP;

  note_opener (&door, frame);
  if (move == SVL_MOVE_OVERLAY)
    svl_play_arrive (play, scene->file, TRUE);
  if (!(play->at_startup && play->root.has_started))
    g_array_append_val (play->place->doors, door);
}

void
svl_enter (SvlCallFrame *frame, const SvlTerm *targets, SvlMove move)
{
  SvlPlay *play = frame->play;
  const SvlTerm *scenes = svl_find_scenes (frame, targets);
  guint rank = choose_rank (scenes, play->place->file);
  gboolean takes_any = move == SVL_MOVE_CHANGE && follows_levels (play, scenes);
  gboolean stays = inherits_itself (scenes, play->place->file);

  note_outcome (frame, targets, scenes);
  for (const SvlTerm *scene = scenes; scene; scene = scene->next) {
    SvlMove own = move == SVL_MOVE_OVERLAY ? svl_judge_added_scene (frame, scene) : move;

    svl_flow_set_seen (play->flow, (SvlSite){ scene->origin, scene->line }, scene->file);
    if (own != SVL_MOVE_OVERLAY)
      g_hash_table_add (play->entered, scene->file);
    if (scene->file != play->place->file && (!scene->rank || scene->rank == rank || takes_any) &&
        !(stays && scene->flags & SVL_TERM_INHERITED))
      add_door (frame, scene, own);
  }
}

const SvlTerm *
svl_load (SvlCallFrame *frame, const SvlTerm *paths)
{
  SvlPlay *play = frame->play;
  const SvlTerm *value = NULL;

  for (const SvlTerm *path = paths; path; path = path->next) {
    const SvlTerm *files = path->kind == SVL_TERM_TEXT ? find_named_files (frame, path, FALSE)
                                                       : NULL;
    const SvlScript *script = files ? svl_flow_find_script (play->flow, files->file) : NULL;

    if (files && !svl_flow_is_scene (play->flow, files->file) && !(path->flags & SVL_TERM_WEAK))
      g_hash_table_insert (play->loaded, files->file, play->root.bearer);

    if (script && script->main)
      value =
        svl_value_add (&play->arena, value, (SvlTerm){ SVL_TERM_CLASS, .class = script->main });
    else
      value = files ? svl_value_join (&play->arena, value, files)
                    : svl_value_add (&play->arena, value, *path);
  }
  return value;
}
