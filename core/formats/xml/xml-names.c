#include "formats/xml/xml-names.h"

#include "formats/xml/xml.h"

/* Beyond ASCII, from XML 1.0's fifth edition. */
static const struct {
  gunichar first, last;
  gboolean may_start;
} name_characters[] = {
  { 0xB7, 0xB7, FALSE },    { 0xC0, 0xD6, TRUE },     { 0xD8, 0xF6, TRUE },
  { 0xF8, 0x2FF, TRUE },    { 0x300, 0x36F, FALSE },  { 0x370, 0x37D, TRUE },
  { 0x37F, 0x1FFF, TRUE },  { 0x200C, 0x200D, TRUE }, { 0x203F, 0x2040, FALSE },
  { 0x2070, 0x218F, TRUE }, { 0x2C00, 0x2FEF, TRUE }, { 0x3001, 0xD7FF, TRUE },
  { 0xF900, 0xFDCF, TRUE }, { 0xFDF0, 0xFFFD, TRUE }, { 0x10000, 0xEFFFF, TRUE },
};

gboolean
svl_xml_is_name_character (gunichar c, gboolean is_first)
{
  if (c < 0x80)
    return g_ascii_isalnum (c) || c == '_' || c == ':' || (!is_first && (c == '-' || c == '.'));

  for (guint i = 0; i < G_N_ELEMENTS (name_characters); i++)
    if (c >= name_characters[i].first && c <= name_characters[i].last)
      return name_characters[i].may_start || !is_first;
  return FALSE;
}

gboolean
svl_xml_is_name (SvlText name)
{
  const char *end = name.data + name.length;

  for (const char *p = name.data; p < end; p = g_utf8_next_char (p)) {
    gunichar c = (guchar) *p < 0x80 ? (guchar) *p : g_utf8_get_char_validated (p, end - p);

    if (!svl_xml_is_name_character (c, p == name.data))
      return FALSE;
  }
  return name.length > 0;
}

/* Fills @buffer with zeros up to @length. */
static gboolean
extend (SvlXmlNames *names, SvlBuffer *buffer, gsize length)
{
  if (length <= buffer->length)
    return TRUE;
  if (!svl_buffer_reserve (buffer, length - buffer->length, &names->builder->error))
    return FALSE;

  memset (buffer->data + buffer->length, 0, length - buffer->length);
  buffer->length = length;
  return TRUE;
}

static gboolean
find_prefix (SvlXmlNames *names, SvlText name, SvlXmlName *known)
{
  const char *end = name.data + name.length;
  const char *colon = memchr (name.data, ':', name.length);

  if (!colon || colon == name.data || colon + 1 == end || svl_text_has_prefix (name, "xml:"))
    return TRUE;

  if (!names->prefixes)
    names->prefixes = svl_names_new ();
  known->declares = svl_text_has_prefix (name, "xmlns:") != FALSE;
  known->prefix = svl_names_intern (names->prefixes, known->declares
                                                       ? svl_text_between (colon + 1, end)
                                                       : svl_text_between (name.data, colon));
  return extend (names, &names->declarers, (known->prefix + 1) * sizeof (guint32));
}

gboolean
svl_xml_names_meet (SvlXmlNames *names, SvlName id)
{
  SvlTree *tree = names->builder->tree;
  SvlText name = svl_names_get (tree->names, id);

  if (!extend (names, &names->known, (id + 1) * sizeof (SvlXmlName)))
    return FALSE;

  if (!svl_xml_is_name (name))
    names->has_bad_name = TRUE;
  else if (g_ascii_isdigit (name.data[0]))
    tree->oddities |= SVL_ODDITY_NUMERIC_NAME;

  svl_xml_names_get (names, id)->length = (guint32) name.length;
  return find_prefix (names, name, svl_xml_names_get (names, id));
}

/* An element that declares something has an attribute, which its `after` takes in as it closes. */
static gboolean
is_still_open (const SvlSpan *spans, guint32 declarer)
{
  return declarer > 0 && spans[declarer - 1].after == declarer;
}

void
svl_xml_names_check_prefixes (SvlXmlNames *names)
{
  SvlTree *tree = names->builder->tree;
  const SvlSpan *spans = svl_tree_get_spans (tree);
  guint32 *declarers = (guint32 *) (void *) names->declarers.data;
  guint32 element = names->builder->open;

  /* Of the declarations in force, the outermost lasts longest. */
  for (guint32 i = element + 1; i < svl_tree_get_n_spans (tree); i++) {
    const SvlXmlName *name = svl_xml_names_get (names, spans[i].name);

    if (name->declares && !is_still_open (spans, declarers[name->prefix]))
      declarers[name->prefix] = element + 1;
  }

  for (guint32 i = element; i < svl_tree_get_n_spans (tree); i++) {
    const SvlXmlName *name = svl_xml_names_get (names, spans[i].name);

    if (name->prefix != SVL_NO_NAME && !is_still_open (spans, declarers[name->prefix]))
      tree->oddities |= SVL_ODDITY_UNDECLARED_PREFIX;
  }
  names->has_prefix = FALSE;
}

void
svl_xml_names_clear (SvlXmlNames *names)
{
  svl_buffer_clear (&names->known);
  svl_buffer_clear (&names->declarers);
  g_clear_pointer (&names->prefixes, svl_names_free);
}
