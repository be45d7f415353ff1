#include "persist/load.h"

#include <glib/gi18n-lib.h>
#include <saveloupe/save.h>

#include "base/error.h"
#include "base/trace-events.h"
#include "persist/slots.h"
#include "persist/writer.h"

static const struct {
  SvlPhase phase;
  const char *name;
} stages[] = {
  { SVL_PHASE_READ, "read" },   { SVL_PHASE_PARSE, "parse" },
  { SVL_PHASE_CLEAR, "clear" }, { SVL_PHASE_CAMPAIGN, "campaign" },
  { SVL_PHASE_HERO, "hero" },   { SVL_PHASE_ENTER_LEVEL, "enter-level" },
  { SVL_PHASE_LEVEL, "level" }, { SVL_PHASE_RELINK, "relink" },
  { SVL_PHASE_READY, "ready" },
};

static guint
find_stage (int phase)
{
  guint i = G_N_ELEMENTS (stages) - 1;

  while (i > 0 && stages[i].phase > phase)
    i--;
  return i;
}

const char *
svl_phase_get_stage (int phase)
{
  return stages[find_stage (phase)].name;
}

static SvlLoad *
load_new (SvlStore *store, const SvlLoadOptions *options)
{
  SvlLoad *load = g_new0 (SvlLoad, 1);

  load->store = store;
  if (options)
    load->options = *options;
  load->pacer = svl_pacer_make (load->options.schedule, load->options.budget_ms,
                                (SvlClock){ load->options.clock, load->options.clock_data });
  if (load->options.storage) {
    load->storage = *load->options.storage;
    load->options.storage = &load->storage;
  }
  load->far_links = g_array_new (FALSE, FALSE, sizeof (SvlFarLink));
  load->jobs = g_array_new (FALSE, FALSE, sizeof (SvlJob));
  load->levels = g_ptr_array_new ();
  return load;
}

SvlLoad *
svl_load_new_with_hooks (SvlStore *store,
                         const char *path,
                         const SvlLoadOptions *options,
                         const SvlLoadHooks *hooks)
{
  SvlLoad *load = load_new (store, options);

  load->path = g_strdup (path);
  load->hooks = *hooks;
  svl_load_list_jobs (load);
  return load;
}

SvlLoad *
svl_load_new (SvlStore *store, const char *path, const SvlLoadOptions *options)
{
  g_return_val_if_fail (store && path, NULL);

  return svl_load_new_with_hooks (
    store, path, options, &(SvlLoadHooks){ .open.max_size = options ? options->max_size : 0 });
}

SvlLoad *
svl_load_new_from_bytes (SvlStore *store, GBytes *content, const SvlLoadOptions *options)
{
  SvlLoad *load;

  g_return_val_if_fail (store && content, NULL);

  load = svl_load_new (store, SVL_MEMORY_NAME, options);
  load->bytes = g_bytes_ref (content);
  load->storage = svl_storage_of_bytes (content);
  load->options.storage = &load->storage;
  load->options.use_fallback = FALSE;
  return load;
}

SvlLoad *
svl_load_new_for_level (SvlStore *store, const char *scene, const SvlLoadOptions *options)
{
  SvlLevel *level;
  SvlLoad *load;

  g_return_val_if_fail (store && scene, NULL);

  load = load_new (store, options);
  level = svl_campaign_ensure_level (store->campaign, scene);

  /* What an earlier load left half restored would come back twice. */
  if (level->state == SVL_LEVEL_OPENING && (level->opener || !store->load))
    svl_store_evict_level (store, scene);
  if (level->state != SVL_LEVEL_DOWN)
    return load;

  level->state = SVL_LEVEL_OPENING;
  if (!store->load || !store->load->takes_levels) {
    level->opener = load;
    g_ptr_array_add (load->levels, level);
    svl_load_list_jobs (load);
    svl_load_weigh_jobs (load, store->campaign);
  }
  return load;
}

