/* What to call each sort of entity: what rules say, or else the name of its element or list, or
 * its own type where that name could stand for anything. */

#pragma once

#include "inspect/references/infer/columns.h"

typedef struct _SvlKindNamer SvlKindNamer;

SvlKindNamer *svl_kind_namer_new (const SvlColumns *columns, const SvlRules *rules);
void svl_kind_namer_free (SvlKindNamer *namer);

/* Never empty. It lasts until the next call. */
const char *svl_kind_namer_name (SvlKindNamer *namer, SvlNode entity);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SvlKindNamer, svl_kind_namer_free)
