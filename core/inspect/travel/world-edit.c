#include "inspect/travel/world-edit.h"

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "base/units.h"
#include "inspect/projects/words.h"
#include "inspect/travel/reach.h"
#include "inspect/travel/world-writer.h"

#define MEGABYTE ((guint64) 1000000)
#define NEW_SCENE_BYTES (100 * MEGABYTE)
#define NEW_BUDGET_BYTES (1000 * MEGABYTE)

static gboolean
check_name (const char *name, gconstpointer holder, gconstpointer self, GError **error)
{
  if (!*name)
    return svl_fail (error, SVL_ERROR_REFUSED, _ ("A name cannot be empty"));
  if (strpbrk (name, "\t\r\n"))
    return svl_fail (error, SVL_ERROR_REFUSED, _ ("A name cannot hold a tab or a line break"));
  if (holder && holder != self)
    return svl_fail (error, SVL_ERROR_REFUSED, _ ("The name “%s” is taken"), name);
  return TRUE;
}

static gboolean
set_weight (SvlScene *scene, const SvlPlatform *platform, const char *text, GError **error)
{
  guint64 bytes;

  if (platform && !*text)
    svl_weight_unset (&scene->weight, platform);
  else if (svl_parse_typed_size (text, &bytes, error))
    svl_weight_set (&scene->weight, platform, bytes, SVL_WEIGHT_TYPED);
  else
    return FALSE;
  return TRUE;
}

static gboolean
set_time (double *ms, double unset, double bare_unit, const char *text, GError **error)
{
  g_autofree char *with_point = g_strdelimit (g_strdup (text), ",", '.');

  *ms = unset;
  return !*text || svl_parse_duration (with_point, bare_unit, ms, error);
}

static gboolean
set_size (guint64 *bytes, const char *text, GError **error)
{
  g_autofree char *size = g_strndup (text, strlen (text) - (g_str_has_suffix (text, "/s") ? 2 : 0));

  *bytes = 0;
  return !*text || svl_parse_typed_size (size, bytes, error);
}

static void
join (SvlScene *a, SvlScene *b)
{
  svl_scene_add_neighbour (a, b);
  svl_scene_add_neighbour (b, a);
}

static gboolean
add_scene (SvlWorld *world, SvlScene *beside, const char *id, GError **error)
{
  SvlScene *scene;

  if (!check_name (id, svl_world_find_scene (world, id), NULL, error))
    return FALSE;

  scene = svl_world_add_scene (world, id, NEW_SCENE_BYTES);
  if (beside && !beside->pinned)
    join (beside, scene);
  return TRUE;
}

static gboolean
edit_door (SvlWorld *world, SvlWorldEditKind kind, SvlScene *scene, const char *id, GError **error)
{
  SvlScene *other = svl_world_require_scene (world, id, error);

  if (!other)
    return FALSE;
  if (other == scene && kind != SVL_WORLD_REMOVE_DOOR)
    return svl_fail (error, SVL_ERROR_REFUSED, _ ("A door must lead to another scene"));

  if (kind == SVL_WORLD_REMOVE_DOOR)
    svl_scene_remove_door (scene, other);
  else if (kind == SVL_WORLD_ADD_DOOR)
    svl_scene_add_neighbour (scene, other);
  else
    join (scene, other);
  return TRUE;
}

/* An importer's ids are paths. */
static gboolean
is_imported (const SvlScene *scene)
{
  return svl_has_extension (scene->id, "unity tscn scn escn tres gd cs tmx tmj json");
}

static gboolean
edit_scene (SvlWorld *world,
            SvlWorldEditKind kind,
            SvlScene *scene,
            const SvlPlatform *platform,
            const char *text,
            GError **error)
{
  switch (kind) {
  case SVL_WORLD_REMOVE_SCENE:
    if (is_imported (scene))
      svl_world_exclude (world, scene->id);
    else
      svl_world_remove_scene (world, scene);
    return TRUE;
  case SVL_WORLD_RENAME_SCENE:
    if (!check_name (text, svl_world_find_scene (world, text), scene, error))
      return FALSE;
    if (!g_str_equal (text, scene->id))
      svl_world_rename_scene (world, scene, text);
    return TRUE;
  case SVL_WORLD_SET_WEIGHT:
    return set_weight (scene, NULL, text, error);
  case SVL_WORLD_SET_PLATFORM_WEIGHT:
    return set_weight (scene, platform, text, error);
  case SVL_WORLD_SET_LOAD_TIME:
    return set_time (&scene->load_ms, -1, 1000, text, error);
  case SVL_WORLD_SET_LONGEST_STEP:
    return set_time (&scene->longest_step_ms, 0, 1, text, error);
  case SVL_WORLD_PIN:
  case SVL_WORLD_UNPIN:
    svl_scene_set_pinned (scene, kind == SVL_WORLD_PIN);
    return TRUE;
  default:
    return edit_door (world, kind, scene, text, error);
  }
}

static gboolean
edit_platform (SvlWorld *world,
               SvlWorldEditKind kind,
               SvlPlatform *platform,
               const char *text,
               GError **error)
{
  switch (kind) {
  case SVL_WORLD_REMOVE_PLATFORM:
    svl_world_remove_platform (world, platform);
    return TRUE;
  case SVL_WORLD_RENAME_PLATFORM:
    if (!check_name (text, svl_world_find_platform (world, text), platform, error))
      return FALSE;
    g_free (platform->name);
    platform->name = g_strdup (text);
    return TRUE;
  case SVL_WORLD_SET_BUDGET:
    return set_size (&platform->budget, text, error);
  default:
    return set_size (&platform->read_speed, text, error);
  }
}

