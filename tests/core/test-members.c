/* Tables of members, through every format. A binary save takes another way through the code. */

#include <stdbool.h>

#include "support/binary.h"
#include "support/dice.h"
#include "support/scratch.h"
#include "support/toy-game.h"

#define N_HEIGHTS 70000

typedef struct _Monster Monster;

typedef struct {
  char kind[8];
  char *note;
  gint16 amount;
} Loot;

struct _Monster {
  guint64 id;
  const char *prefab;
  char name[8];
  int health;
  double age;
  bool is_tame;
  Loot pack[2];
  int n_loot;
  GPtrArray *young; /* Of Monster. */
  Monster *parents[2];
  GPtrArray *foes;
};

static void
monster_free (Monster *monster)
{
  for (int i = 0; i < monster->n_loot; i++)
    g_free (monster->pack[i].note);
  g_clear_pointer (&monster->young, g_ptr_array_unref);
  g_clear_pointer (&monster->foes, g_ptr_array_unref);
  g_free (monster);
}

static const SvlMember loot_members[] = {
  SVL_MEMBER_CHARS (Loot, kind, "dust"),
  SVL_MEMBER_STRING (Loot, note, NULL),
  SVL_MEMBER_NUMBER (Loot, amount, SVL_TYPE_INT16, 1),
  SVL_MEMBER_END,
};

static const SvlMember monster_members[] = {
  SVL_MEMBER_ID (Monster, id, "monster"),
  SVL_MEMBER_PREFAB (Monster, prefab),
  SVL_MEMBER_CHARS (Monster, name, ""),
  SVL_MEMBER_NUMBER (Monster, health, SVL_TYPE_INT32, 10),
  SVL_MEMBER_FORMERLY ("hp"),
  SVL_MEMBER_FORMERLY ("life"),
  SVL_MEMBER_NUMBER (Monster, age, SVL_TYPE_DOUBLE, 0.5),
  SVL_MEMBER_BOOLEAN (Monster, is_tame, TRUE),
  SVL_MEMBER_ARRAY (Monster, pack, n_loot, "loot", loot_members),
  SVL_MEMBER_LIST (Monster, young, "monster", Monster, monster_members, monster_free),
  SVL_MEMBER_LINK (Monster, parents, "monster", Monster, id),
  SVL_MEMBER_LINKS (Monster, foes, "monster", Monster, id),
  SVL_MEMBER_END,
};

typedef struct {
  GPtrArray *monsters;
  SvlStore *store;
  SvlListfile *listfile;
} Den;

static void
den_clear (Den *den)
{
  svl_store_free (den->store);
  g_ptr_array_unref (den->monsters);
  svl_listfile_free (den->listfile);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Den, den_clear)

static Den
den_make (void)
{
  static const char prefabs[] = "bat\tbats/brown\nrat\trats/grey\n";
  Den den = { g_ptr_array_new_with_free_func ((GDestroyNotify) monster_free), svl_store_new (),
              svl_listfile_parse (prefabs, sizeof prefabs - 1, "list", NULL) };

  svl_store_set_listfile (den.store, den.listfile);
  svl_store_add (den.store,
                 &(SvlSerializer){ "monsters", .item = "monster", .data = den.monsters,
                                   .members = monster_members, .item_size = sizeof (Monster) });
  return den;
}

static int
get_id (const Monster *monster)
{
  return monster ? (int) monster->id : 0;
}

static void
describe (const GPtrArray *monsters, GString *out)
{
  for (guint i = 0; i < monsters->len; i++) {
    const Monster *m = monsters->pdata[i];

    g_string_append_printf (out, "(%d %s '%s' %d %g %d ^%d,%d", get_id (m),
                            m->prefab ? m->prefab : "-", m->name, m->health, m->age, m->is_tame,
                            get_id (m->parents[0]), get_id (m->parents[1]));
    for (int k = 0; k < m->n_loot; k++)
      g_string_append_printf (out, " %s:%s:%d", m->pack[k].kind,
                              m->pack[k].note ? m->pack[k].note : "-", m->pack[k].amount);
    for (guint k = 0; k < m->foes->len; k++)
      g_string_append_printf (out, " >%d", get_id (m->foes->pdata[k]));
    describe (m->young, out);
    g_string_append_c (out, ')');
  }
}

static void
assert_loads_as (const char *path, const char *expected, const char *warnings)
{
  g_auto (Den) den = den_make ();
  g_autoptr (SvlLoad) load = svl_load_new (den.store, path, NULL);
  g_autoptr (GString) state = g_string_new (NULL);
  g_autofree char *joined = NULL;

  g_assert_true (toy_finish (load, NULL));
  describe (den.monsters, state);
  g_assert_cmpstr (state->str, ==, expected);
  joined = g_strjoinv ("\n", (char **) svl_load_get_warnings (load));
  g_assert_cmpstr (joined, ==, warnings);

  for (guint format = 0; format < TOY_N_FORMATS; format++) {
    toy_save (den.store, test_path ("again"), format);
    toy_load (den.store, test_path ("again"));
    describe (den.monsters, g_string_truncate (state, 0));
    g_assert_cmpstr (state->str, ==, expected);
  }
}

