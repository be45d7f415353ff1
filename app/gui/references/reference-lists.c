#include "references/reference-lists.h"

#include <glib/gi18n.h>

#include "base/units.h"
#include "inspect/references/kind-links.h"
#include "references/verdict-bar.h"
#include "shell/requests.h"
#include "widgets/bindings.h"

#define FILTERING_MICROSECONDS 10000

struct _SvlReferenceLists {
  GtkBox parent_instance;

  GtkToggleButton *links_tab;
  GtkToggleButton *problems_tab;
  GtkToggleButton *fields_tab;
  GtkToggleButton *problem_tabs[SVL_N_REFERENCE_PROBLEMS];
  GtkToggleButton *counters_tab;
  GtkToggleButton *taken_tab;
  GtkToggleButton *suggestions_tab;
  GtkSearchBar *filter_bar;
  GtkEditable *filter;
  GtkStack *states;
  GtkLabel *empty;
  SvlTable *rows;
  GtkWidget *lower;
  GtkLabel *title;
  GtkLabel *explanation;
  SvlVerdictBar *verdicts;
  SvlTable *members;

  SvlReferenceTracker *tracker;
  SvlList list;
  SvlListDetail detail;
  GArray *shown_members; /* Of SvlNode: those of the detail that pass the filter. */
  guint n_filtered;
  guint filtering;
};

G_DEFINE_FINAL_TYPE (SvlReferenceLists, svl_reference_lists, GTK_TYPE_BOX)

static SvlSession *
get_session (SvlReferenceLists *self)
{
  return svl_reference_tracker_get_session (self->tracker);
}

/* Labels take time to make, so a long list is filtered between frames. */
static gboolean
filter_some_members (gpointer data)
{
  SvlReferenceLists *self = data;
  const GArray *nodes = self->detail.nodes;
  gint64 deadline = g_get_monotonic_time () + FILTERING_MICROSECONDS;

  while (self->n_filtered < nodes->len && g_get_monotonic_time () < deadline) {
    SvlNode node = g_array_index (nodes, SvlNode, self->n_filtered++);

    if (svl_list_member_passes (&self->list, node, gtk_editable_get_text (self->filter)))
      g_array_append_val (self->shown_members, node);
  }
  if (self->n_filtered < nodes->len)
    return G_SOURCE_CONTINUE;

  self->filtering = 0;
  svl_table_set_n_rows (self->members, self->shown_members->len);
  return G_SOURCE_REMOVE;
}

static void
show_members (SvlReferenceLists *self)
{
  g_clear_handle_id (&self->filtering, g_source_remove);
  svl_table_select_row (self->members, SVL_NO_ROW);
  svl_table_set_n_rows (self->members, 0);
  g_clear_pointer (&self->shown_members, g_array_unref);
  if (!self->detail.nodes)
    return;

  /* A filter that found the row itself leaves what is in it alone. */
  if (!self->detail.is_everything &&
      svl_filter_passes (gtk_editable_get_text (self->filter), self->detail.title)) {
    self->shown_members = g_array_ref (self->detail.nodes);
    svl_table_set_n_rows (self->members, self->shown_members->len);
    return;
  }

  self->shown_members = g_array_new (FALSE, FALSE, sizeof (SvlNode));
  self->n_filtered = 0;
  if (filter_some_members (self))
    self->filtering = g_idle_add (filter_some_members, self);
}

/* Takes @detail. */
static void
show_detail (SvlReferenceLists *self, SvlListDetail detail)
{
  svl_list_detail_clear (&self->detail);
  self->detail = detail;

  gtk_widget_set_visible (self->lower, detail.nodes != NULL);
  gtk_label_set_text (self->title, detail.title);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->title),
                               detail.field ? detail.field->pattern : NULL);
  gtk_label_set_text (self->explanation, detail.explanation);
  svl_verdict_bar_show (self->verdicts, self->tracker, &self->list, &self->detail);
  show_members (self);
}

