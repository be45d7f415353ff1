#include "compare/compare-bar.h"

#include <glib/gi18n.h>

#include "base/units.h"
#include "widgets/table.h"

struct _SvlCompareBar {
  GtkBox parent_instance;

  GtkLabel *summary;
  SvlTable *list;

  SvlCompare *compare;
};

enum {
  COLUMN_KIND,
  COLUMN_PATH,
  COLUMN_OLD,
  COLUMN_NEW,
};

G_DEFINE_FINAL_TYPE (SvlCompareBar, svl_compare_bar, GTK_TYPE_BOX)

static char *
dup_text (gpointer compare, guint row, guint column)
{
  const SvlComparison *comparison = svl_compare_get_comparison (compare);
  const SvlDifference *difference = svl_compare_get_difference (compare, row);

  if (column == COLUMN_KIND)
    return g_strdup (svl_difference_kind_get_title (difference->kind));
  if (column == COLUMN_PATH)
    return svl_comparison_dup_path (comparison, difference);
  return svl_comparison_dup_preview (comparison, difference,
                                     column == COLUMN_OLD ? SVL_OLD : SVL_NEW);
}

static char *
dup_summary (SvlCompare *compare, guint32 count)
{
  g_autofree char *number = svl_format_count (count);
  guint n_ignored = svl_compare_get_n_ignored (compare);
  GString *summary = g_string_new (NULL);

  if (count == 0)
    g_string_printf (summary, _ ("No changes since %s"), svl_compare_get_name (compare));
  else
    g_string_printf (summary, ngettext ("%s change since %s", "%s changes since %s", count), number,
                     svl_compare_get_name (compare));

  if (n_ignored > 0)
    g_string_append_printf (g_string_append (summary, " · "),
                            ngettext ("%u pattern ignored", "%u patterns ignored", n_ignored),
                            n_ignored);
  return g_string_free (summary, FALSE);
}

static void
on_changed (SvlCompareBar *self)
{
  const SvlComparison *comparison = svl_compare_get_comparison (self->compare);
  g_autofree char *summary = NULL;
  guint32 count = svl_compare_count_differences (self->compare);

  if (comparison) {
    summary = dup_summary (self->compare, count);
    gtk_label_set_text (self->summary, summary);
  }
  svl_table_set_n_rows (self->list, count);
  gtk_widget_set_visible (GTK_WIDGET (self), comparison != NULL);
}

static void
on_moved (SvlCompareBar *self)
{
  if (svl_table_get_selected_row (self->list) != svl_compare_get_current (self->compare))
    svl_table_select_row (self->list, svl_compare_get_current (self->compare));
}

static void
on_row_selected (SvlCompareBar *self, guint row)
{
  svl_compare_go_to (self->compare, row);
}

static void
svl_compare_bar_class_init (SvlCompareBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (SVL_TYPE_TABLE);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/saveloupe/Saveloupe/compare/compare-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, SvlCompareBar, summary);
  gtk_widget_class_bind_template_child (widget_class, SvlCompareBar, list);
  gtk_widget_class_bind_template_callback (widget_class, on_row_selected);
}

static void
svl_compare_bar_init (SvlCompareBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
svl_compare_bar_new (SvlCompare *compare)
{
  static const SvlTableSource source = { dup_text };
  SvlCompareBar *self = g_object_new (SVL_TYPE_COMPARE_BAR, NULL);

  self->compare = compare;
  svl_table_set_source (self->list, _ ("Changes"), &source, compare);
  svl_table_add_column (self->list, _ ("Change"), 8, SVL_COLUMN_TEXT);
  svl_table_add_column (self->list, _ ("Path"), 20, SVL_COLUMN_PATH | SVL_COLUMN_EXPAND);
  svl_table_add_column (self->list, _ ("Old"), 8, SVL_COLUMN_EXPAND);
  svl_table_add_column (self->list, _ ("New"), 8, SVL_COLUMN_EXPAND);

  g_signal_connect_object (compare, "notify::comparison", G_CALLBACK (on_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (compare, "notify::current", G_CALLBACK (on_moved), self,
                           G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
