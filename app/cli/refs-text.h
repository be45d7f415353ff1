/* What `refs` prints for people. */

#pragma once

#include "inspect/references/references.h"

/* The totals, the fields with why each was taken, and the problems. Long lists are cut short unless
 * @in_full. */
void cli_print_references_summary (const SvlReferences *references, gboolean in_full);

/* A line for each of @indices, an array of guint32. */
void cli_print_references (const SvlReferences *references, const GArray *indices);
