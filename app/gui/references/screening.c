#include "references/screening.h"

#include "inspect/references/orphans.h"

typedef struct {
  SvlSession *session;
  SvlReferences *references;
  SvlDocument *before;
  SvlDocument *after;
  SvlScreenedFunc screened;
  gboolean is_harmless;
} Screening;

static void
screening_free (gpointer data)
{
  Screening *screening = data;

  svl_references_unref (screening->references);
  svl_document_unref (screening->before);
  svl_document_unref (screening->after);
  g_free (screening);
}

static gpointer
screen (gpointer input, const SvlProgress *progress, GError **error)
{
  Screening *screening = input;
  g_autoptr (GArray) orphans = NULL;

  if (svl_references_can_judge (screening->references, screening->before, screening->after))
    orphans =
      svl_references_find_stranded (screening->references, screening->before, screening->after);
  screening->is_harmless = orphans && orphans->len == 0;
  return screening;
}

static void
on_screened (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  const Screening *screening = input;

  if (screening->before == svl_session_get_document (screening->session))
    screening->screened (owner, screening->is_harmless);
}

void
svl_screen_edit (SvlSession *session,
                 SvlReferences *references,
                 const SvlEditResult *result,
                 SvlScreenedFunc screened,
                 gpointer owner)
{
  static const SvlJobType job = { screen, on_screened, screening_free };
  Screening screening = { session, svl_references_ref (references), svl_document_ref (result->base),
                          svl_document_ref (result->revision), screened };

  svl_jobs_start (svl_session_get_jobs (session), &job, owner, NULL,
                  g_memdup2 (&screening, sizeof screening));
}
