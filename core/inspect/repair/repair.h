/* Rescues what is intact of a damaged save, as a well-formed document. Nothing here can know
 * whether the game will accept the result. */

#pragma once

#include "inspect/rules/rules.h"
#include "inspect/saves/save-file.h"

typedef struct {
  char *path;     /* Of the torn node that was dropped, or else of the container that lost some. */
  char *message;  /* Translated sentences. */
  guint64 offset; /* Where the part that was left out starts in the damaged save. */
  guint64 bytes;  /* How much of it there was, as far as is known. */
  gboolean resumed; /* Whole records were found after it. Otherwise all the rest is lost. */
} SvlRepairLoss;

/* The references of one field that lead nowhere, other than those that the rules allow. */
typedef struct {
  char *pattern;
  GArray *nodes; /* Of SvlNode. */
} SvlRepairDangling;

/* A wrong token that was put right. */
typedef struct {
  char *path;
  const char *message; /* A translated sentence. */
  guint64 offset;      /* In the damaged save. */
} SvlRepairMend;

/* A list that has lost records. */
typedef struct {
  char *path;
  guint n_kept;
  guint n_lost;        /* 0 if that is unknown. */
  gboolean is_counted; /* In the older save. Otherwise it is estimated from the bytes. */
  guint n_filled;      /* Of the lost ones, from the older save. */
} SvlRepairList;

/* Immutable and counted. */
typedef struct {
  SvlDocument *document;
  /* Translated sentences: the share that is lost, the lists and sections, warnings, checksums. */
  GPtrArray *summary;
  GArray *losses;             /* Of SvlRepairLoss, in the order of the file. */
  GArray *lists;              /* Of SvlRepairList, those that lost most first. */
  GPtrArray *gaps;            /* See gaps.h. */
  guint n_lost_sections;      /* That the older save has. */
  char *largest_section;      /* The path there of one of them, or NULL. */
  double lost_share;          /* Of the bytes, before anything is taken from the older save. */
  gboolean is_extent_unknown; /* More may be lost than that. */

  GArray *mends; /* Of SvlRepairMend: the first thousand. */
  guint n_mends;

  GPtrArray *taken; /* The paths of what came from the older save. */
  guint n_filled;   /* How many of those are there only because lists were to be filled. */
  guint n_fillable; /* How many that would be. */

  GArray *dangling; /* Of SvlRepairDangling, the largest first. */
} SvlRepair;

/* All zeros is right. */
typedef struct {
  SvlSaveFile *older;   /* Each section that is missing is copied from it. */
  gboolean fills_lists; /* So are the lost records of lists, which may contradict the rest. */
  SvlRules *rules;
} SvlRepairOptions;

/* A save that is whole comes back as it is. @options and @progress may be NULL. */
SvlRepair *svl_repair_new (SvlSaveFile *file,
                           const SvlRepairOptions *options,
                           const SvlProgress *progress,
                           GError **error);
SvlRepair *svl_repair_ref (SvlRepair *repair);
void svl_repair_unref (SvlRepair *repair);

/* Translated sentences on the records that lists were filled with, or NULL if there are none. */
char *svl_repair_dup_fill_warning (const SvlRepair *repair);

/* Stores the result at @path, wrapped as @file was, and opens that with @options, which opened
 * @file. Fails unless it is whole, and refuses to write over @file itself. @backup, if not NULL,
 * gets the backup of what was at @path, even after a failure. */
SvlSaveFile *svl_repair_write (const SvlRepair *repair,
                               SvlSaveFile *file,
                               const char *path,
                               char **backup,
                               GError **error);

/* Where to suggest storing it: beside @path, with "-repaired" before the extensions. */
char *svl_repair_dup_default_path (const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SvlRepair, svl_repair_unref)
