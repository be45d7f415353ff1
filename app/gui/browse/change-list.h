/* A table of what differs between two revisions, with the values before and after. */

#pragma once

#include "inspect/edit/changes.h"
#include "widgets/table.h"

#define SVL_TYPE_CHANGE_LIST (svl_change_list_get_type ())
G_DECLARE_FINAL_TYPE (SvlChangeList, svl_change_list, SVL, CHANGE_LIST, AdwBin)

/* Takes @changes, from svl_document_list_changes(). NULL lists nothing. */
void svl_change_list_set_changes (SvlChangeList *self,
                                  SvlDocument *before,
                                  SvlDocument *after,
                                  GArray *changes);

SvlTable *svl_change_list_get_table (SvlChangeList *self);
const SvlChange *svl_change_list_get (SvlChangeList *self, guint row);
