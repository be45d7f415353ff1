/* Writing a document whose shared values are numbered in the order in which they stand.
 *
 * It copies what lay_out() gave, and spells each marked number anew. Where a value is used whose
 * own place was set or removed, it moves there: a leaf as it was read, an object with its edits. */

#pragma once

#include "inspect/formats/packed/sharing.h"

/* Appends what gives or uses @number, in the way of the file whose sharing is @whole. */
typedef void (*SvlMarkSpeller) (const SvlSharing *whole,
                                SvlMarkKind kind,
                                gboolean is_symbol,
                                guint32 number,
                                GString *out);

/* Replaces @content, as SvlFormat.finish. Unless @others is NULL, it gets a copy of each mark that
 * has no number, with its offset in @content. */
gboolean svl_renumber (const SvlDocument *document,
                       SvlNode root,
                       SvlMarkSpeller spell,
                       GString *content,
                       GArray *others,
                       GError **error);
