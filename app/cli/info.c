#include "commands.h"
#include "inspect/browse/sections.h"
#include "inspect/forms/stored-size.h"
#include "save-options.h"
#include "storage/damage.h"
#include "table.h"

static void
write_strings (SvlJsonWriter *json, const char *key, const char *const *strings)
{
  svl_json_begin_array (json, key);
  for (; *strings; strings++)
    svl_json_string (json, NULL, *strings);
  svl_json_end_array (json);
}

static void
write_damage (SvlJsonWriter *json, const SvlSaveFile *file)
{
  const SvlDamage *damage = svl_save_file_get_damage (file);
  g_autofree char *path = NULL;
  g_autofree char *message = svl_save_file_dup_damage_message (file);

  if (!damage) {
    svl_json_null (json, "damage");
    return;
  }

  path = svl_damage_dup_path (damage, svl_save_file_get_document (file));
  svl_json_begin_object (json, "damage");
  svl_json_string (json, "kind", svl_damage_kind_get_name (damage->kind));
  svl_json_uint (json, "offset", damage->offset);
  svl_json_string (json, "path", path);
  svl_json_string (json, "message", message);
  svl_json_end_object (json);
}

static void
write_json (SvlJsonWriter *json, const SvlSaveFile *file, const GPtrArray *sections)
{
  svl_json_string (json, "format", svl_save_file_get_format (file));
  write_strings (json, "wrappers", svl_save_file_get_wrappers (file));
  svl_json_string (json, "member", svl_save_file_get_member (file));
  svl_json_uint (json, "bytes", svl_document_get_stored_size (svl_save_file_get_document (file)));

  svl_json_begin_array (json, "sections");
  for (guint i = 0; i < sections->len; i++) {
    const SvlSection *section = g_ptr_array_index (sections, i);

    svl_json_begin_object (json, NULL);
    svl_json_string (json, "name", section->name);
    svl_json_string (json, "path", section->path);
    svl_json_uint (json, "bytes", section->bytes);
    svl_json_end_object (json);
  }
  svl_json_end_array (json);

  write_strings (json, "warnings", svl_save_file_get_warnings (file));
  write_damage (json, file);
}

static void
print_summary (const SvlSaveFile *file, const SvlRules *rules)
{
  g_autoptr (CliTable) table = cli_table_new ("ll", NULL);
  g_autofree char *description = svl_save_file_dup_description (file);

  cli_table_add (table, _ ("Format"));
  cli_table_add (table, description);
  if (svl_save_file_get_member (file)) {
    cli_table_add (table, _ ("Member"));
    cli_table_add (table, svl_save_file_get_member (file));
  }
  cli_table_add (table, _ ("Size"));
  cli_table_add_size (table, svl_document_get_stored_size (svl_save_file_get_document (file)));
  if (rules) {
    cli_table_add (table, _ ("Rules"));
    cli_table_add (table, svl_rules_get_name (rules));
  }

  for (const char *const *warning = svl_save_file_get_warnings (file); *warning; warning++) {
    cli_table_add (table, _ ("Warning"));
    cli_table_add (table, *warning);
  }
  cli_table_print (table);
}

static void
print_sections (const GPtrArray *sections, guint64 total)
{
  g_autoptr (CliTable) table =
    cli_table_new ("lrrl", _ ("Section"), _ ("Size"), _ ("Share"), _ ("Path"));

  for (guint i = 0; i < sections->len; i++) {
    const SvlSection *section = g_ptr_array_index (sections, i);

    cli_table_add (table, section->name);
    cli_table_add_size (table, section->bytes);
    cli_table_add_printf (table, "%.1f%%", 100.0 * (double) section->bytes / (double) total);
    cli_table_add (table, section->path);
  }
  putchar ('\n');
  cli_table_print (table);
}

static CliStatus
run (Cli *cli)
{
  g_auto (CliSaveOptions) options = { 0 };
  g_autoptr (SvlSaveFile) file = NULL;
  g_autoptr (SvlRules) rules = NULL;
  g_autoptr (GPtrArray) sections = NULL;

  cli_add_save_options (cli, &options);
  if (!cli_parse (cli, NULL) ||
      !(file = cli_open_save_with_rules (cli, &options, cli_get_operand (cli, 0), &rules)))
    return CLI_FAILED;

  sections = svl_rules_find_sections (rules, svl_save_file_get_document (file));
  if (cli_wants_json (cli)) {
    write_json (cli_get_json (cli), file, sections);
    svl_json_string (cli_get_json (cli), "rules", svl_rules_get_name (rules));
  } else {
    print_summary (file, rules);
    print_sections (sections, svl_document_get_stored_size (svl_save_file_get_document (file)));
  }
  return cli_status_for_save (file, CLI_OK);
}

const CliCommand cli_info = {
  "info",
  "FILE",
  N_ ("Show a save’s format, its size and its main parts"),
  run,
  N_ ("It also says whether the save is damaged, and where."),
  "save.dat",
};
