#include "sizes/sizes-view.h"

#include <glib/gi18n.h>

#include "base/units.h"
#include "compare/compare-mode.h"
#include "shell/save-snapshot.h"
#include "sizes/exporter.h"
#include "sizes/forms-page.h"
#include "sizes/growth-page.h"
#include "sizes/kinds-page.h"
#include "sizes/pattern-table.h"
#include "sizes/picking.h"
#include "sizes/reporter.h"
#include "widgets/advice-row.h"
#include "widgets/treemap.h"

struct _SvlSizesView {
  SvlView parent_instance;

  GtkStack *states;
  GtkStack *pages;
  GtkStack *maps;
  SvlTreemap *treemap;
  SvlTreemap *kinds_map;
  SvlTreemap *growth_map;
  SvlTable *patterns;
  GtkListBox *advice;
  GtkLabel *advice_note;
  SvlKindsPage *kinds_page;
  SvlFormsPage *forms;
  SvlGrowthPage *growth;
  GtkLabel *summary;
  GtkLabel *pattern;
  GtkLabel *details;
  GtkWidget *browse_button;

  SvlMeasurement *measurement; /* Of an earlier revision while the next is under way. */
};

G_DEFINE_FINAL_TYPE (SvlSizesView, svl_sizes_view, SVL_TYPE_VIEW)

static SvlSession *
get_session (SvlSizesView *self)
{
  return svl_view_get_session (SVL_VIEW (self));
}

static SvlPatterns *
get_patterns (SvlSizesView *self)
{
  return svl_sizes_get_patterns (self->measurement->sizes);
}

static SvlPatternId
find_selected (SvlSizesView *self)
{
  return svl_find_pattern (get_patterns (self), svl_session_get_selection (get_session (self)));
}

static char *
dup_name (gpointer self, guint32 id)
{
  return svl_dup_pattern_name (get_patterns (self), id);
}

static char *
dup_details (gpointer data, guint32 id)
{
  SvlSizesView *self = data;
  SvlSizeGroup group = svl_sizes_get_group (self->measurement->sizes, id);
  g_autofree char *count = svl_format_count (group.count);
  g_autofree char *each = g_format_size (group.bytes / group.count);

  return g_strdup_printf (ngettext ("%s item of %s", "%s items of %s each", group.count), count,
                          each);
}

static gboolean
is_on_screen (GtkWidget *widget)
{
  return gtk_widget_get_mapped (widget) && gtk_widget_get_height (widget) > 0;
}

static void
show_selection (SvlSizesView *self)
{
  SvlPatternId id = self->measurement ? find_selected (self) : SVL_NO_PATTERN;
  g_autofree char *pattern = id != SVL_NO_PATTERN ? svl_patterns_dup_text (get_patterns (self), id)
                                                  : NULL;
  g_autofree char *details = id != SVL_NO_PATTERN ? dup_details (self, id) : NULL;

  gtk_label_set_text (self->pattern, pattern ? pattern : "");
  gtk_label_set_text (self->details, details ? details : "");
  gtk_widget_set_sensitive (self->browse_button, id != SVL_NO_PATTERN);
  svl_treemap_select (self->treemap, id);

  /* The view opens on its top rows, whatever was selected elsewhere. */
  if (id != svl_table_get_selected_row (self->patterns))
    svl_table_select_row (self->patterns,
                          id != 0 && is_on_screen (GTK_WIDGET (self->patterns)) ? id : SVL_NO_ROW);
}

static void
on_tile_selected (SvlSizesView *self, guint id)
{
  svl_pick_pattern (get_session (self), get_patterns (self), id);
}

static void
on_pattern_selected (SvlSizesView *self, guint id)
{
  on_tile_selected (self, id);
  svl_treemap_reveal (self->treemap, id);
}

static void
on_advice_selected (SvlSizesView *self, GtkListBoxRow *row)
{
  if (row)
    on_pattern_selected (
      self, g_array_index (self->measurement->advice, SvlAdvice, gtk_list_box_row_get_index (row))
              .pattern);
}

static void
show_in_browse (SvlSizesView *self)
{
  svl_browse_pattern (get_session (self), get_patterns (self), find_selected (self));
}

static GtkWidget *
create_advice_row (const SvlSizes *sizes, const SvlAdvice *advice)
{
  g_autofree char *pattern =
    svl_patterns_dup_text (svl_sizes_get_patterns (sizes), advice->pattern);
  g_autofree char *saving = svl_format_size_change (-(gint64) advice->saves_bytes);
  g_autofree char *share = g_strdup_printf ("%.1f%%", 100 * (double) advice->saves_bytes /
                                                        (double) svl_sizes_get_total (sizes));

  return svl_advice_row_new (
    &(SvlAdviceTexts){ svl_advice_kind_get_title (advice->kind), advice->reason,
                       advice->pattern != 0 ? pattern : NULL, saving, share });
}

