/* What a scene loads, as a treemap and a table, with the advice and problems that go with it.
 * Emits "closed" when the person goes back. */

#pragma once

#include <adwaita.h>

#include "inspect/projects/project.h"
#include "shell/jobs.h"

#define SVL_TYPE_ASSETS_PANE (svl_assets_pane_get_type ())
G_DECLARE_FINAL_TYPE (SvlAssetsPane, svl_assets_pane, SVL, ASSETS_PANE, GtkBox)

/* Call it once, before anything is shown. */
void svl_assets_pane_set_jobs (SvlAssetsPane *self, SvlJobs *jobs);

/* Shows @scene of @world, or all of them for NULL. @project and @platform may be NULL too. */
void svl_assets_pane_show (SvlAssetsPane *self,
                           SvlWorld *world,
                           SvlProject *project,
                           const SvlScene *scene,
                           const SvlPlatform *platform);

/* @name is "assets", "advice" or "problems". */
void svl_assets_pane_show_page (SvlAssetsPane *self, const char *name);
