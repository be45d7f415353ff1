#include <glib/gstdio.h>
#include <stdlib.h>

#include "game.h"

/* Stands for drawing a frame. */
#define DRAWING_US 1000

static const char *const voyage[] = { "Home",   "Village", "Docks",  "Ship",  "Beach",
                                      "Jungle", "Temple",  "Jungle", "Beach", "Ship",
                                      "Docks",  "Village", NULL };
static const char *const afterwards[] = { "Market", "Village", "Home", NULL };
static const char *const tour[] = { "Village", "Home",   "Docks",  "Ship",
                                    "Beach",   "Jungle", "Temple", NULL };

static const struct {
  const char *name;
  const char *file;
  SvlSaveFormat format;
} formats[] = {
  { "xml", "island.xml", SVL_SAVE_FORMAT_XML },
  { "json", "island.json", SVL_SAVE_FORMAT_JSON },
  { "binary", "island.svl", SVL_SAVE_FORMAT_BINARY },
};

/* What the game does in every frame, before whatever it is loading or saving. */
static SvlSceneProgress
run_frame (Game *game, GError **error)
{
  g_usleep (DRAWING_US);
  svl_trace_mark_frame (game->trace);
  return svl_scene_manager_step (game->scenes, error);
}

/* Goes through the scenes of @route, and in each either plays or adds it to @description. */
static gboolean
travel (Game *game, const char *const *route, GString *description, GError **error)
{
  for (; *route; route++) {
    SvlSceneProgress progress = svl_scene_manager_switch_to (game->scenes, *route, error)
                                  ? SVL_SCENE_PENDING
                                  : SVL_SCENE_FAILED;

    while (progress == SVL_SCENE_PENDING)
      progress = run_frame (game, error);
    if (progress == SVL_SCENE_FAILED)
      return FALSE;

    svl_store_set_scene (game->store, *route);
    if (description)
      game_describe (game, description);
    else
      game_play (game);
  }
  return TRUE;
}

static gboolean
save_game (Game *game, const char *path, SvlSaveFormat format, GError **error)
{
  SvlSaveOptions options = { .format = format, .trace = game->trace };
  g_autoptr (SvlSave) save = svl_save_new (game->store, path, &options);
  SvlStatus status = SVL_STATUS_RUNNING;

  /* The first step captures the game, which could go on from then. */
  while (status == SVL_STATUS_RUNNING && run_frame (game, error) != SVL_SCENE_FAILED)
    status = svl_save_step (save, error);
  return status == SVL_STATUS_DONE;
}

static gboolean
load_game (Game *game, const char *path, GError **error)
{
  g_autoptr (SvlLoad) load = svl_load_new (game->store, path, &game->load_options);
  SvlStatus status = SVL_STATUS_RUNNING;

  while (status == SVL_STATUS_RUNNING && run_frame (game, error) != SVL_SCENE_FAILED) {
    const char *label;

    status = svl_load_step (load, error);
    label = svl_load_get_label (load);
    g_print ("%3.0f%%  Loading %s\n", 100 * svl_load_get_progress (load),
             label ? label : "the game");
  }

  for (const char *const *warning = svl_load_get_warnings (load); *warning; warning++)
    g_warning ("%s", *warning);
  return status == SVL_STATUS_DONE;
}

/* The tour takes in the levels that had been evicted when the game was saved. */
static gboolean
describe_everything (Game *game, GString *description, GError **error)
{
  game_describe (game, description);
  return travel (game, tour, description, error);
}

static gboolean
play_save_and_load (Game *game, const char *path, SvlSaveFormat format, GError **error)
{
  g_autoptr (GString) saved = g_string_new (NULL);
  g_autoptr (GString) loaded = g_string_new (NULL);

  game_begin_campaign (game);
  if (!travel (game, voyage, NULL, error) || !save_game (game, path, format, error) ||
      !describe_everything (game, saved, error) || !travel (game, afterwards, NULL, error) ||
      !load_game (game, path, error) || !describe_everything (game, loaded, error))
    return FALSE;

  if (!g_string_equal (saved, loaded) || svl_store_was_visited (game->store, "Market")) {
    g_set_error_literal (error, SVL_ERROR, SVL_ERROR_MALFORMED,
                         "The loaded game is not the saved one");
    return FALSE;
  }

  g_print ("The loaded game is the same as the saved one: %s\n", path);
  return TRUE;
}

static gboolean
run (Game *game, const char *world_path, const char *folder, guint format, GError **error)
{
  g_autofree char *listfile_path = g_build_filename (folder, "island.listfile", NULL);
  g_autofree char *trace_path = g_build_filename (folder, "island-trace.json", NULL);
  g_autofree char *save_path = g_build_filename (folder, formats[format].file, NULL);
  g_autofree char *prefabs = game_dup_listfile_text ();

  /* A real game's build would write the listfile. */
  g_mkdir_with_parents (folder, 0777);
  if (!g_file_set_contents (listfile_path, prefabs, -1, error) ||
      !(game->listfile = svl_listfile_open (listfile_path, error)) ||
      !(game->trace = svl_trace_open (trace_path, error)))
    return FALSE;

  game->load_options = (SvlLoadOptions){
    .schedule = SVL_SCHEDULE_BUDGET,
    .budget_ms = FRAME_BUDGET_MS,
    .use_fallback = TRUE,
    .listfile = game->listfile,
    .trace = game->trace,
  };
  game_add_serializers (game);
  return game_start_scenes (game, world_path, error) &&
         play_save_and_load (game, save_path, formats[format].format, error);
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  guint format = 0;
  Game game;

  while (argc == 4 && format < G_N_ELEMENTS (formats) &&
         !g_str_equal (argv[3], formats[format].name))
    format++;
  if (argc != 4 || format == G_N_ELEMENTS (formats)) {
    g_printerr ("Usage: %s WORLD FOLDER xml|json|binary\n", argv[0]);
    return EXIT_FAILURE;
  }

  game_init (&game);
  run (&game, argv[1], argv[2], format, &error);
  game_clear (&game);
  svl_trace_close (game.trace, error ? NULL : &error);

  if (error)
    g_printerr ("%s\n", error->message);
  return error ? EXIT_FAILURE : EXIT_SUCCESS;
}
