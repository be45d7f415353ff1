#include "repair/repair-dialog.h"

#include <glib/gi18n.h>

#include "base/units.h"
#include "inspect/repair/repair.h"
#include "shell/requests.h"
#include "widgets/backup-picker.h"
#include "widgets/dialogs.h"
#include "widgets/notice.h"

#define MOST_ROWS 10

struct _SvlRepairDialog {
  AdwWindow parent_instance;

  AdwWindowTitle *heading;
  GtkWidget *save_button;
  SvlNotice *problem;
  GtkStack *pages;
  GtkListBox *lost;
  GtkWidget *mended_group;
  GtkListBox *mended;
  AdwActionRow *fill_row;
  GtkSwitch *fill_switch;
  GtkListBox *taken;
  GtkListBox *dangling;

  SvlSession *session;
  SvlRepair *repair;
  char *older; /* The path of the save that the repair has taken from, or NULL. */
};

G_DEFINE_FINAL_TYPE (SvlRepairDialog, svl_repair_dialog, ADW_TYPE_WINDOW)

typedef struct {
  SvlSaveFile *file;
  char *path;        /* Of the older save, or of the new file. */
  SvlRepair *repair; /* Only for writing. */
  SvlRules *rules;
  gboolean fills_lists;
} Task;

static void
free_task (gpointer data)
{
  Task *task = data;

  svl_save_file_unref (task->file);
  g_clear_pointer (&task->rules, svl_rules_unref);
  g_clear_pointer (&task->repair, svl_repair_unref);
  g_free (task->path);
  g_free (task);
}

static void
set_ready (SvlRepairDialog *self, gboolean is_ready)
{
  gtk_stack_set_visible_child_name (self->pages, is_ready ? "report" : "working");
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "repair.save-as", is_ready && self->repair);
  if (is_ready && self->repair)
    gtk_widget_grab_focus (self->save_button);
}

static void
start (SvlRepairDialog *self, const SvlJobType *type, const char *path, SvlRepair *repair)
{
  Task *task = g_new (Task, 1);

  *task = (Task){ svl_save_file_ref (svl_session_get_file (self->session)), g_strdup (path), repair,
                  svl_rules_ref (svl_session_get_rules (self->session)),
                  gtk_switch_get_active (self->fill_switch) };
  svl_notice_set_text (self->problem, NULL);
  set_ready (self, FALSE);
  svl_jobs_start (svl_session_get_jobs (self->session), type, self, _ ("Repairing…"), task);
}

static void
add_row (GtkListBox *list, const char *title, const char *subtitle)
{
  g_autofree char *escaped = subtitle ? g_markup_escape_text (subtitle, -1) : NULL;
  g_autofree char *escaped_title = g_markup_escape_text (title, -1);

  gtk_list_box_append (
    list, g_object_new (ADW_TYPE_ACTION_ROW, "title", escaped_title, "subtitle", escaped, NULL));
}

static void
empty (GtkListBox *list)
{
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (list, 0));)
    gtk_list_box_remove (list, GTK_WIDGET (row));
}

static void
end_list (GtkListBox *list, guint count, const char *if_empty)
{
  guint more = count - MIN (count, MOST_ROWS);
  g_autofree char *text = g_strdup_printf (ngettext ("and %u more", "and %u more", more), more);

  if (count == 0 || more > 0)
    add_row (list, count == 0 ? if_empty : text, NULL);
}

/* The share and the lists lead, and the places follow in small print. */
static void
show_losses (SvlRepairDialog *self)
{
  const SvlRepair *repair = self->repair;
  g_autoptr (GString) places = g_string_new (NULL);
  guint more = repair->losses->len - MIN (repair->losses->len, MOST_ROWS);

  for (guint i = 0; i < repair->losses->len - more; i++)
    g_string_append_printf (places, "%s%s", i > 0 ? "\n" : "",
                            g_array_index (repair->losses, SvlRepairLoss, i).message);
  if (more > 0)
    g_string_append_printf (g_string_append_c (places, '\n'),
                            ngettext ("and %u more", "and %u more", more), more);

  empty (self->lost);
  for (guint i = 0; i < repair->summary->len; i++)
    add_row (self->lost, repair->summary->pdata[i], i == 0 ? places->str : NULL);
}

