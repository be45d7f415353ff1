/* The one way to another revision. Edits are made in the order that they were asked for, each from
 * the revision that the one before left, and each as one step to undo. One that is refused or given
 * up says so.
 *
 * Its property "busy" tells whether an edit is waiting or being made. */

#pragma once

#include "inspect/patches/journal.h"
#include "shell/session.h"

#define SVL_TYPE_EDIT_QUEUE (svl_edit_queue_get_type ())
G_DECLARE_FINAL_TYPE (SvlEditQueue, svl_edit_queue, SVL, EDIT_QUEUE, GObject)

/* The queue sets the first two and the warning, and frees all that is not const. */
typedef struct {
  SvlDocument *base;
  SvlDocument *saved;

  SvlDocument *revision;
  SvlNode selection; /* Selected afterwards, unless the person has moved on. May be SVL_NO_NODE. */
  char *message;     /* Shown for a moment. May be NULL. */
  char *warning;     /* About the new values, shown until the next edit. May be NULL. */

  /* For the journal, if the edit is a pattern or a patch. */
  const SvlBulkEdit *step;
  const SvlSavePatch *patch;
  const SvlOutcome *outcome;
} SvlEditResult;

typedef struct {
  /* On any thread, and perhaps more than once. Makes the revision from the base, or sets @error. */
  void (*make) (gpointer data, SvlEditResult *result, const SvlProgress *progress, GError **error);

  /* Optional, on the main thread. Returning FALSE holds the queue up, to ask a question, say. */
  gboolean (*approve) (gpointer data, const SvlEditResult *result);

  GDestroyNotify free_data; /* May be NULL. */
} SvlEditType;

typedef enum {
  SVL_EDIT_QUICK, /* Made on the main thread. */
  SVL_EDIT_LONG,
} SvlEditLength;

/* Call this before anything else observes @session, so that the queue is first to hear that a save
 * is closing. */
void svl_edit_queue_attach (SvlSession *session);
SvlEditQueue *svl_session_get_queue (SvlSession *session);

/* Takes @data. If @error is not NULL, a quick edit is first tried on the current revision, and a
 * refusal is returned instead of shown. */
gboolean svl_edit_queue_add (SvlEditQueue *self,
                             const SvlEditType *type,
                             gpointer data,
                             SvlEditLength length,
                             GError **error);

/* @all_made is FALSE if an edit that was waited for was refused or given up. */
typedef void (*SvlEditsDoneFunc) (gpointer owner, gboolean all_made);

/* Calls @done after the edits so far and before any later one, which may be at once. @owner lasts
 * as long as the window. */
void svl_edit_queue_wait (SvlEditQueue *self, SvlEditsDoneFunc done, gpointer owner);

gboolean svl_edit_queue_is_busy (SvlEditQueue *self);

/* How each revision of the save came about. */
const SvlJournal *svl_edit_queue_get_journal (SvlEditQueue *self);

/* Whoever holds the queue up calls one of these four, now or later. */

void svl_edit_queue_proceed (SvlEditQueue *self);
void svl_edit_queue_give_up (SvlEditQueue *self);
/* Calls `approve` once more. */
void svl_edit_queue_ask_again (SvlEditQueue *self);
/* Makes another edit in place of the one that is held. */
void svl_edit_queue_substitute (SvlEditQueue *self,
                                const SvlEditType *type,
                                gpointer data,
                                SvlEditLength length);
