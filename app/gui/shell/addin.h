/* How a feature adds to Browse and to the selection pane. Implement any of these on an object, and
 * give that to svl_service_attach(). Nodes are those of the session's current revision. */

#pragma once

#include "shell/edit-queue.h"

typedef enum {
  SVL_MARK_NONE,
  SVL_MARK_CHANGED,
  SVL_MARK_ADDED,
  SVL_MARK_REMOVED,
  SVL_MARK_HOLDS_CHANGES,
  SVL_MARK_PROBLEM,
} SvlRowMark;

/* What a row shows beside its node's own name and value. The strings are plain text, which the row
 * frees; one that is set already is an earlier addin's. */
typedef struct {
  SvlRowMark mark; /* A symbol before the row. */
  char *old_value; /* Struck out, before the value. */
  char *note;      /* After the value, such as the label of a reference's target. */
  SvlNode target;  /* Makes the note a link to this node. Starts as SVL_NO_NODE. */
} SvlDecoration;

typedef enum {
  SVL_EDIT_SET_VALUE,
  SVL_EDIT_FORCE_VALUE, /* Even if that changes its type. */
  SVL_EDIT_REMOVE,
  SVL_EDIT_DUPLICATE,
  SVL_EDIT_APPEND,
  SVL_EDIT_INSERT_AFTER,
  SVL_EDIT_REPLACE,
  SVL_EDIT_REVERT,
  SVL_EDIT_OTHER, /* Only its outcome tells what it does. */
} SvlEditKind;

typedef struct {
  SvlEditKind kind;
  SvlNode node;
  const char *text; /* The value or the source, where the kind has one. */

  /* For a removal of several, in place of @node: an array of SvlNode, and any pattern for them. */
  GArray *nodes;
  const char *pattern;
} SvlEditRequest;

#define SVL_TYPE_ADDIN (svl_addin_get_type ())
G_DECLARE_INTERFACE (SvlAddin, svl_addin, SVL, ADDIN, GObject)

struct _SvlAddinInterface {
  GTypeInterface parent_iface;

  /* Called for each row on screen, so it only looks things up. When the answers change, call
   * svl_request_redecorate(). */
  void (*decorate) (SvlAddin *self, SvlNode node, SvlDecoration *decoration);

  /* Each is called once. The widget follows the session itself, and hides while it has nothing to
   * say. The first goes in the selection pane, and the second above the tree. */
  GtkWidget *(*create_pane) (SvlAddin *self);
  GtkWidget *(*create_bar) (SvlAddin *self);

  /* Called before an edit of one node is queued. TRUE says that the addin has queued its own. */
  gboolean (*take_over) (SvlAddin *self, const SvlEditRequest *request);

  /* Called with the outcome of an edit that the person asked for, before it becomes current.
   * Returning FALSE holds the queue of edits up. */
  gboolean (*approve) (SvlAddin *self, const SvlEditRequest *request, const SvlEditResult *result);
};

/* Asks each addin in turn. It is the `approve` of most types of edit. */
gboolean svl_addins_approve (SvlSession *session,
                             const SvlEditRequest *request,
                             const SvlEditResult *result);

typedef enum {
  SVL_ADDIN_PANE,
  SVL_ADDIN_BAR,
} SvlAddinPlace;

/* Puts the addins' widgets for @place in @box: behind @after, or for NULL at its start. */
void svl_addins_add_widgets (SvlSession *session,
                             SvlAddinPlace place,
                             GtkBox *box,
                             GtkWidget *after);

/* Fills @decoration with the mark of any unsaved edit, and with what each addin says. */
void svl_decoration_init (SvlDecoration *decoration, SvlSession *session, SvlNode node);
void svl_decoration_clear (SvlDecoration *decoration);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SvlDecoration, svl_decoration_clear)
