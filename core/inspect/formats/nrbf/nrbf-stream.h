/* A stream as it is stored: a flat series of records. Each field of an object and each item of an
 * array is a slot, which holds a bare primitive or one more record. Most objects stand at the top
 * level, and the slots that use them hold their ids. A class is described by its first object. */

#pragma once

#include "document/names.h"
#include "inspect/formats/nrbf/nrbf-primitives.h"

#define SVL_NRBF_HEADER_LENGTH 17
#define SVL_NRBF_MOST_DIMENSIONS 32

typedef enum {
  SVL_NRBF_BARE, /* A primitive that is no record. A header has this byte. */
  SVL_NRBF_KNOWN_OBJECT,
  SVL_NRBF_UNTYPED_SYSTEM_OBJECT,
  SVL_NRBF_UNTYPED_OBJECT,
  SVL_NRBF_SYSTEM_OBJECT,
  SVL_NRBF_OBJECT,
  SVL_NRBF_STRING,
  SVL_NRBF_ARRAY,
  SVL_NRBF_BOXED,
  SVL_NRBF_REFERENCE,
  SVL_NRBF_NULL,
  SVL_NRBF_END,
  SVL_NRBF_LIBRARY,
  SVL_NRBF_FEW_NULLS,
  SVL_NRBF_MANY_NULLS,
  SVL_NRBF_PRIMITIVE_ARRAY,
  SVL_NRBF_OBJECT_ARRAY,
  SVL_NRBF_STRING_ARRAY,
} SvlNrbfRecordType;

typedef enum {
  SVL_NRBF_SLOT_PRIMITIVE,
  SVL_NRBF_SLOT_STRING,
  SVL_NRBF_SLOT_OBJECT,
  SVL_NRBF_SLOT_SYSTEM_CLASS,
  SVL_NRBF_SLOT_CLASS,
  SVL_NRBF_SLOT_OBJECT_ARRAY,
  SVL_NRBF_SLOT_STRING_ARRAY,
  SVL_NRBF_SLOT_PRIMITIVE_ARRAY,
} SvlNrbfSlotKind;

/* What a slot is declared to hold. */
typedef struct {
  SvlNrbfSlotKind kind;
  SvlNrbfPrimitive primitive; /* Of itself, or of its items. */
  guint32 library;
  SvlText class_name;
} SvlNrbfSlot;

/* What a field is to its collection. From the count on they are primitives. */
typedef enum {
  SVL_NRBF_ROLE_UNUSED,
  SVL_NRBF_ROLE_ITEMS,
  SVL_NRBF_ROLE_KEYS,
  SVL_NRBF_ROLE_COMPARER,
  SVL_NRBF_ROLE_COUNT,
  SVL_NRBF_ROLE_HEAD,
  SVL_NRBF_ROLE_TAIL,
  SVL_NRBF_ROLE_VERSION,
  SVL_NRBF_ROLE_BUCKETS,
  SVL_NRBF_ROLE_GROW_FACTOR,
  SVL_NRBF_ROLE_LOAD_FACTOR,
  SVL_NRBF_N_ROLES,
} SvlNrbfRole;

typedef struct _SvlNrbfCollectionKind SvlNrbfCollectionKind;

typedef struct {
  SvlText stored_name;
  char *name;
  SvlName name_id; /* In the tree, once it is needed there. */
  SvlNrbfSlot slot;
  SvlNrbfRole role;
} SvlNrbfField;

typedef struct {
  const char *first;   /* The record that describes it. */
  guint32 id;          /* Of that record. */
  SvlText description; /* From its name to its library. */
  SvlText stored_name;
  char *name;
  gboolean is_system;
  guint32 library;
  guint n_fields;
  SvlNrbfField *fields;
  guint32 bare_width; /* Of all its fields, if each is a primitive of fixed width; or else 0. */
  gboolean is_inline; /* As structs and enums are. */

  /* An enum, a boxed number or a Guid is shown as one value of this type. */
  SvlNrbfPrimitive scalar;

  const SvlNrbfCollectionKind *collection; /* NULL unless it is shown as its items. */
  int items_field;                         /* Of a collection. It is -1 in some that are empty. */
  SvlNrbfPrimitive bare_items;

  /* The tree builder's. */
  guint32 type_id;
  gint8 has_named_keys; /* 0 until it is known, and -1 for no. */
} SvlNrbfClass;

