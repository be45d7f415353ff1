#include "browse/save-opener.h"

#include <glib/gi18n.h>

#include "base/error.h"
#include "browse/member-picker.h"
#include "browse/open-form.h"
#include "inspect/paths/path-find.h"
#include "shell/edit-queue.h"
#include "widgets/dialogs.h"

/* Counted, since it goes on from the job to questions, and perhaps back to the job. */
typedef struct {
  SvlSaveOpener *opener;
  char *path;
  char *member;
  const char *format;
  SvlSecret *secret;
  SvlSecret *spare;       /* That of the save on screen, tried before anyone is asked. */
  char *place;            /* The path of the node to select, or NULL for the root. */
  SvlDocument *discarded; /* What was on screen when this began, if anything. */

  SvlOpenForm *form; /* While it is shown. */
  SvlOpenChoice *choice;

  SvlSaveFile *file;
  SvlNode selection;
} Opening;

struct _SvlSaveOpener {
  GObject parent_instance;

  SvlView *view;
  SvlSession *session;
  Opening *asking; /* The one that a question on screen is about. */
};

G_DEFINE_FINAL_TYPE (SvlSaveOpener, svl_save_opener, G_TYPE_OBJECT)

static void ask (SvlSaveOpener *self, Opening *opening, const GError *error);

static void
opening_clear (gpointer data)
{
  Opening *opening = data;

  svl_free_on_worker (opening->file, (GDestroyNotify) svl_save_file_unref);
  svl_free_on_worker (opening->discarded, (GDestroyNotify) svl_document_unref);
  g_clear_pointer (&opening->choice, svl_open_choice_free);
  svl_secret_unref (opening->secret);
  svl_secret_unref (opening->spare);
  g_free (opening->place);
  g_free (opening->member);
  g_free (opening->path);
}

static void
opening_release (gpointer opening)
{
  g_rc_box_release_full (opening, opening_clear);
}

/* Whether another format, a password or a key might get past @error. */
static gboolean
is_about_reading (const GError *error)
{
  return error->domain == SVL_SECRET_ERROR ||
         g_error_matches (error, SVL_ERROR, SVL_ERROR_UNKNOWN_FORMAT);
}

static gpointer
read_save (gpointer input, const SvlProgress *progress, GError **error)
{
  Opening *opening = input;
  SvlOpenOptions options = { .member = opening->member,
                             .format = opening->format,
                             .secret = opening->secret };
  g_autoptr (GError) failure = NULL;
  const SvlDocument *document;

  opening->file = svl_save_file_open (opening->path, &options, progress, &failure);
  if (!opening->file && !opening->secret && opening->spare && is_about_reading (failure)) {
    options.secret = opening->spare;
    opening->file = svl_save_file_open (opening->path, &options, progress, NULL);
  }
  if (!opening->file) {
    g_propagate_error (error, g_steal_pointer (&failure));
    return NULL;
  }

  document = svl_save_file_get_document (opening->file);
  svl_document_index_large_lists (document);
  opening->selection = opening->place ? svl_document_find_nearest (document, opening->place)
                                      : svl_document_get_root (document);
  return opening;
}

static void
show_save (SvlView *asker, gpointer data)
{
  Opening *opening = data;
  SvlView *view = opening->opener->view;

  svl_session_set_file (svl_view_get_session (view), opening->file, opening->selection);
  if (gtk_widget_get_mapped (GTK_WIDGET (view)))
    gtk_widget_grab_focus (GTK_WIDGET (view));
}

static void
confirm_rules (SvlView *view, gpointer data)
{
  Opening *opening = data;

  svl_view_confirm_next_save (view, svl_save_file_get_document (opening->file), show_save,
                              g_rc_box_acquire (opening), opening_release);
}

