/* `sizes` against `info`, on generated saves of three sizes, or on any saves given as arguments. */

#include "support/bench.h"
#include "support/sample-save.h"
#include "support/scratch.h"

static void
measure (const char *name, const char *path)
{
  double info = bench_run (NULL, "info", "--json", path, NULL).cpu_ms;
  double sizes = bench_run (NULL, "sizes", "--json", path, NULL).cpu_ms;

  bench_report (name, "info %.0f ms, sizes %.0f ms, %.1f times as long", info, sizes, sizes / info);
}

static void
bench_generated (void)
{
  for (SvlSyntaxId syntax = SVL_SYNTAX_XML; syntax <= SVL_SYNTAX_JSON; syntax++) {
    for (guint n_creatures = 8000; n_creatures <= 200000; n_creatures *= 5) {
      g_autoptr (GString) text = test_make_save (syntax, n_creatures, 1);
      g_autofree char *name = g_strdup_printf (
        "%s, %.1f MB", syntax == SVL_SYNTAX_XML ? "XML" : "JSON", (double) text->len / 1e6);

      measure (name, test_write ("save", text->str));
    }
  }
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  for (int i = 1; i < argc; i++)
    measure (argv[i], argv[i]);
  if (argc == 1)
    g_test_add_func ("/sizes", bench_generated);
  return g_test_run ();
}
