/* Documents for a test. Each of these fails the test rather than return an error. */

#pragma once

#include "inspect/saves/save-file.h"

SvlDocument *test_parse (const char *text);

/* Opens a save as the programs do, zip included. */
SvlSaveFile *test_open (const char *path);

/* The one node at @path. */
SvlNode test_find (const SvlDocument *document, const char *path);

/* The values of @nodes, one after another. */
char *test_join_values (const SvlDocument *document, const GArray *nodes);

/* @middle, with @open before it and @close after it @depth times each. */
char *test_nest (const char *open, const char *middle, const char *close, guint depth);

char *test_dup_text (const SvlDocument *document);

#define test_assert_text(document, expected)                                                       \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autofree char *text_ = test_dup_text (document);                                             \
    g_assert_cmpstr (text_, ==, expected);                                                         \
  }                                                                                                \
  G_STMT_END

#define test_assert_value(document, path, expected)                                                \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autofree char *value_ = svl_node_dup_value (document, test_find (document, path));           \
    g_assert_cmpstr (value_, ==, expected);                                                        \
  }                                                                                                \
  G_STMT_END

/* @content as gzip or zlib, and back. */
GBytes *test_compress (SvlText content, GZlibCompressorFormat format);
GBytes *test_decompress (SvlText content, GZlibCompressorFormat format);

/* A zip of the members that follow: for each, a name and its text. */
GBytes *test_make_zip (const char *name, ...) G_GNUC_NULL_TERMINATED;
