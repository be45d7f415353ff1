#include "inspect/references/infer/naming.h"

#include <string.h>

#define ID_WORDS "id ids guid guids uuid uuids uid uids"
#define OWN_WORDS                                                                                  \
  "unique load instance entity object obj serialize serialized deserialize save persistent "       \
  "persistence runtime net network global internal own my self"
#define REF_WORDS "ref refs reference references idref link links"
#define RELATION_WORDS "owner parent child target leader holder"
#define QUANTITY_WORDS                                                                             \
  "x y z w count amount quantity level age size width height length value number num index max "   \
  "min total time tick turn day year score price cost gold money health hp xp weight version "     \
  "seed row col column type state"
#define COUNTER_WORDS "next latest highest max"
#define FILLER_WORDS "m list array data info set"

#define LIST_ITEMS "li item entry element member e i int long short unsignedint string anytype"
#define WRAPPERS "value val v $values"
#define VAGUE_RECORDS "entity object obj thing actor node record instance"
#define TYPES "class type kind template prefab $type __type xsi:type i:type"

static gboolean
is_among (const char *word, const char *words)
{
  gsize length = strlen (word);

  while (*words) {
    gsize other = strcspn (words, " ");

    if (other == length && g_ascii_strncasecmp (word, words, length) == 0)
      return TRUE;
    words += other + (words[other] == ' ');
  }
  return FALSE;
}

/* Whether a word starts at @p: at the "I" of "loadID", and the "N" of "IDNumber" but not "IDs". */
static gboolean
starts_word (const char *p)
{
  if (!g_ascii_isupper (p[0]))
    return FALSE;
  return g_ascii_islower (p[-1]) || (g_ascii_islower (p[1]) && !g_str_equal (p + 1, "s"));
}

static GPtrArray *
split_words (const char *name)
{
  GPtrArray *words = g_ptr_array_new_with_free_func (g_free);
  const char *colon = strrchr (name, ':');

  for (const char *p = colon ? colon + 1 : name; *p;) {
    const char *start = p++;

    if (!g_ascii_isalpha (*start))
      continue;
    while (g_ascii_isalpha (*p) && !starts_word (p))
      p++;
    g_ptr_array_add (words, g_ascii_strdown (start, p - start));
  }
  return words;
}

static char *
dup_singular (const char *word)
{
  int length = (int) strlen (word);

  if (g_str_equal (word, "children"))
    return g_strdup ("child");
  if (length > 4 && g_str_has_suffix (word, "ies"))
    return g_strdup_printf ("%.*sy", length - 3, word);
  if (length > 4 && (g_str_has_suffix (word, "xes") || g_str_has_suffix (word, "sses") ||
                     g_str_has_suffix (word, "oes") || g_str_has_suffix (word, "ches")))
    return g_strndup (word, (gsize) length - 2);
  if (length > 2 && g_str_has_suffix (word, "s") && !g_str_has_suffix (word, "ss"))
    return g_strndup (word, (gsize) length - 1);
  return g_strdup (word);
}

void
svl_naming_init (SvlNaming *naming, const char *name)
{
  g_autoptr (GPtrArray) words = split_words (name);
  const char *noun = "";
  gboolean says_unique = FALSE;

  *naming = (SvlNaming){ 0 };
  for (guint i = 0; i < words->len; i++) {
    const char *word = words->pdata[i];

    naming->is_id = is_among (word, ID_WORDS);
    says_unique |= g_str_equal (word, "unique");
    if (is_among (word, REF_WORDS))
      naming->says_ref = TRUE;
    else if (!naming->is_id && !is_among (word, FILLER_WORDS))
      noun = word;
  }

  /* "nextUnitId" is a counter, whatever it counts. */
  if (naming->is_id && is_among (words->pdata[0], COUNTER_WORDS)) {
    naming->is_id = FALSE;
    noun = "number";
  }

  naming->noun = dup_singular (noun);
  naming->is_own_id = naming->is_id && !naming->says_ref &&
                      (!*noun || says_unique || is_among (noun, OWN_WORDS));
  naming->is_relation = is_among (naming->noun, RELATION_WORDS);
  naming->is_quantity = is_among (naming->noun, QUANTITY_WORDS);
}

void
svl_naming_clear (SvlNaming *naming)
{
  g_clear_pointer (&naming->noun, g_free);
}

gboolean
svl_name_is_list_item (const char *name)
{
  return is_among (name, LIST_ITEMS);
}

gboolean
svl_name_is_wrapper (const char *name)
{
  return is_among (name, WRAPPERS);
}

gboolean
svl_name_is_vague (const char *name)
{
  return is_among (name, VAGUE_RECORDS);
}

gboolean
svl_name_is_type (const char *name)
{
  return is_among (name, TYPES);
}
