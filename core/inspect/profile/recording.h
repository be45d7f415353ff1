/* A trace's events on their way to a profile: in the file's order, with its microseconds, and not
 * yet arranged into frames. Private to the trace reader. */

#pragma once

#include "base/progress.h"
#include "document/document.h"
#include "inspect/profile/profile.h"

/* The thread of a frame mark that names none. */
#define SVL_UNNAMED_THREAD G_MAXUINT32

/* Work that follows other work by this much is another load, unless the trace marks its loads. */
#define SVL_PAUSE_BETWEEN_LOADS_US 1e6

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
  const char *track; /* What pairs an asynchronous slice, which has no thread. Else NULL. */
  guint32 thread;
  SvlEventKind kind;
} SvlRecordedSlice;

typedef struct {
  double start_us;
  double cpu_ms;  /* Negative if it is not given. */
  SvlTally tally; /* Its progress is negative if it is not given. */
  guint32 thread;
  guint32 load;    /* From svl_recording_find_loads(): its place among them plus 1, or 0. */
  double reported; /* The last progress that a mark within it gives, or negative. */
} SvlRecordedFrame;

typedef enum {
  SVL_MARK_LOAD,
  SVL_MARK_PROGRESS,
  SVL_MARK_LOADED,
} SvlLoadMarkKind;

/* What a game says of a load. */
typedef struct {
  double start_us;
  SvlLoadMarkKind kind;
  double amount;    /* The budget of a load in milliseconds, or the progress. */
  const char *name; /* Of a load, or NULL. */
} SvlRecordedMark;

typedef struct {
  double start_us;
  SvlMemorySample sample; /* Without its time. */
} SvlRecordedMemory;

typedef struct {
  double start_us;
  SvlVisit visit; /* Without its start and stay. */
} SvlRecordedVisit;

typedef struct {
  SvlSource source;
  double budget_ms;
  double first_us;
  double last_us;
  guint n_endless;     /* The "X" events that were left out for want of a duration. */
  GHashTable *threads; /* From "PID/TID" to its number, from 0 as they appear. */
  GStringChunk *strings;

  /* The elements of each begin with their time. */
  GArray *slices;
  GArray *frames;
  GArray *marks;
  GArray *visits;
  GArray *memory;
} SvlRecording;

SvlRecording *svl_recording_new (void);
void svl_recording_free (SvlRecording *recording);

/* Adds the whole events of @list. If one is at fault, @culprit is set to it. */
gboolean svl_recording_read (SvlRecording *recording,
                             const SvlDocument *document,
                             SvlNode list,
                             const SvlProgress *progress,
                             SvlNode *culprit,
                             GError **error);

/* Sorts one of the arrays of a recording by time. */
void svl_sort_by_start (GArray *events);

/* Leaves only complete slices. Adds translated sentences to @warnings. */
void svl_recording_pair_slices (SvlRecording *recording, GPtrArray *warnings);

/* Gives an array of SvlLoadSpan, and tells each of the sorted frames which it is in. The slices of
 * the thread @ignored are not work. */
GArray *svl_recording_find_loads (SvlRecording *recording, guint32 ignored);

/* Arranges complete slices into frames, which reorders @recording. */
SvlProfile *svl_recording_to_profile (SvlRecording *recording, GPtrArray *warnings);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SvlRecording, svl_recording_free)
