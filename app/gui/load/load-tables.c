#include "load/load-tables.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/units.h"
#include "inspect/profile/stage.h"
#include "load/phrases.h"

typedef enum {
  FIELD_NAME,
  FIELD_STAGE,
  FIELD_FRAME,
  FIELD_TIME,
  FIELD_CPU,
  FIELD_LONGEST,
  FIELD_SHARE,
  FIELD_RECORDS,
  FIELD_BYTES,
  N_FIELDS,
} Field;

/* A row of any of the tables. A number that it lacks is NAN. */
typedef struct {
  const SvlWork *work; /* May be NULL. */
  double numbers[N_FIELDS];
  double bar;
} Row;

typedef struct {
  Field field;
  const char *title;
  guint width;
  SvlColumnFlags flags;
} Column;

typedef struct {
  const char *title;
  const Column *columns; /* Up to one without a title. */
  void (*fill) (const SvlLoadState *state, guint index, Row *row);
  void (*select) (SvlLoadPlayer *player, guint index);
} PageType;

typedef struct {
  const PageType *type;
  SvlLoadPlayer *player;
  SvlTable *table;
} Page;

enum {
  PAGE_SECTIONS,
  PAGE_FRAMES,
  PAGE_UNSPLITTABLE,
  N_PAGES,
};

struct _SvlLoadTables {
  AdwBin parent_instance;

  GtkStack *stack;
  SvlLoadPlayer *player;
  Page pages[N_PAGES];
};

G_DEFINE_FINAL_TYPE (SvlLoadTables, svl_load_tables, ADW_TYPE_BIN)

static void
fill_section (const SvlLoadState *state, guint index, Row *row)
{
  const SvlWork *work = svl_profile_get_work (state->profile, index);

  row->work = work;
  row->bar = svl_profile_get_share (state->profile, work);
  row->numbers[FIELD_TIME] = work->ms;
  row->numbers[FIELD_SHARE] = work->background ? NAN : row->bar;
  row->numbers[FIELD_RECORDS] = work->section && work->items > 0 ? (double) work->items : NAN;
  row->numbers[FIELD_BYTES] = work->bytes > 0 ? (double) work->bytes : NAN;
  if (work->n_slices > 0)
    row->numbers[FIELD_LONGEST] = svl_profile_get_slice (state->profile, work->longest_slice)->ms;
}

static void
select_section (SvlLoadPlayer *player, guint index)
{
  const SvlWork *work = svl_profile_get_work (svl_load_player_get_state (player)->profile, index);

  if (work->n_slices > 0)
    svl_load_player_select_slice (player, work->longest_slice);
}

static void
fill_frame (const SvlLoadState *state, guint index, Row *row)
{
  const SvlFrame *frame = svl_profile_get_frame (state->profile, index);
  const SvlSlice *longest = svl_profile_find_longest_slice (state->profile, index);

  row->work = longest ? svl_profile_get_work (state->profile, longest->work) : NULL;
  row->bar = frame->ms / state->summary.worst_frame_ms;
  row->numbers[FIELD_FRAME] = index + 1;
  row->numbers[FIELD_TIME] = frame->ms;
  row->numbers[FIELD_CPU] = frame->cpu_ms >= 0 ? frame->cpu_ms : NAN;
  row->numbers[FIELD_SHARE] = frame->tally.progress;
}

static void
fill_unsplittable (const SvlLoadState *state, guint index, Row *row)
{
  const SvlUnsplittable *all = (const SvlUnsplittable *) state->unsplittable->data;
  const SvlSlice *slice = svl_profile_get_slice (state->profile, all[index].slice);

  row->work = svl_profile_get_work (state->profile, slice->work);
  row->bar = all[index].ms / all[0].ms;
  row->numbers[FIELD_FRAME] = slice->frame + 1;
  row->numbers[FIELD_TIME] = all[index].ms;
}

static void
select_unsplittable (SvlLoadPlayer *player, guint index)
{
  GArray *all = svl_load_player_get_state (player)->unsplittable;

  svl_load_player_select_slice (player, g_array_index (all, SvlUnsplittable, index).slice);
}

