#include "inspect/references/infer/naming.h"

#include <string.h>

#define OWN_WORDS                                                                                  \
  "unique load instance entity object obj serialize serialized deserialize save persistent "       \
  "persistence runtime net network global internal own my self"
#define REF_WORDS "ref refs reference references idref link links"
#define RELATION_WORDS                                                                                \
  "owner parent child target leader holder source src dest dst destination from to other "            \
  "attached connected contained member neighbor neighbour creator author builder giver sender "       \
  "receiver recipient killer attacker defender victim opponent ruler commander captain pilot driver " \
  "rider passenger carrier wielder occupant resident employer follower partner spouse mother father"
#define JOINT_WORDS "connection edge joint wire attachment relation relationship constraint"
#define QUANTITY_WORDS                                                                             \
  "x y z w h count amount quantity level age size width height length value number num index max " \
  "min total time tick turn day year score price cost gold money health hp xp weight version "     \
  "seed row col column state date timestamp frame duration pos position coord coordinate cell "    \
  "rotation angle scale offset color colour hash flag mask order priority rect bound"
#define TALLY_WORDS "num number times count total amount max min"
#define TYPE_WORDS                                                                                 \
  "type class kind def definition template prefab blueprint archetype prototype proto category"
#define STAGE_WORDS "level stage mission quest wave scene chapter waypoint step map room node"
#define ASPECT_WORDS "record entry statistic stat detail instance status history log"
#define FILLER_WORDS                                                                               \
  "m str a b list array data info set free available used db database dict dictionary registry mgr"
#define ENGLISH_IDS                                                                                \
  "grid valid invalid solid liquid fluid void avoid acid raid paid unpaid android droid asteroid " \
  "humanoid hybrid rapid rigid pyramid squid druid orchid centroid ellipsoid cuboid mermaid maid " \
  "lipid humid arid vivid timid skid forbid"

#define LIST_ITEMS "li item entry element member e i int long short unsignedint string anytype"
#define WRAPPERS "value val v $values"
#define VAGUE_LISTS "values vals keys list array data innerlist"
#define VAGUE_RECORDS "entity object obj thing actor node record instance"
#define PLAIN_TYPES                                                                                \
  "object struct structproperty map mapproperty hash hashtable dictionary dict ordereddict defaultdict keyvaluepair entry text vector vector2 vector3 quat rotator"

static const char *const id_words[] = { "id", "guid", "uuid", "uid", "iid", "eid", "oid", NULL };
static const char *const key_words[] = { "key",    "identifier", "handle", "name", "index",
                                         "number", "idx",        "num",    "no",   NULL };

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