static void
hide_detail (SvlReferenceLists *self)
{
  show_detail (self, (SvlListDetail){ 0 });
}

void
svl_reference_lists_show_nodes (SvlReferenceLists *self, const char *title, GArray *nodes)
{
  svl_table_select_row (self->rows, SVL_NO_ROW);
  show_detail (self, (SvlListDetail){ g_strdup (title), NULL, g_array_ref (nodes) });
}

static SvlListId
choose_list (SvlReferenceLists *self)
{
  if (gtk_toggle_button_get_active (self->links_tab))
    return self->list.entity == SVL_NO_INDEX ? SVL_LIST_KIND_LINKS : SVL_LIST_ENTITY_LINKS;
  if (gtk_toggle_button_get_active (self->fields_tab))
    return gtk_toggle_button_get_active (self->taken_tab) ? SVL_LIST_FIELDS : SVL_LIST_SUGGESTIONS;
  if (gtk_toggle_button_get_active (self->problems_tab) &&
      gtk_toggle_button_get_active (self->counters_tab))
    return SVL_LIST_COUNTERS;

  for (guint kind = 0; kind < SVL_N_REFERENCE_PROBLEMS; kind++) {
    if (gtk_toggle_button_get_active (self->problems_tab) &&
        gtk_toggle_button_get_active (self->problem_tabs[kind]))
      return SVL_LIST_DANGLING + kind;
  }
  return SVL_LIST_KINDS;
}

static void
show_list (SvlReferenceLists *self)
{
  if (self->list.id != choose_list (self)) {
    svl_table_clear (self->rows);
    self->list.id = choose_list (self);
    svl_list_set_up (&self->list, self->rows);
  }
  svl_list_filter (&self->list, gtk_editable_get_text (self->filter));
  svl_table_set_n_rows (self->rows, svl_list_count_rows (&self->list));
  gtk_label_set_text (self->empty, svl_list_describe_empty (&self->list));
  gtk_stack_set_visible_child_name (self->states,
                                    svl_list_count_rows (&self->list) > 0 ? "rows" : "empty");
}

static void
on_tab_toggled (SvlReferenceLists *self, GtkToggleButton *tab)
{
  if (gtk_toggle_button_get_active (tab)) {
    hide_detail (self);
    show_list (self);
  }
}

static void
on_filter_changed (SvlReferenceLists *self)
{
  gboolean wants_everything = *gtk_editable_get_text (self->filter) && self->list.survey &&
                              self->list.id == SVL_LIST_KINDS;

  svl_table_select_row (self->rows, SVL_NO_ROW);
  show_list (self);
  if (wants_everything && !self->detail.nodes)
    show_detail (self, (SvlListDetail){
                         g_strdup (_ ("Entities")),
                         .nodes = svl_references_list_entity_nodes (self->list.survey->references),
                         .is_everything = TRUE });
  else if (!wants_everything && self->detail.is_everything)
    hide_detail (self);
  else
    show_members (self);
}

void
svl_reference_lists_start_filtering (SvlReferenceLists *self)
{
  gtk_search_bar_set_search_mode (self->filter_bar, TRUE);
  gtk_widget_grab_focus (GTK_WIDGET (self->filter));
}

static void
show_count (GtkToggleButton *tab, const char *name, guint32 count, guint32 n_allowed)
{
  g_autofree char *number = svl_format_count (count);
  g_autofree char *allowed = svl_format_count (n_allowed);
  g_autofree char *rest =
    g_strdup_printf (ngettext ("%s allowed", "%s allowed", n_allowed), allowed);
  g_autofree char *markup = g_markup_printf_escaped (
    "<b>%s</b>\n<small>%s%s%s</small>", number, name, n_allowed ? "\n" : "", n_allowed ? rest : "");

  gtk_label_set_markup (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (tab))), markup);
}

