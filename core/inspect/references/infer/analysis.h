/* The state of one analysis, and its stages in the order that they run.
 *
 * Values are sorted into groups: the columns that share a name, a context and a family of shapes.
 * A group is judged as a whole, so that a name which occurs at many depths is judged once, on all
 * of its evidence. Groups of ids are found first, and put in spaces; each other group is then tried
 * against those. data/docs/references.md gives the signals in plain words. */

#pragma once

#include "inspect/references/infer/columns.h"
#include "inspect/references/infer/keys.h"
#include "inspect/references/infer/naming.h"

/* A value that is not a spelling of none. */
typedef struct {
  SvlNode node;
  guint32 key;
  guint32 column;
} SvlValue;

typedef struct {
  const SvlRule *rule; /* The id, reference or plain rule that covers it, or NULL. */
  const char *name;
  const char *context;
  SvlNaming naming;
  SvlNaming context_naming;
  SvlValueShape family;
  gboolean of_keys; /* Its values are the keys of a map's members, which are records. */
  gboolean is_list; /* Its values are the items of lists. */
  gboolean is_bare; /* Each is all that its holder has, as in <target ref="5"/>. */
  guint32 richness; /* How many different things its holders have. */
  GArray *values;   /* Of SvlValue, a column after another. */
  guint32 n_of_shape[SVL_N_SHAPES];
  gboolean is_taken;
  SvlFieldRole role;
  SvlReason reason;
} SvlGroup;

typedef struct {
  char *name;
  GPtrArray *groups;        /* Those that declare its ids. */
  GHashTable *holder_nouns; /* Of those groups' contexts, */
  GHashTable *id_nouns;     /* and of their names. */
  GArray *numbers;          /* Of gint64: its ids of SVL_SHAPE_NUMBER. */
  guint n_sorted;           /* How many of those are in order. */
  SvlValueShape family;
  gboolean renumbered;
  gboolean is_closed;    /* Only a convention or a rule refers to it. */
  gboolean is_tentative; /* It is dropped unless something refers to it. */
  gboolean is_doubtful;  /* Its own field may be one of references, so names prove nothing. */
  guint32 n_ids;
  guint32 n_links;
} SvlSpace;

/* An entity in the making. */
typedef struct {
  SvlNode node;
  SvlNode id_node;
  guint32 key;
  guint32 space;
  guint32 column;   /* That of its id, or SVL_NO_INDEX. */
  guint32 original; /* The declaration that lookups of its id find, which may be itself. */
  guint32 next;     /* The declaration of the same key in another space. */
} SvlDeclaration;

/* A reference in the making. */
typedef struct {
  SvlNode node;
  guint32 column;
  guint32 space;
  guint32 declaration; /* SVL_NO_INDEX if it dangles. */
  guint16 id_start;
  guint16 id_length;
} SvlLink;

typedef struct {
  const SvlDocument *document;
  const SvlRules *rules;
  const SvlReferences *earlier; /* Or NULL. */
  SvlColumns columns;
  SvlKeys keys;
  GPtrArray *groups;
  GPtrArray *spaces;
  GArray *declarations;
  GArray *links;
  GHashTable *prefixes; /* From what references put before an id, to the index of its space. */
  GString *scratch;
} SvlAnalysis;

/* What the judgement of a group as references came to. */
typedef struct {
  gboolean is_taken;
  SvlReason reason;
  guint32 space;          /* Where most of its targets are, or SVL_NO_INDEX. */
  gboolean misses_dangle; /* Values that merely have the shape of that space's ids are links too. */
  double share;           /* Of its different values, those that are ids. */
} SvlVerdict;

/* A group never has no values. */
static inline const SvlValue *
svl_group_get_value (const SvlGroup *group, guint position)
{
  return &g_array_index (group->values, SvlValue, position);
}

#define SVL_FOREACH_VALUE(value, group)                                                            \
  for (const SvlValue *(value) = svl_group_get_value (group, 0);                                   \
       (value) != svl_group_get_value (group, (group)->values->len); (value)++)

#define SVL_FOREACH_DECLARATION(each, analysis, key)                                               \
  for (const SvlDeclaration *(each) = svl_analysis_get_declaration (                               \
         analysis, svl_keys_get (&(analysis)->keys, key)->declaration);                            \
       (each); (each) = svl_analysis_get_declaration (analysis, (each)->next))

