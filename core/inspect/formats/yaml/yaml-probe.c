/* Any prose with a colon is YAML of a kind, so a likely match takes several entries, some of them
 * nested, and few other lines. */

#include "inspect/formats/yaml/yaml-private.h"

#define CONVINCING_ENTRIES 4

/* A quoted string may run on at the left edge. */
#define ENTRIES_PER_ODD_LINE 20

const char *
svl_yaml_skip_key (const char *p)
{
  const char *start = p;

  if (*p == '"' || *p == '\'') {
    for (p++; !svl_char_is (*p, SVL_CHAR_BREAK | SVL_CHAR_CONTROL); p++) {
      if (*p == *start && (*p == '"' || p[1] != '\''))
        return *svl_scan_past (p + 1, SVL_CHAR_BLANK) == ':' ? p + 1 : NULL;
      p += *p == (*start == '"' ? '\\' : '\'') && p[1];
    }
    return NULL;
  }

  for (; !svl_char_is (*p, SVL_CHAR_BREAK | SVL_CHAR_CONTROL); p++)
    if (svl_yaml_is_at_mark (p, ":"))
      return svl_scan_back (start, p);
  return NULL;
}

static gboolean
is_entry (const char *p)
{
  const char *end = svl_yaml_skip_key (p);

  return end && end > p && (*p == '"' || !svl_text_has_any (svl_text_between (p, end), "{}[]=<"));
}

/* @line is not the first. */
static gboolean
is_below_key (const char *line)
{
  const char *before = line - 1;

  while (svl_char_is (*before, SVL_CHAR_SPACE))
    before--;
  return line[-1] == ' ' && *before == ':';
}

SvlMatch
svl_yaml_probe (SvlText content)
{
  SvlProbeSample sample;
  const char *p = svl_sample_take (&sample, content);
  guint n_entries = 0, n_items = 0, n_odd = 0;
  gboolean is_nested = g_str_has_prefix (p, "--- ");

  if (g_str_has_prefix (p, "%YAML"))
    return SVL_MATCH_CERTAIN;

  for (SvlText line; svl_sample_next_line (&p, &line);) {
    const char *key = line.data;

    if (*key == '#' || *key == '%' || svl_yaml_is_at_mark (key, "?") ||
        svl_yaml_is_at_mark (key, "..."))
      continue;
    while (svl_yaml_is_at_mark (key, "-") && key < p)
      key = svl_scan_past (key + 1, SVL_CHAR_BLANK);

    is_nested |= is_entry (key) && (key > line.data || (n_entries > 0 && is_below_key (line.data)));
    if (svl_yaml_is_at_mark (key, "---") || (key > line.data && !is_entry (key)))
      n_items++;
    else if (is_entry (key))
      n_entries++;
    else if (n_entries + n_items == 0)
      return SVL_MATCH_NO;
    else
      n_odd += *p && line.data[-1] == '\n';
  }

  if (is_nested && n_entries >= CONVINCING_ENTRIES + n_odd * ENTRIES_PER_ODD_LINE)
    return SVL_MATCH_LIKELY;
  return n_entries > 0 && n_entries + n_items > 1 ? SVL_MATCH_POSSIBLE : SVL_MATCH_NO;
}
