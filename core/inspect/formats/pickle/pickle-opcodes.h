/* A pickle is a program for a stack machine: opcodes, some of which have an operand. */

#pragma once

#include "document/format.h"
#include "inspect/formats/numbers.h"

/* Python's own names. */
enum {
  SVL_OP_MARK = '(',
  SVL_OP_EMPTY_TUPLE = ')',
  SVL_OP_STOP = '.',
  SVL_OP_POP = '0',
  SVL_OP_POP_MARK = '1',
  SVL_OP_DUP = '2',
  SVL_OP_BINBYTES = 'B',
  SVL_OP_SHORT_BINBYTES = 'C',
  SVL_OP_FLOAT = 'F',
  SVL_OP_BINFLOAT = 'G',
  SVL_OP_INT = 'I',
  SVL_OP_BININT = 'J',
  SVL_OP_BININT1 = 'K',
  SVL_OP_LONG = 'L',
  SVL_OP_BININT2 = 'M',
  SVL_OP_NONE = 'N',
  SVL_OP_PERSID = 'P',
  SVL_OP_BINPERSID = 'Q',
  SVL_OP_REDUCE = 'R',
  SVL_OP_STRING = 'S',
  SVL_OP_BINSTRING = 'T',
  SVL_OP_SHORT_BINSTRING = 'U',
  SVL_OP_UNICODE = 'V',
  SVL_OP_BINUNICODE = 'X',
  SVL_OP_EMPTY_LIST = ']',
  SVL_OP_APPEND = 'a',
  SVL_OP_BUILD = 'b',
  SVL_OP_GLOBAL = 'c',
  SVL_OP_DICT = 'd',
  SVL_OP_APPENDS = 'e',
  SVL_OP_GET = 'g',
  SVL_OP_BINGET = 'h',
  SVL_OP_INST = 'i',
  SVL_OP_LONG_BINGET = 'j',
  SVL_OP_LIST = 'l',
  SVL_OP_OBJ = 'o',
  SVL_OP_PUT = 'p',
  SVL_OP_BINPUT = 'q',
  SVL_OP_LONG_BINPUT = 'r',
  SVL_OP_SETITEM = 's',
  SVL_OP_TUPLE = 't',
  SVL_OP_SETITEMS = 'u',
  SVL_OP_EMPTY_DICT = '}',
  SVL_OP_PROTO = 0x80,
  SVL_OP_NEWOBJ,
  SVL_OP_EXT1,
  SVL_OP_EXT2,
  SVL_OP_EXT4,
  SVL_OP_TUPLE1,
  SVL_OP_TUPLE2,
  SVL_OP_TUPLE3,
  SVL_OP_NEWTRUE,
  SVL_OP_NEWFALSE,
  SVL_OP_LONG1,
  SVL_OP_LONG4,
  SVL_OP_SHORT_BINUNICODE,
  SVL_OP_BINUNICODE8,
  SVL_OP_BINBYTES8,
  SVL_OP_EMPTY_SET,
  SVL_OP_ADDITEMS,
  SVL_OP_FROZENSET,
  SVL_OP_NEWOBJ_EX,
  SVL_OP_STACK_GLOBAL,
  SVL_OP_MEMOIZE,
  SVL_OP_FRAME,
  SVL_OP_BYTEARRAY8,
  SVL_OP_NEXT_BUFFER,
  SVL_OP_READONLY_BUFFER,
};

typedef enum {
  SVL_OPERAND_INVALID, /* There is no such opcode. */
  SVL_OPERAND_FIXED,   /* `width` bytes. */
  SVL_OPERAND_SIZED,   /* A length of `width` bytes, and that many. */
  SVL_OPERAND_LINES,   /* `width` lines. */
} SvlOperandForm;

typedef struct {
  guint8 form;
  guint8 width;
  guint8 kind;      /* These two are for an opcode that pushes a leaf. The kind is 0 otherwise. */
  const char *type; /* NULL if it is opaque. */
} SvlOpcode;

extern const SvlOpcode svl_pickle_opcodes[256];

typedef struct {
  guint code;
  SvlText operand; /* Without its length, or its last line break. */
  const char *end; /* NULL if it is cut short or invalid. */
} SvlOp;

/* Past the lines of the opcode at @p, or NULL. */
const char *svl_pickle_skip_lines (const char *p, const char *limit);

/* Both passes call this for nearly every opcode, and it has to stay in registers. */
G_ALWAYS_INLINE static inline SvlOp
svl_pickle_read_op (const char *p, const char *limit)
{
  guint code = p < limit ? (guchar) *p : 0;
  guint form = svl_pickle_opcodes[code].form, width = svl_pickle_opcodes[code].width;
  const char *data = p + 1, *end = NULL;
  guint64 length = width;

  if (G_UNLIKELY (form == SVL_OPERAND_LINES)) {
    end = svl_pickle_skip_lines (p, limit);
    length = end ? (gsize) (end - data - 1) : 0;
  } else if (G_LIKELY (form != SVL_OPERAND_INVALID && limit - p > width)) {
    if (form == SVL_OPERAND_SIZED) {
      length = width == 1 ? (guchar) *data : svl_get_uint (data, width, SVL_LITTLE_ENDIAN);
      data += width;
    }
    end = G_LIKELY (length <= (gsize) (limit - data)) ? data + length : NULL;
  }
  return (SvlOp){ code, { data, end ? length : 0 }, end };
}

SvlMatch svl_pickle_probe (SvlText content);
