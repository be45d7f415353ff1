#include "support/sample-project.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

GBytes *
test_make_image (const char *format, int width, int height, TestImageKind kind, guint32 colour)
{
  g_autoptr (GdkPixbuf) pixbuf =
    gdk_pixbuf_new (GDK_COLORSPACE_RGB, kind != TEST_IMAGE_RGB, 8, width, height);
  g_autoptr (GError) error = NULL;
  char *content;
  gsize length;

  gdk_pixbuf_fill (pixbuf, colour << 8 | 0xFF);
  if (kind == TEST_IMAGE_TRANSPARENT)
    gdk_pixbuf_get_pixels (pixbuf)[gdk_pixbuf_get_byte_length (pixbuf) - 1] = 0xFE;

  gdk_pixbuf_save_to_buffer (pixbuf, &content, &length, format, &error, NULL);
  g_assert_no_error (error);
  return g_bytes_new_take (content, length);
}

static void
append_field (GString *wav, const char *tag, guint32 value)
{
  guint32 little = GUINT32_TO_LE (value);

  g_string_append (wav, tag);
  g_string_append_len (wav, (const char *) &little, sizeof little);
}

GBytes *
test_make_wav (guint channels, guint rate, guint frames)
{
  GString *wav = g_string_new (NULL);
  guint length = 2 * channels * frames;

  append_field (wav, "RIFF", 36 + length);
  append_field (wav, "WAVEfmt ", 16);
  append_field (wav, "", channels << 16 | 1);
  append_field (wav, "", rate);
  append_field (wav, "", 2 * channels * rate);
  append_field (wav, "", 16 << 16 | 2 * channels);
  append_field (wav, "data", length);
  for (guint i = 0; i < length; i++)
    g_string_append_c (wav, '\0');
  return g_string_free_to_bytes (wav);
}

void
test_project_write_bytes (const char *name, GBytes *content)
{
  g_autofree char *path = g_build_filename ("project", name, NULL);

  test_write_text (path, svl_text_of_bytes (content));
  g_bytes_unref (content);
}

void
test_project_write (const char *name, const char *format, ...)
{
  GString *text = g_string_new (NULL);
  va_list arguments;

  va_start (arguments, format);
  g_string_vprintf (text, format, arguments);
  va_end (arguments);
  test_project_write_bytes (name, g_string_free_to_bytes (text));
}

void
test_project_write_png (const char *name, int width, int height, TestImageKind kind)
{
  test_project_write_bytes (name, test_make_image ("png", width, height, kind, g_str_hash (name)));
}

SvlProject *
test_project_import (void)
{
  g_autoptr (GError) error = NULL;
  SvlProject *project = svl_project_import (test_path ("project"), NULL, &error);

  g_assert_no_error (error);
  return project;
}

static const char *
join (const GPtrArray *items, char *(*describe) (gconstpointer item))
{
  g_autoptr (GString) list = g_string_new (NULL);

  for (guint i = 0; i < items->len; i++) {
    g_autofree char *text = describe (items->pdata[i]);

    g_string_append_printf (list, "%s%s", i > 0 ? "|" : "", text);
  }
  return g_intern_string (list->str);
}

static char *
describe_scene (gconstpointer item)
{
  const SvlProjectScene *scene = item;

  return g_strconcat (scene->file->id, scene->pinned ? "*" : "", NULL);
}

static char *
describe_file (gconstpointer item)
{
  return g_strdup (((const SvlProjectFile *) item)->id);
}

static char *
describe_door (gconstpointer item)
{
  const SvlProjectDoor *door = item;

  return g_strconcat (door->to->file->id, door->weak ? "?" : "", NULL);
}

static char *
describe_problem (gconstpointer item)
{
  const SvlProblem *problem = item;

  return g_strjoin (" ", svl_problem_kind_get_name (problem->kind), problem->subject, NULL);
}

static char *
describe_advice (gconstpointer item)
{
  const SvlAssetAdvice *advice = item;

  return g_strdup_printf ("%s %s %" G_GUINT64_FORMAT, svl_asset_advice_kind_get_name (advice->kind),
                          advice->file->id, advice->saves_bytes);
}

const char *
test_project_list_scenes (const SvlProject *project)
{
  return join (project->scenes, describe_scene);
}

const char *
test_project_list_assets (const SvlProject *project, const char *scene)
{
  return join (svl_project_find_scene (project, scene)->assets, describe_file);
}

const char *
test_project_list_doors (const SvlProject *project, const char *scene)
{
  GArray *doors = svl_project_find_scene (project, scene)->doors;
  g_autoptr (GPtrArray) items = g_ptr_array_new ();

  for (guint i = 0; i < doors->len; i++)
    g_ptr_array_add (items, &g_array_index (doors, SvlProjectDoor, i));
  return join (items, describe_door);
}

const char *
test_project_list_problems (const SvlProject *project)
{
  return join (project->problems, describe_problem);
}

const char *
test_project_list_advice (const SvlProject *project)
{
  return join (project->advice, describe_advice);
}
