/* Checksums and lengths that are fields of the save. */

#pragma once

#include "document/document.h"
#include "inspect/opening/sums.h"

/* How a game comes by the bytes that it sums. */
typedef enum {
  SVL_SUBJECT_AS_STORED,
  SVL_SUBJECT_VALUE,   /* Without its quotes and escapes. */
  SVL_SUBJECT_BLANKED, /* The field is within it, and is empty or 0 meanwhile. */
  SVL_SUBJECT_WITHOUT, /* The field is added afterwards. */
} SvlSubjectForm;

typedef struct {
  SvlNode field;
  SvlNode subject; /* SVL_NO_NODE if the field only looks like a seal. */
  SvlSubjectForm form;
  gboolean is_whole_file; /* The subject is the root, with the text around it. */
  SvlStoredSum mark;
} SvlFieldSeal;

/* The seals of @original that the edits in @document bear on, the innermost first, as an array of
 * SvlFieldSeal. One that was itself edited is left to the person. */
GArray *svl_field_seals_find (const SvlDocument *original, const SvlDocument *document);

/* The same for all of the seals near the top of @document, whatever has been edited. */
GArray *svl_field_seals_list (const SvlDocument *document);

/* The revision of @document in which those that are proven are right. */
SvlDocument *svl_field_seals_renew (const GArray *seals,
                                    const SvlDocument *document,
                                    GError **error);