static void
on_read (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  SvlSaveOpener *self = owner;
  Opening *opening = input;

  if (error && is_about_reading (error))
    ask (self, opening, error);
  else if (error)
    svl_request_report (self->session, _ ("Could Not Open the File"), error);
  else if (opening->discarded == svl_session_get_document (self->session) &&
           !svl_edit_queue_is_busy (svl_session_get_queue (self->session)))
    confirm_rules (self->view, opening);
  else /* There have been edits since, which nobody has agreed to lose. */
    svl_view_confirm_discard (self->view, confirm_rules, g_rc_box_acquire (opening),
                              opening_release);
}

static const SvlJobType open_job = {
  .run = read_save,
  .done = on_read,
  .free_input = opening_release,
};

/* Takes @opening. */
static void
start (SvlSaveOpener *self, Opening *opening)
{
  g_autofree char *name = g_filename_display_basename (opening->path);
  g_autofree char *label = g_strdup_printf (_ ("Opening “%s”…"), name);

  svl_jobs_start (svl_session_get_jobs (self->session), &open_job, self, label, opening);
}

static void
take_choice (SvlSaveOpener *self, Opening *opening)
{
  g_autoptr (GError) error = NULL;

  g_clear_pointer (&opening->choice, svl_open_choice_free);
  g_clear_pointer (&opening->secret, svl_secret_unref);
  opening->choice = svl_open_form_dup_choice (g_steal_pointer (&opening->form));
  opening->format = opening->choice->format;

  if (svl_open_choice_parse (opening->choice, &opening->secret, &error))
    start (self, g_rc_box_acquire (opening));
  else
    ask (self, opening, error);
}

static void
on_answered (gpointer owner, const char *answer)
{
  SvlSaveOpener *self = owner;
  Opening *opening = g_steal_pointer (&self->asking);

  if (g_str_equal (answer, "open"))
    take_choice (self, opening);
  else if (g_str_equal (answer, "choose"))
    ask (self, opening, NULL);
  opening_release (opening);
}

/* Under a heading that names the file, the path is only in the way. */
static const char *
get_cause (const GError *error, const char *path)
{
  g_autofree char *name = g_filename_display_name (path);
  g_autofree char *place = g_strconcat (name, ": ", NULL);

  return error->message + (g_str_has_prefix (error->message, place) ? strlen (place) : 0);
}

/* @error is why it did not open, or NULL if the person wants to choose. */
static void
ask (SvlSaveOpener *self, Opening *opening, const GError *error)
{
  const SvlAnswer to_open[] = { { "open", _ ("_Open"), SVL_ANSWER_SUGGESTED }, { NULL } };
  const SvlAnswer to_choose[] = { { "choose", _ ("Give a _Format or Key…") }, { NULL } };
  gboolean is_locked = error && error->domain == SVL_SECRET_ERROR &&
                       error->code != SVL_SECRET_ERROR_MAY_HELP;
  g_autofree char *name = g_filename_display_basename (opening->path);
  g_autofree char *heading =
    g_strdup_printf (is_locked ? _ ("Unlock “%s”") : _ ("Open “%s” As"), name);

  /* Of several files that were dropped at once, the first has its question answered first. */
  if (self->asking) {
    svl_request_toast (self->session, _ ("“%s” was not opened"), name);
    return;
  }

  self->asking = g_rc_box_acquire (opening);
  if (error && !is_locked && !opening->choice) {
    svl_ask (GTK_WIDGET (self->view), _ ("Could Not Open the File"), error->message, NULL,
             to_choose, on_answered, self);
    return;
  }

  opening->form = svl_open_form_new (opening->choice, error && !opening->format);
  svl_ask (GTK_WIDGET (self->view), heading, error ? get_cause (error, opening->path) : NULL,
           GTK_WIDGET (opening->form), to_open, on_answered, self);
}

