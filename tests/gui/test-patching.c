#include "browse/node-tree.h"
#include "browse/patching.h"
#include "gui/saves.h"

#define FLEET(ships) "<s><flag of='ship:2'/><ships>" ships "</ships></s>"
#define SHIP(id, crew) "<ship id='ship:" #id "'><crew>" #crew "</crew><rum>0</rum></ship>"

static const char *
edit_the_fleet (TestGui *gui)
{
  const char *path = test_write ("fleet.xml", FLEET (SHIP (1, 3) SHIP (2, 4) SHIP (3, 9)));

  test_gui_open (gui, path);
  test_gui_go_to (gui, "//ship[crew<5]/crew");
  test_gui_type_value (gui, "5");
  test_gui_set_value (gui, "//ship[3]/rum", "7");
  return path;
}

static void
test_a_patch_is_shown_and_made_on_the_next_save (TestGui *gui)
{
  edit_the_fleet (gui);
  test_gui_activate (gui, "win.save");
  svl_patching_write (gui->session, test_path ("Muster.xml"));
  test_gui_settle (gui);

  test_gui_open (gui, test_write ("next.xml", FLEET (SHIP (3, 1) SHIP (2, 8) SHIP (4, 2))));
  test_gui_open (gui, test_path ("Muster.xml"));
  test_gui_wait_until (test_gui_shows (test_gui_get_dialog (gui), "3 changes"));
  test_gui_click (gui, test_gui_get_dialog (gui), "Cancel");
  test_gui_assert_values (gui, "//crew", "1 8 2");

  test_gui_activate (gui, "browse.apply-last-patch");
  test_gui_wait_until (test_gui_shows (test_gui_get_dialog (gui), "Muster"));
  test_gui_click (gui, test_gui_get_dialog (gui), "Apply");
  test_gui_assert_values (gui, "//crew", "5 8 5");
  test_gui_assert_values (gui, "//rum", "7 0 0");
}

static void
apply_insertion (TestGui *gui, const char *after)
{
  g_autofree char *patch = g_strdup_printf (
    "<patch version='1'><insert path='%s' place='after'>&lt;p n='new'/></insert></patch>", after);

  test_gui_open (gui, test_write ("p.xml", patch));
  test_gui_wait_until (test_gui_shows (test_gui_get_dialog (gui), "1 change"));
  test_gui_click (gui, test_gui_get_dialog (gui), "Apply");
  test_gui_settle (gui);
}

static void
test_a_patch_that_moves_a_position_asks (TestGui *gui)
{
  test_gui_open_positions (gui, "<s to='1'><p n='a'/><p n='b'/></s>");
  apply_insertion (gui, "/s/p[2]");
  test_gui_assert_values (gui, "//@n", "a b new");

  apply_insertion (gui, "/s/p[1]");
  g_assert_true (test_gui_shows (test_gui_get_dialog (gui), "1 reference would lose its target"));
  test_gui_answer (gui, "proceed");
  test_gui_assert_values (gui, "//@n", "a new b new");
}

static void
test_a_whole_list_stays_a_pattern (TestGui *gui)
{
  g_autofree char *patch = NULL;

  test_gui_open_town (gui);
  test_gui_select (gui, "//shop[2]");
  gtk_widget_activate_action (test_gui_find (gui->window, SVL_TYPE_NODE_TREE), "tree.select-all",
                              NULL);
  test_gui_activate (gui, "browse.remove");
  svl_patching_write (gui->session, test_path ("p.xml"));
  test_gui_settle (gui);
  patch = test_read (test_path ("p.xml"));
  test_assert_contains (patch, "<remove path=\"/town/shops/shop\"");
}

static void
test_edits_survive_the_games_rewrite (TestGui *gui)
{
  const char *path = edit_the_fleet (gui);

  test_write ("fleet.xml", FLEET (SHIP (3, 10) SHIP (2, 1)));
  test_gui_activate (gui, "win.save");
  test_gui_answer (gui, "reload");
  test_gui_activate (gui, "win.save");
  test_assert_file (path,
                    FLEET ("<ship id='ship:3'><crew>10</crew><rum>7</rum></ship>" SHIP (2, 5)));
}

static void
test_edits_that_no_longer_apply_are_listed_first (TestGui *gui)
{
  edit_the_fleet (gui);
  test_write ("fleet.xml", FLEET (SHIP (2, 1)));
  test_gui_activate (gui, "browse.reload-with-edits");
  test_gui_wait_until (test_gui_shows (test_gui_get_dialog (gui), "ship:3"));
  test_gui_click (gui, test_gui_get_dialog (gui), "Cancel");
  test_gui_assert_values (gui, "//rum", "0 0 7");

  test_gui_activate (gui, "browse.reload-with-edits");
  test_gui_wait_until (test_gui_shows (test_gui_get_dialog (gui), "1 step does not apply"));
  test_gui_click (gui, test_gui_get_dialog (gui), "Keep the Rest");
  test_gui_assert_values (gui, "//crew", "5");
}

int
main (int argc, char **argv)
{
  test_gui_init (&argc, &argv);
  test_gui_add ("/patching/a-patch-is-shown-and-made-on-the-next-save",
                test_a_patch_is_shown_and_made_on_the_next_save);
  test_gui_add ("/patching/a-patch-that-moves-a-position-asks",
                test_a_patch_that_moves_a_position_asks);
  test_gui_add ("/patching/a-whole-list-stays-a-pattern", test_a_whole_list_stays_a_pattern);
  test_gui_add ("/patching/edits-survive-the-games-rewrite", test_edits_survive_the_games_rewrite);
  test_gui_add ("/patching/edits-that-no-longer-apply-are-listed-first",
                test_edits_that_no_longer_apply_are_listed_first);
  return test_gui_run ();
}
