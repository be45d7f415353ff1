#include "browse/path-entry.h"

#include <glib/gi18n.h>

#include "inspect/browse/named.h"
#include "inspect/patches/naming.h"
#include "inspect/paths/path-find.h"

#define MAX_PATH_BYTES 4096

struct _SvlPathEntry {
  GtkEntry parent_instance;

  SvlSession *session;
};

G_DEFINE_FINAL_TYPE (SvlPathEntry, svl_path_entry, GTK_TYPE_ENTRY)

static void go_to (SvlPathEntry *self, const char *place);

typedef struct {
  SvlDocument *document;
  SvlRules *rules;
  char *path;
  SvlNode nearest;
  gboolean is_name;
} Lookup;

static void
lookup_free (gpointer data)
{
  Lookup *lookup = data;

  svl_document_unref (lookup->document);
  g_clear_pointer (&lookup->rules, svl_rules_unref);
  g_free (lookup->path);
  g_free (lookup);
}

static gpointer
look_up (gpointer input, const SvlProgress *progress, GError **error)
{
  Lookup *lookup = input;
  g_autoptr (GArray) matches =
    svl_document_find (lookup->document, lookup->path, lookup->is_name ? NULL : error);

  /* A path may leave out its first slash. */
  if (lookup->is_name && (!matches || matches->len == 0))
    return svl_document_find_named (lookup->document, lookup->rules, lookup->path, progress, error);

  lookup->is_name = FALSE;
  if (matches && matches->len == 0)
    lookup->nearest = svl_document_find_nearest (lookup->document, lookup->path);
  return g_steal_pointer (&matches);
}

static void
on_looked_up (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  SvlPathEntry *self = owner;
  Lookup *lookup = input;
  g_autoptr (GArray) matches = result;

  if (!error && lookup->document != svl_session_get_document (self->session)) {
    go_to (self, lookup->path);
    return;
  }

  if (error || matches->len == 0) {
    g_autofree char *nearest = error ? NULL : svl_node_dup_path (lookup->document, lookup->nearest);

    gtk_widget_add_css_class (GTK_WIDGET (self), "error");
    if (error)
      svl_request_toast (self->session, "%s", error->message);
    else if (lookup->is_name)
      svl_request_toast (self->session, _ ("Nothing is called “%s”"), lookup->path);
    else
      svl_request_toast (self->session, _ ("Nothing is there; the path is right as far as %s"),
                         nearest);
    return;
  }

  if (matches->len > 1 && !lookup->is_name) {
    svl_request_select_nodes (self->session, lookup->path, matches);
    return;
  }

  svl_request_reveal (self->session, g_array_index (matches, SvlNode, 0));
  if (matches->len > 1)
    svl_request_show_nodes (self->session, lookup->path, matches);
}

static const SvlJobType lookup_job = {
  .run = look_up,
  .done = on_looked_up,
  .free_input = lookup_free,
  .free_result = (GDestroyNotify) g_array_unref,
};

static void
go_to (SvlPathEntry *self, const char *place)
{
  Lookup *lookup = g_new0 (Lookup, 1);

  lookup->document = svl_document_ref (svl_session_get_document (self->session));
  lookup->rules = svl_rules_ref (svl_session_get_rules (self->session));
  lookup->path = g_strchug (g_strdup (place));
  lookup->is_name = *lookup->path && *lookup->path != '/';
  svl_jobs_start (svl_session_get_jobs (self->session), &lookup_job, self, _ ("Searching…"),
                  lookup);
}

static void
on_path_entered (SvlPathEntry *self)
{
  go_to (self, gtk_editable_get_text (GTK_EDITABLE (self)));
}

static void
on_path_typed (GtkWidget *entry)
{
  gtk_widget_remove_css_class (entry, "error");
}

void
svl_path_entry_reset (SvlPathEntry *self)
{
  SvlNode node = svl_session_get_selection (self->session);
  const char *pattern = svl_session_get_pattern (self->session);
  g_autofree char *path = pattern || node == SVL_NO_NODE
                            ? g_strdup (pattern)
                            : svl_node_dup_path (svl_session_get_document (self->session), node);

  gtk_editable_set_text (GTK_EDITABLE (self), path && strlen (path) <= MAX_PATH_BYTES ? path : "");
  gtk_editable_set_position (GTK_EDITABLE (self), -1);
}

/* An edit that was waiting must not replace a path that is being typed. */
static void
follow (SvlPathEntry *self)
{
  if (!gtk_widget_get_focus_child (GTK_WIDGET (self)))
    svl_path_entry_reset (self);
}

static void
on_opened (SvlPathEntry *self)
{
  svl_jobs_drop (svl_session_get_jobs (self->session), &lookup_job, self);
  svl_path_entry_reset (self);
}

static void
on_go_to (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  SvlPathEntry *self = data;

  svl_request_show_view (self->session, "browse");
  gtk_widget_grab_focus (GTK_WIDGET (self));
  gtk_editable_select_region (GTK_EDITABLE (self), 0, -1);
}

static void
on_select_like (GSimpleAction *action, GVariant *name, gpointer data)
{
  static const char *const names[] = {
    [SVL_LIKE_PLACE] = "place", [SVL_LIKE_VALUE] = "value", [SVL_LIKE_NAME] = "name"
  };
  SvlPathEntry *self = data;
  SvlLikeness likeness = SVL_LIKE_PLACE;
  g_autofree char *pattern = NULL;

  while (likeness < SVL_LIKE_NAME &&
         !g_str_equal (names[likeness], g_variant_get_string (name, NULL)))
    likeness++;

  pattern = svl_node_dup_like_pattern (svl_session_get_document (self->session),
                                       svl_session_get_selection (self->session), likeness);
  if (pattern)
    go_to (self, pattern);
  else
    svl_request_toast (self->session, _ ("This has no name or value to go by"));
}

static void
svl_path_entry_class_init (SvlPathEntryClass *klass)
{
}

static void
svl_path_entry_init (SvlPathEntry *self)
{
  g_signal_connect (self, "activate", G_CALLBACK (on_path_entered), NULL);
  g_signal_connect (self, "changed", G_CALLBACK (on_path_typed), NULL);
}

void
svl_path_entry_set_up (SvlPathEntry *self, SvlView *view)
{
  static const GActionEntry actions[] = { { "go-to", on_go_to },
                                          { "select-like", on_select_like, "s" } };

  self->session = svl_view_get_session (view);
  svl_view_add_actions_for (view, actions, G_N_ELEMENTS (actions), self);
  svl_view_bind_actions (view, self->session, "has-save", "go-to", NULL);
  svl_view_bind_actions (view, self->session, "has-selection", "select-like", NULL);
  svl_session_observe (self->session, "opened", G_CALLBACK (on_opened), self);
  svl_session_observe (self->session, "notify::document", G_CALLBACK (follow), self);
  svl_session_observe (self->session, "notify::selection", G_CALLBACK (follow), self);
}
