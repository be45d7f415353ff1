#pragma once

#include "scenes/world.h"

/* A short name for each scene, by index. Of an id that is a path it is the file's name without its
 * extension, unless another scene would then have the same one. */
GStrv svl_world_dup_labels (const SvlWorld *world);
