#include <glib/gi18n-lib.h>

#include "base/units.h"
#include "inspect/report/report-private.h"

#define MAX_ROWS 15

static char *
dup_kind_name (gconstpointer kinds, guint32 item)
{
  return svl_kind_sizes_dup_item_name (kinds, item);
}

static char *
dup_pattern_name (gconstpointer patterns, guint32 id)
{
  return svl_dup_pattern_name (patterns, id);
}

static SvlHtmlTable
begin_groups (GString *page, const char *columns, const char *heading)
{
  return svl_html_begin_table (page, columns, heading, _ ("Count"), _ ("Total"), _ ("Own"),
                               _ ("Share"));
}

static void
add_group (SvlHtmlTable *table, const char *name, SvlSizeGroup group, const SvlSizes *sizes)
{
  svl_html_add_cell (table, name);
  svl_html_take_cell (table, svl_format_count (group.count));
  svl_html_take_cell (table, g_format_size (group.bytes));
  svl_html_take_cell (table, g_format_size (group.own_bytes));
  svl_html_add_share (table, group.own_bytes, svl_sizes_get_total (sizes));
}

static void
add_kinds (GString *page, const SvlSizes *sizes, const SvlKindSizes *kind_sizes)
{
  guint32 count;
  const SvlKindSize *kinds = svl_kind_sizes_get_kinds (kind_sizes, &count);
  SvlHtmlTable table;

  svl_html_add (page, "h3", _ ("By Kind"));
  svl_report_draw_treemap (page, _ ("Treemap of the bytes by kind"),
                           svl_kind_sizes_get_tree (kind_sizes), dup_kind_name, kind_sizes);
  table = begin_groups (page, "tnnnn", _ ("Kind"));
  for (guint32 i = 0; i < MIN (count, MAX_ROWS); i++)
    add_group (&table, kinds[i].name,
               (SvlSizeGroup){ kinds[i].count, kinds[i].bytes, kinds[i].own_bytes }, sizes);
  svl_html_end_table (&table);
  svl_html_add_rest (page, MAX_ROWS, count);
}

static void
add_largest (GString *page, const SvlSizes *sizes, const SvlKindSizes *kind_sizes)
{
  const SvlDocument *document = svl_patterns_get_document (svl_sizes_get_patterns (sizes));
  guint32 count;
  const guint32 *largest = svl_kind_sizes_get_largest (kind_sizes, &count);
  SvlHtmlTable table;

  svl_html_add (page, "h3", _ ("Largest Things"));
  table = svl_html_begin_table (page, "ttpn", _ ("Label"), _ ("Kind"), _ ("Path"), _ ("Total"));
  for (guint32 i = 0; i < MIN (count, MAX_ROWS); i++) {
    const SvlThing *thing = &svl_kind_sizes_get_things (kind_sizes, NULL)[largest[i]];

    svl_html_take_cell (&table, svl_kind_sizes_dup_label (kind_sizes, largest[i]));
    svl_html_add_cell (&table, svl_kind_sizes_get_kinds (kind_sizes, NULL)[thing->kind].name);
    svl_html_take_cell (&table, svl_node_dup_path (document, thing->node));
    svl_html_take_cell (&table, g_format_size (thing->bytes));
  }
  svl_html_end_table (&table);
}

static void
add_patterns (GString *page, const SvlSizes *sizes)
{
  const SvlPatterns *patterns = svl_sizes_get_patterns (sizes);
  g_autoptr (GArray) ranked = svl_sizes_rank_patterns (sizes);
  SvlHtmlTable table;

  svl_html_add (page, "h3", _ ("By Pattern"));
  svl_report_draw_treemap (page, _ ("Treemap of the save’s bytes"), svl_sizes_get_tree (sizes),
                           dup_pattern_name, patterns);
  table = begin_groups (page, "pnnnn", _ ("Pattern"));
  for (guint i = 0; i < MIN (ranked->len, MAX_ROWS); i++) {
    SvlPatternId id = g_array_index (ranked, SvlPatternId, i);
    g_autofree char *pattern = svl_patterns_dup_text (patterns, id);

    add_group (&table, pattern, svl_sizes_get_group (sizes, id), sizes);
  }
  svl_html_end_table (&table);
  svl_html_add_rest (page, MAX_ROWS, ranked->len);
}

void
svl_report_add_sizes (GString *page, const SvlSizes *sizes, const SvlKindSizes *kinds)
{
  guint32 n_things;

  svl_html_add (page, "p class=note",
                _ ("Measured on the unwrapped save. Own leaves out the things or fields within, so "
                   "that no byte is counted twice."));
  svl_kind_sizes_get_things (kinds, &n_things);
  if (n_things > 0) {
    add_kinds (page, sizes, kinds);
    add_largest (page, sizes, kinds);
  }
  add_patterns (page, sizes);
}

void
svl_report_add_advice (GString *page, const SvlMeasurement *measurement)
{
  SvlHtmlTable table;

  if (measurement->advice->len == 0) {
    svl_html_add (page, "p", _ ("Nothing here would make this save much smaller."));
    return;
  }

  svl_html_add (page, "p class=note",
                _ ("Each saving is worked out from this save, unwrapped, as if it were the only "
                   "change. They do not add up."));
  table = svl_html_begin_table (page, "ttpn", _ ("Advice"), _ ("Why"), _ ("Pattern"), _ ("Saves"));
  for (guint i = 0; i < measurement->advice->len; i++) {
    const SvlAdvice *advice = &g_array_index (measurement->advice, SvlAdvice, i);
    const SvlPatterns *patterns = svl_sizes_get_patterns (measurement->sizes);

    svl_html_add_cell (&table, svl_advice_kind_get_title (advice->kind));
    svl_html_add_cell (&table, advice->reason);
    svl_html_take_cell (&table,
                        advice->pattern ? svl_patterns_dup_text (patterns, advice->pattern) : NULL);
    svl_html_take_cell (&table, g_format_size (advice->saves_bytes));
  }
  svl_html_end_table (&table);
}
