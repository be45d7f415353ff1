#include "formats/binary/dictionary.h"

#include "base/limits.h"

gboolean
svl_wire_take_utf8 (SvlText *text)
{
  const char *end = text->data + text->length;
  const char *stop = text->data + MIN (text->length, SVL_STEP_BYTES);

  for (guint n = 0; n < 3 && stop < end && (*stop & 0xC0) == 0x80; n++)
    stop++;
  if (!svl_text_is_utf8 (svl_text_between (text->data, stop)))
    return FALSE;

  *text = svl_text_between (stop, end);
  return TRUE;
}

SvlNodeKind
svl_wire_get_kind (SvlPathStyle syntax, SvlRole role, SvlWireType type)
{
  if (syntax == SVL_PATHS_XML && role == SVL_ROLE_ATTRIBUTE)
    return SVL_NODE_ATTRIBUTE;
  if (syntax == SVL_PATHS_XML)
    return role == SVL_ROLE_CHILD ? SVL_NODE_ELEMENT : SVL_NODE_TEXT;

  switch (type) {
  case SVL_WIRE_NUMBERS:
    return SVL_NODE_ARRAY;
  case SVL_WIRE_NULL:
    return SVL_NODE_NULL;
  case SVL_WIRE_BOOLEAN:
    return SVL_NODE_BOOLEAN;
  case SVL_WIRE_STRING:
    return SVL_NODE_STRING;
  default:
    return SVL_NODE_NUMBER;
  }
}

gboolean
svl_is_prologue (SvlText line)
{
  SvlText stripped = svl_text_strip (line);

  for (gsize i = 0; i < line.length; i++) {
    if ((guchar) line.data[i] < ' ' && line.data[i] != '\t')
      return FALSE;
  }
  return stripped.length > 0 && !strchr ("<{[/", stripped.data[0]);
}

static gboolean
read_text (SvlDictionary *dictionary, SvlText *text)
{
  guint64 length = svl_wire_take_varint (&dictionary->at);

  if (!svl_wire_take_text (&dictionary->at, dictionary->end, length, text))
    return FALSE;
  if (length < SVL_STEP_BYTES)
    return svl_wire_is_utf8 (*text);

  dictionary->text = *text;
  return TRUE;
}

/* Each entry takes at least a byte, which bounds what a count can claim. */
static gpointer
read_count (SvlDictionary *dictionary, gsize entry_size, gsize *count)
{
  guint64 claimed = svl_wire_take_varint (&dictionary->at);

  if (dictionary->at > dictionary->end || claimed > (guint64) (dictionary->end - dictionary->at))
    return NULL;

  *count = claimed;
  return g_try_malloc_n (claimed + 1, entry_size);
}

gboolean
svl_dictionary_begin (SvlDictionary *dictionary, SvlPathStyle syntax, SvlText bytes)
{
  guint64 top;

  dictionary->syntax = syntax;
  dictionary->at = bytes.data;
  dictionary->end = bytes.data + bytes.length;
  dictionary->names = read_count (dictionary, sizeof (SvlText), &dictionary->n_names);
  dictionary->strings = read_count (dictionary, sizeof (SvlText), &dictionary->n_strings);
  dictionary->fields = read_count (dictionary, sizeof (SvlWireField), &dictionary->n_fields);
  dictionary->shapes = read_count (dictionary, sizeof (SvlShape), &dictionary->n_shapes);
  top = svl_wire_take_varint (&dictionary->at);
  if (!dictionary->names || !dictionary->strings || !dictionary->fields || !dictionary->shapes ||
      top >= dictionary->n_shapes)
    return FALSE;

  dictionary->top = &dictionary->shapes[top];
  return read_text (dictionary, &dictionary->prologue);
}

