#include "inspect/profile/measure-walk.h"

#include <glib/gi18n-lib.h>

#include "base/error.h"
#include "persist/numbers.h"

/* Decoding a text this long is a piece in itself. */
#define LONG_TEXT 4096

struct _SvlWalk {
  const SvlMeasurePlan *plan;
  GArray *starts; /* Of SvlEntry, by move: the parent of a run, about to give its first record. */
  gpointer *pointers; /* What the links set. */
  guint32 n_pointers;
  gboolean has_outer_marks;

  SvlEntry *stack; /* What the walk is within. */
  guint32 depth;
  guint32 n_left;        /* The neighbours of the run that have not been begun. */
  guint32 entry;         /* The number of the next. */
  const SvlIdMark *mark; /* NULL between runs. */

  GArray *numbers;
  guint64 n_values;
  guint64 n_entities;
  double value; /* What was read last, which is stored as a game would store it. */
};

SvlWalk *
svl_walk_new (const SvlMeasurePlan *plan)
{
  SvlWalk *walk = g_new0 (SvlWalk, 1);

  walk->plan = plan;
  walk->starts = g_array_sized_new (FALSE, FALSE, sizeof (SvlEntry), plan->moves->len);

  /* These stand for a game's objects, so their pages are touched before the load is timed. */
  walk->pointers = g_new (gpointer, plan->n_references + 1);
  memset (walk->pointers, 0xFF, plan->n_references * sizeof (gpointer));
  walk->stack = g_new0 (SvlEntry, plan->depth + 2);
  walk->numbers = g_array_new (FALSE, FALSE, sizeof (double));
  return walk;
}

void
svl_walk_free (SvlWalk *walk)
{
  g_array_unref (walk->starts);
  g_free (walk->pointers);
  g_free (walk->stack);
  g_array_unref (walk->numbers);
  g_free (walk);
}

guint64
svl_walk_get_n_values (const SvlWalk *walk)
{
  return walk->n_values;
}

guint64
svl_walk_get_n_entities (const SvlWalk *walk)
{
  return walk->n_entities;
}

static SvlStep
fail_changed (GError **error)
{
  svl_fail (error, SVL_ERROR_CHANGED_ON_DISK, _ ("The file has changed since it was opened"));
  return SVL_STEP_FAILED;
}

/* As a game would ask for it: a number as a number, and else as a string. */
static inline double
read_value (const SvlScalar *value)
{
  double number = 0;

  if (value->kind == SVL_SCALAR_STRING ||
      (value->kind == SVL_SCALAR_TEXT && svl_text_is_word (value->text)))
    return (double) value->text.length;

  svl_scalar_to_double (value, &number);
  return number;
}

/* An array that is stored as one is a single value in the text that the plan was made from. */
static double
read_array (SvlWalk *walk, const SvlEntry *array)
{
  g_array_set_size (walk->numbers,
                    (guint) svl_entry_read_numbers (array, SVL_TYPE_DOUBLE, NULL, 0));
  return (double) svl_entry_read_numbers (array, SVL_TYPE_DOUBLE, walk->numbers->data,
                                          walk->numbers->len);
}

/* Returns the first mark that is for another entry than @mark is. */
static const SvlIdMark *
follow_marks (SvlWalk *walk, const SvlIdMark *mark, SvlLoad *load)
{
  for (guint32 entry = mark->entry; mark->entry == entry; mark++) {
    const char *space = g_ptr_array_index (walk->plan->spaces, mark->space);

    walk->n_entities += !mark->is_link;
    if (mark->is_link)
      svl_load_link (load, space, mark->id, &walk->pointers[walk->n_pointers++]);
    else
      svl_store_register (load->store, space, mark->id, (gpointer) mark);
  }
  return mark;
}

/* The entries that hold sections can be entities too. */
static void
follow_outer_marks (SvlWalk *walk, SvlLoad *load)
{
  const SvlMeasurePlan *plan = walk->plan;

  for (guint i = 0; i < plan->moves->len; i++) {
    const SvlSurveyMove *move = &g_array_index (plan->moves, SvlSurveyMove, i);
    const SvlIdMark *mark = &g_array_index (plan->marks, SvlIdMark, move->first_mark);

    if (move->kind == SVL_SURVEY_ENTER && mark->entry == move->first)
      follow_marks (walk, mark, load);
  }
  walk->has_outer_marks = TRUE;
}

