/* Imports a generated Unity project, at two sizes. */

#include "support/bench.h"
#include "support/sample-project.h"

/* Of every 20 assets. */
enum {
  TEXTURES = 12,
  MATERIALS = 4,
  PREFABS = 3,
  SOUNDS = 1,
  GROUP = 20
};
enum {
  FIRST_MATERIAL = TEXTURES,
  FIRST_PREFAB = FIRST_MATERIAL + MATERIALS,
  FIRST_SOUND = FIRST_PREFAB + PREFABS
};

#define ASSETS_A_SCENE 100
#define GROUPS_A_SCENE 40
#define GUID "a%031x"
#define HEADER "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n"

/* Unity's files are mostly fields that have nothing to do with weight. */
static void
append_filler (GString *text, guint n_fields)
{
  for (guint i = 0; i < n_fields; i++)
    g_string_append_printf (
      text, i % 3 ? "  someSetting%u: 0\n" : "  m_Vector%u: {x: 0, y: 0.5, z: 1}\n", i);
}

static void
append_user (GString *text, guint asset)
{
  g_string_append_printf (
    text,
    "--- !u!114 &%u\nMonoBehaviour:\n  m_Name: Thing\n  asset: {fileID: 2800000, guid: " GUID
    ", type: 3}\n",
    asset, asset);
  append_filler (text, 20);
}

static void
write_asset (guint asset, const char *extension, GBytes *content, const char *importer)
{
  g_autofree char *name = g_strdup_printf ("Assets/%u/%u.%s", asset / 200, asset, extension);
  g_autofree char *meta = g_strconcat (name, ".meta", NULL);

  test_project_write_bytes (name, content);
  test_project_write (meta, "fileFormatVersion: 2\nguid: " GUID "\n%s", asset, importer);
}

/* It uses the @count assets from @first on. */
static GBytes *
make_objects (guint first, guint count)
{
  GString *text = g_string_new (HEADER);

  for (guint i = 0; i < count; i++)
    append_user (text, first + i);
  return g_string_free_to_bytes (text);
}

/* Every texture is compressed and has an alpha channel, so every one is decoded to its end. */
static void
write_group (guint first, const char *texture_importer)
{
  for (guint i = 0; i < TEXTURES; i++)
    write_asset (first + i, "png",
                 test_make_image ("png", 64, 64, i % 2 ? TEST_IMAGE_OPAQUE : TEST_IMAGE_TRANSPARENT,
                                  first + i),
                 texture_importer);
  for (guint i = 0; i < MATERIALS; i++)
    write_asset (first + FIRST_MATERIAL + i, "mat", make_objects (first + 3 * i, 3),
                 "NativeFormatImporter:\n");
  for (guint i = 0; i < PREFABS; i++)
    write_asset (first + FIRST_PREFAB + i, "prefab", make_objects (first + FIRST_MATERIAL + i, 2),
                 "PrefabImporter:\n");
  write_asset (first + FIRST_SOUND, "wav", test_make_wav (1, 22050, 2000), "AudioImporter:\n");
}

/* A scene has some groups to itself, so that every asset is used, and takes more at random. */
static void
write_scene (guint scene, guint n_scenes, GRand *random)
{
  g_autofree char *name = g_strdup_printf ("Assets/Level%u.unity", scene);
  guint n_own = ASSETS_A_SCENE / GROUP;
  GString *text = g_string_new (HEADER);

  for (guint i = 0; i < GROUPS_A_SCENE; i++) {
    guint group = i < n_own ? scene * n_own + i : g_rand_int (random) % (n_scenes * n_own);

    for (guint asset = FIRST_PREFAB; asset < GROUP; asset++)
      append_user (text, group * GROUP + asset);
  }
  g_string_append_printf (text, "  nextLevel: Level%u\n", (scene + 1) % n_scenes);
  test_project_write_bytes (name, g_string_free_to_bytes (text));
}

static void
bench_import (gconstpointer data)
{
  guint n_scenes = GPOINTER_TO_UINT (data);
  g_autoptr (GString) importer = g_string_new ("TextureImporter:\n");
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autofree char *what =
    g_strdup_printf ("import, %u assets and %u scenes", n_scenes * ASSETS_A_SCENE, n_scenes);
  BenchCost cost;

  append_filler (importer, 110);
  test_project_write ("ProjectSettings/ProjectVersion.txt", "m_EditorVersion: 2022.3.1f1\n");
  for (guint first = 0; first < n_scenes * ASSETS_A_SCENE; first += GROUP)
    write_group (first, importer->str);
  for (guint scene = 0; scene < n_scenes; scene++)
    write_scene (scene, n_scenes, random);

  cost = bench_run (NULL, "import", test_path ("project"), "-o", test_path ("world.xml"), NULL);
  bench_report (what, "%.0f ms, %.0f MB", cost.cpu_ms, (double) cost.peak_bytes / 1e6);
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_data_func ("/projects/small", GUINT_TO_POINTER (20), bench_import);
  g_test_add_data_func ("/projects/large", GUINT_TO_POINTER (200), bench_import);
  return g_test_run ();
}
