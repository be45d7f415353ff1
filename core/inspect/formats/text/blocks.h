/* Containers in the text formats: a bare root, which is the file's entries with no brackets around
 * them, and blocks that may hold entries with keys beside items without. */

#pragma once

#include "formats/builder.h"
#include "inspect/formats/mending.h"

/* The tag of a bare root, and of nothing else. */
#define SVL_TAG_BARE_ROOT (1U << 30)

static inline gboolean
svl_place_is_bare_root (SvlPlace body)
{
  return svl_place_get_tag (body) == SVL_TAG_BARE_ROOT;
}

/* @at is where its first child starts. */
gboolean svl_builder_open_bare_root (SvlBuilder *builder, const char *at);

/* Where a step of SvlFormat.parse starts. The first opens the bare root, past any byte order mark
 * and what @skip_blank skips. Returns NULL when a limit is hit. */
const char *svl_builder_begin_bare_step (SvlBuilder *builder,
                                         const char *(*skip_blank) (const char *) );

/* Whether zeros have taken the place of the last line's end. */
gboolean svl_builder_ends_in_zeros (const SvlBuilder *builder);

/* At the end of the text, closes the root at @end, or records the damage if more than the root is
 * open or the text ends in zeros. Returns NULL. */
const char *svl_builder_end_bare_root (SvlBuilder *builder, const char *end);

/* Ends a step of SvlFormat.parse at @p, and returns whether there is another. At NULL, all is
 * parsed: each block that has only items then becomes an array. An item is found by its position,
 * so where a key beside it is a number too, it gets the empty key. */
gboolean svl_builder_end_block_step (SvlBuilder *builder, const char *p);

/* For SvlFormat.parse_fragment: parses @stored as a whole file, to take the place of a root. */
SvlTree *svl_parse_root_fragment (const SvlFormat *format, SvlText stored, GError **error);

/* Fails for the removal of all that a bare root holds, since an empty file is in no format. */
gboolean svl_check_root_is_kept (const SvlDocument *document,
                                 SvlNode node,
                                 SvlOperation operation,
                                 GError **error);

/* "\r\n" or "\n", as the file that it belongs to has it. */
const char *svl_tree_get_line_end (const SvlTree *tree);
const char *svl_node_get_line_end (const SvlDocument *document, SvlNode node);

/* For SvlMending, where a block other than a bare root has braces. */
gsize svl_block_find_children (const SvlDocument *document, SvlNode block);
void svl_block_append_closer (const SvlDocument *document, SvlNode block, GString *out);
void svl_block_append_no_closer (const SvlDocument *document, SvlNode block, GString *out);
gboolean svl_block_is_out_of_place (SvlText rest);
/* The next line that starts with more than a closing brace. */
gsize svl_block_find_line (SvlText text, gsize from);
