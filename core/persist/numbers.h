/* Arrays of numbers that are stored as one block, little-endian, in a tape or in a binary save. */

#pragma once

#include "persist/entry.h"

/* Gives @entry the numbers in @bytes as its children. */
void svl_entry_set_numbers (SvlEntry *entry, SvlType type, SvlText bytes);

/* The block of an entry for which svl_entry_is_packed(). */
SvlText svl_entry_get_numbers (const SvlEntry *array, SvlType *type);
