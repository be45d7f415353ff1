/* A line on stderr that shows how far long work is, and is gone once it reaches the end. */

#pragma once

#include "base/progress.h"

typedef struct {
  SvlProgress progress;
  const char *label;
  gint64 next_update;
  gboolean shown;
} CliProgressLine;

/* Returns NULL unless stderr is a terminal. @label is borrowed. */
const SvlProgress *cli_progress_line_begin (CliProgressLine *line, const char *label);
void cli_progress_line_end (CliProgressLine *line);

/* Clears the terminal's current line, to make way for a message. */
void cli_progress_line_erase (void);
