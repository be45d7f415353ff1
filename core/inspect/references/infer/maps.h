/* Finds the maps of a document. A map is an object whose keys are data, as in
 * {"17": {…}, "52": {…}}, and would else be a pattern for each key. */

#pragma once

#include "inspect/paths/patterns.h"
#include "inspect/references/references.h"

/* The patterns of @document, with a star for the keys that look like ids: numbers, GUIDs, paths,
 * and names such as "npc_4" where an object has little else. */
SvlPatterns *svl_patterns_new_with_maps (SvlDocument *document,
                                         const SvlProgress *progress,
                                         GError **error);

/* What @patterns, which came from there, become if plain words are keys too: where the members are
 * built alike, and where @rules say so. Those may be NULL. */
SvlPatterns *svl_patterns_new_with_word_maps (SvlPatterns *patterns, const SvlRules *rules);

/* svl_references_new(), for whoever has the result of svl_patterns_new_with_maps() already. */
SvlReferences *svl_references_new_for_patterns (SvlPatterns *patterns,
                                                SvlRules *rules,
                                                const SvlProgress *progress,
                                                GError **error);
