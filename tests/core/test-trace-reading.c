#include "base/error.h"
#include "support/documents.h"
#include "support/scratch.h"
#include "support/traces.h"

static SvlTraceFile *
parse_events (const char *events, GError **error)
{
  g_autofree char *text = test_make_trace (events);

  return svl_trace_file_parse (svl_text (text), "trace.json", error);
}

static void
test_frames_hold_their_slices (void)
{
  g_autoptr (SvlProfile) profile = test_make_profile (TEST_GAME_EVENTS TEST_FRAME (170000));
  SvlTally tally = svl_profile_get_tally (profile);

  test_assert_frames (profile, "2 48 50 0.5 12 0");
  g_assert_cmpint (svl_profile_get_source (profile), ==, SVL_SOURCE_MEASURED_IN_GAME);
  g_assert_cmpuint (svl_profile_get_worst_frame (profile), ==, 2);
  g_assert_cmpfloat (svl_profile_get_work_ms (profile), ==, 112.5);
  g_assert_cmpfloat_with_epsilon (svl_profile_get_frame (profile, 1)->tally.progress, 50 / 112.5,
                                  1e-9);
  g_assert_cmpfloat (tally.progress, ==, 1);
  g_assert_cmpuint (tally.objects, ==, 960);
  g_assert_cmpuint (tally.links, ==, 600);
}

static const struct {
  const char *behaviour;
  const char *events;
  const char *frames;
  const char *warning;
} arrangements[] = {
  { "nested-slices-count-once",
    TEST_FRAME (0) TEST_SLICE ("a", "inner", 0, 1000, 0) TEST_SLICE ("a", "outer", 0, 3000, 0),
    "3" },
  { "rounded-neighbours-are-not-nested",
    TEST_FRAME (0) TEST_SLICE ("a", "one", 0, 1001, 0) TEST_SLICE ("a", "two", 1000, 999, 0), "2" },
  { "other-threads-do-not-count",
    TEST_FRAME (0) TEST_SLICE ("a", "own", 0, 1000, 0) "{'ph':'X','tid':2,'ts':0,'dur':9000},"
                                                       "{'ph':'X','pid':2,'tid':1,'ts':0,'dur':9}",
    "1" },
  { "marks-without-a-thread-take-the-busiest",
    "{'ph':'I','name':'frame','ts':0},{'ph':'X','tid':'io','ts':0,'dur':1000},"
    "{'ph':'X','tid':'main','ts':0,'dur':7000}",
    "7" },
  { "order-does-not-matter",
    TEST_SLICE ("a", "two", 5000, 2000, 0) TEST_FRAME (5000) TEST_SLICE ("a", "one", 0, 1000, 0)
      TEST_FRAME (0),
    "1 2" },
  { "work-before-the-first-mark-is-a-frame", TEST_SLICE ("a", "one", 0, 1000, 0) TEST_FRAME (5000),
    "1 0" },
  { "a-slice-around-many-frames-is-not-work",
    TEST_FRAME (0) TEST_SLICE ("a", "load", 0, 90000, 0) TEST_SLICE ("a", "one", 0, 1000, 0)
      TEST_FRAME (5000) TEST_SLICE ("a", "two", 5000, 2000, 0),
    "1 2" },
  { "pairs-nest",
    TEST_FRAME (
      0) "{'ph':'B','tid':1,'ts':0},{'ph':'B','tid':1,'ts':0},{'ph':'E','tid':1,'ts':500},"
         "{'ph':'E','tid':1,'ts':4000},{'ph':'B','tid':1,'ts':4000},"
         "{'ph':'E','tid':1,'ts':5000}",
    "5" },
  { "times-may-be-strings-since-1970",
    "{'ph':'i','name':'Frame','ts':'1700000000000000'},"
    "{'ph':'X','ts':'1700000000000001','dur':'2500'}",
    "2.5" },
  { "other-events-are-skipped",
    TEST_FRAME (0) "{'ph':'C','args':{'items':[1]}},{'ph':'M','name':'thread_name'},{}", "0" },
  { "unmarked-slices-are-frames",
    TEST_SLICE ("a", "one", 0, 1000, 0) TEST_SLICE ("a", "two", 1000, 2000, 0), "1 2",
    "No “Frame”" },
  { "an-unended-slice-lasts-to-the-end",
    TEST_FRAME (0) "{'ph':'B','tid':1,'ts':0},{'ph':'X','tid':2,'ts':0,'dur':6000}", "6",
    "never ends" },
  { "an-unbegun-slice-is-left-out", TEST_FRAME (0) "{'ph':'E','tid':1,'ts':50}", "0",
    "no beginning" },
};