static gboolean
apply (SvlWorld *world, const SvlWorldEdit *edit, const char *text, GError **error)
{
  SvlScene *scene = edit->scene ? svl_world_get_scene (world, edit->scene->index) : NULL;
  SvlPlatform *platform = edit->platform ? svl_world_find_platform (world, edit->platform->name)
                                         : NULL;

  if (edit->kind == SVL_WORLD_EXCLUDE)
    return svl_world_exclude (world, text) > 0 ||
           svl_fail (error, SVL_ERROR_NOT_FOUND, _ ("No scene matches “%s”"), text);
  if (edit->kind == SVL_WORLD_INCLUDE)
    return svl_world_include (world, text) ||
           svl_fail (error, SVL_ERROR_NOT_FOUND, _ ("The world does not exclude “%s”"), text);
  if (edit->kind == SVL_WORLD_ADD_SCENE)
    return add_scene (world, scene, text, error);
  if (edit->kind == SVL_WORLD_ADD_PLATFORM)
    return check_name (text, svl_world_find_platform (world, text), NULL, error) &&
           svl_world_add_platform (world, text);

  g_return_val_if_fail (edit->kind < SVL_WORLD_ADD_PLATFORM ? scene != NULL : platform != NULL,
                        FALSE);
  if (edit->kind < SVL_WORLD_ADD_PLATFORM)
    return edit_scene (world, edit->kind, scene, platform, text, error);
  return edit_platform (world, edit->kind, platform, text, error);
}

SvlWorld *
svl_world_edit (const SvlWorld *world, const SvlWorldEdit *edit, GError **error)
{
  g_autoptr (SvlWorld) copy = svl_world_copy (world);
  g_autofree char *text = g_strdup (edit->text ? edit->text : "");

  /* An id from a file may have space around it, and must still be found. */
  if (!svl_world_find_scene (world, text))
    g_strstrip (text);
  return apply (copy, edit, text, error) ? g_steal_pointer (&copy) : NULL;
}

static char *
format_size_if (gboolean is_set, guint64 bytes)
{
  return is_set ? svl_world_format_size (bytes) : g_strdup ("");
}

static char *
format_time_if (gboolean is_set, double ms)
{
  return is_set ? svl_world_format_time (ms) : g_strdup ("");
}

char *
svl_world_edit_dup_present_text (const SvlWorldEdit *edit)
{
  const SvlScene *scene = edit->scene;
  const SvlPlatform *platform = edit->platform;
  gboolean needs_platform = edit->kind >= SVL_WORLD_ADD_PLATFORM ||
                            edit->kind == SVL_WORLD_SET_PLATFORM_WEIGHT;
  SvlPlatformWeight weight;

  if ((needs_platform && !platform) || (edit->kind < SVL_WORLD_ADD_PLATFORM && !scene))
    return NULL;

  switch (edit->kind) {
  case SVL_WORLD_RENAME_SCENE:
    return g_strdup (scene->id);
  case SVL_WORLD_SET_WEIGHT:
    return svl_world_format_size (scene->weight.bytes);
  case SVL_WORLD_SET_PLATFORM_WEIGHT:
    weight = svl_weight_get (&scene->weight, platform);
    return format_size_if (weight.platform != NULL, weight.bytes);
  case SVL_WORLD_SET_LOAD_TIME:
    return format_time_if (scene->load_ms >= 0, scene->load_ms);
  case SVL_WORLD_SET_LONGEST_STEP:
    return format_time_if (scene->longest_step_ms > 0, scene->longest_step_ms);
  case SVL_WORLD_RENAME_PLATFORM:
    return g_strdup (platform->name);
  case SVL_WORLD_SET_BUDGET:
    return format_size_if (platform->budget > 0, platform->budget);
  case SVL_WORLD_SET_READ_SPEED:
    return format_size_if (platform->read_speed > 0, platform->read_speed);
  default:
    return g_strdup ("");
  }
}

char *
svl_world_dup_free_id (const SvlWorld *world)
{
  for (guint number = world->scenes->len + 1;; number++) {
    g_autofree char *id = g_strdup_printf (_ ("Scene %u"), number);

    if (!svl_world_find_scene (world, id))
      return g_steal_pointer (&id);
  }
}

char *
svl_world_dup_free_platform_name (const SvlWorld *world)
{
  for (guint number = world->platforms->len + 1;; number++) {
    g_autofree char *name = g_strdup_printf (_ ("Platform %u"), number);

    if (!svl_world_find_platform (world, name))
      return g_steal_pointer (&name);
  }
}

SvlWorld *
svl_world_new_starter (void)
{
  SvlWorld *world = svl_world_new ();
  g_autofree char *name = svl_world_dup_free_platform_name (world);

  svl_world_add_platform (world, name)->budget = NEW_BUDGET_BYTES;
  for (guint i = 0; i < 2; i++) {
    g_autofree char *id = svl_world_dup_free_id (world);

    add_scene (world, i > 0 ? svl_world_get_scene (world, 0) : NULL, id, NULL);
  }
  return world;
}

gboolean
svl_parse_typed_size (const char *text, guint64 *bytes, GError **error)
{
  g_autofree char *spaced = g_utf8_normalize (text, -1, G_NORMALIZE_NFKC);
  const char *comma = strchr (text, ',');

  if (comma && strspn (comma + 1, "0123456789") == 3)
    return svl_fail (error, SVL_ERROR_MALFORMED,
                     _ ("“%s” could have decimals or thousands; write it without the comma"), text);
  return svl_parse_size (spaced ? g_strdelimit (spaced, ",", '.') : text, MEGABYTE, bytes, error);
}
