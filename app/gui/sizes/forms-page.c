#include "sizes/forms-page.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/units.h"
#include "inspect/forms/form-costs.h"
#include "shell/save-snapshot.h"
#include "widgets/table.h"

enum {
  COLUMN_FORM,
  COLUMN_SIZE,
  COLUMN_SHARE,
  COLUMN_LOAD,
  COLUMN_SPEED,
};

struct _SvlFormsPage {
  AdwBin parent_instance;

  SvlTable *table;
  GtkLabel *note;
  GtkMenuButton *export_button;

  SvlSession *session;
  GArray *costs;
  gboolean is_stale;
};

G_DEFINE_FINAL_TYPE (SvlFormsPage, svl_forms_page, ADW_TYPE_BIN)

static double
get_number (gpointer data, guint row, guint column)
{
  const SvlFormCost *costs = &g_array_index (SVL_FORMS_PAGE (data)->costs, SvlFormCost, 0);

  switch (column) {
  case COLUMN_SIZE:
    return (double) costs[row].bytes;
  case COLUMN_SHARE:
    return (double) costs[row].bytes / (double) costs[SVL_FORM_TEXT].bytes;
  case COLUMN_LOAD:
    return costs[row].load_ms;
  case COLUMN_SPEED:
    return costs[SVL_FORM_TEXT].load_ms / MAX (costs[row].load_ms, DBL_EPSILON);
  default:
    return NAN;
  }
}

static char *
dup_form_name (SvlFormsPage *self, const SvlFormCost *cost)
{
  const SvlSaveFile *file = svl_session_get_file (self->session);

  if (cost->is_original)
    return svl_save_file_dup_description (file);
  if (cost->form != SVL_FORM_TEXT)
    return g_strdup (cost->form == SVL_FORM_BINARY ? _ ("Binary") : _ ("Compressed binary"));
  return g_strdup (svl_document_get_path_style (svl_save_file_get_document (file)) == SVL_PATHS_XML
                     ? "XML"
                     : "JSON");
}

static char *
dup_text (gpointer data, guint row, guint column)
{
  SvlFormsPage *self = data;
  const SvlFormCost *cost = &g_array_index (self->costs, SvlFormCost, row);

  switch (column) {
  case COLUMN_FORM:
    return dup_form_name (self, cost);
  case COLUMN_SIZE:
    return g_format_size (cost->bytes);
  case COLUMN_SHARE:
    return g_strdup_printf (_ ("%.0f%%"), 100 * get_number (self, row, column));
  case COLUMN_LOAD:
    return svl_format_duration (cost->load_ms);
  default:
    return g_strdup_printf ("%.1f×", get_number (self, row, column));
  }
}

static void
show_costs (SvlFormsPage *self, GArray *costs, const char *note)
{
  svl_table_set_n_rows (self->table, 0);
  g_clear_pointer (&self->costs, g_array_unref);
  self->costs = costs;
  svl_table_set_n_rows (self->table, costs ? costs->len : 0);
  gtk_label_set_text (self->note, note);
}

static gpointer
run_measure (gpointer input, const SvlProgress *progress, GError **error)
{
  SvlSaveSnapshot *revision = input;

  return svl_measure_forms (revision->file, revision->document, progress, error);
}

static void
on_measured (gpointer self, gpointer input, gpointer costs, const GError *error)
{
  if (costs)
    show_costs (self, costs,
                svl_has_cpu_clock
                  ? _ ("Measured here: the processor time for this library to load the "
                       "file and read every value. A game’s own work comes on top of that.")
                  : _ ("Measured here: the time that passed while this library loaded the file and "
                       "read every value. A game’s own work comes on top of that."));
  else if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    show_costs (self, NULL, _ ("Measuring stopped before it was done."));
  else
    show_costs (self, NULL, error->message);
}

static const SvlJobType measure_job = {
  .run = run_measure,
  .done = on_measured,
  .free_input = (GDestroyNotify) svl_save_snapshot_free,
  .free_result = (GDestroyNotify) g_array_unref,
};

static void
measure (SvlFormsPage *self)
{
  self->is_stale = FALSE;
  show_costs (self, NULL, _ ("Measuring…"));
  svl_jobs_start (svl_session_get_jobs (self->session), &measure_job, self,
                  _ ("Measuring each form…"), svl_save_snapshot_new (self->session));
}

static void
measure_if_stale (SvlFormsPage *self)
{
  if (self->is_stale && gtk_widget_get_mapped (GTK_WIDGET (self)))
    measure (self);
}

static void
on_changed (SvlFormsPage *self)
{
  self->is_stale = TRUE;
  svl_jobs_drop (svl_session_get_jobs (self->session), &measure_job, self);
  show_costs (self, NULL, "");
  measure_if_stale (self);
}

void
svl_forms_page_set_up (SvlFormsPage *self, SvlSession *session, GMenuModel *export_menu)
{
  self->session = session;
  gtk_menu_button_set_menu_model (self->export_button, export_menu);
  g_signal_connect_object (session, "notify::document", G_CALLBACK (on_changed), self,
                           G_CONNECT_SWAPPED);
}

static void
svl_forms_page_finalize (GObject *object)
{
  g_clear_pointer (&SVL_FORMS_PAGE (object)->costs, g_array_unref);

  G_OBJECT_CLASS (svl_forms_page_parent_class)->finalize (object);
}

static void
svl_forms_page_class_init (SvlFormsPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = svl_forms_page_finalize;

  g_type_ensure (SVL_TYPE_TABLE);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/saveloupe/Saveloupe/sizes/forms-page.ui");
  gtk_widget_class_bind_template_child (widget_class, SvlFormsPage, table);
  gtk_widget_class_bind_template_child (widget_class, SvlFormsPage, note);
  gtk_widget_class_bind_template_child (widget_class, SvlFormsPage, export_button);
  gtk_widget_class_bind_template_callback (widget_class, measure);
  gtk_widget_class_bind_template_callback (widget_class, measure_if_stale);
}

static void
svl_forms_page_init (SvlFormsPage *self)
{
  static const SvlTableSource source = { dup_text, get_number };

  gtk_widget_init_template (GTK_WIDGET (self));
  svl_table_set_source (self->table, _ ("Size and load time in each form"), &source, self);
  svl_table_add_column (self->table, _ ("Form"), 16, SVL_COLUMN_EXPAND);
  svl_table_add_column (self->table, _ ("Size"), 8, SVL_COLUMN_NUMBER);
  svl_table_add_column (self->table, _ ("Of Text"), 5, SVL_COLUMN_NUMBER);
  svl_table_add_column (self->table, _ ("Load"), 7, SVL_COLUMN_NUMBER);
  svl_table_add_column (self->table, _ ("Speed"), 5, SVL_COLUMN_NUMBER);
}
