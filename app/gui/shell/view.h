/* The base of the window's five pages. The session is set from `constructed` on.
 *
 * A view may hold a file: Browse the save, Load a trace, Scenes a world. It then says so with
 * svl_view_set_state(), from which the window derives its title, status line and enabled actions.
 * Save and Undo go to the visible view if its class has `undo`, and otherwise to Browse. */

#pragma once

#include "shell/requests.h"
#include "shell/services.h"
#include "shell/typing.h"

#define SVL_TYPE_VIEW (svl_view_get_type ())
G_DECLARE_DERIVABLE_TYPE (SvlView, svl_view, SVL, VIEW, AdwBin)

/* Every method is optional. */
struct _SvlViewClass {
  AdwBinClass parent_class;

  /* The save has another revision, or is another save. A hidden view gets this only when it is next
   * shown, so this is where costly work starts. There is always a document by then. */
  void (*refresh) (SvlView *self);

  /* Whether @path is this view's kind of file, at a glance. @head is the first few kB as they are
   * on disk, followed by a NUL, and empty for a folder. What no view claims is opened as a save. */
  gboolean (*can_open) (const char *path, gboolean is_folder, SvlText head);
  /* By now the view is visible, and unsaved edits have been asked about. */
  void (*open) (SvlView *self, const char *path);

  /* Must lead to exactly one svl_view_finish_save(). @choose_path is for Save As. */
  void (*save) (SvlView *self, gboolean choose_path);
  void (*undo) (SvlView *self);
  void (*redo) (SvlView *self);

  /* The untranslated question about unsaved work that is no edit to the view's file. */
  const char *unsaved_question;
  /* Whether that work would be lost if @next took the place of the save. */
  gboolean (*loses_work_to) (SvlView *self, const SvlDocument *next);
};

typedef struct {
  const char *path;    /* NULL while the view holds nothing. It joins the recent files. */
  const char *summary; /* For the status line, after the file's name: "12 scenes · 4.1 GB". */
  gboolean modified;   /* Enables Save, marks the title and brings the question on close. */
  gboolean can_save;   /* Enables Save As. */
  gboolean can_undo;
  gboolean can_redo;
} SvlViewState;

/* What stands beside a view while a save is open. */
typedef enum {
  SVL_PANES_NONE = 0,
  SVL_PANES_SECTIONS = 1 << 0,
  SVL_PANES_SELECTION = 1 << 1,
  SVL_PANES_BOTH = SVL_PANES_SECTIONS | SVL_PANES_SELECTION,
} SvlPanes;

typedef enum {
  SVL_MENU_PRIMARY,
  SVL_MENU_OPEN,
} SvlMenuId;

SvlSession *svl_view_get_session (SvlView *self);

/* The panes and each field of the state are also read-only properties, such as "can-undo". A view
 * starts with no file and no panes. */
const SvlViewState *svl_view_get_state (SvlView *self);
void svl_view_set_state (SvlView *self, const SvlViewState *state);
SvlPanes svl_view_get_panes (SvlView *self);
void svl_view_set_panes (SvlView *self, SvlPanes panes);

/* Actions work throughout the window, prefixed with the view's name, as in "sizes.compare". Their
 * callbacks get the view as their data. */
void svl_view_add_actions (SvlView *self, const GActionEntry *entries, gsize n_entries);
/* The same for a part of the view: the callbacks get @data, which lasts as long as the view. */
void svl_view_add_actions_for (SvlView *self,
                               const GActionEntry *entries,
                               gsize n_entries,
                               gpointer data);
/* Enables the actions whose names follow for as long as @property of @source is TRUE. */
void svl_view_bind_actions (SvlView *self, gpointer source, const char *property, ...)
  G_GNUC_NULL_TERMINATED;
void svl_view_set_action_enabled (SvlView *self, const char *name, gboolean enabled);
GActionGroup *svl_view_get_actions (SvlView *self);

/* Binds Space, the full stop and the comma to whichever of the actions "play", "step" and
 * "step-back" the view has, ahead of the focused widget's own keys. */
void svl_view_add_playback_keys (SvlView *self);

/* The view's own section of one of the window's menus, to append to. */
GMenu *svl_view_get_menu (SvlView *self, SvlMenuId id);

/* A box for SvlNotice bars about the view's file, across the window while that file is in front. */
GtkBox *svl_view_get_notices (SvlView *self);

typedef void (*SvlViewFunc) (SvlView *view, gpointer data);

/* Calls @proceed once no edits would be lost: when the queued ones are made, and the person has
 * saved or discarded them. If they cancel, it is never called. @destroy, if not NULL, frees @data
 * either way. */
void svl_view_confirm_discard (SvlView *self,
                               SvlViewFunc proceed,
                               gpointer data,
                               GDestroyNotify destroy);

/* The same for the work that another view would lose if @next took the place of the save. */
void svl_view_confirm_next_save (SvlView *self,
                                 const SvlDocument *next,
                                 SvlViewFunc proceed,
                                 gpointer data,
                                 GDestroyNotify destroy);

/* Starts the class's `save`, after any that is under way. A sample is never written over. */
void svl_view_save (SvlView *self, gboolean choose_path);
/* @saved is FALSE if the write failed or the person backed out. Set the new state first. */
void svl_view_finish_save (SvlView *self, gboolean saved);
