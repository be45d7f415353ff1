#include "browse/saves-panel.h"

#include <glib/gi18n.h>

#include "base/units.h"
#include "browse/saves-table.h"
#include "inspect/opening/secret.h"
#include "shell/requests.h"

struct _SvlSavesPanel {
  GtkBox parent_instance;

  GtkLabel *title;
  GtkEditable *pattern;
  GtkWidget *forget_button;
  GtkWidget *merge_button;
  SvlTable *table;

  SvlSession *session;
  char *folder;
  GStrv patterns;
  GPtrArray *rows;
  SvlSecret *secret; /* Of the last save that was opened with one. */

  /* Two saves to compare, once the newer one is open. */
  char *newer;
  char *older;
};

G_DEFINE_FINAL_TYPE (SvlSavesPanel, svl_saves_panel, GTK_TYPE_BOX)

typedef struct {
  char *folder;
  GStrv patterns;
  SvlSecret *secret;
} Order;

static void
order_free (gpointer data)
{
  Order *order = data;

  g_free (order->folder);
  g_strfreev (order->patterns);
  svl_secret_unref (order->secret);
  g_free (order);
}

static gpointer
scan (gpointer input, const SvlProgress *progress, GError **error)
{
  const Order *order = input;
  SvlScanOptions options = { .open.secret = order->secret,
                             .patterns = (const char *const *) order->patterns };

  return svl_scan ((const char *[]){ order->folder, NULL }, &options, progress, error);
}

static const SvlScanRow *
get_row (SvlSavesPanel *self, guint row)
{
  return g_ptr_array_index (self->rows, row);
}

static void
update_actions (SvlSavesPanel *self)
{
  g_autoptr (GArray) selected = svl_table_list_selected_rows (self->table);
  gboolean has_only_json = self->rows && self->rows->len > 1;

  for (guint i = 0; has_only_json && i < self->rows->len; i++)
    has_only_json = !get_row (self, i)->format ||
                    g_str_has_suffix (get_row (self, i)->path, ".json");

  gtk_widget_action_set_enabled (GTK_WIDGET (self), "saves.compare", selected->len == 2);
  gtk_widget_set_visible (self->merge_button, has_only_json);
  gtk_widget_set_visible (self->forget_button, self->patterns && self->patterns[0]);
}

static void
show_title (SvlSavesPanel *self)
{
  guint count = self->rows ? self->rows->len : 0;
  g_autofree char *name = g_filename_display_basename (self->folder);
  g_autofree char *number = svl_format_count (count);
  g_autofree char *title =
    g_strdup_printf (ngettext ("%s file in “%s”", "%s files in “%s”", count), number, name);

  gtk_label_set_text (self->title, self->rows ? title : name);
}

static void
on_scanned (gpointer owner, gpointer input, gpointer rows, const GError *error)
{
  SvlSavesPanel *self = owner;
  Order *order = input;
  g_autoptr (GPtrArray) earlier = NULL;

  if (error) {
    svl_request_report (self->session, _ ("Could Not Read the Saves"), error);
    return;
  }

  earlier = self->rows;
  self->rows = rows;
  g_strfreev (self->patterns);
  self->patterns = g_strdupv (order->patterns);

  svl_saves_table_fill (self->table, rows, (const char *const *) self->patterns);
  gtk_editable_set_text (self->pattern, "");
  show_title (self);
  update_actions (self);
  if (!earlier)
    gtk_widget_grab_focus (GTK_WIDGET (self->table));
}

static const SvlJobType scan_job = {
  .run = scan,
  .done = on_scanned,
  .free_input = order_free,
  .free_result = (GDestroyNotify) g_ptr_array_unref,
};

/* Either may be NULL. */
static void
start (SvlSavesPanel *self, GStrv patterns, const char *one_more)
{
  g_autoptr (GStrvBuilder) all = g_strv_builder_new ();
  Order *order = g_new (Order, 1);

  if (patterns)
    g_strv_builder_addv (all, (const char **) patterns);
  if (one_more && *one_more)
    g_strv_builder_add (all, one_more);

  *order =
    (Order){ g_strdup (self->folder), g_strv_builder_end (all), svl_secret_ref (self->secret) };
  svl_jobs_start (svl_session_get_jobs (self->session), &scan_job, self, _ ("Reading the saves…"),
                  order);
}

/* The password of one save is likely to open the others. */
static void
on_opened (SvlSavesPanel *self)
{
  const SvlSecret *secret =
    svl_save_file_get_open_options (svl_session_get_file (self->session)).secret;

  if (!secret || secret == self->secret)
    return;

  svl_secret_unref (self->secret);
  self->secret = svl_secret_ref (secret);
  if (self->folder)
    start (self, self->patterns, NULL);
}

