#pragma once

#include <saveloupe/macros.h>

G_BEGIN_DECLS

/**
 * SvlClockFunc:
 * @user_data: the pointer that was given with the function
 *
 * A clock to use in place of the system's monotonic one: an engine's own timer, or a fake that
 * makes tests of time budgets exact. It may be called on any thread.
 *
 * Returns: nanoseconds since any fixed moment, never fewer than the last time
 */
typedef gint64 (*SvlClockFunc) (gpointer user_data);

G_END_DECLS
