/* Each round deals with the first damage, and parses the whole save again. It mends a token if it
 * can. Otherwise it drops the torn record, and picks up again where that is safe. */

#include "inspect/repair/mend-text.h"

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "base/units.h"
#include "formats/parser.h"
#include "inspect/formats/text/blocks.h"
#include "inspect/repair/gaps.h"
#include "inspect/repair/resume.h"

/* After so many rounds of each kind, tokens are left alone, and what follows damage is given up. */
#define MOST_TOKEN_ROUNDS 200
#define MOST_RESUMPTIONS 50

#define MOST_MENDS_LISTED 1000

/* What stood after @offset has moved by @distance. */
typedef struct {
  gsize offset;
  gssize distance;
} Shift;

typedef struct {
  SvlRepair *repair;
  const SvlMending *mending;
  const SvlProgress *progress;
  GArray *shifts; /* In the order that they were made. */
  guint n_token_rounds;
} Mender;

static gsize
apply_shift (gsize offset, gsize after, gssize distance)
{
  return offset > after ? (gsize) MAX ((gssize) offset + distance, (gssize) after) : offset;
}

static gsize
to_original (const Mender *mender, gsize offset)
{
  for (guint i = mender->shifts->len; i-- > 0;) {
    const Shift *shift = &g_array_index (mender->shifts, Shift, i);

    offset = apply_shift (offset, shift->offset, -shift->distance);
  }
  return offset;
}

static gsize
from_original (const Mender *mender, gsize offset)
{
  for (guint i = 0; i < mender->shifts->len; i++) {
    const Shift *shift = &g_array_index (mender->shifts, Shift, i);

    offset = apply_shift (offset, shift->offset, shift->distance);
  }
  return offset;
}

static void
take_document (Mender *mender, SvlDocument *document)
{
  svl_document_unref (mender->repair->document);
  mender->repair->document = document;
}

static gssize
get_growth (const SvlTokenMend *mend)
{
  return (gssize) strlen (mend->replacement) - (gssize) mend->length;
}

/* The document with @mends, or NULL if they do not get past the damage. */
static SvlDocument *
try_mends (const SvlDocument *document, SvlText text, const GArray *mends)
{
  g_autoptr (GString) mended = g_string_sized_new (text.length);
  g_autoptr (SvlDocument) result = NULL;
  guint64 damage = svl_document_get_damage (document)->offset;
  gssize growth = 0;
  gsize done = 0;

  for (guint i = 0; i < mends->len; i++) {
    const SvlTokenMend *mend = &g_array_index (mends, SvlTokenMend, i);

    svl_append_text (mended, (SvlText){ text.data + done, mend->offset - done });
    g_string_append (mended, mend->replacement);
    done = mend->offset + mend->length;
    growth += mend->offset <= damage ? get_growth (mend) : 0;
  }
  svl_append_text (mended, (SvlText){ text.data + done, text.length - done });

  result = svl_parse_like (document, svl_text_of_string (mended), NULL);
  if (result && svl_document_get_damage (result) &&
      (gssize) svl_document_get_damage (result)->offset <= (gssize) damage + growth)
    return NULL;
  return g_steal_pointer (&result);
}

static void
record_mends (Mender *mender, const GArray *mends)
{
  SvlRepair *repair = mender->repair;

  repair->n_mends += mends->len;
  for (guint i = 0; i < mends->len && repair->mends->len < MOST_MENDS_LISTED; i++) {
    const SvlTokenMend *mend = &g_array_index (mends, SvlTokenMend, i);
    SvlRepairMend record = { NULL, _ (mend->description), to_original (mender, mend->offset) };

    g_array_append_val (repair->mends, record);
  }

  /* From the back, each has the offset that it had before any was made. */
  for (guint i = mends->len; i-- > 0;) {
    const SvlTokenMend *mend = &g_array_index (mends, SvlTokenMend, i);

    g_array_append_vals (mender->shifts, &(Shift){ mend->offset, get_growth (mend) }, 1);
  }
}