static void
show_mends (SvlRepairDialog *self)
{
  const SvlRepair *repair = self->repair;

  empty (self->mended);
  for (guint i = 0; i < MIN (repair->mends->len, MOST_ROWS); i++) {
    const SvlRepairMend *mend = &g_array_index (repair->mends, SvlRepairMend, i);

    add_row (self->mended, mend->message, mend->path);
  }
  if (repair->n_mends > 0)
    end_list (self->mended, repair->n_mends, NULL);
  gtk_widget_set_visible (self->mended_group, repair->n_mends > 0);
}

static void
show_filling (SvlRepairDialog *self)
{
  g_autofree char *warning = svl_repair_dup_fill_warning (self->repair);
  g_autofree char *count = svl_format_count (self->repair->n_fillable);
  g_autofree char *offer = g_strdup_printf (
    ngettext (
      "The older save has %s of them. It is of another moment in the game, and may contradict the rest.",
      "The older save has %s of them. They are of another moment in the game, and may contradict the rest.",
      self->repair->n_fillable),
    count);

  adw_action_row_set_subtitle (self->fill_row, warning ? warning : offer);
  gtk_widget_set_visible (gtk_widget_get_parent (GTK_WIDGET (self->fill_row)),
                          self->repair->n_fillable > 0);
}

static void
show_repair (SvlRepairDialog *self)
{
  const SvlRepair *repair = self->repair;

  show_losses (self);
  show_mends (self);
  show_filling (self);

  empty (self->taken);
  for (guint i = 0; i < MIN (repair->taken->len, MOST_ROWS); i++)
    add_row (self->taken, g_ptr_array_index (repair->taken, i), NULL);
  end_list (self->taken, repair->taken->len, _ ("Nothing is taken from another save."));

  empty (self->dangling);
  for (guint i = 0; i < MIN (repair->dangling->len, MOST_ROWS); i++) {
    const SvlRepairDangling *field = &g_array_index (repair->dangling, SvlRepairDangling, i);
    g_autofree char *count = svl_format_count (field->nodes->len);
    g_autofree char *title =
      g_strdup_printf (ngettext ("%s reference", "%s references", field->nodes->len), count);

    add_row (self->dangling, title, field->pattern);
  }
  end_list (
    self->dangling, repair->dangling->len,
    _ ("None were found. A field whose targets were all lost cannot be told from plain values."));
}

static gpointer
run_repair (gpointer input, const SvlProgress *progress, GError **error)
{
  Task *task = input;
  g_autoptr (SvlSaveFile) older = NULL;

  if (task->path && !(older = svl_save_file_open_like (task->path, task->file, NULL, error)))
    return NULL;
  return svl_repair_new (task->file, &(SvlRepairOptions){ older, task->fills_lists, task->rules },
                         progress, error);
}

static void
on_repaired (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  SvlRepairDialog *self = owner;

  if (error) {
    svl_notice_set_text (self->problem, error->message);
    gtk_switch_set_active (self->fill_switch, self->repair && self->repair->n_filled > 0);
  } else {
    g_free (self->older);
    self->older = g_strdup (((const Task *) input)->path);
    svl_free_on_worker (self->repair, (GDestroyNotify) svl_repair_unref);
    self->repair = result;
    show_repair (self);
  }
  set_ready (self, TRUE);
}

static const SvlJobType repair_job = {
  .run = run_repair,
  .done = on_repaired,
  .free_input = free_task,
  .free_result = (GDestroyNotify) svl_repair_unref,
};

void
svl_repair_dialog_take_from (SvlRepairDialog *self, const char *older)
{
  if (older)
    start (self, &repair_job, older, NULL);
}

static void
on_fill_toggled (SvlRepairDialog *self)
{
  if (self->repair && gtk_switch_get_active (self->fill_switch) != (self->repair->n_filled > 0))
    svl_repair_dialog_take_from (self, self->older);
}

static gpointer
run_write (gpointer input, const SvlProgress *progress, GError **error)
{
  Task *task = input;
  g_autoptr (SvlSaveFile) copy =
    svl_repair_write (task->repair, task->file, task->path, NULL, error);

  return copy ? task : NULL;
}

