#pragma once

#include <glib.h>

/* Reads a size such as "1.5 GB" or "64KiB", in any letter case. B, kB, MB and GB count in
 * thousands, and KiB, MiB and GiB in 1,024s. A bare number is in units of @bare_unit bytes. */
gboolean svl_parse_size (const char *text, guint64 bare_unit, guint64 *bytes, GError **error);

/* Reads a time such as "4ms" or "1.8 s", in us, ms, s or min. A bare number is in units of
 * @bare_unit milliseconds. */
gboolean svl_parse_duration (const char *text, double bare_unit, double *ms, GError **error);

/* A time for a person to read, in the locale and in a unit that suits it. */
char *svl_format_duration (double ms);

/* A count for a person to read, with the locale's thousands separator. */
char *svl_format_count (guint64 count);

/* A change for a person to read, with its sign. */
char *svl_format_size_change (gint64 bytes);
char *svl_format_count_change (gint64 count);
