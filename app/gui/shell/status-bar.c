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

  GBindingGroup *view_bindings;
};

G_DEFINE_FINAL_TYPE (SvlStatusBar, svl_status_bar, GTK_TYPE_BOX)

static void
update_visibility (SvlStatusBar *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self), gtk_widget_get_visible (GTK_WIDGET (self->name)) ||
                                               gtk_revealer_get_reveal_child (self->work));
}

/* A job that does not say how far it is gets a bar that goes to and fro. */
static void
show_progress (SvlStatusBar *self, GParamSpec *property, SvlJobs *jobs)
{
  gboolean is_working;
  double fraction;

  g_object_get (jobs, "working", &is_working, "fraction", &fraction, NULL);
  if (fraction > 0)
    gtk_progress_bar_set_fraction (self->progress, fraction);
  else if (is_working)
    gtk_progress_bar_pulse (self->progress);
}

static gboolean
path_to_text (GBinding *binding, const GValue *path, GValue *text, gpointer is_whole)
{
  const char *bytes = g_value_get_string (path) ? g_value_get_string (path) : "";

  g_value_take_string (text, is_whole ? g_filename_display_name (bytes)
                                      : g_filename_display_basename (bytes));
  return TRUE;
}

static void
svl_status_bar_dispose (GObject *object)
{
  g_clear_object (&SVL_STATUS_BAR (object)->view_bindings);

  G_OBJECT_CLASS (svl_status_bar_parent_class)->dispose (object);
}

static void
svl_status_bar_class_init (SvlStatusBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = svl_status_bar_dispose;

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
  gtk_widget_class_bind_template_callback (widget_class, update_visibility);
}

static void
svl_status_bar_init (SvlStatusBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  self->view_bindings = g_binding_group_new ();
  g_binding_group_bind (self->view_bindings, "summary", self->summary, "label",
                        G_BINDING_SYNC_CREATE);
  g_binding_group_bind_full (self->view_bindings, "path", self->name, "label",
                             G_BINDING_SYNC_CREATE, path_to_text, NULL, GINT_TO_POINTER (FALSE),
                             NULL);
  g_binding_group_bind_full (self->view_bindings, "path", self->name, "tooltip-text",
                             G_BINDING_SYNC_CREATE, path_to_text, NULL, GINT_TO_POINTER (TRUE),
                             NULL);
}

void
svl_status_bar_set_jobs (SvlStatusBar *self, SvlJobs *jobs)
{
  g_object_bind_property (jobs, "working", self->work, "reveal-child", G_BINDING_SYNC_CREATE);
  g_object_bind_property (jobs, "label", self->work_label, "label", G_BINDING_SYNC_CREATE);
  g_object_bind_property (jobs, "can-cancel", self->cancel, "visible", G_BINDING_SYNC_CREATE);
  g_signal_connect_object (jobs, "notify::fraction", G_CALLBACK (show_progress), self,
                           G_CONNECT_SWAPPED);
}

void
svl_status_bar_set_view (SvlStatusBar *self, SvlView *view)
{
  g_binding_group_set_source (self->view_bindings, view);
  gtk_widget_set_visible (GTK_WIDGET (self->name), view != NULL);
  if (!view)
    gtk_label_set_text (self->summary, "");
  update_visibility (self);
}

void
svl_status_bar_set_panes (SvlStatusBar *self, SvlPanes panes)
{
  gtk_widget_set_visible (self->sections_toggle, panes & SVL_PANES_SECTIONS);
  gtk_widget_set_visible (self->selection_toggle, panes & SVL_PANES_SELECTION);
}
