/* Id spaces, and the declarations in them. */

#include "inspect/references/infer/analysis.h"

/* Density is measured over this many ids to each side. */
#define NEIGHBOURS 3

guint32
svl_analysis_find_space (const SvlAnalysis *analysis, const char *name)
{
  for (guint32 i = 0; i < analysis->spaces->len; i++) {
    if (g_str_equal (svl_analysis_get_space (analysis, i)->name, name))
      return i;
  }
  return SVL_NO_INDEX;
}

guint32
svl_analysis_add_space (SvlAnalysis *analysis, const char *name, SvlValueShape family)
{
  SvlSpace *space = g_new0 (SvlSpace, 1);

  space->name = g_strdup (name);
  for (guint n = 2; svl_analysis_find_space (analysis, space->name) != SVL_NO_INDEX; n++) {
    g_free (space->name);
    space->name = g_strdup_printf ("%s %u", name, n);
  }
  space->groups = g_ptr_array_new ();
  space->numbers = g_array_new (FALSE, FALSE, sizeof (gint64));
  space->family = family;
  g_ptr_array_add (analysis->spaces, space);
  return analysis->spaces->len - 1;
}

void
svl_space_free (SvlSpace *space)
{
  g_free (space->name);
  g_ptr_array_unref (space->groups);
  g_array_unref (space->numbers);
  g_free (space);
}

guint32
svl_analysis_look_up (const SvlAnalysis *analysis, guint32 key, guint32 space)
{
  if (key == SVL_NO_INDEX)
    return SVL_NO_INDEX;

  SVL_FOREACH_DECLARATION (declaration, analysis, key) {
    if (declaration->space == space)
      return declaration->original;
  }
  return SVL_NO_INDEX;
}

guint32
svl_analysis_declare (SvlAnalysis *analysis, SvlDeclaration declaration)
{
  SvlSpace *space = svl_analysis_get_space (analysis, declaration.space);
  SvlKey *key = svl_keys_get (&analysis->keys, declaration.key);

  declaration.original = svl_analysis_look_up (analysis, declaration.key, declaration.space);
  declaration.next = SVL_NO_INDEX;
  if (declaration.original == SVL_NO_INDEX) {
    declaration.original = analysis->declarations->len;
    declaration.next = key->declaration;
    key->declaration = declaration.original;
    space->n_ids++;

    if (key->shape == SVL_SHAPE_NUMBER) {
      gint64 number = svl_read_small_number (svl_key_get_text (key));

      g_array_append_val (space->numbers, number);
      space->numbers_sorted = FALSE;
    }
  }
  g_array_append_val (analysis->declarations, declaration);
  return declaration.original;
}

gboolean
svl_space_is_named (const SvlSpace *space, const SvlNaming *naming)
{
  for (guint i = 0; i < space->groups->len; i++) {
    const SvlGroup *group = space->groups->pdata[i];

    if (svl_naming_agrees (naming, &group->context_naming) ||
        (!naming->is_own_id && svl_naming_agrees (naming, &group->naming)))
      return TRUE;
  }
  return FALSE;
}

static int
compare_numbers (gconstpointer a, gconstpointer b)
{
  return (*(const gint64 *) a > *(const gint64 *) b) - (*(const gint64 *) a < *(const gint64 *) b);
}

double
svl_space_get_density (SvlSpace *space, gint64 number, gint64 stride)
{
  const gint64 *ids = (const gint64 *) space->numbers->data;
  guint count = space->numbers->len;
  guint low = 0;
  guint high = count;
  double density;

  if (count == 0)
    return 0;
  if (!space->numbers_sorted)
    g_array_sort (space->numbers, compare_numbers);
  space->numbers_sorted = TRUE;

  while (low < high) {
    guint middle = low + (high - low) / 2;

    if (ids[middle] < number)
      low = middle + 1;
    else
      high = middle;
  }
  high = MIN (low + NEIGHBOURS, count - 1);
  low = low > NEIGHBOURS ? low - NEIGHBOURS : 0;

  density = (double) (high - low) /
            (double) MAX (MAX (ids[high], number) - MIN (ids[low], number), 1);

  /* However far apart the ids are, there are few small numbers, and every field has them. */
  density = MAX (density, 3.0 / (double) MAX (ABS (number), 1));
  return MIN (density * (double) stride, 1.0);
}
