#include "inspect/profile/trace-file.h"
#include "support/scratch.h"
#include "support/toy-game.h"

static const char *
save_toy (guint n_units, char **state)
{
  g_autoptr (Toy) toy = toy_new_played (n_units);

  toy_save (toy->store, test_path ("slot"), SVL_SAVE_FORMAT_XML);
  if (state)
    *state = toy_dup_state (toy);
  return test_path ("slot");
}

static SvlLoad *
begin_load (Toy *toy, const char *path, SvlSchedule schedule, double budget_ms)
{
  SvlLoadOptions options = toy_get_options (toy, schedule, budget_ms);

  return svl_load_new (toy->store, path, &options);
}

/* Runs @load, and puts a bar in the log after each frame. */
static void
log_frames (Toy *toy, SvlLoad *load)
{
  while (svl_load_step (load, NULL) == SVL_STATUS_RUNNING)
    g_string_append (toy->log, "| ");
}

static void
test_blocking (void)
{
  g_autoptr (Toy) toy = toy_new_played (2);
  g_autoptr (SvlLoad) load = begin_load (toy, save_toy (5, NULL), SVL_SCHEDULE_BLOCKING, 0);

  toy->unit_cost_us = 50000;
  log_frames (toy, load);
  g_assert_cmpstr (toy->log->str, ==, "rocks hero units +units +hero scene rocks relink ready ");
  g_assert_cmpfloat (svl_load_get_progress (load), ==, 1);
  g_assert_null (svl_load_get_warnings (load)[0]);
}

static void
test_per_serializer (void)
{
  g_autoptr (Toy) toy = toy_new_played (2);
  g_autoptr (SvlLoad) load = begin_load (toy, save_toy (5, NULL), SVL_SCHEDULE_PER_SERIALIZER, 0);

  /* The silent frames are reading, parsing, the purse twice, the links and the release. */
  log_frames (toy, load);
  g_assert_cmpstr (
    toy->log->str, ==,
    "| | rocks | hero | units | | | +units | +hero | scene | rocks | | relink | ready | ");
}

static void
test_waiting (void)
{
  g_autoptr (Toy) toy = toy_new ();
  g_autoptr (SvlLoad) load = begin_load (toy, save_toy (1, NULL), SVL_SCHEDULE_BLOCKING, 0);

  toy->scene_frames = 2;
  toy->ready_frames = 3;
  log_frames (toy, load);
  g_assert_cmpstr (toy->log->str, ==,
                   "hero units +units +hero scene | | rocks relink ready | | | ");
}

static void
test_budget (void)
{
  g_autofree char *state = NULL;
  const char *path = save_toy (60, &state);

  for (int cost_us = 100; cost_us <= 6100; cost_us += 300) {
    g_autoptr (Toy) toy = toy_new ();
    g_autoptr (SvlLoad) load = begin_load (toy, path, SVL_SCHEDULE_BUDGET, 4);
    guint fitting = (guint) MAX (4000 / cost_us, 1);
    guint n_before = 0;

    toy->unit_cost_us = cost_us;
    for (SvlStatus status = SVL_STATUS_RUNNING; status == SVL_STATUS_RUNNING;
         n_before = toy->units->len) {
      status = svl_load_step (load, NULL);
      g_assert_cmpuint (toy->units->len, ==, MIN (n_before + fitting, 60));
    }
    toy_assert_state (toy, state);
  }
}

static void
test_label (void)
{
  g_autoptr (Toy) toy = toy_new ();
  g_autoptr (SvlLoad) load = begin_load (toy, save_toy (20, NULL), SVL_SCHEDULE_BUDGET, 4);

  toy->unit_cost_us = 1000;
  g_assert_cmpint (svl_load_get_phase (load), ==, SVL_PHASE_READ);
  g_assert_null (svl_load_get_label (load));

  svl_load_step (load, NULL);
  g_assert_cmpint (svl_load_get_phase (load), ==, SVL_PHASE_CAMPAIGN);
  g_assert_cmpstr (svl_load_get_label (load), ==, "the army");
}