static void
test_arrangement (gconstpointer data)
{
  guint i = GPOINTER_TO_UINT (data);
  g_autoptr (GError) error = NULL;
  g_autoptr (SvlTraceFile) file = parse_events (arrangements[i].events, &error);

  g_assert_no_error (error);
  test_assert_frames (file->profile, arrangements[i].frames);
  g_assert_cmpuint (file->warnings->len, ==, arrangements[i].warning ? 1 : 0);
  if (arrangements[i].warning)
    test_assert_contains ((char *) g_ptr_array_index (file->warnings, 0), arrangements[i].warning);
}

static void
test_visits_have_their_stays_and_figures (void)
{
  g_autoptr (SvlProfile) profile = test_make_profile (
    "{'ph':'i','name':'enter','ts':31000,'args':{'scene':'village'}},"
    "{'ph':'i','name':'enter','ts':1000,'args':{'scene':'docks','load_ms':1.5,'bytes':3000000000}},"
    "{'ph':'i','name':'enter','ts':2000}," TEST_FRAME (36000));
  guint32 count;
  const SvlVisit *visits = svl_profile_get_visits (profile, &count);

  g_assert_cmpuint (count, ==, 2);
  g_assert_cmpstr (visits[0].scene, ==, "docks");
  g_assert_cmpfloat (visits[0].stay_ms, ==, 30);
  g_assert_cmpfloat (visits[0].load_ms, ==, 1.5);
  g_assert_cmpint (visits[0].bytes, ==, 3000000000);
  g_assert_cmpfloat (visits[1].stay_ms, ==, 5);
  g_assert_cmpfloat (visits[1].load_ms, <, 0);
  g_assert_cmpint (visits[1].bytes, <, 0);
}

static void
test_a_cut_anywhere_keeps_the_whole_events (void)
{
  g_autofree char *events = test_make_trace (TEST_GAME_EVENTS);
  g_autofree char *object = g_strconcat ("{\"traceEvents\":", events, "}", NULL);
  const char *texts[] = { events, object };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++) {
    const char *text = texts[i];
    guint32 n_whole = 0;

    for (const char *cut = strchr (text, '}') + 1; *cut; cut++) {
      g_autoptr (GError) error = NULL;
      g_autoptr (SvlTraceFile) file =
        svl_trace_file_parse (svl_text_between (text, cut), "cut.json", &error);
      guint32 n_slices;

      g_assert_no_error (error);
      n_whole += cut[-1] == '}' && cut[-2] == '}';
      svl_profile_get_slices (file->profile, &n_slices);
      g_assert_cmpuint (n_slices, ==, n_whole);
      test_assert_contains (file->damage, "cut.json: The trace stops short at line 1");
    }
  }
}

