#include "browse/find-panel.h"

#include <glib/gi18n.h>

#include "base/units.h"
#include "browse/node-list.h"
#include "inspect/search/search.h"

/* A search runs as a chain of jobs this long, each of which brings its matches. */
#define LEG_US (60 * G_TIME_SPAN_MILLISECOND)

struct _SvlFindPanel {
  GtkBox parent_instance;

  GtkStack *heading;
  GtkLabel *title;
  GtkWidget *entry;
  GtkToggleButton *match_case;
  GtkToggleButton *regex;
  GtkLabel *status;
  GtkProgressBar *progress;
  SvlNodeList *results;

  SvlSession *session;
  char *query; /* What the results are for, with the options. */
  gboolean is_searching;
  SvlNode exact_match;  /* Where the first step goes, unless it is SVL_NO_NODE. */
  gboolean wants_first; /* Enter was pressed before it was known where that is. */
};

G_DEFINE_FINAL_TYPE (SvlFindPanel, svl_find_panel, GTK_TYPE_BOX)

typedef struct {
  SvlSearch *search;
  gboolean has_more;
} Leg;

static void start_leg (SvlFindPanel *self, SvlSearch *search);

static void
leg_free (gpointer data)
{
  Leg *leg = data;

  g_clear_pointer (&leg->search, svl_search_free);
  g_free (leg);
}

static gpointer
run_leg (gpointer input, const SvlProgress *progress, GError **error)
{
  Leg *leg = input;
  GArray *matches = g_array_new (FALSE, FALSE, sizeof (SvlNode));
  gint64 deadline = g_get_monotonic_time () + LEG_US;

  do
    leg->has_more = svl_search_step (leg->search, matches);
  while (leg->has_more && g_get_monotonic_time () < deadline);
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
  Leg *leg = input;
  g_autoptr (GArray) matches = result;

  svl_node_list_append (self->results, matches);
  show_count (self, !leg->has_more);
  gtk_progress_bar_set_fraction (self->progress,
                                 leg->has_more ? svl_search_get_fraction (leg->search) : 0);

  self->exact_match = svl_search_get_exact_match (leg->search);
  self->is_searching = leg->has_more;
  if (self->wants_first && !svl_node_list_has_selection (self->results))
    svl_find_panel_step (self, FALSE);
  if (leg->has_more)
    start_leg (self, g_steal_pointer (&leg->search));
}

static const SvlJobType leg_job = {
  .run = run_leg,
  .done = on_leg_done,
  .free_input = leg_free,
  .free_result = (GDestroyNotify) g_array_unref,
};

static void
start_leg (SvlFindPanel *self, SvlSearch *search)
{
  Leg *leg = g_new0 (Leg, 1);

  leg->search = search;
  self->is_searching = TRUE;
  svl_jobs_start (svl_session_get_jobs (self->session), &leg_job, self, NULL, leg);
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
    start_leg (self, started);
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
  gtk_widget_class_bind_template_child (widget_class, SvlFindPanel, status);
  gtk_widget_class_bind_template_child (widget_class, SvlFindPanel, progress);
  gtk_widget_class_bind_template_child (widget_class, SvlFindPanel, results);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
  gtk_widget_class_bind_template_callback (widget_class, on_stop_search);
  gtk_widget_class_bind_template_callback (widget_class, search);
}

static void
svl_find_panel_init (SvlFindPanel *self)
{
  self->exact_match = SVL_NO_NODE;
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
svl_find_panel_set_session (SvlFindPanel *self, SvlSession *session)
{
  self->session = session;
  svl_node_list_set_session (self->results, session);
  svl_session_observe (session, "changed", G_CALLBACK (on_changed), self);
}

void
svl_find_panel_start (SvlFindPanel *self)
{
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
  self->exact_match = SVL_NO_NODE;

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
  svl_node_list_append (self->results, nodes);
  show_count (self, TRUE);
  svl_node_list_step (self->results, FALSE);
}

void
svl_find_panel_step (SvlFindPanel *self, gboolean backward)
{
  gboolean is_first = !backward && !svl_node_list_has_selection (self->results);

  self->wants_first = is_first && self->is_searching && self->exact_match == SVL_NO_NODE;
  if (is_first && self->exact_match != SVL_NO_NODE)
    svl_node_list_select (self->results, self->exact_match);
  else if (!self->wants_first)
    svl_node_list_step (self->results, backward);
}
