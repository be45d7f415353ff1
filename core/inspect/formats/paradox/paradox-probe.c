/* Nearly any text is words, braces and equals signs, so a file without a magic word is told by what
 * it lacks: the commas, brackets and keywords of its look-alikes. */

#include "base/bytes.h"
#include "inspect/formats/paradox/paradox-private.h"

/* Entries that follow each other in a block with no comma between, which rule out Lua. */
#define CONVINCING_NEIGHBOURS 4

#define KIND_OFFSET 5

static guint32
read_hexadecimal (const char *digits, guint count)
{
  guint32 number = 0;

  for (guint i = 0; i < count; i++)
    number = number << 4 | (guint32) g_ascii_xdigit_value (digits[i]);
  return number;
}

gboolean
svl_paradox_read_header (SvlText content, ParadoxHeader *header)
{
  gsize end = strlen ("SAV");

  if (!svl_text_has_prefix (content, "SAV"))
    return FALSE;
  while (g_ascii_isxdigit (svl_bytes_get_byte (content, end)))
    end++;
  if (end < PARADOX_LENGTH_OFFSET + PARADOX_LENGTH_DIGITS)
    return FALSE;

  end += svl_bytes_have_tag (content, end, "\r") != FALSE;
  *header = (ParadoxHeader){ end + 1, read_hexadecimal (content.data + KIND_OFFSET, 2),
                             read_hexadecimal (content.data + PARADOX_LENGTH_OFFSET,
                                               PARADOX_LENGTH_DIGITS) };
  return svl_bytes_have_tag (content, end, "\n");
}

gsize
svl_paradox_measure_magic (SvlText content, const char *suffix)
{
  static const char *const games[] = { "EU4", "CK2", "HOI4" };

  for (guint i = 0; i < G_N_ELEMENTS (games); i++)
    if (svl_text_has_prefix (content, games[i]) &&
        svl_bytes_have_tag (content, strlen (games[i]), suffix))
      return strlen (games[i]) + strlen (suffix);
  return 0;
}

gboolean
svl_paradox_is_binary (SvlText content)
{
  ParadoxHeader header;

  return svl_paradox_measure_magic (content, "bin") > 0 ||
         (svl_paradox_read_header (content, &header) && header.kind % 2 == 1);
}

typedef struct {
  guint depth;
  guint n_blocks;
  guint n_neighbours;
  char last; /* The token before: a brace, =, or v for a value and k for what may be a key. */
} Survey;

static gboolean
is_foreign (SvlText word)
{
  return svl_text_has_any (word, ",;[]()") || svl_text_ends_in (word, ":") ||
         svl_text_has_prefix (word, "--") || svl_text_has_prefix (word, "//") ||
         svl_text_is (word, "true") || svl_text_is (word, "false") || svl_text_is (word, "nil");
}

static const char *
skip_string (const char *p)
{
  for (p++; *p && *p != '"'; p++)
    p += *p == '\\' && p[1];
  return p + (*p != '\0');
}

/* Returns NULL at what these files do not have. */
static const char *
survey_token (Survey *survey, const char *p)
{
  char last = survey->last;
  const char *end = *p == '"' ? skip_string (p) : svl_scan_to (p, PARADOX_WORD_ENDS);

  if (svl_char_is (*p, SVL_CHAR_EQUALS | SVL_CHAR_ANGLE)) {
    survey->last = '=';
    return last == 'k' || last == 'v' ? p + 1 + (p[1] == '=') : NULL;
  }
  if (survey->depth == 0 && (last == 'k' || *p == '}' || (*p == '{' && !last)))
    return NULL;

  if (end == p) {
    survey->last = *p;
    survey->n_blocks += *p == '{';
    survey->depth = *p == '{' ? survey->depth + 1 : survey->depth - 1;
    return p + 1;
  }
  if (*p != '"' && is_foreign (svl_text_between (p, end)))
    return NULL;

  survey->n_neighbours += survey->depth > 0 && last != '=' && last != '{';
  survey->last = last == '=' ? 'v' : 'k';
  return end;
}

SvlMatch
svl_paradox_probe (SvlText content)
{
  SvlProbeSample sample;
  Survey survey = { 0 };
  const char *p;

  if (svl_paradox_measure_magic (svl_text_skip_preamble (content), "txt") > 0)
    return SVL_MATCH_CERTAIN;

  p = svl_sample_take (&sample, content);
  while (p && *(p = svl_scan_past (p, SVL_CHAR_SPACE)) &&
         survey.n_neighbours < CONVINCING_NEIGHBOURS)
    p = *p == '#' ? svl_scan_to (p, SVL_CHAR_BREAK) : survey_token (&survey, p);
  if (!p || survey.n_blocks == 0)
    return SVL_MATCH_NO;

  /* So far it may be Lua too, and a save has no blanks around its equals signs. */
  return survey.n_neighbours == 0 && strstr (sample.text, " = ") ? SVL_MATCH_POSSIBLE
                                                                 : SVL_MATCH_LIKELY;
}
