#include <glib/gi18n.h>

#include "browse/browse-view.h"
#include "load/load-view.h"
#include "references/references-view.h"
#include "shell/edit-queue.h"
#include "shell/selection-pane.h"
#include "shell/settings.h"
#include "shell/sidebar.h"
#include "shell/start-page.h"
#include "shell/window-private.h"
#include "sizes/sizes-view.h"
#include "travel/scenes-view.h"
#include "widgets/dialogs.h"

#define TOAST_SECONDS 3

G_DEFINE_FINAL_TYPE (SvlWindow, svl_window, ADW_TYPE_APPLICATION_WINDOW)

static const struct {
  const char *name;
  const char *title;
  const char *icon;
  GType (*get_type) (void);
} pages[SVL_N_VIEWS] = {
  { "browse", N_ ("Browse"), "svl-browse-symbolic", svl_browse_view_get_type },
  { "sizes", N_ ("Sizes"), "svl-sizes-symbolic", svl_sizes_view_get_type },
  { "references", N_ ("References"), "svl-references-symbolic", svl_references_view_get_type },
  /* Translators: a noun, for the view of how a save loads. */
  { "load", N_ ("Load"), "svl-load-symbolic", svl_load_view_get_type },
  { "scenes", N_ ("Scenes"), "svl-scenes-symbolic", svl_scenes_view_get_type },
};

static SvlView *
get_visible_view (SvlWindow *self)
{
  return SVL_VIEW (adw_view_stack_get_visible_child (self->stack));
}

SvlView *
svl_window_get_editor (SvlWindow *self)
{
  SvlView *view = get_visible_view (self);

  return SVL_VIEW_GET_CLASS (view)->undo ? view : self->views[0];
}

/* The view whose file the title names, or NULL if the window holds none. */
static SvlView *
get_front_view (SvlWindow *self)
{
  if (svl_view_get_state (get_visible_view (self))->path)
    return get_visible_view (self);

  for (guint i = 0; i < SVL_N_VIEWS; i++)
    if (svl_view_get_state (self->views[i])->path)
      return self->views[i];
  return NULL;
}

static void
update_title (SvlWindow *self, const SvlViewState *state)
{
  g_autofree char *name = state ? g_filename_display_basename (state->path) : NULL;
  g_autofree char *title =
    state ? g_strdup_printf ("%s%s – %s", state->modified ? "• " : "", name, _ ("Saveloupe"))
          : NULL;

  gtk_window_set_title (GTK_WINDOW (self), title ? title : _ ("Saveloupe"));
}

static void
update_panes (SvlWindow *self)
{
  SvlPanes panes = svl_session_get_file (self->session)
                     ? svl_view_get_panes (get_visible_view (self))
                     : SVL_PANES_NONE;

  gtk_widget_set_visible (GTK_WIDGET (self->sidebar),
                          panes & SVL_PANES_SECTIONS &&
                            g_settings_get_boolean (self->settings, "show-sections"));
  gtk_widget_set_visible (GTK_WIDGET (self->selection_pane),
                          panes & SVL_PANES_SELECTION &&
                            g_settings_get_boolean (self->settings, "show-selection"));
  svl_status_bar_set_panes (self->status_bar, panes);
}

/* Derives all that the window shows from the views' states. */
static void
update (SvlWindow *self)
{
  SvlView *front = get_front_view (self);
  const SvlViewState *state = front ? svl_view_get_state (front) : NULL;
  gboolean at_start = !front && get_visible_view (self) == self->views[0];

  gtk_stack_set_visible_child_name (self->pages, at_start ? "start" : "views");
  gtk_widget_set_visible (self->history_buttons, !at_start);

  for (guint i = 0; i < SVL_N_VIEWS; i++)
    gtk_widget_set_visible (GTK_WIDGET (svl_view_get_notices (self->views[i])),
                            self->views[i] == front || self->views[i] == get_visible_view (self));

  update_title (self, state);
  update_panes (self);
  svl_status_bar_set_view (self->status_bar, front);
  g_binding_group_set_source (self->editor_bindings, svl_window_get_editor (self));
}

static void
show_toast (gpointer data, const char *text)
{
  SvlWindow *self = data;
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_autofree char *markup = g_markup_escape_text (valid, -1);
  AdwToast *toast = adw_toast_new (markup);

  if (self->toast)
    adw_toast_dismiss (self->toast);
  self->toast = toast;

  adw_toast_set_timeout (toast, TOAST_SECONDS);
  g_signal_connect_swapped (toast, "dismissed", G_CALLBACK (g_nullify_pointer), &self->toast);
  adw_toast_overlay_add_toast (self->toasts, toast);
}

