/* The state of one analysis, and its stages in the order that they run.
 *
 * Values are sorted into groups: the columns that share a name, a context and a family of shapes.
 * A group is judged as a whole, so that a name which occurs at many depths is judged once, on all
 * of its evidence. Every group whose values are unique, under whatever name, declares ids in a
 * space. Each other group is then tried against the spaces that its values lie within. A space
 * whose field is not named like an id is tentative, and is dropped unless a group refers to it.
 * data/docs/references.md gives the signals in plain words. */

#pragma once

#include "inspect/references/infer/columns.h"
#include "inspect/references/infer/keys.h"

/* A value, or a part of a packed one, that is not a spelling of none. */
typedef struct {
  SvlNode node;
  guint32 key;
  guint32 column;
  guint32 start; /* Of the key, in the node's value. */
} SvlValue;

/* How surely a group declares ids. The surer ones go first, and the others may refer to them. */
typedef enum {
  SVL_RANK_NONE,
  SVL_RANK_UNIQUE,  /* Only its values speak for it. */
  SVL_RANK_FOREIGN, /* "heroId": it could as well be a reference. */
  SVL_RANK_NAME,    /* "name" */
  SVL_RANK_KEY,     /* "key", or "unit_number" in "units". */
  SVL_RANK_KEYS,    /* The keys of a map. */
  SVL_RANK_BARE,    /* "id" with nothing beside it, which is how references are wrapped too. */
  SVL_RANK_OWN,
  SVL_RANK_TYPED, /* unit:12 on a <unit>. */
  SVL_RANK_CONVENTION,
  SVL_RANK_RULE,
} SvlRank;

/* What the judgement of a group as references came to. */
typedef struct {
  double confidence;
  SvlReason reason;
  guint32 space;          /* Where most of its targets are, or SVL_NO_INDEX. */
  guint32 target;         /* The declaration of one of those. */
  gboolean misses_dangle; /* Values that merely have the shape of that space's ids are links too. */
  gboolean has_rivals;    /* Many of its values are ids in another space too. */
  double share;           /* Of its different values, those that are ids. */
} SvlVerdict;

#define SVL_NO_VERDICT ((SvlVerdict){ .space = SVL_NO_INDEX })

typedef struct _SvlGroup SvlGroup;

struct _SvlGroup {
  guint32 index;
  const SvlRule *rule; /* The id, reference or plain rule that covers it, or NULL. */
  const char *name;
  const char *context;
  const SvlNaming *naming;
  const SvlNaming *context_naming;
  SvlName wrapper; /* What its values are called within their wrappers, or SVL_NO_NAME. */
  SvlValueShape family;
  gboolean of_keys;   /* Its values are the keys or the positions of its nodes. */
  gboolean is_list;   /* Its values are the items of lists. */
  gboolean is_packed; /* Some of those lists are one text. */
  gboolean is_bare;   /* Each is all that its holder has, as in <target ref="5"/>. */
  guint32 place;      /* That of its values in their tuples, from 1; or 0. */
  guint32 richness;   /* How many different things its holders have, */
  guint32 extent;     /* and how many at any depth. */
  GArray *values;     /* Of SvlValue, a column after another. */
  guint32 n_of_shape[SVL_N_SHAPES];
  SvlNode tag; /* If it is the ids beside one type, a node that has that type; else 0. */
  SvlGroup *next_namesake; /* In a ring of those whose names have the same words. */

  gboolean is_split; /* Other groups have its values, by their tags. */
  gboolean is_taken;
  SvlFieldRole role;
  SvlVerdict verdict; /* For ids, only the reason, the confidence and the space. */
  guint32 counter;    /* The one that hands out its ids, or SVL_NO_INDEX. */
};

typedef struct _SvlTraits SvlTraits;

typedef struct {
  char *name;
  GPtrArray *groups; /* Those that declare its ids. */
  GHashTable *nouns; /* What those groups and their holders are called. */
  GArray *numbers;   /* Of gint64: its ids of SVL_SHAPE_NUMBER. */
  guint n_sorted;    /* How many of those are in order. */
  SvlValueShape family;
  SvlRank rank;
  gboolean renumbered;
  gboolean is_closed;    /* Only a convention or a rule refers to it. */
  gboolean is_tentative; /* It is dropped unless something refers to it. */
  gboolean is_of_codes;  /* Its ids are some of a larger set of names, which the save lacks. */
  gboolean owns_wrapper; /* Its ids are wrapped, and no plain value is wrapped like them. */
  guint32 n_ids;
  guint32 n_links;
  SvlTraits *traits; /* Made when first needed. */

  /* These are NULL unless its ids are unique only within certain nodes. */
  char *within;
  GHashTable *scopes; /* Those nodes. */
  GHashTable *scoped; /* From one of them and a key, to a declaration. */
} SvlDraftSpace;

/* An entity in the making. */
typedef struct {
  SvlNode node;
  SvlNode id_node;
  guint32 key;
  guint32 space;
  guint32 column;   /* That of its id, or SVL_NO_INDEX. */
  guint32 group;    /* The same. */
  guint32 original; /* The declaration that lookups of its id find, which may be itself. */
  guint32 next;     /* The first declaration of the same key in another space. */
} SvlDeclaration;

