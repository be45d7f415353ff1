/* Changes the key of a map's member, in any format, by way of its source. */

#pragma once

#include "inspect/edit/edit.h"
#include "inspect/references/references.h"

/* The key that @source, a member's, starts with. It points into @source, and may be empty. */
SvlText svl_source_find_key (SvlText source);

/* @source with @key in place of its own. */
char *svl_source_dup_with_key (SvlText source, SvlText key);

/* The first entity whose id is the key of @node, if that key can be changed; or SVL_NO_INDEX. */
guint32 svl_references_find_key_owner (const SvlReferences *references, SvlNode node);

/* @node keeps its id, and its descendants get new ones, so change those first. */
gboolean svl_edit_rename (SvlEdit *edit, SvlNode node, SvlText key, GError **error);
