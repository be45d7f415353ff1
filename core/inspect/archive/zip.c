#include "inspect/archive/zip.h"

#include <archive.h>
#include <archive_entry.h>
#include <glib/gi18n-lib.h>
#include <locale.h>

#include "base/error.h"
#include "base/file.h"
#include "base/limits.h"
#include "base/text-file.h"
#include "formats/binary/binary.h"
#include "formats/parser.h"
#include "inspect/archive/zip-splice.h"

#define HEAD_LENGTH 4096
#define MOST_NAMES_LISTED 12

typedef struct archive Reader;
typedef struct archive Writer;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Reader, archive_read_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Writer, archive_write_free)

typedef struct {
  SvlWrapper parent;
  SvlBuffer copy; /* Becomes the original, a step at a time. */
  GBytes *original;
  Reader *reader; /* At the member, while it is being unwrapped. */
  guint index;    /* Of the member, since names may repeat. */
  gboolean lacks_directory;
} Zip;

/* libarchive converts names to the thread's locale, and loses them if that cannot hold them. */
typedef struct {
  locale_t utf8;
  locale_t previous;
} Utf8Locale;

static Utf8Locale
utf8_locale_enter (void)
{
  locale_t utf8 = newlocale (LC_CTYPE_MASK, "C.UTF-8", (locale_t) 0);

  return (Utf8Locale){ utf8, utf8 ? uselocale (utf8) : (locale_t) 0 };
}

static void
utf8_locale_leave (Utf8Locale *locale)
{
  if (locale->utf8) {
    uselocale (locale->previous);
    freelocale (locale->utf8);
  }
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Utf8Locale, utf8_locale_leave)

static gboolean
detect (SvlText input)
{
  return svl_text_has_prefix (input, "PK\x03\x04");
}

static gboolean
fail_archive (struct archive *archive, GError **error)
{
  const char *reason = archive_error_string (archive);
  g_autofree char *valid = g_utf8_make_valid (reason ? reason : "", -1);

  return svl_fail (error, SVL_ERROR_MALFORMED, _ ("The zip archive cannot be processed: %s"),
                   valid);
}

/* A zip that was cut has lost its directory, but can still be read from the front. */
static Reader *
open_reader (const Zip *self)
{
  g_autoptr (Reader) reader = archive_read_new ();
  SvlText data = svl_text_of_bytes (self->original);

  if (self->lacks_directory)
    archive_read_support_format_zip_streamable (reader);
  else
    archive_read_support_format_zip_seekable (reader);
  return archive_read_open_memory (reader, data.data, data.length) == ARCHIVE_OK
           ? g_steal_pointer (&reader)
           : NULL;
}

static struct archive_entry *
next_entry (Reader *reader)
{
  struct archive_entry *entry;
  int status = reader ? archive_read_next_header (reader, &entry) : ARCHIVE_FATAL;

  return status == ARCHIVE_OK || status == ARCHIVE_WARN ? entry : NULL;
}

static char *
dup_name (struct archive_entry *entry)
{
  const char *name = archive_entry_pathname (entry);

  return g_utf8_make_valid (name ? name : "", -1);
}

/* The size of the current member if it holds a save, or else 0. */
static guint64
measure_if_save (Zip *self, Reader *reader, struct archive_entry *entry)
{
  char head[HEAD_LENGTH];
  la_ssize_t length = archive_read_data (reader, head, sizeof head);
  SvlText text = { head, (gsize) MAX (length, 0) };
  guint64 size = text.length;

  if (!svl_looks_parsable (text) && !svl_looks_binary (text) && !svl_detect_utf16 (text))
    return 0;
  if (archive_entry_size (entry) > 0)
    return (guint64) archive_entry_size (entry);

  while (size <= self->parent.max_size &&
         (length = archive_read_data (reader, head, sizeof head)) > 0)
    size += (guint64) length;
  return size;
}

