/* Most of a game's code has no bearing on its doors, and need not be played in every place.
 *
 * Going by names alone, a member has an *effect* if it mentions one of the engine's calls that
 * matter or a member with an effect, or if it assigns to a name that is needed. A name is *needed*
 * if its value is used by a member that has an effect or is needed. What is neither is idle. */

#include "inspect/projects/flow/flow-private.h"

typedef struct {
  const SvlCodeMember *member;
  GPtrArray *uses; /* The Name of each value that it uses. */
  gboolean has_effect;
  gboolean is_needed;
} Unit;

/* The lists are of Unit. */
typedef struct {
  GPtrArray *members;
  GPtrArray *mentioners;
  GPtrArray *assigners;
  gboolean has_effect;
  gboolean is_needed;
} Name;

typedef struct {
  SvlFlow *flow;
  GHashTable *names;
  GPtrArray *effects; /* The units and… */
  GPtrArray *needs;   /* …the names whose consequences are still to be drawn. */

  /* Of the unit being read. */
  Unit *unit;
  GHashTable *dropped; /* The callees whose results are not used. */
  GHashTable *locals;
} Analysis;

static void
free_name (gpointer data)
{
  Name *name = data;

  g_ptr_array_unref (name->members);
  g_ptr_array_unref (name->mentioners);
  g_ptr_array_unref (name->assigners);
  g_free (name);
}

static void
free_unit (gpointer unit)
{
  g_ptr_array_unref (((Unit *) unit)->uses);
  g_free (unit);
}

static gboolean
is_among (const SvlBuiltin *builtin, const SvlBuiltin *table)
{
  while (table->names && table != builtin)
    table++;
  return table->names != NULL;
}

static gboolean
matters_to_engine (SvlFlow *flow, const char *text)
{
  const SvlBuiltin *builtin = svl_flow_find_builtin (flow, text);

  if (!builtin)
    return g_str_has_prefix (text, "res://") || g_str_has_prefix (text, "uid://") ||
           (svl_has_word (text, SVL_TRAVEL_WORDS) && svl_has_word (text, SVL_CHANGE_WORDS));
  return (is_among (builtin, svl_scene_builtins) && g_ascii_strncasecmp (text, "get", 3) != 0) ||
         is_among (builtin, svl_signal_builtins) ||
         svl_name_is_among (text, " set setdeferred setint setstring ");
}

static Name *
get_name (Analysis *analysis, const char *text)
{
  Name *name = g_hash_table_lookup (analysis->names, text);

  if (!name) {
    name = g_new (Name, 1);
    *name = (Name){ g_ptr_array_new (), g_ptr_array_new (), g_ptr_array_new (),
                    matters_to_engine (analysis->flow, text) };
    g_hash_table_insert (analysis->names, (char *) text, name);
  }
  return name;
}

static void
note_effect (Analysis *analysis, Unit *unit)
{
  if (!unit->has_effect)
    g_ptr_array_add (analysis->effects, unit);
  unit->has_effect = TRUE;
}

static void
note_assignment (Analysis *analysis, const SvlExpr *target)
{
  const char *text = svl_expr_get_name (target);

  if (text && svl_name_is_among (text, " currentscene "))
    note_effect (analysis, analysis->unit);
  else if (text)
    g_ptr_array_add (get_name (analysis, text)->assigners, analysis->unit);
}

/* What a variable holds may be any method at all. */
static void
note_call (Analysis *analysis, const SvlExpr *callee)
{
  if (callee->kind == SVL_EXPR_MEMBER && svl_name_is_among (callee->name, SVL_APPENDING_NAMES))
    note_assignment (analysis, callee->a);
  else if ((callee->kind != SVL_EXPR_NAME && callee->kind != SVL_EXPR_MEMBER) ||
           g_hash_table_contains (analysis->flow->program->fields, callee->name) ||
           (callee->kind == SVL_EXPR_NAME &&
            (g_hash_table_contains (analysis->locals, callee->name) ||
             g_str_equal (callee->name, "super"))))
    note_effect (analysis, analysis->unit);
}

