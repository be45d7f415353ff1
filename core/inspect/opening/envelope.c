#include "inspect/opening/envelope.h"

#include "base/bytes.h"
#include "base/limits.h"
#include "inspect/formats/tools-catalogue.h"
#include "inspect/wrappers/wrappers.h"

#define LONGEST_HEADER 256
#define LONGEST_TAG 64
#define MOST_HEADERS 12

/* After content whose length the header gives. */
#define LONGEST_ENDING 32

/* Four digits of base64 are three bytes. */
#define BASE64_ALIGNMENTS 4

enum {
  HEADER,
  TRAILER,
  N_FLAPS
};

typedef struct {
  SvlWrapper parent;
  SvlFlap flaps[N_FLAPS];
} Envelope;

static SvlText
get_body (const SvlWrapper *wrapper, SvlText input)
{
  SvlText rest = svl_bytes_from (input, wrapper->header_length);

  return svl_bytes_slice (rest, 0, rest.length - MIN (rest.length, wrapper->trailer_length));
}

static SvlStep
unwrap (SvlWrapper *wrapper, SvlText input, SvlBuffer *output, GError **error)
{
  SvlText body = get_body (wrapper, input);
  SvlText piece = svl_bytes_slice (body, output->length, 8 * SVL_STEP_BYTES);

  wrapper->name = wrapper->header_length > 0 ? "header" : "trailer";
  if (!svl_buffer_reserve (output, body.length - output->length, error) ||
      !svl_buffer_append (output, piece, error))
    return SVL_STEP_FAILED;

  wrapper->position = output->length;
  return output->length < body.length ? SVL_STEP_MORE : SVL_STEP_DONE;
}

static void
finalize (SvlWrapper *wrapper)
{
  for (guint i = 0; i < N_FLAPS; i++) {
    g_clear_pointer (&((Envelope *) wrapper)->flaps[i].bytes, g_bytes_unref);
    g_clear_pointer (&((Envelope *) wrapper)->flaps[i].marks, g_array_unref);
  }
}

const SvlWrapperType svl_envelope_wrapper = {
  .instance_size = sizeof (Envelope),
  .unwrap = unwrap,
  .finalize = finalize,
};

const SvlFlap *
svl_envelope_get_flaps (const SvlWrapper *envelope)
{
  return ((const Envelope *) envelope)->flaps;
}

static GPtrArray *
layers_new (SvlText first)
{
  GPtrArray *layers = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);

  g_ptr_array_add (layers, g_bytes_new_static (first.data, first.length));
  return layers;
}

/* The search has let go of the layers by now, and few saves have an envelope, so they are unwrapped
 * once more. */
void
svl_envelope_study (SvlWrapper *envelope,
                    SvlText input,
                    const GPtrArray *inner,
                    const SvlSecret *secret)
{
  SvlText body = get_body (envelope, input);
  g_autoptr (GPtrArray) layers = layers_new (body);
  const SvlText flaps[] = { svl_bytes_slice (input, 0, envelope->header_length),
                            svl_bytes_from (input, envelope->header_length + body.length) };

  for (guint i = 0; i < inner->len && !((SvlWrapper *) inner->pdata[i])->type->is_encoding; i++) {
    g_autoptr (SvlWrapper) wrapper = svl_wrapper_new_like (inner->pdata[i], secret);
    g_auto (SvlBuffer) output = { 0 };

    svl_wrapper_unwrap_all (wrapper, svl_text_of_bytes (layers->pdata[i]), &output, NULL);
    g_ptr_array_add (layers, svl_buffer_steal_bytes (&output));
  }

  for (guint i = 0; i < N_FLAPS; i++)
    ((Envelope *) envelope)->flaps[i] =
      (SvlFlap){ g_bytes_new (flaps[i].data, flaps[i].length),
                 svl_sums_find (flaps[i], layers, flaps[N_FLAPS - 1 - i].length) };
}

static gboolean
append_flap (const SvlFlap *flap, const GPtrArray *layers, SvlBuffer *output, GError **error)
{
  g_autoptr (GString) renewed = g_string_new (NULL);

  return svl_sums_renew (flap->marks, svl_text_of_bytes (flap->bytes), layers, renewed, error) &&
         svl_buffer_append (output, svl_text_of_string (renewed), error);
}

gboolean
svl_envelope_wrap (const SvlWrapper *envelope,
                   const GPtrArray *layers,
                   SvlBuffer *output,
                   GError **error)
{
  const SvlFlap *flaps = svl_envelope_get_flaps (envelope);

  return append_flap (&flaps[HEADER], layers, output, error) &&
         svl_buffer_append (output, svl_text_of_bytes (layers->pdata[0]), error) &&
         append_flap (&flaps[TRAILER], layers, output, error);
}

