#include "inspect/projects/words.h"

#include "base/text.h"

#define MAX_NAME_BYTES 48

gboolean
svl_has_extension (const char *path, const char *extensions)
{
  const char *dot = strrchr (path, '.');
  gsize length = dot ? strlen (dot + 1) : 0;

  while (length > 0 && *extensions) {
    gsize word = strcspn (extensions, " ");

    if (word == length && g_ascii_strncasecmp (dot + 1, extensions, length) == 0)
      return TRUE;
    extensions += word + (extensions[word] == ' ');
  }
  return FALSE;
}

static gboolean
is_among (SvlText word, const char *words)
{
  gsize singular = word.length - (g_ascii_tolower (word.data[word.length - 1]) == 's');

  while (*words) {
    gsize length = strcspn (words, " ");

    if ((length == word.length || length == singular) &&
        g_ascii_strncasecmp (words, word.data, length) == 0)
      return TRUE;
    words += length + (words[length] == ' ');
  }
  return FALSE;
}

gboolean
svl_has_word (const char *identifier, const char *words)
{
  for (const char *start = identifier, *p = start; *p; start = p) {
    while (g_ascii_isupper (*p))
      p++;
    while (g_ascii_islower (*p))
      p++;
    if (p == start)
      p++;
    else if (is_among (svl_text_between (start, p), words))
      return TRUE;
  }
  return FALSE;
}

gboolean
svl_name_is_among (const char *name, const char *names)
{
  char folded[MAX_NAME_BYTES + 3] = " ";
  gsize length = 1;

  for (; *name && length <= MAX_NAME_BYTES; name++)
    if (*name != '_')
      folded[length++] = g_ascii_tolower (*name);
  folded[length] = ' ';
  return strstr (names, folded) != NULL;
}

gboolean
svl_suggests_door (const char *identifier)
{
  return svl_has_word (identifier,
                       "destination door exit level map next portal room stage teleport warp");
}
