/* A trace's events on their way to a profile: in the file's order, with its microseconds, and not
 * yet arranged into frames. Private to the trace reader. */

#pragma once

#include "base/progress.h"
#include "document/document.h"
#include "inspect/profile/profile.h"

/* The thread of a frame mark that names none. */
#define SVL_UNNAMED_THREAD G_MAXUINT32

typedef enum {
  SVL_EVENT_COMPLETE,
  SVL_EVENT_BEGIN,
  SVL_EVENT_END,
} SvlEventKind;

typedef struct {
  double start_us;
  double us;
  guint64 items;
  guint64 bytes;
  const char *name; /* This and the other strings may be NULL. */
  const char *stage;
  const char *section;
  const char *path;
  guint32 thread;
  SvlEventKind kind;
} SvlRecordedSlice;

typedef struct {
  double start_us;
  double cpu_ms;  /* Negative if it is not given. */
  SvlTally tally; /* Its progress is negative if it is not given. */
  guint32 thread;
} SvlRecordedFrame;

typedef struct {
  double start_us;
  SvlVisit visit; /* Without its start and stay. */
} SvlRecordedVisit;

typedef struct {
  SvlSource source;
  double budget_ms;
  double first_us;
  double last_us;
  guint32 n_threads; /* Numbered from 0 as they appear. */
  GArray *slices;
  GArray *frames;
  GArray *visits;
  GStringChunk *strings;
} SvlRecording;

/* Reads the whole events of @list. If one is at fault, @culprit is set to it. */
SvlRecording *svl_recording_read (const SvlDocument *document,
                                  SvlNode list,
                                  const SvlProgress *progress,
                                  SvlNode *culprit,
                                  GError **error);
void svl_recording_free (SvlRecording *recording);

/* Leaves only complete slices. Adds translated sentences to @warnings. */
void svl_recording_pair_slices (SvlRecording *recording, GPtrArray *warnings);

/* Arranges complete slices into frames, which reorders @recording. */
SvlProfile *svl_recording_to_profile (SvlRecording *recording, GPtrArray *warnings);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SvlRecording, svl_recording_free)
