#include "inspect/formats/packed/items.h"

#define WINDOW 4096
#define DEEPEST 64
#define LONGEST_CHECKSUM 64

/* Evidence is counted in bits: each makes it twice as likely to be a save than to be noise. */
#define HOPELESS_BITS (-16)
#define POSSIBLE_BITS 14
#define LIKELY_BITS 56

typedef enum {
  SCAN_WHOLE,
  SCAN_RUNS_ON,
  SCAN_BROKEN,
} Outcome;

typedef struct {
  SvlItemReader read;
  const char *p;
  const char *limit;
  int bits;
  int text_bits; /* The part that is from keys and strings. */
  guint depth;
  struct {
    guint64 n_left;
    gboolean is_map;
    const char *last_key; /* Or NULL. */
  } open[DEEPEST];
} Scan;

static int
weigh_text (SvlText text, gboolean is_whole)
{
  int half_bits = 0;

  if (is_whole && !svl_text_is_utf8 (text))
    return -12;

  for (gsize i = 0; i < MIN (text.length, 24); i++)
    half_bits += g_ascii_isprint (text.data[i]) ? 3 : text.data[i] & 0x80 ? 0 : -3;
  return half_bits / 2;
}

static int
weigh (Scan *scan, SvlItem item, gboolean is_key)
{
  SvlText text =
    svl_bytes_slice (svl_text_between (scan->p, scan->limit), item.head, item.argument);
  int bits;

  switch (item.sort) {
  case SVL_ITEM_TEXT:
    bits = weigh_text (text, text.length == item.argument) + (is_key ? 2 : 0);
    scan->text_bits += bits;
    return bits;
  case SVL_ITEM_INTEGER:
    return item.head > 1 || item.argument < 16 ? 2 : 0;
  case SVL_ITEM_FLOAT:
  case SVL_ITEM_BOOLEAN:
  case SVL_ITEM_NULL:
    return is_key ? -4 : 4;
  case SVL_ITEM_LIST:
  case SVL_ITEM_MAP:
    return is_key ? -6 : 1;
  case SVL_ITEM_BYTES:
    return is_key ? -6 : 0;
  default:
    return item.sort == SVL_ITEM_RARE ? -6 : -1;
  }
}

/* Counts @item in its container, and opens and closes what it has to. */
static gboolean
nest (Scan *scan, SvlItem item)
{
  gboolean is_map = item.sort == SVL_ITEM_MAP;

  if (item.sort == SVL_ITEM_BREAK) {
    if (scan->depth == 0 || scan->open[scan->depth - 1].n_left < G_MAXUINT32 / 2)
      return FALSE;
    scan->depth--;
  } else if (scan->depth > 0) {
    scan->open[scan->depth - 1].n_left--;
  }

  if (is_map || item.sort == SVL_ITEM_LIST || item.sort == SVL_ITEM_CHUNKS) {
    scan->open[scan->depth].n_left = MIN (item.argument, SVL_ITEM_ENDLESS) << is_map;
    scan->open[scan->depth].last_key = NULL;
    scan->open[scan->depth++].is_map = is_map;
  }
  while (scan->depth > 0 && scan->open[scan->depth - 1].n_left == 0)
    scan->depth--;
  return TRUE;
}

/* A run of equal bytes reads as a map that has one small number for its key again and again. */
static gboolean
repeats_key (Scan *scan, SvlItem key)
{
  const char *last = scan->open[scan->depth - 1].last_key;

  scan->open[scan->depth - 1].last_key = scan->p;
  return last && key.sort == SVL_ITEM_INTEGER && key.head == 1 && *last == *scan->p;
}

static Outcome
scan_document (Scan *scan)
{
  for (gboolean is_first = TRUE; is_first || scan->depth > 0;) {
    SvlItem item = scan->p < scan->limit ? scan->read (scan->p, scan->limit) : (SvlItem){ 0 };
    gboolean is_key = scan->depth > 0 && scan->open[scan->depth - 1].is_map &&
                      scan->open[scan->depth - 1].n_left % 2 == 0;

    if (item.sort == SVL_ITEM_INVALID || (is_first && item.sort != SVL_ITEM_LIST &&
                                          item.sort != SVL_ITEM_MAP && item.sort != SVL_ITEM_TAG))
      return SCAN_BROKEN;
    if (item.head == 0 || scan->depth == DEEPEST)
      return SCAN_RUNS_ON;

    if (is_key && repeats_key (scan, item))
      return SCAN_BROKEN;

    scan->bits += weigh (scan, item, is_key);
    if (scan->bits < HOPELESS_BITS)
      return SCAN_BROKEN;
    if (svl_item_is_cut (item, scan->p, scan->limit))
      return SCAN_RUNS_ON;

    scan->p += item.head + svl_item_get_payload (item);
    if (item.sort != SVL_ITEM_TAG && !nest (scan, item))
      return SCAN_BROKEN;
    is_first &= item.sort == SVL_ITEM_TAG;
  }
  return SCAN_WHOLE;
}

SvlMatch
svl_items_probe (SvlItemReader read, SvlText content, int bits)
{
  Scan scan = { read, content.data, content.data + MIN (content.length, WINDOW), bits, bits };
  Outcome outcome = scan_document (&scan);
  gboolean is_sound;

  while (outcome == SCAN_WHOLE && scan.p < scan.limit)
    outcome = scan_document (&scan);

  /* Any table of small numbers is a row of items, so it takes words or an exact end to be sure. */
  is_sound = outcome == SCAN_WHOLE && scan.p == content.data + content.length;
  if (scan.bits >= LIKELY_BITS && (is_sound || scan.text_bits >= LIKELY_BITS / 2))
    return SVL_MATCH_LIKELY;

  /* To end exactly at the end of a long file is evidence enough. */
  if (outcome == SCAN_RUNS_ON && content.length > WINDOW)
    return scan.bits > 0 ? SVL_MATCH_POSSIBLE : SVL_MATCH_NO;
  return scan.bits >= POSSIBLE_BITS ? SVL_MATCH_POSSIBLE : SVL_MATCH_NO;
}

gboolean
svl_items_start_document (SvlItemReader read, SvlText rest)
{
  Scan scan = { read, rest.data, rest.data + MIN (rest.length, LONGEST_CHECKSUM) };
  Outcome outcome = scan_document (&scan);

  if (rest.length > LONGEST_CHECKSUM)
    return outcome != SCAN_BROKEN;

  /* Zeros may pad the last. */
  while (outcome == SCAN_WHOLE && scan.p < rest.data + svl_text_strip_nuls (rest).length)
    outcome = scan_document (&scan);
  return outcome == SCAN_WHOLE || scan.bits >= POSSIBLE_BITS;
}
