#include "commands.h"
#include "inspect/references/dot.h"
#include "matches.h"
#include "refs-text.h"

/* Graphviz takes minutes over a larger graph, and nobody could read it. */
#define MAX_DRAWN_REFERENCES 1000

typedef struct {
  SvlJsonWriter *json;
  const SvlReferences *references;
  SvlPathPrinter *printer;
  GPtrArray *entity_paths;
  GString *scratch;
} Writer;

static void
write_entities (Writer *writer)
{
  const SvlIdSpace *spaces = svl_references_get_spaces (writer->references, NULL);
  const SvlEntityKind *kinds = svl_references_get_kinds (writer->references, NULL);
  guint32 count;
  const SvlEntity *entities = svl_references_get_entities (writer->references, &count);

  svl_json_begin_array (writer->json, "entities");
  for (guint32 i = 0; i < count; i++) {
    SvlText path = svl_path_printer_print (writer->printer, entities[i].node);

    g_ptr_array_add (writer->entity_paths, g_strndup (path.data, path.length));
    svl_json_begin_object (writer->json, NULL);
    svl_json_string (writer->json, "space", spaces[entities[i].space].name);
    svl_json_string (writer->json, "id", entities[i].id);
    svl_json_text (writer->json, "path", path);
    svl_json_string (writer->json, "kind", kinds[entities[i].kind].name);
    svl_json_end_object (writer->json);
  }
  svl_json_end_array (writer->json);
}

static void
write_references (Writer *writer, const GArray *indices)
{
  const SvlReference *all = svl_references_get_all (writer->references, NULL);

  svl_json_begin_array (writer->json, "references");
  for (guint i = 0; i < indices->len; i++) {
    const SvlReference *reference = &all[g_array_index (indices, guint32, i)];

    svl_json_begin_object (writer->json, NULL);
    svl_json_text (writer->json, "path", svl_path_printer_print (writer->printer, reference->node));
    svl_json_text (writer->json, "value",
                   svl_reference_get_text (reference,
                                           svl_references_get_document (writer->references),
                                           reference->node, writer->scratch));
    svl_json_string (
      writer->json, "target",
      reference->target != SVL_NO_INDEX ? writer->entity_paths->pdata[reference->target] : NULL);
    svl_json_end_object (writer->json);
  }
  svl_json_end_array (writer->json);
}

static void
write_judgement (Writer *writer, const SvlField *field)
{
  svl_json_string (writer->json, "reason", svl_reason_describe (field->reason));
  svl_json_double (writer->json, "confidence", svl_field_get_percent (field) / 100.0);
}

static void
write_fields (Writer *writer)
{
  const SvlIdSpace *spaces = svl_references_get_spaces (writer->references, NULL);
  guint32 count;
  const SvlField *fields = svl_references_get_fields (writer->references, &count);

  svl_json_begin_array (writer->json, "fields");
  for (guint32 i = 0; i < count; i++) {
    const SvlField *field = &fields[i];

    svl_json_begin_object (writer->json, NULL);
    svl_json_string (writer->json, "pattern", field->pattern);
    svl_json_string (writer->json, "role", svl_field_role_get_name (field->role));
    svl_json_string (writer->json, "space",
                     field->space != SVL_NO_INDEX ? spaces[field->space].name : NULL);
    svl_json_uint (writer->json, "count", field->count);
    svl_json_uint (writer->json, "dangling", field->n_dangling);
    write_judgement (writer, field);
    svl_json_end_object (writer->json);
  }
  svl_json_end_array (writer->json);
}

static void
write_suggestions (Writer *writer)
{
  guint32 count;
  const SvlSuggestion *suggestions = svl_references_get_suggestions (writer->references, &count);

  svl_json_begin_array (writer->json, "suggestions");
  for (guint32 i = 0; i < count; i++) {
    svl_json_begin_object (writer->json, NULL);
    svl_json_string (writer->json, "pattern", suggestions[i].field.pattern);
    svl_json_string (writer->json, "target", suggestions[i].target.pattern);
    svl_json_uint (writer->json, "count", suggestions[i].field.count);
    write_judgement (writer, &suggestions[i].field);
    svl_json_end_object (writer->json);
  }
  svl_json_end_array (writer->json);
}

static void
write_json (SvlJsonWriter *json, const SvlReferences *references, const GArray *indices)
{
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_autoptr (SvlPathPrinter) printer =
    svl_path_printer_new (svl_references_get_document (references));
  g_autoptr (GPtrArray) entity_paths = g_ptr_array_new_with_free_func (g_free);
  Writer writer = { json, references, printer, entity_paths, scratch };

  svl_json_string (json, "rules", svl_rules_get_name (svl_references_get_rules (references)));
  write_entities (&writer);
  write_references (&writer, indices);
  write_fields (&writer);
  write_suggestions (&writer);
}

static char *
dup_dot (const SvlReferences *references, const GArray *indices, gboolean in_full)
{
  if (in_full || indices->len <= MAX_DRAWN_REFERENCES)
    return svl_references_dup_entity_dot (references, indices);

  cli_warn (_ ("There are too many references to draw each, so this graph shows the kinds of "
               "entities; --all draws them anyway."));
  return svl_references_dup_kind_dot (references);
}

static CliStatus
run (Cli *cli)
{
  gboolean wants_dot = FALSE;
  gboolean in_full = FALSE;
  const GOptionEntry entries[] = {
    { "all", 0, 0, G_OPTION_ARG_NONE, &in_full, N_ ("List every field, and draw every reference") },
    { "dot", 0, 0, G_OPTION_ARG_NONE, &wants_dot, N_ ("Print a graph for Graphviz") },
    { NULL },
  };
  g_auto (CliSaveOptions) options = { 0 };
  g_autoptr (SvlSaveFile) file = NULL;
  g_autoptr (SvlReferences) references = NULL;
  g_autoptr (GArray) nodes = NULL;
  g_autoptr (GArray) indices = NULL;
  g_autofree char *dot = NULL;
  const char *path;

  cli_add_save_options (cli, &options);
  if (!cli_parse (cli, entries) ||
      !(references = cli_analyse_save (cli, &options, cli_get_operand (cli, 0), &file)))
    return CLI_FAILED;

  path = cli_get_operand (cli, 1);
  if (!(nodes = cli_find_matches (file, path ? path : "/")))
    return CLI_FAILED;

  if (path || wants_dot || cli_wants_json (cli))
    indices = svl_references_list_touching (references, nodes);
  dot = wants_dot ? dup_dot (references, indices, in_full || path) : NULL;
  if (cli_wants_json (cli)) {
    write_json (cli_get_json (cli), references, indices);
    if (dot)
      svl_json_string (cli_get_json (cli), "dot", dot);
  } else if (dot) {
    cli_print_text (svl_text (dot));
  } else if (path) {
    cli_print_references (references, indices);
  } else {
    cli_print_references_summary (references, in_full);
  }
  return cli_status_for_save (file, path && indices->len == 0 ? CLI_FOUND : CLI_OK);
}

const CliCommand cli_refs = {
  "refs",
  "FILE [PATH]",
  N_ ("Show what refers to what in a save"),
  run,
  N_ ("An entity is a part of the save that has an id, and a reference is a value that\n"
      "holds such an id. With PATH it lists the references to and from that part."),
  "save.dat '//faction[2]'",
};
