#include "widgets/advice-row.h"

#include "widgets/bindings.h"

struct _SvlAdviceRow {
  GtkListBoxRow parent_instance;

  GtkLabel *title;
  GtkLabel *place;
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
                                               "/org/saveloupe/Saveloupe/widgets/advice-row.ui");
  gtk_widget_class_bind_template_child (widget_class, SvlAdviceRow, title);
  gtk_widget_class_bind_template_child (widget_class, SvlAdviceRow, place);
  gtk_widget_class_bind_template_child (widget_class, SvlAdviceRow, reason);
  gtk_widget_class_bind_template_child (widget_class, SvlAdviceRow, saving);
  gtk_widget_class_bind_template_child (widget_class, SvlAdviceRow, share);
}

static void
svl_advice_row_init (SvlAdviceRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  svl_show_while_text (self->title, self->title);
  svl_show_while_text (self->reason, self->reason);
  svl_show_while_text (self->place, self->place);
  svl_show_while_text (self->saving, self->saving);
  svl_show_while_text (self->share, self->share);
}

GtkWidget *
svl_advice_row_new (const SvlAdviceTexts *texts)
{
  SvlAdviceRow *self = g_object_new (SVL_TYPE_ADVICE_ROW, NULL);

  gtk_label_set_text (self->title, texts->title);
  gtk_label_set_text (self->reason, texts->reason);
  gtk_label_set_text (self->place, texts->place);
  gtk_label_set_text (self->saving, texts->saving);
  gtk_label_set_text (self->share, texts->share);
  return GTK_WIDGET (self);
}
