#include "assets/asset-details.h"

#include <glib/gi18n.h>

#include "inspect/travel/explain.h"
#include "widgets/bindings.h"
#include "widgets/links.h"

#define MAX_LINKS 200
#define SCENE_SCHEME "scene:"
#define FILE_SCHEME "asset:"

struct _SvlAssetDetails {
  GtkBox parent_instance;

  SvlThumbnail *thumbnail;
  GtkLabel *name;
  GtkLabel *facts;
  GtkLabel *chain;
  GtkLabel *sharers_heading;
  GtkLabel *sharers;
};

G_DEFINE_FINAL_TYPE (SvlAssetDetails, svl_asset_details, GTK_TYPE_BOX)

static guint scene_chosen_signal;
static guint file_chosen_signal;

static void
follow_link (gpointer self, const char *uri)
{
  g_signal_emit (self,
                 g_str_has_prefix (uri, SCENE_SCHEME) ? scene_chosen_signal : file_chosen_signal, 0,
                 strchr (uri, ':') + 1);
}

/* Shows the file's name, with its whole @id as the tooltip. A NULL @scheme makes no link. */
static void
append_name (GString *markup, const char *separator, const char *scheme, const char *id)
{
  g_autofree char *name = g_path_get_basename (id);
  g_autofree char *tooltip = g_markup_escape_text (id, -1);
  g_autofree char *item = scheme ? g_markup_printf_escaped ("<a href=\"%s%s\" title=\"%s\">%s</a>",
                                                            scheme, id, tooltip, name)
                                 : g_markup_escape_text (name, -1);

  g_string_append_printf (markup, "%s%s", markup->len > 0 ? separator : "", item);
}

static void
show_chain (SvlAssetDetails *self, const SvlSceneAssets *assets, const SvlAssetEntry *entry)
{
  g_autoptr (GPtrArray) chain = svl_scene_assets_dup_chain (assets, entry);
  g_autoptr (GString) markup = g_string_new (NULL);

  for (guint i = 0; i < chain->len; i++) {
    const SvlProjectFile *file = chain->pdata[i];

    append_name (markup, " → ",
                 file != entry->file && file->role != SVL_FILE_CODE ? FILE_SCHEME : NULL, file->id);
  }

  gtk_label_set_markup (self->chain, markup->str);
}

static void
show_sharers (SvlAssetDetails *self, const SvlSceneAssets *assets, const SvlAssetEntry *entry)
{
  g_autoptr (GPtrArray) sharers = svl_scene_assets_dup_sharers (assets, entry);
  g_autoptr (GString) markup = g_string_new (NULL);

  for (guint i = 0; i < MIN (sharers->len, MAX_LINKS); i++)
    append_name (markup, ", ", SCENE_SCHEME, ((const SvlScene *) sharers->pdata[i])->id);
  if (sharers->len > MAX_LINKS)
    g_string_append (markup, ", …");

  gtk_label_set_text (self->sharers_heading, assets->scene ? _ ("Shared with") : _ ("Loaded by"));
  if (sharers->len > 0)
    gtk_label_set_markup (self->sharers, markup->str);
  else
    gtk_label_set_text (self->sharers, _ ("No other scene"));
}

/* What an estimate rests on, or NULL. */
static const char *
get_basis (const SvlAssetEntry *entry)
{
  if (!entry->file || entry->source != SVL_WEIGHT_ESTIMATED)
    return NULL;
  return entry->file->detail ? entry->file->detail : _ ("the size of its file");
}

void
svl_asset_details_show (SvlAssetDetails *self,
                        SvlThumbnails *thumbnails,
                        const SvlSceneAssets *assets,
                        const SvlAssetEntry *entry)
{
  g_autofree char *size = g_format_size (entry->bytes);
  g_autofree char *facts =
    g_strjoin (" · ", size, svl_describe_weight_source (entry->source), get_basis (entry), NULL);

  svl_thumbnail_show (self->thumbnail, thumbnails, assets, entry);
  gtk_label_set_text (self->name, entry->id);
  gtk_label_set_text (self->facts, facts);
  show_chain (self, assets, entry);
  show_sharers (self, assets, entry);
}

static void
svl_asset_details_class_init (SvlAssetDetailsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  scene_chosen_signal = g_signal_new ("scene-chosen", SVL_TYPE_ASSET_DETAILS, G_SIGNAL_RUN_LAST, 0,
                                      NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
  file_chosen_signal = g_signal_new ("file-chosen", SVL_TYPE_ASSET_DETAILS, G_SIGNAL_RUN_LAST, 0,
                                     NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);

  g_type_ensure (SVL_TYPE_THUMBNAIL);
  gtk_widget_class_set_css_name (widget_class, "assetdetails");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/saveloupe/Saveloupe/assets/asset-details.ui");
  gtk_widget_class_bind_template_child (widget_class, SvlAssetDetails, thumbnail);
  gtk_widget_class_bind_template_child (widget_class, SvlAssetDetails, name);
  gtk_widget_class_bind_template_child (widget_class, SvlAssetDetails, facts);
  gtk_widget_class_bind_template_child (widget_class, SvlAssetDetails, chain);
  gtk_widget_class_bind_template_child (widget_class, SvlAssetDetails, sharers_heading);
  gtk_widget_class_bind_template_child (widget_class, SvlAssetDetails, sharers);
}

static void
svl_asset_details_init (SvlAssetDetails *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  svl_show_while_text (self->chain, self->chain);
  svl_label_follow_links (self->chain, follow_link, self);
  svl_label_follow_links (self->sharers, follow_link, self);
}
