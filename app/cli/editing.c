#include "editing.h"

#include "inspect/edit/changes.h"
#include "inspect/references/positions.h"
#include "inspect/saves/seals.h"
#include "inspect/source/source.h"
#include "matches.h"
#include "table.h"

#define MOST_PATHS_PRINTED 20
#define PREVIEW_CHARACTERS 40

/* A node that is gone has the path that it had. */
typedef struct {
  const SvlDocument *before;
  const SvlDocument *after;
  SvlPathPrinter *old_paths;
  SvlPathPrinter *new_paths;
} Report;

/* NULL for what one step of a patch added and another removed. */
static const char *
print_path (const Report *report, SvlNode node)
{
  if (svl_document_contains (report->after, node))
    return svl_path_printer_print (report->new_paths, node).data;
  return svl_document_contains (report->before, node)
           ? svl_path_printer_print (report->old_paths, node).data
           : NULL;
}

static void
write_paths (const Report *report, SvlJsonWriter *json, const char *key, const GArray *nodes)
{
  svl_json_begin_array (json, key);
  for (guint i = 0; i < nodes->len; i++) {
    const char *path = print_path (report, g_array_index (nodes, SvlNode, i));

    if (path)
      svl_json_string (json, NULL, path);
  }
  svl_json_end_array (json);
}

static char *
dup_preview (const SvlDocument *document, SvlNode node)
{
  g_autoptr (GString) scratch = g_string_new (NULL);
  SvlText text;

  if (!svl_document_contains (document, node))
    return NULL;

  text = svl_node_get_value (document, node, scratch);
  if (!svl_node_has_value (document, node)) {
    svl_node_append_value_source (document, node, 8 * PREVIEW_CHARACTERS, scratch);
    text = svl_text_of_string (scratch);
  }
  return text.length > 0 ? svl_text_dup_preview (text, PREVIEW_CHARACTERS) : g_strdup ("“”");
}

/* In the notation of diff. */
static void
print_changes (const Report *report, const GArray *nodes)
{
  for (guint i = 0; i < nodes->len; i++) {
    SvlNode node = g_array_index (nodes, SvlNode, i);
    const char *raw_path = print_path (report, node);
    g_autofree char *path = raw_path ? svl_text_dup_preview (svl_text (raw_path), G_MAXUINT) : NULL;
    g_autofree char *old = dup_preview (report->before, node);
    g_autofree char *new = dup_preview (report->after, node);

    if (old && new)
      cli_print ("~ %s: %s → %s", path, old, new);
    else if (path)
      cli_print ("%c %s: %s", old ? '-' : '+', path, old ? old : new);
  }
}

static void
add_paths (const Report *report, CliTable *table, const char *title, const GArray *nodes)
{
  guint n_shown = MIN (nodes->len, MOST_PATHS_PRINTED), more = nodes->len - n_shown;

  for (guint i = 0; i < n_shown; i++) {
    const char *path = print_path (report, g_array_index (nodes, SvlNode, i));

    if (path) {
      cli_table_add (table, title);
      cli_table_add (table, path);
    }
  }
  if (more > 0) {
    cli_table_add (table, NULL);
    cli_table_add_printf (table, ngettext ("and %u more", "and %u more", more), more);
  }
}

