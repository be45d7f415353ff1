#include "shell/selection-pane.h"

#include <glib/gi18n.h>

#include "document/path.h"
#include "inspect/browse/caption.h"
#include "inspect/browse/payload.h"
#include "inspect/browse/summary.h"
#include "inspect/browse/typing.h"
#include "inspect/forms/stored-size.h"
#include "inspect/nested/nested.h"
#include "shell/addin.h"
#include "shell/many-pane.h"
#include "shell/payload-pane.h"
#include "shell/requests.h"
#include "shell/value-editor.h"
#include "widgets/plain-text.h"
#include "widgets/source-view.h"

#define NAME_CHARACTERS 200
#define SOURCE_MARGIN 9
#define PATH_CHARACTERS 400

struct _SvlSelectionPane {
  AdwBin parent_instance;

  GtkStack *pages;
  SvlManyPane *many;
  GtkLabel *name;
  GtkLabel *facts;
  GtkLabel *path;
  SvlValueEditor *editor;
  SvlPayloadPane *payload;
  GtkBox *groups;
  GtkWidget *source_group;
  GtkViewport *source_frame;
  GtkTextView *source;

  SvlSession *session;
};

G_DEFINE_FINAL_TYPE (SvlSelectionPane, svl_selection_pane, ADW_TYPE_BIN)

static void
show_heading (SvlSelectionPane *self, const SvlDocument *document, SvlNode node)
{
  g_autofree char *name = svl_node_dup_display_name (document, node);
  g_autofree char *short_name = svl_text_dup_preview (svl_text (name), NAME_CHARACTERS);
  g_autofree char *label =
    svl_node_dup_caption (document, svl_session_get_rules (self->session), node);
  g_autofree char *size = g_format_size (svl_node_get_stored_size (document, node));
  g_autofree char *type =
    svl_node_is_inner_root (document, node)
      ? svl_inner_root_dup_description (document, node)
      : svl_text_dup_preview (svl_text (svl_node_describe_type (document, node)), PATH_CHARACTERS);
  g_autofree char *facts = g_strjoin (" · ", type, size, label ? short_name : NULL, NULL);
  g_autofree char *path = svl_node_dup_path (document, node);
  g_autofree char *short_path = svl_text_dup_preview (svl_text (path), PATH_CHARACTERS);

  gtk_label_set_text (self->name, label ? label : short_name);
  gtk_label_set_text (self->facts, facts);
  gtk_label_set_text (self->path, short_path);
}

/* A text view knows its size only once it has been laid out, which is a frame too late for the pane
 * and for a scrollbar. So it is given one, and it is a viewport that scrolls. */
static void
fit_source (SvlSelectionPane *self, const char *source)
{
  g_autoptr (PangoLayout) layout =
    gtk_widget_create_pango_layout (GTK_WIDGET (self->source), source);
  PangoTabArray *tabs = gtk_text_view_get_tabs (self->source);
  int width, height;

  pango_layout_set_tabs (layout, tabs);
  pango_layout_get_pixel_size (layout, &width, &height);
  gtk_widget_set_size_request (GTK_WIDGET (self->source), width + 2 * SOURCE_MARGIN,
                               height + 2 * SOURCE_MARGIN);
  g_clear_pointer (&tabs, pango_tab_array_free);
}

static void
update (SvlSelectionPane *self)
{
  const SvlDocument *document = svl_session_get_document (self->session);
  SvlNode node = svl_session_get_selection (self->session);
  gboolean has_many = svl_session_get_many (self->session) != NULL;
  g_autofree char *source = NULL;

  gtk_stack_set_visible_child_name (self->pages, node == SVL_NO_NODE ? "empty"
                                                 : has_many          ? "many"
                                                                     : "node");
  if (node == SVL_NO_NODE || has_many)
    return;

  show_heading (self, document, node);
  gtk_widget_set_visible (self->source_group, !svl_node_has_payload (document, node));
  if (!gtk_widget_get_visible (self->source_group))
    return;

  source = svl_node_dup_source_preview (document, node);
  svl_source_view_set_format (self->source, svl_node_get_format_name (document, node));
  svl_text_view_set_text (self->source, source, FALSE);
  fit_source (self, source);
}

static void
svl_selection_pane_class_init (SvlSelectionPaneClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (SVL_TYPE_MANY_PANE);
  g_type_ensure (SVL_TYPE_PAYLOAD_PANE);
  g_type_ensure (SVL_TYPE_VALUE_EDITOR);
  gtk_widget_class_set_css_name (widget_class, "selectionpane");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/saveloupe/Saveloupe/shell/selection-pane.ui");
  gtk_widget_class_bind_template_child (widget_class, SvlSelectionPane, pages);
  gtk_widget_class_bind_template_child (widget_class, SvlSelectionPane, many);
  gtk_widget_class_bind_template_child (widget_class, SvlSelectionPane, name);
  gtk_widget_class_bind_template_child (widget_class, SvlSelectionPane, facts);
  gtk_widget_class_bind_template_child (widget_class, SvlSelectionPane, path);
  gtk_widget_class_bind_template_child (widget_class, SvlSelectionPane, editor);
  gtk_widget_class_bind_template_child (widget_class, SvlSelectionPane, payload);
  gtk_widget_class_bind_template_child (widget_class, SvlSelectionPane, groups);
  gtk_widget_class_bind_template_child (widget_class, SvlSelectionPane, source_group);
  gtk_widget_class_bind_template_child (widget_class, SvlSelectionPane, source_frame);
}

static void
svl_selection_pane_init (SvlSelectionPane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  self->source = GTK_TEXT_VIEW (svl_source_view_new (FALSE));
  g_object_set (self->source, "left-margin", SOURCE_MARGIN, "right-margin", SOURCE_MARGIN,
                "top-margin", SOURCE_MARGIN, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self->source), "code");
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->source), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Source"), -1);
  gtk_viewport_set_child (self->source_frame, GTK_WIDGET (self->source));
}

GtkWidget *
svl_selection_pane_new (SvlSession *session)
{
  SvlSelectionPane *self = g_object_new (SVL_TYPE_SELECTION_PANE, NULL);

  self->session = session;
  svl_value_editor_set_session (self->editor, session);
  svl_payload_pane_set_session (self->payload, session);
  svl_many_pane_set_session (self->many, session);
  svl_session_observe (session, "notify::document", G_CALLBACK (update), self);
  svl_session_observe (session, "notify::selection", G_CALLBACK (update), self);
  svl_addins_add_widgets (session, SVL_ADDIN_PANE, self->groups, GTK_WIDGET (self->payload));
  return GTK_WIDGET (self);
}

void
svl_selection_pane_edit (SvlSelectionPane *self)
{
  if (svl_session_get_many (self->session)) {
    if (!gtk_widget_grab_focus (GTK_WIDGET (self->many)))
      svl_request_toast (self->session, _ ("None of these has a value that can be set"));
  } else if (!gtk_widget_get_visible (GTK_WIDGET (self->editor)) ||
             !gtk_widget_grab_focus (GTK_WIDGET (self->editor))) {
    gtk_widget_activate_action (GTK_WIDGET (self), "browse.edit-source", NULL);
  }
}
