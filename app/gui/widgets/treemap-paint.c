#include <glib/gi18n.h>
#include <math.h>

#include "base/text.h"
#include "widgets/cell.h"
#include "widgets/palette.h"
#include "widgets/treemap-private.h"

#define TEXT_SCALE 0.86
#define TEXT_MARGIN 5
#define NARROWEST_TEXT 26
#define CORNER_RADIUS 4
#define NAME_CHARACTERS 60
#define NO_HUE G_MAXUINT

typedef struct {
  SvlTreemap *treemap;
  cairo_t *cr;
  PangoLayout *layout;
  SvlPalette palette;
  double header;
} Painter;

/* A tile's colour: one of the palette's, a little stronger at each level within. */
typedef struct {
  guint hue;
  guint level;
} Tint;

double
svl_treemap_measure_header (SvlTreemap *self)
{
  return ceil (svl_measure_line_height (self->canvas) * TEXT_SCALE) + 4;
}

char *
svl_treemap_dup_tile_name (SvlTreemap *self, const SvlTile *tile)
{
  g_autoptr (GString) name = g_string_new (NULL);

  if (tile->is_rest)
    return g_strdup (
      tile->weight == svl_weight_tree_get_own (self->tree, tile->item) ? _ ("Own") : _ ("Other"));

  for (guint32 item = tile->item; name->len < 4 * NAME_CHARACTERS;
       item = svl_weight_tree_get_parent (self->tree, item)) {
    g_autofree char *step = self->source->dup_name (self->data, item);

    g_string_prepend (name, step);
    if (item == tile->outer_item)
      break;
    g_string_prepend (name, " › ");
  }
  return svl_text_dup_preview (svl_text_of_string (name), NAME_CHARACTERS);
}

/* Tiles lie on whole pixels, one apart. */
static SvlRect
snap (const SvlRect *rect)
{
  double x = round (rect->x);
  double y = round (rect->y);

  return (SvlRect){ x, y, round (rect->x + rect->width) - x - 1,
                    round (rect->y + rect->height) - y - 1 };
}

static void
trace_tile (cairo_t *cr, const SvlTile *tile, double inset)
{
  SvlRect rect = snap (&tile->rect);
  double radius = CLAMP (MIN (rect.width, rect.height) / 8, inset, CORNER_RADIUS);
  double left = rect.x + radius;
  double right = rect.x + rect.width - radius;
  double top = rect.y + radius;
  double bottom = rect.y + rect.height - radius;

  cairo_new_path (cr);
  cairo_arc (cr, right, top, radius - inset, -G_PI_2, 0);
  cairo_arc (cr, right, bottom, radius - inset, 0, G_PI_2);
  cairo_arc (cr, left, bottom, radius - inset, G_PI_2, G_PI);
  cairo_arc (cr, left, top, radius - inset, G_PI, 3 * G_PI_2);
  cairo_close_path (cr);
}

static void
outline_tile (const Painter *painter, guint position, const GdkRGBA *color, double width)
{
  if (position == SVL_NO_TILE)
    return;

  trace_tile (painter->cr, &g_array_index (painter->treemap->tiles, SvlTile, position), width / 2);
  gdk_cairo_set_source_rgba (painter->cr, color);
  cairo_set_line_width (painter->cr, width);
  cairo_stroke (painter->cr);
}

static int
measure_text (const Painter *painter, const char *text, gboolean bold)
{
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  int width;

  pango_attr_list_insert (attributes, pango_attr_scale_new (TEXT_SCALE));
  if (bold)
    pango_attr_list_insert (attributes, pango_attr_weight_new (PANGO_WEIGHT_BOLD));
  pango_layout_set_attributes (painter->layout, attributes);
  pango_layout_set_width (painter->layout, -1);
  pango_layout_set_text (painter->layout, text, -1);
  pango_layout_get_pixel_size (painter->layout, &width, NULL);
  return width;
}

