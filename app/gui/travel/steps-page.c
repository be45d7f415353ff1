#include "travel/steps-page.h"

#include <glib/gi18n.h>

#include "base/units.h"
#include "inspect/travel/explain.h"
#include "widgets/table.h"

enum {
  COLUMN_STEP,
  COLUMN_SCENE,
  COLUMN_WAITING,
  COLUMN_LOADED,
  COLUMN_PEAK,
  COLUMN_EVICTED,
  COLUMN_RESIDENT,
  COLUMN_PRELOADED,
  COLUMN_STUTTER,
};

struct _SvlStepsPage {
  SvlScenesPane parent_instance;

  SvlTable *table;
};

G_DEFINE_FINAL_TYPE (SvlStepsPage, svl_steps_page, SVL_TYPE_SCENES_PANE)

static double
get_number (gpointer data, guint row, guint column)
{
  const SvlTravelStep *step = svl_run_get_step (svl_scenes_pane_get_run (data), row);
  const double numbers[] = {
    [COLUMN_STEP] = row + 1,
    [COLUMN_WAITING] = step->wait_ms,
    [COLUMN_LOADED] = (double) step->loaded_bytes,
    [COLUMN_PEAK] = (double) step->peak_bytes,
    [COLUMN_RESIDENT] = (double) step->resident_bytes,
    [COLUMN_PRELOADED] = (double) step->preloaded_bytes,
    [COLUMN_STUTTER] = step->stutter_ms,
  };

  return numbers[column];
}

static char *
dup_text (gpointer data, guint row, guint column)
{
  const SvlRun *run = svl_scenes_pane_get_run (data);
  const SvlTravelStep *step = svl_run_get_step (run, row);
  double number = get_number (data, row, column);

  switch (column) {
  case COLUMN_STEP:
    return svl_format_count (row + 1);
  case COLUMN_SCENE:
    return g_strdup (svl_run_get_id (run, step->scene));
  case COLUMN_EVICTED:
    return svl_run_join_evicted (run, step, ", ");
  case COLUMN_WAITING:
  case COLUMN_STUTTER:
    return number > 0 ? svl_format_duration (number) : NULL;
  default:
    return number > 0 ? g_format_size ((guint64) number) : NULL;
  }
}

static double
get_share (gpointer data, guint row, guint column)
{
  return get_number (data, row, column) /
         MAX (svl_scenes_pane_get_run (data)->total.longest_wait_ms, 1);
}

static const SvlTableSource source = { dup_text, get_number, get_share };

static void
svl_steps_page_update (SvlScenesPane *pane, SvlJourneyChange change)
{
  SvlStepsPage *self = SVL_STEPS_PAGE (pane);
  guint position = svl_scenes_pane_get_moment (self)->n_steps;

  if (change & SVL_JOURNEY_OUTCOME)
    svl_table_set_n_rows (self->table, svl_scenes_pane_get_run (self)->steps->len);
  if (change & SVL_JOURNEY_MOMENT)
    svl_table_select_row (self->table, position > 0 ? position - 1 : SVL_NO_ROW);
}

static void
on_row_selected (SvlStepsPage *self, guint row)
{
  svl_journey_seek (svl_scenes_pane_get_journey (self), row + 1);
}

static void
svl_steps_page_class_init (SvlStepsPageClass *klass)
{
  SVL_SCENES_PANE_CLASS (klass)->update = svl_steps_page_update;
}

static void
svl_steps_page_init (SvlStepsPage *self)
{
  self->table = svl_table_new ();
  svl_table_set_source (self->table, _ ("Steps of the route"), &source, self);
  svl_table_add_column (self->table, _ ("Step"), 5, SVL_COLUMN_NUMBER);
  svl_table_add_column (self->table, _ ("Scene"), 20, SVL_COLUMN_EXPAND | SVL_COLUMN_PATH);
  svl_table_add_column (self->table, _ ("Waiting"), 8, SVL_COLUMN_NUMBER | SVL_COLUMN_BAR);
  svl_table_add_column (self->table, _ ("Loaded"), 9, SVL_COLUMN_NUMBER);
  svl_table_add_column (self->table, _ ("Peak"), 9, SVL_COLUMN_NUMBER);
  svl_table_add_column (self->table, _ ("Evicted"), 16, SVL_COLUMN_EXPAND);
  svl_table_add_column (self->table, _ ("In Memory"), 9, SVL_COLUMN_NUMBER);
  svl_table_add_column (self->table, _ ("Preloaded"), 9, SVL_COLUMN_NUMBER);
  svl_table_add_column (self->table, _ ("Stutter"), 7, SVL_COLUMN_NUMBER);
  g_signal_connect_swapped (self->table, "row-selected", G_CALLBACK (on_row_selected), self);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->table));
}
