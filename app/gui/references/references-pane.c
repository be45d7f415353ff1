#include "references/references-pane.h"

#include <glib/gi18n.h>

#include "base/units.h"
#include "inspect/references/corrections.h"
#include "shell/requests.h"
#include "widgets/bindings.h"
#include "widgets/brief-row.h"

#define MAX_LINKS 5
#define NODE_KEY "svl-node"

struct _SvlReferencesPane {
  GtkBox parent_instance;

  GtkWidget *outgoing;
  GtkListBox *outgoing_list;
  GtkWidget *incoming;
  GtkListBox *incoming_list;
  GtkWidget *field;
  GtkMenuButton *role;
  GtkLabel *reason;
  GtkWidget *save_button;

  SvlReferenceTracker *tracker;
  SvlSession *session;
};

G_DEFINE_FINAL_TYPE (SvlReferencesPane, svl_references_pane, GTK_TYPE_BOX)

static void
on_link_activated (SvlReferencesPane *self, GObject *row)
{
  SvlNode node = GPOINTER_TO_UINT (g_object_get_data (row, NODE_KEY));

  if (node != SVL_NO_NODE)
    svl_request_reveal (self->session, node);
  else
    gtk_widget_activate_action (GTK_WIDGET (self), "references.show-selection", NULL);
}

/* A row that leads to @node, or to the References view for SVL_NO_NODE. */
static void
add_row (GtkListBox *list, const char *title, const char *subtitle, const char *icon, SvlNode node)
{
  AdwActionRow *row = svl_brief_row_new (title, subtitle);

  adw_action_row_add_suffix (row, gtk_image_new_from_icon_name (icon));
  g_object_set_data (G_OBJECT (row), NODE_KEY, GUINT_TO_POINTER (node));
  gtk_list_box_append (list, GTK_WIDGET (row));
}

static void
add_link (GtkListBox *list, const SvlReferences *references, guint32 index, gboolean is_incoming)
{
  const SvlReference *reference = &svl_references_get_all (references, NULL)[index];
  const SvlField *field = &svl_references_get_fields (references, NULL)[reference->field];
  guint32 end = is_incoming ? reference->source : reference->target;
  g_autofree char *label = end != SVL_NO_INDEX ? svl_references_dup_label (references, end) : NULL;
  const char *name = svl_field_get_last_name (field);

  if (is_incoming)
    add_row (list, label ? label : field->name, label ? name : NULL, "go-next-symbolic",
             reference->node);
  else if (label)
    add_row (list, label, name, "go-next-symbolic",
             svl_references_get_entities (references, NULL)[end].node);
  else
    add_row (list, _ ("Nothing: it dangles"), name, "dialog-warning-symbolic", reference->node);
}

static void
show_links (GtkWidget *group,
            GtkListBox *list,
            const SvlReferences *references,
            const guint32 *indices,
            guint32 count,
            gboolean is_incoming)
{
  guint32 n_shown = count <= MAX_LINKS ? count : MAX_LINKS - 1;
  GtkListBoxRow *row;

  while ((row = gtk_list_box_get_row_at_index (list, 0)))
    gtk_list_box_remove (list, GTK_WIDGET (row));

  for (guint32 i = 0; i < n_shown; i++)
    add_link (list, references, indices[i], is_incoming);
  if (n_shown < count) {
    g_autofree char *number = svl_format_count (count - n_shown);
    g_autofree char *more =
      g_strdup_printf (ngettext ("%s more", "%s more", count - n_shown), number);

    add_row (list, more, NULL, "svl-references-symbolic", SVL_NO_NODE);
  }
  gtk_widget_set_visible (group, count > 0);
}

static void
show_field (SvlReferencesPane *self, const SvlReferences *references, SvlNode node)
{
  guint32 index = svl_references_find_field (references, node);
  const SvlField *field =
    index != SVL_NO_INDEX ? &svl_references_get_fields (references, NULL)[index] : NULL;

  gtk_menu_button_set_label (self->role,
                             svl_field_role_describe (field ? field->role : SVL_FIELD_PLAIN));
  gtk_label_set_text (self->reason, field ? svl_reason_describe (field->reason) : NULL);
  gtk_widget_set_visible (self->save_button, svl_reference_tracker_has_corrections (self->tracker));
}

static void
update (SvlReferencesPane *self)
{
  const SvlReferences *references = svl_reference_tracker_get_references (self->tracker);
  SvlNode node = svl_session_get_selection (self->session);
  const guint32 *indices = NULL;
  guint32 count = 0;
  guint32 held[MAX_LINKS];
  guint32 reference;
  guint32 entity;
  gboolean has_value;

  if (!references || node == SVL_NO_NODE ||
      !svl_document_contains (svl_references_get_document (references), node)) {
    gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
    return;
  }

  has_value = svl_node_has_value (svl_references_get_document (references), node);
  reference = svl_references_find_reference (references, node);
  entity = has_value ? svl_references_find_id_owner (references, node)
                     : svl_references_find_entity (references, node);

  if (entity != SVL_NO_INDEX)
    indices = svl_references_get_incoming (references, entity, &count);
  show_links (self->incoming, self->incoming_list, references, indices, count, TRUE);

  count = svl_references_count_held (references, node);
  for (guint32 i = 0; i < MIN (count, MAX_LINKS); i++)
    held[i] = reference + i;
  indices = held;
  if (entity != SVL_NO_INDEX && !has_value)
    indices = svl_references_get_outgoing (references, entity, &count);
  show_links (self->outgoing, self->outgoing_list, references, indices, count, FALSE);

  if (has_value)
    show_field (self, references, node);
  gtk_widget_set_visible (self->field, has_value);
  gtk_widget_set_visible (GTK_WIDGET (self),
                          has_value || count > 0 || gtk_widget_get_visible (self->incoming));
}

static void
svl_references_pane_class_init (SvlReferencesPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  gtk_widget_class_set_template_from_resource (
    widget_class, "/org/saveloupe/Saveloupe/references/references-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, SvlReferencesPane, outgoing);
  gtk_widget_class_bind_template_child (widget_class, SvlReferencesPane, outgoing_list);
  gtk_widget_class_bind_template_child (widget_class, SvlReferencesPane, incoming);
  gtk_widget_class_bind_template_child (widget_class, SvlReferencesPane, incoming_list);
  gtk_widget_class_bind_template_child (widget_class, SvlReferencesPane, field);
  gtk_widget_class_bind_template_child (widget_class, SvlReferencesPane, role);
  gtk_widget_class_bind_template_child (widget_class, SvlReferencesPane, reason);
  gtk_widget_class_bind_template_child (widget_class, SvlReferencesPane, save_button);
  gtk_widget_class_bind_template_callback (widget_class, on_link_activated);
}

static void
svl_references_pane_init (SvlReferencesPane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  svl_show_while_text (self->reason, self->reason);
}

GtkWidget *
svl_references_pane_new (SvlReferenceTracker *tracker)
{
  SvlReferencesPane *self = g_object_new (SVL_TYPE_REFERENCES_PANE, NULL);

  self->tracker = tracker;
  self->session = svl_reference_tracker_get_session (tracker);
  g_signal_connect_object (tracker, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  svl_session_observe (self->session, "notify::selection", G_CALLBACK (update), self);
  return GTK_WIDGET (self);
}
