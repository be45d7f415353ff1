/* The geometry of a 3D model, from the counts in its file. Engines split and weld vertices on
 * import, so this is rough. */

#pragma once

#include "base/text.h"

typedef struct {
  guint64 vertices;
  guint64 bytes;     /* Vertices, indices and embedded images. */
  GPtrArray *images; /* The relative paths of the images that it keeps outside itself. */
} SvlModel;

/* Reads glTF (text or binary), FBX and Wavefront OBJ. Clear @model afterwards, even on failure. */
gboolean svl_model_parse (SvlText content, SvlModel *model);
void svl_model_clear (SvlModel *model);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SvlModel, svl_model_clear)
