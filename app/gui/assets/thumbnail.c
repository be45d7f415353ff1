#include "assets/thumbnail.h"

#include "widgets/dialogs.h"

#define MIN_ICON_SIDE 16

struct _SvlThumbnail {
  GtkWidget parent_instance;

  SvlThumbnails *thumbnails;
  char *path; /* NULL unless there is an image to show. */
  const char *icon;
};

G_DEFINE_FINAL_TYPE (SvlThumbnail, svl_thumbnail, GTK_TYPE_WIDGET)

GdkTexture *
svl_thumbnail_get_texture (SvlThumbnail *self)
{
  return self->path ? svl_thumbnails_get (self->thumbnails, self->path) : NULL;
}

static void
center (GtkWidget *widget, GtkSnapshot *snapshot, double width, double height)
{
  gtk_snapshot_translate (
    snapshot, &GRAPHENE_POINT_INIT ((float) (int) ((gtk_widget_get_width (widget) - width) / 2),
                                    (float) (int) ((gtk_widget_get_height (widget) - height) / 2)));
}

static void
draw_icon (SvlThumbnail *self, GtkSnapshot *snapshot)
{
  GtkWidget *widget = GTK_WIDGET (self);
  int side = MAX (gtk_widget_get_height (widget) / 2 / MIN_ICON_SIDE, 1) * MIN_ICON_SIDE;
  GdkRGBA color = svl_get_theme_color (widget, NULL);
  g_autoptr (GtkIconPaintable) icon = gtk_icon_theme_lookup_icon (
    gtk_icon_theme_get_for_display (gtk_widget_get_display (widget)), self->icon, NULL, side,
    gtk_widget_get_scale_factor (widget), GTK_TEXT_DIR_NONE, 0);

  color.alpha *= 0.55f;
  center (widget, snapshot, side, side);
  gtk_symbolic_paintable_snapshot_symbolic (GTK_SYMBOLIC_PAINTABLE (icon), snapshot, side, side,
                                            &color, 1);
}

static void
svl_thumbnail_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  SvlThumbnail *self = SVL_THUMBNAIL (widget);
  GdkTexture *texture = svl_thumbnail_get_texture (self);

  if (texture) {
    double width = gdk_texture_get_width (texture);
    double height = gdk_texture_get_height (texture);
    double scale =
      MIN (gtk_widget_get_width (widget) / width, gtk_widget_get_height (widget) / height);

    center (widget, snapshot, scale * width, scale * height);
    gdk_paintable_snapshot (GDK_PAINTABLE (texture), snapshot, scale * width, scale * height);
  } else if (self->icon) {
    draw_icon (self, snapshot);
  }
}

static void
svl_thumbnail_finalize (GObject *object)
{
  SvlThumbnail *self = SVL_THUMBNAIL (object);

  g_clear_object (&self->thumbnails);
  g_free (self->path);

  G_OBJECT_CLASS (svl_thumbnail_parent_class)->finalize (object);
}

static void
svl_thumbnail_class_init (SvlThumbnailClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = svl_thumbnail_finalize;
  GTK_WIDGET_CLASS (klass)->snapshot = svl_thumbnail_snapshot;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "thumbnail");
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_IMG);
}

static void
svl_thumbnail_init (SvlThumbnail *self)
{
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
}

void
svl_thumbnail_show (SvlThumbnail *self,
                    SvlThumbnails *thumbnails,
                    const SvlSceneAssets *assets,
                    const SvlAssetEntry *entry)
{
  static const char *const icons[] = {
    [SVL_ASSET_OTHER] = "text-x-generic-symbolic",
    [SVL_ASSET_TEXTURE] = "image-x-generic-symbolic",
    [SVL_ASSET_AUDIO] = "audio-x-generic-symbolic",
    [SVL_ASSET_MESH] = "package-x-generic-symbolic",
  };

  if (g_set_object (&self->thumbnails, thumbnails))
    g_signal_connect_object (thumbnails, "loaded", G_CALLBACK (gtk_widget_queue_draw), self,
                             G_CONNECT_SWAPPED);

  g_clear_pointer (&self->path, g_free);
  if (entry->file && entry->file->kind == SVL_ASSET_TEXTURE)
    self->path = svl_project_dup_path (assets->project, entry->file);
  self->icon = entry->asset ? icons[entry->asset->kind] : "svl-scenes-symbolic";

  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  svl_asset_entry_get_kind_label (entry), -1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}
