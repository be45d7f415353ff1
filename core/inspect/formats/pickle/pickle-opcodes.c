#include "inspect/formats/pickle/pickle-opcodes.h"

#define WINDOW 4096
#define HIGHEST_PROTOCOL 5
#define CONVINCING_OPCODES 12

#define FIXED SVL_OPERAND_FIXED
#define SIZED SVL_OPERAND_SIZED
#define LINES SVL_OPERAND_LINES

const SvlOpcode svl_pickle_opcodes[256] = {
  [SVL_OP_NONE] = { FIXED, 0, SVL_NODE_NULL, "null" },
  [SVL_OP_NEWTRUE] = { FIXED, 0, SVL_NODE_BOOLEAN, "bool" },
  [SVL_OP_NEWFALSE] = { FIXED, 0, SVL_NODE_BOOLEAN, "bool" },
  [SVL_OP_INT] = { LINES, 1, SVL_NODE_NUMBER, "int" },
  [SVL_OP_BININT1] = { FIXED, 1, SVL_NODE_NUMBER, "int" },
  [SVL_OP_BININT2] = { FIXED, 2, SVL_NODE_NUMBER, "int" },
  [SVL_OP_BININT] = { FIXED, 4, SVL_NODE_NUMBER, "int" },
  [SVL_OP_LONG] = { LINES, 1, SVL_NODE_NUMBER, "long" },
  [SVL_OP_LONG1] = { SIZED, 1, SVL_NODE_NUMBER, "long" },
  [SVL_OP_LONG4] = { SIZED, 4, SVL_NODE_NUMBER, "long" },
  [SVL_OP_FLOAT] = { LINES, 1, SVL_NODE_NUMBER, "float" },
  [SVL_OP_BINFLOAT] = { FIXED, 8, SVL_NODE_NUMBER, "float" },
  [SVL_OP_UNICODE] = { LINES, 1, SVL_NODE_STRING, "string" },
  [SVL_OP_SHORT_BINUNICODE] = { SIZED, 1, SVL_NODE_STRING, "string" },
  [SVL_OP_BINUNICODE] = { SIZED, 4, SVL_NODE_STRING, "string" },
  [SVL_OP_BINUNICODE8] = { SIZED, 8, SVL_NODE_STRING, "string" },
  [SVL_OP_STRING] = { LINES, 1, SVL_NODE_STRING, "str" },
  [SVL_OP_SHORT_BINSTRING] = { SIZED, 1, SVL_NODE_STRING, "str" },
  [SVL_OP_BINSTRING] = { SIZED, 4, SVL_NODE_STRING, "str" },
  [SVL_OP_SHORT_BINBYTES] = { SIZED, 1, SVL_NODE_STRING, "bytes" },
  [SVL_OP_BINBYTES] = { SIZED, 4, SVL_NODE_STRING, "bytes" },
  [SVL_OP_BINBYTES8] = { SIZED, 8, SVL_NODE_STRING, "bytes" },
  [SVL_OP_BYTEARRAY8] = { SIZED, 8, SVL_NODE_STRING, "bytearray" },
  [SVL_OP_PERSID] = { LINES, 1, SVL_NODE_STRING },
  [SVL_OP_EXT1] = { FIXED, 1, SVL_NODE_STRING },
  [SVL_OP_EXT2] = { FIXED, 2, SVL_NODE_STRING },
  [SVL_OP_EXT4] = { FIXED, 4, SVL_NODE_STRING },
  [SVL_OP_NEXT_BUFFER] = { FIXED, 0, SVL_NODE_STRING },
  [SVL_OP_DUP] = { FIXED, 0, SVL_NODE_STRING },

  [SVL_OP_PROTO] = { FIXED, 1 },
  [SVL_OP_FRAME] = { FIXED, 8 },
  [SVL_OP_GET] = { LINES, 1 },
  [SVL_OP_BINGET] = { FIXED, 1 },
  [SVL_OP_LONG_BINGET] = { FIXED, 4 },
  [SVL_OP_PUT] = { LINES, 1 },
  [SVL_OP_BINPUT] = { FIXED, 1 },
  [SVL_OP_LONG_BINPUT] = { FIXED, 4 },
  [SVL_OP_GLOBAL] = { LINES, 2 },
  [SVL_OP_INST] = { LINES, 2 },

  [SVL_OP_MARK] = { FIXED },
  [SVL_OP_STOP] = { FIXED },
  [SVL_OP_POP] = { FIXED },
  [SVL_OP_POP_MARK] = { FIXED },
  [SVL_OP_MEMOIZE] = { FIXED },
  [SVL_OP_STACK_GLOBAL] = { FIXED },
  [SVL_OP_EMPTY_TUPLE] = { FIXED },
  [SVL_OP_TUPLE] = { FIXED },
  [SVL_OP_TUPLE1] = { FIXED },
  [SVL_OP_TUPLE2] = { FIXED },
  [SVL_OP_TUPLE3] = { FIXED },
  [SVL_OP_EMPTY_LIST] = { FIXED },
  [SVL_OP_LIST] = { FIXED },
  [SVL_OP_APPEND] = { FIXED },
  [SVL_OP_APPENDS] = { FIXED },
  [SVL_OP_EMPTY_DICT] = { FIXED },
  [SVL_OP_DICT] = { FIXED },
  [SVL_OP_SETITEM] = { FIXED },
  [SVL_OP_SETITEMS] = { FIXED },
  [SVL_OP_EMPTY_SET] = { FIXED },
  [SVL_OP_ADDITEMS] = { FIXED },
  [SVL_OP_FROZENSET] = { FIXED },
  [SVL_OP_REDUCE] = { FIXED },
  [SVL_OP_NEWOBJ] = { FIXED },
  [SVL_OP_NEWOBJ_EX] = { FIXED },
  [SVL_OP_OBJ] = { FIXED },
  [SVL_OP_BUILD] = { FIXED },
  [SVL_OP_BINPERSID] = { FIXED },
  [SVL_OP_READONLY_BUFFER] = { FIXED },
};

