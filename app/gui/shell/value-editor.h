/* Edits the selected value: a switch for a boolean, a text area for text of several lines, and a
 * field for the rest. Enter commits, and so does leaving it; Escape takes the typing back. */

#pragma once

#include "shell/session.h"

#define SVL_TYPE_VALUE_EDITOR (svl_value_editor_get_type ())
G_DECLARE_FINAL_TYPE (SvlValueEditor, svl_value_editor, SVL, VALUE_EDITOR, GtkBox)

/* It is hidden while the selection has no value. Grabbing the focus selects the text. */
void svl_value_editor_set_session (SvlValueEditor *self, SvlSession *session);
