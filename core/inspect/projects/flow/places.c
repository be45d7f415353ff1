/* Plays every place, and settles which scenes are places and where their doors lead. */

#include "inspect/projects/flow/flow-private.h"

/* How often a place is played again for what it gets from those before it. */
#define MAX_ROUNDS 4

/* The first if @door is NULL, and NULL after the last. */
static SvlFlowDoor *
next_door (const SvlFlowPlace *place, SvlFlowDoor *door)
{
  guint index = door ? (guint) (door - &g_array_index (place->doors, SvlFlowDoor, 0)) + 1 : 0;

  return index < place->doors->len ? &g_array_index (place->doors, SvlFlowDoor, index) : NULL;
}

static SvlFlowPlace *
find_place (const SvlFlow *flow, const SvlProjectFile *file)
{
  return g_hash_table_lookup (flow->places_by_file, file);
}

static void
add_place (SvlFlow *flow, SvlProjectFile *file)
{
  SvlFlowPlace *place;

  if (find_place (flow, file))
    return;

  place = g_new0 (SvlFlowPlace, 1);
  place->file = file;
  place->doors = g_array_new (FALSE, FALSE, sizeof (SvlFlowDoor));
  place->unfollowed = g_array_new (FALSE, FALSE, sizeof (SvlSite));
  place->staying = g_ptr_array_new ();
  place->lasting = g_ptr_array_new ();
  place->unheard = g_ptr_array_new ();
  place->left = g_hash_table_new (NULL, NULL);
  g_ptr_array_add (flow->places, place);
  g_hash_table_insert (flow->places_by_file, file, place);
}

static GPtrArray *
list_places_before (const SvlFlow *flow, const SvlFlowPlace *place)
{
  GPtrArray *before = g_ptr_array_new ();

  for (guint i = 0; i < flow->places->len; i++) {
    SvlFlowPlace *other = flow->places->pdata[i];

    for (SvlFlowDoor *door = next_door (other, NULL); door; door = next_door (other, door)) {
      if (door->target.file == place->file && other != place && door->move != SVL_MOVE_OVERLAY) {
        g_ptr_array_add (before, other);
        break;
      }
    }
  }
  return before;
}

static void
hash_left (gpointer name, gpointer value, gpointer sum)
{
  *(guint64 *) sum += svl_value_hash (value, (guintptr) name);
}

static guint64
hash_circumstances (const SvlFlow *flow, const SvlFlowPlace *place, const GPtrArray *before)
{
  g_autoptr (GHashTable) guests = g_hash_table_new (NULL, NULL);
  guint64 left = 0;

  for (guint i = 0; i < before->len; i++) {
    const SvlFlowPlace *earlier = before->pdata[i];

    for (guint k = 0; k < earlier->lasting->len; k++)
      g_hash_table_add (guests, ((SvlSceneObject *) earlier->lasting->pdata[k])->class);
    for (guint k = 0; k < earlier->staying->len; k++)
      g_hash_table_add (guests, earlier->staying->pdata[k]);
    if (place->inherits)
      g_hash_table_foreach (earlier->left, hash_left, &left);
  }

  /* What is known to be a place decides what a host brings along. */
  if (place->staying->len > 0)
    left += g_hash_table_size (flow->entered);
  if (place->is_interlude)
    left += before->len;
  if (place == flow->places->pdata[0])
    left += (guint64) g_hash_table_contains (flow->unloaded, place->file);
  return svl_hash_mix (g_hash_table_size (guests) + 1, left);
}

/* Returns FALSE if it would come to the same as last time. */
static gboolean
play_place (SvlFlow *flow, SvlFlowPlace *place)
{
  g_autoptr (GPtrArray) before = list_places_before (flow, place);

  if (place->circumstances == hash_circumstances (flow, place, before) ||
      !svl_import_go_on (flow->import))
    return FALSE;

  svl_flow_play (flow, place, before);
  place->circumstances = hash_circumstances (flow, place, before);
  for (SvlFlowDoor *door = next_door (place, NULL); door; door = next_door (place, door)) {
    if (door->move == SVL_MOVE_OVERLAY) {
      g_hash_table_add (flow->overlays, door->target.file);
      continue;
    }
    add_place (flow, door->target.file);
    if (door->is_mention ? !(door->target.flags & SVL_TERM_WEAK)
                         : door->target.rank || !(door->target.flags & SVL_TERM_MATCHED))
      g_hash_table_add (flow->entered, door->target.file);
  }
  return TRUE;
}

