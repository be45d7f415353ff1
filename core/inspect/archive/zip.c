#include "inspect/archive/zip.h"

#include <glib/gi18n-lib.h>

#include "base/bytes.h"
#include "base/error.h"
#include "base/file.h"
#include "base/limits.h"
#include "inspect/archive/zip-reader.h"
#include "inspect/archive/zip-splice.h"
#include "inspect/formats/tools-catalogue.h"
#include "inspect/opening/head.h"
#include "inspect/wrappers/inflate.h"

#define HEAD_LENGTH 4096
#define MOST_INNER_WRAPPERS 4
#define MOST_NAMES_LISTED 12
#define METHOD_DEFLATE 8

typedef struct {
  SvlWrapper parent;
  SvlBuffer original; /* Copied a step at a time. */
  SvlZipDirectory directory;
  guint index;          /* Of the member, since names may repeat. */
  SvlZipReader *reader; /* While the member is being unwrapped. */
} Zip;

static SvlMatch
probe (SvlText input, const SvlSecret *secret)
{
  return svl_text_has_prefix (input, SVL_ZIP_LOCAL_TAG) ? SVL_MATCH_CERTAIN : SVL_MATCH_NO;
}

/* About how large the save in @member is once unwrapped, or 0 if it holds none. */
static double
measure_save (const SvlZipDirectory *directory, const SvlZipMember *member)
{
  g_autoptr (SvlZipReader) reader = member->flags & SVL_ZIP_IS_ENCRYPTED
                                      ? NULL
                                      : svl_zip_reader_new (directory->archive, member, NULL);
  g_auto (SvlBuffer) head = { 0 };
  double size = (double) member->size;
  gboolean more = reader != NULL;

  for (SvlText piece; more && head.length < HEAD_LENGTH;) {
    more = svl_zip_reader_read (reader, &piece) && piece.length > 0;
    more &= svl_buffer_append (&head, piece, NULL);
  }

  /* A member that was cut before its trailer does not say how large it is. */
  if (size == 0 && head.length > 0)
    size = (double) head.length * (double) (member->end - member->data) /
           (double) MAX (svl_zip_reader_get_position (reader), 1);

  for (guint depth = 0; size > 0 && depth <= MOST_INNER_WRAPPERS; depth++) {
    if (svl_catalogue_find_format (&svl_catalogue, svl_buffer_get_text (&head)))
      return size;
    size *= svl_head_unwrap (&head, HEAD_LENGTH);
  }
  return 0;
}

/* For a person. A name that is not UTF-8 is in code page 437, by the zip format's rule. */
static char *
dup_name (const SvlZipMember *member)
{
  SvlText name = member->name;
  char *converted =
    g_utf8_validate_len (name.data, name.length, NULL)
      ? NULL
      : g_convert (name.data, (gssize) name.length, "UTF-8", "CP437", NULL, NULL, NULL);

  return converted ? converted : g_utf8_make_valid (name.data, (gssize) name.length);
}

static char *
dup_loose_name (const char *name)
{
  g_autofree char *valid = g_utf8_make_valid (name, -1);

  return g_strdelimit (g_utf8_normalize (valid, -1, G_NORMALIZE_NFC), "\\", '/');
}

/* 2 for the very name, 1 for one that differs only in its slashes or how accents are composed. */
static double
match_name (const SvlZipMember *member, const char *wanted)
{
  g_autofree char *name = dup_name (member);
  g_autofree char *loose = dup_loose_name (name);
  g_autofree char *loose_wanted = dup_loose_name (wanted);

  if (member->flags & SVL_ZIP_IS_ENCRYPTED)
    return 0;
  if (svl_text_is (member->name, wanted) || g_str_equal (name, wanted))
    return 2;
  return g_str_equal (loose, loose_wanted);
}

static gboolean
fail_no_member (const Zip *self, GError **error)
{
  g_autoptr (GString) list = g_string_new (NULL);

  for (guint i = 0; i < self->directory.members->len; i++) {
    const SvlZipMember *member = svl_zip_get_member (&self->directory, i);
    g_autofree char *name = dup_name (member);

    if (member->flags & SVL_ZIP_IS_ENCRYPTED)
      return svl_fail (error, SVL_ERROR_UNKNOWN_FORMAT,
                       _ ("The zip archive is encrypted, and only the game has the password"));
    if (i <= MOST_NAMES_LISTED)
      g_string_append_printf (list, "%s%s", i > 0 ? ", " : "", i < MOST_NAMES_LISTED ? name : "…");
  }

  if (list->len == 0)
    return svl_fail (error, SVL_ERROR_MALFORMED,
                     _ ("It starts like a zip archive, but no member can be read"));
  if (self->parent.wanted_member)
    return svl_fail (error, SVL_ERROR_NOT_FOUND,
                     _ ("The zip archive has no member “%s”. It has: %s"),
                     self->parent.wanted_member, list->str);
  return svl_fail (error, SVL_ERROR_UNKNOWN_FORMAT,
                   _ ("No member of the zip archive holds a save. It has: %s"), list->str);
}

static gboolean
choose_member (Zip *self, GError **error)
{
  const char *wanted = self->parent.wanted_member;
  double best = 0;

  for (guint i = 0; i < self->directory.members->len; i++) {
    const SvlZipMember *member = svl_zip_get_member (&self->directory, i);
    double merit = wanted ? match_name (member, wanted) : measure_save (&self->directory, member);

    if (merit > best) {
      best = merit;
      self->index = i;
    }
  }
  return best > 0 || fail_no_member (self, error);
}

