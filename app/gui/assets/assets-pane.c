#include "assets/assets-pane.h"

#include <glib/gi18n.h>

#include "assets/asset-details.h"
#include "assets/asset-table.h"
#include "assets/findings.h"
#include "widgets/treemap.h"

struct _SvlAssetsPane {
  GtkBox parent_instance;

  GtkLabel *title;
  GtkLabel *summary;
  GtkWidget *all_button;
  GtkWidget *switcher;
  SvlTreemap *treemap;
  GtkStack *pages;
  SvlTable *table;
  SvlFindings *advice;
  SvlFindings *problems;
  SvlAssetDetails *details;

  SvlAssetSource source;
  const SvlPlatform *platform;
  guint detailed; /* The entry in the details, which stays while a group is selected. */
};

G_DEFINE_FINAL_TYPE (SvlAssetsPane, svl_assets_pane, GTK_TYPE_BOX)

static guint closed_signal;

static void
show_details (SvlAssetsPane *self, guint index)
{
  const SvlAssetEntry *entry = svl_scene_assets_get (self->source.assets, index);

  if (entry) {
    self->detailed = index;
    svl_asset_details_show (self->details, self->source.thumbnails, self->source.assets, entry);
  }
}

static void
on_row_selected (SvlAssetsPane *self, guint row)
{
  svl_treemap_select (self->treemap, svl_scene_assets_get_item_of_entry (row));
  show_details (self, row);
}

static void
on_row_activated (SvlAssetsPane *self, guint row)
{
  svl_treemap_reveal (self->treemap, svl_scene_assets_get_item_of_entry (row));
}

static void
on_tile_selected (SvlAssetsPane *self, guint item)
{
  svl_table_select_row (self->table, svl_scene_assets_get_entry_of_item (item));
  show_details (self, svl_scene_assets_get_entry_of_item (item));
}

static void
select_entry (SvlAssetsPane *self, guint index)
{
  svl_table_select_row (self->table, index);
  on_row_selected (self, index);
}

static void
select_file (SvlAssetsPane *self, const char *id)
{
  guint index = svl_scene_assets_find (self->source.assets, id);

  if (index != SVL_NO_ENTRY)
    select_entry (self, index);
}

