#include "widgets/palette.h"

#include "widgets/dialogs.h"

/* From the GNOME palette: blue, orange, green, purple, yellow, red, a teal and brown. */
static const guint32 on_light[SVL_PALETTE_N_SERIES] = {
  0x1c71d8, 0xe66100, 0x26a269, 0x9141ac, 0xc88800, 0xc01c28, 0x2190a4, 0x865e3c,
};
static const guint32 on_dark[SVL_PALETTE_N_SERIES] = {
  0x62a0ea, 0xffa348, 0x57e389, 0xdc8add, 0xf8e45c, 0xf66151, 0x5bc8d9, 0xcdab8f,
};

static GdkRGBA
from_hex (guint32 hex)
{
  return (GdkRGBA){ (float) (hex >> 16) / 255, (float) (hex >> 8 & 0xff) / 255,
                    (float) (hex & 0xff) / 255, 1 };
}

GdkRGBA
svl_color_mix (GdkRGBA from, GdkRGBA to, double amount)
{
  float share = (float) amount;

  return (GdkRGBA){
    from.red + (to.red - from.red) * share,
    from.green + (to.green - from.green) * share,
    from.blue + (to.blue - from.blue) * share,
    from.alpha + (to.alpha - from.alpha) * share,
  };
}

void
svl_palette_init (SvlPalette *palette, GtkWidget *widget)
{
  AdwStyleManager *style = adw_style_manager_get_default ();
  gboolean strong = adw_style_manager_get_high_contrast (style);
  GdkRGBA background = svl_get_theme_color (widget, "view_bg_color");
  GdkRGBA text = svl_get_theme_color (widget, "view_fg_color");

  *palette = (SvlPalette){
    .background = background,
    .text = text,
    .dim_text = svl_color_mix (background, text, strong ? 0.9 : 0.62),
    .grid = svl_color_mix (background, text, strong ? 0.5 : 0.12),
    .outline = strong ? text : background,
    .accent = svl_get_theme_color (widget, "accent_color"),
    .success = svl_get_theme_color (widget, "success_color"),
    .warning = svl_get_theme_color (widget, "warning_color"),
    .error = svl_get_theme_color (widget, "error_color"),
    .is_dark = adw_style_manager_get_dark (style),
    .is_high_contrast = strong,
  };

  for (guint i = 0; i < SVL_PALETTE_N_SERIES; i++) {
    GdkRGBA hue = from_hex (palette->is_dark ? on_dark[i] : on_light[i]);

    palette->series[i] = strong ? svl_color_mix (hue, text, 0.2) : hue;
    palette->fills[i] = svl_color_mix (background, hue, strong ? 0.22 : 0.36);
  }
}

void
svl_palette_watch (GtkWidget *widget)
{
  g_signal_connect_object (adw_style_manager_get_default (), "notify",
                           G_CALLBACK (gtk_widget_queue_draw), widget, G_CONNECT_SWAPPED);
}
