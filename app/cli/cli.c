#include "cli.h"

#include <errno.h>

#include "base/program.h"
#include "inspect/saves/backups.h"
#include "progress-line.h"

struct _Cli {
  const CliCommand *command;
  GOptionContext *options;
  GArray *entries; /* Of GOptionEntry, ending in zeros, until they are parsed. */
  GStrv arguments;
  GPtrArray *operands;
  gboolean wants_json;
  SvlJsonWriter *json;
  GString *json_text; /* For a terminal, which may not take bytes as they are. */
  CliProgressLine progress_line;
};

static void
describe (const CliCommand *command, GOptionContext *options)
{
  g_autofree char *summary = g_strconcat (_ (command->summary), "\n\n", _ (command->details), NULL);
  g_autofree char *example = g_strdup_printf ("%s\n  saveloupe-cli %s %s\n", _ ("Example:"),
                                              command->name, command->example);

  g_option_context_set_summary (options, summary);
  g_option_context_set_description (options, example);
}

CliStatus
cli_run (const CliCommand *command, char **arguments)
{
  g_autofree char *program = g_strconcat ("saveloupe-cli ", command->name, NULL);
  g_autoptr (GOptionContext) options = g_option_context_new (command->operands);
  g_autoptr (GPtrArray) operands = g_ptr_array_new ();
  g_autoptr (GArray) entries = g_array_new (TRUE, TRUE, sizeof (GOptionEntry));
  Cli cli = { command, options, entries, g_strdupv (arguments), operands };
  CliStatus status;

  g_set_prgname (program);
  describe (command, options);
  status = command->run (&cli);
  cli_progress_line_end (&cli.progress_line);

  if (cli.json) {
    svl_json_end_object (cli.json);
    svl_json_writer_free (cli.json);
    if (cli.json_text) {
      svl_stream_print (stdout, svl_text_of_string (cli.json_text));
      g_string_free (cli.json_text, TRUE);
    }
    putchar ('\n');
  }
  g_strfreev (cli.arguments);

  if (fflush (stdout) != 0 || ferror (stdout)) {
    cli_warn (_ ("Could not write the output: %s"), g_strerror (errno));
    return CLI_FAILED;
  }
  return status;
}

void
cli_add_options (Cli *cli, const GOptionEntry *entries)
{
  for (; entries->long_name; entries++)
    g_array_append_vals (cli->entries, entries, 1);
}

/* GOption is told to leave unknown options in place, because a negative value looks like one. */
static gboolean
collect_operands (Cli *cli)
{
  gboolean options_ended = FALSE;

  for (char **argument = cli->arguments + 1; *argument; argument++) {
    const char *text = *argument;

    if (!options_ended && g_str_equal (text, "--")) {
      options_ended = TRUE;
    } else if (options_ended || text[0] != '-' || !text[1] || g_ascii_isdigit (text[1]) ||
               svl_text_is_number (svl_text (text))) {
      g_ptr_array_add (cli->operands, *argument);
    } else {
      cli_fail_usage (cli, _ ("Unknown option %s"), text);
      return FALSE;
    }
  }
  return TRUE;
}

static gboolean
check_operand_count (const Cli *cli)
{
  g_auto (GStrv) names = g_strsplit (cli->command->operands, " ", -1);
  guint given = cli->operands->len;
  guint most = g_strv_length (names);

  if (given > most && !g_str_has_suffix (cli->command->operands, "…"))
    cli_fail_usage (cli, _ ("Unexpected argument “%s”"), cli_get_operand (cli, most));
  else if (given < most && names[given][0] != '[')
    cli_fail_usage (cli, _ ("%s is missing"), names[given]);
  else
    return TRUE;
  return FALSE;
}

gboolean
cli_parse (Cli *cli, const GOptionEntry *entries)
{
  const GOptionEntry common[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &cli->wants_json,
      N_ ("Print one JSON object, for scripts") },
    { NULL },
  };
  g_autoptr (GError) error = NULL;

  /* The help lists the command's own options first. */
  if (entries)
    g_option_context_add_main_entries (cli->options, entries, GETTEXT_PACKAGE);
  cli_add_options (cli, common);
  g_option_context_add_main_entries (cli->options, (GOptionEntry *) (void *) cli->entries->data,
                                     GETTEXT_PACKAGE);
  g_option_context_set_ignore_unknown_options (cli->options, TRUE);

  if (!g_option_context_parse_strv (cli->options, &cli->arguments, &error)) {
    cli_fail_usage (cli, "%s", error->message);
    return FALSE;
  }

  if (cli->wants_json)
    svl_program_leave_locale ();
  return collect_operands (cli) && check_operand_count (cli);
}

