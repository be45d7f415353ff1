/* What an expression or a field may be: an immutable list of possibilities, in an arena. NULL is
 * the list of none. Each possibility remembers the line that it was written on. */

#pragma once

#include "inspect/projects/code/program.h"

/* In a text, these stand for a part that is not known. */
#define SVL_ANY_PART "\1"
#define SVL_COUNTED_PART "\2"

typedef struct _SvlClosure SvlClosure;
typedef struct _SvlFlowField SvlFlowField;
typedef struct _SvlSceneObject SvlSceneObject;
typedef struct _SvlTerm SvlTerm;

typedef enum {
  SVL_TERM_ANY,
  SVL_TERM_ENGINE,  /* Something of the engine's, whose last name is @text. */
  SVL_TERM_COUNTER, /* A number that goes up by one from level to level, in the field @text or NULL.
                     */
  SVL_TERM_EACH,    /* A number that takes every value, as a loop's or a cursor's does. */
  SVL_TERM_TEXT,    /* @text. In data, @file is the scene that it names. */
  SVL_TERM_NUMBER,  /* @number, and @text if it is an enum's. */
  SVL_TERM_FILE,    /* A reference to @file. */
  SVL_TERM_INSTANCE, /* What is made of the scene @file. */
  SVL_TERM_OBJECT,   /* @object */
  SVL_TERM_LINK,     /* The object @id among those of the file @origin. */
  SVL_TERM_CLASS,    /* @class */
  SVL_TERM_TABLE,    /* @fields, whose hash is @number. @text is its type or its items', or NULL. */
  SVL_TERM_CLOSURE,  /* @closure, whose hash is @number. */
} SvlTermKind;

typedef enum {
  /* These pass to whatever is worked out from it. */
  SVL_TERM_WEAK = 1 << 0,      /* It is a guess, such as one of a list. */
  SVL_TERM_UNSURE = 1 << 1,    /* Code may change it, so no condition is decided by it. */
  SVL_TERM_PASSED = 1 << 2,    /* It came as an argument. */
  SVL_TERM_INHERITED = 1 << 3, /* An earlier place stored it. */
  SVL_TERM_COMPUTED = 1 << 4,  /* It was put together. */
  SVL_TERM_MATCHED = 1 << 5,   /* It fits a name of which a part is not known. */
  SVL_TERM_TRAITS = (1 << 6) - 1,

  SVL_TERM_LOOSE = 1 << 6,   /* Its text only may mean @file. */
  SVL_TERM_PARTIAL = 1 << 7, /* Its fields change those of another table, and keep the rest. */
} SvlTermFlags;

struct _SvlTerm {
  guint8 kind;
  guint8 flags;
  int number;
  guint rank; /* Its place, from 1, in a list that a counter steps through. Otherwise 0. */
  guint line;
  SvlProjectFile *origin;
  const char *text;
  union {
    guint64 id;
    SvlProjectFile *file;
    SvlSceneObject *object;
    SvlClass *class;
    SvlFlowField *fields;
    const SvlClosure *closure;
  };
  const SvlTerm *next;
};

/* An item of a table has a @key, an @index, both (an enum's member), or if it is not known neither.
 */
struct _SvlFlowField {
  const char *key;
  int index; /* -1 if it has none. */
  const SvlTerm *value;
  SvlFlowField *next;
};

struct _SvlClosure {
  const SvlCodeMember *method;
  SvlSceneObject *self;
  SvlFlowField *locals; /* What a lambda sees around it. */
  SvlFlowField *bound;  /* Arguments that follow the caller's. */
};

extern const SvlTerm svl_any_term;
#define SVL_ANY (&svl_any_term)

/* @value with @term among it. A list that has grown very long takes no more. */
const SvlTerm *svl_value_add (SvlArena *arena, const SvlTerm *value, SvlTerm term);
const SvlTerm *svl_value_join (SvlArena *arena, const SvlTerm *value, const SvlTerm *more);

/* The same, but what is added has the traits and the rank of @source, which it was got from. */
const SvlTerm *svl_value_join_from (SvlArena *arena,
                                    const SvlTerm *value,
                                    const SvlTerm *more,
                                    const SvlTerm *source);

const SvlTerm *svl_value_mark (SvlArena *arena, const SvlTerm *value, SvlTermFlags flags);
const SvlTerm *svl_value_find (const SvlTerm *value, SvlTermKind kind);
guint64 svl_value_hash (const SvlTerm *value, guint64 seed);

/* A term of another @kind that keeps the traits, the rank and the line of @source. */
SvlTerm svl_term_derive (const SvlTerm *source, SvlTermKind kind);

SvlTerm svl_term_of_table (SvlFlowField *fields);
SvlTerm svl_term_of_closure (SvlArena *arena, SvlClosure closure);

/* Puts a field at @end, and returns where the next one goes. */
SvlFlowField **svl_fields_append (SvlArena *arena,
                                  SvlFlowField **end,
                                  const char *key,
                                  int index,
                                  const SvlTerm *value);
SvlFlowField *svl_fields_find (SvlFlowField *fields, const char *key);

/* The value under @key, which need not be one of the program's names. NULL if there is none. */
const SvlTerm *svl_fields_get (const SvlFlowField *fields, const char *key);

static inline guint64
svl_hash_mix (guint64 hash, guint64 more)
{
  hash = (hash ^ more) * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
  return hash ^ hash >> 29;
}
