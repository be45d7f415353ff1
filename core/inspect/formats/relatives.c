#include "inspect/formats/relatives.h"

#include <glib/gi18n-lib.h>

#include "base/bytes.h"
#include "inspect/formats/paradox/paradox.h"
#include "inspect/formats/text/scanner.h"

#define LONGEST_FILE_NAME 128

#define SII N_ ("It is in SCS Software’s SII format, which is not read")

static const struct {
  const char *magic;
  const char *sentence;
} magics[] = {
  { "bplist00", N_ ("It is a binary property list, which is not read") },
  { "SiiNunit", SII },
  { "ScsC", SII },
  { "BSII", SII },
  { "<!-- kv3 ", N_ ("It is in Valve’s KeyValues3 format, which is not read") },
};

/* Files in a row, each after its name in UTF-16 and the length of that. */
static gboolean
is_barotrauma (SvlText content)
{
  guint32 length = svl_bytes_get_le (content, 0, 4);
  char name[LONGEST_FILE_NAME + 1] = "";

  for (guint32 i = 0; i < length && length <= LONGEST_FILE_NAME; i++)
    name[i] = (char) svl_bytes_get_le (content, 4 + 2 * i, 2);
  return strlen (name) == length &&
         (g_str_has_suffix (name, ".xml") || g_str_has_suffix (name, ".sub"));
}

/* Palworld's header, with the letter of that codec. */
static gboolean
is_oodle (SvlText content)
{
  return svl_bytes_have_tag (content, 8, "PlM") && svl_bytes_get_byte (content, 3) < 0x40 &&
         svl_bytes_get_byte (content, 7) < ' ';
}

static const char *
skip_quoted (const char *p)
{
  const char *end = *p == '"' ? svl_scan_to (p + 1, SVL_CHAR_QUOTE | SVL_CHAR_BREAK) : p;

  return *end == '"' ? end + 1 : p;
}

/* Names and braces, down to a first key and value with nothing but blanks between. */
static gboolean
is_key_values (const char *p)
{
  guint n_blocks = 0;

  for (SvlText line; svl_sample_next_line (&p, &line);) {
    const char *key_end = skip_quoted (line.data);
    const char *value = svl_scan_past (key_end, SVL_CHAR_BLANK);

    if (svl_text_has_prefix (line, "//") || svl_text_has_prefix (line, "#"))
      continue;
    if (key_end == line.data)
      value = svl_scan_past (svl_scan_to (line.data, SVL_CHAR_SPACE), SVL_CHAR_BLANK);
    if (skip_quoted (value) > value)
      return n_blocks > 0 && (key_end > line.data ||
                              !svl_text_has_any (svl_text_between (line.data, value), "=:,["));
    if (svl_text_has_any (line, "=:,[<"))
      return FALSE;
    n_blocks += svl_text_ends_in (line, "{") != FALSE;
  }
  return FALSE;
}

static gboolean
is_heading (SvlText line, const char *opener)
{
  return svl_text_has_prefix (line, opener) && svl_text_ends_in (line, "]") &&
         line.length > strlen (opener) + 1 && g_ascii_isalpha (line.data[strlen (opener)]);
}

/* The first tag that closes is the last that was opened. A string may hold markup like it. */
static gboolean
is_wml (const char *p)
{
  SvlText tag = { "", 0 };
  gboolean is_in_string = FALSE;

  for (SvlText line; svl_sample_next_line (&p, &line);) {
    if (!is_in_string && is_heading (line, "[/"))
      return svl_text_equal (svl_bytes_from (line, 2), tag);
    if (!is_in_string && is_heading (line, "["))
      tag = svl_bytes_from (line, 1);
    else if (!is_in_string && !svl_text_has_any (line, "=#"))
      return FALSE;

    for (gsize i = 0; i < line.length; i++)
      is_in_string ^= line.data[i] == '"';
  }
  return FALSE;
}

static gboolean
is_endless_sky (const char *p)
{
  return g_str_has_prefix (p, "pilot ") && strstr (p, "\ndate ");
}

static gboolean
is_freeciv (const char *p)
{
  return (g_str_has_prefix (p, "[scenario]") || g_str_has_prefix (p, "[savefile]")) &&
         strstr (p, "[savefile]") && strstr (p, "\noptions=\"");
}

