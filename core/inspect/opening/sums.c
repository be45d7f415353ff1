#include "inspect/opening/sums.h"

#include <glib/gi18n-lib.h>
#include <zlib.h>

#include "base/bytes.h"
#include "base/error.h"

#define NUMBER_WIDTH 4
#define SHORT_WIDTH 2

/* The shortest digest, MD5's, as bytes and as base64. */
#define SHORTEST_DIGEST 16
#define SHORTEST_DIGEST_TEXT 22

const char *
svl_sum_kind_get_name (SvlSumKind kind)
{
  static const char *const names[] = { "SHA-256", "SHA-1", "MD5", "CRC-32", NULL };

  return names[kind];
}

/* As bytes, the most significant first. */
static GString *
compute (SvlSumKind kind, SvlText content)
{
  static const GChecksumType types[] = { G_CHECKSUM_SHA256, G_CHECKSUM_SHA1, G_CHECKSUM_MD5 };
  GString *sum = g_string_new (NULL);

  if (kind == SVL_SUM_LENGTH) {
    svl_append_uint (sum, NUMBER_WIDTH, SVL_BIG_ENDIAN, content.length);
  } else if (kind == SVL_SUM_CRC32) {
    svl_append_uint (sum, NUMBER_WIDTH, SVL_BIG_ENDIAN,
                     crc32_z (0, (const Bytef *) content.data, content.length));
  } else {
    g_autofree char *digits =
      g_compute_checksum_for_data (types[kind], (const guchar *) content.data, content.length);

    svl_append_unhexed (sum, svl_text (digits));
  }
  return sum;
}

static SvlText
get_subject (const SvlStoredSum *mark, const GPtrArray *layers)
{
  SvlText layer = svl_text_of_bytes (layers->pdata[mark->layer]);

  return mark->is_stripped ? svl_text_strip (layer) : layer;
}

/* @mark's length, unless 0, is the width to keep. Returns FALSE if the sum does not fit it. */
static gboolean
spell_number (const SvlStoredSum *mark, guint64 number, GString *out)
{
  guint width = mark->length > 0 ? (guint) mark->length : NUMBER_WIDTH;

  switch (mark->style) {
  case SVL_STYLE_HEX:
  case SVL_STYLE_UPPER_HEX:
    g_string_append_printf (out, mark->style == SVL_STYLE_HEX ? "%08x" : "%08X", (guint) number);
    return TRUE;
  case SVL_STYLE_DECIMAL:
    g_string_append_printf (out, "%u", (guint) number);
    return TRUE;
  case SVL_STYLE_SIGNED_DECIMAL:
    g_string_append_printf (out, "%d", (int) (guint) number);
    return TRUE;
  case SVL_STYLE_SEVEN_BITS:
    for (; number >= 0x80; number >>= 7)
      g_string_append_c (out, (char) (number | 0x80));
    g_string_append_c (out, (char) number);
    return TRUE;
  case SVL_STYLE_BIG_ENDIAN:
  case SVL_STYLE_LITTLE_ENDIAN:
    svl_append_uint (
      out, width, mark->style == SVL_STYLE_BIG_ENDIAN ? SVL_BIG_ENDIAN : SVL_LITTLE_ENDIAN, number);
    return number >> (8 * width) == 0;
  default:
    return FALSE;
  }
}

static gboolean
spell (const SvlStoredSum *mark, const GString *sum, GString *out)
{
  g_autofree char *base64 = NULL;

  g_string_truncate (out, 0);
  if (sum->len == NUMBER_WIDTH)
    return spell_number (mark, svl_get_uint (sum->str, NUMBER_WIDTH, SVL_BIG_ENDIAN) + mark->addend,
                         out);

  if (mark->style == SVL_STYLE_BASE64)
    g_string_append (out, base64 = g_base64_encode ((const guchar *) sum->str, sum->len));
  else if (mark->style == SVL_STYLE_BIG_ENDIAN)
    svl_append_text (out, svl_text_of_string (sum));
  else if (mark->style <= SVL_STYLE_UPPER_HEX)
    svl_append_hex (out, svl_text_of_string (sum));

  if (mark->style == SVL_STYLE_UPPER_HEX)
    g_string_ascii_up (out);
  return out->len > 0;
}

