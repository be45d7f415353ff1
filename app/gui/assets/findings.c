#include "assets/findings.h"

#include <glib/gi18n.h>

#include "base/units.h"
#include "widgets/advice-row.h"

#define PAGE_ROWS 50

struct _SvlFindings {
  AdwBin parent_instance;

  GtkListBox *list;
  GtkWidget *more_button;
  GtkLabel *note;

  const SvlSceneAssets *assets;
  const GPtrArray *items;
  void (*add_row) (SvlFindings *self, gconstpointer item);
  GPtrArray *files; /* What each row is about, or NULL. */
};

G_DEFINE_FINAL_TYPE (SvlFindings, svl_findings, ADW_TYPE_BIN)

static guint file_chosen_signal;

static void
add_advice (SvlFindings *self, gconstpointer item)
{
  const SvlAssetAdvice *advice = item;
  g_autofree char *saving = svl_format_size_change (-(gint64) advice->saves_bytes);

  g_ptr_array_add (self->files, advice->file);
  gtk_list_box_append (self->list, svl_advice_row_new (&(SvlAdviceTexts){
                                     svl_asset_advice_kind_get_label (advice->kind),
                                     advice->message, advice->file->id, saving }));
}

static void
add_problem (SvlFindings *self, gconstpointer item)
{
  const SvlProblem *problem = item;
  g_autofree char *title =
    g_strdup_printf ("%s: %s", svl_problem_kind_get_label (problem->kind), problem->subject);
  g_autofree char *place = svl_problem_describe_place (problem);

  g_ptr_array_add (self->files, (gpointer) svl_scene_assets_locate_problem (self->assets, problem));
  gtk_list_box_append (self->list, svl_advice_row_new (&(SvlAdviceTexts){
                                     title, svl_problem_kind_get_effect (problem->kind), place }));
}

static void
show_more (SvlFindings *self)
{
  guint end = MIN (self->files->len + PAGE_ROWS, self->items->len);

  while (self->files->len < end)
    self->add_row (self, self->items->pdata[self->files->len]);
  gtk_widget_set_visible (self->more_button, end < self->items->len);
  gtk_widget_set_visible (GTK_WIDGET (self->list), end > 0);
}

static void
show (SvlFindings *self,
      const SvlSceneAssets *assets,
      const GPtrArray *items,
      const char *name,
      const char *note)
{
  GtkListBoxRow *row;

  gtk_list_box_unselect_all (self->list);
  while ((row = gtk_list_box_get_row_at_index (self->list, 0)))
    gtk_list_box_remove (self->list, GTK_WIDGET (row));
  g_ptr_array_set_size (self->files, 0);

  self->assets = assets;
  self->items = items;
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->list), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                  -1);
  gtk_label_set_text (self->note, note);
  show_more (self);
}

void
svl_findings_show_advice (SvlFindings *self, const SvlSceneAssets *assets)
{
  self->add_row = add_advice;
  show (self, assets, assets->advice, _ ("Advice"),
        assets->advice->len > 0
          ? _ ("Each saving is an estimate for the desktop, as if it were the only change.")
          : _ ("Nothing here stands out as wasteful."));
}

void
svl_findings_show_problems (SvlFindings *self, const SvlSceneAssets *assets)
{
  self->add_row = add_problem;
  show (self, assets, assets->problems, _ ("Problems"),
        assets->project ? assets->project->left_out : "");
}

static void
on_row_selected (SvlFindings *self, GtkListBoxRow *row)
{
  const SvlProjectFile *file = row ? self->files->pdata[gtk_list_box_row_get_index (row)] : NULL;

  if (file)
    g_signal_emit (self, file_chosen_signal, 0, file->id);
}

static void
svl_findings_finalize (GObject *object)
{
  g_ptr_array_unref (SVL_FINDINGS (object)->files);

  G_OBJECT_CLASS (svl_findings_parent_class)->finalize (object);
}

static void
svl_findings_class_init (SvlFindingsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = svl_findings_finalize;

  file_chosen_signal = g_signal_new ("file-chosen", SVL_TYPE_FINDINGS, G_SIGNAL_RUN_LAST, 0, NULL,
                                     NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/saveloupe/Saveloupe/assets/findings.ui");
  gtk_widget_class_bind_template_child (widget_class, SvlFindings, list);
  gtk_widget_class_bind_template_child (widget_class, SvlFindings, more_button);
  gtk_widget_class_bind_template_child (widget_class, SvlFindings, note);
  gtk_widget_class_bind_template_callback (widget_class, on_row_selected);
  gtk_widget_class_bind_template_callback (widget_class, show_more);
}

static void
svl_findings_init (SvlFindings *self)
{
  self->files = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
}
