#include "travel/weights-page.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/units.h"
#include "inspect/travel/explain.h"
#include "widgets/table.h"

enum {
  COLUMN_SCENE,
  COLUMN_SIZE,
  COLUMN_OWN,
  COLUMN_SHARED,
  COLUMN_FREED,
  COLUMN_STATE,
  COLUMN_QUEUE,
  COLUMN_MISSES,
  COLUMN_WAITING,
  COLUMN_SOURCE,
};

struct _SvlWeightsPage {
  SvlScenesPane parent_instance;

  SvlTable *table;
  guint *places; /* Each scene's in the eviction queue, from 1; or 0. */
};

G_DEFINE_FINAL_TYPE (SvlWeightsPage, svl_weights_page, SVL_TYPE_SCENES_PANE)

static double
get_number (gpointer data, guint row, guint column)
{
  SvlWeightsPage *self = data;
  const SvlTravelOutcome *outcome = svl_scenes_pane_get_outcome (self);
  const SvlSceneWeight *weight = &outcome->weights[row];

  switch (column) {
  case COLUMN_SIZE:
    return (double) weight->bytes;
  case COLUMN_OWN:
    return (double) weight->own_bytes;
  case COLUMN_SHARED:
    return (double) (weight->bytes - weight->exclusive_bytes);
  case COLUMN_FREED:
    if (svl_world_get_scene (outcome->run->world, row)->pinned)
      return 0;
    return (double) svl_scenes_pane_get_moment (self)->freed_bytes[row];
  case COLUMN_QUEUE:
    return self->places[row] > 0 ? self->places[row] : G_MAXUINT;
  case COLUMN_MISSES:
    return outcome->run->scenes[row].misses;
  case COLUMN_WAITING:
    return outcome->run->scenes[row].wait_ms;
  default:
    return NAN;
  }
}

static char *
dup_text (gpointer data, guint row, guint column)
{
  SvlWeightsPage *self = data;
  const SvlTravelOutcome *outcome = svl_scenes_pane_get_outcome (self);
  SvlSceneRole role = svl_scenes_pane_get_moment (self)->roles[row];
  double number = get_number (self, row, column);

  switch (column) {
  case COLUMN_SCENE:
    return g_strdup (svl_run_get_id (outcome->run, row));
  case COLUMN_STATE:
    return g_strdup (svl_describe_role (role));
  case COLUMN_SOURCE:
    return g_strdup (svl_describe_weight_source (outcome->weights[row].source));
  case COLUMN_QUEUE:
    return self->places[row] > 0 ? svl_format_count (self->places[row]) : NULL;
  case COLUMN_MISSES:
    return number > 0 ? svl_format_count ((guint64) number) : NULL;
  case COLUMN_WAITING:
    return number > 0 ? svl_format_duration (number) : NULL;
  default:
    return number > 0 || column == COLUMN_SIZE ? g_format_size ((guint64) number) : NULL;
  }
}

static double
get_share (gpointer data, guint row, guint column)
{
  return get_number (data, row, column) /
         (double) MAX (svl_scenes_pane_get_outcome (data)->heaviest_bytes, 1);
}

static const SvlTableSource source = { dup_text, get_number, get_share };

static void
svl_weights_page_update (SvlScenesPane *pane, SvlJourneyChange change)
{
  SvlWeightsPage *self = SVL_WEIGHTS_PAGE (pane);
  const GArray *queue = svl_scenes_pane_get_moment (self)->queue;
  guint n_scenes = svl_scenes_pane_get_run (self)->world->scenes->len;
  guint selection = svl_scenes_pane_get_selection (self);

  if (change & SVL_JOURNEY_MOMENT) {
    g_free (self->places);
    self->places = g_new0 (guint, n_scenes);
    for (guint i = 0; i < queue->len; i++)
      self->places[g_array_index (queue, SvlStanding, i).scene] = i + 1;
    svl_table_set_n_rows (self->table, n_scenes);
  }
  if (selection != svl_table_get_selected_row (self->table))
    svl_table_select_row (self->table, selection);
}

static void
on_row_activated (SvlWeightsPage *self, guint row)
{
  svl_journey_travel_to (svl_scenes_pane_get_journey (self),
                         svl_run_get_id (svl_scenes_pane_get_run (self), row));
}

static void
svl_weights_page_finalize (GObject *object)
{
  g_free (SVL_WEIGHTS_PAGE (object)->places);
  G_OBJECT_CLASS (svl_weights_page_parent_class)->finalize (object);
}

static void
svl_weights_page_class_init (SvlWeightsPageClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = svl_weights_page_finalize;
  SVL_SCENES_PANE_CLASS (klass)->update = svl_weights_page_update;
}

static void
svl_weights_page_init (SvlWeightsPage *self)
{
  self->table = svl_table_new ();
  svl_table_set_source (self->table, _ ("Weights of the scenes"), &source, self);
  svl_table_add_column (self->table, _ ("Scene"), 20, SVL_COLUMN_EXPAND | SVL_COLUMN_PATH);
  svl_table_add_column (self->table, _ ("Size"), 9, SVL_COLUMN_NUMBER | SVL_COLUMN_BAR);
  svl_table_add_column (self->table, _ ("Own"), 9, SVL_COLUMN_NUMBER);
  svl_table_add_column (self->table, _ ("Shared"), 9, SVL_COLUMN_NUMBER);
  svl_table_add_column (self->table, _ ("Freed If Evicted"), 9, SVL_COLUMN_NUMBER);
  svl_table_add_column (self->table, _ ("State"), 9, SVL_COLUMN_TEXT);
  svl_table_add_column (self->table, _ ("Queue"), 4, SVL_COLUMN_NUMBER);
  svl_table_add_column (self->table, _ ("Misses"), 4, SVL_COLUMN_NUMBER);
  svl_table_add_column (self->table, _ ("Waiting"), 7, SVL_COLUMN_NUMBER);
  svl_table_add_column (self->table, _ ("Source"), 9, SVL_COLUMN_TEXT);
  g_signal_connect_swapped (self->table, "row-selected", G_CALLBACK (svl_scenes_pane_select), self);
  g_signal_connect_swapped (self->table, "row-activated", G_CALLBACK (on_row_activated), self);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->table));
}
