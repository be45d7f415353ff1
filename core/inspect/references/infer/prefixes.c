/* Ids within longer values: Thing_Human1 for Human1, unit:12 for 12, or a GUID with more around. */

#include "inspect/references/infer/analysis.h"
#include "inspect/references/pair.h"

#define MAX_PREFIX_LENGTH 48
#define SEPARATORS "_:#/@-"

/* A shorter token could end any name. */
#define MIN_TELLING_LENGTH 5

/* Of the values with a prefix, how many must hold ids. Saves keep many ids of things long gone, but
 * small numbers are ids so easily that nearly all of them have to be. */
#define MIN_SHARE 0.1
#define MIN_NUMBER_SHARE 0.75

typedef struct {
  guint32 index;
  SvlNaming naming;
  guint32 n_values;
  guint32 space;
  guint32 n_votes;
} Ballot;

/* The length of the word and separator that @text starts with, or 0. */
static gsize
measure_prefix (SvlText text)
{
  gsize length = 0;

  while (length < MIN (text.length, MAX_PREFIX_LENGTH) && g_ascii_isalpha (text.data[length]))
    length++;
  return length + 1 < text.length && text.data[length] && strchr (SEPARATORS, text.data[length])
           ? length + 1
           : 0;
}

guint32
svl_analysis_find_prefix (const SvlAnalysis *analysis, SvlText prefix)
{
  char terminated[MAX_PREFIX_LENGTH + 2];
  gpointer space;

  if (prefix.length == 0 || prefix.length >= sizeof terminated)
    return SVL_NO_INDEX;

  memcpy (terminated, prefix.data, prefix.length);
  terminated[prefix.length] = '\0';
  return g_hash_table_lookup_extended (analysis->prefixes, terminated, NULL, &space)
           ? GPOINTER_TO_UINT (space)
           : SVL_NO_INDEX;
}

void
svl_analysis_add_prefix (SvlAnalysis *analysis, SvlText prefix, guint32 space)
{
  if (prefix.length > 0 && svl_analysis_find_prefix (analysis, prefix) == SVL_NO_INDEX)
    g_hash_table_insert (analysis->prefixes, g_strndup (prefix.data, prefix.length),
                         GUINT_TO_POINTER (space));
}

static void
free_ballot (gpointer ballot)
{
  svl_naming_clear (&((Ballot *) ballot)->naming);
  g_free (ballot);
}

static Ballot *
ensure_ballot (GHashTable *ballots, SvlText prefix)
{
  g_autofree char *name = g_strndup (prefix.data, prefix.length);
  Ballot *ballot = g_hash_table_lookup (ballots, name);

  if (!ballot) {
    g_autofree char *word = g_strndup (prefix.data, prefix.length - 1);

    ballot = g_new0 (Ballot, 1);
    ballot->index = g_hash_table_size (ballots);
    svl_naming_init (&ballot->naming, word);
    g_hash_table_insert (ballots, g_steal_pointer (&name), ballot);
  }
  return ballot;
}

static void
cast_votes (const SvlAnalysis *analysis, Ballot *ballot, guint32 id, GHashTable *votes)
{
  const SvlKey *key = svl_keys_get (&analysis->keys, id);
  gboolean is_telling = key->shape != SVL_SHAPE_NUMBER && key->length >= MIN_TELLING_LENGTH;

  SVL_FOREACH_DECLARATION (declaration, analysis, id) {
    const SvlDraftSpace *space = svl_analysis_get_space (analysis, declaration->space);
    guint64 pair = svl_pair (ballot->index, declaration->space);
    guint32 n_votes;

    if (space->is_closed || space->scopes ||
        (!is_telling && !svl_space_is_named (space, &ballot->naming)))
      continue;

    n_votes = svl_pair_table_get (votes, pair, 0) + 1;
    svl_pair_table_set (votes, pair, n_votes);
    if (n_votes > ballot->n_votes) {
      ballot->n_votes = n_votes;
      ballot->space = declaration->space;
    }
  }
}