static void
test_faults_get_their_place_and_cause (void)
{
  static const struct {
    const char *events;
    SvlError code;
    const char *place;
    const char *cause;
  } faults[] = {
    { "{},\n{'ph':'X','dur':1}", SVL_ERROR_MALFORMED, "trace.json:2: Event 2, at byte 5", "“ts”" },
    { "{'ph':'X','ts':1,'dur':-4}", SVL_ERROR_MALFORMED, "Event 1", "“-4”" },
    { "{'ph':'X','ts':'soon','dur':1}", SVL_ERROR_MALFORMED, "Event 1", "“soon”" },
    { "{'ph':'B','ts':1e999}", SVL_ERROR_MALFORMED, "Event 1", "“1e999”" },
    { "{'name':'a'}", SVL_ERROR_MALFORMED, "Event 1", "“ph”" },
    { "{},7", SVL_ERROR_MALFORMED, "Event 2", "not a JSON object" },
    { "{'ph':'i','name':'enter','ts':0,'args':{'scene':'a','bytes':'much'}}", SVL_ERROR_MALFORMED,
      "Event 1", "“bytes”" },
    { "{},\n\n{'ph' 'X'},{}", SVL_ERROR_MALFORMED, "trace.json:3:", "broken at byte" },
    { "{'ph':'M','name':'saveloupe','args':{'version':2}}", SVL_ERROR_NEWER_VERSION, "trace.json",
      "version 2" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (faults); i++) {
    g_autoptr (GError) error = NULL;

    g_assert_null (parse_events (faults[i].events, &error));
    g_assert_error (error, SVL_ERROR, (int) faults[i].code);
    test_assert_contains (error->message, faults[i].place);
    test_assert_contains (error->message, faults[i].cause);
  }
}

static void
test_saves_are_not_traces (void)
{
  const char *saves[] = { "{\"soil\":{\"ph\":6.5}}", "<save><traceEvents/></save>" };

  for (guint i = 0; i < G_N_ELEMENTS (saves); i++) {
    g_autoptr (GError) error = NULL;
    const char *path = test_write ("save", saves[i]);

    g_assert_false (svl_file_looks_like_trace (path));
    g_assert_null (svl_trace_file_open (path, NULL, NULL, &error));
    g_assert_error (error, SVL_ERROR, SVL_ERROR_UNKNOWN_FORMAT);
  }
  g_assert_false (svl_text_looks_like_trace (svl_text ("[{\"name\":\"lake\",\"ph\":7}]")));
  g_assert_false (svl_file_looks_like_trace (test_path ("missing")));
}

static void
assert_opens_as_the_game (SvlText content)
{
  const char *path = test_write_text ("trace", content);
  g_autoptr (GError) error = NULL;
  g_autoptr (SvlTraceFile) file = svl_trace_file_open (path, NULL, NULL, &error);

  g_assert_no_error (error);
  g_assert_true (svl_file_looks_like_trace (path));
  test_assert_frames (file->profile, "2 48 50 0.5 12");
}

static void
test_wrapped_traces_open (void)
{
  g_autofree char *text = test_make_trace (TEST_GAME_EVENTS);
  g_autofree char *marked = g_strconcat ("\xEF\xBB\xBF\r\n", text, NULL);
  g_autofree char *headed = g_strconcat ("# build 12\n", text, NULL);
  gsize length;
  g_autofree char *wide = g_convert (text, -1, "UTF-16", "UTF-8", NULL, &length, NULL);
  g_autoptr (GBytes) packed = test_compress (svl_text (text), G_ZLIB_COMPRESSOR_FORMAT_GZIP);

  assert_opens_as_the_game (svl_text (marked));
  assert_opens_as_the_game (svl_text (headed));
  assert_opens_as_the_game ((SvlText){ wide, length });
  assert_opens_as_the_game (svl_text_of_bytes (packed));
}

static void
test_version_1_reads_and_writes_back (void)
{
  const char *path = test_fixture ("formats/trace-1.json");
  g_autofree char *kept = test_read (path);
  g_autoptr (SvlTraceFile) file = svl_trace_file_open (path, NULL, NULL, NULL);
  g_autoptr (GString) written = svl_profile_to_trace (file->profile);

  test_assert_frames (file->profile, "3.5 3");
  g_assert_cmpint (svl_profile_get_source (file->profile), ==, SVL_SOURCE_MEASURED_HERE);
  g_assert_cmpuint (svl_profile_get_tally (file->profile).values, ==, 410);
  g_assert_cmpstr (written->str, ==, kept);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/trace/frames-hold-their-slices", test_frames_hold_their_slices);
  for (guint i = 0; i < G_N_ELEMENTS (arrangements); i++) {
    g_autofree char *name = g_strconcat ("/trace/", arrangements[i].behaviour, NULL);

    g_test_add_data_func (name, GUINT_TO_POINTER (i), test_arrangement);
  }
  g_test_add_func ("/trace/visits-have-their-stays-and-figures",
                   test_visits_have_their_stays_and_figures);
  g_test_add_func ("/trace/a-cut-anywhere-keeps-the-whole-events",
                   test_a_cut_anywhere_keeps_the_whole_events);
  g_test_add_func ("/trace/faults-get-their-place-and-cause",
                   test_faults_get_their_place_and_cause);
  g_test_add_func ("/trace/saves-are-not-traces", test_saves_are_not_traces);
  g_test_add_func ("/trace/wrapped-traces-open", test_wrapped_traces_open);
  g_test_add_func ("/trace/version-1-reads-and-writes-back", test_version_1_reads_and_writes_back);
  return g_test_run ();
}
