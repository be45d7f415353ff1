/* From the shared notation, or from a node of the save itself, to a small stream of its own. Like
 * the formatter, it writes structs where they are used and all other objects afterwards. */

#pragma once

#include "inspect/formats/nrbf/nrbf-describer.h"
#include "inspect/formats/nrbf/nrbf-private.h"
#include "inspect/formats/tour.h"

/* What an array has of its node. */
typedef enum {
  SVL_NRBF_CHILDREN,
  SVL_NRBF_TABLE_KEYS,
  SVL_NRBF_TABLE_VALUES,
} SvlNrbfPart;

/* An object or array whose slots are being written. */
typedef struct {
  SvlTour tour;              /* At the node that was written last. */
  const SvlNrbfClass *class; /* NULL for an array. */
  guint next_field;
  const char *item_type;
  guint rank;
  guint depth; /* Within the rows of a grid. */
  SvlNrbfPart part;
  const char *key_type;
} SvlNrbfOpen;

/* One that a slot has referred to, and that is still to be written. */
typedef struct {
  SvlNode node; /* SVL_NO_NODE for an object without fields. */
  guint32 id;
  const char *type;
  SvlNrbfPart part;
  const char *key_type; /* For keys. */
} SvlNrbfPending;

typedef struct {
  const SvlDocument *typed;
  SvlNode top;
  const SvlDocument *document;
  SvlNode parent;
  SvlNrbfDescriber describer;
  GString *out;
  guint32 root;
  GArray *open;
  GArray *pending;
  GHashTable *ids; /* By node of `typed`. */
  GStringChunk *names;
  GString *scratch;
} SvlNrbfAssembler;

/* Takes @name, and returns a copy that lasts as long as the assembler. */
const char *svl_nrbf_assembler_keep (SvlNrbfAssembler *assembler, char *name);

guint32 svl_nrbf_assembler_get_id (SvlNrbfAssembler *assembler, SvlNode node);

/* Writes a reference, and leaves its object for later. */
void svl_nrbf_assembler_defer (SvlNrbfAssembler *assembler, SvlNrbfPending pending);

/* The class called @name that has the fields of @node. */
const SvlNrbfClass *svl_nrbf_choose_class (SvlNrbfAssembler *assembler,
                                           SvlNode node,
                                           const char *name,
                                           GError **error);

/* The class of a collection called @name that has the children of @node for its items, or NULL. */
const SvlNrbfClass *svl_nrbf_choose_collection (SvlNrbfAssembler *assembler,
                                                SvlNode node,
                                                const char *name);

/* Writes the head of the object at @node, and opens it. */
void svl_nrbf_open_object (SvlNrbfAssembler *assembler,
                           SvlNode node,
                           const SvlNrbfClass *class,
                           guint32 id);

/* Fills a slot that is @declared, which may be NULL, with @node. */
gboolean svl_nrbf_write_slot (SvlNrbfAssembler *assembler,
                              SvlNode node,
                              SvlNrbfPrimitive bare,
                              const char *declared,
                              GError **error);

/* Fills a slot with a key of @type. */
gboolean svl_nrbf_write_key (SvlNrbfAssembler *assembler,
                             SvlText key,
                             SvlNrbfPrimitive bare,
                             const char *type,
                             GError **error);

/* Appends the name that a key of @type will be read back with. */
gboolean svl_nrbf_normalise_key (SvlNrbfAssembler *assembler,
                                 SvlText key,
                                 const char *type,
                                 GString *out,
                                 GError **error);

/* Fills a slot with a pair, of @key and the value of @node. */
gboolean svl_nrbf_write_entry (SvlNrbfAssembler *assembler,
                               SvlNode node,
                               SvlText key,
                               const char *pair_type,
                               GError **error);

/* nrbf-new-collections.c */

/* The array of the keys of the table at @node, which is called @type. */
SvlNrbfPending svl_nrbf_plan_keys (SvlNrbfAssembler *assembler,
                                   SvlNode node,
                                   const char *type,
                                   guint32 id);

/* Writes the object, and leaves its arrays for later. */
gboolean svl_nrbf_write_collection (SvlNrbfAssembler *assembler,
                                    const SvlNrbfPending *pending,
                                    const SvlNrbfClass *class,
                                    GError **error);
