#include "compare/compare-mode.h"

#include "compare/compare-addin.h"
#include "compare/compare-take.h"
#include "compare/ignore-form.h"
#include "compare/old-saves.h"

static SvlCompare *
get_compare (SvlView *view)
{
  return svl_service_lookup (svl_view_get_session (view), SVL_TYPE_COMPARE);
}

static gboolean
is_called (GSimpleAction *action, const char *name)
{
  return g_str_equal (g_action_get_name (G_ACTION (action)), name);
}

static void
on_step (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  SvlCompare *compare = get_compare (view);
  guint64 count = svl_compare_count_differences (compare);
  gboolean at_one = svl_compare_get_current (compare) != SVL_NO_INDEX;
  guint64 from = at_one ? svl_compare_get_current (compare)
                        : svl_compare_find_selected (compare).start;
  guint64 to = is_called (action, "next-change") ? from + (at_one ? 1 : 0) : from + count - 1;

  svl_request_show_view (svl_view_get_session (view), "browse");
  svl_compare_go_to (compare, (guint32) (to % count));
}

static void
on_take (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  SvlSession *session = svl_view_get_session (view);
  SvlComparison *comparison = svl_compare_get_comparison (get_compare (view));

  if (is_called (action, "take"))
    svl_compare_take (view, comparison, svl_compare_get_current (get_compare (view)), SVL_NO_NODE);
  else if (is_called (action, "take-within"))
    svl_compare_take (view, comparison, SVL_NO_INDEX, svl_session_get_selection (session));
  else
    svl_compare_take (view, comparison, SVL_NO_INDEX,
                      svl_document_get_root (svl_session_get_document (session)));
}

static void
on_ignore (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  svl_ignore_form_present (view, get_compare (view));
}

static void
on_ignore_none (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  svl_compare_ignore (get_compare (view), NULL);
}

static void
update_actions (SvlView *view)
{
  SvlSession *session = svl_view_get_session (view);
  SvlCompare *compare = get_compare (view);
  SvlComparison *comparison = svl_compare_get_comparison (compare);
  SvlDifferenceRange selected = svl_compare_find_selected (compare);
  gboolean differs = svl_compare_count_differences (compare) > 0;
  gboolean can_take = differs && svl_session_is_editable (session) &&
                      svl_comparison_get_document (comparison, SVL_NEW) ==
                        svl_session_get_document (session);

  svl_view_set_action_enabled (view, "ignore", comparison != NULL);
  svl_view_set_action_enabled (view, "ignore-none", svl_compare_get_n_ignored (compare) > 0);
  svl_view_set_action_enabled (view, "next-change", differs);
  svl_view_set_action_enabled (view, "previous-change", differs);
  svl_view_set_action_enabled (view, "take",
                               can_take && svl_compare_get_current (compare) != SVL_NO_INDEX);
  svl_view_set_action_enabled (view, "take-within", can_take && selected.start < selected.end);
  svl_view_set_action_enabled (view, "take-all", can_take);
}

SvlCompare *
svl_compare_attach (SvlView *view)
{
  static const GActionEntry actions[] = {
    { "ignore", on_ignore },    { "ignore-none", on_ignore_none },
    { "next-change", on_step }, { "previous-change", on_step },
    { "take", on_take },        { "take-all", on_take },
    { "take-within", on_take },
  };
  SvlSession *session = svl_view_get_session (view);
  g_autoptr (SvlCompare) compare = svl_compare_new (session);
  g_autoptr (SvlCompareAddin) addin = svl_compare_addin_new (compare);
  g_autoptr (SvlOldSaves) old_saves = svl_old_saves_new (view, compare);
  g_autoptr (GPropertyAction) changes_only =
    g_property_action_new ("changes-only", addin, "changes-only");

  svl_service_attach (session, compare);
  svl_service_attach (session, addin);
  svl_service_attach (session, old_saves);

  svl_view_add_actions (view, actions, G_N_ELEMENTS (actions));
  g_action_map_add_action (G_ACTION_MAP (svl_view_get_actions (view)), G_ACTION (changes_only));
  g_signal_connect_object (compare, "notify::current", G_CALLBACK (update_actions), view,
                           G_CONNECT_SWAPPED);
  svl_session_observe (session, "notify::document", G_CALLBACK (update_actions), view);
  update_actions (view);
  return compare;
}
