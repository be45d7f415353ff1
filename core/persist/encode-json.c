#include "base/json-writer.h"
#include "persist/encode.h"

/* A record of no more than this many plain values takes one line. */
#define MOST_ON_A_LINE 4

typedef struct {
  SvlEntry entry;
  gboolean is_array;
  gboolean is_one_line;
  gboolean has_written;
} Container;

static gsize
skip_digits (SvlText text, gsize i)
{
  while (i < text.length && g_ascii_isdigit (text.data[i]))
    i++;
  return i;
}

/* JSON lacks NaN and the infinities, a plus sign, leading zeros, and a point without digits. */
static gboolean
is_json_number (SvlText text)
{
  gsize start = svl_text_has_prefix (text, "-") ? 1 : 0;
  gsize end = skip_digits (text, start);

  return end > start && (text.data[start] != '0' || end == start + 1) &&
         (end == text.length || text.data[end] != '.' || skip_digits (text, end + 1) > end + 1) &&
         svl_text_is_number (text);
}

static void
append_value (GString *out, const SvlScalar *value)
{
  char digits[SVL_SCALAR_DIGITS];
  SvlText text = svl_scalar_to_text (value, digits);

  if (value->kind == SVL_SCALAR_NULL)
    g_string_append (out, "null");
  else if (value->kind != SVL_SCALAR_STRING &&
           (is_json_number (text) || svl_text_is (text, "true") || svl_text_is (text, "false")))
    svl_append_text (out, text);
  else
    svl_json_append_quoted (out, text);
}

/* An element that was kept from XML is a list if it holds nothing but several of one name. */
static Container
survey (const SvlEntry *entry)
{
  Container container = { *entry, entry->kind == SVL_NODE_ARRAY, TRUE, FALSE };
  SvlEntry parent = *entry;
  SvlEntry child;
  SvlText first_name = { 0 };
  gboolean all_alike = entry->kind == SVL_NODE_ELEMENT;
  gboolean all_numbers = container.is_array;
  gsize count = 0;

  while (!svl_entry_is_packed (entry) && svl_entry_next (&parent, &child)) {
    if (count++ == 0)
      first_name = child.name;
    all_alike = all_alike && child.kind == SVL_NODE_ELEMENT &&
                svl_text_equal (child.name, first_name);
    all_numbers = all_numbers && child.kind == SVL_NODE_NUMBER;
    container.is_one_line &= !child.backend && (count <= MOST_ON_A_LINE || all_numbers);
  }
  container.is_array |= all_alike && count > 1;
  return container;
}

static void
begin_entry (GString *out, GArray *open, const SvlEntry *entry)
{
  Container container;

  if (!entry->backend && entry->value.kind != SVL_SCALAR_NONE) {
    append_value (out, &entry->value);
    return;
  }

  container = survey (entry);
  g_string_append_c (out, container.is_array ? '[' : '{');
  if (entry->value.kind != SVL_SCALAR_NONE) {
    g_string_append (out, "\"#text\": ");
    append_value (out, &entry->value);
    container.has_written = TRUE;
  }
  g_array_append_val (open, container);
}

/* Writes the next child of the innermost open container, or else its end. */
static void
advance (GString *out, GArray *open)
{
  Container *parent = &g_array_index (open, Container, open->len - 1);
  SvlEntry child;

  if (!svl_entry_next (&parent->entry, &child)) {
    if (!parent->is_one_line)
      svl_encode_indent (open->len - 1, out);
    g_string_append_c (out, parent->is_array ? ']' : '}');
    g_array_set_size (open, open->len - 1);
    return;
  }

  if (parent->has_written)
    g_string_append (out, parent->is_one_line ? ", " : ",");
  if (!parent->is_one_line)
    svl_encode_indent (open->len, out);
  parent->has_written = TRUE;

  if (!parent->is_array) {
    svl_json_append_quoted (out, child.name);
    g_string_append (out, ": ");
  }
  begin_entry (out, open, &child);
}

void
svl_encode_json (const SvlEntry *root, GString *out)
{
  g_autoptr (GArray) open = g_array_new (FALSE, FALSE, sizeof (Container));

  begin_entry (out, open, root);
  while (open->len > 0)
    advance (out, open);
  g_string_append_c (out, '\n');
}
