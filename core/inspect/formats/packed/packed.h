/* What MessagePack, CBOR, BSON, Marshal and pickle have in common. In all of them a value says what
 * it is, a key may be any value, and a file may hold several documents.
 *
 * Each gives a parser (packed-parser.h) and a way to write one value (packed-writer.h). Setting,
 * pasting and duplicating all write through that, and parse what they wrote. */

#pragma once

#include "formats/builder.h"
#include "inspect/formats/numbers.h"

typedef struct _SvlPackedParser SvlPackedParser;
typedef struct _SvlPackedWriter SvlPackedWriter;
typedef struct _SvlPackedValue SvlPackedValue;

/* From its lowest bits up, a tag holds the format's own code for the type, the id of a name that
 * the file gives the type, an SvlPackedKey, and these flags. */
#define SVL_PACKED_NAME_SHIFT 8
#define SVL_PACKED_NAME_MASK (0x3FFFFU << SVL_PACKED_NAME_SHIFT)
#define SVL_PACKED_KEY_SHIFT 26
#define SVL_PACKED_KEY_MASK (7U << SVL_PACKED_KEY_SHIFT)
#define SVL_PACKED_SHARED (1U << 29) /* The value is stored at an earlier place. */
#define SVL_PACKED_FIXED (1U << 30)  /* The children are parts that the format prescribes. */
/* These two are patterns that no other node has. */
#define SVL_PACKED_LINK (SVL_PACKED_SHARED | SVL_PACKED_FIXED)
#define SVL_PACKED_DOCUMENTS SVL_PACKED_KEY_MASK

/* What a member's name stands for. */
typedef enum {
  SVL_KEY_STRING,
  SVL_KEY_LITERAL, /* A number, a list or the like, in the notation. */
  SVL_KEY_BYTES,   /* In hexadecimal. */
  SVL_KEY_SYMBOL,
  SVL_KEY_RAW_STRING, /* It has no encoding, and is not ASCII. */
  SVL_N_KEY_TYPES,
} SvlPackedKey;

/* What the documents of a file may be. */
typedef enum {
  SVL_DOCUMENTS_CONTAINERS, /* Nothing marks their starts, so a leaf would pass for garbage. */
  SVL_DOCUMENTS_ANY,
  SVL_DOCUMENTS_FIXED, /* None can be added or removed. */
} SvlPackedDocuments;

typedef struct {
  SvlFormat format;
  SvlPackedDocuments documents;
  const char *key_types[SVL_N_KEY_TYPES]; /* The types of value, from SVL_KEY_BYTES on. */
  gboolean has_number_keys;               /* A key that is typed as digits is likelier a number. */

  gsize parser_size; /* Of a struct that starts with an SvlPackedParser, and starts as zeros. */
  void (*clear_parser) (SvlPackedParser *parser); /* May be NULL. */

  /* Like SvlFormat.get_raw_value, of the value that is stored from @start to @end. */
  SvlText (*get_raw_value) (const SvlTree *tree, guint32 tag, const char *start, const char *end);
  /* For a tag without a name of its own. */
  const char *(*describe_code) (guint32 tag);

  /* Writes a leaf, or what stands before the children of a container. */
  gboolean (*write_value) (SvlPackedWriter *writer, SvlPackedValue *value);
  /* These may be NULL. Without the first, a key is written like any value. */
  gboolean (*write_key) (SvlPackedWriter *writer, SvlPackedValue *member, SvlPackedKey key);
  gboolean (*write_end) (SvlPackedWriter *writer, SvlPackedValue *container);

  /* Lays out the value of a container that is torn, or whose children have come or gone. */
  void (*lay_out_anew) (const SvlDocument *document, const SvlPatch *patch, SvlPieces *pieces);
} SvlPackedFormat;

static inline const SvlPackedFormat *
svl_packed_get_format (const SvlTree *tree)
{
  return (const SvlPackedFormat *) tree->format;
}

static inline guint
svl_packed_get_code (guint32 tag)
{
  return tag & 0xFF;
}

static inline gboolean
svl_packed_is_link (guint32 tag)
{
  return (tag & SVL_PACKED_LINK) == SVL_PACKED_LINK;
}

static inline gboolean
svl_packed_is_documents (guint32 tag)
{
  return (tag & SVL_PACKED_KEY_MASK) == SVL_PACKED_DOCUMENTS;
}

static inline gboolean
svl_packed_is_ascii (SvlText text)
{
  for (gsize i = 0; i < text.length; i++)
    if (text.data[i] & 0x80)
      return FALSE;
  return TRUE;
}

/* Appends the text of a float's value. */
void svl_packed_append_float (double number, GString *out);

/* To and from a float as C prints it, such as 1, 1e+30 or inf. */
void svl_packed_append_c_float (double number, GString *out);
void svl_packed_decode_c_float (SvlText digits, GString *out);

/* The name in @tag, which is empty if it has none. */
SvlText svl_packed_get_type_name (const SvlTree *tree, guint32 tag);

/* What a key without a type is taken for, as a new member of @parent other than @except. @parent
 * may be SVL_NO_NODE. */
SvlPackedKey svl_packed_guess_key (const SvlPackedFormat *format,
                                   const SvlDocument *document,
                                   SvlNode parent,
                                   SvlNode except,
                                   SvlText name);

/* The hooks that the formats share. */

gpointer svl_packed_begin (SvlBuilder *builder);
void svl_packed_end (gpointer state);
SvlText svl_packed_get_raw_value (SvlPlace body);
gboolean svl_packed_encode (const SvlDocument *document,
                            SvlNode node,
                            SvlNewValue *value,
                            GError **error);
SvlTree *svl_packed_parse_fragment (const SvlDocument *document,
                                    SvlNode parent,
                                    SvlText stored,
                                    guint32 tag,
                                    GError **error);
void svl_packed_lay_out (const SvlDocument *document, const SvlPatch *patch, SvlPieces *pieces);
const char *svl_packed_describe_type (const SvlTree *tree, guint32 tag);
const char *svl_packed_describe_key (const SvlDocument *document, SvlNode node);
gboolean svl_packed_check_operation (const SvlDocument *document,
                                     SvlNode node,
                                     SvlOperation operation,
                                     GError **error);
gboolean svl_packed_finish (const SvlDocument *document,
                            SvlNode root,
                            GString *content,
                            GError **error);
gboolean svl_packed_assemble (const SvlDocument *typed,
                              SvlNode node,
                              const SvlDocument *document,
                              SvlNode parent,
                              SvlAssembled *out,
                              GError **error);

/* Those that none of them overrides. */
#define SVL_PACKED_HOOKS                                                                           \
  .paths = SVL_PATHS_POINTER,                                                                      \
  .flags = SVL_FORMAT_BINARY | SVL_FORMAT_NESTS | SVL_FORMAT_COPIES_SOURCE,                        \
  .begin = svl_packed_begin, .end = svl_packed_end, .get_raw_value = svl_packed_get_raw_value,     \
  .encode = svl_packed_encode, .parse_fragment = svl_packed_parse_fragment,                        \
  .describe_key = svl_packed_describe_key, .assemble = svl_packed_assemble
