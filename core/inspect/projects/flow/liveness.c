/* Which fields code may read, going by names alone. This sees further than a play does, since it
 * needs no object for a call, and so tells data that is left over from a door that was missed. */

#include "inspect/projects/flow/flow-private.h"

typedef struct {
  SvlFlow *flow;
  GHashTable *by_name; /* The methods of that name that are not known to be live yet. */
  GPtrArray *pending;
  const SvlCodeMember *method;
} Walk;

static gboolean
is_parameter (const SvlCodeMember *method, const char *name)
{
  for (const SvlExpr *parameter = method->parameters; parameter; parameter = parameter->next)
    if (parameter->name == name)
      return TRUE;
  return FALSE;
}

static gboolean
visit (const SvlExpr *expr, gpointer data)
{
  Walk *walk = data;
  g_autoptr (GPtrArray) members = NULL;
  gconstpointer used = expr->name;

  if (expr->kind == SVL_EXPR_NAME && !is_parameter (walk->method, expr->name))
    used = svl_class_find_member (walk->method->owner, expr->name);
  else if (expr->kind != SVL_EXPR_MEMBER && expr->kind != SVL_EXPR_TEXT)
    return FALSE;

  g_hash_table_add (walk->flow->used, (gpointer) used);
  if (g_hash_table_steal_extended (walk->by_name, expr->name, NULL, (gpointer *) &members))
    g_ptr_array_extend (walk->pending, members, NULL, NULL);
  return FALSE;
}

static void
add_member (Walk *walk, SvlCodeMember *member)
{
  GPtrArray *namesakes = g_hash_table_lookup (walk->by_name, member->name);

  if (!namesakes)
    g_hash_table_insert (walk->by_name, (char *) member->name, namesakes = g_ptr_array_new ());
  g_ptr_array_add (namesakes, member->getter ? member->getter : member);
}

static void
add_pending (gpointer method, gpointer value, gpointer pending)
{
  g_ptr_array_add (pending, method);
}

static void
find_used (SvlFlow *flow)
{
  g_autoptr (GHashTable) by_name =
    g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
  g_autoptr (GPtrArray) pending = g_ptr_array_new ();
  Walk walk = { flow, by_name, pending };

  for (guint i = 0; i < flow->program->classes->len; i++) {
    const SvlClass *class = flow->program->classes->pdata[i];

    for (guint k = 0; k < class->members->len; k++)
      add_member (&walk, class->members->pdata[k]);
  }

  g_hash_table_add (flow->used, NULL);
  g_hash_table_foreach (flow->has_run, add_pending, pending);
  while (pending->len > 0) {
    walk.method = g_ptr_array_steal_index_fast (pending, pending->len - 1);
    svl_expr_search (walk.method->body, visit, &walk);
  }
}

gboolean
svl_flow_may_read (SvlFlow *flow, const SvlCodeMember *field)
{
  if (g_hash_table_size (flow->used) == 0)
    find_used (flow);
  return g_hash_table_contains (flow->used, field) ||
         g_hash_table_contains (flow->used, field->name);
}
