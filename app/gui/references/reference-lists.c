#include "references/reference-lists.h"

#include <glib/gi18n.h>

#include "base/units.h"
#include "references/list-sources.h"
#include "references/rule-actions.h"

#define VALUE_CHARACTERS 80

struct _SvlReferenceLists {
  GtkBox parent_instance;

  GtkToggleButton *links_tab;
  GtkToggleButton *problems_tab;
  GtkToggleButton *fields_tab;
  GtkToggleButton *problem_tabs[SVL_N_PROBLEM_KINDS];
  GtkStack *states;
  GtkLabel *empty;
  SvlTable *rows;
  GtkWidget *lower;
  GtkLabel *title;
  GtkLabel *explanation;
  GtkWidget *allow_button;
  GtkWidget *confirm_button;
  GtkWidget *reject_button;
  GtkWidget *forget_button;
  SvlTable *members;

  SvlReferenceTracker *tracker;
  SvlList list;
  SvlListDetail detail;
};

G_DEFINE_FINAL_TYPE (SvlReferenceLists, svl_reference_lists, GTK_TYPE_BOX)

static SvlSession *
get_session (SvlReferenceLists *self)
{
  return svl_reference_tracker_get_session (self->tracker);
}

static const SvlField *
get_field (SvlReferenceLists *self)
{
  if (self->detail.field == SVL_NO_INDEX)
    return NULL;
  return &svl_references_get_fields (self->list.survey->references, NULL)[self->detail.field];
}

/* Takes @detail. */
static void
show_detail (SvlReferenceLists *self, SvlListDetail detail)
{
  const SvlField *field;
  gboolean can_judge;

  svl_table_set_n_rows (self->members, 0);
  svl_list_detail_clear (&self->detail);
  self->detail = detail;
  field = get_field (self);
  can_judge = field && self->list.id == SVL_LIST_FIELDS;

  gtk_widget_set_visible (self->lower, detail.nodes != NULL);
  gtk_label_set_text (self->title, detail.title);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->title), field ? field->pattern : NULL);
  gtk_label_set_text (self->explanation, detail.explanation);
  gtk_widget_set_visible (GTK_WIDGET (self->explanation), detail.explanation != NULL);
  gtk_widget_set_visible (self->allow_button, detail.can_allow);
  gtk_widget_set_visible (self->confirm_button, can_judge && field->reason != SVL_REASON_RULE);
  gtk_widget_set_visible (self->reject_button, can_judge && field->role != SVL_FIELD_PLAIN);
  gtk_widget_set_visible (self->forget_button, can_judge && field->reason == SVL_REASON_RULE);
  svl_table_select_row (self->members, SVL_NO_ROW);
  svl_table_set_n_rows (self->members, detail.nodes ? detail.nodes->len : 0);
}

static void
hide_detail (SvlReferenceLists *self)
{
  show_detail (self, (SvlListDetail){ .field = SVL_NO_INDEX });
}

void
svl_reference_lists_show_nodes (SvlReferenceLists *self, const char *title, GArray *nodes)
{
  svl_table_select_row (self->rows, SVL_NO_ROW);
  show_detail (self, (SvlListDetail){ g_strdup (title), NULL, g_array_ref (nodes), SVL_NO_INDEX });
}

static SvlListId
choose_list (SvlReferenceLists *self)
{
  if (gtk_toggle_button_get_active (self->links_tab))
    return self->list.entity == SVL_NO_INDEX ? SVL_LIST_KIND_LINKS : SVL_LIST_ENTITY_LINKS;
  if (gtk_toggle_button_get_active (self->fields_tab))
    return SVL_LIST_FIELDS;

  for (guint kind = 0; kind < SVL_N_PROBLEM_KINDS; kind++) {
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
show_problem_counts (SvlReferenceLists *self)
{
  const char *const names[] = { _ ("Dangling"), _ ("Duplicate"), _ ("Unreferenced") };

  for (guint kind = 0; kind < SVL_N_PROBLEM_KINDS; kind++) {
    g_autofree char *count =
      svl_format_count (svl_problems_count (self->list.survey->problems[kind], TRUE));
    g_autofree char *markup =
      g_markup_printf_escaped ("<b>%s</b>\n<small>%s</small>", count, names[kind]);

    gtk_label_set_markup (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (self->problem_tabs[kind]))),
                          markup);
  }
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
    show_problem_counts (self);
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
  if (self->detail.nodes)
    svl_session_show_nodes (get_session (self), self->detail.title, self->detail.nodes);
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
  svl_session_select (get_session (self), g_array_index (self->detail.nodes, SvlNode, row));
}