static gboolean
is_only_among (const SvlFlow *flow, GHashTable *files, const SvlProjectFile *file)
{
  return g_hash_table_contains (files, file) && !g_hash_table_contains (flow->entered, file);
}

/* Whether code was seen to open one of its doors; if @to_next, one to the next level. */
static gboolean
has_door_in_code (const SvlFlowPlace *place, gboolean to_next)
{
  for (SvlFlowDoor *door = next_door (place, NULL); door; door = next_door (place, door))
    if (!door->is_mention && door->move != SVL_MOVE_OVERLAY && (!to_next || door->target.rank))
      return TRUE;
  return FALSE;
}

static gboolean
is_true_door (SvlFlow *flow, const SvlFlowPlace *place, const SvlFlowDoor *door)
{
  const SvlTerm *target = &door->target;

  if (target->file == place->file || door->move == SVL_MOVE_OVERLAY ||
      is_only_among (flow, flow->overlays, target->file) ||
      is_only_among (flow, flow->parts, target->file))
    return FALSE;
  if (!door->is_mention)
    return TRUE;

  /* Another place's doors are its own, and what code was seen to use has had its say. */
  return (target->origin == place->file ||
          !g_hash_table_contains (flow->entered, target->origin)) &&
         (!door->is_guests || place == flow->places->pdata[0]) &&
         !svl_flow_has_seen (flow, (SvlSite){ target->origin, target->line }, target->file);
}

static void
drop_false_doors (SvlFlow *flow, SvlFlowPlace *place)
{
  gboolean has_next = has_door_in_code (place, TRUE);
  gboolean is_understood = has_door_in_code (place, FALSE);
  guint kept = 0;

  for (SvlFlowDoor *door = next_door (place, NULL); door; door = next_door (place, door))
    if (is_true_door (flow, place, door) && !(has_next && door->is_after_last) &&
        !(is_understood && door->field && !svl_flow_may_read (flow, door->field)))
      g_array_index (place->doors, SvlFlowDoor, kept++) = *door;
  g_array_set_size (place->doors, kept);
}

static void
mark_places (SvlFlow *flow, const GPtrArray *scenes)
{
  g_autoptr (GPtrArray) pending = g_ptr_array_new ();

  for (guint i = 0; i < scenes->len; i++)
    if (i == 0 || !g_hash_table_contains (flow->parts, scenes->pdata[i]))
      g_ptr_array_add (pending, scenes->pdata[i]);

  while (pending->len > 0) {
    SvlFlowPlace *place = find_place (flow, g_ptr_array_steal_index (pending, pending->len - 1));

    if (!place->is_place) {
      place->is_place = TRUE;
      for (SvlFlowDoor *door = next_door (place, NULL); door; door = next_door (place, door))
        g_ptr_array_add (pending, door->target.file);
    }
  }
}

/* A signal that was sent in no place is likelier to be sent in a way that was not followed than
 * never, so its handlers are taken to be called. */
static void
wake_unheard (SvlFlow *flow)
{
  for (guint i = 0; i < flow->places->len; i++) {
    SvlFlowPlace *place = flow->places->pdata[i];

    for (guint k = 0; k < place->unheard->len; k++) {
      if (!g_hash_table_contains (flow->has_run, place->unheard->pdata[k])) {
        g_hash_table_add (flow->woken, place->unheard->pdata[k]);
        place->circumstances = 0;
      }
    }
  }
}

static void
play_again (SvlFlow *flow)
{
  gboolean changed = TRUE;

  for (guint round = 1; round < MAX_ROUNDS && changed; round++) {
    changed = FALSE;
    for (guint i = 0; i < flow->places->len; i++)
      changed |= play_place (flow, flow->places->pdata[i]);
  }
}

void
svl_flow_explore (SvlFlow *flow, const GPtrArray *scenes)
{
  guint played = 0;

  svl_flow_find_idle (flow);
  for (guint i = 0; i < scenes->len; i++) {
    if (i == 0 || !g_hash_table_contains (flow->parts, scenes->pdata[i]))
      add_place (flow, scenes->pdata[i]);
    while (played < flow->places->len)
      play_place (flow, flow->places->pdata[played++]);
  }

  play_again (flow);
  wake_unheard (flow);
  if (g_hash_table_size (flow->woken) > 0)
    play_again (flow);

  for (guint i = 0; i < flow->places->len; i++)
    drop_false_doors (flow, flow->places->pdata[i]);
  mark_places (flow, scenes);
}

