/* The part of comparing that runs on a worker, in the shapes that an SvlJobType takes. */

#pragma once

#include "inspect/compare/growth.h"

typedef struct {
  SvlDocument *old;
  SvlReferences *references[2]; /* The old ones are NULL unless the last comparison's still hold. */
  GStrv ignored;
} SvlCompareInput;

typedef struct {
  SvlComparison *comparison;
  SvlGrowth *growth;
  GArray *places; /* The nodes that have differences. */
} SvlCompareResult;

gpointer svl_compare_job_run (gpointer data, const SvlProgress *progress, GError **error);
void svl_compare_input_free (gpointer data);
void svl_compare_result_free (SvlCompareResult *result);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SvlCompareResult, svl_compare_result_free)
