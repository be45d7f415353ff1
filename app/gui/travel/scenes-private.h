#pragma once

#include "assets/assets-pane.h"
#include "base/file.h"
#include "inspect/travel/world-open.h"
#include "load/memory-chart.h"
#include "travel/scene-map.h"
#include "travel/scenes-view.h"
#include "travel/transport-bar.h"
#include "widgets/notice.h"

#define SVL_ROUTE_EXTENSION ".route"

struct _SvlScenesView {
  SvlView parent_instance;

  GtkStack *states;
  GtkStack *pages;
  GtkStack *side;
  SvlSceneMap *map;
  GtkLabel *route_name;
  GtkAdjustment *walk_visits;
  GtkAdjustment *walk_seed;
  SvlTransportBar *transport;
  SvlMemoryChart *game_memory;
  SvlNotice *warnings;
  SvlNotice *oversized;
  SvlNotice *problems;
  GtkWidget *assets_button;
  SvlAssetsPane *assets;

  SvlJourney *journey;
  SvlTicker *ticker;
  gboolean has_joined_game; /* The route was taken from the running game, once. */
  guint32 n_followed_visits;

  /* The world's file, or its CSV or folder. */
  char *path;
  SvlWorldOrigin origin;
  SvlFileStamp stamp;
  SvlWorld *saved_world;
};

/* Derives all that the window shows of the view, and every enabled state. */
void svl_scenes_view_sync (SvlScenesView *self);

void svl_scenes_view_start_job (SvlScenesView *self,
                                const SvlJobType *type,
                                const char *label,
                                gpointer input);

/* Shows the first of @messages above the view, or clears what is there. */
void svl_scenes_view_warn (SvlScenesView *self, const GPtrArray *messages);

/* In scenes-files.c. */
gboolean svl_scenes_view_can_open (const char *path, gboolean is_folder, SvlText head);
void svl_scenes_view_open (SvlView *view, const char *path);
void svl_scenes_view_save (SvlView *view, gboolean choose_path);
void svl_scenes_view_create_world (SvlView *view, gpointer unused);

/* The path beside the world's that ends in @extension instead. */
char *svl_scenes_view_dup_sibling (const char *path, const char *extension);

/* In scenes-project.c. The last two do nothing for a NULL path. */
void svl_scenes_view_add_project_actions (SvlScenesView *self);
gboolean svl_scenes_view_shows_assets (SvlScenesView *self);
void svl_scenes_view_refresh_from (gpointer self, const char *folder);
void svl_scenes_view_measure_from (gpointer self, const char *path);

/* In scenes-routes.c. */
void svl_scenes_view_add_route_actions (SvlScenesView *self);
void svl_scenes_view_open_route (gpointer self, const char *path);

/* In scenes-live.c. */
void svl_scenes_view_follow_games (SvlScenesView *self);

/* In scenes-playback.c. */
void svl_scenes_view_add_playback_actions (SvlScenesView *self);
void svl_scenes_view_pause (SvlScenesView *self);
