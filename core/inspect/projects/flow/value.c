#include "inspect/projects/flow/value.h"

#define MAX_TERMS 400

const SvlTerm svl_any_term = { SVL_TERM_ANY };

/* Tables and closures are made anew each time, so their hashes stand for them. */
static guint64
get_identity (const SvlTerm *term)
{
  return term->kind == SVL_TERM_TABLE || term->kind == SVL_TERM_CLOSURE ? 0 : term->id;
}

static gboolean
are_alike (const SvlTerm *a, const SvlTerm *b)
{
  return a->kind == b->kind && a->text == b->text && a->number == b->number &&
         a->flags == b->flags && a->rank == b->rank && get_identity (a) == get_identity (b);
}

const SvlTerm *
svl_value_add (SvlArena *arena, const SvlTerm *value, SvlTerm term)
{
  guint count = 0;
  SvlTerm *added;

  if (term.kind == SVL_TERM_ANY)
    term = svl_any_term;
  for (const SvlTerm *present = value; present; present = present->next)
    if (++count == MAX_TERMS || are_alike (present, &term))
      return value;

  added = svl_arena_new (arena, SvlTerm);
  *added = term;
  added->next = value;
  return added;
}

const SvlTerm *
svl_value_join (SvlArena *arena, const SvlTerm *value, const SvlTerm *more)
{
  if (!value || value == more)
    return more;

  for (const SvlTerm *term = more; term; term = term->next)
    value = svl_value_add (arena, value, *term);
  return value;
}

const SvlTerm *
svl_value_join_from (SvlArena *arena,
                     const SvlTerm *value,
                     const SvlTerm *more,
                     const SvlTerm *source)
{
  if (!(source->flags & SVL_TERM_TRAITS) && !source->rank)
    return svl_value_join (arena, value, more);

  for (const SvlTerm *term = more; term; term = term->next) {
    SvlTerm marked = *term;

    marked.flags |= source->flags & SVL_TERM_TRAITS;
    marked.rank = term->rank ? term->rank : source->rank;
    value = svl_value_add (arena, value, marked);
  }
  return value;
}

const SvlTerm *
svl_value_mark (SvlArena *arena, const SvlTerm *value, SvlTermFlags flags)
{
  if (value == SVL_ANY)
    return value;
  return svl_value_join_from (arena, NULL, value, &(SvlTerm){ .flags = (guint8) flags });
}

const SvlTerm *
svl_value_find (const SvlTerm *value, SvlTermKind kind)
{
  while (value && value->kind != kind)
    value = value->next;
  return value;
}

guint64
svl_value_hash (const SvlTerm *value, guint64 seed)
{
  guint64 sum = 0;

  for (const SvlTerm *term = value; term; term = term->next) {
    guint64 hash = svl_hash_mix (1 + term->kind + 256u * term->flags, (guintptr) term->text);

    hash = svl_hash_mix (hash, (guint64) term->rank << 32 | (guint) term->number);
    sum += svl_hash_mix (hash, get_identity (term));
  }
  return svl_hash_mix (seed + 1, sum);
}

SvlTerm
svl_term_derive (const SvlTerm *source, SvlTermKind kind)
{
  return (SvlTerm){ (guint8) kind, source->flags & SVL_TERM_TRAITS, .rank = source->rank,
                    .line = source->line, .origin = source->origin };
}

static guint64
hash_fields (const SvlFlowField *field, guint64 hash)
{
  for (; field; field = field->next)
    hash = svl_value_hash (field->value, svl_hash_mix (hash, (guintptr) field->key));
  return hash;
}

SvlTerm
svl_term_of_table (SvlFlowField *fields)
{
  return (SvlTerm){ SVL_TERM_TABLE, .number = (int) (hash_fields (fields, 0) >> 33),
                    .fields = fields };
}

SvlTerm
svl_term_of_closure (SvlArena *arena, SvlClosure closure)
{
  SvlClosure *copy = svl_arena_new (arena, SvlClosure);
  guint64 hash =
    svl_hash_mix (svl_hash_mix (0, (guintptr) closure.method), (guintptr) closure.self);

  *copy = closure;
  hash = hash_fields (closure.bound, hash_fields (closure.locals, hash));
  return (SvlTerm){ SVL_TERM_CLOSURE, .number = (int) (hash >> 33), .closure = copy };
}

SvlFlowField **
svl_fields_append (SvlArena *arena,
                   SvlFlowField **end,
                   const char *key,
                   int index,
                   const SvlTerm *value)
{
  *end = svl_arena_new (arena, SvlFlowField);
  **end = (SvlFlowField){ key, index, value };
  return &(*end)->next;
}

SvlFlowField *
svl_fields_find (SvlFlowField *fields, const char *key)
{
  while (fields && fields->key != key)
    fields = fields->next;
  return fields;
}

const SvlTerm *
svl_fields_get (const SvlFlowField *fields, const char *key)
{
  while (fields && !(fields->key && *fields->key == *key && g_str_equal (fields->key, key)))
    fields = fields->next;
  return fields ? fields->value : NULL;
}
