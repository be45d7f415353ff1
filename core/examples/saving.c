#include "game.h"

#define NAVIGATION_TILES 48
#define SAMPLES_PER_TILE 20000

/* Plain structs need a table, and no code. */

static const SvlMember calendar_members[] = {
  SVL_MEMBER_NUMBER (Calendar, day, SVL_TYPE_INT32, 1),
  SVL_MEMBER_STRING (Calendar, season, "spring"),
  SVL_MEMBER_NUMBER (Calendar, play_time, SVL_TYPE_DOUBLE, 0),
  SVL_MEMBER_BOOLEAN (Calendar, hard_mode, FALSE),
  SVL_MEMBER_END,
};

static const SvlMember quest_members[] = {
  SVL_MEMBER_ID (Quest, id, "quest"),
  SVL_MEMBER_STRING (Quest, title, ""),
  SVL_MEMBER_NUMBER (Quest, reward, SVL_TYPE_INT32, 0),
  SVL_MEMBER_BOOLEAN (Quest, done, FALSE),
  SVL_MEMBER_LINK (Quest, giver, "faction", Faction, id),
  SVL_MEMBER_END,
};

static const SvlMember faction_members[] = {
  SVL_MEMBER_ID (Faction, id, "faction"),
  SVL_MEMBER_STRING (Faction, name, ""),
  SVL_MEMBER_NUMBER (Faction, standing, SVL_TYPE_FLOAT, 0.5),
  SVL_MEMBER_LINK (Faction, rival, "faction", Faction, id),
  SVL_MEMBER_END,
};

static const SvlMember creature_members[] = {
  SVL_MEMBER_ID (Creature, id, "creature"),
  SVL_MEMBER_STRING (Creature, name, ""),
  SVL_MEMBER_NUMBER (Creature, health, SVL_TYPE_INT32, 100),
  SVL_MEMBER_LINK (Creature, leader, "creature", Creature, id),
  SVL_MEMBER_LINK (Creature, faction, "faction", Faction, id),
  SVL_MEMBER_NUMBER (Creature, position, SVL_TYPE_FLOAT, 0),
  SVL_MEMBER_END,
};

static const SvlMember chest_members[] = {
  SVL_MEMBER_ID (Chest, id, "chest"),
  SVL_MEMBER_NUMBER (Chest, gold, SVL_TYPE_INT32, 0),
  SVL_MEMBER_BOOLEAN (Chest, open, FALSE),
  SVL_MEMBER_END,
};

/* The hero is written by hand, to show how. */

static SvlResult
write_hero (const SvlCall *call, SvlWriter *writer)
{
  const Hero *hero = call->data;

  svl_write_string (writer, "name", hero->name);
  svl_write_int (writer, "gold", hero->gold);
  svl_write_array (writer, "position", SVL_TYPE_FLOAT, hero->position, 3);
  svl_write_array (writer, "explored", SVL_TYPE_UINT8, hero->explored, sizeof hero->explored);

  svl_write_list (writer, "inventory");
  for (guint i = 0; i < hero->inventory->len; i++) {
    const Item *item = &g_array_index (hero->inventory, Item, i);

    svl_write_record (writer, "item");
    svl_write_string (writer, "name", item->name);
    svl_write_int (writer, "count", item->count);
    svl_write_end (writer);
  }
  svl_write_end (writer);
  return SVL_RESULT_DONE;
}

static SvlResult
clear_hero (const SvlCall *call)
{
  Hero *hero = call->data;

  g_free (hero->name);
  *hero = (Hero){ .inventory = g_array_set_size (hero->inventory, 0) };
  return SVL_RESULT_DONE;
}

static SvlResult
restore_hero (const SvlCall *call, SvlRecord *record)
{
  Hero *hero = call->data;
  SvlRecord *inventory = svl_record_get_child (record, "inventory");

  hero->name = g_strdup (svl_record_get_string (record, "name", "Stranger"));
  hero->gold = (int) svl_record_get_int (record, call->version < 2 ? "coins" : "gold", 0);
  svl_record_get_array (record, "position", SVL_TYPE_FLOAT, hero->position, 3);
  svl_record_get_array (record, "explored", SVL_TYPE_UINT8, hero->explored, sizeof hero->explored);

  for (SvlRecord *saved; (saved = svl_record_next (inventory));) {
    Item item = { g_strdup (svl_record_get_string (saved, "name", "")),
                  (int) svl_record_get_int (saved, "count", 1) };

    g_array_append_val (hero->inventory, item);
  }
  return SVL_RESULT_DONE;
}

/* Each level has its own creatures and chests. The call says which level is meant. */

static Level *
get_level (const SvlCall *call)
{
  return g_hash_table_lookup (((Game *) call->data)->levels, call->scene);
}

static gpointer
locate_creatures (const SvlCall *call)
{
  return get_level (call)->creatures;
}

static gpointer
locate_chests (const SvlCall *call)
{
  return get_level (call)->chests;
}

