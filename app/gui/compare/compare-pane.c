#include "compare/compare-pane.h"

#include <glib/gi18n.h>

#include "base/units.h"

struct _SvlComparePane {
  GtkBox parent_instance;

  GtkLabel *heading;
  GtkLabel *old_value;
  GtkLabel *new_value;
  GtkButton *take_button;
  GtkButton *take_within_button;
};

static const char *const take_labels[] = {
  [SVL_DIFFERENCE_CHANGED] = N_ ("_Take the Old Value"),
  [SVL_DIFFERENCE_ADDED] = N_ ("Remove I_t"),
  [SVL_DIFFERENCE_REMOVED] = N_ ("Bring I_t Back"),
  [SVL_DIFFERENCE_MOVED] = N_ ("Pu_t It Back as It Was"),
};

G_DEFINE_FINAL_TYPE (SvlComparePane, svl_compare_pane, GTK_TYPE_BOX)

static void
show_side (GtkLabel *label,
           const SvlComparison *comparison,
           const SvlDifference *difference,
           SvlSide side)
{
  g_autofree char *text = difference ? svl_comparison_dup_preview (comparison, difference, side)
                                     : NULL;

  gtk_label_set_text (label, text ? text : "");
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (label)), text != NULL);
}

static const char *
get_heading (const SvlDifference *difference)
{
  if (!difference)
    return _ ("Holds Changes");
  return difference->kind == SVL_DIFFERENCE_REMOVED
           ? _ ("Removed From Here")
           : svl_difference_kind_get_title (difference->kind);
}

static void
update (SvlComparePane *self, GParamSpec *property, SvlCompare *compare)
{
  const SvlComparison *comparison = svl_compare_get_comparison (compare);
  SvlDifferenceRange within = svl_compare_find_selected (compare);
  guint32 current = svl_compare_get_current (compare);
  guint32 n_within = within.end - within.start;
  g_autofree char *count = svl_format_count (n_within);
  g_autofree char *take_within = g_strdup_printf (
    ngettext ("Take Back %s Change Here", "Take Back All %s Changes Here", n_within), count);
  const SvlDifference *difference = NULL;

  gtk_widget_set_visible (GTK_WIDGET (self), n_within > 0);
  if (n_within == 0)
    return;

  if (current != SVL_NO_INDEX) {
    difference = svl_compare_get_difference (compare, current);
    gtk_button_set_label (self->take_button, _ (take_labels[difference->kind]));
  }
  gtk_label_set_text (self->heading, get_heading (difference));
  show_side (self->old_value, comparison, difference, SVL_OLD);
  show_side (self->new_value, comparison, difference, SVL_NEW);

  gtk_button_set_label (self->take_within_button, take_within);
  gtk_widget_set_visible (GTK_WIDGET (self->take_button), difference != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->take_within_button), !difference || n_within > 1);
}

static void
svl_compare_pane_class_init (SvlComparePaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/saveloupe/Saveloupe/compare/compare-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, SvlComparePane, heading);
  gtk_widget_class_bind_template_child (widget_class, SvlComparePane, old_value);
  gtk_widget_class_bind_template_child (widget_class, SvlComparePane, new_value);
  gtk_widget_class_bind_template_child (widget_class, SvlComparePane, take_button);
  gtk_widget_class_bind_template_child (widget_class, SvlComparePane, take_within_button);
}

static void
svl_compare_pane_init (SvlComparePane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
svl_compare_pane_new (SvlCompare *compare)
{
  GtkWidget *self = g_object_new (SVL_TYPE_COMPARE_PANE, NULL);

  g_signal_connect_object (compare, "notify::current", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);
  return self;
}
