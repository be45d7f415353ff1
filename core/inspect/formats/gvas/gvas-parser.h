/* A member's tag gives its size, so a reading of its payload is right only if it ends exactly
 * there. One that fails is taken back for the next, and after the last the payload is opaque. */

#pragma once

#include "inspect/formats/gvas/gvas-private.h"

/* An open container. */
typedef struct {
  SvlGvasType *type;
  guint32 next; /* The number of the next item or field. */
  guint32 count;
  gboolean is_member;
  gboolean is_trusted; /* Its last member was understood, so the next must be a tag. */
} SvlGvasFrame;

/* An open member. */
typedef struct {
  SvlGvasType *declared;
  SvlName name;
  const char *start;
  const char *payload;
  const char *outer_end;
  SvlBuilderMark mark;
  guint n_frames;
  guint reading;
  gboolean is_cut;       /* The file ends within it. */
  gboolean needs_era;    /* This reading has met what differs between UE4 and UE5. */
  gboolean is_other_era; /* It is being read as of the other. */
} SvlGvasMember;

typedef struct {
  SvlBuilder *builder;
  SvlGvasData *data;
  SvlGvasHeader header;
  SvlReader in; /* It ends with the innermost member. */
  GArray *frames;
  GArray *members;
  GArray *known_names; /* By the id of a stored name. */
  SvlName last_name;   /* The stored name of the last tag. */
  SvlGvasType *reals[2];
  guint64 bytes_to_retry; /* Keeps the cost in step with the size, however guesses nest. */
  gboolean is_garbled;    /* The failure at hand is damage, which no other reading would mend. */
  GString *scratch;
} SvlGvasParser;

#define svl_gvas_get_last(array, Type) (&g_array_index (array, Type, (array)->len - 1))

/* These return FALSE on a failure of the reader, or on an error of the builder. */

/* Adds a value that is no member, or the payload of the innermost member, or opens it. */
gboolean svl_gvas_begin_value (SvlGvasParser *parser,
                               SvlGvasType *type,
                               SvlName name,
                               const char *start,
                               guint32 role);
gboolean svl_gvas_close_container (SvlGvasParser *parser);

/* Adds what was read since @content. */
gboolean svl_gvas_add_leaf (SvlGvasParser *parser,
                            const SvlGvasType *type,
                            SvlName name,
                            const char *start,
                            const char *content,
                            guint32 role);

void svl_gvas_members_init (SvlGvasParser *parser);

/* Begins the next member of the open list, or closes that. */
gboolean svl_gvas_parse_member (SvlGvasParser *parser);

/* The innermost member is read, and has to end here. */
gboolean svl_gvas_end_member (SvlGvasParser *parser);

/* Goes on after a failure with another reading. Returns FALSE if it is damage. */
gboolean svl_gvas_recover (SvlGvasParser *parser);
