#include "shell/status-bar.h"

struct _SvlStatusBar {
  GtkBox parent_instance;

  GtkLabel *name;
  GtkLabel *summary;
  GtkRevealer *work;
  GtkLabel *work_label;
  GtkProgressBar *progress;
  GtkWidget *cancel;
  GtkWidget *sections_toggle;
  GtkWidget *selection_toggle;
};

G_DEFINE_FINAL_TYPE (SvlStatusBar, svl_status_bar, GTK_TYPE_BOX)

static void
update_visibility (SvlStatusBar *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self), *gtk_label_get_text (self->name) ||
                                               gtk_revealer_get_reveal_child (self->work));
}

static void
on_jobs_changed (SvlStatusBar *self, SvlJobs *jobs)
{
  SvlJobStatus status;
  gboolean is_working = svl_jobs_get_status (jobs, &status);

  gtk_revealer_set_reveal_child (self->work, is_working);
  update_visibility (self);
  if (!is_working)
    return;

  gtk_label_set_text (self->work_label, status.label);
  gtk_widget_set_visible (self->cancel, status.can_cancel);
  if (status.fraction > 0)
    gtk_progress_bar_set_fraction (self->progress, status.fraction);
  else
    gtk_progress_bar_pulse (self->progress);
}

static void
svl_status_bar_class_init (SvlStatusBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_css_name (widget_class, "statusline");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/saveloupe/Saveloupe/shell/status-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, SvlStatusBar, name);
  gtk_widget_class_bind_template_child (widget_class, SvlStatusBar, summary);
  gtk_widget_class_bind_template_child (widget_class, SvlStatusBar, work);
  gtk_widget_class_bind_template_child (widget_class, SvlStatusBar, work_label);
  gtk_widget_class_bind_template_child (widget_class, SvlStatusBar, progress);
  gtk_widget_class_bind_template_child (widget_class, SvlStatusBar, cancel);
  gtk_widget_class_bind_template_child (widget_class, SvlStatusBar, sections_toggle);
  gtk_widget_class_bind_template_child (widget_class, SvlStatusBar, selection_toggle);
}

static void
svl_status_bar_init (SvlStatusBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
svl_status_bar_set_jobs (SvlStatusBar *self, SvlJobs *jobs)
{
  g_signal_connect_object (jobs, "changed", G_CALLBACK (on_jobs_changed), self, G_CONNECT_SWAPPED);
}

void
svl_status_bar_set_state (SvlStatusBar *self, const SvlViewState *state)
{
  g_autofree char *name = state ? g_filename_display_basename (state->path) : NULL;
  g_autofree char *path = state ? g_filename_display_name (state->path) : NULL;

  gtk_label_set_text (self->name, name ? name : "");
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->name), path);
  gtk_label_set_text (self->summary, state && state->summary ? state->summary : "");
  update_visibility (self);
}

void
svl_status_bar_set_panes (SvlStatusBar *self, SvlPanes panes)
{
  gtk_widget_set_visible (self->sections_toggle, panes & SVL_PANES_SECTIONS);
  gtk_widget_set_visible (self->selection_toggle, panes & SVL_PANES_SELECTION);
}
