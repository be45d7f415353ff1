#include "storage/save-file.h"

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "base/safe-write.h"
#include "document/stored-size.h"
#include "document/tree.h"
#include "formats/parser.h"
#include "storage/backups.h"
#include "storage/damage.h"
#include "storage/folder.h"
#include "storage/identify.h"

/* Roughly how much of the time goes by before parsing starts. */
#define UNWRAP_SHARE 0.4

struct _SvlSaveFile {
  char *path;
  SvlDocument *document;
  SvlBinarySave *binary;
  gboolean is_folder;
  GPtrArray *wrappers;
  GPtrArray *wrapper_names;
  GPtrArray *warnings;
  SvlDamage *damage;
  SvlFileStamp read_stamp;

  GMutex lock;        /* Over what follows. */
  SvlFileStamp stamp; /* As last read or written here. */
};

static SvlSaveFile *
save_file_new (const char *path)
{
  SvlSaveFile *file = g_atomic_rc_box_new0 (SvlSaveFile);

  file->path = g_strdup (path);
  g_mutex_init (&file->lock);
  return file;
}

static gboolean
unwrap (const char *path,
        const SvlOpenOptions *options,
        const SvlProgress *progress,
        SvlUnwrapped *unwrapped,
        GError **error)
{
  g_autoptr (SvlUnwrapper) unwrapper = svl_unwrapper_new (path, options);
  SvlStep step;

  while ((step = svl_unwrapper_step (unwrapper, error)) == SVL_STEP_MORE)
    if (!svl_progress_update (progress, svl_unwrapper_get_fraction (unwrapper), error))
      return FALSE;

  if (step == SVL_STEP_DONE)
    svl_unwrapper_finish (unwrapper, unwrapped);
  return step == SVL_STEP_DONE;
}

static SvlDocument *
parse (SvlUnwrapped *unwrapped, const SvlProgress *progress, GError **error)
{
  g_autoptr (SvlParser) parser = NULL;
  SvlStep step;

  if (!svl_looks_parsable (svl_buffer_get_text (&unwrapped->content))) {
    svl_fail_unknown_content (unwrapped, error);
    return NULL;
  }

  if (!(parser = svl_parser_new (&unwrapped->content, unwrapped->charset, error)))
    return NULL;

  while ((step = svl_parser_step (parser, error)) == SVL_STEP_MORE)
    if (!svl_progress_update (progress, svl_parser_get_fraction (parser), error))
      return NULL;
  return step == SVL_STEP_DONE ? svl_parser_finish (parser, unwrapped->warnings) : NULL;
}

static gboolean
parse_binary (SvlSaveFile *file,
              SvlUnwrapped *unwrapped,
              guint64 max_size,
              const SvlProgress *progress,
              GError **error)
{
  g_autofree guint32 *own_bytes = NULL;
  SvlProgressPart part;

  file->binary = svl_binary_save_decode (&unwrapped->content, SVL_LAYOUT_INDENTED, max_size,
                                         svl_progress_part (&part, progress, 0, 0.5), error);
  if (!file->binary)
    return FALSE;

  unwrapped->content = file->binary->decoded.text;
  file->binary->decoded.text = (SvlBuffer){ 0 };
  file->document = parse (unwrapped, svl_progress_part (&part, progress, 0.5, 1), error);
  if (!file->document)
    return FALSE;
  if (svl_document_get_damage (file->document))
    return svl_fail (error, SVL_ERROR_MALFORMED, _("It holds names that XML does not allow"));

  own_bytes = svl_binary_save_dup_own_bytes (file->binary, file->document);
  svl_document_set_stored_bytes (file->document, own_bytes);
  return TRUE;
}

static gboolean
read_file (SvlSaveFile *file,
           const SvlOpenOptions *options,
           const SvlProgress *progress,
           SvlUnwrapped *unwrapped,
           GError **error)
{
  SvlProgressPart part;
  gboolean parsed;

  if (!unwrap (file->path, options, svl_progress_part (&part, progress, 0, UNWRAP_SHARE), unwrapped,
               error))
    return FALSE;

  progress = svl_progress_part (&part, progress, UNWRAP_SHARE, 1);
  if (svl_looks_binary (svl_buffer_get_text (&unwrapped->content)))
    parsed =
      parse_binary (file, unwrapped, svl_open_options_get_max_size (options), progress, error);
  else
    parsed = (file->document = parse (unwrapped, progress, error)) != NULL;
  return parsed || svl_prefix_place (error, file->path, 0);
}

