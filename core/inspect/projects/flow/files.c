/* Code that finds its scenes by listing a folder, or by reading a JSON file. */

#include "inspect/projects/flow/flow-private.h"
#include "inspect/projects/json.h"

#define MAX_JSON_BYTES (1024 * 1024)
#define MAX_JSON_NESTING 12

static gboolean
is_path (const SvlFlow *flow, const SvlTerm *term)
{
  return term->kind == SVL_TERM_TEXT && *flow->engine->path_prefix &&
         g_str_has_prefix (term->text, flow->engine->path_prefix) &&
         !strpbrk (term->text, SVL_ANY_PART SVL_COUNTED_PART);
}

/* A folder or a file that is open stands for its path. */
static const SvlTerm *
open_path (const SvlFlowCall *call)
{
  const SvlTerm *path = svl_value_find (svl_call_get (call, 0), SVL_TERM_TEXT);
  const SvlExpr *opener = call->receiver_expr;

  if (!path || !is_path (call->frame->play->flow, path))
    return SVL_ANY;
  if (opener && opener->kind == SVL_EXPR_NAME && !g_ascii_isupper (*opener->name))
    svl_assign (call->frame, opener, call->arguments[0], FALSE);
  return call->arguments[0];
}

static const SvlTerm *
make_list (SvlFlow *flow, SvlFlowField *fields)
{
  return fields ? svl_value_add (&flow->program->arena, NULL, svl_term_of_table (fields)) : NULL;
}

/* The names of the scenes and resources that are right in the folder. */
static const SvlTerm *
list_folder (SvlFlow *flow, const SvlTerm *path)
{
  const GPtrArray *files = svl_import_get_files (flow->import);
  const char *folder = path->text + strlen (flow->engine->path_prefix);
  gsize length = strlen (folder) - (g_str_has_suffix (folder, "/") ? 1 : 0);
  SvlFlowField *fields = NULL;
  SvlFlowField **end = &fields;
  int index = 0;

  for (guint i = 0; i < files->len; i++) {
    const SvlProjectFile *file = files->pdata[i];
    SvlTerm name = { SVL_TERM_TEXT, SVL_TERM_UNSURE | SVL_TERM_COMPUTED, .line = path->line,
                     .origin = path->origin };

    if (strncmp (file->id, folder, length) != 0 || file->id[length] != '/' ||
        strchr (file->id + length + 1, '/') ||
        !(svl_flow_is_scene (flow, file) || svl_has_extension (file->path, "tres res")))
      continue;

    name.text = svl_flow_name (flow, file->id + length + 1);
    end = svl_fields_append (&flow->program->arena, end, NULL, index++,
                             svl_value_add (&flow->program->arena, NULL, name));
  }
  return make_list (flow, fields);
}

/* The assets below a folder within any of Unity's Resources. */
static const SvlTerm *
list_resources (SvlFlow *flow, const SvlTerm *path)
{
  const GPtrArray *files = svl_import_get_files (flow->import);
  g_autofree char *folder = g_build_path ("/", "/Resources", path->text, "/", NULL);
  SvlFlowField *fields = NULL;
  SvlFlowField **end = &fields;
  int index = 0;

  for (guint i = 0; i < files->len; i++) {
    SvlTerm asset = { SVL_TERM_FILE, SVL_TERM_UNSURE, .file = files->pdata[i] };

    if (strstr (asset.file->id, folder) && svl_has_extension (asset.file->path, "asset"))
      end = svl_fields_append (&flow->program->arena, end, NULL, index++,
                               svl_value_add (&flow->program->arena, NULL, asset));
  }
  return make_list (flow, fields);
}

typedef struct {
  SvlFlow *flow;
  const SvlDocument *document;
  GString *scratch;
  const char *text;
  SvlTerm model; /* Its file, and the line… */
  gsize counted; /* …at this offset. */
} JsonReading;

