#include "browse/find-panel.h"

#include <glib/gi18n.h>

#include "base/units.h"
#include "inspect/browse/named.h"
#include "inspect/search/search.h"
#include "shell/bulk-edits.h"

/* A search runs as a chain of jobs this long, each of which brings its matches. */
#define LEG_US (60 * G_TIME_SPAN_MILLISECOND)

struct _SvlFindPanel {
  GtkBox parent_instance;

  GtkStack *heading;
  GtkLabel *title;
  GtkWidget *entry;
  GtkToggleButton *match_case;
  GtkToggleButton *regex;
  GtkToggleButton *replaces;
  GtkWidget *replacing;
  GtkEditable *replacement;
  GtkLabel *status;
  GtkProgressBar *progress;
  SvlNodeList *results;

  SvlSession *session;
  char *query; /* What the results are for, with the options. */
  gboolean is_searching;
  SvlNode best_match;   /* Where the first step goes, unless it is SVL_NO_NODE. */
  gboolean wants_first; /* Enter was pressed before it was known where that is. */
};

G_DEFINE_FINAL_TYPE (SvlFindPanel, svl_find_panel, GTK_TYPE_BOX)

/* Counted, since each leg's job has it. */
typedef struct {
  SvlSearch *search;
  SvlDocument *document;
  SvlRules *rules;
  char *text;
  GArray *matches; /* All so far. */

  /* After the last leg. */
  GArray *naming;
  SvlNode best;
} Hunt;

static void start_leg (SvlFindPanel *self, Hunt *hunt);

static void
clear_hunt (gpointer data)
{
  Hunt *hunt = data;

  svl_search_free (hunt->search);
  svl_document_unref (hunt->document);
  g_clear_pointer (&hunt->rules, svl_rules_unref);
  g_clear_pointer (&hunt->naming, g_array_unref);
  g_array_unref (hunt->matches);
  g_free (hunt->text);
}

static void
release_hunt (gpointer hunt)
{
  g_rc_box_release_full (hunt, clear_hunt);
}

/* A record that is called just that comes before any other exact match, and that before the rest.
 */
static void
rank (Hunt *hunt)
{
  SvlNode first;

  hunt->naming = svl_nodes_list_naming (hunt->matches, hunt->document, hunt->rules, hunt->text);
  hunt->best = svl_search_get_exact_match (hunt->search);
  first = hunt->naming->len > 0 ? g_array_index (hunt->naming, SvlNode, 0) : SVL_NO_NODE;
  if (first != SVL_NO_NODE && svl_node_is_called (hunt->document, first, hunt->text))
    hunt->best = first;
}

static gpointer
run_leg (gpointer input, const SvlProgress *progress, GError **error)
{
  Hunt *hunt = input;
  GArray *matches = g_array_new (FALSE, FALSE, sizeof (SvlNode));
  gint64 deadline = g_get_monotonic_time () + LEG_US;
  gboolean has_more;

  do
    has_more = svl_search_step (hunt->search, matches);
  while (has_more && g_get_monotonic_time () < deadline);

  g_array_append_vals (hunt->matches, matches->data, matches->len);
  if (!has_more)
    rank (hunt);
  return matches;
}

static void
show_count (SvlFindPanel *self, gboolean is_final)
{
  guint count = svl_node_list_get_count (self->results);
  g_autofree char *number = svl_format_count (count);
  g_autofree char *text = g_strdup_printf (ngettext ("%s match", "%s matches", count), number);

  gtk_label_set_text (self->status, count > 0 ? text : is_final ? _ ("No matches") : "");
}

static void
on_leg_done (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  SvlFindPanel *self = owner;
  Hunt *hunt = input;
  g_autoptr (GArray) matches = result;

  self->is_searching = !hunt->naming;
  svl_node_list_append (self->results, matches);
  show_count (self, !self->is_searching);
  gtk_progress_bar_set_fraction (self->progress,
                                 self->is_searching ? svl_search_get_fraction (hunt->search) : 0);

  if (self->is_searching) {
    start_leg (self, g_rc_box_acquire (hunt));
  } else if (!svl_node_list_has_selection (self->results)) {
    self->best_match = hunt->best;
    svl_node_list_put_first (self->results, hunt->naming);
    if (self->wants_first)
      svl_find_panel_step (self, FALSE);
  }
}

