#include "support/steps.h"

#include "inspect/source/source.h"
#include "support/conformance.h"
#include "support/documents.h"
#include "support/scratch.h"

static gboolean
copy_into (SvlEdit *edit, SvlNode node, SvlText parent_path, GError **error)
{
  const SvlDocument *draft = svl_edit_get_draft (edit);
  g_autofree char *path = g_strndup (parent_path.data, parent_path.length);
  g_autoptr (GString) source = g_string_new (NULL);

  svl_node_append_source (draft, node, G_MAXSIZE, source);
  return svl_edit_append (edit, test_find (draft, path), svl_text_of_string (source), error) !=
         SVL_NO_NODE;
}

gboolean
test_act (SvlEdit *edit, TestAction action, SvlNode node, SvlText text, GError **error)
{
  switch (action) {
  case TEST_SET:
    return svl_edit_set_value (edit, node, text, SVL_SET_KEEP_TYPE, error);
  case TEST_FORCE:
    return svl_edit_set_value (edit, node, text, SVL_SET_FORCE, error);
  case TEST_REMOVE:
    return svl_edit_remove (edit, node, error);
  case TEST_APPEND:
    return svl_edit_append (edit, node, text, error) != SVL_NO_NODE;
  case TEST_PREPEND:
    return svl_edit_prepend (edit, node, text, error) != SVL_NO_NODE;
  case TEST_AFTER:
    return svl_edit_insert_after (edit, node, text, error) != SVL_NO_NODE;
  case TEST_DUPLICATE:
    return svl_edit_duplicate (edit, node, error) != SVL_NO_NODE;
  case TEST_REPLACE:
    return svl_edit_replace (edit, node, text, error);
  case TEST_COPY_INTO:
    return copy_into (edit, node, text, error);
  case TEST_END:
  default:
    g_assert_not_reached ();
  }
}

gboolean
test_take_step (SvlEdit *edit, const TestStep *step, GError **error)
{
  return test_act (edit, step->action, test_find (svl_edit_get_draft (edit), step->path),
                   svl_text (step->text ? step->text : ""), error);
}

SvlDocument *
test_revise (SvlDocument *document, TestAction action, const char *path, const char *text)
{
  g_autoptr (SvlEdit) edit = svl_edit_new (document);
  g_autoptr (GError) error = NULL;

  test_take_step (edit, &(TestStep){ action, path, text }, &error);
  g_assert_no_error (error);
  return svl_edit_commit (edit);
}

GBytes *
test_write_with (SvlSaveFile *file, const char *path, const char *value)
{
  g_autoptr (SvlDocument) edited =
    test_revise (svl_save_file_get_document (file), TEST_SET, path, value);
  g_autoptr (GError) error = NULL;

  svl_save_file_write (file, edited, NULL, SVL_WRITE_DEFAULT, NULL, &error);
  g_assert_no_error (error);
  return test_read_bytes (svl_save_file_get_path (file));
}

const char *
test_edit_file (const char *path, const TestStep *steps)
{
  static guint count;
  g_autoptr (SvlSaveFile) file = test_open (path);
  g_autoptr (SvlEdit) edit = svl_edit_new (svl_save_file_get_document (file));
  g_autofree char *name = g_strdup_printf ("edited-%u%s", ++count, strrchr (path, '.'));
  g_autoptr (SvlDocument) edited = NULL;
  g_autoptr (GBytes) written = NULL;
  g_autoptr (GError) error = NULL;

  for (const TestStep *step = steps; step->action != TEST_END; step++) {
    test_take_step (edit, step, &error);
    if (step->refusal ? !error || !strstr (error->message, step->refusal) : error != NULL)
      g_error ("%s: %s", step->path, error ? error->message : "It was not refused");
    g_clear_error (&error);
  }

  written = test_commit_and_read_back (edit, &edited);
  g_assert_nonnull (written);
  svl_save_file_write (file, edited, test_path (name), 0, NULL, &error);
  g_assert_no_error (error);
  return test_path (name);
}

void
test_assert_source (const char *path, const char *node_path, const char *expected)
{
  g_autoptr (SvlSaveFile) file = test_open (path);
  const SvlDocument *document = svl_save_file_get_document (file);
  g_autoptr (GRegex) spaces = g_regex_new ("\\s+", 0, 0, NULL);
  g_autoptr (GString) source = g_string_new (NULL);
  g_autofree char *line = NULL;

  g_assert_null (svl_save_file_get_damage (file));
  svl_node_append_value_source (document, test_find (document, node_path), G_MAXSIZE, source);
  line = g_regex_replace_literal (spaces, source->str, -1, 0, " ", 0, NULL);
  g_assert_cmpstr (line, ==, expected);
}
