/* How Godot finds files and runs a game's code. */

#include "inspect/projects/godot/godot-private.h"

SvlProjectFile *
svl_godot_find (SvlGodot *self, const SvlProjectFile *from, const char *path)
{
  if (g_str_has_prefix (path, "uid://"))
    return g_hash_table_lookup (self->by_uid, path);
  if (g_str_has_prefix (path, "res://"))
    return svl_import_find (self->import, NULL,
                            path + strlen ("res:") + strspn (path + strlen ("res:"), "/"));
  return svl_import_find (self->import, from, path);
}

SvlProjectFile *
svl_godot_need (SvlGodot *self, SvlProjectFile *file, const char *uid, const char *path)
{
  SvlProjectFile *to = uid ? svl_godot_find (self, file, uid) : NULL;

  to = to ? to : svl_godot_find (self, file, path);
  if (!to) {
    svl_import_note (
      self->import,
      g_str_has_prefix (path, "uid://") ? SVL_PROBLEM_UNKNOWN_ID : SVL_PROBLEM_MISSING,
      g_str_has_prefix (path, "res://") ? path + strlen ("res://") : path, file, NULL);
    return NULL;
  }

  svl_import_need (self->import, file, to);
  if (to != file)
    g_hash_table_add (self->parts, to);
  return to;
}

void
svl_godot_link_classes (SvlGodot *self, guint first)
{
  SvlProgram *program = svl_flow_get_program (self->flow);

  svl_program_link (program, first);
  for (guint i = first; i < program->classes->len; i++) {
    SvlClass *class = program->classes->pdata[i];
    const SvlScript *base =
      class->base_path
        ? svl_flow_find_script (self->flow, svl_godot_find (self, class->file, class->base_path))
        : NULL;

    if (base)
      svl_class_set_base (class, base->main);
  }
}

void
svl_godot_follow_script (SvlGodot *self, SvlProjectFile *file, const SvlScript *script)
{
  GHashTableIter iter;
  gpointer name;

  for (guint i = 0; i < script->preloads->len; i++)
    svl_godot_need (self, file, NULL, script->preloads->pdata[i]);
  for (guint i = 0; i < script->loads->len; i++)
    g_hash_table_add (self->parts, svl_godot_find (self, file, script->loads->pdata[i]));

  /* A script that names a class loads that class's script. */
  g_hash_table_iter_init (&iter, script->mentions);
  while (g_hash_table_iter_next (&iter, &name, NULL)) {
    const SvlClass *class = svl_program_find_class (svl_flow_get_program (self->flow), NULL, name);

    if (class && !class->outer && class->file != file)
      svl_import_need (self->import, file, class->file);
  }
}

static SvlProjectFile *
find_file (gpointer self, const SvlProjectFile *from, const char *path)
{
  return svl_godot_find (self, from, path);
}

/* A node's id is the sum of the hashes of the names in its path. */
static guint64
join_ids (guint64 instance, guint64 inner)
{
  return instance + inner;
}

static SvlCallbackKind
get_callback_kind (const SvlCodeMember *method)
{
  if (*method->name != '_')
    return SVL_CALLBACK_NONE;
  if (svl_name_is_among (method->name, " init entertree ready "))
    return SVL_CALLBACK_STARTUP;
  return svl_name_is_among (
           method->name,
           " process physicsprocess input unhandledinput unhandledkeyinput shortcutinput"
           " guiinput inputevent notification pressed toggled integrateforces dropdata ")
           ? SVL_CALLBACK_ANY_TIME
           : SVL_CALLBACK_NONE;
}

/* A connection, or a key on an animation's method track. */
static gboolean
read_wire (SvlFlow *flow, SvlFlowField *fields, SvlWire *wire)
{
  const SvlTerm *method = svl_value_find (svl_fields_get (fields, "method"), SVL_TERM_TEXT);
  const SvlTerm *signal = method ? svl_fields_get (fields, "signal") : NULL;
  const SvlTerm *arguments = method ? svl_fields_get (fields, signal ? "binds" : "args") : NULL;

  if (!signal && !arguments)
    return FALSE;

  wire->method = method->text;
  wire->signal = signal ? signal->text : NULL;
  wire->target = svl_fields_get (fields, "to");
  wire->arguments = arguments && arguments->kind == SVL_TERM_TABLE ? arguments->fields : NULL;
  return TRUE;
}

const SvlFlowEngine svl_godot_engine = {
  .scene_extensions = SVL_GODOT_SCENE_EXTENSIONS,
  .path_prefix = "res://",
  .join_ids = join_ids,
  .get_callback_kind = get_callback_kind,
  .read_wire = read_wire,
  .find_file = find_file,
};
