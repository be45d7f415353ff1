#include "base/spelling.h"

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "base/text.h"

#define LONGEST_NAME 255
#define LONGEST_MESSAGE 300
#define MOST_SLIPS 3

static gboolean
is_same_letter (char a, char b)
{
  return g_ascii_tolower (a) == g_ascii_tolower (b);
}

/* How many bytes must be added, dropped, changed or swapped with the next, letter case aside. */
static guint
count_slips (const char *a, guint a_length, const char *b, guint b_length)
{
  guint rows[3][LONGEST_NAME + 1];

  for (guint j = 0; j <= b_length; j++)
    rows[0][j] = j;

  for (guint i = 1; i <= a_length; i++) {
    guint *row = rows[i % 3];
    const guint *above = rows[(i + 2) % 3];
    const guint *two_above = rows[(i + 1) % 3];

    row[0] = i;
    for (guint j = 1; j <= b_length; j++) {
      guint changed = above[j - 1] + !is_same_letter (a[i - 1], b[j - 1]);

      row[j] = MIN (changed, MIN (above[j], row[j - 1]) + 1);
      if (i > 1 && j > 1 && is_same_letter (a[i - 1], b[j - 2]) &&
          is_same_letter (a[i - 2], b[j - 1]))
        row[j] = MIN (row[j], two_above[j - 2] + 1);
    }
  }
  return rows[a_length % 3][b_length];
}

/* Whether @typed is the file name in @path, with or without its extension. */
static gboolean
names_file (const char *typed, gsize length, const char *path)
{
  const char *slash = strrchr (path, '/');
  const char *name = slash ? slash + 1 : path;

  return length > 0 && g_ascii_strncasecmp (name, typed, length) == 0 &&
         (name[length] == '\0' || name[length] == '.');
}

void
svl_spelling_consider (SvlSpelling *spelling, const char *name)
{
  gsize typed_length = strlen (spelling->typed);
  gsize length = strlen (name);
  gsize allowed = MIN ((typed_length + 1) / 3, MOST_SLIPS);
  guint distance = G_MAXUINT;

  if (names_file (spelling->typed, typed_length, name))
    distance = 0;
  else if (MAX (length, typed_length) <= MIN (MIN (length, typed_length) + allowed, LONGEST_NAME))
    distance = count_slips (spelling->typed, (guint) typed_length, name, (guint) length);

  if (distance <= allowed && (!spelling->likely || distance < spelling->distance)) {
    spelling->likely = name;
    spelling->distance = distance;
  }
}

gboolean
svl_spelling_fail (const SvlSpelling *spelling, GError **error, const char *format, ...)
{
  g_autofree char *raw = NULL;
  g_autofree char *message = NULL;
  va_list arguments;

  va_start (arguments, format);
  raw = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  /* What was typed may be a whole line of the wrong file, or differ by a control character. */
  message = svl_text_dup_preview (svl_text (raw), LONGEST_MESSAGE);

  if (!spelling->likely)
    return svl_fail (error, SVL_ERROR_NOT_FOUND, "%s", message);

  /* Translators: the first is a sentence such as: There is no scene “dokcs” */
  return svl_fail (error, SVL_ERROR_NOT_FOUND, _ ("%s. Did you mean “%s”?"), message,
                   spelling->likely);
}

gboolean
svl_parse_choice (const char *word, const char *const *choices, guint *index, GError **error)
{
  SvlSpelling spelling = { word };
  g_autofree char *list = NULL;

  for (guint i = 0; choices[i]; i++) {
    if (g_ascii_strcasecmp (word, choices[i]) == 0) {
      *index = i;
      return TRUE;
    }
    svl_spelling_consider (&spelling, choices[i]);
  }

  list = g_strjoinv (", ", (char **) choices);
  return svl_spelling_fail (&spelling, error, _ ("“%s” is not one of %s"), word, list);
}
