/* From a node to its path. inspect/paths goes the other way. */

#include "document/path.h"

/* No name in XML has a character that needs this. */
void
svl_path_append_key (SvlText key, GString *out)
{
  if (key.length == 0 || svl_text_is (key, "*")) {
    g_string_append (out, key.length == 0 ? "~3" : "~2");
    return;
  }

  for (gsize i = 0; i < key.length; i++) {
    char c = key.data[i];

    if (c == '~' || c == '/' || c == '\0')
      g_string_append (out, c == '~' ? "~0" : c == '/' ? "~1" : "~5");
    else
      g_string_append_c (out, c);
  }
}

void
svl_path_append_step (const SvlDocument *document,
                      SvlName name,
                      gboolean is_attribute,
                      GString *out)
{
  g_string_append (out, is_attribute ? "/@" : "/");
  if (name == SVL_NO_NAME)
    g_string_append_c (out, '*');
  else
    svl_path_append_key (svl_document_get_name (document, name), out);
}

/* Paths are printed by the hundred thousand, and printf would take most of that time. */
static void
append_number (const char *before, guint32 number, const char *after, GString *out)
{
  char digits[10];
  char *first = digits + sizeof digits;

  do
    *--first = (char) ('0' + number % 10);
  while ((number /= 10) > 0);

  g_string_append (out, before);
  svl_append_text (out, svl_text_between (first, digits + sizeof digits));
  g_string_append (out, after);
}

static void
append_node_step (const SvlDocument *document, SvlNode node, GString *out)
{
  SvlName name = svl_node_get_name_id (document, node);
  guint32 occurrence;

  if (name == SVL_NO_NAME) {
    append_number ("/", svl_node_get_position (document, node), "", out);
    return;
  }

  svl_path_append_step (document, name, svl_node_get_kind (document, node) == SVL_NODE_ATTRIBUTE,
                        out);
  occurrence = svl_node_get_occurrence (document, node);
  if (occurrence > 0 && svl_node_get_path_style (document, node) == SVL_PATHS_XML)
    append_number ("[", occurrence, "]", out);
  else if (occurrence > 0)
    append_number ("~4", occurrence, "", out);
}

/* JSON's root is not a step. */
static guint
get_first_step (const SvlDocument *document)
{
  return svl_document_get_path_style (document) == SVL_PATHS_POINTER ? 1 : 0;
}

void
svl_node_append_path (const SvlDocument *document, SvlNode node, GString *out)
{
  g_autoptr (GArray) lineage = svl_node_list_lineage (document, node);
  guint first = get_first_step (document);

  if (lineage->len == first)
    g_string_append_c (out, '/');
  for (guint i = first; i < lineage->len; i++)
    append_node_step (document, g_array_index (lineage, SvlNode, i), out);
}

typedef struct {
  SvlNode node;
  gsize end;
} PrintedStep;

struct _SvlPathPrinter {
  const SvlDocument *document;
  GString *path;
  GArray *printed; /* Of PrintedStep, the first one first. */
  GArray *missing; /* Of SvlNode: the steps that are still to print, the last one first. */
};

SvlPathPrinter *
svl_path_printer_new (const SvlDocument *document)
{
  SvlPathPrinter *printer = g_new (SvlPathPrinter, 1);

  *printer = (SvlPathPrinter){ document, g_string_new (NULL),
                               g_array_new (FALSE, FALSE, sizeof (PrintedStep)),
                               g_array_new (FALSE, FALSE, sizeof (SvlNode)) };
  return printer;
}

void
svl_path_printer_free (SvlPathPrinter *printer)
{
  g_string_free (printer->path, TRUE);
  g_array_unref (printer->printed);
  g_array_unref (printer->missing);
  g_free (printer);
}

/* Keeps the steps that lead to @node, and lists those that it lacks. Ids grow along a path, so the
 * time follows the steps that differ, and not the depth. */
static void
keep_shared_steps (SvlPathPrinter *printer, SvlNode node)
{
  const SvlDocument *document = printer->document;
  SvlNode top = get_first_step (document) > 0 ? svl_document_get_root (document) : SVL_NO_NODE;
  const PrintedStep *printed = (const PrintedStep *) printer->printed->data;
  guint n_kept = printer->printed->len;

  g_array_set_size (printer->missing, 0);
  for (; node != top; node = svl_node_get_parent (document, node)) {
    while (n_kept > 0 && printed[n_kept - 1].node > node)
      n_kept--;
    if (n_kept > 0 && printed[n_kept - 1].node == node)
      break;
    g_array_append_val (printer->missing, node);
  }

  n_kept = node == top ? 0 : n_kept;
  g_string_truncate (printer->path, n_kept > 0 ? printed[n_kept - 1].end : 0);
  g_array_set_size (printer->printed, n_kept);
}

SvlText
svl_path_printer_print (SvlPathPrinter *printer, SvlNode node)
{
  keep_shared_steps (printer, node);
  for (guint i = printer->missing->len; i > 0; i--) {
    PrintedStep step = { g_array_index (printer->missing, SvlNode, i - 1) };

    append_node_step (printer->document, step.node, printer->path);
    step.end = printer->path->len;
    g_array_append_val (printer->printed, step);
  }
  return printer->printed->len > 0 ? svl_text_of_string (printer->path) : svl_text ("/");
}

char *
svl_node_dup_path (const SvlDocument *document, SvlNode node)
{
  GString *path = g_string_new (NULL);

  svl_node_append_path (document, node, path);
  return g_string_free (path, FALSE);
}

char *
svl_node_dup_display_name (const SvlDocument *document, SvlNode node)
{
  SvlText name = svl_node_get_name (document, node);

  if (svl_node_get_kind (document, node) == SVL_NODE_ATTRIBUTE)
    return g_strconcat ("@", name.data, NULL);
  if (svl_node_get_name_id (document, node) != SVL_NO_NAME)
    return g_utf8_make_valid (name.data, (gssize) name.length);
  if (node == svl_document_get_root (document))
    return g_strdup ("/");
  return g_strdup_printf ("%u", svl_node_get_position (document, node));
}