static void
on_written (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  SvlRepairDialog *self = owner;
  SvlSession *session = self->session;
  const Task *task = input;

  if (error) {
    svl_notice_set_text (self->problem, error->message);
    set_ready (self, TRUE);
    return;
  }

  gtk_window_destroy (GTK_WINDOW (self));
  svl_request_open (session, task->path);
  svl_request_toast (session, _ ("Repaired. Only the game can tell whether it will load."));
}

static const SvlJobType write_job = {
  .run = run_write,
  .done = on_written,
  .free_input = free_task,
  .must_finish = TRUE,
};

void
svl_repair_dialog_write (SvlRepairDialog *self, const char *path)
{
  if (path)
    start (self, &write_job, path, svl_repair_ref (self->repair));
}

static const char *
get_path (GtkWidget *widget)
{
  return svl_save_file_get_path (svl_session_get_file (SVL_REPAIR_DIALOG (widget)->session));
}

static void
on_save_as (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autofree char *suggestion = svl_repair_dup_default_path (get_path (widget));

  svl_choose (widget, SVL_CHOOSE_DESTINATION, _ ("Save the Repaired Copy"), suggestion,
              (SvlChosenFunc) svl_repair_dialog_write, widget);
}

static void
on_from_save (GtkWidget *widget, const char *action, GVariant *parameter)
{
  svl_choose (widget, SVL_CHOOSE_FILE, _ ("Choose an Older Save"), get_path (widget),
              (SvlChosenFunc) svl_repair_dialog_take_from, widget);
}

static void
on_from_backup (GtkWidget *widget, const char *action, GVariant *parameter)
{
  svl_pick_backup (widget, get_path (widget), _ ("Take From a Backup"),
                   _ ("The sections that the damaged save lacks are copied from it."), _ ("_Take"),
                   (SvlPickedFunc) svl_repair_dialog_take_from, widget);
}

static void
svl_repair_dialog_finalize (GObject *object)
{
  svl_free_on_worker (SVL_REPAIR_DIALOG (object)->repair, (GDestroyNotify) svl_repair_unref);
  g_free (SVL_REPAIR_DIALOG (object)->older);

  G_OBJECT_CLASS (svl_repair_dialog_parent_class)->finalize (object);
}

static void
svl_repair_dialog_class_init (SvlRepairDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = svl_repair_dialog_finalize;

  g_type_ensure (SVL_TYPE_NOTICE);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/saveloupe/Saveloupe/repair/repair-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, SvlRepairDialog, heading);
  gtk_widget_class_bind_template_child (widget_class, SvlRepairDialog, save_button);
  gtk_widget_class_bind_template_child (widget_class, SvlRepairDialog, problem);
  gtk_widget_class_bind_template_child (widget_class, SvlRepairDialog, pages);
  gtk_widget_class_bind_template_child (widget_class, SvlRepairDialog, lost);
  gtk_widget_class_bind_template_child (widget_class, SvlRepairDialog, taken);
  gtk_widget_class_bind_template_child (widget_class, SvlRepairDialog, dangling);
  gtk_widget_class_bind_template_child (widget_class, SvlRepairDialog, mended_group);
  gtk_widget_class_bind_template_child (widget_class, SvlRepairDialog, mended);
  gtk_widget_class_bind_template_child (widget_class, SvlRepairDialog, fill_row);
  gtk_widget_class_bind_template_child (widget_class, SvlRepairDialog, fill_switch);
  gtk_widget_class_bind_template_callback (widget_class, on_fill_toggled);
  gtk_widget_class_install_action (widget_class, "repair.save-as", NULL, on_save_as);
  gtk_widget_class_install_action (widget_class, "repair.from-save", NULL, on_from_save);
  gtk_widget_class_install_action (widget_class, "repair.from-backup", NULL, on_from_backup);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
svl_repair_dialog_init (SvlRepairDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
svl_repair_dialog_present (GtkWidget *parent, SvlSession *session)
{
  SvlRepairDialog *self =
    g_object_new (SVL_TYPE_REPAIR_DIALOG, "transient-for", gtk_widget_get_root (parent), NULL);
  g_autofree char *name =
    g_filename_display_basename (svl_save_file_get_path (svl_session_get_file (session)));

  self->session = session;
  svl_session_observe (session, "closing", G_CALLBACK (gtk_window_destroy), self);
  adw_window_title_set_subtitle (self->heading, name);
  start (self, &repair_job, NULL, NULL);
  gtk_window_present (GTK_WINDOW (self));
}
