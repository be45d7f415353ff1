#include "formats/xml/xml-scanner.h"

#include <glib/gi18n-lib.h>

#include "base/error.h"

/* g_str_has_prefix() would measure all the rest of the text first. */
static gboolean
starts_with (const char *p, const char *prefix)
{
  return strncmp (p, prefix, strlen (prefix)) == 0;
}

const char *
svl_xml_scanner_fail (SvlXmlScanner *scanner, const char *at, const char *cause)
{
  scanner->failed_at = at;
  scanner->cause = cause;
  return NULL;
}

const char *
svl_xml_scanner_fail_tag (SvlXmlScanner *scanner, const char *at)
{
  return svl_xml_scanner_fail (scanner, at, _ ("A tag is not well-formed."));
}

static void
note (SvlXmlScanner *scanner, SvlOddities oddity)
{
  scanner->builder->tree->oddities |= oddity;
}

static const char *
scan_reference (SvlXmlScanner *scanner, const char *start)
{
  gunichar c;
  const char *p = svl_xml_read_reference (start, &c);

  if (p) {
    if (c < ' ' && !svl_is_space ((char) c))
      note (scanner, SVL_ODDITY_CONTROL_CHARACTER);
    return p;
  }

  for (p = start + 1; g_ascii_isalnum (*p) || *p == '#';)
    p++;
  return svl_xml_scanner_fail (
    scanner, *p ? start : p,
    _ ("An ampersand starts no reference that XML knows; the character itself is written &amp;."));
}

const char *
svl_xml_scan_special (SvlXmlScanner *scanner, const char *p, gboolean *escaped)
{
  if (*p == '&') {
    *escaped = TRUE;
    return scan_reference (scanner, p);
  }

  if (svl_is_space (*p))
    *escaped = TRUE;
  else if (*p == '\0' && svl_builder_is_gap (scanner->builder, p))
    return svl_xml_scanner_fail (scanner, p, NULL);
  else if (*p != '>')
    note (scanner, SVL_ODDITY_CONTROL_CHARACTER);
  else if (p[-1] == ']' && p[-2] == ']')
    note (scanner, SVL_ODDITY_LOOSE_MARKUP);
  return p + 1;
}

/* Past the next @terminator, which lost stretches of zeros must not hide. */
static const char *
scan_past (SvlXmlScanner *scanner, const char *p, const char *terminator)
{
  const char *found;

  while (!(found = strstr (p, terminator))) {
    p += strlen (p);
    if (svl_builder_is_gap (scanner->builder, p))
      return svl_xml_scanner_fail (scanner, p, NULL);
    p++;
  }
  return found + strlen (terminator);
}

static const char *
scan_comment (SvlXmlScanner *scanner, const char *start)
{
  const char *text = start + strlen ("<!--");
  const char *end = scan_past (scanner, text, "-->");

  if (end && memmem (text, (gsize) (end - text) - strlen ("->"), "--", 2))
    note (scanner, SVL_ODDITY_LOOSE_MARKUP);
  return end;
}

static const char *
scan_doctype (SvlXmlScanner *scanner, const char *p)
{
  gboolean in_subset = FALSE;

  while (p && (*p != '>' || in_subset)) {
    if (starts_with (p, "<!ENTITY")) {
      svl_fail (&scanner->builder->error, SVL_ERROR_LIMIT,
                _ ("It has XML entity declarations, which are not allowed"));
      return NULL;
    }

    if (*p == '\0')
      return svl_xml_scanner_fail_tag (scanner, p);
    if (*p == '[' || *p == ']')
      in_subset = *p == '[';

    if (*p == '"' || *p == '\'')
      p = scan_past (scanner, p + 1, *p == '"' ? "\"" : "'");
    else
      p = starts_with (p, "<!--") ? scan_comment (scanner, p) : p + 1;
  }
  return p ? p + 1 : NULL;
}

const char *
svl_xml_scan_aside (SvlXmlScanner *scanner, const char *p)
{
  gsize left = (gsize) (scanner->builder->limit - p);

  if (p[1] == '?')
    return scan_past (scanner, p + 2, "?>");
  if (starts_with (p, "<!--"))
    return scan_comment (scanner, p);
  if (scanner->builder->depth > 0 && starts_with (p, SVL_CDATA_START))
    return scan_past (scanner, p, SVL_CDATA_END);
  if (svl_tree_get_n_spans (scanner->builder->tree) == 0 && starts_with (p, "<!DOCTYPE"))
    return scan_doctype (scanner, p);

  if (strncmp (p, "<!--", left) == 0 || strncmp (p, SVL_CDATA_START, left) == 0)
    p += left;
  return svl_xml_scanner_fail_tag (scanner, p);
}
