#include "matches.h"

#include "inspect/paths/path-find.h"
#include "inspect/source/source.h"

GArray *
cli_find_matches (const SvlSaveFile *file, const char *path)
{
  const SvlDocument *document = svl_save_file_get_document (file);
  g_autoptr (GError) error = NULL;
  GArray *matches = svl_document_find (document, path, &error);

  if (!matches) {
    cli_fail (error);
  } else if (matches->len == 0) {
    g_autofree char *nearest =
      svl_node_dup_path (document, svl_document_find_nearest (document, path));

    cli_warn (_ ("%s: Nothing matches %s. “ls” lists what is in %s."),
              svl_save_file_get_path (file), path, nearest);
    if (svl_document_has_inner (document) && !svl_document_lets_patterns_in (document) &&
        (strstr (path, "//") || strchr (path, '*')))
      cli_warn (
        _ ("Some of its values hold documents. Add --nested to let * and // look into them."));
  }
  return matches;
}

void
cli_write_json_value (SvlJsonWriter *json,
                      const SvlDocument *document,
                      SvlNode node,
                      gboolean or_source)
{
  g_autoptr (GString) scratch = g_string_new (NULL);

  if (svl_node_has_value (document, node)) {
    svl_json_text (json, "value", svl_node_get_value (document, node, scratch));
  } else if (or_source) {
    svl_node_append_value_source (document, node, G_MAXSIZE, scratch);
    svl_json_text (json, "value", svl_text_of_string (scratch));
  } else {
    svl_json_null (json, "value");
  }

  if (svl_node_get_type_name (document, node))
    svl_json_string (json, "type", svl_node_get_type_name (document, node));
}

void
cli_write_json_matches (SvlJsonWriter *json,
                        const SvlDocument *document,
                        const GArray *nodes,
                        gboolean or_source)
{
  g_autoptr (SvlPathPrinter) printer = svl_path_printer_new (document);

  svl_json_begin_array (json, "matches");
  for (guint i = 0; i < nodes->len; i++) {
    SvlNode node = g_array_index (nodes, SvlNode, i);

    svl_json_begin_object (json, NULL);
    svl_json_text (json, "path", svl_path_printer_print (printer, node));
    cli_write_json_value (json, document, node, or_source);
    svl_json_end_object (json);
  }
  svl_json_end_array (json);
}
