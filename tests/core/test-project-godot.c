#include <gdk-pixbuf/gdk-pixbuf.h>

#include "support/sample-project.h"

#define HEAD "[gd_scene format=3]\n"
#define USE(type, path, id) "[ext_resource type=\"" type "\" path=\"" path "\" id=" id "]\n"
#define NODE "[node name=\"N\" type=\"Node\"]\n"

static void
write_project (int version, const char *more)
{
  test_project_write (
    "project.godot",
    "; It's a \"comment\nconfig_version=%d\n\n[application]\nrun/main_scene=\"res://main.tscn\"\n%s",
    version, more);
}

static void
test_tells_levels_from_parts (void)
{
  g_autoptr (SvlProject) project = NULL;

  write_project (4, "[autoload]\nHud=\"*res://hud.tscn\"\nState=\"*res://state.gd\"\n");
  test_project_write (
    "main.tscn", HEAD
    "[ext_resource path=\"parts/tree.tscn\" type=\"PackedScene\" id=1]\n"
    "[node name=\"T\" instance=ExtResource( 1 )]\ntargets = [ \"res://cave.tscn\",\n\"res://gone.tscn\" ]\n"
    "text = \"two\n[ext_resource path=\\\"res://not.png\\\"]\nlines\"\n");
  test_project_write ("parts/tree.tscn", HEAD USE ("Texture", "../Tree.PNG", "1")
                                           USE ("Texture", "res://lost.png", "2"));
  test_project_write_png ("tree.png", 4, 4, TEST_IMAGE_RGB);
  test_project_write ("cave.tscn", HEAD);
  test_project_write ("hud.tscn", HEAD);
  test_project_write ("lonely.tscn", HEAD);
  test_project_write ("bullet.tscn", HEAD);
  test_project_write ("state.gd", "var bullet = load(\"res://bullet.tscn\")\n");
  test_project_write ("addons/tool/dock.tscn", HEAD USE ("Texture", "res://also-lost.png", "1"));
  test_project_write ("old/.gdignore", "\n");
  test_project_write ("old/draft.tscn", HEAD);

  project = test_project_import ();
  g_assert_cmpstr (test_project_list_scenes (project), ==,
                   "main.tscn|hud.tscn*|cave.tscn|lonely.tscn");
  g_assert_cmpstr (test_project_list_assets (project, "main.tscn"), ==, "parts/tree.tscn|tree.png");
  g_assert_cmpstr (test_project_list_doors (project, "main.tscn"), ==, "cave.tscn");
  g_assert_cmpstr (test_project_list_problems (project), ==,
                   "missing-file lost.png|dead-door gone.tscn");
}

static void
test_uid_wins_over_path (void)
{
  g_autoptr (SvlProject) project = NULL;

  write_project (5, "");
  test_project_write ("main.tscn", HEAD
                      "[ext_resource uid=\"uid://pic\" path=\"res://old.png\" id=\"1_a\"]\n"
                      "[ext_resource uid=\"uid://stale\" path=\"res://data.res\" id=\"2_a\"]\n"
                      "[ext_resource uid=\"uid://code\" path=\"res://old.gd\" id=\"3_a\"]\n" NODE
                      "to = \"uid://cave\"\n");
  test_project_write ("cave.tscn", "[gd_scene format=3 uid=\"uid://cave\"]\n");
  test_project_write ("new.gd", "extends Node\n");
  test_project_write ("new.gd.uid", "uid://code\n");
  test_project_write_png ("old.png", 4, 4, TEST_IMAGE_RGB);
  test_project_write_png ("new.png", 4, 4, TEST_IMAGE_RGB);
  test_project_write ("new.png.import", "[remap]\nuid=\"uid://pic\"\n");
  test_project_write_bytes ("data.res", g_bytes_new_static ("RSRC\0\0\0\0", 8));

  project = test_project_import ();
  g_assert_cmpstr (test_project_list_assets (project, "main.tscn"), ==, "data.res|new.png");
  g_assert_cmpstr (test_project_list_doors (project, "main.tscn"), ==, "cave.tscn");
  g_assert_cmpstr (test_project_list_problems (project), ==, "unreadable data.res");
}

