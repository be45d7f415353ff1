#include "storage/unwrapper.h"

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "base/limits.h"
#include "formats/binary/binary.h"
#include "formats/parser.h"
#include "storage/encoding.h"

/* An archive can hold itself. */
#define MOST_WRAPPERS 8

/* Rough costs of a byte of input, relative to reading it from a warm cache. */
#define UNWRAP_COST 40.0
#define CHECK_COST 0.2

typedef enum {
  STAGE_READ,
  STAGE_UNWRAP,
  STAGE_RELEASE, /* Of the input that a wrapper is done with. */
  STAGE_CHECK,
  STAGE_DONE,
} Stage;

struct _SvlUnwrapper {
  char *path;
  char *member;
  guint64 max_size;
  const SvlWrapperType *archive;

  Stage stage;
  SvlFileReader *reader;
  SvlBuffer input; /* Of the last wrapper. Its output is the result's content. */
  SvlUtf8Check check;
  gboolean is_transcoded;
  SvlUnwrapped result;

  double fraction;
  double stage_start; /* The fraction at which this stage began. */
};

guint64
svl_open_options_get_max_size (const SvlOpenOptions *options)
{
  return options && options->max_size ? MIN (options->max_size, SVL_HIGHEST_MAX_SIZE - 1)
                                      : SVL_DEFAULT_MAX_SIZE;
}

void
svl_unwrapped_clear (SvlUnwrapped *unwrapped)
{
  svl_buffer_clear (&unwrapped->content);
  g_clear_pointer (&unwrapped->wrappers, g_ptr_array_unref);
  g_clear_pointer (&unwrapped->warnings, g_ptr_array_unref);
}

const SvlDamage *
svl_unwrapped_get_damage (const SvlUnwrapped *unwrapped)
{
  for (guint i = 0; i < unwrapped->wrappers->len; i++) {
    const SvlWrapper *wrapper = g_ptr_array_index (unwrapped->wrappers, i);

    if (wrapper->damage)
      return wrapper->damage;
  }
  return NULL;
}

SvlUnwrapper *
svl_unwrapper_new (const char *path, const SvlOpenOptions *options)
{
  SvlUnwrapper *self = g_new0 (SvlUnwrapper, 1);

  self->path = g_strdup (path);
  self->member = options ? g_strdup (options->member) : NULL;
  self->max_size = svl_open_options_get_max_size (options);
  self->archive = options ? options->archive : NULL;
  self->result.wrappers = g_ptr_array_new_with_free_func ((GDestroyNotify) svl_wrapper_free);
  self->result.warnings = g_ptr_array_new_with_free_func (g_free);
  return self;
}

void
svl_unwrapper_free (SvlUnwrapper *self)
{
  g_clear_pointer (&self->reader, svl_file_reader_free);
  svl_buffer_clear (&self->input);
  svl_unwrapped_clear (&self->result);
  g_free (self->member);
  g_free (self->path);
  g_free (self);
}

static SvlWrapper *
get_last_wrapper (const SvlUnwrapper *self)
{
  GPtrArray *wrappers = self->result.wrappers;

  return wrappers->len > 0 ? g_ptr_array_index (wrappers, wrappers->len - 1) : NULL;
}

static const SvlWrapperType *
detect_wrapper (const SvlUnwrapper *self)
{
  const SvlWrapperType *const types[] = { &svl_deflate_wrapper, self->archive, &svl_utf16_wrapper,
                                          &svl_base64_wrapper };
  SvlText content = svl_buffer_get_text (&self->result.content);

  /* UTF-16 without a byte order mark starts as JSON does that has zeros after its first brace. */
  if (self->result.wrappers->len == MOST_WRAPPERS || svl_looks_binary (content) ||
      (svl_looks_parsable (content) && !svl_utf16_wrapper.detect (content)))
    return NULL;

  for (guint i = 0; i < G_N_ELEMENTS (types); i++)
    if (types[i] && types[i]->detect (content))
      return types[i];
  return NULL;
}

static void
enter_stage (SvlUnwrapper *self, Stage stage)
{
  self->stage = stage;
  self->stage_start = self->fraction;
}

/* This stage takes @share of the time that was left when it began, and has got to @done of @total.
 */
static void
advance (SvlUnwrapper *self, double share, gsize done, guint64 total)
{
  double within = total > 0 ? MIN ((double) done / (double) total, 1.0) : 0;

  self->fraction =
    MAX (self->fraction, self->stage_start + (1 - self->stage_start) * share * within);
}

static void
begin_wrapper (SvlUnwrapper *self, SvlWrapper *wrapper)
{
  g_ptr_array_add (self->result.wrappers, wrapper);
  self->input = self->result.content;
  self->result.content = (SvlBuffer){ 0 };
  enter_stage (self, STAGE_UNWRAP);
}

static void
choose_next_stage (SvlUnwrapper *self)
{
  const SvlWrapperType *type = self->is_transcoded ? NULL : detect_wrapper (self);

  if (type)
    begin_wrapper (self, svl_wrapper_new (type, self->max_size, self->member));
  else if (!self->is_transcoded && svl_looks_parsable (svl_buffer_get_text (&self->result.content)))
    enter_stage (self, STAGE_CHECK);
  else
    enter_stage (self, STAGE_DONE);
}