static const SvlJobType leg_job = {
  .run = run_leg,
  .done = on_leg_done,
  .free_input = release_hunt,
  .free_result = (GDestroyNotify) g_array_unref,
};

static void
start_leg (SvlFindPanel *self, Hunt *hunt)
{
  self->is_searching = TRUE;
  svl_jobs_start (svl_session_get_jobs (self->session), &leg_job, self, NULL, hunt);
}

static void
search (SvlFindPanel *self)
{
  const char *text = gtk_editable_get_text (GTK_EDITABLE (self->entry));
  SvlSearchFlags flags =
    (gtk_toggle_button_get_active (self->regex) ? SVL_SEARCH_REGEX : 0) |
    (gtk_toggle_button_get_active (self->match_case) ? 0 : SVL_SEARCH_IGNORE_CASE);
  g_autofree char *query = g_strdup_printf ("%u %s", flags, text);
  g_autoptr (GError) error = NULL;
  SvlSearch *started;

  if (!gtk_widget_get_mapped (self->entry) || g_strcmp0 (query, self->query) == 0)
    return;

  svl_find_panel_stop (self);
  self->query = g_steal_pointer (&query);
  if (!*text)
    return;

  started = svl_search_new (svl_session_get_document (self->session), text, flags, &error);
  if (started) {
    Hunt hunt = { started, svl_document_ref (svl_session_get_document (self->session)),
                  svl_rules_ref (svl_session_get_rules (self->session)), g_strdup (text),
                  g_array_new (FALSE, FALSE, sizeof (SvlNode)) };

    start_leg (self, g_rc_box_dup (sizeof hunt, &hunt));
  } else {
    gtk_widget_add_css_class (self->entry, "error");
    gtk_label_set_text (self->status, _ ("Not a valid pattern"));
    gtk_widget_set_tooltip_text (GTK_WIDGET (self->status), error->message);
  }
}

static void
on_activate (SvlFindPanel *self)
{
  search (self);
  svl_find_panel_step (self, FALSE);
}

/* The rows stay while one works through them, but Enter then searches the new revision. */
static void
on_changed (SvlFindPanel *self)
{
  g_clear_pointer (&self->query, g_free);
}

/* In the selected matches if there are several, and else in the whole save. */
static void
replace (SvlFindPanel *self)
{
  gboolean is_within = svl_node_list_has_many (self->results);
  SvlBulkRequest request = {
    { SVL_BULK_REPLACE_TEXT,
      (gtk_toggle_button_get_active (self->regex) ? SVL_BULK_REGEX : 0) |
        (gtk_toggle_button_get_active (self->match_case) ? 0 : SVL_BULK_IGNORE_CASE),
      is_within ? NULL : "//*", gtk_editable_get_text (GTK_EDITABLE (self->entry)),
      gtk_editable_get_text (self->replacement) },
    is_within ? svl_session_get_many (self->session) : NULL,
  };

  if (*request.edit.text)
    svl_bulk_edits_request (self->session, &request, NULL);
}

/* While replacing, Tab skips the buttons between the two fields. */
static gboolean
on_entry_key (SvlFindPanel *self, guint key)
{
  return key == GDK_KEY_Tab && gtk_widget_get_visible (self->replacing) &&
         gtk_widget_grab_focus (GTK_WIDGET (self->replacement));
}

static void
on_select_all (SvlFindPanel *self)
{
  svl_node_list_select_all (self->results, NULL);
}

static void
on_stop_search (SvlFindPanel *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "browse.close-panel", NULL);
}

static void
svl_find_panel_finalize (GObject *object)
{
  g_free (SVL_FIND_PANEL (object)->query);

  G_OBJECT_CLASS (svl_find_panel_parent_class)->finalize (object);
}