static void
test_held_scene_is_weight_and_may_be_a_door (void)
{
  g_autoptr (SvlProject) project = NULL;
  g_autofree char *advice = NULL;

  write_project (5, "");
  /* clang-format off */
  test_project_write ("main.tscn", HEAD
                      USE ("PackedScene", "res://cave.tscn", "\"1\"")
                      USE ("PackedScene", "res://bat.tscn", "\"2\"")
                      USE ("Texture2D", "res://shared.png", "\"3\"")
                      NODE "next_level = ExtResource(\"1\")\nenemy = ExtResource(\"2\")\n");
  test_project_write ("cave.tscn", HEAD
                      USE ("Texture2D", "res://shared.png", "\"1\"")
                      USE ("Texture2D", "res://cave.png", "\"2\"")
                      NODE "to = \"res://deep.tscn\"\n");
  /* clang-format on */
  test_project_write ("bat.tscn", HEAD);
  test_project_write ("deep.tscn", HEAD);
  test_project_write_png ("shared.png", 64, 64, TEST_IMAGE_OPAQUE);
  test_project_write_png ("cave.png", 10, 10, TEST_IMAGE_OPAQUE);

  project = test_project_import ();
  advice = g_strdup_printf ("heavy-door main.tscn %" G_GUINT64_FORMAT,
                            400 + svl_project_find_file (project, "cave.tscn")->disk_bytes);
  g_assert_cmpstr (test_project_list_assets (project, "main.tscn"), ==,
                   "bat.tscn|cave.png|cave.tscn|shared.png");
  g_assert_cmpstr (test_project_list_doors (project, "main.tscn"), ==, "cave.tscn?");
  g_assert_cmpstr (test_project_list_advice (project), ==, advice);
}

static void
test_scripts_preload_and_change_scene (void)
{
  g_autoptr (SvlProject) project = NULL;

  write_project (5, "");
  test_project_write (
    "main.tscn",
    HEAD USE (
      "Script", "res://code/main.gd",
      "\"1\"") "[sub_resource type=\"GDScript\" id=\"2\"]\nscript/source = \"extends Node\nvar b = preload(\\\"res://b.png\\\")\n\"\n" NODE
               "script = ExtResource(\"1\")\n");
  test_project_write (
    "code/main.gd",
    "var a = preload('../a.png')\n# preload(\"res://c.png\")\nfunc _unused():\n  load(\"res://c.png\")\n"
    "func _ready():\n  load(\"res://d.png\")\n  get_tree().change_scene_to_file(\"res://end.tscn\")\n  get_tree().change_scene_to_file(\"res://level%%d.tscn\" %% n)\n");
  test_project_write ("end.tscn", HEAD);
  test_project_write_png ("a.png", 4, 4, TEST_IMAGE_RGB);
  test_project_write_png ("b.png", 4, 4, TEST_IMAGE_RGB);
  test_project_write_png ("c.png", 4, 4, TEST_IMAGE_RGB);
  test_project_write_png ("d.png", 4, 4, TEST_IMAGE_RGB);

  project = test_project_import ();
  g_assert_cmpstr (test_project_list_assets (project, "main.tscn"), ==, "a.png|b.png|d.png");
  g_assert_cmpstr (test_project_list_doors (project, "main.tscn"), ==, "end.tscn");
  g_assert_cmpstr (test_project_list_problems (project), ==, "unfollowed-call code/main.gd:8");
}

