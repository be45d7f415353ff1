#pragma once

#include <saveloupe/macros.h>

G_BEGIN_DECLS

/**
 * SvlSchedule:
 * @SVL_SCHEDULE_BLOCKING: A step does everything, unless a callback waits.
 * @SVL_SCHEDULE_PER_SERIALIZER: A step does one stage, or one serializer's part of it.
 * @SVL_SCHEDULE_BUDGET: A step works until its time budget is used up.
 *
 * How much of a load or a save is done in one frame.
 */
typedef enum {
  SVL_SCHEDULE_BLOCKING,
  SVL_SCHEDULE_PER_SERIALIZER,
  SVL_SCHEDULE_BUDGET,
} SvlSchedule;

/**
 * SvlStatus:
 * @SVL_STATUS_RUNNING: Step again in the next frame.
 * @SVL_STATUS_DONE: It has succeeded.
 * @SVL_STATUS_FAILED: It has failed, or was cancelled.
 *
 * What a step of a load or a save ends with.
 */
typedef enum {
  SVL_STATUS_RUNNING,
  SVL_STATUS_DONE,
  SVL_STATUS_FAILED,
} SvlStatus;

G_END_DECLS