static gboolean
fail_no_member (const Zip *self, GPtrArray *names, gboolean encrypted, GError **error)
{
  g_autofree char *list = NULL;

  if (names->len > MOST_NAMES_LISTED) {
    g_ptr_array_set_size (names, MOST_NAMES_LISTED);
    g_ptr_array_add (names, g_strdup ("…"));
  }
  g_ptr_array_add (names, NULL);
  list = g_strjoinv (", ", (char **) names->pdata);

  if (encrypted)
    return svl_fail (error, SVL_ERROR_UNKNOWN_FORMAT,
                     _ ("The zip archive is encrypted, and only the game has the password"));
  if (!*list)
    return svl_fail (error, SVL_ERROR_MALFORMED,
                     _ ("It starts like a zip archive, but no member can be read"));
  if (self->parent.wanted_member)
    return svl_fail (error, SVL_ERROR_NOT_FOUND,
                     _ ("The zip archive has no member “%s”. It has: %s"),
                     self->parent.wanted_member, list);
  return svl_fail (error, SVL_ERROR_UNKNOWN_FORMAT,
                   _ ("No member of the zip archive holds XML or JSON. It has: %s"), list);
}

static gboolean
choose_member (Zip *self, Reader *reader, GError **error)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  const char *wanted = self->parent.wanted_member;
  gboolean encrypted = FALSE;
  guint64 largest = 0;

  for (struct archive_entry *entry; (entry = next_entry (reader));) {
    char *name = dup_name (entry);
    guint64 size = wanted ? (guint64) g_str_equal (name, wanted)
                          : measure_if_save (self, reader, entry);

    encrypted |= archive_entry_is_encrypted (entry);
    if (size > largest && !archive_entry_is_encrypted (entry)) {
      largest = size;
      self->index = names->len;
    }
    g_ptr_array_add (names, name);
  }

  if (largest == 0)
    return fail_no_member (self, names, encrypted, error);

  self->parent.member = g_strdup (g_ptr_array_index (names, self->index));
  return TRUE;
}

static gboolean
begin (Zip *self, SvlBuffer *output, GError **error)
{
  G_GNUC_UNUSED g_auto (Utf8Locale) locale = utf8_locale_enter ();
  g_autoptr (Reader) survey = NULL;
  struct archive_entry *entry = NULL;

  self->parent.name = "zip";
  self->original = svl_buffer_steal_bytes (&self->copy);
  if (!(survey = open_reader (self))) {
    self->lacks_directory = TRUE;
    survey = open_reader (self);
  }
  if (!choose_member (self, survey, error))
    return FALSE;

  self->reader = open_reader (self);
  for (guint i = 0; i <= self->index; i++)
    if (!(entry = next_entry (self->reader)))
      return fail_archive (self->reader, error);

  if ((guint64) archive_entry_size (entry) > self->parent.max_size)
    return svl_fail_too_large (error, self->parent.max_size);
  svl_buffer_reserve (output, (gsize) archive_entry_size (entry) + SVL_STEP_BYTES, NULL);
  return TRUE;
}

static SvlStep
unwrap (SvlWrapper *wrapper, SvlText input, SvlBuffer *output, GError **error)
{
  Zip *self = (Zip *) wrapper;
  la_ssize_t length;

  if (!self->original && self->copy.length < input.length) {
    gsize left = input.length - self->copy.length;
    SvlText piece = { input.data + self->copy.length, MIN (left, 8 * SVL_STEP_BYTES) };

    return svl_buffer_reserve (&self->copy, left, error) &&
               svl_buffer_append (&self->copy, piece, error)
             ? SVL_STEP_MORE
             : SVL_STEP_FAILED;
  }

  if ((!self->original && !begin (self, output, error)) ||
      !svl_buffer_reserve (output, SVL_STEP_BYTES, error))
    return SVL_STEP_FAILED;

  length = archive_read_data (self->reader, output->data + output->length, SVL_STEP_BYTES);
  wrapper->position = (gsize) MAX (archive_filter_bytes (self->reader, -1), 0);
  if (length > 0) {
    output->length += (gsize) length;
    return SVL_STEP_MORE;
  }

  g_clear_pointer (&self->reader, archive_read_free);
  if (self->lacks_directory)
    return svl_wrapper_end_damaged (wrapper, SVL_DAMAGE_TRUNCATED, output,
                                    _ ("The zip archive stops before its end."));
  if (length < 0)
    return svl_wrapper_end_damaged (wrapper, SVL_DAMAGE_MALFORMED, output,
                                    _ ("The compressed data is corrupt."));
  return SVL_STEP_DONE;
}

static la_ssize_t
on_write (Writer *writer, void *output, const void *data, size_t length)
{
  return svl_buffer_append (output, (SvlText){ data, length }, NULL) ? (la_ssize_t) length : -1;
}

