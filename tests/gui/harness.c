#include "config.h"

#include "gui/harness.h"

#include "browse/tree-row.h"
#include "inspect/paths/path-find.h"
#include "shell/application.h"
#include "widgets/cell.h"
#include "widgets/table.h"

#define PATIENCE (60 * G_TIME_SPAN_SECOND)
#define WAKE_MS 20

typedef gboolean (*Matcher) (GtkWidget *widget, gconstpointer data);

static GtkWidget *
find (GtkWidget *widget, Matcher matches, gconstpointer data)
{
  GtkWidget *found = NULL;

  if (!gtk_widget_get_mapped (widget))
    return NULL;
  if (matches (widget, data))
    return widget;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child && !found;
       child = gtk_widget_get_next_sibling (child))
    found = find (child, matches, data);
  return found;
}

static gboolean
has_type (GtkWidget *widget, gconstpointer type)
{
  return G_TYPE_CHECK_INSTANCE_TYPE (widget, *(const GType *) type);
}

static gboolean
has_id (GtkWidget *widget, gconstpointer id)
{
  return g_strcmp0 (gtk_buildable_get_buildable_id (GTK_BUILDABLE (widget)), id) == 0;
}

static gboolean
has_text (GtkWidget *widget, gconstpointer text)
{
  return (GTK_IS_LABEL (widget) && strstr (gtk_label_get_text (GTK_LABEL (widget)), text)) ||
         (SVL_IS_TREE_ROW (widget) &&
          strstr (svl_tree_row_get_text (SVL_TREE_ROW (widget)), text)) ||
         (SVL_IS_CELL (widget) && strstr (svl_cell_get_text (SVL_CELL (widget)), text));
}

static gboolean
is_button (GtkWidget *widget, gconstpointer label)
{
  return (GTK_IS_BUTTON (widget) || GTK_IS_CHECK_BUTTON (widget)) &&
         (find (widget, has_text, label) ||
          g_strcmp0 (gtk_widget_get_tooltip_text (widget), label) == 0);
}

static gboolean
is_unsettled (GtkWidget *widget, gconstpointer unused)
{
  gpointer rows = GTK_IS_COLUMN_VIEW (widget) ? gtk_column_view_get_model (GTK_COLUMN_VIEW (widget))
                                              : NULL;

  if (SVL_IS_ROWS (rows))
    return g_list_model_get_n_items (rows) != svl_rows_get_count (rows) &&
           test_gui_find (widget, SVL_TYPE_CELL);
  return SVL_IS_TABLE (widget) && svl_table_is_sorting (SVL_TABLE (widget));
}

gpointer
test_gui_find (gpointer top, GType type)
{
  return find (top, has_type, &type);
}

gpointer
test_gui_find_id (gpointer top, const char *id)
{
  return find (top, has_id, id);
}

gboolean
test_gui_shows (gpointer top, const char *text)
{
  return find (top, has_text, text) != NULL;
}

static gboolean
wake (gpointer unused)
{
  return G_SOURCE_CONTINUE;
}

void
test_gui_iterate (gint64 since, const char *awaited)
{
  guint alarm = g_timeout_add (WAKE_MS, wake, NULL);

  if (g_get_monotonic_time () - since > PATIENCE)
    g_error ("Gave up waiting until %s", awaited);

  g_main_context_iteration (NULL, TRUE);
  g_source_remove (alarm);
}

static gboolean
is_at_rest (TestGui *gui)
{
  return !gui->window || !(svl_jobs_is_busy (svl_session_get_jobs (gui->session)) ||
                           find (GTK_WIDGET (gui->window), is_unsettled, NULL));
}

static gboolean
note_frame (GtkWidget *widget, GdkFrameClock *clock, gpointer drawn)
{
  *(gboolean *) drawn = TRUE;
  return G_SOURCE_REMOVE;
}

void
test_gui_settle (TestGui *gui)
{
  do {
    gboolean drawn = FALSE;

    test_gui_wait_until (is_at_rest (gui));
    if (gui->window)
      gtk_widget_add_tick_callback (GTK_WIDGET (gui->window), note_frame, &drawn, NULL);
    test_gui_wait_until (drawn || !gui->window);

    /* Idle work runs before this, but an animation cannot keep it waiting. */
    for (int i = 0; i < 100 && g_main_context_iteration (NULL, FALSE); i++)
      continue;
  } while (!is_at_rest (gui));
}

static gboolean
measure_label (GtkWidget *widget, gconstpointer unused)
{
  int height;

  if (GTK_IS_LABEL (widget)) {
    gtk_widget_measure (widget, GTK_ORIENTATION_VERTICAL, -1, NULL, &height, NULL, NULL);
    gtk_widget_measure (widget, GTK_ORIENTATION_HORIZONTAL, height, NULL, NULL, NULL, NULL);
  }
  return FALSE;
}

/* Asks the window for its sizes as resizing it would. GTK warns of a widget whose answers
 * contradict each other, and warnings are fatal. */
static void
check_sizes (TestGui *gui)
{
  static const int spare[] = { 0, 20, 150, 600 };

  if (gui->window)
    find (GTK_WIDGET (gui->window), measure_label, NULL);
  for (GtkOrientation given = 0; gui->window && given <= GTK_ORIENTATION_VERTICAL; given++) {
    int least;

    gtk_widget_measure (GTK_WIDGET (gui->window), given, -1, &least, NULL, NULL, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS (spare); i++)
      gtk_widget_measure (GTK_WIDGET (gui->window), !given, least + spare[i], NULL, NULL, NULL,
                          NULL);
  }
}

