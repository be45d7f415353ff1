#include "support/run-cli.h"
#include "support/sample-save.h"
#include "support/scratch.h"

static void
test_groups_by_pattern (void)
{
  const char *save = test_write ("save", "{\"a\":[1,22]}");
  g_autoptr (TestRun) run = test_run_cli (0, "sizes", "--json", save, NULL);

  test_assert_json (run, "/bytes", "12");
  test_assert_json (run, "/groups/*/pattern", "/a /a/* /");
  test_assert_json (run, "/groups/*/count", "1 2 1");
  test_assert_json (run, "/groups/*/bytes", "10 4 12");
  test_assert_json (run, "/groups/*/self_bytes", "6 4 2");
}

static void
test_prints_advice_for_people (void)
{
  g_autoptr (TestRun) run =
    test_run_cli (0, "sizes", "--top", "1", test_write_save ("save", SVL_PATHS_XML, 200), NULL);

  test_assert_contains (run->out, " is “80” in 200 of 200 places.");
  test_assert_contains (run->out, "/save/creatures/creature/vigour/limit");
  g_assert_null (strstr (run->out, "/save/clock"));
}

static void
test_measures_what_is_left_of_a_cut_save (void)
{
  g_autoptr (TestRun) run =
    test_run_cli (3, "sizes", "--json", test_write ("save", "<a><b>1</b><b"), NULL);

  test_assert_json (run, "/bytes", "13");
}

static void
test_refuses_bad_arguments (void)
{
  test_assert_cli (2, "sizes", test_path ("absent"));
  test_assert_cli (2, "sizes", "--top", "0", test_write ("save", "[1]"));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/sizes/groups-by-pattern", test_groups_by_pattern);
  g_test_add_func ("/sizes/prints-advice-for-people", test_prints_advice_for_people);
  g_test_add_func ("/sizes/measures-what-is-left-of-a-cut-save",
                   test_measures_what_is_left_of_a_cut_save);
  g_test_add_func ("/sizes/refuses-bad-arguments", test_refuses_bad_arguments);
  return g_test_run ();
}
