/* Between path patterns and the session's one selection. Choosing a pattern selects a node of it,
 * and every part of the view then shows that node's pattern. The patterns may be those of an
 * earlier revision. */

#pragma once

#include "inspect/sizes/sizes.h"
#include "shell/session.h"

/* SVL_NO_PATTERN if @node is not among them. */
SvlPatternId svl_find_pattern (const SvlPatterns *patterns, SvlNode node);

void svl_pick_pattern (SvlSession *session, const SvlPatterns *patterns, SvlPatternId id);

/* Lists the pattern's nodes in Browse, or goes to its only one. */
void svl_browse_pattern (SvlSession *session, const SvlPatterns *patterns, SvlPatternId id);
