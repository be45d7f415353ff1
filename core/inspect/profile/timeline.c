#include "inspect/profile/timeline.h"

#define N_FIXED_LANES 3
#define MOST_NESTED_LANES 2
#define MOST_BACKGROUND_LANES 3
#define FIRST_BACKGROUND_LANE (N_FIXED_LANES + MOST_NESTED_LANES)
#define MOST_LANES (FIRST_BACKGROUND_LANE + MOST_BACKGROUND_LANES)

/* Blocks that are further apart have the work of another thread between them. */
#define WIDEST_SEAM_MS 0.001

typedef struct {
  SvlLaneKind kind;
  GArray *blocks; /* In order, and without overlap. */
} Lane;

struct _SvlTimeline {
  Lane lanes[MOST_LANES];
  guint n_lanes;
  double length;
  GArray *frames; /* A block for each, idle or not. */
};

typedef struct {
  double start_ms;
  guint32 slice;
} Start;

static int
compare_starts (gconstpointer first, gconstpointer second)
{
  const Start *a = first;
  const Start *b = second;

  return (a->start_ms > b->start_ms) - (a->start_ms < b->start_ms);
}

/* For each outermost slice, the idle time before it. */
static double *
find_idle_times (const SvlSlice *slices, guint32 n_slices)
{
  g_autoptr (GArray) starts = g_array_sized_new (FALSE, FALSE, sizeof (Start), n_slices);
  double *idle_times = g_new0 (double, n_slices + 1);
  double idle = 0;
  double busy_until = 0;

  for (guint32 i = 0; i < n_slices; i++)
    if (slices[i].depth == 0)
      g_array_append_vals (starts, &(Start){ slices[i].start_ms, i }, 1);
  g_array_sort (starts, compare_starts);

  for (guint i = 0; i < starts->len; i++) {
    const Start *start = &g_array_index (starts, Start, i);

    idle += MAX (start->start_ms - busy_until, 0);
    idle_times[start->slice] = idle;
    busy_until = MAX (busy_until, start->start_ms + slices[start->slice].ms);
  }
  return idle_times;
}

static gboolean
belong_together (const SvlProfile *profile, SvlLaneKind kind, const SvlSlice *a, const SvlSlice *b)
{
  if (kind == SVL_LANE_FRAMES)
    return a->frame == b->frame;
  if (kind == SVL_LANE_STAGES)
    return g_str_equal (svl_profile_get_work (profile, a->work)->stage,
                        svl_profile_get_work (profile, b->work)->stage);
  return kind == SVL_LANE_SECTIONS && a->work == b->work;
}

static void
add_to_lane (Lane *lane, const SvlProfile *profile, SvlBlock block)
{
  GArray *blocks = lane->blocks;

  if (blocks->len > 0) {
    SvlBlock *last = &g_array_index (blocks, SvlBlock, blocks->len - 1);
    const SvlSlice *longest = svl_profile_get_slice (profile, last->longest_slice);
    const SvlSlice *slice = svl_profile_get_slice (profile, block.longest_slice);

    block.start = MAX (block.start, last->end);
    block.end = MAX (block.end, block.start);
    if (belong_together (profile, lane->kind, longest, slice) &&
        (lane->kind == SVL_LANE_FRAMES || block.start - last->end < WIDEST_SEAM_MS)) {
      last->end = block.end;
      last->longest_slice = slice->ms > longest->ms ? block.longest_slice : last->longest_slice;
      return;
    }
  }
  g_array_append_val (blocks, block);
}

/* The lane of a background thread, in order of appearance; or NULL once they are all taken. */
static Lane *
find_background_lane (SvlTimeline *timeline, const SvlProfile *profile, guint32 thread)
{
  for (Lane *lane = &timeline->lanes[FIRST_BACKGROUND_LANE]; lane < &timeline->lanes[MOST_LANES];
       lane++) {
    const SvlBlock *first = (const SvlBlock *) lane->blocks->data;

    if (lane->blocks->len == 0 ||
        svl_profile_get_slice (profile, first->longest_slice)->thread == thread)
      return lane;
  }
  return NULL;
}

