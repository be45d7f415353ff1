/* The save that a window has open: its file, its revisions, its rules and what is selected in it.
 * Main thread only; hand a worker a reference on the document instead.
 *
 * Its properties are read-only, and each has a getter below:
 *   "file", "document", "saved-document", "rules", "sections", "selection"   To observe.
 *   "has-save", "has-selection", "editable", "n-edits"                       To bind to.
 *
 * Signals:
 *   "closing"        Another save is about to take this one's place.
 *   "opened"         Another save is open, so earlier node ids mean nothing. It comes before the
 *                    properties are notified.
 *   "rules-warning"  With a sentence about a rules file that could not be used. */

#pragma once

#include <adwaita.h>

#include "inspect/rules/rules.h"
#include "inspect/saves/save-file.h"
#include "shell/jobs.h"

#define SVL_TYPE_SESSION (svl_session_get_type ())
G_DECLARE_FINAL_TYPE (SvlSession, svl_session, SVL, SESSION, GObject)

SvlSession *svl_session_new (void);

/* Calls @callback with @object as its first argument on each @signal, for as long as that lives. */
void svl_session_observe (SvlSession *self,
                          const char *signal,
                          GCallback callback,
                          gpointer object);

SvlJobs *svl_session_get_jobs (SvlSession *self);

/* These four give NULL while there is no save. */
SvlSaveFile *svl_session_get_file (SvlSession *self);
SvlDocument *svl_session_get_document (SvlSession *self);
SvlDocument *svl_session_get_saved_document (SvlSession *self);
/* Of SvlSection. They are found on a worker, so just after an edit they are an earlier revision's.
 */
GPtrArray *svl_session_get_sections (SvlSession *self);

/* Whether there is a save, and it may be edited. */
gboolean svl_session_is_editable (SvlSession *self);
/* The differences from the saved revision, as an array of SvlChange. They are listed on a worker,
 * and are NULL until that notifies "n-edits". Meanwhile the count tells only whether there are any.
 */
GArray *svl_session_get_edits (SvlSession *self);
guint svl_session_get_n_edits (SvlSession *self);

/* The rules for the save, or NULL. A save starts with those that match it, unless the ones that
 * were set here for the save before it do. */
SvlRules *svl_session_get_rules (SvlSession *self);
void svl_session_set_rules (SvlSession *self, SvlRules *rules);
void svl_session_find_rules (SvlSession *self);

/* Starts afresh with @file, and selects @selection. */
void svl_session_set_file (SvlSession *self, SvlSaveFile *file, SvlNode selection);
/* Records that @document was written to @file, which is the same save, perhaps moved. */
void svl_session_set_saved (SvlSession *self, SvlSaveFile *file, SvlDocument *document);

gboolean svl_session_can_undo (SvlSession *self);
gboolean svl_session_can_redo (SvlSession *self);

/* These three change the revision at once. Views use shell/edits.h, which waits its turn. */

/* Makes @revision current, as one step to undo, and selects @selection unless it is SVL_NO_NODE. */
void svl_session_push (SvlSession *self, SvlDocument *revision, SvlNode selection);
/* Both select what they changed. */
void svl_session_undo (SvlSession *self);
void svl_session_redo (SvlSession *self);

/* The selection is a node of the current revision, or SVL_NO_NODE. Selecting a node that the
 * revision lacks does nothing. */
SvlNode svl_session_get_selection (SvlSession *self);
void svl_session_select (SvlSession *self, SvlNode node);

/* Selects all of @nodes, an array of SvlNode that is not changed afterwards, of which @lead is the
 * one that svl_session_get_selection() gives. @pattern is what found them, or NULL. */
void svl_session_select_many (SvlSession *self, GArray *nodes, SvlNode lead, const char *pattern);
/* Both are NULL unless several nodes are selected. */
GArray *svl_session_get_many (SvlSession *self);
const char *svl_session_get_pattern (SvlSession *self);
/* An array of all the selected nodes, however many, which must not be changed. */
GArray *svl_session_list_selected (SvlSession *self);
