#include "inspect/opening/detection.h"

#include "base/bytes.h"
#include "base/error.h"
#include "inspect/formats/relatives.h"
#include "inspect/formats/series/series.h"
#include "inspect/opening/envelope.h"
#include "inspect/opening/head.h"
#include "inspect/opening/secret.h"
#include "storage/identify.h"

#define MOST_ATTEMPTS 400
#define MOST_ATTEMPTS_IN_VALUE 16

/* All of the layers that are tried may take this many times the limit on one. */
#define UNWRAPPED_LIMITS 4

/* With fewer nodes than this before the damage, a wrong guess is likelier than a damaged save. */
#define CONVINCING_NODES 8

/* What has come of the candidates for one layer, while none has read whole. */
typedef struct {
  SvlDetection *detection;
  const SvlLayer *layer;
  SvlReading *damaged;     /* The one that got furthest. */
  GError *failure;         /* That of the surest candidate with a reason worth telling. */
  gsize tail_length;       /* Of what follows a reading that is otherwise whole. */
  const SvlFormat *series; /* To try, since the damage may only be that of reading it as one. */
  gboolean has_magic;      /* Of a wrapper, so what it starts with is no header. */
  gboolean is_over;
} Trial;

static SvlReading *read_layer (SvlDetection *detection, const SvlLayer *layer, GError **error);

static const SvlDamage *
get_damage (const SvlReading *reading)
{
  const SvlDamage *damage = svl_wrappers_get_damage (reading->wrappers);

  return damage || !reading->document ? damage : svl_document_get_damage (reading->document);
}

static guint32
count_nodes (const SvlReading *reading)
{
  return reading->document ? svl_document_get_node_limit (reading->document) : G_MAXUINT32;
}

/* Whether what is within an envelope says what it is. Somewhere in their first bytes, many binary
 * files read as the start of a list in a format that has no magic number. */
static gboolean
has_clear_start (const SvlReading *reading)
{
  return reading->wrappers->len > 1 || !reading->document ||
         !(reading->format->flags & SVL_FORMAT_BINARY) ||
         reading->format->probe (svl_buffer_get_text (&reading->document->origin->base->text)) ==
           SVL_MATCH_CERTAIN;
}

static gboolean
is_convincing (const Trial *trial, const SvlAttempt *candidate, const SvlReading *reading)
{
  gboolean is_garbled = get_damage (reading)->kind == SVL_DAMAGE_MALFORMED;
  gboolean is_long = count_nodes (reading) >= CONVINCING_NODES;

  if (trial->detection->is_in_value)
    return FALSE;
  if (candidate->type == &svl_envelope_wrapper)
    return is_long && !is_garbled && has_clear_start (reading);
  if (candidate->type)
    return is_long || candidate->match >= SVL_MATCH_LIKELY;
  if (trial->detection->options.format || candidate->match == SVL_MATCH_CERTAIN ||
      candidate->format == trial->series)
    return TRUE;

  /* It reads on where a surer format saw garbage, and finds only a cut. */
  if (trial->damaged && !is_garbled && get_damage (trial->damaged)->kind == SVL_DAMAGE_MALFORMED &&
      candidate->format->mending)
    return TRUE;

  /* The heading of a section, and much else, starts as a short list does. */
  return candidate->match == SVL_MATCH_LIKELY &&
         (is_long || !is_garbled || svl_node_get_kind (reading->document, 0) != SVL_NODE_ARRAY);
}

/* Takes @error. */
static void
note_failure (Trial *trial, gboolean is_worth_telling, GError *error)
{
  if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
    trial->is_over = is_worth_telling = TRUE;
    g_clear_error (&trial->failure);
    g_clear_pointer (&trial->damaged, svl_reading_free);
  }

  /* Only a true reading gets as far as a limit, and another would be of a part of it at best. */
  if (g_error_matches (error, SVL_ERROR, SVL_ERROR_LIMIT)) {
    trial->is_over |= is_worth_telling;
    is_worth_telling = TRUE;
  }

  if (is_worth_telling && !trial->failure)
    trial->failure = error;
  else
    g_error_free (error);
}

static void
note_tail (Trial *trial, const SvlReading *reading, gsize length)
{
  g_autoptr (GBytes) plain = reading->document ? svl_document_dup_text (reading->document) : NULL;
  SvlText content = svl_buffer_get_text (trial->layer->content);

  if (trial->tail_length == 0 &&
      svl_envelope_is_trailer (content, length, plain ? svl_text_of_bytes (plain) : svl_text ("")))
    trial->tail_length = length;
}

