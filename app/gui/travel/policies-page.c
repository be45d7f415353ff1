#include "travel/policies-page.h"

#include <glib/gi18n.h>

#include "base/units.h"
#include "inspect/travel/explain.h"
#include "travel/plan-job.h"
#include "travel/policy-chart.h"
#include "widgets/table.h"

enum {
  COLUMN_BUDGET,
  COLUMN_POLICY,
  COLUMN_LOADED,
  COLUMN_MEAN,
  COLUMN_MISSES,
  COLUMN_WAITING,
  COLUMN_EARLY,
  COLUMN_PEAK,
};

struct _SvlPoliciesPage {
  SvlScenesPane parent_instance;

  GtkLabel *verdict;
  AdwBin *chart_bin;
  GtkWidget *chart;
  SvlTable *table;

  SvlTravelOutcome *planned; /* What @rows are for, or will be. */
  GArray *rows;
};

G_DEFINE_FINAL_TYPE (SvlPoliciesPage, svl_policies_page, SVL_TYPE_SCENES_PANE)

/* The table has a row for each budget and policy. */
static const SvlPlanRow *
get_plan_row (SvlPoliciesPage *self, guint table_row)
{
  return &g_array_index (self->rows, SvlPlanRow, table_row / SVL_N_POLICIES);
}

static double
get_number (gpointer data, guint row, guint column)
{
  const SvlTravelTally *tally = &get_plan_row (data, row)->policies[row % SVL_N_POLICIES];
  const double numbers[] = {
    [COLUMN_BUDGET] = (double) get_plan_row (data, row)->budget,
    [COLUMN_LOADED] = (double) tally->loaded_bytes,
    [COLUMN_MEAN] = (double) get_plan_row (data, row)->mean_loaded_bytes[row % SVL_N_POLICIES],
    [COLUMN_MISSES] = tally->misses,
    [COLUMN_WAITING] = tally->wait_ms,
    [COLUMN_EARLY] = tally->early_evictions,
    [COLUMN_PEAK] = (double) tally->peak_bytes,
  };

  return numbers[column];
}

static char *
dup_text (gpointer data, guint row, guint column)
{
  double number = get_number (data, row, column);

  switch (column) {
  case COLUMN_BUDGET:
    return svl_format_budget ((guint64) number);
  case COLUMN_POLICY:
    return g_strdup (svl_get_policy_label (row % SVL_N_POLICIES));
  case COLUMN_MISSES:
  case COLUMN_EARLY:
    return svl_format_count ((guint64) number);
  case COLUMN_WAITING:
    return svl_format_duration (number);
  default:
    return g_format_size ((guint64) number);
  }
}

static const SvlTableSource source = { dup_text, get_number };

static void
draw (gpointer data, const SvlPlot *plot)
{
  SvlPoliciesPage *self = data;

  if (self->rows)
    svl_policy_chart_draw (plot, self->rows, svl_scenes_pane_get_outcome (self));
}

static void
show_verdict (SvlPoliciesPage *self)
{
  g_autofree char *safe = svl_describe_safe_budget (&svl_scenes_pane_get_outcome (self)->safe);
  g_autofree char *winner = self->rows ? svl_plan_dup_verdict (self->rows, svl_get_policy_label)
                                       : NULL;
  g_autofree char *verdict = g_strjoin (" ", safe, winner, NULL);

  gtk_label_set_text (self->verdict, verdict);
  gtk_widget_queue_draw (self->chart);
}

static void
on_planned (gpointer pane, GArray *rows)
{
  SvlPoliciesPage *self = pane;

  g_clear_pointer (&self->rows, g_array_unref);
  self->rows = rows;
  if (!rows)
    g_clear_pointer (&self->planned, svl_outcome_unref);
  svl_table_set_n_rows (self->table, rows ? rows->len * SVL_N_POLICIES : 0);
  show_verdict (self);
}

