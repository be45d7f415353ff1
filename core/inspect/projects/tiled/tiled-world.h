#pragma once

#include "inspect/projects/importer.h"

/* Reads the .world @file, and puts weak doors between the maps in it that meet along an edge.
 * @contents has the SvlTiledFile of each map, for their sizes. */
void svl_tiled_read_world (SvlImport *import, SvlProjectFile *file, GHashTable *contents);
