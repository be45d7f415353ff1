#include <glib/gi18n.h>

#include "base/text.h"
#include "widgets/links.h"
#include "widgets/palette.h"
#include "widgets/treemap-private.h"

#define TILE_PADDING 3
#define TRAIL_STEPS 12
#define NAME_CHARACTERS 40

G_DEFINE_FINAL_TYPE (SvlTreemap, svl_treemap, GTK_TYPE_BOX)

static void
lay_out (SvlTreemap *self)
{
  SvlTreemapFrame frame = {
    gtk_widget_get_width (self->canvas),
    gtk_widget_get_height (self->canvas),
    svl_treemap_measure_header (self),
    TILE_PADDING,
  };

  g_clear_pointer (&self->tiles, g_array_unref);
  self->tiles = self->tree ? svl_treemap_lay_out (self->tree, self->top, &frame)
                           : g_array_new (FALSE, FALSE, sizeof (SvlTile));
  self->hovered = SVL_NO_TILE;
}

guint
svl_treemap_find_selected (SvlTreemap *self)
{
  if (self->selected == SVL_NO_ITEM)
    return SVL_NO_TILE;
  return svl_treemap_find_item (self->tiles, self->tree, self->selected);
}

guint32
svl_treemap_find_inner (SvlTreemap *self)
{
  guint32 item, n_children;

  if (self->selected == SVL_NO_ITEM)
    return SVL_NO_ITEM;

  item = svl_treemap_follow_chain (self->tree, self->selected);
  svl_weight_tree_get_children (self->tree, item, &n_children);
  if (n_children == 0)
    item = svl_weight_tree_get_parent (self->tree, self->selected);
  return item != self->top && svl_weight_tree_is_within (self->tree, item, self->top) ? item
                                                                                      : SVL_NO_ITEM;
}

guint32
svl_treemap_find_outer (SvlTreemap *self)
{
  return self->tree ? svl_treemap_leave_chain (self->tree, self->top) : SVL_NO_ITEM;
}

static void
update_trail (SvlTreemap *self)
{
  g_autoptr (GString) markup = g_string_new (NULL);
  guint32 item = self->tree ? self->top : SVL_NO_ITEM;

  for (guint i = 0; i < TRAIL_STEPS && item != SVL_NO_ITEM; i++) {
    g_autofree char *whole = self->source->dup_name (self->data, item);
    g_autofree char *name = svl_text_dup_preview (svl_text (whole), NAME_CHARACTERS);
    g_autofree char *step = i == 0
                              ? g_markup_printf_escaped ("<b>%s</b>", name)
                              : g_markup_printf_escaped ("<a href=\"%u\">%s</a> › ", item, name);

    g_string_prepend (markup, step);
    item = svl_weight_tree_get_parent (self->tree, item);
  }
  gtk_label_set_markup (self->trail, markup->str);
}

static char *
dup_description (SvlTreemap *self, const SvlTile *tile)
{
  g_autofree char *name = svl_treemap_dup_tile_name (self, tile);
  g_autofree char *size = g_format_size (tile->weight);
  g_autofree char *details = NULL;
  double share = (double) tile->weight / (double) svl_weight_tree_get_total (self->tree, 0);

  if (self->source->dup_details && !tile->is_rest)
    details = self->source->dup_details (self->data, tile->item);
  return g_strdup_printf ("%s\n%s · %.1f%%%s%s", name, size, 100 * share, details ? "\n" : "",
                          details ? details : "");
}

static void
update (SvlTreemap *self)
{
  guint position = svl_treemap_find_selected (self);
  g_autofree char *description =
    position != SVL_NO_TILE
      ? dup_description (self, &g_array_index (self->tiles, SvlTile, position))
      : g_strdup ("");

  gtk_accessible_update_property (GTK_ACCESSIBLE (self->canvas),
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, description, -1);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "treemap.zoom-in",
                                 svl_treemap_find_inner (self) != SVL_NO_ITEM);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "treemap.zoom-out",
                                 svl_treemap_find_outer (self) != SVL_NO_ITEM);
  gtk_widget_queue_draw (self->canvas);
}

