/* The numbers that pick a scene: ranges, limits, and places in a list. */

#include "inspect/projects/flow/flow-private.h"

#define LONGEST_RANGE 40

static const SvlTerm each = { SVL_TERM_EACH };

static const SvlTerm *
get_only_number (const SvlTerm *value)
{
  return value && !value->next && value->kind == SVL_TERM_NUMBER ? value : NULL;
}

/* From the first of two arguments, or else from 0. Only Godot's random numbers take in the last. */
static const SvlTerm *
pick_number (const SvlFlowCall *call)
{
  const SvlTerm *first = get_only_number (svl_call_get (call, 0));
  const SvlTerm *last = call->n_arguments == 2 ? get_only_number (call->arguments[1]) : first;
  gint64 from = first && call->n_arguments == 2 ? first->number : 0;
  const SvlTerm *numbers = NULL;
  gint64 to;

  if (!first || !last || call->n_arguments > 2)
    return &each;

  to = (gint64) last->number + svl_has_word (call->name, "randi rand");
  for (gint64 n = from; n < to && to - from <= LONGEST_RANGE; n++)
    numbers =
      svl_value_add (&call->frame->play->arena, numbers,
                     (SvlTerm){ SVL_TERM_NUMBER, SVL_TERM_WEAK | SVL_TERM_COMPUTED, (int) n });
  return numbers ? numbers : &each;
}

/* GDScript's range() is a list, and Unity's Random.Range() one number. */
static const SvlTerm *
make_range (const SvlFlowCall *call)
{
  return call->receiver_expr ? pick_number (call) : svl_value_wrap (call->frame->play, NULL, &each);
}

static const SvlTerm *
pick_any (const SvlFlowCall *call)
{
  return &each;
}

/* A limit is seldom what the result comes to. */
static const SvlTerm *
limit (const SvlFlowCall *call)
{
  const SvlTerm *first = get_only_number (svl_call_get (call, 0));
  gboolean is_limit = first && !(first->flags & SVL_TERM_TRAITS) && call->n_arguments == 2;

  return svl_value_mark (&call->frame->play->arena, svl_call_get (call, is_limit ? 1 : 0),
                         SVL_TERM_UNSURE);
}

static const SvlTerm *
to_number (const SvlFlowCall *call)
{
  const SvlTerm *value = svl_call_get (call, 0);

  return value && value->kind != SVL_TERM_TEXT ? value : SVL_ANY;
}

/* Other lists grow and shrink, but one of scenes may be taken to stay as it is. */
static const SvlTerm *
get_list_of_scenes (SvlCallFrame *frame, const SvlTerm *value)
{
  return value && !value->next && value->kind == SVL_TERM_TABLE && value->fields &&
             !(value->flags & (SVL_TERM_UNSURE | SVL_TERM_WEAK)) &&
             svl_find_scenes (frame, value->fields->value)
           ? value
           : NULL;
}

const SvlTerm *
svl_count_scenes (SvlCallFrame *frame, const SvlTerm *value)
{
  const SvlTerm *list = get_list_of_scenes (frame, value);
  int count = 0;

  if (!list || svl_value_find (list->fields->value, SVL_TERM_NUMBER))
    return SVL_ANY;
  for (const SvlFlowField *item = list->fields; item; item = item->next)
    count++;
  return svl_play_value (frame->play, (SvlTerm){ SVL_TERM_NUMBER, SVL_TERM_COMPUTED, count });
}

static const SvlTerm *
get_size (const SvlFlowCall *call)
{
  return svl_count_scenes (call->frame,
                           call->n_arguments > 0 ? call->arguments[0] : call->receiver);
}

/* The place of a scene in a list. With a test for its argument, C#'s Find() gives an item. */
static const SvlTerm *
find_index (const SvlFlowCall *call)
{
  SvlCallFrame *frame = call->frame;
  const SvlTerm *wanted = svl_call_get (call, call->n_arguments - 1);
  const SvlTerm *list =
    get_list_of_scenes (frame, call->n_arguments == 2 ? call->arguments[0] : call->receiver);
  const SvlTerm *scene = list && wanted && !wanted->next ? svl_find_scenes (frame, wanted) : NULL;

  if (svl_value_find (wanted, SVL_TERM_CLOSURE) && svl_name_is_among (call->name, " find "))
    return svl_value_index (frame->play, call->receiver, SVL_ANY);
  if (!scene || scene->next)
    return SVL_ANY;

  for (const SvlFlowField *item = list->fields; item; item = item->next) {
    const SvlTerm *own = svl_find_scenes (frame, item->value);

    if (own && own->file == scene->file)
      return svl_play_value (frame->play,
                             (SvlTerm){ SVL_TERM_NUMBER, SVL_TERM_COMPUTED, item->index });
  }
  return svl_play_value (frame->play, (SvlTerm){ SVL_TERM_NUMBER, SVL_TERM_COMPUTED, -1 });
}

const SvlBuiltin svl_number_builtins[] = {
  { " range ", make_range },
  { " randirange randrange ", pick_number },
  { " randi getindex ", pick_any, TRUE },
  { " min mini max maxi clamp clampi wrapi ", limit },
  { " int parse ", to_number },
  { " size len ", get_size },
  { " find indexof ", find_index },
  { NULL },
};