static void
show_scene (SvlAssetsPane *self, const SvlScene *scene)
{
  const SvlSceneAssets *assets = self->source.assets;

  svl_assets_pane_show (self, assets->world, assets->project, scene, self->platform);
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

/* The asset that led there stays selected. */
static void
on_scene_chosen (SvlAssetsPane *self, const char *id)
{
  const SvlSceneAssets *assets = self->source.assets;
  g_autofree char *asset = g_strdup (svl_scene_assets_get (assets, self->detailed)->id);

  show_scene (self, svl_world_find_scene (assets->world, id));
  select_file (self, asset);
}

static void
show_all_scenes (SvlAssetsPane *self)
{
  show_scene (self, NULL);
}

static void
go_back (SvlAssetsPane *self)
{
  g_signal_emit (self, closed_signal, 0);
}

static void
show_heading (SvlAssetsPane *self)
{
  const SvlSceneAssets *assets = self->source.assets;
  g_autofree char *size = g_format_size (assets->bytes);
  g_autofree char *shared = g_format_size (assets->shared_bytes);
  g_autofree char *summary = self->platform ? g_strdup_printf (_ ("%s on “%s”, %s shared"), size,
                                                               self->platform->name, shared)
                                            : g_strdup_printf (_ ("%s, %s shared"), size, shared);

  gtk_label_set_text (self->title, assets->scene ? assets->scene->id : _ ("All Scenes"));
  gtk_label_set_text (self->summary, summary);
  gtk_widget_set_visible (self->all_button, assets->scene != NULL);
}

static void
show_findings (SvlAssetsPane *self)
{
  const SvlSceneAssets *assets = self->source.assets;
  g_autofree char *advice = g_strdup_printf (_ ("A_dvice (%u)"), assets->advice->len);
  g_autofree char *problems = g_strdup_printf (_ ("_Problems (%u)"), assets->problems->len);

  svl_findings_show_advice (self->advice, assets);
  svl_findings_show_problems (self->problems, assets);
  gtk_stack_page_set_title (gtk_stack_get_page (self->pages, GTK_WIDGET (self->advice)), advice);
  gtk_stack_page_set_title (gtk_stack_get_page (self->pages, GTK_WIDGET (self->problems)),
                            problems);

  gtk_widget_set_visible (self->switcher, assets->project != NULL);
  if (!assets->project)
    svl_assets_pane_show_page (self, "assets");
}

void
svl_assets_pane_show (SvlAssetsPane *self,
                      SvlWorld *world,
                      SvlProject *project,
                      const SvlScene *scene,
                      const SvlPlatform *platform)
{
  g_autoptr (SvlSceneAssets) old = self->source.assets;

  if (old && old->project != project)
    svl_thumbnails_forget (self->source.thumbnails);

  svl_table_set_n_rows (self->table, 0);
  self->source.assets = svl_scene_assets_new (world, project, scene, platform);
  self->platform = platform;

  svl_treemap_set_tree (self->treemap, self->source.assets->tree);
  svl_table_set_n_rows (self->table, self->source.assets->entries->len);
  show_heading (self);
  show_findings (self);
  select_entry (self, self->source.assets->entries->len > 0 ? 0 : SVL_NO_ENTRY);
  gtk_widget_set_visible (GTK_WIDGET (self->details), self->source.assets->entries->len > 0);
}

void
svl_assets_pane_show_page (SvlAssetsPane *self, const char *name)
{
  gtk_stack_set_visible_child_name (self->pages, name);
}

void
svl_assets_pane_set_jobs (SvlAssetsPane *self, SvlJobs *jobs)
{
  self->source.thumbnails = svl_thumbnails_new (jobs);
}

static char *
dup_tile_name (gpointer data, guint32 item)
{
  return svl_scene_assets_dup_item_name (SVL_ASSETS_PANE (data)->source.assets, item);
}

static char *
dup_tile_details (gpointer data, guint32 item)
{
  const SvlAssetEntry *entry = svl_scene_assets_get (SVL_ASSETS_PANE (data)->source.assets,
                                                     svl_scene_assets_get_entry_of_item (item));

  return entry ? g_strjoin ("\n", entry->id, entry->file ? entry->file->detail : NULL, NULL) : NULL;
}

static gboolean
svl_assets_pane_grab_focus (GtkWidget *widget)
{
  SvlAssetsPane *self = SVL_ASSETS_PANE (widget);

  if (gtk_stack_get_visible_child (self->pages) == GTK_WIDGET (self->table))
    return gtk_widget_grab_focus (GTK_WIDGET (self->table));
  return gtk_widget_child_focus (self->switcher, GTK_DIR_TAB_FORWARD);
}

static void
svl_assets_pane_finalize (GObject *object)
{
  SvlAssetsPane *self = SVL_ASSETS_PANE (object);

  g_clear_pointer (&self->source.assets, svl_scene_assets_free);
  g_clear_object (&self->source.thumbnails);

  G_OBJECT_CLASS (svl_assets_pane_parent_class)->finalize (object);
}

static void
svl_assets_pane_class_init (SvlAssetsPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = svl_assets_pane_finalize;
  widget_class->grab_focus = svl_assets_pane_grab_focus;

  closed_signal = g_signal_new ("closed", SVL_TYPE_ASSETS_PANE, G_SIGNAL_RUN_LAST | G_SIGNAL_ACTION,
                                0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_add_binding_signal (widget_class, GDK_KEY_Escape, 0, "closed", NULL);
  gtk_widget_class_add_binding_signal (widget_class, GDK_KEY_Left, GDK_ALT_MASK, "closed", NULL);

  g_type_ensure (SVL_TYPE_ASSET_DETAILS);
  g_type_ensure (SVL_TYPE_FINDINGS);
  g_type_ensure (SVL_TYPE_TABLE);
  g_type_ensure (SVL_TYPE_TREEMAP);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/saveloupe/Saveloupe/assets/assets-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, SvlAssetsPane, title);
  gtk_widget_class_bind_template_child (widget_class, SvlAssetsPane, summary);
  gtk_widget_class_bind_template_child (widget_class, SvlAssetsPane, all_button);
  gtk_widget_class_bind_template_child (widget_class, SvlAssetsPane, switcher);
  gtk_widget_class_bind_template_child (widget_class, SvlAssetsPane, treemap);
  gtk_widget_class_bind_template_child (widget_class, SvlAssetsPane, pages);
  gtk_widget_class_bind_template_child (widget_class, SvlAssetsPane, table);
  gtk_widget_class_bind_template_child (widget_class, SvlAssetsPane, advice);
  gtk_widget_class_bind_template_child (widget_class, SvlAssetsPane, problems);
  gtk_widget_class_bind_template_child (widget_class, SvlAssetsPane, details);
  gtk_widget_class_bind_template_callback (widget_class, go_back);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_row_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_scene_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_tile_selected);
  gtk_widget_class_bind_template_callback (widget_class, select_file);
  gtk_widget_class_bind_template_callback (widget_class, show_all_scenes);
}

static void
svl_assets_pane_init (SvlAssetsPane *self)
{
  static const SvlTreemapSource source = { dup_tile_name, dup_tile_details };

  gtk_widget_init_template (GTK_WIDGET (self));
  svl_treemap_set_source (self->treemap, _ ("Treemap of the assets"), &source, self);
  svl_asset_table_set_up (self->table, &self->source);
}
