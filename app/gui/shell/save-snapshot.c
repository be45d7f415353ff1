#include "shell/save-snapshot.h"

SvlSaveSnapshot *
svl_save_snapshot_new (SvlSession *session)
{
  SvlSaveSnapshot *snapshot = g_new (SvlSaveSnapshot, 1);

  snapshot->file = svl_save_file_ref (svl_session_get_file (session));
  snapshot->document = svl_document_ref (svl_session_get_document (session));
  return snapshot;
}

void
svl_save_snapshot_free (SvlSaveSnapshot *snapshot)
{
  svl_document_unref (snapshot->document);
  svl_save_file_unref (snapshot->file);
  g_free (snapshot);
}
