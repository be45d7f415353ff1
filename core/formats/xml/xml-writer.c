#include "formats/xml/xml-writer.h"

#include "formats/binary/value.h"
#include "formats/xml/xml.h"

#define DECLARATION "<?xml version=\"1.0\" encoding=\"utf-8\"?>"

static const char *
get_entity (char c, char quote)
{
  switch (c) {
  case '&':
    return "&amp;";
  case '<':
    return "&lt;";
  case '>':
    return "&gt;";
  case '"':
    return quote == c ? "&quot;" : NULL;
  case '\'':
    return quote == c ? "&apos;" : NULL;
  default:
    return NULL;
  }
}

void
svl_xml_append_escaped (SvlText value, char quote, GString *out)
{
  const char *end = value.data + value.length;
  const char *run = value.data;

  for (const char *p = run; p < end; p++) {
    const char *entity = get_entity (*p, quote);

    if (!entity && ((guchar) *p >= ' ' || (!quote && (*p == '\n' || *p == '\t'))))
      continue;

    svl_append_text (out, svl_text_between (run, p));
    if (entity)
      g_string_append (out, entity);
    else
      g_string_append_printf (out, "&#x%X;", (guint) *p);
    run = p + 1;
  }
  svl_append_text (out, svl_text_between (run, end));
}

static void
append_attribute (GString *out, SvlText name, SvlText value)
{
  svl_append_text (g_string_append_c (out, ' '), name);
  svl_xml_append_escaped (value, '"', g_string_append (out, "=\""));
  g_string_append_c (out, '"');
}

void
svl_xml_append_attribute (GString *out, const char *name, const char *value)
{
  g_autofree char *valid = g_utf8_make_valid (value, -1);
  g_autoptr (GString) strict = g_string_new (NULL);

  for (const char *p = valid; *p; p = g_utf8_next_char (p)) {
    gunichar c = g_utf8_get_char (p);
    gboolean is_allowed = c >= ' ' ? c != 0xFFFE && c != 0xFFFF : svl_is_space (*p);

    g_string_append_unichar (strict, is_allowed ? c : 0xFFFD);
  }
  append_attribute (out, svl_text (name), svl_text_of_string (strict));
}

static void
start_content (SvlTextWriter *self, SvlOpenBranch *parent)
{
  if (!parent->has_content)
    g_string_append_c (self->out, '>');
  parent->has_content = TRUE;
}

static gboolean
start_element (SvlTextWriter *self, SvlText name)
{
  SvlOpenBranch *parent = svl_text_writer_get_parent (self);

  if (self->has_root || !svl_xml_is_name (name))
    return FALSE;

  if (parent) {
    start_content (self, parent);
    svl_text_writer_break_line (self, parent);
  }
  svl_append_text (g_string_append_c (self->out, '<'), name);
  return TRUE;
}

static void
end_element (SvlTextWriter *self, SvlText name, gboolean has_content)
{
  if (has_content)
    svl_append_text (g_string_append (self->out, "</"), name);
  g_string_append (self->out, has_content ? ">" : "/>");
  svl_text_writer_end_part (self);
}

static gboolean
add (SvlTreeWriter *writer, SvlRole role, SvlText name, const SvlWireValue *value)
{
  SvlTextWriter *self = (SvlTextWriter *) writer;
  SvlOpenBranch *parent = svl_text_writer_get_parent (self);
  SvlText text = svl_wire_value_to_text (value, self->scratch);

  if (role == SVL_ROLE_CHILD) {
    if (!start_element (self, name))
      return FALSE;
    if (text.length > 0)
      svl_xml_append_escaped (text, '\0', g_string_append_c (self->out, '>'));
    end_element (self, name, text.length > 0);
  } else if (parent && role != SVL_ROLE_ATTRIBUTE) {
    start_content (self, parent);
    parent->flags |= SVL_BRANCH_ONE_LINE;
    svl_xml_append_escaped (text, '\0', self->out);
  } else if (parent && !parent->has_content && svl_xml_is_name (name)) {
    append_attribute (self->out, name, text);
  } else {
    return FALSE;
  }
  return TRUE;
}

static gboolean
begin (SvlTreeWriter *writer, SvlText name, SvlBranchFlags flags)
{
  if (!start_element ((SvlTextWriter *) writer, name))
    return FALSE;

  svl_text_writer_push ((SvlTextWriter *) writer, name, flags);
  return TRUE;
}

static void
end (SvlTreeWriter *writer)
{
  SvlText name;
  SvlOpenBranch branch = svl_text_writer_pop ((SvlTextWriter *) writer, &name);

  end_element ((SvlTextWriter *) writer, name, branch.has_content);
}

SvlTreeWriter *
svl_xml_writer_new (SvlLayout layout, SvlText prologue, GString *out)
{
  return svl_text_writer_new (&(SvlTreeWriter){ begin, add, end }, layout,
                              prologue.length > 0 ? prologue : svl_text (DECLARATION), out);
}
