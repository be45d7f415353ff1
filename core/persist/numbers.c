#include "persist/numbers.h"

#include "formats/binary/value.h"

#define START(entry) ((entry)->state[0].pointer)
#define END(entry) ((entry)->state[1].pointer)
#define NEXT(entry) ((entry)->state[2].pointer)
#define TYPE(entry) ((entry)->state[3].size)

SvlText
svl_entry_get_numbers (const SvlEntry *array, SvlType *type)
{
  *type = (SvlType) TYPE (array);
  return svl_text_between (START (array), END (array));
}

static gboolean
next (SvlEntry *array, SvlEntry *number)
{
  SvlType type = (SvlType) TYPE (array);

  if (NEXT (array) == END (array))
    return FALSE;

  number->backend = NULL;
  number->kind = SVL_NODE_NUMBER;
  number->name = svl_text ("");
  number->value = svl_wire_get_number (NEXT (array), type);
  NEXT (array) = (const char *) NEXT (array) + svl_type_get_size (type);
  return TRUE;
}

static gboolean
find (SvlEntry *array, const char *key, SvlEntry *child)
{
  return FALSE;
}

static guint64
get_size (const SvlEntry *array)
{
  return svl_text_between (START (array), END (array)).length;
}

static gsize
read_numbers (const SvlEntry *array, SvlType type, gpointer numbers, gsize capacity)
{
  SvlType stored;
  SvlText bytes = svl_entry_get_numbers (array, &stored);
  gsize stored_size = svl_type_get_size (stored);
  gsize size = svl_type_get_size (type);
  gsize count = bytes.length / stored_size;
  gsize n_read = MIN (count, capacity);

  if (stored == type && n_read > 0) {
    svl_wire_swap_numbers (memcpy (numbers, bytes.data, n_read * size), type, n_read);
    return count;
  }

  for (gsize i = 0; i < n_read; i++) {
    SvlScalar value = svl_wire_get_number (bytes.data + i * stored_size, stored);

    if (!svl_scalar_to_type (&value, type, (char *) numbers + i * size))
      memset ((char *) numbers + i * size, 0, size);
  }
  return count;
}

void
svl_entry_set_numbers (SvlEntry *entry, SvlType type, SvlText bytes)
{
  static const SvlBackend backend = { next, find, get_size, read_numbers };

  entry->backend = &backend;
  START (entry) = NEXT (entry) = bytes.data;
  END (entry) = bytes.data + bytes.length;
  TYPE (entry) = type;
}
