/* Finds out on a worker whether an edit of very many values leaves every reference as it was. */

#pragma once

#include "inspect/references/references.h"
#include "shell/edit-queue.h"

/* @is_harmless is FALSE also if the references are too old to tell. */
typedef void (*SvlScreenedFunc) (gpointer owner, gboolean is_harmless);

/* Calls @screened unless @owner, a GObject, has gone or the save has been closed by then. */
void svl_screen_edit (SvlSession *session,
                      SvlReferences *references,
                      const SvlEditResult *result,
                      SvlScreenedFunc screened,
                      gpointer owner);
