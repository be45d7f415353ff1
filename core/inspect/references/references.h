/* The entities of one revision of a save, and the references between them.
 *
 * The result is immutable and counted, so any thread may read it. Everything in it is named by its
 * index, and lives as long as the result. Entities and references are in document order. */

#pragma once

#include "base/progress.h"
#include "inspect/rules/rules.h"

typedef struct _SvlReferences SvlReferences;

#define SVL_NO_INDEX ((guint32) G_MAXUINT32)

/* The kind of a record that nothing names, such as an item of a list or a map at the root. */
#define SVL_UNNAMED_KIND "record"

/* Ids that are meant to differ from each other. */
typedef struct {
  const char *name;    /* Unique in this result. */
  gboolean renumbered; /* Each save gives out new ids, as with $id, so they say nothing about
                        * which entity is which in another save. */
  const char *within;  /* The pattern of the nodes that each have ids of their own, or NULL. */
  guint32 n_entities;
} SvlIdSpace;

/* What a person would call one sort of entity, such as "unit". */
typedef struct {
  const char *name;
  guint32 n_entities;
  guint32 n_links; /* The references from and to its entities that do not dangle. */
  guint32 rank;    /* Its place among the kinds, from 0: by links, and then by entities. */
} SvlEntityKind;

typedef struct {
  SvlNode node;    /* The element or object that owns the id. */
  SvlNode id_node; /* SVL_NO_NODE if the id is omitted, or is a key, a position or a path. */
  const char *id;
  guint32 space;
  guint32 kind;
  SvlNode type_node; /* The value that its kind was read from, or SVL_NO_NODE. */
  SvlNode scope;     /* The node within which the id is unique, or SVL_NO_NODE for the save. */
  guint32 field;     /* SVL_NO_INDEX if the id is a position or a path. */
  guint32 original;  /* The earlier entity that has the same id in this space, or SVL_NO_INDEX. */
  guint32 primary;   /* A node with several ids is an entity for each. This is the first of them,
                      * which lookups by node give, and has an id that lasts if any does. */
} SvlEntity;

/* Whether its id is its place in a list. A path starts with "/", and a format's own link with "#".
 */
static inline gboolean
svl_entity_is_position (const SvlEntity *entity)
{
  return entity->field == SVL_NO_INDEX && g_ascii_isdigit (entity->id[0]);
}

/* One node may hold several, which then follow each other. That in its key comes first. */
typedef struct {
  SvlNode node;   /* The attribute, element or member that holds it. */
  guint32 source; /* The innermost entity that it lies in, or SVL_NO_INDEX. */
  guint32 target; /* The first entity with the id, or SVL_NO_INDEX if it dangles. */
  guint32 space;  /* Where the target is, or was looked for. */
  guint32 field;
  guint16 id_start; /* The bytes of its text that are the id, without a prefix or suffix. */
  guint16 id_length;
  gboolean is_key; /* Its text is the key of the node, and not the value. */
} SvlReference;

/* The text that @reference is the whole or a part of, in @node: its own, or a copy. */
static inline SvlText
svl_reference_get_text (const SvlReference *reference,
                        const SvlDocument *document,
                        SvlNode node,
                        GString *scratch)
{
  return reference->is_key ? svl_node_get_name (document, node)
                           : svl_node_get_value (document, node, scratch);
}

typedef enum {
  SVL_FIELD_ID,
  SVL_FIELD_REFERENCE,
  SVL_FIELD_PLAIN, /* A rule says that it is neither. */
} SvlFieldRole;

/* Why a field was taken. */
typedef enum {
  SVL_REASON_RULE,
  SVL_REASON_ID_NAME,     /* It is named like an id, and its values are nearly unique. */
  SVL_REASON_KEYS,        /* The keys of an object, which look like ids. */
  SVL_REASON_CONVENTION,  /* $id and $ref. */
  SVL_REASON_PATHS,       /* Its values are paths that lead to nodes. */
  SVL_REASON_DISTINCTIVE, /* Its values are ids that nothing would equal by chance. */
  SVL_REASON_FORM,        /* Its values are written like other references, though none resolves. */
  SVL_REASON_SPARSE,      /* Its numbers are ids far more often than chance explains. */
  SVL_REASON_NAME,        /* Its values are ids, and its name says that it refers. */
  SVL_REASON_WORDS,       /* Its words are ids. */
  SVL_REASON_UNIQUE,      /* Its values are unique, and another field's lie within them. */
  SVL_REASON_ALIKE,       /* Its numbers are ids, and all of one sort of record. */
  SVL_REASON_RANGE,       /* Its numbers are ids, and span them without passing them. */
  SVL_REASON_WRAPPER,     /* Its numbers are ids, and are wrapped as only ids are. */
  SVL_REASON_SIBLING,     /* Its values are ids, and a field of the same name refers. */
  SVL_REASON_FORMAT,      /* The save's format has links of its own. */
  SVL_REASON_EARLIER,     /* It was taken before the save was edited. */
} SvlReason;