static void
leave_levels (SvlLoad *load)
{
  for (guint i = 0; i < load->levels->len && !load->path; i++)
    ((SvlLevel *) g_ptr_array_index (load->levels, i))->opener = NULL;
  g_ptr_array_set_size (load->levels, 0);
}

static void
end (SvlLoad *load, SvlStatus status)
{
  SvlStore *store = load->store;

  if (load->is_marked)
    svl_trace_end_load (load->options.trace);
  load->is_marked = FALSE;

  load->status = status;
  leave_levels (load);
  if (store->load == load) {
    store->load = NULL;
    if (status == SVL_STATUS_DONE) {
      store->is_torn = FALSE;
      svl_load_learn (load);
    } else if (load->has_cleared && !load->campaign) {
      svl_store_abandon_campaign (store);
    }
  }

  svl_load_close_file (load);
  svl_buffer_clear (&load->links);
  g_clear_pointer (&load->long_values, g_array_unref);
  if (status == SVL_STATUS_DONE)
    load->progress = 1;
}

void
svl_load_free (SvlLoad *load)
{
  if (!load)
    return;

  if (load->status == SVL_STATUS_RUNNING)
    end (load, SVL_STATUS_FAILED);

  g_clear_pointer (&load->writer, svl_writer_free);
  svl_arena_clear (&load->arena);
  g_ptr_array_unref (load->levels);
  g_array_unref (load->jobs);
  g_array_unref (load->far_links);
  svl_warnings_clear (&load->warnings);
  g_bytes_unref (load->bytes);
  g_free (load->first_path);
  g_clear_error (&load->error);
  g_clear_error (&load->first_error);
  g_free (load->path);
  g_free (load);
}

void
svl_load_fail (SvlLoad *load, GError *error)
{
  g_return_if_fail (load && error);

  if (load->error || load->status != SVL_STATUS_RUNNING) {
    g_error_free (error);
    return;
  }

  load->error = error;
  if (!load->path)
    leave_levels (load);
}

void
svl_load_cancel (SvlLoad *load)
{
  svl_load_fail (
    load, g_error_new_literal (SVL_ERROR, SVL_ERROR_CANCELLED, _ ("The load was cancelled")));
}

static void
record_slice (SvlLoad *load, const SvlJob *job)
{
  SvlJobState *cursor = &load->cursor;
  SvlLoadSlice slice = {
    svl_phase_get_stage (job->phase),
    job->participant ? job->participant->serializer.name : job->name,
    job->participant,
    load->pacer.slice_start,
    load->pacer.now,
    cursor->items,
  };

  if (!cursor->has_started)
    cursor->start_ns = slice.start_ns;
  cursor->has_started = TRUE;
  cursor->items = 0;

  if (job->is_minor && slice.items == 0)
    return;
  if (load->hooks.add_slice)
    load->hooks.add_slice (&slice, load->hooks.data);
  svl_trace_add_slice (load->options.trace, slice.stage, slice.name, slice.start_ns, slice.end_ns,
                       slice.items);
}

static SvlResult
run_slice (SvlLoad *load, SvlJob *job)
{
  SvlResult result;

  do {
    result = job->run (load, job);
    if (G_UNLIKELY (load->error))
      result = SVL_RESULT_WAIT;
  } while (svl_pacer_end_piece (&load->pacer, result));

  record_slice (load, job);
  return result;
}

static void
run_frame (SvlLoad *load)
{
  SvlJob *job = svl_load_get_job (load);

  svl_pacer_begin_frame (&load->pacer);
  while (job && run_slice (load, job) == SVL_RESULT_DONE) {
    job->elapsed_ns = load->pacer.now - load->cursor.start_ns;
    load->cursor = (SvlJobState){ 0 };
    load->job++;

    job = svl_load_get_job (load);
    if (job && !svl_pacer_begin_job (&load->pacer, job->is_minor))
      break;
  }
}