static void
test_sizes_textures_by_their_settings (void)
{
  static const struct {
    int version;
    TestImageKind kind;
    const char *parameters;
    guint64 bytes;
  } cases[] = {
    { 4, TEST_IMAGE_RGB, "", 10 * 6 * 3 },
    { 5, TEST_IMAGE_RGB, "", 10 * 6 * 4 },
    { 4, TEST_IMAGE_OPAQUE, "compress/mode=1", 10 * 6 * 4 },
    { 4, TEST_IMAGE_OPAQUE, "flags/mipmaps=true", 4 * (60 + 15 + 2 + 1) },
    { 4, TEST_IMAGE_OPAQUE, "compress/mode=2", 3 * 2 * 8 },
    { 4, TEST_IMAGE_TRANSPARENT, "compress/mode=2", 3 * 2 * 16 },
    { 5, TEST_IMAGE_RGB, "compress/mode=2\nmipmaps/generate=true", 8 * (6 + 2 + 1 + 1) },
    { 5, TEST_IMAGE_RGB, "compress/mode=2\ncompress/high_quality=true", 3 * 2 * 16 },
    { 5, TEST_IMAGE_OPAQUE, "process/size_limit=5", 5 * 3 * 4 },
  };

  test_project_write ("main.tscn", HEAD USE ("Texture", "res://t.png", "1"));
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (SvlProject) project = NULL;

    write_project (cases[i].version, "");
    test_project_write_png ("t.png", 10, 6, cases[i].kind);
    test_project_write ("t.png.import", "[remap]\r\nimporter=\"texture\"\r\n[params]\r\n%s\r\n",
                        cases[i].parameters);
    project = test_project_import ();
    g_test_message ("Case %u", i);
    test_assert_weighs (project, "t.png", cases[i].bytes);
  }
}

static gboolean
can_read_svg (void)
{
  g_autoptr (GSList) formats = gdk_pixbuf_get_formats ();

  for (const GSList *each = formats; each; each = each->next) {
    g_autofree char *name = gdk_pixbuf_format_get_name (each->data);

    if (g_str_equal (name, "svg"))
      return TRUE;
  }
  return FALSE;
}

static void
test_sizes_svg_and_wav (void)
{
  g_autoptr (SvlProject) project = NULL;

  write_project (5, "");
  test_project_write ("main.tscn", HEAD USE ("Texture", "i.svg", "1") USE ("Audio", "a.wav", "2")
                                     USE ("Audio", "b.wav", "3"));
  test_project_write ("i.svg", "<svg xmlns='http://www.w3.org/2000/svg' width='20' height='10'/>");
  test_project_write ("i.svg.import", "[params]\nsvg/scale=1.5\n");
  test_project_write_bytes ("a.wav", test_make_wav (2, 8000, 1000));
  test_project_write_bytes ("b.wav", test_make_wav (2, 8000, 1000));
  test_project_write ("b.wav.import", "[params]\nforce/mono=true\ncompress/mode=1\n");

  project = test_project_import ();
  if (can_read_svg ())
    test_assert_weighs (project, "i.svg", 30 * 15 * 4);
  else
    g_test_skip ("gdk-pixbuf cannot read SVG here");
  test_assert_weighs (project, "a.wav", 4000);
  test_assert_weighs (project, "b.wav", 500);
}

static void
test_model_needs_its_textures (void)
{
  static const char fbx[] = "; FBX 7\n\tVertices: *9\n\tRelativeFilename: \"C:\\art\\bark.png\"\n";
  g_autoptr (SvlProject) project = NULL;

  write_project (5, "");
  test_project_write ("main.tscn", HEAD USE ("Mesh", "m/a.obj", "1") USE ("Mesh", "m/b.fbx", "2")
                                     USE ("Mesh", "m/c.gltf", "3"));
  test_project_write ("m/a.obj", "mtllib a.mtl\nv 0 0 0\n");
  test_project_write ("m/a.mtl", "newmtl a\n  map_Kd -s 2 2 2 leaf.png\nmap_Ks lost.png\n");
  test_project_write ("m/b.fbx", "%s", fbx);
  test_project_write (
    "m/c.gltf",
    "{\"accessors\": [{\"count\": 3}], \"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}}]}],"
    "\"images\": [{\"name\": \"moss\", \"uri\": \"data:,AAAA\"}]}");
  test_project_write (
    "m/c.gltf.import",
    "[params]\n_subresources={\n\"materials\": {\n\"M\": {\n\"use_external/enabled\": true,\n\"use_external/path\": \"res://m/m.tres\"\n}\n}\n}\n");
  test_project_write ("m/m.tres", "[gd_resource format=3]\n[resource]\n");
  test_project_write_png ("m/leaf.png", 4, 4, TEST_IMAGE_RGB);
  test_project_write_png ("m/textures/bark.png", 4, 4, TEST_IMAGE_RGB);
  test_project_write_png ("m/c_moss.png", 4, 4, TEST_IMAGE_RGB);

  project = test_project_import ();
  g_assert_cmpstr (test_project_list_assets (project, "main.tscn"), ==,
                   "m/a.obj|m/b.fbx|m/c.gltf|m/c_moss.png|m/leaf.png|m/m.tres|m/textures/bark.png");
  g_assert_cmpstr (test_project_list_problems (project), ==, "missing-file m/lost.png");
}