static void
place_slice (SvlTimeline *timeline, const SvlProfile *profile, SvlBlock block)
{
  const SvlSlice *slice = svl_profile_get_slice (profile, block.longest_slice);

  timeline->length = MAX (timeline->length, block.end);

  if (svl_slice_is_frame_work (slice)) {
    for (guint i = 0; i < N_FIXED_LANES; i++)
      add_to_lane (&timeline->lanes[i], profile, block);
  } else if (slice->thread == 0 && slice->depth <= MOST_NESTED_LANES) {
    add_to_lane (&timeline->lanes[SVL_LANE_SECTIONS + slice->depth], profile, block);
  } else if (slice->depth == 0) {
    Lane *lane = find_background_lane (timeline, profile, slice->thread);

    if (lane)
      add_to_lane (lane, profile, block);
  }
}

static void
place_frames (SvlTimeline *timeline, const SvlProfile *profile)
{
  GArray *busy = timeline->lanes[SVL_LANE_FRAMES].blocks;
  SvlBlock block = { 0 };
  guint next = 0;

  for (guint32 frame = 0; frame < svl_profile_get_n_frames (profile); frame++) {
    if (svl_profile_get_frame (profile, frame)->n_slices > 0 && next < busy->len)
      block = g_array_index (busy, SvlBlock, next++);
    else
      block.start = block.end;
    g_array_append_val (timeline->frames, block);
  }
}

static void
drop_empty_lanes (SvlTimeline *timeline)
{
  for (guint i = 0; i < MOST_LANES; i++) {
    if (i < N_FIXED_LANES || timeline->lanes[i].blocks->len > 0)
      timeline->lanes[timeline->n_lanes++] = timeline->lanes[i];
    else
      g_array_unref (timeline->lanes[i].blocks);
  }
}

SvlTimeline *
svl_timeline_new (const SvlProfile *profile)
{
  SvlTimeline *timeline = g_atomic_rc_box_new0 (SvlTimeline);
  guint32 n_slices;
  const SvlSlice *slices = svl_profile_get_slices (profile, &n_slices);
  g_autofree double *idle_times = find_idle_times (slices, n_slices);
  double idle = 0;

  timeline->frames = g_array_new (FALSE, FALSE, sizeof (SvlBlock));
  for (guint i = 0; i < MOST_LANES; i++) {
    timeline->lanes[i].kind = i < FIRST_BACKGROUND_LANE ? MIN (i, (guint) SVL_LANE_NESTED)
                                                        : SVL_LANE_BACKGROUND;
    timeline->lanes[i].blocks = g_array_new (FALSE, FALSE, sizeof (SvlBlock));
  }

  for (guint32 i = 0; i < n_slices; i++) {
    double start;

    idle = slices[i].depth == 0 ? idle_times[i] : idle;
    start = slices[i].start_ms - idle;
    place_slice (timeline, profile, (SvlBlock){ start, start + slices[i].ms, i });
  }

  place_frames (timeline, profile);
  drop_empty_lanes (timeline);
  return timeline;
}

SvlTimeline *
svl_timeline_ref (SvlTimeline *timeline)
{
  return g_atomic_rc_box_acquire (timeline);
}

static void
clear_timeline (gpointer data)
{
  SvlTimeline *timeline = data;

  for (guint i = 0; i < timeline->n_lanes; i++)
    g_array_unref (timeline->lanes[i].blocks);
  g_array_unref (timeline->frames);
}

void
svl_timeline_unref (SvlTimeline *timeline)
{
  g_atomic_rc_box_release_full (timeline, clear_timeline);
}

double
svl_timeline_get_length (const SvlTimeline *timeline)
{
  return timeline->length;
}

guint
svl_timeline_get_n_lanes (const SvlTimeline *timeline)
{
  return timeline->n_lanes;
}

SvlLaneKind
svl_timeline_get_lane_kind (const SvlTimeline *timeline, guint lane)
{
  return timeline->lanes[lane].kind;
}

const SvlBlock *
svl_timeline_find_block (const SvlTimeline *timeline, guint lane, double time)
{
  GArray *blocks = timeline->lanes[lane].blocks;
  guint low = 0;
  guint high = blocks->len;

  while (low < high) {
    guint middle = low + (high - low) / 2;

    if (g_array_index (blocks, SvlBlock, middle).end > time)
      high = middle;
    else
      low = middle + 1;
  }
  return low < blocks->len ? &g_array_index (blocks, SvlBlock, low) : NULL;
}

void
svl_timeline_locate_frame (const SvlTimeline *timeline, guint32 frame, double *start, double *end)
{
  SvlBlock block = { timeline->length, timeline->length };

  if (frame < timeline->frames->len)
    block = g_array_index (timeline->frames, SvlBlock, frame);
  *start = block.start;
  *end = block.end;
}
