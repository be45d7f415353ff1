#include "shell/revision.h"

SvlRevision *
svl_revision_new (SvlSession *session)
{
  SvlRevision *revision = g_new (SvlRevision, 1);

  revision->file = svl_save_file_ref (svl_session_get_file (session));
  revision->document = svl_document_ref (svl_session_get_document (session));
  return revision;
}

void
svl_revision_free (SvlRevision *revision)
{
  svl_document_unref (revision->document);
  svl_save_file_unref (revision->file);
  g_free (revision);
}
