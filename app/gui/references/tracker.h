/* Keeps the analysis of the session's save up to date, on a worker. Any view finds it with
 * svl_service_lookup (session, SVL_TYPE_REFERENCE_TRACKER).
 *
 * It emits "changed" when it has another result, or starts or stops working on one. */

#pragma once

#include "inspect/references/problems.h"
#include "shell/session.h"

#define SVL_TYPE_REFERENCE_TRACKER (svl_reference_tracker_get_type ())
G_DECLARE_FINAL_TYPE (SvlReferenceTracker, svl_reference_tracker, SVL, REFERENCE_TRACKER, GObject)

/* An analysis with the lists that are made from it. */
typedef struct {
  SvlReferences *references;
  GPtrArray *problems[SVL_N_REFERENCE_PROBLEMS];
  GArray *kind_links;
  GArray *lagging_counters;
} SvlSurvey;

SvlReferenceTracker *svl_reference_tracker_new (SvlSession *session);

SvlSession *svl_reference_tracker_get_session (SvlReferenceTracker *self);

/* The latest result for this save, or NULL. It lasts until "changed". Just after an edit it is of
 * an earlier revision, whose nodes the current one may lack. */
const SvlSurvey *svl_reference_tracker_get_survey (SvlReferenceTracker *self);
SvlReferences *svl_reference_tracker_get_references (SvlReferenceTracker *self);

/* Whether that result is of the current revision and rules. */
gboolean svl_reference_tracker_is_current (SvlReferenceTracker *self);

/* Once the person has cancelled the work, it rests until it is started again. */
gboolean svl_reference_tracker_is_stopped (SvlReferenceTracker *self);
void svl_reference_tracker_start (SvlReferenceTracker *self);

/* Makes the result current before it returns, if the save is so small that nobody would notice.
 * Returns whether it is current. */
gboolean svl_reference_tracker_hurry (SvlReferenceTracker *self);

/* Gives the session @rules, as a correction that has yet to be saved. */
void svl_reference_tracker_correct (SvlReferenceTracker *self, SvlRules *rules);
gboolean svl_reference_tracker_has_corrections (SvlReferenceTracker *self);
void svl_reference_tracker_set_saved (SvlReferenceTracker *self);
