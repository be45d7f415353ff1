#include "support/documents.h"

#include "formats/parser.h"

SvlDocument *
test_parse (const char *text)
{
  g_autoptr (GError) error = NULL;
  SvlDocument *document = svl_parse (svl_text (text), &error);

  g_assert_no_error (error);
  return document;
}

char *
test_dup_text (const SvlDocument *document)
{
  g_autoptr (GBytes) bytes = svl_document_dup_text (document);
  SvlText text = svl_text_of_bytes (bytes);

  return g_strndup (text.data, text.length);
}