/* Gives the layer its content again, for the other candidates. */
static gboolean
look_past_damage (Trial *trial, const SvlReading *reading, GError **error)
{
  const SvlDamage *damage = svl_document_get_damage (reading->document);
  SvlText text = svl_buffer_get_text (&reading->document->origin->base->text);
  SvlText rest = svl_bytes_from (text, damage->offset);
  g_autoptr (GBytes) tail = NULL;
  g_autoptr (GBytes) stored = NULL;

  if (trial->layer->content->length == 0 && !svl_buffer_append (trial->layer->content, text, error))
    return FALSE;

  if (!trial->series && !trial->detection->is_in_value)
    trial->series = svl_find_series_format (reading->document);
  if (damage->node == SVL_NO_NODE && rest.length <= SVL_LONGEST_TRAILER) {
    tail = g_bytes_new (rest.data, rest.length);
    if ((stored = svl_wrappers_wrap (reading->wrappers, tail, NULL)))
      note_tail (trial, reading, g_bytes_get_size (stored));
  }
  return TRUE;
}

static SvlReading *
try_format (Trial *trial, const SvlAttempt *candidate)
{
  GError *error = NULL;
  g_autoptr (SvlReading) reading =
    svl_detection_parse (trial->detection, trial->layer, candidate->format, &error);

  if (reading && (!get_damage (reading) || look_past_damage (trial, reading, &error)))
    return g_steal_pointer (&reading);

  note_failure (trial,
                trial->detection->options.format || candidate->match == SVL_MATCH_CERTAIN ||
                  (candidate->match == SVL_MATCH_LIKELY && error->code != SVL_ERROR_UNKNOWN_FORMAT),
                error);
  return NULL;
}

static SvlWrapper *
make_wrapper (const SvlDetection *detection, const SvlAttempt *candidate)
{
  SvlWrapper *wrapper =
    svl_wrapper_new (candidate->type, detection->max_size, detection->options.member);

  wrapper->secret = detection->options.secret;
  wrapper->header_length = candidate->header_length;
  wrapper->trailer_length = candidate->trailer_length;
  return wrapper;
}

static SvlReading *
try_wrapper (Trial *trial, const SvlAttempt *candidate)
{
  SvlDetection *detection = trial->detection;
  SvlText input = svl_buffer_get_text (trial->layer->content);
  g_autoptr (SvlWrapper) wrapper = make_wrapper (detection, candidate);
  g_auto (SvlBuffer) output = { 0 };
  gboolean is_certain = candidate->match == SVL_MATCH_CERTAIN;
  GError *error = NULL;
  SvlReading *reading;

  trial->has_magic |= is_certain;
  if (!svl_detection_unwrap (detection, wrapper, input, &output, &error)) {
    note_failure (trial, candidate->match >= SVL_MATCH_LIKELY, error);
    return NULL;
  }

  /* Nothing else will be tried, so the input need not be held beside all that follows. */
  if (is_certain && !wrapper->damage) {
    trial->is_over = TRUE;
    svl_buffer_clear (trial->layer->content);
  }

  reading = read_layer (detection, &(SvlLayer){ &output, wrapper, trial->layer }, &error);
  if (!reading) {
    svl_fail_inside (&error, wrapper, wrapper->damage && wrapper->damage->offset == 0);
    note_failure (trial, is_certain || (candidate->match == SVL_MATCH_LIKELY && !wrapper->damage),
                  error);
    return NULL;
  }

  if (wrapper->is_followed)
    note_tail (trial, reading, input.length - wrapper->position);
  if (wrapper->type == &svl_envelope_wrapper)
    svl_envelope_study (wrapper, input, reading->wrappers, detection->options.secret);
  if (wrapper->warning)
    g_ptr_array_insert (reading->warnings, 0, g_strdup (wrapper->warning));
  g_ptr_array_insert (reading->wrappers, 0, g_steal_pointer (&wrapper));
  return reading;
}

/* Returns a reading only if it is whole. */
static SvlReading *
try_candidate (Trial *trial, const SvlAttempt *candidate)
{
  g_autoptr (SvlReading) reading = NULL;

  if (trial->is_over || trial->detection->attempts_left == 0)
    return NULL;

  trial->detection->attempts_left--;
  reading = candidate->format ? try_format (trial, candidate) : try_wrapper (trial, candidate);
  if (!reading || !get_damage (reading))
    return g_steal_pointer (&reading);

  if (is_convincing (trial, candidate, reading) &&
      (!trial->damaged || count_nodes (reading) > count_nodes (trial->damaged) ||
       (trial->series && candidate->format == trial->series))) {
    g_clear_pointer (&trial->damaged, svl_reading_free);
    trial->damaged = g_steal_pointer (&reading);
  }
  return NULL;
}

