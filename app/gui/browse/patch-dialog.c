#include "browse/patch-dialog.h"

#include <glib/gi18n.h>

#include "base/units.h"
#include "browse/change-list.h"
#include "widgets/notice.h"

enum {
  COLUMN_STEP,
  COLUMN_COUNT,
  COLUMN_PROBLEM
};

typedef struct {
  char *description;
  guint n_changed;
  char *problem;
} Step;

struct _SvlPatchDialog {
  AdwWindow parent_instance;

  AdwWindowTitle *heading;
  GtkButton *accept;
  SvlNotice *problems;
  SvlTable *table;
  SvlChangeList *changes;

  GArray *steps; /* Those with a problem come first. */
  SvlAnsweredFunc answered;
  gpointer data;
};

G_DEFINE_FINAL_TYPE (SvlPatchDialog, svl_patch_dialog, ADW_TYPE_WINDOW)

static char *
dup_text (gpointer data, guint row, guint column)
{
  const Step *step = &g_array_index (SVL_PATCH_DIALOG (data)->steps, Step, row);

  if (column == COLUMN_COUNT)
    return svl_format_count (step->n_changed);
  return g_strdup (column == COLUMN_STEP ? step->description : step->problem);
}

static double
get_count (gpointer data, guint row, guint column)
{
  return g_array_index (SVL_PATCH_DIALOG (data)->steps, Step, row).n_changed;
}

static void
answer (SvlPatchDialog *self, const char *id)
{
  SvlAnsweredFunc answered = self->answered;
  gpointer data = self->data;

  gtk_window_destroy (GTK_WINDOW (self));
  answered (data, id);
}

static void
on_accept (GtkWidget *widget, const char *action, GVariant *parameter)
{
  answer (SVL_PATCH_DIALOG (widget), "accept");
}

static gboolean
svl_patch_dialog_close_request (GtkWindow *window)
{
  answer (SVL_PATCH_DIALOG (window), "cancel");
  return GDK_EVENT_STOP;
}

static void
clear_step (gpointer data)
{
  Step *step = data;

  g_free (step->description);
  g_free (step->problem);
}

static void
svl_patch_dialog_finalize (GObject *object)
{
  g_array_unref (SVL_PATCH_DIALOG (object)->steps);

  G_OBJECT_CLASS (svl_patch_dialog_parent_class)->finalize (object);
}

static void
svl_patch_dialog_class_init (SvlPatchDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = svl_patch_dialog_finalize;
  GTK_WINDOW_CLASS (klass)->close_request = svl_patch_dialog_close_request;

  g_type_ensure (SVL_TYPE_CHANGE_LIST);
  g_type_ensure (SVL_TYPE_NOTICE);
  g_type_ensure (SVL_TYPE_TABLE);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/saveloupe/Saveloupe/browse/patch-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, SvlPatchDialog, heading);
  gtk_widget_class_bind_template_child (widget_class, SvlPatchDialog, accept);
  gtk_widget_class_bind_template_child (widget_class, SvlPatchDialog, problems);
  gtk_widget_class_bind_template_child (widget_class, SvlPatchDialog, table);
  gtk_widget_class_bind_template_child (widget_class, SvlPatchDialog, changes);
  gtk_widget_class_install_action (widget_class, "patch.accept", NULL, on_accept);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
svl_patch_dialog_init (SvlPatchDialog *self)
{
  static const SvlTableSource source = { dup_text, get_count };

  self->steps = g_array_new (FALSE, FALSE, sizeof (Step));
  g_array_set_clear_func (self->steps, clear_step);
  gtk_widget_init_template (GTK_WIDGET (self));

  svl_table_set_source (self->table, _ ("Steps"), &source, self);
  svl_table_add_column (self->table, _ ("Step"), 30, SVL_COLUMN_EXPAND);
  svl_table_add_column (self->table, _ ("Changes"), 8, SVL_COLUMN_NUMBER);
  svl_table_add_column (self->table, _ ("Why It Does Not Apply"), 20, SVL_COLUMN_EXPAND);
}

static void
add_steps (SvlPatchDialog *self, const SvlPatchPreview *preview, gboolean with_problem)
{
  for (guint i = 0; i < preview->outcome->steps->len; i++) {
    const SvlStepOutcome *outcome = &g_array_index (preview->outcome->steps, SvlStepOutcome, i);

    if ((outcome->problem != NULL) == with_problem)
      g_array_append_vals (
        self->steps,
        &(Step){ svl_bulk_edit_describe (svl_save_patch_get_step (preview->patch, i)),
                 outcome->n_changed, g_strdup (outcome->problem) },
        1);
  }
}

void
svl_patch_dialog_present (GtkWidget *parent,
                          const SvlPatchPreview *preview,
                          SvlAnsweredFunc answered,
                          gpointer data)
{
  SvlPatchDialog *self = g_object_new (SVL_TYPE_PATCH_DIALOG, "transient-for",
                                       gtk_widget_get_root (parent), "title", preview->title, NULL);
  guint n_problems = preview->outcome->n_problems;
  g_autofree char *problems = g_strdup_printf (
    ngettext ("%u step does not apply to this save, and would be left out.",
              "%u steps do not apply to this save, and would be left out.", n_problems),
    n_problems);
  g_autofree char *number = NULL;
  g_autofree char *summary = NULL;
  guint n_changes;

  self->answered = answered;
  self->data = data;
  add_steps (self, preview, TRUE);
  add_steps (self, preview, FALSE);
  svl_table_set_n_rows (self->table, self->steps->len);
  svl_table_set_column_visible (self->table, COLUMN_PROBLEM, n_problems > 0);
  svl_notice_set_text (self->problems, n_problems > 0 ? problems : NULL);
  svl_change_list_set_changes (
    self->changes, preview->before, preview->outcome->document,
    svl_document_list_changes (preview->outcome->document, preview->before));

  n_changes = svl_table_get_n_rows (svl_change_list_get_table (self->changes));
  number = svl_format_count (n_changes);
  summary = g_strdup_printf (ngettext ("%s change", "%s changes", n_changes), number);
  adw_window_title_set_title (self->heading, preview->title);
  adw_window_title_set_subtitle (self->heading, summary);
  gtk_button_set_label (self->accept, preview->accept);

  gtk_window_present (GTK_WINDOW (self));
  gtk_widget_grab_focus (GTK_WIDGET (self->accept));
}
