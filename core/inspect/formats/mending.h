/* All that a repair knows of a format's punctuation. */

#pragma once

#include "document/format.h"

/* One wrong token, and what to put in its place. */
typedef struct {
  gsize offset;
  gsize length;
  const char *replacement; /* Lives as long as the document. */
  const char *description; /* A sentence, marked with N_(). */
} SvlTokenMend;

/* Appends to @mends, in the order of the text, what might get past the damage in @document, whose
 * text is @text. The repair tries them together, and keeps them only if more can then be read. */
typedef void (*SvlMendGuess) (const SvlDocument *document, SvlText text, GArray *mends);

struct _SvlMending {
  /* Closing what is open. */
  gsize (*find_children) (const SvlDocument *document, SvlNode container); /* Their offset. */
  void (*append_closer) (const SvlDocument *document, SvlNode container, GString *out);
  gboolean has_bare_values; /* Garbage right behind a value may be a part of it. */

  /* Picking up again. The opener stands in for @container, and has no children of its own. */
  void (*append_opener) (const SvlDocument *document, SvlNode container, GString *out);
  gsize (*find_start) (SvlText text,
                       gsize from);           /* The next offset that could start a node, or 0. */
  gboolean (*is_out_of_place) (SvlText rest); /* It starts with what only suits another depth. */
  const char *separator;                      /* Between siblings. */
  const char *(*get_separator) (const SvlDocument *document, SvlNode container); /* If it varies. */
  /* Whether @rest could start a child of @container, where that shows at once. May be NULL. */
  gboolean (*may_continue) (const SvlDocument *document, SvlNode container, SvlText rest);

  /* Where the root's children each stand alone, the offset of the first whole one after that at
   * @from, or 0. No part of a torn one is then kept, and of the hooks for picking up again only
   * get_separator() is used. NULL elsewhere. */
  gsize (*find_whole_record) (SvlText text, gsize from);

  const SvlMendGuess *guesses; /* The likeliest first, ending in NULL. */
};

/* NULL for a format that has none. A repair then keeps what came before the damage. */
const SvlMending *svl_document_get_mending (const SvlDocument *document);

extern const SvlMending svl_xml_mending;
extern const SvlMending svl_json_mending;
extern const SvlMendGuess svl_json_guesses[]; /* They suit any syntax with its commas and colons. */
