/* A world from a spreadsheet, with the columns scene, weight, neighbours and pinned. */

#pragma once

#include "scenes/world.h"

/* Reads @text from svl_text_file_decode(). Errors give @name and the line. */
SvlWorld *svl_world_parse_csv (const char *text, const char *name, GError **error);