static gboolean
overlaps (const GArray *marks, gsize offset, gsize length)
{
  for (guint i = 0; marks && i < marks->len; i++) {
    const SvlStoredSum *mark = &g_array_index (marks, SvlStoredSum, i);

    if (mark->offset < offset + length && offset < mark->offset + mark->length)
      return TRUE;
  }
  return FALSE;
}

/* A byte or two can have any value by chance, so a short mark has to stand where a length would. */
static gboolean
is_in_place (const SvlStoredSum *mark, SvlText text)
{
  gsize end = mark->offset + mark->length;

  if (mark->style == SVL_STYLE_DECIMAL || mark->style == SVL_STYLE_SIGNED_DECIMAL)
    return (mark->offset == 0 || !g_ascii_isalnum (text.data[mark->offset - 1])) &&
           (end == text.length || !g_ascii_isalnum (text.data[end]));
  if (mark->length < NUMBER_WIDTH || mark->style == SVL_STYLE_SEVEN_BITS)
    return end == text.length;
  return TRUE;
}

typedef struct {
  SvlText text;
  gsize n_further;
  GArray *marks;
  GString *spelled;
} Finder;

static gboolean
try_mark (Finder *finder, SvlStoredSum mark, const GString *sum)
{
  if (!spell (&mark, sum, finder->spelled))
    return FALSE;

  mark.length = finder->spelled->len;
  if (!svl_text_equal (svl_bytes_slice (finder->text, mark.offset, mark.length),
                       svl_text_of_string (finder->spelled)) ||
      !is_in_place (&mark, finder->text) || overlaps (finder->marks, mark.offset, mark.length))
    return FALSE;

  g_array_append_val (finder->marks, mark);
  return TRUE;
}

static void
try_at (Finder *finder, SvlStoredSum mark, const GString *sum)
{
  gsize rest = finder->text.length - mark.offset;
  const gsize addends[] = { rest - MIN (rest, NUMBER_WIDTH), rest, finder->text.length };
  gboolean is_fixed = mark.style == SVL_STYLE_BIG_ENDIAN || mark.style == SVL_STYLE_LITTLE_ENDIAN;

  if (try_mark (finder, mark, sum) || mark.kind != SVL_SUM_LENGTH || !is_fixed)
    return;

  for (guint i = 0; mark.layer == 0 && i < G_N_ELEMENTS (addends); i++) {
    mark.addend = (guint) (addends[i] + finder->n_further);
    if (try_mark (finder, mark, sum))
      return;
  }
}

/* The zeros around a small number would also pass for one of the other byte order, a few bytes
 * away, so the places that are aligned come first. */
static void
find_sum (Finder *finder, SvlStoredSum mark, const GString *sum)
{
  for (guint stride = NUMBER_WIDTH; stride > 0; stride /= NUMBER_WIDTH)
    for (mark.style = SVL_STYLE_HEX; mark.style <= SVL_STYLE_SEVEN_BITS; mark.style++)
      for (mark.offset = 0; mark.offset < finder->text.length; mark.offset += stride)
        try_at (finder, mark, sum);

  if (mark.kind == SVL_SUM_LENGTH && finder->text.length >= SHORT_WIDTH) {
    mark.length = SHORT_WIDTH;
    mark.offset = finder->text.length - SHORT_WIDTH;
    for (mark.style = SVL_STYLE_BIG_ENDIAN; mark.style <= SVL_STYLE_LITTLE_ENDIAN; mark.style++)
      try_mark (finder, mark, sum);
  }
}

static int
compare_offsets (gconstpointer a, gconstpointer b)
{
  gsize left = ((const SvlStoredSum *) a)->offset, right = ((const SvlStoredSum *) b)->offset;

  return (left > right) - (left < right);
}

GArray *
svl_sums_find (SvlText text, const GPtrArray *layers, gsize n_further)
{
  g_autoptr (GString) spelled = g_string_new (NULL);
  Finder finder = { text, n_further, g_array_new (FALSE, FALSE, sizeof (SvlStoredSum)), spelled };
  SvlSumKind first = svl_text_looks_sealed (text, NULL) ? SVL_SUM_SHA256 : SVL_SUM_CRC32;

  for (SvlSumKind kind = first; text.length > 0 && kind <= SVL_SUM_LENGTH; kind++) {
    for (guint i = 0; i < 2 * layers->len; i++) {
      SvlStoredSum mark = { kind, .layer = i % layers->len, .is_stripped = i >= layers->len };
      SvlText subject = get_subject (&mark, layers);
      g_autoptr (GString) sum = NULL;

      if (!mark.is_stripped ||
          (kind != SVL_SUM_LENGTH && subject.length < g_bytes_get_size (layers->pdata[mark.layer])))
        find_sum (&finder, mark, sum = compute (kind, subject));
    }
  }
  g_array_sort (finder.marks, compare_offsets);
  return finder.marks;
}

