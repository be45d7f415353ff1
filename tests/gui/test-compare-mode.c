#include "compare/compare.h"
#include "gui/harness.h"
#include "inspect/paths/path-find.h"
#include "shell/addin.h"
#include "support/documents.h"

#define SAVE(time, units)                                                                          \
  "<s><time>" time "</time><same>unchanged</same><units>" units "</units></s>"
#define ANN "<unit id='unit:1' name='Ann'/>"
#define BOB(boss) "<unit id='unit:2' name='Bob' boss='unit:" boss "'/>"
#define CY "<unit id='unit:3' name='Cy'/>"
#define DEE "<unit id='unit:4' name='Dee' boss='unit:1'/>"
#define EVE "<unit id='unit:5' name='Eve'/>"

static const char old_text[] = SAVE ("100", ANN BOB ("3") CY DEE);
static const char new_text[] = SAVE ("250", ANN BOB ("1") DEE EVE);

static void
compare_saves (TestGui *gui)
{
  test_gui_open (gui, test_write ("new.xml", new_text));
  test_gui_activate_with_path (gui, gui->window, "sizes.compare-path",
                               test_write ("old.xml", old_text));
}

static SvlRowMark
get_mark (TestGui *gui, const char *path)
{
  g_auto (SvlDecoration) decoration;

  svl_decoration_init (&decoration, gui->session,
                       svl_document_find_first (svl_session_get_document (gui->session), path));
  return decoration.mark;
}

static void
test_marks_and_steps_through_changes (TestGui *gui)
{
  compare_saves (gui);
  g_assert_true (test_gui_shows (gui->window, "4 changes since old.xml"));
  g_assert_cmpint (get_mark (gui, "/s"), ==, SVL_MARK_HOLDS_CHANGES);
  g_assert_cmpint (get_mark (gui, "/s/time"), ==, SVL_MARK_CHANGED);
  g_assert_cmpint (get_mark (gui, "/s/same"), ==, SVL_MARK_NONE);
  g_assert_cmpint (get_mark (gui, "/s/units"), ==, SVL_MARK_REMOVED);
  g_assert_cmpint (get_mark (gui, "/s/units/unit[4]"), ==, SVL_MARK_ADDED);

  test_gui_activate (gui, "sizes.next-change");
  g_assert_true (test_gui_shows (test_gui_find_id (gui->window, "old_box"), "100"));
  test_gui_activate (gui, "sizes.previous-change");
  g_assert_true (test_gui_shows (test_gui_find_id (gui->window, "new_box"), "Eve"));

  test_gui_activate (gui, "sizes.stop-comparing");
  g_assert_cmpint (get_mark (gui, "/s/time"), ==, SVL_MARK_NONE);
}

static void
test_taking_is_one_step_to_undo (TestGui *gui)
{
  compare_saves (gui);
  test_gui_activate (gui, "sizes.take-all");
  test_assert_text (svl_session_get_document (gui->session), old_text);
  g_assert_true (test_gui_shows (gui->window, "No changes since"));

  test_gui_activate (gui, "win.undo");
  test_assert_text (svl_session_get_document (gui->session), new_text);
  g_assert_true (test_gui_shows (gui->window, "4 changes since"));
}

static void
test_asks_before_leaving_a_reference_dangling (TestGui *gui)
{
  compare_saves (gui);
  test_gui_select (gui, "/s/units/unit[2]/@boss");
  test_gui_activate (gui, "sizes.take");
  test_gui_answer (gui, "cancel");
  test_assert_text (svl_session_get_document (gui->session), new_text);

  test_gui_activate (gui, "sizes.take");
  test_gui_answer (gui, "take");
  test_assert_text (svl_session_get_document (gui->session), SAVE ("250", ANN BOB ("3") DEE EVE));
}

static void
test_ignores_a_pattern_for_now_or_for_good (TestGui *gui)
{
  compare_saves (gui);
  test_gui_select (gui, "/s/time");
  test_gui_activate (gui, "sizes.ignore");
  test_gui_answer (gui, "ignore");
  g_assert_true (test_gui_shows (gui->window, "3 changes since old.xml · 1 pattern ignored"));
  test_gui_activate (gui, "sizes.ignore-none");
  g_assert_true (test_gui_shows (gui->window, "4 changes"));

  test_gui_activate (gui, "sizes.ignore");
  test_gui_answer (gui, "always");
  test_gui_open (gui, test_path ("old.xml"));
  compare_saves (gui);
  g_assert_true (test_gui_shows (gui->window, "3 changes"));
}

static void
test_compares_with_what_the_game_rewrote (TestGui *gui)
{
  test_gui_open (gui, test_write ("save.xml", old_text));
  test_write ("save.xml", new_text);
  test_gui_activate (gui, "sizes.reload-and-compare");
  g_assert_true (test_gui_shows (gui->window, "4 changes since the previous version"));

  test_write ("save.xml", SAVE ("900", ANN BOB ("1") DEE EVE));
  test_gui_activate (gui, "browse.reload");
  g_assert_true (test_gui_shows (gui->window, "1 change since the previous version"));
}

static void
test_compares_with_a_backup (TestGui *gui)
{
  compare_saves (gui);
  test_gui_select (gui, "/s/time");
  test_gui_activate (gui, "sizes.take");
  test_gui_activate (gui, "win.save");
  test_gui_activate (gui, "sizes.compare-backup");
  test_gui_answer (gui, "pick");
  g_assert_true (test_gui_shows (gui->window, "1 change since the backup"));
}

static void
test_sizes_shows_growth (TestGui *gui)
{
  compare_saves (gui);
  test_gui_show_view (gui, "sizes");
  g_assert_true (test_gui_shows (svl_window_get_view (gui->window, "sizes"), "+1 byte"));
}

int
main (int argc, char **argv)
{
  test_gui_init (&argc, &argv);
  test_gui_add ("/compare-mode/marks-and-steps-through-changes",
                test_marks_and_steps_through_changes);
  test_gui_add ("/compare-mode/taking-is-one-step-to-undo", test_taking_is_one_step_to_undo);
  test_gui_add ("/compare-mode/asks-before-leaving-a-reference-dangling",
                test_asks_before_leaving_a_reference_dangling);
  test_gui_add ("/compare-mode/ignores-a-pattern-for-now-or-for-good",
                test_ignores_a_pattern_for_now_or_for_good);
  test_gui_add ("/compare-mode/compares-with-what-the-game-rewrote",
                test_compares_with_what_the_game_rewrote);
  test_gui_add ("/compare-mode/compares-with-a-backup", test_compares_with_a_backup);
  test_gui_add ("/compare-mode/sizes-shows-growth", test_sizes_shows_growth);
  return test_gui_run ();
}
