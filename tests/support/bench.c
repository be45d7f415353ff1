#include "support/bench.h"
#include "base/clock.h"

#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>

double
bench_get_cpu_ms (void)
{
  struct timespec now;

  clock_gettime (CLOCK_PROCESS_CPUTIME_ID, &now);
  return (double) now.tv_sec * 1e3 + (double) now.tv_nsec / 1e6;
}

double
bench_get_thread_ms (void)
{
  return svl_ns_to_ms (svl_thread_cpu_clock (NULL));
}

double
bench_measure (void (*work) (gpointer data), gpointer data)
{
  double least = G_MAXDOUBLE;

  for (guint run = 0; run < BENCH_RUNS; run++) {
    double start = bench_get_cpu_ms ();
    double taken;

    work (data);
    taken = bench_get_cpu_ms () - start;
    least = MIN (least, taken);
  }
  return least;
}

static double
to_ms (struct timeval time)
{
  return (double) time.tv_sec * 1e3 + (double) time.tv_usec / 1e3;
}

BenchCost
bench_run_once (GStrv argv)
{
  g_auto (GStrv) environment = g_get_environ ();
  g_autoptr (GError) error = NULL;
  struct rusage usage;
  int status;
  GPid child;

  /* The tests' debugging aids would be measured too. */
  environment = g_environ_unsetenv (environment, "G_DEBUG");
  environment = g_environ_unsetenv (environment, "MALLOC_PERTURB_");
  g_spawn_async (NULL, argv, environment,
                 G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL |
                   G_SPAWN_STDERR_TO_DEV_NULL,
                 NULL, NULL, &child, &error);
  g_assert_no_error (error);
  g_assert_no_errno (wait4 (child, &status, 0, &usage));
  if (!WIFEXITED (status) || WEXITSTATUS (status) == 2)
    g_error ("%s failed", g_strjoinv (" ", argv));

  return (BenchCost){ to_ms (usage.ru_utime) + to_ms (usage.ru_stime),
                      (guint64) usage.ru_maxrss * 1024 };
}

BenchCost
bench_run (const char *program, ...)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) argv = NULL;
  BenchCost least = { G_MAXDOUBLE, G_MAXUINT64 };
  va_list arguments;

  g_strv_builder_add (builder, program ? program : g_getenv ("SAVELOUPE_CLI"));
  va_start (arguments, program);
  for (const char *argument; (argument = va_arg (arguments, const char *));)
    g_strv_builder_add (builder, argument);
  va_end (arguments);
  argv = g_strv_builder_end (builder);

  for (guint run = 0; run < BENCH_RUNS; run++) {
    BenchCost cost = bench_run_once (argv);

    least = (BenchCost){ MIN (least.cpu_ms, cost.cpu_ms), MIN (least.peak_bytes, cost.peak_bytes) };
  }
  return least;
}

void
bench_report (const char *what, const char *format, ...)
{
  va_list arguments;

  printf ("# %-52s ", what);
  va_start (arguments, format);
  vprintf (format, arguments);
  va_end (arguments);
  putchar ('\n');
  fflush (stdout);
}
