#include "browse/tree-row.h"

#include <glib/gi18n.h>
#include <math.h>

#include "document/path.h"
#include "inspect/browse/caption.h"
#include "inspect/browse/payload.h"
#include "inspect/browse/typing.h"
#include "inspect/forms/stored-size.h"
#include "widgets/cell.h"
#include "widgets/dialogs.h"

#define PADDING 4
#define GAP 10
#define MARK_WIDTH 16
#define ICON_SIZE 16
#define INDENT 14
#define SIZE_COLUMN 72
#define VALUE_COLUMN 0.46
#define TYPE_SHARE 0.2
#define NAME_CHARACTERS 200

struct _SvlTreeRow {
  GtkWidget parent_instance;

  char *name;
  char *label;
  char *value;
  char *stored_type;
  char *size;
  char *text;
  SvlValueType type;
  SvlDecoration decoration;
  double share;
  guint indent;
  gboolean has_children;
  gboolean is_expanded;

  /* As last drawn. */
  int name_start;
  int link_start;
  int link_end;
};

G_DEFINE_FINAL_TYPE (SvlTreeRow, svl_tree_row, GTK_TYPE_WIDGET)

static const struct {
  const char *symbol;
  const char *color;
  const char *meaning;
} marks[] = {
  [SVL_MARK_CHANGED] = { "●", "accent_color", N_ ("changed") },
  [SVL_MARK_ADDED] = { "+", "success_color", N_ ("added") },
  [SVL_MARK_REMOVED] = { "−", "error_color", N_ ("removed") },
  [SVL_MARK_HOLDS_CHANGES] = { "○", "accent_color", N_ ("holds changes") },
  [SVL_MARK_PROBLEM] = { "!", "error_color", N_ ("has a problem") },
};

/* Draws pieces of text one after another. */
typedef struct {
  GtkWidget *widget;
  GtkSnapshot *snapshot;
  PangoEllipsizeMode cut;
  int x;
} Pen;

static void
draw_text (Pen *pen, const char *text, int limit, GdkRGBA color, PangoAttribute *style)
{
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  g_autoptr (PangoLayout) layout = NULL;
  int width;

  if (style)
    pango_attr_list_insert (attributes, style);
  if (!text || !*text || limit - pen->x < GAP)
    return;

  /* With its usual figures, GNOME's font all but closes the space between two numbers. */
  pango_attr_list_insert (attributes, pango_attr_font_features_new ("tnum=1"));
  layout = gtk_widget_create_pango_layout (pen->widget, text);
  pango_layout_set_attributes (layout, attributes);
  pango_layout_set_auto_dir (layout, FALSE);
  pango_layout_set_single_paragraph_mode (layout, TRUE);
  pango_layout_set_ellipsize (layout, pen->cut);
  pango_layout_set_width (layout, (limit - pen->x) * PANGO_SCALE);
  pango_layout_get_pixel_size (layout, &width, NULL);

  gtk_snapshot_save (pen->snapshot);
  gtk_snapshot_translate (pen->snapshot, &GRAPHENE_POINT_INIT ((float) pen->x, PADDING));
  gtk_snapshot_append_layout (pen->snapshot, layout, &color);
  gtk_snapshot_restore (pen->snapshot);
  pen->x += width + GAP;
}

static GdkRGBA
fade (GdkRGBA color, float opacity)
{
  gboolean is_high_contrast =
    adw_style_manager_get_high_contrast (adw_style_manager_get_default ());

  color.alpha *= is_high_contrast ? MIN (1, opacity + 0.3f) : opacity;
  return color;
}