static void
on_page_changed (SvlSizesView *self, GParamSpec *property, GtkStack *pages)
{
  const char *name = gtk_stack_get_visible_child_name (pages);
  SvlTreemap *map = g_strcmp0 (name, "growth") == 0  ? self->growth_map
                    : g_strcmp0 (name, "kinds") == 0 ? self->kinds_map
                                                     : self->treemap;

  if (self->maps)
    gtk_stack_set_visible_child (self->maps, GTK_WIDGET (map));
}

static void
on_comparing_changed (SvlSizesView *self)
{
  if (gtk_widget_get_visible (GTK_WIDGET (self->growth)))
    gtk_stack_set_visible_child (self->pages, GTK_WIDGET (self->growth));
}

static void
show_advice (SvlSizesView *self)
{
  const GArray *advice = self->measurement->advice;

  for (guint i = 0; i < advice->len; i++)
    gtk_list_box_append (self->advice, create_advice_row (self->measurement->sizes,
                                                          &g_array_index (advice, SvlAdvice, i)));
  gtk_widget_set_visible (GTK_WIDGET (self->advice), advice->len > 0);
  gtk_label_set_text (
    self->advice_note,
    advice->len > 0
      ? _ ("Each saving is worked out from this save, unwrapped, as if it were the only "
           "change. They do not add up.")
      : _ ("Nothing here would make this save much smaller."));
}

static void
show_summary (SvlSizesView *self)
{
  guint32 n_patterns = svl_patterns_get_count (get_patterns (self));
  g_autofree char *size = g_format_size (svl_sizes_get_total (self->measurement->sizes));
  g_autofree char *count = svl_format_count (n_patterns);
  g_autofree char *summary =
    g_strdup_printf (ngettext ("%s in %s pattern", "%s in %s patterns", n_patterns), size, count);

  gtk_label_set_text (self->summary, summary);
}

static void
forget (SvlSizesView *self, const char *state)
{
  GtkListBoxRow *row;

  gtk_list_box_unselect_all (self->advice);
  while ((row = gtk_list_box_get_row_at_index (self->advice, 0)))
    gtk_list_box_remove (self->advice, GTK_WIDGET (row));
  svl_treemap_set_tree (self->treemap, NULL);
  svl_table_set_n_rows (self->patterns, 0);
  svl_kinds_page_set_sizes (self->kinds_page, NULL);
  svl_free_on_worker (g_steal_pointer (&self->measurement), (GDestroyNotify) svl_measurement_free);
  gtk_stack_set_visible_child_name (self->states, state);
}

static void
on_measured (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  SvlSizesView *self = owner;
  SvlNode zoomed = SVL_NO_NODE;

  if (self->measurement)
    zoomed = svl_patterns_get (get_patterns (self), svl_treemap_get_top (self->treemap))->first;

  forget (self, result ? "sizes" : "stopped");
  if (error) {
    svl_request_report (get_session (self), _ ("Could Not Measure the Save"), error);
    return;
  }

  self->measurement = result;
  svl_table_set_n_rows (self->patterns, svl_patterns_get_count (get_patterns (self)));
  svl_treemap_set_tree (self->treemap, svl_sizes_get_tree (self->measurement->sizes));
  if (svl_find_pattern (get_patterns (self), zoomed) != SVL_NO_PATTERN)
    svl_treemap_zoom_to (self->treemap, svl_find_pattern (get_patterns (self), zoomed));
  svl_kinds_page_set_sizes (self->kinds_page, self->measurement->sizes);
  show_advice (self);
  show_summary (self);
  show_selection (self);
  if (zoomed == SVL_NO_NODE && gtk_widget_get_mapped (GTK_WIDGET (self)))
    gtk_widget_grab_focus (gtk_stack_get_visible_child (self->maps));
}

static gpointer
measure (gpointer input, const SvlProgress *progress, GError **error)
{
  SvlSaveSnapshot *revision = input;

  return svl_measurement_new (revision->file, revision->document, progress, error);
}

static const SvlJobType measure_job = {
  .run = measure,
  .done = on_measured,
  .free_input = (GDestroyNotify) svl_save_snapshot_free,
  .free_result = (GDestroyNotify) svl_measurement_free,
};

