#include "inspect/references/fresh-ids.h"

#include "inspect/references/id-counters.h"
#include "inspect/references/infer/shape.h"

/* Longer numbers are random, and come from no counter. */
#define MAX_COUNTER_DIGITS 9

struct _SvlFreshIds {
  const SvlReferences *references;
  GStringChunk *strings;
  GHashTable *taken;
  guint64 *counters;     /* By space: the highest number that an id ends in. */
  guint64 typed_counter; /* Typed ids share one, as in unit:12 and tile:13. */
};

static gsize
find_number (const char *id)
{
  gsize start = strlen (id);

  while (start > 0 && g_ascii_isdigit (id[start - 1]))
    start--;
  return start;
}

gint64
svl_id_get_number (const char *id)
{
  const char *number = id + find_number (id);

  return strlen (number) <= MAX_COUNTER_DIGITS ? g_ascii_strtoll (number, NULL, 10) : 0;
}

static guint64 *
get_counter (SvlFreshIds *fresh, const char *id, guint32 space)
{
  return svl_shape_of (svl_text (id)) == SVL_SHAPE_TYPED ? &fresh->typed_counter
                                                         : &fresh->counters[space];
}

static void
take (SvlFreshIds *fresh, const char *id, guint32 space)
{
  guint64 *counter = get_counter (fresh, id, space);

  g_hash_table_add (fresh->taken, (gpointer) id);
  *counter = MAX (*counter, (guint64) svl_id_get_number (id));
}

/* A copy must not become the target of what dangles now. */
static void
take_dangling (SvlFreshIds *fresh, const SvlReferences *references)
{
  g_autoptr (GString) scratch = g_string_new (NULL);
  guint32 count;
  const SvlReference *all = svl_references_get_all (references, &count);

  for (guint32 i = 0; i < count; i++) {
    if (all[i].target == SVL_NO_INDEX) {
      SvlText value = svl_reference_get_text (&all[i], svl_references_get_document (references),
                                              all[i].node, scratch);

      take (
        fresh,
        g_string_chunk_insert_len (fresh->strings, value.data + all[i].id_start, all[i].id_length),
        all[i].space);
    }
  }
}

SvlFreshIds *
svl_fresh_ids_new (const SvlReferences *references)
{
  SvlFreshIds *fresh = g_new0 (SvlFreshIds, 1);
  guint32 n_spaces;
  guint32 count;
  const SvlEntity *entities = svl_references_get_entities (references, &count);

  svl_references_get_spaces (references, &n_spaces);
  fresh->references = references;
  fresh->strings = g_string_chunk_new (1024);
  fresh->taken = g_hash_table_new (g_str_hash, g_str_equal);
  fresh->counters = g_new0 (guint64, n_spaces);
  for (guint32 i = 0; i < count; i++)
    take (fresh, entities[i].id, entities[i].space);
  take_dangling (fresh, references);
  return fresh;
}

void
svl_fresh_ids_free (SvlFreshIds *fresh)
{
  g_hash_table_unref (fresh->taken);
  g_string_chunk_free (fresh->strings);
  g_free (fresh->counters);
  g_free (fresh);
}

static char *
make_guid (const char *model)
{
  g_autofree char *random = g_uuid_string_random ();
  g_autoptr (GString) guid = g_string_new (random);

  if (!strchr (model, '-'))
    g_string_replace (guid, "-", "", 0);
  return strpbrk (model, "ABCDEF") ? g_ascii_strup (guid->str, -1) : g_strdup (guid->str);
}

/* Only the last digits change, so that it stays within the range of the game's type. */
static char *
make_long_number (const char *model)
{
  return g_strdup_printf ("%.*s%06d", (int) strlen (model) - 6, model,
                          g_random_int_range (0, 1000000));
}

static char *
make_one (SvlFreshIds *fresh, const SvlEntity *entity)
{
  const char *id = entity->id;
  SvlValueShape shape = svl_shape_of (svl_text (id));
  gsize start = shape == SVL_SHAPE_NUMBER ? 0 : find_number (id);
  int width = id[start] == '0' ? (int) strlen (id + start) : 0;

  if (shape == SVL_SHAPE_GUID)
    return make_guid (id);
  if (strlen (id + start) > MAX_COUNTER_DIGITS)
    return make_long_number (id);
  return g_strdup_printf ("%.*s%0*" G_GUINT64_FORMAT, (int) start, id, width,
                          ++*get_counter (fresh, id, entity->space));
}

/* A map may keep the keys of what is gone, as in 7=none. */
static gboolean
is_key_beside (const SvlDocument *document, const SvlEntity *entity, const char *id)
{
  return svl_text_is (svl_node_get_name (document, entity->node), entity->id) &&
         svl_node_find_child (document, svl_node_get_parent (document, entity->node), id) !=
           SVL_NO_NODE;
}

const char *
svl_fresh_ids_make (SvlFreshIds *fresh, const SvlEntity *entity)
{
  const SvlCounter *counter = svl_references_find_counter (fresh->references, entity);
  guint64 *last = get_counter (fresh, entity->id, entity->space);
  /* Other ids avoid those of every space, in case the game has one counter for them all. */
  gboolean counts_alone = counter && svl_shape_of (svl_text (entity->id)) == SVL_SHAPE_NUMBER;

  /* The ids below the game's counter may be those of things that are gone, but remembered. */
  if (counter && counter->value > 0)
    *last = MAX (*last, (guint64) counter->value - (counter->holds_last ? 0 : 1));

  for (;;) {
    g_autofree char *id = make_one (fresh, entity);
    char *kept;

    if ((!counts_alone && g_hash_table_contains (fresh->taken, id)) ||
        is_key_beside (svl_references_get_document (fresh->references), entity, id))
      continue;

    kept = g_string_chunk_insert (fresh->strings, id);
    g_hash_table_add (fresh->taken, kept);
    return kept;
  }
}
