#include "widgets/cell.h"

#include "widgets/bindings.h"
#include "widgets/dialogs.h"

#define BAR_HEIGHT 3
#define PADDING 4

struct _SvlCell {
  GtkWidget parent_instance;

  char *text;
  double share;
  gboolean is_numeric;
  PangoEllipsizeMode ellipsize;
  gboolean is_cut;
};

G_DEFINE_FINAL_TYPE (SvlCell, svl_cell, GTK_TYPE_WIDGET)

int
svl_measure_line_height (GtkWidget *widget)
{
  /* Asking the list spares each cell a Pango context of its own. */
  GtkWidget *list = gtk_widget_get_ancestor (widget, GTK_TYPE_LIST_VIEW);
  PangoFontMetrics *metrics =
    pango_context_get_metrics (gtk_widget_get_pango_context (list ? list : widget), NULL, NULL);
  int height = pango_font_metrics_get_ascent (metrics) + pango_font_metrics_get_descent (metrics);

  pango_font_metrics_unref (metrics);
  return PANGO_PIXELS_CEIL (height);
}

void
svl_snapshot_share (GtkSnapshot *snapshot, GtkWidget *widget, graphene_rect_t area, double share)
{
  GdkRGBA color = svl_get_theme_color (widget, "accent_color");
  float width = area.size.width * (float) MIN (share, 1);

  if (!(width >= 0.5))
    return;

  color.alpha = 0.6f;
  gtk_snapshot_append_color (snapshot, &color,
                             &GRAPHENE_RECT_INIT (area.origin.x + area.size.width - width,
                                                  area.origin.y + area.size.height - BAR_HEIGHT - 1,
                                                  width, BAR_HEIGHT));
}

static void
svl_cell_measure (GtkWidget *widget,
                  GtkOrientation orientation,
                  int for_size,
                  int *minimum,
                  int *natural,
                  int *minimum_baseline,
                  int *natural_baseline)
{
  if (orientation == GTK_ORIENTATION_VERTICAL)
    *minimum = *natural = svl_measure_line_height (widget) + 2 * PADDING;
}

static void
svl_cell_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  SvlCell *self = SVL_CELL (widget);
  int width = gtk_widget_get_width (widget);
  int top = (gtk_widget_get_height (widget) - svl_measure_line_height (widget)) / 2;
  GdkRGBA color = svl_get_theme_color (widget, NULL);
  g_autoptr (PangoLayout) layout = NULL;

  if (self->share > 0)
    svl_snapshot_share (
      snapshot, widget,
      GRAPHENE_RECT_INIT (0, 0, (float) width, (float) gtk_widget_get_height (widget)),
      self->share);
  if (!self->text)
    return;

  layout = gtk_widget_create_pango_layout (widget, self->text);
  pango_layout_set_single_paragraph_mode (layout, TRUE);
  pango_layout_set_width (layout, width * PANGO_SCALE);
  pango_layout_set_ellipsize (layout, self->ellipsize);
  if (self->is_numeric) {
    g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

    pango_attr_list_insert (attributes, pango_attr_font_features_new ("tnum"));
    pango_layout_set_attributes (layout, attributes);
    pango_layout_set_alignment (layout, PANGO_ALIGN_RIGHT);
  }
  self->is_cut = pango_layout_is_ellipsized (layout);

  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (0, (float) top));
  gtk_snapshot_append_layout (snapshot, layout, &color);
}

static gboolean
svl_cell_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  SvlCell *self = SVL_CELL (widget);

  gtk_tooltip_set_text (tooltip, self->text);
  return self->text && self->is_cut;
}

static void
svl_cell_finalize (GObject *object)
{
  g_free (SVL_CELL (object)->text);

  G_OBJECT_CLASS (svl_cell_parent_class)->finalize (object);
}

static void
svl_cell_class_init (SvlCellClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = svl_cell_finalize;
  widget_class->measure = svl_cell_measure;
  widget_class->snapshot = svl_cell_snapshot;
  widget_class->query_tooltip = svl_cell_query_tooltip;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_LABEL);
}

static void
svl_cell_init (SvlCell *self)
{
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
}

GtkWidget *
svl_cell_new (gboolean is_numeric, PangoEllipsizeMode ellipsize)
{
  SvlCell *self = g_object_new (SVL_TYPE_CELL, NULL);

  self->is_numeric = is_numeric;
  self->ellipsize = ellipsize;
  return GTK_WIDGET (self);
}

void
svl_cell_take (SvlCell *self, char *text, double share)
{
  g_free (self->text);
  self->text = text;
  self->share = share;

  if (text && !g_utf8_validate (text, -1, NULL)) {
    self->text = g_utf8_make_valid (text, -1);
    g_free (text);
  }

  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  svl_cell_get_text (self), -1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
svl_cell_set_marked (SvlCell *self, gboolean is_marked)
{
  svl_set_css_class (self, "svl-marked", is_marked);
}

const char *
svl_cell_get_text (SvlCell *self)
{
  return self->text ? self->text : "";
}
