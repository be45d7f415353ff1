/* Nothing in a pickle is imported or called. A call is a node whose type is the name of what would
 * be called: "game.Hero" for a new object, "datetime.date()" for a function's result.
 *
 * An object's members are its attributes. One that has more to it than those is a node with fixed
 * parts instead, such as "#args" and "#state". A few known classes are simply lists or maps.
 *
 * The code in a leaf's tag is its opcode. That of a container says how its children are added. */

#pragma once

#include "inspect/formats/packed/packed-writer.h"
#include "inspect/formats/packed/sharing.h"
#include "inspect/formats/pickle/pickle-opcodes.h"
#include "inspect/formats/pickle/pickle.h"

/* Beside these, a container has the code of EMPTY_LIST, EMPTY_DICT or EMPTY_SET if it exists before
 * its children, or of TUPLE, FROZENSET, LIST or DICT if it is made from them. */
enum {
  SVL_PICKLE_FIELDS = 1,
  SVL_PICKLE_NO_FIELDS, /* An object without a state. */
  SVL_PICKLE_UNBUILT,   /* Its state was cut short. */
  SVL_PICKLE_PARTS,
  SVL_PICKLE_STEPS, /* What a pickle does in no usual way, as the values that it involves. */
  SVL_PICKLE_BOOLEAN_LINE,
  SVL_PICKLE_OPAQUE,
};

/* For SvlSharing.habits, whose lowest bits are the protocol. */
enum {
  SVL_PICKLE_PROTOCOL_MASK = 0xFF,
  SVL_PICKLE_IS_TEXT = 1 << 8,
  SVL_PICKLE_MEMOIZES = 1 << 9, /* Shared values are numbered by their order. */
  SVL_PICKLE_IS_PYTHON_2 = 1 << 10,
};

/* In a fragment, this bit in the number of a LONG_BINGET makes it a node. */
#define SVL_PICKLE_OUTSIDE (1U << 31)

#define SVL_PICKLE_CALL_SUFFIX "()"
#define SVL_PICKLE_OLD_STYLE_SUFFIX " (old-style)"

typedef enum {
  SVL_PART_VALUE,
  SVL_PART_ARGUMENTS,
  SVL_PART_KEYWORDS,
  SVL_PART_ITEMS,
  SVL_PART_ENTRIES,
  SVL_PART_STATE,
  SVL_N_PARTS,
} SvlPicklePart;

extern const char *const svl_pickle_part_names[SVL_N_PARTS];

typedef struct {
  guint32 tag;
  SvlNodeKind kind;
  gboolean is_escaped;
} SvlPickleLeaf;

static inline guint
svl_pickle_get_habits (const SvlTree *tree)
{
  return ((const SvlSharing *) svl_tree_get_whole (tree)->data)->habits;
}

/* SVL_PART_ITEMS or SVL_PART_ENTRIES for a class that is known to be a list or a map. */
SvlPicklePart svl_pickle_get_content_part (SvlText class_name);

SvlPickleLeaf svl_pickle_describe_unusual_leaf (guint code, SvlText operand);

G_ALWAYS_INLINE static inline SvlPickleLeaf
svl_pickle_describe_leaf (const SvlPackedParser *parser, SvlOp op)
{
  const SvlOpcode *opcode = &svl_pickle_opcodes[op.code];

  if (opcode->form == SVL_OPERAND_FIXED && opcode->type)
    return (SvlPickleLeaf){ op.code, opcode->kind, TRUE };
  if ((op.code == SVL_OP_SHORT_BINUNICODE || op.code == SVL_OP_BINUNICODE ||
       op.code == SVL_OP_SHORT_BINSTRING) &&
      svl_packed_is_utf8 (parser, op.operand))
    return (SvlPickleLeaf){ op.code, SVL_NODE_STRING, FALSE };
  return svl_pickle_describe_unusual_leaf (op.code, op.operand);
}

SvlText svl_pickle_get_raw_value (const SvlTree *tree,
                                  guint32 tag,
                                  const char *start,
                                  const char *end);
void svl_pickle_decode (SvlPlace body, SvlText raw, GString *out);

/* Appends the text of an opcode that pushes a string. */
void svl_pickle_append_string (SvlOp op, GString *out);

gboolean svl_pickle_write_key (SvlPackedWriter *writer, SvlPackedValue *member, SvlPackedKey key);
gboolean svl_pickle_write_value (SvlPackedWriter *writer, SvlPackedValue *value);
gboolean svl_pickle_write_end (SvlPackedWriter *writer, SvlPackedValue *container);
gboolean svl_pickle_write_leaf (SvlPackedWriter *writer, SvlPackedValue *value);

/* @code is GLOBAL or INST. */
gboolean svl_pickle_write_class (SvlPackedWriter *writer, guint code, SvlText label);

/* Whether a container with @code is made from its children. */
static inline gboolean
svl_pickle_is_closed (guint code)
{
  return code == SVL_OP_TUPLE || code == SVL_OP_FROZENSET || code == SVL_OP_LIST ||
         code == SVL_OP_DICT;
}

/* The opcode that adds all that follows a mark to a container with @code. */
static inline guint
svl_pickle_get_batch_end (guint code)
{
  return code == SVL_OP_EMPTY_LIST  ? SVL_OP_APPENDS
         : code == SVL_OP_EMPTY_SET ? SVL_OP_ADDITEMS
                                    : SVL_OP_SETITEMS;
}
