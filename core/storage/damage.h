/* Damage, put into words. */

#pragma once

#include "document/document.h"

/* "truncated", "zero-filled" or "malformed". Never translated. */
const char *svl_damage_kind_get_name (SvlDamageKind kind);

/* The path of the node that is torn, or of the root if there is none. */
char *svl_damage_dup_path (const SvlDamage *damage, const SvlDocument *document);

/* Plain sentences on what happened and where. */
char *svl_damage_dup_message (const SvlDamage *damage, const SvlDocument *document);
