/* The save as it is at one moment, for a job to work on. */

#pragma once

#include "shell/session.h"

typedef struct {
  SvlSaveFile *file;
  SvlDocument *document;
} SvlSaveSnapshot;

/* @session has a save. */
SvlSaveSnapshot *svl_save_snapshot_new (SvlSession *session);
void svl_save_snapshot_free (SvlSaveSnapshot *snapshot);