static void
on_pattern_entered (SvlSavesPanel *self)
{
  start (self, self->patterns, gtk_editable_get_text (self->pattern));
}

static void
open_save (SvlSavesPanel *self, const char *path)
{
  g_clear_pointer (&self->newer, g_free);
  svl_request_open_save (self->session, path);
}

static void
on_row_activated (SvlSavesPanel *self, guint row)
{
  open_save (self, get_row (self, row)->path);
}

static void
compare_if_open (SvlSavesPanel *self)
{
  SvlSaveFile *file = svl_session_get_file (self->session);

  if (self->newer && file && svl_save_file_is_at (file, self->newer)) {
    g_clear_pointer (&self->newer, g_free);
    gtk_widget_activate_action (GTK_WIDGET (self), "sizes.compare-path", "^ay", self->older);
  }
}

static void
compare (SvlSavesPanel *self)
{
  g_autoptr (GArray) selected = svl_table_list_selected_rows (self->table);
  const SvlScanRow *a = get_row (self, g_array_index (selected, guint, 0));
  const SvlScanRow *b = get_row (self, g_array_index (selected, guint, 1));
  const SvlScanRow *newer = a->changed > b->changed ? a : b;
  SvlSaveFile *file = svl_session_get_file (self->session);

  if (!file || !svl_save_file_is_at (file, newer->path))
    open_save (self, newer->path);

  g_free (self->newer);
  g_free (self->older);
  self->newer = g_strdup (newer->path);
  self->older = g_strdup (newer == a ? b->path : a->path);
  compare_if_open (self);
}

static void
on_action (GtkWidget *widget, const char *action, GVariant *parameter)
{
  SvlSavesPanel *self = SVL_SAVES_PANEL (widget);

  if (g_str_equal (action, "saves.compare"))
    compare (self);
  else if (g_str_equal (action, "saves.merge"))
    open_save (self, self->folder);
  else
    start (self, g_str_equal (action, "saves.refresh") ? self->patterns : NULL, NULL);
}

static gboolean
svl_saves_panel_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (SVL_SAVES_PANEL (widget)->table));
}

static void
svl_saves_panel_finalize (GObject *object)
{
  SvlSavesPanel *self = SVL_SAVES_PANEL (object);

  g_clear_pointer (&self->rows, g_ptr_array_unref);
  g_strfreev (self->patterns);
  svl_secret_unref (self->secret);
  g_free (self->folder);
  g_free (self->newer);
  g_free (self->older);

  G_OBJECT_CLASS (svl_saves_panel_parent_class)->finalize (object);
}

static void
svl_saves_panel_class_init (SvlSavesPanelClass *klass)
{
  static const char *const actions[] = { "saves.compare", "saves.forget-values", "saves.merge",
                                         "saves.refresh" };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = svl_saves_panel_finalize;
  widget_class->grab_focus = svl_saves_panel_grab_focus;

  g_type_ensure (SVL_TYPE_TABLE);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/saveloupe/Saveloupe/browse/saves-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, SvlSavesPanel, title);
  gtk_widget_class_bind_template_child (widget_class, SvlSavesPanel, pattern);
  gtk_widget_class_bind_template_child (widget_class, SvlSavesPanel, forget_button);
  gtk_widget_class_bind_template_child (widget_class, SvlSavesPanel, merge_button);
  gtk_widget_class_bind_template_child (widget_class, SvlSavesPanel, table);
  gtk_widget_class_bind_template_callback (widget_class, on_pattern_entered);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, update_actions);
  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    gtk_widget_class_install_action (widget_class, actions[i], NULL, on_action);
}

static void
svl_saves_panel_init (SvlSavesPanel *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  svl_table_set_selects (self->table, SVL_SELECTS_ROWS);
}

void
svl_saves_panel_set_session (SvlSavesPanel *self, SvlSession *session)
{
  self->session = session;
  svl_session_observe (session, "opened", G_CALLBACK (on_opened), self);
  /* By then Compare has heard of the save too. */
  svl_session_observe (session, "notify::sections", G_CALLBACK (compare_if_open), self);
}

void
svl_saves_panel_set_folder (SvlSavesPanel *self, const char *folder)
{
  G_GNUC_UNUSED g_autofree char *earlier = self->folder;

  svl_jobs_drop (svl_session_get_jobs (self->session), &scan_job, self);
  svl_table_clear (self->table);
  g_clear_pointer (&self->rows, g_ptr_array_unref);
  g_clear_pointer (&self->patterns, g_strfreev);
  self->folder = g_strdup (folder);
  update_actions (self);

  if (folder) {
    show_title (self);
    start (self, NULL, NULL);
  }
}

const char *
svl_saves_panel_get_folder (SvlSavesPanel *self)
{
  return self->folder;
}
