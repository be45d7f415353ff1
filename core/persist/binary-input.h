/* A binary save as entries, which are read in place. */

#pragma once

#include "formats/binary/binary.h"
#include "persist/input.h"

/* Verifies @content, which it takes. */
SvlInput *svl_binary_input_new (SvlBuffer *content, guint64 max_size, GError **error);

/* What the entries of a binary save share. */
typedef struct {
  SvlDictionary dictionary; /* A copy that owns nothing, at hand. */
  SvlScalarKind string_kind;
  const char **fault; /* Set on meeting a malformed record. */
} SvlBinaryTree;

/* Makes @root stand for the root of @binary. @tree has to stay where it is while entries are in
 * use. */
void svl_binary_tree_init (SvlBinaryTree *tree,
                           const SvlBinary *binary,
                           const char **fault,
                           SvlEntry *root);
