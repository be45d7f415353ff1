/* Edits that mend references and ids. Each goes through the queue, and is one step to undo. */

#pragma once

#include "references/tracker.h"
#include "shell/addin.h"

/* Makes the dangling references in @nodes refer to the entity @target, or clears them for
 * SVL_NO_NODE. The tracker has a result. */
void svl_mend_references (SvlReferenceTracker *tracker, GArray *nodes, SvlNode target);

/* Raises every counter that is behind its ids. */
void svl_mend_counters (SvlReferenceTracker *tracker);

/* Makes @request, which duplicates or pastes, with fresh ids and with positions renumbered. The
 * second is for whoever holds the queue up with that request. */
void svl_mend_add (SvlReferenceTracker *tracker, const SvlEditRequest *request);
void svl_mend_add_instead (SvlReferenceTracker *tracker, const SvlEditRequest *request);
