#pragma once

#include "formats/builder.h"

extern const SvlSyntax svl_json_syntax;

/* Past the comment that starts at @p; @p if none does; or NULL if it is not closed before @end. */
const char *svl_json_skip_comment (const char *p, const char *end);
