/* Opens whatever may stand for a world. */

#pragma once

#include "base/progress.h"
#include "base/text.h"
#include "inspect/projects/project.h"

#define SVL_WORLD_EXTENSION ".world"
#define SVL_ROUTE_EXTENSION ".route"

typedef enum {
  SVL_WORLD_FROM_FILE, /* The one kind that a changed world can be saved back to. */
  SVL_WORLD_FROM_CSV,
  SVL_WORLD_FROM_PROJECT,
} SvlWorldOrigin;

/* Tells the kind from the content. If @path is a project's folder, sets @project to what was found
 * there. @origin and @project may be NULL. Errors name the file. */
SvlWorld *svl_world_open (const char *path,
                          const SvlProgress *progress,
                          SvlWorldOrigin *origin,
                          SvlProject **project,
                          GError **error);

/* The same for a file's @text, from svl_text_file_decode(). */
SvlWorld *svl_world_parse (const char *text,
                           const char *name,
                           SvlWorldOrigin *origin,
                           GError **error);

/* Whether a file with this @head, as it is on disk, is a world file or a table. */
gboolean svl_file_looks_like_world (const char *path, SvlText head);

/* @path with @ending in place of its extension, as a world's route has. */
char *svl_dup_sibling_path (const char *path, const char *ending);
