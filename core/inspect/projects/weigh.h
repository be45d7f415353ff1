/* Weighing images, audio and models: what is the same for every engine. A file that cannot be
 * understood keeps its size on disk, and is noted as a problem. */

#pragma once

#include "inspect/projects/importer.h"
#include "inspect/projects/media/image.h"
#include "inspect/projects/media/sound.h"
#include "inspect/projects/media/texture.h"

SvlAssetKind svl_asset_kind_of_path (const char *path);

/* The same for every target. */
void svl_project_file_set_bytes (SvlProjectFile *file, guint64 bytes);

/* The texture that an engine makes of @image on @target, if it has a @transparent pixel or none.
 * The image is decoded only where the two answers differ in size. */
typedef SvlTexture (*SvlTextureRule) (const SvlImage *image,
                                      gboolean transparent,
                                      SvlTarget target,
                                      gconstpointer settings);

void svl_import_weigh_texture (SvlImport *import,
                               SvlProjectFile *file,
                               SvlTextureRule rule,
                               gconstpointer settings);

typedef struct {
  guint64 bytes;
  const char *form;    /* Translated words on how it is held. */
  gboolean decoded;    /* It is held as plain samples… */
  guint64 light_bytes; /* …where it could take this little. */
} SvlHeldSound;

/* How an engine holds @sound, from a file of @disk_bytes, on @target. */
typedef SvlHeldSound (*SvlSoundRule) (const SvlSound *sound,
                                      guint64 disk_bytes,
                                      SvlTarget target,
                                      gconstpointer settings);

void svl_import_weigh_sound (SvlImport *import,
                             SvlProjectFile *file,
                             SvlSoundRule rule,
                             gconstpointer settings);

/* Also needs the images that the model names. A @readable one is held twice. */
void svl_import_weigh_model (SvlImport *import, SvlProjectFile *file, gboolean readable);

/* Leaves it at its size on disk, unless it only points to the real file. */
void svl_import_weigh_as_stored (SvlImport *import, SvlProjectFile *file);
