#pragma once

#include <adwaita.h>

/* A row to activate. Its title and subtitle are plain text, and each is cut to one line. */
AdwActionRow *svl_brief_row_new (const char *title, const char *subtitle);