static void
svl_find_panel_class_init (SvlFindPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = svl_find_panel_finalize;

  g_type_ensure (SVL_TYPE_NODE_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/saveloupe/Saveloupe/browse/find-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, SvlFindPanel, heading);
  gtk_widget_class_bind_template_child (widget_class, SvlFindPanel, title);
  gtk_widget_class_bind_template_child (widget_class, SvlFindPanel, entry);
  gtk_widget_class_bind_template_child (widget_class, SvlFindPanel, match_case);
  gtk_widget_class_bind_template_child (widget_class, SvlFindPanel, regex);
  gtk_widget_class_bind_template_child (widget_class, SvlFindPanel, replaces);
  gtk_widget_class_bind_template_child (widget_class, SvlFindPanel, replacing);
  gtk_widget_class_bind_template_child (widget_class, SvlFindPanel, replacement);
  gtk_widget_class_bind_template_child (widget_class, SvlFindPanel, status);
  gtk_widget_class_bind_template_child (widget_class, SvlFindPanel, progress);
  gtk_widget_class_bind_template_child (widget_class, SvlFindPanel, results);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
  gtk_widget_class_bind_template_callback (widget_class, on_stop_search);
  gtk_widget_class_bind_template_callback (widget_class, search);
  gtk_widget_class_bind_template_callback (widget_class, on_select_all);
  gtk_widget_class_bind_template_callback (widget_class, replace);
}

static void
svl_find_panel_init (SvlFindPanel *self)
{
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->best_match = SVL_NO_NODE;
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_entry_key), self);
  gtk_widget_add_controller (self->entry, keys);
}

void
svl_find_panel_set_session (SvlFindPanel *self, SvlSession *session)
{
  self->session = session;
  svl_node_list_set_session (self->results, session);
  svl_session_observe (session, "notify::document", G_CALLBACK (on_changed), self);
}

void
svl_find_panel_start (SvlFindPanel *self, gboolean replaces)
{
  gtk_toggle_button_set_active (self->replaces, replaces);
  gtk_stack_set_visible_child_name (self->heading, "search");
  gtk_widget_grab_focus (self->entry);
  gtk_editable_select_region (GTK_EDITABLE (self->entry), 0, -1);
  search (self);
}

void
svl_find_panel_stop (SvlFindPanel *self)
{
  svl_jobs_drop (svl_session_get_jobs (self->session), &leg_job, self);
  svl_node_list_clear (self->results);
  g_clear_pointer (&self->query, g_free);
  self->is_searching = self->wants_first = FALSE;
  self->best_match = SVL_NO_NODE;

  gtk_progress_bar_set_fraction (self->progress, 0);
  gtk_label_set_text (self->status, "");
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->status), NULL);
  gtk_widget_remove_css_class (self->entry, "error");
}

void
svl_find_panel_list (SvlFindPanel *self, const char *title, const GArray *nodes)
{
  svl_find_panel_stop (self);
  gtk_stack_set_visible_child_name (self->heading, "title");
  gtk_label_set_text (self->title, title);
  gtk_toggle_button_set_active (self->replaces, FALSE);
  svl_node_list_append (self->results, nodes);
  show_count (self, TRUE);
  svl_node_list_step (self->results, FALSE);
}

void
svl_find_panel_step (SvlFindPanel *self, gboolean backward)
{
  gboolean is_first = !backward && !svl_node_list_has_selection (self->results);

  self->wants_first = is_first && self->is_searching;
  if (is_first && self->best_match != SVL_NO_NODE)
    svl_node_list_select (self->results, self->best_match);
  else if (!self->wants_first)
    svl_node_list_step (self->results, backward);
}

SvlNodeList *
svl_find_panel_get_matches (SvlFindPanel *self)
{
  return self->results;
}

gboolean
svl_find_panel_focus_selection (SvlFindPanel *self)
{
  return svl_node_list_has_many (self->results) &&
         gtk_widget_grab_focus (GTK_WIDGET (self->results));
}
