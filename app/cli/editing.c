#include "editing.h"

#include "document/path.h"
#include "matches.h"
#include "table.h"

#define MOST_PATHS_PRINTED 20

typedef struct {
  Cli *cli;
  SvlSaveFile *file;
  const char *output; /* NULL to write in place. */
  CliEditFunc change;
  gpointer data;
} Job;

/* A node that is gone has the path that it had. */
static GPtrArray *
list_paths (const Job *job, const SvlDocument *after, const GArray *changed, guint most)
{
  g_autoptr (SvlPathPrinter) old = svl_path_printer_new (svl_save_file_get_document (job->file));
  g_autoptr (SvlPathPrinter) new = svl_path_printer_new (after);
  GPtrArray *paths = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < MIN (changed->len, most); i++) {
    SvlNode node = g_array_index (changed, SvlNode, i);
    SvlText path = svl_path_printer_print (svl_document_contains (after, node) ? new : old, node);

    g_ptr_array_add (paths, g_strndup (path.data, path.length));
  }
  return paths;
}

static void
report (const Job *job, const SvlDocument *after, const GArray *changed, const char *backup)
{
  g_autoptr (GPtrArray) paths =
    list_paths (job, after, changed, cli_wants_json (job->cli) ? G_MAXUINT : MOST_PATHS_PRINTED);
  g_autoptr (CliTable) table = cli_table_new ("ll", NULL);

  if (cli_wants_json (job->cli)) {
    SvlJsonWriter *json = cli_get_json (job->cli);

    svl_json_begin_array (json, "changed");
    for (guint i = 0; i < paths->len; i++)
      svl_json_string (json, NULL, g_ptr_array_index (paths, i));
    svl_json_end_array (json);
    svl_json_string (json, "backup", backup);
    return;
  }

  for (guint i = 0; i < paths->len; i++) {
    cli_table_add (table, _ ("Changed"));
    cli_table_add (table, g_ptr_array_index (paths, i));
  }
  if (changed->len > paths->len) {
    guint more = changed->len - paths->len;

    cli_table_add (table, NULL);
    cli_table_add_printf (table, ngettext ("and %u more", "and %u more", more), more);
  }
  if (backup) {
    cli_table_add (table, _ ("Backup"));
    cli_table_add (table, backup);
  }
  cli_table_print (table);
}

/* Adds the nodes to report to @changed. */
static SvlDocument *
change_all (const Job *job, const GArray *matches, GArray *changed)
{
  SvlDocument *before = svl_save_file_get_document (job->file);
  g_autoptr (SvlEdit) edit = svl_edit_new (before);
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < matches->len; i++) {
    SvlNode match = g_array_index (matches, SvlNode, i);
    SvlNode node;

    /* It may have gone with an earlier match that held it. */
    if (!svl_document_contains (svl_edit_get_draft (edit), match))
      continue;

    node = job->change (job->cli, edit, match, job->data, &error);
    if (node == SVL_NO_NODE) {
      g_autofree char *path = svl_node_dup_path (before, match);

      cli_warn ("%s: %s: %s", svl_save_file_get_path (job->file), path, error->message);
      return NULL;
    }
    g_array_append_val (changed, node);
  }
  return svl_edit_commit (edit);
}

static CliStatus
edit_and_write (const Job *job, const GArray *matches)
{
  const SvlDocument *before = svl_save_file_get_document (job->file);
  g_autoptr (GArray) changed = g_array_new (FALSE, FALSE, sizeof (SvlNode));
  g_autoptr (SvlDocument) after = change_all (job, matches, changed);
  g_autoptr (GError) error = NULL;
  g_autofree char *backup = NULL;

  if (!after)
    return CLI_FAILED;
  if (after == before)
    g_array_set_size (changed, 0);

  if (matches->len > 0 && (after != before || job->output) &&
      !svl_save_file_write (job->file, after, job->output, SVL_WRITE_DEFAULT, &backup, &error))
    return cli_fail (error);

  if (matches->len > 0 && after == before)
    cli_warn (_ ("%s: It has that value already."), svl_save_file_get_path (job->file));
  report (job, after, changed, backup);
  return matches->len > 0 ? CLI_OK : CLI_FOUND;
}

static gboolean
check_editable (const SvlSaveFile *file)
{
  g_autoptr (GError) error = NULL;

  if (svl_save_file_check_editable (file, &error))
    return TRUE;

  cli_fail (error);
  if (svl_save_file_get_damage (file))
    cli_warn (_ ("“saveloupe-cli repair FILE -o OUT” writes what is intact to a new file."));
  return FALSE;
}

CliStatus
cli_run_edit (Cli *cli, const GOptionEntry *entries, CliEditFunc change, gpointer data)
{
  g_autofree char *output = NULL;
  gboolean all = FALSE;
  const GOptionEntry common[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
      N_ ("Write to this file, and leave FILE as it is"), N_ ("OUT") },
    { "all", 0, 0, G_OPTION_ARG_NONE, &all, N_ ("Allow PATH to match several nodes") },
    { NULL },
  };
  g_auto (CliSaveOptions) options = { 0 };
  g_autoptr (SvlSaveFile) file = NULL;
  g_autoptr (GArray) matches = NULL;

  cli_add_options (cli, common);
  cli_add_save_options (cli, &options);
  if (!cli_parse (cli, entries) ||
      !(file = cli_open_save (cli, &options, cli_get_operand (cli, 0))) || !check_editable (file) ||
      !(matches = cli_find_matches (file, cli_get_operand (cli, 1))))
    return CLI_FAILED;

  if (matches->len > 1 && !all) {
    g_autofree char *first =
      svl_node_dup_path (svl_save_file_get_document (file), g_array_index (matches, SvlNode, 0));

    cli_warn (ngettext ("%s: %u node matches. Name one, such as %s, or add --all.",
                        "%s: %u nodes match. Name one, such as %s, or add --all.", matches->len),
              svl_save_file_get_path (file), matches->len, first);
    return CLI_FAILED;
  }
  return edit_and_write (&(Job){ cli, file, output, change, data }, matches);
}