static SvlStep
begin (Zip *self, SvlBuffer *output, GError **error)
{
  const SvlZipMember *member;

  self->parent.name = "zip";
  svl_zip_directory_init (&self->directory, svl_buffer_get_text (&self->original));
  if (!choose_member (self, error))
    return SVL_STEP_FAILED;

  member = svl_zip_get_member (&self->directory, self->index);
  self->parent.member = dup_name (member);
  if (member->size > self->parent.max_size) {
    svl_fail_too_large (error, self->parent.max_size);
    return SVL_STEP_FAILED;
  }

  svl_buffer_reserve (output, member->size + SVL_STEP_BYTES, NULL);
  if (self->directory.end && member->method == METHOD_DEFLATE &&
      svl_inflate_at_once (
        svl_bytes_slice (self->directory.archive, member->data, member->packed_size), member->size,
        member->crc, output)) {
    self->parent.position = member->packed_size;
    return SVL_STEP_DONE;
  }

  self->reader = svl_zip_reader_new (self->directory.archive, member, error);
  return self->reader ? SVL_STEP_MORE : SVL_STEP_FAILED;
}

static SvlStep
end_without_directory (Zip *self, const SvlBuffer *output)
{
  const SvlZipMember *last =
    svl_zip_get_member (&self->directory, self->directory.members->len - 1);
  SvlText rest = { self->original.data + last->end, self->original.length - last->end };
  g_autofree char *name = dup_name (last);
  g_autofree char *cause = NULL;

  if (last->is_torn)
    cause = g_strdup_printf (
      _ ("The zip archive stops before its end, in “%s”. Any members after that are lost."), name);
  else if (svl_text_has_prefix (rest, SVL_ZIP_ENTRY_TAG))
    cause = g_strdup (
      _ ("The zip archive stops before its end, in its directory. Every member is there."));
  else
    cause = g_strdup_printf (
      _ ("The zip archive stops before its end, after “%s”. Any later members are lost."), name);
  return svl_wrapper_end_damaged (&self->parent, SVL_DAMAGE_TRUNCATED, output, cause);
}

static SvlStep
unwrap (SvlWrapper *wrapper, SvlText input, SvlBuffer *output, GError **error)
{
  Zip *self = (Zip *) wrapper;
  gboolean is_sound;
  SvlText piece;

  if (self->original.length < input.length) {
    gsize left = input.length - self->original.length;

    piece = (SvlText){ input.data + self->original.length, MIN (left, 8 * SVL_STEP_BYTES) };
    return svl_buffer_reserve (&self->original, left, error) &&
               svl_buffer_append (&self->original, piece, error)
             ? SVL_STEP_MORE
             : SVL_STEP_FAILED;
  }
  if (!self->reader)
    return begin (self, output, error);

  is_sound = svl_zip_reader_read (self->reader, &piece);
  wrapper->position = svl_zip_reader_get_position (self->reader);
  if (!svl_buffer_append (output, piece, error))
    return SVL_STEP_FAILED;
  if (is_sound && piece.length > 0)
    return SVL_STEP_MORE;

  g_clear_pointer (&self->reader, svl_zip_reader_free);
  if (!is_sound &&
      (self->directory.end || !svl_zip_get_member (&self->directory, self->index)->is_torn))
    return svl_wrapper_end_damaged (wrapper, SVL_DAMAGE_MALFORMED, output,
                                    _ ("The compressed data is corrupt."));
  return self->directory.end ? SVL_STEP_DONE : end_without_directory (self, output);
}

static gboolean
wrap (const SvlWrapper *wrapper, SvlText content, SvlBuffer *output, GError **error)
{
  const Zip *self = (const Zip *) wrapper;

  return svl_zip_splice (&self->directory, self->index, content, output, error);
}

char *
svl_zip_dup_signature_name (const SvlWrapper *zip)
{
  const Zip *self = (const Zip *) zip;

  for (guint i = 0; i < self->directory.members->len; i++) {
    const SvlZipMember *member = svl_zip_get_member (&self->directory, i);
    g_autofree char *name = dup_name (member);

    if (i != self->index && member->size > 0 &&
        g_regex_match_simple ("signature|checksum|(^|[./])(sig|hash|crc|md5|sha\\d+)(\\.txt)?$",
                              name, G_REGEX_CASELESS, 0))
      return g_steal_pointer (&name);
  }
  return NULL;
}

static void
finalize (SvlWrapper *wrapper)
{
  Zip *self = (Zip *) wrapper;

  g_clear_pointer (&self->reader, svl_zip_reader_free);
  svl_zip_directory_clear (&self->directory);
  svl_buffer_clear (&self->original);
}

const SvlWrapperType svl_zip_wrapper = {
  .instance_size = sizeof (Zip),
  .probe = probe,
  .unwrap = unwrap,
  .wrap = wrap,
  .finalize = finalize,
};

GStrv
svl_zip_list_saves (const char *path, GError **error)
{
  g_autoptr (GBytes) content = svl_file_read (path, SVL_DEFAULT_MAX_SIZE, error);
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  g_auto (SvlZipDirectory) directory = { 0 };

  if (!content)
    return NULL;

  svl_zip_directory_init (&directory, svl_text_of_bytes (content));
  for (guint i = 0; i < directory.members->len; i++) {
    g_autofree char *name = dup_name (svl_zip_get_member (&directory, i));

    if (measure_save (&directory, svl_zip_get_member (&directory, i)) > 0)
      g_strv_builder_add (names, name);
  }
  return g_strv_builder_end (names);
}
