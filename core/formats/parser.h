/* Turns XML or JSON into a document, telling them apart by content.
 *
 * Damage is not an error: the document holds what came before it (svl_document_get_damage()). The
 * errors are text that is neither XML nor JSON, and the limits. They do not name a file. */

#pragma once

#include "base/buffer.h"
#include "base/progress.h"
#include "document/document.h"

typedef struct _SvlParser SvlParser;

/* Takes the content of @text, which is valid UTF-8, and leaves it empty. @charset is the encoding
 * that the text will be stored in, which edits escape for, or NULL if that holds all of Unicode. */
SvlParser *svl_parser_new (SvlBuffer *text, const char *charset, GError **error);
void svl_parser_free (SvlParser *parser);

/* Parses about SVL_STEP_BYTES more. */
SvlStep svl_parser_step (SvlParser *parser, GError **error);
double svl_parser_get_fraction (const SvlParser *parser);

/* Once a step has returned SVL_STEP_DONE. Adds translated sentences to @warnings, if not NULL. */
SvlDocument *svl_parser_finish (SvlParser *parser, GPtrArray *warnings);

/* Parses a copy of @text at once. */
SvlDocument *svl_parse (SvlText text, GError **error);

/* Whether @text starts like XML or JSON, after any byte order mark and header line. */
gboolean svl_looks_parsable (SvlText text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SvlParser, svl_parser_free)