static void
count_ballot (gpointer prefix, gpointer data, gpointer user_data)
{
  SvlAnalysis *analysis = user_data;
  const Ballot *ballot = data;
  gboolean of_numbers = ballot->n_votes > 0 &&
                        svl_analysis_get_space (analysis, ballot->space)->numbers->len > 0;

  if (ballot->n_votes >= ballot->n_values * (of_numbers ? MIN_NUMBER_SHARE : MIN_SHARE))
    svl_analysis_add_prefix (analysis, svl_text (prefix), ballot->space);
}

void
svl_analysis_infer_prefixes (SvlAnalysis *analysis)
{
  g_autoptr (GHashTable) ballots =
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_ballot);
  g_autoptr (GHashTable) votes = svl_pair_table_new ();

  for (guint32 i = 0; i < analysis->keys.keys->len; i++) {
    const SvlKey *key = svl_keys_get (&analysis->keys, i);
    gboolean may_embed = key->declaration == SVL_NO_INDEX &&
                         (key->shape == SVL_SHAPE_TOKEN || key->shape == SVL_SHAPE_TYPED);
    gsize length = may_embed ? measure_prefix (svl_key_get_text (key)) : 0;
    Ballot *ballot;
    guint32 id;

    if (length == 0)
      continue;

    ballot = ensure_ballot (ballots, (SvlText){ key->data, length });
    ballot->n_values++;
    id = svl_keys_find (&analysis->keys, (SvlText){ key->data + length, key->length - length });
    if (id != SVL_NO_INDEX)
      cast_votes (analysis, ballot, id, votes);
  }
  g_hash_table_foreach (ballots, count_ballot, analysis);
}

static gboolean
embed (const SvlAnalysis *analysis,
       SvlText text,
       gsize start,
       gsize length,
       SvlEmbeddedId *embedded)
{
  embedded->key = svl_keys_find (&analysis->keys, (SvlText){ text.data + start, length });
  embedded->start = (guint16) start;
  embedded->length = (guint16) length;
  return TRUE;
}

static gboolean
embed_after (const SvlAnalysis *analysis, SvlText text, gsize start, SvlEmbeddedId *embedded)
{
  SvlText rest = { text.data + start, text.length - start };
  SvlValueShape family, shape;

  embedded->space = svl_analysis_find_prefix (analysis, (SvlText){ text.data, start });
  if (embedded->space == SVL_NO_INDEX)
    return FALSE;

  family = svl_analysis_get_space (analysis, embedded->space)->family;
  if (family == SVL_SHAPE_TYPED)
    return svl_shape_of (text) == SVL_SHAPE_TYPED &&
           embed (analysis, text, 0, text.length, embedded);

  embed (analysis, text, start, rest.length, embedded);
  if (svl_analysis_look_up (analysis, embedded->key, embedded->space) != SVL_NO_INDEX)
    return TRUE;

  /* A word after the prefix is more often the name of a class than an id that has gone. */
  shape = svl_shape_of (rest);
  return shape != SVL_SHAPE_WORD && svl_shape_get_family (shape) == family;
}

gboolean
svl_analysis_find_embedded_id (const SvlAnalysis *analysis, guint32 index, SvlEmbeddedId *embedded)
{
  const SvlKey *key = svl_keys_get (&analysis->keys, index);
  SvlText text = svl_key_get_text (key);
  gsize start = text.data[0] == '{' ? 1 : 0;
  gsize guid_length = svl_measure_guid ((SvlText){ text.data + start, text.length - start });

  if (guid_length > 0) {
    embedded->space = SVL_NO_INDEX;
    return embed (analysis, text, start, guid_length, embedded);
  }

  /* A rule may give a prefix that has no separator, as in npc12. */
  return embed_after (analysis, text, measure_prefix (text), embedded) ||
         embed_after (analysis, text, strcspn (text.data, G_CSET_DIGITS), embedded);
}
