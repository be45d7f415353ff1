/* Keeps track of values that are typed into a field but not yet committed, and so in no revision.
 *
 * Its property "pending" tells whether there is one. A field commits on the signal "flush". */

#pragma once

#include "shell/session.h"

#define SVL_TYPE_TYPING (svl_typing_get_type ())
G_DECLARE_FINAL_TYPE (SvlTyping, svl_typing, SVL, TYPING, GObject)

SvlTyping *svl_typing_get (SvlSession *session);

gboolean svl_typing_is_pending (SvlSession *session);
/* A field says once that it has such a value, and once that it no longer has. */
void svl_typing_set_pending (SvlSession *session, gboolean is_pending);

/* Has every field commit. Returns FALSE if a value is refused, and so is still pending. */
gboolean svl_typing_flush (SvlSession *session);
