#include <glib/gi18n.h>

#include "base/units.h"
#include "references/references-addin.h"
#include "references/references-view-private.h"
#include "references/rule-actions.h"

G_DEFINE_FINAL_TYPE (SvlReferencesView, svl_references_view, SVL_TYPE_VIEW)

static SvlSession *
get_session (SvlReferencesView *self)
{
  return svl_view_get_session (SVL_VIEW (self));
}

static guint32
find_centre (SvlReferencesView *self)
{
  return self->shown ? svl_references_find_entity (self->shown, self->centre) : SVL_NO_INDEX;
}

static char *
dup_summary (SvlReferencesView *self)
{
  const char *rules = svl_rules_get_name (svl_references_get_rules (self->shown));
  guint32 n_entities = svl_references_count_nodes (self->shown);
  g_autofree char *entities = svl_format_count (n_entities);
  g_autofree char *references = NULL;
  GString *summary = g_string_new (NULL);
  guint32 n_references;

  svl_references_get_all (self->shown, &n_references);
  references = svl_format_count (n_references);
  g_string_printf (summary, ngettext ("%s entity", "%s entities", n_entities), entities);
  g_string_append (summary, " · ");
  g_string_append_printf (summary, ngettext ("%s reference", "%s references", n_references),
                          references);
  g_string_append (summary, " · ");
  if (rules)
    g_string_append_printf (summary, _ ("rules for %s"), rules);
  else
    g_string_append (summary, _ ("inferred"));
  return g_string_free (summary, FALSE);
}

static void
show_heading (SvlReferencesView *self, guint32 entity)
{
  g_autofree char *label = entity != SVL_NO_INDEX ? svl_references_dup_label (self->shown, entity)
                                                  : g_strdup (_ ("Overview"));
  g_autofree char *summary =
    entity != SVL_NO_INDEX
      ? svl_node_dup_path (svl_references_get_document (self->shown), self->centre)
      : dup_summary (self);

  gtk_label_set_text (self->heading, label);
  gtk_label_set_text (self->summary, summary);
  gtk_label_set_ellipsize (self->summary,
                           entity != SVL_NO_INDEX ? PANGO_ELLIPSIZE_START : PANGO_ELLIPSIZE_END);
}

static void
set_diagram (SvlReferencesView *self, const SvlDiagram *diagram)
{
  svl_canvas_set_graph (self->canvas, NULL);
  self->diagram = diagram;
  svl_canvas_set_graph (self->canvas, diagram ? diagram->graph : NULL);
}

static void
show_picture (SvlReferencesView *self)
{
  guint32 entity = find_centre (self);

  set_diagram (self, NULL);
  g_clear_pointer (&self->neighbourhood, svl_diagram_free);
  if (entity != SVL_NO_INDEX)
    self->neighbourhood = svl_diagram_new_neighbourhood (self->shown, entity);
  else
    self->centre = SVL_NO_NODE;
  set_diagram (self, self->neighbourhood ? self->neighbourhood : self->overview);
  svl_canvas_set_single_click (self->canvas, self->neighbourhood != NULL);

  if (self->shown) {
    show_heading (self, entity);
    gtk_stack_set_visible_child_name (
      self->pictures, svl_references_count_nodes (self->shown) > 0 ? "canvas" : "nothing");
  }
  svl_reference_lists_update (self->lists, entity);
  svl_references_view_update_actions (self);
}

static void
set_centre (SvlReferencesView *self, SvlNode node)
{
  self->centre = node;
  show_picture (self);
  svl_canvas_fit (self->canvas);
}

void
svl_references_view_go (SvlReferencesView *self, SvlNode node)
{
  if (node != self->centre) {
    g_array_append_val (self->trail, self->centre);
    set_centre (self, node);
  }
}

void
svl_references_view_go_back (SvlReferencesView *self)
{
  SvlNode node = g_array_index (self->trail, SvlNode, self->trail->len - 1);

  g_array_set_size (self->trail, self->trail->len - 1);
  set_centre (self, node);
  if (self->centre != SVL_NO_NODE)
    svl_session_select (get_session (self), self->centre);
}

void
svl_references_view_go_to_selection (SvlReferencesView *self)
{
  SvlNode selection = svl_session_get_selection (get_session (self));
  guint32 entity;
  guint32 reference;

  if (!self->shown)
    return;

  entity = svl_references_find_enclosing (self->shown, selection);
  reference = svl_references_find_reference (self->shown, selection);
  if (entity == SVL_NO_INDEX && reference != SVL_NO_INDEX)
    entity = svl_references_get_all (self->shown, NULL)[reference].target;

  self->followed = selection;
  if (entity != SVL_NO_INDEX)
    svl_references_view_go (self, svl_references_get_entities (self->shown, NULL)[entity].node);
}

