/* Interned values. Equal texts get the same small number, so that the rest of the analysis
 * compares and looks up numbers. */

#pragma once

#include "inspect/references/infer/shape.h"
#include "inspect/references/references.h"

typedef struct {
  const char *data; /* Followed by a NUL. */
  guint16 length;
  guint8 shape;
  guint8 is_repeated;  /* It was interned more than once. */
  guint32 declaration; /* The first of those that have it as an id, or SVL_NO_INDEX. */
  guint32 visit;       /* See svl_keys_visit(). */
} SvlKey;

/* The hash is here so that a search need not fetch the keys that it passes. */
typedef struct {
  guint32 key; /* Its index plus one, or 0. */
  guint32 hash;
} SvlKeySlot;

typedef struct {
  GArray *keys;
  SvlKeySlot *slots;
  guint32 n_slots;
  guint32 n_hashed;
  guint32 *of_number; /* A slot's `key` for the smaller plain numbers, which are not hashed. */
  guint32 visit;
  GStringChunk *texts;
} SvlKeys;

#define SVL_MAX_KEY_LENGTH G_MAXUINT16

void svl_keys_init (SvlKeys *keys);
void svl_keys_clear (SvlKeys *keys);

/* @text is no longer than SVL_MAX_KEY_LENGTH. */
guint32 svl_keys_intern (SvlKeys *keys, SvlText text, SvlValueShape shape);

/* The same where svl_read_plain_number() has read @text as @number. */
guint32 svl_keys_intern_number (SvlKeys *keys, SvlText text, guint32 number);

/* SVL_NO_INDEX if @text was never interned. */
guint32 svl_keys_find (const SvlKeys *keys, SvlText text);

/* Lasts until the next key is interned. */
static inline SvlKey *
svl_keys_get (const SvlKeys *keys, guint32 index)
{
  return &g_array_index (keys->keys, SvlKey, index);
}

static inline SvlText
svl_key_get_text (const SvlKey *key)
{
  return (SvlText){ key->data, key->length };
}

/* Starts a walk, in which svl_keys_visit() is TRUE once for each key. */
static inline void
svl_keys_begin_walk (SvlKeys *keys)
{
  keys->visit++;
}

static inline gboolean
svl_keys_visit (SvlKeys *keys, guint32 index)
{
  SvlKey *key = svl_keys_get (keys, index);
  gboolean is_first = key->visit != keys->visit;

  key->visit = keys->visit;
  return is_first;
}
