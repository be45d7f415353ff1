/* A span's tag is the id of its type in its own tree. A member starts with its property tag, and an
 * entry of a map with its key. A container's `content` is where its children start.
 *
 * What follows the None that ends a list of members is one more child, the trailer. Its span starts
 * at that None. */

#pragma once

#include "formats/builder.h"
#include "inspect/formats/gvas/gvas-types.h"
#include "inspect/formats/gvas/gvas.h"
#include "inspect/formats/reader.h"

#define SVL_GVAS_TAG_MEMBER (1U << 30)
#define SVL_GVAS_TAG_TRAILER (1U << 29)
#define SVL_GVAS_TAG_ROOT (1U << 28)
#define SVL_GVAS_TAG_TYPE (SVL_GVAS_TAG_ROOT - 1)

#define SVL_GVAS_NONE ((SvlText){ "\5\0\0\0None", 9 })
#define SVL_GVAS_TRAILER_NAME "(trailer)"
#define SVL_GVAS_OWN_BODY_NAME "(data)"
#define SVL_GVAS_GUID_LENGTH 16
#define SVL_GVAS_NO_HISTORY 0xFF
#define SVL_GVAS_TRUE_FLAG 0x10 /* In a new tag. */
#define SVL_GVAS_TEXT_HEAD 5    /* Its flags and its history. */

/* What differs between versions of the engine. */
typedef struct {
  gboolean has_new_tags;
  gboolean has_wide_reals;
  gboolean has_packages; /* In soft paths. */
  gboolean has_struct_guids;
  gboolean has_property_guids;
  gboolean has_inner_tags;  /* In arrays of structs. */
  gboolean has_plain_texts; /* A Text without a history can hold a string. */
  gboolean has_sign_option; /* Among the options of a formatted number. */
  gboolean
    is_era_a_guess; /* Nothing has told yet whether reals are wide and paths have packages. */
} SvlGvasDialect;

/* A length that a game has put before the first member. */
typedef struct {
  guint32 at;
  guint32 from;   /* Where it counts from, or 0 if there is none. */
  gint32 overrun; /* How far it reaches past the None, or -1 for the end of the file. */
} SvlGvasLength;

/* A tree's `data`. */
typedef struct {
  SvlGvasDialect dialect;
  SvlGvasTypes types;
  SvlNames *stored_names; /* Of members, each with its length. */
  SvlGvasLength length;
} SvlGvasData;

static inline const SvlGvasDialect *
svl_gvas_get_dialect (const SvlTree *tree)
{
  return &((const SvlGvasData *) tree->data)->dialect;
}

static inline const SvlGvasType *
svl_gvas_get_noted_type (const SvlTree *tree, guint32 tag)
{
  return ((const SvlGvasData *) tree->data)->types.list->pdata[tag & SVL_GVAS_TAG_TYPE];
}

static inline const SvlGvasType *
svl_gvas_get_type (const SvlTree *tree, guint32 tag)
{
  return svl_gvas_get_noted_type (tree, tag)->plain;
}

/* The flags that go without a note. The engine marks a bare string as one not to translate. */
static inline guint32
svl_gvas_get_usual_text_flags (gboolean has_string)
{
  return has_string ? 2 : 0;
}

static inline const SvlGvasType *
svl_gvas_get_node_type (const SvlDocument *document, SvlNode node)
{
  return svl_gvas_get_type (svl_node_get_body (document, node).tree,
                            svl_node_get_tag (document, node));
}

static inline guint
svl_gvas_get_first_field (const SvlGvasType *record, const SvlGvasDialect *dialect)
{
  return (record->traits & SVL_GVAS_SOFT_PATH) && !dialect->has_packages;
}

/* Whether a member of @type has a second tag after its count, which names the struct of its items.
 */
static inline gboolean
svl_gvas_has_inner_tag (const SvlGvasType *type, const SvlGvasDialect *dialect)
{
  return type->kind == SVL_GVAS_LIST && !dialect->has_new_tags && dialect->has_inner_tags &&
         svl_gvas_type_is (type, "Array") && svl_gvas_type_is (type->item, "Struct");
}