/* Spares working out a digest that would be longer or shorter. */
static gboolean
may_spell (SvlSumKind kind, gsize length)
{
  static const gsize digests[] = { 32, 20, SHORTEST_DIGEST };

  if (kind >= SVL_SUM_CRC32)
    return length <= strlen ("-2147483648");
  return length == 2 * digests[kind] || length == (digests[kind] + 2) / 3 * 4;
}

gboolean
svl_sum_match (SvlText value, SvlText subject, SvlStoredSum *mark)
{
  static const SvlSumStyle styles[] = { SVL_STYLE_HEX, SVL_STYLE_UPPER_HEX, SVL_STYLE_BASE64,
                                        SVL_STYLE_DECIMAL, SVL_STYLE_SIGNED_DECIMAL };
  g_autoptr (GString) spelled = g_string_new (NULL);

  for (SvlSumKind kind = SVL_SUM_SHA256; kind <= SVL_SUM_LENGTH; kind++) {
    g_autoptr (GString) sum = may_spell (kind, value.length) ? compute (kind, subject) : NULL;

    for (guint i = 0; sum && i < G_N_ELEMENTS (styles); i++) {
      *mark = (SvlStoredSum){ kind, styles[i], .length = value.length };
      if (spell (mark, sum, spelled) && svl_text_equal (value, svl_text_of_string (spelled)))
        return TRUE;
    }
  }
  return FALSE;
}

gboolean
svl_sums_renew (const GArray *marks,
                SvlText text,
                const GPtrArray *layers,
                GString *out,
                GError **error)
{
  g_autoptr (GString) spelled = g_string_new (NULL);
  gsize done = 0;

  for (guint i = 0; i < marks->len; i++) {
    const SvlStoredSum *mark = &g_array_index (marks, SvlStoredSum, i);
    g_autoptr (GString) sum = compute (mark->kind, get_subject (mark, layers));

    if (!spell (mark, sum, spelled))
      return svl_fail (error, SVL_ERROR_REFUSED,
                       _ ("The save has grown too long for the length in its header"));

    svl_append_text (out, svl_text_between (text.data + done, text.data + mark->offset));
    svl_append_text (out, svl_text_of_string (spelled));
    done = mark->offset + mark->length;
  }
  svl_append_text (out, svl_bytes_from (text, done));
  return TRUE;
}

static gboolean
is_random_text (SvlText word)
{
  guint n_digits = 0;

  for (gsize i = 0; i < word.length; i++)
    n_digits += g_ascii_isdigit (word.data[i]);
  return word.length >= SHORTEST_DIGEST_TEXT && n_digits >= 2 && n_digits < word.length;
}

static gboolean
is_random_bytes (SvlText bytes)
{
  guint n_repeats = 0, n_high = 0;

  for (gsize i = 0; i < bytes.length; i++) {
    n_repeats += memchr (bytes.data, bytes.data[i], i) != NULL;
    n_high += (guchar) bytes.data[i] >= 0x80;
  }
  return bytes.length == SHORTEST_DIGEST && n_repeats <= 3 && n_high >= 2;
}

gboolean
svl_text_looks_sealed (SvlText text, const GArray *marks)
{
  for (gsize start = 0, i = 0; i <= text.length; i++) {
    char c = (char) svl_bytes_get_byte (text, i);

    if (!overlaps (marks, i, SHORTEST_DIGEST) &&
        is_random_bytes (svl_bytes_slice (text, i, SHORTEST_DIGEST)))
      return TRUE;
    if ((g_ascii_isalnum (c) || c == '+' || c == '/') && !overlaps (marks, i, 1))
      continue;
    if (is_random_text (svl_bytes_slice (text, start, i - start)))
      return TRUE;
    start = i + 1;
  }
  return FALSE;
}
