#pragma once

#include "inspect/references/infer/columns.h"

/* Short names for the @count columns in @indices, in the same order. Each is "context/name", with
 * an ancestor before it where that tells it from another. */
GPtrArray *svl_columns_name_fields (const SvlColumns *columns, const guint32 *indices, guint count);
