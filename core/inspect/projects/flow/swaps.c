/* Many games change scene by adding the new one and freeing the old. A spawner adds and frees too,
 * so what tells them apart is what is freed, and the words that the code uses. */

#include "inspect/projects/flow/flow-private.h"

/* What a method does, with the methods of its class that it calls. */
typedef enum {
  HABITS_KNOWN = 1 << 0,
  FREES = 1 << 1,
  FREES_ITSELF = 1 << 2,
  FREES_PLACE = 1 << 3, /* Something with a name such as current_level. */
  FREES_CURRENT_SCENE = 1 << 4,
  UNLOADS = 1 << 5,
  REPLACES = 1 << 6, /* It frees what a variable holds, and assigns to that. */
  TRAVELS = 1 << 7,
  READS_NAME = 1 << 8,
} Habits;

typedef struct {
  const SvlClass *class; /* Whose methods are looked into, or NULL. */
  Habits habits;
  const SvlExpr *body; /* Of the method. */
} Survey;

typedef struct {
  const char *name;
  Habits habits;
} Variable;

static Habits
judge_freed (const SvlExpr *freed)
{
  Habits habits = FREES;

  if (!freed ||
      (freed->kind == SVL_EXPR_NAME && svl_name_is_among (freed->name, " self this owner ")))
    return FREES | FREES_ITSELF;

  for (; freed; freed = freed->a) {
    if (freed->kind == SVL_EXPR_MEMBER &&
        svl_name_is_among (freed->name, " currentscene getcurrentscene ") &&
        svl_expr_get_name (freed->a) &&
        svl_name_is_among (svl_expr_get_name (freed->a), " gettree tree "))
      habits |= FREES_CURRENT_SCENE;
    if (freed->name && svl_name_is_among (freed->name, " getparent getowner "))
      habits |= FREES_ITSELF;
    if (freed->name && svl_has_word (freed->name, SVL_PLACE_WORDS))
      habits |= FREES_PLACE;
    if (freed->kind == SVL_EXPR_CALL && freed->b && freed->b->kind == SVL_EXPR_TEXT &&
        svl_has_word (freed->b->name, SVL_PLACE_WORDS))
      habits |= FREES_PLACE;
  }
  return habits;
}

static gboolean
survey_assignment (const SvlExpr *expr, gpointer data)
{
  Variable *variable = data;

  if (expr->kind == SVL_EXPR_DECLARE && expr->name == variable->name && expr->a)
    variable->habits |= judge_freed (expr->a) & (FREES_PLACE | FREES_CURRENT_SCENE);
  else if (expr->kind == SVL_EXPR_ASSIGN && svl_expr_get_name (expr->a) == variable->name &&
           expr->b && expr->b->kind != SVL_EXPR_NULL)
    variable->habits |=
      REPLACES |
      (svl_has_word (variable->name, "screen area zone location floor game") ? FREES_PLACE : 0);
  return FALSE;
}

/* A variable is judged by what the method puts into it, too. */
static Habits
survey_freed (const Survey *survey, const SvlExpr *freed)
{
  Variable variable = { freed && freed->kind == SVL_EXPR_NAME ? freed->name : NULL };

  if (variable.name)
    svl_expr_search (survey->body, survey_assignment, &variable);
  return variable.habits | judge_freed (freed);
}

static gboolean
survey_call (const SvlExpr *expr, gpointer data)
{
  Survey *survey = data;
  const char *name = expr->kind == SVL_EXPR_CALL ? svl_expr_get_name (expr) : NULL;
  const SvlExpr *argument = expr->b;
  const SvlCodeMember *callee;

  if (name && argument && argument->kind == SVL_EXPR_TEXT &&
      svl_name_is_among (name, " calldeferred ")) {
    name = argument->name;
    argument = argument->next;
  }
  if (expr->kind == SVL_EXPR_NAME
        ? svl_name_is_among (expr->name, " name ")
        : expr->kind == SVL_EXPR_MEMBER && g_str_equal (expr->name, "name") &&
            g_strcmp0 (svl_expr_get_name (expr->a), "self") == 0)
    survey->habits |= READS_NAME;
  if (!name)
    return FALSE;

  if (svl_name_is_among (name, " free queuefree "))
    survey->habits |= survey_freed (survey, expr->a->kind == SVL_EXPR_MEMBER ? expr->a->a : NULL);
  else if (svl_name_is_among (name, " removechild ") && argument)
    survey->habits |= survey_freed (survey, argument) | (judge_freed (expr->a->a) & FREES_PLACE);
  else if (svl_name_is_among (name, " unloadcurrentscene "))
    survey->habits |= FREES_CURRENT_SCENE;
  else if (svl_name_is_among (name, " unloadscene unloadsceneasync unloadlevel setactivescene "))
    survey->habits |= UNLOADS;
  else if (svl_has_word (name, SVL_TRAVEL_WORDS) && svl_has_word (name, SVL_PLACE_WORDS " menu"))
    survey->habits |= TRAVELS;

  if ((callee = svl_class_find_member (survey->class, name))) {
    Survey inner = { .body = callee->body };

    svl_expr_search (callee->body, survey_call, &inner);
    survey->habits |= inner.habits;
  }
  return FALSE;
}

static Habits
get_habits (SvlFlow *flow, const SvlCodeMember *method)
{
  Survey survey = { method->owner, GPOINTER_TO_UINT (g_hash_table_lookup (flow->habits, method)),
                    method->body };

  if (!survey.habits) {
    survey.habits = HABITS_KNOWN;
    svl_expr_search (method->body, survey_call, &survey);
    g_hash_table_insert (flow->habits, (gpointer) method, GUINT_TO_POINTER (survey.habits));
  }
  return survey.habits;
}

