#include "scenes/forecast.h"

#define HORIZON 8
#define DISCOUNT 0.75

/* A smaller share is not followed, which bounds a forecast's work however large the world is. */
#define LEAST_SHARE 1e-3

typedef struct {
  guint target;
  gboolean is_weak;
  double count;
} Exit;

typedef struct {
  GArray *exits;  /* The scene's doors in order, and then the other moves that were made from it. */
  guint *ranking; /* The places of its doors in @exits, the likeliest first. */
  guint n_doors;
  double total;
  double demand;
  double arriving;
} Place;

typedef struct {
  guint scene;
  double share;
} Share;

struct _SvlForecast {
  Place *places;
  guint n_places;
  guint position;
  gboolean is_stale;
  GArray *in_demand; /* The scenes whose demand is not 0. */
  GArray *front;     /* Share: where the player may be after some number of moves. */
  GArray *reached;   /* The scenes whose @arriving is not 0. */
};

static void
add_exit (Place *place, guint target, gboolean is_weak)
{
  Exit exit = { target, is_weak, 1 };

  g_array_append_val (place->exits, exit);
  place->total++;
}

static void
init_place (Place *place, const SvlScene *scene)
{
  place->exits = g_array_sized_new (FALSE, FALSE, sizeof (Exit), scene->doors->len);
  place->ranking = g_new (guint, scene->doors->len);
  for (guint i = 0; i < scene->doors->len; i++) {
    const SvlDoor *door = svl_scene_get_door (scene, i);

    add_exit (place, door->target->index, (door->flags & SVL_DOOR_WEAK) != 0);
  }

  for (gboolean is_weak = FALSE; is_weak <= TRUE; is_weak++)
    for (guint i = 0; i < scene->doors->len; i++)
      if (g_array_index (place->exits, Exit, i).is_weak == is_weak)
        place->ranking[place->n_doors++] = i;
}

SvlForecast *
svl_forecast_new (const SvlWorld *world)
{
  SvlForecast *forecast = g_new0 (SvlForecast, 1);

  forecast->n_places = world->scenes->len;
  forecast->places = g_new0 (Place, forecast->n_places);
  forecast->position = SVL_NO_SCENE;
  forecast->in_demand = g_array_new (FALSE, FALSE, sizeof (guint));
  forecast->front = g_array_new (FALSE, FALSE, sizeof (Share));
  forecast->reached = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < forecast->n_places; i++)
    init_place (&forecast->places[i], svl_world_get_scene (world, i));
  return forecast;
}

void
svl_forecast_free (SvlForecast *forecast)
{
  for (guint i = 0; i < forecast->n_places; i++) {
    g_array_unref (forecast->places[i].exits);
    g_free (forecast->places[i].ranking);
  }
  g_array_unref (forecast->in_demand);
  g_array_unref (forecast->front);
  g_array_unref (forecast->reached);
  g_free (forecast->places);
  g_free (forecast);
}

static gboolean
outranks (const Place *place, guint door, guint rival)
{
  const Exit *first = &g_array_index (place->exits, Exit, door);
  const Exit *second = &g_array_index (place->exits, Exit, rival);

  if (first->count != second->count)
    return first->count > second->count;
  return first->is_weak != second->is_weak ? second->is_weak : door < rival;
}

/* Moves a @door whose count has grown up the ranking. */
static void
promote (Place *place, guint door)
{
  guint rank = 0;

  while (place->ranking[rank] != door)
    rank++;
  for (; rank > 0 && outranks (place, door, place->ranking[rank - 1]); rank--)
    place->ranking[rank] = place->ranking[rank - 1];
  place->ranking[rank] = door;
}

static void
count_move (Place *place, guint target)
{
  for (guint i = 0; i < place->exits->len; i++) {
    Exit *exit = &g_array_index (place->exits, Exit, i);

    if (exit->target == target) {
      exit->count++;
      place->total++;
      if (i < place->n_doors)
        promote (place, i);
      return;
    }
  }
  add_exit (place, target, FALSE);
}

void
svl_forecast_move (SvlForecast *forecast, guint scene)
{
  if (forecast->position != SVL_NO_SCENE)
    count_move (&forecast->places[forecast->position], scene);
  svl_forecast_place (forecast, scene);
}

void
svl_forecast_place (SvlForecast *forecast, guint scene)
{
  forecast->position = scene;
  forecast->is_stale = TRUE;
}

guint
svl_forecast_get_likely_neighbour (const SvlForecast *forecast, guint rank)
{
  const Place *place = &forecast->places[forecast->position];

  return g_array_index (place->exits, Exit, place->ranking[rank]).target;
}

static void
spread (SvlForecast *forecast, Share from)
{
  const Place *place = &forecast->places[from.scene];

  for (guint i = 0; i < place->exits->len; i++) {
    const Exit *exit = &g_array_index (place->exits, Exit, i);
    Place *next = &forecast->places[exit->target];

    if (next->arriving == 0)
      g_array_append_val (forecast->reached, exit->target);
    next->arriving += from.share * exit->count / place->total;
  }
}

static void
advance_front (SvlForecast *forecast, double worth)
{
  for (guint i = 0; i < forecast->front->len; i++)
    spread (forecast, g_array_index (forecast->front, Share, i));
  g_array_set_size (forecast->front, 0);

  for (guint i = 0; i < forecast->reached->len; i++) {
    guint scene = g_array_index (forecast->reached, guint, i);
    Place *place = &forecast->places[scene];
    Share share = { scene, place->arriving };

    if (place->demand == 0)
      g_array_append_val (forecast->in_demand, scene);
    if (share.share >= LEAST_SHARE)
      g_array_append_val (forecast->front, share);
    place->demand += worth * share.share;
    place->arriving = 0;
  }
  g_array_set_size (forecast->reached, 0);
}

static void
refresh (SvlForecast *forecast)
{
  Share start = { forecast->position, 1 };
  double worth = 1;

  for (guint i = 0; i < forecast->in_demand->len; i++)
    forecast->places[g_array_index (forecast->in_demand, guint, i)].demand = 0;
  g_array_set_size (forecast->in_demand, 0);
  g_array_set_size (forecast->front, 0);

  if (forecast->position != SVL_NO_SCENE)
    g_array_append_val (forecast->front, start);
  for (guint step = 0; step < HORIZON; step++) {
    advance_front (forecast, worth);
    worth *= DISCOUNT;
  }
  forecast->is_stale = FALSE;
}

double
svl_forecast_get_demand (SvlForecast *forecast, guint scene)
{
  if (forecast->is_stale)
    refresh (forecast);
  return forecast->places[scene].demand;
}