static void
on_opened (SvlSizesView *self)
{
  svl_jobs_drop (svl_session_get_jobs (get_session (self)), &measure_job, self);
  forget (self, "working");
}

static void
svl_sizes_view_refresh (SvlView *view)
{
  SvlSizesView *self = SVL_SIZES_VIEW (view);
  SvlSession *session = get_session (self);

  if (!self->measurement)
    gtk_stack_set_visible_child_name (self->states, "working");
  svl_jobs_start (svl_session_get_jobs (session), &measure_job, self, _ ("Measuring…"),
                  svl_save_snapshot_new (session));
}

static void
svl_sizes_view_constructed (GObject *object)
{
  SvlSizesView *self = SVL_SIZES_VIEW (object);

  G_OBJECT_CLASS (svl_sizes_view_parent_class)->constructed (object);

  svl_growth_page_follow (self->growth, svl_compare_attach (SVL_VIEW (self)), self->growth_map);
  g_signal_connect_swapped (self->growth, "notify::visible", G_CALLBACK (on_comparing_changed),
                            self);
  svl_forms_page_set_up (self->forms, get_session (self),
                         svl_exporter_get_menu (svl_exporter_attach (SVL_VIEW (self))));
  svl_kinds_page_set_up (self->kinds_page, get_session (self), self->kinds_map);
  svl_view_add_report_action (SVL_VIEW (self));
  g_signal_connect_object (get_session (self), "opened", G_CALLBACK (on_opened), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (get_session (self), "notify::selection", G_CALLBACK (show_selection),
                           self, G_CONNECT_SWAPPED);
}

static void
svl_sizes_view_dispose (GObject *object)
{
  SvlSizesView *self = SVL_SIZES_VIEW (object);

  if (self->measurement)
    forget (self, "empty");

  G_OBJECT_CLASS (svl_sizes_view_parent_class)->dispose (object);
}

static void
svl_sizes_view_class_init (SvlSizesViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = svl_sizes_view_constructed;
  G_OBJECT_CLASS (klass)->dispose = svl_sizes_view_dispose;
  SVL_VIEW_CLASS (klass)->refresh = svl_sizes_view_refresh;

  g_type_ensure (SVL_TYPE_FORMS_PAGE);
  g_type_ensure (SVL_TYPE_GROWTH_PAGE);
  g_type_ensure (SVL_TYPE_KINDS_PAGE);
  g_type_ensure (SVL_TYPE_TABLE);
  g_type_ensure (SVL_TYPE_TREEMAP);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/saveloupe/Saveloupe/sizes/sizes-view.ui");
  gtk_widget_class_bind_template_child (widget_class, SvlSizesView, states);
  gtk_widget_class_bind_template_child (widget_class, SvlSizesView, pages);
  gtk_widget_class_bind_template_child (widget_class, SvlSizesView, maps);
  gtk_widget_class_bind_template_child (widget_class, SvlSizesView, treemap);
  gtk_widget_class_bind_template_child (widget_class, SvlSizesView, growth_map);
  gtk_widget_class_bind_template_child (widget_class, SvlSizesView, kinds_map);
  gtk_widget_class_bind_template_child (widget_class, SvlSizesView, kinds_page);
  gtk_widget_class_bind_template_child (widget_class, SvlSizesView, patterns);
  gtk_widget_class_bind_template_child (widget_class, SvlSizesView, advice);
  gtk_widget_class_bind_template_child (widget_class, SvlSizesView, advice_note);
  gtk_widget_class_bind_template_child (widget_class, SvlSizesView, forms);
  gtk_widget_class_bind_template_child (widget_class, SvlSizesView, growth);
  gtk_widget_class_bind_template_child (widget_class, SvlSizesView, summary);
  gtk_widget_class_bind_template_child (widget_class, SvlSizesView, pattern);
  gtk_widget_class_bind_template_child (widget_class, SvlSizesView, details);
  gtk_widget_class_bind_template_child (widget_class, SvlSizesView, browse_button);
  gtk_widget_class_bind_template_callback (widget_class, on_advice_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_page_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_pattern_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_tile_selected);
  gtk_widget_class_bind_template_callback (widget_class, show_in_browse);
  gtk_widget_class_bind_template_callback (widget_class, svl_sizes_view_refresh);
}

static void
svl_sizes_view_init (SvlSizesView *self)
{
  static const SvlTreemapSource source = { dup_name, dup_details };

  gtk_widget_init_template (GTK_WIDGET (self));
  svl_treemap_set_source (self->treemap, _ ("Treemap of the save’s bytes"), &source, self);
  svl_pattern_table_set_up (self->patterns, &self->measurement);
}
