/* Open addressing by hand, because every node of a save comes through here, and GHashTable would
 * need each name copied out and terminated just to look it up. */

#include "document/names.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#define FIRST_SLOTS 64

typedef struct {
  const char *data;
  guint32 length;
  guint32 hash;
} Entry;

struct _SvlNames {
  GStringChunk *storage;
  Entry *entries; /* By id, with room for half as many as there are slots. */
  guint32 n_entries;
  SvlName *slots;
  guint32 mask;
};

SvlNames *
svl_names_new (void)
{
  SvlNames *names = g_new (SvlNames, 1);

  *names = (SvlNames){ g_string_chunk_new (1024), g_new (Entry, FIRST_SLOTS / 2), 1,
                       g_new0 (SvlName, FIRST_SLOTS), FIRST_SLOTS - 1 };
  names->entries[SVL_NO_NAME] = (Entry){ "" };
  return names;
}

void
svl_names_free (SvlNames *names)
{
  g_string_chunk_free (names->storage);
  g_free (names->entries);
  g_free (names->slots);
  g_free (names);
}

static inline guint32
hash_name (SvlText name)
{
  return (guint32) XXH3_64bits (name.data, name.length);
}

/* The slot that holds @name, or else the empty one where it belongs. */
static inline SvlName *
find_slot (const SvlNames *names, SvlText name, guint32 hash)
{
  for (guint32 i = hash;; i++) {
    SvlName *slot = &names->slots[i & names->mask];
    const Entry *entry = &names->entries[*slot];

    if (*slot == SVL_NO_NAME ||
        (entry->hash == hash && svl_text_equal ((SvlText){ entry->data, entry->length }, name)))
      return slot;
  }
}

static void
grow (SvlNames *names)
{
  guint32 n_slots = (names->mask + 1) * 2;

  g_free (names->slots);
  names->slots = g_new0 (SvlName, n_slots);
  names->mask = n_slots - 1;
  names->entries = g_renew (Entry, names->entries, n_slots / 2);

  for (SvlName id = 1; id < names->n_entries; id++)
    *find_slot (names, svl_names_get (names, id), names->entries[id].hash) = id;
}

SvlName
svl_names_intern (SvlNames *names, SvlText name)
{
  guint32 hash = hash_name (name);
  SvlName *slot = find_slot (names, name, hash);
  SvlName id = *slot;

  if (G_LIKELY (id != SVL_NO_NAME))
    return id;

  id = *slot = names->n_entries++;
  names->entries[id] =
    (Entry){ g_string_chunk_insert_len (names->storage, name.data, (gssize) name.length),
             (guint32) name.length, hash };
  if (names->n_entries > names->mask / 2)
    grow (names);
  return id;
}

SvlName
svl_names_find (const SvlNames *names, SvlText name)
{
  return *find_slot (names, name, hash_name (name));
}

SvlText
svl_names_get (const SvlNames *names, SvlName name)
{
  return (SvlText){ names->entries[name].data, names->entries[name].length };
}

guint32
svl_names_get_limit (const SvlNames *names)
{
  return names->n_entries;
}
