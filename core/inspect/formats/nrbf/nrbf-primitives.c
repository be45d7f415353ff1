#include "inspect/formats/nrbf/nrbf-primitives.h"

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "inspect/formats/numbers.h"

#define LONGEST_LENGTH 5
#define GUID_LENGTH 16
#define MOST_DECIMAL_DIGITS 28

/* A DateTime counts tenths of microseconds from the year 1, below two bits for its zone. */
#define TICKS_PER_SECOND G_GINT64_CONSTANT (10000000)
#define TICK_DIGITS 7
#define SECONDS_BEFORE_1970 G_GINT64_CONSTANT (62135596800)
#define ZONE_SHIFT 62

#define NUMBER(name, system_name, width, type)                                                     \
  {                                                                                                \
    name, system_name, width, SVL_NODE_NUMBER, SVL_NUMBER_##type                                   \
  }

const SvlNrbfPrimitiveInfo svl_nrbf_primitives[SVL_NRBF_N_PRIMITIVES] = {
  [SVL_NRBF_BOOL] = { "bool", "System.Boolean", 1, SVL_NODE_BOOLEAN },
  [SVL_NRBF_UINT8] = NUMBER ("uint8", "System.Byte", 1, UINT8),
  [SVL_NRBF_CHAR] = { "char", "System.Char", 0, SVL_NODE_STRING },
  [SVL_NRBF_DECIMAL] = { "decimal", "System.Decimal", 0, SVL_NODE_NUMBER },
  [6] = NUMBER ("float64", "System.Double", 8, FLOAT64),
  [7] = NUMBER ("int16", "System.Int16", 2, INT16),
  [SVL_NRBF_INT32] = NUMBER ("int32", "System.Int32", 4, INT32),
  [9] = NUMBER ("int64", "System.Int64", 8, INT64),
  [10] = NUMBER ("int8", "System.SByte", 1, INT8),
  [SVL_NRBF_FLOAT32] = NUMBER ("float32", "System.Single", 4, FLOAT32),
  [12] = NUMBER ("TimeSpan", "System.TimeSpan", 8, INT64),
  [SVL_NRBF_DATE_TIME] = { "DateTime", "System.DateTime", 8, SVL_NODE_STRING },
  [14] = NUMBER ("uint16", "System.UInt16", 2, UINT16),
  [15] = NUMBER ("uint32", "System.UInt32", 4, UINT32),
  [16] = NUMBER ("uint64", "System.UInt64", 8, UINT64),
  [SVL_NRBF_GUID] = { "Guid", "System.Guid", GUID_LENGTH, SVL_NODE_STRING },
};

/* The last is the hour that a local clock goes through twice. */
static const char *const zones[] = { "", "Z", " local", " local summer" };

/* Its first three fields are little-endian. */
static const guint8 guid_order[GUID_LENGTH] = {
  3, 2, 1, 0, 5, 4, 7, 6, 8, 9, 10, 11, 12, 13, 14, 15
};

SvlNrbfPrimitive
svl_nrbf_find_primitive (const char *name)
{
  for (SvlNrbfPrimitive each = 1; name && each < SVL_NRBF_N_PRIMITIVES; each++)
    if (g_strcmp0 (name, svl_nrbf_primitives[each].name) == 0)
      return each;
  return 0;
}

SvlNrbfPrimitive
svl_nrbf_find_bare (const char *type)
{
  SvlNrbfPrimitive primitive = svl_nrbf_find_primitive (type);

  return primitive <= SVL_NRBF_LAST_STORED ? primitive : 0;
}

SvlText
svl_nrbf_take_string (SvlReader *in)
{
  guint64 length = 0;
  guint byte = 0x80;

  for (guint i = 0; (byte & 0x80) && svl_reader_expect (in, i < LONGEST_LENGTH); i++)
    length |= (guint64) ((byte = svl_reader_take_u8 (in)) & 0x7F) << 7 * i;
  return svl_reader_take (in, length);
}

void
svl_nrbf_append_string (GString *out, SvlText text)
{
  gsize length = text.length;

  for (; length >= 0x80; length >>= 7)
    g_string_append_c (out, (char) (length | 0x80));
  svl_append_text (g_string_append_c (out, (char) length), text);
}

SvlText
svl_nrbf_take_varying (SvlReader *in, SvlNrbfPrimitive primitive)
{
  const char *start = in->at;

  if (primitive == SVL_NRBF_CHAR)
    svl_reader_take (in, (guint) g_utf8_skip[svl_reader_take_u8 (in)] - 1);
  else
    svl_nrbf_take_string (in);
  return svl_text_between (start, in->at);
}

static void
decode_date (guint64 bits, GString *out)
{
  gint64 ticks = (gint64) (bits << 2 >> 2);
  g_autoptr (GDateTime) date =
    g_date_time_new_from_unix_utc (ticks / TICKS_PER_SECOND - SECONDS_BEFORE_1970);

  if (!date) {
    g_string_append_printf (out, "%" G_GUINT64_FORMAT, bits);
    return;
  }

  g_string_append_printf (out, "%04d-%02d-%02dT%02d:%02d:%02d", g_date_time_get_year (date),
                          g_date_time_get_month (date), g_date_time_get_day_of_month (date),
                          g_date_time_get_hour (date), g_date_time_get_minute (date),
                          g_date_time_get_second (date));
  if (ticks % TICKS_PER_SECOND != 0)
    g_string_append_printf (out, ".%07d", (int) (ticks % TICKS_PER_SECOND));
  g_string_append (out, zones[bits >> ZONE_SHIFT]);
}

