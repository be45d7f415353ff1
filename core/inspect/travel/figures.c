#include "inspect/travel/explain.h"

#include <glib/gi18n-lib.h>

#include "base/units.h"

static void
clear_figure (gpointer data)
{
  SvlFigure *figure = data;

  g_free (figure->value);
  g_free (figure->detail);
}

/* Takes @value and @detail. */
static void
add (GArray *figures, const char *name, char *value, char *detail, gboolean is_alarming)
{
  SvlFigure figure = { name, value, detail, is_alarming };

  g_array_append_val (figures, figure);
}

static void
add_peak (GArray *figures, const SvlTravelTally *total)
{
  guint over = total->steps_over_budget;
  char *detail = over == 0
                   ? g_strdup (_ ("within the budget"))
                   : g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "over the budget in %u step",
                                                   "over the budget in %u steps", over),
                                      over);

  add (figures, _ ("Peak"), svl_format_budget (total->peak_bytes), detail, over > 0);
}

static void
add_preloading (GArray *figures, const SvlTravelTally *total)
{
  g_autofree char *wasted = g_format_size (total->wasted_bytes);
  g_autofree char *stutter = svl_format_duration (total->worst_stutter_ms);

  add (figures, _ ("Preloaded"), g_format_size (total->preloaded_bytes),
       g_strdup_printf (_ ("%s evicted unvisited"), wasted), FALSE);
  add (figures, _ ("Stutters"), svl_format_count (total->stutters),
       total->stutters > 0 ? g_strdup_printf (_ ("up to %s in one frame"), stutter)
                           : g_strdup (_ ("no long step is known")),
       total->stutters > 0);
}

GArray *
svl_run_list_figures (const SvlRun *run)
{
  const SvlTravelTally *total = &run->total;
  GArray *figures = g_array_new (FALSE, FALSE, sizeof (SvlFigure));
  g_autofree char *longest = svl_format_duration (total->longest_wait_ms);

  g_array_set_clear_func (figures, clear_figure);
  add (figures, _ ("Hits"), svl_format_count (total->visits - total->misses),
       g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "of %u visit", "of %u visits", total->visits),
                        total->visits),
       FALSE);
  add (figures, _ ("Loaded"), g_format_size (total->loaded_bytes),
       g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "in %u miss", "in %u misses", total->misses),
                        total->misses),
       FALSE);
  add (figures, _ ("Waiting"), svl_format_duration (total->wait_ms),
       g_strdup_printf (_ ("up to %s at once"), longest), FALSE);
  add_peak (figures, total);
  add (figures, _ ("Evictions"), svl_format_count (total->evictions),
       g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u soon wanted again",
                                     "%u soon wanted again", total->early_evictions),
                        total->early_evictions),
       FALSE);
  if (run->options.preload)
    add_preloading (figures, total);
  return figures;
}
