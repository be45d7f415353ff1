#include "support/toy-game.h"

static const SvlMember thing_members[] = {
  SVL_MEMBER_ID (ToyThing, id, "thing"),
  SVL_MEMBER_NUMBER (ToyThing, health, SVL_TYPE_INT32, 10),
  SVL_MEMBER_LINK (ToyThing, target, "thing", ToyThing, id),
  SVL_MEMBER_END,
};

static const SvlMember purse_members[] = {
  SVL_MEMBER_NUMBER (Toy, gold, SVL_TYPE_INT32, 5),
  SVL_MEMBER_END,
};

static Toy *
note (const SvlCall *call, const char *word)
{
  Toy *toy = call->data;

  if (call->turn == 0 && !g_str_has_suffix (toy->log->str, word))
    g_string_append (toy->log, word);
  return toy;
}

static GPtrArray *
get_rocks (Toy *toy, const char *scene)
{
  if (!g_hash_table_contains (toy->rocks, scene))
    g_hash_table_insert (toy->rocks, g_strdup (scene), g_ptr_array_new_with_free_func (g_free));
  return g_hash_table_lookup (toy->rocks, scene);
}

static gpointer
locate_units (const SvlCall *call)
{
  return note (call, "units ")->units;
}

static gpointer
locate_rocks (const SvlCall *call)
{
  return get_rocks (note (call, "rocks "), call->scene);
}

static SvlResult
write_unit (const SvlCall *call, SvlWriter *writer)
{
  Toy *toy = call->data;

  if (call->turn < toy->units->len) {
    g_atomic_int_add (&toy->now_us, toy->unit_cost_us);
    svl_write_record (writer, "unit");
    svl_write_struct (writer, thing_members, toy->units->pdata[call->turn]);
    svl_write_end (writer);
  }
  return call->turn + 1 < toy->units->len ? SVL_RESULT_AGAIN : SVL_RESULT_DONE;
}

static SvlResult
restore_unit (const SvlCall *call, SvlRecord *record)
{
  Toy *toy = note (call, "+units ");
  ToyThing *unit = g_new0 (ToyThing, 1);

  g_atomic_int_add (&toy->now_us, toy->unit_cost_us);
  g_ptr_array_add (toy->units, unit);
  svl_load_struct (call->load, record, thing_members, unit);
  return SVL_RESULT_DONE;
}

static SvlResult
relink_units (const SvlCall *call)
{
  note (call, "relink ");
  return SVL_RESULT_DONE;
}

static SvlResult
clear_hero (const SvlCall *call)
{
  note (call, "hero ")->rank = 0;
  return SVL_RESULT_DONE;
}

static SvlResult
write_hero (const SvlCall *call, SvlWriter *writer)
{
  svl_write_int (writer, "rank", ((Toy *) call->data)->rank);
  return SVL_RESULT_DONE;
}

static SvlResult
restore_hero (const SvlCall *call, SvlRecord *record)
{
  note (call, "+hero ")->rank =
    (int) svl_record_get_int (record, call->version < 2 ? "level" : "rank", 1);
  return SVL_RESULT_DONE;
}

static SvlResult
enter_scene (const SvlCall *call)
{
  return call->turn < note (call, "scene ")->scene_frames ? SVL_RESULT_WAIT : SVL_RESULT_DONE;
}

static SvlResult
observe (const SvlCall *call)
{
  return call->turn < note (call, "ready ")->ready_frames ? SVL_RESULT_WAIT : SVL_RESULT_DONE;
}

/* They are added out of order on purpose. */
static void
add_serializers (Toy *toy)
{
  const SvlSerializer serializers[] = {
    { "rocks", .phase = SVL_PHASE_LEVEL, .item = "rock", .data = toy, .members = thing_members,
      .item_size = sizeof (ToyThing), .locate = locate_rocks },
    { "hero", 2, SVL_PHASE_HERO, .data = toy, .clear = clear_hero, .write = write_hero,
      .restore = restore_hero },
    { "purse", .data = toy, .members = purse_members },
    { "units", .label = "the army", .item = "unit", .data = toy, .write = write_unit,
      .restore = restore_unit, .relink = relink_units, .members = thing_members,
      .locate = locate_units },
  };

  svl_store_add_task (toy->store, &(SvlTask){ "observer", SVL_PHASE_READY, NULL, toy, observe });
  svl_store_add_task (toy->store,
                      &(SvlTask){ "scene", SVL_PHASE_ENTER_LEVEL, NULL, toy, enter_scene });
  for (guint i = 0; i < G_N_ELEMENTS (serializers); i++)
    svl_store_add (toy->store, &serializers[i]);
}