static const Column section_columns[] = {
  { FIELD_NAME, N_ ("Section"), 10, SVL_COLUMN_EXPAND },
  { FIELD_STAGE, N_ ("Stage"), 12 },
  { FIELD_TIME, N_ ("Time"), 7, SVL_COLUMN_NUMBER },
  { FIELD_SHARE, N_ ("Share"), 8, SVL_COLUMN_NUMBER | SVL_COLUMN_BAR },
  { FIELD_RECORDS, N_ ("Records"), 8, SVL_COLUMN_NUMBER },
  { FIELD_BYTES, N_ ("Bytes"), 8, SVL_COLUMN_NUMBER },
  { FIELD_LONGEST, N_ ("Longest"), 7, SVL_COLUMN_NUMBER },
  { 0 },
};

static const Column frame_columns[] = {
  { FIELD_FRAME, N_ ("Frame"), 7, SVL_COLUMN_NUMBER },
  { FIELD_NAME, N_ ("Longest Slice"), 14, SVL_COLUMN_EXPAND },
  { FIELD_STAGE, N_ ("Stage"), 12 },
  { FIELD_TIME, N_ ("Time"), 12, SVL_COLUMN_NUMBER | SVL_COLUMN_BAR },
  { FIELD_CPU, N_ ("CPU Time"), 8, SVL_COLUMN_NUMBER },
  { FIELD_SHARE, N_ ("Progress"), 8, SVL_COLUMN_NUMBER },
  { 0 },
};

static const Column unsplittable_columns[] = {
  { FIELD_NAME, N_ ("Slice"), 14, SVL_COLUMN_EXPAND },
  { FIELD_STAGE, N_ ("Stage"), 12 },
  { FIELD_TIME, N_ ("Time"), 12, SVL_COLUMN_NUMBER | SVL_COLUMN_BAR },
  { FIELD_FRAME, N_ ("Frame"), 7, SVL_COLUMN_NUMBER },
  { 0 },
};

static const PageType page_types[N_PAGES] = {
  { N_ ("Sections"), section_columns, fill_section, select_section },
  { N_ ("Frames"), frame_columns, fill_frame, svl_load_player_select_frame },
  { N_ ("Unsplittable"), unsplittable_columns, fill_unsplittable, select_unsplittable },
};

static guint
count_rows (const Page *page)
{
  const SvlLoadState *state = svl_load_player_get_state (page->player);
  guint32 counts[N_PAGES] = { 0 };

  if (state) {
    svl_profile_get_works (state->profile, &counts[PAGE_SECTIONS]);
    svl_profile_get_frames (state->profile, &counts[PAGE_FRAMES]);
    counts[PAGE_UNSPLITTABLE] = state->unsplittable->len;
  }
  return counts[page->type - page_types];
}

static Row
get_row (const Page *page, guint index)
{
  Row row = { NULL };

  for (Field field = 0; field < N_FIELDS; field++)
    row.numbers[field] = NAN;
  if (index < count_rows (page))
    page->type->fill (svl_load_player_get_state (page->player), index, &row);
  return row;
}

static char *
format_number (Field field, double number)
{
  if (isnan (number))
    return NULL;
  if (field == FIELD_FRAME || field == FIELD_RECORDS)
    return svl_format_count ((guint64) fmin (number, 1e19));
  if (field == FIELD_BYTES)
    return g_format_size ((guint64) fmin (number, 1e19));
  /* Translators: a percentage. */
  return field == FIELD_SHARE ? g_strdup_printf (_ ("%.1f%%"), number * 100)
                              : svl_format_duration (number);
}

static char *
dup_text (gpointer data, guint index, guint column)
{
  const Page *page = data;
  Field field = page->type->columns[column].field;
  Row row = get_row (page, index);

  if (field == FIELD_NAME && row.work)
    return svl_dup_work_name (row.work);
  if (field == FIELD_STAGE && row.work)
    return svl_work_dup_stage_label (row.work);
  return format_number (field, row.numbers[field]);
}