/* NULL for SVL_NO_INDEX. */
static inline const SvlDeclaration *
svl_analysis_get_declaration (const SvlAnalysis *analysis, guint32 index)
{
  return index == SVL_NO_INDEX ? NULL
                               : &g_array_index (analysis->declarations, SvlDeclaration, index);
}

static inline SvlSpace *
svl_analysis_get_space (const SvlAnalysis *analysis, guint32 index)
{
  return analysis->spaces->pdata[index];
}

/* groups.c */

gboolean svl_analysis_collect_groups (SvlAnalysis *analysis,
                                      const SvlProgress *progress,
                                      GError **error);
/* Moves the values of the largest column of @group to a new group, if it has several. */
SvlGroup *svl_analysis_split_group (SvlAnalysis *analysis, SvlGroup *group);
void svl_group_free (SvlGroup *group);
guint32 svl_group_count_distinct (SvlAnalysis *analysis, const SvlGroup *group);
/* The element or object that @value would be the id of. */
SvlNode svl_group_get_holder (const SvlAnalysis *analysis,
                              const SvlGroup *group,
                              const SvlValue *value);
/* Whether its values only repeat the id beside them. */
gboolean svl_group_repeats_id (const SvlAnalysis *analysis, const SvlGroup *group);

/* spaces.c */

/* Adds a number to @name if it is taken. */
guint32 svl_analysis_add_space (SvlAnalysis *analysis, const char *name, SvlValueShape family);
guint32 svl_analysis_find_space (const SvlAnalysis *analysis, const char *name);
void svl_space_free (SvlSpace *space);
void svl_space_add_group (SvlSpace *space, SvlGroup *group);
/* Returns the index of the declaration that lookups of this id find. */
guint32 svl_analysis_declare (SvlAnalysis *analysis, SvlDeclaration declaration);
/* @key may be SVL_NO_INDEX, and so may the result. */
guint32 svl_analysis_look_up (const SvlAnalysis *analysis, guint32 key, guint32 space);
/* Whether the entities of @space are called what @naming names. */
gboolean svl_space_is_named (const SvlSpace *space, const SvlNaming *naming);
/* The share of the multiples of @stride around @number that are ids. */
double svl_space_get_density (SvlSpace *space, gint64 number, gint64 stride);

/* ids.c */

void svl_analysis_declare_ids (SvlAnalysis *analysis);

/* prefixes.c */

/* An id within a longer value. */
typedef struct {
  guint32 space; /* The one that its prefix stands for, or SVL_NO_INDEX for a GUID without one. */
  guint32 key;   /* SVL_NO_INDEX if no value equals the id. */
  guint16 start;
  guint16 length;
} SvlEmbeddedId;

void svl_analysis_add_prefix (SvlAnalysis *analysis, SvlText prefix, guint32 space);
/* The space that @prefix stands for, or SVL_NO_INDEX. */
guint32 svl_analysis_find_prefix (const SvlAnalysis *analysis, SvlText prefix);
/* Finds the prefixes, such as Thing_, that stand for one of the spaces so far. */
void svl_analysis_infer_prefixes (SvlAnalysis *analysis);
gboolean svl_analysis_find_embedded_id (const SvlAnalysis *analysis,
                                        guint32 index,
                                        SvlEmbeddedId *embedded);

/* judge-numbers.c and judge-text.c. A verdict has the likeliest space even if it is not taken. */

SvlVerdict svl_analysis_judge_numbers (SvlAnalysis *analysis, const SvlGroup *group);
SvlVerdict svl_analysis_judge_text (SvlAnalysis *analysis, const SvlGroup *group);

/* links.c */

SvlVerdict svl_analysis_judge (SvlAnalysis *analysis, const SvlGroup *group);
/* Fills the space, the declaration and the id's place in @link. FALSE if key @index is no
 * reference. */
gboolean svl_analysis_resolve (const SvlAnalysis *analysis,
                               guint32 index,
                               const SvlVerdict *verdict,
                               SvlLink *link);
gboolean svl_analysis_link (SvlAnalysis *analysis, const SvlProgress *progress, GError **error);

/* path-links.c */

/* Returns whether @group holds paths to nodes, which then become entities. */
gboolean svl_analysis_link_paths (SvlAnalysis *analysis, const SvlGroup *group);

/* result.c */

SvlReferences *svl_analysis_finish (SvlAnalysis *analysis, SvlDocument *document, SvlRules *rules);
