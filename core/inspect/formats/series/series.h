/* Several documents in one file, with blanks or a few marks between them. They are the items of a
 * list at the root, which has no brackets of its own.
 *
 * Their start does not tell them, so one is tried when the file is damaged as a single document. */

#pragma once

#include "formats/builder.h"

extern const SvlFormat svl_json_series_format;
extern const SvlFormat svl_xml_series_format; /* Each item is a value that holds a document. */

/* The one that the text of @damaged may be in, or NULL. */
const SvlFormat *svl_find_series_format (const SvlDocument *damaged);

/* Whether most of the first lines of @text each look like a JSON document. */
gboolean svl_text_is_json_lines (SvlText text);

extern const SvlMending svl_json_lines_mending;

/* What the two share. */

SvlMatch svl_series_probe (SvlText content);

/* Moves the builder's cursor from the end of a document to the next, which starts with one of
 * @openers. Returns FALSE if there is none, and has then closed the root or given up. */
gboolean svl_series_advance (SvlBuilder *builder, const char *openers);

/* For when damage has ended the parsing. Returns FALSE. */
gboolean svl_series_judge_damage (SvlBuilder *builder);

gboolean svl_series_check_operation (const SvlDocument *document,
                                     SvlNode node,
                                     SvlOperation operation,
                                     GError **error);
gboolean svl_series_is_root (SvlPlace body);
void svl_series_make_lead (const SvlDocument *document, SvlNode root, GString *out);
void svl_series_lay_out (const SvlDocument *document, const SvlPatch *patch, SvlPieces *pieces);
