#include "inspect/search/search.h"

#include <glib/gi18n-lib.h>

#include "base/error.h"

#define NODES_PER_STEP 8192

typedef enum {
  VERDICT_UNKNOWN,
  VERDICT_MATCHES,
  VERDICT_DIFFERS,
} Verdict;

struct _SvlSearch {
  SvlDocument *document;
  char *text;
  gboolean ignores_case;
  GRegex *regex;    /* NULL where comparing bytes will do. */
  guint8 *verdicts; /* By name, so that each is looked at once. */
  GString *scratch;
  gboolean is_literal;
  SvlNode exact_match;
  SvlNode next;
  guint32 n_done;
};

SvlSearch *
svl_search_new (SvlDocument *document, const char *text, SvlSearchFlags flags, GError **error)
{
  g_autoptr (SvlSearch) search = g_new0 (SvlSearch, 1);
  g_autoptr (GError) failure = NULL;

  search->document = svl_document_ref (document);
  search->text = g_strdup (text);
  search->ignores_case = (flags & SVL_SEARCH_IGNORE_CASE) != 0;
  search->verdicts = g_new0 (guint8, svl_document_get_name_limit (document));
  search->scratch = g_string_new (NULL);
  search->is_literal = !(flags & SVL_SEARCH_REGEX);
  search->exact_match = SVL_NO_NODE;
  search->next = svl_document_get_root (document);

  if (!g_utf8_validate (text, -1, NULL)) {
    svl_fail (error, SVL_ERROR_MALFORMED, _ ("The text is not valid UTF-8"));
    return NULL;
  }

  if ((flags & SVL_SEARCH_REGEX) || (search->ignores_case && !g_str_is_ascii (text))) {
    g_autofree char *pattern = flags & SVL_SEARCH_REGEX ? g_strdup (text)
                                                        : g_regex_escape_string (text, -1);

    search->regex = g_regex_new (pattern, search->ignores_case ? G_REGEX_CASELESS : 0, 0, &failure);
    if (!search->regex) {
      svl_fail (error, SVL_ERROR_MALFORMED, "%s", failure->message);
      return NULL;
    }
  }
  return g_steal_pointer (&search);
}

void
svl_search_free (SvlSearch *search)
{
  svl_document_unref (search->document);
  g_clear_pointer (&search->regex, g_regex_unref);
  g_string_free (search->scratch, TRUE);
  g_free (search->verdicts);
  g_free (search->text);
  g_free (search);
}

static gboolean
contains_in_any_case (SvlText haystack, SvlText needle)
{
  char lower = g_ascii_tolower (needle.data[0]), upper = g_ascii_toupper (needle.data[0]);

  for (gsize i = 0; i + needle.length <= haystack.length; i++)
    if ((haystack.data[i] == lower || haystack.data[i] == upper) &&
        g_ascii_strncasecmp (haystack.data + i, needle.data, needle.length) == 0)
      return TRUE;
  return needle.length == 0;
}

static gboolean
text_matches (const SvlSearch *search, SvlText text)
{
  SvlText needle = svl_text (search->text);

  if (search->regex)
    return g_regex_match_full (search->regex, text.data, (gssize) text.length, 0, 0, NULL, NULL);
  if (search->ignores_case)
    return contains_in_any_case (text, needle);
  return memmem (text.data, text.length, needle.data, needle.length) != NULL;
}

static gboolean
node_matches (SvlSearch *search, SvlNode node)
{
  const SvlDocument *document = search->document;
  SvlName name = svl_node_get_name_id (document, node);

  if (name != SVL_NO_NAME && search->verdicts[name] == VERDICT_UNKNOWN)
    search->verdicts[name] = text_matches (search, svl_document_get_name (document, name))
                               ? VERDICT_MATCHES
                               : VERDICT_DIFFERS;

  return search->verdicts[name] == VERDICT_MATCHES ||
         (svl_node_has_value (document, node) &&
          text_matches (search, svl_node_get_value (document, node, search->scratch)));
}

static gboolean
is_whole_text (const SvlSearch *search, SvlText text)
{
  return text.length == strlen (search->text) && text_matches (search, text);
}

static void
note_if_exact (SvlSearch *search, SvlNode node)
{
  const SvlDocument *document = search->document;
  SvlName name = svl_node_get_name_id (document, node);

  if ((name != SVL_NO_NAME && is_whole_text (search, svl_document_get_name (document, name))) ||
      (svl_node_has_value (document, node) &&
       is_whole_text (search, svl_node_get_value (document, node, search->scratch))))
    search->exact_match = node;
}

gboolean
svl_search_step (SvlSearch *search, GArray *matches)
{
  for (guint n = 0; n < NODES_PER_STEP && search->next != SVL_NO_NODE; n++, search->n_done++) {
    if (node_matches (search, search->next)) {
      g_array_append_val (matches, search->next);
      if (search->is_literal && search->exact_match == SVL_NO_NODE)
        note_if_exact (search, search->next);
    }
    search->next =
      svl_node_get_next (search->document, search->next, svl_document_get_root (search->document));
  }
  return search->next != SVL_NO_NODE;
}

SvlNode
svl_search_get_exact_match (const SvlSearch *search)
{
  return search->exact_match;
}

double
svl_search_get_fraction (const SvlSearch *search)
{
  return search->next == SVL_NO_NODE
           ? 1
           : (double) search->n_done / svl_document_get_node_limit (search->document);
}
