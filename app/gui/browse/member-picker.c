#include "browse/member-picker.h"

#include <glib/gi18n.h>

#include "inspect/archive/zip.h"

typedef struct {
  SvlView *view;
  SvlSaveFile *file;
  SvlPickedFunc picked;
} Listing;

static void
listing_free (gpointer data)
{
  Listing *listing = data;

  svl_save_file_unref (listing->file);
  g_free (listing);
}

static gpointer
list_members (gpointer input, const SvlProgress *progress, GError **error)
{
  const Listing *listing = input;

  return svl_zip_list_saves (svl_save_file_get_path (listing->file), error);
}

static void
on_listed (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  const Listing *listing = input;
  SvlSession *session = svl_view_get_session (listing->view);
  g_auto (GStrv) members = result;
  SvlOptions *options = NULL;

  if (listing->file != svl_session_get_file (session))
    return;
  if (error) {
    svl_request_report (session, _ ("Could Not Read the Archive"), error);
    return;
  }

  for (guint i = 0; members[i]; i++) {
    if (g_strcmp0 (members[i], svl_save_file_get_member (listing->file)) == 0)
      continue;
    options = options ? options : svl_options_new ();
    svl_options_add (options, members[i], members[i], NULL);
  }

  if (options)
    svl_options_ask (options, GTK_WIDGET (listing->view), _ ("Open Another Member"),
                     _ ("These can be opened too."), _ ("_Open"), listing->picked, owner);
  else
    svl_request_toast (session, _ ("No other member can be opened"));
}

void
svl_pick_member (SvlView *view, SvlPickedFunc picked, gpointer owner)
{
  static const SvlJobType job = { list_members, on_listed, listing_free,
                                  (GDestroyNotify) g_strfreev };
  SvlSession *session = svl_view_get_session (view);
  Listing listing = { view, svl_save_file_ref (svl_session_get_file (session)), picked };

  svl_jobs_start (svl_session_get_jobs (session), &job, owner, _ ("Reading the archive…"),
                  g_memdup2 (&listing, sizeof listing));
}
