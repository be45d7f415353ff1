/* The samples that ship with the program. */

#pragma once

#include <glib.h>

typedef struct {
  const char *name; /* Of a file or folder in data/samples. */
  const char *icon;
  const char *title; /* This and the next are still to be translated. */
  const char *description;
} SvlShippedSample;

/* Ends with a NULL name. */
extern const SvlShippedSample svl_samples[];

char *svl_sample_dup_path (const char *name);
gboolean svl_is_sample (const char *path);
