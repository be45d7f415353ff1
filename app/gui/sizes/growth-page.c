#include "sizes/growth-page.h"

#include <glib/gi18n.h>

#include "base/units.h"
#include "sizes/picking.h"
#include "widgets/table.h"

struct _SvlGrowthPage {
  GtkBox parent_instance;

  GtkLabel *summary;
  SvlTable *table;

  SvlCompare *compare;
  SvlTreemap *treemap;
};

enum {
  COLUMN_PATTERN,
  COLUMN_COUNT,
  COLUMN_TOTAL,
  COLUMN_OWN,
};

G_DEFINE_FINAL_TYPE (SvlGrowthPage, svl_growth_page, GTK_TYPE_BOX)

static const SvlGrowthRow *
get_row (SvlGrowthPage *self, guint row)
{
  return &svl_growth_get_rows (svl_compare_get_growth (self->compare), NULL)[row];
}

static const SvlPatterns *
get_patterns (SvlGrowthPage *self)
{
  return svl_sizes_get_patterns (
    svl_growth_get_sizes (svl_compare_get_growth (self->compare), SVL_NEW));
}

static double
get_number (gpointer self, guint row, guint column)
{
  const SvlGrowthRow *change = get_row (self, row);

  if (column == COLUMN_COUNT)
    return (double) change->count_change;
  return (double) (column == COLUMN_TOTAL ? change->bytes_change : change->own_bytes_change);
}

static double
get_share (gpointer self, guint row, guint column)
{
  return ABS (get_number (self, row, column)) / MAX (ABS (get_number (self, 0, column)), 1);
}

static char *
dup_text (gpointer data, guint row, guint column)
{
  SvlGrowthPage *self = data;
  gint64 change = (gint64) get_number (self, row, column);

  if (column == COLUMN_PATTERN)
    return svl_growth_dup_pattern (svl_compare_get_growth (self->compare), get_row (self, row));
  if (change == 0)
    return NULL;
  return column == COLUMN_COUNT ? svl_format_count_change (change)
                                : svl_format_size_change (change);
}

static char *
dup_name (gpointer self, guint32 id)
{
  return svl_dup_pattern_name (get_patterns (self), id);
}

static void
on_tile_selected (SvlGrowthPage *self, guint id)
{
  svl_pick_pattern (svl_compare_get_session (self->compare), get_patterns (self), id);
  for (guint row = 0; row < svl_table_get_n_rows (self->table); row++)
    if (get_row (self, row)->patterns[SVL_NEW] == id)
      svl_table_select_row (self->table, row);
}

static void
on_tile_activated (SvlGrowthPage *self, guint id)
{
  svl_browse_pattern (svl_compare_get_session (self->compare), get_patterns (self), id);
}

static void
on_row_selected (SvlGrowthPage *self, guint row)
{
  SvlPatternId id = get_row (self, row)->patterns[SVL_NEW];

  svl_pick_pattern (svl_compare_get_session (self->compare), get_patterns (self), id);
  svl_treemap_reveal (self->treemap, id);
}

static void
on_row_activated (SvlGrowthPage *self, guint row)
{
  on_tile_activated (self, get_row (self, row)->patterns[SVL_NEW]);
}

static void
show_summary (SvlGrowthPage *self, const SvlGrowth *growth)
{
  g_autofree char *old =
    g_format_size (svl_sizes_get_total (svl_growth_get_sizes (growth, SVL_OLD)));
  g_autofree char *new =
    g_format_size (svl_sizes_get_total (svl_growth_get_sizes (growth, SVL_NEW)));
  g_autofree char *change = svl_format_size_change (svl_growth_get_total (growth));
  g_autofree char *summary =
    g_strdup_printf (_ ("From %s to %s (%s) since %s. The map shows the bytes that were gained."),
                     old, new, change, svl_compare_get_name (self->compare));

  gtk_label_set_text (self->summary, summary);
}

static void
on_changed (SvlGrowthPage *self)
{
  const SvlGrowth *growth = svl_compare_get_growth (self->compare);
  guint32 n_rows = 0;

  if (growth) {
    svl_growth_get_rows (growth, &n_rows);
    show_summary (self, growth);
  }
  svl_table_set_n_rows (self->table, n_rows);
  svl_treemap_set_tree (self->treemap, growth ? svl_growth_get_tree (growth) : NULL);
  gtk_widget_set_visible (GTK_WIDGET (self), growth != NULL);
}

static void
svl_growth_page_class_init (SvlGrowthPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (SVL_TYPE_TABLE);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/saveloupe/Saveloupe/sizes/growth-page.ui");
  gtk_widget_class_bind_template_child (widget_class, SvlGrowthPage, summary);
  gtk_widget_class_bind_template_child (widget_class, SvlGrowthPage, table);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_row_selected);
}

static void
svl_growth_page_init (SvlGrowthPage *self)
{
  static const SvlTableSource source = { dup_text, get_number, get_share };

  gtk_widget_init_template (GTK_WIDGET (self));
  svl_table_set_source (self->table, _ ("Growth by path pattern"), &source, self);
  svl_table_add_column (self->table, _ ("Pattern"), 16, SVL_COLUMN_PATH | SVL_COLUMN_EXPAND);
  svl_table_add_column (self->table, _ ("Count"), 7, SVL_COLUMN_NUMBER);
  svl_table_add_column (self->table, _ ("Total"), 9, SVL_COLUMN_NUMBER);
  svl_table_add_column (self->table, _ ("Own"), 9, SVL_COLUMN_NUMBER | SVL_COLUMN_BAR);
}

void
svl_growth_page_follow (SvlGrowthPage *self, SvlCompare *compare, SvlTreemap *treemap)
{
  static const SvlTreemapSource source = { dup_name };

  self->compare = compare;
  self->treemap = treemap;
  svl_treemap_set_source (treemap, _ ("Treemap of the bytes that were gained"), &source, self);

  g_signal_connect_object (compare, "notify::comparison", G_CALLBACK (on_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (treemap, "item-selected", G_CALLBACK (on_tile_selected), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (treemap, "item-activated", G_CALLBACK (on_tile_activated), self,
                           G_CONNECT_SWAPPED);
}