static gboolean
visit (const SvlExpr *expr, gpointer data)
{
  Analysis *analysis = data;
  const char *text = expr->kind == SVL_EXPR_NEW ? expr->type : expr->name;
  Name *name;

  if (expr->kind == SVL_EXPR_BLOCK || expr->kind == SVL_EXPR_LOOP) {
    for (const SvlExpr *statement = expr->a; statement; statement = statement->next)
      if (statement->kind == SVL_EXPR_CALL)
        g_hash_table_add (analysis->dropped, statement->a);
  } else if (expr->kind == SVL_EXPR_DECLARE) {
    g_hash_table_add (analysis->locals, (char *) text);
  } else if (expr->kind == SVL_EXPR_ASSIGN) {
    note_assignment (analysis, expr->a);
  } else if (expr->kind == SVL_EXPR_CALL) {
    note_call (analysis, expr->a);
  } else if (text) {
    name = get_name (analysis, text);
    g_ptr_array_add (name->mentioners, analysis->unit);
    if (!g_hash_table_contains (analysis->dropped, expr))
      g_ptr_array_add (analysis->unit->uses, name);
    if (name->has_effect)
      note_effect (analysis, analysis->unit);
  }
  return FALSE;
}

static Unit *
read_unit (Analysis *analysis, const SvlCodeMember *member)
{
  const SvlCodeMember *parts[] = { member, member->getter, member->setter };

  analysis->unit = g_new (Unit, 1);
  *analysis->unit = (Unit){ member, g_ptr_array_new () };
  g_ptr_array_add (get_name (analysis, member->name)->members, analysis->unit);
  g_hash_table_remove_all (analysis->dropped);
  g_hash_table_remove_all (analysis->locals);

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++) {
    if (parts[i] && parts[i]->parameters)
      svl_expr_search (parts[i]->parameters, visit, analysis);
    if (parts[i] && parts[i]->body)
      svl_expr_search (parts[i]->body, visit, analysis);
  }
  return analysis->unit;
}

static void
need_uses (Analysis *analysis, Unit *unit)
{
  for (guint i = 0; !unit->is_needed && i < unit->uses->len; i++) {
    Name *name = unit->uses->pdata[i];

    if (!name->is_needed)
      g_ptr_array_add (analysis->needs, name);
    name->is_needed = TRUE;
  }
  unit->is_needed = TRUE;
}

static void
spread_effect (Analysis *analysis, Unit *unit)
{
  Name *name = get_name (analysis, unit->member->name);

  need_uses (analysis, unit);
  for (guint i = 0; !name->has_effect && i < name->mentioners->len; i++)
    note_effect (analysis, name->mentioners->pdata[i]);
  name->has_effect = TRUE;
}

static void
spread_need (Analysis *analysis, const Name *name)
{
  for (guint i = 0; i < name->members->len; i++)
    need_uses (analysis, name->members->pdata[i]);
  for (guint i = 0; i < name->assigners->len; i++)
    note_effect (analysis, name->assigners->pdata[i]);
}

void
svl_flow_find_idle (SvlFlow *flow)
{
  g_autoptr (GHashTable) names = g_hash_table_new_full (NULL, NULL, NULL, free_name);
  g_autoptr (GHashTable) dropped = g_hash_table_new (NULL, NULL),
                         locals = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) effects = g_ptr_array_new (), needs = g_ptr_array_new ();
  g_autoptr (GPtrArray) units = g_ptr_array_new_with_free_func (free_unit);
  Analysis analysis = { flow, names, effects, needs, .dropped = dropped, .locals = locals };

  for (guint i = 0; i < flow->program->classes->len; i++) {
    const SvlClass *class = flow->program->classes->pdata[i];

    for (guint k = 0; k < class->members->len; k++)
      g_ptr_array_add (units, read_unit (&analysis, class->members->pdata[k]));
  }

  while (effects->len > 0 || needs->len > 0) {
    if (effects->len > 0)
      spread_effect (&analysis, g_ptr_array_steal_index (effects, effects->len - 1));
    else
      spread_need (&analysis, g_ptr_array_steal_index (needs, needs->len - 1));
  }

  for (guint i = 0; i < units->len; i++) {
    const Unit *unit = units->pdata[i];

    if (!unit->is_needed && unit->member->kind == SVL_CODE_METHOD)
      g_hash_table_add (flow->idle, (gpointer) unit->member);
  }
}
