#include "inspect/projects/media/image.h"
#include "inspect/projects/media/model.h"
#include "inspect/projects/media/sound.h"
#include "support/sample-project.h"
#include "support/scratch.h"

#define PNG_5_BY_3(colour_type)                                                                    \
  "\x89PNG\r\n\x1A\n\0\0\0\x0DIHDR\0\0\0\5\0\0\0\3\x08" colour_type "\0\0\0----"
#define OGG_PAGE(samples) "OggS\0\0" samples "\0\0\0\0----++++----\1\x1E"
#define ZEROS_8 "\0\0\0\0\0\0\0\0"

static const struct {
  SvlText content;
  guint channels;
} images[] = {
  { TEST_BYTES (PNG_5_BY_3 ("\0") "\0\0\0\0IDAT"), 1 },
  { TEST_BYTES (PNG_5_BY_3 ("\3") "\0\0\0\0IDAT"), 3 },
  { TEST_BYTES (PNG_5_BY_3 ("\3") "\0\0\0\0PLTE----\0\0\0\0tRNS"), 4 },
  { TEST_BYTES ("\xFF\xD8\xFF\xC4\0\4--\xFF\xC2\0\x0B\x08\0\3\0\5\1"), 1 },
  { TEST_BYTES ("GIF89a\5\0\3\0"), 4 },
  { TEST_BYTES ("8BPS\0\1\0\0\0\0\0\0\0\5\0\0\0\3\0\0\0\5\0\x08"), 4 },
  { TEST_BYTES ("RIFF----WEBPVP8X----\x10---\4\0\0\2\0\0"), 4 },
  { TEST_BYTES ("RIFF----WEBPVP8L----\x2F\4\x80\0\0"), 3 },
  { TEST_BYTES ("RIFF----WEBPVP8 ----------\5\0\3\0"), 3 },
  { TEST_BYTES ("v/1\1----dataWindow\0box2i\0\x10\0\0\0" ZEROS_8 "\4\0\0\0\2\0\0\0"), 3 },
  { TEST_BYTES ("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 3 +X 5\n"), 3 },
  { TEST_BYTES ("\0\0\x0A\0" ZEROS_8 "\5\0\3\0\x20\x08"), 4 },
};

static const struct {
  SvlText content;
  guint64 file_size;
  guint channels, rate;
  double seconds;
} sounds[] = {
  { TEST_BYTES (
      "RIFF----WAVELIST\1\0\0\0--fmt \x10\0\0\0\1\0\1\0\x40\x1F\0\0\x40\x1F\0\0\1\0\x08\0data\xFF\xFF\xFF\xFF"),
    16054, 1, 8000, 2 },
  { TEST_BYTES ("FORM----AIFFCOMM\0\0\0\x12\0\2\0\1\x58\x88\0\x10\x40\x0E\xAC\x44\0\0\0\0\0\0"), 0,
    2, 44100, 2 },
  { TEST_BYTES ("fLaC--------------\x0A\xC4\x42\xF0\0\1\x58\x88"), 0, 2, 44100, 2 },
  { TEST_BYTES (OGG_PAGE ("\0\0\0\0") "\1vorbis\0\0\0\0\2\x44\xAC\0\0" OGG_PAGE ("\x88\x58\1\0")),
    0, 2, 44100, 2 },
  { TEST_BYTES (OGG_PAGE ("\0\0\0\0") "OpusHead\1\1" OGG_PAGE ("\0\x77\1\0")), 0, 1, 48000, 2 },
  { TEST_BYTES ("ID3\3\0\0\0\0\0\2--\xFF\xFB\x90\xC0"), 32012, 1, 44100, 2 },
  { TEST_BYTES ("\xFF\xFB\x94\0" ZEROS_8 ZEROS_8 ZEROS_8 ZEROS_8 "Xing\0\0\0\1\0\0\0\xFA"), 0, 2,
    48000, 6 },
};

static void
test_reads_image_headers (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (images); i++) {
    SvlImage image;

    g_test_message ("Image %u", i);
    g_assert_true (svl_image_parse (images[i].content, &image));
    g_assert_cmpuint (image.width, ==, 5);
    g_assert_cmpuint (image.height, ==, 3);
    g_assert_cmpuint (image.channels, ==, images[i].channels);
  }
}

static void
test_agrees_with_an_encoder (void)
{
  static const char *const formats[] = { "png", "jpeg", "bmp", "tiff" };

  for (guint i = 0; i < G_N_ELEMENTS (formats); i++) {
    g_autoptr (GBytes) bytes = test_make_image (formats[i], 301, 17, TEST_IMAGE_RGB, 0);
    SvlText content = svl_text_of_bytes (bytes);
    SvlImage image;

    g_assert_true (svl_image_identify (content, &image));
    g_assert_cmpuint (image.width, ==, 301);
    g_assert_cmpuint (image.height, ==, 17);
    g_assert_false (svl_image_is_transparent (&image, content));
  }
}

