/* A damaged save cannot show what its checksums are of, since none of them matches any more. An
 * older save of the same game can. */

#pragma once

#include "inspect/repair/repair.h"

/* In a repair that is being made, renews each checksum or length in a field that @older proves, and
 * says which those are and which stay wrong. @older may be NULL. The errors name no file. */
gboolean svl_repair_reseal (SvlRepair *repair, const SvlDocument *older, GError **error);
