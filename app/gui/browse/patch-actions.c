#include "browse/patch-actions.h"

#include <glib/gi18n.h>

#include "browse/patching.h"
#include "widgets/dialogs.h"

static void
on_destination_chosen (gpointer view, const char *path)
{
  if (path)
    svl_patching_write (svl_view_get_session (view), path);
}

static void
choose_destination (gpointer view, gboolean all_made)
{
  g_autofree char *last = svl_patching_dup_last_path ();
  g_autofree char *folder = last ? g_path_get_dirname (last) : g_strdup (g_get_home_dir ());
  /* Translators: the name that is suggested for a patch. */
  g_autofree char *path = g_build_filename (folder, _ ("edits.patch.xml"), NULL);

  if (all_made)
    svl_choose (view, SVL_CHOOSE_DESTINATION, _ ("Save as Patch"), path, on_destination_chosen,
                view);
}

static void
on_save_patch (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  svl_typing_flush (svl_view_get_session (view));
  svl_edit_queue_wait (svl_session_get_queue (svl_view_get_session (view)), choose_destination,
                       view);
}

static void
on_patch_chosen (gpointer view, const char *path)
{
  if (path)
    svl_patching_apply (svl_view_get_session (view), view, path);
}

static void
on_apply_patch (GSimpleAction *action, GVariant *parameter, gpointer view)
{
  g_autofree char *last = svl_patching_dup_last_path ();

  if (last && g_str_equal (g_action_get_name (G_ACTION (action)), "apply-last-patch"))
    on_patch_chosen (view, last);
  else
    svl_choose (view, SVL_CHOOSE_FILE, _ ("Apply Patch"), last, on_patch_chosen, view);
}

static void
update_actions (SvlView *view)
{
  SvlSession *session = svl_view_get_session (view);
  SvlSaveFile *file = svl_session_get_file (session);

  svl_view_set_action_enabled (view, "save-patch",
                               file && svl_session_get_document (session) !=
                                         svl_save_file_get_document (file));
}

void
svl_view_add_patch_actions (SvlView *view)
{
  static const GActionEntry actions[] = {
    { "apply-last-patch", on_apply_patch },
    { "apply-patch", on_apply_patch },
    { "save-patch", on_save_patch },
  };
  SvlSession *session = svl_view_get_session (view);

  svl_view_add_actions (view, actions, G_N_ELEMENTS (actions));
  svl_view_bind_actions (view, session, "editable", "apply-last-patch", "apply-patch", NULL);
  svl_session_observe (session, "notify::document", G_CALLBACK (update_actions), view);
  update_actions (view);
}
