/* A folder of JSON files as entries. */

#pragma once

#include "persist/input.h"

/* Its errors name a file. */
SvlInput *svl_folder_input_new (const char *path, guint64 max_size);