/* A reference in the making. Those of one node and group follow each other. */
typedef struct {
  SvlNode node;
  guint32 column;
  guint32 group;
  guint32 space;
  guint32 declaration; /* SVL_NO_INDEX if it dangles. */
  guint16 id_start;
  guint16 id_length;
} SvlDraftLink;

/* A node that refers by its format's own means. */
typedef struct {
  SvlNode node;
  SvlNode target; /* SVL_NO_NODE if that is gone. */
} SvlFormatLink;

typedef struct {
  const SvlDocument *document;
  const SvlRules *rules;
  const SvlReferences *earlier; /* Or NULL. */
  SvlColumns columns;
  SvlKeys keys;
  GPtrArray *groups;
  GHashTable *namesakes; /* From the words of a name, to one of the ring of groups. */
  GPtrArray *spaces;
  GArray *declarations;
  gboolean is_declared; /* No space will grow any more. */
  GArray *links;
  GArray *format_links;   /* A column after another. */
  GPtrArray *tag_namings; /* Those that are not of a name in the document. */
  GPtrArray *counter_groups;
  GArray *counters;     /* Of SvlCounter, without their patterns. */
  GHashTable *prefixes; /* From what references put before an id, to the index of its space. */
  GHashTable
    *plain_lists; /* From a word that is all of the name of a list with ids, to its space. */
  GString *scratch;
} SvlAnalysis;

/* Only the group of a format's own links has no values, and that comes last of all. */
static inline const SvlValue *
svl_group_get_value (const SvlGroup *group, guint position)
{
  return &g_array_index (group->values, SvlValue, position);
}

static inline gboolean
svl_group_is_mostly (const SvlGroup *group, SvlValueShape shape)
{
  return group->n_of_shape[shape] > group->values->len / 2;
}

static inline gboolean
svl_verdict_takes (const SvlVerdict *verdict)
{
  return verdict->confidence >= SVL_CONFIDENCE_TAKEN;
}

#define SVL_FOREACH_VALUE(value, group)                                                            \
  for (const SvlValue *(value) = svl_group_get_value (group, 0);                                   \
       (value) != svl_group_get_value (group, (group)->values->len); (value)++)

/* Leaves out @group itself. */
#define SVL_FOREACH_NAMESAKE(other, group)                                                         \
  for (const SvlGroup *(other) = (group)->next_namesake; (other) != (group);                       \
       (other) = (other)->next_namesake)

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

static inline SvlDraftSpace *
svl_analysis_get_space (const SvlAnalysis *analysis, guint32 index)
{
  return analysis->spaces->pdata[index];
}

static inline const SvlKey *
svl_analysis_get_key (const SvlAnalysis *analysis, const SvlValue *value)
{
  return svl_keys_get (&analysis->keys, value->key);
}

/* values.c */

gboolean svl_analysis_collect_groups (SvlAnalysis *analysis,
                                      const SvlProgress *progress,
                                      GError **error);

/* groups.c */

/* A new group like @model, without its values. */
SvlGroup *svl_analysis_add_group (SvlAnalysis *analysis, const SvlGroup *model);
void svl_group_free (SvlGroup *group);
/* Each moves the values of some columns of @group to a new one, or returns NULL if that would be
 * none or all: those of the largest, or of the ones whose holders have little else. */
SvlGroup *svl_analysis_split_largest (SvlAnalysis *analysis, SvlGroup *group);
SvlGroup *svl_analysis_split_stubs (SvlAnalysis *analysis, SvlGroup *group);
guint32 svl_group_count_distinct (SvlAnalysis *analysis, const SvlGroup *group);
/* The column of the records that hold the values of @column. */
guint32 svl_analysis_find_holders (const SvlAnalysis *analysis, guint32 column);
/* The element or object that @value would be the id of. */
SvlNode svl_group_get_holder (const SvlAnalysis *analysis,
                              const SvlGroup *group,
                              const SvlValue *value);
/* Whether its @n_distinct numbers are 1, 2, 3 and so on, as a list's own ids would be. */
gboolean svl_group_counts_up (const SvlAnalysis *analysis,
                              const SvlGroup *group,
                              guint32 n_distinct);
/* Whether it is one number under a plural, which says how many: "idle_workers": 3. */
gboolean svl_group_is_tally (const SvlAnalysis *analysis, const SvlGroup *group);
/* Whether those of its values that are ids only repeat the id beside them. */
gboolean svl_group_repeats_id (const SvlAnalysis *analysis, const SvlGroup *group);
/* Whether the holders of @group have much less in them than those of @other. */
gboolean svl_group_is_stub_of (const SvlGroup *group, const SvlGroup *other);

/* spaces.c */