const char *
cli_get_operand (const Cli *cli, guint index)
{
  return index < cli->operands->len ? g_ptr_array_index (cli->operands, index) : NULL;
}

gboolean
cli_wants_json (const Cli *cli)
{
  return cli->wants_json;
}

SvlJsonWriter *
cli_get_json (Cli *cli)
{
  if (!cli->json) {
    cli->json_text = svl_stream_is_terminal (stdout) ? g_string_new (NULL) : NULL;
    cli->json = cli->json_text ? svl_json_writer_new (cli->json_text)
                               : svl_json_writer_new_for_stream (stdout);
    svl_json_begin_object (cli->json, NULL);
  }
  return cli->json;
}

const SvlProgress *
cli_begin_progress (Cli *cli, const char *label)
{
  return cli_progress_line_begin (&cli->progress_line, label);
}

void
cli_name_backup (Cli *cli, const char *path, const char *backup)
{
  if (cli->wants_json)
    svl_json_string (cli_get_json (cli), "backup", backup);
  else if (backup)
    cli_warn (_ ("%s: The file that it replaced is kept at %s"), path, backup);
}

gboolean
cli_write_file (Cli *cli, const char *path, SvlText content, SvlFileStamp *stamp)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *backup = NULL;

  if (stamp ? !svl_replace_file_with_backup (path, content, stamp, &backup, &error)
            : !svl_write_file_with_backup (path, content, &backup, &error)) {
    cli_fail (error);
    return FALSE;
  }
  cli_name_backup (cli, path, backup);
  return TRUE;
}

static void
print_for_terminal (SvlText text)
{
  const char *end = text.data + text.length;
  const char *start = text.data;

  for (const char *p = start; p <= end; p++) {
    if (p == end || *p == '\n' || *p == '\t' || (*p == '\r' && p + 1 < end && p[1] == '\n')) {
      g_autofree char *visible = svl_text_dup_preview (svl_text_between (start, p), G_MAXUINT);

      svl_stream_print (stdout, svl_text (visible));
      if (p < end)
        putchar (*p);
      start = p + 1;
    }
  }
}

void
cli_print_text (SvlText text)
{
  /* Asked once, since a command may print a million values. */
  static int is_terminal = -1;

  if (is_terminal < 0)
    is_terminal = svl_stream_is_terminal (stdout);

  if (is_terminal)
    print_for_terminal (text);
  else
    fwrite (text.data, 1, text.length, stdout);
  putchar ('\n');
}

void
cli_print (const char *format, ...)
{
  g_autofree char *line = NULL;
  va_list arguments;

  va_start (arguments, format);
  line = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  cli_print_text (svl_text (line));
}

void
cli_warn (const char *format, ...)
{
  g_autofree char *visible = NULL;
  g_autofree char *line = NULL;
  g_autofree char *message = NULL;
  va_list arguments;

  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  fflush (stdout);
  cli_progress_line_erase ();
  visible = svl_text_dup_preview (svl_text (message), G_MAXUINT);
  line = g_strdup_printf ("saveloupe-cli: %s\n", visible);
  svl_stream_print (stderr, svl_text (line));
}

CliStatus
cli_fail (const GError *error)
{
  cli_warn ("%s", error->message);
  return CLI_FAILED;
}

CliStatus
cli_fail_usage (const Cli *cli, const char *format, ...)
{
  g_autofree char *message = NULL;
  g_autofree char *usage = NULL;
  va_list arguments;

  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);

  cli_warn ("%s", message);
  usage = g_strdup_printf (_ ("Usage: saveloupe-cli %s %s [OPTION…]; --help lists the options.\n"),
                           cli->command->name, cli->command->operands);
  svl_stream_print (stderr, svl_text (usage));
  return CLI_FAILED;
}
