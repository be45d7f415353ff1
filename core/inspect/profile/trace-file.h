/* Reads any game's trace, in Chrome's JSON format. data/docs/trace-format.md says what is used.
 * Its visits, for routes and for measured weights, are svl_profile_get_visits(). */

#pragma once

#include "base/progress.h"
#include "inspect/profile/profile.h"
#include "storage/unwrapper.h"

typedef struct {
  SvlProfile *profile;
  char *damage;        /* Where it stops short and why, naming the file. NULL if it is whole. */
  GPtrArray *warnings; /* Translated sentences. */
} SvlTraceFile;

/* A trace that a crash cut off opens as far as it goes. One that is broken otherwise fails, with
 * the file, the line and the cause; the code is SVL_ERROR_UNKNOWN_FORMAT if it is no trace at all.
 * The file may be wrapped as a save may. @options and @progress may be NULL. */
SvlTraceFile *svl_trace_file_open (const char *path,
                                   const SvlOpenOptions *options,
                                   const SvlProgress *progress,
                                   GError **error);

/* The same from UTF-8 in memory. Messages call it @name. */
SvlTraceFile *svl_trace_file_parse (SvlText text, const char *name, GError **error);

void svl_trace_file_free (SvlTraceFile *file);

/* Whether @text, which need only be the start of a file, is a trace and not a save or a list. */
gboolean svl_text_looks_like_trace (SvlText text);

/* The same from the start of a file, which may be in gzip or UTF-16. FALSE if it cannot be read. */
gboolean svl_file_looks_like_trace (const char *path);

/* The text of a trace that reads back as @profile. */
GString *svl_profile_to_trace (const SvlProfile *profile);

/* Writes that to @path, all or nothing, after a backup of any file that is there. */
gboolean svl_profile_write_trace (const SvlProfile *profile, const char *path, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SvlTraceFile, svl_trace_file_free)
