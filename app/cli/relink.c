#include "commands.h"
#include "editing.h"
#include "inspect/patches/clearing.h"
#include "inspect/references/consequences.h"
#include "matches.h"

/* SVL_NO_INDEX after printing why @path names no single entity. */
static guint32
find_target (const CliEditing *editing, const SvlReferences *references, const char *path)
{
  g_autoptr (GArray) nodes = cli_find_matches (editing->file, path);
  guint32 entity = nodes && nodes->len == 1
                     ? svl_references_find_entity (references, g_array_index (nodes, SvlNode, 0))
                     : SVL_NO_INDEX;

  if (nodes && entity == SVL_NO_INDEX)
    cli_warn (_ ("%s: “%s” must match one entity and nothing else."),
              svl_save_file_get_path (editing->file), path);
  return entity;
}

/* Clears the references at @indices, unless there is a @target. */
static CliStatus
mend (const CliEditing *editing, const SvlReferences *references, GArray *indices, guint32 target)
{
  g_autoptr (SvlEdit) edit = svl_edit_new (svl_references_get_document (references));
  g_autoptr (GArray) changed = g_array_new (FALSE, FALSE, sizeof (SvlNode));
  g_autoptr (GArray) cleared = g_array_new (FALSE, FALSE, sizeof (SvlNode));
  g_autoptr (SvlDocument) revision = NULL;
  g_autoptr (GError) error = NULL;

  if (target == SVL_NO_INDEX
        ? !svl_references_clear (references, indices, edit, cleared, &error)
        : !svl_references_retarget (references, indices, target, edit, changed, &error)) {
    cli_warn ("%s: %s", svl_save_file_get_path (editing->file), error->message);
    return CLI_FAILED;
  }

  revision = svl_edit_commit (edit);
  return cli_editing_finish (
    editing, &(SvlOutcome){ .document = revision, .changed = changed, .cleared = cleared });
}

static CliStatus
run (Cli *cli)
{
  g_auto (CliEditing) editing = { 0 };
  g_autofree char *to = NULL;
  gboolean clears = FALSE;
  const GOptionEntry entries[] = {
    { "clear", 0, 0, G_OPTION_ARG_NONE, &clears,
      N_ ("Make the dangling references refer to nothing") },
    { "to", 0, 0, G_OPTION_ARG_FILENAME, &to, N_ ("Make them refer to the entity at this path"),
      N_ ("ENTITY") },
    { NULL },
  };
  g_autoptr (SvlReferences) references = NULL;
  g_autoptr (GArray) nodes = NULL;
  g_autoptr (GArray) dangling = NULL;
  guint32 target = SVL_NO_INDEX;

  if (!cli_editing_parse (&editing, cli, entries, FALSE))
    return CLI_FAILED;
  if (clears == (to != NULL))
    return cli_fail_usage (cli, _ ("Give either --clear or --to ENTITY"));
  if (!cli_editing_open (&editing, TRUE) ||
      !(nodes = cli_find_matches (editing.file, cli_get_operand (cli, 1))))
    return CLI_FAILED;

  references = svl_references_new (svl_save_file_get_document (editing.file), editing.rules,
                                   cli_begin_progress (cli, _ ("Finding references")), NULL);
  if (to && (target = find_target (&editing, references, to)) == SVL_NO_INDEX)
    return CLI_FAILED;

  dangling = svl_references_list_dangling (references, nodes);
  if (dangling->len > 0)
    return mend (&editing, references, dangling, target);

  cli_warn (_ ("%s: There is no dangling reference at that path."),
            svl_save_file_get_path (editing.file));
  return CLI_FOUND;
}

const CliCommand cli_relink = {
  "relink",
  "FILE PATH",
  N_ ("Mend references that lead nowhere"),
  run,
  N_ ("A reference dangles when nothing in the save has the id that it holds. “check”\n"
      "lists those, and PATH says which to mend. The old file is kept as a backup."),
  "save.dat //owner --clear",
};
