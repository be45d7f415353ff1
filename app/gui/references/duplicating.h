#pragma once

#include "inspect/references/references.h"
#include "shell/session.h"

/* Duplicates @node with fresh ids, on a worker if it is large. @references are those of the
 * session's current revision. */
void svl_start_duplicating (SvlSession *session, SvlReferences *references, SvlNode node);
