#include <glib/gi18n.h>

#include "references/references-view-private.h"
#include "references/rule-actions.h"
#include "widgets/dialogs.h"

static SvlSession *
get_session (gpointer view)
{
  return svl_view_get_session (SVL_VIEW (view));
}

static void
on_back (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  svl_references_view_go_back (view);
}

static void
on_overview (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  svl_references_view_go (view, SVL_NO_NODE);
}

static void
on_show_selection (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  svl_request_show_view (get_session (view), "references");
  svl_references_view_go_to_selection (view);
}

static void
on_filter (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  svl_reference_lists_start_filtering (SVL_REFERENCES_VIEW (view)->lists);
}

static void
on_reveal (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  svl_request_reveal (get_session (view), SVL_REFERENCES_VIEW (view)->centre);
}

static void
on_restart (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  svl_reference_tracker_start (SVL_REFERENCES_VIEW (view)->tracker);
}

static void
on_picture_path_chosen (gpointer view, const char *path)
{
  SvlReferencesView *self = view;
  g_autoptr (GError) error = NULL;

  if (!path || !self->diagram)
    return;

  if (svl_diagram_export (self->diagram, GTK_WIDGET (self->canvas), path, &error))
    svl_request_toast (get_session (self), _ ("Picture exported"));
  else
    svl_request_report (get_session (self), _ ("Could Not Export the Picture"), error);
}

static void
on_export (GSimpleAction *action, GVariant *extension, gpointer view)
{
  g_autofree char *path = g_strdup_printf (
    "%s-references.%s", svl_save_file_get_path (svl_session_get_file (get_session (view))),
    g_variant_get_string (extension, NULL));

  svl_choose (view, SVL_CHOOSE_DESTINATION, _ ("Export Picture"), path, on_picture_path_chosen,
              view);
}

static void
on_mark (GSimpleAction *action, GVariant *name, gpointer view)
{
  for (SvlFieldRole role = 0; role <= SVL_FIELD_PLAIN; role++) {
    if (g_str_equal (g_variant_get_string (name, NULL), svl_field_role_get_name (role)))
      svl_rule_actions_assign (SVL_REFERENCES_VIEW (view)->tracker,
                               svl_session_get_selection (get_session (view)), role);
  }
}

static void
on_save_rules (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  svl_rule_actions_save (SVL_REFERENCES_VIEW (view)->tracker, view);
}

static void
change_rules (SvlView *view, gpointer action)
{
  if (g_str_equal (action, "open-rules"))
    svl_rule_actions_open (SVL_REFERENCES_VIEW (view)->tracker, GTK_WIDGET (view));
  else if (g_str_equal (action, "drop-rules"))
    svl_session_set_rules (get_session (view), NULL);
  else
    svl_session_find_rules (get_session (view));
}

/* Other rules take the place of any corrections. */
static void
on_change_rules (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  svl_view_confirm_discard (view, change_rules, g_strdup (g_action_get_name (G_ACTION (action))),
                            g_free);
}

void
svl_references_view_add_actions (SvlReferencesView *self)
{
  static const GActionEntry entries[] = {
    { "back", on_back },
    { "drop-rules", on_change_rules },
    { "export", on_export, "s" },
    { "filter", on_filter },
    { "find-rules", on_change_rules },
    { "mark", on_mark, "s" },
    { "open-rules", on_change_rules },
    { "overview", on_overview },
    { "restart", on_restart },
    { "reveal", on_reveal },
    { "save-rules", on_save_rules },
    { "show-selection", on_show_selection },
  };

  svl_view_add_actions (SVL_VIEW (self), entries, G_N_ELEMENTS (entries));
}

void
svl_references_view_update_actions (SvlReferencesView *self)
{
  SvlView *view = SVL_VIEW (self);
  gboolean has_save = svl_session_get_document (get_session (self)) != NULL;

  svl_view_set_action_enabled (view, "back",
                               self->trail->len > 0 && gtk_widget_get_mapped (GTK_WIDGET (self)));
  svl_view_set_action_enabled (view, "drop-rules",
                               svl_session_get_rules (get_session (self)) != NULL);
  svl_view_set_action_enabled (view, "export", self->diagram != NULL);
  svl_view_set_action_enabled (view, "filter",
                               self->shown && gtk_widget_get_mapped (GTK_WIDGET (self)));
  svl_view_set_action_enabled (view, "find-rules", has_save);
  svl_view_set_action_enabled (view, "mark", self->shown != NULL);
  svl_view_set_action_enabled (view, "open-rules", has_save);
  svl_view_set_action_enabled (view, "overview", self->centre != SVL_NO_NODE);
  svl_view_set_action_enabled (view, "restart", has_save);
  svl_view_set_action_enabled (view, "reveal", self->centre != SVL_NO_NODE);
  svl_view_set_action_enabled (view, "save-rules", has_save);
}