static void
test_progress (void)
{
  g_autoptr (Toy) toy = toy_new ();
  const char *path = save_toy (2000, NULL);

  toy->unit_cost_us = 100;
  for (guint attempt = 0; attempt < 2; attempt++) {
    g_autoptr (SvlLoad) load = begin_load (toy, path, SVL_SCHEDULE_BUDGET, 4);
    double before = 0;

    while (svl_load_step (load, NULL) == SVL_STATUS_RUNNING) {
      double progress = svl_load_get_progress (load);

      g_assert_cmpfloat (progress, >=, before);
      g_assert_cmpfloat (progress, <, 1);
      /* By then it has learnt that the units take all the time. */
      if (attempt > 0)
        g_assert_cmpfloat_with_epsilon (progress, toy->units->len / 2000.0, 0.03);
      before = progress;
    }
    g_assert_cmpfloat (svl_load_get_progress (load), ==, 1);
  }
}

static SvlResult
restore_a_word_a_frame (const SvlCall *call, SvlRecord *line)
{
  SvlRecord *word = svl_record_next (line);

  if (!word)
    return SVL_RESULT_DONE;

  g_string_append_printf (call->data, "%u%s ", call->turn, svl_record_get_string (word, NULL, ""));
  return SVL_RESULT_WAIT;
}

static SvlResult
wait_in_quarters (const SvlCall *call)
{
  svl_load_report (call->load, call->turn / 4.0);
  return call->turn < 4 ? SVL_RESULT_WAIT : SVL_RESULT_DONE;
}

static void
test_long_work (void)
{
  g_autoptr (SvlStore) store = svl_store_new ();
  g_autoptr (GString) log = g_string_new (NULL);
  g_autoptr (SvlLoad) load = NULL;

  svl_store_add (store, &(SvlSerializer){ "lines", .item = "line", .data = log,
                                          .restore = restore_a_word_a_frame });
  svl_store_add_task (
    store, &(SvlTask){ "slow", SVL_PHASE_READY, .run = wait_in_quarters, .cost_ms = 1000 });
  load =
    svl_load_new (store, test_write ("slot", "{\"lines\": [[\"a\", \"b\"], [], [\"c\"]]}"), NULL);

  while (svl_load_step (load, NULL) == SVL_STATUS_RUNNING)
    g_string_append_printf (log, "%.0f%% ", 100 * svl_load_get_progress (load));
  g_assert_cmpstr (log->str, ==, "0a 0% 1b 0% 0c 0% 0% 25% 50% 75% ");
}

/* Returns FALSE once the load takes no more than @n_steps. */
static gboolean
cancel_after (const char *path, const char *saved_state, guint n_steps, gboolean by_freeing)
{
  g_autoptr (Toy) toy = toy_new_played (3);
  g_autofree char *state = toy_dup_state (toy);
  g_autoptr (SvlLoad) load = begin_load (toy, path, SVL_SCHEDULE_BUDGET, 0);
  g_autoptr (SvlSave) save = svl_save_new (toy->store, test_path ("other"), NULL);
  g_autoptr (GError) error = NULL;
  gboolean has_cleared;
  gsize n_logged;

  toy->unit_cost_us = 1000;
  for (guint i = 0; i < n_steps; i++) {
    if (svl_load_step (load, NULL) == SVL_STATUS_DONE)
      return FALSE;
  }

  n_logged = toy->log->len;
  has_cleared = svl_load_has_cleared (load);
  if (!by_freeing) {
    svl_load_cancel (load);
    g_assert_cmpint (svl_load_step (load, &error), ==, SVL_STATUS_FAILED);
    g_assert_error (error, SVL_ERROR, SVL_ERROR_CANCELLED);
  }
  g_clear_pointer (&load, svl_load_free);
  g_assert_cmpuint (toy->log->len, ==, n_logged);

  if (!has_cleared)
    toy_assert_state (toy, state);
  g_assert_cmpint (svl_save_finish (save, NULL), ==, !has_cleared);

  toy_load (toy->store, path);
  toy_assert_state (toy, saved_state);
  return TRUE;
}