void
test_gui_open (TestGui *gui, const char *path)
{
  svl_window_open (gui->window, path);
  test_gui_settle (gui);
}

void
test_gui_show_view (TestGui *gui, const char *name)
{
  svl_request_show_view (gui->session, name);
  test_gui_settle (gui);
}

void
test_gui_activate (TestGui *gui, const char *action)
{
  g_autofree char *name = NULL;
  g_autoptr (GVariant) target = NULL;

  g_assert_true (g_action_parse_detailed_name (action, &name, &target, NULL));
  g_assert_true (gtk_widget_activate_action_variant (GTK_WIDGET (gui->window), name, target));
  test_gui_settle (gui);
}

void
test_gui_activate_with_path (TestGui *gui, gpointer widget, const char *action, const char *path)
{
  g_assert_true (gtk_widget_activate_action (widget, action, "^ay", path));
  test_gui_settle (gui);
}

void
test_gui_show_page (TestGui *gui, gpointer view, const char *name)
{
  gtk_stack_set_visible_child_name (test_gui_find_id (view, "pages"), name);
  test_gui_settle (gui);
}

void
test_gui_select (TestGui *gui, const char *node_path)
{
  SvlNode node = svl_document_find_first (svl_session_get_document (gui->session), node_path);

  g_assert_cmpuint (node, !=, SVL_NO_NODE);
  svl_session_select (gui->session, node);
  test_gui_settle (gui);
}

GtkWindow *
test_gui_get_dialog (TestGui *gui)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (GList *link = windows; link; link = link->next)
    if (gtk_window_get_transient_for (link->data) == GTK_WINDOW (gui->window) &&
        gtk_widget_get_visible (link->data))
      return link->data;
  return NULL;
}

void
test_gui_answer (TestGui *gui, const char *id)
{
  g_autoptr (GtkWindow) dialog = NULL;

  g_set_object (&dialog, test_gui_get_dialog (gui));
  g_assert_nonnull (dialog);
  g_signal_emit_by_name (dialog, "response", id);
  gtk_window_destroy (dialog);
  test_gui_settle (gui);
}

void
test_gui_click (TestGui *gui, gpointer top, const char *label)
{
  GtkWidget *button = find (top, is_button, label);

  g_assert_nonnull (button);
  g_assert_true (gtk_widget_is_sensitive (button));
  g_signal_emit_by_name (button, GTK_IS_BUTTON (button) ? "clicked" : "activate");
  test_gui_settle (gui);
}

void
test_gui_type (TestGui *gui, const char *text)
{
  GtkWidget *field = gtk_window_get_focus (GTK_WINDOW (gui->window));

  g_assert_true (GTK_IS_TEXT (field));
  gtk_editable_set_text (GTK_EDITABLE (field), text);
  g_signal_emit_by_name (field, "activate");
  test_gui_settle (gui);
}

void
test_gui_type_value (TestGui *gui, const char *text)
{
  test_gui_activate (gui, "win.edit-value");
  test_gui_type (gui, text);
}

static void
on_window_removed (TestGui *gui, GtkWindow *window)
{
  if (window == GTK_WINDOW (gui->window))
    gui->window = NULL;
}

static void
run_test (gconstpointer test)
{
  GtkApplication *application = GTK_APPLICATION (g_application_get_default ());
  SvlWindow *window = svl_window_new (application);
  TestGui gui = { window, svl_window_get_session (window) };
  g_autoptr (SvlJobs) jobs = g_object_ref (svl_session_get_jobs (gui.session));
  gulong handler =
    g_signal_connect_swapped (application, "window-removed", G_CALLBACK (on_window_removed), &gui);

  gtk_window_present (GTK_WINDOW (window));
  test_gui_settle (&gui);

  ((void (*) (TestGui *)) test) (&gui);
  check_sizes (&gui);

  if (gui.window)
    gtk_window_destroy (GTK_WINDOW (gui.window));
  test_gui_wait_until (!svl_jobs_is_busy (jobs) && !g_main_context_pending (NULL));
  g_signal_handler_disconnect (application, handler);
}

void
test_gui_add (const char *path, void (*test) (TestGui *gui))
{
  g_test_add_data_func (path, (gconstpointer) test, run_test);
}

/* GLib drops its first table of quarks on purpose, and has no frame pointers for a suppression to
 * go by. So nothing that the libraries allocate as they are loaded counts as a leak. */
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>

__attribute__ ((used,
                section (".preinit_array"))) static void (*before_loading) (void) = __lsan_disable;

__attribute__ ((constructor)) static void
after_loading (void)
{
  __lsan_enable ();
}
#endif

void
test_gui_init (int *argc, char ***argv)
{
  GApplication *application;

  test_init (argc, argv);
  application = G_APPLICATION (svl_application_new ());
  g_application_set_flags (application, G_APPLICATION_HANDLES_OPEN | G_APPLICATION_NON_UNIQUE);
  g_assert_true (g_application_register (application, NULL, NULL));
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, "gtk-cursor-blink",
                FALSE, NULL);
}

int
test_gui_run (void)
{
  G_GNUC_UNUSED g_autoptr (GApplication) application = g_application_get_default ();

  return g_test_run ();
}
