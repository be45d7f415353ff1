/* What is worth trying on a layer, and what to say when nothing reads it. */

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "inspect/formats/relatives.h"
#include "inspect/formats/tools-catalogue.h"
#include "inspect/opening/detection.h"
#include "inspect/opening/secret.h"
#include "storage/identify.h"

static gboolean
is_deciphered (const SvlLayer *layer)
{
  for (; layer->wrapper; layer = layer->outer)
    if (layer->wrapper->type->is_cipher)
      return TRUE;
  return FALSE;
}

static void
add (GArray *candidates, SvlAttempt candidate)
{
  guint place = candidates->len;

  while (place > 0 && g_array_index (candidates, SvlAttempt, place - 1).match < candidate.match)
    place--;
  g_array_insert_val (candidates, place, candidate);
}

static void
add_formats (const SvlDetection *detection, SvlText content, GArray *candidates)
{
  const char *wanted = detection->options.format;

  if (!wanted && svl_describe_relative (content))
    return;

  for (const SvlFormat *const *each = svl_catalogue.formats; *each; each++) {
    const SvlFormat *format = *each;
    gboolean may_serve = wanted ? g_str_equal (wanted, format->name)
                                : !detection->is_in_value || (format->flags & SVL_FORMAT_NESTS);
    SvlMatch match = may_serve ? format->probe (content) : SVL_MATCH_NO;

    /* One that is asked for is tried even if it does not match, once no wrapper does. */
    if (match >= (detection->is_in_value ? SVL_MATCH_LIKELY : SVL_MATCH_POSSIBLE) ||
        (wanted && may_serve && format->parse))
      add (candidates, (SvlAttempt){ match, .format = format });
  }
}

GArray *
svl_detection_list_candidates (const SvlDetection *detection, const SvlLayer *layer)
{
  SvlText content = svl_buffer_get_text (layer->content);
  GArray *candidates = g_array_new (FALSE, FALSE, sizeof (SvlAttempt));

  if (content.length == 0)
    return candidates;

  add_formats (detection, content, candidates);
  for (const SvlWrapperType *const *type = svl_catalogue.wrappers; *type; type++) {
    SvlMatch match = (*type)->is_cipher && (detection->is_in_value || is_deciphered (layer))
                       ? SVL_MATCH_NO
                       : (*type)->probe (content, detection->options.secret);

    if (match != SVL_MATCH_NO)
      add (candidates, (SvlAttempt){ match, .type = *type });
  }
  return candidates;
}

gboolean
svl_detection_fail_unknown (const SvlDetection *detection, const SvlLayer *layer, GError **error)
{
  SvlText content = svl_buffer_get_text (layer->content);
  const char *sentence = detection->is_in_value ? "" : svl_describe_relative (content);
  SvlLook look = SVL_LOOK_KNOWN;

  if (!sentence)
    sentence = svl_describe_content (content, &look);

  if (look == SVL_LOOK_KNOWN || is_deciphered (layer) ||
      (look == SVL_LOOK_TEXT && !detection->options.secret))
    return svl_fail (error, SVL_ERROR_UNKNOWN_FORMAT, "%s", sentence);
  if (detection->options.secret)
    return svl_fail_secret (error, SVL_SECRET_ERROR_WRONG,
                            _ ("The password or key does not open it. It may be the wrong one, or "
                               "the game may use a cipher that is not known"));
  return svl_fail_secret (
    error, look == SVL_LOOK_RANDOM ? SVL_SECRET_ERROR_NEEDED : SVL_SECRET_ERROR_MAY_HELP, sentence);
}
