/* The tokenizers and parsers of both languages, and then the flow, on a project of that one script.
 */

#include <glib/gstdio.h>

#include "fuzz.h"
#include "inspect/projects/code/program.h"

#define SCENE                                                                                           \
  "[gd_scene format=3]\n[ext_resource path=\"a.gd\" id=\"1\"]\n[ext_resource path=\"a.cs\" id=\"2\"]\n" \
  "[node name=\"A\"]\nscript = ExtResource(\"1\")\nto = \"res://level2.tscn\"\n"                        \
  "[node name=\"B\" parent=\".\"]\nscript = ExtResource(\"2\")\n"

static const struct {
  const char *name;
  const char *content; /* NULL for the input. */
} files[] = {
  { "project.godot",
    "[application]\nrun/main_scene=\"res://level1.tscn\"\n[autoload]\nG=\"*res://a.gd\"\n" },
  { "level1.tscn", SCENE },
  { "level2.tscn", SCENE },
  { "a.gd" },
  { "a.cs" },
};

static void
check_tokens (SvlText code, SvlLanguage language)
{
  SvlNames *names = svl_names_new ();
  g_autoptr (GArray) tokens = svl_code_tokenize (code, language, 1, names);

  g_assert_cmpuint (tokens->len, <=, code.length + 1);
  g_assert_cmpuint (g_array_index (tokens, SvlCodeToken, tokens->len - 1).kind, ==, SVL_CODE_END);
  for (guint i = 1; i < tokens->len; i++)
    g_assert_cmpuint (g_array_index (tokens, SvlCodeToken, i).line, >=,
                      g_array_index (tokens, SvlCodeToken, i - 1).line);
  svl_names_free (names);
}

static void
import_as_scripts (SvlText code)
{
  g_autofree char *folder = g_dir_make_tmp ("saveloupe-fuzz-XXXXXX", NULL);
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < G_N_ELEMENTS (files); i++) {
    SvlText content = files[i].content ? svl_text (files[i].content) : code;

    g_ptr_array_add (paths, g_build_filename (folder, files[i].name, NULL));
    g_assert_true (g_file_set_contents_full (paths->pdata[i], content.data, (gssize) content.length,
                                             G_FILE_SET_CONTENTS_NONE, 0600, NULL));
  }

  svl_project_unref (svl_project_import (folder, NULL, NULL));
  for (guint i = 0; i < paths->len; i++)
    g_remove (paths->pdata[i]);
  g_rmdir (folder);
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  SvlText code = fuzz_text (data, size);

  check_tokens (code, SVL_LANGUAGE_GDSCRIPT);
  check_tokens (code, SVL_LANGUAGE_CSHARP);
  import_as_scripts (code);
  return 0;
}