/* What has a positive id. The offsets are into the content. */
typedef struct {
  guint32 at;    /* 0 while it is not defined. */
  guint32 end;   /* Only of one at the top level. */
  guint32 owner; /* The slot where the tree shows it, or 0 for the first that is met. */
  guint32 span;  /* One past the index of that span, or 0. */
  guint8 n_uses; /* The references to it, counted up to 2. */
  guint8 is_string;
  guint8 is_flawed; /* A string that is no UTF-8. */
} SvlNrbfObject;

typedef struct _SvlNrbfStream SvlNrbfStream;

struct _SvlNrbfStream {
  SvlText content; /* It may hold several streams. */
  const char *start;
  const SvlNrbfStream *outer; /* The one that it was assembled for, whose ids it may use. */
  guint32 root;
  gint next_id; /* Atomic. Edits take their ids from it. */

  GArray *objects;            /* Of SvlNrbfObject, by id. */
  GHashTable *far;            /* Those whose ids are too high for that. */
  GArray *tops;               /* The ids of the records at the top level, in order. */
  GPtrArray *classes;         /* In order. */
  GHashTable *by_id;          /* The classes, by the id of the object that describes each. */
  SvlNrbfClass *at_hand[256]; /* Most of those, by the low bits of that id. */
  GHashTable *libraries;      /* By id, the start of each record. */

  /* An array that damage has cut short, and the items that it still has. */
  const char *torn;
  guint32 torn_count;
};

/* A record up to its slots. */
typedef struct {
  SvlNrbfRecordType type;
  const char *at;    /* Before any libraries that lead it. */
  const char *start; /* After them. */
  guint32 id;        /* Its own, or the one that it refers to. */
  guint32 count;     /* Of its fields, its items, or the nulls that it stands for. */
  SvlNrbfClass *class;
  SvlNrbfSlot item; /* Of an array. For a primitive, its type. */
  SvlText lengths;  /* Of an array: a word for each dimension. */
  SvlText value;    /* A string's text, or all the bytes of one primitive or of an array of them. */
  gboolean has_slots; /* They follow. */
} SvlNrbfRecord;

static inline SvlNrbfPrimitive
svl_nrbf_slot_get_bare (const SvlNrbfSlot *slot)
{
  return slot->kind == SVL_NRBF_SLOT_PRIMITIVE ? slot->primitive : 0;
}

static inline gboolean
svl_nrbf_record_is_null (const SvlNrbfRecord *record)
{
  return record->type == SVL_NRBF_NULL || record->type == SVL_NRBF_FEW_NULLS ||
         record->type == SVL_NRBF_MANY_NULLS;
}

static inline gboolean
svl_nrbf_record_is_array (const SvlNrbfRecord *record)
{
  return record->lengths.length > 0;
}

static inline gboolean
svl_nrbf_record_is_bytes (const SvlNrbfRecord *record)
{
  return record->lengths.length == 4 && svl_nrbf_slot_get_bare (&record->item) == SVL_NRBF_UINT8;
}

/* Whether it defines an id. */
static inline gboolean
svl_nrbf_record_is_object (const SvlNrbfRecord *record)
{
  return record->class || record->type == SVL_NRBF_STRING || svl_nrbf_record_is_array (record);
}

static inline SvlReader
svl_nrbf_stream_read_at (const SvlNrbfStream *stream, const char *at)
{
  return (SvlReader){ at, stream->content.data + stream->content.length };
}

/* nrbf-records.c */

void svl_nrbf_read_slot_type (SvlReader *in, guint kind, SvlNrbfSlot *slot);

