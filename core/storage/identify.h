#pragma once

#include "storage/unwrapper.h"

/* Fails with a sentence on what content that is no save looks like, and what can be done about it.
 * It does not name the file. */
gboolean svl_fail_unknown_content (const SvlUnwrapped *unwrapped, GError **error);