static void
show_error (gpointer self, const char *heading, const char *message)
{
  svl_tell (self, heading, message);
}

static void
open_path (gpointer self, const char *path, gboolean as_save)
{
  (as_save ? svl_window_open_as_save : svl_window_open) (self, path);
}

static void
show_view (gpointer self, const char *name)
{
  svl_window_show_view (self, name);
}

static void
add_views (SvlWindow *self)
{
  for (guint i = 0; i < SVL_N_VIEWS; i++) {
    SvlView *view = g_object_new (pages[i].get_type (), "session", self->session, NULL);

    self->views[i] = view;
    adw_view_stack_add_titled_with_icon (self->stack, GTK_WIDGET (view), pages[i].name,
                                         _ (pages[i].title), pages[i].icon);
    gtk_widget_insert_action_group (GTK_WIDGET (self), pages[i].name, svl_view_get_actions (view));
    gtk_box_append (self->notices, GTK_WIDGET (svl_view_get_notices (view)));
    g_menu_append_section (self->open_menu, NULL,
                           G_MENU_MODEL (svl_view_get_menu (view, SVL_MENU_OPEN)));
    g_menu_append_section (self->view_items, NULL,
                           G_MENU_MODEL (svl_view_get_menu (view, SVL_MENU_PRIMARY)));
    g_signal_connect_object (view, "notify::path", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
    g_signal_connect_object (view, "notify::modified", G_CALLBACK (update), self,
                             G_CONNECT_SWAPPED);
    g_signal_connect_object (view, "notify::panes", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  }
}

static void
on_view_cleared (SvlView *view, gpointer data)
{
  SvlWindow *self = data;

  for (self->n_views_cleared = 1; self->views[self->n_views_cleared - 1] != view;)
    self->n_views_cleared++;
  gtk_window_close (GTK_WINDOW (self));
}

static gboolean
svl_window_close_request (GtkWindow *window)
{
  SvlWindow *self = SVL_WINDOW (window);
  guint first = self->n_views_cleared;
  int width, height;

  self->n_views_cleared = 0;
  svl_typing_flush (self->session);

  for (guint i = first; i < SVL_N_VIEWS; i++) {
    if (svl_view_get_state (self->views[i])->modified) {
      svl_view_confirm_discard (self->views[i], on_view_cleared, self, NULL);
      return GDK_EVENT_STOP;
    }
  }

  gtk_window_get_default_size (window, &width, &height);
  g_settings_set (self->settings, "window-size", "(ii)", width, height);
  g_settings_set_boolean (self->settings, "window-maximized", gtk_window_is_maximized (window));
  return GTK_WINDOW_CLASS (svl_window_parent_class)->close_request (window);
}

static void
svl_window_dispose (GObject *object)
{
  SvlWindow *self = SVL_WINDOW (object);

  /* Nothing reaches a view while it is being taken apart: no result, and no signal. */
  if (self->session) {
    svl_requests_stop (self->session);
    g_object_run_dispose (G_OBJECT (svl_session_get_jobs (self->session)));
    g_signal_handlers_disconnect_by_data (self->stack, self);
    for (guint i = 0; i < SVL_N_VIEWS; i++)
      g_signal_handlers_disconnect_by_data (self->views[i], self);
  }
  if (self->toast)
    adw_toast_dismiss (self->toast);

  G_OBJECT_CLASS (svl_window_parent_class)->dispose (object);

  g_clear_object (&self->session);
  g_clear_object (&self->settings);
  g_clear_object (&self->editor_bindings);
}

static void
svl_window_class_init (SvlWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = svl_window_dispose;
  GTK_WINDOW_CLASS (klass)->close_request = svl_window_close_request;

  g_type_ensure (SVL_TYPE_START_PAGE);
  g_type_ensure (SVL_TYPE_STATUS_BAR);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/saveloupe/Saveloupe/shell/window.ui");
  gtk_widget_class_bind_template_child (widget_class, SvlWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, SvlWindow, switcher);
  gtk_widget_class_bind_template_child (widget_class, SvlWindow, pages);
  gtk_widget_class_bind_template_child (widget_class, SvlWindow, stack);
  gtk_widget_class_bind_template_child (widget_class, SvlWindow, history_buttons);
  gtk_widget_class_bind_template_child (widget_class, SvlWindow, menu_button);
  gtk_widget_class_bind_template_child (widget_class, SvlWindow, notices);
  gtk_widget_class_bind_template_child (widget_class, SvlWindow, sidebar);
  gtk_widget_class_bind_template_child (widget_class, SvlWindow, selection_pane);
  gtk_widget_class_bind_template_child (widget_class, SvlWindow, status_bar);
  gtk_widget_class_bind_template_child (widget_class, SvlWindow, open_menu);
  gtk_widget_class_bind_template_child (widget_class, SvlWindow, view_items);

  /* As bindings, these leave a text field its own undo. */
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_z, GDK_CONTROL_MASK, "win.undo", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_z, GDK_CONTROL_MASK | GDK_SHIFT_MASK,
                                       "win.redo", NULL);
}

static void
observe (SvlWindow *self, gpointer source, const char *signal, GCallback callback)
{
  g_signal_connect_object (source, signal, callback, self, G_CONNECT_SWAPPED);
}

/* GTK 4.8 leaves the focus in a submenu that has closed, where no key reaches the window. */
static void
on_menu_closed (SvlWindow *self, GtkWidget *menu)
{
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));

  if (!focus || gtk_widget_is_ancestor (focus, menu))
    gtk_widget_grab_focus (GTK_WIDGET (self->menu_button));
}

