#include "support/steps.h"

#include <gio/gio.h>

#include "inspect/source/source.h"
#include "support/conformance.h"
#include "support/documents.h"
#include "support/scratch.h"

void
test_take_step (SvlEdit *edit, const TestStep *step, GError **error)
{
  SvlNode node = test_find (svl_edit_get_draft (edit), step->path);
  SvlText text = svl_text (step->text ? step->text : "");

  if (step->action == TEST_SET)
    svl_edit_set_value (edit, node, text, SVL_SET_KEEP_TYPE, error);
  else if (step->action == TEST_REMOVE)
    svl_edit_remove (edit, node, error);
  else if (step->action == TEST_DUPLICATE)
    svl_edit_duplicate (edit, node, error);
  else if (step->action == TEST_APPEND)
    svl_edit_append (edit, node, text, error);
  else if (step->action == TEST_PREPEND)
    svl_edit_prepend (edit, node, text, error);
  else
    svl_edit_replace (edit, node, text, error);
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

char *
test_run_program (const char *name, ...)
{
  g_autofree char *program = g_find_program_in_path (name);
  g_autoptr (GPtrArray) words = g_ptr_array_new ();
  g_autoptr (GError) error = NULL;
  g_autofree char *complaints = NULL;
  char *out = NULL;
  va_list arguments;
  int status;

  if (!program) {
    g_test_skip_printf ("%s is not installed", name);
    return NULL;
  }

  g_ptr_array_add (words, program);
  va_start (arguments, name);
  do
    g_ptr_array_add (words, va_arg (arguments, char *));
  while (words->pdata[words->len - 1]);
  va_end (arguments);

  if (!g_spawn_sync (g_get_tmp_dir (), (char **) words->pdata, NULL, 0, NULL, NULL, &out,
                     &complaints, &status, &error) ||
      !g_spawn_check_wait_status (status, &error))
    g_error ("%s: %s\n%s", name, error->message, complaints);
  return out;
}
