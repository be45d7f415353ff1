/* What the two engines' libraries do with tables and objects. One
 * list serves GDScript and C#, whose names differ mostly in their spelling. */

#include "inspect/projects/flow/flow-private.h"

SvlFlowField *
svl_call_list_arguments (const SvlFlowCall *call, guint first, SvlFlowField *after)
{
  SvlFlowField *fields = NULL;
  SvlFlowField **end = &fields;

  for (guint i = first; i < call->n_arguments; i++)
    end = svl_fields_append (&call->frame->play->arena, end, NULL, (int) (i - first),
                             call->arguments[i]);
  *end = after;
  return fields;
}

static const SvlTerm *
give_receiver (const SvlFlowCall *call)
{
  return svl_value_mark (&call->frame->play->arena, call->receiver, SVL_TERM_UNSURE);
}

static const SvlTerm *
give_argument (const SvlFlowCall *call)
{
  return svl_call_get (call, 0);
}

static const SvlTerm *
compare_tag (const SvlFlowCall *call)
{
  const SvlTerm *tag = svl_call_get (call, 0);

  return tag && !tag->next && tag->kind == SVL_TERM_TEXT &&
             svl_play_lacks_tag (call->frame->play, tag->text)
           ? svl_play_value (call->frame->play, (SvlTerm){ SVL_TERM_NUMBER })
           : SVL_ANY;
}

static const SvlTerm *
get_metadata (const SvlFlowCall *call)
{
  const SvlTerm *key = svl_value_find (svl_call_get (call, 0), SVL_TERM_TEXT);
  g_autofree char *name = key ? g_strconcat ("metadata/", key->text, NULL) : NULL;
  SvlCallFrame *frame = call->frame;

  return name ? svl_value_mark (
                  &frame->play->arena,
                  svl_read_member (frame, call->receiver, svl_flow_name (frame->play->flow, name)),
                  SVL_TERM_UNSURE)
              : SVL_ANY;
}

static const SvlTerm *
set_by_name (const SvlFlowCall *call)
{
  const SvlTerm *name = svl_value_find (svl_call_get (call, 0), SVL_TERM_TEXT);

  if (name)
    svl_write_member (call->frame, call->receiver, name->text, svl_call_get (call, 1));
  return NULL;
}

/* Tables */

static const SvlTerm *
get_item (const SvlFlowCall *call)
{
  return svl_value_index (call->frame->play, call->receiver, svl_call_get (call, 0));
}

static const SvlTerm *
get_any_item (const SvlFlowCall *call)
{
  return svl_value_index (call->frame->play, call->receiver, SVL_ANY);
}

static const SvlTerm *
get_first_item (const SvlFlowCall *call)
{
  return svl_value_index (call->frame->play, call->receiver,
                          call->n_arguments > 0 ? SVL_ANY : &(SvlTerm){ SVL_TERM_NUMBER });
}

static const SvlTerm *
get_next_item (const SvlFlowCall *call)
{
  return svl_value_index (call->frame->play, call->receiver, &(SvlTerm){ SVL_TERM_COUNTER });
}

static const SvlTerm *
get_keys (const SvlFlowCall *call)
{
  SvlPlay *play = call->frame->play;
  const SvlTerm *class = svl_value_find (call->receiver, SVL_TERM_CLASS);
  SvlFlowField *names = NULL;
  SvlFlowField **end = &names;

  if (!class || !class->class->is_enum)
    return svl_value_wrap (play, NULL, svl_value_get_keys (play, call->receiver));

  for (guint i = 0; i < class->class->members->len; i++) {
    const SvlCodeMember *member = class->class->members->pdata[i];
    SvlTerm name = { SVL_TERM_TEXT, .line = member->body->line, .origin = member->file,
                     .text = member->name };

    end = svl_fields_append (&play->arena, end, NULL, (int) i, svl_play_value (play, name));
  }
  return svl_play_value (play, svl_term_of_table (names));
}

static const SvlTerm *
add_item (const SvlFlowCall *call)
{
  const SvlTerm *item = svl_call_get (call, call->n_arguments - 1);
  const SvlTerm *key = call->n_arguments == 2 ? call->arguments[0] : NULL;

  svl_assign (call->frame, call->receiver_expr, svl_value_wrap (call->frame->play, key, item),
              TRUE);
  return NULL;
}

/* Unity's PlayerPrefs are fields that last. */

static const SvlTerm *
set_preference (const SvlFlowCall *call)
{
  for (const SvlTerm *key = svl_call_get (call, 0); key; key = key->next)
    if (key->kind == SVL_TERM_TEXT)
      svl_play_store (call->frame->play, call->frame->play, key->text, svl_call_get (call, 1),
                      TRUE);
  return NULL;
}

static const SvlTerm *
get_preference (const SvlFlowCall *call)
{
  SvlPlay *play = call->frame->play;
  const SvlTerm *value = svl_value_mark (&play->arena, svl_call_get (call, 1), SVL_TERM_WEAK);

  for (const SvlTerm *key = svl_call_get (call, 0); key; key = key->next)
    if (key->kind == SVL_TERM_TEXT)
      value = svl_value_join (&play->arena, value, svl_play_fetch (play, play, key->text, TRUE));
  if (svl_value_find (value, SVL_TERM_COUNTER) &&
      !(svl_value_find (value, SVL_TERM_COUNTER)->flags & SVL_TERM_INHERITED))
    return svl_play_value (play, (SvlTerm){ SVL_TERM_COUNTER });
  return svl_value_join (&play->arena, value, SVL_ANY);
}

static const SvlBuiltin value_builtins[] = {
  { " tolower toupper tolowerinvariant trim stripedges padzeros padleft lpad simplifypath duplicate"
    " tolist toarray values where orderby tosnakecase topascalcase capitalize getcurrentdir unbind ",
    give_receiver },
  { " string stringname nodepath ensurepath getidpath texttoid uidtopath from getfilenamewithoutextension ",
    give_argument },
  { " comparetag ", compare_tag },
  { " getmeta ", get_metadata },
  { " set setdeferred ", set_by_name },
  { " get getvalueordefault elementat trygetvalue ", get_item },
  { " pickrandom back last popback pop peek ", get_any_item },
  { " front first firstordefault ", get_first_item },
  { " popfront dequeue ", get_next_item },
  { " keys ", get_keys },
  { SVL_APPENDING_NAMES, add_item },
  { " setint setstring ", set_preference },
  { " getint getstring ", get_preference },
  { " start stop play pause show hide close clear remove erase has contains reset update"
    " setactive settrigger log print printerr disconnect isconnected removelistener " },
  { NULL },
};

const SvlBuiltin *
svl_flow_find_builtin (SvlFlow *flow, const char *name)
{
  const SvlBuiltin *const tables[] = { svl_scene_builtins,  svl_signal_builtins, svl_file_builtins,
                                       svl_number_builtins, svl_text_builtins,   value_builtins };
  const SvlBuiltin *found = NULL;

  if (g_hash_table_lookup_extended (flow->builtins, name, NULL, (gpointer *) &found))
    return found;

  for (guint i = 0; i < G_N_ELEMENTS (tables); i++)
    for (const SvlBuiltin *builtin = tables[i]; builtin->names && !found; builtin++)
      found = svl_name_is_among (name, builtin->names) ? builtin : NULL;
  g_hash_table_insert (flow->builtins, (char *) name, (gpointer) found);
  return found;
}
