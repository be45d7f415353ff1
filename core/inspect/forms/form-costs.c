#include "inspect/forms/form-costs.h"

#include <glib/gstdio.h>

#include "base/limits.h"
#include "inspect/profile/measure.h"

#define N_LOADS 3

/* The share of the time that has passed when planning and loading begin. */
#define PLAN_FROM 0.35
#define LOAD_FROM 0.5

typedef struct {
  char *folder;
  char *paths[SVL_N_FORMS];
} Copies;

static void
copies_clear (Copies *copies)
{
  for (guint i = 0; i < SVL_N_FORMS && copies->paths[i]; i++) {
    g_unlink (copies->paths[i]);
    g_free (copies->paths[i]);
  }
  if (copies->folder)
    g_rmdir (copies->folder);
  g_free (copies->folder);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Copies, copies_clear)

static gboolean
write_copies (Copies *copies,
              const SvlSaveFile *file,
              const SvlDocument *document,
              GArray *costs,
              const SvlProgress *progress,
              GError **error)
{
  const double share = PLAN_FROM / (double) SVL_N_FORMS;

  copies->folder = g_dir_make_tmp ("saveloupe-XXXXXX", error);
  if (!copies->folder)
    return FALSE;

  for (SvlForm form = 0; form < SVL_N_FORMS; form++) {
    g_auto (SvlBuffer) content = { 0 };
    SvlFormCost cost = { form };
    SvlProgressPart part;
    const SvlProgress *encoding =
      svl_progress_part (&part, progress, share * costs->len, share * (costs->len + 1));

    copies->paths[form] = g_strdup_printf ("%s/%u", copies->folder, form);
    if (!svl_save_file_encode (file, document, form, encoding, &content, error) ||
        !g_file_set_contents_full (copies->paths[form], content.data, (gssize) content.length,
                                   G_FILE_SET_CONTENTS_NONE, 0600, error))
      return FALSE;

    cost.bytes = content.length;
    g_array_append_val (costs, cost);
  }
  return TRUE;
}

static void
add_original (SvlSaveFile *file, GArray *costs)
{
  SvlFormCost cost = { .is_original = TRUE };
  SvlFileStamp stamp;

  if (svl_save_file_is_folder (file))
    cost.bytes = svl_document_get_size (svl_save_file_get_document (file));
  else if (*svl_save_file_get_wrappers (file) &&
           svl_file_stamp_read (svl_save_file_get_path (file), &stamp))
    cost.bytes = stamp.size;

  if (cost.bytes > 0 && !svl_save_file_changed_on_disk (file))
    g_array_append_val (costs, cost);
}

static SvlMeasurePlan *
plan_for_copy (const char *path, const SvlProgress *progress, GError **error)
{
  const SvlOpenOptions options = { .max_size = SVL_HIGHEST_MAX_SIZE };
  g_autoptr (SvlSaveFile) copy = svl_save_file_open (path, &options, NULL, error);

  return copy ? svl_measure_plan_new (copy, NULL, progress, error) : NULL;
}

static gboolean
time_load (SvlMeasurePlan *plan,
           const char *path,
           const SvlProgress *progress,
           double *least_ms,
           GError **error)
{
  const SvlMeasureOptions options = { .path = path };
  g_autoptr (SvlProfile) profile = svl_measure_run (plan, &options, progress, error);
  double ms = 0;

  if (!profile)
    return FALSE;

  for (guint32 i = 0; i < svl_profile_get_n_frames (profile); i++)
    ms += svl_profile_get_frame (profile, i)->cpu_ms;
  *least_ms = *least_ms > 0 ? MIN (*least_ms, ms) : ms;
  return TRUE;
}

GArray *
svl_measure_forms (SvlSaveFile *file,
                   const SvlDocument *document,
                   const SvlProgress *progress,
                   GError **error)
{
  g_autoptr (GArray) costs = g_array_new (FALSE, FALSE, sizeof (SvlFormCost));
  g_autoptr (SvlMeasurePlan) plan = NULL;
  g_auto (Copies) copies = { 0 };
  const SvlProgress *planning;
  SvlProgressPart part;

  if (!write_copies (&copies, file, document, costs, progress, error))
    return NULL;

  planning = svl_progress_part (&part, progress, PLAN_FROM, LOAD_FROM);
  if (document == svl_save_file_get_document (file)) {
    plan = svl_measure_plan_new (file, NULL, planning, error);
    add_original (file, costs);
  } else {
    plan = plan_for_copy (copies.paths[SVL_FORM_TEXT], planning, error);
  }
  if (!plan)
    return NULL;

  /* The forms take turns, so that whatever else the machine does falls on all of them alike. */
  for (guint i = 0; i < N_LOADS * costs->len; i++) {
    SvlFormCost *cost = &g_array_index (costs, SvlFormCost, i % costs->len);
    double share = (1 - LOAD_FROM) / (N_LOADS * costs->len);

    if (!time_load (
          plan, cost->is_original ? NULL : copies.paths[cost->form],
          svl_progress_part (&part, progress, LOAD_FROM + share * i, LOAD_FROM + share * (i + 1)),
          &cost->load_ms, error))
      return NULL;
  }
  return g_steal_pointer (&costs);
}
