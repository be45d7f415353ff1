#include "sizes/advice-row.h"

#include "base/units.h"

struct _SvlAdviceRow {
  GtkListBoxRow parent_instance;

  GtkLabel *title;
  GtkLabel *pattern;
  GtkLabel *reason;
  GtkLabel *saving;
  GtkLabel *share;
};

G_DEFINE_FINAL_TYPE (SvlAdviceRow, svl_advice_row, GTK_TYPE_LIST_BOX_ROW)

static void
svl_advice_row_class_init (SvlAdviceRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/saveloupe/Saveloupe/sizes/advice-row.ui");
  gtk_widget_class_bind_template_child (widget_class, SvlAdviceRow, title);
  gtk_widget_class_bind_template_child (widget_class, SvlAdviceRow, pattern);
  gtk_widget_class_bind_template_child (widget_class, SvlAdviceRow, reason);
  gtk_widget_class_bind_template_child (widget_class, SvlAdviceRow, saving);
  gtk_widget_class_bind_template_child (widget_class, SvlAdviceRow, share);
}

static void
svl_advice_row_init (SvlAdviceRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
svl_advice_row_new (const SvlSizes *sizes, const SvlAdvice *advice)
{
  SvlAdviceRow *self = g_object_new (SVL_TYPE_ADVICE_ROW, NULL);
  g_autofree char *pattern =
    svl_patterns_dup_text (svl_sizes_get_patterns (sizes), advice->pattern);
  g_autofree char *saving = svl_format_size_change (-(gint64) advice->saves_bytes);
  g_autofree char *share = g_strdup_printf ("%.1f%%", 100 * (double) advice->saves_bytes /
                                                        (double) svl_sizes_get_total (sizes));

  gtk_label_set_text (self->title, svl_advice_kind_get_title (advice->kind));
  gtk_label_set_text (self->pattern, pattern);
  gtk_widget_set_visible (GTK_WIDGET (self->pattern), advice->pattern != 0);
  gtk_label_set_text (self->reason, advice->reason);
  gtk_label_set_text (self->saving, saving);
  gtk_label_set_text (self->share, share);
  return GTK_WIDGET (self);
}