/* Five buttons as wide as the widest do not fit a small screen in every font and language. */
static void
tighten_switcher (SvlWindow *self)
{
  GtkLayoutManager *layout = gtk_widget_get_layout_manager (self->switcher);

  if (GTK_IS_BOX_LAYOUT (layout))
    gtk_box_layout_set_homogeneous (GTK_BOX_LAYOUT (layout), FALSE);
}

static void
svl_window_init (SvlWindow *self)
{
  static const SvlWindowRequests requests = { show_toast, show_error, open_path, show_view };
  int width, height;

  self->session = svl_session_new ();
  svl_edit_queue_attach (self->session);
  self->settings = svl_settings_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  svl_status_bar_set_jobs (self->status_bar, svl_session_get_jobs (self->session));
  tighten_switcher (self);
  add_views (self);
  svl_browse_view_add_bars (SVL_BROWSE_VIEW (self->views[0]));
  adw_bin_set_child (self->sidebar, svl_sidebar_new (self->session));
  adw_bin_set_child (self->selection_pane, svl_selection_pane_new (self->session));
  svl_window_init_actions (self);
  svl_window_init_opening (self);

  svl_requests_set_window (self->session, &requests, self);
  observe (self, self->session, "rules-warning", G_CALLBACK (show_toast));
  observe (self, self->session, "notify::has-save", G_CALLBACK (update_panes));
  observe (self, gtk_menu_button_get_popover (self->menu_button), "closed",
           G_CALLBACK (on_menu_closed));
  observe (self, self->stack, "notify::visible-child", G_CALLBACK (update));
  observe (self, self->settings, "changed", G_CALLBACK (update_panes));

  g_settings_get (self->settings, "window-size", "(ii)", &width, &height);
  gtk_window_set_default_size (GTK_WINDOW (self), width, height);
  if (g_settings_get_boolean (self->settings, "window-maximized"))
    gtk_window_maximize (GTK_WINDOW (self));
  update (self);
}

SvlWindow *
svl_window_new (GtkApplication *application)
{
  return g_object_new (SVL_TYPE_WINDOW, "application", application, NULL);
}

SvlSession *
svl_window_get_session (SvlWindow *self)
{
  return self->session;
}

SvlView *
svl_window_get_view (SvlWindow *self, const char *name)
{
  return SVL_VIEW (adw_view_stack_get_child_by_name (self->stack, name));
}

void
svl_window_show_view (SvlWindow *self, const char *name)
{
  GtkWidget *view = adw_view_stack_get_child_by_name (self->stack, name);

  if (!view || view == adw_view_stack_get_visible_child (self->stack))
    return;

  adw_view_stack_set_visible_child (self->stack, view);
  svl_window_focus_view (self);
}

void
svl_window_focus_view (SvlWindow *self)
{
  GtkWidget *view = adw_view_stack_get_visible_child (self->stack);

  if (!gtk_widget_grab_focus (view) && !gtk_widget_get_focus_child (view))
    gtk_widget_child_focus (view, GTK_DIR_TAB_FORWARD);
}
