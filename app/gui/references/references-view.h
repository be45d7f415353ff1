#pragma once

#include "shell/view.h"

#define SVL_TYPE_REFERENCES_VIEW (svl_references_view_get_type ())
G_DECLARE_FINAL_TYPE (SvlReferencesView, svl_references_view, SVL, REFERENCES_VIEW, SvlView)
