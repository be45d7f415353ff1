#include "inspect/projects/weigh.h"

#include <glib/gi18n-lib.h>
#include <xxhash.h>

#include "base/units.h"
#include "inspect/projects/import-private.h"
#include "inspect/projects/media/model.h"

/* About what a graphics driver takes in during one frame at 60 Hz, at 1 GB/s. */
#define STALL_BYTES (16 * 1024 * 1024)
#define LONG_SOUND_SECONDS 10
#define MAX_LFS_POINTER_BYTES 1024

/* These hold their pixels as the GPU will, so their size on disk is their weight. */
#define GPU_EXTENSIONS "dds ktx pvr astc"

SvlAssetKind
svl_asset_kind_of_path (const char *path)
{
  if (svl_has_extension (
        path, "png jpg jpeg gif bmp tga tif tiff psd psb webp svg exr hdr " GPU_EXTENSIONS))
    return SVL_ASSET_TEXTURE;
  if (svl_has_extension (path, "wav ogg oga opus mp3 aif aiff flac"))
    return SVL_ASSET_AUDIO;
  if (svl_has_extension (path, "glb gltf fbx obj dae blend 3ds"))
    return SVL_ASSET_MESH;
  return SVL_ASSET_OTHER;
}

void
svl_project_file_set_bytes (SvlProjectFile *file, guint64 bytes)
{
  for (SvlTarget target = 0; target < SVL_N_TARGETS; target++)
    file->bytes[target] = bytes;
}

static void
advise_if_readable (SvlImport *import, SvlProjectFile *file, gboolean readable)
{
  if (readable)
    svl_import_advise (
      import, SVL_ASSET_ADVICE_READABLE, file, file->bytes[SVL_TARGET_DESKTOP] / 2, "%s",
      _ (
        "Read/Write keeps a second copy in memory. Turn it off unless a script reads this asset."));
}

static gboolean
alpha_matters (const SvlImage *image, SvlTextureRule rule, gconstpointer settings)
{
  for (SvlTarget target = 0; target < SVL_N_TARGETS; target++) {
    SvlTexture opaque = rule (image, FALSE, target, settings);
    SvlTexture transparent = rule (image, TRUE, target, settings);

    if (svl_texture_get_bytes (&opaque) != svl_texture_get_bytes (&transparent) ||
        opaque.refused.block_bytes != transparent.refused.block_bytes)
      return TRUE;
  }
  return FALSE;
}

static void
advise_if_refused (SvlImport *import, SvlProjectFile *file, const SvlTexture *texture)
{
  SvlTexture resized = *texture;
  guint64 bytes = svl_texture_get_bytes (texture);

  if (!texture->refused.name)
    return;

  resized.format = texture->refused;
  if (resized.mipmaps) {
    resized.width = svl_power_of_two_nearest (resized.width);
    resized.height = svl_power_of_two_nearest (resized.height);
  }
  svl_texture_pad (&resized);

  if (svl_texture_get_bytes (&resized) < bytes)
    svl_import_advise (
      import, SVL_ASSET_ADVICE_UNCOMPRESSED, file, bytes - svl_texture_get_bytes (&resized),
      _ ("It is set to be compressed, but at %u × %u it cannot be. Make it %u × %u."),
      texture->width, texture->height, resized.width, resized.height);
}

static void
advise_if_stalling (SvlImport *import, SvlProjectFile *file, const SvlTexture *texture)
{
  guint64 bytes = svl_texture_get_bytes (texture);
  SvlTexture halved = *texture;

  if (bytes / (texture->readable ? 2 : 1) < STALL_BYTES)
    return;

  svl_texture_fit (&halved, MAX (texture->width, texture->height) / 2);
  svl_import_advise (
    import, SVL_ASSET_ADVICE_STALL, file, bytes - svl_texture_get_bytes (&halved),
    _ (
      "A texture this large can stall a frame even when it is preloaded. Split it, or make it %u × %u."),
    halved.width, halved.height);
}

