/* The values that are written without a record of their own. */

#pragma once

#include "inspect/formats/reader.h"

/* The codes that are no plain numbers. 0 is none. */
typedef enum {
  SVL_NRBF_BOOL = 1,
  SVL_NRBF_UINT8 = 2,
  SVL_NRBF_CHAR = 3,
  SVL_NRBF_DECIMAL = 5,
  SVL_NRBF_INT32 = 8,
  SVL_NRBF_FLOAT32 = 11,
  SVL_NRBF_DATE_TIME = 13,
  SVL_NRBF_LAST_STORED = 16,
  SVL_NRBF_GUID, /* The fields of a System.Guid together. No file has this code. */
  SVL_NRBF_N_PRIMITIVES,
} SvlNrbfPrimitive;

typedef struct {
  const char *name; /* NULL for a code that is not used. */
  const char *system_name;
  guint8 width; /* 0 if it varies. */
  guint8 node_kind;
  guint8 number;
} SvlNrbfPrimitiveInfo;

extern const SvlNrbfPrimitiveInfo svl_nrbf_primitives[SVL_NRBF_N_PRIMITIVES];

/* By its `name`, or 0. */
SvlNrbfPrimitive svl_nrbf_find_primitive (const char *name);

/* The primitive that a slot declared as @type holds bare, or 0. */
SvlNrbfPrimitive svl_nrbf_find_bare (const char *type);

/* The text of a string, which follows its length. */
SvlText svl_nrbf_take_string (SvlReader *in);
void svl_nrbf_append_string (GString *out, SvlText text);

SvlText svl_nrbf_take_varying (SvlReader *in, SvlNrbfPrimitive primitive);

/* All of its bytes. */
static inline SvlText
svl_nrbf_take_primitive (SvlReader *in, SvlNrbfPrimitive primitive)
{
  guint width = svl_nrbf_primitives[primitive].width;

  return G_LIKELY (width > 0) ? svl_reader_take (in, width) : svl_nrbf_take_varying (in, primitive);
}

void svl_nrbf_decode_primitive (SvlNrbfPrimitive primitive, SvlText bytes, GString *out);
gboolean svl_nrbf_encode_primitive (SvlNrbfPrimitive primitive,
                                    SvlText text,
                                    GString *out,
                                    GError **error);
