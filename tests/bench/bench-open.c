/* Opening a save, beside the fastest parsers and the tools that people would use instead. */

#include "base/file.h"
#include "support/bench.h"
#include "support/sample-save.h"
#include "support/scratch.h"

#define CREATURES_IN_100_MB 215000

static void
report_cost (const char *what, BenchCost cost, guint64 size)
{
  bench_report (what, "%.0f ms, memory %.1f times the file", cost.cpu_ms,
                (double) cost.peak_bytes / (double) size);
}

/* @parser is one of those in open-rivals.cpp, and @tool is what people would type. */
static void
measure (SvlPathStyle syntax, const char *parser, const char *tool, const char *tool_argument)
{
  const char *rivals = g_getenv ("SAVELOUPE_OPEN_RIVALS");
  const char *large = test_write_save ("large", syntax, CREATURES_IN_100_MB);
  const char *small = test_write_save ("small", syntax, CREATURES_IN_100_MB / 10);
  BenchCost ours = bench_run (NULL, "info", large, NULL);
  SvlFileStamp file;

  svl_file_stamp_read (large, &file);
  bench_report ("file", "%.0f MB", (double) file.size / 1e6);
  report_cost ("info", ours, file.size);
  if (rivals)
    report_cost (parser, bench_run (rivals, parser, large, NULL), file.size);
  else
    bench_report (parser, "skipped, since it is not installed");
  report_cost (tool, bench_run (tool, tool_argument, large, NULL), file.size);
  bench_report ("against a tenth of the size", "%.1f times as long",
                ours.cpu_ms / bench_run (NULL, "info", small, NULL).cpu_ms);
}

static void
bench_xml (void)
{
  measure (SVL_PATHS_XML, "pugixml", "xmllint", "--noout");
}

static void
bench_json (void)
{
  measure (SVL_PATHS_POINTER, "simdjson", "jq", "empty");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/open/xml", bench_xml);
  g_test_add_func ("/open/json", bench_json);
  return g_test_run ();
}
