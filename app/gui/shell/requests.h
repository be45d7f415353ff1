/* What anything that has a session can ask of the window around it, without knowing the window.
 * Once that has closed, a request does nothing. */

#pragma once

#include "shell/session.h"

/* Shows plain text for a moment. */
void svl_request_toast (SvlSession *session, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* Shows @error in a dialog under @heading, unless it only says that work was cancelled. */
void svl_request_report (SvlSession *session, const char *heading, const GError *error);
/* Shows plain @text about the current revision, for as long as that is current. */
void svl_request_warn (SvlSession *session, const char *text);

/* Opens any file or folder in the view that knows its kind. */
void svl_request_open (SvlSession *session, const char *path);
/* Opens it as a save, whatever it looks like. */
void svl_request_open_save (SvlSession *session, const char *path);
/* @name is "browse", "sizes", "references", "load" or "scenes". */
void svl_request_show_view (SvlSession *session, const char *name);

/* Selects @node and goes to its row in Browse. */
void svl_request_reveal (SvlSession *session, SvlNode node);
/* Goes to Browse and lists @nodes, an array of SvlNode that is not changed afterwards. */
void svl_request_show_nodes (SvlSession *session, const char *title, GArray *nodes);
/* The same, and selects them all. @pattern is what found them, or NULL. */
void svl_request_select_nodes (SvlSession *session, const char *pattern, GArray *nodes);
/* Narrows the tree to @nodes, what leads to them and what they hold. NULL shows everything. */
void svl_request_filter_tree (SvlSession *session, GArray *nodes);
/* Has the tree ask the addins about its rows again. */
void svl_request_redecorate (SvlSession *session);

/* Those who serve the requests. Each callback's first argument is the object that was given. */

typedef struct {
  void (*toast) (gpointer self, const char *text);
  void (*report) (gpointer self, const char *heading, const char *message);
  void (*open) (gpointer self, const char *path, gboolean as_save);
  void (*show_view) (gpointer self, const char *name);
} SvlWindowRequests;

typedef struct {
  void (*warn) (gpointer self, const char *text);
  void (*reveal_selection) (gpointer self);
  void (*show_nodes) (gpointer self, const char *title, GArray *nodes);
  void (*select_nodes) (gpointer self, const char *pattern, GArray *nodes);
  void (*filter_tree) (gpointer self, GArray *nodes);
  void (*redecorate) (gpointer self);
} SvlBrowseRequests;

/* @requests is static. Nothing is served until both have been set. */
void svl_requests_set_window (SvlSession *session,
                              const SvlWindowRequests *requests,
                              gpointer self);
void svl_requests_set_browse (SvlSession *session,
                              const SvlBrowseRequests *requests,
                              gpointer self);
void svl_requests_stop (SvlSession *session);