static void
draw_margin (SvlTreeRow *self, Pen *pen, GdkRGBA color)
{
  float height = (float) gtk_widget_get_height (pen->widget);
  int levels = MIN ((int) self->indent, gtk_widget_get_width (pen->widget) / 2 / INDENT);
  SvlRowMark mark = self->decoration.mark;
  GdkRGBA guide = fade (color, 0.1f);
  g_autoptr (GtkIconPaintable) icon = NULL;

  if (mark != SVL_MARK_NONE) {
    pen->x = PADDING;
    draw_text (pen, marks[mark].symbol, MARK_WIDTH * 2,
               svl_get_theme_color (pen->widget, marks[mark].color),
               pango_attr_weight_new (PANGO_WEIGHT_BOLD));
  }

  for (pen->x = MARK_WIDTH; levels-- > 0; pen->x += INDENT)
    gtk_snapshot_append_color (
      pen->snapshot, &guide, &GRAPHENE_RECT_INIT ((float) pen->x + ICON_SIZE / 2.f, 0, 1, height));

  if (self->has_children) {
    color = fade (color, 0.7f);
    icon = gtk_icon_theme_lookup_icon (
      gtk_icon_theme_get_for_display (gtk_widget_get_display (pen->widget)),
      self->is_expanded ? "pan-down-symbolic" : "pan-end-symbolic", NULL, ICON_SIZE,
      gtk_widget_get_scale_factor (pen->widget), GTK_TEXT_DIR_LTR, 0);
    gtk_snapshot_save (pen->snapshot);
    gtk_snapshot_translate (
      pen->snapshot, &GRAPHENE_POINT_INIT ((float) pen->x, floorf ((height - ICON_SIZE) / 2)));
    gtk_symbolic_paintable_snapshot_symbolic (GTK_SYMBOLIC_PAINTABLE (icon), pen->snapshot,
                                              ICON_SIZE, ICON_SIZE, &color, 1);
    gtk_snapshot_restore (pen->snapshot);
  }
  pen->x += ICON_SIZE + PADDING;
}

static GdkRGBA
get_value_color (SvlTreeRow *self, GdkRGBA color)
{
  if (self->type == SVL_VALUE_NUMBER || self->type == SVL_VALUE_BOOLEAN)
    return svl_get_theme_color (GTK_WIDGET (self), "accent_color");
  return self->type == SVL_VALUE_STRING ? color : fade (color, 0.6f);
}

static void
draw_value (SvlTreeRow *self, Pen *pen, int end, GdkRGBA color)
{
  const SvlDecoration *decoration = &self->decoration;

  draw_text (pen, decoration->old_value, (pen->x + end) / 2, fade (color, 0.6f),
             pango_attr_strikethrough_new (TRUE));
  draw_text (pen, self->value, decoration->note ? pen->x + (end - pen->x) * 3 / 5 : end,
             get_value_color (self, color),
             decoration->mark == SVL_MARK_CHANGED ? pango_attr_weight_new (PANGO_WEIGHT_BOLD)
                                                  : NULL);

  self->link_start = pen->x;
  if (decoration->target != SVL_NO_NODE)
    draw_text (pen, decoration->note, end, svl_get_theme_color (pen->widget, "accent_color"),
               pango_attr_underline_new (PANGO_UNDERLINE_SINGLE));
  else
    draw_text (pen, decoration->note, end, fade (color, 0.6f),
               pango_attr_style_new (PANGO_STYLE_ITALIC));
  self->link_end = pen->x - GAP;
}

/* Returns where the value has to end. */
static int
draw_type (SvlTreeRow *self, Pen *pen, int end, GdkRGBA color)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (pen->widget, self->stored_type);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  int width, height;

  pango_attr_list_insert (attributes, pango_attr_scale_new (PANGO_SCALE_SMALL));
  pango_layout_set_attributes (layout, attributes);
  pango_layout_set_auto_dir (layout, FALSE);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_width (layout, (int) (end * TYPE_SHARE) * PANGO_SCALE);
  pango_layout_get_pixel_size (layout, &width, &height);

  color = fade (color, 0.5f);
  gtk_snapshot_save (pen->snapshot);
  gtk_snapshot_translate (
    pen->snapshot,
    &GRAPHENE_POINT_INIT ((float) (end - width),
                          floorf ((float) (gtk_widget_get_height (pen->widget) - height) / 2)));
  gtk_snapshot_append_layout (pen->snapshot, layout, &color);
  gtk_snapshot_restore (pen->snapshot);
  return end - width - GAP;
}

static void
draw_size (SvlTreeRow *self, Pen *pen, int end, GdkRGBA color)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (pen->widget, self->size);
  int width;

  svl_snapshot_share (pen->snapshot, pen->widget,
                      GRAPHENE_RECT_INIT ((float) (end - SIZE_COLUMN + GAP), 0, SIZE_COLUMN - GAP,
                                          (float) gtk_widget_get_height (pen->widget)),
                      self->share);

  pango_layout_get_pixel_size (layout, &width, NULL);
  color = fade (color, 0.6f);
  gtk_snapshot_translate (pen->snapshot, &GRAPHENE_POINT_INIT ((float) (end - width), PADDING));
  gtk_snapshot_append_layout (pen->snapshot, layout, &color);
}