static guint
count_wrappers (const SvlLayer *layer)
{
  guint count = 0;

  for (; layer->wrapper; layer = layer->outer)
    count++;
  return count;
}

/* Takes @candidates. */
static SvlReading *
try_each (Trial *trial, GArray *candidates)
{
  gboolean may_unwrap = count_wrappers (trial->layer) < SVL_MOST_WRAPPERS;
  SvlReading *reading = NULL;

  for (guint i = 0; !reading && i < candidates->len; i++) {
    const SvlAttempt *candidate = &g_array_index (candidates, SvlAttempt, i);

    if (candidate->format || may_unwrap)
      reading = try_candidate (trial, candidate);
  }
  g_array_unref (candidates);
  return reading;
}

static GArray *
list_envelopes (const Trial *trial)
{
  const SvlWrapper *outer = trial->layer->wrapper;
  GArray *candidates = g_array_new (FALSE, FALSE, sizeof (SvlAttempt));
  SvlAttempt trailer = { SVL_MATCH_POSSIBLE, .type = &svl_envelope_wrapper,
                         .trailer_length = trial->tail_length };

  if (trial->detection->is_in_value || trial->is_over ||
      svl_describe_relative (svl_buffer_get_text (trial->layer->content)))
    return candidates;

  /* A part of a damaged save may well be whole, and what is before it is no header. */
  if (trial->tail_length > 0)
    g_array_append_val (candidates, trailer);
  else if (!trial->damaged && !trial->has_magic &&
           (!outer || (outer->type != &svl_envelope_wrapper && !outer->damage)))
    svl_envelope_list_headers (svl_buffer_get_text (trial->layer->content), candidates);
  return candidates;
}

/* Ends the trial if the layer is of a kind that only resembles a damaged save. */
static void
refuse_look_alike (Trial *trial)
{
  const SvlDetection *detection = trial->detection;
  const char *sentence =
    trial->is_over || detection->is_in_value || detection->options.format
      ? NULL
      : svl_describe_loose_relative (svl_buffer_get_text (trial->layer->content));

  if (!sentence)
    return;

  trial->is_over = TRUE;
  g_clear_pointer (&trial->damaged, svl_reading_free);
  g_clear_error (&trial->failure);
  svl_fail (&trial->failure, SVL_ERROR_UNKNOWN_FORMAT, "%s", sentence);
}

/* It recurses once for each wrapper, of which there are SVL_MOST_WRAPPERS at most. */
static SvlReading *
read_layer (SvlDetection *detection, const SvlLayer *layer, GError **error)
{
  Trial trial = { detection, layer };
  SvlReading *reading = try_each (&trial, svl_detection_list_candidates (detection, layer));

  if (!reading)
    refuse_look_alike (&trial);
  if (!reading && trial.series)
    reading = try_candidate (&trial, &(SvlAttempt){ SVL_MATCH_LIKELY, trial.series });
  if (!reading)
    reading = try_each (&trial, list_envelopes (&trial));
  if (!reading)
    reading = g_steal_pointer (&trial.damaged);

  if (!reading && trial.failure)
    g_propagate_error (error, g_steal_pointer (&trial.failure));
  else if (!reading)
    svl_detection_fail_unknown (detection, layer, error);

  g_clear_pointer (&trial.damaged, svl_reading_free);
  g_clear_error (&trial.failure);
  return reading;
}

SvlReading *
svl_reading_find (SvlBuffer *content,
                  const SvlOpenOptions *options,
                  const SvlProgress *progress,
                  GError **error)
{
  guint64 max_size = svl_open_options_get_max_size (options);
  SvlDetection detection = {
    .options = options ? *options : (SvlOpenOptions){ 0 },
    .max_size = max_size,
    .progress = progress,
    .attempts_left = MOST_ATTEMPTS,
    .bytes_left = UNWRAPPED_LIMITS * max_size,
  };
  SvlReading *reading = read_layer (&detection, &(SvlLayer){ content }, error);

  svl_buffer_clear (content);
  return reading;
}

SvlReading *
svl_reading_find_in_value (SvlText value, guint64 max_size)
{
  SvlDetection detection = {
    .max_size = max_size,
    .is_in_value = TRUE,
    .attempts_left = MOST_ATTEMPTS_IN_VALUE,
    .bytes_left = UNWRAPPED_LIMITS * max_size,
  };
  g_auto (SvlBuffer) content = { 0 };

  return svl_head_may_lead_to_document (value) && svl_buffer_append (&content, value, NULL)
           ? read_layer (&detection, &(SvlLayer){ &content }, NULL)
           : NULL;
}