static Opening *
opening_new (SvlSaveOpener *self, const char *path)
{
  SvlSaveFile *shown = svl_session_get_file (self->session);
  Opening opening = { self, g_strdup (path) };

  if (shown) {
    opening.spare = svl_secret_ref (svl_save_file_get_open_options (shown).secret);
    opening.discarded = svl_document_ref (svl_session_get_document (self->session));
  }
  return g_rc_box_dup (sizeof opening, &opening);
}

/* Of the save on screen, read the same way and at the same place. */
static Opening *
opening_new_again (SvlSaveOpener *self)
{
  SvlSaveFile *file = svl_session_get_file (self->session);
  SvlOpenOptions options = svl_save_file_get_open_options (file);
  SvlNode node = svl_session_get_selection (self->session);
  Opening *opening = opening_new (self, svl_save_file_get_path (file));

  opening->member = g_strdup (options.member);
  opening->format = options.format;
  opening->secret = svl_secret_ref (options.secret);
  if (node != SVL_NO_NODE)
    opening->place = svl_node_dup_path (svl_session_get_document (self->session), node);
  return opening;
}

void
svl_save_opener_open (SvlSaveOpener *self, const char *path)
{
  start (self, opening_new (self, path));
}

void
svl_save_opener_reload (SvlSaveOpener *self)
{
  start (self, opening_new_again (self));
}

static void
reopen (SvlView *view, gpointer self)
{
  Opening *opening = opening_new_again (self);

  ask (self, opening, NULL);
  opening_release (opening);
}

static void
reload (SvlView *view, gpointer self)
{
  svl_save_opener_reload (self);
}

static void
on_reopen (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  svl_view_confirm_discard (SVL_SAVE_OPENER (self)->view, reopen, self, NULL);
}

static void
on_reload (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  svl_view_confirm_discard (SVL_SAVE_OPENER (self)->view, reload, self, NULL);
}

static void
open_member (SvlView *view, gpointer data)
{
  Opening *asked = data;
  Opening *opening = opening_new (asked->opener, asked->path);

  /* Made afresh, since saving the edits may have left another revision on screen. */
  opening->member = g_strdup (asked->member);
  start (opening->opener, opening);
}

static void
on_member_picked (gpointer owner, const char *member)
{
  SvlSaveOpener *self = owner;
  Opening *opening = opening_new (self, svl_view_get_state (self->view)->path);

  opening->member = g_strdup (member);
  svl_view_confirm_discard (self->view, open_member, opening, opening_release);
}

static void
on_choose_member (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  svl_pick_member (SVL_SAVE_OPENER (self)->view, on_member_picked, self);
}

static void
update_actions (SvlSaveOpener *self)
{
  SvlSaveFile *file = svl_session_get_file (self->session);

  svl_view_set_action_enabled (self->view, "choose-member",
                               file && svl_save_file_get_member (file));
  svl_view_set_action_enabled (self->view, "reload", file != NULL);
  svl_view_set_action_enabled (self->view, "reopen-as", file && !svl_save_file_is_folder (file));
}

static void
svl_save_opener_finalize (GObject *object)
{
  g_clear_pointer (&SVL_SAVE_OPENER (object)->asking, opening_release);

  G_OBJECT_CLASS (svl_save_opener_parent_class)->finalize (object);
}

static void
svl_save_opener_class_init (SvlSaveOpenerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = svl_save_opener_finalize;
}

static void
svl_save_opener_init (SvlSaveOpener *self)
{
}

SvlSaveOpener *
svl_save_opener_new (SvlView *view)
{
  static const GActionEntry actions[] = {
    { "choose-member", on_choose_member },
    { "reload", on_reload },
    { "reopen-as", on_reopen },
  };
  SvlSaveOpener *self = g_object_new (SVL_TYPE_SAVE_OPENER, NULL);

  self->view = view;
  self->session = svl_view_get_session (view);
  svl_view_add_actions_for (view, actions, G_N_ELEMENTS (actions), self);
  svl_session_observe (self->session, "notify::file", G_CALLBACK (update_actions), self);
  update_actions (self);
  return self;
}
