/* A resource weighs its file, but for the textures that it makes, which have next to no text, and
 * for long packed arrays, whose text is larger than they are. */

#include "inspect/projects/godot/godot-private.h"
#include "inspect/projects/json.h"
#include "inspect/projects/weigh.h"

#define SHORTEST_PACKED_TEXT 256
/* A driver lays a texture out in blocks of rows, so a gradient or a curve takes more than its one.
 */
#define FEWEST_ROWS 4

/* With the defaults of the properties, which a file leaves out. */
static const struct {
  const char *type;
  guint width, height, depth;
  guint pixel_bytes;
  gboolean mipmaps;
} generated[] = {
  { "GradientTexture", 2048, 1, 1, 4 },       { "GradientTexture1D", 256, 1, 1, 4 },
  { "GradientTexture2D", 64, 64, 1, 4 },      { "CurveTexture", 256, 1, 1, 12 },
  { "CurveXYZTexture", 256, 1, 1, 12 },       { "NoiseTexture", 512, 512, 1, 1, TRUE },
  { "NoiseTexture2D", 512, 512, 1, 1, TRUE }, { "NoiseTexture3D", 64, 64, 64, 1 },
};

static guint
get_side (const SvlDocument *document, SvlNode section, const char *name, guint usual)
{
  guint64 side = svl_member_get_count (document, section, name);

  return side > 0 ? (guint) MIN (side, SVL_MAX_IMAGE_SIDE) : usual;
}

static gboolean
is_set (const SvlDocument *document, SvlNode section, const char *name, gboolean usual)
{
  SvlNode node = svl_member (document, section, name);
  g_autofree char *value = node == SVL_NO_NODE ? NULL : svl_node_dup_value (document, node);

  return node == SVL_NO_NODE
           ? usual
           : svl_node_get_kind (document, node) != SVL_NODE_NULL && g_strcmp0 (value, "false") != 0;
}

guint64
svl_godot_weigh_generated (const SvlDocument *document, SvlNode section, const char *type)
{
  for (guint i = 0; type && i < G_N_ELEMENTS (generated); i++) {
    SvlTexture texture = { .format = SVL_PIXELS ("", generated[i].pixel_bytes) };

    if (!g_str_equal (type, generated[i].type))
      continue;

    texture.width = get_side (document, section, "width", generated[i].width);
    texture.height = MAX (get_side (document, section, "height", generated[i].height), FEWEST_ROWS);
    texture.mipmaps = is_set (document, section, "generate_mipmaps", generated[i].mipmaps);
    if (is_set (document, section, "use_hdr", FALSE))
      texture.format.block_bytes = 16;
    if (is_set (document, section, "color_ramp", FALSE) ||
        is_set (document, section, "as_normal_map", FALSE) ||
        is_set (document, section, "as_normalmap", FALSE))
      texture.format.block_bytes = 4;
    return svl_texture_get_bytes (&texture) *
           get_side (document, section, "depth", generated[i].depth);
  }
  return 0;
}

/* What @node takes in memory if it is a packed array of numbers, and else what it does on disk. */
static guint64
weigh_packed (const SvlDocument *document, SvlNode node)
{
  const char *type = svl_node_get_type_name (document, node);
  guint64 size = svl_node_get_size (document, node);
  guint64 count = 0;

  if (!type || !(g_str_has_prefix (type, "Packed") || g_str_has_prefix (type, "Pool")) ||
      strstr (type, "String"))
    return size;
  if (svl_node_has_value (document, node))
    return svl_node_get_raw_value (document, node).length / 4 * 3; /* Base64. */

  SVL_FOREACH_CHILD (item, document, node)
    count++;
  return count * (strstr (type, "Byte") ? 1 : strstr (type, "64") ? 8 : 4);
}

static gint64
correct_for_packed_arrays (const SvlDocument *document)
{
  gint64 correction = 0;

  for (SvlNode node = 0; node != SVL_NO_NODE;) {
    guint64 size = svl_node_get_size (document, node);
    guint64 bytes = size < SHORTEST_PACKED_TEXT ? size : weigh_packed (document, node);

    correction += (gint64) bytes - (gint64) size;
    node = bytes != size || size < SHORTEST_PACKED_TEXT ? svl_node_skip (document, node, 0)
                                                        : svl_node_get_next (document, node, 0);
  }
  return correction;
}

void
svl_godot_weigh_resource (SvlGodot *self, SvlProjectFile *file, const SvlDocument *document)
{
  SvlNode heading = svl_member (document, 0, "gd_resource");
  gint64 correction = correct_for_packed_arrays (document);
  guint64 textures = 0;

  SVL_FOREACH_CHILD (section, document, 0) {
    SvlText kind = svl_node_get_name (document, section);
    gboolean is_main = svl_text_is (kind, "resource");
    g_autofree char *type =
      is_main || svl_text_is (kind, "sub_resource")
        ? svl_member_dup_string (document, is_main ? heading : section, "@type")
        : NULL;

    textures += svl_godot_weigh_generated (document, section, type);
    if (is_main && type && strstr (type, "Texture") && (textures > 0 || correction != 0))
      file->kind = SVL_ASSET_TEXTURE;
  }

  if (textures > 0 || correction != 0) {
    svl_project_file_set_bytes (
      file, textures + (guint64) MAX ((gint64) file->bytes[SVL_TARGET_DESKTOP] + correction, 0));
    g_hash_table_add (self->heavy, file);
  }
}