static void
test_one_pixel_makes_an_image_transparent (void)
{
  for (TestImageKind kind = TEST_IMAGE_OPAQUE; kind <= TEST_IMAGE_TRANSPARENT; kind++) {
    g_autoptr (GBytes) bytes = test_make_image ("png", 33, 70, kind, 0);
    SvlText content = svl_text_of_bytes (bytes);
    SvlImage image;

    g_assert_true (svl_image_parse (content, &image));
    g_assert_cmpint (svl_image_is_transparent (&image, content), ==,
                     kind == TEST_IMAGE_TRANSPARENT);
  }
}

static void
test_reads_sound_headers (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (sounds); i++) {
    SvlSound sound;

    g_test_message ("Sound %u", i);
    g_assert_true (svl_sound_parse (sounds[i].content, sounds[i].file_size, &sound));
    g_assert_cmpuint (sound.channels, ==, sounds[i].channels);
    g_assert_cmpuint (sound.rate, ==, sounds[i].rate);
    g_assert_cmpfloat_with_epsilon (sound.seconds, sounds[i].seconds, 1e-6);
  }
}

static void
test_start_of_ogg_is_not_enough (void)
{
  SvlSound sound;

  g_assert_false (svl_sound_parse (sounds[3].content, 1000000, &sound));
}

static void
test_counts_geometry (void)
{
  static const struct {
    SvlText content;
    guint64 bytes;
  } models[] = {
    { TEST_BYTES (
        "# Quad\r\nv 0 0 0\r\nv 0 1 0\r\nv 1 1 0\r\nv 1 0 0\r\nvn 0 0 1\r\nf 1//1 2//1 3//1 4//1 \r\n"),
      4 * 48 + 6 * 2 },
    { TEST_BYTES ("; FBX 7.4.0\n\t\tVertices: *12 {\n\t\tPolygonVertexIndex: *4 {\n"),
      4 * 48 + 6 * 2 },
    { TEST_BYTES ("Kaydara FBX Binary  \0\x08Verticesd\x0C\0\0\0\x12PolygonVertexIndexi\4\0\0\0"),
      4 * 48 + 6 * 2 },
    { TEST_BYTES (
        "{\"accessors\": [{\"count\": 70000}, {\"count\": 9}], \"meshes\": [{\"primitives\": "
        "[{\"attributes\": {\"POSITION\": 0, \"TEXCOORD_0\": 0}, \"indices\": 1}, {\"indices\": 5}]}]}"),
      70000 * 20 + 9 * 4 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (models); i++) {
    g_auto (SvlModel) model = { 0 };

    g_assert_true (svl_model_parse (models[i].content, &model));
    g_assert_cmpuint (model.bytes, ==, models[i].bytes);
  }
}

static void
test_glb_has_images_inside_and_out (void)
{
  const char *json =
    "{\"accessors\": [{\"count\": 3}], \"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}}]}],"
    "\"bufferViews\": [{\"byteOffset\": 2, \"byteLength\": 10}], \"images\": [{\"bufferView\": 0}, {\"uri\": \"a%20b.png\"}]}";
  guint32 length = GUINT32_TO_LE ((guint32) strlen (json));
  g_autoptr (GString) glb = g_string_new ("glTF--------");
  g_auto (SvlModel) model = { 0 };

  g_string_append_len (glb, (const char *) &length, sizeof length);
  g_string_append_printf (glb, "JSON%s----BIN-++", json);
  svl_append_text (glb, images[4].content);

  g_assert_true (svl_model_parse (svl_text_of_string (glb), &model));
  g_assert_cmpuint (model.bytes, ==, 3 * 12);
  g_assert_cmpuint (g_array_index (model.embedded, SvlEmbeddedImage, 0).bytes, ==,
                    4 * (15 + 2 + 1));
  g_assert_cmpuint (model.images->len, ==, 1);
  g_assert_cmpstr (model.images->pdata[0], ==, "a b.png");
}

int
main (int argc, char **argv)
{
  test_init (&argc, &argv);
  g_test_add_func ("/project/media/reads-image-headers", test_reads_image_headers);
  g_test_add_func ("/project/media/agrees-with-an-encoder", test_agrees_with_an_encoder);
  g_test_add_func ("/project/media/one-pixel-makes-an-image-transparent",
                   test_one_pixel_makes_an_image_transparent);
  g_test_add_func ("/project/media/reads-sound-headers", test_reads_sound_headers);
  g_test_add_func ("/project/media/start-of-ogg-is-not-enough", test_start_of_ogg_is_not_enough);
  g_test_add_func ("/project/media/counts-geometry", test_counts_geometry);
  g_test_add_func ("/project/media/glb-has-images-inside-and-out",
                   test_glb_has_images_inside_and_out);
  return g_test_run ();
}
