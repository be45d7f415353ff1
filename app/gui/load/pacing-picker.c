#include "load/pacing-picker.h"

#include <glib/gi18n.h>

/* The list holds the schedules of SvlSchedule, and for a trace this one after them. */
#define AS_RECORDED SVL_N_SCHEDULES

struct _SvlPacingPicker {
  GtkBox parent_instance;

  GtkDropDown *schedule;
  GtkStringList *schedule_names;
  GtkAdjustment *budget;
  gboolean is_silent;
  SvlPacing pacing;
};

G_DEFINE_FINAL_TYPE (SvlPacingPicker, svl_pacing_picker, GTK_TYPE_BOX)

static guint schedule_signal;
static guint budget_signal;

static void
on_schedule_selected (SvlPacingPicker *self)
{
  if (!self->is_silent)
    g_signal_emit (self, schedule_signal, 0);
}

static void
on_budget_changed (SvlPacingPicker *self)
{
  if (self->is_silent)
    return;

  self->is_silent = TRUE;
  gtk_drop_down_set_selected (self->schedule, SVL_SCHEDULE_BUDGET);
  self->is_silent = FALSE;
  g_signal_emit (self, budget_signal, 0);
}

void
svl_pacing_picker_reset (SvlPacingPicker *self, gboolean is_trace)
{
  guint n_listed = g_list_model_get_n_items (G_LIST_MODEL (self->schedule_names));

  self->is_silent = TRUE;
  gtk_string_list_splice (self->schedule_names, AS_RECORDED, n_listed - AS_RECORDED,
                          (const char *[]){ is_trace ? _ ("As Recorded") : NULL, NULL });
  gtk_drop_down_set_selected (self->schedule, is_trace ? AS_RECORDED : SVL_SCHEDULE_BUDGET);
  self->is_silent = FALSE;
}

void
svl_pacing_picker_set_schedule (SvlPacingPicker *self, SvlSchedule schedule)
{
  gtk_drop_down_set_selected (self->schedule, schedule);
}

const SvlPacing *
svl_pacing_picker_get_pacing (SvlPacingPicker *self)
{
  guint choice = gtk_drop_down_get_selected (self->schedule);

  self->pacing = (SvlPacing){ (SvlSchedule) choice, svl_pacing_picker_get_budget (self) };
  return choice == AS_RECORDED ? NULL : &self->pacing;
}

double
svl_pacing_picker_get_budget (SvlPacingPicker *self)
{
  return gtk_adjustment_get_value (self->budget);
}

static void
svl_pacing_picker_class_init (SvlPacingPickerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  schedule_signal = g_signal_new ("schedule-changed", SVL_TYPE_PACING_PICKER, G_SIGNAL_RUN_LAST, 0,
                                  NULL, NULL, NULL, G_TYPE_NONE, 0);
  budget_signal = g_signal_new ("budget-changed", SVL_TYPE_PACING_PICKER, G_SIGNAL_RUN_LAST, 0,
                                NULL, NULL, NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/saveloupe/Saveloupe/load/pacing-picker.ui");
  gtk_widget_class_bind_template_child (widget_class, SvlPacingPicker, schedule);
  gtk_widget_class_bind_template_child (widget_class, SvlPacingPicker, schedule_names);
  gtk_widget_class_bind_template_child (widget_class, SvlPacingPicker, budget);
  gtk_widget_class_bind_template_callback (widget_class, on_schedule_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_budget_changed);
}

static void
svl_pacing_picker_init (SvlPacingPicker *self)
{
  self->is_silent = TRUE;
  gtk_widget_init_template (GTK_WIDGET (self));
  self->is_silent = FALSE;
}
