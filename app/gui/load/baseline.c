#include "load/baseline.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/units.h"
#include "inspect/profile/baseline.h"
#include "inspect/profile/loads.h"
#include "load/phrases.h"
#include "load/trace-watch.h"
#include "widgets/dialogs.h"

enum {
  COLUMN_NAME,
  COLUMN_STAGE,
  COLUMN_TIME,
  COLUMN_OLD_TIME,
  COLUMN_CHANGE,
};

struct _SvlBaseline {
  SvlViewPart parent_instance;

  SvlLoadPlayer *shown;
  SvlLoadPlayer *player;
  SvlLoadTables *tables;
  SvlTable *table;
  SvlNotice *damage;

  SvlOpenedTrace *trace; /* May be NULL. */
  guint number;          /* Of the load that is played, or 0. */
  GArray *changes;       /* Of SvlWorkChange, between the two players' states. May be NULL. */
};

G_DEFINE_FINAL_TYPE (SvlBaseline, svl_baseline, SVL_TYPE_VIEW_PART)

enum {
  PROP_IS_OPEN = 1,
  PROP_IS_SHOWN,
  PROP_CAPTION,
  N_PROPS,
};

static GParamSpec *properties[N_PROPS];
static guint opened_signal;

/* NULL for a row that the table has not yet been told is gone. */
static const SvlWorkChange *
get_change (SvlBaseline *self, guint row)
{
  return self->changes && row < self->changes->len
           ? &g_array_index (self->changes, SvlWorkChange, row)
           : NULL;
}

static double
get_number (gpointer self, guint row, guint column)
{
  const SvlWorkChange *change = get_change (self, row);

  if (!change)
    return NAN;
  return column == COLUMN_TIME       ? change->ms
         : column == COLUMN_OLD_TIME ? change->old_ms
                                     : change->ms - change->old_ms;
}

static gboolean
is_marked (gpointer self, guint row, guint column)
{
  return get_change (self, row) &&
         svl_work_change_is_slower (get_change (self, row), SVL_DEFAULT_TOLERANCE);
}

static char *
dup_text (gpointer self, guint row, guint column)
{
  const SvlWorkChange *change = get_change (self, row);
  double ms = get_number (self, row, column);
  g_autofree char *time = NULL;

  if (!change)
    return NULL;
  if (column == COLUMN_NAME)
    return svl_dup_work_name (change->work);
  if (column == COLUMN_STAGE)
    return svl_dup_stage_name (change->work->stage);

  time = svl_format_duration (fabs (ms));
  return g_strconcat (column != COLUMN_CHANGE || ms == 0 ? "" : ms > 0 ? "+" : "−", time, NULL);
}

static char *
dup_caption (SvlBaseline *self)
{
  guint number = self->number;
  g_autofree char *name = g_filename_display_basename (self->trace->path);
  g_autofree char *load =
    number > 0 ? svl_load_span_dup_title (
                   svl_profile_get_load (self->trace->loads->pdata[number - 1], 0), number - 1)
               : NULL;
  g_autofree char *totals =
    svl_describe_totals (&svl_load_player_get_state (self->player)->summary);
  /* Translators: %s is the name of a file. */
  g_autofree char *title = g_strdup_printf (_ ("Baseline %s"), name);

  return g_strjoin (" · ", title, totals, load, NULL);
}

/* The changes borrow from both states, so they are listed again whenever either is replaced. */
static void
on_player_changed (SvlBaseline *self)
{
  const SvlLoadState *state = svl_load_player_get_state (self->shown);
  const SvlLoadState *old = svl_load_player_get_state (self->player);
  gboolean was_shown = self->changes != NULL;

  g_clear_pointer (&self->changes, g_array_unref);
  if (state && old && self->trace)
    self->changes = svl_profile_list_changes (old->profile, state->profile);
  svl_table_set_n_rows (self->table, self->changes ? self->changes->len : 0);

  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_IS_SHOWN]);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_CAPTION]);
  if (self->changes && !was_shown)
    svl_load_tables_show (self->tables, self->table);
}

void
svl_baseline_replay (SvlBaseline *self, guint number, const SvlPacing *pacing)
{
  SvlProfile *profile;

  if (!self->trace)
    return;

  self->number = number <= self->trace->loads->len ? number : 0;
  profile = self->number > 0 ? self->trace->loads->pdata[self->number - 1]
                             : self->trace->file->profile;
  svl_load_player_take (self->player, svl_playback_new_for_trace (profile, pacing));
}

SvlLoadPlayer *
svl_baseline_get_player (SvlBaseline *self)
{
  return self->player;
}

/* Takes @trace, which may be NULL. */
static void
set_trace (SvlBaseline *self, SvlOpenedTrace *trace)
{
  svl_load_player_take (self->player, NULL);
  g_clear_pointer (&self->trace, svl_opened_trace_free);
  self->trace = trace;
  svl_notice_set_text (self->damage, trace ? trace->file->damage : NULL);
  g_object_notify_by_pspec (G_OBJECT (self), properties[PROP_IS_OPEN]);
}

