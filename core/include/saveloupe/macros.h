#pragma once

#include <glib.h>

/**
 * SVL_API:
 *
 * Marks a function that the shared library exports. Every other symbol is hidden.
 */
#if defined(__GNUC__)
#define SVL_API __attribute__ ((visibility ("default")))
#else
#define SVL_API
#endif