/* Adds a number to @name if it is taken. */
guint32 svl_analysis_add_space (SvlAnalysis *analysis, const char *name, SvlValueShape family);
guint32 svl_analysis_find_space (const SvlAnalysis *analysis, const char *name);
void svl_space_free (SvlDraftSpace *space);
/* Makes the values of @group ids in space @index. */
void svl_analysis_declare_group (SvlAnalysis *analysis,
                                 SvlGroup *group,
                                 guint32 index,
                                 SvlReason reason);
/* Returns the index of the declaration that lookups of this id find. */
guint32 svl_analysis_declare (SvlAnalysis *analysis, SvlDeclaration declaration);
/* In any scope. @key may be SVL_NO_INDEX, and so may the result. */
guint32 svl_analysis_look_up (const SvlAnalysis *analysis, guint32 key, guint32 space);
/* The same in the scope that @node lies in. */
guint32 svl_analysis_look_up_from (const SvlAnalysis *analysis,
                                   SvlNode node,
                                   guint32 key,
                                   guint32 space);
/* Whether the entities of @space are called what @naming names. */
gboolean svl_space_is_named (const SvlDraftSpace *space, const SvlNaming *naming);
/* How many of its small numbers are below @number. */
guint svl_space_count_below (SvlDraftSpace *space, gint64 number);
/* The share of the multiples of @stride around @number that are ids. */
double svl_space_get_density (SvlDraftSpace *space, gint64 number, gint64 stride);

/* scopes.c */

/* The highest column within each of whose nodes the values of @group are unique, or SVL_NO_INDEX.
 * @restarts says whether nearly all of those nodes have the same lowest id. */
guint32 svl_analysis_find_scope (SvlAnalysis *analysis, const SvlGroup *group, gboolean *restarts);
/* Gives each of @nodes, which have the pattern @within, ids of its own. */
void svl_space_add_scopes (SvlDraftSpace *space, const char *within, const GArray *nodes);
/* The scope that @node is or lies in, or SVL_NO_NODE. */
SvlNode svl_space_find_scope (const SvlDraftSpace *space,
                              const SvlDocument *document,
                              SvlNode node);

/* candidates.c */

/* The groups that may declare ids, the surest first, as an array of SvlIdCandidate. */
typedef struct {
  SvlGroup *group;
  SvlRank rank;
} SvlIdCandidate;

GArray *svl_analysis_list_candidates (SvlAnalysis *analysis);
/* Whether @group comes early in its records, as ids do. */
gboolean svl_group_leads (const SvlAnalysis *analysis, const SvlGroup *group);

/* stubs.c */

/* Whether the holders of @group, which is named like their own id, may only stand for entities. */
gboolean svl_group_may_be_stubs (SvlAnalysis *analysis, const SvlGroup *group);
/* Whether they do, by the ids that are declared so far. */
gboolean svl_group_is_of_stubs (SvlAnalysis *analysis, const SvlGroup *group);
/* Whether they say nothing but an id and a type, as {"guid": …, "type": 3} does of an asset. */
gboolean svl_group_is_of_pointers (SvlAnalysis *analysis, const SvlGroup *group);
/* If the ids of @group have different types beside them, adds a group for each type. */
gboolean svl_analysis_split_by_tag (SvlAnalysis *analysis, const SvlGroup *group);

/* rule-ids.c and ids.c */

void svl_analysis_declare_by_rule (SvlAnalysis *analysis, SvlGroup *group);
void svl_analysis_declare_ids (SvlAnalysis *analysis);

/* survey.c */

/* Ends the declaring of ids. */
void svl_analysis_survey_spaces (SvlAnalysis *analysis);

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

/* resolve.c */

/* Fills the space, the declaration and the id's place in @link. FALSE if @value is no reference. */
gboolean svl_analysis_resolve (const SvlAnalysis *analysis,
                               const SvlValue *value,
                               const SvlVerdict *verdict,
                               SvlDraftLink *link);

/* judge.c. A verdict has the likeliest space even if it does not take the group. */

SvlVerdict svl_analysis_judge (SvlAnalysis *analysis, const SvlGroup *group);

/* links.c */

gboolean svl_analysis_link (SvlAnalysis *analysis, const SvlProgress *progress, GError **error);

/* path-links.c */

/* Returns whether @group holds paths to nodes, which then become entities. */
gboolean svl_analysis_link_paths (SvlAnalysis *analysis, const SvlGroup *group);

/* format-links.c */

/* Moves the links among @nodes, those of one column, to `format_links`. */
void svl_analysis_set_format_links_aside (SvlAnalysis *analysis, GArray *nodes);
/* Makes references of those, and entities of their targets. */
void svl_analysis_add_format_links (SvlAnalysis *analysis);

/* counters.c */

gboolean svl_group_is_counter (const SvlGroup *group);
void svl_analysis_list_counters (SvlAnalysis *analysis);
/* Whether a counter is named after the holders of @group, whose ids then run through the save. */
gboolean svl_analysis_has_counter_for (const SvlAnalysis *analysis, const SvlGroup *group);
void svl_analysis_find_counters (SvlAnalysis *analysis);

/* result.c */

SvlReferences *svl_analysis_finish (SvlAnalysis *analysis, SvlDocument *document, SvlRules *rules);
