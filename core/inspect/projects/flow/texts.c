/* What the two engines' libraries do with texts. */

#include "inspect/projects/flow/flow-private.h"

static const SvlTerm *
to_string (const SvlFlowCall *call)
{
  return svl_value_to_text (call->frame->play, call->receiver);
}

static const SvlTerm *
concatenate (const SvlFlowCall *call)
{
  SvlPlay *play = call->frame->play;
  const SvlTerm *sum = svl_value_to_text (play, svl_call_get (call, 0));

  for (guint i = 1; i < call->n_arguments; i++)
    sum = svl_operate (play, SVL_OPERATOR_ADD, sum, call->arguments[i]);
  return sum ? sum : SVL_ANY;
}

static const SvlTerm *
join_path (const SvlFlowCall *call)
{
  SvlPlay *play = call->frame->play;
  SvlTerm slash = { SVL_TERM_TEXT, .text = svl_flow_name (play->flow, "/") };
  const SvlTerm *folder = call->receiver;

  if (!folder || folder->kind != SVL_TERM_TEXT || !g_str_has_suffix (folder->text, "/"))
    folder = svl_operate (play, SVL_OPERATOR_ADD, folder, &slash);
  return svl_operate (play, SVL_OPERATOR_ADD, folder, svl_call_get (call, 0));
}

/* Two delegates, or a folder and a name. */
static const SvlTerm *
combine (const SvlFlowCall *call)
{
  SvlFlowCall joined = { call->frame, .receiver = svl_call_get (call, 0),
                         .arguments = { svl_call_get (call, 1) }, .n_arguments = 1 };

  return svl_value_find (joined.receiver, SVL_TERM_TEXT)
           ? join_path (&joined)
           : svl_value_join (&call->frame->play->arena, joined.receiver, joined.arguments[0]);
}

static const SvlTerm *
format (const SvlFlowCall *call)
{
  SvlPlay *play = call->frame->play;

  if (svl_value_find (call->receiver, SVL_TERM_TEXT))
    return svl_value_format (play, call->receiver, svl_call_get (call, 0), TRUE);
  return svl_value_format (
    play, svl_call_get (call, 0),
    svl_play_value (play, svl_term_of_table (svl_call_list_arguments (call, 1, NULL))), TRUE);
}

static const SvlTerm *
is_empty (const SvlFlowCall *call)
{
  return svl_operate (call->frame->play, SVL_OPERATOR_EQUAL,
                      call->n_arguments > 0 ? call->arguments[0] : call->receiver,
                      &(SvlTerm){ SVL_TERM_NUMBER });
}

static const SvlTerm *
equals (const SvlFlowCall *call)
{
  if (call->n_arguments != 1)
    return SVL_ANY;
  return svl_operate (call->frame->play, SVL_OPERATOR_EQUAL, call->receiver, call->arguments[0]);
}

/* The part of a path or a text that a method of this @name leaves. */
static char *
edit_text (const char *name, const char *text, const char *first, const char *second)
{
  const char *slash = strrchr (text, '/');
  const char *file = slash ? slash + 1 : text;
  const char *dot = strrchr (file, '.');
  GString *edited = g_string_new (text);

  if (svl_name_is_among (name, " replace ") && first && *first && second)
    g_string_replace (edited, first, second, 0);
  else if (svl_name_is_among (name, " trimsuffix ") && first && g_str_has_suffix (text, first))
    g_string_truncate (edited, edited->len - strlen (first));
  else if (svl_name_is_among (name, " trimprefix ") && first && g_str_has_prefix (text, first))
    g_string_erase (edited, 0, (gssize) strlen (first));
  else if (svl_name_is_among (name, " getbasename ") && dot)
    g_string_truncate (edited, (gsize) (dot - text));
  else if (svl_name_is_among (name, " getfile "))
    g_string_assign (edited, file);
  else if (svl_name_is_among (name, " getbasedir "))
    g_string_truncate (edited, (gsize) (file - text) - (slash > text && slash[-1] != '/'));
  return g_string_free (edited, FALSE);
}

static const SvlTerm *
edit (const SvlFlowCall *call)
{
  SvlPlay *play = call->frame->play;
  const SvlTerm *first = svl_value_find (svl_call_get (call, 0), SVL_TERM_TEXT);
  const SvlTerm *seconds = svl_value_to_text (play, svl_call_get (call, 1));
  const SvlTerm *value = NULL;

  for (const SvlTerm *text = call->receiver; text; text = text->next) {
    for (const SvlTerm *second = seconds ? seconds : SVL_ANY;
         second && play->steps++ < play->last_step; second = second->next) {
      g_autofree char *edited =
        text->kind == SVL_TERM_TEXT
          ? edit_text (call->name, text->text, first ? first->text : NULL, second->text)
          : NULL;
      SvlTerm term = svl_term_derive (text, SVL_TERM_TEXT);

      term.flags |= SVL_TERM_UNSURE | SVL_TERM_COMPUTED | (second->flags & SVL_TERM_TRAITS);
      term.text =
        edited && strlen (edited) < SVL_MAX_TEXT_BYTES ? svl_flow_name (play->flow, edited) : NULL;
      value = svl_value_add (&play->arena, value, term.text ? term : svl_any_term);
    }
  }
  return value;
}

const SvlBuiltin svl_text_builtins[] = {
  { " tostring ", to_string },
  { " str concat ", concatenate },
  { " pathjoin plusfile ", join_path },
  { " format ", format },
  { " isempty empty isnullorempty isnullorwhitespace ", is_empty },
  { " equals ", equals },
  { " replace trimsuffix trimprefix getbasename getfile getbasedir ", edit },
  { " combine ", combine, TRUE },
  { NULL },
};
