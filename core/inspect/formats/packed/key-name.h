#pragma once

#include "inspect/formats/packed/packed.h"

/* Appends the name for a member whose key has just been parsed at @key. */
SvlPackedKey svl_packed_name_key (SvlPlace key, GString *out);