static void
on_member_activated (SvlReferenceLists *self, guint row)
{
  svl_session_reveal (get_session (self), g_array_index (self->detail.nodes, SvlNode, row));
}

static char *
dup_member_text (gpointer data, guint row, guint column)
{
  SvlReferenceLists *self = data;
  const SvlReferences *references = self->list.survey->references;
  SvlNode node = g_array_index (self->detail.nodes, SvlNode, row);
  guint32 entity = svl_references_find_enclosing (references, node);
  g_autofree char *value = NULL;

  if (column == 0)
    return entity != SVL_NO_INDEX ? svl_references_dup_label (references, entity) : NULL;

  if (svl_references_find_reference (references, node) != SVL_NO_INDEX)
    value = svl_node_dup_value (svl_references_get_document (references), node);
  else
    value = g_strdup (svl_references_get_entities (references, NULL)[entity].id);
  return svl_text_dup_preview (svl_text (value), VALUE_CHARACTERS);
}

static void
on_verdict (SvlReferenceLists *self, GtkWidget *button)
{
  const SvlField *field = get_field (self);

  if (button == self->allow_button)
    svl_rule_actions_allow (self->tracker, self->detail.field, self->list.id - SVL_LIST_DANGLING);
  else if (button == self->forget_button)
    svl_rule_actions_forget (self->tracker, self->detail.field);
  else
    svl_rule_actions_assign (self->tracker, field->first,
                             button == self->confirm_button ? field->role : SVL_FIELD_PLAIN);
}

void
svl_reference_lists_set_tracker (SvlReferenceLists *self, SvlReferenceTracker *tracker)
{
  self->tracker = tracker;
}

static void
svl_reference_lists_finalize (GObject *object)
{
  svl_list_detail_clear (&SVL_REFERENCE_LISTS (object)->detail);

  G_OBJECT_CLASS (svl_reference_lists_parent_class)->finalize (object);
}

static void
svl_reference_lists_class_init (SvlReferenceListsClass *klass)
{
  static const char *const problem_tabs[] = { "dangling_tab", "duplicates_tab",
                                              "unreferenced_tab" };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = svl_reference_lists_finalize;

  g_type_ensure (SVL_TYPE_TABLE);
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
  gtk_widget_class_bind_template_child (widget_class, SvlReferenceLists, allow_button);
  gtk_widget_class_bind_template_child (widget_class, SvlReferenceLists, confirm_button);
  gtk_widget_class_bind_template_child (widget_class, SvlReferenceLists, reject_button);
  gtk_widget_class_bind_template_child (widget_class, SvlReferenceLists, forget_button);
  gtk_widget_class_bind_template_child (widget_class, SvlReferenceLists, members);
  gtk_widget_class_bind_template_callback (widget_class, on_member_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_member_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_row_selected);
  gtk_widget_class_bind_template_callback (widget_class, on_tab_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_verdict);
  gtk_widget_class_bind_template_callback (widget_class, show_in_browse);
}

static void
svl_reference_lists_init (SvlReferenceLists *self)
{
  static const SvlTableSource members = { dup_member_text };

  self->list.entity = SVL_NO_INDEX;
  self->detail.field = SVL_NO_INDEX;
  gtk_widget_init_template (GTK_WIDGET (self));

  svl_list_set_up (&self->list, self->rows);
  svl_table_set_source (self->members, _ ("Entities or references of the chosen row"), &members,
                        self);
  svl_table_add_column (self->members, _ ("Entity"), 14, SVL_COLUMN_EXPAND);
  svl_table_add_column (self->members, _ ("Id"), 14, SVL_COLUMN_EXPAND);
}
