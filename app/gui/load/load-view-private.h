#pragma once

#include "inspect/profile/trace-file.h"
#include "load/chart.h"
#include "load/frame-details.h"
#include "load/load-tables.h"
#include "load/load-view.h"
#include "load/loading-screen.h"
#include "load/schedule-list.h"
#include "widgets/notice.h"

/* The list of schedules holds those of SvlSchedule, and for a trace this one after them. */
#define SVL_AS_RECORDED SVL_N_SCHEDULES

struct _SvlLoadView {
  SvlView parent_instance;

  GtkWidget *bar;
  GtkButton *play_button;
  GtkDropDown *speed;
  GtkWidget *subjects;
  GtkDropDown *schedule;
  GtkStringList *schedule_names;
  GtkAdjustment *budget;
  GtkStack *pages;
  AdwStatusPage *status;
  GtkWidget *open_button;
  GtkWidget *retry_button;
  GtkLabel *source;
  GtkLabel *explanation;
  GtkLabel *legend;
  GtkLabel *totals;
  SvlLoadChart *frame_chart;
  SvlLoadChart *timeline;
  SvlLoadTables *tables;
  SvlLoadingScreen *screen;
  SvlFrameDetails *details;
  SvlScheduleList *schedules;
  SvlNotice *notice;

  SvlLoadPlayer *player;
  gboolean shows_trace;
  gboolean comparison_is_due;
  gboolean is_setting_up; /* The controls are being set by the view itself. */

  SvlProfile *trace;
  char *trace_path;
  char *trace_summary;

  /* Both are NULL until the save has been looked at. */
  SvlMeasurePlan *plan;
  GError *plan_error;
};

/* load-view.c */

/* Starts afresh on the trace, or on the save. */
void svl_load_view_show (SvlLoadView *self, gboolean trace);

/* For when the file of the save has other content. */
void svl_load_view_measure_again (SvlLoadView *self);

/* load-files.c */

void svl_load_view_open_trace (SvlView *view, const char *path);
void svl_load_view_close_trace (SvlLoadView *self);
void svl_load_view_export (SvlLoadView *self, const char *path);

/* Prepares to measure the save, unless that is done or under way. */
void svl_load_view_plan (SvlLoadView *self);
void svl_load_view_forget_plan (SvlLoadView *self);

/* load-actions.c */

void svl_load_view_init_actions (SvlLoadView *self);
void svl_load_view_update_actions (SvlLoadView *self);
