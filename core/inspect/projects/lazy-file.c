/* Reading a project's files, each once and no further than it has to be. */

#include "base/bytes.h"
#include "base/limits.h"
#include "base/text-file.h"
#include "inspect/projects/import-private.h"
#include "inspect/projects/weigh.h"

static gboolean
read_more (SvlLazyFile *source, GError **error)
{
  SvlStep step = svl_file_reader_step (source->reader, &source->content, error);

  if (step != SVL_STEP_MORE)
    g_clear_pointer (&source->reader, svl_file_reader_free);
  return step != SVL_STEP_FAILED;
}

gboolean
svl_lazy_file_open (SvlLazyFile *source, SvlImport *import, SvlProjectFile *file)
{
  g_autofree char *path = svl_project_dup_path (import->project, file);
  g_autoptr (GError) error = NULL;
  SvlText start;

  source->reader = svl_file_reader_new (path, SVL_DEFAULT_MAX_SIZE, &error);
  if (!source->reader || !read_more (source, &error)) {
    svl_import_note (import, SVL_PROBLEM_UNREADABLE, file->id, file, error->message);
    return FALSE;
  }

  start = svl_lazy_file_get_start (source);
  if (!svl_text_has_prefix (start, "version https://git-lfs"))
    return TRUE;

  if (svl_bytes_skip_past (&start, "\nsize "))
    svl_project_file_set_bytes (file, svl_bytes_get_decimal (start));
  svl_import_note (import, SVL_PROBLEM_LFS_POINTER, file->id, file, NULL);
  return FALSE;
}

SvlText
svl_lazy_file_get_start (const SvlLazyFile *source)
{
  return svl_buffer_get_text (&source->content);
}

SvlText
svl_lazy_file_get_all (SvlLazyFile *source)
{
  while (source->reader)
    read_more (source, NULL);
  return svl_buffer_get_text (&source->content);
}

void
svl_lazy_file_clear (SvlLazyFile *source)
{
  g_clear_pointer (&source->reader, svl_file_reader_free);
  svl_buffer_clear (&source->content);
}

char *
svl_lazy_file_dup_text (SvlLazyFile *source)
{
  SvlText start = svl_lazy_file_get_start (source);

  if (!svl_detect_utf16 (start) && memchr (start.data, '\0', start.length))
    return NULL;
  return svl_text_file_decode (svl_lazy_file_get_all (source), NULL);
}

char *
svl_import_read_text (SvlImport *import, SvlProjectFile *file)
{
  g_auto (SvlLazyFile) source = { 0 };
  char *text;

  if (!svl_lazy_file_open (&source, import, file))
    return NULL;

  text = svl_lazy_file_dup_text (&source);
  if (!text)
    svl_import_note (import, SVL_PROBLEM_BINARY, file->id, file, NULL);
  return text;
}
