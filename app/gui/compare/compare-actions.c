#include <glib/gi18n.h>

#include "compare/compare-private.h"
#include "shell/edits.h"

static void
on_compare (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  svl_compare_ask_for_file (self);
}

static void
on_compare_path (GSimpleAction *action, GVariant *path, gpointer self)
{
  svl_compare_start_with_file (self, g_variant_get_bytestring (path), NULL);
}

static void
on_compare_backup (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  svl_compare_ask_for_backup (self);
}

static void
on_compare_earlier (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  svl_compare_start_with_earlier (self);
}

static void
on_reload_and_compare (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SvlCompare *self = data;

  self->is_of_earlier = TRUE;
  gtk_widget_activate_action (GTK_WIDGET (self->view), "browse.reload", NULL);
}

static void
on_stop (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  svl_compare_stop (self);
}

static void
on_changes_only (GSimpleAction *action, GVariant *state, gpointer self)
{
  g_simple_action_set_state (action, state);
  svl_compare_filter_tree (self);
}

static guint32
count_differences (SvlCompare *self)
{
  guint32 count = 0;

  if (self->comparison)
    svl_comparison_get_differences (self->comparison, &count);
  return count;
}

static void
on_step (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SvlCompare *self = data;
  guint64 count = count_differences (self);
  gboolean at_one = self->current != SVL_NO_INDEX;
  guint64 from = at_one ? self->current : svl_compare_find_selected (self).start;
  gboolean forward = g_str_equal (g_action_get_name (G_ACTION (action)), "next-change");

  svl_session_show_view (self->session, "browse");
  svl_compare_go_to (self,
                     (guint32) ((forward ? from + (at_one ? 1 : 0) : from + count - 1) % count));
}

static void
on_take (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SvlCompare *self = data;

  svl_compare_take (self, self->current, SVL_NO_NODE);
}

static void
on_take_within (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SvlCompare *self = data;

  svl_compare_take (self, SVL_NO_INDEX, svl_session_get_selection (self->session));
}

static void
on_take_all (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SvlCompare *self = data;

  svl_compare_take (self, SVL_NO_INDEX,
                    svl_document_get_root (svl_session_get_document (self->session)));
}

static void
on_ignore (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  svl_compare_ask_for_pattern (self);
}

static void
on_ignore_none (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SvlCompare *self = data;

  g_ptr_array_set_size (self->ignored, 0);
  svl_compare_again (self);
}

void
svl_compare_add_actions (SvlCompare *self)
{
  static const GActionEntry actions[] = {
    { "changes-only", NULL, NULL, "false", on_changes_only },
    { "compare", on_compare },
    { "compare-backup", on_compare_backup },
    { "compare-earlier", on_compare_earlier },
    { "compare-path", on_compare_path, "ay" },
    { "ignore", on_ignore },
    { "ignore-none", on_ignore_none },
    { "next-change", on_step },
    { "previous-change", on_step },
    { "reload-and-compare", on_reload_and_compare },
    { "stop-comparing", on_stop },
    { "take", on_take },
    { "take-all", on_take_all },
    { "take-within", on_take_within },
  };
  GMenu *menu = svl_view_get_menu (self->view, SVL_MENU_PRIMARY);

  g_action_map_add_action_entries (G_ACTION_MAP (svl_view_get_actions (self->view)), actions,
                                   G_N_ELEMENTS (actions), self);
  g_menu_append (menu, _ ("_Compare With…"), "sizes.compare");
  g_menu_append (menu, _ ("Compare With a _Backup…"), "sizes.compare-backup");
  g_menu_append (menu, _ ("Compare With the _Previous Version"), "sizes.compare-earlier");
}

void
svl_compare_update_actions (SvlCompare *self)
{
  SvlView *view = self->view;
  SvlDocument *document = svl_session_get_document (self->session);
  SvlDifferenceRange selected = svl_compare_find_selected (self);
  gboolean differs = count_differences (self) > 0;
  gboolean can_take = differs && svl_edits_are_allowed (self->session) &&
                      svl_comparison_get_document (self->comparison, SVL_NEW) == document;

  svl_view_set_action_enabled (view, "compare", document != NULL);
  svl_view_set_action_enabled (view, "compare-backup", document != NULL);
  svl_view_set_action_enabled (view, "compare-path", document != NULL);
  svl_view_set_action_enabled (view, "compare-earlier", self->earlier != NULL);
  svl_view_set_action_enabled (view, "stop-comparing", self->old != NULL);
  svl_view_set_action_enabled (view, "changes-only", self->comparison != NULL);
  svl_view_set_action_enabled (view, "ignore", self->comparison != NULL);
  svl_view_set_action_enabled (view, "ignore-none", self->ignored->len > 0);
  svl_view_set_action_enabled (view, "next-change", differs);
  svl_view_set_action_enabled (view, "previous-change", differs);
  svl_view_set_action_enabled (view, "take", can_take && self->current != SVL_NO_INDEX);
  svl_view_set_action_enabled (view, "take-within", can_take && selected.start < selected.end);
  svl_view_set_action_enabled (view, "take-all", can_take);
}