static gboolean
read_folder (SvlSaveFile *file,
             const SvlOpenOptions *options,
             const SvlProgress *progress,
             SvlUnwrapped *unwrapped,
             GError **error)
{
  unwrapped->wrappers = g_ptr_array_new ();
  unwrapped->warnings = g_ptr_array_new ();
  svl_file_stamp_read (file->path, &unwrapped->stamp);
  file->is_folder = TRUE;
  file->document =
    svl_folder_read (file->path, svl_open_options_get_max_size (options), progress, NULL, error);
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
take_unwrapped (SvlSaveFile *file, SvlUnwrapped *unwrapped)
{
  if (file->binary && file->binary->decoded.is_damaged)
    file->damage = dup_binary_damage (file);
  else
    file->damage = combine_damage (file->document, svl_unwrapped_get_damage (unwrapped));
  file->stamp = file->read_stamp = unwrapped->stamp;
  file->wrappers = g_steal_pointer (&unwrapped->wrappers);
  file->warnings = g_steal_pointer (&unwrapped->warnings);
  g_ptr_array_add (file->warnings, NULL);

  file->wrapper_names = g_ptr_array_new ();
  for (guint i = 0; i < file->wrappers->len; i++)
    g_ptr_array_add (file->wrapper_names,
                     (gpointer) ((SvlWrapper *) g_ptr_array_index (file->wrappers, i))->name);
  g_ptr_array_add (file->wrapper_names, NULL);
}

SvlSaveFile *
svl_save_file_open (const char *path,
                    const SvlOpenOptions *options,
                    const SvlProgress *progress,
                    GError **error)
{
  g_autoptr (SvlSaveFile) file = save_file_new (path);
  g_auto (SvlUnwrapped) unwrapped = { 0 };
  gboolean is_folder = g_file_test (path, G_FILE_TEST_IS_DIR);

  if (!(is_folder ? read_folder : read_file) (file, options, progress, &unwrapped, error))
    return NULL;

  take_unwrapped (file, &unwrapped);
  if (options && options->member && !svl_save_file_get_member (file)) {
    svl_fail (error, SVL_ERROR_NOT_FOUND,
              _("It is not an archive, so it has no member “%s”"), options->member);
    svl_prefix_place (error, path, 0);
    return NULL;
  }
  return svl_progress_update (progress, 1, error) ? g_steal_pointer (&file) : NULL;
}

SvlSaveFile *
svl_save_file_new_moved (SvlSaveFile *file, const char *path)
{
  SvlSaveFile *moved = save_file_new (path);

  moved->document = svl_document_ref (file->document);
  moved->binary = file->binary ? svl_binary_save_ref (file->binary) : NULL;
  moved->wrappers = g_ptr_array_ref (file->wrappers);
  moved->wrapper_names = g_ptr_array_ref (file->wrapper_names);
  moved->warnings = g_ptr_array_ref (file->warnings);
  moved->damage = file->damage ? svl_damage_new (file->damage->kind, file->damage->offset,
                                                 file->damage->node, file->damage->cause)
                               : NULL;
  svl_file_stamp_read (path, &moved->stamp);
  return moved;
}

SvlSaveFile *
svl_save_file_ref (SvlSaveFile *file)
{
  return g_atomic_rc_box_acquire (file);
}

static void
clear_save_file (gpointer data)
{
  SvlSaveFile *file = data;

  g_free (file->path);
  g_clear_pointer (&file->document, svl_document_unref);
  g_clear_pointer (&file->binary, svl_binary_save_unref);
  g_clear_pointer (&file->wrappers, g_ptr_array_unref);
  g_clear_pointer (&file->wrapper_names, g_ptr_array_unref);
  g_clear_pointer (&file->warnings, g_ptr_array_unref);
  g_clear_pointer (&file->damage, svl_damage_free);
  g_mutex_clear (&file->lock);
}

void
svl_save_file_unref (SvlSaveFile *file)
{
  g_atomic_rc_box_release_full (file, clear_save_file);
}

const char *
svl_save_file_get_path (const SvlSaveFile *file)
{
  return file->path;
}

SvlDocument *
svl_save_file_get_document (const SvlSaveFile *file)
{
  return file->document;
}

const char *
svl_save_file_get_format (const SvlSaveFile *file)
{
  if (file->binary)
    return "binary";
  return svl_document_get_syntax (file->document) == SVL_SYNTAX_XML ? "xml" : "json";
}

const SvlBinarySave *
svl_save_file_get_binary (const SvlSaveFile *file)
{
  return file->binary;
}

gboolean
svl_save_file_is_folder (const SvlSaveFile *file)
{
  return file->is_folder;
}

const char *const *
svl_save_file_get_wrappers (const SvlSaveFile *file)
{
  return (const char *const *) file->wrapper_names->pdata;
}

const char *
svl_save_file_get_member (const SvlSaveFile *file)
{
  for (guint i = 0; i < file->wrappers->len; i++) {
    const SvlWrapper *wrapper = g_ptr_array_index (file->wrappers, i);

    if (wrapper->member)
      return wrapper->member;
  }
  return NULL;
}

static char *
describe_format (const SvlSaveFile *file)
{
  if (file->is_folder)
    return g_strdup (_("Folder of JSON files"));
  if (file->binary)
    return g_strdup (file->binary->is_compressed ? _("Compressed binary") : _("Binary"));
  return g_ascii_strup (svl_save_file_get_format (file), -1);
}

char *
svl_save_file_dup_description (const SvlSaveFile *file)
{
  char *description = describe_format (file);

  for (guint i = file->wrappers->len; i > 0; i--) {
    g_autofree char *inner = description;

    /* Translators: a format and its wrapper, such as "XML in gzip". */
    description = g_strdup_printf (_("%s in %s"), inner, svl_save_file_get_wrappers (file)[i - 1]);
  }
  return description;
}

const char *const *
svl_save_file_get_warnings (const SvlSaveFile *file)
{
  return (const char *const *) file->warnings->pdata;
}

const SvlDamage *
svl_save_file_get_damage (const SvlSaveFile *file)
{
  return file->damage;
}

char *
svl_save_file_dup_damage_message (const SvlSaveFile *file)
{
  g_autofree char *message = NULL;
  g_autofree char *losses = NULL;

  if (!file->damage)
    return NULL;

  message = svl_damage_dup_message (file->damage, file->document);
  losses = file->binary ? svl_binary_save_describe_losses (file->binary, file->document) : NULL;
  return g_strjoin (" ", message, losses, NULL);
}

gboolean
svl_save_file_check_editable (const SvlSaveFile *file, GError **error)
{
  if (file->is_folder)
    svl_fail (error, SVL_ERROR_REFUSED,
              _("A folder opens read-only; edit one of its files, or a bake of it"));
  else if (file->damage)
    svl_fail (error, SVL_ERROR_REFUSED, _("A damaged save cannot be edited; repair it first"));
  else
    return TRUE;
  return svl_prefix_place (error, file->path, 0);
}

gboolean
svl_save_file_changed_on_disk (SvlSaveFile *file)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&file->lock);
  SvlFileStamp now;

  return !svl_file_stamp_read (file->path, &now) || !svl_file_stamp_equal (&now, &file->stamp);
}

