#include "formats/wrapper.h"

#include "base/limits.h"
#include "document/tree.h"

SvlWrapper *
svl_wrapper_new (const SvlWrapperType *type, guint64 max_size, const char *wanted_member)
{
  SvlWrapper *wrapper = g_malloc0 (type->instance_size);

  wrapper->type = type;
  wrapper->max_size = max_size;
  wrapper->wanted_member = wanted_member;
  return wrapper;
}

void
svl_wrapper_free (SvlWrapper *wrapper)
{
  if (wrapper->type->finalize)
    wrapper->type->finalize (wrapper);
  g_clear_pointer (&wrapper->damage, svl_damage_free);
  g_free (wrapper->member);
  g_free (wrapper);
}

SvlStep
svl_wrapper_end_damaged (SvlWrapper *wrapper,
                         SvlDamageKind kind,
                         const SvlBuffer *output,
                         const char *cause)
{
  wrapper->damage = svl_damage_new (kind, output->length, SVL_NO_NODE, cause);
  return SVL_STEP_DONE;
}

GConverterResult
svl_convert_step (GConverter *converter,
                  SvlText input,
                  gsize *position,
                  SvlBuffer *output,
                  GError **error)
{
  gsize left = input.length - *position;
  gsize taken = MIN (left, SVL_STEP_BYTES);
  gsize n_read = 0, n_written = 0;
  GConverterResult result;

  /* A size that was reserved exactly is used up first, so that the buffer need not grow. */
  if (!svl_buffer_reserve (output, 16, error))
    return G_CONVERTER_ERROR;

  result = g_converter_convert (
    converter, input.data + *position, taken, output->data + output->length,
    MIN (output->capacity - output->length - 1, 2 * SVL_STEP_BYTES),
    taken == left ? G_CONVERTER_INPUT_AT_END : G_CONVERTER_NO_FLAGS, &n_read, &n_written, error);
  *position += n_read;
  output->length += n_written;
  return result;
}

gboolean
svl_convert_all (GConverter *converter, SvlText input, SvlBuffer *output, GError **error)
{
  GConverterResult result = G_CONVERTER_CONVERTED;

  for (gsize position = 0; result == G_CONVERTER_CONVERTED;)
    result = svl_convert_step (converter, input, &position, output, error);
  return result == G_CONVERTER_FINISHED;
}
