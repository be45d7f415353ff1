#pragma once

#include "base/buffer.h"

/* Appends a copy of the zip @archive in which @member holds @content. Every other member keeps its
 * very bytes, which rewriting the archive with libarchive cannot promise: that adds fields, and
 * gives stored members a trailer that Java's stream reader refuses.
 *
 * Returns FALSE, with @output as it was, unless it is an ordinary, whole zip under 4 GiB. */
gboolean svl_zip_splice (SvlText archive, const char *member, SvlText content, SvlBuffer *output);
