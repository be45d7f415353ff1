/* Asks for a pattern to leave out of a comparison, for now or in the rules for the game. */

#pragma once

#include "compare/compare.h"

#define SVL_TYPE_IGNORE_FORM (svl_ignore_form_get_type ())
G_DECLARE_FINAL_TYPE (SvlIgnoreForm, svl_ignore_form, SVL, IGNORE_FORM, AdwBin)

/* @compare has a comparison, and lasts as long as the window of @parent. */
void svl_ignore_form_present (GtkWidget *parent, SvlCompare *compare);
