/* Advice on digits that a number in text does not need. */

#include <glib/gi18n-lib.h>

#include "inspect/sizes/advisers.h"

/* Enough to tell every 32-bit float from every other. */
#define FLOAT_DIGITS 9
#define MOST_DIGITS 30

typedef struct {
  guint n_significant;
  gsize n_decimals;
  gsize n_zeros;      /* At the end of the decimals. One stays, or it would read as an integer. */
  gsize n_past_float; /* The decimals that a 32-bit float does not need. */
} Digits;

/* FALSE unless @node is a number with decimals. */
static gboolean
count_digits (SvlAdviser *adviser, SvlNode node, SvlText *number, Digits *digits)
{
  const char *point, *at, *last, *last_of_float;

  *number = svl_node_get_value (adviser->document, node, adviser->scratch);
  point = memchr (number->data, '.', number->length);
  if (!point || !svl_text_is_number (*number) ||
      svl_node_get_value_type (adviser->document, node) != SVL_VALUE_NUMBER)
    return FALSE;

  *digits = (Digits){ 0 };
  last = last_of_float = point + 1;
  for (at = number->data; at < number->data + number->length && g_ascii_tolower (*at) != 'e';
       at++) {
    if (!g_ascii_isdigit (*at) || (*at == '0' && digits->n_significant == 0))
      continue;
    digits->n_significant++;
    if (at > point && *at != '0')
      last = at;
    if (at > point && digits->n_significant <= FLOAT_DIGITS)
      last_of_float = at;
  }

  digits->n_decimals = (gsize) (at - point - 1);
  if (digits->n_decimals == 0)
    return FALSE;
  digits->n_zeros = (gsize) (at - last - 1);
  digits->n_past_float = (gsize) (at - MIN (last, last_of_float) - 1);
  return TRUE;
}

/* Whether a 32-bit float, printed with as many digits, gives @number again. */
static gboolean
is_widened_float (SvlText number, guint n_significant)
{
  char format[16], printed[G_ASCII_DTOSTR_BUF_SIZE];
  double value;

  if (!svl_text_to_double (number, &value) || ABS (value) > G_MAXFLOAT)
    return FALSE;
  g_snprintf (format, sizeof format, "%%.%ue", MIN (n_significant, MOST_DIGITS) - 1);
  g_ascii_formatd (printed, sizeof printed, format, (double) (float) value);
  return g_ascii_strtod (printed, NULL) == value;
}

/* Whether a sample says that the saving could come near to being worth a line. */
static gboolean
may_have_spare_digits (SvlAdviser *adviser, const SvlPatternNodes *column)
{
  guint64 n_spare = 0;

  if (column->count <= SVL_ADVICE_SAMPLE)
    return TRUE;

  for (guint32 i = 0; i < SVL_ADVICE_SAMPLE; i++) {
    SvlText number;
    Digits digits;

    if (count_digits (adviser, svl_adviser_sample (column, i), &number, &digits))
      n_spare += MAX (digits.n_zeros, digits.n_past_float);
  }
  return 4 * n_spare * column->count / SVL_ADVICE_SAMPLE >= (guint64) adviser->least_saving;
}

/* Digits are needless only if the number can be had again without them. In untyped text, the zeros
 * of “1.10” may be part of a version, unless all the numbers are padded alike. */
void
svl_advise_on_digits (SvlAdviser *adviser, const SvlPatternNodes *column)
{
  gboolean are_floats = TRUE, are_padded = TRUE;
  gsize n_decimals = 0, n_zeros = 0, n_past_float = 0, most = 0;
  SvlNode longest = SVL_NO_NODE;
  g_autofree char *field = NULL;
  g_autofree char *value = NULL;

  if (!may_have_spare_digits (adviser, column))
    return;

  for (guint32 i = 0; i < column->count; i++) {
    SvlText number;
    Digits digits;

    if (!count_digits (adviser, svl_adviser_visit (adviser, column, i), &number, &digits))
      continue;
    if (n_decimals > 0 && digits.n_decimals != n_decimals &&
        svl_node_get_kind (adviser->document, column->nodes[i]) != SVL_NODE_NUMBER)
      are_padded = FALSE;
    if (are_floats && digits.n_past_float > digits.n_zeros)
      are_floats = is_widened_float (number, digits.n_significant);
    if (MAX (digits.n_zeros, digits.n_past_float) > most) {
      most = MAX (digits.n_zeros, digits.n_past_float);
      longest = column->nodes[i];
    }
    n_decimals = digits.n_decimals;
    n_zeros += digits.n_zeros;
    n_past_float += digits.n_past_float;
  }

  if (longest == SVL_NO_NODE)
    return;

  field = svl_adviser_dup_field (adviser, column);
  value = svl_adviser_dup_value (adviser, longest);
  if (are_floats && n_past_float > n_zeros)
    svl_adviser_offer (
      adviser, SVL_ADVICE_DIGITS, column->id,
      svl_adviser_scale (adviser, longest, (gint64) n_past_float),
      _ ("In %s, numbers such as %s are 32-bit floats, which nine digits give back exactly."),
      field, value);
  else if (are_padded)
    svl_adviser_offer (adviser, SVL_ADVICE_DIGITS, column->id,
                       svl_adviser_scale (adviser, longest, (gint64) n_zeros),
                       _ ("In %s, numbers such as %s are padded with zeros at the end."), field,
                       value);
}
