/* What to call each sort of entity: what rules say, or else the name of its element. Where that
 * could stand for anything, it is the type that the record gives itself, or at worst the name of
 * its list. */

#pragma once

#include "inspect/references/infer/columns.h"

typedef struct _SvlKindNamer SvlKindNamer;

SvlKindNamer *svl_kind_namer_new (const SvlColumns *columns, const SvlRules *rules);
void svl_kind_namer_free (SvlKindNamer *namer);

/* Whether a rule or @record itself says what it is. */
gboolean svl_kind_namer_is_typed (SvlKindNamer *namer, SvlNode record);

/* The name that a record has by its place alone. */
const char *svl_kind_namer_name_place (const SvlKindNamer *namer, SvlNode record);

/* Never empty. It lasts as long as @namer. @type_node, if not NULL, gets the value that it was
 * read from, or SVL_NO_NODE. */
const char *svl_kind_namer_name (SvlKindNamer *namer, SvlNode entity, SvlNode *type_node);

/* The sole member of an item that is written as {"Door": {…}}, or SVL_NO_NODE. */
SvlNode svl_record_find_variant (const SvlDocument *document, SvlNode record);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SvlKindNamer, svl_kind_namer_free)
