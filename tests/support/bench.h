/* Measuring for the benchmarks. They report figures, and never fail on one. */

#pragma once

#include <glib.h>

#define BENCH_RUNS 5

typedef struct {
  double cpu_ms;
  guint64 peak_bytes;
} BenchCost;

/* The CPU time that this process has used, or this thread alone. */
double bench_get_cpu_ms (void);
double bench_get_thread_ms (void);

/* The least CPU time of BENCH_RUNS calls of @work. */
double bench_measure (void (*work) (gpointer data), gpointer data);

/* The least cost of BENCH_RUNS runs of a program, with its output discarded. A NULL @program is
 * saveloupe-cli. The peak starts at this process's size, so free what is large before this. */
BenchCost bench_run (const char *program, ...) G_GNUC_NULL_TERMINATED;

/* The cost of one such run. */
BenchCost bench_run_once (GStrv argv);

/* Prints one figure on a line of its own. */
void bench_report (const char *what, const char *format, ...) G_GNUC_PRINTF (2, 3);