gboolean
svl_flow_is_place (SvlFlow *flow, const SvlProjectFile *file)
{
  const SvlFlowPlace *place = find_place (flow, file);

  return place && place->is_place;
}

/* A host that shows a place as soon as it starts is never a place itself, and nor is a main scene
 * that is never left. Returns the first place that it shows. */
static SvlProjectFile *
find_first_hosted (SvlFlow *flow, const SvlFlowPlace *place)
{
  const SvlFileObjects *contents = g_hash_table_lookup (flow->contents, place->file);
  gboolean is_host = FALSE, is_only_host = TRUE;

  for (SvlFlowDoor *door = next_door (place, NULL); door; door = next_door (place, door)) {
    if (door->move == SVL_MOVE_HOST && door->at_startup)
      return door->target.file;
    is_host |= door->move == SVL_MOVE_HOST;
    is_only_host &= door->move == SVL_MOVE_HOST;
  }
  for (guint i = 0; is_host && contents && i < contents->instances->len; i++) {
    SvlProjectFile *source = g_array_index (contents->instances, SvlInstance, i).source;

    if (svl_flow_is_place (flow, source))
      return source;
  }
  return is_host && is_only_host && place == flow->places->pdata[0]
           ? next_door (place, NULL)->target.file
           : NULL;
}

static void
add_door (SvlFlow *flow, SvlProjectScene *scene, const SvlTerm *target)
{
  const SvlFlowPlace *place = find_place (flow, target->file);
  SvlProjectFile *hosted = place ? find_first_hosted (flow, place) : NULL;
  SvlProjectDoor door = { (hosted ? hosted : target->file)->scene,
                          (target->flags & SVL_TERM_WEAK) != 0, target->origin, target->line };

  svl_import_add_door (flow->import, scene, door);
}

/* A change of scene that could not be followed leads, at a guess, to the next scene of the build.
 */
static void
note_unfollowed (SvlFlow *flow, const SvlFlowPlace *place)
{
  SvlProjectScene *scene = place->file->scene;
  guint index;

  for (guint i = 0; i < place->unfollowed->len; i++) {
    SvlSite site = g_array_index (place->unfollowed, SvlSite, i);
    g_autofree char *subject = g_strdup_printf ("%s:%u", site.file->id, site.line);

    if (svl_flow_has_seen (flow, site, NULL))
      continue;

    svl_import_note (flow->import, SVL_PROBLEM_UNFOLLOWED, subject, place->file, NULL);
    if (scene->doors->len == 0 && g_ptr_array_find (flow->build, place->file, &index) &&
        index + 1 < flow->build->len)
      add_door (flow, scene,
                &(SvlTerm){ .flags = SVL_TERM_WEAK,
                            .line = site.line,
                            .origin = site.file,
                            .file = flow->build->pdata[index + 1] });
  }
}

void
svl_flow_add_doors (SvlFlow *flow)
{
  for (guint i = 0; i < flow->places->len; i++) {
    const SvlFlowPlace *place = flow->places->pdata[i];
    SvlProjectFile *hosted = find_first_hosted (flow, place);

    if (place->file->scene &&
        (hosted || (i > 0 && is_only_among (flow, flow->overlays, place->file))))
      place->file->scene->pinned = TRUE;
    if (i == 0 && hosted)
      svl_import_start_at (flow->import, hosted->scene);
  }

  for (guint i = 0; i < flow->places->len; i++) {
    const SvlFlowPlace *place = flow->places->pdata[i];
    SvlProjectScene *scene = place->file->scene;

    if (!scene)
      continue;

    /* A pinned scene's doors belong to the places under it, but for those that it may start in. */
    for (guint weak = 0; weak <= SVL_TERM_WEAK; weak += SVL_TERM_WEAK)
      for (SvlFlowDoor *door = next_door (place, NULL); door; door = next_door (place, door))
        if ((door->target.flags & SVL_TERM_WEAK) == weak &&
            (!scene->pinned || (door->move == SVL_MOVE_HOST && door->at_startup)))
          add_door (flow, scene, &door->target);
    if (!scene->pinned)
      note_unfollowed (flow, place);
  }
}
