/* What an importer tells a flow, and the names of scenes. */

#include "inspect/projects/flow/flow-private.h"

static void
free_place (gpointer data)
{
  SvlFlowPlace *place = data;

  g_array_unref (place->doors);
  g_array_unref (place->unfollowed);
  g_ptr_array_unref (place->staying);
  g_ptr_array_unref (place->lasting);
  g_ptr_array_unref (place->unheard);
  g_hash_table_unref (place->left);
  g_free (place);
}

SvlFlow *
svl_flow_new (SvlImport *import, const SvlFlowEngine *engine, gpointer data)
{
  SvlFlow *flow = g_new (SvlFlow, 1);

  *flow = (SvlFlow){
    import,
    engine,
    data,
    .program = svl_program_new (),
    .scripts = g_hash_table_new (NULL, NULL),
    .contents = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) svl_file_objects_free),
    .first_of = g_hash_table_new (NULL, NULL),
    .blanks = g_hash_table_new (NULL, NULL),
    .scene_names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .matches = g_hash_table_new (NULL, NULL),
    .readings = g_hash_table_new (NULL, NULL),
    .titles = g_hash_table_new (NULL, NULL),
    .tags = g_hash_table_new (NULL, NULL),
    .has_run = g_hash_table_new (NULL, NULL),
    .woken = g_hash_table_new (NULL, NULL),
    .used = g_hash_table_new (NULL, NULL),
    .unloaded = g_hash_table_new (NULL, NULL),
    .idle = g_hash_table_new (NULL, NULL),
    .build = g_ptr_array_new (),
    .globals = g_hash_table_new (NULL, NULL),
    .global_files = g_ptr_array_new (),
    .wires = g_array_new (FALSE, FALSE, sizeof (SvlWire)),
    .callbacks = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref),
    .builtins = g_hash_table_new (NULL, NULL),
    .habits = g_hash_table_new (NULL, NULL),
    .places = g_ptr_array_new_with_free_func (free_place),
    .places_by_file = g_hash_table_new (NULL, NULL),
    .lasting_classes = g_hash_table_new (NULL, NULL),
    .parts = g_hash_table_new (NULL, NULL),
    .entered = g_hash_table_new (NULL, NULL),
    .overlays = g_hash_table_new (NULL, NULL),
    .seen = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL),
  };
  return flow;
}

void
svl_flow_free (SvlFlow *flow)
{
  GHashTable *tables[] = {
    flow->scripts,         flow->contents, flow->first_of,  flow->blanks,   flow->matches,
    flow->scene_names,     flow->globals,  flow->callbacks, flow->builtins, flow->habits,
    flow->places_by_file,  flow->parts,    flow->entered,   flow->overlays, flow->seen,
    flow->lasting_classes, flow->readings, flow->titles,    flow->tags,     flow->has_run,
    flow->woken,           flow->idle,     flow->unloaded,  flow->used,
  };

  for (guint i = 0; i < G_N_ELEMENTS (tables); i++)
    g_hash_table_unref (tables[i]);
  g_ptr_array_unref (flow->build);
  g_ptr_array_unref (flow->global_files);
  g_ptr_array_unref (flow->places);
  g_array_unref (flow->wires);
  svl_program_free (flow->program);
  g_free (flow);
}

SvlProgram *
svl_flow_get_program (SvlFlow *flow)
{
  return flow->program;
}

const char *
svl_flow_find_field_name (SvlFlow *flow, SvlText key)
{
  const char *name =
    svl_names_get (flow->program->names, svl_names_find (flow->program->names, key)).data;

  return g_hash_table_contains (flow->program->fields, name) ? name : NULL;
}

SvlScript *
svl_flow_read_script (SvlFlow *flow, SvlProjectFile *file, const char *text)
{
  SvlLanguage language = svl_has_extension (file->path, "cs") ? SVL_LANGUAGE_CSHARP
                                                              : SVL_LANGUAGE_GDSCRIPT;
  SvlScript *script = svl_program_read (flow->program, file, language, svl_text (text), 1);

  g_hash_table_insert (flow->scripts, file, script);
  return script;
}

SvlScript *
svl_flow_find_script (SvlFlow *flow, const SvlProjectFile *file)
{
  return g_hash_table_lookup (flow->scripts, file);
}

void
svl_flow_title_scene (SvlFlow *flow, SvlProjectFile *scene, const char *title)
{
  g_hash_table_insert (flow->titles, scene, (char *) svl_flow_name (flow, title));
}

void
svl_flow_number_scene (SvlFlow *flow, SvlProjectFile *scene)
{
  g_ptr_array_add (flow->build, scene);
}

void
svl_flow_add_global (SvlFlow *flow, const char *name, SvlProjectFile *file)
{
  const SvlScript *script = svl_flow_find_script (flow, file);

  if (script)
    svl_flow_add_object (flow, file, (SvlSceneObject){ .class = script->main });
  g_hash_table_insert (flow->globals, (char *) svl_flow_name (flow, name), file);
  g_ptr_array_add (flow->global_files, file);
}

void
svl_flow_add_wire (SvlFlow *flow, SvlWire wire)
{
  for (guint i = 0; i < flow->wires->len; i++)
    if (g_array_index (flow->wires, SvlWire, i).method == wire.method)
      return;
  g_array_append_val (flow->wires, wire);
}

