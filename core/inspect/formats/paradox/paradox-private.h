#pragma once

#include "inspect/formats/paradox/paradox.h"
#include "inspect/formats/text/scanner.h"

#define PARADOX_WORD_ENDS                                                                          \
  (SVL_CHAR_SPACE | SVL_CHAR_BRACE | SVL_CHAR_EQUALS | SVL_CHAR_ANGLE | SVL_CHAR_QUOTE |           \
   SVL_CHAR_HASH)

/* "SAV", then in hexadecimal a version, a kind, eight digits of chance, the length of the metadata,
 * and in version 2 eight more digits. */
#define PARADOX_LENGTH_OFFSET 15
#define PARADOX_LENGTH_DIGITS 8

/* The kinds are text, a zip after text and a zip alone, each followed by its binary form. */
#define PARADOX_KIND_ZIP_ALONE 4

typedef struct {
  gsize length; /* With its line break. */
  guint32 kind;
  guint32 metadata_length;
} ParadoxHeader;

gboolean svl_paradox_read_header (SvlText content, ParadoxHeader *header);

/* The length of a first word such as EU4txt, which ends in @suffix, or 0. */
gsize svl_paradox_measure_magic (SvlText content, const char *suffix);

/* The tag for a word such as rgb, which says what the block after it is; or 0. */
guint32 svl_paradox_find_block_type (SvlText word);
const char *svl_paradox_describe_type (const SvlTree *tree, guint32 tag);

SvlNodeKind svl_paradox_get_word_kind (SvlText word);
void svl_paradox_unescape (SvlText raw, GString *out);

SvlMatch svl_paradox_probe (SvlText content);

gpointer svl_paradox_begin (SvlBuilder *builder);
gboolean svl_paradox_parse (gpointer state, const char *stop);
