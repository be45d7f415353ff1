#include "base/units.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "base/error.h"
#include "base/text.h"

/* Sums of a thousand such amounts still fit in 64 bits, and each is exact as a double. */
#define LARGEST_AMOUNT 9e15

typedef struct {
  const char *name;
  double factor;
} Unit;

static const Unit size_units[] = {
  { "B", 1 },         { "kB", 1e3 },      { "MB", 1e6 },      { "GB", 1e9 },
  { "KiB", 1 << 10 }, { "MiB", 1 << 20 }, { "GiB", 1 << 30 }, { NULL },
};

static const Unit time_units[] = {
  { "us", 1e-3 }, { "µs", 1e-3 }, { "ms", 1 }, { "s", 1e3 }, { "min", 6e4 }, { NULL },
};

static gboolean
parse_amount (const char *text, const Unit *units, double bare_unit, double *amount)
{
  g_autofree char *stripped = g_strstrip (g_strdup (text));
  SvlText digits = { stripped, strspn (stripped, "0123456789.eE+-") };
  const char *name = g_strchug (stripped + digits.length);
  double factor = *name ? 0 : bare_unit;

  for (const Unit *unit = units; unit->name; unit++)
    if (g_ascii_strcasecmp (name, unit->name) == 0)
      factor = unit->factor;

  if (factor <= 0 || !svl_text_to_double (digits, amount))
    return FALSE;

  *amount *= factor;
  return *amount >= 0 && *amount <= LARGEST_AMOUNT;
}

gboolean
svl_parse_size (const char *text, guint64 bare_unit, guint64 *bytes, GError **error)
{
  double amount;

  if (!parse_amount (text, size_units, (double) bare_unit, &amount))
    return svl_fail (error, SVL_ERROR_MALFORMED,
                     _ ("“%s” is not a size; write one like 350MB or 1.5GiB"), text);

  *bytes = (guint64) llround (amount);
  return TRUE;
}

gboolean
svl_parse_duration (const char *text, double bare_unit, double *ms, GError **error)
{
  if (!parse_amount (text, time_units, bare_unit, ms))
    return svl_fail (error, SVL_ERROR_MALFORMED,
                     _ ("“%s” is not a time; write one like 4ms or 1.8s"), text);
  return TRUE;
}

char *
svl_format_duration (double ms)
{
  if (ms >= 1000)
    /* Translators: a time in seconds. */
    return g_strdup_printf (_ ("%.1f s"), ms / 1000);

  /* Translators: a time in milliseconds. */
  return g_strdup_printf (_ ("%.*f ms"), ms >= 100 ? 0 : ms >= 1 ? 1 : 2, ms);
}

char *
svl_format_count (guint64 count)
{
  return g_strdup_printf ("%'" G_GUINT64_FORMAT, count);
}

static char *
format_change (gint64 change, char *(*format) (guint64 amount))
{
  g_autofree char *amount = format ((guint64) ABS (change));

  return g_strconcat (change > 0 ? "+" : change < 0 ? "−" : "", amount, NULL);
}

char *
svl_format_size_change (gint64 bytes)
{
  return format_change (bytes, g_format_size);
}

char *
svl_format_count_change (gint64 count)
{
  return format_change (count, svl_format_count);
}
