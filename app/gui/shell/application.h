#pragma once

#include <adwaita.h>

#define SVL_TYPE_APPLICATION (svl_application_get_type ())
G_DECLARE_FINAL_TYPE (SvlApplication, svl_application, SVL, APPLICATION, AdwApplication)

SvlApplication *svl_application_new (void);