static gboolean
on_query_tooltip (SvlTreemap *self, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  guint position = by_keyboard ? svl_treemap_find_selected (self)
                               : svl_treemap_find_at (self->tiles, x, y);
  g_autofree char *text = NULL;

  if (position == SVL_NO_TILE)
    return FALSE;

  text = dup_description (self, &g_array_index (self->tiles, SvlTile, position));
  gtk_tooltip_set_text (tooltip, text);
  return TRUE;
}

static void
follow_trail (gpointer owner, const char *item)
{
  SvlTreemap *self = owner;

  gtk_widget_grab_focus (self->canvas);
  svl_treemap_zoom_to (self, (guint32) g_ascii_strtoull (item, NULL, 10));
}

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer self)
{
  svl_treemap_paint (self, cr);
}

static gboolean
svl_treemap_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (SVL_TREEMAP (widget)->canvas);
}

static void
svl_treemap_finalize (GObject *object)
{
  SvlTreemap *self = SVL_TREEMAP (object);

  g_clear_pointer (&self->tree, svl_weight_tree_unref);
  g_array_unref (self->tiles);

  G_OBJECT_CLASS (svl_treemap_parent_class)->finalize (object);
}

static void
svl_treemap_class_init (SvlTreemapClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = svl_treemap_finalize;
  widget_class->grab_focus = svl_treemap_grab_focus;

  g_signal_new ("item-selected", SVL_TYPE_TREEMAP, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_UINT);
  g_signal_new ("item-activated", SVL_TYPE_TREEMAP, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_UINT);

  gtk_widget_class_set_css_name (widget_class, "treemap");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/saveloupe/Saveloupe/widgets/treemap.ui");
  gtk_widget_class_bind_template_child (widget_class, SvlTreemap, trail);
  gtk_widget_class_bind_template_child (widget_class, SvlTreemap, canvas);
  gtk_widget_class_bind_template_callback (widget_class, lay_out);
  gtk_widget_class_bind_template_callback (widget_class, on_query_tooltip);
  svl_treemap_install_actions (widget_class);
}

static void
svl_treemap_init (SvlTreemap *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->canvas), draw, self, NULL);
  svl_palette_watch (self->canvas);
  svl_label_follow_links (self->trail, follow_trail, self);
  svl_treemap_add_controllers (self);
  svl_treemap_set_tree (self, NULL);
}

void
svl_treemap_set_source (SvlTreemap *self,
                        const char *name,
                        const SvlTreemapSource *source,
                        gpointer data)
{
  self->source = source;
  self->data = data;
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->canvas), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  name, -1);
}

void
svl_treemap_set_tree (SvlTreemap *self, SvlWeightTree *tree)
{
  if (tree)
    svl_weight_tree_ref (tree);
  g_clear_pointer (&self->tree, svl_weight_tree_unref);
  self->tree = tree;
  self->selected = SVL_NO_ITEM;
  svl_treemap_zoom_to (self, tree ? svl_treemap_follow_chain (tree, 0) : 0);
}

void
svl_treemap_zoom_to (SvlTreemap *self, guint32 item)
{
  self->top = item;
  lay_out (self);
  update_trail (self);
  update (self);
}

guint32
svl_treemap_get_top (SvlTreemap *self)
{
  return self->top;
}

static gboolean
shows_selected (SvlTreemap *self)
{
  guint position = svl_treemap_find_selected (self);

  return position != SVL_NO_TILE &&
         svl_weight_tree_is_within (self->tree, g_array_index (self->tiles, SvlTile, position).item,
                                    self->selected);
}

void
svl_treemap_select (SvlTreemap *self, guint32 item)
{
  self->selected = self->tree ? item : SVL_NO_ITEM;
  update (self);
}

void
svl_treemap_reveal (SvlTreemap *self, guint32 item)
{
  guint32 home;

  svl_treemap_select (self, item);
  if (self->selected == SVL_NO_ITEM || shows_selected (self))
    return;

  home = svl_treemap_follow_chain (self->tree, 0);
  svl_treemap_zoom_to (self, home);
  if (!shows_selected (self) && !svl_weight_tree_is_within (self->tree, home, item) &&
      svl_weight_tree_get_total (self->tree, item) > 0)
    svl_treemap_zoom_to (self, svl_weight_tree_get_parent (self->tree, item));
}

void
svl_treemap_pick (SvlTreemap *self, guint32 item)
{
  svl_treemap_select (self, item);
  g_signal_emit_by_name (self, "item-selected", item);
}
