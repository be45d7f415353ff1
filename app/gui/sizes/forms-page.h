/* The save's size and load time in each form, measured when the page is on screen. */

#pragma once

#include "shell/session.h"

#define SVL_TYPE_FORMS_PAGE (svl_forms_page_get_type ())
G_DECLARE_FINAL_TYPE (SvlFormsPage, svl_forms_page, SVL, FORMS_PAGE, AdwBin)

/* Call it once. @session outlives the page. */
void svl_forms_page_set_up (SvlFormsPage *self, SvlSession *session, GMenuModel *export_menu);
