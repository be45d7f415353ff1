/* From a file or a folder to its document. */

#include "inspect/saves/save-file-private.h"

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "formats/catalogue.h"
#include "formats/json/json.h"
#include "formats/parser.h"
#include "formats/xml/xml.h"
#include "inspect/forms/stored-size.h"
#include "inspect/nested/nested.h"
#include "inspect/opening/reading.h"
#include "storage/folder.h"

/* Roughly how much of the time has gone by when it is read, and when it is parsed. */
#define READ_SHARE 0.1
#define PARSE_SHARE 0.97

static gboolean
read_bytes (SvlSaveFile *file, const SvlProgress *progress, SvlBuffer *content, GError **error)
{
  g_autoptr (SvlFileReader) reader = svl_file_reader_new (file->path, file->max_size, error);
  SvlStep step;

  if (!reader)
    return FALSE;

  file->stamp = *svl_file_reader_get_stamp (reader);
  while ((step = svl_file_reader_step (reader, content, error)) == SVL_STEP_MORE)
    if (!svl_progress_update (
          progress,
          (double) content->length / (double) (MAX (content->length, file->stamp.size) + 1), error))
      return FALSE;
  return step == SVL_STEP_DONE;
}

/* Saveloupe's own format is inspected as the text that it decodes to. */
static gboolean
decode_binary (SvlSaveFile *file, SvlBuffer *content, const SvlProgress *progress, GError **error)
{
  g_autofree guint32 *own_bytes = NULL;
  g_autoptr (SvlParser) parser = NULL;
  const SvlFormat *format;
  SvlProgressPart part;
  SvlStep step;

  file->binary = svl_binary_save_decode (content, SVL_LAYOUT_INDENTED, file->max_size,
                                         svl_progress_part (&part, progress, 0, 0.5), error);
  if (!file->binary)
    return FALSE;

  content = &file->binary->decoded.text;
  format = svl_catalogue_find_format (&svl_game_catalogue, svl_buffer_get_text (content));
  if (!(parser = svl_parser_new (format && format->parse ? format : &svl_xml_format, content, NULL,
                                 error)))
    return FALSE;

  while ((step = svl_parser_step (parser, error)) == SVL_STEP_MORE)
    if (!svl_progress_update (progress, 0.5 + svl_parser_get_fraction (parser) / 2, error))
      return FALSE;
  if (step == SVL_STEP_FAILED)
    return FALSE;

  file->document = svl_parser_finish (parser, file->warnings);
  if (svl_document_get_damage (file->document))
    return svl_fail (error, SVL_ERROR_MALFORMED, _ ("It holds names that XML does not allow"));

  own_bytes = svl_binary_save_dup_own_bytes (file->binary, file->document);
  svl_document_set_stored_bytes (file->document, own_bytes);
  return TRUE;
}

static gpointer
begin_nesting (SvlDocument *document, guint64 max_size)
{
  return svl_nesting_new (document, max_size);
}

static SvlStep
step_nesting (gpointer nesting)
{
  return svl_nesting_step (nesting);
}

/* Repair goes by offsets into one text, so a damaged save's values stay closed. */
static gboolean
open_values (SvlSaveFile *file, const SvlProgress *progress, GError **error)
{
  g_autoptr (SvlNesting) nesting = NULL;

  if (svl_document_get_damage (file->document) || svl_wrappers_get_damage (file->recipe.wrappers))
    return TRUE;

  nesting = svl_nesting_new (file->document, file->max_size);
  while (svl_nesting_step (nesting) == SVL_STEP_MORE)
    if (!svl_progress_update (progress, svl_nesting_get_fraction (nesting), error))
      return FALSE;

  if (svl_document_has_inner (file->document)) {
    file->recipe.begin = begin_nesting;
    file->recipe.step = step_nesting;
    file->recipe.end = (GDestroyNotify) svl_nesting_free;
  }
  return TRUE;
}

static gboolean
read_content (SvlSaveFile *file,
              SvlBuffer *content,
              const SvlOpenOptions *options,
              const SvlProgress *progress,
              GError **error)
{
  gboolean is_own = svl_own_binary_format.probe (svl_buffer_get_text (content)) != SVL_MATCH_NO;
  SvlProgressPart part;
  g_autoptr (SvlReading) reading =
    svl_reading_find (content, options, svl_progress_part (&part, progress, 0, PARSE_SHARE), error);

  if (!reading)
    return FALSE;

  file->recipe.format = reading->format;
  file->recipe.wrappers = g_steal_pointer (&reading->wrappers);
  file->warnings = g_steal_pointer (&reading->warnings);
  file->document = g_steal_pointer (&reading->document);

  progress = svl_progress_part (&part, progress, is_own ? 0 : PARSE_SHARE, 1);
  return file->document ? open_values (file, progress, error)
                        : decode_binary (file, &reading->content, progress, error);
}