const char *
svl_pickle_skip_lines (const char *p, const char *limit)
{
  const char *end = p;

  for (guint i = 0; end && i < svl_pickle_opcodes[(guchar) *p].width; i++)
    end = memchr (end + 1, '\n', (gsize) (limit - end - 1));
  return end ? end + 1 : NULL;
}

static gboolean
is_dotted_name (SvlText text)
{
  for (gsize i = 0; i < text.length; i++)
    if (!g_ascii_isalnum (text.data[i]) && !(text.data[i] & 0x80) &&
        !strchr ("_.\r\n", text.data[i]))
      return FALSE;
  return TRUE;
}

/* Protocol 0 is text, and many words are a row of its opcodes. */
static gboolean
is_sound (SvlOp op)
{
  switch (op.code) {
  case SVL_OP_PUT:
  case SVL_OP_GET:
  case SVL_OP_INT:
    return svl_text_is_integer (svl_text_strip (op.operand));
  case SVL_OP_GLOBAL:
  case SVL_OP_INST:
    return is_dotted_name (op.operand);
  default:
    return TRUE;
  }
}

SvlMatch
svl_pickle_probe (SvlText content)
{
  const char *p = content.data, *limit = p + MIN (content.length, WINDOW);
  guint first = svl_bytes_get_byte (content, 0), protocol = svl_bytes_get_byte (content, 1);
  gboolean has_header = first == SVL_OP_PROTO && protocol >= 2 && protocol <= HIGHEST_PROTOCOL;
  guint count = 0, n_puts = 0;
  SvlOp op;

  if (!has_header && first != SVL_OP_MARK && first != SVL_OP_GLOBAL && first != SVL_OP_EMPTY_LIST &&
      first != SVL_OP_EMPTY_DICT)
    return SVL_MATCH_NO;

  for (; (op = svl_pickle_read_op (p, limit)).end && is_sound (op) && op.code != SVL_OP_STOP;
       p = op.end, count++)
    n_puts += op.code == SVL_OP_PUT || op.code == SVL_OP_BINPUT;

  if (has_header ? count > 3 || (op.code == SVL_OP_STOP && count > 1)
                 : count >= CONVINCING_OPCODES && n_puts > 1)
    return SVL_MATCH_LIKELY;
  return has_header || (op.code == SVL_OP_STOP && (n_puts > 0 || count >= CONVINCING_OPCODES))
           ? SVL_MATCH_POSSIBLE
           : SVL_MATCH_NO;
}
