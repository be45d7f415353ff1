/* What every command shares: its arguments, its output and its exit status. */

#pragma once

#include <glib/gi18n.h>

#include "base/file.h"
#include "base/json-writer.h"
#include "base/progress.h"

typedef enum {
  CLI_OK = 0,
  CLI_FOUND = 1,   /* It ran and found something: no match, findings, differences, over budget. */
  CLI_FAILED = 2,  /* It could not do the job. */
  CLI_DAMAGED = 3, /* The answer covers the part of a damaged file that could be read. */
} CliStatus;

typedef struct _Cli Cli;

typedef struct {
  const char *name;
  const char *operands; /* Such as "FILE [PATH]", from which their number is checked. */
  const char *summary;  /* Marked with N_(). */
  CliStatus (*run) (Cli *cli);
  const char *details; /* For its --help, marked with N_(). */
  const char *example; /* What follows its name in a typical call. */
} CliCommand;

/* Runs @command on the arguments that follow its name. */
CliStatus cli_run (const CliCommand *command, char **arguments);

/* Adds to the options that cli_parse() reads. Use G_OPTION_ARG_FILENAME for text too: it leaves
 * the bytes alone, whatever the locale. */
void cli_add_options (Cli *cli, const GOptionEntry *entries);

/* Reads the arguments, with @entries if not NULL. Returns FALSE after printing what is wrong.
 * With --json nothing is translated from here on. */
gboolean cli_parse (Cli *cli, const GOptionEntry *entries);

/* NULL for an optional operand that was left out. */
const char *cli_get_operand (const Cli *cli, guint index);

gboolean cli_wants_json (const Cli *cli);

/* The writer for --json, inside the one object that the command prints. */
SvlJsonWriter *cli_get_json (Cli *cli);

/* Shows a progress line while the work lasts, if it is long and stderr is a terminal. */
const SvlProgress *cli_begin_progress (Cli *cli, const char *label);

/* Writes a file that the command was asked for, and names the backup of what it replaces: on
 * stderr, or under the JSON key "backup". @stamp is the version that @content was made from, or
 * NULL. Prints its error. */
gboolean cli_write_file (Cli *cli, const char *path, SvlText content, SvlFileStamp *stamp);

/* Only the naming, for @backup which may be NULL. */
void cli_name_backup (Cli *cli, const char *path, const char *backup);

/* Prints @text and a line break on stdout. A terminal gets a visible symbol for each control
 * character other than tabs and line breaks, and anything else gets the very bytes. */
void cli_print_text (SvlText text);

/* The same for a formatted line, as UTF-8 in any locale. */
void cli_print (const char *format, ...) G_GNUC_PRINTF (1, 2);

/* These print one line on stderr, never with a control character. The last two return CLI_FAILED.
 */
void cli_warn (const char *format, ...) G_GNUC_PRINTF (1, 2);
CliStatus cli_fail (const GError *error);
CliStatus cli_fail_usage (const Cli *cli, const char *format, ...) G_GNUC_PRINTF (2, 3);