static gboolean
read_file (SvlSaveFile *file,
           const SvlOpenOptions *options,
           const SvlProgress *progress,
           GError **error)
{
  g_auto (SvlBuffer) content = { .wants_huge_pages = TRUE };
  SvlProgressPart part;

  return read_bytes (file, svl_progress_part (&part, progress, 0, READ_SHARE), &content, error) &&
         (read_content (file, &content, options, svl_progress_part (&part, progress, READ_SHARE, 1),
                        error) ||
          svl_prefix_place (error, file->path, 0));
}

static gboolean
read_folder (SvlSaveFile *file,
             const SvlOpenOptions *options,
             const SvlProgress *progress,
             GError **error)
{
  file->recipe = (SvlRecipe){ &svl_json_format, g_ptr_array_new () };
  file->warnings = g_ptr_array_new ();
  svl_file_stamp_read (file->path, &file->stamp);
  file->is_folder = TRUE;
  file->document = svl_folder_read (file->path, file->max_size, progress, NULL, error);
  return file->document != NULL;
}

static SvlDamage *
dup_binary_damage (const SvlSaveFile *file)
{
  const SvlDamage *damage = &file->binary->decoded.damage;

  return svl_damage_new (damage->kind, damage->offset,
                         damage->node < svl_document_get_node_limit (file->document) ? damage->node
                                                                                     : SVL_NO_NODE,
                         damage->cause);
}

/* Text that merely stops short has its real cause in the wrapper, if that is damaged too. */
static SvlDamage *
combine_damage (const SvlDocument *document, const SvlDamage *of_wrapper)
{
  const SvlDamage *of_text = svl_document_get_damage (document);
  const SvlDamage *cause =
    of_wrapper && (!of_text || of_text->kind == SVL_DAMAGE_TRUNCATED) ? of_wrapper : of_text;

  if (!cause)
    return NULL;
  return svl_damage_new (cause->kind,
                         of_text ? of_text->offset : svl_document_get_stored_size (document),
                         of_text ? of_text->node : SVL_NO_NODE, cause->cause);
}

static void
finish (SvlSaveFile *file)
{
  const GPtrArray *wrappers = file->recipe.wrappers;

  if (file->binary && file->binary->decoded.is_damaged)
    file->damage = dup_binary_damage (file);
  else
    file->damage = combine_damage (file->document, svl_wrappers_get_damage (wrappers));
  file->read_stamp = file->stamp;
  g_ptr_array_add (file->warnings, NULL);

  file->wrapper_names = g_ptr_array_new ();
  for (guint i = 0; i < wrappers->len; i++)
    g_ptr_array_add (file->wrapper_names, (gpointer) ((SvlWrapper *) wrappers->pdata[i])->name);
  g_ptr_array_add (file->wrapper_names, NULL);
}

SvlSaveFile *
svl_save_file_open (const char *path,
                    const SvlOpenOptions *options,
                    const SvlProgress *progress,
                    GError **error)
{
  g_autoptr (SvlSaveFile) file = svl_save_file_new (path);
  gboolean is_folder = g_file_test (path, G_FILE_TEST_IS_DIR);

  file->max_size = svl_open_options_get_max_size (options);
  file->is_format_chosen = options && options->format;
  file->secret = svl_secret_ref (options ? options->secret : NULL);
  if (!(is_folder ? read_folder : read_file) (file, options, progress, error))
    return NULL;

  file->document->origin->lets_patterns_in =
    (options && options->lets_patterns_in) ||
    (file->recipe.format->flags & SVL_FORMAT_LETS_PATTERNS_IN);
  finish (file);
  if (options && options->member && !svl_save_file_get_member (file)) {
    svl_fail (error, SVL_ERROR_NOT_FOUND, _ ("It is not an archive, so it has no member “%s”"),
              options->member);
    svl_prefix_place (error, path, 0);
    return NULL;
  }
  return svl_progress_update (progress, 1, error) ? g_steal_pointer (&file) : NULL;
}

SvlSaveFile *
svl_save_file_open_like (const char *path,
                         const SvlSaveFile *model,
                         const SvlProgress *progress,
                         GError **error)
{
  SvlOpenOptions options = svl_save_file_get_open_options (model);

  options.member = NULL;
  return svl_save_file_open (path, &options, progress, error);
}
