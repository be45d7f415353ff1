#include "inspect/travel/explain.h"

#include <glib/gi18n-lib.h>

#include "base/units.h"

#define GIGABYTE ((guint64) 1000 * 1000 * 1000)

char *
svl_format_budget (guint64 bytes)
{
  /* Translators: a size in gigabytes, with a no-break space. */
  return bytes >= GIGABYTE && bytes < 100 * GIGABYTE
           ? g_strdup_printf (_ ("%.2f\u00A0GB"), (double) bytes / GIGABYTE)
           : g_format_size (bytes);
}

const char *
svl_get_policy_label (guint policy)
{
  static const char *const labels[SVL_N_POLICIES] = {
    N_ ("Least Recent"),  N_ ("Oldest Load"),   N_ ("Fewest Visits"), N_ ("Visits by Size"),
    N_ ("Fading Visits"), N_ ("Door Forecast"), N_ ("Foresight"),
  };

  return _ (labels[policy]);
}

const char *
svl_get_order_label (guint order)
{
  static const char *const labels[] = { N_ ("Keep Current"), N_ ("Evict First"),
                                        N_ ("Load First") };

  return _ (labels[order]);
}

const char *
svl_describe_order (guint order)
{
  static const char *const phrases[] = {
    N_ ("Makes room before a load, but keeps the scene being left"),
    N_ ("Makes room before a load, even with the scene being left"),
    N_ ("Evicts only after a switch"),
  };

  return _ (phrases[order]);
}

const char *
svl_describe_policy (guint policy)
{
  static const char *const phrases[SVL_N_POLICIES] = {
    N_ ("Evicts the scene that was visited longest ago"),
    N_ ("Evicts the scene that was loaded first"),
    N_ ("Evicts the scene with the fewest visits since it was loaded"),
    N_ ("Evicts the scene with the fewest recent visits for its size"),
    N_ ("Evicts the scene with the fewest visits so far, where old ones fade"),
    N_ ("Evicts the scene that is least likely to be entered soon"),
    N_ ("Evicts the scene whose next visit is furthest away, which no game can know"),
  };

  return _ (phrases[policy]);
}

const char *
svl_describe_role (SvlSceneRole role)
{
  static const char *const words[] = {
    N_ ("Current"),   N_ ("Pinned"), N_ ("Preloading"),
    N_ ("Preloaded"), N_ ("Cached"), N_ ("Unloaded"),
  };

  return _ (words[role]);
}

const char *
svl_describe_weight_source (SvlWeightSource source)
{
  static const char *const words[] = { N_ ("Typed in"), N_ ("Estimated"), N_ ("Measured") };

  return _ (words[source]);
}

static char *
describe_next_visit (guint moves)
{
  if (moves == 0)
    return g_strdup (_ ("never visited again"));
  return g_strdup_printf (
    g_dngettext (GETTEXT_PACKAGE, "next visited in %u move", "next visited in %u moves", moves),
    moves);
}

char *
svl_describe_standing (const SvlStanding *standing, guint policy)
{
  guint count;

  if (policy == SVL_POLICY_CLAIRVOYANT)
    return describe_next_visit (standing->moves_until_visit);
  if (policy == SVL_POLICY_DOORS)
    return g_strdup_printf (_ ("%.2f visits expected soon"), standing->score);
  if (policy == SVL_POLICY_FIFO)
    return g_strdup_printf (_ ("it came in with load number %.0f"), standing->score);
  if (standing->visits == 0)
    return g_strdup (_ ("never visited"));

  if (policy == SVL_POLICY_LRU) {
    count = standing->moves_since_visit;
    return g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "last visited %u move ago", "last visited %u moves ago", count),
      count);
  }
  if (policy == SVL_POLICY_FREQUENT) {
    count = standing->visits;
    return g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%u visit so far", "%u visits so far", count), count);
  }

  count = standing->visits_since_loaded;
  if (policy == SVL_POLICY_GDSF)
    return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE,
                                         "%u visit since loading, set against its size",
                                         "%u visits since loading, set against its size", count),
                            count);
  return g_strdup_printf (
    g_dngettext (GETTEXT_PACKAGE, "%u visit since loading", "%u visits since loading", count),
    count);
}

char *
svl_describe_arrival (const SvlRun *run, const SvlTravelStep *step)
{
  const char *id = run->labels[step->scene];
  g_autofree char *size = g_format_size (step->loaded_bytes);
  g_autofree char *wait = svl_format_duration (step->wait_ms);

  if (!step->hit)
    return g_strdup_printf (_ ("“%s” is not in memory: the player waits %s for %s."), id, wait,
                            size);
  if (step->wait_ms > 0)
    return g_strdup_printf (_ ("Entering “%s” waits %s for a preload to end."), id, wait);
  return g_strdup_printf (_ ("“%s” is in memory: no wait."), id);
}