/* gvas-values.c */

/* A string with its length. */
static inline SvlText
svl_gvas_take_string (SvlReader *in)
{
  const char *start = in->at;
  gint64 count = (gint32) svl_reader_take_u32 (in);
  SvlText units = svl_reader_take (in, (guint64) (count < 0 ? -2 * count : count));

  svl_reader_expect (in, units.length == 0 || units.data[units.length - 1] == '\0');
  return svl_text_between (start, in->at);
}

/* The units of such a string, without the NUL. */
SvlText svl_gvas_get_units (SvlText stored);
void svl_gvas_decode_string (SvlText stored, GString *out);
void svl_gvas_encode_string (SvlText text, GString *out);

/* These deal in a value that is no container, from its `content` on. */
void svl_gvas_skip_leaf (SvlReader *in, const SvlGvasType *type, const SvlGvasDialect *dialect);
SvlText svl_gvas_get_raw (const SvlGvasType *type, SvlText stored);
void svl_gvas_decode_raw (const SvlGvasType *type, SvlText raw, GString *out);
gboolean svl_gvas_encode_leaf (const SvlGvasType *type, SvlText text, GString *out, GError **error);

/* gvas-tags.c */

typedef struct {
  SvlText name;   /* With its length. */
  SvlText type;   /* A string, or in a new tag a tree of them. */
  SvlText extras; /* The names that follow in an old tag. */
  const char *size_at;
  const char *truth_at;
  const char *guid; /* By which a Blueprint finds a variable that was renamed, or NULL. */
  guint32 size;
  guint32 index; /* In an array of fixed length. */
} SvlGvasTag;

/* FALSE on a failure, and after None. */
gboolean svl_gvas_read_tag (SvlReader *in, const SvlGvasDialect *dialect, SvlGvasTag *tag);

SvlGvasType *svl_gvas_tag_get_type (const SvlGvasTag *tag,
                                    const SvlGvasDialect *dialect,
                                    SvlGvasTypes *types);

/* The length of @name without the number and GUID that end the name of a Blueprint's field. */
gsize svl_gvas_shorten_name (SvlText name);

/* Appends a tag of size 0, with the packages and GUIDs that @model has for its types, and returns
 * where its size is. @name may end in an index in brackets. @guid is its own, or empty. */
gsize svl_gvas_write_tag (const SvlGvasData *model,
                          SvlText name,
                          SvlText guid,
                          const SvlGvasType *type,
                          gboolean is_true,
                          GString *out);

/* gvas-header.c */

SvlMatch svl_gvas_probe (SvlText content);
SvlMatch svl_gvas_probe_properties (SvlText content);

typedef struct {
  SvlGvasDialect dialect;
  SvlText class_name; /* With its length. Empty without a header. */
  const char *end;
  const char *first_tag; /* NULL if none is found. */
} SvlGvasHeader;

SvlReadStatus svl_gvas_read_header (SvlText content, gboolean has_one, SvlGvasHeader *header);

/* @list_end is past the root's None, or NULL if the save is cut before that. */
SvlGvasLength svl_gvas_find_length (SvlText content,
                                    const SvlGvasHeader *header,
                                    const char *list_end);

/* gvas-parse.c */

gpointer svl_gvas_parser_new (SvlBuilder *builder);
gboolean svl_gvas_parser_parse (gpointer state, const char *stop);
void svl_gvas_parser_free (gpointer state);

/* In a record, @tag is the number of the field. */
SvlTree *svl_gvas_parse_fragment (const SvlDocument *document,
                                  SvlNode parent,
                                  SvlText stored,
                                  guint32 tag,
                                  GError **error);

/* gvas-readings.c */

/* For SvlFormat.finish: fails if @content would not be read as the tree that it was made from. */
gboolean svl_gvas_check_readings (const SvlDocument *document,
                                  SvlNode root,
                                  GString *content,
                                  GError **error);

/* gvas-assemble.c */

gboolean svl_gvas_assemble (const SvlDocument *typed,
                            SvlNode node,
                            const SvlDocument *document,
                            SvlNode parent,
                            SvlAssembled *out,
                            GError **error);
