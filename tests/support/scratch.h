/* Files for a test. Each test has folders of its own, the user's state folder included, which are
 * removed when it ends. */

#pragma once

#include "base/text.h"

/* A string literal that may hold NULs. */
#define TEST_BYTES(literal) ((SvlText){ literal, sizeof (literal) - 1 })

/* Takes the place of g_test_init(). */
void test_init (int *argc, char ***argv);

/* Adds a test for each of @cases, an array of structs with a `name`, with that struct as its data.
 */
#define test_add_cases(prefix, cases, test)                                                        \
  G_STMT_START                                                                                     \
  {                                                                                                \
    for (gsize i_ = 0; i_ < G_N_ELEMENTS (cases); i_++) {                                          \
      g_autofree char *name_ = g_strconcat (prefix, (cases)[i_].name, NULL);                       \
      g_test_add_data_func (name_, &(cases)[i_], test);                                            \
    }                                                                                              \
  }                                                                                                \
  G_STMT_END

/* These return a path that lasts until the program ends. @name may have folders in it. */
const char *test_path (const char *name);
const char *test_write (const char *name, const char *content);
const char *test_write_text (const char *name, SvlText content);
const char *test_fixture (const char *name); /* In tests/fixtures. */
const char *test_data (const char *name);    /* In data. */
const char *test_sample (const char *name);  /* In data/samples. */

void test_append_text (const char *name, SvlText content);

/* Makes a symbolic link, or else marks the test as skipped and returns FALSE. */
gboolean test_link (const char *name, const char *target);

char *test_read (const char *path);
GBytes *test_read_bytes (const char *path);

void test_assert_same_files (const char *path, const char *other);

/* The number of files in the folder that holds @path. */
guint test_count_files_beside (const char *path);

#define test_assert_contains(text, part)                                                           \
  G_STMT_START                                                                                     \
  {                                                                                                \
    if (!strstr (text, part))                                                                      \
      g_error ("%s: “%s” is not in “%s”", G_STRLOC, part, text);                                   \
  }                                                                                                \
  G_STMT_END

#define test_assert_file(path, expected)                                                           \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autofree char *content_ = test_read (path);                                                  \
    g_assert_cmpstr (content_, ==, expected);                                                      \
  }                                                                                                \
  G_STMT_END
