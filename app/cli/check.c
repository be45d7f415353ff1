#include "inspect/references/check.h"

#include "base/units.h"
#include "commands.h"
#include "save-options.h"

/* Of the findings in one field. */
#define MAX_LINES 5

typedef struct {
  CliSaveOptions save;
  char *listfile;
  char *size_limit;
  gboolean in_full;
  gboolean strict;
} Options;

static void
clear_options (Options *options)
{
  cli_save_options_clear (&options->save);
  g_free (options->listfile);
  g_free (options->size_limit);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, clear_options)

static void
write_findings (SvlJsonWriter *json,
                const GArray *findings,
                gboolean are_notes,
                const SvlDocument *document)
{
  for (guint i = 0; i < findings->len; i++) {
    const SvlFinding *finding = &g_array_index (findings, SvlFinding, i);
    g_autofree char *path = svl_node_dup_path (document, finding->node);

    svl_json_begin_object (json, NULL);
    svl_json_string (json, "kind", finding->kind);
    svl_json_string (json, "path", path);
    svl_json_string (json, "severity",
                     are_notes             ? "note"
                     : finding->is_certain ? "error"
                                           : "warning");
    svl_json_string (json, "message", finding->message);
    svl_json_string (json, "field", finding->field);
    svl_json_end_object (json);
  }
}

static void
write_json (SvlJsonWriter *json, const SvlCheck *check, const SvlDocument *document)
{
  svl_json_begin_array (json, "findings");
  write_findings (json, check->findings, FALSE, document);
  write_findings (json, check->notes, TRUE, document);
  svl_json_end_array (json);
  svl_json_uint (json, "allowed", check->n_allowed);
}

static char *
dup_printable (const char *text)
{
  return svl_text_dup_preview (svl_text (text), G_MAXUINT);
}

/* Prints @count findings that are all in one field. */
static void
print_field (const SvlFinding *findings,
             guint count,
             gboolean are_notes,
             const SvlDocument *document,
             gboolean in_full)
{
  guint n_shown = in_full || count <= MAX_LINES ? count : 1;
  g_autofree char *field = n_shown < count ? dup_printable (findings->field) : NULL;

  for (guint i = 0; i < n_shown; i++) {
    g_autofree char *path = svl_node_dup_path (document, findings[i].node);
    g_autofree char *line = g_strdup_printf ("%s: %s: %s [%s]", path,
                                             are_notes                ? _ ("note")
                                             : findings[i].is_certain ? _ ("error")
                                                                      : _ ("warning"),
                                             findings[i].message, findings[i].kind);
    g_autofree char *printable = dup_printable (line);

    cli_print ("%s", printable);
  }
  if (field)
    cli_print (ngettext ("  … and %u more in %s", "  … and %u more in %s", count - 1), count - 1,
               field);
}

static void
print_by_field (const GArray *all,
                gboolean are_notes,
                const SvlDocument *document,
                gboolean in_full)
{
  const SvlFinding *findings = (const SvlFinding *) all->data;
  guint count = all->len;

  for (guint start = 0, end = 0; start < count; start = end) {
    end = svl_findings_find_field_end (all, start);
    print_field (findings + start, end - start, are_notes, document, in_full);
  }
}

static void
print_findings (const SvlCheck *check, const SvlDocument *document, gboolean in_full)
{
  guint count = check->findings->len;
  guint n_notes = check->notes->len;

  print_by_field (check->findings, FALSE, document, in_full);
  print_by_field (check->notes, TRUE, document, in_full);

  if (count > 0)
    cli_print (ngettext ("%u finding.", "%u findings.", count), count);
  else if (n_notes == 0)
    cli_print ("%s", _ ("No findings."));
  if (n_notes > 0)
    cli_print (ngettext ("%u note, which fails the save only with --strict.",
                         "%u notes, which fail the save only with --strict.", n_notes),
               n_notes);
  if (check->n_allowed > 0)
    cli_print (ngettext ("%u more finding is allowed by the rules.",
                         "%u more findings are allowed by the rules.", check->n_allowed),
               check->n_allowed);
}

static CliStatus
check_save (Cli *cli, Options *options, const SvlCheckOptions *limits)
{
  g_autoptr (SvlSaveFile) file = NULL;
  g_autoptr (SvlReferences) references =
    cli_analyse_save (cli, &options->save, cli_get_operand (cli, 0), &file);
  g_autoptr (SvlCheck) check = NULL;

  if (!references)
    return CLI_FAILED;

  check = svl_check_new (file, references, limits);
  if (limits->listfile && check->n_prefabs == 0)
    cli_warn (
      _ ("%s: No prefab ids were found to look up. A <prefab> rule can say where they are."),
      svl_save_file_get_path (file));

  if (cli_wants_json (cli))
    write_json (cli_get_json (cli), check, svl_save_file_get_document (file));
  else
    print_findings (check, svl_save_file_get_document (file), options->in_full);
  return cli_status_for_save (
    file,
    check->findings->len > 0 || (options->strict && check->notes->len > 0) ? CLI_FOUND : CLI_OK);
}

static CliStatus
run (Cli *cli)
{
  g_auto (Options) options = { 0 };
  const GOptionEntry entries[] = {
    { "listfile", 0, 0, G_OPTION_ARG_FILENAME, &options.listfile,
      N_ ("Report prefab ids that are not in this list of the game’s prefabs"), N_ ("FILE") },
    { "size-limit", 0, 0, G_OPTION_ARG_FILENAME, &options.size_limit,
      N_ ("Report a save that is larger than this once unpacked"), N_ ("SIZE") },
    { "all", 0, 0, G_OPTION_ARG_NONE, &options.in_full,
      N_ ("List every finding, and not just the first in each field") },
    { "strict", 0, 0, G_OPTION_ARG_NONE, &options.strict,
      N_ ("Exit with status 1 for notes too: inf, nan and repeated keys") },
    { NULL },
  };
  g_autoptr (SvlListfile) listfile = NULL;
  g_autoptr (GError) error = NULL;
  SvlCheckOptions limits = { .size_limit = G_MAXUINT64 };

  cli_add_save_options (cli, &options.save);
  if (!cli_parse (cli, entries))
    return CLI_FAILED;
  if (options.size_limit && !svl_parse_size (options.size_limit, 1, &limits.size_limit, &error))
    return cli_fail_usage (cli, "--size-limit: %s", error->message);
  if (options.listfile && !(listfile = svl_listfile_open (options.listfile, &error)))
    return cli_fail (error);

  limits.listfile = listfile;
  return check_save (cli, &options, &limits);
}

const CliCommand cli_check = {
  "check",
  "FILE",
  N_ ("Look for damage, broken references and repeated ids"),
  run,
  N_ ("It exits with status 1 if it finds a problem, and with 3 if the save is damaged."),
  "save.dat --size-limit 20MB",
};