static void
test_class_and_theme_bring_what_they_load (void)
{
  g_autoptr (SvlProject) project = NULL;

  write_project (5, "[gui]\ntheme/custom=\"res://look.tres\"\n");
  test_project_write ("main.tscn", HEAD USE ("Script", "main.gd", "1"));
  test_project_write ("main.gd", "var pet: Beast\n");
  test_project_write ("beast.gd", "class_name Beast\nconst FUR = preload(\n  'fur.png'\n)\n");
  test_project_write ("look.tres",
                      "[gd_resource format=3]\n" USE ("Texture", "frame.png", "1") "[resource]\n");
  test_project_write_png ("fur.png", 4, 4, TEST_IMAGE_RGB);
  test_project_write_png ("frame.png", 4, 4, TEST_IMAGE_RGB);

  project = test_project_import ();
  g_assert_cmpstr (test_project_list_scenes (project), ==, "main.tscn|look.tres*");
  g_assert_cmpstr (test_project_list_assets (project, "main.tscn"), ==, "fur.png");
  g_assert_cmpstr (test_project_list_assets (project, "look.tres"), ==, "frame.png");
}

static void
test_binary_resource_needs_its_externals (void)
{
  static const char header[] = "RSRC\0\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0\6\0\0\0"
                               "\2\0\0\0L\0"
                               "\0\0\0\0\0\0\0\0"
                               "\2\0\0\0"
                               "\x23\0\0\0\0\0\0\0";
  static const char tables[] = "\0\0\0\0"
                               "\1\0\0\0"
                               "\2\0\0\0T\0"
                               "\x0c\0\0\0res://l.png\0"
                               "\0\0\0\0\0\0\0\0"
                               "\1\0\0\0"
                               "\2\0\0\0a\0"
                               "\x96\0\0\0\0\0\0\0"
                               "\2\0\0\0L\0"
                               "\0\0\0\0"
                               "RSRC";
  static const char reserved[44] = { 0 };
  GString *bake = g_string_new_len (header, sizeof header - 1);
  g_autoptr (SvlProject) project = NULL;

  g_string_append_len (bake, reserved, sizeof reserved);
  g_string_append_len (bake, tables, sizeof tables - 1);
  write_project (5, "");
  test_project_write ("main.tscn",
                      HEAD "[ext_resource uid=\"uid://bb\" path=\"moved.lmbake\" id=\"1\"]\n");
  test_project_write_bytes ("light.lmbake", g_string_free_to_bytes (bake));
  test_project_write_png ("l.png", 4, 4, TEST_IMAGE_RGB);

  project = test_project_import ();
  g_assert_cmpstr (test_project_list_assets (project, "main.tscn"), ==, "l.png|light.lmbake");
  g_assert_cmpstr (test_project_list_problems (project), ==, "");
}

/* Godot 4.6 wrote these. The compressed hall places a gate, changes where that leads, and binds
 * another path to its signal. */
static void
test_binary_scenes_have_doors (void)
{
  g_autoptr (SvlProject) project = svl_project_import (test_fixture ("binary-scenes"), NULL, NULL);

  g_assert_cmpstr (test_project_list_scenes (project), ==,
                   "hall.scn|attic.scn|unused.scn|yard.scn");
  g_assert_cmpstr (test_project_list_doors (project, "hall.scn"), ==, "yard.scn|attic.scn");
  g_assert_cmpstr (test_project_list_problems (project), ==, "");
  g_assert_cmpuint (svl_project_find_file (project, "hall.scn")->bytes[SVL_TARGET_DESKTOP], >,
                    128 * 64 * 4);
}