static void
on_read (gpointer self, gpointer path, gpointer trace, const GError *error)
{
  if (error) {
    svl_request_report (svl_view_part_get_session (self), _ ("Could Not Open the Trace"), error);
    return;
  }

  set_trace (self, trace);
  g_signal_emit (self, opened_signal, 0);
}

static void
start_reading (gpointer self, const char *path)
{
  static const SvlJobType job = { svl_opened_trace_read, on_read, g_free,
                                  (GDestroyNotify) svl_opened_trace_free };

  if (path)
    svl_jobs_start (svl_view_part_get_jobs (self), &job, self, _ ("Reading the trace…"),
                    g_strdup (path));
}

static void
open_baseline (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  SvlTraceWatch *watch = svl_trace_watch_get (svl_view_part_get_session (self));

  svl_choose (GTK_WIDGET (svl_view_part_get_view (self)), SVL_CHOOSE_FILE,
              _ ("Open Baseline Trace"), svl_trace_watch_get_path (watch), start_reading, self);
}

static void
take_baseline (GSimpleAction *action, GVariant *path, gpointer self)
{
  start_reading (self, g_variant_get_bytestring (path));
}

static void
close_baseline (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  set_trace (self, NULL);
}

static void
svl_baseline_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  SvlBaseline *self = SVL_BASELINE (object);

  if (id == PROP_CAPTION)
    g_value_take_string (value, self->changes ? dup_caption (self) : g_strdup (""));
  else
    g_value_set_boolean (value, id == PROP_IS_OPEN ? self->trace != NULL : self->changes != NULL);
}

static void
svl_baseline_finalize (GObject *object)
{
  SvlBaseline *self = SVL_BASELINE (object);

  g_clear_pointer (&self->changes, g_array_unref);
  g_clear_pointer (&self->trace, svl_opened_trace_free);
  g_object_unref (self->player);
  g_object_unref (self->shown);
  G_OBJECT_CLASS (svl_baseline_parent_class)->finalize (object);
}

static void
svl_baseline_class_init (SvlBaselineClass *klass)
{
  GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;

  G_OBJECT_CLASS (klass)->finalize = svl_baseline_finalize;
  G_OBJECT_CLASS (klass)->get_property = svl_baseline_get_property;

  properties[PROP_IS_OPEN] = g_param_spec_boolean ("is-open", NULL, NULL, FALSE, flags);
  properties[PROP_IS_SHOWN] = g_param_spec_boolean ("is-shown", NULL, NULL, FALSE, flags);
  properties[PROP_CAPTION] = g_param_spec_string ("caption", NULL, NULL, "", flags);
  g_object_class_install_properties (G_OBJECT_CLASS (klass), N_PROPS, properties);
  opened_signal = g_signal_new ("opened", SVL_TYPE_BASELINE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 0);
}

static void
svl_baseline_init (SvlBaseline *self)
{
}

static void
add_table (SvlBaseline *self)
{
  static const SvlTableSource source = { dup_text, get_number, .is_marked = is_marked };
  SvlTable *table = self->table = svl_table_new ();

  svl_table_set_source (table, _ ("Changes"), &source, self);
  svl_table_add_column (table, _ ("Section"), 10, SVL_COLUMN_EXPAND);
  svl_table_add_column (table, _ ("Stage"), 12, SVL_COLUMN_TEXT);
  svl_table_add_column (table, _ ("Time"), 9, SVL_COLUMN_NUMBER);
  svl_table_add_column (table, _ ("Baseline"), 9, SVL_COLUMN_NUMBER);
  svl_table_add_column (table, _ ("Change"), 11, SVL_COLUMN_NUMBER);
  g_object_bind_property (self, "is-shown", table, "visible", G_BINDING_SYNC_CREATE);
  svl_load_tables_add (self->tables, table, _ ("Changes"));
}

SvlBaseline *
svl_baseline_new (SvlView *view, SvlLoadPlayer *shown, SvlLoadTables *tables)
{
  static const GActionEntry entries[] = {
    { "open-baseline", open_baseline },
    { "take-baseline", take_baseline, "ay" },
    { "close-baseline", close_baseline },
  };
  SvlBaseline *self = svl_view_part_new (SVL_TYPE_BASELINE, view);
  g_autoptr (SvlLoadPlayer) player = svl_load_player_new (svl_view_part_get_jobs (self), shown);

  self->shown = svl_load_player_observe (shown, self, G_CALLBACK (on_player_changed), NULL);
  self->player = svl_load_player_observe (player, self, G_CALLBACK (on_player_changed), NULL);
  self->tables = tables;
  self->damage = svl_view_add_warning_notice (view);
  add_table (self);

  svl_view_part_add_actions (self, entries, G_N_ELEMENTS (entries));
  svl_view_bind_actions (view, shown, "has-state", "open-baseline", "take-baseline", NULL);
  svl_view_bind_actions (view, self, "is-open", "close-baseline", NULL);
  return self;
}
