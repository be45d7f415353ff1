/* The tree shows each object in the slot that first uses it, and the other uses as links. So the
 * bytes of a node are scattered: a span's `start` and `end` only measure them, and its `content` is
 * where its slot is. That of a dictionary's entry is where its pair is. */

#pragma once

#include "formats/builder.h"
#include "inspect/formats/nrbf/nrbf-collections.h"
#include "inspect/formats/nrbf/nrbf-names.h"
#include "inspect/formats/nrbf/nrbf.h"

typedef enum {
  /* The value is all of its slot. */
  SVL_NRBF_FORM_BARE,
  SVL_NRBF_FORM_BOXED,
  SVL_NRBF_FORM_STRING,
  SVL_NRBF_FORM_NULL,
  SVL_NRBF_FORM_LINK,

  /* It is an object. */
  SVL_NRBF_FORM_SCALAR,
  SVL_NRBF_FORM_BYTES,
  SVL_NRBF_FORM_OBJECT,
  SVL_NRBF_FORM_ARRAY,
  SVL_NRBF_FORM_LIST,
  SVL_NRBF_FORM_DICTIONARY, /* One whose keys can be names. Any other is a list of its pairs. */
  SVL_NRBF_FORM_TABLE,      /* Its children are its values, named by the keys in its other array. */
  SVL_NRBF_FORM_GRID,       /* An array of several dimensions. Its children are rows. */

  SVL_NRBF_FORM_ROW,
  SVL_NRBF_FORM_STREAMS, /* The root of several, or of one that is a single value. */
} SvlNrbfForm;

/* A tag has the id of the name of its type, if its form and its primitive do not give that. */
#define SVL_NRBF_TAG_TYPE ((1U << 21) - 1)
#define SVL_NRBF_TAG_ENTRY (1U << 30)

static inline guint32
svl_nrbf_make_tag (SvlNrbfForm form, SvlNrbfPrimitive primitive, guint32 type_id)
{
  return (guint32) form << 26 | (guint32) primitive << 21 | type_id |
         (form == SVL_NRBF_FORM_BYTES ? SVL_TAG_BYTES : 0);
}

static inline SvlNrbfForm
svl_nrbf_tag_get_form (guint32 tag)
{
  return tag >> 26 & 0xF;
}

static inline SvlNrbfPrimitive
svl_nrbf_tag_get_primitive (guint32 tag)
{
  return tag >> 21 & 0x1F;
}

static inline SvlNrbfForm
svl_nrbf_get_form (const SvlDocument *document, SvlNode node)
{
  return svl_nrbf_tag_get_form (svl_node_get_tag (document, node));
}

/* These are indexes of spans. */
typedef struct {
  guint32 target;
  guint32 link;
} SvlNrbfLink;

/* A tree's `data`. */
typedef struct {
  GPtrArray *streams;
  GArray *links;   /* Of SvlNrbfLink, by target. */
  const char *end; /* Of the last stream. */
} SvlNrbfData;

/* Where a node is stored. */
typedef struct {
  const SvlNrbfStream *stream;
  const char *slot;
} SvlNrbfSite;

/* nrbf-sites.c */

/* For the entry of a dictionary, the slot of its value. */
SvlNrbfSite svl_nrbf_get_site (SvlPlace place);

/* Reads the record at @site, or the one that it refers to, and returns a reader for its slots. It
 * moves `stream` to the one that has that record. */
SvlReader svl_nrbf_site_read (SvlNrbfSite *site, SvlNrbfRecord *record);

/* The class of the object at @node, or NULL if it is none. */
const SvlNrbfClass *svl_nrbf_get_class (const SvlDocument *document, SvlNode node);

/* The stream of the file that @node belongs to, or that it has joined. */
const SvlNrbfStream *svl_nrbf_get_whole_stream (const SvlDocument *document, SvlNode node);

/* The id for a link from @near to the object at a path, or with a number such as #12. It fails
 * unless the stream had that object when it was read, and the tree still has it. */
