/* What a parser makes: text, and a flat array of spans over it in document order. It never changes
 * once it is part of a document. */

#pragma once

#include "base/buffer.h"
#include "document/names.h"

#define SVL_NAME_BITS 25
#define SVL_NAME_MASK ((1U << SVL_NAME_BITS) - 1)

typedef struct {
  guint32 start;
  guint32 end;
  /* Past an element's start tag, so `end` if it has no end tag; past an attribute's opening quote;
   * at a JSON value's first character. */
  guint32 content;
  guint32 parent; /* An index, or SVL_NO_NODE. */
  guint32 after;  /* The index past its last descendant. */
  guint32 name : SVL_NAME_BITS;
  guint32 kind : 4;
  guint32 has_value : 1;
  guint32 escaped : 1; /* Its value needs decoding. */
  guint32 torn : 1;    /* Damage came before its end. */
} SvlSpan;

G_STATIC_ASSERT (sizeof (SvlSpan) == 24);

/* Departures from strict XML or JSON that real games write. */
typedef enum {
  SVL_ODDITY_CONTROL_CHARACTER = 1 << 0,
  SVL_ODDITY_NUL_PADDING = 1 << 1,
  SVL_ODDITY_REPEATED_ATTRIBUTE = 1 << 2,
  SVL_ODDITY_UNDECLARED_PREFIX = 1 << 3,
  SVL_ODDITY_NUMERIC_NAME = 1 << 4,
  SVL_ODDITY_LOOSE_MARKUP = 1 << 5,
  SVL_ODDITY_COMMENT = 1 << 6,
  SVL_ODDITY_BARE_KEY = 1 << 7,
  SVL_ODDITY_TRAILING_COMMA = 1 << 8,
  SVL_ODDITY_LOOSE_NUMBER = 1 << 9,
} SvlOddities;

/* A translated sentence on the first of @oddities. */
const char *svl_oddities_describe (SvlOddities oddities);

typedef struct {
  SvlBuffer text;
  SvlBuffer spans;
  SvlNames *names; /* NULL in a fragment that has joined a document, whose ids it then uses. */
  SvlDamage *damage;
  SvlOddities oddities;
  guint depth;

  /* Only in a fragment: the tree of one edit's source text. Its span 0 is a wrapper that is no node
   * and its span 1 is the node, while span N from 2 on is the node `first_id + N`. */
  gboolean is_fragment;
  SvlNode first_id;
  SvlNode top;    /* The id of span 1. */
  SvlNode parent; /* The parent of that. */
} SvlTree;

void svl_tree_free (SvlTree *tree);

SvlDamage *svl_damage_new (SvlDamageKind kind, guint64 offset, SvlNode node, const char *cause);
void svl_damage_free (SvlDamage *damage);

static inline SvlSpan *
svl_tree_get_spans (const SvlTree *tree)
{
  return (SvlSpan *) (void *) tree->spans.data;
}

static inline guint32
svl_tree_get_n_spans (const SvlTree *tree)
{
  return (guint32) (tree->spans.length / sizeof (SvlSpan));
}

/* A span together with its tree. */
typedef struct {
  const SvlTree *tree;
  const SvlSpan *span;
} SvlPlace;

static inline SvlText
svl_place_get_text (SvlPlace place, guint32 start, guint32 end)
{
  return (SvlText){ place.tree->text.data + start, end - start };
}

/* The last child that was parsed in @place, or NULL. Its time follows that child's depth. */
const SvlSpan *svl_place_find_last_child (SvlPlace place);

/* The sibling that was parsed before @place, or NULL. */
const SvlSpan *svl_place_find_previous (SvlPlace place);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SvlTree, svl_tree_free)
