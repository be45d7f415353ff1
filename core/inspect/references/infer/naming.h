/* What the words of a name say. They are the words of programmers and serializers, and of no game
 * in particular. */

#pragma once

#include <glib.h>

typedef struct {
  char *stem;           /* Its telling words, singular and in lower case: "saved room". */
  const char *noun;     /* The last of those: "room" for "savedRoomIds". May be empty. */
  const char *tail;     /* The word for an id or a key that it ends in, or else empty. */
  gboolean is_id;       /* The tail is "id", "guid" or the like, */
  gboolean is_key;      /* or a word that only sometimes means one: "key", "name", "index". */
  gboolean is_own_id;   /* It says that this is the holder's own id: "id", "loadID". */
  gboolean says_ref;    /* It has "ref" or "link" in it. */
  gboolean is_relation; /* Its noun is a role that another entity plays: "owner", "target". */
  gboolean is_joint;    /* Its noun is something that joins two things: "wire", "edge". */
  gboolean is_quantity; /* Its noun is something counted or measured: "level", "x". */
  gboolean is_type;     /* Its noun is a sort of thing: "type", "def", "prefab". */
  gboolean is_counter;  /* It is what hands out ids: "nextUnitId", "idCounter". */
  gboolean is_list;     /* It is a plural, or says "list". */
} SvlNaming;

void svl_naming_init (SvlNaming *naming, const char *name);
void svl_naming_clear (SvlNaming *naming);

/* Whether @naming has one telling word, or none. */
gboolean svl_naming_is_simple (const SvlNaming *naming);

/* Whether the noun is no more than "entity" or "unique", or there is none. */
gboolean svl_naming_is_general (const SvlNaming *naming);

/* Whether it is @noun and then a word for what is kept of such a thing: "missionRecords". */
gboolean svl_naming_is_about (const SvlNaming *naming, const char *noun);

/* Whether the noun is one of a series that a player goes through, so that "next" is no counter. */
gboolean svl_naming_is_stage (const SvlNaming *naming);

/* Whether serializers use @name for any item of a list, or for a wrapped value. */
gboolean svl_name_is_list_item (const char *name);
gboolean svl_name_is_wrapper (const char *name);

/* Whether a record called @name could be anything, so that its type says more. */
gboolean svl_name_is_vague (const char *name);
/* The same for a list, so that what holds it says more. */
gboolean svl_name_is_vague_list (const char *name);

/* Whether @type, which a format gives for an object, says more than that it has members. */
gboolean svl_type_is_class (const char *type);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SvlNaming, svl_naming_clear)
