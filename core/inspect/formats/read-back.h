/* Some files leave the parser to guess: where a document starts, which version wrote it, or what
 * type a value has. An edit may change the outcome, so their formats read what they have written.
 */

#pragma once

#include "document/format.h"

/* The first node within @root that @content, its stored form, would not give back; or SVL_NO_NODE.
 * With @is_local, what no edit has touched is taken to read as before, if it has the same type and
 * size. Nothing is checked without an edit, or in a repair. */
SvlNode svl_find_misread_node (const SvlDocument *document,
                               SvlNode root,
                               SvlText content,
                               gboolean is_local);

/* The same for content that has been read @again already, which is NULL if that failed. */
SvlNode svl_find_changed_node (const SvlDocument *document,
                               SvlNode root,
                               const SvlDocument *again,
                               gboolean is_local);

/* Sets the error for such a node. Returns FALSE. */
gboolean svl_fail_misread (GError **error);
