/* Finding the nodes that a PATH operand names, and printing lists of nodes. */

#pragma once

#include "save-options.h"

/* An array of SvlNode, or NULL after printing that @path is no path. If it is empty, this has said
 * so, with where the path stops being right. */
GArray *cli_find_matches (const SvlSaveFile *file, const char *path);

/* Writes the decoded value of @node, or a container's source if @or_source, or else null. */
void cli_write_json_value (SvlJsonWriter *json,
                           const SvlDocument *document,
                           SvlNode node,
                           gboolean or_source);

/* Writes `matches`, each with its path and value. */
void cli_write_json_matches (SvlJsonWriter *json,
                             const SvlDocument *document,
                             const GArray *nodes,
                             gboolean or_source);
