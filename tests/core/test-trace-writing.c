#include <saveloupe/saveloupe.h>

#include "support/scratch.h"
#include "support/traces.h"

#define MS ((gint64) 1000 * 1000)
#define N_THREADS 4
#define SLICES_A_THREAD 500

static gint64
read_fake_clock (gpointer data)
{
  return *(gint64 *) data;
}

static void
test_what_is_recorded_reads_back (void)
{
  SvlTrace *trace = svl_trace_open (test_path ("trace.json"), NULL);
  g_autoptr (SvlTraceFile) file = NULL;
  gint64 now = 500 * MS;
  const SvlVisit *visits;
  guint32 n_visits;

  svl_trace_set_clock (trace, read_fake_clock, &now);
  svl_trace_mark_frame (trace);
  svl_trace_add_slice (trace, "parse", NULL, now, now + 3 * MS, 0);
  now += 16 * MS;
  svl_trace_mark_frame (trace);
  svl_trace_add_slice (trace, "level", "\"units\"\n", svl_trace_get_time (trace), now + MS / 4, 9);
  svl_trace_add_visit (trace, "docks", 12.5, -1);
  g_assert_true (svl_trace_close (trace, NULL));

  file = test_open_trace ();
  g_assert_null (file->damage);
  test_assert_frames (file->profile, "3 0.25");
  g_assert_cmpstr (svl_profile_get_work (file->profile, 0)->name, ==, "parse");
  g_assert_cmpstr (svl_profile_get_work (file->profile, 1)->section, ==, "\"units\"\n");
  g_assert_cmpuint (svl_profile_get_work (file->profile, 1)->items, ==, 9);

  visits = svl_profile_get_visits (file->profile, &n_visits);
  g_assert_cmpuint (n_visits, ==, 1);
  g_assert_cmpfloat (visits[0].start_ms, ==, 16);
  g_assert_cmpfloat (visits[0].load_ms, ==, 12.5);
  g_assert_cmpint (visits[0].bytes, <, 0);
}

static void
test_a_flushed_trace_opens_before_it_is_closed (void)
{
  SvlTrace *trace = svl_trace_open (test_path ("trace.json"), NULL);
  g_autoptr (SvlTraceFile) file = NULL;

  svl_trace_mark_frame (trace);
  svl_trace_flush (trace);
  file = test_open_trace ();
  g_assert_nonnull (file->damage);
  test_assert_frames (file->profile, "0");
  svl_trace_close (trace, NULL);
}

static gpointer
record_slices (gpointer trace)
{
  for (int i = 0; i < SLICES_A_THREAD; i++) {
    gint64 start = svl_trace_get_time (trace);

    svl_trace_add_slice (trace, "write", "units", start, svl_trace_get_time (trace), 1);
  }
  return NULL;
}

static void
test_threads_record_at_once_outside_the_frames (void)
{
  SvlTrace *trace = svl_trace_open (test_path ("trace.json"), NULL);
  g_autoptr (SvlTraceFile) file = NULL;
  GThread *threads[N_THREADS];
  guint32 n_slices;

  svl_trace_mark_frame (trace);
  for (int i = 0; i < N_THREADS; i++)
    threads[i] = g_thread_new (NULL, record_slices, trace);
  for (int i = 0; i < N_THREADS; i++)
    g_thread_join (threads[i]);
  svl_trace_close (trace, NULL);

  file = test_open_trace ();
  svl_profile_get_slices (file->profile, &n_slices);
  g_assert_cmpuint (n_slices, ==, N_THREADS * SLICES_A_THREAD);
  test_assert_frames (file->profile, "0");
}

static void
test_failed_writes_name_the_file (void)
{
  g_autoptr (GError) missing = NULL;
  g_autoptr (GError) full = NULL;

  g_assert_null (svl_trace_open ("/nonexistent/trace.json", &missing));
  test_assert_contains (missing->message, "/nonexistent/trace.json");

  if (!g_file_test ("/dev/full", G_FILE_TEST_EXISTS) || G_DIR_SEPARATOR != '/')
    return;
  g_assert_false (svl_trace_close (svl_trace_open ("/dev/full", NULL), &full));
  g_assert_error (full, SVL_ERROR, SVL_ERROR_IO);
  test_assert_contains (full->message, "/dev/full");
}

static void
test_no_trace_records_nothing (void)
{
  svl_trace_set_clock (NULL, NULL, NULL);
  svl_trace_mark_frame (NULL);
  svl_trace_add_slice (NULL, "level", NULL, 0, 1, 0);
  svl_trace_add_visit (NULL, "docks", -1, -1);
  svl_trace_flush (NULL);
  g_assert_cmpint (svl_trace_get_time (NULL), ==, 0);
  g_assert_true (svl_trace_close (NULL, NULL));
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/trace/what-is-recorded-reads-back", test_what_is_recorded_reads_back);
  g_test_add_func ("/trace/a-flushed-trace-opens-before-it-is-closed",
                   test_a_flushed_trace_opens_before_it_is_closed);
  g_test_add_func ("/trace/threads-record-at-once-outside-the-frames",
                   test_threads_record_at_once_outside_the_frames);
  g_test_add_func ("/trace/failed-writes-name-the-file", test_failed_writes_name_the_file);
  g_test_add_func ("/trace/no-trace-records-nothing", test_no_trace_records_nothing);
  return g_test_run ();
}