static void
follow_selection (SvlReferencesView *self)
{
  if (gtk_widget_get_mapped (GTK_WIDGET (self)) &&
      svl_session_get_selection (get_session (self)) != self->followed)
    svl_references_view_go_to_selection (self);
}

static gpointer
lay_out_overview (gpointer references, const SvlProgress *progress, GError **error)
{
  return svl_diagram_new_overview (references, progress->cancellable, error);
}

static void
on_overview_laid_out (gpointer owner, gpointer references, gpointer overview, const GError *error)
{
  SvlReferencesView *self = owner;

  self->overview = overview;
  if (!self->neighbourhood)
    set_diagram (self, overview);
  svl_references_view_update_actions (self);
}

static const SvlJobType overview_job = {
  .run = lay_out_overview,
  .done = on_overview_laid_out,
  .free_input = (GDestroyNotify) svl_references_unref,
  .free_result = (GDestroyNotify) svl_diagram_free,
};

/* Graphviz only runs for a view that is on screen. */
static void
catch_up (SvlReferencesView *self)
{
  SvlJobs *jobs = svl_session_get_jobs (get_session (self));

  if (self->shown && !self->overview && gtk_widget_get_mapped (GTK_WIDGET (self)) &&
      !svl_jobs_is_running (jobs, &overview_job, self))
    svl_jobs_start (jobs, &overview_job, self, NULL, svl_references_ref (self->shown));
  follow_selection (self);
  svl_references_view_update_actions (self);
}

static void
forget_result (SvlReferencesView *self)
{
  set_diagram (self, NULL);
  g_clear_pointer (&self->overview, svl_diagram_free);
  g_clear_pointer (&self->neighbourhood, svl_diagram_free);
  g_clear_pointer (&self->shown, svl_references_unref);
}

static void
on_tracker_changed (SvlReferencesView *self)
{
  SvlReferences *references = svl_reference_tracker_get_references (self->tracker);
  gboolean is_stopped = svl_reference_tracker_is_stopped (self->tracker);
  SvlViewState state = { .modified = svl_reference_tracker_has_corrections (self->tracker) };

  if (references != self->shown) {
    svl_jobs_drop (svl_session_get_jobs (get_session (self)), &overview_job, self);
    forget_result (self);
    self->shown = references ? svl_references_ref (references) : NULL;
    show_picture (self);
  }

  gtk_stack_set_visible_child_name (self->states, references   ? "result"
                                                  : is_stopped ? "stopped"
                                                               : "working");
  svl_notice_set_text (self->notice,
                       state.modified ? _ ("Save your corrections to have them next time.") : NULL);
  svl_view_set_state (SVL_VIEW (self), &state);
  catch_up (self);
}

/* A save starts with its overview, wherever its first selection lies. */
static void
on_opened (SvlReferencesView *self)
{
  self->followed = svl_session_get_selection (get_session (self));
  g_array_set_size (self->trail, 0);
  set_centre (self, SVL_NO_NODE);
}

static void
on_box_selected (SvlReferencesView *self, guint index)
{
  const SvlDiagramBox *box = svl_diagram_get_box (self->diagram, index);

  if (box->role != SVL_BOX_ENTITY && box->role != SVL_BOX_CENTRE)
    svl_reference_lists_show_nodes (self->lists, box->title, box->nodes);
}

static void
on_box_activated (SvlReferencesView *self, guint index)
{
  const SvlDiagramBox *box = svl_diagram_get_box (self->diagram, index);
  SvlNode first = g_array_index (box->nodes, SvlNode, 0);

  if (box->role == SVL_BOX_ENTITY || box->role == SVL_BOX_KIND) {
    svl_references_view_go (self, box->role == SVL_BOX_KIND
                                    ? svl_references_find_busiest (self->shown, box->nodes)
                                    : first);
    svl_session_select (get_session (self), self->centre);
  } else {
    on_box_selected (self, index);
  }
}