/* The values that share a path pattern, which are judged together. */
typedef struct {
  const char *pattern;
  const char *name; /* Its last steps, for a person. */
  SvlFieldRole role;
  SvlReason reason;
  const SvlRule *rule; /* The one that gave it its role, or NULL. */
  SvlNode first;       /* One of its nodes. */
  guint32 space;       /* That of its first value. SVL_NO_INDEX for a plain field. */
  guint32 count;       /* Its entities or references. */
  guint32 n_dangling;  /* Of those references. */
  guint32 counter;     /* The one that hands out its ids, or SVL_NO_INDEX. */
  double confidence;   /* From 0 to 1. It ranks evidence, and is no measured probability. */
  gboolean is_packed;  /* A value may be a list of ids, such as "4,9,12". */
  gboolean of_keys;    /* Its ids or references are the keys of a map. */
} SvlField;

/* A field is taken from this confidence on, and a finding in it is certain from the second. */
#define SVL_CONFIDENCE_TAKEN 0.8
#define SVL_CONFIDENCE_SURE 0.98

/* A field that may hold references, for a person to confirm. It is no part of the graph. */
typedef struct {
  SvlField field;  /* Its space is SVL_NO_INDEX. */
  SvlField target; /* The ids that most of its values equal. */
  const char *space;
  const char *within;   /* As in SvlIdSpace. */
  gboolean is_sole_key; /* Nothing but the target is in that space, and no rule names it. */
} SvlSuggestion;

/* A number that the game takes its next id from. */
typedef struct {
  SvlNode node;
  const char *pattern;
  gint64 value;
  gboolean holds_last; /* It is the last id that was given out, and not the next. */
  gboolean by_rule;
} SvlCounter;

/* Analyses @document, on which it keeps a reference. @rules and @progress may be NULL. It fails
 * only when cancelled. */
SvlReferences *svl_references_new (SvlDocument *document,
                                   SvlRules *rules,
                                   const SvlProgress *progress,
                                   GError **error);

/* The same for another revision of the document of @earlier, with its rules. What was a field of
 * references stays one, even if the edits took away every entity that showed it to be. */
SvlReferences *svl_references_new_revised (const SvlReferences *earlier,
                                           SvlDocument *document,
                                           const SvlProgress *progress,
                                           GError **error);

SvlReferences *svl_references_ref (SvlReferences *references);
void svl_references_unref (SvlReferences *references);

SvlDocument *svl_references_get_document (const SvlReferences *references);
SvlRules *svl_references_get_rules (const SvlReferences *references);

/* Each gives a whole array, and its length in @count unless that is NULL. */
const SvlIdSpace *svl_references_get_spaces (const SvlReferences *references, guint32 *count);
const SvlEntityKind *svl_references_get_kinds (const SvlReferences *references, guint32 *count);
const SvlField *svl_references_get_fields (const SvlReferences *references, guint32 *count);
const SvlEntity *svl_references_get_entities (const SvlReferences *references, guint32 *count);
const SvlReference *svl_references_get_all (const SvlReferences *references, guint32 *count);
const SvlCounter *svl_references_get_counters (const SvlReferences *references, guint32 *count);
/* The likeliest come first. */
const SvlSuggestion *svl_references_get_suggestions (const SvlReferences *references,
                                                     guint32 *count);

/* Lookups give SVL_NO_INDEX where there is none. @node may come from any revision. They take
 * constant time. */

/* The entity that @node is. */
guint32 svl_references_find_entity (const SvlReferences *references, SvlNode node);
/* The entity whose id @node holds. */
guint32 svl_references_find_id_owner (const SvlReferences *references, SvlNode node);
/* The first reference that @node holds. */
guint32 svl_references_find_reference (const SvlReferences *references, SvlNode node);
/* How many it holds. Its time follows that number. */
guint32 svl_references_count_held (const SvlReferences *references, SvlNode node);
/* The innermost entity that @node is, or lies in. */
guint32 svl_references_find_enclosing (const SvlReferences *references, SvlNode node);

/* The indices of the references whose target, or whose source, is the node of @entity. */
const guint32 *svl_references_get_incoming (const SvlReferences *references,
                                            guint32 entity,
                                            guint32 *count);
const guint32 *svl_references_get_outgoing (const SvlReferences *references,
                                            guint32 entity,
                                            guint32 *count);

/* One short line that tells entity @index from others: its label, or else its kind. */
char *svl_references_dup_label (const SvlReferences *references, guint32 index);

/* The number of entities, in which a node with several ids counts once. */
guint32 svl_references_count_nodes (const SvlReferences *references);

/* The references that lie in one of @nodes, or whose target does, as an array of guint32. */
GArray *svl_references_list_touching (const SvlReferences *references, const GArray *nodes);

/* Of the entities @nodes, the one with the most references to it and from it. */
SvlNode svl_references_find_busiest (const SvlReferences *references, const GArray *nodes);

/* Where reference @index is, such as "owner of Sword". */
char *svl_references_dup_place (const SvlReferences *references, guint32 index);

/* The end of the name of @field, for where its holder is plain to see. */
const char *svl_field_get_last_name (const SvlField *field);

/* Its confidence, rounded down to a whole percentage. */
guint svl_field_get_percent (const SvlField *field);

/* "id", "reference" or "plain"; and a translated title. */
const char *svl_field_role_get_name (SvlFieldRole role);
const char *svl_field_role_describe (SvlFieldRole role);

/* A translated sentence that says why a field was taken. */
const char *svl_reason_describe (SvlReason reason);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SvlReferences, svl_references_unref)
