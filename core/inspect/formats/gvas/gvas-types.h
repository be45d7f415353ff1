/* The types of Unreal's properties. A type is known by its name, such as "Map<Name, int32>", which
 * is what people see and type, and from which all else about it follows. */

#pragma once

#include "inspect/formats/numbers.h"

typedef enum {
  SVL_GVAS_NUMBER,
  SVL_GVAS_BOOL,
  SVL_GVAS_STRING,
  SVL_GVAS_GUID,
  SVL_GVAS_TEXT,    /* One without a history. The others are records. */
  SVL_GVAS_BYTES,   /* After their count. */
  SVL_GVAS_OPAQUE,  /* All of a payload. */
  SVL_GVAS_OPTIONS, /* Bytes whose first word says whether more follow. */

  /* No value is of these. What is read says which type they stand for. */
  SVL_GVAS_REAL,
  SVL_GVAS_ARGUMENT,
  SVL_GVAS_UNKNOWN,

  SVL_GVAS_PROPERTIES, /* Tagged members, up to the name None. */
  SVL_GVAS_RECORD,     /* Fixed fields, without tags. */
  SVL_GVAS_LIST,       /* A count and items. */
  SVL_GVAS_MAP,        /* A count and values, each after a key that can be its name. */
} SvlGvasKind;

typedef enum {
  SVL_GVAS_LISTS_REMOVED = 1 << 0, /* It starts with the keys that it lacks of its default. */
  SVL_GVAS_SIZED = 1 << 1,         /* It starts with its size. */
  SVL_GVAS_SOFT_PATH = 1 << 2,     /* Its first field came with UE 5.1. */
  SVL_GVAS_NARROW = 1 << 3,        /* An argument whose integers have 32 bits in UE4. */
  SVL_GVAS_AT_MOST_ONE = 1 << 4,
} SvlGvasTraits;

typedef struct _SvlGvasType SvlGvasType;

typedef struct {
  SvlText name;
  SvlGvasType *type;
  SvlName name_id; /* The parser's, once it has needed it. */
} SvlGvasField;

struct _SvlGvasType {
  guint32 id;
  const char *name;
  SvlGvasKind kind;
  SvlGvasTraits traits;
  SvlNumberType number;
  int history; /* Of a record that is a Text, or else -1. */

  /* Itself, unless it is only a name with a note after it. All else is then this one's. */
  SvlGvasType *plain;

  SvlText property; /* As a tag spells it before "Property". Empty if no tag can have it. */
  SvlText detail;   /* The name of its struct or enum. */
  SvlText stored;   /* From the first tag that had it: a type tree, or an old struct's GUID. */

  SvlGvasType *key;   /* Of a map, also where that is a list of entries. */
  SvlGvasType *value; /* Of the same. */
  SvlGvasType *item;  /* What its children are, or what an opaque value is declared as. */
  SvlGvasType *array; /* The Array of it, once that was asked for. */
  SvlGvasField *fields;
  guint n_fields;
};

typedef struct {
  SvlNames *names;
  GPtrArray *list; /* By the id of the name. */
} SvlGvasTypes;

void svl_gvas_types_init (SvlGvasTypes *types);
void svl_gvas_types_clear (SvlGvasTypes *types);

/* A name that means nothing else is that of a struct of tagged members. */
SvlGvasType *svl_gvas_types_get (SvlGvasTypes *types, const char *name);

/* @head<@first>, or @head<@first, @second> unless that is NULL. */
SvlGvasType *svl_gvas_types_compose (SvlGvasTypes *types,
                                     SvlText head,
                                     const char *first,
                                     const char *second);

/* A note says what the head of a value has beyond the usual, so that its source loses nothing. */
#define SVL_GVAS_NOTE_FLAGS ", flags "     /* Those of a Text follow, as a number. */
#define SVL_GVAS_NOTE_REMOVED ", removed " /* The keys with their count follow, as bytes. */

SvlGvasType *svl_gvas_types_add_note (SvlGvasTypes *types, SvlGvasType *plain, const char *note);

/* The type in a @name that may have a note. @note gets that, or an empty string. */
SvlGvasType *svl_gvas_types_split_note (SvlGvasTypes *types, const char *name, const char **note);

/* What a tag means by @property and, for a struct or an enum, by @detail, which may be empty. */
SvlGvasType *svl_gvas_types_get_declared (SvlGvasTypes *types, SvlText property, SvlText detail);

/* NULL if that history is not known. */
SvlGvasType *svl_gvas_types_get_text (SvlGvasTypes *types, guint history);

/* The types of the arguments of a Text, by the byte before each. NULL if there is no such byte. */
SvlGvasType *svl_gvas_types_get_argument (SvlGvasTypes *types, guint code, gboolean is_narrow);

/* The ways to read a payload that is @declared, from the likeliest at 0. NULL after the last. */
SvlGvasType *svl_gvas_types_get_reading (SvlGvasTypes *types, SvlGvasType *declared, guint index);

static inline gboolean
svl_gvas_type_is (const SvlGvasType *type, const char *property)
{
  return svl_text_is (type->property, property);
}

static inline gboolean
svl_gvas_type_is_text (const SvlGvasType *type)
{
  return type->kind == SVL_GVAS_TEXT || type->history >= 0;
}

static inline SvlNodeKind
svl_gvas_type_get_node_kind (const SvlGvasType *type)
{
  if (type->kind >= SVL_GVAS_PROPERTIES)
    return type->kind == SVL_GVAS_LIST ? SVL_NODE_ARRAY : SVL_NODE_OBJECT;
  if (type->kind == SVL_GVAS_BOOL)
    return SVL_NODE_BOOLEAN;
  return type->kind == SVL_GVAS_NUMBER ? SVL_NODE_NUMBER : SVL_NODE_STRING;
}

static inline gboolean
svl_gvas_type_holds_bytes (const SvlGvasType *type)
{
  return type->kind >= SVL_GVAS_BYTES && type->kind <= SVL_GVAS_OPTIONS;
}
