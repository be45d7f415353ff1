/* A resume point is the stack of cursors that are open where a section starts, outermost first.
 * With it a section is read even if the one before it is lost. */

#pragma once

#include "formats/binary/cursor.h"

void svl_resume_point_write (GString *out,
                             const SvlDictionary *dictionary,
                             SvlText body,
                             const GArray *cursors);

/* Fills @cursors for the section that starts at @start. Returns FALSE if @point is empty or cannot
 * be right. */
gboolean svl_resume_point_read (SvlText point,
                                const SvlDictionary *dictionary,
                                SvlText body,
                                const char *start,
                                GArray *cursors);