static void
show_counts (SvlReferenceLists *self)
{
  const char *const names[] = { _ ("Dangling"), _ ("Duplicate"), _ ("Unreferenced") };
  const SvlSurvey *survey = self->list.survey;
  guint32 count;

  for (guint kind = 0; kind < SVL_N_REFERENCE_PROBLEMS; kind++) {
    count = svl_problems_count (survey->problems[kind], FALSE);
    show_count (self->problem_tabs[kind], names[kind], count,
                svl_problems_count (survey->problems[kind], TRUE) - count);
  }
  show_count (self->counters_tab, _ ("Counters"), survey->lagging_counters->len, 0);
  gtk_widget_set_visible (GTK_WIDGET (self->counters_tab),
                          survey->lagging_counters->len > 0 ||
                            gtk_toggle_button_get_active (self->counters_tab));

  svl_references_get_fields (survey->references, &count);
  show_count (self->taken_tab, _ ("Taken"), count, 0);
  svl_references_get_suggestions (survey->references, &count);
  show_count (self->suggestions_tab, _ ("Suggested"), count, 0);
}

/* Rows have other numbers in another result, so the chosen one is found again by its title. */
static void
choose_again (SvlReferenceLists *self, const char *title)
{
  for (guint row = 0; title && row < svl_list_count_rows (&self->list); row++) {
    g_autofree char *text = svl_table_dup_text (self->rows, row, 0);

    if (g_strcmp0 (text, title) == 0) {
      svl_table_select_row (self->rows, row);
      show_detail (self, svl_list_get_detail (&self->list, row));
      return;
    }
  }
}

void
svl_reference_lists_update (SvlReferenceLists *self, guint32 entity)
{
  const SvlSurvey *survey = svl_reference_tracker_get_survey (self->tracker);
  gboolean is_new = survey != self->list.survey;
  g_autofree char *title = is_new ? g_strdup (self->detail.title) : NULL;

  if (is_new)
    hide_detail (self);
  if (is_new || (entity != self->list.entity && self->list.id == SVL_LIST_ENTITY_LINKS)) {
    svl_table_select_row (self->rows, SVL_NO_ROW);
    svl_table_set_n_rows (self->rows, 0);
  }

  self->list.survey = survey;
  self->list.entity = entity;
  show_list (self);
  if (survey)
    show_counts (self);
  choose_again (self, title);
}

static void
on_row_selected (SvlReferenceLists *self, guint row)
{
  show_detail (self, svl_list_get_detail (&self->list, row));
}

static void
show_in_browse (SvlReferenceLists *self)
{
  if (self->shown_members)
    svl_request_show_nodes (get_session (self), self->detail.title, self->shown_members);
}

static void
on_row_activated (SvlReferenceLists *self, guint row)
{
  if (self->list.id == SVL_LIST_ENTITY_LINKS) {
    svl_session_select (get_session (self), svl_list_get_far_end (&self->list, row));
  } else {
    on_row_selected (self, row);
    show_in_browse (self);
  }
}

static void
on_member_selected (SvlReferenceLists *self, guint row)
{
  svl_session_select (get_session (self), g_array_index (self->shown_members, SvlNode, row));
}

static void
on_member_activated (SvlReferenceLists *self, guint row)
{
  svl_request_reveal (get_session (self), g_array_index (self->shown_members, SvlNode, row));
}

static char *
dup_member_text (gpointer data, guint row, guint column)
{
  SvlReferenceLists *self = data;

  return svl_list_dup_member_text (&self->list, g_array_index (self->shown_members, SvlNode, row),
                                   column);
}

void
svl_reference_lists_set_tracker (SvlReferenceLists *self, SvlReferenceTracker *tracker)
{
  self->tracker = tracker;
}

static void
svl_reference_lists_dispose (GObject *object)
{
  g_clear_handle_id (&SVL_REFERENCE_LISTS (object)->filtering, g_source_remove);

  G_OBJECT_CLASS (svl_reference_lists_parent_class)->dispose (object);
}

