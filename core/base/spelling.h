/* Finds the name that a person probably meant. */

#pragma once

#include <glib.h>

/* Start from `{ typed }`, and consider each name that exists. All strings are borrowed. */
typedef struct {
  const char *typed;
  const char *likely; /* NULL while none is close. */
  guint distance;
} SvlSpelling;

void svl_spelling_consider (SvlSpelling *spelling, const char *name);

/* Fails with SVL_ERROR_NOT_FOUND and this message, followed by the likely name if there is one. */
gboolean svl_spelling_fail (const SvlSpelling *spelling, GError **error, const char *format, ...)
  G_GNUC_PRINTF (3, 4);

/* Sets @index to the place of @word, in any letter case, among @choices, which end in NULL. The
 * error lists them. */
gboolean svl_parse_choice (const char *word,
                           const char *const *choices,
                           guint *index,
                           GError **error);