static GBytes *
encode (const SvlSaveFile *file, const SvlDocument *document, GError **error)
{
  g_auto (SvlBuffer) content = { 0 };

  if (!file->binary)
    return svl_document_dup_text (document);
  if (!svl_binary_save_encode (file->binary, document, NULL, &content, error))
    return NULL;
  return svl_buffer_steal_bytes (&content);
}

static GBytes *
wrap (const SvlSaveFile *file, const SvlDocument *document, GError **error)
{
  g_autoptr (GBytes) content = encode (file, document, error);

  for (guint i = file->wrappers->len; content && i > 0; i--) {
    const SvlWrapper *wrapper = g_ptr_array_index (file->wrappers, i - 1);
    g_auto (SvlBuffer) wrapped = { 0 };

    if (!wrapper->type->wrap (wrapper, svl_text_of_bytes (content), &wrapped, error))
      return NULL;

    g_bytes_unref (content);
    content = svl_buffer_steal_bytes (&wrapped);
  }
  return g_steal_pointer (&content);
}

/* A compressor does not repeat another's bytes, so an unedited save is copied while it can be. */
static GBytes *
dup_stored_form (SvlSaveFile *file, const SvlDocument *document, GError **error)
{
  if (document == file->document && (file->binary ? !file->damage : file->wrappers->len > 0)) {
    g_autoptr (GBytes) original = svl_file_read (file->path, file->read_stamp.size, NULL);
    SvlFileStamp now;

    if (original && svl_file_stamp_read (file->path, &now) &&
        svl_file_stamp_equal (&now, &file->read_stamp))
      return g_steal_pointer (&original);
  }
  return wrap (file, document, error);
}

gboolean
svl_save_file_is_at (const SvlSaveFile *file, const char *path)
{
  g_autofree char *own = svl_resolve_path (file->path);
  g_autofree char *other = svl_resolve_path (path);

  return g_str_equal (own, other);
}

gboolean
svl_save_file_write (SvlSaveFile *file,
                     const SvlDocument *document,
                     const char *path,
                     SvlWriteFlags flags,
                     char **backup,
                     GError **error)
{
  gboolean in_place = !path || svl_save_file_is_at (file, path);
  g_autoptr (GBytes) content = NULL;

  path = path ? path : file->path;
  if (in_place && !svl_save_file_check_editable (file, error))
    return FALSE;
  if (!(content = dup_stored_form (file, document, error)))
    return svl_prefix_place (error, path, 0);

  if (in_place && !(flags & SVL_WRITE_OVERWRITE) && svl_save_file_changed_on_disk (file)) {
    svl_fail (error, SVL_ERROR_CHANGED_ON_DISK,
              _("It changed on disk after it was read, so it was not written"));
    return svl_prefix_place (error, path, 0);
  }

  if (!svl_write_file_with_backup (path, svl_text_of_bytes (content), backup, error))
    return FALSE;

  if (in_place) {
    g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&file->lock);

    svl_file_stamp_read (file->path, &file->stamp);
  }
  return TRUE;
}
