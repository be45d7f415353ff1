#include "bench/against-info.h"

#include "support/bench.h"
#include "support/sample-save.h"
#include "support/scratch.h"

static void
measure (const char *command, const char *name, const char *path)
{
  double info = bench_run (NULL, "info", "--json", path, NULL).cpu_ms;
  double ms = bench_run (NULL, command, "--json", path, NULL).cpu_ms;

  bench_report (name, "info %.0f ms, %s %.0f ms, %.1f times as long", info, command, ms, ms / info);
}

static void
bench_generated (gconstpointer command)
{
  for (SvlPathStyle syntax = SVL_PATHS_XML; syntax <= SVL_PATHS_POINTER; syntax++) {
    for (guint n_creatures = 8000; n_creatures <= 200000; n_creatures *= 5) {
      g_autoptr (GString) text = test_make_save (syntax, n_creatures, 1);
      g_autofree char *name = g_strdup_printf (
        "%s, %.1f MB", syntax == SVL_PATHS_XML ? "XML" : "JSON", (double) text->len / 1e6);

      measure (command, name, test_write ("save", text->str));
    }
  }
}

int
bench_against_info (const char *command, int argc, char **argv)
{
  test_init (&argc, &argv);
  for (int i = 1; i < argc; i++)
    measure (command, argv[i], argv[i]);
  if (argc == 1)
    g_test_add_data_func ("/against-info", command, bench_generated);
  return g_test_run ();
}
