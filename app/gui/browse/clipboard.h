/* Copies the selected nodes, and pastes at them. */

#pragma once

#include "inspect/patches/bulk-edit.h"
#include "shell/view.h"

typedef enum {
  SVL_COPY_SOURCE,
  SVL_COPY_VALUE,
  SVL_COPY_PATH,
} SvlCopyKind;

/* Puts a line for each on the clipboard. */
void svl_clipboard_copy (SvlView *view, SvlCopyKind kind);

/* @kind is SVL_BULK_APPEND, SVL_BULK_INSERT_AFTER or SVL_BULK_REWRITE. */
void svl_clipboard_paste (SvlView *view, SvlBulkKind kind);