/* One creature a turn, so that a save can spread over frames while the game is paused. */
static SvlResult
write_creature (const SvlCall *call, SvlWriter *writer)
{
  const Game *game = call->data;
  const GPtrArray *creatures = get_level (call)->creatures;
  const Creature *creature;

  if (call->turn == creatures->len)
    return SVL_RESULT_DONE;

  creature = creatures->pdata[call->turn];
  svl_write_record (writer, "creature");
  svl_write_string (writer, "prefab", svl_listfile_get_id (game->listfile, creature->prefab));
  svl_write_struct (writer, creature_members, creature);
  svl_write_end (writer);
  return SVL_RESULT_AGAIN;
}

/* Creatures are made again from their prefabs. */
static SvlResult
restore_creature (const SvlCall *call, SvlRecord *record)
{
  const char *prefab = svl_load_get_prefab (call->load, record, "prefab");
  Creature *creature;

  if (!prefab)
    return SVL_RESULT_DONE;

  creature = g_new0 (Creature, 1);
  creature->prefab = prefab;
  svl_load_struct (call->load, record, creature_members, creature);
  g_ptr_array_add (get_level (call)->creatures, creature);
  return SVL_RESULT_DONE;
}

static SvlResult
count_followers (const SvlCall *call)
{
  const GPtrArray *creatures = get_level (call)->creatures;

  for (guint i = 0; i < creatures->len; i++) {
    const Creature *creature = creatures->pdata[i];

    if (creature->leader)
      creature->leader->n_followers++;
  }
  return SVL_RESULT_DONE;
}

/* The scene has placed its chests already, so they are only refreshed. */
static SvlResult
restore_chest (const SvlCall *call, SvlRecord *record)
{
  Chest *chest = svl_store_lookup (call->store, "chest", svl_record_get_uint (record, "id", 0));

  if (chest)
    svl_load_struct (call->load, record, chest_members, chest);
  return SVL_RESULT_DONE;
}

/* What is left has no section: the scenes go, the saved one comes up, and the world gets ready. */

static SvlResult
unload_scenes (const SvlCall *call)
{
  Game *game = call->data;

  g_ptr_array_set_size (game->level_loads, 0);
  svl_scene_manager_clear (game->scenes);
  return SVL_RESULT_DONE;
}

static SvlResult
enter_level (const SvlCall *call)
{
  Game *game = call->data;
  GError *error = NULL;

  if (call->turn == 0 &&
      !svl_scene_manager_switch_to (game->scenes, call->scene ? call->scene : "Home", &error))
    svl_load_fail (call->load, error);
  return svl_scene_manager_get_target (game->scenes) ? SVL_RESULT_WAIT : SVL_RESULT_DONE;
}

static SvlResult
build_navigation (const SvlCall *call)
{
  Game *game = call->data;
  const Level *level =
    g_hash_table_lookup (game->levels, svl_scene_manager_get_current (game->scenes));

  for (guint i = 0; i < SAMPLES_PER_TILE; i++)
    game->navigation = game->navigation / 2 +
                       level->terrain[g_random_int_range (0, SAMPLES_PER_TILE)];

  svl_load_report (call->load, (call->turn + 1.0) / NAVIGATION_TILES);
  return call->turn + 1 < NAVIGATION_TILES ? SVL_RESULT_AGAIN : SVL_RESULT_DONE;
}

void
game_add_serializers (Game *game)
{
  const SvlSerializer serializers[] = {
    /* Clearing runs backwards, so the scenes go after all that was in them. */
    { .name = "scenes", .data = game, .clear = unload_scenes },
    { .name = "calendar", .members = calendar_members, .data = &game->calendar },
    {
      .name = "quests",
      .item = "quest",
      .members = quest_members,
      .item_size = sizeof (Quest),
      .data = game->quests,
    },
    {
      .name = "factions",
      .item = "faction",
      .members = faction_members,
      .item_size = sizeof (Faction),
      .data = game->factions,
    },
    {
      .name = "hero",
      .version = 2,
      .phase = SVL_PHASE_HERO,
      .data = &game->hero,
      .clear = clear_hero,
      .write = write_hero,
      .restore = restore_hero,
    },
    {
      .name = "chests",
      .phase = SVL_PHASE_LEVEL,
      .item = "chest",
      .members = chest_members,
      .locate = locate_chests,
      .data = game,
      .restore = restore_chest,
    },
    {
      .name = "creatures",
      .phase = SVL_PHASE_LEVEL,
      .label = "wildlife",
      .item = "creature",
      .members = creature_members,
      .locate = locate_creatures,
      .data = game,
      .write = write_creature,
      .restore = restore_creature,
      .relink = count_followers,
    },
  };
  const SvlTask tasks[] = {
    { .name = "scene",
      .phase = SVL_PHASE_ENTER_LEVEL,
      .data = game,
      .run = enter_level,
      .cost_ms = 20 },
    { .name = "navigation",
      .phase = SVL_PHASE_READY,
      .data = game,
      .run = build_navigation,
      .cost_ms = 20 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (serializers); i++)
    svl_store_add (game->store, &serializers[i]);
  for (guint i = 0; i < G_N_ELEMENTS (tasks); i++)
    svl_store_add_task (game->store, &tasks[i]);
}
