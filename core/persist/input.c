/* The input for a file: it unwraps the file, and hands the content to the input for its format. */

#include "persist/input.h"

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "base/limits.h"
#include "base/units.h"
#include "formats/catalogue.h"
#include "persist/binary-input.h"
#include "persist/folder-input.h"
#include "persist/slots.h"
#include "persist/text-input.h"

/* Estimates by the size of the content, for as long as its format is unknown. */
#define READ_MS_PER_BYTE 0.45e-6
#define UNPACK_MS_PER_BYTE 2.2e-6
#define CONTENT_MS_PER_BYTE 1.5e-6
#define WALK_MS_PER_BYTE 2.2e-6

typedef struct {
  SvlInput input;
  char *path;
  guint64 max_size;
  const SvlStorage *storage; /* Until all of it has been read into `stored`. */
  SvlBuffer stored;
  SvlUnwrapper *unwrapper;
  SvlInput *content;
  gboolean is_folder;
  double unwrap_ms;
} FileInput;

static SvlInput *
open_content (const FileInput *self, SvlUnwrapped *unwrapped, GError **error)
{
  const SvlDamage *damage = svl_wrappers_get_damage (unwrapped->wrappers);
  g_autofree char *offset = damage ? svl_format_count (damage->offset) : NULL;

  if (damage)
    svl_fail (error, SVL_ERROR_MALFORMED, _ ("The save cannot be unpacked beyond byte %s"), offset);
  else if (unwrapped->format == &svl_own_binary_format)
    return svl_binary_input_new (&unwrapped->content, self->max_size, error);
  else if (unwrapped->format)
    return svl_text_input_new (unwrapped, error);
  else
    svl_fail_unknown_content (unwrapped, error);
  return NULL;
}

static void
estimate (FileInput *self, guint64 size, gboolean is_wrapped)
{
  self->unwrap_ms = (double) size * (is_wrapped ? UNPACK_MS_PER_BYTE : READ_MS_PER_BYTE);
  self->input.cost_ms = self->unwrap_ms + (double) size * CONTENT_MS_PER_BYTE;
  self->input.walk_ms = (double) size * WALK_MS_PER_BYTE;
}

static void
follow_content (FileInput *self)
{
  SvlInput *input = &self->input;

  input->phase = self->content->phase;
  input->cost_ms = self->unwrap_ms + self->content->cost_ms;
  input->walk_ms = self->content->walk_ms;
  input->fraction = (self->unwrap_ms + self->content->cost_ms * self->content->fraction) /
                    input->cost_ms;
  input->root = self->content->root;
}

static SvlStep
unwrap (FileInput *self, GError **error)
{
  g_auto (SvlUnwrapped) unwrapped = { 0 };
  SvlStep result = svl_unwrapper_step (self->unwrapper, error);
  gboolean is_wrapped = svl_unwrapper_is_wrapped (self->unwrapper);

  estimate (self, svl_unwrapper_guess_size (self->unwrapper) + 1, is_wrapped);
  self->input.fraction = svl_unwrapper_get_fraction (self->unwrapper) * self->unwrap_ms /
                         self->input.cost_ms;
  if (result != SVL_STEP_DONE)
    return result;

  svl_unwrapper_finish (self->unwrapper, &unwrapped);
  self->content = open_content (self, &unwrapped, error);
  if (!self->content) {
    svl_prefix_place (error, self->path, 0);
    return SVL_STEP_FAILED;
  }

  follow_content (self);
  return SVL_STEP_MORE;
}

/* A storage does not tell a save's size, so the progress stands still meanwhile. */
static SvlStep
read_storage (FileInput *self, GError **error)
{
  SvlStep result = svl_storage_read_step (self->storage, self->path, 4 * SVL_STEP_BYTES,
                                          &self->stored, &self->input.is_waiting, error);

  estimate (self, self->stored.length + 1, FALSE);
  if (result != SVL_STEP_FAILED && self->stored.length > self->max_size) {
    svl_fail_too_large (error, self->max_size);
    svl_prefix_place (error, self->path, 0);
    return SVL_STEP_FAILED;
  }
  if (result != SVL_STEP_DONE)
    return result;

  self->storage = NULL;
  svl_unwrapper_take (self->unwrapper, &self->stored);
  return SVL_STEP_MORE;
}

static SvlStep
step (SvlInput *input, GError **error)
{
  FileInput *self = (FileInput *) input;
  SvlStep result;

  if (self->storage)
    return read_storage (self, error);
  if (!self->content && self->unwrap_ms == 0 && g_file_test (self->path, G_FILE_TEST_IS_DIR)) {
    self->content = svl_folder_input_new (self->path, self->max_size);
    self->is_folder = TRUE;
  }
  if (!self->content)
    return unwrap (self, error);

  result = self->content->type->step (self->content, error);
  if (result == SVL_STEP_FAILED && !self->is_folder)
    svl_prefix_place (error, self->path, 0);
  follow_content (self);
  return result;
}

static gboolean
release_step (SvlInput *input)
{
  FileInput *self = (FileInput *) input;

  if (self->content && self->content->type->release_step (self->content))
    return TRUE;

  svl_buffer_clear (&self->stored);
  svl_unwrapper_free (self->unwrapper);
  g_free (self->path);
  g_free (self);
  return FALSE;
}

static const SvlInputType file_type = { step, release_step };

SvlInput *
svl_input_new (const char *path, const SvlStorage *storage, const SvlOpenOptions *options)
{
  FileInput *self = g_new0 (FileInput, 1);

  self->input = (SvlInput){ .type = &file_type, .phase = SVL_PHASE_READ };
  self->path = g_strdup (path);
  self->storage = storage;
  self->max_size = svl_open_options_get_max_size (options);
  self->unwrapper = svl_unwrapper_new (path, options);
  return &self->input;
}

gboolean
svl_input_finish (SvlInput *input, GError **error)
{
  SvlStep result = SVL_STEP_MORE;

  while (result == SVL_STEP_MORE)
    result = input->type->step (input, error);
  return result == SVL_STEP_DONE;
}

void
svl_input_free (SvlInput *input)
{
  while (input->type->release_step (input))
    continue;
}