static void
advise_if_duplicate (SvlImport *import, SvlProjectFile *file, SvlLazyFile *source)
{
  const SvlProjectFile *first;
  SvlText content;
  guint64 hash;

  if (svl_import_size_is_unique (import, file))
    return;

  content = svl_lazy_file_get_all (source);
  hash = XXH3_64bits (content.data, content.length);
  first = g_hash_table_lookup (import->images, &hash);
  if (!first)
    g_hash_table_insert (import->images, g_memdup2 (&hash, sizeof hash), file);
  else
    svl_import_advise (
      import, SVL_ASSET_ADVICE_DUPLICATE, file, file->bytes[SVL_TARGET_DESKTOP],
      _ ("It is the same image as %s, and the two are loaded separately. Use one of them."),
      first->id);
}

void
svl_import_weigh_texture (SvlImport *import,
                          SvlProjectFile *file,
                          SvlTextureRule rule,
                          gconstpointer settings)
{
  g_auto (SvlLazyFile) source = { 0 };
  gboolean transparent;
  SvlTexture texture;
  SvlImage image;

  file->kind = SVL_ASSET_TEXTURE;
  if (!svl_lazy_file_open (&source, import, file) || svl_has_extension (file->path, GPU_EXTENSIONS))
    return;
  if (!svl_image_parse (svl_lazy_file_get_start (&source), &image) &&
      !svl_image_identify (svl_lazy_file_get_all (&source), &image)) {
    svl_import_note (import, SVL_PROBLEM_UNREADABLE, file->id, file,
                     _ ("The size of this image cannot be found"));
    return;
  }

  transparent = svl_image_has_alpha (&image);
  if (transparent && alpha_matters (&image, rule, settings))
    transparent = svl_image_is_transparent (&image, svl_lazy_file_get_all (&source));

  for (SvlTarget target = 0; target < SVL_N_TARGETS; target++) {
    texture = rule (&image, transparent, target, settings);
    file->bytes[target] = svl_texture_get_bytes (&texture);
  }

  texture = rule (&image, transparent, SVL_TARGET_DESKTOP, settings);
  file->detail = svl_texture_describe (&texture);
  advise_if_refused (import, file, &texture);
  advise_if_readable (import, file, texture.readable);
  advise_if_stalling (import, file, &texture);
  advise_if_duplicate (import, file, &source);
}

void
svl_import_weigh_sound (SvlImport *import,
                        SvlProjectFile *file,
                        SvlSoundRule rule,
                        gconstpointer settings)
{
  g_auto (SvlLazyFile) source = { 0 };
  g_autofree char *length = NULL;
  SvlHeldSound held;
  SvlSound sound;

  if (!svl_lazy_file_open (&source, import, file))
    return;
  if (!svl_sound_parse (svl_lazy_file_get_start (&source), file->disk_bytes, &sound) &&
      !svl_sound_parse (svl_lazy_file_get_all (&source), file->disk_bytes, &sound)) {
    svl_import_note (import, SVL_PROBLEM_UNREADABLE, file->id, file,
                     _ ("The length of this sound cannot be found"));
    return;
  }

  for (SvlTarget target = 0; target < SVL_N_TARGETS; target++)
    file->bytes[target] = rule (&sound, file->disk_bytes, target, settings).bytes;

  held = rule (&sound, file->disk_bytes, SVL_TARGET_DESKTOP, settings);
  length = svl_format_duration (1000 * sound.seconds);
  file->detail = g_strdup_printf ("%s, %s", length, held.form);
  if (held.decoded && sound.seconds >= LONG_SOUND_SECONDS && held.light_bytes < held.bytes)
    svl_import_advise (
      import, SVL_ASSET_ADVICE_LONG_AUDIO, file, held.bytes - held.light_bytes,
      _ ("All %s of it are held uncompressed. Stream it, or keep it compressed in memory."),
      length);
}

/* A model often names an image by its path on the artist's machine, and engines then look for it
 * nearby. */