/* The classes that it uses have to be known. */
gboolean svl_nrbf_read_record (const SvlNrbfStream *stream, SvlReader *in, SvlNrbfRecord *record);

SvlNrbfObject *svl_nrbf_find_far_object (const SvlNrbfStream **stream, guint32 id);

/* The object of @id, or NULL if it is not defined. It moves @stream to the one that has it. */
static inline SvlNrbfObject *
svl_nrbf_find_object (const SvlNrbfStream **stream, guint32 id)
{
  GArray *objects = (*stream)->objects;

  return G_LIKELY (id < objects->len && g_array_index (objects, SvlNrbfObject, id).at > 0)
           ? &g_array_index (objects, SvlNrbfObject, id)
           : svl_nrbf_find_far_object (stream, id);
}

/* Reads the record of an object, and returns a reader for its slots. */
SvlReader svl_nrbf_read_object (const SvlNrbfStream *stream,
                                const SvlNrbfObject *object,
                                SvlNrbfRecord *record);

/* The name of a library, or an empty text. */
SvlText svl_nrbf_find_library (const SvlNrbfStream *stream, guint32 id);

typedef struct {
  const SvlNrbfClass *class;
  guint32 id;
  guint32 next;
  guint32 count;
} SvlNrbfLevel;

/* Goes through one record and all that is written within it. */
typedef struct {
  const SvlNrbfStream *stream;
  SvlReader in;
  GArray *levels; /* Of SvlNrbfLevel. Those from `base` on are its own. */
  guint base;
  gboolean skips_bare; /* An object that has only bare fields is then one step. */
} SvlNrbfWalk;

/* NULL before its record, and after it. */
static inline SvlNrbfLevel *
svl_nrbf_walk_get_level (const SvlNrbfWalk *walk)
{
  return walk->levels->len > walk->base
           ? &g_array_index (walk->levels, SvlNrbfLevel, walk->levels->len - 1)
           : NULL;
}

/* The type of the next slot if that is bare, or else 0. */
static inline SvlNrbfPrimitive
svl_nrbf_walk_peek (const SvlNrbfWalk *walk)
{
  const SvlNrbfLevel *level = svl_nrbf_walk_get_level (walk);

  return level && level->class ? svl_nrbf_slot_get_bare (&level->class->fields[level->next].slot)
                               : 0;
}

/* Reads the next slot. The walk is over once `levels` is back at `base`. */
gboolean svl_nrbf_walk_next (SvlNrbfWalk *walk, SvlNrbfRecord *record);

/* nrbf-classes.c */

/* Without the wrapping of an automatic property, or the base class before an inherited field. */
char *svl_nrbf_dup_field_name (SvlText stored, gboolean keeps_base);

/* Reads the description in the record at @in. NULL on a failure. */
SvlNrbfClass *svl_nrbf_class_new (SvlReader *in);
void svl_nrbf_class_free (SvlNrbfClass *class);

/* nrbf-scan.c */

/* Learns a stream's classes and where its objects are. */
typedef struct {
  SvlNrbfStream *stream;
  SvlNrbfWalk walk;
  guint32 n_missing;    /* The ids that are used and not yet defined. */
  const char *reached;  /* The end of the last whole slot. */
  gboolean lacks_types; /* The failure is a class whose fields have none. */

  /* Whether the record at the top level is sure to be shown. One whose first use an edit has
   * removed may only be reached through what it uses. */
  gboolean may_own;
} SvlNrbfScan;

gboolean svl_nrbf_starts_stream (SvlText bytes);

/* The caller takes `stream`, even from a scan that fails. */
void svl_nrbf_scan_init (SvlNrbfScan *scan,
                         SvlText content,
                         const char *start,
                         const SvlNrbfStream *outer);
void svl_nrbf_scan_clear (SvlNrbfScan *scan);

/* Returns FALSE at the end, or on a failure of the walk's reader. */
gboolean svl_nrbf_scan_step (SvlNrbfScan *scan);

void svl_nrbf_stream_free (SvlNrbfStream *stream);