/* Adds @word, which it takes. One such as "nextobjectid" is three. */
static void
add_word (GPtrArray *words, char *word)
{
  gsize length = strlen (word);
  gsize start = length > 5 && g_str_has_prefix (word, "next") ? 4 : 0;

  if (length < 4 || !g_str_has_suffix (word, "id") || g_strv_contains (id_words, word) ||
      is_among (word, ENGLISH_IDS)) {
    g_ptr_array_add (words, word);
    return;
  }
  if (start > 0)
    g_ptr_array_add (words, g_strndup (word, start));
  if (start < length - 2)
    g_ptr_array_add (words, g_strndup (word + start, length - 2 - start));
  g_ptr_array_add (words, g_strdup ("id"));
  g_free (word);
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
    add_word (words, g_ascii_strdown (start, p - start));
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

/* The one of @choices that equals @word, or NULL. */
static const char *
find_word (const char *word, const char *const *choices)
{
  while (*choices && !g_str_equal (*choices, word))
    choices++;
  return *choices;
}

/* Takes the words that make a counter off @words, and returns whether there were any. */
static gboolean
take_counter_words (GPtrArray *words)
{
  guint first = words->len > 0 && is_among (words->pdata[0], FILLER_WORDS) ? 1 : 0;
  guint last = words->len - 1;

  if (words->len < first + 2)
    return FALSE;
  if (g_str_equal (words->pdata[last], "counter") && find_word (words->pdata[last - 1], id_words))
    g_ptr_array_remove_index (words, last);
  else if (is_among (words->pdata[first], "next highest max") &&
           find_word (words->pdata[last], id_words))
    g_ptr_array_remove_index (words, first);
  else
    return FALSE;
  return TRUE;
}

static void
read_words (SvlNaming *naming, const GPtrArray *words)
{
  GString *stem = g_string_new (NULL);
  gsize noun_start = 0;

  for (guint i = 0; i < words->len; i++) {
    g_autofree char *word = dup_singular (words->pdata[i]);
    const char *id_word = find_word (word, id_words);
    const char *key_word = i + 1 == words->len ? find_word (word, key_words) : NULL;

    naming->is_list = !g_str_equal (word, words->pdata[i]) || is_among (word, "list array set");
    if (naming->is_id && i + 1 == words->len && is_among (word, "list array set"))
      break;

    naming->is_id = id_word != NULL;
    naming->is_key = key_word != NULL;
    naming->tail = id_word ? id_word : key_word ? key_word : "";
    if (is_among (words->pdata[i], REF_WORDS) || g_str_has_prefix (word, "linked")) {
      naming->says_ref = TRUE;
    } else if (!*naming->tail && !is_among (word, FILLER_WORDS)) {
      noun_start = stem->len > 0 ? g_string_append_c (stem, ' ')->len : 0;
      g_string_append (stem, word);
    }
  }
  naming->stem = g_string_free (stem, FALSE);
  naming->noun = naming->stem + noun_start;
}

void
svl_naming_init (SvlNaming *naming, const char *name)
{
  g_autoptr (GPtrArray) words = split_words (name);

  *naming = (SvlNaming){ .tail = "", .is_counter = take_counter_words (words) };
  read_words (naming, words);

  naming->is_own_id = naming->is_id && !naming->says_ref && !naming->is_counter &&
                      svl_naming_is_general (naming);
  naming->is_relation = is_among (naming->noun, RELATION_WORDS);
  naming->is_joint = is_among (naming->noun, JOINT_WORDS);
  naming->is_type = is_among (naming->noun, TYPE_WORDS);
  naming->is_quantity = !naming->is_id &&
                        (is_among (naming->noun, QUANTITY_WORDS) ||
                         is_among (naming->tail, QUANTITY_WORDS) ||
                         (words->len > 0 && is_among (words->pdata[0], TALLY_WORDS)));
}

void
svl_naming_clear (SvlNaming *naming)
{
  g_clear_pointer (&naming->stem, g_free);
}

gboolean
svl_naming_is_simple (const SvlNaming *naming)
{
  return naming->noun == naming->stem;
}

gboolean
svl_naming_is_general (const SvlNaming *naming)
{
  return !*naming->noun || is_among (naming->noun, OWN_WORDS) ||
         g_str_has_prefix (naming->stem, "unique ");
}

gboolean
svl_naming_is_about (const SvlNaming *naming, const char *noun)
{
  return naming->noun == naming->stem + strlen (noun) + 1 &&
         g_str_has_prefix (naming->stem, noun) && is_among (naming->noun, ASPECT_WORDS);
}

gboolean
svl_naming_is_stage (const SvlNaming *naming)
{
  return is_among (naming->noun, STAGE_WORDS);
}

gboolean
svl_name_is_list_item (const char *name)
{
  return is_among (name, LIST_ITEMS);
}

gboolean
svl_name_is_wrapper (const char *name)
{
  return is_among (name + (g_str_has_prefix (name, "m_") ? 2 : strspn (name, "_")), WRAPPERS);
}

gboolean
svl_name_is_vague (const char *name)
{
  return is_among (name, VAGUE_RECORDS);
}

gboolean
svl_name_is_vague_list (const char *name)
{
  return is_among (name, VAGUE_LISTS);
}

gboolean
svl_type_is_class (const char *type)
{
  g_autofree char *name = NULL;
  const char *dot;

  if (!g_ascii_isupper (*type) && !strchr (type, '.'))
    return FALSE;

  name = g_strndup (type, strcspn (type, "<`[ "));
  dot = strrchr (name, '.');
  return !is_among (dot ? dot + 1 : name, PLAIN_TYPES);
}