static gboolean
mend_tokens (Mender *mender, SvlText text)
{
  const SvlDocument *document = mender->repair->document;
  gsize damage = MIN (svl_document_get_damage (document)->offset, text.length);

  if (mender->n_token_rounds == MOST_TOKEN_ROUNDS ||
      !svl_text_starts_clean ((SvlText){ text.data + damage, text.length - damage }))
    return FALSE;

  for (const SvlMendGuess *guess = mender->mending->guesses; *guess; guess++) {
    g_autoptr (GArray) mends = g_array_new (FALSE, FALSE, sizeof (SvlTokenMend));
    SvlDocument *mended;

    (*guess) (document, text, mends);
    if (mends->len > 0 && (mended = try_mends (document, text, mends))) {
      record_mends (mender, mends);
      take_document (mender, mended);
      mender->n_token_rounds++;
      return TRUE;
    }
  }
  return FALSE;
}

static char *
describe_loss (const SvlRepairLoss *loss, gboolean dropped)
{
  g_autofree char *size = g_format_size (loss->bytes);
  g_autofree char *offset = svl_format_count (loss->offset);

  if (loss->resumed && dropped)
    return g_strdup_printf (
      _ ("%s is incomplete and is left out, with %s from byte %s. What follows was kept."),
      loss->path, size, offset);
  if (loss->resumed)
    return g_strdup_printf (
      _ ("Within %s, %s from byte %s could not be read. What follows was kept."), loss->path, size,
      offset);
  if (dropped)
    return g_strdup_printf (
      _ ("%s is incomplete and is left out. Everything from byte %s on is lost."), loss->path,
      offset);
  return g_strdup_printf (_ ("Within %s, everything from byte %s on is lost."), loss->path, offset);
}

/* The containers from the one that is resumed in, down to the tear, each get a gap. */
static void
record_gaps (SvlRepair *repair, const SvlTear *tear, guint n_open, guint64 bytes)
{
  g_autoptr (SvlPathPrinter) printer = svl_path_printer_new (repair->document);

  for (guint level = MAX (n_open, 1) - 1; level < tear->open->len; level++) {
    SvlNode container = svl_tear_get_open (tear, level);
    gboolean is_innermost = level + 1 == tear->open->len;
    SvlNode last = is_innermost ? tear->last : svl_tear_get_open (tear, level + 1);
    g_autoptr (GArray) fields = svl_node_list_fields (repair->document, container);
    SvlGaps *gaps = svl_gaps_list_get (repair->gaps, svl_path_printer_print (printer, container));
    guint place = 0;

    while (last != SVL_NO_NODE && place < fields->len &&
           g_array_index (fields, SvlNode, place) <= last)
      place++;
    g_array_append_val (gaps->places, place);
    gaps->is_cut |= level >= n_open;
    gaps->bytes += is_innermost ? bytes : 0;
  }
}

static void
record_loss (Mender *mender, const SvlTear *tear, const SvlResumption *resumption)
{
  const SvlDocument *document = mender->repair->document;
  SvlNode container = tear->open->len > 0 ? svl_tear_get_open (tear, tear->open->len - 1)
                                          : svl_document_get_root (document);
  SvlRepairLoss loss = {
    .path = svl_node_dup_path (document, tear->dropped != SVL_NO_NODE ? tear->dropped : container),
    .offset = to_original (mender, tear->end),
    .resumed = resumption->offset > 0,
  };

  loss.bytes =
    to_original (mender, loss.resumed ? resumption->offset : svl_document_get_size (document)) -
    loss.offset;
  loss.message = describe_loss (&loss, tear->dropped != SVL_NO_NODE);
  g_array_append_val (mender->repair->losses, loss);

  /* Zeros stand for as many bytes as were lost, but the text may have gone on after other damage.
   */
  if (!loss.resumed && tear->open->len > 0 &&
      svl_document_get_damage (document)->kind != SVL_DAMAGE_ZERO_FILLED)
    mender->repair->is_extent_unknown = TRUE;
  record_gaps (mender->repair, tear, resumption->n_open, loss.bytes);
}

static GString *
splice (const Mender *mender, SvlText text, const SvlTear *tear, const SvlResumption *resumption)
{
  GString *result = g_string_new_len (text.data, (gssize) tear->end);
  gsize start = resumption->offset;

  svl_tear_append_closers (tear, mender->repair->document, resumption->n_open, result);
  if (start == 0)
    return g_string_append (result, svl_node_get_line_end (mender->repair->document, 0));

  if (tear->last != SVL_NO_NODE || resumption->n_open < tear->open->len)
    g_string_append (
      result, mender->mending->get_separator
                ? mender->mending->get_separator (mender->repair->document,
                                                  svl_tear_get_open (tear, resumption->n_open - 1))
                : mender->mending->separator);
  while (!mender->mending->find_whole_record && start > tear->end &&
         svl_is_space (text.data[start - 1]))
    start--;
  svl_append_text (result, (SvlText){ text.data + start, text.length - start });
  return result;
}