static void
need_image (SvlImport *import, SvlProjectFile *model, const char *path)
{
  static const char *const folders[] = { "", "textures/", "../textures/", "../" };
  g_autofree char *forward = g_strdelimit (g_strdup (path), "\\", '/');
  g_autofree char *name = g_path_get_basename (forward);
  SvlProjectFile *image = g_path_is_absolute (forward) ? NULL
                                                       : svl_import_find (import, model, path);

  for (guint i = 0; i < G_N_ELEMENTS (folders) && !image; i++) {
    g_autofree char *nearby = g_strconcat (folders[i], name, NULL);

    image = svl_import_find (import, model, nearby);
  }

  if (image)
    svl_import_need (import, model, image);
  else
    svl_import_need_path (import, model, g_path_is_absolute (forward) ? name : path);
}

/* Godot writes the image "wall" of house.glb to house_wall.png, and loads that. */
static void
add_embedded_image (SvlImport *import, SvlProjectFile *model, const SvlEmbeddedImage *embedded)
{
  static const char *const extensions[] = { "png", "jpg", "webp" };
  const char *dot = strrchr (embedded->name, '.');
  g_autofree char *name =
    g_strndup (embedded->name, dot ? (gsize) (dot - embedded->name) : strlen (embedded->name));
  int stem = (int) (strrchr (model->path, '.') - model->path);

  for (guint i = 0; i < G_N_ELEMENTS (extensions); i++) {
    g_autofree char *path = g_strdup_printf ("%.*s_%s.%s", stem, model->path, name, extensions[i]);
    SvlProjectFile *extracted = svl_import_find (import, NULL, path);

    if (extracted) {
      svl_import_need (import, model, extracted);
      return;
    }
  }
  svl_project_file_set_bytes (model, model->bytes[SVL_TARGET_DESKTOP] + embedded->bytes);
}

static void
read_library (SvlImport *import, SvlProjectFile *file, SvlModel *model, const char *path)
{
  SvlProjectFile *library = svl_import_find (import, file, path);
  g_autofree char *text = library ? svl_import_read_text (import, library) : NULL;
  g_autofree char *folder =
    g_strndup (path, strrchr (path, '/') ? (gsize) (strrchr (path, '/') + 1 - path) : 0);

  if (text)
    svl_model_read_library (model, svl_text (text), folder);
  else
    svl_import_need_path (import, file, path);
}

void
svl_import_weigh_model (SvlImport *import, SvlProjectFile *file, SvlModelFlags flags)
{
  gboolean readable = (flags & SVL_MODEL_READABLE) != 0;
  g_auto (SvlLazyFile) source = { 0 };
  g_auto (SvlModel) model = { 0 };
  g_autofree char *count = NULL;

  if (!svl_lazy_file_open (&source, import, file))
    return;
  if (!svl_has_extension (file->path, "glb gltf fbx obj")) {
    svl_import_note (import, SVL_PROBLEM_UNREADABLE, file->id, file,
                     _ ("Only glTF, FBX and OBJ models can be read"));
    return;
  }
  if (!svl_model_parse (svl_lazy_file_get_all (&source), &model)) {
    svl_import_note (import, SVL_PROBLEM_UNREADABLE, file->id, file,
                     _ ("No mesh was found in this model"));
    return;
  }

  svl_project_file_set_bytes (file, model.bytes * (readable ? 2 : 1));
  count = svl_format_count (model.vertices);
  file->detail = g_strdup_printf (
    g_dngettext (GETTEXT_PACKAGE, "%s vertex", "%s vertices", (gulong) model.vertices), count);
  advise_if_readable (import, file, readable);
  if (flags & SVL_MODEL_NO_MATERIALS)
    return;

  for (guint i = 0; i < model.libraries->len; i++)
    read_library (import, file, &model, model.libraries->pdata[i]);
  for (guint i = 0; i < model.images->len; i++)
    need_image (import, file, model.images->pdata[i]);
  for (guint i = 0; i < model.embedded->len && !(flags & SVL_MODEL_DROPS_EMBEDDED); i++)
    add_embedded_image (import, file, &g_array_index (model.embedded, SvlEmbeddedImage, i));
}

void
svl_import_weigh_as_stored (SvlImport *import, SvlProjectFile *file)
{
  g_auto (SvlLazyFile) source = { 0 };

  if (file->disk_bytes < MAX_LFS_POINTER_BYTES)
    svl_lazy_file_open (&source, import, file);
}