static void
svl_tree_row_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  SvlTreeRow *self = SVL_TREE_ROW (widget);
  GdkRGBA color = svl_get_theme_color (widget, NULL);
  int end = gtk_widget_get_width (widget) - GAP;
  int text_end = end - SIZE_COLUMN;
  Pen pen = { widget, snapshot, PANGO_ELLIPSIZE_MIDDLE };
  int value_end = self->stored_type ? draw_type (self, &pen, text_end, color) : text_end;

  draw_margin (self, &pen, color);
  self->name_start = pen.x;

  /* Values line up, except where a name needs more room. Long keys tend to differ at their ends. */
  draw_text (&pen, self->name, pen.x + (text_end - pen.x) * 2 / 3, color, NULL);
  pen.cut = PANGO_ELLIPSIZE_END;
  draw_text (&pen, self->label, value_end, color, pango_attr_weight_new (PANGO_WEIGHT_BOLD));
  pen.x = MAX (pen.x, (int) (text_end * VALUE_COLUMN));
  draw_value (self, &pen, value_end, color);
  draw_size (self, &pen, end, color);
}

static void
svl_tree_row_measure (GtkWidget *widget,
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
clear (SvlTreeRow *self)
{
  g_free (self->name);
  g_free (self->label);
  g_free (self->value);
  g_free (self->stored_type);
  g_free (self->size);
  g_free (self->text);
  svl_decoration_clear (&self->decoration);
}

static void
svl_tree_row_finalize (GObject *object)
{
  clear (SVL_TREE_ROW (object));

  G_OBJECT_CLASS (svl_tree_row_parent_class)->finalize (object);
}

static void
svl_tree_row_class_init (SvlTreeRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = svl_tree_row_finalize;
  widget_class->measure = svl_tree_row_measure;
  widget_class->snapshot = svl_tree_row_snapshot;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_TREE_ITEM);
}

static void
svl_tree_row_init (SvlTreeRow *self)
{
}

GtkWidget *
svl_tree_row_new (void)
{
  return g_object_new (SVL_TYPE_TREE_ROW, NULL);
}

static void
describe (SvlTreeRow *self)
{
  SvlRowMark mark = self->decoration.mark;
  const char *parts[] = { self->label, self->value, self->decoration.note, self->stored_type,
                          mark == SVL_MARK_NONE ? NULL : _ (marks[mark].meaning) };
  GString *text = g_string_new (self->name);

  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    if (parts[i] && *parts[i])
      g_string_append_printf (text, ", %s", parts[i]);
  self->text = g_string_free (text, FALSE);

  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, self->text,
                                  GTK_ACCESSIBLE_PROPERTY_LEVEL, (int) self->indent + 1, -1);
  gtk_accessible_update_state (
    GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_STATE_EXPANDED,
    self->has_children ? self->is_expanded : GTK_ACCESSIBLE_VALUE_UNDEFINED, -1);
}

void
svl_tree_row_fill (SvlTreeRow *self,
                   SvlSession *session,
                   SvlNode node,
                   guint indent,
                   gboolean is_expanded)
{
  const SvlDocument *document = svl_session_get_document (session);
  g_autofree char *name = svl_node_dup_display_name (document, node);
  guint64 size = svl_node_get_stored_size (document, node);
  SvlNode label = svl_node_find_caption (document, svl_session_get_rules (session), node);

  clear (self);
  self->name = svl_text_dup_preview (svl_text (*name ? name : "\"\""), NAME_CHARACTERS);
  self->label = svl_node_dup_caption (document, svl_session_get_rules (session), node);
  self->value = svl_node_dup_captioned_summary (document, node, label);
  self->type = svl_node_get_inner_root (document, node) != SVL_NO_NODE ||
                   svl_node_has_payload (document, node)
                 ? SVL_VALUE_NONE
                 : svl_node_get_value_type (document, node);
  self->stored_type = svl_node_dup_short_type (document, node);
  self->size = g_format_size (size);
  self->share = (double) size / (double) svl_document_get_stored_size (document);
  self->indent = indent;
  self->has_children = svl_node_get_first_child (document, node) != SVL_NO_NODE;
  self->is_expanded = is_expanded;
  svl_decoration_init (&self->decoration, session, node);

  describe (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

gboolean
svl_tree_row_has_expander_at (SvlTreeRow *self, double x)
{
  return self->has_children && x < self->name_start && x > self->name_start - 2 * ICON_SIZE;
}

SvlNode
svl_tree_row_get_link_at (SvlTreeRow *self, double x)
{
  return x >= self->link_start && x < self->link_end ? self->decoration.target : SVL_NO_NODE;
}

const char *
svl_tree_row_get_text (SvlTreeRow *self)
{
  return self->text ? self->text : "";
}
