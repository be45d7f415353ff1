#include "inspect/repair/summary.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "base/units.h"
#include "inspect/browse/sections.h"
#include "inspect/repair/gaps.h"

#define MOST_LISTS_TOLD 5

/* Where more may be lost, a smaller figure would only reassure. */
#define LEAST_PERCENT_TOLD 25

guint
svl_node_count_records (const SvlDocument *document, SvlNode container)
{
  g_autoptr (GArray) fields = svl_node_list_fields (document, container);
  guint count = 0;

  if (svl_node_get_kind (document, container) == SVL_NODE_ARRAY ||
      svl_node_is_list (document, container))
    return fields->len;
  for (guint i = 0; i < fields->len; i++)
    count += svl_node_get_occurrence (document, g_array_index (fields, SvlNode, i)) > 0;
  return count;
}

void
svl_repair_find_short_lists (SvlRepair *repair)
{
  const SvlDocument *document = repair->document;
  SvlNode container = SVL_NO_NODE;

  for (guint i = 0; i < repair->gaps->len; i++) {
    const SvlGaps *gaps = repair->gaps->pdata[i];
    SvlRepairList list = { 0 };

    container = svl_gaps_list_find (repair->gaps, i, document, container);
    list.n_kept = container != SVL_NO_NODE ? svl_node_count_records (document, container) : 0;
    if (list.n_kept == 0 || 2 * list.n_kept < svl_node_get_n_children (document, container))
      continue;

    if (!gaps->is_cut && gaps->bytes > 0)
      list.n_lost = (guint) CLAMP (round ((double) gaps->bytes * list.n_kept /
                                          (double) svl_node_get_size (document, container)),
                                   1, G_MAXINT);
    list.path = g_strdup (gaps->path);
    g_array_append_val (repair->lists, list);
  }
}

static char *
describe_share (const SvlRepair *repair, gboolean has_older)
{
  int percent = (int) round (100 * repair->lost_share);

  if (repair->losses->len == 0)
    return g_strdup (repair->n_mends > 0
                       ? _ ("Every record is kept.")
                       : _ ("Every record is there. Only the wrapping was damaged."));
  if (repair->is_extent_unknown && percent >= LEAST_PERCENT_TOLD)
    return g_strdup_printf (_ ("At least %d%% of the save is lost."), percent);
  if (repair->is_extent_unknown)
    return g_strdup (
      has_older
        ? _ ("Part of the save is lost, and the older save has too little to tell how much.")
        : _ ("Part of the save is lost, and only an older save can tell how much."));
  if (percent == 0)
    return g_strdup (_ ("Less than a hundredth of the save is lost."));
  return g_strdup_printf (has_older
                            ? _ ("About %d%% of the save is lost, judging by the older save.")
                            : _ ("About %d%% of the save is lost."),
                          percent);
}

static char *
describe_list (const SvlRepairList *list)
{
  g_autofree char *kept = svl_format_count (list->n_kept);
  g_autofree char *lost = svl_format_count (list->n_lost);
  g_autofree char *all = svl_format_count ((guint64) list->n_kept + list->n_lost);

  if (list->n_lost == 0)
    return g_strdup_printf (ngettext ("%s keeps %s record, and has lost an unknown number.",
                                      "%s keeps %s records, and has lost an unknown number.",
                                      list->n_kept),
                            list->path, kept);
  if (!list->is_counted)
    return g_strdup_printf (ngettext ("%s has lost about %s of %s record.",
                                      "%s has lost about %s of %s records.",
                                      list->n_kept + list->n_lost),
                            list->path, lost, all);
  return g_strdup_printf (ngettext ("%s has lost %s of %s record.", "%s has lost %s of %s records.",
                                    list->n_kept + list->n_lost),
                          list->path, lost, all);
}

static int
compare_lists (gconstpointer a, gconstpointer b)
{
  const SvlRepairList *first = a, *second = b;

  if (first->n_lost != second->n_lost)
    return first->n_lost > second->n_lost ? -1 : 1;
  return (first->n_kept < second->n_kept) - (first->n_kept > second->n_kept);
}

void
svl_repair_summarize (SvlRepair *repair, const SvlDamage *damage, gboolean has_older)
{
  guint n_untold = repair->lists->len - MIN (repair->lists->len, MOST_LISTS_TOLD);

  g_array_sort (repair->lists, compare_lists);
  g_ptr_array_add (repair->summary, describe_share (repair, has_older));
  if (repair->losses->len == 0 && repair->n_mends == 0 && damage->cause)
    g_ptr_array_add (repair->summary, g_strdup (damage->cause));
  for (guint i = 0; i < repair->lists->len - n_untold; i++)
    g_ptr_array_add (repair->summary,
                     describe_list (&g_array_index (repair->lists, SvlRepairList, i)));
  if (n_untold > 0)
    g_ptr_array_add (repair->summary,
                     g_strdup_printf (ngettext ("%u more list has lost records.",
                                                "%u more lists have lost records.", n_untold),
                                      n_untold));
  if (repair->n_lost_sections > 0)
    g_ptr_array_add (repair->summary,
                     g_strdup_printf (ngettext ("%u whole section is lost: %s.",
                                                "%u whole sections are lost, the largest being %s.",
                                                repair->n_lost_sections),
                                      repair->n_lost_sections, repair->largest_section));
}

char *
svl_repair_dup_fill_warning (const SvlRepair *repair)
{
  g_autofree char *count = svl_format_count (repair->n_filled);

  if (repair->n_filled == 0)
    return NULL;
  return g_strdup_printf (
    ngettext (
      "%s record is from the older save. It comes from an earlier point in the game, and may contradict the rest.",
      "%s records are from the older save. They come from an earlier point in the game, and may contradict the rest.",
      repair->n_filled),
    count);
}