/* Shows the text that was last measured, cut to @width. */
static void
show_text (const Painter *painter, double x, double y, double width, double opacity)
{
  GdkRGBA color = painter->palette.text;

  color.alpha *= painter->palette.is_high_contrast ? 1 : (float) opacity;
  pango_layout_set_width (painter->layout, (int) width * PANGO_SCALE);
  gdk_cairo_set_source_rgba (painter->cr, &color);
  cairo_move_to (painter->cr, x, y);
  pango_cairo_show_layout (painter->cr, painter->layout);
}

static void
paint_label (const Painter *painter, const SvlTile *tile)
{
  SvlRect rect = snap (&tile->rect);
  double room = rect.width - 2 * TEXT_MARGIN;
  double x = rect.x + TEXT_MARGIN;
  double y = rect.y + 2;
  g_autofree char *name = NULL;
  g_autofree char *size = NULL;
  int name_width, size_width;

  if (room < NARROWEST_TEXT || rect.height < painter->header - 1)
    return;

  name = svl_treemap_dup_tile_name (painter->treemap, tile);
  name_width = measure_text (painter, name, tile->is_open) + TEXT_MARGIN + 1;
  if (tile->is_rest && name_width - TEXT_MARGIN > room)
    return;
  show_text (painter, x, y, room, tile->is_rest ? 0.75 : 1);

  size = g_format_size (tile->weight);
  size_width = measure_text (painter, size, FALSE);
  if (!tile->is_open && rect.height >= 2 * painter->header - 4 && size_width <= room)
    show_text (painter, x, y + painter->header - 5, room, 0.75);
  else if (name_width + size_width <= room)
    show_text (painter, x + name_width, y, room, 0.75);
}

static GdkRGBA
find_color (const SvlPalette *palette, const SvlTile *tile, Tint tint)
{
  double strength = tile->is_open ? 0.14 + 0.07 * MIN (tint.level, 2) : 0.46;

  if (tile->is_rest)
    strength = 0.34;
  if (palette->is_high_contrast)
    strength *= 0.55;
  else if (palette->is_dark)
    strength *= 0.85;

  if (tint.hue == NO_HUE)
    return svl_color_mix (palette->background, palette->text, strength * 0.35);
  return svl_color_mix (palette->background, palette->series[tint.hue % SVL_PALETTE_N_SERIES],
                        strength);
}

/* A tile with over half of the map stays grey and leaves the hues to its children, or else nearly
 * everything would have one colour. */
static void
paint_tiles (const Painter *painter)
{
  SvlTreemap *self = painter->treemap;
  guint64 half = svl_weight_tree_get_total (self->tree, self->top) / 2;
  g_autofree Tint *tints = g_new (Tint, self->tiles->len);
  guint n_hues = 0;

  for (guint i = 0; i < self->tiles->len; i++) {
    const SvlTile *tile = &g_array_index (self->tiles, SvlTile, i);
    GdkRGBA color;

    tints[i] = (Tint){ NO_HUE };
    if (tile->parent != SVL_NO_TILE)
      tints[i] = (Tint){ tints[tile->parent].hue, tints[tile->parent].level + 1 };
    if (tints[i].hue == NO_HUE && !tile->is_rest && !(tile->is_open && tile->weight > half))
      tints[i] = (Tint){ n_hues++ };
    if (tile->rect.width < 2 || tile->rect.height < 2)
      continue;

    color = find_color (&painter->palette, tile, tints[i]);
    trace_tile (painter->cr, tile, 0);
    gdk_cairo_set_source_rgba (painter->cr, &color);
    cairo_fill (painter->cr);
    if (painter->palette.is_high_contrast)
      outline_tile (painter, i, &painter->palette.outline, 1);
    paint_label (painter, tile);
  }
}

void
svl_treemap_paint (SvlTreemap *self, cairo_t *cr)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (self->canvas, NULL);
  Painter painter = { self, cr, layout, .header = svl_treemap_measure_header (self) };

  if (!self->tree)
    return;

  svl_palette_init (&painter.palette, self->canvas);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  paint_tiles (&painter);
  outline_tile (&painter, self->hovered, &painter.palette.dim_text, 1);
  outline_tile (&painter, svl_treemap_find_selected (self), &painter.palette.text,
                painter.palette.is_high_contrast ? 4 : 2);
}
