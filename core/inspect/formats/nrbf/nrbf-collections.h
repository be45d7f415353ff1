/* The classes of .NET that are shown as their items. Each keeps those in an array. A table keeps
 * its keys in a second one, where a dictionary has pairs. */

#pragma once

#include "inspect/formats/nrbf/nrbf-stream.h"

typedef enum {
  SVL_NRBF_IS_INHERITED = 1 << 0, /* Its fields tell it, so a game's subclass counts too. */
  SVL_NRBF_HAS_PAIRS = 1 << 1,
  SVL_NRBF_IS_TABLE = 1 << 2,
  SVL_NRBF_IS_UNIQUE = 1 << 3, /* It does not load if it has an item or a key twice. */
  SVL_NRBF_IS_SORTED = 1 << 4, /* The game trusts the order of its keys. */
} SvlNrbfTraits;

#define SVL_NRBF_MOST_COLLECTION_FIELDS 8

typedef struct {
  const char *name;
  SvlNrbfRole role;
  gboolean is_optional;
} SvlNrbfKnownField;

struct _SvlNrbfCollectionKind {
  const char *name; /* Without arguments. */
  const SvlNrbfKnownField *fields;
  SvlNrbfTraits traits;
  const char *comparer; /* The generic class that a new one can have for that, or NULL. */
};

/* What an object of such a class holds. */
typedef struct {
  const char *end;                      /* Of its own record. */
  const char *fields[SVL_NRBF_N_ROLES]; /* Where each is, or NULL. */
  SvlNrbfObject *array;                 /* NULL if it has no array of its own. */
  SvlNrbfObject *keys;                  /* Only in a table that has an array. */
  const char *key_type;                 /* Only in a table. */
  gboolean is_lost;                     /* Damage has taken its array or its comparer. */
  guint32 count;
  guint32 head; /* Where the items of a queue start. They go on from the start of the array. */
} SvlNrbfCollection;

static inline gboolean
svl_nrbf_class_has (const SvlNrbfClass *class, SvlNrbfTraits trait)
{
  return class && class->collection && (class->collection->traits & trait);
}

/* Whether it is a table whose name does not give the type of its keys. The tree then adds that of
 * the keys that it has, as in System.Collections.Hashtable<string>. */
static inline gboolean
svl_nrbf_kind_is_untyped_table (const SvlNrbfCollectionKind *kind)
{
  return kind && (kind->traits & SVL_NRBF_IS_TABLE) && g_str_has_prefix (kind->name, "System.");
}

/* The primitive that a field with @role is, or 0. */
SvlNrbfPrimitive svl_nrbf_role_get_bare (SvlNrbfRole role);

/* By the name of a type, or NULL. */
const SvlNrbfCollectionKind *svl_nrbf_find_collection_kind (const char *name);

/* Sets `collection` and the roles of the fields, if it is one. */
void svl_nrbf_recognise_collection (SvlNrbfClass *class);

/* @in is at the slots of an object of @class. FALSE if it cannot be shown as its items. */
gboolean svl_nrbf_read_collection (const SvlNrbfStream *stream,
                                   const SvlNrbfClass *class,
                                   SvlReader in,
                                   SvlNrbfCollection *collection);

/* Reads a slot into @key. FALSE unless it is a string, a primitive or an enum. */
gboolean svl_nrbf_take_key (const SvlNrbfStream *stream,
                            SvlReader *in,
                            SvlNrbfPrimitive bare,
                            SvlNrbfRecord *key);
void svl_nrbf_append_key (const SvlNrbfRecord *key, GString *out);

/* The type of the items of a collection called @name, or NULL. @class may be NULL. */
char *svl_nrbf_dup_item_type (const char *name, const SvlNrbfClass *class);

/* The first argument of @name, or NULL. */
char *svl_nrbf_dup_key_type (const char *name);