gboolean
svl_flow_is_scene (const SvlFlow *flow, const SvlProjectFile *file)
{
  return svl_has_extension (file->path, flow->engine->scene_extensions);
}

static guint64
hash_site (SvlSite site, gconstpointer subject)
{
  return svl_hash_mix (svl_hash_mix (svl_hash_mix (0, (guintptr) site.file), site.line),
                       (guintptr) subject);
}

void
svl_flow_set_seen (SvlFlow *flow, SvlSite site, gconstpointer subject)
{
  guint64 hash = hash_site (site, subject);

  g_hash_table_add (flow->seen, g_memdup2 (&hash, sizeof hash));
}

gboolean
svl_flow_has_seen (SvlFlow *flow, SvlSite site, gconstpointer subject)
{
  guint64 hash = hash_site (site, subject);

  return g_hash_table_contains (flow->seen, &hash);
}

/* Without leading zeros, a number fits its scene however code pads it. */
static char *
fold_name (const char *name)
{
  GString *folded = g_string_new (NULL);

  for (; *name; name++)
    if (*name != '0' || !g_ascii_isdigit (name[1]) ||
        (folded->len > 0 && g_ascii_isdigit (folded->str[folded->len - 1])))
      g_string_append_c (folded, g_ascii_tolower (*name));
  return g_string_free (folded, FALSE);
}

void
svl_flow_name_scene (SvlFlow *flow, const char *name, SvlProjectFile *scene)
{
  if (!svl_flow_find_scene (flow, name))
    g_hash_table_insert (flow->scene_names, fold_name (name), scene);
}

SvlProjectFile *
svl_flow_find_scene (SvlFlow *flow, const char *name)
{
  g_autofree char *folded = fold_name (name);

  return g_hash_table_lookup (flow->scene_names, folded);
}

/* Each unknown part becomes a group that matches @part. A zero before one is padding. */
static GRegex *
compile_pattern (const char *pattern, const char *part)
{
  g_autofree char *folded = fold_name (pattern);
  g_auto (GStrv) pieces = g_strsplit_set (folded, SVL_ANY_PART SVL_COUNTED_PART, -1);
  g_autoptr (GString) expression = g_string_new ("^");

  for (GStrv piece = pieces; *piece; piece++) {
    g_autofree char *escaped = g_regex_escape_string (*piece, -1);

    g_string_append (expression, escaped);
    if (piece[1] && g_str_has_suffix (*piece, "0"))
      g_string_append_c (expression, '?');
    if (piece[1] && (**piece || piece == pieces))
      g_string_append (expression, part);
  }
  g_string_append_c (expression, '$');
  return g_regex_new (expression->str, G_REGEX_RAW, 0, NULL);
}

static const SvlTerm *
match_names (SvlFlow *flow, const char *pattern, const char *part, gboolean is_counted)
{
  g_autoptr (GRegex) regex = compile_pattern (pattern, part);
  const SvlTerm *found = NULL;
  GHashTableIter iter;
  gpointer name, scene;

  g_hash_table_iter_init (&iter, flow->scene_names);
  while (regex && g_hash_table_iter_next (&iter, &name, &scene)) {
    SvlTerm term = { SVL_TERM_FILE, SVL_TERM_WEAK | SVL_TERM_MATCHED, .file = scene };
    g_autoptr (GMatchInfo) match = NULL;

    if (!g_regex_match (regex, name, 0, &match))
      continue;

    /* World 2, level 1 comes after world 1, level 9. */
    for (int i = 1; is_counted && i < g_match_info_get_match_count (match); i++) {
      g_autofree char *digits = g_match_info_fetch (match, i);

      term.rank = term.rank * 1000 + (guint) g_ascii_strtoull (digits, NULL, 10) + 1;
    }
    found = svl_value_add (&flow->program->arena, found, term);
  }
  return found;
}

/* "res://" + name + ".tscn" fits every scene, and so tells nothing. */
static gboolean
is_telling (const SvlFlow *flow, const char *pattern)
{
  if (g_str_has_prefix (pattern, flow->engine->path_prefix))
    pattern += strlen (flow->engine->path_prefix);
  pattern += strspn (pattern, SVL_ANY_PART SVL_COUNTED_PART "/");
  return *pattern && *pattern != '.';
}

/* An unknown part is taken for a number if any scene has one there. */
const SvlTerm *
svl_flow_match_scenes (SvlFlow *flow, const char *pattern)
{
  const SvlTerm *found = NULL;

  if (g_hash_table_lookup_extended (flow->matches, pattern, NULL, (gpointer *) &found))
    return found;

  if (is_telling (flow, pattern) || strstr (pattern, SVL_COUNTED_PART))
    found = match_names (flow, pattern, "([0-9]+)", strstr (pattern, SVL_COUNTED_PART) != NULL);
  if (!found && is_telling (flow, pattern))
    found = match_names (flow, pattern, "([^/]+)", FALSE);
  if (!found && is_telling (flow, pattern))
    found = match_names (flow, pattern, "(.+)", FALSE);
  g_hash_table_insert (flow->matches, (char *) pattern, (gpointer) found);
  return found;
}