gboolean svl_nrbf_find_link_id (const SvlDocument *document,
                                SvlNode near,
                                SvlText value,
                                guint32 *id,
                                GError **error);

SvlNode svl_nrbf_get_link_target (const SvlDocument *document, SvlNode node);

/* Fails if a link from outside @node leads to it or into it. */
gboolean svl_nrbf_check_unused (const SvlDocument *document, SvlNode node, GError **error);

/* nrbf-tree.c */

/* Makes the spans of a scanned stream. */
typedef struct {
  SvlBuilder *builder;
  const SvlNrbfStream *stream;
  SvlReader in;
  guint32 measured; /* The bytes of all that has been added. */
  guint32 n_nulls;  /* Left of a run. */
  const char *run;
  guint64 nodes_left; /* For those that take no bytes. */
  GArray *frames;
  GArray *links;        /* With the id of its object for each `target`. */
  SvlNames *array_keys; /* What the arrays so far were declared as, */
  GArray *array_types;  /* and the ids of their types. */
  GString *scratch;
} SvlNrbfGrower;

void svl_nrbf_grower_init (SvlNrbfGrower *grower, SvlBuilder *builder);
void svl_nrbf_grower_clear (SvlNrbfGrower *grower);

/* Begins the root of `stream`, which may be damaged and lack it. These return FALSE on an error. */
gboolean svl_nrbf_grow_root (SvlNrbfGrower *grower);
gboolean svl_nrbf_grow_next (SvlNrbfGrower *grower);

/* Begins the root of an assembled stream, which stands for a parent of @form. */
gboolean svl_nrbf_grow_wrapper (SvlNrbfGrower *grower, SvlNrbfForm form);

/* nrbf-labels.c */

/* The id of the type of an object or an array, for a tag. */
guint32 svl_nrbf_intern_type (SvlNrbfGrower *grower, const SvlNrbfRecord *record);

/* The same for a table that has keys of @key_type. */
guint32 svl_nrbf_intern_table_type (SvlNrbfGrower *grower,
                                    const SvlNrbfClass *class,
                                    const char *key_type);

/* Whether @class is a dictionary whose keys are strings, numbers, enums or the like. */
gboolean svl_nrbf_has_named_keys (const SvlNrbfStream *stream, SvlNrbfClass *class);

/* Reads a pair up to its value, and appends its key unless @key is NULL. Returns its class, or NULL
 * if it is no pair with such a key. */
const SvlNrbfClass *svl_nrbf_read_key (const SvlNrbfStream *stream, SvlReader *in, GString *key);

/* The type that @parent declares for a child, or NULL. That of a dictionary is its pair. In an
 * object, @field gets the one called @name. */
char *svl_nrbf_dup_child_type (const SvlDocument *document,
                               SvlNode parent,
                               SvlText name,
                               const SvlNrbfField **field);

/* nrbf-parse.c */

gpointer svl_nrbf_parser_new (SvlBuilder *builder);
gboolean svl_nrbf_parser_parse (gpointer state, const char *stop);
void svl_nrbf_parser_free (gpointer state);

/* @stored is the name of a field or of a key in a table, as a string, and then a stream whose root
 * is an array of one. */
SvlTree *svl_nrbf_parse_fragment (const SvlDocument *document,
                                  SvlNode parent,
                                  SvlText stored,
                                  guint32 tag,
                                  GError **error);

/* nrbf-assemble.c */

gboolean svl_nrbf_assemble (const SvlDocument *typed,
                            SvlNode node,
                            const SvlDocument *document,
                            SvlNode parent,
                            SvlAssembled *out,
                            GError **error);

/* A stream whose root has @id, and is the collection at @node with arrays that are new, or else
 * @only_keys of that. */
gboolean svl_nrbf_assemble_collection (const SvlDocument *document,
                                       SvlNode node,
                                       guint32 id,
                                       gboolean only_keys,
                                       gint *next_id,
                                       GString *out,
                                       GError **error);

/* nrbf-write.c */

gboolean svl_nrbf_finish (const SvlDocument *document,
                          SvlNode root,
                          GString *content,
                          GError **error);
