#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/text.h"

/* libFuzzer's entry point. It returns 0, and finds a fault by crashing. */
int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);

/* The input as text. libFuzzer may pass NULL for an empty one. */
static inline SvlText
fuzz_text (const uint8_t *data, size_t size)
{
  return (SvlText){ size > 0 ? (const char *) data : "", size };
}