static gboolean
step_read (SvlUnwrapper *self, GError **error)
{
  SvlStep step;

  if (!self->reader && !(self->reader = svl_file_reader_new (self->path, self->max_size, error)))
    return FALSE;

  self->result.stamp = *svl_file_reader_get_stamp (self->reader);
  step = svl_file_reader_step (self->reader, &self->result.content, error);
  advance (self, 1 / (1 + (detect_wrapper (self) ? UNWRAP_COST : CHECK_COST)),
           self->result.content.length, self->result.stamp.size);

  if (step == SVL_STEP_DONE) {
    g_clear_pointer (&self->reader, svl_file_reader_free);
    choose_next_stage (self);
  }
  return step != SVL_STEP_FAILED;
}

static gboolean
step_unwrap (SvlUnwrapper *self, GError **error)
{
  SvlWrapper *wrapper = get_last_wrapper (self);
  SvlStep step = wrapper->type->unwrap (wrapper, svl_buffer_get_text (&self->input),
                                        &self->result.content, error);

  if (step == SVL_STEP_FAILED ||
      (self->result.content.length > self->max_size && !svl_fail_too_large (error, self->max_size)))
    return svl_prefix_place (error, self->path, 0);

  advance (self, 0.95, wrapper->position, self->input.length);
  if (step == SVL_STEP_DONE) {
    wrapper->wanted_member = NULL;
    enter_stage (self, STAGE_RELEASE);
  }
  return TRUE;
}

static gboolean
was_utf16 (const SvlUnwrapper *self)
{
  return get_last_wrapper (self) && get_last_wrapper (self)->type == &svl_utf16_wrapper;
}

static void
warn_if_misdeclared (SvlUnwrapper *self, const char *actual)
{
  const char *declared = svl_get_declared_encoding (svl_buffer_get_text (&self->result.content));

  if (declared && !g_str_has_prefix (actual, declared))
    g_ptr_array_add (
      self->result.warnings,
      g_strdup_printf (_ ("It declares the encoding %s, but is read as %s."), declared, actual));
}

static void
step_release (SvlUnwrapper *self)
{
  if (svl_buffer_release_step (&self->input))
    return;

  if (self->is_transcoded) {
    self->result.charset = get_last_wrapper (self)->name;
    warn_if_misdeclared (self, self->result.charset);
  }
  choose_next_stage (self);
}

static void
step_check (SvlUnwrapper *self)
{
  SvlBuffer *content = &self->result.content;
  gboolean more = svl_utf8_check_step (&self->check, svl_buffer_get_text (content));
  const char *declared;
  gboolean is_legacy;

  advance (self, 0.9, self->check.position, content->length);
  if (more)
    return;

  declared = svl_get_declared_encoding (svl_buffer_get_text (content));
  is_legacy = declared && !was_utf16 (self) && svl_is_legacy_encoding (declared);

  /* Plain ASCII in a legacy encoding needs the wrapper too, for the sake of new text. */
  if (self->check.is_invalid || (is_legacy && !self->check.has_non_ascii)) {
    self->is_transcoded = TRUE;
    begin_wrapper (self, svl_legacy_wrapper_new (is_legacy ? declared : SVL_WINDOWS_1252));
    return;
  }

  /* Half a character at a cut is dropped, or blanked if zeros follow it. */
  for (gsize i = self->check.position; i < content->length && content->data[i]; i++)
    content->data[i] = '\0';
  if (content->length - self->check.position < 4)
    content->length = self->check.position;

  warn_if_misdeclared (self, was_utf16 (self) ? get_last_wrapper (self)->name : "utf-8");
  enter_stage (self, STAGE_DONE);
}

SvlStep
svl_unwrapper_step (SvlUnwrapper *self, GError **error)
{
  gboolean ok = TRUE;

  switch (self->stage) {
  case STAGE_READ:
    ok = step_read (self, error);
    break;
  case STAGE_UNWRAP:
    ok = step_unwrap (self, error);
    break;
  case STAGE_RELEASE:
    step_release (self);
    break;
  case STAGE_CHECK:
    step_check (self);
    break;
  case STAGE_DONE:
    break;
  }
  return !ok ? SVL_STEP_FAILED : self->stage == STAGE_DONE ? SVL_STEP_DONE : SVL_STEP_MORE;
}

double
svl_unwrapper_get_fraction (const SvlUnwrapper *self)
{
  return self->stage == STAGE_DONE ? 1 : self->fraction;
}

gboolean
svl_unwrapper_is_wrapped (const SvlUnwrapper *self)
{
  return get_last_wrapper (self) != NULL;
}

guint64
svl_unwrapper_guess_size (const SvlUnwrapper *self)
{
  const SvlWrapper *wrapper = get_last_wrapper (self);
  gsize length = self->result.content.length;

  if (self->stage == STAGE_READ)
    return MAX (length, self->result.stamp.size);
  if (self->stage != STAGE_UNWRAP)
    return length;
  return MAX (self->input.length, (guint64) ((double) length * (double) self->input.length /
                                             (double) (wrapper->position + 1)));
}

void
svl_unwrapper_finish (SvlUnwrapper *self, SvlUnwrapped *unwrapped)
{
  g_return_if_fail (self->stage == STAGE_DONE);

  *unwrapped = self->result;
  self->result = (SvlUnwrapped){ 0 };
}