static void
test_cancel (void)
{
  g_autofree char *state = NULL;
  const char *path = save_toy (6, &state);
  guint n_steps = 0;

  while (cancel_after (path, state, n_steps, FALSE) && cancel_after (path, state, n_steps, TRUE))
    n_steps++;
  g_assert_cmpuint (n_steps, >, 20);
}

static void
test_trace (void)
{
  g_autoptr (Toy) toy = toy_new ();
  SvlLoadOptions options = toy_get_options (toy, SVL_SCHEDULE_BUDGET, 4);
  g_autoptr (SvlTraceFile) file = NULL;
  g_autoptr (SvlLoad) load = NULL;
  const SvlSlice *last;
  const SvlFrame *frame;

  toy->unit_cost_us = 1000;
  options.trace = svl_trace_open (test_path ("trace.json"), NULL);
  svl_trace_set_clock (options.trace, options.clock, toy);
  load = svl_load_new (toy->store, save_toy (10, NULL), &options);
  do {
    toy->now_us += 16000;
    svl_trace_mark_frame (options.trace);
  } while (svl_load_step (load, NULL) == SVL_STATUS_RUNNING);
  g_assert_true (svl_trace_close (options.trace, NULL));

  file = svl_trace_file_open (test_path ("trace.json"), NULL, NULL, NULL);
  g_assert_cmpuint (svl_profile_get_n_frames (file->profile), ==, 3);
  g_assert_cmpfloat_with_epsilon (svl_profile_get_work_ms (file->profile), 10, 1e-9);

  frame = svl_profile_get_frame (file->profile, 1);
  last = svl_profile_get_slice (file->profile, frame->first_slice + frame->n_slices - 1);
  g_assert_cmpuint (last->items, ==, 4);
  g_assert_cmpstr (svl_profile_get_work (file->profile, last->work)->stage, ==, "campaign");
  g_assert_cmpstr (svl_profile_get_work (file->profile, last->work)->section, ==, "units");
}

static void
test_sliced_capture (void)
{
  g_autoptr (Toy) toy = toy_new_played (10);
  g_autoptr (Toy) loaded = toy_new ();
  g_autofree char *state = toy_dup_state (toy);
  SvlLoadOptions timing = toy_get_options (toy, SVL_SCHEDULE_BUDGET, 4);
  SvlSaveOptions options = {
    .schedule = timing.schedule, .budget_ms = 4, .clock = timing.clock, .clock_data = toy
  };
  g_autoptr (SvlSave) save = svl_save_new (toy->store, test_path ("slot"), &options);

  toy->unit_cost_us = 1000;
  for (int frame = 1; frame <= 3; frame++) {
    g_assert_false (svl_save_is_captured (save));
    svl_save_step (save, NULL);
    g_assert_cmpint (toy->now_us, ==, MIN (4000 * frame, 10000));
  }
  g_assert_true (svl_save_is_captured (save));
  g_assert_true (svl_save_finish (save, NULL));

  toy_load (loaded->store, test_path ("slot"));
  toy_assert_state (loaded, state);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/schedules/blocking-runs-the-stages-in-order-in-one-frame", test_blocking);
  g_test_add_func ("/schedules/per-serializer-gives-each-a-frame", test_per_serializer);
  g_test_add_func ("/schedules/the-load-waits-for-the-scene-and-observers", test_waiting);
  g_test_add_func ("/schedules/a-budget-fits-as-many-records-as-it-can", test_budget);
  g_test_add_func ("/schedules/the-label-names-the-section-at-work", test_label);
  g_test_add_func ("/schedules/progress-only-rises-and-learns-the-weights", test_progress);
  g_test_add_func ("/schedules/a-callback-resumes-its-record-and-moves-the-bar", test_long_work);
  g_test_add_func ("/schedules/a-cancel-at-any-step-tells-the-truth", test_cancel);
  g_test_add_func ("/schedules/the-trace-has-the-frames-and-slices", test_trace);
  g_test_add_func ("/schedules/a-capture-can-spread-over-frames", test_sliced_capture);
  return g_test_run ();
}