static double
get_number (gpointer data, guint index, guint column)
{
  const Page *page = data;
  double number = get_row (page, index).numbers[page->type->columns[column].field];

  return isnan (number) ? -1 : number;
}

static double
get_share (gpointer data, guint index, guint column)
{
  return get_row (data, index).bar;
}

static void
on_row_selected (Page *page, guint index)
{
  if (index < count_rows (page))
    page->type->select (page->player, index);
}

static void
on_row_activated (Page *page, guint index)
{
  on_row_selected (page, index);
  gtk_widget_activate_action (GTK_WIDGET (page->table), "load.reveal", NULL);
}

static void
on_changed (SvlLoadTables *self)
{
  for (guint i = 0; i < N_PAGES; i++)
    svl_table_set_n_rows (self->pages[i].table, count_rows (&self->pages[i]));
}

static void
follow (SvlTable *table, guint row)
{
  if (svl_table_get_selected_row (table) != row)
    svl_table_select_row (table, row);
}

static void
on_selected (SvlLoadTables *self)
{
  const SvlSlice *slice = svl_load_player_get_slice (self->player);
  guint32 frame = svl_load_player_get_frame (self->player);

  follow (self->pages[PAGE_SECTIONS].table, slice ? slice->work : SVL_NO_ROW);
  follow (self->pages[PAGE_FRAMES].table, frame != SVL_NO_FRAME ? frame : SVL_NO_ROW);
}

static void
add_page (SvlLoadTables *self, Page *page)
{
  static const SvlTableSource source = { dup_text, get_number, get_share };

  svl_table_set_source (page->table, _ (page->type->title), &source, page);
  for (const Column *column = page->type->columns; column->title; column++)
    svl_table_add_column (page->table, _ (column->title), column->width, column->flags);

  g_signal_connect_swapped (page->table, "row-selected", G_CALLBACK (on_row_selected), page);
  g_signal_connect_swapped (page->table, "row-activated", G_CALLBACK (on_row_activated), page);
  svl_load_tables_add (self, page->table, _ (page->type->title));
}

static void
svl_load_tables_finalize (GObject *object)
{
  g_clear_object (&SVL_LOAD_TABLES (object)->player);

  G_OBJECT_CLASS (svl_load_tables_parent_class)->finalize (object);
}

static void
svl_load_tables_class_init (SvlLoadTablesClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = svl_load_tables_finalize;

  gtk_widget_class_set_template_from_resource (GTK_WIDGET_CLASS (klass),
                                               "/org/saveloupe/Saveloupe/load/load-tables.ui");
  gtk_widget_class_bind_template_child (GTK_WIDGET_CLASS (klass), SvlLoadTables, stack);
}

static void
svl_load_tables_init (SvlLoadTables *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
svl_load_tables_set_player (SvlLoadTables *self, SvlLoadPlayer *player)
{
  self->player =
    svl_load_player_observe (player, self, G_CALLBACK (on_changed), G_CALLBACK (on_selected));

  for (guint i = 0; i < N_PAGES; i++) {
    self->pages[i] = (Page){ &page_types[i], player, svl_table_new () };
    add_page (self, &self->pages[i]);
  }
  g_object_bind_property (player, "has-unsplittable", self->pages[PAGE_UNSPLITTABLE].table,
                          "visible", G_BINDING_SYNC_CREATE);
  /* By time. */
  svl_table_sort (self->pages[PAGE_SECTIONS].table, 2, TRUE);
}

void
svl_load_tables_add (SvlLoadTables *self, SvlTable *table, const char *title)
{
  GtkStackPage *page = gtk_stack_add_titled (self->stack, GTK_WIDGET (table), NULL, title);

  g_object_bind_property (table, "visible", page, "visible", G_BINDING_SYNC_CREATE);
}

void
svl_load_tables_show (SvlLoadTables *self, SvlTable *table)
{
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (table));
}

void
svl_load_tables_show_unsplittable (SvlLoadTables *self)
{
  Page *page = &self->pages[PAGE_UNSPLITTABLE];

  svl_load_tables_show (self, page->table);
  svl_table_select_row (page->table, 0);
  on_row_selected (page, 0);
}
