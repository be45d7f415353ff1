/* A dialog for writing source text, which stays open until the text is well-formed. */

#pragma once

#include "shell/addin.h"

#define SVL_TYPE_SOURCE_DIALOG (svl_source_dialog_get_type ())
G_DECLARE_FINAL_TYPE (SvlSourceDialog, svl_source_dialog, SVL, SOURCE_DIALOG, AdwWindow)

/* @kind is SVL_EDIT_REPLACE to rewrite @node, or SVL_EDIT_APPEND to give it a child. */
void svl_source_dialog_present (GtkWidget *parent,
                                SvlSession *session,
                                SvlEditKind kind,
                                SvlNode node);
