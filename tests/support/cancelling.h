/* A sweep over the points at which long work can be cancelled. */

#pragma once

#include "base/progress.h"

/* Returns whether it came to its end. */
typedef gboolean (*TestWork) (gconstpointer input, const SvlProgress *progress, GError **error);

/* Runs @work and cancels it at its first report, then at its second, and so on until it ends all
 * the same. Fails the test if the progress ever goes back, if a run fails for another reason, or if
 * the last does not report that it is whole. Returns the number of runs that were cancelled. */
guint test_cancel_at_every_step (TestWork work, gconstpointer input);