Toy *
toy_new (void)
{
  Toy *toy = g_new0 (Toy, 1);

  toy->units = g_ptr_array_new_with_free_func (g_free);
  toy->rocks =
    g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
  toy->store = svl_store_new ();
  toy->log = g_string_new (NULL);
  add_serializers (toy);
  return toy;
}

void
toy_free (Toy *toy)
{
  svl_store_free (toy->store);
  g_ptr_array_unref (toy->units);
  g_hash_table_unref (toy->rocks);
  g_string_free (toy->log, TRUE);
  g_free (toy);
}

static ToyThing *
add_thing (Toy *toy, GPtrArray *things, guint64 id)
{
  ToyThing *thing = g_new (ToyThing, 1);

  *thing = (ToyThing){ id, (int) (id % 7), NULL };
  g_ptr_array_add (things, thing);
  svl_store_register (toy->store, "thing", id, thing);
  return thing;
}

void
toy_bring_up (SvlStore *store, const char *scene)
{
  g_autoptr (SvlLoad) load = svl_load_new_for_level (store, scene, NULL);

  g_assert_true (toy_finish (load, NULL));
}

void
toy_enter (Toy *toy, const char *scene)
{
  for (guint i = 0; i < 3 && !svl_store_was_visited (toy->store, scene); i++)
    add_thing (toy, get_rocks (toy, scene), 1000000 * (guint64) scene[0] + i)->target =
      svl_store_lookup (toy->store, "thing", 1);

  toy_bring_up (toy->store, scene);
  svl_store_set_scene (toy->store, scene);
}

Toy *
toy_new_played (guint n_units)
{
  Toy *toy = toy_new ();

  toy->gold = 250;
  toy->rank = 3;
  for (guint i = 0; i < n_units; i++)
    add_thing (toy, toy->units, i + 1);
  for (guint i = 0; i < n_units; i++)
    ((ToyThing *) toy->units->pdata[i])->target = toy->units->pdata[(i + 1) % n_units];

  toy_enter (toy, "beach");
  toy_enter (toy, "cave");
  svl_store_evict_level (toy->store, "beach");
  g_string_truncate (toy->log, 0);
  return toy;
}

static void
append_things (GString *out, const char *name, const GPtrArray *things)
{
  for (guint i = 0; i < things->len; i++) {
    const ToyThing *thing = things->pdata[i];

    g_string_append_printf (out, ", %s %" G_GUINT64_FORMAT ":%d>%" G_GUINT64_FORMAT, name,
                            thing->id, thing->health, thing->target ? thing->target->id : 0);
  }
}

char *
toy_dup_state (const Toy *toy)
{
  g_autoptr (GList) scenes =
    g_list_sort (g_hash_table_get_keys (toy->rocks), (GCompareFunc) g_strcmp0);
  GString *out = g_string_new (NULL);

  g_string_printf (out, "gold %d, rank %d", toy->gold, toy->rank);
  append_things (out, "unit", toy->units);
  for (const GList *scene = scenes; scene; scene = scene->next)
    append_things (out, scene->data, g_hash_table_lookup (toy->rocks, scene->data));
  return g_string_free (out, FALSE);
}

static gint64
read_clock (gpointer toy)
{
  return 1000 * (gint64) g_atomic_int_get (&((Toy *) toy)->now_us);
}

SvlLoadOptions
toy_get_options (Toy *toy, SvlSchedule schedule, double budget_ms)
{
  return (SvlLoadOptions){ schedule, budget_ms, .clock = read_clock, .clock_data = toy };
}

void
toy_save (SvlStore *store, const char *path, SvlSaveFormat format)
{
  g_autoptr (SvlSave) save = svl_save_new (store, path, &(SvlSaveOptions){ format });
  g_autoptr (GError) error = NULL;

  svl_save_finish (save, &error);
  g_assert_no_error (error);
}

void
toy_load (SvlStore *store, const char *path)
{
  g_autoptr (SvlLoad) load = svl_load_new (store, path, NULL);
  g_autoptr (GError) error = NULL;

  toy_finish (load, &error);
  g_assert_no_error (error);
}

gboolean
toy_finish (SvlLoad *load, GError **error)
{
  SvlStatus status = SVL_STATUS_RUNNING;

  while (status == SVL_STATUS_RUNNING)
    status = svl_load_step (load, error);
  return status == SVL_STATUS_DONE;
}