static void
report_outcome (const CliEditing *editing, const SvlOutcome *outcome, const char *backup)
{
  const SvlDocument *before = svl_save_file_get_document (editing->file);
  g_autoptr (SvlPathPrinter) old_paths = svl_path_printer_new (before);
  g_autoptr (SvlPathPrinter) new_paths = svl_path_printer_new (outcome->document);
  g_autoptr (CliTable) table = cli_table_new ("ll", NULL);
  Report report = { before, outcome->document, old_paths, new_paths };
  guint count = outcome->changed->len + outcome->cleared->len;

  if (cli_wants_json (editing->cli)) {
    SvlJsonWriter *json = cli_get_json (editing->cli);

    write_paths (&report, json, "changed", outcome->changed);
    write_paths (&report, json, "cleared", outcome->cleared);
    svl_json_string (json, "backup", backup);
  } else if (editing->is_dry_run) {
    print_changes (&report, outcome->changed);
    print_changes (&report, outcome->cleared);
    cli_print (
      ngettext ("%u change. Nothing was written.", "%u changes. Nothing was written.", count),
      count);
  } else {
    add_paths (&report, table, _ ("Changed"), outcome->changed);
    add_paths (&report, table, _ ("Cleared"), outcome->cleared);
    if (backup) {
      cli_table_add (table, _ ("Backup"));
      cli_table_add (table, backup);
    }
    cli_table_print (table);
  }
}

static void
warn_of_values (const SvlSaveFile *file, const SvlDocument *document)
{
  g_autoptr (GArray) warnings =
    svl_document_list_warnings (document, svl_save_file_get_document (file));

  for (guint i = 0; i < warnings->len; i++) {
    const SvlValueWarning *warning = &g_array_index (warnings, SvlValueWarning, i);
    g_autofree char *path = svl_node_dup_path (document, warning->first);
    guint more = warning->count - 1;

    if (more == 0)
      cli_warn ("%s: %s: %s", svl_save_file_get_path (file), path, warning->sentence);
    else
      /* Translators: a file's name, a path in it, and a warning. */
      cli_warn (ngettext ("%s: %s and %u more: %s", "%s: %s and %u more: %s", more),
                svl_save_file_get_path (file), path, more, warning->sentence);
  }
}

/* Edits change only what they are given, so positions that they put out of step stay so. */
static void
warn_of_positions (const CliEditing *editing, SvlDocument *document)
{
  g_autoptr (SvlReferences) before = NULL;
  g_autoptr (SvlReferences) after = NULL;
  guint count;

  if (!svl_rules_have_positions (editing->rules))
    return;

  before =
    svl_references_new (svl_save_file_get_document (editing->file), editing->rules, NULL, NULL);
  after = svl_references_new_revised (before, document, NULL, NULL);
  count = svl_references_count_misled (before, after);
  if (count > 0)
    cli_warn (
      ngettext ("%s: %u reference is a position in a list, and now leads to another record.",
                "%s: %u references are positions in a list, and now lead to other records.", count),
      svl_save_file_get_path (editing->file), count);
}

static void
say_each (const SvlSaveFile *file, char *const *sentences)
{
  for (guint i = 0; sentences[i]; i++)
    cli_warn ("%s: %s", svl_save_file_get_path (file), sentences[i]);
}

CliStatus
cli_editing_finish (const CliEditing *editing, const SvlOutcome *outcome)
{
  gboolean has_changed = outcome->document != svl_save_file_get_document (editing->file);
  g_autoptr (GError) error = NULL;
  g_autofree char *backup = NULL;
  g_autoptr (SvlSealNotes) seals = svl_save_file_dup_seal_notes (editing->file, outcome->document);

  warn_of_values (editing->file, outcome->document);
  warn_of_positions (editing, outcome->document);
  say_each (editing->file, seals->doubts);
  if (!editing->is_dry_run && (has_changed || editing->output) &&
      !svl_save_file_write (editing->file, outcome->document, editing->output, SVL_WRITE_DEFAULT,
                            &backup, &error))
    return cli_fail (error);

  say_each (editing->file, seals->kept);
  report_outcome (editing, outcome, backup);
  return CLI_OK;
}

