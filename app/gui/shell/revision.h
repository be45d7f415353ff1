/* The save and its current revision, as the input of a job. */

#pragma once

#include "shell/session.h"

typedef struct {
  SvlSaveFile *file;
  SvlDocument *document;
} SvlRevision;

/* @session has a save. */
SvlRevision *svl_revision_new (SvlSession *session);
void svl_revision_free (SvlRevision *revision);