static gboolean
make_move (SvlWalk *walk, const SvlSurveyMove *move, const SvlEntry *root)
{
  SvlEntry *top = &walk->stack[walk->depth];

  g_array_append_vals (walk->starts, top, 1);
  if (move->kind == SVL_SURVEY_LEAVE) {
    walk->depth--;
  } else if (move->kind == SVL_SURVEY_TAKE) {
    /* Nothing has to be found behind a parent's last run. */
    walk->n_left = move[1].kind == SVL_SURVEY_LEAVE ? 0 : move->n_neighbours;
  } else {
    if (walk->depth++ == 0)
      top[1] = *root;
    else if (!svl_entry_next (top, top + 1))
      return FALSE;
    walk->n_values += top[1].value.kind != SVL_SCALAR_NONE;
  }
  return TRUE;
}

SvlStep
svl_walk_survey (SvlWalk *walk, const SvlEntry *root, GError **error)
{
  const GArray *moves = walk->plan->moves;

  for (guint n = 0; n < SVL_ENTRIES_PER_PIECE; n++) {
    SvlEntry *top = &walk->stack[walk->depth];

    if (walk->n_left > 0) {
      walk->n_left--;
      if (!svl_entry_next (top, top + 1))
        return fail_changed (error);
    } else if (walk->starts->len == moves->len) {
      return SVL_STEP_DONE;
    } else if (!make_move (walk, &g_array_index (moves, SvlSurveyMove, walk->starts->len), root)) {
      return fail_changed (error);
    }
  }
  return SVL_STEP_MORE;
}

/* Visits the next @count entries of the run, or stops after a long text. Returns FALSE if it has
 * too few or goes too deep. This is the loop that a load spends its time in, so it works on copies.
 */
static gboolean
visit (SvlWalk *walk, SvlLoad *load, guint32 count)
{
  SvlEntry *bottom = walk->stack;
  SvlEntry *deepest = bottom + walk->plan->depth;
  SvlEntry *top = bottom + walk->depth;
  guint32 first = walk->entry;
  guint32 entry = first;
  guint32 marked = walk->mark->entry;
  guint32 n_values = 0;

  while (entry - first < count) {
    SvlEntry *child = top + 1;

    if (top == bottom && walk->n_left-- == 0)
      return FALSE;
    if (!top->backend->next (top, child)) {
      if (top-- == bottom)
        return FALSE;
      continue;
    }

    if (entry++ == marked) {
      walk->mark = follow_marks (walk, walk->mark, load);
      marked = walk->mark->entry;
    }
    if (child->value.kind != SVL_SCALAR_NONE) {
      walk->value = read_value (&child->value);
      n_values++;
      if (G_UNLIKELY (child->value.kind >= SVL_SCALAR_STRING &&
                      child->value.text.length > LONG_TEXT))
        count = entry - first;
    }
    if (svl_entry_is_packed (child)) {
      walk->value = read_array (walk, child);
      n_values++;
    } else if (child->backend && ++top > deepest) {
      return FALSE;
    }
  }

  walk->depth = (guint32) (top - bottom);
  walk->entry = entry;
  walk->n_values += n_values;
  return TRUE;
}

static gboolean
begin_run (SvlWalk *walk, guint32 index)
{
  const SvlSurveyMove *run = &g_array_index (walk->plan->moves, SvlSurveyMove, index);

  walk->stack[0] = g_array_index (walk->starts, SvlEntry, index);
  walk->depth = 0;
  walk->n_left = run->n_neighbours;
  walk->entry = run->first;
  walk->mark = &g_array_index (walk->plan->marks, SvlIdMark, run->first_mark);
  return walk->stack[0].backend != NULL;
}

/* Whether the run ends where it was planned to. */
static gboolean
end_run (SvlWalk *walk)
{
  for (; walk->depth > 0; walk->depth--) {
    if (svl_entry_next (&walk->stack[walk->depth], &walk->stack[walk->depth + 1]))
      return FALSE;
  }
  walk->mark = NULL;
  return walk->n_left == 0;
}

SvlStep
svl_walk_section (SvlWalk *walk, SvlSectionWalk *section, SvlLoad *load, GError **error)
{
  const GArray *runs = section->section->runs;

  if (!walk->has_outer_marks)
    follow_outer_marks (walk, load);

  for (guint32 room = SVL_ENTRIES_PER_PIECE; room > 0 && section->run < runs->len;) {
    guint32 index = g_array_index (runs, guint32, section->run);
    const SvlSurveyMove *run = &g_array_index (walk->plan->moves, SvlSurveyMove, index);
    guint32 end = run->first + run->n_entries;
    guint32 first;
    guint32 count;

    if (!walk->mark && !begin_run (walk, index))
      return fail_changed (error);

    first = walk->entry;
    count = MIN (room, end - first);
    if (!visit (walk, load, count) || (walk->entry == end && !end_run (walk)))
      return fail_changed (error);

    room = walk->entry - first < count ? 0 : room - count;
    section->n_entries += walk->entry - first;
    section->run += walk->entry == end;
  }
  return section->run < runs->len ? SVL_STEP_MORE : SVL_STEP_DONE;
}