/* Until it has a list of tables or a value of several lines, TOML reads well as INI. */
static gboolean
is_toml (const char *p)
{
  if (g_str_has_prefix (p, "[gd_") || (*p != '[' && !strstr (p, "\n[")))
    return FALSE;

  for (SvlText line; svl_sample_next_line (&p, &line);) {
    SvlText value = line;

    if (svl_text_has_prefix (line, "#"))
      continue;
    if (is_heading (line, "[[") && !svl_text_has_any (line, ", "))
      return strstr (p, "=") != NULL;
    if (is_heading (line, "["))
      continue;
    if (!svl_bytes_skip_past (&value, " = ") || svl_text_ends_in (line, "{;"))
      return FALSE;
    if ((svl_text_has_prefix (value, "[") && svl_text_ends_in (value, "[,")) ||
        svl_text_has_prefix (value, "\"\"\"") || svl_text_has_prefix (value, "'''"))
      return TRUE;
  }
  return FALSE;
}

static gboolean
is_mini_yaml (const char *p)
{
  for (SvlText line; svl_sample_next_line (&p, &line);) {
    const char *start = svl_scan_past (p, SVL_CHAR_BREAK);
    SvlText next;

    if (svl_text_has_prefix (line, "#"))
      continue;
    if (!g_ascii_isalpha (line.data[0]) || !svl_text_has_any (line, ":") ||
        svl_text_has_any (line, "={[\"") || *start == ' ')
      return FALSE;
    if (*start == '\t')
      return svl_sample_next_line (&p, &next) && svl_text_has_any (next, ":");
  }
  return FALSE;
}

static const struct {
  gboolean (*has_start) (SvlText content);
  gboolean (*has_lines) (const char *sample);
  const char *sentence;
} syntaxes[] = {
  { svl_paradox_is_binary, NULL,
    N_ ("It is in Paradox’s binary format, which is not read. The game writes text outside ironman "
        "mode, or in its debug mode") },
  { is_barotrauma, NULL, N_ ("It is Barotrauma’s bundle of files, which is not read") },
  { is_oodle, NULL,
    N_ (
      "It is an Unreal save that is compressed with Oodle, a proprietary codec that is not read") },
  { NULL, is_key_values, N_ ("It is in Valve’s KeyValues format, which is not read") },
  { NULL, is_wml, N_ ("It is in Wesnoth’s WML, which is not read") },
  { NULL, is_endless_sky, N_ ("It is in Endless Sky’s format, which is not read") },
  { NULL, is_freeciv, N_ ("It is in Freeciv’s format, which is not read") },
  { NULL, is_toml, N_ ("It is TOML, which is not read") },
  { NULL, is_mini_yaml, N_ ("It is indented by tabs, as OpenRA’s MiniYAML is, which is not read") },
};

const char *
svl_describe_relative (SvlText content)
{
  SvlText text = svl_text_skip_preamble (content);
  SvlProbeSample sample;

  for (guint i = 0; i < G_N_ELEMENTS (magics); i++)
    if (svl_text_has_prefix (text, magics[i].magic))
      return _ (magics[i].sentence);
  if (svl_text_has_prefix (text, "{") || svl_text_has_prefix (text, "<"))
    return NULL;

  svl_sample_take (&sample, text);
  for (guint i = 0; i < G_N_ELEMENTS (syntaxes); i++)
    if (syntaxes[i].has_start ? syntaxes[i].has_start (content)
                              : syntaxes[i].has_lines (sample.text))
      return _ (syntaxes[i].sentence);
  return NULL;
}

/* Whether @markup starts with @opening, in any letter case, and no more of a name. */
static gboolean
opens_with (const char *markup, const char *opening)
{
  return g_ascii_strncasecmp (markup, opening, strlen (opening)) == 0 &&
         (markup[strlen (opening)] == '>' || svl_is_space (markup[strlen (opening)]));
}

static gboolean
is_html (const char *p)
{
  while (g_str_has_prefix (p, "<?") || g_str_has_prefix (p, "<!--")) {
    const char *closer = p[1] == '?' ? ">" : "-->";

    if (!(p = strstr (p, closer)))
      return FALSE;
    p = svl_scan_past (p + strlen (closer), SVL_CHAR_SPACE);
  }
  return opens_with (p, "<!DOCTYPE html") || opens_with (p, "<html");
}

const char *
svl_describe_loose_relative (SvlText content)
{
  SvlProbeSample sample;

  return is_html (svl_sample_take (&sample, content)) ? _ ("It is a web page in HTML, not a save")
                                                      : NULL;
}
