#include <saveloupe/saveloupe.h>

#include "support/scratch.h"

static void
test_forms (void)
{
  static const char utf16[] = "\xFF\xFE"
                              "7\0\t\0c\0a\0f\0\xE9\0 \0a\0\r\0\n\0";
  const SvlText forms[] = {
    svl_text ("7\tcafé a"),
    svl_text ("\xEF\xBB\xBF# Prefabs\r\n\r\n7\tcafé a\r\n\t\t\r\n"),
    svl_text ("8\tother\r7\tcaf\xE9 a\r"),
    svl_text (" 7 \t\"café a\"\ta note\n7\tcafé a\n9\tcafé a\n"),
    { utf16, sizeof utf16 - 1 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (forms); i++) {
    g_autoptr (GError) error = NULL;
    g_autoptr (SvlListfile) listfile =
      svl_listfile_open (test_write_text ("list", forms[i]), &error);

    g_assert_no_error (error);
    g_assert_cmpstr (svl_listfile_get_path (listfile, "7"), ==, "café a");
    g_assert_cmpstr (svl_listfile_get_id (listfile, "café a"), ==, "7");
    g_assert_null (svl_listfile_get_path (listfile, "77"));
  }
}

static void
test_errors (void)
{
  static const char *const cases[][2] = {
    { "1\ta\n\n2 b\n", "list:3: A line needs an id, a tab and a path" },
    { "\ta\n", "list:1: A line needs an id, a tab and a path" },
    { "1\ta\r\n1\tb\r\n", "list:2: The id “1” already stands for “a”" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GError) error = NULL;

    g_assert_null (svl_listfile_parse (cases[i][0], strlen (cases[i][0]), "list", &error));
    g_assert_cmpstr (error->message, ==, cases[i][1]);
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/listfile/reads-alike-however-it-was-saved", test_forms);
  g_test_add_func ("/listfile/a-bad-line-is-named", test_errors);
  return g_test_run ();
}