static gboolean
read_member (Reader *reader, guint64 max_size, SvlBuffer *content, GError **error)
{
  la_ssize_t length;

  do {
    if (content->length > max_size)
      return svl_fail_too_large (error, max_size);
    if (!svl_buffer_reserve (content, SVL_STEP_BYTES, error))
      return FALSE;

    length = archive_read_data (reader, content->data + content->length, SVL_STEP_BYTES);
    content->length += (gsize) MAX (length, 0);
  } while (length > 0);
  return length == 0 || fail_archive (reader, error);
}

static gboolean
write_member (Writer *writer,
              struct archive_entry *entry,
              gboolean deflated,
              SvlText content,
              GError **error)
{
  if (deflated)
    archive_write_zip_set_compression_deflate (writer);
  else
    archive_write_zip_set_compression_store (writer);

  archive_entry_set_size (entry, (la_int64_t) content.length);
  if (archive_write_header (writer, entry) < ARCHIVE_WARN)
    return fail_archive (writer, error);

  while (content.length > 0) {
    la_ssize_t written = archive_write_data (writer, content.data, MIN (content.length, G_MAXINT));

    if (written <= 0)
      return fail_archive (writer, error);
    content = (SvlText){ content.data + written, content.length - (gsize) written };
  }
  return archive_write_finish_entry (writer) >= ARCHIVE_WARN || fail_archive (writer, error);
}

static gboolean
rewrite (const Zip *self, SvlText content, SvlBuffer *output, GError **error)
{
  G_GNUC_UNUSED g_auto (Utf8Locale) locale = utf8_locale_enter ();
  g_autoptr (Reader) reader = open_reader (self);
  g_autoptr (Writer) writer = archive_write_new ();
  struct archive_entry *entry;
  int status = ARCHIVE_OK;

  archive_write_set_format_zip (writer);
  archive_write_set_bytes_in_last_block (writer, 1);
  if (archive_write_open (writer, output, NULL, on_write, NULL) != ARCHIVE_OK)
    return fail_archive (writer, error);

  for (guint i = 0;
       (status = archive_read_next_header (reader, &entry)) == ARCHIVE_OK || status == ARCHIVE_WARN;
       i++) {
    gboolean deflated = !strstr (archive_format_name (reader), "uncompressed");
    g_auto (SvlBuffer) other = { 0 };

    /* What the cut took cannot be kept, and the damage has been reported. */
    if (i != self->index && !read_member (reader, self->parent.max_size, &other,
                                          self->lacks_directory ? NULL : error)) {
      if (self->lacks_directory)
        break;
      return FALSE;
    }
    if (!write_member (writer, entry, deflated,
                       i == self->index ? content : svl_buffer_get_text (&other), error))
      return FALSE;
  }

  if (status != ARCHIVE_EOF && !self->lacks_directory)
    return fail_archive (reader, error);
  return archive_write_close (writer) == ARCHIVE_OK || fail_archive (writer, error);
}

static gboolean
wrap (const SvlWrapper *wrapper, SvlText content, SvlBuffer *output, GError **error)
{
  const Zip *self = (const Zip *) wrapper;

  return svl_zip_splice (svl_text_of_bytes (self->original), wrapper->member, content, output) ||
         rewrite (self, content, output, error);
}

static void
finalize (SvlWrapper *wrapper)
{
  Zip *self = (Zip *) wrapper;

  g_clear_pointer (&self->reader, archive_read_free);
  svl_buffer_clear (&self->copy);
  g_clear_pointer (&self->original, g_bytes_unref);
}

const SvlWrapperType svl_zip_wrapper = { sizeof (Zip), detect, unwrap, wrap, finalize };

GStrv
svl_zip_list_saves (const char *path, GError **error)
{
  G_GNUC_UNUSED g_auto (Utf8Locale) locale = utf8_locale_enter ();
  g_autoptr (GBytes) content = svl_file_read (path, SVL_DEFAULT_MAX_SIZE, error);
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  g_autoptr (Reader) reader = NULL;
  Zip zip = { .original = content };

  if (!content)
    return NULL;

  reader = open_reader (&zip);
  for (struct archive_entry *entry; (entry = next_entry (reader));) {
    g_autofree char *name = dup_name (entry);

    if (measure_if_save (&zip, reader, entry) > 0)
      g_strv_builder_add (names, name);
  }
  return g_strv_builder_end (names);
}