static void
svl_policies_page_update (SvlScenesPane *pane, SvlJourneyChange change)
{
  SvlPoliciesPage *self = SVL_POLICIES_PAGE (pane);
  SvlTravelOutcome *outcome = svl_scenes_pane_get_outcome (self);

  if (!(change & SVL_JOURNEY_OUTCOME))
    return;

  if (!self->planned || !svl_outcomes_share_plan (self->planned, outcome)) {
    if (change & SVL_JOURNEY_OPENED)
      on_planned (self, NULL);
    g_clear_pointer (&self->planned, svl_outcome_unref);
    self->planned = svl_outcome_ref (outcome);
    svl_scenes_pane_plan (self, TRUE, on_planned);
  }

  show_verdict (self);
}

static void
on_use_safe_budget (SvlPoliciesPage *self)
{
  svl_journey_set_budget (svl_scenes_pane_get_journey (self),
                          svl_scenes_pane_get_outcome (self)->safe.bytes);
}

static void
on_chart_clicked (SvlPoliciesPage *self, int n_presses, double x, double y)
{
  guint row;

  if (!self->rows)
    return;

  row = svl_policy_chart_find_row (self->rows, gtk_widget_get_width (self->chart), x);
  svl_journey_set_budget (svl_scenes_pane_get_journey (self),
                          g_array_index (self->rows, SvlPlanRow, row).budget);
}

static void
on_row_selected (SvlPoliciesPage *self, guint row)
{
  SvlJourney *journey = svl_scenes_pane_get_journey (self);
  SvlTravelOptions options = *svl_journey_get_options (journey);

  options.budget = get_plan_row (self, row)->budget;
  options.policy = row % SVL_N_POLICIES;
  svl_journey_set_options (journey, &options);
}

static void
svl_policies_page_finalize (GObject *object)
{
  SvlPoliciesPage *self = SVL_POLICIES_PAGE (object);

  g_clear_pointer (&self->planned, svl_outcome_unref);
  g_clear_pointer (&self->rows, g_array_unref);
  G_OBJECT_CLASS (svl_policies_page_parent_class)->finalize (object);
}

static void
svl_policies_page_class_init (SvlPoliciesPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = svl_policies_page_finalize;
  SVL_SCENES_PANE_CLASS (klass)->update = svl_policies_page_update;

  g_type_ensure (SVL_TYPE_TABLE);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/saveloupe/Saveloupe/travel/policies-page.ui");
  gtk_widget_class_bind_template_child (widget_class, SvlPoliciesPage, verdict);
  gtk_widget_class_bind_template_child (widget_class, SvlPoliciesPage, chart_bin);
  gtk_widget_class_bind_template_child (widget_class, SvlPoliciesPage, table);
  gtk_widget_class_bind_template_callback (widget_class, on_use_safe_budget);
  gtk_widget_class_bind_template_callback (widget_class, on_row_selected);
}

static void
svl_policies_page_init (SvlPoliciesPage *self)
{
  GtkGesture *click = gtk_gesture_click_new ();

  gtk_widget_init_template (GTK_WIDGET (self));

  self->chart = svl_plot_area_new (_ ("Chart of the policies across budgets"),
                                   GTK_ACCESSIBLE_ROLE_IMG, 7, draw, self);
  g_signal_connect_swapped (click, "released", G_CALLBACK (on_chart_clicked), self);
  gtk_widget_add_controller (self->chart, GTK_EVENT_CONTROLLER (click));
  adw_bin_set_child (self->chart_bin, self->chart);

  svl_table_set_source (self->table, _ ("Policies across budgets"), &source, self);
  svl_table_add_column (self->table, _ ("Budget"), 9, SVL_COLUMN_NUMBER);
  svl_table_add_column (self->table, _ ("Policy"), 11, SVL_COLUMN_EXPAND);
  svl_table_add_column (self->table, _ ("Loaded"), 9, SVL_COLUMN_NUMBER);
  svl_table_add_column (self->table, _ ("Mean of Walks"), 9, SVL_COLUMN_NUMBER);
  svl_table_add_column (self->table, _ ("Misses"), 7, SVL_COLUMN_NUMBER);
  svl_table_add_column (self->table, _ ("Waiting"), 9, SVL_COLUMN_NUMBER);
  svl_table_add_column (self->table, _ ("Evicted Too Soon"), 7, SVL_COLUMN_NUMBER);
  svl_table_add_column (self->table, _ ("Peak"), 9, SVL_COLUMN_NUMBER);
}
