#include "save-options.h"

#include "base/limits.h"
#include "base/spelling.h"
#include "base/units.h"
#include "inspect/formats/tools-catalogue.h"
#include "inspect/rules/library.h"
#include "inspect/rules/rules-file.h"

void
cli_add_save_options (Cli *cli, CliSaveOptions *options)
{
  const GOptionEntry entries[] = {
    { "member", 0, 0, G_OPTION_ARG_FILENAME, &options->member,
      N_ ("Which file inside a zip to read (default: the largest save)"), N_ ("NAME") },
    { "rules", 0, 0, G_OPTION_ARG_FILENAME, &options->rules,
      N_ ("A file that describes the game’s saves, or “none” (default: any that fits)"),
      N_ ("FILE") },
    { "max-size", 0, 0, G_OPTION_ARG_FILENAME, &options->max_size,
      N_ ("The largest save to open, once unpacked (default: 1GiB; at most 4GiB)"), N_ ("SIZE") },
    { "format", 0, 0, G_OPTION_ARG_FILENAME, &options->format,
      N_ ("Read it as this format, such as json or lua (default: told by its content)"),
      N_ ("NAME") },
    { "nested", 0, 0, G_OPTION_ARG_NONE, &options->nested,
      N_ ("Let * and // match inside values that hold a document, such as JSON in a string") },
    { "password", 0, 0, G_OPTION_ARG_FILENAME, &options->password,
      N_ ("The password of an encrypted save (default: $SAVELOUPE_PASSWORD)"), N_ ("TEXT") },
    { "key", 0, 0, G_OPTION_ARG_FILENAME, &options->key_hex, N_ ("The key of an encrypted save"),
      N_ ("HEX") },
    { "key-text", 0, 0, G_OPTION_ARG_FILENAME, &options->key_text,
      N_ ("The key as text, in place of --key"), N_ ("TEXT") },
    { "iv", 0, 0, G_OPTION_ARG_FILENAME, &options->iv_hex,
      N_ ("The initialization vector that goes with the key, if the game uses one"), N_ ("HEX") },
    { NULL },
  };

  cli_add_options (cli, entries);
}

void
cli_save_options_clear (CliSaveOptions *options)
{
  g_free (options->member);
  g_free (options->max_size);
  g_free (options->rules);
  g_free (options->format);
  g_free (options->password);
  g_free (options->key_text);
  g_free (options->key_hex);
  g_free (options->iv_hex);
  svl_secret_unref (options->secret);
}

static gboolean
read_format (const CliSaveOptions *options, SvlOpenOptions *open_options, GError **error)
{
  g_autofree const char **names = svl_list_format_names ();
  guint index;

  if (options->format && !svl_parse_choice (options->format, names, &index, error))
    return FALSE;

  open_options->format = options->format ? names[index] : NULL;
  return TRUE;
}

static gboolean
read_secret (CliSaveOptions *options, GError **error)
{
  SvlSecretText text = { options->password ? options->password : g_getenv ("SAVELOUPE_PASSWORD"),
                         options->key_text, options->key_hex, options->iv_hex };

  return options->secret || svl_secret_parse (&text, &options->secret, error);
}

gboolean
cli_get_open_options (Cli *cli, CliSaveOptions *options, SvlOpenOptions *open_options)
{
  g_autoptr (GError) error = NULL;

  if (!read_secret (options, &error)) {
    cli_fail_usage (cli, "%s", error->message);
    return FALSE;
  }

  *open_options = (SvlOpenOptions){ .member = options->member,
                                    .lets_patterns_in = options->nested,
                                    .secret = options->secret };
  if (!read_format (options, open_options, &error)) {
    cli_fail_usage (cli, "--format: %s", error->message);
    return FALSE;
  }
  if (!options->max_size)
    return TRUE;

  if (!svl_parse_size (options->max_size, 1, &open_options->max_size, &error))
    cli_fail_usage (cli, "--max-size: %s", error->message);
  else if (open_options->max_size == 0 || open_options->max_size > SVL_HIGHEST_MAX_SIZE + 1)
    cli_fail_usage (cli, _ ("--max-size must be from 1B to 4GiB"));
  else
    return TRUE;
  return FALSE;
}

static SvlRules *
find_rules (const SvlDocument *document)
{
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  SvlRules *rules = svl_rules_find_for (document, warnings);

  for (guint i = 0; i < warnings->len; i++)
    cli_warn ("%s", (const char *) warnings->pdata[i]);
  return rules;
}

/* @rules may be NULL. A bad rules file is refused even then. */
SvlSaveFile *
cli_open_save_with_rules (Cli *cli, CliSaveOptions *options, const char *path, SvlRules **rules)
{
  g_autoptr (SvlRules) given = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *damage = NULL;
  SvlOpenOptions open_options;
  SvlSaveFile *file;

  if (!cli_get_open_options (cli, options, &open_options))
    return NULL;

  if (options->rules && !g_str_equal (options->rules, "none") &&
      !(given = svl_rules_read (options->rules, &error))) {
    cli_fail (error);
    return NULL;
  }

  file = svl_save_file_open (path, &open_options, cli_begin_progress (cli, _ ("Reading")), &error);
  if (!file) {
    cli_fail (error);
    if (error->domain == SVL_SECRET_ERROR && error->code != SVL_SECRET_ERROR_WRONG)
      cli_warn (_ ("If it is encrypted, give its --password, or its --key and any --iv."));
    return NULL;
  }

  if ((damage = svl_save_file_dup_damage_message (file)))
    cli_warn ("%s: %s", path, damage);
  if (rules)
    *rules = options->rules ? g_steal_pointer (&given)
                            : find_rules (svl_save_file_get_document (file));
  return file;
}

SvlSaveFile *
cli_open_save (Cli *cli, CliSaveOptions *options, const char *path)
{
  return cli_open_save_with_rules (cli, options, path, NULL);
}

SvlSaveFile *
cli_open_save_to_analyse (Cli *cli, CliSaveOptions *options, const char *path, SvlRules **rules)
{
  SvlSaveFile *file = cli_open_save_with_rules (cli, options, path, rules);
  g_autoptr (GError) error = NULL;

  if (file && options->rules &&
      !svl_rules_check_paths (*rules, svl_save_file_get_document (file), &error))
    cli_warn ("%s: %s", options->rules, error->message);
  return file;
}

SvlReferences *
cli_analyse_save (Cli *cli, CliSaveOptions *options, const char *path, SvlSaveFile **file)
{
  g_autoptr (SvlRules) rules = NULL;

  *file = cli_open_save_to_analyse (cli, options, path, &rules);
  return *file ? svl_references_new (svl_save_file_get_document (*file), rules,
                                     cli_begin_progress (cli, _ ("Finding references")), NULL)
               : NULL;
}

CliStatus
cli_status_for_save (const SvlSaveFile *file, CliStatus status)
{
  return svl_save_file_get_damage (file) && status != CLI_FAILED ? CLI_DAMAGED : status;
}
