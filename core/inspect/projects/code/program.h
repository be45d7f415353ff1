/* A game's scripts, as one kind of tree for GDScript and C#.
 *
 * It keeps what is needed to follow a value from where it is written to where it is used. What is
 * not understood becomes SVL_EXPR_UNKNOWN, and the rest of the script is still read. Every string
 * is one of the program's names, so strings are compared as pointers. */

#pragma once

#include "base/arena.h"
#include "inspect/projects/code/tokens.h"
#include "inspect/projects/project.h"

typedef struct _SvlClass SvlClass;
typedef struct _SvlExpr SvlExpr;
typedef struct _SvlCodeMember SvlCodeMember;

typedef enum {
  SVL_EXPR_UNKNOWN, /* Some value, after the list @a has run. */
  SVL_EXPR_NULL,
  SVL_EXPR_TEXT,    /* @name */
  SVL_EXPR_NUMBER,  /* @number, and @name if it is an enum's. True is 1. */
  SVL_EXPR_NAME,    /* @name */
  SVL_EXPR_MEMBER,  /* @a.@name */
  SVL_EXPR_INDEX,   /* @a[@b] */
  SVL_EXPR_CALL,    /* @a<@name, …, @type>(the list @b) */
  SVL_EXPR_NEW,     /* new @type(the list @b) { the table @a } */
  SVL_EXPR_TABLE,   /* The list @a, of values or pairs. */
  SVL_EXPR_PAIR,    /* @a: @b */
  SVL_EXPR_BINARY,  /* @a @number @b, with an SvlOperator. */
  SVL_EXPR_CAST,    /* (@type) @a */
  SVL_EXPR_ITEM,    /* Each item of @a. */
  SVL_EXPR_LAMBDA,  /* @lambda */
  SVL_EXPR_ASSIGN,  /* @a = @b, or with SVL_OPERATOR_ADD in @number @a += @b. */
  SVL_EXPR_DECLARE, /* @type @name = @a */
  SVL_EXPR_CHOICE,  /* if @a then @b else @c */
  SVL_EXPR_BLOCK,   /* The list @a. */
  SVL_EXPR_LOOP,    /* The list @a, any number of times. */
  SVL_EXPR_RETURN,  /* @a */
} SvlExprKind;

typedef enum {
  SVL_OPERATOR_OTHER,
  SVL_OPERATOR_ADD,
  SVL_OPERATOR_SUBTRACT,
  SVL_OPERATOR_REMAINDER,
  SVL_OPERATOR_EQUAL,
  SVL_OPERATOR_UNEQUAL,
  SVL_OPERATOR_LESS,
  SVL_OPERATOR_AT_MOST,
  SVL_OPERATOR_GREATER,
  SVL_OPERATOR_AT_LEAST,
  SVL_OPERATOR_AND,
  SVL_OPERATOR_OR,
  SVL_OPERATOR_EITHER, /* ?? */
} SvlOperator;

/* Any of its parts may be NULL. */
struct _SvlExpr {
  SvlExprKind kind;
  guint line;
  int number;
  const char *name;
  const char *type;
  SvlExpr *a;
  SvlExpr *b;
  union {
    SvlExpr *c;
    SvlCodeMember *lambda;
  };
  SvlExpr *next; /* In a list. */
};

typedef enum {
  SVL_CODE_FIELD, /* Also a constant, a property or a signal. */
  SVL_CODE_METHOD,
} SvlCodeMemberKind;

struct _SvlCodeMember {
  SvlCodeMemberKind kind;
  gboolean is_static;
  gboolean is_override;
  gboolean is_exposed; /* An attribute has a package call it, as with [YarnCommand]. */
  gboolean is_starter; /* The engine calls it once, before the first scene. */
  const char *name;
  const char *type; /* Of a field, or of its items. NULL if it is not given. */
  SvlClass *owner;
  SvlProjectFile *file;
  SvlExpr *parameters; /* A list of declarations. */
  SvlExpr *body;       /* For a field, its first value. */
  SvlCodeMember *getter;
  SvlCodeMember *setter;
  SvlCodeMember *overload; /* The next of the same name. */
};

struct _SvlClass {
  const char *name;      /* NULL if it has none. */
  const char *base_name; /* NULL if it extends nothing, or a path. */
  const char *base_path;
  SvlClass *base;
  SvlClass *outer;
  SvlProjectFile *file;
  gboolean is_enum;
  GHashTable *by_name;
  GPtrArray *members; /* In their order. */
};

typedef struct {
  SvlClass *main;       /* What an object with this script is, or NULL. */
  GPtrArray *preloads;  /* The paths that it preloads or extends. */
  GPtrArray *loads;     /* The paths that it spells out in load(). */
  GHashTable *mentions; /* Its names that start with a capital. */
} SvlScript;

typedef struct {
  SvlArena arena;
  SvlNames *names;
  GPtrArray *classes;
  GPtrArray *scripts;
  GHashTable *classes_by_name;
  GHashTable *fields;     /* The name of every field of any class. */
  GHashTable *assigned;   /* The names that something assigns to… */
  GHashTable *counted;    /* …and of those, the ones that it adds 1 to… */
  GHashTable *lowered;    /* …and takes from. */
  GHashTable *heirs;      /* The C# classes that name each base or interface. */
  GHashTable *extensions; /* C#'s extension methods, by name. */
  GPtrArray *starters;    /* The classes with such a method. */
} SvlProgram;

SvlProgram *svl_program_new (void);
void svl_program_free (SvlProgram *program);

/* Adds @code, which starts on @first_line of @file. */
SvlScript *svl_program_read (SvlProgram *program,
                             SvlProjectFile *file,
                             SvlLanguage language,
                             SvlText code,
                             guint first_line);

/* Gives each class from the @first on the base that it names. */
void svl_program_link (SvlProgram *program, guint first);

/* The class that @name means within @scope, or NULL. Both may be NULL. */
SvlClass *svl_program_find_class (const SvlProgram *program,
                                  const SvlClass *scope,
                                  const char *name);

/* These look in the bases too. @class may be NULL. */
SvlCodeMember *svl_class_find_member (const SvlClass *class, const char *name);
gboolean svl_class_is_a (const SvlClass *class, const SvlClass *base);

/* Whether it can only be a part of a scene or an asset. */
gboolean svl_class_is_component (const SvlClass *class);

/* Does nothing if that would make a circle. */
void svl_class_set_base (SvlClass *class, SvlClass *base);

/* Whether @test holds for @expr or anything within it or, in its list, after it. */
typedef gboolean (*SvlExprTest) (const SvlExpr *expr, gpointer data);
gboolean svl_expr_search (const SvlExpr *expr, SvlExprTest test, gpointer data);

/* The last name in a name, a member, an index or a call. Otherwise NULL. */
const char *svl_expr_get_name (const SvlExpr *expr);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SvlProgram, svl_program_free)
