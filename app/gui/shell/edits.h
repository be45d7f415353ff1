/* The edits that a person asks for of one node. They go through the queue, and past the addins. */

#pragma once

#include "inspect/edit/edit.h"
#include "shell/addin.h"

/* Queues the edit, which selects the node that it adds or the neighbour of one that it removes.
 * Returns FALSE if it is plain already that it is refused. A later refusal is shown. */
gboolean svl_edits_request (SvlSession *session, const SvlEditRequest *request, GError **error);

/* The same, but any refusal is shown. */
void svl_edits_try (SvlSession *session, SvlEditKind kind, SvlNode node, const char *text);

/* These wait their turn behind the edits. */
void svl_edits_undo (SvlSession *session);
void svl_edits_redo (SvlSession *session);

/* Whether an edit is typed or queued, and so in no revision yet. */
gboolean svl_edits_are_pending (SvlSession *session);

/* Whether an edit of @count nodes belongs on a worker. */
SvlEditLength svl_edits_judge_count (guint count);

/* Whether @request brings in or moves so much that it belongs on a worker. */
SvlEditLength svl_edits_judge_length (const SvlDocument *document, const SvlEditRequest *request);

/* Whether the save may be edited. If not it says why: in @error, or if that is NULL to the person.
 */
gboolean svl_edits_check_allowed (SvlSession *session, GError **error);