static const SvlTerm *
convert_json (JsonReading *reading, SvlNode node, guint nesting)
{
  const SvlDocument *document = reading->document;
  SvlProgram *program = reading->flow->program;
  SvlNodeKind kind = svl_node_get_kind (document, node);
  SvlFlowField *fields = NULL;
  SvlFlowField **end = &fields;
  int index = 0;

  if (kind == SVL_NODE_STRING) {
    for (; reading->counted < svl_node_get_offset (document, node); reading->counted++)
      reading->model.line += reading->text[reading->counted] == '\n';
    reading->model.text =
      svl_names_add (program->names, svl_node_get_value (document, node, reading->scratch));
    return svl_value_add (&program->arena, NULL, reading->model);
  }
  if (svl_node_has_value (document, node) || nesting == MAX_JSON_NESTING)
    return SVL_ANY;

  SVL_FOREACH_CHILD (child, document, node)
    end = svl_fields_append (
      &program->arena, end,
      kind == SVL_NODE_OBJECT ? svl_names_add (program->names, svl_node_get_name (document, child))
                              : NULL,
      kind == SVL_NODE_OBJECT ? -1 : index++, convert_json (reading, child, nesting + 1));
  return make_list (reading->flow, fields);
}

static const SvlTerm *
read_json (SvlFlow *flow, const SvlTerm *path)
{
  SvlProjectFile *file = flow->engine->find_file (flow->data, NULL, path->text);
  g_autofree char *text = file && svl_has_extension (file->path, "json") &&
                              file->disk_bytes <= MAX_JSON_BYTES
                            ? svl_import_read_text (flow->import, file)
                            : NULL;
  g_autoptr (SvlDocument) document = text ? svl_parse_whole_json (svl_text (text)) : NULL;
  g_autoptr (GString) scratch = g_string_new (NULL);
  JsonReading reading = { flow, document, scratch, text,
                          .model = { SVL_TERM_TEXT, SVL_TERM_UNSURE | SVL_TERM_COMPUTED, .line = 1,
                                     .origin = file } };

  return document ? convert_json (&reading, 0, 0) : NULL;
}

/* Each path is only read once. */
static const SvlTerm *
read_each (const SvlFlowCall *call,
           const SvlTerm *paths,
           const SvlTerm *(*read) (SvlFlow *flow, const SvlTerm *path))
{
  SvlPlay *play = call->frame->play;
  const SvlTerm *value = NULL;

  for (const SvlTerm *path = paths; path; path = path->next) {
    const SvlTerm *content = NULL;

    if (read == list_resources ? path->kind != SVL_TERM_TEXT : !is_path (play->flow, path))
      continue;
    if (!g_hash_table_lookup_extended (play->flow->readings, path->text, NULL,
                                       (gpointer *) &content)) {
      content = read (play->flow, path);
      g_hash_table_insert (play->flow->readings, (char *) path->text, (gpointer) content);
    }
    value = svl_value_join (&play->arena, value, content);
  }
  return value ? value : SVL_ANY;
}

static const SvlTerm *
get_subject (const SvlFlowCall *call)
{
  return svl_value_find (svl_call_get (call, 0), SVL_TERM_TEXT) ? call->arguments[0]
                                                                : call->receiver;
}

static const SvlTerm *
get_files (const SvlFlowCall *call)
{
  return read_each (call, get_subject (call), list_folder);
}

static const SvlTerm *
get_next_file (const SvlFlowCall *call)
{
  return svl_value_index (call->frame->play, get_files (call), SVL_ANY);
}

static const SvlTerm *
load_all (const SvlFlowCall *call)
{
  return read_each (call, svl_call_get (call, 0), list_resources);
}

/* The text of a JSON file stands for what it parses to. */
static const SvlTerm *
get_text (const SvlFlowCall *call)
{
  return read_each (call, get_subject (call), read_json);
}

static const SvlTerm *
parse_json (const SvlFlowCall *call)
{
  const SvlTerm *parsed = svl_value_find (svl_call_get (call, 0), SVL_TERM_TABLE);

  return parsed ? parsed : SVL_ANY;
}

static const SvlTerm *
get_setting (const SvlFlowCall *call)
{
  SvlPlay *play = call->frame->play;
  const SvlTerm *key = svl_value_find (svl_call_get (call, 0), SVL_TERM_TEXT);
  SvlTerm start;

  if (!key || !g_str_has_suffix (key->text, "run/main_scene"))
    return SVL_ANY;

  start = svl_term_derive (key, SVL_TERM_FILE);
  start.file = ((SvlFlowPlace *) play->flow->places->pdata[0])->file;
  return svl_play_value (play, start);
}

const SvlBuiltin svl_file_builtins[] = {
  { " open ", open_path },
  { " getfiles getfilesat listdirectory ", get_files },
  { " getnext ", get_next_file, TRUE },
  { " loadall ", load_all, TRUE },
  { " getastext getfileasstring ", get_text },
  { " parsestring parsejson ", parse_json },
  { " getsetting ", get_setting, TRUE },
  { NULL },
};
