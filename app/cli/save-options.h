/* The options of every command that reads a save, and opening one with them. */

#pragma once

#include "cli.h"
#include "inspect/opening/secret.h"
#include "inspect/references/references.h"
#include "inspect/saves/save-file.h"

typedef struct {
  char *member;
  char *max_size;
  char *rules;
  char *format;
  gboolean nested;
  char *password;
  char *key_text;
  char *key_hex;
  char *iv_hex;
  SvlSecret *secret; /* What those four come to, once cli_get_open_options() has read them. */
} CliSaveOptions;

/* Call it before cli_parse(). */
void cli_add_save_options (Cli *cli, CliSaveOptions *options);
void cli_save_options_clear (CliSaveOptions *options);

/* Fills @open_options, which borrows from @options. Returns FALSE after printing what is wrong. */
gboolean cli_get_open_options (Cli *cli, CliSaveOptions *options, SvlOpenOptions *open_options);

/* Returns NULL after printing why. Damage is described on stderr, and the save still opens. */
SvlSaveFile *cli_open_save (Cli *cli, CliSaveOptions *options, const char *path);

/* The same, and sets @rules to those that --rules asks for, which may be NULL. */
SvlSaveFile *cli_open_save_with_rules (Cli *cli,
                                       CliSaveOptions *options,
                                       const char *path,
                                       SvlRules **rules);

/* The same, but puts the save in @file, and returns its references under those rules. */
SvlReferences *cli_analyse_save (Cli *cli,
                                 CliSaveOptions *options,
                                 const char *path,
                                 SvlSaveFile **file);

/* CLI_DAMAGED if @file is damaged, or else @status. */
CliStatus cli_status_for_save (const SvlSaveFile *file, CliStatus status);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (CliSaveOptions, cli_save_options_clear)

/* The opening that cli_analyse_save() starts with. */
SvlSaveFile *cli_open_save_to_analyse (Cli *cli,
                                       CliSaveOptions *options,
                                       const char *path,
                                       SvlRules **rules);