static const char *
write_binary (const char *text)
{
  g_autoptr (GByteArray) binary = test_encode (text, FALSE);

  return test_write_text ("binary", test_text_of_array (binary));
}

static void
test_kinds (void)
{
  static const struct {
    const char *monsters, *expected, *warnings;
  } cases[] = {
    { "{}", "(0 - '' 10 0.5 1 ^0,0)", "" },
    { "{'id': 1, 'prefab': 'bat', 'name': 'Ann', 'health': 3, 'age': 2.25, 'is_tame': false,"
      " 'pack': [{'kind': 'gem', 'note': 'red', 'amount': 99999}, {}], 'foes': [3, 0, {'ref': 2}],"
      " 'young': [{'id': 2, 'parents': [3, 1], 'young': [{'id': 4, 'parents': 2}]}]}, {'id': 3}",
      "(1 bats/brown 'Ann' 3 2.25 0 ^0,0 gem:red:32767 dust:-:1 >3 >0 >2"
      "(2 - '' 10 0.5 1 ^3,1(4 - '' 10 0.5 1 ^2,0)))(3 - '' 10 0.5 1 ^0,0)",
      "" },
    { "{'life': 1}, {'life': 1, 'hp': 2}, {'hp': 2, 'health': 5000000000}",
      "(0 - '' 1 0.5 1 ^0,0)(0 - '' 2 0.5 1 ^0,0)(0 - '' 2147483647 0.5 1 ^0,0)", "" },
    { "{'name': 'abcdefé', 'health': '7', 'age': 3, 'is_tame': 0, 'pack': 5, 'other': [1, {}]}",
      "(0 - 'abcdef' 7 3 0 ^0,0)", "" },
    { "{'name': 12, 'health': 1, 'health': 2, 'age': 'old'}", "(0 - '12' 1 0.5 1 ^0,0)", "" },
    { "{'pack': [{}, {}, {}, {}]}", "(0 - '' 10 0.5 1 ^0,0 dust:-:1 dust:-:1)",
      "The list “pack” is full, and an item is left out (2 times)" },
    { "{'id': 1, 'prefab': 'cat'}, {'foes': [1], 'young': [{'prefab': 'cat'}, {'prefab': 'rat'}]}",
      "(0 - '' 10 0.5 1 ^0,0 >0(0 rats/grey '' 10 0.5 1 ^0,0))",
      "The prefab “cat” is not in the listfile (2 times)\n"
      "monster 1: A link leads here, but there is no such object" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree char *text =
      g_strdelimit (g_strdup_printf ("{'monsters': [%s]}", cases[i].monsters), "'", '"');

    assert_loads_as (test_write ("text", text), cases[i].expected, cases[i].warnings);
    assert_loads_as (write_binary (text), cases[i].expected, cases[i].warnings);
  }
}

static void
test_depth (void)
{
  g_autoptr (GString) text = g_string_new ("{\"monsters\": [");

  for (guint i = 0; i < 4000; i++)
    g_string_append (text, "{\"young\": [");
  for (guint i = 0; i <= 4000; i++)
    g_string_append (text, "]}");

  for (guint is_binary = 0; is_binary < 2; is_binary++) {
    g_auto (Den) den = den_make ();
    g_autoptr (SvlLoad) load = svl_load_new (
      den.store, is_binary ? write_binary (text->str) : test_write ("text", text->str), NULL);
    g_autoptr (GError) error = NULL;

    g_assert_false (toy_finish (load, &error));
    g_assert_error (error, SVL_ERROR, SVL_ERROR_LIMIT);
  }
}

static void
assert_is_refused (const SvlMember *members)
{
  char hero[32] = "Not a pointer";
  g_autoptr (SvlStore) store = svl_store_new ();
  g_autoptr (SvlSave) save = svl_save_new (store, test_path ("slot"), NULL);
  g_autoptr (GError) error = NULL;

  g_test_expect_message ("Saveloupe", G_LOG_LEVEL_CRITICAL, "*store*hero*");
  svl_store_add (store, &(SvlSerializer){ "hero", .members = members, .data = hero });
  g_test_assert_expected_messages ();
  g_assert_false (svl_save_finish (save, &error));
  g_assert_error (error, SVL_ERROR, SVL_ERROR_REFUSED);
}

static void
test_unsound_table (void)
{
  static const SvlMember chars[] = { { "store", 0, 32, SVL_MEMBER_KIND_STRING }, SVL_MEMBER_END };
  static const SvlMember pointer[] = { SVL_MEMBER_STRUCT (Den, store, loot_members),
                                       SVL_MEMBER_END };

  assert_is_refused (chars);
  assert_is_refused (pointer);
}

typedef struct {
  float gravity;
  int alarm;
  char *music;
} Mood;

static const SvlMember mood_members[] = {
  SVL_MEMBER_NUMBER (Mood, gravity, SVL_TYPE_FLOAT, 9.5),
  SVL_MEMBER_NUMBER (Mood, alarm, SVL_TYPE_INT32, 1),
  SVL_MEMBER_STRING (Mood, music, "calm"),
  SVL_MEMBER_END,
};

static void
test_first_visit (void)
{
  g_autoptr (SvlStore) store = svl_store_new ();
  Mood mood = { .alarm = 3 };

  svl_store_add (store, &(SvlSerializer){ "mood", .phase = SVL_PHASE_LEVEL, .members = mood_members,
                                          .data = &mood });
  toy_bring_up (store, "cave");
  g_assert_true (mood.gravity == 9.5 && mood.alarm == 3 && g_str_equal (mood.music, "calm"));

  mood.gravity = 0;
  svl_store_evict_level (store, "cave");
  toy_bring_up (store, "beach");
  g_assert_true (mood.gravity == 9.5 && mood.alarm == 1);

  svl_store_evict_level (store, "beach");
  toy_bring_up (store, "cave");
  g_assert_true (mood.gravity == 0 && mood.alarm == 3);
  g_free (mood.music);
}

typedef struct {
  ToyThing *goal;
  guint64 goal_away;
} Quest;

static const SvlMember quest_members[] = {
  SVL_MEMBER_FAR_LINK (Quest, goal, goal_away, "thing", ToyThing, id),
  SVL_MEMBER_END,
};

static void
test_far_links (void)
{
  for (guint format = 0; format < TOY_N_FORMATS; format++) {
    g_autoptr (Toy) toy = toy_new_played (2);
    guint64 id = (guint64) 'c' * 1000000 + 1;
    Quest quest = { svl_store_lookup (toy->store, "thing", id) };

    svl_store_add (toy->store,
                   &(SvlSerializer){ "quest", .members = quest_members, .data = &quest });
    toy_enter (toy, "beach");
    svl_store_evict_level (toy->store, "beach");
    g_assert_true (quest.goal->id == id && quest.goal_away == 0);

    toy_enter (toy, "beach");
    svl_store_evict_level (toy->store, "cave");
    for (guint round = 0; round < 2; round++) {
      g_assert_true (!quest.goal && quest.goal_away == id);
      toy_save (toy->store, test_path ("slot"), format);
      toy_load (toy->store, test_path ("slot"));
    }

    toy_enter (toy, "cave");
    g_assert_true (quest.goal->id == id && quest.goal_away == 0);
    toy_save (toy->store, test_path ("slot"), format);
    toy_load (toy->store, test_path ("slot"));
    g_assert_true (quest.goal == svl_store_lookup (toy->store, "thing", id));

    quest.goal = NULL;
    svl_store_evict_level (toy->store, "cave");
    toy_enter (toy, "cave");
    g_assert_null (quest.goal);
  }
}

typedef struct {
  char *story;
  float heights[N_HEIGHTS];
} Map;

static const SvlMember map_members[] = {
  SVL_MEMBER_STRING (Map, story, NULL),
  SVL_MEMBER_NUMBER (Map, heights, SVL_TYPE_FLOAT, 0),
  SVL_MEMBER_END,
};

static void
test_long_values (void)
{
  g_autoptr (GString) story = g_string_new (NULL);
  g_autofree Map *map = g_new0 (Map, 1);
  g_autoptr (SvlStore) store = svl_store_new ();
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  static const char *const parts[] = { "a", "é", "🐟", "&", "\\", "\r\n", "\x01", "\"", "u", ";" };

  while (story->len < 400000)
    g_string_append (story, TEST_PICK (rand, parts));
  for (guint i = 0; i < N_HEIGHTS; i++)
    map->heights[i] = (float) i / 8;
  map->story = g_strdup (story->str);
  svl_store_add (store, &(SvlSerializer){ "map", .phase = SVL_PHASE_LEVEL, .members = map_members,
                                          .data = map });
  toy_bring_up (store, "land");

  /* Read in place, and from what was kept. */
  for (guint i = 0; i < 2 * TOY_N_FORMATS; i++) {
    svl_store_set_scene (store, i % 2 ? "land" : NULL);
    toy_save (store, test_path ("slot"), i / 2);
    toy_load (store, test_path ("slot"));
    toy_bring_up (store, "land");
    g_assert_true (g_str_equal (map->story, story->str));
    for (guint k = 0; k < N_HEIGHTS; k++)
      g_assert_true (map->heights[k] == (float) k / 8);
  }
  g_free (map->story);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/members/every-kind-reads-alike-from-text-and-binary", test_kinds);
  g_test_add_func ("/members/a-file-cannot-nest-lists-without-end", test_depth);
  g_test_add_func ("/members/a-member-too-small-for-its-kind-is-refused", test_unsound_table);
  g_test_add_func ("/members/a-first-visit-gives-defaults", test_first_visit);
  g_test_add_func ("/members/far-links-outlast-eviction", test_far_links);
  g_test_add_func ("/members/long-values-come-back-whole", test_long_values);
  return g_test_run ();
}