/* A format may need all of a container that a cut has torn. The tear then moves out, a container at
 * a time. */
static gboolean
drop_torn_record (Mender *mender, SvlText text, GError **error)
{
  const SvlDocument *document = mender->repair->document;
  g_auto (SvlTear) tear = { 0 };
  SvlResumption resumption = { 0 };

  svl_tear_find (&tear, document, mender->mending);
  if (mender->mending && mender->repair->losses->len < MOST_RESUMPTIONS &&
      !svl_resumption_find (&resumption, document, text, &tear, mender->progress, error))
    return FALSE;

  do {
    g_autoptr (GString) mended = mender->mending
                                   ? splice (mender, text, &tear, &resumption)
                                   : svl_tear_lay_out (&tear, mender->repair->document);
    g_autoptr (SvlDocument) result = svl_parse_like (document, svl_text_of_string (mended), NULL);

    if (result && (resumption.offset > 0 || !svl_document_get_damage (result))) {
      record_loss (mender, &tear, &resumption);
      g_array_append_vals (mender->shifts,
                           &(Shift){ tear.end, (gssize) mended->len - (gssize) text.length }, 1);
      take_document (mender, g_steal_pointer (&result));
      return TRUE;
    }
    if (!svl_progress_update (mender->progress, 1, error))
      return FALSE;
  } while (!mender->mending && svl_tear_widen (&tear, document));

  return svl_fail (error, SVL_ERROR_MALFORMED, _ ("Nothing whole is left to keep"));
}

static gboolean
is_lost (const SvlRepair *repair, guint64 offset)
{
  for (guint i = 0; i < repair->losses->len; i++) {
    const SvlRepairLoss *loss = &g_array_index (repair->losses, SvlRepairLoss, i);

    if (offset >= loss->offset && offset - loss->offset < loss->bytes)
      return TRUE;
  }
  return FALSE;
}

static SvlNode
find_node_at (const SvlDocument *document, gsize offset)
{
  SvlNode found = svl_document_get_root (document);
  SvlNode child = svl_node_get_first_child (document, found);

  while (child != SVL_NO_NODE && svl_node_get_offset (document, child) <= offset) {
    if (offset < svl_node_get_offset (document, child) + svl_node_get_size (document, child)) {
      found = child;
      child = svl_node_get_first_child (document, child);
    } else {
      child = svl_node_get_next_sibling (document, child);
    }
  }
  return found;
}

/* Only now are the paths final, and is it known which mends went with a torn record. */
static void
place_mends (const Mender *mender)
{
  SvlRepair *repair = mender->repair;

  for (guint i = repair->mends->len; i-- > 0;) {
    SvlRepairMend *mend = &g_array_index (repair->mends, SvlRepairMend, i);

    if (is_lost (repair, mend->offset)) {
      g_array_remove_index (repair->mends, i);
      repair->n_mends--;
    } else {
      mend->path = svl_node_dup_path (
        repair->document, find_node_at (repair->document, from_original (mender, mend->offset)));
    }
  }
}

gboolean
svl_repair_mend_text (SvlRepair *repair,
                      const SvlMending *mending,
                      const SvlProgress *progress,
                      GError **error)
{
  g_autoptr (GArray) shifts = g_array_new (FALSE, FALSE, sizeof (Shift));
  Mender mender = { repair, mending, progress, shifts };

  for (const SvlDamage *damage; (damage = svl_document_get_damage (repair->document));) {
    g_autoptr (GBytes) bytes = svl_document_dup_text (repair->document);
    SvlText text = svl_text_of_bytes (bytes);

    if (!svl_progress_update (progress, (double) damage->offset / (double) MAX (text.length, 1),
                              error))
      return FALSE;
    if (mending && mend_tokens (&mender, text))
      continue;
    if (!drop_torn_record (&mender, text, error))
      return FALSE;
  }
  place_mends (&mender);
  return TRUE;
}
