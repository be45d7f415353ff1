/* Trying one wrapper or one format. */

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "base/file.h"
#include "formats/parser.h"
#include "inspect/opening/detection.h"
#include "inspect/wrappers/inflate.h"
#include "storage/encoding.h"

/* Of the time that is left, roughly how much each takes. */
#define UNWRAP_SHARE 0.4
#define PARSE_SHARE 0.95

#define LONGEST_CHARACTER 4

static gboolean
advance (SvlDetection *detection, double start, double share, double done, GError **error)
{
  detection->fraction = MAX (detection->fraction, start + (1 - start) * share * MIN (done, 1));
  return svl_progress_update (detection->progress, detection->fraction, error);
}

gboolean
svl_detection_unwrap (SvlDetection *detection,
                      SvlWrapper *wrapper,
                      SvlText input,
                      SvlBuffer *output,
                      GError **error)
{
  double start = detection->fraction;
  SvlStep step;

  output->wants_huge_pages = !detection->is_in_value;
  for (step = svl_wrapper_step_at_once (wrapper, input, output, error); step == SVL_STEP_MORE;
       step = svl_wrapper_step (wrapper, input, output, error))
    if (!advance (detection, start, UNWRAP_SHARE,
                  (double) wrapper->position / (double) input.length, error))
      return FALSE;

  if (step == SVL_STEP_DONE && output->length > detection->bytes_left)
    return svl_fail_too_large (error, detection->max_size);

  detection->bytes_left -= MIN (output->length, detection->bytes_left);
  return step == SVL_STEP_DONE;
}

static SvlReading *
reading_new (const SvlFormat *format)
{
  SvlReading *reading = g_new0 (SvlReading, 1);

  reading->format = format;
  reading->wrappers = g_ptr_array_new_with_free_func ((GDestroyNotify) svl_wrapper_free);
  reading->warnings = g_ptr_array_new_with_free_func (g_free);
  return reading;
}

void
svl_reading_free (SvlReading *reading)
{
  g_clear_pointer (&reading->document, svl_document_unref);
  svl_buffer_clear (&reading->content);
  g_clear_pointer (&reading->wrappers, g_ptr_array_unref);
  g_clear_pointer (&reading->warnings, g_ptr_array_unref);
  g_free (reading);
}

static gboolean
parse (SvlDetection *detection,
       SvlReading *reading,
       SvlBuffer *content,
       const SvlCharset *charset,
       GError **error)
{
  g_autoptr (SvlParser) parser = svl_parser_new (reading->format, content, charset, error);
  SvlStep step = parser ? SVL_STEP_MORE : SVL_STEP_FAILED;
  double start = detection->fraction;

  while (step == SVL_STEP_MORE && (step = svl_parser_step (parser, error)) == SVL_STEP_MORE)
    if (!advance (detection, start, PARSE_SHARE, svl_parser_get_fraction (parser), error))
      return FALSE;

  if (step == SVL_STEP_DONE)
    reading->document = svl_parser_finish (parser, reading->warnings);
  else if (parser)
    svl_parser_give_back (parser, content);
  return step == SVL_STEP_DONE;
}

static gboolean
parse_text (SvlDetection *detection, SvlReading *reading, const SvlLayer *layer, GError **error)
{
  SvlBuffer *content = layer->content;
  g_auto (SvlBuffer) text = { 0 };
  SvlUtf8Check check = { 0 };
  gsize length = content->length, n_cut;
  char cut[LONGEST_CHARACTER];
  SvlWrapper *encoding;

  while (svl_utf8_check_step (&check, svl_buffer_get_text (content)))
    if (!svl_progress_update (detection->progress, detection->fraction, error))
      return FALSE;

  n_cut = MIN (length - check.position, sizeof cut);
  memcpy (cut, content->data + check.position, n_cut);
  encoding = svl_choose_encoding (reading->format, &check, layer->wrapper, content);
  if (encoding) {
    g_ptr_array_add (reading->wrappers, encoding);
    if (!svl_detection_unwrap (detection, encoding, svl_buffer_get_text (content), &text, error))
      return FALSE;
    if (encoding->warning)
      g_ptr_array_add (reading->warnings, g_strdup (encoding->warning));
  }

  svl_warn_if_misdeclared (reading->format, svl_buffer_get_text (encoding ? &text : content),
                           encoding ? encoding : layer->wrapper, reading->warnings);
  if (parse (detection, reading, encoding ? &text : content, encoding ? &encoding->charset : NULL,
             error))
    return TRUE;

  /* What was half a character in UTF-8 may matter to the next candidate. */
  if (content->data) {
    memcpy (content->data + check.position, cut, n_cut);
    content->length = length;
  }
  return FALSE;
}

SvlReading *
svl_detection_parse (SvlDetection *detection,
                     const SvlLayer *layer,
                     const SvlFormat *format,
                     GError **error)
{
  g_autoptr (SvlReading) reading = reading_new (format);

  if (!format->parse) {
    reading->content = *layer->content;
    *layer->content = (SvlBuffer){ 0 };
  } else if (format->flags & SVL_FORMAT_BINARY
               ? !parse (detection, reading, layer->content, NULL, error)
               : !parse_text (detection, reading, layer, error)) {
    return NULL;
  }
  return g_steal_pointer (&reading);
}
