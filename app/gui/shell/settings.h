#pragma once

#include <gio/gio.h>

/* The application's settings. Its schema is found also under a prefix that the desktop does not
 * search, where g_settings_new() would end the program. */
GSettings *svl_settings_new (void);