static gboolean
read_field (SvlDictionary *dictionary, SvlWireField *field)
{
  guint64 name = svl_wire_take_varint (&dictionary->at);
  guint8 traits = (guint8) *dictionary->at++;

  if (name >= dictionary->n_names || traits >= 2 * SVL_TRAITS_RUN)
    return FALSE;

  field->name = dictionary->names[name];
  field->type = traits & SVL_TRAITS_TYPE_MASK;
  field->role = traits >> SVL_TRAITS_ROLE_SHIFT & 3;
  field->is_run = (traits & SVL_TRAITS_RUN) != 0;
  field->kind = (guint8) svl_wire_get_kind (dictionary->syntax, field->role, field->type);
  return field->type <= SVL_WIRE_MIXED &&
         (field->role == SVL_ROLE_CHILD || field->type != SVL_WIRE_RECORD);
}

static void
count_varints (SvlShape *shape, SvlWireField *first)
{
  guint count = 0;

  shape->is_flat = TRUE;
  for (gssize i = shape->end - first - 1; i >= 0; i--) {
    SvlWireField *field = &first[i];

    count = !field->is_run && field->type <= SVL_WIRE_DECIMAL ? count + 1 : 0;
    field->n_varints = (guint8) MIN (count, SVL_WIRE_PADDING / SVL_MAX_VARINT_SIZE);
    shape->is_flat &= count > 0 || (!field->is_run && field->type == SVL_WIRE_STRING);
  }
}

static gboolean
read_shape (SvlDictionary *dictionary, SvlShape *shape)
{
  guint64 word = svl_wire_take_varint (&dictionary->at);
  guint64 n_fields = word >> 1;
  SvlWireField *first = dictionary->fields + dictionary->n_fields_used;

  if (n_fields > dictionary->n_fields - dictionary->n_fields_used)
    return FALSE;

  *shape = (SvlShape){ first, first + n_fields, first + n_fields, SVL_NODE_ELEMENT };
  if (dictionary->syntax == SVL_PATHS_POINTER)
    shape->kind = word & 1 ? SVL_NODE_ARRAY : SVL_NODE_OBJECT;
  dictionary->n_fields_used += n_fields;

  for (const SvlWireField *field = first; field < shape->end; field++) {
    shape->has_text |= field->role == SVL_ROLE_TEXT;
    if (field->role == SVL_ROLE_VALUE)
      shape->children_end = MIN (shape->children_end, field);
  }
  count_varints (shape, first);
  return shape->end - shape->children_end <= 1;
}

static gboolean
read_entry (SvlDictionary *dictionary, gsize index)
{
  if (index < dictionary->n_names)
    return read_text (dictionary, &dictionary->names[index]);
  index -= dictionary->n_names;
  if (index < dictionary->n_strings)
    return read_text (dictionary, &dictionary->strings[index]);
  index -= dictionary->n_strings;
  if (index < dictionary->n_fields)
    return read_field (dictionary, &dictionary->fields[index]);
  return read_shape (dictionary, &dictionary->shapes[index - dictionary->n_fields]);
}

SvlStep
svl_dictionary_step (SvlDictionary *dictionary)
{
  gsize n_entries = dictionary->n_names + dictionary->n_strings + dictionary->n_fields +
                    dictionary->n_shapes;
  const char *start = dictionary->at;
  const SvlShape *top = dictionary->top;

  /* A long text always ends a step, being longer than one. */
  if (dictionary->text.length > 0)
    return svl_wire_take_utf8 (&dictionary->text) ? SVL_STEP_MORE : SVL_STEP_FAILED;

  while (dictionary->n_read < n_entries) {
    if (!read_entry (dictionary, dictionary->n_read++) || dictionary->at > dictionary->end)
      return SVL_STEP_FAILED;
    if ((gsize) (dictionary->at - start) >= SVL_STEP_BYTES)
      return SVL_STEP_MORE;
  }

  if (dictionary->at != dictionary->end || top->end - top->first != 1 || top->first->is_run ||
      top->first->role != SVL_ROLE_CHILD)
    return SVL_STEP_FAILED;
  return SVL_STEP_DONE;
}

void
svl_dictionary_clear (SvlDictionary *dictionary)
{
  g_free (dictionary->names);
  g_free (dictionary->strings);
  g_free (dictionary->fields);
  g_free (dictionary->shapes);
  *dictionary = (SvlDictionary){ 0 };
}
