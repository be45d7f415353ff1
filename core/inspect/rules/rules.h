/* Rules: what is known about one game's saves. They correct or replace inference, name sections
 * and labels, and silence known findings. data/docs/rules.md describes the file.
 *
 * A set of rules is immutable and counted, so any thread may read it. Every function that only
 * reads one takes NULL for no rules. */

#pragma once

#include "document/path.h"
#include "inspect/browse/sections.h"

#define SVL_RULES_VERSION 1

typedef struct _SvlRules SvlRules;

/* Each is an element of the file. */
typedef enum {
  SVL_RULE_MATCH,     /* The rules are for saves that have this path. */
  SVL_RULE_SECTION,   /* These nodes are a section. */
  SVL_RULE_LABEL,     /* Where these nodes keep what a person calls them. */
  SVL_RULE_KIND,      /* Where these entities keep their kind. */
  SVL_RULE_ID,        /* These values are the ids of the nodes that hold them. */
  SVL_RULE_REFERENCE, /* These values are references. */
  SVL_RULE_PLAIN,     /* These values are neither. */
  SVL_RULE_PREFAB,    /* These values must be in the listfile. */
  SVL_RULE_NOISE,     /* These nodes change on every save, so a comparison leaves them out. */
  SVL_RULE_ALLOW,     /* Findings here are known and harmless. */
  SVL_RULE_COUNTER,   /* This value is where the game takes its next id from. */
} SvlRuleKind;

/* The attributes of one rule, NULL where it has none. Only @path is always there. */
typedef struct {
  SvlRuleKind kind;
  const char *path;
  const char *value; /* match: what the node's value starts with. */
  const char *name;  /* section; kind: for entities that have nothing at @from. */
  const char *phase; /* section */
  const char
    *from; /* label, kind: paths below the node, between bars. id, reference: see SvlIdSource. */
  const char *space;      /* id, reference, counter */
  const char *within;     /* id: a path to the nodes that each have ids of their own. */
  const char *first;      /* id: the number of the first position. */
  const char *match;      /* reference: a regular expression for each id in the value. */
  const char *holds;      /* counter: "next" or "last". */
  const char *prefix;     /* id: what references put before it. */
  const char *omitted;    /* id: the id of a record that leaves it out. */
  const char *renumbered; /* id: "true" if each save gives out new ones. */
  const char *until;      /* reference: the id ends at this text, if it is there. */
  const char *none;       /* reference: more spellings of none, between bars. */
  const char *finding;    /* allow */
  const char *note;       /* Any rule: why it is there. */
} SvlRule;

typedef enum {
  SVL_ID_FROM_VALUE,
  SVL_ID_FROM_KEY,      /* The names of the nodes are the ids, or the references. */
  SVL_ID_FROM_POSITION, /* The nodes are records, and their places are their ids. */
} SvlIdSource;

/* SVL_ID_FROM_VALUE for a rule of another kind. */
SvlIdSource svl_rule_get_id_source (const SvlRule *rule);

/* Whether @rule is applied to each node that it matches, and not to whole fields. */
gboolean svl_rule_picks_nodes (const SvlRule *rule);

/* Empty rules for the game called @name, which leave inference on. */
SvlRules *svl_rules_new (const char *name);
SvlRules *svl_rules_ref (SvlRules *rules); /* NULL gives NULL. */
void svl_rules_unref (SvlRules *rules);

/* A copy with @rule before all others, and without those that said something else about the very
 * same path. Fails if @rule is incomplete or its path is not one. */
SvlRules *svl_rules_new_with (const SvlRules *rules, const SvlRule *rule, GError **error);

/* A copy without the id, reference and plain rules that have exactly @path. */
SvlRules *svl_rules_new_without (const SvlRules *rules, const char *path);

/* A copy for the game called @name. */
SvlRules *svl_rules_new_named (const SvlRules *rules, const char *name);

/* The game's name, or NULL for no rules. */
const char *svl_rules_get_name (const SvlRules *rules);

/* Whether fields that no rule covers are left to inference. */
gboolean svl_rules_get_infer (const SvlRules *rules);

/* In the order of the file. Where several apply, the first counts. */
guint svl_rules_get_count (const SvlRules *rules);
const SvlRule *svl_rules_get (const SvlRules *rules, guint index);

/* Whether the path of @rule, which came from svl_rules_get(), matches @node. */
gboolean svl_rule_matches (const SvlRule *rule, const SvlDocument *document, SvlNode node);

/* The nodes that it matches, as an array of SvlNode in document order. */
GArray *svl_rule_find_nodes (const SvlRule *rule, const SvlDocument *document);

/* The first rule of @kind that matches @node, or NULL. */
const SvlRule *svl_rules_find (const SvlRules *rules,
                               SvlRuleKind kind,
                               const SvlDocument *document,
                               SvlNode node);

/* The first id, reference or plain rule for whole fields that matches @node, or NULL. */
const SvlRule *svl_rules_find_role (const SvlRules *rules,
                                    const SvlDocument *document,
                                    SvlNode node);

/* The first rule that allows @finding at @node or at something that holds it, or NULL. */
const SvlRule *svl_rules_find_allowance (const SvlRules *rules,
                                         const char *finding,
                                         const SvlDocument *document,
                                         SvlNode node);

/* The first value that is not empty among the `from` paths of @rule below @node, or SVL_NO_NODE. */
SvlNode svl_rule_find_from (const SvlRule *rule, const SvlDocument *document, SvlNode node);

/* Whether @rules have a match rule, and @document satisfies all that they have. */
gboolean svl_rules_match (const SvlRules *rules, const SvlDocument *document);

/* svl_node_find_label() and its text, unless a rule says where the label is. If a rule gives
 * several values, the node is the first and the text has them all. */
SvlNode svl_rules_find_label (const SvlRules *rules, const SvlDocument *document, SvlNode node);
char *svl_rules_dup_label (const SvlRules *rules, const SvlDocument *document, SvlNode node);

/* svl_document_find_sections(), with the sections that rules name in place of those that they
 * overlap. Whatever else those held becomes sections of its own. */
GPtrArray *svl_rules_find_sections (const SvlRules *rules, const SvlDocument *document);

/* The phase that rules give to @section: "campaign", "hero", "level", a whole number, or NULL. */
const char *svl_rules_get_phase (const SvlRules *rules, const SvlSection *section);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SvlRules, svl_rules_unref)
