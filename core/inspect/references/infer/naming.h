/* What the words of a name say. They are the words of programmers and serializers, and of no game
 * in particular. */

#pragma once

#include <glib.h>

typedef struct {
  char *noun; /* Its last telling word, singular and in lower case: "room" for "savedRoomIds". */
  gboolean is_id;       /* It ends in "id", "guid" or the like. */
  gboolean is_own_id;   /* And says that this is the holder's own: "id", "loadID". */
  gboolean says_ref;    /* It has "ref" or "link" in it. */
  gboolean is_relation; /* Its noun is a role that another entity plays: "owner", "target". */
  gboolean is_quantity; /* Its noun is something counted or measured: "level", "x". */
} SvlNaming;

void svl_naming_init (SvlNaming *naming, const char *name);
void svl_naming_clear (SvlNaming *naming);

/* Whether serializers use @name for any item of a list, or for a wrapped value. */
gboolean svl_name_is_list_item (const char *name);
gboolean svl_name_is_wrapper (const char *name);

/* Whether a record called @name could be anything, so that its type says more. */
gboolean svl_name_is_vague (const char *name);

/* Whether a value called @name tells the type of its record. */
gboolean svl_name_is_type (const char *name);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SvlNaming, svl_naming_clear)
