#pragma once

#include <stddef.h>
#include <stdint.h>

/* libFuzzer's entry point. It returns 0, and finds a fault by crashing. */
int LLVMFuzzerTestOneInput (const uint8_t *data, size_t size);
