/* Judges the names in a game by the words that they have. */

#pragma once

#include <glib.h>

/* Whether @path ends in one of @extensions, such as "png jpg", in any letter case. */
gboolean svl_has_extension (const char *path, const char *extensions);

/* Whether an identifier or a path has one of @words, such as "level map", or its plural. */
gboolean svl_has_word (const char *identifier, const char *words);

/* Whether @name, in any letter case and without its underscores, is one of @names. These have a
 * space before and after each, as in " queuefree free ". */
gboolean svl_name_is_among (const char *name, const char *names);

/* Whether an identifier such as "nextLevel" or "target_room" has a word for a place to go. */
gboolean svl_suggests_door (const char *identifier);