static void
svl_reference_lists_finalize (GObject *object)
{
  SvlReferenceLists *self = SVL_REFERENCE_LISTS (object);

  svl_list_detail_clear (&self->detail);
  g_clear_pointer (&self->list.shown, g_array_unref);
  g_clear_pointer (&self->shown_members, g_array_unref);

  G_OBJECT_CLASS (svl_reference_lists_parent_class)->finalize (object);
}

static void
svl_reference_lists_class_init (SvlReferenceListsClass *klass)
{
  static const char *const problem_tabs[] = { "dangling_tab", "duplicates_tab",
                                              "unreferenced_tab" };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = svl_reference_lists_dispose;
  G_OBJECT_CLASS (klass)->finalize = svl_reference_lists_finalize;

  g_type_ensure (SVL_TYPE_TABLE);
  g_type_ensure (SVL_TYPE_VERDICT_BAR);
  gtk_widget_class_set_template_from_resource (
    widget_class, "/org/saveloupe/Saveloupe/references/reference-lists.ui");
  for (gsize i = 0; i < G_N_ELEMENTS (problem_tabs); i++)
    gtk_widget_class_bind_template_child_full (widget_class, problem_tabs[i], FALSE,
                                               G_STRUCT_OFFSET (SvlReferenceLists, problem_tabs) +
                                                 (gssize) (i * sizeof (gpointer)));
  gtk_widget_class_bind_template_child (widget_class, SvlReferenceLists, links_tab);
  gtk_widget_class_bind_template_child (widget_class, SvlReferenceLists, problems_tab);
  gtk_widget_class_bind_template_child (widget_class, SvlReferenceLists, fields_tab);
  gtk_widget_class_bind_template_child (widget_class, SvlReferenceLists, states);
  gtk_widget_class_bind_template_child (widget_class, SvlReferenceLists, empty);
  gtk_widget_class_bind_template_child (widget_class, SvlReferenceLists, rows);
  gtk_widget_class_bind_template_child (widget_class, SvlReferenceLists, lower);
  gtk_widget_class_bind_template_child (widget_class, SvlReferenceLists, title);
  gtk_widget_class_bind_template_child (widget_class, SvlReferenceLists, explanation);
  gtk_widget_class_bind_template_child (widget_class, SvlReferenceLists, counters_tab);
  gtk_widget_class_bind_template_child (widget_class, SvlReferenceLists, taken_tab);
  gtk_widget_class_bind_template_child (widget_class, SvlReferenceLists, suggestions_tab);
  gtk_widget_class_bind_template_child (widget_class, SvlReferenceLists, filter_bar);
  gtk_widget_class_bind_template_child (widget_class, SvlReferenceLists, filter);
  gtk_widget_class_bind_template_child (widget_class, SvlReferenceLists, verdicts);
  gtk_widget_class_bind_template_child (widget_class, SvlReferenceLists, members);
  gtk_widget_class_bind_template_callback (widget_class, on_member_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_member_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_row_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_tab_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_filter_changed);
  gtk_widget_class_bind_template_callback (widget_class, show_in_browse);
}

static void
svl_reference_lists_init (SvlReferenceLists *self)
{
  static const SvlTableSource members = { dup_member_text };

  self->list.entity = SVL_NO_INDEX;
  gtk_widget_init_template (GTK_WIDGET (self));
  svl_show_while_text (self->explanation, self->explanation);

  gtk_search_bar_connect_entry (self->filter_bar, self->filter);
  svl_list_set_up (&self->list, self->rows);
  svl_table_set_source (self->members, _ ("Entities or references of the chosen row"), &members,
                        self);
  svl_table_add_column (self->members, _ ("Entity"), 14, SVL_COLUMN_EXPAND);
  svl_table_add_column (self->members, _ ("Id"), 14, SVL_COLUMN_EXPAND);
}