void
svl_nrbf_decode_primitive (SvlNrbfPrimitive primitive, SvlText bytes, GString *out)
{
  SvlReader in = svl_reader (bytes);

  switch (primitive) {
  case SVL_NRBF_BOOL:
    g_string_append (out, *bytes.data ? "true" : "false");
    break;
  case SVL_NRBF_CHAR:
  case SVL_NRBF_DECIMAL:
    svl_append_valid_utf8 (out, primitive == SVL_NRBF_CHAR ? bytes : svl_nrbf_take_string (&in));
    break;
  case SVL_NRBF_DATE_TIME:
    decode_date (svl_get_uint (bytes.data, 8, SVL_LITTLE_ENDIAN), out);
    break;
  case SVL_NRBF_GUID:
    for (guint i = 0; i < GUID_LENGTH; i++)
      svl_append_hex (g_string_append (out, i >= 4 && i <= 10 && i % 2 == 0 ? "-" : ""),
                      (SvlText){ bytes.data + guid_order[i], 1 });
    break;
  default:
    svl_number_decode (svl_nrbf_primitives[primitive].number, SVL_LITTLE_ENDIAN, bytes.data, out);
  }
}

static gboolean
parse_date (char *text, guint64 *bits)
{
  g_autoptr (GTimeZone) utc = g_time_zone_new_utc ();
  g_autoptr (GDateTime) date = NULL;
  guint64 zone = G_N_ELEMENTS (zones) - 1, fraction = 0;
  char *point;

  while (!g_str_has_suffix (text, zones[zone]))
    zone--;
  text[strlen (text) - strlen (zones[zone])] = '\0';

  if ((point = strchr (text, '.'))) {
    *point++ = '\0';
    for (guint i = 0; i < TICK_DIGITS; i++)
      fraction = fraction * 10 + (g_ascii_isdigit (*point) ? (guint) (*point++ - '0') : 0);
  }
  if ((point && *point) || !(date = g_date_time_new_from_iso8601 (text, utc)) ||
      g_date_time_get_utc_offset (date) != 0)
    return FALSE;

  *bits =
    zone << ZONE_SHIFT |
    ((guint64) ((g_date_time_to_unix (date) + SECONDS_BEFORE_1970) * TICKS_PER_SECOND) + fraction);
  return TRUE;
}

static gboolean
encode_date (SvlText text, GString *out, GError **error)
{
  g_autofree char *copy = g_strndup (text.data, text.length);
  guint64 bits;

  if (svl_text_is_integer (text))
    return svl_number_encode (SVL_NUMBER_UINT64, SVL_LITTLE_ENDIAN, text, out, error);
  if (!parse_date (copy, &bits))
    return svl_fail (error, SVL_ERROR_REFUSED, _ ("It holds a date and a time, such as %s"),
                     "2024-12-31T18:30:00");

  svl_append_uint (out, 8, SVL_LITTLE_ENDIAN, bits);
  return TRUE;
}

static gboolean
encode_decimal (SvlText text, GString *out, GError **error)
{
  gsize n_whole = 0;

  for (gsize i = 0; i < text.length && text.data[i] != '.'; i++)
    n_whole += g_ascii_isdigit (text.data[i]) ? 1 : 0;
  for (gsize i = 0; i < text.length; i++)
    n_whole = g_ascii_isalpha (text.data[i]) ? G_MAXSIZE : n_whole;
  if (!svl_text_is_number (text) || n_whole > MOST_DECIMAL_DIGITS)
    return svl_fail (error, SVL_ERROR_REFUSED,
                     _ ("It is stored as decimal, a number with no exponent and at most 28 digits "
                        "before its point"));

  svl_nrbf_append_string (out, text);
  return TRUE;
}

gboolean
svl_nrbf_encode_primitive (SvlNrbfPrimitive primitive, SvlText text, GString *out, GError **error)
{
  switch (primitive) {
  case SVL_NRBF_BOOL:
    return svl_truth_encode (text, 1, out, error);
  case SVL_NRBF_CHAR:
    if (text.length == 0 || text.length > 3 ||
        text.length != (gsize) g_utf8_skip[(guchar) *text.data])
      return svl_fail (error, SVL_ERROR_REFUSED, _ ("It holds one character, up to U+FFFF"));
    svl_append_text (out, text);
    return TRUE;
  case SVL_NRBF_DECIMAL:
    return encode_decimal (svl_text_strip (text), out, error);
  case SVL_NRBF_DATE_TIME:
    return encode_date (svl_text_strip (text), out, error);
  case SVL_NRBF_GUID:
    return svl_guid_encode (text, guid_order, out, error);
  default:
    return svl_number_encode (svl_nrbf_primitives[primitive].number, SVL_LITTLE_ENDIAN, text, out,
                              error);
  }
}
