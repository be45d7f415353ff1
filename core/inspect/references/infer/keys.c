#include "inspect/references/infer/keys.h"

#include <xxhash.h>

#define FIRST_SLOTS 1024
#define N_UNHASHED_NUMBERS (1U << 20)

void
svl_keys_init (SvlKeys *keys)
{
  *keys = (SvlKeys){
    .keys = g_array_new (FALSE, FALSE, sizeof (SvlKey)),
    .slots = g_new0 (SvlKeySlot, FIRST_SLOTS),
    .n_slots = FIRST_SLOTS,
    .of_number = g_new0 (guint32, N_UNHASHED_NUMBERS),
    .texts = g_string_chunk_new (64 * 1024),
  };
}

void
svl_keys_clear (SvlKeys *keys)
{
  g_array_unref (keys->keys);
  g_free (keys->slots);
  g_free (keys->of_number);
  g_string_chunk_free (keys->texts);
}

static guint32
hash_text (SvlText text)
{
  return (guint32) XXH3_64bits (text.data, text.length);
}

/* The slot that holds @text, or else the empty one where it belongs. */
static SvlKeySlot *
find_slot (const SvlKeys *keys, SvlText text, guint32 hash)
{
  for (guint32 i = hash;; i++) {
    SvlKeySlot *slot = &keys->slots[i & (keys->n_slots - 1)];

    if (!slot->key ||
        (slot->hash == hash &&
         svl_text_equal (svl_key_get_text (svl_keys_get (keys, slot->key - 1)), text)))
      return slot;
  }
}

static void
grow (SvlKeys *keys)
{
  g_autofree SvlKeySlot *old = keys->slots;
  guint32 n_old = keys->n_slots;

  keys->n_slots *= 4;
  keys->slots = g_new0 (SvlKeySlot, keys->n_slots);
  for (const SvlKeySlot *slot = old; slot < old + n_old; slot++) {
    guint32 i = slot->hash;

    if (!slot->key)
      continue;
    while (keys->slots[i & (keys->n_slots - 1)].key)
      i++;
    keys->slots[i & (keys->n_slots - 1)] = *slot;
  }
}

static guint32
fill_slot (SvlKeys *keys, guint32 *slot, SvlText text, SvlValueShape shape)
{
  if (*slot) {
    svl_keys_get (keys, *slot - 1)->is_repeated = TRUE;
  } else {
    SvlKey key = {
      .data = g_string_chunk_insert_len (keys->texts, text.data, (gssize) text.length),
      .length = (guint16) text.length,
      .shape = (guint8) shape,
      .declaration = SVL_NO_INDEX,
    };

    *slot = g_array_append_val (keys->keys, key)->len;
  }
  return *slot - 1;
}

static guint32
intern_hashed (SvlKeys *keys, SvlText text, SvlValueShape shape)
{
  guint32 hash = hash_text (text);
  SvlKeySlot *slot = find_slot (keys, text, hash);
  gboolean is_new = slot->key == 0;
  guint32 index = fill_slot (keys, &slot->key, text, shape);

  slot->hash = hash;
  if (is_new && ++keys->n_hashed > keys->n_slots / 2)
    grow (keys);
  return index;
}

guint32
svl_keys_intern_number (SvlKeys *keys, SvlText text, guint32 number)
{
  return number < N_UNHASHED_NUMBERS
           ? fill_slot (keys, &keys->of_number[number], text, SVL_SHAPE_NUMBER)
           : intern_hashed (keys, text, SVL_SHAPE_NUMBER);
}

guint32
svl_keys_intern (SvlKeys *keys, SvlText text, SvlValueShape shape)
{
  guint32 number;

  return svl_read_plain_number (text, &number) ? svl_keys_intern_number (keys, text, number)
                                               : intern_hashed (keys, text, shape);
}

guint32
svl_keys_find (const SvlKeys *keys, SvlText text)
{
  guint32 number;
  guint32 slot = svl_read_plain_number (text, &number) && number < N_UNHASHED_NUMBERS
                   ? keys->of_number[number]
                   : find_slot (keys, text, hash_text (text))->key;

  return slot ? slot - 1 : SVL_NO_INDEX;
}