static void
svl_references_view_constructed (GObject *object)
{
  SvlReferencesView *self = SVL_REFERENCES_VIEW (object);
  g_autoptr (SvlReferencesAddin) addin = NULL;
  SvlSession *session;

  G_OBJECT_CLASS (svl_references_view_parent_class)->constructed (object);

  session = get_session (self);
  self->tracker = svl_reference_tracker_new (session);
  addin = svl_references_addin_new (self->tracker, GTK_WIDGET (self));
  svl_service_attach (session, self->tracker);
  svl_service_attach (session, addin);
  svl_reference_lists_set_tracker (self->lists, self->tracker);

  g_signal_connect_object (self->tracker, "changed", G_CALLBACK (on_tracker_changed), self,
                           G_CONNECT_SWAPPED);
  svl_session_observe (session, "opened", G_CALLBACK (on_opened), self);
  svl_session_observe (session, "notify::selection", G_CALLBACK (follow_selection), self);
  svl_references_view_add_actions (self);
  svl_references_view_update_actions (self);
}

static void
svl_references_view_save (SvlView *view, gboolean choose_path)
{
  svl_view_finish_save (view, svl_rule_actions_keep (SVL_REFERENCES_VIEW (view)->tracker));
}

static void
svl_references_view_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (svl_references_view_parent_class)->map (widget);
  catch_up (SVL_REFERENCES_VIEW (widget));
}

static void
svl_references_view_unmap (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (svl_references_view_parent_class)->unmap (widget);
  svl_view_set_action_enabled (SVL_VIEW (widget), "back", FALSE);
  svl_view_set_action_enabled (SVL_VIEW (widget), "filter", FALSE);
}

static void
svl_references_view_dispose (GObject *object)
{
  SvlReferencesView *self = SVL_REFERENCES_VIEW (object);

  if (self->shown)
    forget_result (self);

  G_OBJECT_CLASS (svl_references_view_parent_class)->dispose (object);
}

static void
svl_references_view_finalize (GObject *object)
{
  SvlReferencesView *self = SVL_REFERENCES_VIEW (object);

  g_array_unref (self->trail);
  g_object_unref (self->tracker);

  G_OBJECT_CLASS (svl_references_view_parent_class)->finalize (object);
}

static gboolean
svl_references_view_loses_work_to (SvlView *view, const SvlDocument *next)
{
  return !svl_rules_match (svl_session_get_rules (svl_view_get_session (view)), next);
}

static void
svl_references_view_class_init (SvlReferencesViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = svl_references_view_constructed;
  G_OBJECT_CLASS (klass)->dispose = svl_references_view_dispose;
  G_OBJECT_CLASS (klass)->finalize = svl_references_view_finalize;
  widget_class->map = svl_references_view_map;
  widget_class->unmap = svl_references_view_unmap;
  SVL_VIEW_CLASS (klass)->save = svl_references_view_save;
  SVL_VIEW_CLASS (klass)->loses_work_to = svl_references_view_loses_work_to;
  SVL_VIEW_CLASS (klass)->unsaved_question =
    N_ ("Your corrections to the rules for references are not saved.");

  g_type_ensure (SVL_TYPE_CANVAS);
  g_type_ensure (SVL_TYPE_REFERENCE_LISTS);
  gtk_widget_class_set_template_from_resource (
    widget_class, "/org/saveloupe/Saveloupe/references/references-view.ui");
  gtk_widget_class_bind_template_child (widget_class, SvlReferencesView, states);
  gtk_widget_class_bind_template_child (widget_class, SvlReferencesView, result);
  gtk_widget_class_bind_template_child (widget_class, SvlReferencesView, heading);
  gtk_widget_class_bind_template_child (widget_class, SvlReferencesView, summary);
  gtk_widget_class_bind_template_child (widget_class, SvlReferencesView, pictures);
  gtk_widget_class_bind_template_child (widget_class, SvlReferencesView, canvas);
  gtk_widget_class_bind_template_child (widget_class, SvlReferencesView, lists);
  gtk_widget_class_bind_template_callback (widget_class, on_box_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_box_selected);
}

static void
svl_references_view_init (SvlReferencesView *self)
{
  self->centre = SVL_NO_NODE;
  self->trail = g_array_new (FALSE, FALSE, sizeof (SvlNode));

  gtk_widget_init_template (GTK_WIDGET (self));
  svl_canvas_set_painter (self->canvas, _ ("Picture of the references"), &svl_diagram_painter,
                          &self->diagram);
  self->notice = svl_notice_new ("dialog-information-symbolic");
  gtk_box_prepend (self->result, GTK_WIDGET (self->notice));
  svl_notice_add_button (self->notice, _ ("_Save Rules…"), "references.save-rules");
}
