#pragma once

#include "formats/builder.h"
#include "formats/list-layout.h"
#include "inspect/formats/godot-text/godot-text.h"
#include "inspect/formats/text/blocks.h"

/* How a node is spelled. */
typedef enum {
  SVL_GD_FILE, /* The root of a file that has sections. */
  SVL_GD_SECTION,
  SVL_GD_DICTIONARY,
  SVL_GD_ARRAY,
  SVL_GD_TYPED_DICTIONARY, /* Dictionary[int, String]({…}) */
  SVL_GD_TYPED_ARRAY,
  SVL_GD_OBJECT, /* Object(Node,"name":…) */
  SVL_GD_CALL,   /* Vector2(…), PackedInt32Array(…) and names that are not known. */

  SVL_GD_NULL,
  SVL_GD_BOOL,
  SVL_GD_INT,
  SVL_GD_FLOAT,
  SVL_GD_STRING,
  SVL_GD_STRING_NAME,
  SVL_GD_HANDLE, /* NodePath("a"), SubResource( 1 ) */

  /* The arguments of a known type, which cannot be anything else. */
  SVL_GD_BYTE,
  SVL_GD_INT32,
  SVL_GD_INT64,
  SVL_GD_REAL, /* It needs no point. */
  SVL_GD_TEXT,
} SvlGdShape;

/* A tag is a shape, these bits, and above them the id of its type's name, if that is its own. */
#define SVL_GD_SHAPE_MASK 0x1FU
#define SVL_GD_LEADING (1U << 5)   /* It is in a heading, or before the first section. */
#define SVL_GD_REPEATING (1U << 6) /* Its children are the sections of a resource. */
#define SVL_GD_TYPE_SHIFT 7

static inline SvlGdShape
svl_gd_get_shape (guint32 tag)
{
  return (SvlGdShape) (tag & SVL_GD_SHAPE_MASK);
}

static inline SvlGdShape
svl_gd_node_get_shape (const SvlDocument *document, SvlNode node)
{
  return svl_gd_get_shape (svl_node_get_tag (document, node));
}

/* godot-tokens.c. Each scan moves @p past its token, or returns FALSE with @p at the fault. The
 * text must end in a NUL, which stops them all. */

typedef struct {
  const char *name;
  SvlGdShape argument; /* SVL_GD_HANDLE if its only argument is its value. */
  guint count;         /* Of the arguments, or of those that make one item of a packed array. */
  gboolean is_packed;
  const char *const *parts; /* The names of the arguments, or NULL. */
} SvlGdType;

/* The start of a container, up to its first child. */
typedef struct {
  SvlGdShape shape;
  SvlText name; /* Of its type or class. Empty for plain brackets. */
} SvlGdOpener;

const SvlGdType *svl_gd_find_type (SvlText name);
const char *svl_gd_get_closer (SvlGdShape shape);

const char *svl_gd_skip_comment (const char *p, const char *end);
const char *svl_gd_skip_blank (const char *p);
const char *svl_gd_skip_word (const char *p);
/* Up to @mark, the end of the line or anything that is no text. */
const char *svl_gd_skip_text (const char *p, char mark);

gboolean svl_gd_scan_string (const char **p, gboolean *escaped);
/* A number, a truth value, null, a string or a StringName. */
gboolean svl_gd_scan_literal (const char **p, SvlGdShape *shape, gboolean *escaped);
gboolean svl_gd_scan_opener (const char **p, SvlGdOpener *opener);
/* Any value. Inside brackets, only their nesting is checked. */
gboolean svl_gd_scan_value (const char **p);

gboolean svl_gd_argument_fits (SvlGdShape wanted, SvlGdShape shape, SvlText literal);
void svl_gd_unescape (SvlText raw, GString *out);

/* godot-parse.c, godot-statements.c, godot-fragment.c. A step returns where it ends, or NULL. */

typedef struct {
  SvlBuilder *builder;
  GString *key;
  gboolean after_value;
  gboolean is_fragment;
  gboolean in_heading;
  gboolean lacks_resource; /* It is a [gd_resource] whose [resource] is still to come. */
  const char *last_end;    /* Of the last value or heading. */
  guint32 indivisible;     /* The outermost open span that is worthless if torn, or SVL_NO_NODE. */
  guint n_arguments;       /* That the open call has so far. */
  const SvlGdType *call;   /* The type of the open call, or NULL. */
} SvlGdParser;

gpointer svl_gd_parser_new (SvlBuilder *builder);
gboolean svl_gd_parser_parse (gpointer state, const char *stop);
void svl_gd_parser_free (gpointer state);
SvlTree *svl_gd_parse_fragment (const SvlDocument *document,
                                SvlNode parent,
                                SvlText stored,
                                guint32 tag,
                                GError **error);

SvlNodeKind svl_gd_get_leaf_kind (SvlGdShape shape);
const char *svl_gd_parser_fail (SvlGdParser *parser, const char *at, const char *cause);
SvlGdShape svl_gd_parser_get_open_shape (const SvlGdParser *parser);
SvlName svl_gd_parser_intern_quoted (SvlGdParser *parser, const char *start, const char *end);
const char *svl_gd_parse_value (SvlGdParser *parser,
                                SvlName name,
                                const char *start,
                                const char *p,
                                guint32 bits);
const char *svl_gd_parse_statement (SvlGdParser *parser, const char *p);
gboolean svl_gd_parser_open_file (SvlGdParser *parser, const char *p);

/* godot-values.c */

SvlText svl_gd_get_raw_value (SvlPlace body);
void svl_gd_decode (SvlPlace body, SvlText raw, GString *out);
gboolean svl_gd_encode (const SvlDocument *document,
                        SvlNode node,
                        SvlNewValue *value,
                        GError **error);
const char *svl_gd_describe_type (const SvlTree *tree, guint32 tag);
/* The known type that @node is a call of, or NULL. */
const SvlGdType *svl_gd_node_get_type (const SvlDocument *document, SvlNode node);

/* godot-sections.c */

guint32 svl_gd_section_get_children_start (SvlPlace body);
guint32 svl_gd_section_get_heading_end (SvlPlace body);
void svl_gd_statements_lay_out (const SvlDocument *document,
                                const SvlPatch *patch,
                                SvlPieces *pieces);
SvlNode svl_gd_get_link_target (const SvlDocument *document, SvlNode node);

/* godot-probe.c */

SvlMatch svl_gd_probe_resource (SvlText content);
SvlMatch svl_gd_probe_config (SvlText content);
SvlMatch svl_gd_probe_value (SvlText content);

/* godot-format.c, godot-mending.c */

guint32 svl_gd_get_children_start (SvlPlace body);
extern const SvlMending svl_gd_mending;
