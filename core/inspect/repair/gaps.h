/* The containers that may lack children after a repair, and where. */

#pragma once

#include "document/path.h"

typedef struct {
  char *path;
  gsize path_length;
  /* Of guint, rising: how many of its fields stand before each gap. May be empty. */
  GArray *places;
  guint64 bytes;   /* Of its own fields in those gaps, as far as is known. */
  gboolean is_cut; /* It lacks its end, however long that was. */
} SvlGaps;

/* An array of SvlGaps pointers, outermost first. */
GPtrArray *svl_gaps_list_new (void);

/* The entry for the container at @path, which is added if it is new. */
SvlGaps *svl_gaps_list_get (GPtrArray *list, SvlText path);

/* The container of entry @index in @document, or SVL_NO_NODE. @previous is that of the one before.
 */
SvlNode svl_gaps_list_find (const GPtrArray *list,
                            guint index,
                            const SvlDocument *document,
                            SvlNode previous);

/* An array of SvlNode: the children of @container, without attributes and loose text. */
GArray *svl_node_list_fields (const SvlDocument *document, SvlNode container);
