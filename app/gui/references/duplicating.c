#include "references/duplicating.h"

#include <glib/gi18n.h>

#include "inspect/references/consequences.h"
#include "shell/edits.h"

typedef struct {
  SvlReferences *references;
  SvlNode node;
  SvlDuplication done;
} Work;

static void
work_free (gpointer data)
{
  Work *work = data;

  svl_free_on_worker (work->references, (GDestroyNotify) svl_references_unref);
  g_free (work);
}

static gpointer
duplicate (gpointer input, const SvlProgress *progress, GError **error)
{
  Work *work = input;

  return svl_references_duplicate (work->references, work->node, &work->done, error);
}

static void
on_duplicated (gpointer session, gpointer input, gpointer result, const GError *error)
{
  g_autoptr (SvlDocument) revision = result;
  Work *work = input;

  if (svl_edits_conclude (session, svl_references_get_document (work->references), revision,
                          work->done.copy, error) &&
      work->done.n_ids > 0)
    svl_session_toast (
      session, ngettext ("The copy has %u fresh id", "The copy has %u fresh ids", work->done.n_ids),
      work->done.n_ids);
}

static const SvlJobType duplicate_job = {
  .run = duplicate,
  .done = on_duplicated,
  .free_input = work_free,
  .free_result = (GDestroyNotify) svl_document_unref,
};

void
svl_start_duplicating (SvlSession *session, SvlReferences *references, SvlNode node)
{
  Work *work = g_new (Work, 1);
  g_autoptr (GError) error = NULL;
  SvlDocument *revision;

  *work = (Work){ svl_references_ref (references), node };
  if (svl_node_get_size (svl_references_get_document (references), node) > SVL_LARGE_EDIT_BYTES) {
    svl_jobs_start (svl_session_get_jobs (session), &duplicate_job, session, _ ("Editing…"), work);
    return;
  }

  revision = duplicate (work, NULL, &error);
  on_duplicated (session, work, revision, error);
  work_free (work);
}
