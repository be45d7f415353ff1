/* Where the journey's world comes from and goes to. It has the action "new-world", and emits
 * "changed" when one of its getters may give something else. */

#pragma once

#include "inspect/travel/journey.h"
#include "shell/view-part.h"

#define SVL_TYPE_WORLD_FILE (svl_world_file_get_type ())
G_DECLARE_FINAL_TYPE (SvlWorldFile, svl_world_file, SVL, WORLD_FILE, SvlViewPart)

SvlWorldFile *svl_world_file_new (SvlView *view, SvlJourney *journey);

/* Reads a world file, a table or a project's folder on a worker, with the route of the same name.
 */
void svl_world_file_open (SvlWorldFile *self, const char *path);

/* Serves as the view's `save`. A table or a project is never written to. */
void svl_world_file_save (SvlWorldFile *self, gboolean choose_path);

/* NULL until a world is open. */
const char *svl_world_file_get_path (SvlWorldFile *self);
gboolean svl_world_file_is_modified (SvlWorldFile *self);
gboolean svl_world_file_is_reading (SvlWorldFile *self);