/* Text that has none of the brackets and quotes which the rest of a save would have. */
static gboolean
is_plain_text (SvlText text)
{
  for (gsize i = 0; i < text.length; i++)
    if (!(g_ascii_isprint (text.data[i]) || svl_is_space (text.data[i])) ||
        strchr ("{}[]<>\"", text.data[i]))
      return FALSE;
  return TRUE;
}

gboolean
svl_envelope_is_trailer (SvlText content, gsize length, SvlText plain)
{
  SvlText body = svl_bytes_slice (content, 0, content.length - MIN (length, content.length));
  SvlText trailer = svl_bytes_from (content, body.length);
  g_autoptr (GPtrArray) layers = layers_new (body);
  g_autoptr (GArray) marks = NULL;

  if (length == 0 || length > SVL_LONGEST_TRAILER)
    return FALSE;
  if (is_plain_text (trailer) && svl_text_looks_sealed (trailer, NULL))
    return TRUE;

  g_ptr_array_add (layers, g_bytes_new_static (plain.data, plain.length));
  marks = svl_sums_find (trailer, layers, 0);
  /* What is left of a longer gzip ends with a length too, which may be the same. */
  for (guint i = 0; i < marks->len; i++)
    if (g_array_index (marks, SvlStoredSum, i).kind != SVL_SUM_LENGTH ||
        g_array_index (marks, SvlStoredSum, i).length == length)
      return TRUE;
  return FALSE;
}

/* The number in groups of seven bits that ends at @end and takes @width bytes, or else 0. */
static guint64
read_seven_bits (SvlText content, gsize end, guint width)
{
  guint64 number = 0;

  for (guint i = 0; i < width; i++) {
    guint32 byte = svl_bytes_get_byte (content, end - 1 - i);

    if ((byte >= 0x80) != (i > 0))
      return 0;
    number = number << 7 | (byte & 0x7F);
  }
  return number;
}

/* Whether a length that ends at @end gives that of all that follows but a short ending. */
static gboolean
find_ending (SvlText content, gsize end, gsize *ending)
{
  gsize rest = content.length - end;

  for (guint width = 1; width <= MIN (end, 8); width++) {
    const char *field = content.data + end - width;
    gboolean is_fixed = width == 2 || width == 4 || width == 8;
    const guint64 lengths[] = {
      is_fixed ? svl_get_uint (field, width, SVL_LITTLE_ENDIAN) : 0,
      is_fixed ? svl_get_uint (field, width, SVL_BIG_ENDIAN) : 0,
      read_seven_bits (content, end, width),
    };

    /* The narrower the field, the likelier it is to be near by chance. */
    for (guint i = 0; i < G_N_ELEMENTS (lengths); i++) {
      *ending = rest - MIN (lengths[i], rest);
      if (lengths[i] > 0 && lengths[i] <= rest && *ending <= (width < 4 ? 1 : LONGEST_ENDING))
        return TRUE;
    }
  }
  return FALSE;
}

/* Only formats with a clear start are looked for after a header, and not past a line of it. */
static gboolean
starts_at_once (const SvlFormat *format, SvlText rest)
{
  const char *line_end = memchr (rest.data, '\n', MIN (rest.length, SVL_LONGEST_TRAILER));

  if (line_end && !(format->flags & SVL_FORMAT_BINARY))
    rest = svl_text_between (rest.data, line_end);
  return (format->flags & SVL_FORMAT_NESTS) && format->probe (rest) >= SVL_MATCH_LIKELY;
}

void
svl_envelope_list_headers (SvlText content, GArray *candidates)
{
  guint n_alignments = 0;

  for (gsize end = 1; end < MIN (content.length, LONGEST_HEADER) && candidates->len < MOST_HEADERS;
       end++) {
    SvlText rest = svl_bytes_from (content, end);
    const SvlWrapperType *wrapper = svl_catalogue_find_wrapper (&svl_catalogue, rest);
    const SvlFormat *format = svl_catalogue_find_format (&svl_catalogue, rest);
    SvlAttempt candidate = { SVL_MATCH_POSSIBLE, .type = &svl_envelope_wrapper,
                             .header_length = end };
    gboolean is_worth_trying;

    if (find_ending (content, end, &candidate.trailer_length)) {
      candidate.match = end >= 4 && content.length > 0xFF ? SVL_MATCH_LIKELY : SVL_MATCH_POSSIBLE;
      g_array_append_val (candidates, candidate);
      continue;
    }

    /* A tag that is longer comes out of the base64 as a header of its own. */
    if (wrapper == &svl_base64_wrapper)
      is_worth_trying = end <= LONGEST_TAG && !svl_is_space (rest.data[0]) &&
                        n_alignments++ < BASE64_ALIGNMENTS;
    else if (wrapper)
      is_worth_trying = wrapper != &svl_utf16_wrapper;
    else
      is_worth_trying = format && end <= LONGEST_TAG && starts_at_once (format, rest);

    candidate.trailer_length = 0;
    if (is_worth_trying)
      g_array_append_val (candidates, candidate);
  }
}
