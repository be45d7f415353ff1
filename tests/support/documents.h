/* Documents to and from text, for tests. */

#pragma once

#include "document/document.h"

/* Fails the test if @text is neither XML nor JSON. It may be damaged. */
SvlDocument *test_parse (const char *text);

char *test_dup_text (const SvlDocument *document);

#define test_assert_text(document, expected)                                                       \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autofree char *text_ = test_dup_text (document);                                             \
    g_assert_cmpstr (text_, ==, expected);                                                         \
  }                                                                                                \
  G_STMT_END