gboolean
cli_editing_parse (CliEditing *editing, Cli *cli, const GOptionEntry *entries, gboolean has_path)
{
  const GOptionEntry common[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &editing->output,
      N_ ("Write the result to this file, and leave FILE as it is"), N_ ("OUT") },
    { "dry-run", 0, 0, G_OPTION_ARG_NONE, &editing->is_dry_run,
      N_ ("List the changes, and write nothing") },
    { NULL },
  };
  const GOptionEntry for_path[] = {
    { "all", 0, 0, G_OPTION_ARG_NONE, &editing->takes_all,
      N_ ("Edit every match of PATH, if there are several") },
    { NULL },
  };

  editing->cli = cli;
  cli_add_options (cli, common);
  if (has_path)
    cli_add_options (cli, for_path);
  cli_add_save_options (cli, &editing->save);
  return cli_parse (cli, entries);
}

void
cli_editing_clear (CliEditing *editing)
{
  cli_save_options_clear (&editing->save);
  g_free (editing->output);
  g_clear_pointer (&editing->file, svl_save_file_unref);
  g_clear_pointer (&editing->rules, svl_rules_unref);
}

gboolean
cli_editing_open (CliEditing *editing, gboolean wants_rules)
{
  g_autoptr (GError) error = NULL;

  editing->file = cli_open_save_with_rules (editing->cli, &editing->save,
                                            cli_get_operand (editing->cli, 0),
                                            wants_rules ? &editing->rules : NULL);
  if (!editing->file || svl_save_file_check_editable (editing->file, &error))
    return editing->file != NULL;

  cli_fail (error);
  if (svl_save_file_get_damage (editing->file))
    cli_warn (_ ("“saveloupe-cli repair FILE -o OUT” writes what is intact to a new file."));
  return FALSE;
}

static SvlOutcome *
change (const CliEditing *editing, const SvlBulkEdit *edit, const GArray *matches)
{
  SvlDocument *document = svl_save_file_get_document (editing->file);
  const char *path = svl_save_file_get_path (editing->file);
  SvlBulkOptions options = { .rules = editing->rules };
  g_autoptr (GError) error = NULL;
  SvlOutcome *outcome = svl_bulk_edit_run (edit, document, matches, &options, &error);
  g_autoptr (SvlOutcome) forced = NULL;

  if (outcome)
    return outcome;

  if (edit->kind == SVL_BULK_SET || edit->kind == SVL_BULK_COMPUTE)
    forced = svl_bulk_edit_run (&(SvlBulkEdit){ edit->kind, SVL_BULK_FORCE, NULL, edit->text },
                                document, matches, &options, NULL);
  if (forced)
    /* Translators: a file's name, and the reason why a value was refused. */
    cli_warn (_ ("%s: %s; --force sets it anyway"), path, error->message);
  else
    cli_warn ("%s: %s", path, error->message);
  return NULL;
}

CliStatus
cli_editing_run (CliEditing *editing, const SvlBulkEdit *edit)
{
  g_autoptr (GArray) matches = NULL;
  g_autoptr (SvlOutcome) outcome = NULL;

  if (!cli_editing_open (editing, edit->kind != SVL_BULK_SET && edit->kind != SVL_BULK_COMPUTE) ||
      !(matches = cli_find_matches (editing->file, cli_get_operand (editing->cli, 1))))
    return CLI_FAILED;

  if (matches->len > 1 && !editing->takes_all) {
    g_autofree char *first = svl_node_dup_path (svl_save_file_get_document (editing->file),
                                                g_array_index (matches, SvlNode, 0));

    cli_warn (ngettext ("%s: %u node matches. Name one, such as %s, or add --all.",
                        "%s: %u nodes match. Name one, such as %s, or add --all.", matches->len),
              svl_save_file_get_path (editing->file), matches->len, first);
    return CLI_FAILED;
  }

  if (!(outcome = change (editing, edit, matches)))
    return CLI_FAILED;
  if (matches->len == 0) {
    report_outcome (editing, outcome, NULL);
    return CLI_FOUND;
  }

  if (outcome->changed->len == 0)
    cli_warn (_ ("%s: It has that value already."), svl_save_file_get_path (editing->file));
  return cli_editing_finish (editing, outcome);
}
