#include "gui/saves.h"

#include "inspect/paths/path-find.h"
#include "inspect/source/source.h"
#include "support/links.h"

const char *
test_gui_open_town (TestGui *gui)
{
  const char *path = test_write ("game/town & <b>.xml", TEST_TOWN);

  test_gui_open (gui, path);
  return path;
}

void
test_gui_open_positions (TestGui *gui, const char *xml)
{
  g_autoptr (SvlRules) rules = test_parse_rules (
    "<id path='//p' from='position' space='p'/><reference path='//@to' space='p'/>");

  test_gui_open (gui, test_write ("s.xml", xml));
  svl_session_set_rules (gui->session, rules);
  test_gui_settle (gui);
}

void
test_gui_go_to (TestGui *gui, const char *path)
{
  test_gui_activate (gui, "browse.go-to");
  test_gui_type (gui, path);
}

void
test_gui_set_value (TestGui *gui, const char *path, const char *value)
{
  test_gui_select (gui, path);
  test_gui_type_value (gui, value);
}

void
test_gui_assert_selection (TestGui *gui, const char *path)
{
  g_autofree char *selected = svl_node_dup_path (svl_session_get_document (gui->session),
                                                 svl_session_get_selection (gui->session));

  g_assert_cmpstr (selected, ==, path);
}

void
test_gui_assert_values (TestGui *gui, const char *pattern, const char *expected)
{
  const SvlDocument *document = svl_session_get_document (gui->session);
  g_autoptr (GArray) nodes = svl_document_find (document, pattern, NULL);
  g_autoptr (GString) values = g_string_new (NULL);

  for (guint i = 0; i < nodes->len; i++) {
    g_autofree char *value = svl_node_dup_value (document, g_array_index (nodes, SvlNode, i));

    g_string_append_printf (values, "%s%s", i > 0 ? " " : "", value);
  }
  g_assert_cmpstr (values->str, ==, expected);
}

void
test_gui_assert_source (TestGui *gui, const char *path, const char *expected)
{
  const SvlDocument *document = svl_session_get_document (gui->session);
  g_autoptr (GString) source = g_string_new (NULL);

  svl_node_append_source (document, svl_document_find_first (document, path), G_MAXSIZE, source);
  g_assert_cmpstr (source->str, ==, expected);
}

void
test_assert_town (const char *path, const char *before, const char *after)
{
  g_autoptr (GString) expected = g_string_new (TEST_TOWN);

  if (before)
    g_assert_cmpuint (g_string_replace (expected, before, after, 1), ==, 1);
  test_assert_file (path, expected->str);
}
