/* Carries out the edits that a person asks for, each as one step to undo. */

#pragma once

#include "shell/addin.h"

/* An edit that brings in more than this belongs on a worker. */
#define SVL_LARGE_EDIT_BYTES ((gsize) 1024 * 1024)

/* Makes the edit, and selects the node that it adds or the neighbour of one that it removes. One
 * that brings in megabytes is made on a worker, and any refusal is then shown, not returned. */
gboolean svl_edits_apply (SvlSession *session, const SvlEditRequest *request, GError **error);

/* The same, unless an addin takes it over, which counts as success. */
gboolean svl_edits_request (SvlSession *session, const SvlEditRequest *request, GError **error);

/* Requests an edit, and tells the person if it is refused. */
void svl_edits_try (SvlSession *session, SvlEditKind kind, SvlNode node, const char *text);

/* Ends an edit that a job made from @base: makes @revision current and selects @selection, or else
 * tells the person of @error, or that @base is no longer current, and returns FALSE. */
gboolean svl_edits_conclude (SvlSession *session,
                             const SvlDocument *base,
                             SvlDocument *revision,
                             SvlNode selection,
                             const GError *error);

/* Whether there is a save, and it may be edited. */
gboolean svl_edits_are_allowed (SvlSession *session);