static void
test_weighs_generated_and_embedded_textures (void)
{
  static const char noise[] = "[gd_resource type=\"NoiseTexture2D\"]\n[resource]\n"
                              "as_normal_map = true\ngenerate_mipmaps = false\nwidth = 100\n";
  static const char around[] = HEAD "[sub_resource type=\"Image\" id=2]\ndata = {\"data\": %s}\n";
  g_autoptr (GString) pixels = g_string_new ("PackedByteArray(255");
  g_autoptr (SvlProject) project = NULL;

  for (guint i = 1; i < 4000; i++)
    g_string_append (pixels, ", 255");
  write_project (5, "");
  test_project_write ("main.tscn", HEAD USE ("Texture", "noise.tres", "1"));
  test_project_write ("noise.tres", noise);
  test_project_write ("image.tscn", around, g_string_append_c (pixels, ')')->str);

  project = test_project_import ();
  test_assert_weighs (project, "noise.tres", 100 * 512 * 4 + strlen (noise));
  test_assert_weighs (project, "image.tscn", 4000 + strlen (around) - strlen ("\"data\": %s"));
}

static void
test_texture_of_one_row_takes_four (void)
{
  static const char ramp[] = "[gd_resource type=\"GradientTexture1D\"]\n[resource]\nwidth = 2048\n";
  static const char curve[] = "[gd_resource type=\"CurveTexture\"]\n[resource]\n";
  g_autoptr (SvlProject) project = NULL;

  write_project (5, "");
  test_project_write ("main.tscn",
                      HEAD USE ("Texture", "ramp.tres", "1") USE ("Texture", "curve.tres", "2"));
  test_project_write ("ramp.tres", ramp);
  test_project_write ("curve.tres", curve);

  project = test_project_import ();
  test_assert_weighs (project, "ramp.tres", 2048 * 4 * 4 + strlen (ramp));
  test_assert_weighs (project, "curve.tres", 256 * 4 * 12 + strlen (curve));
}

static void
test_reads_on_after_damage (void)
{
  g_autoptr (SvlProject) project = NULL;

  write_project (5, "");
  test_project_write ("main.tscn", HEAD
                      "<<<<<<< HEAD\n" USE ("Texture", "a.png", "1") "=======\n" NODE
                                                                     "to = \"res://cave.tscn\"\n");
  test_project_write ("cave.tscn", HEAD);
  test_project_write_png ("a.png", 4, 4, TEST_IMAGE_RGB);

  project = test_project_import ();
  g_assert_cmpstr (test_project_list_assets (project, "main.tscn"), ==, "a.png");
  g_assert_cmpuint (svl_project_find_door (project, "main.tscn", "cave.tscn")->line, ==, 6);
  g_assert_cmpstr (test_project_list_problems (project), ==, "unreadable main.tscn");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/project/godot/tells-levels-from-parts", test_tells_levels_from_parts);
  g_test_add_func ("/project/godot/texture-of-one-row-takes-four",
                   test_texture_of_one_row_takes_four);
  g_test_add_func ("/project/godot/uid-wins-over-path", test_uid_wins_over_path);
  g_test_add_func ("/project/godot/held-scene-is-weight-and-may-be-a-door",
                   test_held_scene_is_weight_and_may_be_a_door);
  g_test_add_func ("/project/godot/scripts-preload-and-change-scene",
                   test_scripts_preload_and_change_scene);
  g_test_add_func ("/project/godot/sizes-textures-by-their-settings",
                   test_sizes_textures_by_their_settings);
  g_test_add_func ("/project/godot/sizes-svg-and-wav", test_sizes_svg_and_wav);
  g_test_add_func ("/project/godot/model-needs-its-textures", test_model_needs_its_textures);
  g_test_add_func ("/project/godot/class-and-theme-bring-what-they-load",
                   test_class_and_theme_bring_what_they_load);
  g_test_add_func ("/project/godot/binary-resource-needs-its-externals",
                   test_binary_resource_needs_its_externals);
  g_test_add_func ("/project/godot/weighs-generated-and-embedded-textures",
                   test_weighs_generated_and_embedded_textures);
  g_test_add_func ("/project/godot/reads-on-after-damage", test_reads_on_after_damage);
  g_test_add_func ("/project/godot/binary-scenes-have-doors", test_binary_scenes_have_doors);
  return g_test_run ();
}