/* Starts again with the next older save. */
static void
fall_back (SvlLoad *load)
{
  if (load->age++ == 0) {
    load->first_path = g_steal_pointer (&load->path);
    load->first_error = g_steal_pointer (&load->error);
  }
  g_clear_error (&load->error);
  g_free (load->path);
  load->path = svl_slot_dup_name (load->first_path, load->age);
  load->job = 0;
  load->cursor = (SvlJobState){ 0 };
  svl_load_close_file (load);

  svl_warnings_clear (&load->warnings);
  svl_warnings_add (&load->warnings,
                    load->age == 1 ? N_ ("The previous save is used instead. %s")
                                   : N_ ("An earlier save is used instead. %s"),
                    load->first_error->message);
}

/* A game that was killed while its saves moved back may lack the previous one, but no other. */
static gboolean
may_have_older (const SvlLoad *load)
{
  gboolean is_there = load->error->code != SVL_ERROR_NOT_FOUND && load->error->code != SVL_ERROR_IO;

  return load->path && load->options.use_fallback && load->age < SVL_MOST_FALLBACKS &&
         (load->age < 2 || is_there);
}

static gboolean
is_bad_file (const GError *error)
{
  return error->domain == SVL_ERROR &&
         (error->code == SVL_ERROR_IO || error->code == SVL_ERROR_NOT_FOUND ||
          error->code == SVL_ERROR_UNKNOWN_FORMAT || error->code == SVL_ERROR_MALFORMED);
}

static void
handle_error (SvlLoad *load)
{
  gboolean is_files_fault = !load->has_cleared && is_bad_file (load->error);

  if (is_files_fault && may_have_older (load)) {
    fall_back (load);
    return;
  }

  /* The save that was asked for is the one to tell of. */
  if (is_files_fault && load->age > 0) {
    g_error_free (load->error);
    load->error = g_steal_pointer (&load->first_error);
    load->age = 0;
    svl_warnings_clear (&load->warnings);
  }
  end (load, SVL_STATUS_FAILED);
}

/* A level's load is part of a larger one, or of a switch of scenes, and so is not marked. */
static void
mark_beginning (SvlLoad *load)
{
  g_autofree char *name = NULL;

  if (!load->options.trace || !load->path || load->is_marked)
    return;

  name = g_filename_display_basename (load->path);
  svl_trace_begin_load (load->options.trace, name,
                        load->options.schedule == SVL_SCHEDULE_BUDGET ? load->options.budget_ms
                                                                      : 0);
  load->is_marked = TRUE;
}

SvlStatus
svl_load_step (SvlLoad *load, GError **error)
{
  g_return_val_if_fail (load, SVL_STATUS_FAILED);

  if (load->status == SVL_STATUS_RUNNING) {
    mark_beginning (load);
    if (!load->error && load->path && load->store->load != load &&
        svl_store_check_idle (load->store, load->path, &load->error))
      load->store->load = load;
    if (!load->error)
      run_frame (load);

    if (load->error)
      handle_error (load);
    else if (!svl_load_get_job (load))
      end (load, SVL_STATUS_DONE);
    else
      svl_load_update_progress (load);

    if (load->is_marked)
      svl_trace_add_progress (load->options.trace, load->progress);
  }

  if (load->status == SVL_STATUS_FAILED)
    g_propagate_error (error, g_error_copy (load->error));
  return load->status;
}

gboolean
svl_load_has_cleared (const SvlLoad *load)
{
  g_return_val_if_fail (load, FALSE);

  return load->has_cleared;
}

gboolean
svl_load_used_fallback (const SvlLoad *load)
{
  g_return_val_if_fail (load, FALSE);

  return load->age > 0;
}

SvlPhase
svl_load_get_phase (const SvlLoad *load)
{
  g_return_val_if_fail (load, SVL_PHASE_READY);

  return svl_load_get_job (load) ? stages[find_stage (svl_load_get_job (load)->phase)].phase
                                 : SVL_PHASE_READY;
}

const char *
svl_load_get_label (const SvlLoad *load)
{
  const SvlJob *job;

  g_return_val_if_fail (load, NULL);

  job = svl_load_get_job (load);
  return job && job->participant ? job->participant->serializer.label : NULL;
}
