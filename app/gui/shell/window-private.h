#pragma once

#include "shell/status-bar.h"
#include "shell/window.h"

#define SVL_N_VIEWS 5

struct _SvlWindow {
  AdwApplicationWindow parent_instance;

  SvlSession *session;
  GSettings *settings;
  GBindingGroup *editor_bindings; /* From the view that Save and Undo act on, to those actions. */
  SvlView *views[SVL_N_VIEWS];    /* Browse is first. */
  guint n_views_cleared;          /* How many have agreed to the window closing. */

  AdwToastOverlay *toasts;
  AdwToast *toast;
  GtkWidget *switcher;
  GtkStack *pages;
  AdwViewStack *stack;
  GtkWidget *history_buttons;
  GtkMenuButton *menu_button;
  GtkBox *notices;
  AdwBin *sidebar;
  AdwBin *selection_pane;
  SvlStatusBar *status_bar;
  GMenu *open_menu;
  GMenu *view_items;
};

/* The view whose file Save and Undo act on. */
SvlView *svl_window_get_editor (SvlWindow *self);

void svl_window_show_view (SvlWindow *self, const char *name);
void svl_window_focus_view (SvlWindow *self);

void svl_window_init_actions (SvlWindow *self);
void svl_window_open_as_save (SvlWindow *self, const char *path);
void svl_window_init_opening (SvlWindow *self);