gboolean
svl_method_may_travel (SvlFlow *flow, const SvlCodeMember *method)
{
  return (get_habits (flow, method) & TRAVELS) != 0;
}

static Habits
get_class_habits (SvlFlow *flow, const SvlClass *class)
{
  Habits habits = GPOINTER_TO_UINT (g_hash_table_lookup (flow->habits, class));

  if (class && !habits) {
    habits = HABITS_KNOWN;
    for (guint i = 0; i < class->members->len; i++)
      habits |= get_habits (flow, class->members->pdata[i]);
    g_hash_table_insert (flow->habits, (gpointer) class, GUINT_TO_POINTER (habits));
  }
  return habits;
}

gboolean
svl_class_goes_by_name (SvlFlow *flow, const SvlClass *class)
{
  Habits habits = 0;

  for (; class; class = class->base)
    habits |= get_class_habits (flow, class);
  return habits & TRAVELS && habits & READS_NAME;
}

static gboolean
is_named_for_travel (const SvlCodeMember *method)
{
  return method->name && svl_has_word (method->name, SVL_TRAVEL_WORDS) &&
         svl_has_word (method->name, SVL_PLACE_WORDS);
}

/* By the last word of its name but for a number, or by its folder: level_2, not level_button. */
static gboolean
looks_like_place (const SvlProjectFile *file)
{
  static const char *const pattern =
    "(^|/)(levels|maps|rooms|stages|worlds)/[^/]*$|"
    "(level|map|room|stage|world|menu|title|game|main|screen)[-_ 0-9]*\\.[a-z]+$";

  return g_regex_match_simple (pattern, file->id, G_REGEX_CASELESS, 0);
}

static gboolean
is_numbered_level (const SvlProjectFile *file)
{
  return g_regex_match_simple ("(^|/)(level|stage)[-_ ]?[0-9][^/]*$", file->id, G_REGEX_CASELESS,
                               0);
}

SvlMove
svl_judge_added_child (const SvlFlowCall *call, const SvlTerm *child)
{
  const SvlCallFrame *frame = call->frame;
  SvlFlow *flow = frame->play->flow;
  const char *parent = svl_expr_get_name (call->receiver_expr);
  gboolean is_beside = svl_name_is_among (call->name, " addsibling ") ||
                       (parent && svl_name_is_among (parent, " root getroot getparent "));
  Habits habits = get_habits (flow, frame->method);
  gboolean is_named = is_named_for_travel (frame->method);

  if (frame->loops > 0 || g_ptr_array_find (flow->global_files, child->file, NULL))
    return SVL_MOVE_NONE;

  /* One method may free the old scene, and leave it to another to add the new. */
  if (frame->caller->method->owner == frame->method->owner && child->flags & SVL_TERM_PASSED) {
    habits |= get_habits (flow, frame->caller->method) & ~(guint) FREES_ITSELF;
    is_named |= is_named_for_travel (frame->caller->method);
  }
  if (is_named && !(habits & FREES))
    habits |= get_class_habits (flow, frame->method->owner) & (FREES_PLACE | FREES_CURRENT_SCENE);

  if (habits & FREES_CURRENT_SCENE)
    return SVL_MOVE_CHANGE;
  if (habits & FREES_ITSELF && !(habits & FREES_PLACE))
    return is_beside && (is_named || looks_like_place (child->file)) ? SVL_MOVE_SWAP
                                                                     : SVL_MOVE_NONE;
  if ((habits & FREES_PLACE && (is_named || habits & REPLACES || child->flags & SVL_TERM_PASSED)) ||
      (habits & REPLACES && is_beside && (is_named || child->flags & SVL_TERM_PASSED)) ||
      (habits & FREES && is_named &&
       (child->rank || child->flags & (SVL_TERM_PASSED | SVL_TERM_MATCHED))) ||
      ((habits & FREES_PLACE || is_named) && looks_like_place (child->file) &&
       !svl_has_word (child->file->id, "pause")) ||
      (frame->caller->loops == 0 && is_numbered_level (child->file)))
    return is_beside ? SVL_MOVE_SWAP : SVL_MOVE_HOST;
  return SVL_MOVE_NONE;
}

SvlMove
svl_judge_added_scene (SvlCallFrame *frame, const SvlTerm *scene)
{
  SvlPlay *play = frame->play;
  const SvlFlowPlace *start = play->flow->places->pdata[0];
  gboolean is_data = scene->origin && scene->origin->role != SVL_FILE_CODE;
  gboolean replaces;

  /* What code loads and unloads by name is a panel. What data has it do so for is an area. */
  if (g_hash_table_contains (play->unloaded, scene->file))
    replaces = is_data &&
               !svl_has_word (scene->file->id, "menu ui hud pause loading options settings");
  else if (scene->flags & (SVL_TERM_PASSED | SVL_TERM_UNSURE | SVL_TERM_WEAK))
    replaces = (get_class_habits (play->flow, frame->method->owner) & UNLOADS) != 0;
  else
    replaces = (get_habits (play->flow, frame->method) & UNLOADS) != 0;

  if (!replaces)
    return SVL_MOVE_OVERLAY;
  return play->place == start && !g_hash_table_contains (play->flow->unloaded, start->file)
           ? SVL_MOVE_HOST
           : SVL_MOVE_SWAP;
}