static char *
describe_cause (const SvlRun *run, const SvlEviction *eviction)
{
  const char *id = run->labels[eviction->victim.scene];
  g_autofree char *why = svl_describe_standing (&eviction->victim, run->options.policy);
  g_autofree char *size = g_format_size (eviction->freed_bytes);

  if (eviction->reason == SVL_EVICTED_OVER_BUDGET)
    return g_strdup_printf (
      _ ("“%s” (%s) is evicted to get back within the budget, which frees %s."), id, why, size);
  if (eviction->reason == SVL_EVICTED_FOR_PRELOAD)
    return g_strdup_printf (_ ("“%s” (%s) is evicted to preload “%s”, which frees %s."), id, why,
                            run->labels[eviction->for_scene], size);
  return g_strdup_printf (_ ("“%s” (%s) is evicted to make room for “%s”, which frees %s."), id,
                          why, run->labels[eviction->for_scene], size);
}

char *
svl_describe_eviction (const SvlRun *run, const SvlEviction *eviction)
{
  g_autofree char *cause = describe_cause (run, eviction);
  guint moves = eviction->victim.moves_until_visit;

  if (!svl_standing_is_wanted_soon (&eviction->victim))
    return g_steal_pointer (&cause);

  /* Translators: the first is a sentence about the eviction of a scene. */
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s It is wanted again %u move later.",
                                       "%s It is wanted again %u moves later.", moves),
                          cause, moves);
}

char *
svl_describe_safe_budget (const SvlSafeBudget *safe)
{
  g_autofree char *size = svl_format_budget (safe->bytes);

  if (safe->from)
    return g_strdup_printf (
      _ ("The smallest safe budget is %s, set by the door from “%s” to “%s”."), size,
      safe->from->id, safe->to->id);
  if (safe->to)
    return g_strdup_printf (_ ("The smallest safe budget is %s, set by “%s”."), size, safe->to->id);
  return g_strdup_printf (
    _ ("The smallest safe budget is %s, the whole world, since nothing is evicted before a load."),
    size);
}

char *
svl_summarize_messages (const GPtrArray *messages)
{
  guint n_more = messages->len - 1;

  if (messages->len <= 1)
    return messages->len == 1 ? g_strdup (messages->pdata[0]) : NULL;
  return g_strdup_printf (
    g_dngettext (GETTEXT_PACKAGE, "%s (and %u more)", "%s (and %u more)", n_more),
    (char *) messages->pdata[0], n_more);
}

char *
svl_run_join_evicted (const SvlRun *run, const SvlTravelStep *step, const char *separator)
{
  GString *ids = g_string_new (NULL);

  for (guint i = 0; i < step->n_evictions; i++)
    g_string_append_printf (
      ids, "%s%s", i > 0 ? separator : "",
      svl_run_get_id (run, svl_run_get_eviction (run, step, i)->victim.scene));
  return g_string_free (ids, FALSE);
}

static void
clear_sentence (gpointer sentence)
{
  g_free (((SvlSentence *) sentence)->text);
}

/* Takes @text. */
static void
say (GArray *sentences, SvlTone tone, char *text)
{
  g_array_append_vals (sentences, &(SvlSentence){ text, tone }, 1);
}

GArray *
svl_describe_step (const SvlRun *run, const SvlTravelStep *step)
{
  GArray *sentences = g_array_new (FALSE, FALSE, sizeof (SvlSentence));
  g_autofree char *preloaded = g_format_size (step->preloaded_bytes);
  g_autofree char *stutter = svl_format_duration (step->stutter_ms);
  g_autofree char *peak = svl_format_budget (step->peak_bytes);

  g_array_set_clear_func (sentences, clear_sentence);
  say (sentences, step->hit && step->wait_ms == 0 ? SVL_TONE_GOOD : SVL_TONE_WAIT,
       svl_describe_arrival (run, step));
  if (step->peak_bytes > run->options.budget)
    say (sentences, SVL_TONE_BAD,
         g_strdup_printf (_ ("Memory peaks at %s, over the budget."), peak));

  for (guint i = 0; i < step->n_evictions; i++) {
    const SvlEviction *eviction = svl_run_get_eviction (run, step, i);

    say (sentences, svl_standing_is_wanted_soon (&eviction->victim) ? SVL_TONE_BAD : SVL_TONE_PLAIN,
         svl_describe_eviction (run, eviction));
  }

  if (step->stutter_ms > 0)
    say (sentences, SVL_TONE_BAD,
         g_strdup_printf (_ ("Preloading %s stalls a frame for %s."), preloaded, stutter));
  else if (step->preloaded_bytes > 0)
    say (sentences, SVL_TONE_PLAIN,
         g_strdup_printf (_ ("The stay is used to preload %s."), preloaded));
  return sentences;
}

char *
svl_describe_excess (const SvlRun *run)
{
  g_autofree char *peak = svl_format_budget (run->total.peak_bytes);
  g_autofree char *budget = svl_format_budget (run->options.budget);
  guint worst = 0;

  if (run->total.steps_over_budget == 0)
    return NULL;

  while (svl_run_get_step (run, worst)->peak_bytes < run->total.peak_bytes)
    worst++;
  return g_strdup_printf (
    _ ("Memory peaks at %s on entering “%s” in step %u, over the budget of %s."), peak,
    svl_run_get_id (run, svl_run_get_step (run, worst)->scene), worst + 1, budget);
}
