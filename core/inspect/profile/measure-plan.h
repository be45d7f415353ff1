/* The inside of a plan. It names nothing by node or offset, only by the order in which a walk meets
 * the entries, which is the same in every form of a save. */

#pragma once

#include "inspect/profile/measure.h"

/* A walk stops after this many entries to see if the frame has time for more. */
#define SVL_ENTRIES_PER_PIECE 1024

typedef enum {
  SVL_SURVEY_ENTER, /* Into the next entry, or at first the root. */
  SVL_SURVEY_TAKE,  /* Past the entries of a run. */
  SVL_SURVEY_LEAVE,
} SvlSurveyMoveKind;

/* One move of the survey, which finds where each run starts. Entries are numbered in the order of
 * the file from 0, at every depth. */
typedef struct {
  SvlSurveyMoveKind kind;
  guint32 first; /* The number of the entry that it enters, or that the run starts with. */
  guint32 first_mark;

  /* Of a run: neighbours that belong to one section. */
  guint32 n_neighbours;
  guint32 n_entries; /* With all that they hold. */
} SvlSurveyMove;

typedef struct {
  char *name;
  char *path;
  int phase;
  guint64 bytes;
  guint32 n_entries;
  GArray *runs;    /* Of guint32: indices of moves. */
  GArray *records; /* Of guint32: how many of the section's entries come before each. */
} SvlPlannedSection;

/* An entry that is an entity or holds a reference. */
typedef struct {
  guint32 entry;
  guint32 id; /* From 1. */
  guint32 space : 31;
  guint32 is_link : 1;
} SvlIdMark;

struct _SvlMeasurePlan {
  SvlSaveFile *file;
  guint64 size;

  GArray *sections;
  GArray *moves;
  GArray *marks; /* In order, and ending with one for an entry that is never met. */
  GPtrArray *spaces;
  guint32 n_entries;
  guint32 n_references;
  guint32 depth; /* The most entries that a walk is within. */
  SvlTally totals;
};
